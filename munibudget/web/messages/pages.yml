# The sentences of the pages. `say("group.name")` fills in the names in braces.
site:
  name: {he: תקציב מקומי, en: munibudget}
  language: {he: עברית, en: English}
  skip: {he: דילוג לתוכן, en: Skip to the content}
  menu: {he: תפריט ראשי, en: Main menu}
  about: {he: אודות, en: About}
  rankings: {he: דירוג, en: Rankings}
  side_by_side: {he: השוואה, en: Compare}
  search_hint: {he: "חיפוש רשות, נושא או סעיף", en: "Search for a town, topic or line"}
  samples:
    he: התקציבים שבעמוד הזה הם דוגמאות מומצאות, ולא תקציבים אמיתיים. אין לצטט אותם.
    en: The budgets on this page are invented samples, not real ones. Do not quote them.
  credit:
    he: "ביצוע רשמי, אוכלוסייה ואשכולות: הלשכה המרכזית לסטטיסטיקה. תקציבים: מסמכי הרשויות. ספר הקידודים: משרד הפנים. מחירים: הבנק העולמי."
    en: "Official actuals, populations and clusters: Central Bureau of Statistics. Budgets: the authorities' own documents. Chart of accounts: Ministry of Interior. Prices: World Bank."

common:
  shekels: {he: "{figure}\_₪", en: "₪{figure}"}
  millions: {he: "{figure} מיליון\_₪", en: "₪{figure} million"}
  billions: {he: "{figure} מיליארד\_₪", en: "₪{figure} billion"}
  short_millions: {he: "\u2067{figure} מיליון\u2069", en: "{figure}m"}
  short_billions: {he: "\u2067{figure} מיליארד\u2069", en: "{figure}bn"}
  unverified: {he: לא מאומת, en: unverified}
  rank: {he: מקום, en: Rank}
  rank_of: {he: "{rank} מתוך {total}", en: "{rank} of {total}"}
  share: {he: חלק, en: Share}
  line: {he: סעיף, en: Line}
  account: {he: חשבון, en: Account}
  any: {he: הכול, en: Any}
  show: {he: הצגה, en: Show}
  no_label: {he: (ללא שם), en: (no label)}
  population_of: {he: "לפי אוכלוסיית {year}", en: "By the population of {year}"}
  download: {he: הורדה כקובץ CSV, en: Download CSV}
  as_table: {he: הנתונים בטבלה, en: The figures as a table}
  pages: {he: עמודים, en: Pages}
  previous: {he: הקודם, en: Previous}
  next: {he: הבא, en: Next}
  shown: {he: "{first} עד {last} מתוך {total}", en: "{first} to {last} of {total}"}
  trail: {he: מיקום באתר, en: Breadcrumb}
  and: {he: "{others} ו{last}", en: "{others} and {last}"}
  and_figure: {he: "{others} ו־{last}", en: "{others} and {last}"}
  "yes": {he: כן, en: "yes"}
  "no": {he: לא, en: "no"}
  total: {he: סך הכול, en: Total}
  official: {he: ביצוע רשמי, en: Official actuals}
  official_of: {he: "ביצוע {year}", en: "Actuals {year}"}
  budget_of: {he: "תקציב {year}", en: "Budget {year}"}
  sample_of: {he: "דוגמה {year}", en: "Sample {year}"}
  typical: {he: חציון הקבוצה, en: Group's median}
  typical_is: {he: "חציון הקבוצה: {median}", en: "Group's median: {median}"}
  typical_explained: {he: "חציון הקבוצה: מחציתה מעליו ומחציתה מתחתיו", en: "Group's median: half are above it, half below"}

field:
  q: {he: מילים, en: Words}
  code: {he: נושא, en: Topic}
  year: {he: שנה, en: Year}
  muni_id: {he: רשות, en: Authority}
  side: {he: הכנסות או הוצאות, en: Side}
  like: {he: רשויות כמו, en: Authorities like}
  peers: {he: הדמיון, en: Alike in}
  type: {he: סוג הרשות, en: Type}
  cluster: {he: אשכול חברתי־כלכלי, en: Socio-economic cluster}
  size: {he: מספר התושבים, en: Residents}
  measure: {he: מדד, en: Measure}
  order: {he: סדר, en: Order}
  prices: {he: מחירים, en: Prices}
  source: {he: מקור הנתונים, en: Which figures}
  near: {he: התקרבות אל, en: Zoom in on}
  first: {he: רשות, en: One authority}
  second: {he: לצד, en: Beside}

home:
  title: {he: "לאן הולך הכסף של הרשות שלך?", en: "Where does your town's money go?"}
  who_spends: {he: מי מוציאה, en: Who spends}
  "on": {he: על, en: "on"}
  among: {he: "לתושב, מבין רשויות כמו", en: "per resident, among towns like"}
  your_authority: {he: שם הרשות שלך, en: Your town}
  compare: {he: להשוואה, en: Compare}
  coverage: {he: מה יש במאגר, en: What is covered}
  budgets: {he: תקציבים שנקראו, en: Budgets read}
  listed: {he: הרשויות שבטבלה, en: Authorities listed}
  map_of_year: {he: "תקציבי {year}", en: "Budgets of {year}"}
  lead:
    he: כמה כל עירייה ומועצה בישראל מוציאה, על מה ומאין הכסף, לצד רשויות דומות. מאחורי כל מספר עומד תא במסמך מקור.
    en: What every city and council in Israel spends, on what and from where, beside others like it. Behind every figure is a cell in a source document.
  find_hint: {he: העיר או המועצה שלך, en: Your town or council}
  official: {he: רשויות עם ביצוע רשמי, en: Authorities with official actuals}
  verified: {he: "{count} מהם מאומתים", en: "{count} of them verified"}
  two_kinds:
    he: הביצוע הרשמי אומר מה הוצא בפועל, בסכומים גדולים. תקציב הוא התוכנית, סעיף אחר סעיף. אלה התקציבים שנקראו.
    en: Official actuals say what was really spent, in broad sums. A budget is the plan, line by line. These are the budgets that have been read.
  samples:
    he: הביצוע הרשמי אמיתי. התקציבים שבטבלה הם דוגמאות מומצאות, ואין לצטט אותם.
    en: The official actuals are real. The budgets in this table are invented samples, so do not quote them.
  with_budgets: {he: רשויות עם תקציב, en: Authorities with a budget}
  map_of_spending: {he: "הוצאה לתושב ב־{year}, ביצוע רשמי", en: "Spending per resident in {year}, official actuals"}
  official_only: {he: אין כאן תקציב, en: No budget here}

budget:
  residents: {he: "{count} תושבים ({year})", en: "{count} residents ({year})"}
  cluster: {he: "אשכול חברתי־כלכלי {cluster}", en: "Socio-economic cluster {cluster}"}
  expense_per_resident: {he: הוצאה לתושב, en: Expense per resident}
  per_resident: {he: לתושב, en: Per resident}
  share_of_expense: {he: מכלל ההוצאות, en: Of all expense}
  share_of_income: {he: מכלל ההכנסות, en: Of all income}
  by_chapter_expense: {he: לאן הכסף הולך, en: Where the money goes}
  by_chapter_income: {he: מאין הכסף בא, en: Where it comes from}
  all_lines_expense: {he: כל סעיפי ההוצאה, en: All expense lines}
  all_lines_income: {he: כל סעיפי ההכנסה, en: All income lines}
  parts: {he: ממה זה מורכב, en: What it is made of}
  local_codes:
    he: כל רשות משתמשת בדרכה בקודים של שלוש ספרות ומעלה, ולכן השם התקני לא תמיד מתאר את הסעיפים. כדאי להשוות לפי פרקים של שתי ספרות.
    en: Authorities use codes of three digits or more in their own ways, so the standard name may not fit the lines. Compare two-digit chapters.
  partial_note:
    he: המסמך אינו מפורט די הצורך, וייתכן שהסכום הזה הוא רק חלק מהנושא.
    en: The document is not detailed enough, so this may be only a part of the topic's amount.
  compare: {he: השוואה לרשויות דומות, en: Compare with similar authorities}
  lines: {he: סעיפים, en: Lines}
  lines_note: {he: כל סעיף נפתח במקום שבו הודפס במסמך., en: Each line opens where the document prints it.}
  trends: {he: לאורך השנים, en: Over the years}
  budgeted: {he: תקציב, en: Budgeted}
  actual: {he: ביצוע, en: Actual}
  execution: {he: "{share} מהתקציב", en: "{share} of budget"}
  printed_in: {he: "הודפס ב־{year}", en: "printed in {year}"}
  prices: {he: מחירים, en: Prices}
  current_prices: {he: במחירים שוטפים, en: Current prices}
  real_prices: {he: "במחירי {year}", en: "In prices of {year}"}
  other_expense: {he: שאר ההוצאות, en: The rest of the expense}
  mix: {he: שכר ומקורות מימון, en: Wages and sources of money}
  form: {he: טופס משרד הפנים, en: "The Ministry's summary form"}
  form_note:
    he: התקציב בשורות הטופס המקוצר, שרשויות קטנות רבות מפרסמות רק אותו. בתקציב מפורט השורות מחושבות מהקודים, ועשויות להיות שונות מהטופס שהרשות הגישה.
    en: The budget on the one-page form that is all that many small councils publish. A full ledger's lines are derived from its codes, and may differ from the form that the authority filed.
  findings: {he: מה נמצא בבדיקה, en: What the checks found}
  no_findings: {he: אין אזהרות ואין הערות., en: There are no warnings and no notes.}
  documents: {he: מסמכי המקור, en: Source files}
  is_a_plan:
    he: תקציב הוא תוכנית לשנה, ולא מה שהוצא בפועל.
    en: A budget is the plan for a year, not what was really spent.
  report: {he: הורדת דוח (Excel), en: Download a report (Excel)}
  whole: {he: הורדת כל הסעיפים (CSV), en: Download every line (CSV)}
  checked: {he: מה נבדק, en: What was checked}
  all_doubts: {he: כל מה שנמצא בבדיקה, en: All that the checks found}
  unclassified: {he: לא סווג כאן, en: Not classified here}
  smaller: {he: כל הקטנים יותר, en: All the smaller ones}
  offsets:
    he: "המלבנים מסתכמים ב־{gross}. סכומים שליליים של {offsets}, שאי אפשר לצייר, מורידים את הסך ל־{total}."
    en: "The tiles come to {gross}. Negative amounts of {offsets}, which cannot be drawn, bring the total down to {total}."
  of_all_expense: {he: מההוצאות, en: of expense}
  of_all_income: {he: מההכנסות, en: of income}
  net: {he: "נטו, לתושב", en: "Net, per resident"}
  net_is: {he: "נטו {net}", en: "net {net}"}
  net_note:
    he: "מה שהרשות משלמת בעצמה, אחרי הכנסות של {income} לאותו שירות"
    en: "What the authority itself puts in, after {income} of income for this service"
  none_placed:
    he: "לא שייכנו לנושא הזה אף סעיף. ייתכן שהוא כלול ב־{amount} שלא הצלחנו לסווג עד לרמה הזאת."
    en: "We placed no line under this topic. It may be within {amount} that we could not classify so finely."
  none_under_code:
    he: לא שייכנו לנושא הזה אף סעיף. ייתכן שהרשות רושמת אותו תחת קוד אחר.
    en: We placed no line under this topic. The authority may book it under another code.
  look_in: {he: "אל {topic}", en: "Look in {topic}"}
  changes: {he: השינויים הגדולים, en: The largest changes}
  changes_note:
    he: סעיף מול אותו סעיף בתקציב הקודם. שינוי גדול הוא לפעמים רק העברה מסעיף לסעיף.
    en: Each line against itself in the earlier budget. A large change is sometimes only a move between lines.
  outcome: {he: התוכנית מול הביצוע, en: Plan against outcome}
  trends_note:
    he: מתוך מסמכי הרשות, שמדפיסים גם שנים אחרות. טור כזה מאומת רק אם הוא עובר את אותה בדיקת סכומים. כל מספר מוביל אל סעיפיו.
    en: From the authority's own documents, which print other years too. Such a column is verified only if it passes the same check of sums. Each figure leads to its lines.
  column_verified:
    he: "טור נוסף שמודפס במסמך של {year}. הוא מסתכם לסך הכול שמודפס בו, או מאוזן אם אין כזה."
    en: "Another column that the {year} document prints. It adds up to its own printed total, or balances where it has none."
  column_unverified:
    he: "טור נוסף שמודפס במסמך של {year}. לא הצלחנו לאמת אותו."
    en: "Another column that the {year} document prints. We could not verify it."
  peers: {he: מול תקציבים אחרים, en: Against other budgets}
  peers_note:
    he: "שקלים לתושב, מול התקציבים המאומתים של {year}. נטו הוא מה שנשאר אחרי ההכנסות של אותו שירות."
    en: "Shekels per resident, against the verified budgets of {year}. Net is what is left after a service's own income."
  peers_note_unverified:
    he: "שקלים לתושב, מול כל תקציבי {year}, גם אלה שלא אומתו. נטו הוא מה שנשאר אחרי ההכנסות של אותו שירות."
    en: "Shekels per resident, against all budgets of {year}, unverified ones too. Net is what is left after a service's own income."
  no_peers:
    he: "אין כאן עדיין תקציב אחר של {year} שאפשר להשוות אליו."
    en: "No other budget of {year} here can be compared with it yet."
  official_peers: {he: השוואה לרשויות דומות לפי הביצוע הרשמי, en: Compare similar authorities by their official actuals}
  mix_note:
    he: לפי מספרי החשבון או שורות הטופס. קו מציין שלא הצלחנו לסווג, ולא שאין סכום כזה.
    en: From the account numbers, or the form's lines. A dash means that we could not classify it, not that there is none.
  claims: {he: מה המספרים האלה, en: What these figures are}
  claims_note:
    he: גם טיוטה או חצי שנה מסתכמות נכון. לכן אנו בודקים שבעה דברים, ומציינים על מה כל אחד מהם נשען.
    en: A draft or half a year adds up too. So we check seven things, and say what each rests on.

category:
  change: {he: "בחירת נושא, שנה ורשויות", en: "Choose the topic, year and authorities"}
  include_unverified: {he: לדרג גם תקציבים לא מאומתים, en: Rank unverified budgets too}
  not_ranked: {he: לא מדורג, en: Not ranked}
  range: {he: "{low} עד {high}", en: "{low} to {high}"}
  nearby: {he: נושאים נוספים, en: Other topics}
  chosen: {he: הנושא שנבחר, en: Chosen}
  kinds: {he: סוגי הכנסה והוצאה, en: Kinds of money}
  budgets: {he: תקציבים, en: Budgets}
  samples: {he: תקציבי דוגמה, en: Sample budgets}
  first: {he: "{extreme}: {name}, {figure} {unit}.", en: "{extreme}: {name}, {figure} {unit}."}
  tied: {he: "{extreme}, בתיקו: {name}, {figure} {unit}.", en: "{extreme}, in a tie: {name}, {figure} {unit}."}
  own:
    he: "{name} במקום {rank} מתוך {count}, עם {figure}."
    en: "{name} is number {rank} of {count}, with {figure}."
  own_absent:
    he: "אין כאן נתון כזה של {name} לשנה הזאת, או שהיא מחוץ לסינון."
    en: "{name} has no such figure for this year, or is outside the filters."
  own_unranked:
    he: "{name} אינה מדורגת כאן."
    en: "{name} is not ranked here."
  median: {he: "החציון של {count} הרשויות הוא {median}.", en: "The median of the {count} is {median}."}
  official_note:
    he: ביצוע בפועל, כפי שפרסמה הלשכה המרכזית לסטטיסטיקה.
    en: Actual figures, as the Central Bureau of Statistics published them.
  budget_note: {he: הסכומים הם תקציב ולא ביצוע., en: "Amounts are budgeted, not actual."}
  net_note:
    he: נטו הוא ההוצאה פחות ההכנסות של אותו שירות, כמו כספי המשרד.
    en: Net is the expense less that service's own income, such as a ministry's payments.
  counted: {he: "לפי אוכלוסיית {years}.", en: "By the population of {years}."}
  alone:
    he: רק לרשות אחת יש כאן נתון, ולכן אין דירוג. אפשר לבחור שנה אחרת, או לעבור לביצוע הרשמי.
    en: Only one authority has a figure here, so there is no ranking. Try another year, or the official actuals.
  nothing:
    he: אין כאן נתון שאפשר לדרג. אפשר לבחור שנה אחרת או להסיר סינון.
    en: Nothing here can be ranked. Try another year, or fewer filters.

search:
  title: {he: חיפוש, en: Search}
  pages: {he: רשויות ונושאים, en: Authorities and topics}
  order: {he: "הכתיב הקרוב ביותר תחילה, ואחריו לפי הסכום.", en: "The closest spellings come first, then the largest amounts."}
  narrow: {he: כדי להוריד את התוצאות יש לצמצם את החיפוש., en: Narrow the search to download it.}
  no_name: {he: אין רשות בשם הזה, en: No authority has this name}
  lines: {he: סעיפי תקציב, en: Budget lines}
  nothing: {he: אין בתקציבים שנקראו סעיף שמתאים לכל המילים., en: No line of the budgets read fits all of these words.}
  no_budget:
    he: עדיין לא נקרא תקציב של הרשות הזאת, ולכן אין סעיפים לחפש בהם.
    en: No budget of this authority has been read yet, so there are no lines to search.
  everywhere: {he: חיפוש בכל הרשויות והשנים, en: Search every authority and year}
  examples:
    he: "אפשר לחפש רשות, נושא או שניהם, למשל: ראשל״צ, גני ילדים, ספריות חולון."
    en: "Try a town, a topic or both: Beersheba, kindergartens, libraries in Holon."

source:
  title: {he: מקור, en: Source}
  open: {he: למקור, en: Open the source}
  page: {he: "עמוד {page}", en: "Page {page}"}
  negated: {he: המסמך מדפיס את הסכום בסימן הפוך, en: Printed with the opposite sign}
  is_total: {he: שורת סיכום, en: a printed total}
  picture: {he: "עמוד {page} של המסמך, והתא מסומן במסגרת", en: "Page {page} of the document, with the cell outlined"}
  as_read: {he: השורות כפי שנקראו, en: The rows as they were read}
  original: {he: הורדת הקובץ המקורי, en: Download the original file}
  whole_page: {he: העמוד כתמונה, en: The page as a picture}
  published: {he: הכתובת שבה פורסם, en: Where it was published}
  sheet: {he: "גיליון {sheet}", en: "Sheet {sheet}"}
  cell: {he: "תא {cell}", en: "Cell {cell}"}

about:
  reading: {he: איך לקרוא את הנתונים, en: How to read the figures}
  verified_title: {he: מהו תקציב מאומת, en: What verified means}
  marked: {he: "נתון שלא אומת נראה כך בכל מקום:", en: "Wherever an unverified figure stands, it looks like this:"}
  comparing_title: {he: איך נעשית ההשוואה, en: How authorities are compared}
  citing_title: {he: איך לצטט, en: How to cite}
  what:
    he: האתר מציג את כספי הרשויות המקומיות בישראל, כפי שנקראו אוטומטית מקבצים שפורסמו לציבור. הוא אינו אתר רשמי.
    en: This site shows the money of Israel's local authorities, read automatically from published files. It is not an official site.
  kinds_title: {he: "ביצוע רשמי, תקציב ודוגמה", en: "Official actuals, budgets and samples"}
  kinds:
    he: ביצוע רשמי הוא מה שהרשות קיבלה ושילמה בפועל, כפי שהלשכה המרכזית לסטטיסטיקה מפרסמת כעבור שנה או שנתיים. תקציב הוא התוכנית שהרשות עצמה מפרסמת, סעיף אחר סעיף. דוגמה היא תקציב מומצא, שנועד רק להדגים את האתר. השלושה לעולם אינם מתערבבים בדירוג אחד או בקו אחד. כולם עוסקים בתקציב הרגיל, כלומר בשירותים השוטפים. בנייה ותשתיות נרשמות בנפרד, בתקציב הפיתוח.
    en: Official actuals are what an authority really received and paid, as the Central Bureau of Statistics publishes a year or two later. A budget is the plan that the authority itself publishes, line by line. A sample is an invented budget, there only to show the site. The three are never mixed in one ranking or one line. All concern the regular budget, which pays for day-to-day services. Building and infrastructure are booked apart, in the development budget.
  verified:
    he: הסעיפים מסתכמים לסך הכול שהמסמך עצמו מדפיס, או שההכנסות שוות להוצאות כשאין סך כזה, ודבר אינו מעיד שזה תקציב של גוף אחר, של שנה אחרת או של חלק מהשנה. האימות מעיד שהמסמך נקרא נכון, ולא שהכסף הוצא. טור של שנה אחרת מאומת אם גם הוא עובר את בדיקת הסכומים.
    en: The lines add up to the document's own totals, or income equals expense where it prints none, and nothing suggests that it is of another body, another year or part of a year. That shows that the document was read rightly, not that the money was spent. Another year's column is verified if it too passes that check of sums.
  comparing:
    he: רשויות דומות הן מאותו סוג, מאותה קבוצת גודל ומאותה קבוצת אשכולות באותה שנה. האשכול הוא דירוג חברתי־כלכלי, מ־1 (הנמוך) עד 10. כשאין די רשויות דומות הקבוצה מורחבת, והעמוד מציין זאת. הסכום לתושב מחושב לפי האוכלוסייה של אותה שנה או של הקרובה לה. הוצאה ברוטו כוללת את מה שהממשלה מממנת, והוצאה נטו היא מה שהרשות משלמת בעצמה. הוצאה גבוהה אינה בהכרח שירות טוב, ונמוכה אינה בהכרח יעילות.
    en: Similar authorities share a type, a band of sizes and a band of clusters in that year. A cluster is a socio-economic grade, from 1 (poorest) to 10. With too few similar ones the group is widened, and the page says so. Amounts per resident use that year's population, or the nearest. Gross expense includes what the government funds, and net is what the authority itself puts in. High spending need not mean good service, nor low spending thrift.
  citing:
    he: לכל תצוגה יש כתובת קבועה. כל סעיף פותח את העמוד או את שורות הגיליון שבהם הודפס, וכל נתון רשמי מציין את הקובץ, הגיליון והתא שלו. כדאי לבדוק שם כל נתון לפני פרסומו.
    en: Every view has a stable address. Each line opens the page or the sheet's rows that print it, and each official figure names its workbook, sheet and cell. Check a figure there before you publish it.
  api:
    he: "כל הנתונים זמינים גם ב־JSON או כקובץ CSV. התיאור המלא:"
    en: "The same data comes as JSON, paged by offset and limit, or whole with format=csv or format=readable. The full description:"

error:
  not_found: {he: לא נמצא, en: Not found}
  bad_request: {he: הבקשה אינה תקינה, en: That request cannot be answered}
  unavailable: {he: הנתונים אינם זמינים, en: The data is not available}
  go_home: {he: לדף הבית, en: Go to the home page}
  no_such_page: {he: אין עמוד בכתובת הזאת., en: There is no page at this address.}
  read_only: {he: האתר הוא לקריאה בלבד., en: This site is read-only.}
  parameter: {he: "ערך לא תקין בכתובת: {names}.", en: "The address has a bad value for: {names}."}
  host:
    he: האתר עונה רק לשמות מקומיים, כמו localhost.
    en: This site answers only to local names, such as localhost. See --host.
  no_dataset:
    he: עדיין אין מאגר נתונים. יש להריץ munibudget build ולרענן את העמוד.
    en: There is no dataset yet. Run `munibudget build`, then reload this page.
  old_dataset:
    he: המאגר נבנה בגרסה אחרת. יש להריץ munibudget build ולרענן את העמוד.
    en: The dataset was built by another version. Run `munibudget build`, then reload this page.
  no_authority: {he: "אין רשות שמספרה {muni_id}.", en: "No authority has the id {muni_id}."}
  no_code: {he: "אין נושא שהקוד שלו {code}.", en: "No topic has the code {code}."}
  no_budget: {he: "אין לרשות הזאת תקציב לשנת {year} במאגר.", en: "The dataset has no budget of {year} for this authority."}
  no_peers:
    he: חסרים לרשות הזאת הנתונים שלפיהם נקבעת הקבוצה. אפשר להשוות אותה לכל הרשויות.
    en: This authority lacks the facts that make such a group. Compare it with all authorities.
  no_document: {he: אין במאגר מסמך כזה., en: The dataset has no such document.}
  no_original: {he: הקובץ המקורי אינו שמור כאן., en: The original file is not stored here.}
  no_page: {he: "אין בקובץ עמוד {page} שאפשר להציג.", en: "The file has no page {page} to show."}
  no_cell: {he: אין במסמך תא כזה., en: The document has no such cell.}
  too_many_rows:
    he: "הורדה מוגבלת ל־{most} שורות. יש לצמצם את הבקשה."
    en: "A download holds at most {most} rows. Narrow it, or use `munibudget export`."
  not_official: {he: "אין נתון רשמי לנושא {code}.", en: "The official figures have no measure for {code}."}
  no_official_figure: {he: הלשכה המרכזית לסטטיסטיקה לא פרסמה את הנתון הזה לרשות הזאת., en: The official figures do not give this measure for this authority.}
  no_column: {he: לא מצאנו במסמך טור כזה בנושא הזה., en: We found no such column under this topic.}

line:
  moved:
    he: "הודפס תחת {printed} ({code}), ונספר כאן תחת {placed} לפי משמעותו."
    en: "Printed under {printed} ({code}), and counted under {placed} by its meaning."
  grew: {he: גדלו הכי הרבה, en: Grew most}
  cut: {he: קוצצו הכי הרבה, en: Cut most}
  change: {he: שינוי (₪), en: Change (₪)}
  was: {he: "ב־{year} (₪)", en: "In {year} (₪)"}
  relabelled: {he: "השם היה: {label}", en: "It was labelled: {label}"}
  history: {he: הסעיף לאורך השנים, en: This line over the years}

outcome_table:
  planned: {he: תוכנן, en: Planned}
  actual: {he: ביצוע רשמי, en: Official actual}
  gap: {he: הפרש, en: Difference}
  note:
    he: מה שהתקציב הזה תכנן, מול מה שהלשכה המרכזית לסטטיסטיקה דיווחה על אותה שנה. תקציבים מתעדכנים במהלך השנה, ולכן פער של אחוזים אחדים הוא דבר רגיל.
    en: What this budget planned, against what the Central Bureau of Statistics reported for its year. Budgets are updated as a year goes on, so a gap of a few percent is usual.

map:
  tap: {he: "הקישו על המפה כדי להתקרב ולראות שמות.", en: "Tap the map to zoom in and see names."}
  go: {he: אל המפה, en: To the map}
  whole: {he: כל הארץ, en: Whole country}
  move: {he: תנועה במפה, en: Move the map}
  north: {he: צפונה, en: North}
  south: {he: דרומה, en: South}
  east: {he: מזרחה, en: East}
  west: {he: מערבה, en: West}

# The report's words. They are model-labelled.
sheet:
  overview: {he: סקירה, en: Overview}
  chapters: {he: פרקים, en: Chapters}
  changes: {he: השינויים הגדולים, en: Largest changes}
  years: {he: לאורך השנים, en: Over the years}
  official: {he: נתונים רשמיים, en: Official figures}
  findings: {he: ממצאים, en: Findings}
  lines: {he: כל הסעיפים, en: All lines}
overview:
  title: {he: "{name}: התקציב הרגיל לשנת {year}", en: "{name}: the regular budget for {year}"}
  version: {he: "גרסה: {version}.", en: "Version: {version}."}
  no_version: {he: המסמך אינו אומר איזו גרסה של התקציב היא זו., en: The document does not name its version.}
  claims: {he: "מה ידוע על הסכומים, ומניין", en: "What the figures are, and how we know"}
  proposal:
    he: התקציב שאושר עשוי להיות שונה ממנה.
    en: The budget that was approved may differ from it.
  sample:
    he: זו דוגמה. סכומי התקציב מומצאים, ואינם של הרשות הזאת.
    en: This is a sample. Its budget figures are invented, and are not this authority's.
  sample_short: {he: דוגמה מומצאת, en: Invented sample}
  of_which: {he: "מזה: {part}", en: "Of which: {part}"}
  balance: {he: הכנסות פחות הוצאות, en: Income less expense}
  sources: {he: "מקור התקציב: {files}", en: "The budget is from: {files}"}
  credits:
    he: >-
      הביצוע הרשמי ומספר התושבים: הלשכה המרכזית לסטטיסטיקה (הלמ"ס). ספר הקידודים: משרד הפנים.
      מדד המחירים, אם לא סופק אחר: הבנק העולמי (CC BY 4.0).
    en: >-
      Official actuals and residents: the Central Bureau of Statistics (CBS). Chart of accounts: the
      Ministry of Interior, with model-labelled English names. Prices, unless another index was
      given: the World Bank (CC BY 4.0).
chart:
  expense: {he: "ההוצאות הגדולות, במיליוני שקלים", en: "The largest expenses, in millions of shekels"}
  income: {he: "ההכנסות הגדולות, במיליוני שקלים", en: "The largest incomes, in millions of shekels"}
  years:
    he: "ההוצאות, במיליוני שקלים במחירי כל שנה"
    en: "Expense, in millions of each year's shekels"
column:
  code: {he: קוד, en: Code}
  chapter: {he: פרק, en: Chapter}
  amount: {he: "{budget}, ברוטו", en: "{budget}, gross"}
  share: {he: חלק מהכלל, en: Share}
  per_resident: {he: לתושב, en: Per resident}
  net: {he: נטו, en: Net}
  net_per_resident: {he: נטו לתושב, en: Net per resident}
  previous: {he: "{previous}", en: "{previous}"}
  before: {he: התקציב הקודם, en: Previous budget}
  change: {he: שינוי, en: Change}
  percent: {he: באחוזים, en: Percent}
  median: {he: חציון הקבוצה לתושב, en: Peers' median per resident}
  rank: {he: דירוג לתושב, en: Rank per resident}
  net_rank: {he: דירוג נטו לתושב, en: "Rank, net per resident"}
  rank_of: {he: "{rank} מתוך {count}", en: "{rank} of {count}"}
  official: {he: "ביצוע רשמי {year}", en: "Official actual {year}"}
  note: {he: הערה, en: Note}
  year: {he: שנה, en: Year}
  measure: {he: נתון, en: Measure}
  side: {he: צד, en: Side}
  line: {he: סעיף, en: Line}
  department: {he: מחלקה, en: Department}
  account: {he: חשבון, en: Account}
  income: {he: "הכנסות {year}", en: "Income {year}"}
  expense: {he: "הוצאות {year}", en: "Expense {year}"}
  moved: {he: נדפס תחת קוד אחר, en: Printed under another code}
  source: {he: מקור, en: Source}
  file: {he: קובץ, en: File}
  cell: {he: תא, en: Cell}
  severity: {he: חומרה, en: Severity}
  finding: {he: ממצא, en: Finding}
  detail: {he: פירוט, en: Detail}
  claim: {he: הסכומים הם, en: The figures are}
  basis: {he: על סמך מה, en: Basis}
  evidence: {he: הראיה, en: Evidence}
place:
  page: {he: "עמוד {page}", en: "page {page}"}
chapters:
  rest_of: {he: "{name}, ללא פרק", en: "{name}, in no chapter"}
  no_chapter: {he: סעיפים ללא פרק, en: Lines in no chapter}
  about:
    he: >-
      כל סעיף נספר בפרק שאליו הוא שייך לפי תוכנו, גם אם נדפס תחת קוד אחר. הסכומים הם במחירי השנה שלהם.
    en: >-
      Each line counts in the chapter where it belongs by its meaning, even if it was printed under
      another code. Amounts are in their own year's prices.
  net:
    he: "נטו הוא הוצאות הפרק פחות הכנסותיו, כגון כספי משרד החינוך: מה שהרשות משקיעה בעצמה."
    en: >-
      Net is a chapter's expense less its income, such as the Ministry of Education's money: what
      the authority itself puts in.
  residents:
    he: "החישוב לתושב הוא לפי {count} תושבים בשנת {year}."
    en: "Figures per resident divide by the {count} residents of {year}."
  previous_unverified:
    he: "הסכומים של {year} אינם מאומתים, ולכן גם השינוי מולם אינו ודאי."
    en: "The figures of {year} are not verified, so neither is the change from them."
  peers:
    he: >-
      הקבוצה: {count} התקציבים המאומתים של {year} שבמאגר, ובהם זה ({group}). דירוג 1 הוא הגבוה ביותר.
    en: >-
      The peers are the dataset's {count} verified budgets of {year}, this one among them ({group}).
      Rank 1 is the highest.
  no_peers:
    he: אין במאגר תקציב מאומת אחר לשנה הזאת. השוואה לרשויות דומות נמצאת בגיליון הנתונים הרשמיים.
    en: >-
      The dataset has no other verified budget of this year. The sheet of official figures compares
      the authority with its peers.
  unranked:
    he: תקציב שאינו מאומת אינו מדורג מול אחרים.
    en: A budget that is not verified is not ranked against others.
caveat:
  discounts:
    he: "מזה {amount} הנחות בארנונה, הנרשמות גם כהכנסה וגם כהוצאה."
    en: "{amount} of it is arnona discounts, which are booked as both income and expense."
  local: {he: כל רשות משתמשת בפרק הזה בדרכה., en: Each authority uses this chapter in its own way.}
  part: {he: אולי רק חלק מהפרק., en: May be only a part of the chapter.}
  spans_chapters: {he: המסמך אינו מחלק את הסכום לפרקים., en: The document does not split it by chapter.}
changes:
  expense_up: {he: ההוצאות שגדלו ביותר, en: Expense that grew most}
  expense_down: {he: ההוצאות שקוצצו ביותר, en: Expense that was cut most}
  income_up: {he: ההכנסות שגדלו ביותר, en: Income that grew most}
  income_down: {he: ההכנסות שירדו ביותר, en: Income that fell most}
  new: {he: סעיף חדש, en: New}
  gone: {he: אינו מתוקצב עוד, en: No longer budgeted}
  relabelled: {he: "השם הקודם: {label}", en: "Was labelled: {label}"}
  about:
    he: >-
      סעיף שמספרו הוחלף מופיע כסעיף שבוטל וכסעיף חדש. אם השם השתנה, ייתכן שהמספר משמש עכשיו לדבר אחר.
    en: >-
      A line that was renumbered shows as one gone and one new. Where the label changed, the number
      may now stand for something else.
  none:
    he: אין שינויים להציג. המאגר אינו מכיל תקציב קודם עם אותם סעיפים, או שדבר לא השתנה.
    en: >-
      There are no changes to show. The dataset has no earlier budget with the same lines, or
      nothing changed.
years:
  title: {he: "ההוצאות לאורך השנים", en: "Expense over the years"}
  budgeted: {he: תקציב, en: Budget}
  version: {he: גרסה, en: Version}
  actual: {he: ביצוע לפי מסמכי הרשות, en: Actual in the authority's documents}
  actual_status: {he: סוג הביצוע, en: Which actual}
  execution: {he: ביצוע מתוך התקציב, en: Actual over budget}
  official: {he: ביצוע רשמי, en: Official actual}
  outcome: {he: ביצוע רשמי מתוך התקציב, en: Official over budget}
  real: {he: "ביצוע רשמי לתושב, במחירי {year}", en: "Official per resident, in {year} prices"}
  about:
    he: תא ריק הוא נתון חסר. יחס מחושב רק בין סכומים שלמים.
    en: An empty cell is a missing figure. A ratio is given only between whole figures.
  none: {he: אין נתונים על ההוצאות., en: No expense is known for any year.}
official:
  title: {he: "הביצוע הרשמי בשנת {year}", en: "The official actuals of {year}"}
  about:
    he: "מה שהתקבל ושולם בפועל, לפי הלשכה המרכזית לסטטיסטיקה: {sources}."
    en: "What was really received and paid, by the Central Bureau of Statistics: {sources}."
  peers:
    he: "הקבוצה: {group}. דירוג 1 הוא הגבוה ביותר."
    en: "The peers: {group}. Rank 1 is the highest."
  none:
    he: ללשכה המרכזית לסטטיסטיקה אין נתונים כספיים על הרשות הזאת.
    en: The Central Bureau of Statistics gives no money for this authority.
findings:
  more: {he: "ועוד {count} ממצאים כאלה. הפקודה munibudget explain מפרטת.", en: "And {count} more like it. The command munibudget explain has the details."}
  none: {he: הבדיקות לא העלו אזהרות או הערות., en: The checks raised no warning and no note.}

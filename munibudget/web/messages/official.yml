# An authority's page, and two side by side: the official figures in plain words.
story:
  spent:
    he: "ב־{year} הוציאה {name} {total} על השירותים השוטפים, שהם {each} לכל תושב."
    en: "In {year} {name} spent {total} on day-to-day services, or {each} for each resident."
  spent_in_all:
    he: "ב־{year} הוציאה {name} {total} על השירותים השוטפים."
    en: "In {year} {name} spent {total} on day-to-day services."
  against_similar:
    he: "זה {difference}חציון של {count} רשויות דומות, {median}."
    en: "That is {difference} the median of {count} similar authorities, {median}."
  against_group:
    he: "זה {difference}חציון של {count} הרשויות בקבוצת השוואה רחבה יותר, {median}."
    en: "That is {difference} the median of the {count} authorities in a wider group, {median}."
  # In Hebrew each ends in a letter that is attached to the next word.
  more: {he: "{share} יותר מה", en: "{share} more than"}
  less: {he: "{share} פחות מה", en: "{share} less than"}
  same: {he: בערך כמו ה, en: about the same as}
  times: {he: "פי {times} מה", en: "{times} times"}
  on_what: {he: "מכל 100\_₪ הלכו {parts}.", en: "Of every ₪100, it spent {parts}."}
  from_where:
    he: "מכל 100\_₪ שנכנסו, {government} באו מהממשלה ו־{own} היו הכנסות עצמיות, מהן {arnona} מארנונה."
    en: "Of every ₪100 that came in, {government} was from the government and {own} was its own income, including {arnona} of property tax (arnona)."
  surplus:
    he: "השנה הסתיימה בעודף של {amount}, שהם {share} מההכנסות."
    en: "The year ended with a surplus of {amount}, or {share} of income."
  deficit:
    he: "השנה הסתיימה בגירעון של {amount}, שהם {share} מההכנסות."
    en: "The year ended with a deficit of {amount}, or {share} of income."
  balanced: {he: השנה הסתיימה כמעט בדיוק באיזון., en: The year ended almost exactly in balance.}
  over_years:
    he: "בניכוי האינפלציה, ההוצאה לתושב הייתה {difference}הוצאה ב־{year}."
    en: "After inflation, spending per resident was {difference} that of {year}."
went_to:
  education_expense: {he: "{amount} לחינוך", en: "{amount} on education"}
  welfare_expense: {he: "{amount} לרווחה", en: "{amount} on welfare"}
  local_services_expense: {he: "{amount} לשירותים מקומיים כמו ניקיון וכבישים", en: "{amount} on local services like cleaning and roads"}
  culture_expense: {he: "{amount} לתרבות ולספורט", en: "{amount} on culture and sport"}
  administration_expense: {he: "{amount} להנהלה ולמימון", en: "{amount} on administration and financing"}
asked_about:
  education_expense: {he: חינוך, en: education}
  welfare_expense: {he: רווחה, en: welfare}
  local_services_expense: {he: שירותים מקומיים, en: local services}
  culture_expense: {he: תרבות וספורט, en: culture and sport}
  administration_expense: {he: הנהלה, en: administration}
  wages_expense: {he: שכר, en: wages}
  regular_expense: {he: הכול יחד, en: everything}
part:
  regular_expense: {he: כל ההוצאות, en: All spending}
  education_expense: {he: חינוך, en: Education}
  welfare_expense: {he: רווחה, en: Welfare}
  local_services_expense: {he: שירותים מקומיים, en: Local services}
  culture_expense: {he: תרבות וספורט, en: Culture and sport}
  administration_expense: {he: הנהלה ומימון, en: Administration and financing}
  enterprises_expense: {he: מפעלים, en: Utilities and property}
  extraordinary_expense: {he: "הנחות, פנסיה ותשלומים מיוחדים", en: "Discounts, pensions and one-offs"}
  arnona_income: {he: ארנונה, en: Property tax (arnona)}
  education_ministry_income: {he: משרד החינוך, en: Ministry of Education}
  welfare_ministry_income: {he: משרד הרווחה, en: Ministry of Welfare}
  balancing_grant: {he: מענק איזון, en: Balancing grant}
  debt: {he: חובות, en: Debt}
rest:
  name: {he: כל השאר, en: Everything else}
  regular_expense: {he: "סך ההוצאות, פחות השורות שלמעלה.", en: "The total, less the rows above."}
  regular_income:
    he: "אגרות, משרדים אחרים, הנחות ארנונה שנרשמות כהכנסה ועוד: הסך פחות השורות שלמעלה."
    en: "Fees, other ministries, tax discounts booked as income and more: the total less the rows above."
indicator:
  own_income: {he: "הכנסות עצמיות, מכלל ההכנסות", en: "Own income, of all income"}
  wages_expense: {he: "שכר, מכלל ההוצאות", en: "Wages, of all spending"}
  surplus: {he: "עודף או גירעון השנה, מההכנסות", en: "The year's surplus or deficit, of income"}
  accumulated_surplus: {he: "עודף או גירעון מצטבר, מההכנסות", en: "Accumulated surplus or deficit, of income"}
  debt: {he: "חובות, ביחס להכנסות של שנה", en: "Debt, against a year's income"}
  development_expense: {he: "פיתוח, לתושב", en: "Development, per resident"}
town:
  expense: {he: לאן הלך הכסף, en: Where the money went}
  income: {he: מאין הוא בא, en: Where it came from}
  indicators: {he: המצב הכספי, en: Financial health}
  other_year:
    he: "אין כאן נתונים כאלה ל־{asked}, ולכן מוצגת השנה הקרובה ביותר, {year}."
    en: "There are no such figures here for {asked}, so the nearest year, {year}, is shown."
  spending: {he: הוצאה לתושב (₪), en: Spending per resident (₪)}
  spending_real: {he: "הוצאה לתושב, בשקלים של {year}", en: "Spending per resident, in shekels of {year}"}
  balances: {he: "עודף או גירעון, כחלק מההכנסות", en: "Surplus or deficit, as a share of income"}
  alike: {he: השוואה לרשות דומה, en: Set it beside a similar authority}
  another: {he: בחירת רשות אחרת, en: Choose another}
  ranking: {he: דירוג הקבוצה כולה, en: Rank the whole group}
  budgets: {he: "התקציב, סעיף אחר סעיף", en: "The budget, line by line"}
  budgets_note: {he: "תקציב הוא התוכנית, והוא מפורט הרבה יותר.", en: "A budget is the plan, and is far more detailed."}
  no_budget: {he: עדיין לא נקרא כאן תקציב של הרשות הזאת., en: No budget of this authority has been read here yet.}
  planned: {he: הוצאה מתוכננת, en: Planned expense}
  sources: {he: המקור, en: The source}
  every_figure: {he: "כל הנתונים הרשמיים של השנה, והתא של כל אחד", en: "Every official figure of the year, with its cell"}
  unknown:
    he: אין בידינו ביצוע רשמי של הרשות הזאת, ועדיין לא נקרא תקציב שלה.
    en: We have no official actuals of this authority, and no budget of it has been read yet.
  see_others: {he: לרשויות האחרות, en: See the other authorities}
official:
  credit:
    he: ביצוע בפועל, לפי הלשכה המרכזית לסטטיסטיקה. כל מספר מודגש בקו מוביל אל מקורו.
    en: Actual figures, from the Central Bureau of Statistics. Each underlined one leads to its source.
  gaps: {he: שנה שאין לנו נתונים עליה נשארת ריקה., en: A year that we have no figures for is left empty.}
  in_all: {he: "בפועל, בסך הכול", en: "Actual, in all"}
  rank: {he: "מקום בקבוצה, מהגבוה", en: "Rank in its group, from the highest"}
  cell: {he: "{file}, תא {cell}", en: "{file}, cell {cell}"}
  source:
    he: "המקור: הלשכה המרכזית לסטטיסטיקה, קובץ הרשויות המקומיות {file}, גיליון {sheet}, תא {cell}."
    en: "Source: Central Bureau of Statistics, local authorities file {file}, sheet {sheet}, cell {cell}."
pair:
  title: {he: שתי רשויות זו לצד זו, en: Two authorities side by side}
  lead: {he: "לתושב, לפי נושא ולאורך השנים.", en: "Per resident, by topic and over the years."}
  pick: {he: בחירה…, en: Choose…}
  others: {he: רשויות אחרות, en: Other authorities}
  beside: {he: "לצד {name}", en: "Side by side with {name}"}
  expense: {he: הוצאה לתושב (₪), en: Spending per resident (₪)}
  income: {he: הכנסה לתושב (₪), en: Income per resident (₪)}
  spent:
    he: "ב־{year} הוציאה {first} {first_amount} לתושב. זה {difference}סכום שהוציאה {second}, {second_amount}."
    en: "In {year} {first} spent {first_amount} per resident. That is {difference} the {second_amount} of {second}."
  planned:
    he: "ל־{year} תכננה {first} להוציא {first_amount} לתושב. זה {difference}סכום שתכננה {second}, {second_amount}."
    en: "For {year} {first} planned to spend {first_amount} per resident. That is {difference} the {second_amount} of {second}."
  chart: {he: "{topic} לתושב (₪), ביצוע רשמי", en: "{topic} per resident (₪), official actuals"}
  chart_real: {he: "{topic} לתושב: ביצוע רשמי, בשקלים של {year}", en: "{topic} per resident: official actuals, in shekels of {year}"}
  nothing: {he: אין שנה שיש בה נתונים מאותו סוג לשתי הרשויות., en: No year has figures of one kind for both authorities.}
explained:
  regular_income: {he: "כל מה שנכנס למימון השירותים השוטפים.", en: "All that came in to pay for day-to-day services."}
  taxes_and_grants_income: {he: "ארנונה, אגרות כלליות ומענקי משרד הפנים.", en: "Property tax, general fees and the Ministry of Interior's grants."}
  local_services_income: {he: "אגרות בנייה, קנסות ותשלומים אחרים על שירותים מקומיים.", en: "Building fees, fines and other charges for local services."}
  state_services_income: {he: "מה שהמשרדים והתושבים משלמים על חינוך, רווחה ותרבות.", en: "What ministries and residents pay for education, welfare and culture."}
  education_income: {he: "כספי משרד החינוך ותשלומי הורים.", en: "The Ministry of Education's money, and parents' payments."}
  welfare_income: {he: "בעיקר כספי משרד הרווחה.", en: "Mostly the Ministry of Welfare's money."}
  culture_income: {he: "כרטיסים, חוגים ותמיכות בתרבות ובספורט.", en: "Tickets, classes and grants for culture and sport."}
  enterprises_income: {he: "הכנסות ממים, מביוב, מנכסים ומחניה.", en: "Income from water, sewage, property and parking."}
  water_income: {he: "תשלומי מים, במקום שהרשות עצמה מספקת אותם.", en: "Water bills, where the authority itself supplies the water."}
  extraordinary_income: {he: "ריבית, החזרים מקרנות והכנסות חד־פעמיות.", en: "Interest, transfers from funds and one-off income."}
  own_income: {he: "מה שלא בא מהממשלה. ככל שחלקו גדול יותר, הרשות תלויה בה פחות.", en: "What did not come from the government. The larger its share, the less the authority depends on it."}
  arnona_income: {he: "המס על דירות ועסקים, כפי שנגבה בפועל.", en: "The tax on homes and businesses, as collected."}
  residential_arnona_income: {he: "הארנונה שנגבתה מדירות.", en: "The property tax collected from homes."}
  other_arnona_income: {he: "הארנונה שנגבתה ממשרדים, מחנויות, ממפעלים ומנכסים אחרים.", en: "The property tax collected from offices, shops, factories and other property."}
  own_education_income: {he: "תשלומי הורים והכנסות אחרות מחינוך, שאינן מהממשלה.", en: "Parents' payments and other education income that is not the government's."}
  own_welfare_income: {he: "השתתפות התושבים בשירותי רווחה.", en: "What residents pay towards welfare services."}
  government_income: {he: "כל מה שמשרדי הממשלה העבירו, כולל מענקים.", en: "All that government ministries paid, grants included."}
  education_ministry_income: {he: "חלקה של המדינה בגנים ובבתי הספר.", en: "The state's part in kindergartens and schools."}
  welfare_ministry_income: {he: "חלקה של המדינה בשירותי הרווחה.", en: "The state's part in welfare services."}
  balancing_grant: {he: "סיוע של משרד הפנים לרשות שהכנסותיה אינן מספיקות.", en: "The Ministry of Interior's help to an authority whose income falls short."}
  regular_expense: {he: "כל מה ששולם על השירותים השוטפים, בלי בנייה ותשתיות.", en: "All that was paid for day-to-day services, without building and infrastructure."}
  administration_expense: {he: "ראש הרשות, הגזברות, הגבייה, ריבית ופירעון הלוואות.", en: "The mayor's office, treasury, tax collection, interest and loan repayment."}
  local_services_expense: {he: "אשפה וניקיון, כבישים, גינות, תאורה, ביטחון ותכנון.", en: "Garbage and cleaning, roads, parks, lighting, security and planning."}
  state_services_expense: {he: "חינוך, רווחה, תרבות, בריאות ודת.", en: "Education, welfare, culture, health and religion."}
  education_expense: {he: "גנים, בתי ספר והסעות. המדינה מממנת חלק גדול.", en: "Kindergartens, schools and school buses. The state funds much of it."}
  welfare_expense: {he: "סיוע למשפחות, לקשישים ולאנשים עם מוגבלות.", en: "Help for families, the elderly and people with disabilities."}
  culture_expense: {he: "ספריות, מתנ״סים, נוער וספורט.", en: "Libraries, community centres, youth and sport."}
  enterprises_expense: {he: "מים, ביוב, נכסים וחניה.", en: "Water, sewage, property and parking."}
  water_expense: {he: "אספקת מים, במקום שאין בו תאגיד מים.", en: "Supplying water, where no water corporation does."}
  extraordinary_expense: {he: "בעיקר הנחות בארנונה, שנרשמות כהוצאה, וגמלאות.", en: "Mostly property tax discounts, which are booked as spending, and pensions."}
  wages_expense: {he: "עלות העובדים. היא נמוכה יותר כשהשירותים נקנים מקבלנים.", en: "The cost of staff. It is lower where services are bought from contractors."}
  education_wages_expense: {he: "עובדי החינוך שהרשות מעסיקה. מורים רבים מקבלים את שכרם מהמדינה.", en: "The education staff that the authority employs. Many teachers are paid by the state."}
  welfare_wages_expense: {he: "העובדים הסוציאליים ושאר עובדי הרווחה.", en: "Social workers and other welfare staff."}
  operations_expense: {he: "קבלנים, ציוד, תמיכות ושאר עלויות השירותים, מלבד שכר.", en: "Contractors, supplies, subsidies and the services' other costs, apart from wages."}
  loan_repayment_expense: {he: "מה ששולם השנה על הלוואות קודמות.", en: "What was paid this year on earlier loans."}
  financing_expense: {he: "עמלות בנק וריבית שוטפת.", en: "Bank charges and running interest."}
  surplus: {he: "ההכנסות פחות ההוצאות. מספר שלילי הוא גירעון.", en: "Income less spending. A negative figure is a deficit."}
  accumulated_surplus: {he: "מה שהצטבר מכל השנים. גירעון מצטבר גדול מכביד על השנים הבאות.", en: "What has built up over all the years. A large accumulated deficit weighs on the years ahead."}
  debt: {he: "הלוואות שטרם נפרעו בסוף השנה. לרוב הן מממנות בנייה ותשתיות.", en: "Loans still owed at the year's end. They mostly pay for building and infrastructure."}
  development_income: {he: "מענקים, היטלים והלוואות שנועדו לבנייה ולתשתיות.", en: "Grants, levies and loans meant for building and infrastructure."}
  development_expense: {he: "בניית בתי ספר, כבישים ותשתיות, מחוץ לתקציב הרגיל. משתנה מאוד משנה לשנה.", en: "Building schools, roads and infrastructure, outside the regular budget. It swings from year to year."}

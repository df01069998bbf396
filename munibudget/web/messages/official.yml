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

# What a topic is, in a sentence, for someone who has never read a budget.
explained:
  regular_income: {he: "כל מה שנכנס למימון השירותים השוטפים.", en: "All that came in to pay for day-to-day services."}
  taxes_and_grants_income: {he: "ארנונה, אגרות כלליות ומענקי משרד הפנים.", en: "Property tax, general fees and the Ministry of Interior's grants."}
  local_services_income: {he: "אגרות בנייה, קנסות ותשלומים אחרים על שירותים מקומיים.", en: "Building fees, fines and other charges for local services."}
  state_services_income: {he: "מה שהמשרדים והתושבים משלמים על חינוך, רווחה ותרבות.", en: "What ministries and residents pay for education, welfare and culture."}
  education_income: &education_income {he: "כספי משרד החינוך ותשלומי הורים.", en: "The Ministry of Education's money, and parents' payments."}
  welfare_income: &welfare_income {he: "בעיקר כספי משרד הרווחה.", en: "Mostly the Ministry of Welfare's money."}
  culture_income: &culture_income {he: "כרטיסים, חוגים ותמיכות בתרבות ובספורט.", en: "Tickets, classes and grants for culture and sport."}
  enterprises_income: {he: "הכנסות ממים, מביוב, מנכסים ומחניה.", en: "Income from water, sewage, property and parking."}
  water_income: &water_income {he: "תשלומי מים, במקום שהרשות עצמה מספקת אותם.", en: "Water bills, where the authority itself supplies the water."}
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
  education_expense: &education_expense {he: "גנים, בתי ספר והסעות. המדינה מממנת חלק גדול.", en: "Kindergartens, schools and school buses. The state funds much of it."}
  welfare_expense: &welfare_expense {he: "סיוע למשפחות, לקשישים ולאנשים עם מוגבלות.", en: "Help for families, the elderly and people with disabilities."}
  culture_expense: &culture_expense {he: "ספריות, מתנ״סים, נוער וספורט.", en: "Libraries, community centres, youth and sport."}
  enterprises_expense: {he: "מים, ביוב, נכסים וחניה.", en: "Water, sewage, property and parking."}
  water_expense: &water_expense {he: "אספקת מים, במקום שאין בו תאגיד מים.", en: "Supplying water, where no water corporation does."}
  extraordinary_expense: &extraordinary_expense {he: "בעיקר הנחות בארנונה, שנרשמות כהוצאה, וגמלאות.", en: "Mostly property tax discounts, which are booked as spending, and pensions."}
  wages_expense: {he: "עלות העובדים. היא נמוכה יותר כשהשירותים נקנים מקבלנים.", en: "The cost of staff. It is lower where services are bought from contractors."}
  education_wages_expense: {he: "עובדי החינוך שהרשות מעסיקה. מורים רבים מקבלים את שכרם מהמדינה.", en: "The education staff that the authority employs. Many teachers are paid by the state."}
  welfare_wages_expense: {he: "העובדים הסוציאליים ושאר עובדי הרווחה.", en: "Social workers and other welfare staff."}
  operations_expense: {he: "קבלנים, ציוד, תמיכות ושאר עלויות השירותים, מלבד שכר.", en: "Contractors, supplies, subsidies and the services' other costs, apart from wages."}
  loan_repayment_expense: &loan_repayment_expense {he: "מה ששולם השנה על הלוואות קודמות.", en: "What was paid this year on earlier loans."}
  financing_expense: &financing_expense {he: "עמלות בנק וריבית שוטפת.", en: "Bank charges and running interest."}
  surplus: {he: "ההכנסות פחות ההוצאות. מספר שלילי הוא גירעון.", en: "Income less spending. A negative figure is a deficit."}
  accumulated_surplus: {he: "מה שהצטבר מכל השנים. גירעון מצטבר גדול מכביד על השנים הבאות.", en: "What has built up over all the years. A large accumulated deficit weighs on the years ahead."}
  debt: {he: "הלוואות שטרם נפרעו בסוף השנה. לרוב הן מממנות בנייה ותשתיות.", en: "Loans still owed at the year's end. They mostly pay for building and infrastructure."}
  development_income: {he: "מענקים, היטלים והלוואות שנועדו לבנייה ולתשתיות.", en: "Grants, levies and loans meant for building and infrastructure."}
  development_expense: {he: "בניית בתי ספר, כבישים ותשתיות, מחוץ לתקציב הרגיל. משתנה מאוד משנה לשנה.", en: "Building schools, roads and infrastructure, outside the regular budget. It swings from year to year."}
# The chart's chapters, where the name alone says too little.
chapter:
  "11": {he: "המס על דירות ועסקים. לרוב נרשמות כאן גם ההנחות, שאינן נגבות.", en: "The tax on homes and businesses. It usually includes the discounts, which are not collected."}
  "12": {he: "אגרות כלליות, כגון על שלטים ותעודות.", en: "General fees, as for signs and certificates."}
  "13": {he: "תשלומים של בעלי נכסים עבור כבישים, ניקוז ותשתיות.", en: "What owners pay towards roads, drains and other works."}
  "19": {he: "כסף ממשלתי שאינו מיועד לשירות מסוים, כגון מענק האיזון.", en: "Government money for no one service, such as the balancing grant."}
  "23": {he: "בעיקר אגרות בנייה והיטל השבחה.", en: "Mostly building fees and the betterment levy."}
  "28": {he: "בעיקר קנסות, ולעתים גם חניה.", en: "Mostly fines, and sometimes parking."}
  "31": *education_income
  "32": *culture_income
  "34": *welfare_income
  "41": *water_income
  "43": {he: "דמי שכירות מנכסי הרשות.", en: "Rent from the authority's property."}
  "44": {he: "בעיקר דמי חניה וקנסות חניה.", en: "Mostly parking fees and fines."}
  "59": {he: "כסף שנמשך מקרנות הרשות ומעודפי העבר, והכנסות חד־פעמיות.", en: "Money drawn from the authority's funds and past surpluses, and one-off income."}
  "61": {he: "ראש הרשות והמועצה, המזכירות, המבקר והייעוץ המשפטי.", en: "The mayor and council, the secretariat, the auditor and legal advice."}
  "62": {he: "הגזברות וגביית המסים.", en: "The treasury and tax collection."}
  "63": *financing_expense
  "64": *loan_repayment_expense
  "71": {he: "פינוי אשפה, ניקוי רחובות והשירות הווטרינרי.", en: "Garbage, street cleaning and the veterinary service."}
  "72": {he: "שמירה, מקלטים והיערכות לחירום.", en: "Guards, shelters and readiness for emergencies."}
  "73": {he: "מהנדס הרשות, תוכניות, היתרי בנייה ופיקוח עליה.", en: "The town engineer, plans, building permits and their enforcement."}
  "74": {he: "כבישים, מדרכות, תאורת רחוב, גינות וחופים.", en: "Roads, pavements, street lights, parks and beaches."}
  "76": {he: "המוקד העירוני, ביטוחים והשתתפות בגופים משותפים.", en: "The call centre, insurance and dues to joint bodies."}
  "78": {he: "פקחים ואכיפת חוקי העזר.", en: "Inspectors, and enforcing the by-laws."}
  "81": *education_expense
  "82": *culture_expense
  "84": *welfare_expense
  "85": {he: "בעיקר חלקה של הרשות בתקציב המועצה הדתית.", en: "Mostly the authority's part in the religious council's budget."}
  "91": *water_expense
  "93": {he: "אחזקת הבניינים והקרקעות של הרשות.", en: "Keeping the authority's own buildings and land."}
  "94": {he: "חניה ותחבורה ציבורית.", en: "Parking and public transport."}
  "99": *extraordinary_expense

# The headers of a readable CSV file, by the field that each shows.
column:
  muni_id: {he: רשות, en: Authority}
  fiscal_year: {he: שנה, en: Year}
  category: {he: הכנסות או הוצאות, en: Side}
  code: &code {he: נושא, en: Topic}
  measure: *code
  nature: *code
  form_line: *code
  comparable_code: *code
  rank: {he: מקום, en: Rank}
  account_number: {he: "חשבון, כפי שהודפס", en: "Account, as printed"}
  department: {he: מחלקה, en: Department}
  raw_label_he: &raw_label_he {he: סעיף, en: Line}
  label: *raw_label_he
  previous_label: {he: השם הקודם, en: Earlier label}
  district: {he: מחוז, en: District}
  socioeconomic_cluster: {he: אשכול חברתי־כלכלי, en: Socio-economic cluster}
  fiscal_year_value: {he: שנת הטור, en: The column's year}
  amount: {he: סכום (₪), en: Amount (₪)}
  net_amount: {he: נטו (₪), en: Net (₪)}
  expense_total: {he: סך ההוצאות (₪), en: Total expense (₪)}
  income_total: {he: סך ההכנסות (₪), en: Total income (₪)}
  budgeted: &budgeted {he: תקציב (₪), en: Budgeted (₪)}
  budgeted_amount: *budgeted
  original: {he: תקציב מקורי (₪), en: Original budget (₪)}
  updated: {he: תקציב מעודכן (₪), en: Updated budget (₪)}
  actual: {he: ביצוע (₪), en: Actual (₪)}
  previous_budgeted: {he: התקציב הקודם (₪), en: Earlier budget (₪)}
  change: {he: שינוי (₪), en: Change (₪)}
  official_amount: {he: ביצוע רשמי (₪), en: Official actual (₪)}
  printed_total: {he: הסך המודפס (₪), en: Printed total (₪)}
  budgeted_real: {he: תקציב במחירים קבועים (₪), en: "Budgeted, in real prices (₪)"}
  actual_real: {he: ביצוע במחירים קבועים (₪), en: "Actual, in real prices (₪)"}
  real_amount: {he: סכום במחירים קבועים (₪), en: "Amount, in real prices (₪)"}
  per_resident: {he: לתושב (₪), en: Per resident (₪)}
  net_per_resident: {he: נטו לתושב (₪), en: Net per resident (₪)}
  budgeted_per_resident: {he: תקציב לתושב (₪), en: Budgeted per resident (₪)}
  real_per_resident: {he: לתושב במחירים קבועים (₪), en: "Per resident, in real prices (₪)"}
  median_per_resident: {he: חציון הקבוצה לתושב (₪), en: Group's median per resident (₪)}
  share: {he: "חלק מהסך (%)", en: "Share of the total (%)"}
  execution_rate: &execution_rate {he: "ביצוע מהתקציב (%)", en: "Actual, of budgeted (%)"}
  outcome_ratio: *execution_rate
  change_rate: {he: "שינוי (%)", en: "Change (%)"}
  authority_type: {he: סוג הרשות, en: Type}
  version: {he: גרסה, en: Version}
  amount_type: {he: סוג הטור, en: Kind of column}
  coverage: {he: מצב, en: State}
  verification: {he: בדיקת הסכומים, en: Check of the sums}
  outcome: {he: מה נעשה בקובץ, en: What became of it}
  unranked_reason: {he: מדוע אינה מדורגת, en: Why it is not ranked}
  severity: {he: חומרה, en: Severity}
  claim: {he: טענה, en: Claim}
  basis: {he: על מה היא נשענת, en: What it rests on}
  actual_status: {he: סוג הביצוע, en: Kind of actual}
  message: {he: מה נמצא, en: What was found}
  caveat_kind: {he: הסתייגות, en: Caveat}
  is_doubted: {he: מוטל בספק, en: In doubt}
  is_whole: {he: הנושא כולו, en: The whole topic}
  is_verified: {he: מאומת, en: Verified}
  is_sample: {he: דוגמה מומצאת, en: Invented sample}
  per_resident_rank: {he: "מקום לתושב, מהגבוה", en: "Rank per resident, from the highest"}
  peer_count: {he: רשויות בקבוצה, en: Authorities in the group}
  population: {he: תושבים, en: Residents}
  population_year: {he: שנת ספירת התושבים, en: Year of the population}
  price_year: {he: שנת המחירים הקבועים, en: Year of the real prices}
  previous_year: {he: השנה הקודמת, en: Earlier year}
  evidence: {he: ראיה, en: Evidence}
  row_number: {he: שורה, en: Row}
  column_name: {he: טור, en: Column}
  header: {he: כותרת, en: Header}
  text: {he: תוכן התא, en: Cell's text}
  source_filename: {he: קובץ, en: File}
  source_page: {he: עמוד, en: Page}
  source_sheet: {he: גיליון, en: Sheet}
  source_cell: {he: תא, en: Cell}
  source_url: {he: הכתובת שבה פורסם, en: Published at}
  budgeted_source: {he: מקור התקציב, en: Source of the budget}
  previous_source: {he: מקור התקציב הקודם, en: Source of the earlier budget}

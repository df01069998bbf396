# The evidence on a budget's claims, for readers: a sentence for each concept of `claim_signs`.
evidence:
  this_authority: {he: שם הרשות מופיע במסמך., en: The authority is named.}
  official_actual_agrees:
    he: "הביצוע שהמסמך מדפיס לשנת {quote} תואם את הנתון הרשמי."
    en: "The actual that it prints for {quote} agrees with the official one."
  size_fits: {he: גודל התקציב מתאים לנתונים הרשמיים., en: Its size fits the official figures.}
  other_authority: {he: מוזכרת רשות אחרת., en: Another authority is named.}
  other_body: {he: "מוזכרים חברה, ועד או גוף אחר.", en: "A company, a committee or another body is named."}
  disowned: {he: נאמר שהסכומים אינם של הרשות., en: It says that the figures are not the authority's.}
  unlisted_authority: {he: "הקובץ נרשם תחת המספר {quote}.", en: "The file was filed under {quote}."}
  this_year: {he: השנה מצוינת., en: The year is named.}
  restated_in_other_year:
    he: "תקציב {quote} מדפיס לשנה הזאת את אותו הסכום."
    en: "The budget of {quote} prints the same total for this year."
  other_year: {he: מצוינת שנה אחרת., en: Another year is named.}
  previous_year: {he: מדובר על שנה קודמת., en: It speaks of an earlier year.}
  later_table:
    he: "זו טבלה של {quote}, והשנה הזאת מופיעה בה רק להשוואה."
    en: "The table is of {quote}, and prints this year only for comparison."
  older_columns:
    he: "בטור לא מצוינת שנה, ושאר הטורים הם של שנים מוקדמות בהרבה."
    en: "The column names no year, and the others are of years long before."
  same_as_other_year:
    he: "לא מצוינת שנה, והסכום זהה לזה של תקציב {quote}."
    en: "No year is named, and the total is that of the budget of {quote}."
  annual: {he: נאמר שהסכומים שנתיים., en: The figures are called yearly.}
  beside_part_year:
    he: "הטור נושא את שם השנה, ולצדו טור נפרד לחלק ממנה."
    en: "The column names the year, beside another for a part of it."
  part_year: {he: מדובר על חלק מהשנה., en: It speaks of a part of the year.}
  several_years: {he: מדובר על כמה שנים., en: It speaks of several years.}
  school_year: {he: מדובר על שנת לימודים., en: It speaks of a school year.}
  budget: {he: הסכומים נקראים תקציב., en: The figures are called a budget.}
  proposal: {he: הסכומים נקראים הצעת תקציב., en: The figures are called a proposed budget.}
  original: {he: הסכומים נקראים תקציב מקורי., en: The figures are called the original budget.}
  approved: {he: הסכומים נקראים תקציב מאושר., en: The figures are called the approved budget.}
  updated: {he: הסכומים נקראים תקציב מעודכן., en: The figures are called an updated budget.}
  final: {he: הסכומים נקראים תקציב סופי., en: The figures are called the final budget.}
  column_by_user: {he: טור התקציב נבחר בתיקון ידני., en: A manual correction names the budget's column.}
  actual: {he: מדובר על מה שהתקבל ושולם בפועל., en: It speaks of what was really received and paid.}
  estimate: {he: מדובר על אומדן או תחזית., en: It speaks of an estimate or a forecast.}
  report: {he: מדובר על דוח כספי., en: It speaks of accounts or a report.}
  commitment: {he: מדובר על התחייבויות או הזמנות., en: It speaks of commitments or orders.}
  invented: {he: נאמר שהסכומים בדויים., en: It says that the figures are made up.}
  unnamed_column: {he: שום כותרת אינה קוראת לטור הזה תקציב., en: No header calls this column a budget.}
  model_confirmed:
    he: "מודל שפה קרא את הטור כתקציב, והמספרים מאשרים זאת."
    en: "A language model read the column as the budget, and the figures bear it out."
  model_unconfirmed:
    he: "מודל שפה קרא את הטור כתקציב, ואין לכך אישור נוסף."
    en: "A language model read the column as the budget, and nothing else bears it out."
  request: {he: מדובר על בקשה או דרישה., en: It speaks of a request.}
  base: {he: מדובר על בסיס שעוד מוסיפים עליו., en: It speaks of a base to which more is added.}
  draft: {he: מדובר על טיוטה., en: It speaks of a draft.}
  scenario: {he: מדובר על תרחיש אחד מכמה., en: It speaks of one scenario among others.}
  superseded: {he: מדובר על גרסה שאינה בתוקף עוד., en: It speaks of a version that is no longer in force.}
  interim: {he: מדובר על תקציב זמני., en: It speaks of an interim budget.}
  increment: {he: מדובר על תוספת לתקציב., en: It speaks of an addition to the budget.}
  before: {he: מדובר על סכומים ששונו אחר כך., en: It speaks of figures that were changed afterwards.}
  hidden_column: {he: הטור מוסתר בגיליון., en: The column is hidden in its sheet.}
  unknown_word: {he: בכותרת הטור יש מילה שאיננו מכירים., en: Its header has a word that we do not know.}
  column_tie: {he: טור אחר מתאים באותה מידה., en: Another column fits as well.}
  table_tie: {he: טבלה אחרת מתאימה באותה מידה., en: Another table fits as well.}
  mixed_versions: {he: רק חלק מהסעיפים הם של תקציב מעודכן., en: Only some lines are of an updated budget.}
  this_unit: {he: היחידה מצוינת., en: The unit is named.}
  unit_printed: {he: היחידה מודפסת ליד הסכומים., en: The unit is printed with the figures.}
  size_tells_unit:
    he: רק ביחידה הזאת הסכום מתאים לגודל הרשות.
    en: Only in this unit does the total fit the authority's size.
  other_unit: {he: מצוינת גם יחידה אחרת., en: Another unit is named too.}
  foreign_currency: {he: מצוין מטבע אחר., en: Another currency is named.}
  converted: {he: מדובר על סכומים שהומרו., en: It speaks of converted figures.}
  constant_prices: {he: מדובר על מחירים של שנה אחרת., en: It speaks of another year's prices.}
  unit_misfits:
    he: "ביחידה המודפסת הסכום רחוק פי אלף מגודל הרשות, ולכן השתמשנו באחרת."
    en: "The printed unit is a thousand times off the authority's size, so we applied another."
  size_absurd: {he: הסכום אינו מתאים כלל לגודל הרשות., en: The total does not fit the authority's size at all.}
  unit_assumed:
    he: "לא מודפסת יחידה, וגודל הרשות אינו ידוע."
    en: "No unit is printed, and the authority's size is not known."
  grand_totals: {he: מודפס סך כולל להכנסות ולהוצאות., en: A total is printed for both income and expense.}
  development: {he: מדובר על תקציב הפיתוח., en: It speaks of the development budget.}
  capital: {he: ייתכן שמדובר על תקציב הפיתוח., en: It may speak of the development budget.}
  unknown_subject: {he: לא ברור מהכותרת אם אלה סכומי התקציב., en: The title leaves it unclear whether these are the budget's figures.}
  omission: {he: נאמר שאחת המחלקות לא נכללת., en: It says that a department is left out.}
  excluding: {he: נאמר שמשהו לא נכלל., en: It says that something is left out.}
  component: &a_part {he: מדובר על חלק מהתקציב., en: It speaks of a part of the budget.}
  memo: *a_part
  partial: *a_part
  rest: *a_part
  excerpt: *a_part
  transfer: {he: מדובר על העברות., en: It speaks of transfers.}
  debt: {he: מדובר על חובות או מלוות., en: It speaks of debts or loans.}
  auxiliary: {he: מדובר על חשבונות עזר., en: It speaks of auxiliary accounts.}
  one_department: {he: מדובר על מחלקה אחת., en: It speaks of one department.}
  volume: {he: מדובר על כרך אחד מכמה., en: It speaks of one volume among several.}
  one_of_several: {he: נאמר שיש לתקציב חלקים נוספים., en: It says that the budget goes on elsewhere.}
  partial_total: {he: הסיכום האחרון הוא של חלק בלבד., en: The last total is only of a part.}
  sides_apart: {he: ההכנסות וההוצאות רחוקות אלה מאלה., en: Income and expense are far apart.}
  filtered_total:
    he: "הסיכומים אינם כוללים שורות מוסתרות, ובלעדיהן אין איזון."
    en: "The totals leave out hidden rows, and without them the sides differ."
  size_far: {he: הסכום רחוק מהצפוי לפי הנתונים הרשמיים., en: The total is far from what the official figures suggest.}
  unlike_neighbouring_years: {he: "ההשוואה היא לתקציב {quote}.", en: "It is compared with the budget of {quote}."}
  whole_assumed:
    he: "חסר סך כולל להכנסות או להוצאות, וגודל הרשות אינו ידוע."
    en: "A side has no printed total, and the authority's size is not known."
  confirmed: {he: הדבר אושר בתיקון ידני., en: A manual correction confirms it.}
# Where a quoted wording stands.
wording:
  header: {he: "בכותרת הטור כתוב ״{quote}״.", en: "The column is headed “{quote}”."}
  title: {he: "בכותרת כתוב ״{quote}״.", en: "A title says “{quote}”."}
  sheet_name: {he: "שם הגיליון הוא ״{quote}״.", en: "The sheet is named “{quote}”."}
  note: {he: "בהערה כתוב ״{quote}״.", en: "A note says “{quote}”."}
  declaration: {he: "בהערה כתוב ״{quote}״.", en: "A note says “{quote}”."}
  running_header: {he: "בראש העמוד כתוב ״{quote}״.", en: "The page's head says “{quote}”."}
  running_footer: {he: "בתחתית העמוד כתוב ״{quote}״.", en: "The page's foot says “{quote}”."}
  cover: {he: "בשער כתוב ״{quote}״.", en: "The cover says “{quote}”."}
  file_name: {he: "שם הקובץ הוא ״{quote}״.", en: "The file is named “{quote}”."}
  link_text: {he: "בקישור לקובץ כתוב ״{quote}״.", en: "The link to the file says “{quote}”."}

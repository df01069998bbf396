# The dataset's vocabularies in plain words. `term("group", value)` looks one up.
side:
  expense: {he: הוצאות, en: Expense}
  income: {he: הכנסות, en: Income}
  balance: {he: איזון וחובות, en: Balance and debt}
  development: {he: תקציב הפיתוח, en: Development budget}
total:
  expense: {he: סך ההוצאות, en: Total expense}
  income: {he: סך ההכנסות, en: Total income}
nature:
  wages: {he: שכר, en: Wages}
  operations: {he: פעולות, en: Operations}
  own: {he: הכנסות עצמיות, en: Own income}
  government: {he: כספי ממשלה, en: Government money}
  unknown: {he: לא סווג, en: Not classified}
measure:
  per_resident: {he: לתושב (₪), en: Per resident (₪)}
  net_per_resident: {he: נטו לתושב (₪), en: Net per resident (₪)}
  amount: {he: סכום (₪), en: Amount (₪)}
  share: {he: חלק מהסך, en: Share of total}
after_figure:
  per_resident: {he: לתושב, en: per resident}
  net_per_resident: {he: נטו לתושב, en: net per resident}
  amount: {he: בסך הכול, en: in all}
  share: {he: מהסך הכול, en: of its total}
order:
  highest: {he: הגבוה ביותר, en: Highest}
  lowest: {he: הנמוך ביותר, en: Lowest}
extreme:
  highest: {he: הכי הרבה, en: most}
  lowest: {he: הכי מעט, en: least}
peers:
  similar: {he: "אותו סוג, אשכול וגודל", en: "Same type, cluster and size"}
  type: {he: אותו סוג, en: Same type}
  cluster: {he: אשכול דומה, en: Similar cluster}
  size: {he: גודל דומה, en: Similar size}
  all: {he: כל הרשויות, en: All authorities}
type:
  city: {he: עירייה, en: City}
  local council: {he: מועצה מקומית, en: Local council}
  regional council: {he: מועצה אזורית, en: Regional council}
cluster:
  1-3: {he: אשכולות 1 עד 3, en: Clusters 1 to 3}
  4-6: {he: אשכולות 4 עד 6, en: Clusters 4 to 6}
  7-10: {he: אשכולות 7 עד 10, en: Clusters 7 to 10}
size:
  0-5k: {he: "עד 5,000", en: "Under 5,000"}
  5k-20k: {he: "5,000 עד 20,000", en: "5,000 to 20,000"}
  20k-50k: {he: "20,000 עד 50,000", en: "20,000 to 50,000"}
  50k-100k: {he: "50,000 עד 100,000", en: "50,000 to 100,000"}
  100k+: {he: "100,000 ומעלה", en: "100,000 or more"}
unranked:
  sample: {he: דוגמה מומצאת, en: invented sample}
  partial: {he: חלק מהנושא בלבד, en: only a part}
  no_figure: {he: לא שייכנו סכום, en: none placed here}
  unverified: {he: לא מאומת, en: unverified}
status:
  processed_success: {he: מאומת, en: Verified}
  processed_partial: {he: לא מאומת, en: Unverified}
  processed_failed: {he: הקובץ לא נקרא, en: Unreadable}
  pending: {he: ממתין לקריאה, en: Not yet read}
  not_found: {he: חיפשנו ולא נמצא, en: "Sought, not found"}
  not_attempted: {he: טרם נבדק, en: Not attempted}
verification:
  reconciled: {he: הסעיפים מסתכמים לסך הכול שבמסמך., en: "The lines add up to the document's own totals."}
  balanced: {he: "במסמך חסר סך כולל, וההכנסות שוות להוצאות.", en: "The document lacks a total, and income equals expense."}
  unverified: {he: אי אפשר להראות שהסעיפים מסתכמים נכון., en: Nothing shows that the lines add up.}
  mismatched: {he: הסעיפים אינם מסתכמים לסך הכול שבמסמך., en: "The lines do not add up to the document's total."}
version:
  proposal: {he: הצעת תקציב, en: Proposed budget}
  original: {he: תקציב מקורי, en: Original budget}
  approved: {he: תקציב מאושר, en: Approved budget}
  updated: {he: תקציב מעודכן, en: Updated budget}
  updated_2: {he: עדכון שני, en: Second update}
  updated_3: {he: עדכון שלישי, en: Third update}
unit:
  thousands_nis: {he: המסמך נקוב באלפי שקלים, en: Printed in thousands of shekels}
  millions_nis: {he: המסמך נקוב במיליוני שקלים, en: Printed in millions of shekels}
amount_type:
  budgeted: {he: תקציב, en: Budget}
  actual_current_prices: {he: ביצוע, en: Actual}
  actual_adjusted_prices: {he: ביצוע במחירים מתואמים, en: Actual in adjusted prices}
  change: {he: שינוי, en: Change}
actual:
  part_year: {he: חלק מהשנה, en: part of the year}
  estimate: {he: אומדן, en: estimate}
  final: {he: סופי, en: final}
  provisional: {he: ארעי, en: provisional}
outcome:
  used: {he: בשימוש, en: used}
  set_aside: {he: נקרא ולא נלקחו ממנו סעיפים, en: "read, and gives no lines"}
  failed: {he: לא נקרא, en: could not be read}
line_status:
  new: {he: חדש, en: new}
  gone: {he: בוטל, en: gone}
balance:
  surplus: {he: עודף, en: Surplus}
  deficit: {he: גירעון, en: Deficit}
  planned_surplus: {he: עודף מתוכנן, en: Planned surplus}
  planned_deficit: {he: גירעון מתוכנן, en: Planned deficit}
  gap: {he: הפער בין הצדדים, en: Gap between the sides}
  surplus_note: {he: ההכנסות גבוהות מההוצאות, en: Income is above expense}
  deficit_note: {he: ההוצאות גבוהות מההכנסות, en: Expense is above income}
group:
  all: {he: כל הרשויות, en: all authorities}
  compared_with: {he: "קבוצת ההשוואה: {group}.", en: "The group compared: {group}."}
  widened:
    he: אין די רשויות דומות יותר שיש להן נתון, ולכן הקבוצה הורחבה.
    en: Too few closer ones have a figure, so the group was widened.
group_type:
  city: {he: עיריות, en: cities}
  local council: {he: מועצות מקומיות, en: local councils}
  regional council: {he: מועצות אזוריות, en: regional councils}
group_cluster:
  1-3: {he: אשכולות חברתיים־כלכליים 1 עד 3, en: socio-economic clusters 1 to 3}
  4-6: {he: אשכולות חברתיים־כלכליים 4 עד 6, en: socio-economic clusters 4 to 6}
  7-10: {he: אשכולות חברתיים־כלכליים 7 עד 10, en: socio-economic clusters 7 to 10}
group_size:
  0-5k: {he: "עד 5,000 תושבים", en: "under 5,000 residents"}
  5k-20k: {he: "5,000 עד 20,000 תושבים", en: "5,000 to 20,000 residents"}
  20k-50k: {he: "20,000 עד 50,000 תושבים", en: "20,000 to 50,000 residents"}
  50k-100k: {he: "50,000 עד 100,000 תושבים", en: "50,000 to 100,000 residents"}
  100k+: {he: "100,000 תושבים ומעלה", en: "100,000 residents or more"}

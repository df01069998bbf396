# What is in doubt, for readers. Remedies belong to `munibudget explain`.
state:
  processed_partial: {he: "כדאי להיזהר במספרים האלה:", en: "Take care with these figures:"}
  processed_failed: {he: "יש לנו קובץ לשנה הזאת, אך אין ממנו נתונים.", en: "We have a file for this year, and no figures from it."}
  pending: {he: "נמצא קובץ לשנה הזאת, והוא עדיין לא נקרא.", en: "A file was found for this year, and has not been read yet."}
  not_found:
    he: לא מצאנו את התקציב באתר הרשות. ייתכן שהוא פורסם במקום אחר.
    en: We did not find this budget on the authority's site. It may be published elsewhere.
doubt:
  side: {he: "{side}: {figures}", en: "{side}: {figures}"}
  amount: {he: "מדובר ב־{amount}.", en: "{amount} is involved."}
  others: {he: "(ועוד {count} מאותו סוג)", en: "(and {count} more of the kind)"}
  gap: {he: "{computed} לעומת {stated}, פער של {gap}.", en: "{computed} against {stated}, a gap of {gap}."}
  quote: {he: "הנוסח: ״{quote}״.", en: "The wording: “{quote}”."}
# A kind of finding or of evidence may word its own two figures, and its own quotation.
gap:
  total_mismatch: &against_printed
    he: "הסעיפים מגיעים ל־{computed} ובמסמך מודפס {stated}, פער של {gap}."
    en: "the lines come to {computed} and the document prints {stated}, a gap of {gap}."
  subtotal_mismatch: *against_printed
  rounding: *against_printed
  size_far: &against_expected
    he: "{computed}, כשהצפוי הוא כ־{stated}, פער של {gap}."
    en: "{computed}, where about {stated} is expected, a gap of {gap}."
  size_absurd: *against_expected
  sides_apart: &between_sides
    he: "ההכנסות הן {computed} וההוצאות {stated}, פער של {gap}."
    en: "Income is {computed} and expense {stated}, a gap of {gap}."
  filtered_total: *between_sides
  table_tie: &against_rival
    he: "מוצג הסכום {computed} ולא {stated}, פער של {gap}."
    en: "{computed} is shown rather than {stated}, a gap of {gap}."
  column_tie: *against_rival
  finer_table_unused: *against_rival
  unexplained_column:
    he: "הטור מסתכם ל־{stated} והתקציב ל־{computed}."
    en: "It comes to {stated}, and the budget to {computed}."
  lines_left_out:
    he: "{stated} לא נספרו, לצד {computed} שנספרו."
    en: "{stated} is left out, beside {computed} that is counted."
  actual_agrees: &against_official
    he: "{computed} במסמך ו־{stated} בנתון הרשמי."
    en: "{computed} in the document, and {stated} officially."
  actual_differs: *against_official
quote:
  override: &reason {he: "הנימוק: ״{quote}״.", en: "The reason given: “{quote}”."}
  confirmed: *reason
  total_mismatch:
    he: "נרשם שהסך המודפס עצמו שגוי: ״{quote}״."
    en: "The printed total itself is recorded as wrong: “{quote}”."
  actual_agrees: &of_year {he: "שנת {quote}.", en: "For {quote}."}
  actual_differs: *of_year
  # Its quotation is a list of our own terms.
  mixed_versions: {he: "", en: ""}
caveat:
  far_from_official:
    he: "זהירות בהשוואה: הסכום רחוק מהביצוע הרשמי של {year}, {amount}."
    en: "Compare with care: it is far from the official actual of {year}, {amount}."
  unfitting_lines:
    he: "זהירות בהשוואה: {amount} ממנו נראים כשייכים לשירותים אחרים."
    en: "Compare with care: {amount} of it seems to be for other services."
  incomplete:
    he: "זהירות בהשוואה: ייתכן ששייכים לכאן עוד {amount} שנרשמו במקום אחר."
    en: "Compare with care: another {amount}, booked elsewhere, may belong here."
claim:
  authority: {he: של הרשות הזאת, en: This authority's own}
  year: {he: של השנה הזאת, en: Of this year}
  period: {he: לשנה שלמה, en: For a whole year}
  kind: {he: "תוכנית, ולא דוח ביצוע", en: "A plan, not a report of actuals"}
  version: {he: הגרסה האחרונה שבידינו, en: The latest version that we have}
  unit: {he: ביחידה הנכונה (שקלים או אלפים), en: In the right unit (shekels or thousands)}
  whole: {he: כל התקציב הרגיל, en: All of the regular budget}
basis:
  printed: {he: כתוב במסמך, en: Printed in the document}
  witnessed: {he: נתמך במקור אחר, en: Borne out by another source}
  user: {he: לפי מי שהוסיף את הקובץ, en: Stated by whoever added the file}
  assumed: {he: "הנחה שלנו, ודבר אינו סותר אותה", en: "Assumed, and nothing speaks against it"}
  doubted: {he: מוטל בספק, en: In doubt}
severity:
  warning: {he: אזהרה, en: Warning}
  note: {he: הערה, en: Note}
finding:
  total_mismatch:
    he: הסעיפים אינם מסתכמים לסך הכול שהמסמך מדפיס.
    en: The lines do not add up to the total that the document prints.
  rounding:
    he: יש פער קטן בין הסעיפים לסך הכול, בגבולות העיגול.
    en: The lines miss the total by no more than rounding explains.
  subtotal_mismatch:
    he: סיכום ביניים אינו שווה לסכום השורות שלו.
    en: A subtotal is not the sum of its lines.
  unexplained_row:
    he: שורת מספרים שאין לה חשבון ואינה סיכום לא נספרה.
    en: A row of figures with no account, which totals nothing, was left out.
  history_mismatch:
    he: בטור של שנה או גרסה אחרת הסיכומים אינם מסתדרים.
    en: The totals of another year's or version's column do not add up.
  nothing_in_scope:
    he: לא נמצאה במסמך טבלה של התקציב הרגיל לשנה הזאת.
    en: No table in the document gives this year's regular budget.
  missing_side:
    he: חסרים סעיפי ההכנסה או סעיפי ההוצאה.
    en: The income lines or the expense lines are missing.
  unverified:
    he: אין סך כולל לבדוק מולו, וההכנסות אינן שוות להוצאות.
    en: There is no total to check against, and income does not equal expense.
  conflicting_sources:
    he: קובץ אחר או טבלה אחרת נותנים סכום שונה, ולא ברור מי מהם מאוחר יותר.
    en: Another file or table gives a different sum, and nothing shows which is later.
  finer_table_unused:
    he: טבלה מפורטת יותר לא הסתכמה נכון, ולכן מוצגת טבלה מקוצרת.
    en: A more detailed table did not add up, so a coarser one is shown.
  missing_chapters:
    he: חלק מפרקי ספר התקציב חסרים או אינם שלמים.
    en: Some of the budget book's chapters are missing or incomplete.
  lines_left_out:
    he: שורות שאולי שייכות לתקציב לא נספרו.
    en: Lines that may belong to the budget are not counted.
  doubled_lines:
    he: "ייתכן שסעיפים רבים נספרו פעמיים: הם חוזרים על עצמם, או נראים כסיכומים."
    en: Many lines may be counted twice, since they repeat or look like totals.
  unreadable_file:
    he: אחד הקבצים לא נקרא.
    en: A file could not be read.
  unreadable_page:
    he: חלק מהקובץ לא נקרא.
    en: Part of a file could not be read.
  unreadable_amount:
    he: תא שאינו מספר ברור לא נספר.
    en: A cell that is not clearly a number was left out.
  unexplained_column:
    he: יש טור של מספרים שלא ברור מה הם.
    en: A column holds numbers, and nothing says what they are.
  doubtful_column:
    he: לא ודאי איזה טור הוא טור התקציב.
    en: It is not certain which column is the budget.
  lost_digits:
    he: מספרי החשבון עוגלו בקובץ, ולכן הפרקים ידועים רק בחלקם.
    en: The file rounded its account numbers, so the chapters are known only in part.
  unreadable_accounts:
    he: לא ניתן לקרוא את מספרי החשבון, ולכן הסעיפים סווגו לפי שמותיהם.
    en: The account numbers cannot be read, so the lines are classified by their labels.
  malformed_account:
    he: סעיף שמספר החשבון שלו פגום שויך לפרק של הסעיפים הסמוכים.
    en: A line with a broken account number was put in its neighbours' chapter.
  override:
    he: הוחל תיקון ידני.
    en: A manual correction was applied.
  stale_override:
    he: תיקון ידני אינו מתאים עוד למסמך.
    en: A manual correction no longer matches the document.
  doubtful_authority:
    he: ייתכן שזה אינו התקציב של הרשות הזאת.
    en: This may not be this authority's budget.
  doubtful_period:
    he: ייתכן שהסכומים אינם לשנה אחת שלמה.
    en: The figures may not be for one whole year.
  doubtful_kind:
    he: ייתכן שזה דוח ולא תקציב.
    en: This may be a report, and not a budget.
  doubtful_version:
    he: ייתכן שזו אינה הגרסה הקובעת של התקציב.
    en: This may not be the version of the budget that counts.
  doubtful_whole:
    he: ייתכן שזה אינו כל התקציב הרגיל, או שנכלל בו עוד משהו.
    en: This may be less than the whole regular budget, or more.
  actual_agrees:
    he: ביצוע של שנה קודמת שמודפס במסמך תואם את הנתון הרשמי.
    en: An earlier year's actual in the document agrees with the official one.
  actual_differs:
    he: ביצוע של שנה קודמת שמודפס במסמך שונה מהנתון הרשמי.
    en: An earlier year's actual in the document differs from the official one.
  hidden_lines:
    he: בגיליון יש סעיפים מוסתרים.
    en: Some lines are hidden in the sheet.
  struck_lines:
    he: במסמך יש סעיפים מחוקים בקו.
    en: Some lines are struck out in the document.
  unknown_authority:
    he: מספר הרשות אינו של רשות מוכרת.
    en: The id is not that of a known authority.
  unit_inferred:
    he: לא כתוב אם הסכומים בשקלים או באלפי שקלים. זה הוסק מגודל הרשות.
    en: The document does not say whether it counts shekels or thousands. The authority's size settled it.
  doubtful_unit:
    he: ייתכן שהסכומים אינם ביחידה שבה קראנו אותם.
    en: The figures may not be in the unit in which we read them.
  doubtful_year:
    he: יש סימן שהסכומים הם של שנה אחרת.
    en: There is a sign that the figures are another year's.
  unlike_neighbouring_years:
    he: הסכום רחוק מאוד מזה של שנה סמוכה.
    en: The total is very unlike a neighbouring year's.
  mixed_versions:
    he: הסעיפים נלקחו מקבצים של גרסאות שונות.
    en: The lines come from files of different versions.
  model_choice:
    he: מודל שפה בחר את טור התקציב, ובדיקה נפרדת אישרה זאת.
    en: A language model chose the budget's column, and a separate check confirms it.
  model_disagrees:
    he: מודל שפה קרא טור אחרת מכפי שקראו אותו הכללים.
    en: A language model read a column differently from the rules.
  doubtful_figure:
    he: ייתכן שמספר בעמוד סרוק נקרא לא נכון.
    en: A number on a scanned page may have been misread.
  repaired_figure:
    he: מספר בעמוד סרוק תוקן לפי הסיכומים שבמסמך.
    en: A number on a scanned page was corrected from the document's own sums.

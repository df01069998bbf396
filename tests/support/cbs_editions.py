"""Small workbooks of invented figures, in the shapes that the CBS file has had."""

from openpyxl import Workbook

# The town and the regional council that share the number 31.
OFAKIM, NAHAL_SOREK, HADERA = 31, 5531, 6500
PEOPLE_SHEET, MONEY_SHEET = "אוכלוסייה", "תקציב"
CHANGE = "אחוז שינוי ריאלי לעומת שנה קודמת"


def save(path, sheets, merges=()):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for name, area in merges:
        workbook[name].merge_cells(area)
    workbook.save(path)
    return path


def split_edition(year):
    """Towns and regional councils apart, under one row of headers that each name the year."""
    keys = ["שם  הרשות1", f"סמל הרשות {year}"]
    people = [*keys, f'סה"כ אוכלוסייה בסוף {year} (אלפים)', "רמה חברתית-כלכלית (10 הגבוה) 2006"]
    money = [
        *keys,
        f'סך כולל הכנסות של הרשות (אלפי ש"ח) {year}',
        f'סה"כ הכנסות של הרשות מן התקציב הרגיל - אחוז שינוי ראלי {year} לעומת {year - 1}',
        f'סה"כ הכנסות של הרשות מן התקציב הרגיל (אלפי ש"ח) {year}',
        f'הכנסות עצמיות של הרשות מחינוך (אלפי ש"ח) {year}',
        f'הכנסות של הרשות מחינוך (אלפי ש"ח) {year}',
        f'סה"כ הוצאות של הרשות בתקציב בלתי רגיל (אלפי ש"ח) {year}',
        f'סה"כ הוצאות של הרשות בתקציב רגיל (אלפי ש"ח) {year}',
        f"סך הכול עומס מלוות לסוף השנה (כולל הפרשי הצמדה) {year}",
    ]
    return {
        "פיזיים - עיריות": [people, ["אופקים", "0031", 24.5, 3]],
        "כספיים - עיריות": [money, ["אופקים", "0031", 9, 1.5, 120000, 1500, 16000, 20, 121000, 7]],
        "פיזיים - מ.אזוריות": [people, ["נחל שורק", 31, 5.3, ".."]],
        "כספיים - מ.אזוריות": [money, ["נחל שורק", "31", 9, 2, 60000, "-", 9000, 10, 61000, None]],
    }


def nested_edition(year):
    """One sheet with no status, under merged headers. Returns the sheets and their merges."""
    rows = [
        [None, f'נתונים כספיים של רשויות מקומיות לשנת {year} (באלפי ש"ח)'],
        ["שם הרשות", "סמל הרשות", "הכנסות עצמיות", None, 'סה"כ הכנסות בתקציב הרגיל', None],
        [None, None, 'סה"כ הכנסות עצמיות', "הכנסות מחינוך", 'אלפי ש"ח', CHANGE],
        ["נחל שורק", 31, 30000, 700, 60000, 1.5],
        ["אופקים", 31, 50000, 1500, 120000, 2.5],
    ]
    return {MONEY_SHEET: rows}, [(MONEY_SHEET, "C2:D2"), (MONEY_SHEET, "E2:F2")]


def recent_edition(year, *, money_year=None, updated=None, welfare=90000, residents=100000):
    """One sheet of each kind, with national totals on top and like headers on both sides."""
    keys = ["שם הרשות", "סמל הרשות", "מעמד מוניציפאלי"]
    people = [
        [f"עודכן ב-{updated}" if updated else None, f"רשויות מקומיות {year}"],
        [None, None, None, "בחירות לכנסת 01/11/33", None, 2015, 2019],
        [*keys, "אחוז הצבעה", 'סה"כ אוכלוסייה בסוף השנה', "מדד פריפריאליות", "מדד חברתי-כלכלי"],
        [None, None, None, None, None, "אשכול (מ-1 עד 10)", "אשכול (מ-1 עד 10)"],
        ["כלל ארצי", None, None, 70, 9000000, 5, 5],
        ["חדרה", 6500, "עירייה", 60, residents, 7, 6],
        ["אופקים", "0031", "עירייה", 60, 35000, 4, 3],
        ["נחל שורק", "31", "מועצה אזורית", 60, 10000, 6, 5],
    ]
    money = [
        [None, f'נתונים כספיים של רשויות מקומיות לשנת {money_year or year} (באלפי ש"ח)'],
        [
            *keys,
            'סה"כ הכנסות בתקציב הרגיל',
            'הכנסות לנפש בתקציב הרגיל (ש"ח)',
            "שירותים ממלכתיים - רווחה",
            "הכנסות מהממשלה: מענק כללי",
            'סה"כ הוצאות בתקציב הרגיל',
            "שירותים ממלכתיים: רווחה",
        ],
        ["כלל ארצי", None, None, 90000000, 9000, 8000000, 4000000, 91000000, 12000000],
        ["חדרה", 6500, "עירייה", 800000.123, 8000, 60000, 0, 810000, welfare],
        ["אופקים", "0031", "עירייה", 0, 0, 0, 0, 0, 0],
        ["נחל שורק", "31", "מועצה אזורית", "100,000", 10000, 0, 9000, 101000, ".."],
        ["הערה: הנתונים מתוך הדוחות המבוקרים."],
    ]
    return {PEOPLE_SHEET: people, MONEY_SHEET: money}

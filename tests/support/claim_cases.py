"""Small workbooks that add up, each with what its wording should do to the budget's claims."""

from dataclasses import dataclass, field

from openpyxl import Workbook
from openpyxl.styles import Font

from tests.support.layout_cases import EXPENSE, INCOME, YEAR

BUDGET = f"תקציב {YEAR}"


@dataclass
class Sheet:
    # Each header, with the share of the true figures that its column holds.
    columns: dict = field(default_factory=lambda: {BUDGET: 1})
    name: str = "גיליון"
    title: str = ""
    note: str = ""
    footer: str = ""
    totals: tuple = ('סה"כ הכנסות', 'סה"כ הוצאות')
    is_hidden: bool = False
    hidden_column: str = ""
    # A line that is no part of the budget is added to each side, "hidden" or "struck".
    extra_lines: str = ""


@dataclass
class Case:
    """With no `doubt`, the budget must be a success. A doubt is its claim and kind of evidence."""

    sheets: list
    doubt: tuple | None = None
    is_right: bool = True
    cover: tuple = ()
    filename: str = "budget"
    override: str = ""
    # What a crawl knows of the file.
    record: dict = field(default_factory=dict)


def write(case, path, scale):
    book = Workbook()
    book.remove(book.active)
    if case.cover:
        cover = book.create_sheet("שער")
        for line in case.cover:
            cover.append([line])
    for sheet in case.sheets:
        _fill(book.create_sheet(sheet.name), sheet, scale)
    book.active = next(n for n, each in enumerate(book) if each.sheet_state == "visible")
    book.save(path)


def _fill(grid, sheet, scale):
    def add(account, label, amount):
        figures = (round(amount * share * scale) for share in sheet.columns.values())
        grid.append([account, label, *figures])

    if sheet.title:
        grid.append([sheet.title])
    grid.append(["חשבון", "שם", *sheet.columns])
    for side, lines in enumerate((INCOME, EXPENSE)):
        for line in lines:
            add(*line)
        if sheet.extra_lines:
            add(lines[-1][0][:-1] + "1", "מבוטל", 3_000_000)
            grid.row_dimensions[grid.max_row].hidden = sheet.extra_lines == "hidden"
            for cell in grid[grid.max_row]:
                cell.font = Font(strike=sheet.extra_lines == "struck")
        if sheet.totals:
            add(None, sheet.totals[side], sum(amount for *_, amount in lines))
    if sheet.note:
        grid.append([])
        grid.append([sheet.note])
    if sheet.hidden_column:
        grid.column_dimensions[sheet.hidden_column].hidden = True
    grid.oddFooter.center.text = sheet.footer or None
    grid.sheet_state = "hidden" if sheet.is_hidden else "visible"


def one(doubt=None, is_right=True, **sheet):
    return Case([Sheet(**sheet)], doubt, is_right)


UNDATED = {"תקציב": 1}
CASES = {
    "plain": one(title=f'הצעת תקציב לשנת {YEAR} בש"ח'),
    "other columns": one(
        columns={f"ביצוע {YEAR - 2}": 0.8, f"תקציב {YEAR - 1}": 0.9, BUDGET: 1}, totals=()
    ),
    "another town": one(("authority", "other_authority"), title=f"עיריית אילת - {BUDGET}"),
    "a company": one(("authority", "other_body"), title=f'מי העמק בע"מ - {BUDGET}'),
    "a note that names a company": one(("authority", "other_body"), note='תקציב מי העמק בע"מ'),
    "a note on a company elsewhere": one(note="תקציב החברה הכלכלית מוצג בנפרד"),
    "a note that names another town": one(
        ("authority", "other_authority"), note="הופק בגזברות עיריית אילת"
    ),
    "a committee beside the budget": Case(
        [Sheet({BUDGET: 0.9}, "נספח", "הוועדה המקומית לתכנון"), Sheet(totals=())]
    ),
    "an old cover": Case([Sheet(UNDATED)], ("year", "other_year"), cover=["ספר התקציב 2021"]),
    "a table of contents is no cover": Case([Sheet()], cover=["תוכן עניינים", "מועצה דתית"]),
    "an old title under a dated header": one(title="תקציב 2021"),
    "an old footer": one(("year", "other_year"), columns=UNDATED, footer="תקציב לשנת 2021"),
    "an old letter": Case(
        [Sheet(UNDATED)],
        ("year", "other_year"),
        cover=["אני מתכבדת להגיש לכם את התקציב לשנת 2021."],
    ),
    "a note that dates the vote": one(columns=UNDATED, note=f"התקציב אושר בשנת {YEAR - 1}"),
    "another town's cover": Case(
        [Sheet()], ("authority", "other_authority"), cover=["שם הרשות: אילת", BUDGET]
    ),
    "a report until October": one(
        ("period", "part_year"), columns=UNDATED, title=f"תקציב עד חודש 10/{YEAR}"
    ),
    "a unit that a note denies": one(note="הסכומים בשקלים ולא באלפים"),
    "an old note": one(("year", "other_year"), columns=UNDATED, note="הנתונים הם תקציב 2021"),
    "a note on another column": one(
        columns={"ביצוע": 0.9, str(YEAR): 1}, note="נתוני הביצוע הם לפני ביקורת; הסכומים בפועל"
    ),
    "a note that calls them actuals": one(
        ("kind", "actual"), columns={"סכום": 1}, title=BUDGET, note="הסכומים הם ביצוע בפועל"
    ),
    "a budget with its changes": one(
        columns={f"{BUDGET} מאושר": 0.95, "תוספת": 0.05, f"{BUDGET} בתוספת השינויים": 1}
    ),
    "a change as large as the budget": one(
        ("version", "column_tie"), columns={BUDGET: 1, "תקציב עם השינוי": 1.05}
    ),
    "an old file name": Case([Sheet(UNDATED)], ("year", "other_year"), filename="taktziv_2021"),
    "a draft's link": Case([Sheet()], ("version", "draft"), record={"link_text": "טיוטת התקציב"}),
    "an old name on the server": Case(
        [Sheet(UNDATED)], ("year", "other_year"), record={"remote_name": "taktziv_2021.xlsx"}
    ),
    "a clipped year": one(columns={"הצעת תקציב 20": 1, f"תקציב {YEAR - 1}": 0.9}, title=BUDGET),
    "nine months": one(("period", "part_year"), columns={f"תקציב 1-9/{YEAR}": 1}),
    "the year in a quarter's report": one(
        columns={"תקציב לתקופה": 0.75, "תקציב שנתי": 1}, title=f"דוח רבעון 3 {YEAR}"
    ),
    "a trial balance": one(("kind", "report"), columns={"סכום": 1}, title=f"מאזן בוחן {YEAR}"),
    "a request beside the budget": one(columns={f"דרישת המחלקות {YEAR}": 1.1, BUDGET: 1}),
    "last year's update beside the proposal": one(
        columns={"תקציב מעודכן": 0.9, f"הצעת תקציב {YEAR}": 1}
    ),
    "spaced letters and a Hebrew year": one(columns={'ת ק צ י ב מ א ו ש ר תשפ"ד': 1}),
    "an unknown word": one(("version", "unknown_word"), columns={f"{BUDGET} קומקום": 1}),
    "a rival with an unknown word": one(
        ("version", "column_tie"), columns={f"{BUDGET} קומקום": 0.95, BUDGET: 1}
    ),
    "a hidden rival": one(columns={BUDGET: 1.1, f"הצעת {BUDGET}": 1}, hidden_column="C"),
    "a working column": one(columns={BUDGET: 1, "קומקום": 0.001, "": 1}),
    "an unknown word by the title's budget": one(
        ("version", "unknown_word"), title=f"תקציב קומקום {YEAR}"
    ),
    "an unknown paper of the budget": one(title=f"קומקום {BUDGET}"),
    "an unknown paper of sums": one(
        ("kind", "unknown_subject"), columns={"סכום": 1}, title=f"קומקום {BUDGET}"
    ),
    "a year that has ended": one(
        ("year", "other_year"), columns=UNDATED, title="תקציב לשנה שהסתיימה ביום 31.12.21"
    ),
    "an unknown word elsewhere in the title": one(title=f"{BUDGET} - קומקום"),
    "a department left out": one(("whole", "omission"), note="הנתונים אינם כוללים את אגף הרווחה"),
    "a lesser budget beside it": Case([Sheet({BUDGET: 0.45}, "ב"), Sheet(totals=())]),
    "a draft beside the budget": Case([Sheet({BUDGET: 1.1}, "טיוטה"), Sheet()]),
    "two sheets alike": Case(
        [Sheet(name="א"), Sheet({BUDGET: 0.95}, "ב")], ("version", "table_tie"), is_right=False
    ),
    "a hidden sheet": Case([Sheet({BUDGET: 1.1}, "א", is_hidden=True), Sheet(totals=())]),
    "dollars": one(("unit", "foreign_currency"), note="הסכומים בדולרים"),
    "half of the budget": one(("whole", "size_far"), is_right=False, columns={BUDGET: 0.5}),
    "totals of a part": one(
        ("whole", "partial_total"), totals=('סה"כ הכנסות לפני הנחות', 'סה"כ הוצאות לפני הנחות')
    ),
    "hidden lines that the totals leave out": one(extra_lines="hidden"),
    "struck lines that the totals leave out": one(extra_lines="struck"),
    "a confirmed draft": Case(
        [Sheet(name="טיוטה")], override="set: claim, claim: version, why: passed as it stands"
    ),
}
# What a remark says outright, and which piece of the budget a table is.
REMARK_CASES = {
    "a service left out": one(("whole", "omission"), note="הסכומים אינם כוללים את גני הילדים"),
    "a service's works left out": one(note="הסכומים אינם כוללים תב״רים של החינוך"),
    "a note that calls them last year's": one(
        ("year", "previous_year"), note="הסכומים הם של אשתקד, בהתאם להוראת הגזבר"
    ),
    "a note that derives them from last year's": one(note="הסכומים הם לפי התקציב של אשתקד"),
    "a note on last year's column": one(
        columns={f"תקציב {YEAR - 1}": 0.9, BUDGET: 1}, note="הסכומים מימין הם של אשתקד"
    ),
    "a note that denies that they are the budget": one(
        ("kind", "actual"), note="הסכומים הם הביצוע ולא התקציב"
    ),
    "a note that disowns them": one(("authority", "disowned"), note="הנתונים אינם של הרשות"),
    "another town's signature": one(("authority", "other_authority"), note="גזברית עיריית אילת"),
    "a sheet of notes that cancels it": Case(
        [Sheet()],
        ("version", "superseded"),
        cover=["תקציב זה בוטל בהחלטת המליאה שהתקבלה בחודש מרץ."],
    ),
    "an old file": Case([Sheet()], ("version", "superseded"), filename=f"{BUDGET} ישן"),
    "a word of a longer phrase": one(("version", "unknown_word"), title=f"תקציב הדרכה {YEAR}"),
    "a continuing budget": one(("version", "unknown_word"), title=f"תקציב המשך {YEAR}"),
    "made-up figures": one(("kind", "invented"), note="הסכומים פיקטיביים"),
    "a later year in an old book": one(
        ("year", "other_year"),
        columns={f"תקציב {YEAR - 2}": 0.9, str(YEAR): 1},
        title=f"תקציב {YEAR - 2}",
    ),
    "nine twelfths": one(("period", "part_year"), columns={f"{BUDGET} 9/12": 1}),
    "twelve months": one(note="הסכומים ל-12 חודשים"),
    "old prices": one(("unit", "constant_prices"), note="הסכומים במחירי 2010"),
    "converted to dollars": one(("unit", "foreign_currency"), note="הסכומים הומרו לדולר לפי השער"),
    "the first volume": Case([Sheet()], cover=[BUDGET, "כרך א'"]),
    "a later volume": Case([Sheet()], ("whole", "one_of_several"), cover=[BUDGET, "כרך ג'"]),
    "the regular budget's volume": Case([Sheet()], cover=[BUDGET, "כרך ב' - התקציב הרגיל"]),
    "one part of two": Case([Sheet()], ("whole", "one_of_several"), filename="תקציב חלק 1 מ-2"),
    "continued elsewhere": one(("whole", "one_of_several"), note="המשך בחוברת נפרדת"),
    "a booklet that continues": one(footer="חוברת התקציב (המשך)"),
    "some villages only": one(("whole", "excerpt"), title=f"{BUDGET} - כפרי הדרום בלבד"),
    "for some readers only": one(title=f"{BUDGET} - למורשים בלבד"),
}

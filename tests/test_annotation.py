"""The rules that say what a column is, on headers alone and on small tables."""

import itertools

import pytest

from extract.annotate import annotate_document
from extract.annotate.roles import annotate_column
from extract.annotate.shapes import Profile
from extract.annotate.years import named_years
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Cell, Reading, Table
from extract.contracts.scoped import ScopedDocument
from extract.vocabulary import concepts

FIGURES = Profile(4, ["1,200", "35,000", "740", "96,500"], [])
HEADERS = {
    "הצעת תקציב 2026": ("amount", 2026, "budgeted", "proposal"),
    "עדכון שני 2025": ("amount", 2025, "budgeted", "updated_2"),
    'תקציב מאושר תשפ"ו': ("amount", 2026, "budgeted", "approved"),
    "בצוע 24": ("amount", 2024, "actual_current_prices", None),
    "אומדן ביצוע 2025": ("amount", 2025, "actual_current_prices", "estimate"),
    "ביצוע 2024 מקודם למחירי 2025": ("amount", 2024, "actual_adjusted_prices", None),
    "שינוי 2026 לעומת 2025": ("amount", None, "change", None),
    "Approved budget 2026": ("amount", 2026, "budgeted", "approved"),
    "الميزانية المعدلة 2025": ("amount", 2025, "budgeted", "updated"),
    "אחוז ביצוע": ("percentage", None, "execution_pct", None),
    "תקציב יחסי": ("amount", None, "budgeted", None),
    "יתרת תקציב 2026": ("other", 2026, None, None),
    "תקן חדש 2026": ("posts", 2026, None, None),
    "נתון פלוני": ("unknown", None, None, None),
}


def described(header):
    column = annotate_column(0, header, FIGURES, 2026)
    return column.role, column.detected_year, column.amount_type, column.version


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_means_the_same_in_any_word_order(header):
    for order in itertools.permutations(header.split()):
        assert described(" ".join(order)) == HEADERS[header]


@pytest.mark.parametrize(
    "header", ["ת ק צ י ב מ ק ו ר י 2026", "2026 ירוקמ ביצקת", "תקציבמקורי2026"]
)
def test_spaced_reversed_and_glued_letters(header):
    assert described(header) == ("amount", 2026, "budgeted", "original")


@pytest.mark.parametrize("text", ["תקציב 7", "סעיף 25", "12,026", "תשע שורות", "תקציב 80"])
def test_numbers_and_words_that_are_no_years(text):
    assert named_years(text, 2026) == []


def annotate(*sheets, year=2026, supplied=None):
    tables = [
        Table(
            f"table-{n}",
            None,
            None,
            name,
            len(rows),
            len(rows[0]),
            [list(map(Cell, r)) for r in rows],
        )
        for n, (name, rows) in enumerate(sheets)
    ]
    manifest = Manifest(
        muni_id=1, source_filename="x", processed_at="", status="success", fiscal_year=year
    )
    return annotate_document(manifest, Reading("excel_native", [], tables), supplied)


def ledger(*headers):
    lines = [("1111000100", "ארנונה"), ("1312200920", "גנים"), ("1611100110", "שכר")]
    return [["חשבון", "שם", *headers], *([*line, *["1,500"] * len(headers)] for line in lines)]


def test_the_three_year_axes():
    schedule = [["שנה", "קרן", "ריבית"], *([str(year), "900", "35"] for year in (2026, 2027, 2028))]
    contacts = [["שם", "תפקיד"], ["פלוני", "גזבר"]]
    by_column, by_row, none = annotate(
        ("a", ledger("תקציב 2026", "תקציב 2025")), ("b", schedule), ("c", contacts)
    ).table_scopes

    assert [(c.detected_year, c.keep) for c in by_column.columns] == [
        (None, True),
        (None, True),
        (2026, True),
        (2025, False),
    ]
    assert [(row.detected_year, row.keep) for row in by_row.rows] == [
        (2026, True),
        (2027, False),
        (2028, False),
    ]
    assert (none.year_axis, none.keep, none.columns) == ("none", False, None)


@pytest.mark.parametrize(("asked", "years"), [(None, [2024, 2025]), (2024, [2024])])
def test_a_sheet_a_year(asked, years):
    scoped = annotate(("2024", ledger("תקציב")), ("2025", ledger("תקציב")), year=asked)
    assert scoped.budget_years == years
    assert [scope.columns[2].year for scope in scoped.table_scopes] == [2024, 2025]


@pytest.mark.parametrize("beside", ['אלפי ש"ח', "הודפס: 21/12/2025"])
@pytest.mark.parametrize("top", [[], [["", "", "תקציב", "ביצוע"]]])
def test_a_title_that_shares_its_row_is_no_part_of_the_header(beside, top):
    header = ["חשבון", "שם", "2026", "2024"]
    lines = [[f"1111000{n}10", f"שורה {n}", "1,200", "1,100"] for n in range(5)]
    rows = [["ספר התקציב 2026", "", beside, ""], *top, header, *lines]
    (panel,) = annotate(("גיליון", rows)).table_scopes[0].panels
    assert [column.role for column in panel.columns] == ["account", "label", "amount", "amount"]
    assert beside in panel.title and beside not in panel.columns[2].header


def test_headerless_amounts_are_not_taken_for_accounts():
    rows = [
        [
            f"1{chapter}000100",
            f"שורה {'אבגדהו'[n]}",
            str(61_200_317 - n * 999),
            str(55_080_271 - n * 731),
        ]
        for n, chapter in enumerate((111, 312, 342, 611, 812, 842))
    ]
    account, _, first, second = annotate(("a", rows)).table_scopes[0].columns
    assert (account.role, first.role, second.role) == ("account", "amount", "unknown")
    assert not first.settled


def supplied_scope(**scope):
    return ScopedDocument.model_validate(
        {
            "muni_id": 1,
            "source_filename": "x",
            "target_year": 2026,
            "tables_total": 2,
            "tables_classified": 1,
            "table_scopes": [{"table_id": "table-0", **scope}],
        }
    )


def test_a_supplied_scope_rules_only_the_tables_that_it_lists():
    supplied = supplied_scope(year_axis="none", keep=False, reason="no year")
    scoped = annotate(("a", ledger("תקציב")), ("b", ledger("תקציב")), supplied=supplied)
    assert [scope.year_axis for scope in scoped.table_scopes] == ["none", "column"]


def test_a_supplied_scope_gives_years_and_drops_columns():
    columns = [
        {"index": 2, "header": "", "detected_year": 2025, "keep": False},
        {"index": 3, "header": "", "detected_year": 2026, "keep": False},
    ]
    supplied = supplied_scope(year_axis="column", columns=columns)
    scope = annotate(("a", ledger("תקציב", "הצעה 2026")), supplied=supplied).table_scopes[0]
    assert [(c.role, c.year, c.keep) for c in scope.columns[2:]] == [
        ("amount", 2025, False),
        ("other", 2026, False),
    ]


def test_columns_listed_under_a_row_axis_are_ignored():
    supplied = supplied_scope(
        year_axis="row",
        columns=[{"index": 2, "header": "", "detected_year": None, "keep": True}],
        rows=[{"index": 1, "row_label": "", "detected_year": 2026, "keep": True}],
    )
    scope = annotate(("a", ledger("תקציב")), supplied=supplied).table_scopes[0]
    assert (scope.year_axis, scope.columns, len(scope.rows)) == ("row", None, 1)


def test_a_tasks_number_is_not_taken_for_the_account():
    header, *lines = ledger("תקציב 2026")
    tasks = [[f"4001001{at}", *line] for at, line in enumerate(reversed(lines))]
    task, account, *_ = annotate(("a", [["קוד פעילות", *header], *tasks])).table_scopes[0].columns
    assert (task.role, account.role) == ("other", "account")


def test_letters_that_straddle_two_words_name_nothing():
    assert "staffing" not in concepts("ריהוט רחוב ומתקני משחקים")
    assert "staffing" in concepts("משר ות")


@pytest.mark.parametrize(("label", "is_kept"), [("פניות שטופלו", False), ('סה"כ הכנסות', True)])
def test_a_books_short_table_that_nothing_calls_a_budget_is_set_aside(label, is_kept):
    header, *lines = ledger("הצעת תקציב 2026")
    targets = [["מדד", "יעד 2026"], ["שעות הדרכה", "1,200"], [label, "35,000"]]
    scopes = annotate((None, [header, *lines * 10]), (None, targets)).table_scopes
    assert [scope.year_axis == "column" for scope in scopes] == [True, is_kept]

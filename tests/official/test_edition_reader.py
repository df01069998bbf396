"""Reading an edition of the CBS file, in each of its shapes, and refusing what is none."""

from datetime import date
from decimal import Decimal

import pytest

from extract.errors import UnreadableFile
from extract.official.reader import read_edition
from extract.official.wording import meaning_of, measures, seed_rows
from tests.support.cbs_editions import (
    HADERA,
    MONEY_SHEET,
    NAHAL_SOREK,
    OFAKIM,
    PEOPLE_SHEET,
    nested_edition,
    recent_edition,
    save,
    split_edition,
)


@pytest.fixture
def read(tmp_path):
    return lambda *workbook: read_edition(save(tmp_path / "edition_1999.xlsx", *workbook))


def figures(edition, muni_id):
    return {
        (column.measure, column.fiscal_year): Decimal(figure.value) * column.unit
        for column in edition.columns
        for figure in column.figures
        if figure.muni_id == muni_id and column.measure != "authority_type"
    }


def test_towns_and_regional_councils_on_sheets_of_their_own(read):
    edition = read(split_edition(2011))
    assert figures(edition, OFAKIM) == {
        ("population", 2011): 24_500,
        ("socioeconomic_cluster", 2011): 3,
        ("regular_income", 2011): 120_000_000,
        ("own_education_income", 2011): 1_500_000,
        ("education_income", 2011): 16_000_000,
        ("development_expense", 2011): 20_000,
        ("regular_expense", 2011): 121_000_000,
        ("debt", 2011): 7_000,
    }
    council = figures(edition, NAHAL_SOREK)
    assert council["regular_income", 2011] == 60_000_000
    assert not {"socioeconomic_cluster", "own_education_income", "debt"} & {m for m, _ in council}
    assert (edition.year, edition.released_on, edition.doubts) == (2011, None, [])


def test_a_merged_header_qualifies_those_under_it_and_a_name_tells_two_codes_apart(read):
    edition = read(*nested_edition(2017))
    assert figures(edition, OFAKIM) == {
        ("own_income", 2017): 50_000_000,
        ("own_education_income", 2017): 1_500_000,
        ("regular_income", 2017): 120_000_000,
    }
    assert figures(edition, NAHAL_SOREK)["regular_income", 2017] == 60_000_000


def test_like_headers_take_the_side_of_the_total_before_them(read):
    edition = read(recent_edition(2023, updated="5/3/25"))
    assert figures(edition, HADERA) == {
        ("population", 2023): 100_000,
        ("socioeconomic_cluster", 2023): 6,
        ("regular_income", 2023): 800_000_123,
        ("welfare_income", 2023): 60_000_000,
        ("balancing_grant", 2023): 0,
        ("regular_expense", 2023): 810_000_000,
        ("welfare_expense", 2023): 90_000_000,
    }
    assert figures(edition, NAHAL_SOREK)["regular_income", 2023] == 100_000_000
    assert edition.released_on == date(2025, 3, 5)


def test_a_first_release_holds_the_year_befores_money(read):
    found = figures(read(recent_edition(2023, money_year=2022)), HADERA)
    assert {("population", 2023), ("regular_income", 2022)} <= set(found)


def test_moved_rows_and_columns_change_only_the_cells(read):
    sheets = recent_edition(2023)
    moved = {
        f"{name} 2": [[], ["ראו מקרא"], *([None, None, *row[:3], None, *row[3:]] for row in rows)]
        for name, rows in reversed(sheets.items())
    }
    edition = read(moved)
    assert figures(edition, HADERA) == figures(read(sheets), HADERA)
    (column,) = (each for each in edition.columns if each.measure == "welfare_expense")
    assert (column.sheet, column.letters, column.figures[0].row) == (f"{MONEY_SHEET} 2", "L", 6)


@pytest.mark.parametrize("printed", ["576.650.0", "12,34", "(500)", "אין", 10**15])
def test_a_malformed_figure_is_passed_over_and_named(read, printed):
    edition = read(recent_edition(2023, welfare=printed))
    assert ("welfare_expense", 2023) not in figures(edition, HADERA)
    assert [doubt.split(" holds ")[0] for doubt in edition.doubts] == [f"'{MONEY_SHEET}'!I4"]


def test_an_authority_listed_twice_gets_neither_figure(read):
    sheets = recent_edition(2023)
    sheets[MONEY_SHEET].append(["חדרה", 6500, "עירייה", 700000])
    edition = read(sheets)
    assert ("regular_income", 2023) not in figures(edition, HADERA)
    assert "6500 in rows 4 and 8" in edition.doubts[0]


@pytest.mark.parametrize(
    ("header", "meaning"),
    [
        ("סך הכול תקבולים בתקציב רגיל (באלפי ₪)", "regular_income"),
        ("סה״כ הוצאות הרשות\nמהתקציב הרגיל 2012", "regular_expense"),
        ("עודף / גרעון מצטבר לסוף השנה2", "accumulated_surplus"),
        ("אשכול חברתי כלכלי 2008 (1 נמוך, 10 גבוה)", "socioeconomic_cluster"),
        ("הוצאות לחינוך (אחוז שינוי ריאלי)", None),
        ("הוצאות לחינוך (%)", None),
        ("הוצאות לחינוך מיוחד", None),
        ("הוצאות בתקציב הרגיל (לנפש)", None),
        ('סה"כ תשלומים (תקציב רגיל ותקציב בלתי רגיל)', None),
        ("עודף/גירעון בתקציב הרגיל השנה ללא קבלת מלוות לאיזון", None),
    ],
)
def test_a_header_may_be_respelt_but_not_qualified(header, meaning):
    found = meaning_of([header], after="")
    assert (found and found.name) == meaning


def test_every_measure_has_a_wording_and_no_two_wordings_collide():
    wordings = seed_rows("official_headers")
    assert set(measures()) <= {row["meaning"] for row in wordings}
    for row in wordings:
        assert meaning_of([row["wording"]], row["after"]).name == row["meaning"]


def retitled(title):
    sheets = recent_edition(2023)
    sheets[MONEY_SHEET][0][1] = title
    return sheets


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"תקציב": [["סעיף", "תקציב 2024"], ["ארנונה", 5000]]}, "No sheet lists authorities"),
        ({"רשימה": [["שם הרשות", "סמל הרשות"], ["חדרה", 6500]]}, "No sheet lists authorities"),
        ({PEOPLE_SHEET: recent_edition(2023)[PEOPLE_SHEET][:5]}, "No sheet lists authorities"),
        (retitled('נתונים כספיים (באלפי ש"ח)'), "which year"),
        (retitled("נתונים כספיים לשנת 2023"), "unit is missing or wrong"),
    ],
)
def test_what_is_no_edition_is_refused_with_the_cause(read, sheets, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(sheets)

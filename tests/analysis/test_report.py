"""`munibudget report`, read back as a spreadsheet program reads it."""

import zipfile
from functools import cache
from io import BytesIO

import openpyxl
import pytest
from click.testing import CliRunner

from munibudget.cli import main
from munibudget.dataset.connection import open_dataset
from munibudget.report import write_report
from tests.support.towns import (
    HERZLIYA,
    HOLON,
    HOSTILE,
    LEDGER_EXPENSE,
    LEDGER_INCOME,
    MILLION,
    MODIIN,
    PETAH_TIKVA,
    RAMAT_GAN,
    query,
)


@cache
def content_of(towns, muni_id, language="en"):
    file = BytesIO()
    with open_dataset(towns) as dataset:
        write_report(dataset, muni_id, 2025, file, language)
    return file


def sheet_of(towns, muni_id, name):
    return openpyxl.load_workbook(content_of(towns, muni_id))[name]


def records(sheet, header_row):
    header, *rows = sheet.iter_rows(min_row=header_row, values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def text_of(sheet):
    return "\n".join(str(value) for row in sheet.values for value in row if value is not None)


def run(towns, *arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments), "--data-dir", str(towns)])


def test_it_is_hebrew_by_default_and_fit_to_print(towns, tmp_path):
    out = tmp_path / "new folder" / "דוח.xlsx"
    assert run(towns, "Herzliya", 2025, "--out", out).exit_code == 0
    book = openpyxl.load_workbook(out)
    assert "מאומת" in text_of(book.active)
    assert book.active.title == "סקירה"
    for sheet in book:
        assert sheet.sheet_view.rightToLeft and sheet.sheet_properties.pageSetUpPr.fitToPage
    assert book["כל הסעיפים"].freeze_panes == "A2"
    assert sum("charts/chart" in name for name in zipfile.ZipFile(out).namelist()) == 3


def test_the_lines_are_the_leaves_and_each_column_sums_to_its_side(towns):
    sheet = sheet_of(towns, HERZLIYA, "All lines")
    lines = records(sheet, 1)
    assert sheet.auto_filter.ref == sheet.dimensions
    assert len(lines) == len(LEDGER_INCOME) + len(LEDGER_EXPENSE)
    for side in ("Income 2025", "Expense 2025"):
        assert sum(line[side] or 0 for line in lines) == 1000 * MILLION
    assert (lines[0]["Account"], lines[0]["Cell"]) == ("1111000100", "F2")
    assert lines[0]["Updated budget 2024"] == 450 * MILLION


def test_a_chapter_stands_against_its_income_last_year_and_its_peers(towns):
    chapters = records(sheet_of(towns, HERZLIYA, "Chapters"), 2)
    (education,) = (row for row in chapters if row["Code"] == "81")
    assert education["Original budget 2025, gross"] == 350 * MILLION
    assert education["Net"] == 130 * MILLION
    assert education["Updated budget 2024"] == 315 * MILLION
    assert education["Change"] == pytest.approx(1 / 9)
    ((rank,),) = query(
        towns,
        f"""select per_resident_rank from chapter_comparison where muni_id = {HERZLIYA}
        and fiscal_year = 2025 and code = '81' and peer_basis = 'similar'""",
    )
    assert education["Rank per resident"] == f"{rank} of 5"


@pytest.mark.parametrize("muni_id", [HERZLIYA, MODIIN])
def test_the_chapters_add_up_to_each_side(towns, muni_id):
    rows = [row for row in sheet_of(towns, muni_id, "Chapters").values if row[1]][1:]
    totals = [row[2] for row in rows if row[1].startswith("Total")]
    assert totals == [1000 * MILLION] * 2
    assert sum(row[2] for row in rows) == 2 * sum(totals)


def test_a_forms_lines_that_span_chapters_keep_their_names(towns):
    assert "General wages\n150000000" in text_of(sheet_of(towns, MODIIN, "Chapters"))


def test_the_largest_change_comes_first_with_its_cell(towns):
    _, first, *_ = records(sheet_of(towns, HERZLIYA, "Largest changes"), 2)
    assert (first["Line"], first["Change"]) == ("גננות", 20 * MILLION)
    assert first["Source"].endswith("F17")


def test_a_budget_that_is_not_verified_says_so_first_and_is_not_ranked(towns):
    assert sheet_of(towns, RAMAT_GAN, "Overview")["A3"].value.startswith("Unverified.")
    assert "Rank per" not in text_of(sheet_of(towns, RAMAT_GAN, "Chapters"))
    assert records(sheet_of(towns, RAMAT_GAN, "Findings"), 2)[0]["Severity"] == "Warning"


def test_the_overview_gives_each_claim_its_basis_and_a_warning_its_figures(towns):
    overview = text_of(sheet_of(towns, RAMAT_GAN, "Overview"))
    assert "Of this year\nPrinted in the document\nThe column is headed “תקציב 2025”." in overview
    assert "a gap of ₪200,000,000" in overview


def test_a_year_with_no_figure_keeps_its_place(towns):
    rows = sheet_of(towns, HERZLIYA, "Over the years").values
    assert [row[0] for row in rows if isinstance(row[0], int)] == list(range(2009, 2026))


def test_a_documents_text_stays_text(towns):
    book = openpyxl.load_workbook(content_of(towns, PETAH_TIKVA))
    assert {line["Line"] for line in records(book["All lines"], 1)} >= set(HOSTILE)
    kinds = {cell.data_type for sheet in book for row in sheet.iter_rows() for cell in row}
    assert kinds == {"s", "n"}


@pytest.mark.parametrize(
    ("muni_id", "year", "out", "message"),
    [
        (HERZLIYA, 2020, "a.xlsx", "It has 2023, 2025."),
        (HOLON, 2025, "a.xlsx", f"`munibudget explain {HOLON} 2025` says why"),
        (HERZLIYA, 2025, "a.pdf", "does not end in .xlsx"),
        (HERZLIYA, 2025, "kept.xlsx/a.xlsx", "Cannot write"),
        (HERZLIYA, 2020, "kept.xlsx", "no budget for 2020"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(towns, tmp_path, muni_id, year, out, message):
    (tmp_path / "kept.xlsx").write_text("mine")
    result = run(towns, muni_id, year, "--out", tmp_path / out)
    assert result.exit_code == 1 and message in result.output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

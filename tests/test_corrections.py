"""overrides.yml through the real command: one build of many small files, and one rebuild."""

import csv
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from openpyxl import Workbook

from extract.errors import UserError
from extract.store.overrides import load_overrides
from munibudget.cli import main
from munibudget.dataset.connection import open_dataset
from tests.support.sizes import authorities_fitting

YEAR, TOTAL, SUCCESS = 2024, 100_000_000, "processed_success"
HEADER = ["מספר חשבון", "שם החשבון", "תקציב 2024"]
INCOME = [
    [1111000100, "ארנונה", 61_200_300],
    [1191000910, "מענק איזון", 23_400_500],
    [1312000920, "גני ילדים", 11_100_150],
    [1341000930, "רווחה", 4_299_050],
]
EXPENSE = [
    [1611000110, "שכר הנהלה", 9_700_400],
    [1712000750, "איסוף אשפה", 20_500_700],
    [1812000110, "שכר גננות", 52_300_600],
    [1841000840, "שירותי רווחה", 17_498_300],
]
INCOME_TOTAL, EXPENSE_TOTAL = ["", 'סה"כ הכנסות', TOTAL], ["", 'סה"כ הוצאות', TOTAL]
# Sheet rows: the header is 1, income 2 to 6, expense 7 to 11.
LEDGER = [HEADER, *INCOME, INCOME_TOTAL, *EXPENSE, EXPENSE_TOTAL]
AWKWARD_TEXT = '2O,5: "x" #y \\ \'[bold]{z}\x1b[31m'
AWKWARD_NAME = "תקציב #1 & 'ב' - no"


def with_cell(rows, number, index, value):
    changed = [list(row) for row in rows]
    changed[number - 1][index] = value
    return changed


def scaled(rows, factor):
    return [
        [*row[:2], round(row[2] * factor) if isinstance(row[2], int) else row[2]] for row in rows
    ]


def with_column(rows, header, factor):
    return [[*rows[0], header], *([*row, round(row[2] * factor)] for row in rows[1:])]


@dataclass
class Hiding:
    """A sheet's rows, and the numbers of those that are hidden."""

    rows: list
    hidden: tuple


WITH_A_STRAY_LINE = [[1113000100, "שילוט", 700_100], *INCOME, *EXPENSE]
# Flagged files that what `explain` prints must settle. A dict of rows is a workbook.
PASTED = {
    "no header": {"b.csv": with_column(with_column(LEDGER, "", 0.003), "", 0.0007)[1:]},
    "odd column": {"b.csv": with_column(LEDGER, "פלוני", 0.93)},
    "wrong unit": {"b.csv": with_cell(LEDGER, 1, 2, 'תקציב 2024 באלפי ש"ח')},
    "old title": {"b.csv": [["תקציב לשנת 2023"], *with_cell(LEDGER, 1, 2, "תקציב")]},
    "two files": {"b.csv": LEDGER, "c.csv": scaled(LEDGER, 0.9)},
    "line with no account": {"b.csv": with_cell(with_cell(LEDGER, 9, 0, ""), 9, 1, "")},
    "auxiliary line": {"b.csv": [HEADER, *INCOME, *EXPENSE, [1011000100, "מעבר", 5_000]]},
    "garbled": {f"{AWKWARD_NAME}.csv": with_cell(LEDGER, 8, 2, AWKWARD_TEXT)},
    "lost sign": {"b.csv": with_cell(LEDGER, 9, 2, 87_297_200)},
    "draft": {"b.csv": [["טיוטה לדיון"], *LEDGER]},
    "pasted twice": {"b.csv": [HEADER, *INCOME, *EXPENSE, *INCOME, *EXPENSE]},
    "hidden lines": {"b.xlsx": {"א": Hiding([HEADER, *WITH_A_STRAY_LINE], (2,))}},
    "rounded accounts": {
        "b.csv": [HEADER, *([f"{a:.2E}", *rest] for a, *rest in INCOME + EXPENSE)]
    },
}
COPY = scaled(LEDGER, 0.9)
# Files that the entries beside them correct.
TYPED = {
    "misread digit": (
        {"b.csv": with_cell(LEDGER, 8, 2, 20_600_700)},
        "set: cell, table: table-1, row: 8, column: c, was: 20600700, text: 20500700",
    ),
    "column year": (
        {"b.csv": with_column(COPY, "תקציב 2042", 1 / 0.9)},
        "set: column, table: table-1, column: C, year: 2023",
        "set: column, table: table-1, column: D, year: 2024",
    ),
    "code": ({"b.csv": LEDGER}, "set: row, table: table-1, row: 8, code: 746, why: moved"),
    "ignored row": (
        {"b.csv": [*LEDGER[:8], [1713000750, "טיוטה", 333_333], *LEDGER[8:]]},
        "set: row, table: table-1, row: 9, type: ignore",
    ),
    "total row": (
        {"b.csv": [*LEDGER[:8], [1713000750, "מקומיים", 30_201_100], *LEDGER[8:]]},
        "set: row, table: table-1, row: 9, type: total",
    ),
    "table out": (
        {"b.xlsx": {"א": COPY, "ב": LEDGER}},
        "set: table, table: table-1, use: false",
    ),
    "table in": (
        {"b.xlsx": {"תקציב פיתוח": LEDGER}},
        "set: table, table: table-1, use: true",
    ),
    "tables out": (
        {"b.xlsx": {"א": COPY, "ב": scaled(LEDGER, 0.95), "ג": LEDGER}},
        "set: table, table: table-1, through: table-2, use: false",
    ),
    "other file": ({"a.csv": COPY, "b.csv": LEDGER}, "set: prefer"),
}
LAPSED = {
    "changed cell": "set: cell, table: table-1, row: 8, column: C, was: 7, text: 8",
    "no table": "set: table, table: table-9, use: false",
    "no last table": "set: table, table: table-1, through: table-9, use: false",
    "no column": "set: column, table: table-1, column: NO, role: other",
    "no row": "set: row, table: table-1, row: 99, type: ignore",
}
WITH_TWO_SLIPS = [
    *EXPENSE[:2],
    ["", 'סה"כ מקומיים', 30_200_400],
    *EXPENSE[2:3],
    [1841000840, "שירותי רווחה", 17_598_300],
    ["", 'סה"כ ממלכתיים', 69_798_900],
]
MANY_SHEETS = {f"גיליון {letter}": LEDGER for letter in "אבגדהוזחטיכלמנסע"}
FILES = {
    **PASTED,
    **{case: files for case, (files, *_) in TYPED.items()},
    **{case: {"b.csv": LEDGER} for case in LAPSED},
    "many sheets": {"b.xlsx": MANY_SHEETS},
    "wrong total": {"b.csv": with_cell(LEDGER, 11, 2, TOTAL + 250_000)},
    "two slips": {"b.csv": [*LEDGER[:6], *WITH_TWO_SLIPS, EXPENSE_TOTAL]},
    "many bad cells": {"b.csv": [*LEDGER, *([1842000100 + n, "סיוע", "1?0"] for n in range(45))]},
    "empty": {"b.csv": []},
}


MUNI = dict(zip(FILES, authorities_fitting(TOTAL), strict=False))


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        workbook = Workbook(write_only=True)
        for name, rows in content.items():
            sheet = workbook.create_sheet(name)
            if isinstance(rows, Hiding):
                for number in rows.hidden:
                    sheet.row_dimensions[number].hidden = True
                rows = rows.rows
            for row in rows:
                sheet.append(row)
        workbook.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(content)


def build(data):
    command = [sys.executable, "-m", "munibudget", "build", "--data-dir", str(data)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def explain(data, case, year=YEAR):
    arguments = ["explain", str(MUNI[case]), str(year), "--data-dir", str(data)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False).output


def to_paste(output):
    """What a user would copy: all that follows the instruction."""
    return output.partition("and run `munibudget build`.\n")[2]


@dataclass
class Scenario:
    data: Path
    first_explanations: dict[str, str] = field(default_factory=dict)
    first_outcomes: dict[str, tuple] = field(default_factory=dict)
    rebuild_output: str = ""

    def query(self, sql, case):
        with open_dataset(self.data) as dataset:
            return dataset.execute(sql, [MUNI[case]]).fetchall()

    def outcome(self, case):
        sql = "select status, income_total, expense_total from budget where muni_id = ?"
        return self.query(sql, case)[0]

    def findings(self, case):
        return self.query("select severity, kind from budget_finding where muni_id = ?", case)


@cache
def run_scenario(session_folder):
    data = session_folder / "corrections"
    for case, files in FILES.items():
        for name, content in files.items():
            write_file(data / f"{MUNI[case]}_town" / str(YEAR) / name, content)
    build(data)
    scenario = Scenario(data)
    scenario.first_explanations = {case: explain(data, case) for case in FILES}
    scenario.first_outcomes = {case: scenario.outcome(case) for case in FILES}

    def append(text):
        with (data / "overrides.yml").open("a", encoding="utf-8") as file:
            file.write(text)

    for case in PASTED:
        text = to_paste(explain(data, case))
        if case == "garbled":  # The one thing that only the user can supply.
            text = text.rpartition("text:")[0] + "text: 20,500,700\n"
        if case == "lost sign":
            text = text.partition("  # Cause 1. Or")[0].replace("# - ", "- ").replace("#   ", "  ")
        append(text)
    typed = [(case, entry) for case, (_, *entries) in TYPED.items() for entry in entries]
    for case, entry in [*typed, *LAPSED.items()]:
        append(f"  - {{muni_id: {MUNI[case]}, document: b, {entry}}}\n")
    pattern = to_paste(explain(data, "wrong total")).rpartition("below.\n")[2]
    append(pattern.replace("# ", "").replace('""', "It counts a line twice."))
    append(f"  - {{muni_id: {MUNI['code']}, document: b.csv, set: prefer}}\n")
    scenario.rebuild_output = build(data)
    return scenario


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    return run_scenario(tmp_path_factory.getbasetemp())


@pytest.mark.parametrize("case", [case for case in PASTED | TYPED if case != "code"])
def test_a_correction_makes_a_budget_right_and_shows_as_a_note(scenario, case):
    assert scenario.first_outcomes[case] != (SUCCESS, TOTAL, TOTAL)
    assert scenario.outcome(case) == (SUCCESS, TOTAL, TOTAL), explain(scenario.data, case)
    assert ("note", "override") in scenario.findings(case)


def test_a_total_recorded_as_wrong_stays_a_gap_with_its_reason(scenario):
    sql = "select verification from budget where muni_id = ?"
    assert scenario.query(sql, "wrong total") == [("mismatched",)]
    sql = "select amount, quote from budget_finding where muni_id = ? and severity = 'warning'"
    assert scenario.query(sql, "wrong total") == [(250_000, "It counts a line twice.")]
    assert "Corrections" not in explain(scenario.data, "wrong total")


def test_a_confirmed_claim_rests_on_the_user(scenario):
    sql = "select basis from budget_claim where muni_id = ? and claim = 'version'"
    assert scenario.query(sql, "draft") == [("user",)]


def test_a_corrected_code_names_its_source(scenario):
    sql = "select classification_code, code_source from budget_line_item"
    [(code, source)] = scenario.query(f"{sql} where muni_id = ? and source_cell = 'C8'", "code")
    assert (str(code), source) == ("746", "override")


def test_a_column_moved_to_another_year_becomes_history(scenario):
    sql = "select fiscal_year_value, sum(amount) from budget_history"
    sql += " where muni_id = ? and row_type = 'line_item' and category = 'income' group by all"
    assert scenario.query(sql, "column year") == [(2023, 0.9 * TOTAL)]


@pytest.mark.parametrize("case", LAPSED)
def test_an_entry_that_matches_nothing_lapses_with_a_warning(scenario, case):
    assert scenario.outcome(case) == ("processed_partial", TOTAL, TOTAL)
    assert ("warning", "stale_override") in scenario.findings(case)


def test_the_build_names_an_entry_whose_document_does_not_exist(scenario):
    assert scenario.rebuild_output.count("is not applied") == 1
    assert f"{MUNI['code']} has no document 'b.csv'. It has 'b'." in scenario.rebuild_output


def test_corrections_survive_a_build_that_changes_nothing(scenario):
    assert "Nothing changed" in build(scenario.data)
    assert scenario.outcome("misread digit") == (SUCCESS, TOTAL, TOTAL)


def one_entry(fields):
    return f"version: 1\noverrides:\n  - {{muni_id: 26, document: b, {fields}}}\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (one_entry("set: row, table: t, row: 2, code: 8129"), "8129 is not a code of the chart"),
        (one_entry("set: row, table: t, row: 2, code: 81, category: income"), "an expense code"),
        (one_entry("set: row, table: t, row: 2"), "entry 1 (line 3): it sets nothing"),
        (one_entry("set: table, table: t"), "give one of use, category"),
        (one_entry("set: column, table: t, column: C"), "it sets nothing"),
        (one_entry("set: cell, table: t, row: 2, column: C, was: x, text: x"), "it sets nothing"),
        (one_entry("set: column, table: t, column: C, role: note, year: 2024"), "has no year"),
        (one_entry("set: column, table: t, column: C, role: account_part"), "go together"),
        (one_entry("set: unit, unit: shekels"), "'nis', 'thousands_nis' or 'millions_nis'"),
        (one_entry("set: unit, unit: nis, tabel: t"), "`tabel` is not a field of this entry (try"),
        (one_entry("set: accept, warning: total_mismatch"), "'doubled_lines'"),
        (one_entry("set: row, table: t, row: 5, through: 2, type: ignore"), "last row of a range"),
        (one_entry("set: year"), "`year` is missing"),
        (one_entry("set: colour"), "`set` must be one of column, unit"),
        (one_entry("set: prefer, muni_id: 28"), "`muni_id` is given twice"),
        (one_entry("set: prefer, why: [a]"), "quote a value"),
        ("overrides:\n  - muni_id: 26\n document: b\n", "line 3 is not valid YAML"),
        ("version: 2\n", "reads `version: 1` only"),
        ("- set: prefer\n", "then `overrides:` above a list"),
        pytest.param("#" * 1_000_001, "over the limit", id="too large"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "overrides.yml").write_text(content)
    with pytest.raises(UserError, match=r"overrides\.yml") as refusal:
        load_overrides(tmp_path)
    assert message in str(refusal.value)


def test_a_faulty_file_stops_the_build_without_a_traceback(tmp_path):
    write_file(tmp_path / "26_town" / "2024" / "b.csv", LEDGER)
    (tmp_path / "overrides.yml").write_text(one_entry("set: year"))
    result = CliRunner().invoke(main, ["build", "--data-dir", str(tmp_path)])
    assert result.exit_code == 1 and "`year` is missing" in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1255"])
def test_values_stay_as_typed_however_the_file_is_saved(tmp_path, encoding):
    cell = one_entry("set: Cell, table: t, row: 2, column: NO, was: 010, text: 1.50, why: טעות")
    (tmp_path / "overrides.yml").write_text(cell * 2, encoding=encoding, newline="\r\n")
    read = [(each.column, each.was, each.text, each.why) for each in load_overrides(tmp_path)]
    assert read == [("NO", "010", "1.50", "טעות")] * 2


def test_the_manual_s_examples_are_valid(tmp_path):
    manual = (Path(__file__).parents[1] / "docs" / "corrections.md").read_text(encoding="utf-8")
    example = manual.split("```yaml\n")[1].partition("```")[0]
    (tmp_path / "overrides.yml").write_text(example, encoding="utf-8")
    entries = load_overrides(tmp_path)
    assert len(entries) == len(yaml.safe_load(example)["overrides"])
    assert len({entry.set for entry in entries}) == 6

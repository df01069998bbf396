"""One real build: a scanned approval, and readings with the slips that OCR makes."""

import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.support.scan_files import TOP, Paper, needs_ocr, save
from tests.support.sizes import authorities_fitting

pytestmark = needs_ocr

HEADER = ["שם", 'תקציב 2026 באלפי ש"ח']
INCOME = [
    ["ארנונה כללית", "61,203"],
    ["עצמיות חינוך", "4,517"],
    ['סה"כ הכנסות עצמיות', "65,720"],
    ["תקבולים ממשרד החינוך", "23,409"],
    ["מענק כללי לאיזון", "11,168"],
    ['סה"כ תקבולי ממשלה', "34,577"],
    ['סה"כ הכנסות', "100,297"],
]
EXPENSE = [
    ["שכר כללי", "19,704"],
    ["פעולות כלליות", "28,251"],
    ["פעולות חינוך", "52,342"],
    ['סה"כ הוצאות', "100,297"],
]
FORM = [HEADER, *INCOME, *EXPENSE]
ACCOUNTS = ["1111000100", "1312000420", "", "1312000920", "1191000910", "", ""]
ACCOUNTS += ["1611000110", "1611000780", "1611000810", ""]
LEDGER = [[account, *row] for account, row in zip(["חשבון", *ACCOUNTS], FORM, strict=True)]
NO_TOTALS = [row for row in LEDGER if row[0]]
TOTAL = 100_297_000

# Each case's rows, and for a printed text what OCR preferred and what else it saw.
REPAIRED = {
    "line": (FORM, {"4,517": ("4,617", "4,517", "4,817")}),
    "total": (FORM, {"65,720": ("66,720", "65,720")}),
    "last digit": (FORM, {"4,517": ("4,518", "4,517")}),
    "speck for a sign": (FORM, {"28,251": ("28,251-", "28,251")}),
    "no number": (FORM, {"28,251": ("2,8251", "28,251")}),
    "two groups": (FORM, {"4,517": ("4,617", "4,517"), "23,409": ("28,409", "23,409")}),
    "rival mends less": (FORM, {"4,517": ("4,617", "4,517"), "65,720": ("65,720", "65,820")}),
}
FLAGGED = {
    "value not seen": (FORM, {"4,517": ("4,617", "4,817")}),
    "two ways": (FORM, {"4,517": ("4,617", "4,517"), "61,203": ("61,203", "61,103")}),
    "subtotal only": (FORM, {"65,720": ("66,720", "68,720")}),
    "within rounding": (FORM, {"19,704": ("19,705", "19,709")}),
    "nearly balanced": (NO_TOTALS, {"4,517": ("4,519",)}),
    "illegible label": (FORM, {"פעולות חינוך": ("פנגולוה חיצך", "פנגולוה חיצך")}),
    "account": (LEDGER, {"1611000780": ("1811000780", "1611000780")}),
}
LEFT_ALONE = {
    "already right": (FORM, {"4,517": ("4,517", "4,617")}),
    "label": (FORM, {"עצמיות חינוך": ("עצמיות תינור", "עצמיות חינוך")}),
}
CASES = REPAIRED | FLAGGED | LEFT_ALONE
MUNI_OF = dict(zip([*CASES, "approval"], authorities_fitting(TOTAL), strict=False))


def write_reading(folder, muni_id, rows, slips):
    def cell(printed):
        text, *others = slips.get(printed, (printed,))
        return {
            "text": text,
            "confidence": 0.5 if others else 0.95,
            "other_readings": others or None,
        }

    source = {"muni_id": muni_id, "source_filename": "budget_2026.pdf", "pipeline_used": "pdf_ocr"}
    table = {"table_id": "table-1", "page_range": [1, 1], "num_cols": len(rows[0])}
    table["rows"] = [list(map(cell, row)) for row in rows]
    folder.mkdir(parents=True)
    for name, content in {
        "manifest": {"status": "success", "processed_at": "2026-01-01T00:00:00+00:00"},
        "normalized": {"sections": [], "tables": [table]},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(source | content), encoding="utf-8")


def write_approval(path):
    letter = Paper().stamp(500, 1000)
    lines = ["הנדון: אישור התקציב הרגיל לשנת 2026", "הריני לאשר את תקציב המועצה"]
    for at, line in enumerate([*lines, 'סה"כ התקציב: 100,297 אלפי ש"ח', "בכבוד רב"]):
        letter.text(line, 1400, TOP + 90 * at)
    form = Paper().table(FORM, rules=None).stamp(500, 1300)
    return save(path, letter.scanned(1), form.scanned(-1), resolution=200)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    root = tmp_path_factory.mktemp("scans")
    for case, (rows, slips) in CASES.items():
        folder = root / "data" / "processed" / str(MUNI_OF[case]) / "budget_2026"
        write_reading(folder, MUNI_OF[case], rows, slips)
    command = [
        Path(sys.executable).with_name("munibudget"),
        "build",
        write_approval(root / "a.pdf"),
    ]
    command += ["--muni", str(MUNI_OF["approval"]), "--year", "2026", "--data-dir", root / "data"]
    build = subprocess.run(command, capture_output=True, text=True)
    assert build.returncode == 0, build.stdout + build.stderr
    with duckdb.connect(root / "data" / "munibudget.duckdb", read_only=True) as dataset:
        yield lambda case, sql, where="true": dataset.execute(
            f"select {sql} where muni_id = ? and {where} order by all", [MUNI_OF[case]]
        ).fetchall()


def is_printed_budget(ask, case):
    amounts = ask(case, "amount from budget_line_item")
    printed = sorted((int(amount.replace(",", "")) * 1000,) for _, amount in FORM[1:])
    status = ask(case, "status, income_total, expense_total from budget")
    return amounts == printed and status == [("processed_success", TOTAL, TOTAL)]


def test_a_scanned_approval_gives_the_form_and_nothing_of_the_letter_or_stamps(ask):
    assert is_printed_budget(ask, "approval")
    assert ask("approval", "distinct source_page from budget_line_item") == [(2,)]


@pytest.mark.parametrize("case", REPAIRED)
def test_the_one_reading_that_satisfies_the_sums_is_used_with_a_note(ask, case):
    assert is_printed_budget(ask, case)
    notes = ask(case, "message from budget_finding", "kind = 'repaired_figure'")
    misread = {read[0]: printed for printed, read in CASES[case][1].items() if read[0] != printed}
    assert [note.split('"')[1::2] for (note,) in notes] == sorted(map(list, misread.items()))


@pytest.mark.parametrize("case", FLAGGED)
def test_what_the_sums_do_not_settle_is_flagged_and_stays_as_read(ask, case):
    assert ask(case, "status from budget") == [("processed_partial",)]
    assert ask(case, "reading from int_figures_repaired") == []
    assert ask(case, "message from budget_finding", "kind = 'doubtful_figure'")
    kinds = {kind for (kind,) in ask(case, "kind from budget_finding", "severity = 'warning'")}
    assert kinds <= {"doubtful_figure", "total_mismatch", "subtotal_mismatch"}


@pytest.mark.parametrize("case", LEFT_ALONE)
def test_a_doubt_that_the_sums_dispel_gives_no_finding(ask, case):
    assert is_printed_budget(ask, case)
    assert ask(case, "message from budget_finding", "kind like '%_figure'") == []


def test_a_label_is_matched_in_its_mended_spelling_and_published_as_read(ask):
    columns = "raw_label_he, classification_code from budget_line_item"
    assert ask("label", columns, "amount = 4517000") == [("עצמיות תינור", "31")]

"""Each of layout_cases.py comes back right, or with the warning that it should have."""

import csv
import re
import subprocess
import sys

import duckdb
import pytest

from tests.support import layout_cases
from tests.support.account_cases import ACCOUNT_CASES
from tests.support.layout_cases import LINES, TOTAL, YEAR
from tests.support.sizes import authorities_fitting

CASES = layout_cases.CASES | ACCOUNT_CASES
NEIGHBOURS = "neighbouring years"
NEIGHBOURS_ID, ALFEI_MENASHE = authorities_fitting(TOTAL)[0], 3750
EARLIER_YEAR = 2017


def moved(rows, years):
    def move(text):
        return re.sub(r"(?<= )202\d\b", lambda year: str(int(year[0]) + years), text)

    return [[move(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    """Build every case at once, each under an authority of about the right size."""
    root = tmp_path_factory.mktemp("layouts")
    # There are more cases than such authorities, so the last are moved to an earlier year.
    taken = (ALFEI_MENASHE, NEIGHBOURS_ID)
    vacant = [
        (muni_id, year)
        for year in (YEAR, EARLIER_YEAR)
        for muni_id in authorities_fitting(TOTAL, year)[:56]
        if muni_id not in taken
    ]
    places = dict(zip(CASES, vacant, strict=False)) | {NEIGHBOURS: (NEIGHBOURS_ID, YEAR)}
    places["a town whose name means thousands"] = ALFEI_MENASHE, YEAR
    files = [
        (name, places[name][1], number, moved(rows, places[name][1] - YEAR))
        for name, case in CASES.items()
        for number, rows in enumerate(case.files)
    ]
    doubled = [[a, label, 2 * amount] for a, label, amount in LINES]
    files += [
        (NEIGHBOURS, year, 0, [["חשבון", "שם", f"תקציב {year}"], *LINES]) for year in (2021, 2022)
    ]
    files += [(NEIGHBOURS, 2023, 0, [["חשבון", "שם", "תקציב 2023"], *doubled])]
    for name, year, number, rows in files:
        path = root / "inbox" / f"{places[name][0]}_town" / str(year) / f"part{number}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    command = [sys.executable, "-m", "munibudget", "build", "--data-dir", root / "data"]
    subprocess.run([*command, root / "inbox"], check=True)
    with duckdb.connect(root / "data/munibudget.duckdb", read_only=True) as db:
        yield db, places


def warnings_of(db, muni_id, year):
    query = """select distinct kind from budget_finding join budget on budget.id = budget_id
        where budget.muni_id = ? and fiscal_year = ? and severity = 'warning'"""
    return {kind for (kind,) in db.execute(query, [muni_id, year]).fetchall()}


@pytest.mark.parametrize("name", CASES)
def test_layout(dataset, name):
    db, places = dataset
    case = CASES[name]
    leaves = db.execute(
        """select category, classification_code, amount from budget_line_item
        where muni_id = ? and fiscal_year_value = ?
            and row_type = 'line_item' and amount_type = 'budgeted'""",
        places[name],
    ).fetchall()
    warnings = warnings_of(db, *places[name])

    assert case.warning in warnings if case.warning else warnings == set()
    if case.is_right:
        for side, total in {"income": TOTAL, "expense": case.expense}.items():
            assert sum(amount for category, _, amount in leaves if category == side) == total
    for chapter, expected in case.chapters.items():
        assert sum(n for _, code, n in leaves if (code or "").startswith(chapter)) == expected


def test_a_year_unlike_its_neighbours_is_flagged(dataset):
    db, _ = dataset
    flagged = {year: warnings_of(db, NEIGHBOURS_ID, year) for year in (2021, 2022, 2023)}
    assert flagged[2021] == flagged[2022] == set()
    assert "unlike_neighbouring_years" in flagged[2023]

"""A budget that adds up is a success only if nothing speaks against what it claims to be."""

import json
import subprocess
import sys

import duckdb
import pytest

from generator.reference import official_incomes
from tests.support.claim_cases import BUDGET, CASES, REMARK_CASES, one, write
from tests.support.layout_cases import TOTAL, YEAR
from tests.support.sizes import authorities_fitting

WITH_OWN_TESTS = {
    "hidden lines": one(extra_lines="hidden", totals=()),
    "earlier columns": one(columns={"ביצוע 2021": 0.5, BUDGET: 1}),
}
ALL = CASES | WITH_OWN_TESTS | REMARK_CASES
# Too few authorities are of one size, so the remarks go to those of twice that.
SCALES = {name: 2 if name in REMARK_CASES else 1 for name in ALL}
MUNI_IDS = {
    **dict(zip(reversed(CASES | WITH_OWN_TESTS), authorities_fitting(TOTAL), strict=False)),
    **dict(zip(REMARK_CASES, authorities_fitting(2 * TOTAL), strict=False)),
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    root = tmp_path_factory.mktemp("claims")
    entries, records = [], []
    for name, case in ALL.items():
        path = root / str(MUNI_IDS[name]) / f"{case.filename}.xlsx"
        path.parent.mkdir(parents=True)
        write(case, path, SCALES[name])
        whose = {"muni_id": MUNI_IDS[name], "fiscal_year": YEAR}
        records.append(whose | {"source": {"kind": "local", "value": str(path)}} | case.record)
        if case.override:
            entries.append(f"- {{muni_id: {MUNI_IDS[name]}, document: budget, {case.override}}}")
    (root / "data").mkdir()
    (root / "data/overrides.yml").write_text("\n".join(["version: 1", "overrides:", *entries]))
    command = [sys.executable, "-m", "munibudget", "build", "--data-dir", root / "data"]
    (root / "manifest.json").write_text(json.dumps(records))
    subprocess.run([*command, "--manifest", root / "manifest.json"], check=True)
    with duckdb.connect(root / "data/munibudget.duckdb", read_only=True) as db:
        yield lambda name, columns, table, where="true": db.execute(
            f"select {columns} from {table} where muni_id = ? and {where} order by all",
            [MUNI_IDS[name]],
        ).fetchall()


@pytest.mark.parametrize("name", CASES | REMARK_CASES)
def test_a_case_has_its_doubt_and_no_other(ask, name):
    case = ALL[name]
    warnings = ask(name, "distinct claim, evidence_kind", "budget_finding", "severity = 'warning'")
    assert warnings == ([case.doubt] if case.doubt else [])
    assert ask(name, "claim, evidence_kind", "budget_claim", "is_doubted") == warnings
    if case.is_right:
        assert ask(name, "income_total, expense_total", "budget") == [(SCALES[name] * TOTAL,) * 2]


def test_each_claim_has_its_basis_and_place(ask):
    assert ask("plain", "claim, basis, source_cell", "budget_claim") == [
        ("authority", "witnessed", None),
        ("kind", "printed", "C2"),
        ("period", "printed", "A1"),
        ("unit", "printed", "A1"),
        ("version", "printed", "A1"),
        ("whole", "printed", "C16"),
        ("year", "printed", "C2"),
    ]
    assert ask("other columns", "basis", "budget_claim", "claim = 'whole'") == [("witnessed",)]
    assert ask("a confirmed draft", "basis", "budget_claim", "claim = 'version'") == [("user",)]


def test_a_tie_shows_both_figures(ask):
    shown = ask(
        "two sheets alike",
        "distinct least(stated_amount, computed_amount), amount",
        "budget_finding",
        "severity = 'warning'",
    )
    assert shown == [(0.95 * TOTAL, 0.05 * TOTAL)]


def test_hidden_lines_with_no_total_are_a_warning_that_says_how_much(ask):
    found = ask("hidden lines", "kind, amount", "budget_finding", "severity = 'warning'")
    assert found == [("hidden_lines", 6_000_000)]


def test_every_column_is_verified(ask):
    columns = "distinct fiscal_year_value, amount, printed_total, verification"
    assert ask("earlier columns", columns, "budget_column") == [
        (2021, 0.5 * TOTAL, 0.5 * TOTAL, "reconciled"),
        (YEAR, TOTAL, TOTAL, "reconciled"),
    ]
    assert ask("other columns", "distinct verification", "budget_column") == [("balanced",)]


def test_an_earlier_actual_is_held_against_the_official_one(ask):
    where = "kind like 'actual%' and category = 'income'"
    found = ask("earlier columns", "severity, kind, stated_amount", "budget_finding", where)
    assert found == [
        ("note", "actual_differs", official_incomes()[MUNI_IDS["earlier columns"]][2021])
    ]

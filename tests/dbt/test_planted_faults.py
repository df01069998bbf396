"""Each data test fails, through real dbt, when its fault is planted in a copy of the dataset."""

import shutil
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from munibudget.dataset.dbt_runner import Dbt, DbtProject

RECONCILED, BALANCED, MISMATCHED = 87002026, 61002026, 66002026
LEAVES = f"budget_id = {RECONCILED} and row_type = 'line_item' and amount_type = 'budgeted'"
A_LEAF = f"id = (select min(id) from budget_line_item where {LEAVES} and amount > 0)"


def change_a_leaf(change):
    return f"update budget_line_item set {change} where {A_LEAF}"


def change_budget(budget_id, change):
    return f"update budget set {change} where id = {budget_id}"


def repeat_a_row(table):
    return f"insert into {table} select * from {table} limit 1"


def blank(table, column):
    return f"update {table} set {column} = null where rowid = 0"


# For each data test, the faults that it must catch.
FAULTS = {
    "no_source_cell_is_counted_twice": {
        "also history": f"insert into budget_history by name from budget_line_item where {A_LEAF}",
    },
    "no_row_is_both_a_leaf_and_a_total": {"one cell a total": change_a_leaf("row_type='subtotal'")},
    "reconciled_leaves_equal_printed_totals": {
        "a changed leaf": change_a_leaf("amount = amount + 50000"),
        "no leaves": f"delete from budget_line_item where {LEAVES} and category = 'expense'",
        "no total": f"delete from int_sides_verified where budget_id = {RECONCILED}",
    },
    "budget_totals_equal_the_plain_query": {
        "a shekel more": change_budget(BALANCED, "income_total = income_total + 1"),
        "no total": change_budget(BALANCED, "expense_total = null"),
        "no leaves": f"delete from budget_line_item where {LEAVES}",
    },
    "balanced_budgets_have_equal_sides": {
        "unequal": change_budget(BALANCED, "income_total = income_total * 1.001"),
    },
    "every_amount_cell_is_accounted_for": {
        "a lost line": f"delete from budget_line_item where {A_LEAF}",
        "no reason": f"""
            delete from budget_history where budget_id = {RECONCILED};
            update int_amounts_placed set destination = 'excluded' where destination = 'history'""",
    },
    "grand_totals_carry_no_code": {"a coded one": change_a_leaf("row_type = 'grand_total'")},
    "no_dividers": {"no figure": change_a_leaf("amount = null")},
    "one_version_per_budget": {
        "two tables": """
            insert into int_parts_chosen
            select * replace ('updated_3' as version) from int_parts_chosen where is_chosen""",
        "two columns": """
            update int_amounts_placed set destination = 'line_item'
            where destination = 'history'""",
        "another year": change_a_leaf("fiscal_year_value = 2025"),
    },
    "success_means_no_warnings": {
        "a warned success": f"update budget_finding set budget_id = {RECONCILED}",
        "a silent partial": change_budget(RECONCILED, "status = 'processed_partial'"),
        "an unverified success": change_budget(RECONCILED, "verification = 'unverified'"),
        "a failure with lines": change_budget(MISMATCHED, "status = 'processed_failed'"),
    },
    "doubted_claims_are_warnings": {
        "a doubted success": f"update budget_claim set is_doubted = budget_id = {RECONCILED}",
        "an assumed unit": "update budget_claim set basis = 'assumed' where claim = 'unit'",
        "a lost claim": "delete from budget_claim where claim = 'year'",
    },
    "concepts_are_known": {
        "in the vocabulary": "update vocabulary set concept = 'drafft' where concept = 'draft'",
        "in a sign": "update claim_signs set unless = 'replcing' where concept = 'draft'",
        "a place": "update claim_signs set places = 'titel' where concept = 'draft'",
    },
    "codes_are_in_the_chart_on_their_side": {
        "wrong side": change_a_leaf("classification_code = '81', category = 'income'"),
    },
    "analysis_adds_up": {
        "no remainder": "delete from budget_rollup where code = 'unclassified' and level = 4",
        "a changed form": "update budget_form set amount = amount + 1 where position = 1",
        "no mix": f"delete from budget_mix where budget_id = {RECONCILED}",
        "no leaves": f"delete from budget_line_item where {LEAVES}",
    },
    "moving_lines_conserves_each_side": {
        "across the sides": change_a_leaf("comparable_code = if(category = 'income', '81', '31')"),
        "out of the chart": change_a_leaf("comparable_code = null"),
    },
    "keys_are_unique": {"a repeat": repeat_a_row("budget")},
    "required_columns_are_filled": {"no side": change_a_leaf("category = null")},
    "references_hold": {
        "no budget": f"delete from budget where id = {RECONCILED}",
        "no authority": "delete from muni where muni_id = 8700",
        "no cell": change_a_leaf("source_row_index = 99999"),
    },
    "budget_keeps_its_vocabularies": {"status": "update budget set status = 'done'"},
    "budget_line_item_keeps_its_vocabularies": {"type": change_a_leaf("amount_type = 'planned'")},
    "budget_history_keeps_its_vocabularies": {"version": "update budget_history set version = 'x'"},
    "budget_finding_keeps_its_vocabularies": {"kind": "update budget_finding set kind = 'odd'"},
    "budget_claim_keeps_its_vocabularies": {"basis": "update budget_claim set basis = 'guessed'"},
    "budget_document_keeps_its_vocabularies": {
        "outcome": "update budget_document set outcome = ''"
    },
    "unique_authorities_muni_id": {"a repeat": repeat_a_row("authorities")},
    "unique_booking_marks_mark": {"a repeat": repeat_a_row("booking_marks")},
    "unique_chart_of_accounts_code": {"a repeat": repeat_a_row("chart_of_accounts")},
    "not_null_authorities_muni_id": {"a blank": blank("authorities", "muni_id")},
    "not_null_chart_of_accounts_code": {"a blank": blank("chart_of_accounts", "code")},
    "not_null_vocabulary_concept": {"a blank": blank("vocabulary", "concept")},
    "not_null_vocabulary_phrase": {"a blank": blank("vocabulary", "phrase")},
}


@pytest.fixture(scope="module")
def dbt(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    (folder / "logs").mkdir()
    # Views remember the database's file name.
    with closing(Dbt(DbtProject(), folder, Path(checkout.data.database.name))) as dbt:
        yield dbt


def test_every_data_test_passes_unharmed_and_has_a_planted_fault(checkout):
    statuses = {
        node["name"]: checkout.built[key]
        for key, node in checkout.manifest["nodes"].items()
        if node["resource_type"] == "test"
    }
    # The fault of that one lies outside the database, so test_plain_dbt.py plants it.
    assert statuses == dict.fromkeys([*FAULTS, "annotations_are_current"], "pass")


@pytest.mark.parametrize(
    ("data_test", "fault"), [(name, fault) for name in FAULTS for fault in FAULTS[name]]
)
def test_a_planted_fault_fails_its_data_test(checkout, dbt, data_test, fault):
    copy = shutil.copyfile(checkout.data.database, dbt.folder / dbt.database)
    with duckdb.connect(str(copy)) as connection:
        connection.execute(FAULTS[data_test][fault])

    (failure,) = dbt.run("test", "--select", data_test, "--no-write-json", "--no-populate-cache")

    assert failure.name == data_test
    assert failure.failing_rows_sql, f"it found no rows, but broke: {failure.message}"

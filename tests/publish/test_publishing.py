"""What a publish does to each budget, through the real dbt project and a real server."""

import pytest

from extract.errors import UserError
from munibudget.publish import Action, summary
from tests.support.publishing import (
    ARAD,
    DIMONA,
    ROSH_PINNA,
    delete_budget,
    empty_budget,
    scale_budgets,
)


def actions(plan):
    return {change.budget.id: change.action for change in plan.changes}


def lines_of(rig, budget_id):
    return rig.row_versions("budget_line_item", f"budget_id = {budget_id}")


def test_publishing_twice_writes_nothing(rig):
    tables = ("budget", "budget_line_item", "muni", "munibudget_publication")
    before = [rig.row_versions(table) for table in tables]
    assert not rig.publish().has_work
    assert [rig.row_versions(table) for table in tables] == before
    assert rig.holds_the_dataset()


def test_only_changed_budgets_are_replaced_and_one_shrinks_to_no_lines_only_by_force(rig):
    untouched, verified = lines_of(rig, ROSH_PINNA), lines_of(rig, ARAD)
    assert untouched and verified
    scale_budgets(rig.dataset, 2, f"id = {DIMONA}")
    empty_budget(rig.dataset, ARAD, "processed_partial")
    plan = rig.publish()
    assert actions(plan) == {
        DIMONA: Action.REPLACE,
        ARAD: Action.KEEP,
        ROSH_PINNA: Action.UNCHANGED,
    }
    assert "its new run has no lines" in " ".join(summary.remarks(plan, dry_run=False))
    assert lines_of(rig, ARAD) == verified

    rig.publish(force=True)
    assert rig.holds_the_dataset()
    assert lines_of(rig, ARAD) == set()
    assert lines_of(rig, ROSH_PINNA) == untouched
    assert rig.scratch_tables() == []


def test_an_unknown_budget_stays_until_pruned_and_a_failed_one_until_forced(rig):
    before = rig.contents()
    delete_budget(rig.dataset, ARAD)
    empty_budget(rig.dataset, DIMONA, "processed_failed")
    plan = rig.publish()
    remarks = " ".join(summary.remarks(plan, dry_run=False))
    assert "Kept the 2026 budget of authority 2200" in remarks and "Left alone: 1 " in remarks

    rehearsal = rig.publish(prune=True, force=True, dry_run=True)
    assert rig.contents() == before
    assert rig.publish(prune=True, force=True).changes == rehearsal.changes
    assert rig.holds_the_dataset()


def test_force_restores_whatever_was_altered_in_postgres(rig):
    view = "select pg_get_viewdef('budget_coverage')"
    ((definition,),) = rig.query(view)
    rig.query(
        "update budget_line_item set amount = 1 where amount > 1000000;"
        f"delete from budget_history where budget_id = {ARAD} and id % 2 = 0;"
        f"update budget_history set budget_id = {ARAD} where budget_id = {DIMONA};"
        "update budget set status = 'pending'; update muni set name_he = 'x';"
        "update budget_rollup set amount = 0; insert into cpi values (1900, 100);"
        "update official_figure set amount = 0; delete from kind_code;"
        f"create or replace view budget_coverage as {definition.rstrip(';')} limit 1"
    )
    rig.publish(force=True)
    assert rig.holds_the_dataset()
    assert rig.query(view) == [(definition,)]


@pytest.mark.parametrize("status", ["pending", "not_found"])
def test_a_crawls_row_never_replaces_a_processed_budget(rig, status):
    before = rig.contents()
    empty_budget(rig.dataset, ARAD, status)
    assert actions(rig.publish(force=True, prune=True))[ARAD] is Action.KEEP
    assert rig.contents() == before


def test_samples_never_join_real_budgets(rig):
    before = rig.contents()
    rig.dataset.execute(
        "update budget set is_sample = true; update muni set population = 1;"
        "insert into budget select * replace (id + 1 as id, 2027 as fiscal_year) from budget"
    )
    assert len(rig.publish(force=True).having(Action.WITHHOLD)) == 6
    with pytest.raises(UserError, match="--prune would remove 3"):
        rig.publish(prune=True)
    assert rig.contents() == before


def test_a_placeholder_authority_lasts_as_long_as_its_budgets(rig):
    rig.query(
        "insert into muni (muni_id, name_he, is_placeholder)"
        "values (901, 'א', true), (902, 'ב', true);"
        "insert into budget (id, muni_id, fiscal_year, status)"
        "values (9012026, 901, 2026, 'processed_partial')"
    )
    rig.dataset.execute(
        "update muni set population = 1 where muni_id = 5000;"
        "insert into budget (id, muni_id, fiscal_year, status, is_sample)"
        "values (50002026, 5000, 2026, 'not_found', false)"
    )
    rig.publish()
    assert rig.query("select muni_id from muni where is_placeholder") == [(901,)]
    assert rig.query("select population from muni where muni_id = 5000") == [(1,)]
    assert rig.query("select status from budget where id = 50002026") == [("not_found",)]


def test_any_text_arrives_as_it_is(rig):
    labels = ["", "\\N", "\\.", 'a,"b"\r\n\\.\nc', "'; drop table budget; --", "{{ 1 }} %s", "😀\t"]
    first = DIMONA * 10**7 + 1
    rig.dataset.executemany(
        "update budget_line_item set raw_label_he = ? where id = ?",
        [(label, first + at) for at, label in enumerate([*labels, None, "a\0b"])],
    )
    rig.publish()
    arrived = rig.query(
        f"select raw_label_he from budget_line_item where id >= {first} order by id limit 9"
    )
    assert [label for (label,) in arrived] == [*labels, None, "a\ufffdb"]


A_LEAF = f"""(
    select min(id) from budget_line_item
    where budget_id = {ARAD} and row_type = 'line_item' and amount_type = 'budgeted' and amount > 0
)"""
# Each is a fault that only the named data test finds.
FAULTS = {
    "pg_no_source_cell_is_counted_twice": (
        "insert into budget_history by name "
        f"select * replace (1 as id) from budget_line_item where id = {A_LEAF}"
    ),
    "pg_leaves_add_up_to_budget_totals": (
        "update budget_line_item set row_type = 'line_item' where row_type = 'grand_total'"
    ),
    "pg_lines_are_of_their_budgets_authority_and_year": (
        f"update budget_line_item set muni_id = 5000 where id = {A_LEAF}"
    ),
}
BROKEN_KEY = {
    "budget_line_item_classification_code_fkey": (
        f"update budget_line_item set classification_code = '0' where id = {A_LEAF}"
    )
}


@pytest.mark.parametrize("faults", [FAULTS, BROKEN_KEY], ids=["in the audit", "in the swap"])
def test_planted_faults_stop_the_publish(rig, faults):
    before = rig.contents()
    rig.dataset.execute(";".join(faults.values()))
    with pytest.raises(UserError, match="^Cannot publish: .*what it held before.$") as refusal:
        rig.publish()
    assert [guard for guard in faults if guard not in str(refusal.value)] == []
    assert rig.contents() == before
    assert rig.scratch_tables() == []

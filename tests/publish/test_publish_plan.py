"""The rules of a plan, over every pairing of a local budget with a published one."""

from dataclasses import replace
from itertools import product

import pytest

from extract.errors import UserError
from munibudget.publish.plan import Action, Budget, Contents, Options, make_plan

PROCESSED = ("processed_success", "processed_partial")
STATUSES = (*PROCESSED, "processed_failed", "pending", "not_found")
KINDS = [None, *product(STATUSES, [False]), *product(PROCESSED, [True])]


def contents(side, *kinds):
    budgets = [Budget(at, 1, at, *kind, side, {}) for at, kind in enumerate(kinds) if kind]
    return Contents({budget.id: budget for budget in budgets})


def outcomes():
    """Two budgets on each side, and what Postgres then holds."""
    for kinds, prune, force in product(product(KINDS, repeat=4), [False, True], [False, True]):
        local, published = contents("new", *kinds[:2]), contents("old", *kinds[2:])
        options = Options(prune=prune, force=force)
        try:
            plan = make_plan(local, published, options)
        except UserError:
            assert prune and not force
            continue
        held = dict(published.budgets)
        for change in plan.writes:
            held[change.budget.id] = change.local
        yield local, published, options, {key: each for key, each in held.items() if each}


@pytest.fixture(scope="module")
def cases():
    return list(outcomes())


def test_samples_and_real_budgets_never_come_to_stand_together(cases):
    assert all(len({each.is_sample for each in held.values()}) <= 1 for *_, held in cases)


def test_a_real_budget_gives_way_only_to_a_processed_one_or_on_request(cases):
    for local, published, options, held in cases:
        for key, old in published.budgets.items():
            new = held.get(key)
            if old.is_sample or old.status not in PROCESSED or new == old:
                continue
            if new is None:
                assert options.prune
            else:
                assert new == local.budgets[key] and not new.is_sample
                assert new.status in PROCESSED or (options.force and new.status == STATUSES[2])


def test_every_real_processed_budget_is_published(cases):
    for local, _, _, held in cases:
        for key, new in local.budgets.items():
            assert held.get(key) == new or new.is_sample or new.status not in PROCESSED


VERIFIED = Budget(
    1, 1, 1, PROCESSED[0], False, "old", {"budget_line_item": 9}, "reconciled", (5, 5)
)
DOUBTED = {"status": PROCESSED[1]}
UNVERIFIED = {**DOUBTED, "verification": "unverified"}


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ({}, {**UNVERIFIED, "row_counts": {}, "totals": (None, None)}, True),
        ({}, {**DOUBTED, "verification": "mismatched"}, True),
        ({}, {**DOUBTED, "totals": (1, 1)}, True),
        (DOUBTED, UNVERIFIED, True),
        (UNVERIFIED, {**UNVERIFIED, "totals": (5, None)}, True),
        ({}, DOUBTED, False),
        ({}, {"totals": (1, 1), "verification": "balanced"}, False),
        (DOUBTED, {**DOUBTED, "totals": (1, 1)}, False),
        (UNVERIFIED, {}, False),
    ],
)
def test_a_worse_budget_replaces_a_published_one_only_by_force(old, new, is_kept):
    local = Contents({1: replace(VERIFIED, fingerprint="new", **new)})
    published = Contents({1: replace(VERIFIED, **old)})
    assert bool(make_plan(local, published, Options()).having(Action.KEEP)) == is_kept
    assert make_plan(local, published, Options(force=True)).having(Action.REPLACE)


def test_reference_tables_are_published_from_a_directory_with_no_budget():
    plan = make_plan(Contents(tables={"muni": "new"}), Contents({1: VERIFIED}), Options())
    assert plan.has_work and plan.stale_tables == {"muni"} and not plan.writes


def test_lines_deleted_in_postgres_are_written_again():
    whole, cut = (
        Contents({1: Budget(1, 1, 1, PROCESSED[0], False, "same", {"budget_line_item": count})})
        for count in (9, 8)
    )
    assert make_plan(whole, whole, Options()).changes[0].action is Action.UNCHANGED
    assert make_plan(whole, cut, Options()).changes[0].action is Action.REPLACE


def test_a_table_that_has_lost_all_its_rows_is_emptied():
    local, published = Contents(tables={"mine": ""}), Contents(tables={"mine": "rows"})
    assert make_plan(local, published, Options()).stale_tables == {"mine"}

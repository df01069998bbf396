"""Deciding what becomes of each budget. Nothing here touches a database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import Any, Self

from extract.errors import UserError

SUCCESS, FAILED = "processed_success", "processed_failed"
ADDS_UP = ("reconciled", "balanced")
# What a crawl records of a budget that has no document.
WITHOUT_DOCUMENT = ("pending", "not_found")
# Valid on both sides, and on every version of the schema.
BUDGETS_QUERY = """
    select id, muni_id, fiscal_year, status, is_sample is true, verification,
        income_total, expense_total
    from budget
"""


@dataclass(frozen=True)
class Options:
    prune: bool = False
    force: bool = False
    dry_run: bool = False


@dataclass(frozen=True)
class Budget:
    id: int
    muni_id: int
    fiscal_year: int
    status: str
    is_sample: bool
    fingerprint: str | None
    # By table. They show rows that someone has added or deleted in Postgres.
    row_counts: Mapping[str, int]
    verification: str | None = None
    # Income and expense.
    totals: tuple[Decimal | None, ...] = ()

    @classmethod
    def of(cls, row: Sequence[Any], fingerprint: str | None, row_counts: Mapping[str, int]) -> Self:
        """From a row of `BUDGETS_QUERY`."""
        id_, muni_id, year, status, is_sample, verification, *totals = row
        return cls(
            id_,
            muni_id,
            year,
            status,
            is_sample,
            fingerprint,
            row_counts,
            verification,
            tuple(totals),
        )

    @property
    def line_count(self) -> int:
        return self.row_counts.get("budget_line_item", 0)


@dataclass(frozen=True)
class Contents:
    """What one side holds: the dataset, or Postgres."""

    budgets: Mapping[int, Budget] = field(default_factory=dict)
    # Each table's fingerprint, which is empty unless it is landed whole and has rows.
    tables: Mapping[str, str] = field(default_factory=dict)
    project_key: str = ""
    schema_version: int | None = None
    # The roles that may write beside the owner, and whether by a default privilege.
    writers: Mapping[str, bool] = field(default_factory=dict)


class Action(Enum):
    ADD = "add"
    REPLACE = "replace"
    REMOVE = "remove"
    UNCHANGED = "unchanged"
    # The published budget stays, since the dataset's is worse or has no document.
    KEEP = "keep"
    # Published, and unknown to this dataset.
    LEAVE = "leave"
    # A sample, which would stand beside real budgets.
    WITHHOLD = "withhold"


@dataclass(frozen=True)
class Change:
    action: Action
    local: Budget | None
    published: Budget | None

    @property
    def budget(self) -> Budget:
        budget = self.local or self.published
        assert budget is not None
        return budget


@dataclass(frozen=True)
class Plan:
    changes: list[Change]
    local: Contents
    published: Contents
    # Whether the schema or a reference table is to be written, whatever becomes of the budgets.
    updates_schema: bool
    place: str = ""
    # The tables that are replaced whole.
    stale_tables: frozenset[str] = frozenset()
    is_forced: bool = False

    def having(self, *actions: Action) -> list[Change]:
        return [change for change in self.changes if change.action in actions]

    @property
    def writes(self) -> list[Change]:
        return self.having(Action.ADD, Action.REPLACE, Action.REMOVE)

    @property
    def has_work(self) -> bool:
        return self.updates_schema or bool(self.writes)


def make_plan(local: Contents, published: Contents, options: Options, place: str = "") -> Plan:
    everything = [*local.budgets.values(), *published.budgets.values()]
    has_real_budgets = not all(budget.is_sample for budget in everything)
    changes = []
    for budget_id in sorted({*local.budgets, *published.budgets}):
        ours, theirs = local.budgets.get(budget_id), published.budgets.get(budget_id)
        if ours and ours.is_sample and has_real_budgets:
            changes.append(Change(Action.WITHHOLD, ours, None))
            ours = None
        if ours or theirs:
            changes.append(Change(_action(ours, theirs, options, has_real_budgets), ours, theirs))

    if options.prune and not options.force:
        _refuse_to_prune_everything(changes)
    # Fingerprints tell what was written, not what someone has made of it since.
    stale = {
        name
        for name, key in local.tables.items()
        if options.force or published.tables.get(name) != key
    }
    updates_schema = (
        bool(stale)
        or local.project_key != published.project_key
        or local.schema_version != published.schema_version
        or any(published.writers.values())
    )
    # The samples' directory has no word on the reference data of real budgets.
    if has_real_budgets and {each.is_sample for each in local.budgets.values()} == {True}:
        updates_schema = False
    return Plan(changes, local, published, updates_schema, place, frozenset(stale), options.force)


def _action(
    ours: Budget | None, theirs: Budget | None, options: Options, has_real_budgets: bool
) -> Action:
    if theirs is None:
        return Action.ADD
    if ours is None:
        is_unwanted = options.prune or (theirs.is_sample and has_real_budgets)
        return Action.REMOVE if is_unwanted else Action.LEAVE
    if ours.fingerprint == theirs.fingerprint:
        may_be_altered = options.force or ours.row_counts != theirs.row_counts
        return Action.REPLACE if may_be_altered else Action.UNCHANGED
    if theirs.is_sample or theirs.status in WITHOUT_DOCUMENT:
        return Action.REPLACE
    if ours.status in WITHOUT_DOCUMENT or (loss(ours, theirs) and not options.force):
        return Action.KEEP
    return Action.REPLACE


def loss(ours: Budget, theirs: Budget) -> str | None:
    """How the dataset's budget is worse than the published one, if it is."""
    if ours.status == FAILED and theirs.status != FAILED:
        return "failed"
    if theirs.line_count and not ours.line_count:
        return "has no lines"
    if any(old and not new for old, new in zip(theirs.totals, ours.totals, strict=True)):
        return "lacks a side"
    if theirs.verification in ADDS_UP and ours.verification not in ADDS_UP:
        return f"is {ours.verification}"
    # A warning on the same totals is news about the published figures, which readers need.
    if theirs.status == SUCCESS and ours.status != SUCCESS and ours.totals != theirs.totals:
        return "has other totals and a warning"
    return None


def _refuse_to_prune_everything(changes: list[Change]) -> None:
    """Pruning from a directory with no budget of one's own is most likely the wrong directory."""

    def is_real(budget: Budget | None) -> bool:
        return budget is not None and not budget.is_sample and budget.status not in WITHOUT_DOCUMENT

    lost = [each for each in changes if each.action is Action.REMOVE and is_real(each.published)]
    if lost and not any(is_real(each.local) for each in changes):
        raise UserError(
            f"This dataset has no budget of yours, so --prune would remove {len(lost)} from "
            "Postgres. Check --data-dir, or add --force if that is what you want."
        )

"""How far a budget can be trusted: its findings, its claims and its printed columns."""

from munibudget.web.queries.catalog import catalog
from munibudget.web.records.budgets import Column, InColumn
from munibudget.web.records.catalog import Budget
from munibudget.web.records.sources import Claim, Doubt
from munibudget.web.snapshot import Snapshot, per_build

CLAIMS = ("authority", "year", "period", "kind", "version", "unit", "whole")

# A printed column's year, amount type and version.
ColumnKey = tuple[int, str, str | None]


@per_build
def doubts(snapshot: Snapshot, muni_id: int, budget_id: int) -> list[Doubt]:
    query = "from budget_finding where muni_id = $muni_id and budget_id = $budget_id order by id"
    return snapshot.records(Doubt, query, muni_id=muni_id, budget_id=budget_id)


def claims(snapshot: Snapshot, budget: Budget) -> list[Claim]:
    query = "from budget_claim where muni_id = $muni_id and budget_id = $budget_id"
    found = snapshot.records(Claim, query, muni_id=budget.muni_id, budget_id=budget.id)
    return sorted(found, key=lambda each: CLAIMS.index(each.claim))


@per_build
def columns(snapshot: Snapshot, budget_id: int) -> list[Column]:
    query = """
        from budget_column where budget_id = $budget_id
        order by category, fiscal_year_value desc, amount_type, version
    """
    return snapshot.records(Column, query, budget_id=budget_id)


def is_figure_verified(snapshot: Snapshot, figure: InColumn) -> bool:
    budget = catalog(snapshot).budgets_by_id[figure.budget_id]
    if figure.is_of_budget and figure.amount_type == "budgeted":
        return budget.is_verified
    key = (figure.fiscal_year_value, figure.amount_type, figure.version)
    return is_column_verified(snapshot, budget, figure.category or "", key)


def is_column_verified(snapshot: Snapshot, budget: Budget, side: str, key: ColumnKey) -> bool:
    """It passes the check that a budget does, in a document that raises no doubt."""
    return budget.is_verified and any(
        (each.fiscal_year_value, each.amount_type, each.version) == key
        and each.category == side
        and each.verification in ("reconciled", "balanced")
        for each in columns(snapshot, budget.id)
    )

"""The budget that a report is about, and what all its sheets compare it with."""

from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

from duckdb import DuckDBPyConnection

from extract.errors import UserError

Row = SimpleNamespace

SIDES = ("expense", "income")
# Fewer make no median worth the name, so the group is widened.
ENOUGH_PEERS = 3
WIDENING = ("similar", "type", "all")

_BUDGETS = """
select
    budget.id, muni_id, fiscal_year, muni.name_he, muni.name_en, budget.status, budget.verification,
    budget.version, budget.is_sample, that_year.population, that_year.population_year,
    budget.income_total is not null or budget.expense_total is not null
from budget
inner join muni using (muni_id)
left join muni_year as that_year using (muni_id, fiscal_year)
where muni_id = ?
order by fiscal_year
"""
_PREVIOUS = """
select fiscal_year, budgeted_version as version, is_verified
from budget_series
where muni_id = $muni and level = 0 and fiscal_year < $year and budgeted is not null
    and is_sample = (select is_sample from budget where id = $budget)
order by fiscal_year desc, is_verified, category
limit 1
"""
# A budget is drawn up before its year, so an earlier year's figure is the one that it stood on.
_OFFICIAL_YEAR = """
select fiscal_year from official_figure
where muni_id = $muni and measure in ('regular_income', 'regular_expense')
order by fiscal_year > $year, abs(fiscal_year - $year)
limit 1
"""


@dataclass(frozen=True)
class Budget:
    dataset: DuckDBPyConnection
    id: int
    muni_id: int
    year: int
    name_he: str
    name_en: str
    status: str
    verification: str
    version: str | None
    is_sample: bool
    population: int | None
    population_year: int | None
    has_lines: bool

    def rows(self, query: str, **values: object) -> list[Row]:
        """In the query, `$budget`, `$muni` and `$year` are this budget's."""
        own = {"budget": self.id, "muni": self.muni_id, "year": self.year}
        values |= {name: value for name, value in own.items() if f"${name}" in query}
        result = self.dataset.execute(query, values)
        names = [column[0] for column in result.description]
        return [Row(**dict(zip(names, row, strict=True))) for row in result.fetchall()]

    @property
    def is_verified(self) -> bool:
        return self.status == "processed_success"

    @cached_property
    def previous(self) -> Row | None:
        """The last earlier year whose budget is known."""
        return next(iter(self.rows(_PREVIOUS)), None)

    @cached_property
    def official_year(self) -> int | None:
        return next((row.fiscal_year for row in self.rows(_OFFICIAL_YEAR)), None)


def find_budget(dataset: DuckDBPyConnection, muni_id: int, year: int) -> Budget:
    budgets = [Budget(dataset, *row) for row in dataset.execute(_BUDGETS, [muni_id]).fetchall()]
    budget = next((each for each in budgets if each.year == year), None)
    if budget is None:
        years = ", ".join(str(each.year) for each in budgets)
        raise UserError(
            f"Authority {muni_id} has no budget for {year}. "
            + (f"It has {years}." if years else "`munibudget status` lists the budgets.")
        )
    if not budget.has_lines:
        raise UserError(
            f"No line of authority {muni_id}'s budget for {year} was read, so there is nothing to "
            f"report. `munibudget explain {muni_id} {year}` says why."
        )
    return budget


def narrowest_peers(counts: list[Row]) -> Row | None:
    """Of the `peer_count` on each `peer_basis`, the first with enough, or else with any other."""
    widening = [row for basis in WIDENING for row in counts if row.peer_basis == basis]
    enough = (row for least in (ENOUGH_PEERS, 2) for row in widening if row.peer_count >= least)
    return next(enough, None)

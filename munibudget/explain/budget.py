"""The budget being explained, and the wording that every section shares."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar

from extract.errors import UserError
from munibudget.terminal import say

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

T = TypeVar("T")
K = TypeVar("K")
Number = Decimal | float

UNIT_NAMES = {
    "nis": "shekels",
    "thousands_nis": "thousands of shekels",
    "millions_nis": "millions of shekels",
}
MAX_QUOTED_LETTERS = 50

_BUDGET = """
select
    budget.id, budget.muni_id, coalesce(muni.name_en, muni.name_he, ''), budget.fiscal_year,
    budget.status, budget.verification, budget.version, budget.unit, units.unit_source,
    greatest(verified.income_total, verified.expense_total), verified.expected_size,
    verified.income_total = verified.expense_total,
    budget.is_sample, (select count(*) from budget_document where budget_id = budget.id)
from budget
left join muni on budget.muni_id = muni.muni_id
left join int_budgets_verified as verified on budget.id = verified.budget_id
left join int_units_chosen as units on verified.main_statement_id = units.statement_id
where budget.muni_id = ?
order by budget.fiscal_year
"""


@dataclass(frozen=True)
class Budget:
    dataset: "DuckDBPyConnection"
    id: int
    muni_id: int
    name: str
    year: int
    status: str
    verification: str
    version: str | None
    unit: str | None
    unit_source: str | None
    size: float | None
    expected_size: float | None
    has_equal_sides: bool | None
    is_sample: bool
    file_count: int

    def fetch(self, record: Callable[..., T], query: str, **parameters: object) -> list[T]:
        """Run a query, in which `$budget` is this budget's id, and make a record of each row."""
        if "$budget" in query:
            parameters["budget"] = self.id
        return [record(*row) for row in self.dataset.execute(query, parameters).fetchall()]

    def cite(self, file: str | None, sheet: str | None, page: int | None, cell: str | None) -> str:
        """A place, to follow a sentence. The file is named only where there are several."""
        parts = (self.file_count > 1 and file, place(sheet, page, cell))
        return f" [{where}]" if (where := ", ".join(part for part in parts if part)) else ""


def find_budget(dataset: "DuckDBPyConnection", muni_id: int, year: int) -> Budget:
    budgets = [Budget(dataset, *row) for row in dataset.execute(_BUDGET, [muni_id]).fetchall()]
    for budget in budgets:
        if budget.year == year:
            return budget
    years = ", ".join(str(budget.year) for budget in budgets)
    unplaced = dataset.execute(
        "select source_filename, reason from budget_document "
        "where muni_id = ? and budget_id is null order by all",
        [muni_id],
    ).fetchall()
    raise UserError(
        f"Authority {muni_id} has no budget for {year}. "
        + (f"It has {years}." if years else "`munibudget status` lists the budgets.")
        + "".join(f" {name} is in no budget: {reason}" for name, reason in unplaced)
    )


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def one_line(text: str) -> str:
    """A line break in a document must not start a line of ours."""
    return " ".join(text.split())


def line(text: str, depth: int = 1, style: str = "") -> None:
    say("  " * depth + one_line(text), style)


def heading(text: str) -> None:
    say(f"\n{text}", "bold")


def quoted(text: str | None) -> str:
    short = one_line(text or "")
    return f'"{short[:MAX_QUOTED_LETTERS]}{"…" * (len(short) > MAX_QUOTED_LETTERS)}"'


def figure(amount: Number) -> str:
    return f"{round(float(amount), 3) + 0:,.3f}".rstrip("0").removesuffix(".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Iterable[str], most: int = 3) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - most
    return ", ".join(distinct[:most]) + (f" and {more} more" if more > 0 else "")


def place(sheet: str | None, page: int | None, cell: str | None) -> str:
    parts = (sheet and f"sheet {quoted(sheet)}", page and f"page {page}", cell)
    return ", ".join(part for part in parts if part)

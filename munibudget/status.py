"""What the dataset holds: its budgets, their totals and their warnings."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from munibudget.dataset.connection import open_dataset
from munibudget.terminal import print_table, say

if TYPE_CHECKING:
    from extract.annotate.llm.client import Usage

SUCCESS = "processed_success"
STATUS_STYLES = {SUCCESS: "green", "processed_partial": "yellow", "processed_failed": "red"}
MAX_WARNINGS_A_BUDGET = 3
# A longer list would push the summary of a build off the screen.
MAX_BUDGETS_IN_SUMMARY = 40

_BUDGETS = """
select
    budget.muni_id,
    coalesce(muni.name_en, muni.name_he, ''),
    budget.fiscal_year,
    budget.status,
    budget.verification,
    budget.income_total,
    budget.expense_total,
    coalesce(budget.is_sample, false),
    coalesce(warnings.messages, [])
from budget
left join muni on budget.muni_id = muni.muni_id
left join (
    select
        budget_id,
        list(
            case
                when contains(message, source_filename) then message
                else concat_ws(': ', source_filename, message)
            end
            order by id
        ) as messages
    from budget_finding
    where severity = 'warning'
    group by budget_id
) as warnings on budget.id = warnings.budget_id
order by budget.muni_id, budget.fiscal_year
"""

_OFFICIAL = """
select count(distinct muni_id), min(fiscal_year), max(fiscal_year)
from official_figure
semi join muni using (muni_id)
"""

_UNPLACED = """
select muni_id, source_filename, coalesce(reason, outcome)
from budget_document
where budget_id is null
order by all
"""


@dataclass(frozen=True)
class BudgetStatus:
    muni_id: int
    name: str
    fiscal_year: int
    status: str
    verification: str | None
    income_total: Decimal | None
    expense_total: Decimal | None
    is_sample: bool
    warnings: list[str]


@dataclass(frozen=True)
class UnplacedDocument:
    """A document that belongs to no budget, since no year could be found for it."""

    muni_id: int
    filename: str
    reason: str


@dataclass(frozen=True)
class Status:
    budgets: list[BudgetStatus]
    unplaced: list[UnplacedDocument]

    @property
    def is_all_success(self) -> bool:
        processed = (budget for budget in self.budgets if budget.status in STATUS_STYLES)
        return not self.unplaced and all(budget.status == SUCCESS for budget in processed)

    def of(self, muni_ids: Collection[int]) -> "Status":
        return Status(
            [budget for budget in self.budgets if budget.muni_id in muni_ids],
            [document for document in self.unplaced if document.muni_id in muni_ids],
        )


def read_status(data_dir: Path) -> Status:
    with open_dataset(data_dir) as dataset:
        return Status(
            [BudgetStatus(*row) for row in dataset.execute(_BUDGETS).fetchall()],
            [UnplacedDocument(*row) for row in dataset.execute(_UNPLACED).fetchall()],
        )


def print_status(status: Status) -> None:
    _print_budgets(status.budgets)
    _print_counts(status)


def print_summary(status: Status, changed_authorities: Collection[int]) -> None:
    """After a build: all of a small dataset, or else what the build touched, or else the counts."""
    for budgets in (status.budgets, status.of(changed_authorities).budgets):
        if len(budgets) <= MAX_BUDGETS_IN_SUMMARY:
            _print_budgets(budgets)
            break
    _print_counts(status)
    if len(status.budgets) > MAX_BUDGETS_IN_SUMMARY:
        say("`munibudget status` lists them all.")


def print_official_figures(data_dir: Path) -> None:
    """For a dataset with no real budget yet, which would otherwise seem to hold nothing real."""
    with open_dataset(data_dir) as dataset:
        ((count, first, last),) = dataset.execute(_OFFICIAL).fetchall()
    say(
        f"It also holds the official CBS actuals of {count} authorities, {first} to {last}: "
        "query official_comparison with `munibudget sql`, or run `munibudget serve`."
    )


def print_llm_usage(usage: "Usage") -> None:
    say(f"Model: {usage}.")
    if usage.unanswered:
        say(
            f"The model left {_counted(usage.unanswered, 'question')} unanswered: "
            f"{'; '.join(usage.failures)}. The rules decide there, and the next build asks again.",
            "yellow",
        )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _shekels(amount: Decimal | None) -> Text:
    return Text("" if amount is None else f"{amount:,.0f}", justify="right")


def _short(status: str) -> str:
    return status.removeprefix("processed_")


def _print_budgets(budgets: Sequence[BudgetStatus]) -> None:
    if not budgets:
        return
    print_table(
        ("Id", "Authority", "Year", "Status", "Verification", "Income (NIS)", "Expense (NIS)"),
        (
            (
                budget.muni_id,
                budget.name + (" (sample)" if budget.is_sample else ""),
                budget.fiscal_year,
                Text(_short(budget.status), style=STATUS_STYLES.get(budget.status, "")),
                budget.verification,
                _shekels(budget.income_total),
                _shekels(budget.expense_total),
            )
            for budget in budgets
        ),
    )
    for budget in budgets:
        if budget.warnings:
            command = f"munibudget explain {budget.muni_id} {budget.fiscal_year}"
            say(f"\n{budget.name} {budget.fiscal_year} (see `{command}`):", "bold")
        for warning in budget.warnings[:MAX_WARNINGS_A_BUDGET]:
            say(f"  {warning}")
        if (more := len(budget.warnings) - MAX_WARNINGS_A_BUDGET) > 0:
            say(f"  and {more} more")
    say("")


def _print_counts(status: Status) -> None:
    for document in status.unplaced:
        say(f"{document.filename} ({document.muni_id}) is in no budget: {document.reason}", "red")
    total = len(status.budgets)
    counts = Counter(_short(budget.status) for budget in status.budgets)
    listed = ", ".join(f"{number} {name}" for name, number in counts.most_common())
    say(f"{_counted(total, 'budget')}{': ' if total else ''}{listed}.")
    if any(budget.is_sample for budget in status.budgets):
        say(
            "These are SAMPLES with invented figures. They go when you add a file of your own:\n"
            "  munibudget build FILE --muni ID_OR_NAME --year YEAR",
            "yellow",
        )

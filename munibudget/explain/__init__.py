"""`munibudget explain`: how one budget was read, where it fails, and how to correct it."""

from dataclasses import dataclass
from pathlib import Path

from extract.errors import UserError
from extract.store.overrides import homeless_entries
from munibudget.dataset.connection import open_dataset
from munibudget.explain.budget import (
    UNIT_NAMES,
    Budget,
    counted,
    figure,
    find_budget,
    heading,
    line,
)
from munibudget.explain.causes import find_causes, print_causes
from munibudget.explain.claims import print_claims
from munibudget.explain.entries import print_entries
from munibudget.explain.findings import print_notes, read_findings
from munibudget.explain.sources import print_sources
from munibudget.explain.sums import read_row
from munibudget.status import STATUS_STYLES

_VERIFICATIONS = {
    "reconciled": "the lines add up to the printed total of each side",
    "balanced": "income equals expense, though the document does not print both totals",
    "unverified": "nothing in the document confirms the totals",
    "mismatched": "the lines miss a printed total",
}
_WITHOUT_A_DOCUMENT = {
    "pending": "Found at {}. Run `munibudget build`.",
    "not_found": "{} was read and lacks this year.",
}
_UNIT_SOURCES = {
    "printed": "as the document prints",
    "size": "judged from the size of the totals",
    "override": "as set in overrides.yml",
}
_SIDES = """
select side, line_count, computed_amount, printed_amount, gap, outcome, total_row_id
from int_sides_verified
where budget_id = $budget and is_target
order by side desc
"""


@dataclass(frozen=True)
class _Side:
    name: str
    line_count: int
    computed: float | None
    printed: float | None
    gap: float | None
    outcome: str
    total_row_id: int | None


def explain(data_dir: Path, muni_id: int, year: int) -> None:
    import duckdb

    try:
        with open_dataset(data_dir) as dataset:
            budget = find_budget(dataset, muni_id, year)
            if budget.status in _WITHOUT_A_DOCUMENT:
                _print_coverage(budget)
                return
            _print_verdict(budget)
            if budget.size is not None:
                print_claims(budget)
            findings = read_findings(budget)
            causes = find_causes(budget, findings)
            print_causes(budget, causes)
            _print_totals(budget)
            print_sources(budget)
            print_notes(budget, findings)
            _print_faults_of_overrides(data_dir, muni_id)
            print_entries(data_dir, muni_id, [cause.entries for cause in causes])
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise UserError(
            f"The dataset in {data_dir} was built by another version of munibudget "
            f"({str(error).splitlines()[0]}). Run `munibudget build`."
        ) from error


def _print_coverage(budget: Budget) -> None:
    (address,) = budget.fetch(str, "select source_url from budget where id = $budget")
    line(f"{budget.name} ({budget.muni_id}), {budget.year}: {budget.status}", 0, "bold")
    line(_WITHOUT_A_DOCUMENT[budget.status].format(address))


def _print_verdict(budget: Budget) -> None:
    status = budget.status.removeprefix("processed_")
    title = f"{budget.name} ({budget.muni_id}), {budget.year}: {status}"
    line(title, 0, f"bold {STATUS_STYLES.get(budget.status, '')}")
    if budget.is_sample:
        line("This is a SAMPLE with invented figures.", style="yellow")
    line(f"{budget.verification.capitalize()}: {_VERIFICATIONS.get(budget.verification, '')}.")
    if budget.unit:
        source = _UNIT_SOURCES.get(budget.unit_source or "", f"judged from {budget.unit_source}")
        line(f"Unit: {UNIT_NAMES[budget.unit]}, {source}. Version: {budget.version}.")


def _print_totals(budget: Budget) -> None:
    sides = budget.fetch(_Side, _SIDES)
    if sides:
        heading("Totals, in shekels")
    for side in sides:
        total = f"{figure(side.computed or 0)} from {counted(side.line_count, 'line')}"
        line(f"{side.name.capitalize()}: {total}; {_against_print(budget, side)}")


def _against_print(budget: Budget, side: _Side) -> str:
    if side.printed is None or side.total_row_id is None:
        return "no total is printed."
    where = read_row(budget, side.total_row_id).place
    if not side.gap:
        return f"the same is printed at {where}."
    rounding = ", within rounding" if side.outcome == "reconciled" else ""
    return f"{figure(side.printed)} is printed at {where}. Gap: {figure(side.gap)}{rounding}."


def _print_faults_of_overrides(data_dir: Path, muni_id: int) -> None:
    try:
        faults = list(homeless_entries(data_dir, muni_id))
    except UserError as error:
        faults = [str(error)]
    if faults:
        heading("Faults in overrides.yml")
    for fault in faults:
        line(fault, style="yellow")

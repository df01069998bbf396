"""All of a budget's warnings and notes, also those that `budget_finding` leaves unlisted."""

from collections.abc import Sequence
from dataclasses import dataclass

from munibudget.explain.budget import Budget, grouped, heading, line

MAX_NOTES_OF_A_KIND = 2
# The user's own corrections are always listed.
_NEVER_CUT = ("override", "stale_override")

_FINDINGS = """
select
    severity, kind, message, claim, evidence_kind, category, cast(amount as double), quote,
    document_stem, source_filename, source_sheet, source_page, source_cell, source_column_index,
    row_id, (select panel_id from int_rows_gathered as own where own.row_id = found.row_id)
from int_findings_placed as found
where budget_id = $budget
order by severity desc, kind, position
"""


@dataclass(frozen=True)
class Finding:
    severity: str
    kind: str
    message: str
    claim: str | None
    evidence_kind: str | None
    side: str | None
    amount: float | None
    quote: str | None
    document: str
    filename: str
    sheet: str | None
    page: int | None
    cell: str | None
    column_index: int | None
    row_id: int | None
    panel_id: int | None


def read_findings(budget: Budget) -> list[Finding]:
    return budget.fetch(Finding, _FINDINGS)


def print_notes(budget: Budget, findings: Sequence[Finding]) -> None:
    notes = [finding for finding in findings if finding.severity == "note"]
    if notes:
        heading("Notes")
    for alike in grouped(notes, lambda note: note.kind).values():
        print_some(budget, alike, MAX_NOTES_OF_A_KIND, 1)


def print_some(budget: Budget, findings: Sequence[Finding], most: int, depth: int) -> None:
    shown = findings if findings[0].kind in _NEVER_CUT else findings[:most]
    for each in shown:
        where = budget.cite(each.filename, each.sheet, each.page, each.cell)
        line(f"- {each.message}{where}", depth)
    if rest := findings[len(shown) :]:
        kinds = ", ".join(sorted({f"'{each.kind}'" for each in rest}))
        query = f"from int_findings_placed where budget_id = {budget.id} and kind in ({kinds})"
        line(f'and {len(rest):,} more: munibudget sql "{query}"', depth + 1)

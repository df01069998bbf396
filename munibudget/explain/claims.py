"""The seven things that a budget claims, and the evidence for or against each."""

from dataclasses import dataclass
from typing import get_args

from extract.store.overrides import Claim
from munibudget.explain.budget import Budget, heading, one_line
from munibudget.terminal import say

CLAIMS = dict(
    zip(
        get_args(Claim),
        (
            "this authority's own",
            "this year's",
            "for a whole year",
            "a plan, and not a report",
            "the latest real version",
            "in the unit applied",
            "all of the regular budget",
        ),
        strict=True,
    )
)

_CLAIMS = """
select claim, basis, is_doubted, evidence, source_filename, source_sheet, source_page, source_cell
from budget_claim
where budget_id = $budget
order by list_position($order, claim)
"""


@dataclass(frozen=True)
class _Claim:
    name: str
    basis: str
    is_doubted: bool
    evidence: str | None
    filename: str | None
    sheet: str | None
    page: int | None
    cell: str | None


def print_claims(budget: Budget) -> None:
    heading("Claims")
    for claim in budget.fetch(_Claim, _CLAIMS, order=list(CLAIMS)):
        evidence = claim.evidence or f"Nothing shows that the figures are {CLAIMS[claim.name]}."
        where = budget.cite(claim.filename, claim.sheet, claim.page, claim.cell)
        standing = "DOUBTED" if claim.is_doubted else claim.basis
        say(
            f"  {claim.name:10}{standing:10}{one_line(evidence + where)}",
            "yellow" if claim.is_doubted else "",
        )

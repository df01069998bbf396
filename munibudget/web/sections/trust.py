"""How far a budget can be trusted, for a reader: its banner, claims, findings and files."""

from dataclasses import dataclass

from markupsafe import Markup

from munibudget.web import doubts
from munibudget.web.context import Link, Visit
from munibudget.web.language import Language
from munibudget.web.originals import stored_file
from munibudget.web.paths import budget_path, source_path
from munibudget.web.queries import budgets, trust
from munibudget.web.queries.sources import CellAddress
from munibudget.web.records.base import Place
from munibudget.web.records.catalog import Budget
from munibudget.web.records.sources import Claim, Document, Doubt

MOST_IN_BANNER, MOST_UNFOLDED = 3, 3


@dataclass(frozen=True)
class Said:
    text: str
    place: Link | None = None
    others: str = ""


@dataclass(frozen=True)
class Verdict:
    status: str
    summary: str
    causes: list[Said]
    more: Link | None


@dataclass(frozen=True)
class FindingGroup:
    severity: str
    heading: str
    count: int
    is_open: bool
    instances: list[Said]


@dataclass(frozen=True)
class ClaimRow:
    statement: str
    state: str
    basis: str
    evidence: Markup
    place: str


def where(language: Language, place: Place | Claim) -> str:
    if place.source_page:
        return language.say("source.page", page=place.source_page)
    return language.say("source.cell", cell=place.source_cell) if place.source_cell else ""


def place_link(visit: Visit, place: Place) -> Link | None:
    path = source_path(place)
    label = where(visit.language, place) or visit.language.say("source.open")
    return Link(label, visit.link(path)) if path else None


def _groups(visit: Visit, budget: Budget) -> list[doubts.Alike]:
    return doubts.grouped(trust.doubts(visit.snapshot, budget.muni_id, budget.id))


def verdict(visit: Visit, budget: Budget) -> Verdict:
    """An unverified budget names the warnings that made it so, and not what it passed."""
    language, checks = visit.language, f"{visit.link(budget_path(budget))}#checks"
    if budget.is_verified:
        summary = language.term("verification", budget.verification)
        return Verdict(budget.status, summary, [], Link(language.say("budget.checked"), checks))
    warned = [group for group in _groups(visit, budget) if group.severity == "warning"]
    causes = [
        Said(
            doubts.sentence(language, largest),
            place_link(visit, largest),
            doubts.others(language, largest.alike_count),
        )
        for largest, *_ in (group.doubts for group in warned[:MOST_IN_BANNER])
    ]
    more = Link(language.say("budget.all_doubts"), checks)
    is_empty = budget.income_total is None and budget.expense_total is None
    state = "processed_failed" if is_empty and causes else budget.status
    return Verdict(budget.status, language.say(f"state.{state}"), causes, more if causes else None)


def _instance(visit: Visit, doubt: Doubt) -> Said:
    text, place = doubts.details(visit.language, doubt), place_link(visit, doubt)
    return Said(text or Markup("<bdi>{}</bdi>").format(doubt.source_filename or ""), place)


def findings(visit: Visit, budget: Budget) -> list[FindingGroup]:
    return [
        FindingGroup(
            group.severity,
            visit.language.term("finding", group.kind),
            group.doubts[0].alike_count or len(group.doubts),
            group.severity == "warning" and len(group.doubts) <= MOST_UNFOLDED,
            [_instance(visit, doubt) for doubt in group.doubts],
        )
        for group in _groups(visit, budget)
    ]


def at_row(visit: Visit, budget: Budget, place: CellAddress) -> list[Markup]:
    """What was found on one row of a document, such as a figure that was repaired."""
    return [
        doubts.sentence(visit.language, each)
        for each in trust.doubts(visit.snapshot, budget.muni_id, budget.id)
        if (each.document_stem, each.source_table_number, each.source_row_index)
        == (place.stem, place.table, place.row)
    ]


def claims(visit: Visit, budget: Budget) -> list[ClaimRow]:
    language, rows = visit.language, []
    for claim in trust.claims(visit.snapshot, budget):
        state = "doubted" if claim.is_doubted else "assumed" if claim.basis == "assumed" else "held"
        sheet = claim.source_sheet if claim.source_cell else None
        rows.append(
            ClaimRow(
                language.term("claim", claim.claim),
                state,
                language.term("basis", "doubted" if claim.is_doubted else claim.basis),
                doubts.evidence(language, claim),
                language.joined((sheet, where(language, claim))),
            )
        )
    return rows


def files(visit: Visit, muni_id: int, year: int | None) -> list[tuple[Document, bool]]:
    """The year's files and those of no known year, each with whether it can be downloaded."""
    return [
        (document, stored_file(visit.snapshot.data, document.raw_path) is not None)
        for document in budgets.documents(visit.snapshot, muni_id)
        if document.fiscal_year in (year, None)
    ]

"""One budget, and budgets against one another."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from munibudget.web import parameters as asks
from munibudget.web.context import Current
from munibudget.web.parameters import MuniInPath, YearInPath
from munibudget.web.queries import budgets, official, rankings, trust
from munibudget.web.queries.catalog import catalog
from munibudget.web.queries.lines import Lines, changes
from munibudget.web.records.base import Page
from munibudget.web.records.budgets import (
    Column,
    FormLine,
    Line,
    LineYear,
    MixPart,
    Part,
    PlacedLine,
)
from munibudget.web.records.catalog import Budget
from munibudget.web.records.comparisons import Chapter, PeerFigure, Ranked
from munibudget.web.records.official import Outcome
from munibudget.web.records.sources import Claim, Doubt, Finding
from munibudget.web.replies import Reply
from munibudget.web.snapshot import Snapshot

router = APIRouter()

Paging = Annotated[asks.Paging, Query()]
ByCode = Annotated[asks.ByCode, Query()]
ByPeers = Annotated[asks.ByPeers, Query()]
_BUDGET = "/budgets/{muni_id}/{year}"


def _budget(muni_id: MuniInPath, year: YearInPath, snapshot: Current) -> Budget:
    return catalog(snapshot).budget(muni_id, year)


Asked = Annotated[Budget, Depends(_budget)]


def _chapters(snapshot: Snapshot, budget: Budget, asked: asks.ByPeers) -> list[Chapter]:
    group = rankings.budget_peers(snapshot, budget, asked.peers, may_widen=False).group
    return rankings.chapters_against_peers(snapshot, budget.id, group)


@router.get(_BUDGET, name="budget", response_model=Budget)
def one_budget(budget: Asked, reply: Reply) -> Response:
    """One budget's totals and status."""
    return reply.one(budget)


@router.get(f"{_BUDGET}/breakdown", response_model=Page[Part])
def breakdown(budget: Asked, snapshot: Current, reply: Reply, asked: ByCode) -> Response:
    """A side's chapters or a code's children. With the unclassified remainder, they add up."""
    category = catalog(snapshot).category(asked.key, in_chart=True)
    return reply.listing(Part, budgets.breakdown(snapshot, budget, category), asked)


@router.get(f"{_BUDGET}/lines", response_model=Page[Line])
def lines(
    budget: Asked, snapshot: Current, reply: Reply, asked: Annotated[asks.LinesByCode, Query()]
) -> Response:
    """The budgeted lines under a side or code, the largest first, each with its cell."""
    category = catalog(snapshot).category(asked.key, in_chart=True)
    return reply.paged(Line, Lines(snapshot, budget, category, asked.unclassified).page, asked)


@router.get(f"{_BUDGET}/all-lines", response_model=Page[PlacedLine])
def all_lines(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The whole budget: every line of both sides, with its department, comparable code and cell."""
    return reply.paged(PlacedLine, Lines(snapshot, budget).page, asked)


@router.get(f"{_BUDGET}/changes", response_model=Page[LineYear], name="changes")
def changed_lines(budget: Asked, snapshot: Current, reply: Reply, asked: ByCode) -> Response:
    """The lines that changed since the year before, from the most grown to the most cut."""
    category = catalog(snapshot).category(asked.key, in_chart=True)
    return reply.listing(LineYear, changes(snapshot, budget, category), asked)


@router.get(f"{_BUDGET}/form", response_model=Page[FormLine])
def form(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The budget on the Ministry of Interior's summary form."""
    return reply.listing(FormLine, budgets.form(snapshot, budget.id), asked)


@router.get(f"{_BUDGET}/mix", response_model=Page[MixPart])
def mix(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """Wages against operations, and own income against government money."""
    return reply.listing(MixPart, budgets.mix(snapshot, budget), asked)


@router.get(f"{_BUDGET}/peers", response_model=Page[PeerFigure], name="peers")
def against_peers(budget: Asked, snapshot: Current, reply: Reply, asked: ByPeers) -> Response:
    """Each chapter per resident, with its rank and the median among the authority's peers."""
    return reply.listing(PeerFigure, _chapters(snapshot, budget, asked), asked)


@router.get(f"{_BUDGET}/chapters", response_model=Page[Chapter])
def chapters(budget: Asked, snapshot: Current, reply: Reply, asked: ByPeers) -> Response:
    """As `peers`, with each chapter's net amount and any caveat."""
    return reply.listing(Chapter, _chapters(snapshot, budget, asked), asked)


@router.get(f"{_BUDGET}/outcome", response_model=Page[Outcome])
def outcome(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The plan beside the official actuals of its year, once those are out."""
    return reply.listing(Outcome, official.outcomes(snapshot, budget), asked)


@router.get(f"{_BUDGET}/findings", response_model=Page[Finding])
def findings(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The warnings and notes on a budget."""
    return reply.listing(Finding, trust.doubts(snapshot, budget.muni_id, budget.id), asked)


@router.get(f"{_BUDGET}/doubts", response_model=Page[Doubt])
def doubts(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """As `findings`, with the claim, the shekels in doubt and the figures that disagree."""
    return reply.listing(Doubt, trust.doubts(snapshot, budget.muni_id, budget.id), asked)


@router.get(f"{_BUDGET}/claims", response_model=Page[Claim])
def claims(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The seven things that a budget claims to be, each with its basis and evidence."""
    return reply.listing(Claim, trust.claims(snapshot, budget), asked)


@router.get(f"{_BUDGET}/columns", response_model=Page[Column])
def columns(budget: Asked, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """Every year and version that the budget's documents print, and whether it adds up."""
    return reply.listing(Column, trust.columns(snapshot, budget.id), asked)


@router.get("/ranking", response_model=Page[Ranked])
def ranking(
    snapshot: Current, reply: Reply, asked: Annotated[asks.BudgetComparison, Query()]
) -> Response:
    """Budgets ranked on a category. Those that cannot be ranked come last, with the reason."""
    return reply.listing(Ranked, rankings.of_budgets(snapshot, asked, may_widen=False).rows, asked)

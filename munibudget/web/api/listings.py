"""What there is, and finding it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web import parameters as asks
from munibudget.web.context import CELL_ROUTE, Cell, Current
from munibudget.web.parameters import MuniInPath
from munibudget.web.queries import budgets, lines, sources
from munibudget.web.queries.catalog import authority_years, catalog, coverage, kind_codes
from munibudget.web.queries.search import as_meant, search_lines
from munibudget.web.records.base import Page
from munibudget.web.records.budgets import Line, LineYear, SeriesYear
from munibudget.web.records.catalog import (
    Authority,
    AuthorityYear,
    Budget,
    Category,
    Coverage,
    KindCode,
    Suggestion,
)
from munibudget.web.records.sources import Document, SourceCell
from munibudget.web.replies import Reply
from munibudget.web.suggestions import suggestions

router = APIRouter()

Paging = Annotated[asks.Paging, Query()]
ByName = Annotated[asks.ByName, Query()]
ByAuthorityAndYear = Annotated[asks.ByAuthorityAndYear, Query()]


def _is_asked(row: Budget | Coverage, asked: asks.ByAuthorityAndYear) -> bool:
    return asked.muni_id in (None, row.muni_id) and asked.year in (None, row.fiscal_year)


@router.get("")
def index() -> dict[str, str]:
    """Where the API is described."""
    return {"openapi": "/openapi.json", "guide": "/en/about"}


@router.get("/authorities", response_model=Page[Authority])
def authorities(snapshot: Current, reply: Reply, asked: ByName) -> Response:
    """Every local authority, or those whose name fits `q`."""
    known = catalog(snapshot)
    found = known.authorities_named(asked.q) if asked.q else list(known.authorities.values())
    return reply.listing(Authority, found, asked)


@router.get("/authorities/{muni_id}", response_model=Authority)
def authority(muni_id: MuniInPath, snapshot: Current, reply: Reply) -> Response:
    """One local authority."""
    return reply.one(catalog(snapshot).authority(muni_id))


@router.get("/authorities/{muni_id}/years", response_model=Page[AuthorityYear])
def years(
    muni_id: MuniInPath, snapshot: Current, reply: Reply, asked: Annotated[asks.ByYear, Query()]
) -> Response:
    """An authority's population, cluster and type in each year."""
    catalog(snapshot).authority(muni_id)
    every = authority_years(snapshot, muni_id)
    found = [row for year, row in every.items() if asked.year in (None, year)]
    return reply.listing(AuthorityYear, found, asked)


@router.get("/authorities/{muni_id}/series", response_model=Page[SeriesYear])
def series(
    muni_id: MuniInPath, snapshot: Current, reply: Reply, asked: Annotated[asks.ByCode, Query()]
) -> Response:
    """A side or chapter over the years: budgeted, updated and actual."""
    catalog(snapshot).authority(muni_id)
    return reply.listing(SeriesYear, budgets.series(snapshot, muni_id, asked.key), asked)


@router.get("/authorities/{muni_id}/line-history", response_model=Page[LineYear])
def line_history(
    muni_id: MuniInPath, snapshot: Current, reply: Reply, asked: Annotated[asks.ByAccount, Query()]
) -> Response:
    """Each account in each year: its budget, its actual and its change."""
    catalog(snapshot).authority(muni_id)
    return reply.listing(LineYear, lines.history(snapshot, muni_id, asked), asked)


@router.get("/authorities/{muni_id}/documents", response_model=Page[Document])
def documents(muni_id: MuniInPath, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """An authority's files, and what became of each."""
    catalog(snapshot).authority(muni_id)
    return reply.listing(Document, budgets.documents(snapshot, muni_id), asked)


@router.get("/categories", response_model=Page[Category])
def categories(snapshot: Current, reply: Reply, asked: ByName) -> Response:
    """What can be compared: the sides, the chart of accounts, the summary form, kinds of money."""
    known = catalog(snapshot)
    found = list(known.categories.values())
    if asked.q:
        found = [topic.category for topic in known.topics_named(asked.q) if topic.category]
    return reply.listing(Category, found, asked)


@router.get("/kinds", response_model=Page[KindCode])
def kinds(snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """What the last three digits of an account mean."""
    return reply.listing(KindCode, kind_codes(snapshot), asked)


@router.get("/coverage", response_model=Page[Coverage], name="coverage")
def list_coverage(snapshot: Current, reply: Reply, asked: ByAuthorityAndYear) -> Response:
    """Every authority and year, with what is known of its budget."""
    found = [row for row in coverage(snapshot) if _is_asked(row, asked)]
    return reply.listing(Coverage, found, asked)


@router.get("/budgets", response_model=Page[Budget], name="budgets")
def list_budgets(snapshot: Current, reply: Reply, asked: ByAuthorityAndYear) -> Response:
    """Budgets, with their totals and status."""
    found = [row for row in catalog(snapshot).budgets if _is_asked(row, asked)]
    return reply.listing(Budget, found, asked)


@router.get("/search", response_model=Page[Line])
def search(snapshot: Current, reply: Reply, asked: Annotated[asks.Search, Query()]) -> Response:
    """Lines whose label holds the words of `q`, or what ledgers print for them.

    Any order and any usual spelling will do. A town or a year among the words is a filter.
    """
    meant = as_meant(snapshot, asked)
    return reply.paged(
        Line, lambda start, limit: search_lines(snapshot, meant, start, limit), asked
    )


@router.get("/suggest", response_model=list[Suggestion])
def suggest(snapshot: Current, reply: Reply, asked: Annotated[asks.Suggest, Query()]) -> Response:
    """A few pages for the words typed so far."""
    return reply.few(suggestions(catalog(snapshot), asked), asked)


@router.get(CELL_ROUTE, response_model=Page[SourceCell])
def source(place: Cell, snapshot: Current, reply: Reply, asked: Paging) -> Response:
    """The cells of a source document around one cell, as they were read."""
    return reply.listing(SourceCell, sources.cells_around(snapshot, place), asked)

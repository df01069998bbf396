"""The official figures: actual receipts and payments, from the Central Bureau of Statistics."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web import parameters as asks
from munibudget.web.context import Current
from munibudget.web.parameters import MuniInPath
from munibudget.web.queries import official, rankings
from munibudget.web.queries.catalog import catalog
from munibudget.web.records.base import Page
from munibudget.web.records.official import (
    OfficialFigure,
    OfficialMeasure,
    OfficialPeerFigure,
    OfficialRanked,
)
from munibudget.web.replies import Reply

router = APIRouter()


@router.get("/official/measures", response_model=Page[OfficialMeasure])
def measures(snapshot: Current, reply: Reply, asked: Annotated[asks.Paging, Query()]) -> Response:
    """What the official figures measure."""
    return reply.listing(OfficialMeasure, list(catalog(snapshot).measures.values()), asked)


@router.get("/official/ranking", response_model=Page[OfficialRanked])
def official_ranking(
    snapshot: Current, reply: Reply, asked: Annotated[asks.Comparison, Query()]
) -> Response:
    """Authorities ranked on an official figure, each with its cell."""
    measure = catalog(snapshot).official_measure(asked.code).measure
    rows = [
        OfficialRanked.model_validate(
            vars(row) | vars(official.of_country(snapshot, measure, row.fiscal_year)[row.muni_id])
        )
        for row in rankings.of_official(snapshot, asked, may_widen=False).rows
    ]
    return reply.listing(OfficialRanked, rows, asked)


@router.get("/authorities/{muni_id}/official", response_model=Page[OfficialFigure])
def official_figures(
    muni_id: MuniInPath,
    snapshot: Current,
    reply: Reply,
    asked: Annotated[asks.OfficialFigures, Query()],
) -> Response:
    """An authority's official figures, each with its cell. `beside` adds another authority's."""
    known = catalog(snapshot)
    towns = [known.authority(each).muni_id for each in (muni_id, asked.beside) if each]
    measure = known.official_measure(asked.code).measure if asked.code else None
    found = [
        figure
        for town in towns
        for year, figures in official.figures_by_year(snapshot, town).items()
        for figure in figures.values()
        if asked.year in (None, year) and measure in (None, figure.measure)
    ]
    return reply.listing(OfficialFigure, found, asked)


@router.get("/authorities/{muni_id}/official/peers", response_model=Page[OfficialPeerFigure])
def official_peers(
    muni_id: MuniInPath,
    snapshot: Current,
    reply: Reply,
    asked: Annotated[asks.ByYearAndPeers, Query()],
) -> Response:
    """Each official figure of a year, with its rank and the median among the authority's peers."""
    catalog(snapshot).authority(muni_id)
    found = []
    if year := asked.year or max(official.figures_by_year(snapshot, muni_id), default=None):
        group = official.peers(snapshot, muni_id, year, asked.peers, may_widen=False).group
        found = list(official.against_peers(snapshot, muni_id, year, group).values())
    return reply.listing(OfficialPeerFigure, found, asked)

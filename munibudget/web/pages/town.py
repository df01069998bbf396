"""An authority's own page: its official figures of one year, and the way to its budgets."""

from math import log
from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web.context import Focus, Link, Visit
from munibudget.web.language import NO_FIGURE
from munibudget.web.pages import budget as budget_page
from munibudget.web.parameters import MuniInPath, Town
from munibudget.web.paths import budget_path, official_path, pair_path, town_path
from munibudget.web.queries import official
from munibudget.web.queries.groups import PeerGroup
from munibudget.web.queries.official import TOTAL_EXPENSE, TOTAL_INCOME
from munibudget.web.records.catalog import Authority, Budget
from munibudget.web.sections import choices, official_tables, trust
from munibudget.web.sections.story import Story
from munibudget.web.tables import Figure, Head, Row, Table

router = APIRouter()

MOST_NEIGHBOURS = 8


def alike(visit: Visit, muni_id: int, group: PeerGroup, **kept: object) -> list[Link]:
    """The group's members that are nearest in size, each leading to the two side by side."""
    authorities = visit.catalog.authorities
    own = authorities[muni_id].population or 1
    others = sorted(
        (each for each in group.members - {muni_id} if authorities[each].population),
        key=lambda each: (abs(log((authorities[each].population or 1) / own)), each),
    )
    return [
        Link(visit.name_of(each), visit.link(pair_path(muni_id, each), **kept))
        for each in others[:MOST_NEIGHBOURS]
    ]


def _outcome(visit: Visit, budget: Budget) -> Figure:
    """What was really spent in a budget's year. An invented plan has no outcome."""
    years = official.figures_by_year(visit.snapshot, budget.muni_id)
    spent = years.get(budget.fiscal_year, {}).get(TOTAL_EXPENSE)
    if spent is None or budget.is_sample:
        return Figure(NO_FIGURE)
    url = visit.link(official_path(budget.muni_id, TOTAL_EXPENSE), year=budget.fiscal_year)
    return Figure(visit.language.round_shekels(spent.amount), url=url)


def _budgets(visit: Visit, muni_id: int) -> Table:
    language, rows = visit.language, []
    for budget in reversed(visit.catalog.budgets_of.get(muni_id, {}).values()):
        status = language.term("status", budget.status)
        notes = [status, language.term("version", budget.version)] if budget.version else [status]
        figure = Figure(language.round_shekels(budget.expense_total), budget.is_verified)
        url = visit.link(budget_path(budget))
        tags = [language.say("unranked.sample")] if budget.is_sample else []
        figures = [figure, _outcome(visit, budget)]
        rows.append(Row(visit.budget_title(budget), url, figures, [" · ".join(notes)], tags))
    heads = [
        Head(language.say("budget.budgeted"), ""),
        Head(language.say("town.planned"), "number wraps"),
        Head(language.say("outcome_table.actual"), "number wraps"),
    ]
    return Table(language.say("town.budgets"), heads, rows)


def _without_figures(visit: Visit, authority: Authority, asked: Town) -> Response:
    if budget := visit.catalog.latest_budget(authority.muni_id):
        return budget_page.overview(visit, budget, asked)
    return visit.show(
        "town_unknown.html",
        Focus(authority.muni_id),
        authority=authority,
        facts=choices.facts(visit, authority, None),
        files=trust.files(visit, authority.muni_id, None),
    )


@router.get("/authority/{muni_id}")
def town(visit: Visit, muni_id: MuniInPath, asked: Annotated[Town, Query()]) -> Response:
    snapshot, language = visit.snapshot, visit.language
    authority = visit.catalog.authority(muni_id)
    if not (years := official.figures_by_year(snapshot, muni_id)):
        return _without_figures(visit, authority, asked)
    year, path = choices.nearest_year(years, asked.year), town_path(muni_id)
    peers = official.peers(snapshot, muni_id, year, asked.peers)
    compared = official.against_peers(snapshot, muni_id, year, peers.group)
    price_year = official_tables.common_price_year(TOTAL_EXPENSE, years)
    is_real = price_year is not None
    own = official_tables.values_by_year(years, TOTAL_EXPENSE, is_real)
    medians = official.medians(snapshot, TOTAL_EXPENSE, peers.group, is_real)
    spending = official_tables.over_years(
        language,
        language.say("town.spending_real" if is_real else "town.spending", year=price_year),
        [
            (language.name(authority), "first", own),
            (language.say("common.typical"), "median", medians),
        ],
    )
    is_similar = peers.group.basis == "similar"
    return visit.show(
        "town.html",
        Focus(muni_id, year, source="official"),
        authority=authority,
        year=year,
        facts=choices.facts(visit, authority, year),
        sources=choices.sources(visit, muni_id, year, None, None),
        years=choices.years(years, year, choices.changer(visit, path, asked)),
        year_notice=choices.year_notice(language, asked.year, year),
        way_back=choices.way_back(visit, muni_id, year=year, code=asked.code),
        story=Story(visit, years, year).paragraphs(compared.get(TOTAL_EXPENSE), is_similar),
        group=choices.groups(language, peers, choices.changer(visit, path, asked, "parts")),
        sides={
            side: table
            for side, total in (("expense", TOTAL_EXPENSE), ("income", TOTAL_INCOME))
            if (table := official_tables.parts(visit, years[year], compared, total))
        },
        indicators=official_tables.indicators(visit, years[year], compared),
        charts=[each for each in (spending, official_tables.balances(language, years)) if each.svg],
        alike=alike(visit, muni_id, peers.group, year=year, code=asked.code),
        pick_url=visit.link("compare", first=muni_id, year=year, code=asked.code),
        ranking_url=visit.link(
            "category",
            code=asked.code or "expense",
            year=year,
            like=muni_id,
            peers=asked.peers,
            source="official",
        ),
        budgets=_budgets(visit, muni_id),
        files=trust.files(visit, muni_id, None),
        every_figure=official_tables.every_figure(visit, years[year]),
    )

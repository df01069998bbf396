"""Every authority ranked and mapped on one topic, by official figures or by budgets."""

from functools import partial
from typing import Annotated, get_args

from fastapi import APIRouter, Query, Response

from munibudget.web import parameters
from munibudget.web.context import Focus, Link, Visit
from munibudget.web.parameters import Measure, RankingPage, Source
from munibudget.web.queries import official, rankings
from munibudget.web.queries.catalog import CHAPTER_LEVEL, SIDES, Catalog, Topic
from munibudget.web.replies import page_of
from munibudget.web.sections import choices
from munibudget.web.sections.map_panel import map_panel
from munibudget.web.sections.official_tables import explanation
from munibudget.web.sections.paging import pager
from munibudget.web.sections.standings import Standings
from munibudget.web.sections.story import ASKED_ABOUT
from munibudget.web.suggestions import describe

router = APIRouter()

FILTERS = {
    "type": get_args(parameters.AuthorityType),
    "cluster": get_args(parameters.ClusterBand),
    "size": get_args(parameters.SizeBand),
}

Menu = list[tuple[str, list[tuple[str, str]]]]


def _source(known: Catalog, asked: RankingPage, topic: Topic) -> Source:
    """Unless asked, the official figures, which cover everyone. An address that names a year of
    budgets meant those before there were any, unless the reader's own town would be left out."""
    if topic.official is None or topic.category is None:
        return "official" if topic.official else "budget"
    years = known.budget_years
    if asked.like and asked.year in known.official_years.get(topic.official.measure, []):
        years = list(known.budgets_with_figures(asked.like))
    return asked.source or ("budget" if asked.unverified or asked.year in years else "official")


def _measures(visit: Visit, topic: Topic, source: Source) -> list[Measure]:
    """Those that the topic has."""
    if source == "official" and topic.official:
        has_net = rankings.matching_income(visit.snapshot, topic.official) is not None
        has_share = topic.official.category != "development"
    else:
        has_net = len(topic.key) == CHAPTER_LEVEL and topic.key >= "7"
        has_share = True
    lacking = {"net_per_resident": not has_net, "share": not has_share or topic.key in SIDES}
    return [each for each in get_args(Measure) if not lacking.get(each)]


def _official_menu(visit: Visit) -> Menu:
    known, language = visit.catalog, visit.language
    groups: dict[str, list[tuple[str, str]]] = {side: [] for side in SIDES}
    for name, measure in known.measures.items():
        groups.setdefault(measure.category, []).append(
            (known.topics[name].key, language.name(measure))
        )
    return [(language.term("side", side), members) for side, members in groups.items()]


def _budget_menu(visit: Visit, chosen: Topic) -> Menu:
    """The topics that compare well. Finer codes are reached from their parents, or by search."""
    known, language = visit.catalog, visit.language
    others = [each for each in known.categories.values() if each.subject != "chart"]
    groups = [
        (language.term("side", side), [known.categories[side], *known.chapters(side)])
        for side in SIDES
    ]
    groups.append((language.say("category.kinds"), [c for c in others if c.subject == "mix"]))
    for side in SIDES:
        lines = [each for each in others if (each.subject, each.category) == ("form", side)]
        groups.append((f"{language.say('budget.form')}: {language.term('side', side)}", lines))
    if chosen.category and not any(chosen.category in members for _, members in groups):
        groups.insert(0, (language.say("category.chosen"), [chosen.category]))
    return [
        (
            label,
            [
                (each.key, f"{each.code} " * bool(each.level) + language.name(each))
                for each in members
            ],
        )
        for label, members in groups
    ]


def _nearby(visit: Visit, topic: Topic, source: Source, change: choices.Change) -> list[Link]:
    known, chosen = visit.catalog, topic.category
    if source == "official":
        others = (known.topics[each] for each in (*ASKED_ABOUT, "arnona_income", "debt"))
        return [
            Link(visit.language.name(each.official or each), change(code=each.key))
            for each in others
            if each.official != topic.official
        ]
    if chosen is None or chosen.subject != "chart":
        return []
    finer = known.children.get(chosen.code, []) if chosen.level else known.chapters(chosen.category)
    return [
        Link(visit.language.name(each), change(code=each.key))
        for each in known.ancestors(chosen)[-1:] + finer
    ]


def _sources(visit: Visit, topic: Topic, source: Source, change: choices.Change) -> list[Link]:
    known, language = visit.catalog, visit.language
    if topic.category is None or not known.budget_years:
        return []
    measure, label = known.nearest_official(topic), language.say("common.official")
    if topic.official is None:
        label = f"{label}: {language.name(measure)}"
    to_official = change(
        source="official", code=known.topics[measure.measure].key, unverified=False
    )
    budgets = language.say("category.samples" if known.has_samples else "category.budgets")
    return [
        Link(label, to_official, source == "official"),
        Link(budgets, change(source="budget", real_prices=False), source == "budget"),
    ]


def _comparable_years(known: Catalog, like: int | None) -> list[int]:
    """Those with budgets to rank, and with the reader's own among them if it ever is."""
    shared = [year for year in known.budget_years if known.verified_by_year[year] > 1]
    own = known.budgets_with_figures(like or 0)
    return [year for year in shared if year in own] or shared or known.budget_years


def _settled(visit: Visit, given: RankingPage, topic: Topic) -> tuple[RankingPage, list[int]]:
    """What is shown for what was asked, and the years that there are to choose from."""
    known = visit.catalog
    source, year = _source(known, given, topic), given.year or known.usual_year(given.like)
    years = known.budget_years
    if source == "official" and topic.official:
        years, year = known.official_years.get(topic.official.measure, []), given.year
    measure = given.measure if given.measure in _measures(visit, topic, source) else "per_resident"
    if year not in years:
        near = years if source == "official" else _comparable_years(known, given.like)
        year = choices.nearest_year(near, year) if near else None
    return given.model_copy(update={"source": source, "year": year, "measure": measure}), years


@router.get("/category")
def category(visit: Visit, given: Annotated[RankingPage, Query()]) -> Response:
    snapshot, known, language = visit.snapshot, visit.catalog, visit.language
    topic = known.topic(given.code)
    asked, years = _settled(visit, given, topic)
    source, year = asked.source or "budget", asked.year
    measure = topic.official if source == "official" else None
    price_year = None
    if measure and year:
        figures = official.of_country(snapshot, measure.measure, year).values()
        price_year = next((each.price_year for each in figures if each.price_year != year), None)
        is_real = asked.real_prices and price_year is not None
        found = rankings.of_official(snapshot, asked, is_real=is_real)
    else:
        found = rankings.of_budgets(snapshot, asked)

    change = choices.changer(visit, "category", asked, near=None)
    standings, measures = (
        Standings(visit, asked, topic, found.rows),
        _measures(visit, topic, source),
    )
    page = page_of(found.rows, asked.offset, asked.limit)
    counted = sorted({row.population_year for row in standings.ranked if row.population_year})
    notes = [
        language.say(f"category.{source}_note"),
        language.say("category.net_note") * (asked.measure == "net_per_resident"),
        language.say("category.counted", years=", ".join(map(str, counted))) * bool(counted),
    ]
    notices = [
        choices.year_notice(language, given.year, year) if year else "",
        language.say("category.alone" if standings.ranked else "category.nothing")
        * (len(standings.ranked) < 2),
        language.say("budget.local_codes")
        * (not measure and len(topic.key) in range(3, 7) and topic.key.isdigit()),
    ]
    for_api = asked.chosen(source=None, near=None, real_prices=None)
    return visit.show(
        "category.html",
        Focus(asked.like, year, topic.key, source),
        shows_samples=any(row.is_sample for row in found.rows),
        asked=asked,
        title=language.name(measure or topic),
        facts=[
            explanation(language, measure.measure) if measure else describe(topic, language),
            *([about] if not measure and (about := language.about(topic.key)) else []),
            *(language.term(name, value) for name in FILTERS if (value := getattr(asked, name))),
        ],
        sources=_sources(visit, topic, source, partial(change, year=given.year)),
        answer=standings.answer(),
        note=" ".join(filter(None, notes)),
        notices=[each for each in notices if each],
        group=found.peers and choices.groups(language, found.peers, change),
        toolbar={
            "measure": [
                Link(language.term("measure", m), change(measure=m), m == asked.measure)
                for m in measures
            ],
            "order": [
                Link(language.term("order", each), change(order=each), each == asked.order)
                for each in get_args(parameters.Order)
            ],
            "prices": choices.prices(language, price_year, asked.real_prices, change),
        },
        topics=_official_menu(visit) if measure else _budget_menu(visit, topic),
        topic_key=known.topics[measure.measure].key if measure else topic.key,
        years=years,
        filters=FILTERS,
        has_unverified=not measure,
        form_keeps={
            name: getattr(asked, name) for name in ("source", "measure", "order", "real_prices")
        },
        table=standings.table(page.items, measures),
        pager=pager(visit, page, "category", asked, "ranking"),
        api=(
            "official/ranking" if measure else "ranking",
            for_api | {"peers": found.peers and found.peers.group.basis},
        ),
        map=map_panel(
            visit,
            standings.spots(),
            "category",
            asked,
            language.term("measure", asked.measure),
            standings.shades(),
        ),
        nearby=_nearby(visit, topic, source, change),
    )

"""One official measure of one authority: every year of it, each with its cell."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web.context import Focus, Link, Visit
from munibudget.web.errors import not_found
from munibudget.web.language import Language, isolated
from munibudget.web.parameters import MuniInPath, Town
from munibudget.web.paths import official_path, town_path
from munibudget.web.queries import official
from munibudget.web.queries.rankings import matching_income
from munibudget.web.records.official import OfficialFigure, OfficialMeasure, OfficialPeerFigure
from munibudget.web.sections import choices, official_tables
from munibudget.web.sections.choices import Change
from munibudget.web.tables import Figure, Head, Row, Stat, Table

router = APIRouter()


def _stats(
    language: Language,
    measure: OfficialMeasure,
    figure: OfficialFigure,
    income: OfficialFigure | None,
    peer: OfficialPeerFigure | None,
) -> list[Stat]:
    def stat(label: str, text: str, note: str = "") -> Stat:
        return Stat(language.say(label), Figure(text, notes=[Figure(note)] if note else []))

    side = "expense" if measure.category == "expense" else "income"
    share = f"{language.percent(figure.share)} {language.say(f'budget.of_all_{side}')}"
    is_part = figure.share not in (None, 1)
    stats = [stat("official.in_all", language.round_shekels(figure.amount), share * is_part)]
    if figure.per_resident is not None:
        counted = language.say("common.population_of", year=figure.population_year)
        stats.append(stat("budget.per_resident", language.shekels(figure.per_resident), counted))
    if income and figure.per_resident is not None and income.per_resident is not None:
        net = language.shekels(figure.per_resident - income.per_resident)
        less = language.say("budget.net_note", income=language.round_shekels(income.amount))
        stats.append(stat("budget.net", net, less))
    if peer and peer.peer_count > 1 and peer.per_resident_rank:
        rank = language.say("common.rank_of", rank=peer.per_resident_rank, total=peer.peer_count)
        median = language.shekels(peer.median_per_resident)
        stats.append(stat("official.rank", rank, language.say("common.typical_is", median=median)))
    return stats


def _history(
    language: Language, figures: list[OfficialFigure], year: int, is_real: bool, change: Change
) -> Table:
    rows = [
        Row(
            str(each.fiscal_year),
            change(year=each.fiscal_year),
            [
                Figure(language.small(each.per_resident_in(is_real))),
                Figure(language.number(each.real_amount if is_real else each.amount)),
            ],
            [official_tables.cited(language, each)],
            is_own=each.fiscal_year == year,
        )
        for each in reversed(figures)
    ]
    heads = [
        Head(language.say("field.year"), ""),
        Head(language.say("measure.per_resident"), "number chosen"),
        Head(language.say("measure.amount")),
    ]
    return Table(language.say("budget.trends"), heads, rows)


@router.get("/official/{muni_id}/{code}")
def official_topic(
    visit: Visit, muni_id: MuniInPath, code: str, asked: Annotated[Town, Query()]
) -> Response:
    snapshot, known, language = visit.snapshot, visit.catalog, visit.language
    authority, measure = known.authority(muni_id), known.official_measure(code)
    name, topic = measure.measure, known.topic(code)
    years = official.figures_by_year(snapshot, muni_id)
    if not (figures := {year: each[name] for year, each in years.items() if name in each}):
        raise not_found("error.no_official_figure")
    year = choices.nearest_year(figures, asked.year)
    figure, matching = figures[year], matching_income(snapshot, measure)
    income = years[year].get(matching.measure) if matching else None
    peers = official.peers(snapshot, muni_id, year, asked.peers)
    peer = official.against_peers(snapshot, muni_id, year, peers.group).get(name)
    is_real = asked.real_prices and figure.price_year is not None
    lines = [
        (language.name(authority), "first", official_tables.values_by_year(years, name, is_real)),
        (
            language.say("common.typical"),
            "median",
            official.medians(snapshot, name, peers.group, is_real),
        ),
    ]
    change = choices.changer(visit, official_path(muni_id, name), asked)
    kept = {"year": year, "code": topic.key, "source": "official"}
    ranking = visit.link("category", like=muni_id, peers=asked.peers, **kept)
    return visit.show(
        "official_topic.html",
        Focus(muni_id, year, topic.key, "official"),
        authority=authority,
        measure=measure,
        year=year,
        steps=[
            Link(
                language.name(authority), visit.link(town_path(muni_id), year=year, code=topic.key)
            )
        ],
        sources=choices.sources(visit, muni_id, year, None, topic.category)
        if topic.category
        else [],
        year_notice=choices.year_notice(language, asked.year, year),
        explanation=official_tables.explanation(language, name),
        stats=_stats(language, measure, figure, income, peer),
        cited=language.say(
            "official.source",
            file=isolated(figure.source_filename),
            sheet=isolated(figure.source_sheet),
            cell=figure.source_cell,
        ),
        actions=[
            Link(language.say("budget.compare"), ranking),
            *choices.way_back(visit, muni_id, **kept),
        ],
        group=choices.groups(language, peers, change),
        prices=choices.prices(language, figure.price_year, is_real, change),
        chart=official_tables.over_years(language, language.say("measure.per_resident"), lines),
        history=_history(language, list(figures.values()), year, is_real, change),
    )

"""Two authorities side by side: per resident, by topic and over the years."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from munibudget.web import doubts
from munibudget.web.context import Focus, Link, Visit
from munibudget.web.pages.town import alike
from munibudget.web.parameters import MuniInPath, Pair, SideBySide
from munibudget.web.paths import budget_path, official_path, pair_path, town_path
from munibudget.web.queries import budgets, official
from munibudget.web.queries.catalog import SIDES
from munibudget.web.queries.official import TOTAL_EXPENSE, TOTAL_INCOME
from munibudget.web.records.catalog import Budget
from munibudget.web.sections import choices, official_tables
from munibudget.web.sections.story import PARTS, difference, strong
from munibudget.web.tables import Figure, Head, Row, Scale, Table

router = APIRouter()

Towns = tuple[int, int]
COLOURS = ("first", "second")


@dataclass(frozen=True)
class _Side:
    """One authority's figure on one topic."""

    value: float | None
    figure: Figure
    note: str = ""


_Topics = list[tuple[str, str, list[_Side]]]


def _own(visit: Visit, towns: Towns, leading_to: int) -> dict[str, object]:
    """The reader's own authority, for a link. Unless the address says, it is the first."""
    own = visit.mine or towns[0]
    return {"like": None if own == leading_to else own}


def _table(visit: Visit, towns: Towns, title: str, topics: _Topics, chosen: str) -> Table:
    """A side's total comes first, and has no bar, which would dwarf the others."""
    scale = Scale(side.value for key, _, sides in topics if key not in SIDES for side in sides)
    rows = [
        Row(
            label,
            None,
            [side.figure for side in sides],
            [side.note for side in sides if side.note],
            bars=[
                scale.bar(side.value, colour)
                for side, colour in zip(sides, COLOURS, strict=True)
                if key not in SIDES and any(each.value is not None for each in sides)
            ],
            is_own=key == chosen,
        )
        for key, label, sides in topics
    ]
    heads = [
        Head(visit.name_of(t), f"number keyed {c}") for t, c in zip(towns, COLOURS, strict=True)
    ]
    return Table(title, [Head(visit.language.say("field.code"), ""), *heads], rows)


def _official_topics(visit: Visit, towns: Towns, year: int) -> dict[str, _Topics]:
    language, known = visit.language, visit.catalog
    years = [official.figures_by_year(visit.snapshot, town)[year] for town in towns]

    def topic(
        measure: str, label: str, as_share: bool | None = None
    ) -> tuple[str, str, list[_Side]]:
        sides = []
        for town, figures in zip(towns, years, strict=True):
            figure = figures.get(measure)
            url = (
                visit.link(official_path(town, measure), year=year, **_own(visit, towns, town))
                if figure
                else None
            )
            if as_share is None:
                value = figure.per_resident if figure else None
                sides.append(_Side(value, Figure(language.small(value), url=url)))
            else:
                text = official_tables.indicator_text(language, figure, as_share)
                sides.append(_Side(None, Figure(text, url=url)))
        return known.topics[measure].key, label, sides

    def is_given(measure: str) -> bool:
        return any(measure in figures and figures[measure].amount for figures in years)

    tables = {
        language.say(f"pair.{side}"): [
            topic(total, language.say("common.total")),
            *(topic(each, language.term("part", each)) for each in PARTS[total] if is_given(each)),
        ]
        for side, total in zip(SIDES, (TOTAL_EXPENSE, TOTAL_INCOME), strict=True)
    }
    tables[language.say("town.indicators")] = [
        topic(measure, language.say(f"indicator.{measure}"), as_share)
        for measure, as_share in official_tables.INDICATORS.items()
        if is_given(measure)
    ]
    return tables


def _budget_topics(visit: Visit, towns: Towns, pair: list[Budget]) -> dict[str, _Topics]:
    language, known, snapshot = visit.language, visit.catalog, visit.snapshot
    tables: dict[str, _Topics] = {}
    for side in SIDES:
        total, found = known.categories[side], []
        for budget in pair:
            chapters = {each.code: each for each in budgets.breakdown(snapshot, budget, total)}
            found.append({side: budgets.part(snapshot, budget, total), **chapters})
        topics: _Topics = []
        for key in dict.fromkeys(key for each in found for key in each if key in known.categories):
            sides = []
            for budget, parts in zip(pair, found, strict=True):
                part, name = parts.get(key), visit.name_of(budget.muni_id)
                value = part.per_resident if part else None
                url = visit.link(budget_path(budget, key), **_own(visit, towns, budget.muni_id))
                note = doubts.caveat(language, vars(part)) if part else ""
                if part and not part.is_whole:
                    note = language.say("unranked.partial")
                figure = Figure(language.small(value), budget.is_verified, url)
                sides.append(_Side(value, figure, note and f"{name}: {note}"))
            topics.append((key, language.name(known.categories[key]), sides))
        tables[language.say(f"pair.{side}")] = topics
    return tables


def _sentence(
    visit: Visit, towns: Towns, topics: _Topics, year: int, message: str
) -> Markup | None:
    first, second = next((sides for key, _, sides in topics if key == "expense"), (None, None))
    if not (first and second and first.value and second.value):
        return None
    if not (first.figure.is_verified and second.figure.is_verified):
        return None
    language = visit.language
    return language.write(
        message,
        year=year,
        first=visit.name_of(towns[0]),
        second=visit.name_of(towns[1]),
        first_amount=strong(language.shekels(first.value), first.figure.url),
        second_amount=strong(language.shekels(second.value), second.figure.url),
        difference=difference(language, first.value, second.value),
    )


def _over_years(visit: Visit, towns: Towns, measure: str) -> official_tables.Chart:
    language = visit.language
    years = [official.figures_by_year(visit.snapshot, town) for town in towns]
    price_year = official_tables.common_price_year(measure, *years)
    lines = [
        (
            visit.name_of(town),
            colour,
            official_tables.values_by_year(own, measure, bool(price_year)),
        )
        for town, colour, own in zip(towns, COLOURS, years, strict=True)
    ]
    title = language.say(
        "pair.chart_real" if price_year else "pair.chart",
        topic=language.name(visit.catalog.measures[measure]),
        year=price_year,
    )
    return official_tables.over_years(language, title, lines)


def _shared_budgets(visit: Visit, towns: Towns) -> dict[int, list[Budget]]:
    """A sample is set only beside another."""
    first, second = map(visit.catalog.budgets_with_figures, towns)
    return {
        year: [budget, second[year]]
        for year, budget in first.items()
        if year in second and budget.is_sample == second[year].is_sample
    }


@router.get("/compare/{first}/{second}")
def side_by_side(
    visit: Visit, first: MuniInPath, second: MuniInPath, asked: Annotated[SideBySide, Query()]
) -> Response:
    known, language, towns = visit.catalog, visit.language, (first, second)
    authorities, topic = [known.authority(town) for town in towns], known.topic(asked.code)
    if first == second:
        return RedirectResponse(visit.link("compare", **asked.chosen(first=first)))
    own_years = [official.figures_by_year(visit.snapshot, town) for town in towns]
    years, shared = own_years[0].keys() & own_years[1].keys(), _shared_budgets(visit, towns)
    is_budget = asked.year in shared and (asked.source == "budget" or asked.year not in years)
    year, tables, pair = None, {}, []
    if is_budget or (shared and not years):
        year = choices.nearest_year(shared, asked.year)
        tables = _budget_topics(visit, towns, pair := shared[year])
    elif years:
        tables = _official_topics(visit, towns, year := choices.nearest_year(years, asked.year))

    change = choices.changer(visit, pair_path(*towns), asked)
    sources = [Link(language.say("common.official"), change(source=None, year=None), not pair)]
    sources = sources * bool(years) + [
        Link(visit.budget_title(each[0]), change(source="budget", year=of), each is pair)
        for of, each in shared.items()
    ]
    measure = known.nearest_official(topic).measure
    charted = (TOTAL_EXPENSE, *PARTS[TOTAL_EXPENSE][:5], "arnona_income", "debt", measure)
    every_topic = [each for topics in tables.values() for each in topics]
    message = "pair.planned" if pair else "pair.spent"
    return visit.show(
        "side_by_side.html",
        Focus(first, year, topic.key, "budget" if pair else "official"),
        shows_samples=any(budget.is_sample for budget in pair),
        asked=Pair.model_validate(asked.chosen(first=first, second=second)),
        title=language.listed([visit.name_of(town) for town in towns]),
        year=year,
        towns=[
            (
                Link(
                    language.name(each),
                    visit.link(
                        town_path(each.muni_id),
                        year=year,
                        code=asked.code,
                        **_own(visit, towns, each.muni_id),
                    ),
                ),
                choices.facts(visit, each, year),
            )
            for each in authorities
        ],
        sources=sources if len(sources) > 1 else [],
        years=[] if pair else choices.years(years, year, change),
        year_notice=choices.year_notice(language, asked.year, year) if year else "",
        sentence=year and _sentence(visit, towns, every_topic, year, message),
        is_budget=bool(pair),
        tables=[_table(visit, towns, *each, topic.key) for each in tables.items() if each[1]],
        topics=[
            Link(language.term("part", each), f"{change(code=each)}#years", each == measure)
            for each in dict.fromkeys(charted)
        ],
        chart=_over_years(visit, towns, measure),
    )


@router.get("/compare")
def choose(visit: Visit, asked: Annotated[Pair, Query()]) -> Response:
    """The form, whose answer is turned into the pair's own address."""
    kept = asked.chosen(first=None, second=None)
    towns = [visit.catalog.authority(each).muni_id for each in (asked.first, asked.second) if each]
    if len(set(towns)) == 2:
        return RedirectResponse(visit.language.link(pair_path(*towns), **kept))
    suggested = []
    if towns and (years := official.figures_by_year(visit.snapshot, towns[0])):
        year = choices.nearest_year(years, asked.year)
        group = official.peers(visit.snapshot, towns[0], year, None).group
        suggested = alike(visit, towns[0], group, **kept)
    return visit.show("choose_pair.html", Focus(asked.first), asked=asked, suggested=suggested)

"""Home: search, the usual question, and what is covered."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from extract.authorities import authorities_called
from munibudget.web.context import Focus, Link, Visit
from munibudget.web.language import Language
from munibudget.web.maps import Spot
from munibudget.web.meanings import is_about_topics
from munibudget.web.parameters import EDUCATION, Home, Question, RankingPage
from munibudget.web.paths import budget_path, town_path
from munibudget.web.queries import official, rankings
from munibudget.web.queries.catalog import catalog
from munibudget.web.rendering import render_part
from munibudget.web.sections.choices import changer
from munibudget.web.sections.map_panel import MapPanel, map_panel
from munibudget.web.sections.standings import Standings
from munibudget.web.sections.story import ASKED_ABOUT
from munibudget.web.snapshot import Snapshot, per_build
from munibudget.web.tables import Figure, Stat

router = APIRouter()

READ = ("processed_success", "processed_partial")
STATES = (*READ, "processed_failed", "pending", "not_found", "not_attempted")
MOST_YEARS_THAT_FIT = 14
_ALL_SPENDING = RankingPage.model_validate({"code": "expense", "source": "official"})


def _coverage_map(visit: Visit, asked: Home, year: int) -> MapPanel | None:
    """Every authority leads to its budget of the year, or else to its own page."""
    language, known, spots = visit.language, visit.catalog, []
    states = _state_names(language)
    for muni_id, authority in known.authorities.items():
        name, url = language.name(authority), language.link(town_path(muni_id), year=year)
        if budget := known.budgets_of.get(muni_id, {}).get(year):
            hint = f"{name} · {visit.budget_title(budget)}: {states[budget.status]}"
            url = language.link(budget_path(budget))
            spots.append(Spot(authority, name, hint, budget.status, url))
        else:
            spots.append(Spot(authority, name, name, "official_only", url))
    shown, names = (
        {spot.classes for spot in spots},
        states | {"official_only": language.say("home.official_only")},
    )
    legend = [(state, name) for state, name in names.items() if state in shown]
    caption = language.say(
        "common.sample_of" if known.has_samples else "home.map_of_year", year=year
    )
    return map_panel(visit, spots, "", asked, caption, legend)


@per_build
def _spending(snapshot: Snapshot) -> rankings.Ranking:
    return rankings.of_official(snapshot, _ALL_SPENDING)


def _spending_map(visit: Visit, asked: Home) -> MapPanel | None:
    language, ranking = visit.language, _spending(visit.snapshot)
    standings = Standings(visit, _ALL_SPENDING, visit.catalog.topic("expense"), ranking.rows)
    spots = standings.spots(lambda row: language.link(town_path(row.muni_id), year=asked.for_year))
    caption = language.say("home.map_of_spending", year=ranking.year)
    return map_panel(visit, spots, "", asked, caption, standings.shades())


def _state_names(language: Language) -> dict[str, str]:
    return {state: language.term("status", state) for state in STATES}


@per_build
def _coverage_rows(snapshot: Snapshot, language: Language, everyone: bool) -> Markup:
    """Long, and the same for every reader."""
    known = catalog(snapshot)
    listed = [
        authority
        for authority in known.alphabetical[language]
        if everyone or authority.muni_id in known.budgets_of
    ]
    return render_part(
        language,
        "coverage_rows.html",
        catalog=known,
        link=language.link,
        listed=listed,
        years=known.years[::-1],
        state_names=_state_names(language),
    )


def _stats(visit: Visit) -> list[Stat]:
    language, known = visit.language, visit.catalog
    years = known.official_years.get(official.TOTAL_EXPENSE, [])
    read = [budget for budget in known.budgets if budget.status in READ]
    stats = []

    def add(label: str, count: int, note: str) -> None:
        stats.append(
            Stat(language.say(label), Figure(language.number(count), notes=[Figure(note)]))
        )

    if years:
        covered = official.of_country(visit.snapshot, official.TOTAL_EXPENSE, years[-1])
        add(
            "home.official",
            len(covered),
            language.say("category.range", low=years[0], high=years[-1]),
        )
    verified = language.say("home.verified", count=language.number(known.verified_by_year.total()))
    add("category.samples" if known.has_samples else "home.budgets", len(read), verified)
    return stats


@router.get("/")
def home(visit: Visit, asked: Annotated[Home, Query()]) -> Response:
    known, language = visit.catalog, visit.language
    change, years = changer(visit, "", asked, "coverage"), known.years[::-1]
    topics = {known.topics[each].key: language.term("asked_about", each) for each in ASKED_ABOUT}
    return visit.show(
        "home.html",
        Focus(year=asked.year),
        asked=asked,
        own_name=visit.name_of(visit.mine) if visit.mine else "",
        topics=topics,
        topic_key=asked.code if asked.code in topics else EDUCATION,
        stats=_stats(visit),
        listings=[
            Link(language.say("home.with_budgets"), change(everyone=False), not asked.everyone),
            Link(language.say("peers.all"), change(everyone=True), asked.everyone),
        ],
        years=[Link(str(year), change(year=year), year == asked.year) for year in years],
        table_classes="coverage fits" if len(years) <= MOST_YEARS_THAT_FIT else "coverage",
        rows=_coverage_rows(visit.snapshot, language, asked.everyone),
        state_names=_state_names(language),
        map=_coverage_map(visit, asked, asked.year) if asked.year else _spending_map(visit, asked),
    )


@router.get("/find")
def find(visit: Visit, asked: Annotated[Question, Query()]) -> Response:
    """Straight to the town that the words name, and else to a search for them."""
    towns, link = visit.catalog.authorities_named(asked.q), visit.language.link
    is_plain = len(towns) == 1 or len(authorities_called(asked.q)) == 1
    if towns and is_plain and not is_about_topics(asked.q):
        return RedirectResponse(link(town_path(towns[0].muni_id), year=asked.for_year))
    return RedirectResponse(visit.link("search", q=asked.q, for_year=asked.for_year))


@router.get("/ask")
def ask(visit: Visit, asked: Annotated[Question, Query()]) -> Response:
    """Turns the home page's question, whose town is typed words, into a ranking's address."""
    towns = visit.catalog.authorities_named(asked.q)
    if asked.q.strip() and not towns:
        return RedirectResponse(visit.language.link("search", q=asked.q))
    like = towns[0].muni_id if towns else None
    kept = {"code": asked.code, "order": asked.order, "year": asked.for_year}
    return RedirectResponse(visit.language.link("category", like=like, **kept))

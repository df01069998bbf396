"""Home: search, the usual question, and what is covered."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from munibudget.web.context import Visit, budget_path, render_part
from munibudget.web.language import Language
from munibudget.web.maps import Spot
from munibudget.web.parameters import EDUCATION, Home, Question
from munibudget.web.queries.catalog import catalog
from munibudget.web.snapshot import Snapshot, per_build

router = APIRouter()

READ = ("processed_success", "processed_partial")
STATES = (*READ, "processed_failed", "pending", "not_found", "not_attempted")


def _spots(visit: Visit, year: int | None) -> list[Spot]:
    language, known = visit.language, visit.catalog
    state_names, spots = _state_names(language), []
    for muni_id, budgets in known.budgets_of.items():
        if budget := budgets.get(year) if year else known.latest_budget(muni_id):
            authority = known.authorities[muni_id]
            state = state_names[budget.status]
            hint = f"{language.name(authority)} {budget.fiscal_year}: {state}"
            spots.append(Spot(authority, hint, budget.status, language.link(budget_path(budget))))
    return spots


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
        listed=listed,
        years=known.years[::-1],
        state_names=_state_names(language),
    )


@router.get("/")
def home(visit: Visit, asked: Annotated[Home, Query()]) -> Response:
    known = visit.catalog
    read = [budget for budget in known.budgets if budget.status in READ]
    real = {key for key, authority in known.authorities.items() if not authority.is_placeholder}
    return visit.show(
        "home.html",
        asked=asked,
        usual_code=EDUCATION,
        rows=_coverage_rows(visit.snapshot, visit.language, asked.everyone),
        years=known.years[::-1],
        read=len(read),
        covered=len({budget.muni_id for budget in read} & real),
        authority_count=len(real),
        spots=_spots(visit, asked.year),
        state_names=_state_names(visit.language),
    )


@router.get("/ask")
def ask(visit: Visit, asked: Annotated[Question, Query()]) -> Response:
    """Turns the home page's question, whose town is typed words, into a ranking's address."""
    towns = visit.catalog.authorities_named(asked.q)
    if asked.q.strip() and not towns:
        return RedirectResponse(visit.language.link("search", q=asked.q))
    like = towns[0].muni_id if towns else None
    year = visit.catalog.usual_year(like)
    return RedirectResponse(
        visit.language.link("category", code=asked.code, year=year, like=like, order=asked.order)
    )

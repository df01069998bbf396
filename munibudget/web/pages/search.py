"""Search: authorities and topics by name, and lines by label."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web.context import Focus, Link, Visit
from munibudget.web.parameters import SearchPage, Suggest
from munibudget.web.queries.search import as_meant, search_lines
from munibudget.web.replies import MAX_CSV_ROWS
from munibudget.web.sections import line_tables
from munibudget.web.sections.paging import pager
from munibudget.web.suggestions import suggestions

router = APIRouter()


@router.get("/search")
def search(visit: Visit, asked: Annotated[SearchPage, Query()]) -> Response:
    known, language = visit.catalog, visit.language
    meant = as_meant(visit.snapshot, asked)
    town = known.authority(meant.muni_id).muni_id if meant.muni_id else None
    lines = search_lines(visit.snapshot, meant, asked.offset, asked.limit)
    typed = Suggest(
        q=asked.q,
        language=language.code,
        like=town or visit.mine,
        for_year=meant.year or asked.for_year,
    )
    absence = "search.nothing" if asked.q else None
    if town and not known.budgets_with_figures(town):
        absence = "search.no_budget"
    everywhere = Link(language.say("search.everywhere"), visit.link("search", q=meant.q))
    return visit.show(
        "search.html",
        Focus(town, meant.year),
        shows_samples=any(line.is_sample for line in lines.items),
        typed=asked.q,
        meant=meant,
        years=sorted({*known.years, meant.year or 0} - {0}),
        suggestions=suggestions(known, typed),
        lines=line_tables.listing(visit, lines.items, with_budget=True),
        pager=pager(visit, lines, "search", asked, "lines"),
        absence=absence and language.say(absence),
        actions=[everywhere] if meant.q and (town or meant.year) else [],
        for_api=meant.chosen(for_year=None) if lines.total <= MAX_CSV_ROWS else None,
    )

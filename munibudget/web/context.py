"""What a route is given: the current build, and for a page, its language and the reader's place."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, NamedTuple, get_args

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from extract.years import is_year
from munibudget.web.language import Language, LanguageCode
from munibudget.web.maps import Atlas
from munibudget.web.parameters import PositionInPath, Source
from munibudget.web.paths import budget_path, town_path
from munibudget.web.queries.catalog import catalog
from munibudget.web.queries.sources import CellAddress
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.rendering import render
from munibudget.web.snapshot import Snapshot


def _current(request: Request) -> Snapshot:
    snapshot: Snapshot = request.app.state.dataset.current()
    return snapshot


Current = Annotated[Snapshot, Depends(_current)]


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool = False


@dataclass(frozen=True)
class Focus:
    """What a page is about. The menu's links keep it."""

    town: int | None = None
    year: int | None = None
    code: str | None = None
    source: Source | None = None


def _if_among(value: str | None, known: Container[str]) -> str | None:
    return value if value and value in known else None


class _Visit:
    def __init__(self, request: Request, language: LanguageCode, snapshot: Current) -> None:
        self._request = request
        self.language = Language(language)
        self.snapshot = snapshot
        self.catalog = catalog(snapshot)
        self.atlas: Atlas = request.app.state.atlas
        # The reader's own authority, which goes along to the pages of others.
        like = self._number("like")
        self.mine = like if like in self.catalog.authorities else None

    def _number(self, name: str) -> int:
        text = self._request.query_params.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    def link(self, path: str = "", **query: object) -> str:
        is_mine = path.split("/")[1:2] == [str(self.mine)]
        return self.language.link(path, **({} if is_mine else {"like": self.mine}) | query)

    def name_of(self, muni_id: int) -> str:
        return self.language.name(self.catalog.authorities[muni_id])

    def trail(self, budget: Budget, categories: list[Category]) -> list[Link]:
        """An authority, one of its budgets, and some of its codes."""
        year, name = budget.fiscal_year, self.language.name
        return [
            Link(self.name_of(budget.muni_id), self.link(town_path(budget.muni_id), year=year)),
            Link(self.budget_title(budget), self.link(budget_path(budget))),
            *(Link(name(each), self.link(budget_path(budget, each.key))) for each in categories),
        ]

    def budget_title(self, budget: Budget) -> str:
        title = "common.sample_of" if budget.is_sample else "common.budget_of"
        return self.language.say(title, year=budget.fiscal_year)

    def _menu(self, focus: Focus) -> dict[str, object]:
        """A page that is about no year, topic or source passes on those that it was given."""
        given = self._request.query_params
        given_year = self._number("year") or self._number("for_year")
        town = self.mine or focus.town
        year = focus.year or (given_year if is_year(given_year) else None)
        code = focus.code or _if_among(given.get("code"), self.catalog.topics)
        source = focus.source or _if_among(given.get("source"), get_args(Source))
        kept = {"year": year, "code": code, "source": source}
        other = focus.town if focus.town != town else None
        say, link = self.language.say, self.language.link
        menu = [
            Link(say("site.rankings"), link("category", like=town, **kept)),
            Link(say("site.side_by_side"), link("compare", first=town, second=other, **kept)),
            Link(say("site.about"), link("about", like=town, **kept)),
        ]
        return {
            "menu": menu,
            "about_url": menu[-1].url,
            "home_url": link(like=town, for_year=year, code=code, source=source),
            "search_keeps": {"like": town, "for_year": year},
        }

    def show(self, template: str, focus: Focus | None = None, **values: object) -> HTMLResponse:
        shared = {"catalog": self.catalog, "link": self.link, **self._menu(focus or Focus())}
        return render(self._request, self.language, template, 200, **shared, **values)


Visit = Annotated[_Visit, Depends()]


def _cell(
    muni_id: PositionInPath,
    stem: str,
    table: PositionInPath,
    row: PositionInPath,
    column: PositionInPath,
) -> CellAddress:
    return CellAddress(muni_id, stem, table, row, column)


CELL_ROUTE = "/source/{muni_id}/{stem}/{table}/{row}/{column}"
Cell = Annotated[CellAddress, Depends(_cell)]

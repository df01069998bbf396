"""What a route is given: the current build, and for a page, its language and templates."""

from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from munibudget.web import maps
from munibudget.web.language import NO_FIGURE, Language, LanguageCode, address
from munibudget.web.parameters import MAX_QUERY_LETTERS, PositionInPath
from munibudget.web.queries.catalog import catalog, subject_key
from munibudget.web.queries.sources import CellAddress
from munibudget.web.records import Budget, Category, Document, Place
from munibudget.web.snapshot import Snapshot

WEB_DIR = Path(__file__).parent


def source_path(place: Place) -> str | None:
    """A cell's address is its position in the document, which holds when lines are renumbered."""
    stem, table = place.document_stem, place.source_table_number
    row, column = place.source_row_index, place.source_column_index
    if stem is None or table is None or row is None or column is None:
        return None
    return CellAddress(place.muni_id, stem, table, row, column).path


def budget_path(budget: Budget, code: str | None = None) -> str:
    return f"authority/{budget.muni_id}/{budget.fiscal_year}" + (f"/{code}" if code else "")


def budget_api(budget: Budget, view: str) -> str:
    return f"budgets/{budget.muni_id}/{budget.fiscal_year}/{view}"


def file_address(document: Document) -> str:
    return address(f"/files/{document.muni_id}/{document.document_stem}")


def download(path: str, **query: object) -> str:
    return address(f"/api/{path}", **query, format="csv")


@cache
def _templates(language: Language) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(WEB_DIR / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        language=language,
        say=language.say,
        term=language.term,
        link=language.link,
        address=address,
        download=download,
        source_path=source_path,
        budget_path=budget_path,
        budget_api=budget_api,
        file_address=file_address,
        subject_key=subject_key,
        no_figure=NO_FIGURE,
        max_query_letters=MAX_QUERY_LETTERS,
        map_size=(maps.WIDTH, maps.HEIGHT),
    )
    for write in (
        *(language.name, language.number, language.percent),
        *(language.shekels, language.round_shekels),
    ):
        environment.filters[write.__name__] = write
    return environment


def render_part(language: Language, template: str, **values: object) -> Markup:
    return Markup(_templates(language).get_template(f"parts/{template}").render(**values))


def render(
    request: Request, language: Language, template: str, status: int = 200, **values: object
) -> HTMLResponse:
    rest = request.scope["path"].removeprefix(f"/{language.code}/") if status == 200 else ""
    query = request.scope["query_string"].decode("latin-1") if status == 200 else ""
    translation = language.other.link(rest) + (f"?{quote(query, safe='=&%+')}" if query else "")
    page = _templates(language).get_template(template)
    return HTMLResponse(page.render(translation=translation, **values), status)


def _current(request: Request) -> Snapshot:
    snapshot: Snapshot = request.app.state.dataset.current()
    return snapshot


Current = Annotated[Snapshot, Depends(_current)]


class _Visit:
    def __init__(self, request: Request, language: LanguageCode, snapshot: Current) -> None:
        self._request = request
        self.language = Language(language)
        self.snapshot = snapshot
        self.catalog = catalog(snapshot)
        self.atlas: maps.Atlas = request.app.state.atlas

    def trail(self, budget: Budget, categories: list[Category]) -> list[tuple[str, str]]:
        """The names and addresses of a budget, and of some of its codes."""
        name, link = self.language.name, self.language.link
        title = f"{name(self.catalog.authority(budget.muni_id))} {budget.fiscal_year}"
        codes = [(name(each), link(budget_path(budget, each.key))) for each in categories]
        return [(title, link(budget_path(budget))), *codes]

    def show(self, template: str, **values: object) -> HTMLResponse:
        shared = {"catalog": self.catalog, "atlas": self.atlas}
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

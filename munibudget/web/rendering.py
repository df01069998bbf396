"""The templates, set up once for each language."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from munibudget.web import paths
from munibudget.web.language import NO_FIGURE, Language, address
from munibudget.web.parameters import MAX_QUERY_LETTERS

WEB_DIR = Path(__file__).parent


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
        address=address,
        budget_api=paths.budget_api,
        file_address=paths.file_address,
        no_figure=NO_FIGURE,
        max_query_letters=MAX_QUERY_LETTERS,
    )
    for write in (language.name, language.number, language.shekels, language.round_shekels):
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
    frame = {
        "translation": translation,
        "menu": [],
        "about_url": language.link("about"),
        "home_url": language.link(),
        "search_keeps": {},
        "shows_samples": False,
    }
    return HTMLResponse(_templates(language).get_template(template).render(frame | values), status)


def marked(language: Language, text: str, is_verified: bool) -> Markup:
    """A figure for a sentence, written by the macro that marks every unverified one."""
    macros: Any = _templates(language).get_template("parts/figures.html").module
    return Markup(macros.marked(text, is_verified)).strip()

"""The application: its routes, the headers of every answer, and its error pages."""

import logging
import threading
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import duckdb
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from munibudget.web import api, files
from munibudget.web.boundaries import Areas
from munibudget.web.errors import Refusal, not_found
from munibudget.web.language import Language
from munibudget.web.maps import Atlas
from munibudget.web.pages import (
    about,
    budget,
    category,
    drill,
    home,
    official_topic,
    search,
    side_by_side,
    source,
    town,
)
from munibudget.web.queries.search import label_index
from munibudget.web.rendering import WEB_DIR, render
from munibudget.web.snapshot import LiveDataset, Snapshot

_HEADERS = {
    # Nothing loads from elsewhere and no inline script runs, whatever a label holds.
    "Content-Security-Policy": (
        "default-src 'self'; style-src-attr 'unsafe-inline'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _explain(request: Request, refusal: Refusal) -> Response:
    first = request.scope["path"].lstrip("/").partition("/")[0]
    if first == "api":
        detail = Language("en").say(refusal.key, **refusal.values)
        return JSONResponse({"detail": detail}, refusal.status)
    language = Language("en" if first == "en" else "he")
    return render(request, language, "error.html", refusal.status, refusal=refusal)


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        names = list(dict.fromkeys(str(each["loc"][-1]) for each in error.errors()))
        if error.errors()[0]["loc"] == ("path", "language"):
            return not_found("error.no_such_page")
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, "error.parameter", names=", ".join(names))
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        is_write = status == HTTPStatus.METHOD_NOT_ALLOWED
        return Refusal(status, "error.read_only" if is_write else "error.no_such_page")
    logging.getLogger(__name__).warning("The dataset cannot answer: %s", error)
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "error.old_dataset")


def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError) and request.scope["path"].startswith("/api/"):
        problems = [{key: each[key] for key in ("loc", "msg", "type")} for each in error.errors()]
        return JSONResponse({"detail": problems}, HTTPStatus.UNPROCESSABLE_ENTITY)
    return _explain(request, _refusal_for(error))


def _head_as_get(app: ASGIApp) -> ASGIApp:
    """Link checkers ask with HEAD. The server still sees that, and leaves out the body."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_head = scope.get("method") == "HEAD"
        await app({**scope, "method": "GET"} if is_head else scope, receive, send)

    return answer


def _index_in_background(snapshot: Snapshot) -> None:
    def index() -> None:
        with suppress(duckdb.Error):  # The first search tries again, and reports it.
            label_index(snapshot)

    threading.Thread(target=index, name="label index").start()


def create_app(
    data_dir: Path, areas: Areas | None = None, hosts: Collection[str] | None = None
) -> FastAPI:
    """`hosts` are the names that it answers to; None for any."""
    app = FastAPI(
        title="munibudget",
        summary="Israeli local authorities' budgets. Amounts are shekels.",
        version=version("munibudget"),
        docs_url=None,  # Both of FastAPI's viewers load scripts from elsewhere.
        redoc_url=None,
    )
    app.state.dataset = LiveDataset(data_dir, on_open=_index_in_background)
    app.state.atlas = Atlas(areas or {})
    expected = (Refusal, RequestValidationError, HTTPException)
    for kind in (*expected, duckdb.CatalogException, duckdb.BinderException):
        app.add_exception_handler(kind, _on_error)
    app.add_middleware(_head_as_get)
    app.add_middleware(GZipMiddleware, compresslevel=3)

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        if hosts is not None and request.url.hostname not in hosts:
            response = _explain(request, Refusal(HTTPStatus.BAD_REQUEST, "error.host"))
        else:
            response = await answer(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.get("/", include_in_schema=False)
    def in_hebrew() -> Response:
        return RedirectResponse("/he/")

    app.mount("/static", StaticFiles(directory=WEB_DIR / "static"))
    app.include_router(api.router)
    app.include_router(files.router)
    pages = (home, town, official_topic, budget, drill, category, side_by_side, search, source)
    for page in (*pages, about):
        app.include_router(page.router, prefix="/{language}", include_in_schema=False)
    return app

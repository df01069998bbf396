"""The API's answers: a page of JSON, or all of it as a CSV file. Each says what it ignored."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from http import HTTPStatus
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import Depends, Request, Response
from pydantic import BaseModel
from pydantic_core import to_json

from munibudget.export.text import as_text
from munibudget.web.context import Current
from munibudget.web.errors import Refusal
from munibudget.web.parameters import Paging, Parameters
from munibudget.web.queries.catalog import catalog
from munibudget.web.readable import Sheet
from munibudget.web.records.base import Page

Record = TypeVar("Record", bound=BaseModel)

MAX_CSV_ROWS = 100_000
IGNORED_HEADER = "X-Ignored-Parameters"


def page_of(items: Sequence[Record], offset: int, limit: int) -> Page[Record]:
    shown = list(items[offset : offset + limit])
    return Page(total=len(items), offset=offset, limit=limit, items=shown)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark to mean UTF-8.


def _as_stored(record: type[Record], items: Sequence[Record]) -> list[list[object]]:
    names = [name for name, field in record.model_fields.items() if not field.exclude]
    return [[*names], *([getattr(item, name) for name in names] for item in items)]


def file_name(*parts: object) -> str:
    """Safe in a header and on any disk."""
    text = " ".join(str(part) for part in parts if part).replace("'", "")
    return "-".join(re.findall(r"[A-Za-z0-9_]+", text))[:100]


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


class _Reply:
    def __init__(self, request: Request, snapshot: Current) -> None:
        self._request, self._snapshot = request, snapshot

    def _ignored(self, asked: Parameters) -> list[str]:
        heeded = set(type(asked).model_fields) - asked.idle()
        given = self._request.query_params.items()
        return [name for name, value in given if value and name not in heeded]

    def _answer(self, body: bytes | str, asked: Parameters, name: str = "") -> Response:
        headers = attachment(name) if name else {}
        if ignored := self._ignored(asked):
            headers[IGNORED_HEADER] = ", ".join(map(quote, ignored))
        return Response(body, 200, headers, "text/csv" if name else "application/json")

    def one(self, record: BaseModel) -> Response:
        fields = record.model_dump(mode="json")
        if ignored := self._ignored(Parameters()):
            fields["ignored"] = ignored
        return self._answer(to_json(fields), Parameters())

    def few(self, items: Sequence[BaseModel], asked: Parameters) -> Response:
        return self._answer(to_json(items), asked)

    def listing(self, record: type[Record], items: Sequence[Record], asked: Paging) -> Response:
        return self.paged(record, lambda offset, limit: page_of(items, offset, limit), asked)

    def paged(
        self, record: type[BaseModel], read: Callable[[int, int], Page[Record]], asked: Paging
    ) -> Response:
        """`read` takes an offset and a limit. Its items may hold more than `record` gives out."""
        if asked.format != "json":
            total = read(0, 1).total
            if total > MAX_CSV_ROWS:
                status = HTTPStatus.UNPROCESSABLE_ENTITY
                raise Refusal(status, "error.too_many_rows", most=f"{MAX_CSV_ROWS:,}")
            return self._file(record, read(0, total).items, asked)
        page = read(asked.offset, asked.limit)
        page.ignored = self._ignored(asked)
        if (following := asked.offset + asked.limit) < page.total:
            url = self._request.url.include_query_params(offset=following)
            page.next = f"{self._request.scope['raw_path'].decode()}?{url.query}"
        shown = dict.fromkeys(Page.model_fields, True) | {
            "items": {"__all__": {*record.model_fields}}
        }
        return self._answer(to_json(page, include=shown), asked)

    def _file(self, record: type[BaseModel], items: Sequence[BaseModel], asked: Paging) -> Response:
        path = self._request.scope["path"].removeprefix("/api")
        if asked.format == "csv":
            name = file_name(path, *asked.chosen().values())
            return self._answer(_csv(_as_stored(record, items)), asked, f"{name}.csv")
        sheet = Sheet(catalog(self._snapshot), asked, self._request.path_params)
        name = file_name(*sheet.subject(items), self._request.scope["route"].name)
        rows = sheet.rows(type(items[0]) if items else record, items)
        return self._answer(_csv(rows), asked, f"{name}.csv")


Reply = Annotated[_Reply, Depends()]

"""The way through a long list."""

from dataclasses import dataclass
from typing import Any

from munibudget.web.context import Visit
from munibudget.web.parameters import Paging
from munibudget.web.records.base import Page


@dataclass(frozen=True)
class Pager:
    total: int
    shown: str
    previous: str | None
    next: str | None


def pager(visit: Visit, page: Page[Any], path: str, asked: Paging, anchor: str) -> Pager:
    def at(offset: int) -> str:
        return f"{visit.link(path, **asked.chosen(offset=offset, limit=page.limit))}#{anchor}"

    last, number = page.offset + len(page.items), visit.language.number
    counts = {"first": number(page.offset + 1), "last": number(last), "total": number(page.total)}
    return Pager(
        page.total,
        visit.language.say("common.shown", **counts) if 0 < len(page.items) < page.total else "",
        at(max(0, min(page.offset, page.total) - page.limit)) if page.offset else None,
        at(last) if page.items and last < page.total else None,
    )

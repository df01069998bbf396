"""The dataset as one build left it, and the switch to the next build."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import wraps
from http import HTTPStatus
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from duckdb import DuckDBPyConnection
from pydantic import BaseModel

from extract.errors import UserError
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import DATABASE_NAME, open_dataset
from munibudget.web.errors import Refusal

Record = TypeVar("Record", bound=BaseModel)
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

RESULTS_KEPT = 256


class Snapshot:
    """One build's database. It stays readable for as long as a request holds it."""

    def __init__(self, data: DataDir) -> None:
        self.data = data
        resources = ExitStack()
        self._connection = resources.enter_context(open_dataset(data.root))
        weakref.finalize(self, resources.close)
        self._results: dict[object, OrderedDict[Hashable, Future[Any]]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def cursor(self) -> Iterator[DuckDBPyConnection]:
        """A connection for one thread."""
        with self._connection.cursor() as cursor:
            cursor.execute(f"use {DATABASE_NAME}")
            yield cursor

    def rows(self, query: str, **values: object) -> list[tuple[Any, ...]]:
        with self.cursor() as cursor:
            return cursor.execute(query, values).fetchall()

    def records(self, record: type[Record], query: str, **values: object) -> list[Record]:
        with self.cursor() as cursor:
            result = cursor.execute(query, values)
            names = [column[0] for column in result.description]
            return [record(**dict(zip(names, row, strict=True))) for row in result.fetchall()]

    def remember(self, family: object, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Compute once, though several threads ask at a time. A failure is not kept."""
        with self._lock:
            kept = self._results.setdefault(family, OrderedDict())
            is_first = key not in kept
            result = kept.setdefault(key, Future())
            kept.move_to_end(key)
            if len(kept) > RESULTS_KEPT:
                kept.popitem(last=False)
        if is_first:
            try:
                result.set_result(compute())
            except BaseException as error:
                with self._lock:
                    kept.pop(key, None)
                result.set_exception(error)
        return cast(Result, result.result())


def per_build(
    function: Callable[Concatenate[Snapshot, Arguments], Result],
) -> Callable[Concatenate[Snapshot, Arguments], Result]:
    """Keep a function's recent results until the next build. Callers must not change them."""

    @wraps(function)
    def cached(snapshot: Snapshot, /, *args: Arguments.args, **named: Arguments.kwargs) -> Result:
        key = (args, tuple(named.items()))
        return snapshot.remember(function, key, lambda: function(snapshot, *args, **named))

    return cached


class LiveDataset:
    """A build renames a new file over the old one, so an open file never holds it up."""

    def __init__(self, data_dir: Path, on_open: Callable[[Snapshot], None]) -> None:
        self._data = DataDir.at(data_dir)
        self._on_open = on_open
        self._lock = threading.Lock()
        self._snapshot: Snapshot | None = None
        self._identity: tuple[int, int, int] | None = None

    def current(self) -> Snapshot:
        with self._lock:
            try:
                status = self._data.database.stat()
                identity = (status.st_ino, status.st_mtime_ns, status.st_size)
                if self._snapshot is None or identity != self._identity:
                    self._snapshot = None  # Closes the old file, unless a request still reads it.
                    self._snapshot, self._identity = Snapshot(self._data), identity
                    self._on_open(self._snapshot)
            except (OSError, UserError) as error:
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "error.no_dataset") from error
            return self._snapshot

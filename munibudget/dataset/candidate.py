"""The next dataset, put together beside the live one from batches that dbt built and tested."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from extract.errors import UserError
from extract.run.settings import whole_number_setting
from extract.store.atomic import Seal, Stored, write_atomically
from extract.store.data_dir import DataDir
from munibudget.dataset import line_items
from munibudget.dataset.connection import DATABASE_NAME, connect_in_memory, sql_string
from munibudget.dataset.dbt_child import Failure
from munibudget.dataset.dbt_runner import Dbt, DbtCrash
from munibudget.dataset.merge import merge_authorities

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

DEFAULT_BATCH_SECONDS = 900
MAX_FAILURES_SHOWN = 5
# An id that no authority has: a batch of it alone builds every table, empty.
NO_AUTHORITY = 0
_BUILD = (
    *("build", "--exclude-resource-type", "unit_test"),
    *("--indirect-selection", "empty", "--no-write-json"),
)


def scratch_database(data: DataDir) -> Path:
    """Where dbt works."""
    return data.work / f"{DATABASE_NAME}.duckdb"


class _Reference(Stored):
    """The record of a database that holds only the tables which no document changes."""

    project_key: str = ""
    database: Seal | None = None
    nodes: list[str] = []


@dataclass
class Candidate:
    data: DataDir
    dbt: Dbt
    # Changes with the models, the seeds and the official editions.
    project_key: str

    @property
    def path(self) -> Path:
        return self.data.work / "candidate.duckdb"

    def try_batch(self, muni_ids: Sequence[int]) -> list[Failure]:
        """Build and test some authorities, in a database that has no others."""
        reference, _ = self._reference
        self.clear_scratch()
        scratch_database(self.data).write_bytes(reference)
        seconds = whole_number_setting("MUNIBUDGET_BATCH_SECONDS", DEFAULT_BATCH_SECONDS)
        try:
            return self.dbt.run(
                *_BUILD, "--selector", "batch", muni_ids=muni_ids, time_limit=seconds
            )
        except DbtCrash as crash:
            return [Failure("dbt", f"It {crash.cause}.")]

    @cached_property
    def _reference(self) -> tuple[bytes, set[str]]:
        """The database and its nodes, kept beside dbt's parse cache to spare later builds."""
        path = self.data.root / self.dbt.project.target / "reference.duckdb"
        record = _Reference.load(path.with_suffix(".json"))
        if record.project_key != self.project_key or not (
            record.database and record.database.holds_for(path)
        ):
            self._build_in_scratch("reference")
            write_atomically(path, scratch_database(self.data).read_bytes())
            record = _Reference(
                project_key=self.project_key,
                database=Seal.of(path),
                nodes=sorted(self.dbt.nodes(selected=True)),
            )
            record.save(path.with_suffix(".json"))
        return path.read_bytes(), set(record.nodes)

    def _build_in_scratch(self, selector: str, start: Path | None = None) -> None:
        self.clear_scratch()
        if start:
            start.replace(scratch_database(self.data))
        if failures := self.dbt.run(*_BUILD, "--selector", selector):
            raise self.stopped_by(failures)
        with _failing_clearly(), self._scratch():
            pass  # Opening it empties its write-ahead log into the file.

    def clear_scratch(self) -> None:
        for path in self.data.work.glob(f"{scratch_database(self.data).name}*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def keep_batch(self, muni_ids: Sequence[int]) -> None:
        """Take in the batch that has just passed."""
        built = scratch_database(self.data)
        with _failing_clearly():
            with self._scratch() as connection:
                line_items.write_line_items(connection, muni_ids, self.data.work / "analysis")
            if self.path.exists():
                merge_authorities(self.path, built, muni_ids)
            else:
                built.replace(self.path)

    def build_the_rest(self) -> None:
        """What selectors.yml does not name, such as a user's model, sees the whole dataset."""
        _, in_reference = self._reference
        if self.dbt.nodes(selected=False) - in_reference:
            self._build_in_scratch("whole_dataset", start=self.path)
            scratch_database(self.data).replace(self.path)

    @contextmanager
    def _scratch(self) -> Iterator["DuckDBPyConnection"]:
        with connect_in_memory(self.data.work / "spill") as connection:
            database = sql_string(scratch_database(self.data))
            connection.execute(f"attach {database} as {DATABASE_NAME}")
            connection.execute(f"use {DATABASE_NAME}")
            connection.execute("checkpoint")  # dbt tries this too, but hides a failure.
            yield connection

    def authorities_at_fault(self, failure: Failure) -> list[int]:
        """Those that a failed test's rows name. Not every test's do."""
        import duckdb

        if failure.failing_rows_sql is not None:
            with suppress(duckdb.Error), self._scratch() as connection:
                query = f"select distinct muni_id from ({failure.failing_rows_sql}\n) order by 1"
                return [muni_id for (muni_id,) in connection.execute(query).fetchall()]
        return []

    def stopped_by(self, failures: Sequence[Failure], remedy: str = "") -> UserError:
        lines = ["The new dataset did not pass dbt, so the last good one stays."]
        for failure in failures[:MAX_FAILURES_SHOWN]:
            at_fault = self.authorities_at_fault(failure)[:10]
            place = f" for authority {', '.join(map(str, at_fault))}" if at_fault else ""
            lines.append(f"  The {failure.title} failed{place}: {failure.message.strip()}")
        lines.append(
            f"The log is {self.data.logs / 'dbt.log'}, and the unfinished tables are in "
            f"{scratch_database(self.data)}. {remedy}".strip()
        )
        return UserError("\n".join(lines))


@contextmanager
def _failing_clearly() -> Iterator[None]:
    import duckdb

    try:
        yield
    except duckdb.Error as error:
        raise UserError(f"The new dataset could not be written: {error}") from error

"""A publish, from first to last. Only its last step changes anything that a reader can see."""

import re
import uuid
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psycopg
from duckdb import DuckDBPyConnection

from extract.errors import UserError
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import sql_name
from munibudget.dataset.dbt_child import POSTGRES, Failure
from munibudget.dataset.dbt_runner import Dbt, DbtProject
from munibudget.publish.landing import drop_landing, land_plan, land_rows
from munibudget.publish.plan import Options, Plan, make_plan
from munibudget.publish.published import read_published, relations_in
from munibudget.publish.server import (
    Address,
    Connection,
    connect,
    dbt_environment,
    parse_url,
    place_of,
)
from munibudget.publish.source import Table, audited_dataset, read_contents, tables_of
from munibudget.upgrade import upgrade

# The first half of our advisory locks' key: "muni" in ASCII. The second is the schema's.
LOCK_CLASS = 0x6D756E69
SWAP_MODEL = "munibudget_publication"
# Stages the tables and views, and runs the Postgres tests. A view's DuckDB tests are left out.
AUDIT = (
    *("build", "--select", "tag:postgres", "--exclude", SWAP_MODEL),
    *("--indirect-selection", "empty", "--exclude-resource-type", "unit_test"),
)
SWAP = ("run", "--select", SWAP_MODEL)
NOTHING_CHANGED = "Postgres holds what it held before."
_NOISE = re.compile(r"\w+ Error( in |$)|compiled code at |> |LINE \d+:|\^|CONTEXT:|HINT:")
# A role's own limits are meant for queries.
NO_TIME_LIMITS = (
    "set local statement_timeout = 0; set local lock_timeout = 0;"
    "set local idle_in_transaction_session_timeout = 0"
)


def publish(
    data_dir: Path,
    database_url: str,
    schema: str | None = None,
    options: Options | None = None,
    *,
    reporter: Reporter | None = None,
) -> Plan:
    """Bring Postgres up to date with the data directory's dataset, and say what that took."""
    address, reporter = parse_url(database_url, schema), reporter or Reporter()
    upgrade(data_dir, reporter)
    with (
        audited_dataset(data_dir, reporter) as dataset,
        Publisher(address, DataDir.at(data_dir).root) as publisher,
    ):
        return publisher.publish(dataset, options, reporter)


class Publisher:
    """Publishes to one schema. dbt starts when needed, with its cache and logs in `folder`."""

    def __init__(self, address: Address, folder: Path, project: DbtProject | None = None) -> None:
        self._address, self._schema = address, address.schema
        self._dbt = Dbt(project or DbtProject(), folder, output=POSTGRES)
        self._tables: list[Table] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._dbt.close()

    def publish(
        self,
        dataset: DuckDBPyConnection,
        options: Options | None = None,
        reporter: Reporter | None = None,
    ) -> Plan:
        options, reporter = options or Options(), reporter or Reporter()
        self._tables = tables_of(dataset, self._dbt.project)
        try:
            if options.dry_run:
                with connect(self._address) as postgres, self._transaction(postgres, to_read=True):
                    return self._plan(postgres, dataset, options)
            with self._sole_publisher(reporter) as lock:
                return self._publish(lock, dataset, options, reporter)
        except psycopg.Error as error:
            raise UserError(f"Cannot publish: {_cause(str(error))}. {NOTHING_CHANGED}") from None

    def _plan(self, postgres: Connection, dataset: DuckDBPyConnection, options: Options) -> Plan:
        published = read_published(postgres, self._schema, self._tables)
        local = read_contents(dataset, self._tables, self._dbt.project_key)
        return make_plan(local, published, options, place_of(postgres, self._schema))

    def _publish(
        self, lock: Connection, dataset: DuckDBPyConnection, options: Options, reporter: Reporter
    ) -> Plan:
        run_id = uuid.uuid4().hex
        with connect(self._address) as postgres, self._transaction(postgres):
            drop_landing(postgres, self._schema)  # A killed publisher leaves its own behind.
            plan = self._plan(postgres, dataset, options)
            if not plan.has_work:
                return plan
            land_plan(postgres, self._schema, self._tables, plan, run_id)
            self._start_dbt(postgres)
            land_rows(postgres, dataset, self._tables, plan, reporter)
            # If the lock was lost, another publisher may have outdated the plan. After this
            # commit none can without dropping the landing, which dbt would notice.
            lock.execute("select")
        try:
            reporter.begin("Testing", 1)
            self._run(AUDIT, run_id)
            reporter.begin("Swapping", 1)
            self._swap(run_id)
        except UserError:
            self._clean_up(run_id)
            raise
        except KeyboardInterrupt:
            self._dbt.close()  # The next publish drops the landing, once the server lets go of it.
            raise
        self._clean_up(run_id)
        return plan

    def _start_dbt(self, postgres: Connection) -> None:
        self._dbt.settings = dbt_environment(postgres, self._schema)
        try:
            self._dbt.start()
        except OSError as error:
            raise UserError(
                f"Cannot write dbt's logs in {self._dbt.folder}: {error.strerror}. "
                "Publish from a data directory that you may write in."
            ) from error

    def _run(self, arguments: Sequence[str], run_id: str) -> None:
        quiet = ("--no-write-json", "--no-populate-cache")
        if failures := self._dbt.run(*arguments, *quiet, variables={"MUNIBUDGET_RUN_ID": run_id}):
            raise UserError(f"Cannot publish: {_describe(failures)}. {NOTHING_CHANGED}")

    def _swap(self, run_id: str) -> None:
        try:
            self._run(SWAP, run_id)
        except UserError:
            # A connection can break after its commit has arrived, so only the server knows.
            if not self._was_committed(run_id):
                raise

    def _was_committed(self, run_id: str) -> bool:
        try:
            with connect(self._address) as postgres, self._transaction(postgres):
                drop_landing(postgres, self._schema, run_id)  # Waits for the swap to end.
                query = f"select 1 from {SWAP_MODEL} where run_id = %s"
                return SWAP_MODEL in relations_in(postgres, self._schema) and bool(
                    postgres.execute(query, [run_id]).fetchall()
                )
        except (psycopg.Error, UserError):
            raise UserError(
                "The server was lost during the swap. It holds either the old dataset or the new, "
                "whole. Publish again when it is back."
            ) from None

    def _clean_up(self, run_id: str) -> None:
        """If this fails, the next publish does it."""
        with (
            suppress(psycopg.Error, UserError),
            connect(self._address) as postgres,
            self._transaction(postgres),
        ):
            drop_landing(postgres, self._schema, run_id)

    @contextmanager
    def _transaction(self, postgres: Connection, *, to_read: bool = False) -> Iterator[None]:
        """Whatever defaults the role has. A writer must see what was committed while it waited."""
        mode = "repeatable read, read only" if to_read else "read committed"
        with postgres.transaction():
            postgres.execute(
                f"set transaction isolation level {mode};"
                f"set local search_path = {sql_name(self._schema)};"
                f"set local timezone = 'UTC'; {NO_TIME_LIMITS}"
            )
            yield

    @contextmanager
    def _sole_publisher(self, reporter: Reporter) -> Iterator[Connection]:
        """A transaction holds the lock, since behind a pooler a session's would outlive us."""
        key = f"{LOCK_CLASS}, {zlib.crc32(self._schema.encode()) >> 1}"
        lock = connect(self._address)
        try:
            lock.execute(f"begin isolation level read committed; {NO_TIME_LIMITS}")
            if lock.execute(f"select pg_try_advisory_xact_lock({key})").fetchone() != (True,):
                reporter.notice(f"Waiting for another publish to schema {self._schema} to end.")
                lock.execute(f"select pg_advisory_xact_lock({key})")
            yield lock
        finally:
            lock.close()


def _describe(failures: Sequence[Failure]) -> str:
    if tests := sorted(failure.name for failure in failures if failure.failing_rows_sql):
        return f"the rows fail {' and '.join(tests)} in Postgres"
    return _cause(failures[0].message)


def _cause(message: str) -> str:
    """The server's own words on one line, without dbt's heading, call stack or quoted SQL."""
    lines = (line.strip() for line in message.splitlines())
    return " ".join(line for line in lines if line and not _NOISE.match(line)).rstrip(".")

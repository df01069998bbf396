"""The DuckDB side of a publish: proof that it passed its tests, its fingerprints and its rows."""

import fcntl
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from duckdb import CatalogException, DuckDBPyConnection

from extract.errors import UserError
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import open_dataset, sql_name
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import BuiltState
from munibudget.publish.migrations import current_version
from munibudget.publish.plan import BUDGETS_QUERY, Budget, Contents
from munibudget.relations import published_tables

BATCH_ROWS = 50_000
# Publishing only scans, so DuckDB needs no more than this, and would fill more with its cache.
MEMORY_LIMIT = "256MB"
# The types that Postgres knows by another name. The dataset's times are UTC.
POSTGRES_TYPES = {
    "VARCHAR": "text",
    "DOUBLE": "double precision",
    "FLOAT": "real",
    "TINYINT": "smallint",
    "HUGEINT": "numeric",
    "UBIGINT": "numeric",
    "TIMESTAMP": "timestamptz",
}


@dataclass(frozen=True)
class Table:
    """A DuckDB relation that is copied to a Postgres table of the same name."""

    name: str
    # Each one's type in Postgres.
    columns: Mapping[str, str]
    # The column that names a row's budget. With none, the table is landed whole.
    budget_column: str | None
    # Which of its rows stay depends on the budgets, so every publish looks at it.
    serves_budgets: bool = False


@contextmanager
def audited_dataset(data_dir: Path, reporter: Reporter) -> Iterator[DuckDBPyConnection]:
    """The dataset, if it is byte for byte what a build tested. A later build does not change it."""
    data = DataDir.at(data_dir)
    with ExitStack() as stack:
        with _between_builds(data, reporter):
            dataset = stack.enter_context(open_dataset(data_dir))
            state = BuiltState.load(data.cache / "dataset.json")
            seal = state.database
            if seal is None or not seal.holds_for(data.database) or _has_log(data):
                raise UserError(
                    f"{data.database} is not as `munibudget build` left it, so it may not pass "
                    "the dbt tests. Run `munibudget build`, then publish."
                )
        if not state.project_key.startswith(DbtProject().fingerprint()):
            raise UserError(
                f"{data.database} was built with other models than this munibudget has. "
                "Run `munibudget build`, then publish."
            )
        dataset.execute(f"set memory_limit = '{MEMORY_LIMIT}'")
        yield dataset


def _has_log(data: DataDir) -> bool:
    """Changes that another program has not yet written into the file itself."""
    log = Path(f"{data.database}.wal")
    return log.is_file() and log.stat().st_size > 0


@contextmanager
def _between_builds(data: DataDir, reporter: Reporter) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(FileNotFoundError, NotADirectoryError):  # No build has ever run here.
            lock = stack.enter_context((data.root / ".lock").open("rb"))
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                reporter.notice(f"Waiting for the build in {data.root} to end.")
                fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def tables_of(dataset: DuckDBPyConnection, project: DbtProject) -> list[Table]:
    tables = []
    for name, meta in published_tables(project.root).items():
        columns = _columns_of(dataset, name)
        budget_column = meta.get("budget_column", "budget_id" if "budget_id" in columns else None)
        tables.append(Table(name, columns, budget_column, "retire_if" in meta))
    return tables


def _columns_of(dataset: DuckDBPyConnection, table: str) -> dict[str, str]:
    try:
        described = dataset.execute(f"describe {sql_name(table)}").fetchall()
    except CatalogException:
        raise UserError(
            f"The dataset has no table {table}. Run `munibudget build`, then publish."
        ) from None
    return {name: POSTGRES_TYPES.get(kind, kind) for name, kind, *_ in described}


def read_contents(
    dataset: DuckDBPyConnection, tables: Sequence[Table], project_key: str
) -> Contents:
    fingerprints = {table.name: "" for table in tables}
    digests: dict[int, list[object]] = defaultdict(list)
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    for table in tables:
        columns = table.columns
        # A sum of row hashes is the same in any order, and takes no memory. DuckDB's own hash()
        # is quicker, but collides on texts that differ in two letters.
        groups = dataset.execute(
            f"select {table.budget_column or 'null'}, count(*), "
            f"sum(md5_number_lower(to_json(row({', '.join(map(sql_name, columns))})))) "
            f"from {sql_name(table.name)} group by 1"
        ).fetchall()
        if table.budget_column is None:
            fingerprints[table.name] = _digest([columns, groups]) if groups else ""
            continue
        for budget_id, count, total in groups:
            counts[budget_id][table.name] = count
            digests[budget_id] += [table.name, columns, count, total]
    budgets = {
        row[0]: Budget.of(row, _digest(digests[row[0]]), counts[row[0]])
        for row in dataset.execute(BUDGETS_QUERY).fetchall()
    }
    return Contents(budgets, fingerprints, project_key, current_version())


def _digest(parts: list[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def rows_of(
    dataset: DuckDBPyConnection, table: Table, budget_ids: Sequence[int]
) -> Iterator[pa.RecordBatch]:
    """Postgres text cannot hold NUL, so that one character becomes U+FFFD."""
    values = [
        f"replace({sql_name(name)}, chr(0), chr(65533))" if kind == "text" else sql_name(name)
        for name, kind in table.columns.items()
    ]
    query = f"select {', '.join(values)} from {sql_name(table.name)}"
    if table.budget_column:
        query += f" where {table.budget_column} in ({', '.join(map(str, budget_ids)) or 'null'})"
    yield from dataset.sql(query).to_arrow_reader(BATCH_ROWS)

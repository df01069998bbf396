"""A dataset that a test may edit, and ways to look at Postgres and to hold a publish midway."""

import math
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import compress

import duckdb
import psycopg

from extract.run.reporting import Reporter
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.publish import Options, Publisher
from munibudget.publish.source import tables_of
from munibudget.relations import published_tables, published_views
from tests.support.postgres_server import ROLE, Server

TABLES = list(published_tables())
DIMONA, ARAD, ROSH_PINNA = 22002026, 25602026, 262026
PAUSE_LOCK = 7


@contextmanager
def editable_copy(data_dir):
    """Three of the samples, as a user's own budgets, with every fifth figure of their history."""
    with open_dataset(data_dir) as built, duckdb.connect(config={"threads": 1}) as copy:
        for table in tables_of(built, DbtProject()):
            query = f"from {table.name}"
            if table.budget_column:
                query += f" where {table.budget_column} in {(DIMONA, ARAD, ROSH_PINNA)}"
            elif {"muni_id", "fiscal_year"} <= table.columns.keys():
                query += f" where muni_id = {ARAD // 10000}"
            if table.name == "budget_history":
                query += " and id % 5 = 0"
            copy.from_arrow(built.sql(query).to_arrow_table()).create(table.name)
        copy.execute("update budget set is_sample = false")
        yield copy


def delete_budget(dataset, budget_id, keep=()):
    for table in tables_of(dataset, DbtProject()):
        if table.budget_column and table.name not in keep:
            dataset.execute(f"delete from {table.name} where {table.budget_column} = {budget_id}")


def empty_budget(dataset, budget_id, status):
    delete_budget(dataset, budget_id, keep=["budget"])
    dataset.execute(
        "update budget set status = ?, income_total = null, expense_total = null where id = ?",
        [status, budget_id],
    )


def scale_budgets(dataset, factor, where="true"):
    dataset.execute(
        f"update budget set income_total = income_total * {factor}, "
        f"expense_total = expense_total * {factor} where {where};"
        f"update budget_line_item set amount = amount * {factor} "
        f"where budget_id in (select id from budget where {where})"
    )


def rows_in(connection, name, columns="*", where="true"):
    """Alike from either engine: a time loses its zone, which is UTC."""
    return Counter(
        tuple(value.replace(tzinfo=None) if hasattr(value, "tzinfo") else value for value in row)
        for row in connection.execute(f'select {columns} from "{name}" where {where}').fetchall()
    )


def assert_alike(postgres, dataset):
    """In every published table and view, for the authorities that have a budget."""
    for name in [*TABLES, *published_views()]:
        columns = dataset.table(name).columns
        listed = ", ".join(f'"{column}"' for column in columns)
        where = "muni_id in (select muni_id from budget)" if "muni_id" in columns else "true"
        held, wanted = (_split(rows_in(each, name, listed, where)) for each in (postgres, dataset))
        assert [exact for exact, _ in held] == [exact for exact, _ in wanted], name
        for (exact, ours), (_, theirs) in zip(held, wanted, strict=True):
            assert all(map(_is_close, ours, theirs)), (name, exact, ours, theirs)


def _split(rows):
    """Each row's exact values, and its fractions: the engines divide to different precisions."""

    def parts(row):
        is_fraction = [isinstance(value, float | Decimal) for value in row]
        exact = repr([each for each, is_so in zip(row, is_fraction, strict=True) if not is_so])
        return exact, [float(each) for each in compress(row, is_fraction)]

    return sorted(map(parts, rows.elements()))


_is_close = partial(math.isclose, rel_tol=1e-12, abs_tol=1e-12)


def contents_of(connection):
    return {name: rows_in(connection, name) for name in TABLES}


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.05)
    return found


@dataclass
class Rig:
    server: Server
    url: str
    publisher: Publisher
    dataset: duckdb.DuckDBPyConnection

    @property
    def database(self):
        return self.url.rpartition("/")[2]

    def recreate_database(self, template):
        with self.server.as_superuser() as admin:
            admin.execute(f"drop database {self.database} with (force)")
            admin.execute(f"create database {self.database} owner {ROLE} template {template}")

    def connect(self):
        return psycopg.connect(self.url, autocommit=True, options="-c timezone=UTC")

    def as_superuser(self):
        return self.server.as_superuser(self.database)

    def query(self, sql):
        with self.connect() as postgres:
            cursor = postgres.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def publish(self, **options):
        return self.publisher.publish(self.dataset, Options(**options))

    def contents(self):
        with self.connect() as postgres:
            return contents_of(postgres)

    def holds_the_dataset(self):
        return self.contents() == contents_of(self.dataset)

    def row_versions(self, table, where="true"):
        """These change with any write, even of equal values."""
        return set(self.query(f"select xmin::text, ctid::text from {table} where {where}"))

    def scratch_tables(self):
        return self.query("select relname from pg_class where relname like 'munibudget_land%'")

    @contextmanager
    def paused_at(self, step):
        """`step` makes a trigger that calls `pause`. Gives a way to await the paused pid."""
        body = f"$$begin perform pg_advisory_xact_lock({PAUSE_LOCK}); return {{}}; end$$"
        waiting = f"""
            select pid from pg_locks where locktype = 'advisory' and objid = {PAUSE_LOCK}
                and not granted
        """
        kind, result = ("event_trigger", "") if "event trigger" in step else ("trigger", "null")
        with self.as_superuser() as admin:
            admin.execute(
                f"create function pause() returns {kind} language plpgsql as {body.format(result)};"
                f"{step} execute function pause(); select pg_advisory_lock({PAUSE_LOCK})"
            )
            yield lambda: wait_for(lambda: admin.execute(waiting).fetchone())[0]
            admin.execute(f"select pg_advisory_unlock({PAUSE_LOCK})")
            admin.execute("drop function pause cascade")


class AtStage(Reporter):
    def __init__(self, stage, action):
        self.stage, self.action = stage, action

    def begin(self, stage, total):
        if stage == self.stage:
            self.action()


def after(event, table):
    return f"create trigger pause after {event} on {table}"


def after_command(tag):
    return f"create event trigger pause on ddl_command_end when tag in ('{tag}')"


AT_COMMIT = (
    "create constraint trigger pause after insert on munibudget_publication "
    "initially deferred for each row"
)

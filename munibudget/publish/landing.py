"""Copying a plan and its rows into scratch tables beside the published ones, for dbt to take up.

A schema has one landing at a time. It carries its run's id, which dbt checks at each step.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyarrow import csv

from extract.errors import UserError
from extract.run.reporting import Reporter
from munibudget.dataset.connection import sql_name, sql_string
from munibudget.publish.migrations import migrations_after
from munibudget.publish.plan import Action, Plan
from munibudget.publish.privileges import PUBLISHED, revocation
from munibudget.publish.published import relations_in
from munibudget.publish.server import Connection
from munibudget.publish.source import Table, rows_of

# dbt_project/macros/publish/landing.sql knows the tables by these prefixes.
ROWS_PREFIX, PLAN_PREFIX = "munibudget_landed_", "munibudget_landing_"
RUN_TABLE = f"{PLAN_PREFIX}run"
PLAN_TABLES = {
    "run": {
        "run_id": "text",
        "schema_version": "integer",
        "munibudget_version": "text",
        "project_key": "text",
        "is_forced": "boolean",
    },
    "budget": {"budget_id": "bigint primary key", "fingerprint": "text", "is_removed": "boolean"},
    "step": {"kind": "text", "name": "text", "query": "text", "position": "serial"},
}


def drop_landing(postgres: Connection, schema: str, run_id: str | None = None) -> None:
    """Drop that run's landing, or with no id any. A swap that is under way ends first."""
    present = relations_in(postgres, schema)
    if RUN_TABLE not in present:
        return
    postgres.execute(f"lock table {RUN_TABLE}")
    if run_id is None or postgres.execute(f"select run_id from {RUN_TABLE}").fetchall() == [
        (run_id,)
    ]:
        names = [PLAN_PREFIX + name for name in PLAN_TABLES]
        names += [name for name in present if name.startswith(ROWS_PREFIX)]
        postgres.execute(f"drop table if exists {', '.join(map(sql_name, names))}")


def land_plan(
    postgres: Connection, schema: str, tables: Sequence[Table], plan: Plan, run_id: str
) -> None:
    _prepare_schema(postgres, schema)
    local = plan.local
    rows: dict[str, Sequence[tuple[object, ...]]] = {
        "run": [
            (run_id, local.schema_version, version("munibudget"), local.project_key, plan.is_forced)
        ],
        "budget": [
            (change.budget.id, change.budget.fingerprint, change.action is Action.REMOVE)
            for change in plan.writes
        ],
        "step": [
            *(("migration", *each) for each in migrations_after(plan.published.schema_version)),
            *(("plan", table.name, _plan_for(table, plan)) for table in tables),
            ("closing", "privileges", revocation(PUBLISHED)),
        ],
    }
    for name, columns in PLAN_TABLES.items():
        _create(postgres, PLAN_PREFIX + name, columns)
        given = ", ".join(column for column, kind in columns.items() if kind != "serial")
        with postgres.cursor().copy(f"copy {PLAN_PREFIX}{name} ({given}) from stdin") as stream:
            for row in rows[name]:
                stream.write_row(row)
    postgres.execute(f"analyze {PLAN_PREFIX}budget")


def _plan_for(table: Table, plan: Plan) -> str:
    return json.dumps(
        {
            "budget_column": table.budget_column,
            "fingerprint": plan.local.tables[table.name],
            "is_written": _is_written(table, plan),
        }
    )


def _is_written(table: Table, plan: Plan) -> bool:
    return bool(table.budget_column) or table.serves_budgets or table.name in plan.stale_tables


def land_rows(
    postgres: Connection,
    dataset: DuckDBPyConnection,
    tables: Sequence[Table],
    plan: Plan,
    reporter: Reporter,
) -> None:
    budgets = [change.budget for change in plan.having(Action.ADD, Action.REPLACE)]
    reporter.begin("Copying", sum(sum(budget.row_counts.values()) for budget in budgets))
    for table in tables:
        _create(postgres, ROWS_PREFIX + table.name, table.columns)
        if not _is_written(table, plan):
            continue
        for batch in rows_of(dataset, table, [budget.id for budget in budgets]):
            # A COPY for each batch, or the client would buffer all that a slow server leaves.
            copy_csv(postgres, ROWS_PREFIX + table.name, [as_csv(batch)])
            reporter.advance(batch.num_rows if table.budget_column else 0)


def as_csv(batch: pa.RecordBatch) -> memoryview:
    """Arrow quotes all text and leaves a null bare, which is how COPY tells it from ''."""
    sink = pa.BufferOutputStream()
    csv.write_csv(batch, sink, csv.WriteOptions(include_header=False))
    return memoryview(sink.getvalue()).cast("B")


def copy_csv(postgres: Connection, table: str, chunks: Iterable[memoryview]) -> None:
    with postgres.cursor().copy(f"copy {sql_name(table)} from stdin (format csv)") as stream:
        for chunk in chunks:
            stream.write(chunk)


def _create(postgres: Connection, table: str, columns: Mapping[str, str]) -> None:
    listed = ", ".join(f"{sql_name(name)} {kind}" for name, kind in columns.items())
    postgres.execute(f"create unlogged table {sql_name(table)} ({listed})")
    # With no policy this shuts out all but the owner, whatever a service grants on new tables.
    postgres.execute(f"alter table {sql_name(table)} enable row level security")
    # Row security does not stop a truncate or a trigger.
    postgres.execute(revocation(f"{sql_string(sql_name(table))}::regclass"))


def _prepare_schema(postgres: Connection, schema: str) -> None:
    query = """
        select
            (select has_schema_privilege(oid, 'create') from pg_namespace where nspname = %s),
            has_database_privilege(current_database(), 'create'),
            current_user
    """
    ((in_schema, in_database, role),) = postgres.execute(query, [schema]).fetchall()
    if in_schema is None and in_database:
        postgres.execute(f"create schema {sql_name(schema)}")
    elif not in_schema:
        grant = (
            f"create schema {sql_name(schema)} authorization {sql_name(role)}"
            if in_schema is None
            else f"grant usage, create on schema {sql_name(schema)} to {sql_name(role)}"
        )
        raise UserError(
            f"The role {role} may not create tables in the schema {schema}. "
            f"Give another --schema, or have the database's owner run: {grant}"
        )

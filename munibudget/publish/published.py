"""Reading what Postgres holds now, and refusing a schema that is not ours to change."""

from collections import defaultdict
from collections.abc import Sequence

from extract.errors import UserError
from munibudget.dataset.connection import sql_name
from munibudget.publish.migrations import current_version
from munibudget.publish.plan import BUDGETS_QUERY, Budget, Contents
from munibudget.publish.privileges import writers
from munibudget.publish.server import Connection
from munibudget.publish.source import Table

# What dbt_project/macros/publish/bookkeeping.sql creates.
BOOKKEEPING = {"munibudget_publication", "munibudget_relation", "munibudget_budget"}


def relations_in(postgres: Connection, schema: str) -> dict[str, int]:
    """Each name's oid. Indexes and sequences take up a name as tables do."""
    query = """
        select relname, pg_class.oid from pg_class
        inner join pg_namespace on relnamespace = pg_namespace.oid
        where nspname = %s
    """
    return dict(postgres.execute(query, [schema]).fetchall())


def read_published(postgres: Connection, schema: str, tables: Sequence[Table]) -> Contents:
    """The caller's transaction has `schema` as its search path."""
    present = relations_in(postgres, schema)
    names = {table.name for table in tables}
    if not present.keys() >= BOOKKEEPING:
        _refuse_foreign(present.keys() & (names | BOOKKEEPING), schema)
        return Contents()

    query = "select schema_version, project_key from munibudget_publication"
    version, project_key = postgres.execute(query).fetchone() or (None, "")
    if version is not None and version > current_version():
        raise UserError(
            f"The schema {schema} has version {version}, and this munibudget writes version "
            f"{current_version()}. Upgrade munibudget."
        )
    query = "select relation::oid, fingerprint from munibudget_relation"
    registered: dict[int, str] = dict(postgres.execute(query).fetchall())
    ours = {name: registered[oid] for name, oid in present.items() if oid in registered}
    _refuse_foreign((present.keys() & names) - ours.keys(), schema)
    if len(ours) < len(registered):
        project_key = ""  # Someone has dropped a table or a view, so the project is applied again.
    budgets = _budgets(postgres, tables, set(ours)) if "budget" in ours else {}
    return Contents(budgets, ours, project_key, version, writers(postgres))


def _refuse_foreign(names: set[str], schema: str) -> None:
    if names:
        raise UserError(
            f"The schema {schema} already has {', '.join(sorted(names))}, which munibudget did not "
            "create. Nothing was changed. Give another --schema, or rename what is there."
        )


def _budgets(postgres: Connection, tables: Sequence[Table], present: set[str]) -> dict[int, Budget]:
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    for table in tables:
        if table.budget_column and table.name in present:
            query = f"select {table.budget_column}, count(*) from {sql_name(table.name)} group by 1"
            for budget_id, count in postgres.execute(query):
                counts[budget_id][table.name] = count
    query = "select budget_id, fingerprint from munibudget_budget"
    keys: dict[int, str] = dict(postgres.execute(query).fetchall())
    rows = postgres.execute(BUDGETS_QUERY)
    return {row[0]: Budget.of(row, keys.get(row[0]), counts[row[0]]) for row in rows}

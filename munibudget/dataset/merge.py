"""Replacing some authorities' rows in one database with their rows in another."""

from collections.abc import Sequence
from pathlib import Path

from munibudget.dataset.connection import connect_in_memory, sql_name, sql_string

_TABLES_OF_THE_BATCH = """
select schema_name, table_name, bool_or(column_name = 'muni_id')
from duckdb_tables()
inner join duckdb_columns() using (database_name, schema_name, table_name)
where database_name = 'batch'
group by all
"""
_BEYOND_THE_BATCH = """
with relations as (from information_schema.tables)
select table_schema, table_name, if(table_type = 'VIEW', 'view', 'table')
from (from relations where table_catalog = 'target')
anti join (from relations where table_catalog = 'batch') using (table_schema, table_name)
"""


def merge_authorities(target: Path, batch: Path, muni_ids: Sequence[int]) -> None:
    """What the batch lacks was built on the whole dataset, so it is out of date and is dropped."""
    in_batch = f"where muni_id in ({', '.join(map(str, muni_ids))})"
    with connect_in_memory(target.parent / "spill") as connection:
        connection.execute("set fsync_mode = 'none'")  # It is flushed once, before it goes live.
        connection.execute(f"attach {sql_string(target)} as target")
        connection.execute(f"attach {sql_string(batch)} as batch (read_only)")
        connection.begin()
        for schema, name, kind in connection.execute(_BEYOND_THE_BATCH).fetchall():
            connection.execute(f"drop {kind} target.{sql_name(schema)}.{sql_name(name)}")
        for schema, name, has_muni_id in connection.execute(_TABLES_OF_THE_BATCH).fetchall():
            table, rows = f"{sql_name(schema)}.{sql_name(name)}", in_batch if has_muni_id else ""
            connection.execute(f"delete from target.{table} {rows}")
            connection.execute(f"insert into target.{table} from batch.{table} {rows}")
        connection.commit()
        connection.execute("checkpoint target")

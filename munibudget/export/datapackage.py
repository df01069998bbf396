"""A Frictionless tabular data package: CSV files and the descriptor that types and links them."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from extract.store.atomic import write_json
from munibudget.export.flat_files import write_csv
from munibudget.export.notes import CREDITS, READING_NOTE
from munibudget.export.tables import Table

DESCRIPTOR = "datapackage.json"
FIELD_TYPES = {
    "VARCHAR": "string",
    "BOOLEAN": "boolean",
    **dict.fromkeys(("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"), "integer"),
    **dict.fromkeys(("DECIMAL", "FLOAT", "DOUBLE"), "number"),
    "DATE": "date",
    "TIMESTAMP": "datetime",
}
REFERENCES = {
    "muni_id": ("muni", "muni_id"),
    "budget_id": ("budget", "id"),
    "classification_code": ("classification_code", "code"),
}


def write_datapackage(dataset: DuckDBPyConnection, tables: Sequence[Table], folder: Path) -> None:
    names = {table.name for table in tables}
    resources = []
    for table in tables:
        path = folder / f"{table.name}.csv"
        write_csv(dataset, table, path, for_excel=False)
        resources.append(_resource(table, path, names))
    descriptor = {
        "profile": "tabular-data-package",
        "name": "munibudget",
        "title": "Budgets of Israeli local authorities",
        "description": f"{READING_NOTE} Text that a spreadsheet would take for a formula has an "
        "apostrophe put before it.",
        "generator": f"munibudget {version('munibudget')}",
        "sources": [{"title": credit} for credit in CREDITS],
        "resources": resources,
    }
    write_json(folder / DESCRIPTOR, descriptor)


def _resource(table: Table, path: Path, exported: set[str]) -> dict[str, Any]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "description": table.description,
        "path": path.name,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "bytes": path.stat().st_size,
        "hash": f"sha256:{digest}",
        "dialect": {"delimiter": ",", "doubleQuote": True, "skipInitialSpace": False},
        "schema": _schema(table, exported),
    }


def _schema(table: Table, exported: set[str]) -> dict[str, Any]:
    fields, references = [], []
    for column in table.columns:
        field_type = FIELD_TYPES.get(column.duckdb_type.partition("(")[0], "any")
        fields.append({"name": column.name, "type": field_type, "description": column.description})
        parent, key = REFERENCES.get(column.name, (None, None))
        if parent in exported and parent != table.name:
            references.append(
                {"fields": [column.name], "reference": {"resource": parent, "fields": [key]}}
            )
    schema = {"fields": fields, "primaryKey": table.key, "foreignKeys": references}
    return {name: value for name, value in schema.items() if value}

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
    "comparable_code": ("classification_code", "code"),
}


def write_datapackage(dataset: DuckDBPyConnection, tables: Sequence[Table], folder: Path) -> None:
    names = {table.name for table in tables}
    resources = []
    for table in tables:
        path = folder / f"{table.name}.csv"
        write_csv(dataset, table, path, for_excel=False)
        resources.append(_resource(table, path, _references(dataset, table, names)))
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


def _references(dataset: DuckDBPyConnection, table: Table, exported: set[str]) -> list[object]:
    """Those that hold. The official figures, for one, go back to councils that have closed."""
    references: list[object] = []
    for column in table.columns:
        parent, key = REFERENCES.get(column.name, (None, None))
        strays = f"from {table.name} where {column.name} not in (select {key} from {parent})"
        if (
            parent in exported - {table.name}
            and not dataset.execute(f"{strays} limit 1").fetchall()
        ):
            reference = {"resource": parent, "fields": [key]}
            references.append({"fields": [column.name], "reference": reference})
    return references


def _resource(table: Table, path: Path, references: list[object]) -> dict[str, Any]:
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
        "schema": _schema(table, references),
    }


def _schema(table: Table, references: list[object]) -> dict[str, Any]:
    fields = [
        {
            "name": column.name,
            "type": FIELD_TYPES.get(column.duckdb_type.partition("(")[0], "any"),
            "description": column.description,
        }
        for column in table.columns
    ]
    schema = {"fields": fields, "primaryKey": table.key, "foreignKeys": references}
    return {name: value for name, value in schema.items() if value}

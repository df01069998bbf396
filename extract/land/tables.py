"""Turn a document and its annotation into the Parquet tables that are dbt's sources."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from extract.addresses import column_index, column_name, row_numbers
from extract.annotate.meanings import meaning_of
from extract.annotate.panels import Placed
from extract.annotate.places import find_wordings
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Reading, Table
from extract.contracts.scoped import Panel, ScopedDocument
from extract.land.schemas import SCHEMAS
from extract.store.overrides import Override

Record = dict[str, Any]


@dataclass
class Landing:
    stem: str
    manifest: Manifest
    reading: Reading | None
    overrides: list[Override]
    warnings: list[str]
    scoped: ScopedDocument | None = None

    @property
    def tables(self) -> list[Table]:
        return self.reading.tables if self.reading else []


def write_empty(kind: str, path: Path) -> None:
    _write(pa.Table.from_batches([], SCHEMAS[kind]), path)  # `empty_table` would import pandas.


def write_landing(landing: Landing, paths: dict[str, Path]) -> None:
    _write(_cells(landing), paths["cells"])
    records = {
        "panels": list(_panels(landing)),
        "columns": list(_columns(landing)),
        "wordings": list(_wordings(landing)),
        "overrides": list(_overrides(landing)),
        "documents": [_document(landing)],
    }
    for kind, rows in records.items():
        stamped = [row | {"document_stem": landing.stem} for row in rows]
        _write(pa.Table.from_pylist(stamped, schema=SCHEMAS[kind]), paths[kind])


def write_codes(stem: str, codes: list[Record], path: Path) -> bool:
    """Returns whether that changed the file. A document with no proposal has none."""
    rows = [code | {"document_stem": stem} for code in codes]
    if rows == (pq.ParquetFile(path).read().to_pylist() if path.is_file() else []):
        return False
    if rows:
        _write(pa.Table.from_pylist(rows, schema=SCHEMAS["codes"]), path)
    else:
        path.unlink()
    return True


def _write(table: pa.Table, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".tmp")
    pq.write_table(table, unfinished)
    unfinished.replace(path)


def _document(landing: Landing) -> Record:
    manifest, scoped = landing.manifest, landing.scoped
    asked = [manifest.fiscal_year] if manifest.fiscal_year else []
    return manifest.model_dump() | {
        "asked_year": manifest.fiscal_year,
        "warnings": landing.warnings,
        "budget_years": scoped.budget_years if scoped else asked,
        "document_year": scoped and scoped.document_year,
        "unit": scoped and scoped.unit,
        "version": scoped and scoped.version,
    }


def _cells(landing: Landing) -> pa.Table:
    schema = SCHEMAS["cells"]
    pieces = [schema.empty_table()]
    for table_number, table in enumerate(landing.tables):
        filled = [
            (row_index, index, cell)
            for row_index, row in enumerate(table.rows)
            for index, cell in enumerate(row)
            if cell.text
        ]
        if not filled:
            continue
        rows, columns, cells = zip(*filled, strict=True)
        row_indexes, column_indexes = pa.array(rows, pa.int32()), pa.array(columns, pa.int32())
        names = [column_name(table, index) for index in range(table.num_cols)]
        first_page, last_page = table.page_range or (None, None)
        sole_page = first_page if first_page == last_page else None
        count, is_on_pages = len(cells), table.page_range is not None
        arrays = {
            "document_stem": pa.repeat(landing.stem, count),
            "table_number": pa.repeat(table_number, count),
            "row_index": row_indexes,
            "column_index": column_indexes,
            "row_number": pa.array(row_numbers(table)).take(row_indexes),
            "column_name": pa.array(names).take(column_indexes),
            "text": [cell.text for cell in cells],
            "is_number": [cell.is_number for cell in cells],
            "is_bold": [cell.bold for cell in cells],
            "is_struck": [cell.struck for cell in cells],
            "is_in_hidden_row": pc.is_in(row_indexes, pa.array(table.hidden_rows, pa.int32())),
            "indent": [cell.indent for cell in cells],
        }
        if is_on_pages:
            arrays |= {
                "page": [cell.page or sole_page for cell in cells],
                "box": [cell.box for cell in cells],
                "confidence": [cell.confidence for cell in cells],
                "other_readings": [cell.other_readings for cell in cells],
            }
        pieces.append(pa.table({n: arrays.get(n, pa.nulls(count)) for n in schema.names}, schema))
    return pa.concat_tables(pieces)


def _placed_panels(landing: Landing) -> Iterator[tuple[int, Table, Panel]]:
    scopes = landing.scoped.table_scopes if landing.scoped else []
    for table_number, (table, scope) in enumerate(zip(landing.tables, scopes, strict=True)):
        for panel in scope.panels:
            yield table_number, table, panel


def _panels(landing: Landing) -> Iterator[Record]:
    for table_number, table, panel in _placed_panels(landing):
        yield panel.model_dump(exclude={"columns", "rows"}) | {
            "table_number": table_number,
            "table_id": table.table_id,
            "sheet_name": table.sheet_name,
            "has_sheet_addresses": table.sheet_rows is not None,
            "first_page": table.page_range and table.page_range[0],
            "is_hidden": table.hidden,
        }


def _columns(landing: Landing) -> Iterator[Record]:
    for _, table, panel in _placed_panels(landing):
        for column in panel.columns:
            yield column.model_dump() | {
                "panel_number": panel.panel_number,
                "column_index": column.index,
                "column_name": column_name(table, column.index),
                "is_settled": column.settled,
                "names_its_year": column.detected_year is not None,
                "is_hidden": column.index in table.hidden_columns,
            }


def _wordings(landing: Landing) -> Iterator[Record]:
    if landing.reading:
        placed = [Placed(table, panel) for _, table, panel in _placed_panels(landing)]
        for wording in find_wordings(landing.manifest, landing.reading, placed):
            yield vars(wording) | vars(meaning_of(wording, landing.manifest))


def _overrides(landing: Landing) -> Iterator[Record]:
    tables = {table.table_id: (number, table) for number, table in enumerate(landing.tables)}
    for entry_number, override in enumerate(landing.overrides):
        given = override.model_dump(exclude_none=True)
        record: Record = given | {
            "entry_number": entry_number,
            "kind": override.set,
            "row_type": given.get("type"),
            "summary": ", ".join(
                f"{key}: {value}"
                for key, value in given.items()
                if key not in ("muni_id", "document") and value != ""
            ),
            "is_placed": "table" not in given,
        }
        if given.get("table") in tables:
            record["table_number"], table = tables[given["table"]]
            numbers = row_numbers(table)
            record["row_index"] = (
                numbers.index(given["row"]) if given.get("row") in numbers else None
            )
            if "row" in given:
                last_row = given.get("through", given["row"])
                record["last_row_index"] = bisect_right(numbers, last_row) - 1
            record["column_index"] = column_index(table, given.get("column", ""))
            record["is_placed"] = all(
                record[f"{part}_index"] is not None for part in ("row", "column") if part in given
            )
            if override.set == "table":
                last_number, _ = tables.get(given.get("through", given["table"]), (-1, None))
                record["last_table_number"] = last_number
                record["is_placed"] = last_number >= record["table_number"]
        yield record

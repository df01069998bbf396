"""A right-to-left workbook: a sheet a table, and one that describes them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from duckdb import DuckDBPyConnection
from xlsxwriter.exceptions import FileCreateError

from extract.errors import UserError
from extract.run.reporting import Reporter
from munibudget.dataset.connection import sql_name
from munibudget.export.notes import CREDITS, READING_NOTE
from munibudget.export.tables import Column, Table

# Excel's limit, less the header.
MAX_ROWS = 1_048_575
ROWS_A_FETCH = 2000
ABOUT_SHEET = "about"
ABOUT_COLUMNS = [Column(name, "VARCHAR", "") for name in ("table", "column", "description")]
WIDE_COLUMNS = ("label", "name_", "message", "reason", "source_filename", "description", "table")


def refuse_too_long(tables: Sequence[Table]) -> None:
    for table in tables:
        if table.row_count > MAX_ROWS:
            raise UserError(
                f"{table.name} has {table.row_count:,} rows, and a sheet holds {MAX_ROWS:,}. "
                "Narrow it with --muni, --year or --table, or use another --format."
            )


def write_workbook(
    dataset: DuckDBPyConnection, tables: Sequence[Table], path: Path, reporter: Reporter
) -> None:
    reporter.begin("Writing", sum(table.row_count for table in tables))
    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    book = xlsxwriter.Workbook(str(path), options)
    for table in tables:
        _write_sheet(book, table.name, table.columns, rows_of(dataset, table, reporter))
    _write_sheet(book, ABOUT_SHEET, ABOUT_COLUMNS, _about(tables))
    reporter.begin("Packing", 1)
    try:
        book.close()
    except FileCreateError as error:
        raise OSError(str(error)) from error


def rows_of(
    dataset: DuckDBPyConnection, table: Table, reporter: Reporter
) -> Iterator[Sequence[Any]]:
    """A cell holds a double, which DuckDB makes far quicker than Python does of a decimal."""
    values = [
        sql_name(column.name) + ("::double" if column.duckdb_type.startswith("DECIMAL") else "")
        for column in table.columns
    ]
    dataset.execute(f"select {', '.join(values)} from ({table.query})")
    while rows := dataset.fetchmany(ROWS_A_FETCH):
        yield from rows
        reporter.advance(len(rows))


def _about(tables: Sequence[Table]) -> Iterator[Sequence[str | None]]:
    yield from ((None, None, text) for text in (READING_NOTE, *CREDITS))
    for table in tables:
        yield table.name, None, table.description
        yield from ((table.name, column.name, column.description) for column in table.columns)


def _number_format(column: Column) -> str:
    if column.is_text:
        return "@"  # So a label stays text even when someone edits its cell.
    if column.duckdb_type == "TIMESTAMP":
        return "yyyy-mm-dd hh:mm"
    if column.name.endswith(("share", "_rate")):
        return "0.0%"
    if column.duckdb_type.endswith(",2)") or column.name.endswith("per_resident"):
        return "#,##0"
    # Excel would show a long id as 8.7E+14.
    return "0" if column.duckdb_type == "BIGINT" else "General"


def _write_sheet(
    book: Any, name: str, columns: Sequence[Column], rows: Iterable[Sequence[Any]]
) -> None:
    sheet = book.add_worksheet(name)
    sheet.right_to_left()
    sheet.freeze_panes(1, 0)

    # Each by its type, since the plain `write` would make formulas and links of text.
    typed = {
        "VARCHAR": sheet.write_string,
        "BOOLEAN": sheet.write_boolean,
        "TIMESTAMP": sheet.write_datetime,
        "DATE": sheet.write_datetime,
    }
    writers = [typed.get(column.duckdb_type, sheet.write_number) for column in columns]
    bold = book.add_format({"bold": True, "bottom": 1})
    for index, column in enumerate(columns):
        is_wide = any(word in column.name for word in WIDE_COLUMNS)
        width = 32 if is_wide else max(len(column.name) + 4, 17)
        style = book.add_format({"num_format": _number_format(column)})
        sheet.set_column(index, index, width, style)
        sheet.write_string(0, index, column.name, bold)
    number = 0
    for number, row in enumerate(rows, start=1):
        for index, value in enumerate(row):
            if value is not None:
                writers[index](number, index, value)
    sheet.autofilter(0, 0, number, len(columns) - 1)

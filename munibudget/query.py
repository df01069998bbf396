"""Read-only SQL on the dataset: one query, or a prompt."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from importlib import import_module
from pathlib import Path
from typing import Any

import duckdb
import orjson

from extract.errors import UserError
from munibudget.dataset.connection import is_interruption, open_dataset
from munibudget.export.text import as_text
from munibudget.terminal import console, print_table, printable, say

MAX_TABLE_ROWS = 1000
ROWS_A_FETCH = 10_000

# A read-only database would still let these write other files, the dataset's own among them.
_WRITING_STATEMENTS = ("COPY", "COPY_DATABASE", "EXPORT", "ATTACH", "DETACH")
# Raw cells hold these as text, and a spreadsheet should take them for numbers.
_PRINTED_NUMBER = re.compile(r"-?[\d.,]*%?")
# Output that is piped or saved often reaches a terminal in the end.
_ESCAPES = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def run_query(data_dir: Path, query: str, output_format: str) -> None:
    with open_dataset(data_dir) as dataset:
        _execute(dataset, query, output_format)


def run_prompt(data_dir: Path, output_format: str) -> None:
    with suppress(ImportError):
        import_module("readline")  # Importing it gives `input` editing and history.
    say("End a query with a semicolon. Try `show tables;` or `describe budget;`. Ctrl-D leaves.")
    with open_dataset(data_dir) as dataset:
        query = ""
        while True:
            try:
                query += input("   ...> " if query.strip() else "budget> ") + "\n"
                if query.strip(" ;\n").lower() in ("exit", "quit", ".quit", r"\q"):
                    return
                if query.rstrip().endswith(";"):
                    complete, query = query, ""
                    _execute(dataset, complete, output_format)
            except UserError as error:
                say(str(error), "red")
            except (KeyboardInterrupt, RuntimeError) as error:
                if not is_interruption(error):
                    raise
                query = ""
                say("")
            except EOFError:
                say("")
                return


def _execute(dataset: duckdb.DuckDBPyConnection, query: str, output_format: str) -> None:
    write = {"table": _write_table, "csv": _write_csv, "json": _write_json}[output_format]
    try:
        for statement in dataset.extract_statements(query):
            if statement.type.name in _WRITING_STATEMENTS:
                raise UserError(
                    "`munibudget sql` only reads. To save a result, use --format csv and `>`."
                )
            dataset.execute(statement)
            write([column[0] for column in dataset.description], _rows(dataset))
    except duckdb.Error as error:
        raise UserError(str(error)) from error


def _rows(dataset: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while rows := dataset.fetchmany(ROWS_A_FETCH):
        yield from rows


def _write_table(names: Sequence[str], rows: Iterator[tuple[Any, ...]]) -> None:
    print_table(names, [row for _, row in zip(range(MAX_TABLE_ROWS), rows, strict=False)])
    if next(rows, None) is not None:
        console(stderr=True).print(f"These are the first {MAX_TABLE_ROWS:,} rows. CSV has all.")


def _write_csv(names: Sequence[str], rows: Iterator[tuple[Any, ...]]) -> None:
    on_terminal = sys.stdout.isatty()

    def inert(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value) if on_terminal else _ESCAPES.sub(" ", value)
        return text if _PRINTED_NUMBER.fullmatch(text) else as_text(text)

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(inert, names))  # A pivot makes names of a document's text.
    writer.writerows(map(inert, row) for row in rows)


def _write_json(names: Sequence[str], rows: Iterator[tuple[Any, ...]]) -> None:
    def exact(value: object) -> object:
        return orjson.Fragment(f"{value:f}") if isinstance(value, Decimal) else str(value)

    def wide(value: object) -> object:
        """A sum of integers may pass the 64 bits that orjson writes."""
        return Decimal(value) if type(value) is int else value

    sys.stdout.write("[")
    for index, row in enumerate(rows):
        record = dict(zip(names, map(wide, row), strict=True))
        content = orjson.dumps(record, default=exact, option=orjson.OPT_NON_STR_KEYS)
        text = _ESCAPES.sub(lambda found: f"\\u{ord(found[0]):04x}", content.decode())
        sys.stdout.write(("," if index else "") + "\n" + text)
    sys.stdout.write("\n]\n")

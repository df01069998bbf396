"""`munibudget export --format xlsx`, against xlsxwriter alone on the same cells.

    python -m benchmarks.export [--corpus DIR | --data-dir DIR]

The corpus is built first, unless a data directory is named. With neither, the samples stand in.
The bare writer starts with every row in memory, and writes each cell by its type.
"""

import argparse
import tempfile
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import xlsxwriter

from benchmarks._command import run_measured
from benchmarks._stopwatch import stopwatch
from benchmarks.builds import corpus_manifest
from extract.run.reporting import Reporter
from munibudget.dataset.connection import open_dataset
from munibudget.export.tables import Selection, chosen_tables
from munibudget.export.workbook import rows_of


def write_bare(sheets: Mapping[str, Sequence[Sequence[Any]]], path: Path) -> None:
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            writers = {
                str: sheet.write_string,
                bool: sheet.write_boolean,
                int: sheet.write_number,
                float: sheet.write_number,
                datetime: sheet.write_datetime,
            }
            for number, row in enumerate(rows):
                for index, value in enumerate(row):
                    if value is not None:
                        writers[type(value)](number, index, value)


def measure(data_dir: Path, scratch: Path) -> None:
    with stopwatch() as export:
        run_measured("export", data_dir, "--format", "xlsx", "--out", scratch / "export.xlsx")
    with open_dataset(data_dir) as dataset:
        tables = chosen_tables(dataset, "xlsx", Selection())
        sheets = {table.name: list(rows_of(dataset, table, Reporter())) for table in tables}
    with stopwatch() as bare:
        write_bare(sheets, scratch / "bare.xlsx")
    rows = sum(map(len, sheets.values()))
    print(f"xlsx export of {rows:,} rows: {export.against('the bare writer', bare, 1.5)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    parser.add_argument("--data-dir", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        data_dir = arguments.data_dir or scratch / "data"
        if not arguments.data_dir:
            has_corpus = (arguments.corpus / "cases.json").is_file()
            inputs = (
                ["--manifest", corpus_manifest(arguments.corpus, scratch)] if has_corpus else []
            )
            run_measured("build", data_dir, *inputs)
        measure(data_dir, scratch)


if __name__ == "__main__":
    main()

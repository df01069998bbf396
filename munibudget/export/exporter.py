"""Where an export goes. It is written aside and then moved, so a failure leaves no half file."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from extract.errors import UserError
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.dataset import cpi
from munibudget.dataset.connection import open_dataset
from munibudget.export.datapackage import DESCRIPTOR, write_datapackage
from munibudget.export.flat_files import write_csv, write_parquet
from munibudget.export.tables import Selection, Table, chosen_names, chosen_tables
from munibudget.export.workbook import refuse_too_long, write_workbook

FILE_SUFFIXES = (".csv", ".xlsx", ".xls", ".parquet", ".json", ".zip", ".duckdb")
USUAL_WORKBOOK = "munibudget.xlsx"
USUAL_TABLE = "budget_line_item"


@dataclass(frozen=True)
class Written:
    path: Path
    rows: dict[str, int]


def export(
    data_dir: Path, file_format: str, out: Path, selection: Selection, reporter: Reporter
) -> Written:
    """`out` is one file if its suffix is the format's, and otherwise a folder."""
    try:
        folder, file_name = _destination(file_format, out.expanduser())
        if file_name and file_format != "xlsx":
            selection = _of_one_table(selection, out)
        with open_dataset(data_dir) as dataset:
            tables = chosen_tables(dataset, file_format, selection)
            if file_format == "xlsx":
                refuse_too_long(tables)
            names = _file_names(file_format, tables, file_name)
            for name in names:
                refuse_to_replace(folder / name, DataDir.at(data_dir))
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as aside:
                paths = [Path(aside, name) for name in names]
                _write(dataset, file_format, tables, paths, reporter)
                for path in paths:
                    path.replace(folder / path.name)
    except (OSError, duckdb.IOException) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"Cannot write {out}: {cause}. Give another --out.") from error
    rows = {table.name: table.row_count for table in tables}
    return Written(folder / file_name if file_name else folder, rows)


def _destination(file_format: str, out: Path) -> tuple[Path, str | None]:
    """The folder, and the name of the one file in it if there is just one."""
    suffix = "" if out.is_dir() else out.suffix.lower()
    if suffix == f".{file_format}":
        return out.parent, out.name
    if file_format == "datapackage" and out.name == DESCRIPTOR:
        return out.parent, None
    if suffix in FILE_SUFFIXES or out.is_file():
        file = "" if file_format == "datapackage" else f"a .{file_format} file or "
        raise UserError(f"--format {file_format} cannot be written to {out}. Name {file}a folder.")
    return out, USUAL_WORKBOOK if file_format == "xlsx" else None


def _of_one_table(selection: Selection, out: Path) -> Selection:
    selection = replace(selection, tables=selection.tables or (USUAL_TABLE,))
    if len(chosen_names(selection)) > 1:
        raise UserError(f"{out} can hold only one table. Give one --table, or a folder for --out.")
    return selection


def _file_names(file_format: str, tables: Sequence[Table], file_name: str | None) -> list[str]:
    if file_name:
        return [file_name]
    if file_format == "datapackage":
        return [*(f"{table.name}.csv" for table in tables), DESCRIPTOR]
    return [f"{table.name}.{file_format}" for table in tables]


def refuse_to_replace(path: Path, data: DataDir) -> None:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Move it, or give another --out.")
    place = path.parent.resolve() / path.name
    is_read_by_builds = place in (data.root / cpi.FILE_NAME, data.sites) or any(
        data.is_generated(folder) or folder in (data.inbox, data.downloads)
        for folder in place.parents
    )
    if is_read_by_builds:
        raise UserError(f"{path} is among the data directory's own files. Give another --out.")


def _write(
    dataset: duckdb.DuckDBPyConnection,
    file_format: str,
    tables: Sequence[Table],
    paths: Sequence[Path],
    reporter: Reporter,
) -> None:
    if file_format == "xlsx":
        write_workbook(dataset, tables, paths[0], reporter)
    elif file_format == "datapackage":
        write_datapackage(dataset, tables, paths[0].parent)
    else:
        reporter.begin("Writing", len(tables))
        for table, path in zip(tables, paths, strict=True):
            if file_format == "csv":
                write_csv(dataset, table, path, for_excel=True)
            else:
                write_parquet(dataset, table, path)
            reporter.advance()

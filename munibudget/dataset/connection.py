"""Opening the dataset, for every command that reads it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from extract.errors import UserError
from extract.store.data_dir import DataDir

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# Views remember the name of the database that they were made in, so it never changes.
DATABASE_NAME = "munibudget"


def sql_string(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def is_interruption(error: BaseException) -> bool:
    """Ctrl-C, which DuckDB reports as a RuntimeError when it comes during a query."""
    return isinstance(error, KeyboardInterrupt) or str(error) == "Query interrupted"


def connect_in_memory(spill_folder: Path) -> "DuckDBPyConnection":
    """A private DuckDB to attach files to, which neither downloads nor writes unasked."""
    import duckdb

    return duckdb.connect(
        config={"autoinstall_known_extensions": False, "temp_directory": str(spill_folder)}
    )


@contextmanager
def open_dataset(data_dir: Path) -> Iterator["DuckDBPyConnection"]:
    """A read-only connection to the dataset as it is now. A build may replace it meanwhile."""
    import duckdb

    database = DataDir.at(data_dir).database
    if not database.is_file():
        raise UserError(
            f"There is no dataset in {data_dir}. Run `munibudget build`, or give --data-dir."
        )
    with tempfile.TemporaryDirectory() as scratch, connect_in_memory(Path(scratch)) as connection:

        def attach(path: Path) -> None:
            connection.execute(f"attach {sql_string(path)} as {DATABASE_NAME} (read_only)")
            connection.execute(f"use {DATABASE_NAME}")

        try:
            try:
                attach(database)
            except duckdb.Error as error:
                if not any(word in str(error) for word in ("lock", "already attached")):
                    raise
                # A program that opened it for writing, as the DuckDB shell does, bars all others.
                attach(Path(shutil.copyfile(database, Path(scratch, database.name))))
        except duckdb.Error as error:
            raise UserError(
                f"Cannot open {database}: {error}\nRun `munibudget build` to make it again."
            ) from error
        yield connection

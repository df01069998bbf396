"""`munibudget publish` of a whole country, against a bare COPY of its lines to the same server.

    python -m benchmarks.publish [--lines N] [--history] [--replace-all]

One authority's generated ledgers are built, and their rows are then given to every authority.
Their roll-ups are published too, and with --history two earlier figures for each line. The bare
COPY has the lines alone. The server is a throw-away one with PostgreSQL's default settings.
"""

import argparse
import math
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import psycopg

from benchmarks._command import Run, run_measured
from extract.intake.inputs import Inputs
from extract.store.atomic import Seal
from extract.store.data_dir import DataDir
from generator import Layout, draw_budget, write_document, write_manifest
from munibudget.build import build
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import BuiltState
from munibudget.publish.landing import as_csv, copy_csv
from munibudget.publish.models import Table, published_tables
from munibudget.publish.source import columns_of, rows_of
from tests.support.postgres_server import HOW_TO_INSTALL, Server, find_programs, running_server

MODEL_AUTHORITY = 5000
YEARS = range(2021, 2026)
LEDGER_LINES = 1600
LINES = Table("budget_line_item", "budget_id")
COPY_RUNS = 3


def build_model_authority(scratch: Path, *, history: bool) -> Path:
    layout = Layout(columns="comparison" if history else "single")
    budgets = [draw_budget(year, MODEL_AUTHORITY, year, LEDGER_LINES) for year in YEARS]
    ledgers = [write_document(each, layout, scratch / f"budget_{each.year}") for each in budgets]
    build(scratch / "model", Inputs(manifests=(write_manifest(ledgers, scratch / "files.json"),)))
    return scratch / "model"


@contextmanager
def editing(data_dir: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Seals the file afterwards as a build does, since no other is published."""
    data = DataDir.at(data_dir)
    with duckdb.connect(data.database) as dataset:
        yield dataset
    state = BuiltState.load(data.cache / "dataset.json")
    state.database = Seal.of(data.database)
    state.save(data.cache / "dataset.json")


def multiply(model: Path, data_dir: Path, line_count: int) -> Path:
    shutil.copytree(model, data_dir)
    with editing(data_dir) as dataset:
        ((lines_each,),) = dataset.execute(f"select count(*) from {LINES.name}").fetchall()
        others = f"""
            select muni_id as other, (other - {MODEL_AUTHORITY})::bigint * 10000 as shift from muni
            where other != {MODEL_AUTHORITY} limit {math.ceil(line_count / lines_each) - 1}
        """
        for table in published_tables(DbtProject()):
            if key := table.budget_column:
                # A row's id is its budget's, with some digits after it.
                changes = {"id": f"id + shift * (id // {key})", key: f"{key} + shift"}
                changes["muni_id"] = "other"
                values = ", ".join(changes.get(name, name) for name in columns_of(dataset, table))
                dataset.execute(
                    f"insert into {table.name} select {values} from {table.name}, ({others}) "
                    "order by other, 1"
                )
    return data_dir


def bare_copy(data_dir: Path, server: Server) -> tuple[int, float]:
    """The best of some runs, from CSV already in memory to a table with no index or constraint."""
    with open_dataset(data_dir) as dataset:
        ids = [budget_id for (budget_id,) in dataset.execute("select id from budget").fetchall()]
        columns = ", ".join(f"{name} {kind}" for name, kind in columns_of(dataset, LINES).items())
        chunks = [as_csv(batch) for batch in rows_of(dataset, LINES, ids)]
        ((count,),) = dataset.execute(f"select count(*) from {LINES.name}").fetchall()
    times = []
    with psycopg.connect(server.new_database(), autocommit=True) as postgres:
        for _ in range(COPY_RUNS):
            postgres.execute(f"create table bare ({columns})")
            started = time.monotonic()
            copy_csv(postgres, "bare", chunks)
            times.append(time.monotonic() - started)
            postgres.execute("drop table bare")
    return count, min(times)


def publish(data_dir: Path, url: str) -> Run:
    return run_measured("publish", data_dir, DATABASE_URL=url)


def check_totals(data_dir: Path, url: str) -> None:
    query = f"select budget_id, category, count(*), sum(amount) from {LINES.name} group by 1, 2"
    with open_dataset(data_dir) as dataset, psycopg.connect(url) as postgres:
        if set(dataset.execute(query).fetchall()) != set(postgres.execute(query)):
            sys.exit("The totals in Postgres differ from the dataset's.")


def republish(data_dir: Path, url: str, budgets: str) -> float:
    with editing(data_dir) as dataset:
        dataset.execute(f"update budget set processed_at = now() where {budgets}")
    seconds = publish(data_dir, url).seconds
    check_totals(data_dir, url)
    return seconds


def measure(scratch: Path, server: Server, arguments: argparse.Namespace) -> None:
    model, line_count = build_model_authority(scratch, history=arguments.history), arguments.lines
    tenth = publish(multiply(model, scratch / "tenth", line_count // 10), server.new_database())
    country, url = multiply(model, scratch / "country", line_count), server.new_database()
    count, bare = bare_copy(country, server)
    first = publish(country, url)
    check_totals(country, url)
    print(
        f"First publish of {count:,} lines: {first.seconds:.1f} s, bare COPY {bare:.1f} s, "
        f"ratio {first.seconds / bare:.1f} (target at most 10)"
    )
    print(
        f"Its peak memory: {first.peak_megabytes:.0f} MB, "
        f"and {tenth.peak_megabytes:.0f} MB for a tenth of the lines"
    )
    print(f"Nothing changed: {publish(country, url).seconds:.1f} s")
    one = republish(country, url, "id = (select min(id) from budget)")
    print(f"One budget replaced: {one:.1f} s")
    if arguments.replace_all:
        seconds = republish(country, url, "true")
        print(f"Every budget replaced: {seconds:.1f} s, ratio {seconds / bare:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=2_000_000)
    parser.add_argument("--history", action="store_true", help="print two earlier years too")
    parser.add_argument("--replace-all", action="store_true", help="then replace every budget")
    arguments = parser.parse_args()
    programs = find_programs()
    if programs is None:
        print(HOW_TO_INSTALL)
        return
    with tempfile.TemporaryDirectory() as scratch, running_server(programs, durable=True) as server:
        measure(Path(scratch), server, arguments)


if __name__ == "__main__":
    main()

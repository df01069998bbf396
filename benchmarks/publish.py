"""`munibudget publish` of a whole country, against a bare COPY of its rows to the same server.

    python -m benchmarks.publish [--lines N]

One authority's generated ledgers, which print two earlier figures for each line, are built. Their
rows are then given to other authorities. The bare COPY has every row that belongs to a budget:
lines, history and roll-ups. The server is a throw-away one with PostgreSQL's default settings.
"""

import argparse
import math
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import psycopg

from benchmarks._command import Run, run_measured
from benchmarks._stopwatch import Timing, stopwatch
from extract.intake.inputs import Inputs
from extract.store.atomic import Seal
from extract.store.data_dir import DataDir
from generator import Layout, draw_budget, write_document, write_manifest
from munibudget.build import build
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import BuiltState
from munibudget.publish.landing import as_csv, copy_csv
from munibudget.publish.source import rows_of, tables_of
from tests.support.postgres_server import HOW_TO_INSTALL, Server, find_programs, running_server

MODEL_AUTHORITY = 5000
YEARS = range(2021, 2026)
LEDGER_LINES = 1600
LINES = "budget_line_item"
COPY_RUNS = 3
# As when lines are put in at the top: each id comes to stand for another line, of another amount.
REVISION = """
    update budget set income_total = income_total * 2, expense_total = expense_total * 2 where {0};
    update budget_line_item set id = id + 30, amount = amount * 2 where {1};
    update budget_history set id = id + 60, amount = amount * 2 where {1}
"""


def build_model_authority(scratch: Path) -> Path:
    layout = Layout(columns="comparison")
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
        ((lines_each,),) = dataset.execute(f"select count(*) from {LINES}").fetchall()
        others = f"""
            select muni_id as other, (other - {MODEL_AUTHORITY})::bigint * 10000 as shift from muni
            where other != {MODEL_AUTHORITY} limit {math.ceil(line_count / lines_each) - 1}
        """
        for table in tables_of(dataset, DbtProject()):
            if key := table.budget_column:
                # A row's id is its budget's, with some digits after it.
                changes = {"id": f"id + shift * (id // {key})", key: f"{key} + shift"}
                changes["muni_id"] = "other"
                values = ", ".join(changes.get(name, name) for name in table.columns)
                dataset.execute(
                    f"insert into {table.name} select {values} from {table.name}, ({others}) "
                    "order by other, 1"
                )
    return data_dir


def bare_copy(data_dir: Path, server: Server) -> tuple[int, Timing]:
    """The best of some runs, from CSV already in memory to tables with no index or constraint."""
    with open_dataset(data_dir) as dataset:
        ids = [budget_id for (budget_id,) in dataset.execute("select id from budget").fetchall()]
        tables = [table for table in tables_of(dataset, DbtProject()) if table.budget_column]
        chunks = {each.name: [*map(as_csv, rows_of(dataset, each, ids))] for each in tables}
        count = sum(len(dataset.table(table.name)) for table in tables)
    timings = []
    with psycopg.connect(server.new_database(), autocommit=True) as postgres:
        for _ in range(COPY_RUNS):
            for table in tables:
                columns = ", ".join(f'"{name}" {kind}' for name, kind in table.columns.items())
                postgres.execute(f"create table {table.name} ({columns})")
            with stopwatch() as timing:
                for name, rows in chunks.items():
                    copy_csv(postgres, name, rows)
            timings.append(timing)
            postgres.execute(f"drop table {', '.join(chunks)}")
    return count, min(timings, key=lambda timing: timing.seconds)


def publish(data_dir: Path, url: str) -> Run:
    return run_measured("publish", data_dir, DATABASE_URL=url)


def check_totals(data_dir: Path, url: str) -> None:
    query = f"select budget_id, category, count(*), sum(amount) from {LINES} group by 1, 2"
    with open_dataset(data_dir) as dataset, psycopg.connect(url) as postgres:
        if set(dataset.execute(query).fetchall()) != set(postgres.execute(query)):
            sys.exit("The totals in Postgres differ from the dataset's.")


def republish(data_dir: Path, url: str, budgets: str) -> Timing:
    with editing(data_dir) as dataset:
        dataset.execute(
            REVISION.format(budgets, f"budget_id in (select id from budget where {budgets})")
        )
    with stopwatch() as timing:
        publish(data_dir, url)
    check_totals(data_dir, url)
    return timing


def measure(scratch: Path, server: Server, line_count: int) -> None:
    model = build_model_authority(scratch)
    tenth = publish(multiply(model, scratch / "tenth", line_count // 10), server.new_database())
    country, url = multiply(model, scratch / "country", line_count), server.new_database()
    count, bare = bare_copy(country, server)
    with stopwatch() as timing:
        first = publish(country, url)
    check_totals(country, url)
    print(f"First publish of {count:,} rows: {timing.against('bare COPY', bare, 10)}")
    print(
        f"Its peak memory: {first.peak_megabytes:.0f} MB, "
        f"and {tenth.peak_megabytes:.0f} MB for a tenth of the rows"
    )
    with stopwatch() as timing:
        publish(country, url)
    print(f"Nothing changed: {timing}")
    print(f"One budget replaced: {republish(country, url, 'id = (select min(id) from budget)')}")
    timing = republish(country, url, "true")
    print(f"Every budget replaced: {timing.against('bare COPY', bare, 10)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=700_000)
    arguments = parser.parse_args()
    programs = find_programs()
    if programs is None:
        print(HOW_TO_INSTALL)
        return
    with tempfile.TemporaryDirectory() as scratch, running_server(programs, durable=True) as server:
        measure(Path(scratch), server, arguments.lines)


if __name__ == "__main__":
    main()

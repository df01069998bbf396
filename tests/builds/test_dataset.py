"""The dbt runner, on real dbt with a stand-in project. One dbt process serves all the tests."""

import json
import random
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from extract.errors import UserError
from extract.store.data_dir import DataDir
from munibudget.build import build
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.update import batches, dbt_for
from munibudget.remove import remove
from tests.support.builds import (
    ARAD,
    HAIFA,
    POISON,
    TEL_AVIV,
    contents,
    everything,
    keep_one_dbt,
    ledger,
    named,
    stand_in_project,
    write_json,
)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    data = DataDir.at(tmp_path_factory.mktemp("data") / """ועדה's "data" [1]*""")
    data.root.mkdir()
    with closing(dbt_for(data, stand_in_project(tmp_path_factory.mktemp("project")))) as dbt:
        yield data, dbt


@pytest.fixture
def data(shared, monkeypatch):
    """An empty data directory, whose builds share one dbt and read files in this process."""
    data, dbt = shared
    for path in set(data.root.iterdir()) - {data.logs, data.target}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    keep_one_dbt(dbt, monkeypatch)
    return data


def add(data, muni_id, year, amount, **others):
    return ledger(data.root / f"{muni_id}_x" / str(year) / "a.csv", amount, **others)


def totals(data):
    with open_dataset(data.root) as dataset:
        rows = dataset.execute("select muni_id, year, total from totals").fetchall()
    return {(muni_id, year): total / 2 for muni_id, year, total in rows}


def test_batches_are_bounded_and_never_split_an_authority():
    assert list(batches({1: 4, 2: 6, 3: 30, 4: 1}, limit=10)) == [[1, 2], [3], [4]]


def test_only_what_changed_is_built(data, shared):
    add(data, HAIFA, 2026, 10), add(data, ARAD, 2026, 20)
    assert build(data.root).changed_authorities == [ARAD, HAIFA]
    assert build(data.root).changed_authorities == []

    add(data, HAIFA, 2026, 11)
    assert build(data.root).changed_authorities == [HAIFA]
    assert totals(data) == {(HAIFA, 2026): 11, (ARAD, 2026): 20}
    written = data.analysis / str(HAIFA) / "a" / "line_items.json"
    content = json.loads(written.read_text())
    assert (content["muni_id"], content["fiscal_year"], content["warnings"]) == (HAIFA, 2026, [])
    assert [item["amount"] for item in content["line_items"]] == [11, 11]

    written.write_text("damaged")
    assert build(data.root).changed_authorities == [HAIFA]
    assert json.loads(written.read_text()) == content

    (shared[1].project.root / "seeds").mkdir()
    (shared[1].project.root / "seeds" / "notes.txt").write_text("any change to the project")
    assert build(data.root).changed_authorities == [ARAD, HAIFA]


def test_a_build_in_many_batches_gives_the_tables_of_incremental_ones(data, monkeypatch):
    draw, expected = random.Random(9), {}
    for _ in range(3):
        for _ in range(2):
            budget = draw.choice((ARAD, HAIFA, TEL_AVIV)), draw.choice((2025, 2026))
            expected[budget] = draw.randrange(1, 9999)
            add(data, *budget, expected[budget])
        muni_id, _ = draw.choice(sorted(expected))
        override = {"muni_id": muni_id, "document": "a", "set": "unit", "unit": "nis"}
        write_json(data.root / "overrides.yml", {"overrides": [override]})
        build(data.root)
        assert totals(data) == expected
    remove(data.root, *draw.choice([budget for budget in sorted(expected) if budget[0] != muni_id]))
    incremental = everything(data)
    assert len(totals(data)) == len(expected) - 1 and len(incremental[0]["corrections"]) == 1

    shutil.rmtree(data.cache)
    monkeypatch.setenv("MUNIBUDGET_BATCH_KILOBYTES", "1")
    build(data.root)
    assert everything(data) == incremental


def test_a_failing_data_test_leaves_the_last_good_dataset(data):
    add(data, HAIFA, 2026, 10)
    build(data.root)
    good = everything(data)

    add(data, HAIFA, 2026, 11), add(data, ARAD, 2026, 20, label=POISON)
    with pytest.raises(UserError, match=f"test nothing_is_poisoned failed for authority {ARAD}:"):
        build(data.root)
    assert everything(data) == good

    remove(data.root, ARAD, 2026)
    assert totals(data) == {(HAIFA, 2026): 11}


def test_a_removed_budget_stays_out_until_its_file_is_named(data):
    file = add(data, HAIFA, 2026, 10)
    build(data.root)
    with pytest.raises(UserError, match=r"It has: a \[2026\]"):
        remove(data.root, HAIFA, 2020)
    remove(data.root, HAIFA, 2026)
    build(data.root)
    assert totals(data) == {} and file.exists()
    assert not contents(data.analysis) and not contents(data.processed)

    build(data.root, named(file))
    assert totals(data) == {(HAIFA, 2026): 10}


def test_one_year_can_be_removed_from_a_file_of_several(data):
    ledger(data.root / "4000_haifa" / "all.csv", 5)
    build(data.root)
    folder = data.analysis / str(HAIFA) / "all"
    years = {path.name: json.loads(path.read_text())["fiscal_year"] for path in folder.iterdir()}
    assert years == {"line_items.json": 2026, "line_items_2025.json": 2025}

    remove(data.root, HAIFA, 2026)
    build(data.root)
    assert totals(data) == {(HAIFA, 2025): 5}


def test_giving_the_year_settles_a_file_in_which_none_was_found(data):
    file = ledger(data.root / "4000_haifa" / "undated.csv", 5)
    build(data.root)
    build(data.root, named(file, year=2026))
    assert build(data.root).changed_authorities == []
    assert totals(data) == {(HAIFA, 2026): 5}


HOLD_OPEN = """
import duckdb, sys
database = duckdb.connect(sys.argv[1])
print(flush=True)
sys.stdin.read()
"""


def test_a_database_that_is_held_open_or_damaged_stops_nothing(data):
    add(data, HAIFA, 2026, 10)
    build(data.root)
    command = [sys.executable, "-c", HOLD_OPEN, data.database.name]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=data.root, **pipes) as writer:
        assert writer.stdout.readline()
        assert totals(data) == {(HAIFA, 2026): 10}
        add(data, HAIFA, 2026, 11)
        build(data.root)
    assert totals(data) == {(HAIFA, 2026): 11}

    data.database.write_bytes(b"damaged" * 1000)
    (data.cache / "receipts.json").write_text("[")
    with pytest.raises(UserError, match="make it again"):
        totals(data)
    build(data.root)
    assert totals(data) == {(HAIFA, 2026): 11}

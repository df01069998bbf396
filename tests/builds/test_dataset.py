"""The dbt runner, on real dbt with a stand-in project. One dbt process serves all the tests."""

import json
import random
import shutil
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from extract.errors import UserError
from extract.store.data_dir import DataDir
from munibudget.build import build
from munibudget.dataset import update
from munibudget.dataset.batches import batches
from munibudget.dataset.candidate import Candidate
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_child import Failure
from munibudget.dataset.update import dbt_for
from munibudget.remove import remove
from tests.support.builds import (
    ARAD,
    BREAKS,
    HAIFA,
    HANGS,
    POISON,
    TEL_AVIV,
    contents,
    everything,
    keep_one_dbt,
    ledger,
    level2_folder,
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


@pytest.mark.stress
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


def failed(data):
    with open_dataset(data.root) as dataset:
        query = (
            "select muni_id, document_stem, reason from budget_document where outcome = 'failed'"
        )
        return {(muni_id, stem): why for muni_id, stem, why in dataset.execute(query).fetchall()}


def test_a_document_that_fails_in_dbt_is_set_aside_and_the_others_are_built(data):
    add(data, HAIFA, 2025, 10)
    build(data.root)
    add(data, HAIFA, 2026, 11, label=POISON), add(data, HAIFA, 2024, 12), add(data, ARAD, 2026, 20)
    build(data.root)
    assert totals(data) == {(HAIFA, 2024): 12, (HAIFA, 2025): 10, (ARAD, 2026): 20}
    assert "data test nothing_is_poisoned" in failed(data)[HAIFA, "a_2026"]
    again = build(data.root)
    assert (again.processed_count, again.changed_authorities) == (0, [])


@pytest.mark.stress
def test_a_model_that_breaks_or_hangs_is_traced_to_its_document(data, monkeypatch):
    monkeypatch.setenv("MUNIBUDGET_BATCH_SECONDS", "15")
    add(data, ARAD, 2026, 20, label=BREAKS), add(data, HAIFA, 2026, 10)
    build(data.root)
    add(data, TEL_AVIV, 2026, 30, label=HANGS)
    build(data.root)
    assert totals(data) == {(HAIFA, 2026): 10}
    assert "it broke" in failed(data)[ARAD, "a"]
    assert "did not finish within 15 seconds" in failed(data)[TEL_AVIV, "a"]


@pytest.mark.stress
def test_a_document_that_was_set_aside_is_tried_again_when_asked(data, monkeypatch):
    add(data, HAIFA, 2026, 10)
    build(data.root)
    add(data, HAIFA, 2026, 11)
    verdicts, try_batch = [[Failure("dbt", "Out of Memory")]], Candidate.try_batch
    monkeypatch.setattr(
        Candidate, "try_batch", lambda *given: verdicts.pop() if verdicts else try_batch(*given)
    )
    build(data.root), build(data.root)
    assert totals(data) == {(HAIFA, 2026): 10}
    build(data.root, named(refresh=True))
    assert (totals(data), failed(data)) == ({(HAIFA, 2026): 11}, {})


@pytest.mark.stress
def test_a_budget_that_was_built_is_never_set_aside(data):
    add(data, HAIFA, 2026, 10)
    build(data.root)
    row = {
        "muni_id": HAIFA,
        "document": "a",
        "set": "row",
        "table": "table-0",
        "row": 2,
        "type": "ignore",
    }
    write_json(data.root / "overrides.yml", {"overrides": [row]})
    add(data, ARAD, 2026, 20)
    (problem,) = build(data.root).problems
    assert "no_row_is_ignored" in problem
    assert totals(data) == {(HAIFA, 2026): 10, (ARAD, 2026): 20}

    good = everything(data)
    (data.cache / "dataset.json").unlink()  # As after a change to the models.
    with pytest.raises(UserError, match=f"no_row_is_ignored failed for authority {HAIFA}"):
        build(data.root)
    assert everything(data) == good


@pytest.mark.stress
def test_models_that_fail_on_every_authority_stop_the_build(data):
    for muni_id in (ARAD, HAIFA, TEL_AVIV):
        add(data, muni_id, 2026, 10, label=POISON)
    with pytest.raises(UserError, match="Every authority tried fails"):
        build(data.root)
    assert not data.database.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[:-9], "cut short"),
        pytest.param(lambda _: b"%PDF-1.4 cut", "PDF", marks=pytest.mark.stress),
        pytest.param(
            lambda whole: whole.replace("שכר".encode(), POISON.encode()),
            "nothing_is_poisoned",
            marks=pytest.mark.stress,
        ),
    ],
)
def test_a_changed_file_that_fails_leaves_the_one_before_in_use(data, spoil, cause):
    file = add(data, HAIFA, 2026, 10)
    build(data.root)
    file.write_bytes(spoil(file.read_bytes()))
    build(data.root)
    assert build(data.root).changed_authorities == []
    assert totals(data) == {(HAIFA, 2026): 10}
    assert cause in failed(data)[HAIFA, "a_2"]

    add(data, HAIFA, 2026, 11)
    build(data.root)
    assert (totals(data), failed(data)) == ({(HAIFA, 2026): 11}, {})
    assert [path.name for path in data.processed.glob("*/*")] == ["a"]


@pytest.mark.stress
def test_a_remove_that_is_refused_or_interrupted_removes_nothing(data, monkeypatch):
    ledger(data.root / "4000_haifa" / "all.csv", 5)
    level2_folder(data, HAIFA, "theirs_2026")
    build(data.root)
    before = everything(data), data.catalog.read_bytes(), contents(data.processed)

    (data.root / "overrides.yml").write_text("overrides: [")
    with pytest.raises(UserError, match="overrides.yml"):
        remove(data.root, HAIFA, 2026)
    (data.root / "overrides.yml").unlink()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(update, "_swap_in", Mock(side_effect=KeyboardInterrupt))
        remove(data.root, HAIFA, 2026)

    build(data.root)
    assert (everything(data), data.catalog.read_bytes(), contents(data.processed)) == before


def test_a_damaged_catalog_is_kept_and_its_removals_are_recovered(data):
    add(data, HAIFA, 2026, 10), add(data, ARAD, 2026, 20)
    build(data.root)
    remove(data.root, ARAD, 2026)
    whole = data.catalog.read_bytes()
    data.catalog.write_bytes(whole[:99])
    reporter = Mock()
    assert build(data.root, reporter=reporter).changed_authorities == []
    assert "documents.json.damaged" in reporter.notice.call_args.args[0]
    assert (data.root / "documents.json.damaged").read_bytes() == whole[:99]
    assert data.catalog.read_bytes() == whole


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


def test_a_database_that_is_held_open_or_damaged_stops_nothing(data, shared):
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
    (data.root / shared[1].project.target / "reference.duckdb").write_text("damaged")
    with pytest.raises(UserError, match="make it again"):
        totals(data)
    build(data.root)
    assert totals(data) == {(HAIFA, 2026): 11}

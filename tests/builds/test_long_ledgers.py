"""Cost grows with the work. Memory stands for it here: a search of all pairs needs gigabytes."""

import pytest

from benchmarks._ledgers import YEAR, write_shaped_ledger
from munibudget.build import build
from munibudget.dataset.connection import open_dataset

LINES = 20_000
SHAPES = {3000: "nearly all zero", 4000: "zero this year", 5000: "failing subtotals"}


@pytest.mark.stress
def test_zeros_and_failing_subtotals_build_in_little_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("MUNIBUDGET_MEMORY_LIMIT", "700MB")
    monkeypatch.setenv("MUNIBUDGET_SPILL_LIMIT", "1MB")
    for muni_id, shape in SHAPES.items():
        (folder := tmp_path / f"{muni_id}_x" / str(YEAR)).mkdir(parents=True)
        write_shaped_ledger(folder / "ledger.csv", shape, LINES)
    build(tmp_path)
    with open_dataset(tmp_path) as dataset:
        verified = dataset.execute("select muni_id, verification from budget").fetchall()
        gaps = dataset.execute(
            "select printed_figure - computed_figure, count(*) from int_totals_checked "
            "where outcome = 'fails' group by 1 order by 2 desc"
        ).fetchone()
    assert dict(verified) == dict.fromkeys(SHAPES, "reconciled")
    assert gaps[0] == 777 and gaps[1] > LINES / 5

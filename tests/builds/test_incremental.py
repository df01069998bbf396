"""Whatever the order of changes, the real project's tables are those of one full build."""

import shutil
from contextlib import closing
from random import Random

import pytest

from extract.store.data_dir import DataDir
from generator import budget_for, draw_layout, write_document
from munibudget.build import build
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import dbt_for
from munibudget.remove import remove
from tests.support.builds import everything, keep_one_dbt, write_json

AUTHORITIES, YEARS = (2200, 2560, 4000, 8700), (2024, 2025, 2026)
LINES = 40


class Edits:
    """Random edits to a data directory, as a user would make them."""

    def __init__(self, data, seed):
        self.data, self.draw = data, Random(seed)
        self.files, self.overrides = {}, {}

    def add(self):
        free = [(m, y) for m in AUTHORITIES for y in YEARS if (m, y) not in self.files]
        slot = self.draw.choice(free)
        layouts = (draw_layout(self.draw.randrange(10**6), checkable=True) for _ in range(99))
        self._write(slot, next(each for each in layouts if each.file_format != "pdf"))

    def change(self):
        slot = self.draw.choice(sorted(self.files))
        self._write(slot, self.files[slot].layout, self.draw.choice((None, "changed_digit")))

    def override(self):
        slot = self.draw.choice(sorted(self.files))
        entry = {"muni_id": slot[0], "document": self.files[slot].paths[0].stem, "set": "unit"}
        self.overrides[slot] = entry | {"unit": self.draw.choice(("nis", "thousands_nis"))}
        write_json(self.data.root / "overrides.yml", {"overrides": [*self.overrides.values()]})

    def remove(self):
        slot = self.draw.choice(sorted(set(self.files) - set(self.overrides)))
        remove(self.data.root, *slot)
        del self.files[slot]

    def _write(self, slot, layout, fault=None):
        muni_id, year = slot
        budget = budget_for(layout, self.draw.randrange(10**6), muni_id, year, LINES)
        stem = self.data.root / f"{muni_id}_town" / str(year) / f"budget_{year}"
        self.files[slot] = write_document(budget, layout, stem, fault=fault)


@pytest.fixture
def data(tmp_path, monkeypatch):
    data = DataDir.at(tmp_path)
    with closing(dbt_for(data, DbtProject())) as dbt:
        keep_one_dbt(dbt, monkeypatch)
        yield data


def test_incremental_and_full_builds_give_the_same_tables(data):
    edits = Edits(data, seed=9)
    for _ in range(6):
        edits.add()
    build(data.root)
    for edit in edits.draw.sample([edits.add, edits.change, edits.override], 3):
        edit()
    assert 0 < len(build(data.root).changed_authorities) < len(AUTHORITIES)
    edits.remove()
    tables, files = everything(data)
    assert len(tables["budget"]) == len(edits.files) and len(tables["stg_overrides"]) == 1

    shutil.rmtree(data.cache)
    assert build(data.root).changed_authorities == sorted({muni_id for muni_id, _ in edits.files})
    full_tables, full_files = everything(data)
    assert [name for name in tables | full_tables if tables[name] != full_tables[name]] == []
    assert files == full_files

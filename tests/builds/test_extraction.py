import os
import shutil
import signal
import time

import pytest
from click.testing import CliRunner

from extract import land, readers
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Cell, Reading, Section, Table
from extract.errors import UnreadableFile
from extract.intake.catalog import load_catalog
from extract.run.job import process
from extract.run.plan import Receipts, plan_extraction
from extract.run.reporting import Reporter
from extract.store.document_folder import ReadingFiles, load_manifest, load_reading
from munibudget.commands.build import command
from munibudget.status import Status
from tests.support.builds import (
    ARAD,
    HAIFA,
    contents,
    ledger,
    level2_folder,
    named,
    take_in,
    write_json,
)

MANIFEST = Manifest(muni_id=1, source_filename="a.pdf", processed_at="", status="success")


def extract_here(data):
    """Run the planned jobs in this process. Returns them, and all the receipts."""
    land.prepare_landing(data.root)
    extraction = plan_extraction(data, load_catalog(data))
    for job in extraction.jobs:
        for task, receipt in zip(job.tasks, process(job), strict=True):
            extraction.receipts.documents[f"{task.muni_id}/{task.stem}"] = receipt
    extraction.receipts.save(Receipts.path_in(data))
    return extraction.jobs, extraction.receipts.documents


@pytest.fixture
def reads(monkeypatch):
    paths, read_file = [], readers.read_file
    monkeypatch.setattr(
        readers, "read_file", lambda path, *rest: paths.append(path) or read_file(path, *rest)
    )
    return paths


@pytest.fixture
def extracted(data):
    ledger(data.root / "4000_haifa" / "2026" / "a.csv")
    take_in(data)
    extract_here(data)
    return data


def test_a_reading_comes_back_from_its_json_unchanged(tmp_path):
    cells = [Cell("<b>|", 1, 2, True, bold=False, indent=0.0, box=(0, 0, 0.5, 1)), Cell("")]
    table = Table("t", "s", (1, 2), None, 1, 2, [cells], captions=["באלפי ₪"], hidden_rows=[0])
    reading = Reading("x", [Section(section_id="s", title="T")], [table], page_texts=["prose"])
    ReadingFiles(reading).write(tmp_path, MANIFEST)
    assert load_reading(tmp_path, MANIFEST) == reading
    assert r"| \<b\>\| |  |" in (tmp_path / "document.md").read_text()


def test_another_tools_ragged_rows_become_a_full_grid(data):
    rows = [
        [{"text": "a", "row_span": 2}, {"text": "b", "col_span": 2}, "c"],
        ["d", "e", "f"],
        ["g"],
        [{"text": "h", "col_span": 2}, {"text": "h", "col_span": 2}, "i", "j"],
    ]
    (table,) = load_reading(level2_folder(data, rows=rows), MANIFEST).tables
    grid = ["".join(cell.text or "." for cell in row) for row in table.rows]
    assert grid == ["ab.c", ".def", "g...", "hhij"]


def test_a_supplied_grid_past_the_limit_is_refused_before_it_is_made(data):
    folder = level2_folder(data)
    table = {"table_id": "t", "num_cols": 10**10, "rows": []}
    write_json(folder / "normalized.json", {"tables": [table]})
    with pytest.raises(UnreadableFile, match="limit"):
        load_reading(folder, MANIFEST)


def test_content_is_read_once_however_often_it_is_asked_for(data, tmp_path, reads):
    file = ledger(tmp_path / "a.csv")
    take_in(data, named(file, muni=HAIFA, year=2025))
    take_in(data, named(file, muni=ARAD, year=2025))
    extract_here(data)
    take_in(data, named(file, muni=HAIFA, year=2026))
    _, receipts = extract_here(data)
    assert len(reads) == 1 and len(receipts) == 3
    assert load_manifest(data.document_folder(HAIFA, "a_2026")).fiscal_year == 2026
    assert extract_here(data)[0] == []


def test_a_new_reader_reads_again_and_a_new_annotator_only_lands(extracted, reads, monkeypatch):
    monkeypatch.setattr(land, "landing_key", lambda *_: "changed")
    assert len(extract_here(extracted)[0]) == 1 and reads == []
    monkeypatch.setattr(readers, "READER_VERSION", "changed")
    assert len(extract_here(extracted)[0]) == 1 and len(reads) == 1


@pytest.mark.parametrize("damage", ["flip", "delete"])
def test_any_damaged_file_is_made_again(extracted, damage):
    made = contents(extracted.processed) | contents(extracted.landed)
    for path in [path for path in made if "muni_id=0" not in str(path)]:
        if damage == "flip":
            path.write_bytes(made[path][:-2] + b"\x00" + made[path][-1:].swapcase() + b"!")
        else:
            path.unlink()
        extract_here(extracted)
        assert path.read_bytes() == made[path], path


def test_a_lost_catalog_and_a_damaged_raw_copy_are_recovered(extracted):
    (before,) = load_catalog(extracted).documents
    extracted.catalog.write_text("{dam")
    shutil.rmtree(extracted.cache)
    (extracted.root / before.raw_path).write_text("damaged")
    assert load_catalog(extracted).documents == [before.model_copy(update={"origin_stamp": None})]
    assert extract_here(extracted)[1]["4000/a"].error is None


def test_a_failure_is_recorded_and_tried_again(data, tmp_path, reads):
    (tmp_path / "a.xlsx").write_bytes(b"%PDF-1.4 cut short")
    take_in(data, named(tmp_path / "a.xlsx", muni=HAIFA, year=2026))
    first = extract_here(data)[1]["4000/a"]
    second = extract_here(data)[1]["4000/a"]
    manifest = load_manifest(data.document_folder(HAIFA, "a"))
    assert (manifest.status, manifest.detected_type, manifest.error) == (
        "failed",
        "pdf",
        first.error,
    )
    assert len(reads) == 2
    checksums = [[seal.checksum for seal in each.landed.values()] for each in (first, second)]
    assert checksums[0] == checksums[1] != []


def test_a_supplied_folder_is_landed_and_left_as_it_was(data):
    folder = level2_folder(data)
    write_json(folder / "scoped.json", {"target_year": 2024, "table_scopes": []})
    other = level2_folder(data, stem="other_2023")
    before = contents(folder) | contents(other)

    _, receipts = extract_here(data)

    assert {name: (each.fiscal_year, each.error) for name, each in receipts.items()} == {
        "901/theirs_2025": (2024, None),
        "901/other_2023": (2023, None),
    }
    assert before.items() <= contents(data.processed).items()
    assert extract_here(data)[0] == []
    shutil.rmtree(folder)
    extract_here(data)
    assert data.landed_files(901, "theirs_2025") == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("normalized.json", '{"tables": [', "not valid JSON"),
        ("normalized.json", "[]", "no list of tables"),
        ("normalized.json", '{"tables": [{"table_id": "t", "rows": [[3]]}]}', "0.rows.0.0"),
        ("normalized.json", '{"format_version": 99}', "Upgrade"),
        ("manifest.json", '{"muni_id": 901}', "source_filename"),
        ("manifest.json", MANIFEST.model_dump_json(), "stands under 901"),
    ],
)
def test_a_malformed_supplied_folder_fails_with_its_cause(data, name, text, cause):
    (level2_folder(data) / name).write_text(text)
    (receipt,) = extract_here(data)[1].values()
    assert cause in receipt.error and receipt.fiscal_year == 2025


def misbehave(job):
    if job.failure is None and job.tasks[0].stem == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if job.failure is None and job.tasks[0].stem == "hang":
        signal.alarm(1 if signal.alarm(0) else 0)  # The pool's own alarm, brought forward.
        time.sleep(600)
    return process(job)


def test_a_reader_that_crashes_or_hangs_fails_its_own_document_only(data):
    for amount, stem in enumerate(("crash", "hang", "sound")):
        ledger(data.root / "4000_haifa" / "2026" / f"{stem}.csv", amount)
    take_in(data)
    receipts = plan_extraction(data, load_catalog(data)).run(Reporter(), misbehave).documents
    assert "crashed" in receipts["4000/crash"].error
    assert "did not finish" in receipts["4000/hang"].error
    assert receipts["4000/sound"].error is None


def test_a_correction_that_names_no_document_is_reported_and_fails_strict(monkeypatch, extracted):
    monkeypatch.delenv("MUNIBUDGET_LLM_MODEL", raising=False)
    monkeypatch.setattr("munibudget.build.update_dataset", lambda *_: [])
    monkeypatch.setattr("munibudget.status.read_status", lambda _: Status([], []))
    monkeypatch.setattr("munibudget.status.print_official_figures", lambda _: None)
    arguments = ["--strict", "--data-dir", str(extracted.root)]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    (extracted.root / "overrides.yml").write_text(
        "overrides: [{muni_id: 1, document: lost, set: prefer}]"
    )
    result = CliRunner().invoke(command, arguments)
    assert (result.exit_code, result.output.count("is not applied")) == (1, 1)

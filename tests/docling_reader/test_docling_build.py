"""What docling reads passes through the same checks, in one real build with `--engine docling`."""

import json
import os
import subprocess
import sys

import duckdb
import pytest

from extract.intake.catalog import load_catalog
from extract.run.plan import plan_extraction
from extract.store.data_dir import DataDir
from tests.support.docling_files import (
    EXPENSE,
    HEADER,
    INCOME,
    ROWS,
    TITLE,
    as_json,
    export,
    web_page,
    word_bytes,
    word_document,
)
from tests.support.pdf_files import EDGES, Sheet, pdf_bytes
from tests.support.sizes import authorities_fitting

WORD, WEB_PAGE, EXPORT, MISREAD, PDF, *_ = authorities_fitting(100_000_000)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("docling")
    misread = [[text.replace("6,038", "8,038") for text in row] for row in ROWS]
    files = {
        WORD: word_bytes(word_document()),
        WEB_PAGE: web_page(),
        EXPORT: as_json(export([HEADER, *INCOME], [HEADER, *EXPENSE])),
        MISREAD: as_json(export(misread)),
        PDF: pdf_bytes(Sheet().text(TITLE, 400, 100).table(ROWS, edges=EDGES[:4])),
    }
    for muni_id, content in files.items():
        path = root / "inbox" / f"{muni_id}_town" / "2025" / "budget"
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    # Even where the extra is installed, there are then no weights and none are fetched.
    settings = {"DOCLING_ARTIFACTS_PATH": str(root / "none"), "MUNIBUDGET_WORKERS": "1"}
    command = ["build", root / "inbox", "--engine", "docling", "--data-dir", root / "data"]
    subprocess.run(
        [sys.executable, "-m", "munibudget", *command], check=True, env=os.environ | settings
    )
    return DataDir(root / "data")


def query(data, sql, muni_id):
    with duckdb.connect(data.root / "munibudget.duckdb", read_only=True) as db:
        return db.execute(sql, [muni_id]).fetchall()


@pytest.mark.parametrize(
    ("muni_id", "pipeline", "page"),
    [(WORD, "docling_docx", None), (WEB_PAGE, "docling_html", None), (EXPORT, "docling_json", 2)],
)
def test_the_budget_adds_up_and_names_its_cells(data, muni_id, pipeline, page):
    assert query(data, "select status from budget where muni_id = ?", muni_id) == [
        ("processed_success",)
    ]
    lines = query(
        data,
        """select raw_label_he, amount, source_page, source_cell from budget_line_item
        where muni_id = ? and row_type = 'line_item' order by account_number""",
        muni_id,
    )
    assert {line[:2] for line in lines} == {
        (label, int(amount.replace(",", ""))) for account, label, amount in ROWS[1:] if account
    }
    assert lines[-1][2:] == (page, "table-1 row 8 column 3")
    folder = data.document_folder(muni_id, "budget")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert manifest["pipeline_used"] == pipeline and manifest["docling_version"]
    assert json.loads((folder / manifest["outputs"]["docling_native"]).read_bytes())["tables"]
    assert "גני ילדים" in (folder / "document.md").read_text(encoding="utf-8")


def test_a_misread_figure_is_no_success(data):
    assert query(data, "select status, verification from budget where muni_id = ?", MISREAD) == [
        ("processed_partial", "mismatched")
    ]


def test_missing_models_give_a_finding(data):
    messages = query(data, "select message from budget_finding where muni_id = ?", PDF)
    assert any("The built-in reader read the file instead" in message for (message,) in messages)


@pytest.mark.parametrize(
    ("engine", "expected"),
    [("docling", {PDF}), ("builtin", {WORD, WEB_PAGE, EXPORT, MISREAD, PDF})],
)
def test_a_provisional_reading_or_another_engine_reads_again(data, monkeypatch, engine, expected):
    monkeypatch.setenv("MUNIBUDGET_ENGINE", engine)
    jobs = plan_extraction(data, load_catalog(data)).jobs
    assert {job.tasks[0].muni_id for job in jobs if job.cached_in is None} == expected

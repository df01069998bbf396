"""`munibudget export`, with each format read back by a library that did not write it."""

import codecs
import csv
import json
import resource
import subprocess
import sys
from decimal import Decimal
from unittest.mock import Mock, call

import duckdb
import frictionless
import openpyxl
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from extract.run.reporting import Reporter
from munibudget.cli import main
from munibudget.export import exporter, workbook
from munibudget.export.flat_files import write_csv
from munibudget.export.tables import Column, Selection, Table, shapes
from munibudget.export.text import as_text
from tests.support.towns import HERZLIYA, HOSTILE, MILLION, PETAH_TIKVA, query

SHAPES = shapes()
EVERY_TABLE = [part for name in SHAPES for part in ("--table", name)]


@pytest.fixture
def export(towns):
    def run(file_format, out, *options, exit_code=0, data_dir=towns):
        arguments = ["export", "--format", file_format, "--out", out, "--data-dir", data_dir]
        result = CliRunner().invoke(
            main, [*map(str, [*arguments, *options])], catch_exceptions=False
        )
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_is_marked_for_hebrew_excel_and_adds_up(export, tmp_path):
    export("csv", tmp_path / "out", "--muni", "הרצליה", "--year", 2025)

    for path in (tmp_path / "out").iterdir():
        content = path.read_bytes()
        assert content.startswith(codecs.BOM_UTF8) and content.endswith(b"\r\n"), path.name
    lines = read_csv(tmp_path / "out" / "budget_line_item.csv")
    leaves = [
        row for row in lines if (row["row_type"], row["category"]) == ("line_item", "expense")
    ]
    assert sum(Decimal(row["amount"]) for row in leaves) == 1000 * MILLION
    assert {(row["name_he"], row["budget_status"], row["is_sample"]) for row in lines} == {
        ("הרצלייה", "processed_success", "false")
    }


def test_filters_reach_every_table_and_leave_ranks_alone(export, tmp_path):
    export("parquet", tmp_path, "--muni", HERZLIYA, "--year", 2025, *EVERY_TABLE)

    tables = {path.stem: pq.read_table(path).to_pydict() for path in tmp_path.iterdir()}
    assert set(tables) == set(SHAPES)
    for name, columns in tables.items():
        assert set(columns.get("muni_id", [HERZLIYA])) <= {HERZLIYA}, name
        assert set(columns.get("budget_id", [])) <= {64002025}, name
        assert set(columns.get("fiscal_year", [])) <= {2025}, name
    assert set(tables["budget_history"]["fiscal_year_value"]) == {2023, 2024}
    assert max(tables["chapter_comparison"]["peer_count"]) == 6


def test_parquet_holds_the_datasets_exact_values(export, towns, tmp_path):
    export("parquet", tmp_path / "lines.parquet")
    rows = pq.read_table(tmp_path / "lines.parquet").to_pylist()
    stored = query(towns, "from budget_line_item order by id")
    assert [tuple(row.values())[: len(stored[0])] for row in rows] == stored
    assert set(HOSTILE) <= {row["raw_label_he"] for row in rows}


def test_a_workbook_is_right_to_left_typed_and_free_of_formulas(export, tmp_path):
    export("xlsx", tmp_path / "town.xlsx", "--muni", PETAH_TIKVA)

    book = openpyxl.load_workbook(tmp_path / "town.xlsx")
    assert book.sheetnames[0] == "budget" and book.sheetnames[-1] == "about"
    assert {"official_figure", "line_history", "kind_code", "muni_year"} <= set(book.sheetnames)
    assert all(sheet.sheet_view.rightToLeft for sheet in book)
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == set("snbd")
    columns = {head.value: cells for head, *cells in book["budget_line_item"].columns}
    assert set(HOSTILE) <= {cell.value for cell in columns["raw_label_he"]}
    assert -20 * MILLION in [cell.value for cell in columns["amount"]]
    assert columns["amount"][0].number_format == "#,##0"
    assert columns["account_number"][0].value == "1111000100"


def test_a_workbook_of_all_authorities_names_the_long_tables_that_it_leaves_out(export, tmp_path):
    said = export("xlsx", tmp_path / "all.xlsx", "--year", 2023)
    sheets = openpyxl.load_workbook(tmp_path / "all.xlsx", read_only=True).sheetnames
    assert "budget_history" in sheets and "official_figure" not in sheets
    assert "official_figure" in said.partition("Left out")[2]


def test_a_workbook_shows_its_progress_to_the_end(towns, tmp_path):
    reporter = Mock(Reporter)
    selection = Selection(tables=("budget", "budget_mix"))
    written = exporter.export(towns, "xlsx", tmp_path / "a.xlsx", selection, reporter)
    row_count = sum(written.rows.values())
    assert reporter.begin.call_args_list == [call("Writing", row_count), call("Packing", 1)]
    assert sum(each.args[0] for each in reporter.advance.call_args_list) == row_count


def test_a_data_package_is_valid_described_and_linked(export, tmp_path):
    export("datapackage", tmp_path, "--muni", PETAH_TIKVA, "--muni", 6600, *EVERY_TABLE)

    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.flatten(["type", "message"]) == []
    assert len(report.tasks) == len(SHAPES)
    descriptor = json.loads((tmp_path / "datapackage.json").read_bytes())
    schemas = {each["name"]: each["schema"] for each in descriptor["resources"]}
    assert all(field["description"] for each in schemas.values() for field in each["fields"])
    parents = {key["reference"]["resource"] for key in schemas["budget_line_item"]["foreignKeys"]}
    assert parents == {"muni", "budget", "classification_code"}


def test_a_package_of_one_table_links_to_no_other(export, tmp_path):
    export("datapackage", tmp_path, "--table", "budget_mix")
    assert frictionless.validate(tmp_path / "datapackage.json").valid


@pytest.mark.parametrize("file_format", ["csv", "datapackage"])
def test_labels_are_guarded_in_csv_and_negative_amounts_are_not(export, tmp_path, file_format):
    export(file_format, tmp_path, "--muni", PETAH_TIKVA, "--table", "budget_line_item")
    rows = read_csv(tmp_path / "budget_line_item.csv")
    guarded = {"'=A1+1", "'+SUM(A1)", "'-2+3*A1", "'@cmd", 'x";=1+1;"'}
    assert guarded <= {row["raw_label_he"] for row in rows}
    assert "-20000000.00" in {row["amount"] for row in rows}


def test_the_sites_downloads_and_the_exports_guard_alike(tmp_path):
    formulas = ["=1", " =1", "\t1", "\r1", "\n=1", "\xa0+1", "\uff1d1", "-", "@a", "\x00=1"]
    plain = ["שכר", "a=1", " a", "'a", "a\n=1"]
    table = Table("texts", "", [Column("text", "VARCHAR", "")], (), "from texts", 0)
    with duckdb.connect() as dataset:
        dataset.execute("create table texts as select unnest(?) as text", [formulas + plain])
        write_csv(dataset, table, tmp_path / "texts.csv", for_excel=True)

    expected = [f"'{text}" for text in formulas] + plain
    assert [row["text"] for row in read_csv(tmp_path / "texts.csv")] == expected
    assert [*map(as_text, formulas + plain)] == expected


@pytest.mark.parametrize(
    ("file_format", "out", "options", "message"),
    [
        ("csv", "out", ["--table", "budget; drop"], "Choose: budget, budget_line_item"),
        ("csv", "out", ["--year", 2019], "Nothing in these tables matches"),
        ("csv", "a.csv", ["--table", "budget", "--table", "muni"], "only one table"),
        ("csv", "a.xlsx", [], "Name a .csv file or a folder"),
        ("datapackage", "a.zip", [], "Name a folder"),
    ],
)
def test_a_wrong_request_writes_nothing(export, tmp_path, file_format, out, options, message):
    assert message in export(file_format, tmp_path / out, *options, exit_code=1)
    assert list(tmp_path.iterdir()) == []


def test_a_table_longer_than_a_sheet_is_refused(export, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 100)
    assert "Narrow it with" in export("xlsx", tmp_path / "all.xlsx", exit_code=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("place", ["cpi.csv", "inbox/lines.csv", "raw/lines.csv"])
def test_the_data_directorys_own_files_are_safe(export, towns, place):
    assert "own files" in export("csv", towns / place, exit_code=1)


def test_no_dataset_and_no_folder_are_explained(export, tmp_path):
    assert "munibudget build" in export("csv", tmp_path / "out", exit_code=1, data_dir=tmp_path)
    (tmp_path / "file").touch()
    assert "Cannot write" in export("csv", tmp_path / "file" / "out", exit_code=1)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_a_full_disk_leaves_the_last_export(towns, tmp_path, file_format):
    (out := tmp_path / f"last.{file_format}").write_text("the last export")
    run = subprocess.run(
        [sys.executable, "-m", "munibudget", "export", "--format", file_format, "--out", out]
        + ["--data-dir", towns],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr
    assert "Cannot write" in run.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last export"]

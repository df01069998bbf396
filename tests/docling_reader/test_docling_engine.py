"""`--engine docling` and the second try, through docling's own pipeline less its two models."""

import json
import os
import re
from importlib import metadata

import pypdfium2
import pytest

from extract.errors import UnreadableFile, UserError
from extract.readers import read_file
from extract.readers.docling import choice, models, read_with_engine
from extract.readers.pdf import read_pdf
from tests.support import model_stand_ins
from tests.support.docling_files import EXPENSE, HEADER, INCOME, ROWS, TITLE, texts
from tests.support.pdf_files import EDGES, Sheet, pdf_bytes

# docling uses its own deprecated options.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def page(rows):
    return Sheet().text(TITLE, 400, 100).table(rows, edges=EDGES[:4])


def letter():
    return Sheet().text("לכבוד ראש המועצה", 400, 100)


@pytest.fixture
def pdf(tmp_path):
    def save(*sheets):
        (tmp_path / "budget").write_bytes(pdf_bytes(*sheets))
        return tmp_path / "budget"

    return save


@pytest.fixture
def seen(monkeypatch):
    """The extra is installed, and docling is chosen."""
    monkeypatch.setenv("MUNIBUDGET_ENGINE", "docling")
    monkeypatch.setattr(choice, "_EXTRA_MODULES", ())
    models._converter.cache_clear()
    yield model_stand_ins.install(monkeypatch)
    models._converter.cache_clear()


def lose_weights(monkeypatch):
    def fail():
        raise FileNotFoundError("no snapshot\non the local disk.")

    model_stand_ins.use(monkeypatch, "layout", fail)


def test_every_page_goes_through_docling(pdf, seen):
    reading = read_file(pdf(page([HEADER, *INCOME]), page([HEADER, *EXPENSE])))
    (table,) = reading.tables
    assert sorted(seen) == [1, 2]
    assert (texts(table), table.captions, table.rows[-1][2].page) == (ROWS, [TITLE], 2)
    assert (reading.pipeline_used, reading.page_count, reading.warnings) == ("docling_pdf", 2, [])
    assert reading.docling_version == metadata.version("docling-slim")
    assert not reading.is_provisional


def test_its_export_can_be_read_again(pdf, seen, tmp_path):
    (tmp_path / "export").write_bytes(read_file(pdf(page(ROWS))).docling_native)
    assert texts(read_file(tmp_path / "export").tables[0]) == ROWS


def test_positions_order_words_that_no_phrase_could(pdf, seen):
    rows = [["1", "פיל זברה קוף", "1,000"], ["2", "דוב (חום) גדול", "2,000"]]
    sheet = Sheet().table(rows, edges=EDGES[:4], font="Bold")
    (table,) = read_file(pdf(sheet)).tables
    assert (seen, texts(table)) == ([1], rows)
    assert table.rows[0][1].bold


def test_an_image_is_read_with_tesseract(pdf, seen, tmp_path):
    if not (models.has_tesseract() or os.environ.get("CI")):
        pytest.skip("Install tesseract-ocr and tesseract-ocr-heb.")
    rows = [["1111000100", "Rates", "72,633,000"], ["1191000910", "Grant", "6,038,000"]]
    sheet = Sheet().table(rows, edges=EDGES[:4], rules=None)
    picture = pypdfium2.PdfDocument(pdf(sheet))[0].render(scale=3, crop=(0, 620, 0, 0)).to_pil()
    picture.save(tmp_path / "scan.png", dpi=(216, 216))
    reading = read_file(tmp_path / "scan.png")
    assert reading.pipeline_used == "docling_pdf_ocr"
    assert [row[0] for row in texts(reading.tables[0])] == ["72,633,000", "6,038,000"]


def test_a_scan_without_tesseract_says_what_to_install(pdf, seen, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(models.ModelsUnavailable, match="tesseract-ocr-heb"):
        models.convert_pages(pdf(Sheet().image()), "pdf", {1: True})


def test_a_page_that_the_model_fails_on_is_named(pdf, seen, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("out of memory")

    monkeypatch.setattr(model_stand_ins, "predict_table", fail)
    (warning,) = read_file(pdf(page(ROWS))).warnings
    assert warning.startswith("Page 1 was not read") and "out of memory" in warning


def test_a_damaged_pdf_is_refused_before_docling_sees_it(pdf, seen):
    path = pdf(page(ROWS))
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(UnreadableFile, match="truncated"):
        read_file(path)
    assert not seen


@pytest.mark.parametrize("missing", ["extra", "weights"])
def test_without_the_models_the_built_in_reader_stands_in(pdf, seen, monkeypatch, missing):
    lose_weights(monkeypatch)
    if missing == "extra":
        monkeypatch.setattr(choice, "_EXTRA_MODULES", ("no_such_module",))
    reading = read_file(pdf(page(ROWS)))
    remedy = {"extra": "pip install", "weights": "no snapshot on the local disk.*DOCLING_ARTIFACTS"}
    assert re.search(remedy[missing], reading.warnings[0])
    assert (texts(reading.tables[0]), reading.pipeline_used) == (ROWS, "pdf_native")
    assert reading.is_provisional and reading.docling_version is None


def read_missing_tables(path, pages):
    """Read in `auto`, with a built-in reader that takes some pages' tables for prose."""

    def built_in():
        reading = read_pdf(path)
        for table in [table for table in reading.tables if table.page_range[0] in pages]:
            reading.tables.remove(table)
            reading.page_texts[table.page_range[0] - 1] = "\n".join(map(" ".join, texts(table)))
        return reading

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("MUNIBUDGET_ENGINE", "auto")
        return read_with_engine(path, "pdf", built_in)


def test_only_pages_with_figures_and_no_table_get_a_second_try(pdf, seen):
    tables = [[HEADER, *INCOME], [HEADER, *EXPENSE], ROWS]
    path = pdf(letter(), page(tables[0]), letter(), page(tables[1]), letter(), page(tables[2]))
    reading = read_missing_tables(path, {2, 6})
    assert seen == [2, 6]
    assert [(table.table_id, table.page_range[0], texts(table)) for table in reading.tables] == [
        ("table-1", 2, tables[0]),
        ("table-2", 4, tables[1]),
        ("table-3", 6, tables[2]),
    ]
    exported = json.loads(reading.docling_native)["tables"]
    assert [table["prov"][0]["page_no"] for table in exported] == [2, 6]
    assert (reading.pipeline_used, reading.page_count) == ("docling_pdf", 6)


def test_a_file_that_was_read_whole_is_left_alone(pdf, seen):
    reading = read_missing_tables(pdf(letter(), page(ROWS)), set())
    assert (seen, reading.pipeline_used, reading.docling_native) == ([], "pdf_native", None)


def test_a_second_try_without_weights_warns_only_if_nothing_was_read(pdf, seen, monkeypatch):
    lose_weights(monkeypatch)
    path = pdf(page(ROWS), letter(), page(ROWS))
    some, none = read_missing_tables(path, {3}), read_missing_tables(path, {1, 3})
    assert some.is_provisional and none.is_provisional
    assert some.warnings == [] and "weights" in none.warnings[0]


def test_a_fault_in_the_second_try_keeps_the_first_reading(pdf, seen, monkeypatch, capsys):
    monkeypatch.setattr(models, "convert_pages", lambda *_: 1 / 0)
    reading = read_missing_tables(pdf(page(ROWS), letter(), page(ROWS)), {3})
    assert [texts(table) for table in reading.tables] == [ROWS]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_cache_key_follows_what_would_read_the_file(monkeypatch):
    def key(engine, modules):
        monkeypatch.setenv("MUNIBUDGET_ENGINE", engine)
        monkeypatch.setattr(choice, "_EXTRA_MODULES", modules)
        return choice.engine_key()

    assert len({key(engine, ()) for engine in choice.ENGINES}) == 3
    assert key("auto", ("no_such_module",)) == key("builtin", ())
    with pytest.raises(UserError, match="one of auto, builtin, docling"):
        key("dolcing", ())

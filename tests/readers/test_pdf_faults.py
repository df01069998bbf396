"""What cannot be read is said, by page or for the whole file."""

import random
from contextlib import suppress

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from extract.errors import UnreadableFile
from extract.readers.pdf import read_pdf
from extract.readers.pdf.assemble import assemble
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.shelf import Shelf
from extract.readers.pdf.text import reorder
from extract.store.limits import MAX_PDF_PAGES
from tests.support.pdf_files import BODY, HEADER, Sheet, pdf_bytes, read, texts

GOOD = pdf_bytes(Sheet().table([HEADER, *BODY]), Sheet().table(BODY, rules="none"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "budget.pdf"


@pytest.fixture
def without_ocr(tmp_path, monkeypatch):
    monkeypatch.setenv("MUNIBUDGET_TESSDATA", str(tmp_path))


def test_an_image_page_is_a_warning_and_a_blank_page_is_not(tmp_path, without_ocr):
    stamped = Sheet().image().text("4", 300, 820)
    reading = read(
        tmp_path, Sheet().image().table([HEADER, *BODY]), Sheet(), Sheet().image(), stamped
    )
    assert [warning[:18] for warning in reading.warnings] == [
        "Page 3 is an image",
        "Page 4 is an image",
    ]
    assert texts(reading.tables[0]) == [HEADER, *BODY]
    assert len(reading.page_texts) == reading.page_count == 4


def test_a_font_with_no_character_map_is_a_warning(tmp_path):
    (warning,) = read(tmp_path, Sheet(), Sheet().table([HEADER, *BODY], font="Unmapped")).warnings
    assert warning.startswith("Page 2 has a font with no usable character map")


def test_text_drawn_as_outlines_is_a_warning(tmp_path, without_ocr):
    sheet = Sheet()
    sheet.ops += [f"{x} 9 m " + f"{x} 20 {x + 4} 20 {x + 4} 9 c " * 3 + "f" for x in range(200)]
    assert "drawn shapes but no text" in read(tmp_path, sheet, Sheet().table(BODY)).warnings[0]


def write_with_reportlab(path, **options):
    canvas = Canvas(str(path), **options)
    canvas.beginForm("table")
    canvas.grid([50, 200, 300], [700, 680, 660])
    for y, label, amount in [(685, "General taxes", "1,000"), (665, "Grants received", "2,000")]:
        canvas.drawString(55, y, label)
        canvas.drawRightString(295, y, amount)
    canvas.endForm()
    canvas.translate(100, -200)
    canvas.doForm("table")
    canvas.save()


def test_a_password_is_refused_with_the_remedy(path):
    write_with_reportlab(path, encrypt="secret")
    with pytest.raises(UnreadableFile, match="password.*save a copy"):
        read_pdf(path)


def test_a_table_inside_a_form_of_a_copy_protected_file_is_read(path):
    write_with_reportlab(path, encrypt=StandardEncryption("", "owner", canCopy=0))
    (table,) = read_pdf(path).tables
    assert texts(table) == [["General taxes", "1,000"], ["Grants received", "2,000"]]
    assert table.rows[0][0].box[0] == pytest.approx(150 / 595, abs=1e-3)


@pytest.mark.parametrize("share", [0.01, 0.5, 0.95])
def test_a_truncated_file_is_refused(path, share):
    path.write_bytes(GOOD[: int(share * len(GOOD))])
    with pytest.raises(UnreadableFile, match="truncated.*Download it again"):
        read_pdf(path)


def test_junk_round_a_whole_file_is_harmless(path):
    path.write_bytes(b"\r\n" + GOOD + b"<script>var obj; 1 0 obj</script>" + bytes(5000))
    assert texts(read_pdf(path).tables[0]) == [HEADER, *BODY, *BODY]


@pytest.mark.parametrize("content", [b"", b"not a PDF", pdf_bytes()])
def test_a_file_with_no_pages_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(UnreadableFile, match="damaged or has no pages"):
        read_pdf(path)


def test_a_page_that_is_missing_is_a_warning(path):
    path.write_bytes(GOOD.replace(b"11 0 R]", b"00 0 R]"))
    assert read_pdf(path).warnings[0].startswith("Page 2 is damaged")


def test_too_many_pages_are_refused(tmp_path):
    with pytest.raises(UnreadableFile, match="limit.*pages"):
        read(tmp_path, *[Sheet()] * (MAX_PDF_PAGES + 1))


def test_damage_never_escapes_as_another_error(without_ocr, path):
    draw, readings = random.Random(0), 0
    for _ in range(150):
        data = bytearray(GOOD)
        for _ in range(draw.randint(1, 40)):
            data[draw.randrange(len(data))] = draw.choice(b"0123456789-. /<>\xff")
        path.write_bytes(data)
        with suppress(UnreadableFile):
            for table in read_pdf(path).tables:
                assert {len(row) for row in table.rows} == {table.num_cols}
            readings += 1
    assert readings > 50


def test_words_from_another_source_get_the_same_layout():
    rows = [["סעיף", "תקציב"], ["ארנונה", "1,000"], ["אגרות", "-2,000"]]
    words = [
        Word(reorder(text), right - 40, 100 + 15 * index, right, 110 + 15 * index)
        for index, row in enumerate(rows)
        for text, right in zip(row, (500, 300), strict=True)
    ]
    shelf = Shelf()
    shelf.put(1, [Page(1, 595, 842, words)])
    reading = assemble(shelf, 1, "other", [])
    assert texts(reading.tables[0]) == rows

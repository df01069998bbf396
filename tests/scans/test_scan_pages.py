"""Which pages go to OCR, what is kept of an interrupted book, and what is refused."""

import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from extract.errors import UnreadableFile
from extract.readers import read_file
from extract.readers.scan import book
from tests.support.scan_files import FIGURES, Paper, needs_ocr, save, texts

pytestmark = needs_ocr

TYPED = [["General taxes", "1,000"], ["Grants received", "2,000"]]
INVISIBLE = 3


def typed_table(canvas, mode=0):
    for y, (label, amount) in zip((685, 665), TYPED, strict=True):
        canvas.drawString(55, y, label, mode=mode)
        canvas.drawRightString(295, y, amount, mode=mode)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A typed page, then a scan with another program's wrong text hidden over it."""
    path, jpeg = tmp_path_factory.mktemp("mixed") / "mixed.pdf", io.BytesIO()
    Paper().table().scanned().save(jpeg, "JPEG")
    canvas = Canvas(str(path))
    typed_table(canvas)
    canvas.showPage()
    canvas.drawImage(ImageReader(jpeg), 0, 0, 595, 842)
    typed_table(canvas, INVISIBLE)
    canvas.save()
    return path


def test_only_the_scanned_page_is_read_by_ocr_and_its_hidden_text_is_not_trusted(mixed):
    reading = read_file(mixed)
    typed, scanned = reading.tables
    assert texts(typed) == TYPED
    assert typed.rows[0][1].confidence is None
    assert [row[1:] for row in texts(scanned)[1:]] == FIGURES
    assert (reading.pipeline_used, reading.warnings) == ("pdf_ocr", [])


def test_without_the_language_data_the_page_says_what_to_install(mixed, tmp_path, monkeypatch):
    monkeypatch.setenv("MUNIBUDGET_TESSDATA", str(tmp_path))
    reading = read_file(mixed)
    (warning,) = reading.warnings
    assert warning.startswith("Page 2 is a scan") and "tesseract-ocr-heb" in warning
    assert texts(reading.tables[0])[:2] == TYPED
    with pytest.raises(UnreadableFile, match="tesseract-ocr-heb"):
        read_file(save(tmp_path / "scan.png", Paper().table().scanned()))


def test_an_interrupted_book_resumes_at_the_page_where_it_stopped(tmp_path, monkeypatch):
    path = save(tmp_path / "book.tiff", Paper().table().scanned(), Paper().image)
    cache, read_picture, asked = tmp_path / "pages", book.read_picture, []

    def stopping_once(number, render):
        asked.append(number)
        if asked == [1, 2]:
            raise KeyboardInterrupt
        return read_picture(number, render)

    monkeypatch.setenv("MUNIBUDGET_WORKERS", "1")
    monkeypatch.setattr(book, "read_picture", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        read_file(path, cache)
    reading = read_file(path, cache)
    assert asked == [1, 2, 2]
    assert [row[1:] for row in texts(reading.tables[0])[1:]] == FIGURES
    assert (reading.page_count, reading.warnings) == (2, [])
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("suffix", ["png", "jpg", "tiff"])
def test_a_cut_off_image_is_refused_with_the_remedy(tmp_path, suffix):
    path = save(tmp_path / f"scan.{suffix}", Image.effect_noise((300, 300), 60))
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(UnreadableFile, match="damaged or cut off"):
        read_file(path)


@pytest.mark.parametrize("size", [(1, 1), (4000, 2)])
def test_a_picture_with_no_print_is_refused(tmp_path, size):
    with pytest.raises(UnreadableFile, match="no text"):
        read_file(save(tmp_path / "blank.png", Image.new("L", size, 255)))

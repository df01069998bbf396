"""The page source for PDFs that carry their own text."""

import mmap
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from extract.errors import UnreadableFile
from extract.readers.pdf.layers import MIN_PICTURE_SHARE, Display, displayed
from extract.readers.pdf.page import Page
from extract.readers.pdf.views import MIN_AMOUNTS_IN_TURNED_TABLE, count_amounts, views_of
from extract.run.workers import report_progress
from extract.store.limits import MAX_PDF_PAGES, check_limit

MAX_UNMAPPED_SHARE = 0.05
MIN_UNMAPPED_CHARS = 4
MAX_STAMP_CHARS = 20  # A scan may carry a page number or a date as real text.
MIN_OUTLINED_TEXT_CURVES = 500
MIN_STRANGE_CHARS = 30
PAGES_PER_OPENING = 32
_END_MARKER = re.compile(rb"(?:startxref\s*\d*\s*(?:%%EOF)?|%%EOF)\s*")
_OBJECT = re.compile(rb"(?:[\s\0]|%[^\r\n]*+)*+\d+\s+\d+\s+obj")
_STRANGE_CHARACTER = re.compile("[\u00a1-\u03ff\ue000-\uf8ff]")
_USUAL_LETTER = re.compile("[A-Za-z\u0400-\u06ff\ufb1d-\ufefc]")
_DAMAGED = "Download it again, or open it and save a new copy."


@dataclass(slots=True)
class PageReading:
    # One for each direction of text that has a layout of its own; none for a blank page.
    views: list[Page] = field(default_factory=list)
    # Why some or all of the page was not read, as the rest of a sentence that starts "Page 3".
    problem: str | None = None
    wants_ocr: bool = False


@contextmanager
def open_pdf(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        source = _without_junk(path)
    except OSError as error:
        raise UnreadableFile(f"It cannot be opened ({error.strerror}). Check the path.") from error
    try:
        document = pdfium.PdfDocument(source)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise UnreadableFile(
                "The PDF is locked with a password. Open it and save a copy without one."
            ) from error
        raise UnreadableFile(f"The PDF is damaged or has no pages. {_DAMAGED}") from error
    with closing(document):
        check_limit(len(document), MAX_PDF_PAGES, "pages")
        document.init_forms()  # PDFium then draws the fields whose looks the file leaves to it.
        yield document


def _without_junk(path: Path) -> Path | bytes:
    """Return the file, or its bytes up to the end marker if a server added something after it."""
    with path.open("rb") as file:
        if b"%PDF" not in file.read(1024):
            return path
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            start = data.rfind(b"startxref", 0)
            marker = _END_MARKER.match(data, start if start >= 0 else data.rfind(b"%%EOF", 0))
            # PDFium would rebuild a cut-off file from what is left, and lose pages without a word.
            if not marker or _OBJECT.match(data, marker.end()):
                raise UnreadableFile(f"The PDF is truncated: its end is missing. {_DAMAGED}")
            return path if marker.end() == len(data) else data[: marker.end()]


def read_pages(path: Path) -> Iterator[PageReading]:
    """PDFium keeps every picture and stream that it has met, so the file is opened anew often."""
    first, count = 1, 1
    while first <= count:
        with open_pdf(path) as document:
            count = len(document)
            for number in range(first, min(first + PAGES_PER_OPENING, count + 1)):
                yield read_page(document, number)
                report_progress("page", number, count)
        first += PAGES_PER_OPENING


def read_page(document: pdfium.PdfDocument, number: int) -> PageReading:
    try:
        with displayed(document, number - 1) as display:
            views = views_of(number, display) if display.area > 0 else []
    except pdfium.PdfiumError:
        return PageReading(problem=f"is damaged and was not read. {_DAMAGED}")
    problem = _problem(display, views)
    wants_ocr = display.area > 0 and (problem is not None or _may_picture_a_table(display, views))
    return PageReading(views, problem, wants_ocr)


def _problem(display: Display, views: list[Page]) -> str | None:
    """Say why the page's own text will not do."""
    text, drawing = display.content.text, display.content.drawing
    is_unmapped = text.unmapped_count >= max(
        MIN_UNMAPPED_CHARS, MAX_UNMAPPED_SHARE * text.char_count
    )
    if is_unmapped or _is_gibberish(views):
        return "has a font with no usable character map, so its text is unreliable."
    if (drawing.images and not text.char_count) or (
        drawing.image_area > display.area / 2 and text.char_count <= MAX_STAMP_CHARS
    ):
        return "is an image with no text, and was not read."
    if drawing.curve_count >= MIN_OUTLINED_TEXT_CURVES and not text.char_count:
        return "has drawn shapes but no text, and was not read."
    # A wrong digit in another program's OCR looks like a right one, so none is trusted.
    if display.content.is_ocr:
        return "is a scan whose hidden text came from another program's OCR, and is unreliable."
    return None


def _is_gibberish(views: list[Page]) -> bool:
    """A map can be complete and still wrong, which gives letters of no script that budgets use."""
    text = "".join([word.text for view in views for word in view.words])
    strange = len(_STRANGE_CHARACTER.findall(text))
    return strange >= MIN_STRANGE_CHARS and strange > len(_USUAL_LETTER.findall(text))


def _may_picture_a_table(display: Display, views: list[Page]) -> bool:
    """A table may be pasted in as a picture under a typed title."""
    pictured = sum(layer.drawing.image_area for layer in display.layers)
    return pictured > MIN_PICTURE_SHARE * display.area and (
        sum(count_amounts(view.words) for view in views) < MIN_AMOUNTS_IN_TURNED_TABLE
    )

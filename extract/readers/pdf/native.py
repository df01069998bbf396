"""The page source for PDFs that carry their own text."""

import mmap
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from extract.contracts.normalized import Box
from extract.errors import UnreadableFile
from extract.readers.pdf.glyphs import PageText, read_text, upright_matrices
from extract.readers.pdf.objects import Drawing, Matrix, ObjectReader, handle_of
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.rules import rules_from
from extract.readers.pdf.text import has_thousands_mark
from extract.readers.pdf.words import build_words
from extract.run.workers import report_progress
from extract.store.limits import MAX_PDF_PAGES, check_limit

MAX_UNMAPPED_SHARE = 0.05
MIN_UNMAPPED_CHARS = 4
MAX_STAMP_CHARS = 20  # A scan may carry a page number or a date as real text.
MIN_OUTLINED_TEXT_CURVES = 500
MIN_AMOUNTS_IN_TURNED_TABLE = 2
MIN_STRANGE_CHARS = 30
# Of the page's area.
MIN_PICTURE_SHARE = 0.2
MIN_COVERING_SHARE = 0.9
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
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text_page:
            page_box, rotation = page.get_bbox(), page.get_rotation() // 90
            drawing = ObjectReader().drawing(handle_of(page.raw))
            text = read_text(handle_of(text_page.raw), drawing, page_box)
    except pdfium.PdfiumError:
        return PageReading(problem=f"is damaged and was not read. {_DAMAGED}")
    area = (page_box[2] - page_box[0]) * (page_box[3] - page_box[1])
    views = _views(number, text, drawing, page_box, rotation) if area > 0 else []
    problem = _problem(text, drawing, area, views)
    wants_ocr = area > 0 and (problem is not None or _may_picture_a_table(drawing, area, views))
    return PageReading(views, problem, wants_ocr)


def _problem(text: PageText, drawing: Drawing, area: float, views: list[Page]) -> str | None:
    """Say why the page's own text will not do."""
    is_unmapped = text.unmapped_count >= max(
        MIN_UNMAPPED_CHARS, MAX_UNMAPPED_SHARE * text.char_count
    )
    if is_unmapped or _is_gibberish(views):
        return "has a font with no usable character map, so its text is unreliable."
    if (drawing.image_area and not text.char_count) or (
        drawing.image_area > area / 2 and text.char_count <= MAX_STAMP_CHARS
    ):
        return "is an image with no text, and was not read."
    if drawing.curve_count >= MIN_OUTLINED_TEXT_CURVES and not text.char_count:
        return "has drawn shapes but no text, and was not read."
    # A wrong digit in another program's OCR looks like a right one, so none is trusted.
    if drawing.image_area > area / 2 and 2 * text.invisible_count > text.char_count:
        return "is a scan whose hidden text came from another program's OCR, and is unreliable."
    return None


def _is_gibberish(views: list[Page]) -> bool:
    """A map can be complete and still wrong, which gives letters of no script that budgets use."""
    text = "".join([word.text for view in views for word in view.words])
    strange = len(_STRANGE_CHARACTER.findall(text))
    return strange >= MIN_STRANGE_CHARS and strange > len(_USUAL_LETTER.findall(text))


def _may_picture_a_table(drawing: Drawing, area: float, views: list[Page]) -> bool:
    """A table may be pasted in as a picture under a typed title, or a scan laid over its text."""
    if drawing.covering_area > MIN_COVERING_SHARE * area:
        return True
    return drawing.image_area > MIN_PICTURE_SHARE * area and (
        sum(has_thousands_mark(word.text) for view in views for word in view.words)
        < MIN_AMOUNTS_IN_TURNED_TABLE
    )


def _views(number: int, text: PageText, drawing: Drawing, box: Box, rotation: int) -> list[Page]:
    uprights = upright_matrices(box)
    views: list[Page] = []
    turns = sorted(text.strings, key=lambda at: -sum(len(s.glyphs) for s in text.strings[at]))
    for turn in turns:
        _, _, width, height = uprights[turn].box(box)
        words = build_words(text.strings[turn], width, height)
        amounts = sum(has_thousands_mark(word.text) for word in words) if views else 0
        if views and amounts < MIN_AMOUNTS_IN_TURNED_TABLE:
            to_main = _inverse(uprights[turn]).then(uprights[turns[0]])
            views[0].words += _sideways_lines(words, to_main)
            continue
        horizontals, verticals = rules_from(
            [uprights[turn].box(line) for line in drawing.lines],
            [(uprights[turn].box(fill.box), fill.colour) for fill in drawing.fills],
        )
        page = Page(number, width, height, words, horizontals, verticals, (rotation - turn) % 4)
        views.append(page)
    if text.diagonal:
        views = views or [Page(number, box[2] - box[0], box[3] - box[1], [])]
        views[0].stray_text = text.diagonal
    return views


def _inverse(turn: Matrix) -> Matrix:
    x, y = Matrix(turn.a, turn.c, turn.b, turn.d).point(turn.e, turn.f)
    return Matrix(turn.a, turn.c, turn.b, turn.d, -x, -y)


def _sideways_lines(words: list[Word], to_main: Matrix) -> Iterator[Word]:
    for _, group in groupby(words, key=lambda word: word.run):
        run = list(group)
        box = to_main.box((run[0].left, run[0].top, run[-1].right, run[-1].bottom))
        yield Word(" ".join(word.text for word in run), *box, bold=run[0].bold, sideways=True)

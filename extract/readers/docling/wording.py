"""The text of a DoclingDocument's cells and lines, as it is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from docling_core.types.doc import BoundingBox, DocItem, DoclingDocument

from extract.contracts.normalized import Box, Cell
from extract.readers.docling.hebrew import Order, orders_of
from extract.readers.pdf.lines import Piece
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.text import RIGHT_TO_LEFT, is_figure
from extract.readers.scan.known_lines import is_known_line
from extract.readers.scan.spelling import mend_punctuation, respell
from extract.readers.sheets.cells import tidy

# Pages as the built-in reader sees them, by number. A scanned page has no views.
OwnPages = Mapping[int, Sequence[Page]]

_SAME_CHARACTERS = str.maketrans(")]ð", "([נ", " ")


def page_of(item: DocItem) -> int | None:
    return item.prov[0].page_no if item.prov else None


class Wording:
    """Word and HTML store text as it is read, so only text with a place on a page is mended."""

    def __init__(self, document: DoclingDocument, own_pages: OwnPages) -> None:
        self._pages = document.pages
        self._own_words = {number: _placed_words(views) for number, views in own_pages.items()}
        self._scanned = {number for number, views in own_pages.items() if not views}
        # docling builds cells from words and prose from lines, so the two may differ.
        self._cell_orders = _orders(
            (table, cell.text) for table in document.tables for cell in table.data.table_cells
        )
        self._prose_orders = _orders((item, item.text) for item in document.texts)

    def prose(self, item: DocItem, text: str) -> str:
        if not item.prov:
            return tidy(text)
        page, bbox = item.prov[0].page_no, item.prov[0].bbox
        own = self._own_piece(tidy(text), page, self._box(page, bbox))
        return own.text if own else self._prose_orders[page].mend(tidy(text))

    def cell(self, text: str, page: int | None, bbox: BoundingBox | None, line_count: int) -> Cell:
        lines = [line for line in map(tidy, text.splitlines()) if line]
        # Joined by a space, two amounts in one cell could pass for a single larger one.
        is_stack = sum(is_figure(line) for line in lines) == len(lines)
        text = ("; " if is_stack else " ").join(lines)
        if page is None:
            return Cell(text)
        box = self._box(page, bbox)
        if own := self._own_piece(text, page, box):
            return Cell(own.text, bold=own.bold or None, page=page, box=box)
        cell = Cell(self._cell_orders[page].mend(text, line_count), page=page, box=box)
        if page in self._scanned and (known := respell(mend_punctuation(cell.text))) != cell.text:
            if is_known_line(known):
                cell.text, cell.as_read = known, cell.text
            elif RIGHT_TO_LEFT.search(known):
                cell.other_readings = [known]
        return cell

    def _box(self, page: int, bbox: BoundingBox | None) -> Box | None:
        size = self._pages[page].size if page in self._pages else None
        if bbox is None or size is None or min(size.width, size.height) <= 0:
            return None
        upright = bbox.to_top_left_origin(size.height)
        left, right = sorted(_fraction(x / size.width) for x in (upright.l, upright.r))
        top, bottom = sorted(_fraction(y / size.height) for y in (upright.t, upright.b))
        return left, top, right, bottom

    def _own_piece(self, text: str, page: int, box: Box | None) -> Piece | None:
        """Where the PDF is at hand its characters' positions give the order, with no guessing."""
        if box is None:
            return None
        left, top, right, bottom = box
        inside = [
            word
            for x, y, word in self._own_words.get(page, ())
            if top <= y <= bottom and left <= x <= right
        ]
        piece = Piece.of(inside) if inside else None
        return piece if piece and _characters(piece.text) == _characters(text) else None


def _orders(texts: Iterable[tuple[DocItem, str]]) -> dict[int, Order]:
    by_page: dict[int, list[str]] = defaultdict(list)
    for item, text in texts:
        if (page := page_of(item)) is not None:
            by_page[page].append(text)
    return defaultdict(Order, orders_of(by_page))


def _placed_words(views: Sequence[Page]) -> list[tuple[float, float, Word]]:
    return [
        (*view.locate(word.x, word.y, word.x, word.y)[1][:2], word)
        for view in views
        for word in view.words
    ]


def _characters(text: str) -> list[str]:
    return sorted(text.translate(_SAME_CHARACTERS))


def _fraction(value: float) -> float:
    return round(min(1.0, max(0.0, value)), 4)

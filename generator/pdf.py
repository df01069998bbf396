"""Write sheets as a text PDF with real Hebrew glyphs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfgen.canvas import Canvas

from generator.fonts import ems, font, visual
from generator.grid import Cell, Row, Sheet, Table, cell_text
from generator.layout import Layout

_MARGIN = 36.0
_LARGEST_FONT = 9.0
# In multiples of the font's size.
_PADDING, _ROW_HEIGHT, _TITLE_SIZE = 0.7, 1.6, 1.25


def write_pdf(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    width, height = A4 if layout.page == "portrait" else landscape(A4)
    paper = A4 if layout.page == "sideways" else (width, height)
    canvas = Canvas(str(path), paper, invariant=True, initialFontName=font(False))
    if layout.page == "rotated":  # Drawn sideways, with a flag that tells a viewer to turn it.
        canvas.setPageRotation(90)
    for table in (table for sheet in sheets for table in sheet.tables):
        printer = _TablePrinter(canvas, table, layout, width, height)
        for titles, rows in printer.pages:
            if layout.page in ("rotated", "sideways"):
                canvas.translate(height, 0)
                canvas.rotate(90)
            printer.draw(titles, rows)
            canvas.setFont(font(False), 7)
            canvas.drawCentredString(width / 2, 18, visual(f"עמוד {canvas.getPageNumber()}"))
            canvas.showPage()
    canvas.save()


class _TablePrinter:
    """Draws one table from right to left, in the largest type at which each page fits."""

    def __init__(
        self, canvas: Canvas, table: Table, layout: Layout, width: float, height: float
    ) -> None:
        self._canvas, self._layout = canvas, layout
        self._centre, self._top = width / 2, height - _MARGIN
        self._columns = table.width
        self.pages = list(self._split(table))
        widths = [2 * _PADDING] * self._columns
        for row in table.header + table.rows:
            for at, count, cell in self._cells(row):
                needed = ems(self._text(cell), row.bold) + 2 * _PADDING
                for column in range(at, at + count):
                    widths[column] = max(widths[column], needed / count)
        lines = max(len(titles) * _TITLE_SIZE + 1 + len(rows) for titles, rows in self.pages)
        self._size = min(
            _LARGEST_FONT,
            (width - 2 * _MARGIN) / sum(widths),
            (height - 2 * _MARGIN) / (lines * _ROW_HEIGHT),
        )
        right = self._centre + sum(widths) * self._size / 2
        self._edges = [right - offset * self._size for offset in accumulate(widths, initial=0.0)]

    def _split(self, table: Table) -> Iterator[tuple[list[str], list[Row]]]:
        titles, rows = table.titles, list(table.header)
        for row in table.rows:
            if row.starts_page:
                yield titles, rows
                titles, rows = [], list(table.header) if self._layout.repeated_header else []
            rows.append(row)
        yield titles, rows

    def _cells(self, row: Row) -> Iterator[tuple[int, int, Cell]]:
        at = 0
        while at < self._columns:
            count = row.spans.get(at, 1)
            yield at, count, row.cells[at] if at < len(row.cells) else None
            at += count

    def _text(self, cell: Cell) -> str:
        return visual(cell_text(cell, self._layout.minus))

    def draw(self, titles: list[str], rows: list[Row]) -> None:
        canvas, size, y = self._canvas, self._size, self._top
        canvas.setFont(font(True), size * _TITLE_SIZE)
        for title in titles:
            y -= size * _TITLE_SIZE * _ROW_HEIGHT
            canvas.drawCentredString(self._centre, y, visual(title))
        y -= size * _ROW_HEIGHT
        canvas.setLineWidth(0.5)
        for row in rows:
            y -= size * _ROW_HEIGHT
            canvas.setFont(font(row.bold), size)
            for at, count, cell in self._cells(row):
                right, left = self._edges[at], self._edges[at + count]
                if not self._layout.unruled:
                    canvas.rect(left, y, right - left, size * _ROW_HEIGHT)
                if count > 1:
                    canvas.drawCentredString((left + right) / 2, y + size / 2, self._text(cell))
                elif cell is not None:
                    canvas.drawRightString(right - size * _PADDING, y + size / 2, self._text(cell))

"""Draw typeset pages as a PDF."""

from collections.abc import Sequence
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from generator.books.blocks import Chart
from generator.books.typesetting import (
    CHART_HEIGHT,
    HEIGHT,
    LEADING,
    MARGIN,
    PADDING,
    TEXT_WIDTH,
    WIDTH,
    Cells,
    Page,
    Text,
)
from generator.fonts import ems, font, visual

_FURNITURE_SIZE = 8.0


def print_pages(pages: Sequence[Page], path: Path, page_header: str, *, unruled: bool) -> None:
    press = _Press(path, unruled)
    for number, page in enumerate(pages, start=1):
        if number > 1:
            header = " | ".join(filter(None, (page_header, page.header)))
            press.text(Text((header,), _FURNITURE_SIZE), HEIGHT - MARGIN / 2)
            press.text(Text((str(number),), _FURNITURE_SIZE, centred=True), MARGIN * 0.7)
        top = HEIGHT - MARGIN - 10
        for strip in page.strips:
            if isinstance(strip.content, Text):
                press.text(strip.content, top)
            elif isinstance(strip.content, Cells):
                press.row(strip.content, top, strip.height)
            elif isinstance(strip.content, Chart):
                press.chart(strip.content, top)
            top -= strip.height
        press.canvas.showPage()
    press.canvas.save()


class _Press:
    def __init__(self, path: Path, unruled: bool) -> None:
        self.canvas = Canvas(
            str(path), (WIDTH, HEIGHT), invariant=True, initialFontName=font(False)
        )
        self._unruled = unruled
        self._set: dict[Text, PDFTextObject] = {}

    def text(self, text: Text, top: float) -> None:
        if text not in self._set:
            self._set[text] = block = self.canvas.beginText()
            block.setFont(font(text.bold), text.size)
            for at, line in enumerate(text.lines):
                spare = TEXT_WIDTH - ems(line, text.bold) * text.size
                left = MARGIN + (spare / 2 if text.centred else spare)
                block.setTextOrigin(left, -text.size * (1 + at * LEADING))
                block.textLine(visual(line))
        self.canvas.saveState()
        self.canvas.translate(0, top)
        self.canvas.drawText(self._set[text])
        self.canvas.restoreState()

    def row(self, row: Cells, top: float, height: float) -> None:
        block = self.canvas.beginText()
        block.setFont(font(row.bold), row.size)
        inset = (height - max(map(len, row.cells)) * row.size * LEADING) / 2
        for lines, right in zip(row.cells, row.edges, strict=False):
            for at, line in enumerate(lines):
                left = right - (PADDING + ems(line, row.bold)) * row.size
                block.setTextOrigin(left, top - inset - row.size * (0.95 + at * LEADING))
                block.textLine(visual(line))
        self.canvas.drawText(block)
        if not self._unruled:
            self.canvas.setLineWidth(0.4)
            self.canvas.grid(list(row.edges), [top, top - height])

    def chart(self, chart: Chart, top: float) -> None:
        canvas, step = self.canvas, TEXT_WIDTH / len(chart.bars)
        base, tallest = top - CHART_HEIGHT + 15, max(value for _, value in chart.bars)
        canvas.setFont(font(False), _FURNITURE_SIZE)
        canvas.line(MARGIN, base, WIDTH - MARGIN, base)
        for at, (name, value) in enumerate(chart.bars):
            middle, height = MARGIN + (at + 0.5) * step, value / tallest * (CHART_HEIGHT - 35)
            canvas.setFillGray(0.6)
            canvas.rect(middle - step / 4, base, step / 2, height, stroke=0, fill=1)
            canvas.setFillGray(0)
            canvas.drawCentredString(middle, base + height + 4, f"{value:,.0f}")
            canvas.drawCentredString(middle, base - 11, visual(name))

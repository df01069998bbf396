"""Break a section's blocks into strips of known height, and those into pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from generator.books.blocks import Block, Chart, Heading, Paragraph, Section
from generator.books.plan import Plan
from generator.fonts import ems
from generator.grid import Row, Table, cell_text

WIDTH, HEIGHT, MARGIN = 595.0, 842.0, 50.0
TEXT_WIDTH, TEXT_HEIGHT = WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN - 10
PROSE_SIZE, TABLE_SIZE, CHART_HEIGHT, GAP = 10.0, 8.0, 150.0, 10.0
# In multiples of the font's size.
LEADING, PADDING, _WIDEST_CELL, _WIDEST_TIGHT_CELL, _WIDEST_HEADER = 1.2, 0.7, 26, 13, 7


@dataclass(frozen=True)
class Text:
    lines: tuple[str, ...]
    size: float
    bold: bool = False
    centred: bool = False


@dataclass(frozen=True)
class Cells:
    """One row of a table. Its edges run from right to left."""

    cells: tuple[tuple[str, ...], ...]
    edges: tuple[float, ...]
    size: float
    bold: bool


@dataclass(frozen=True)
class Strip:
    content: Text | Cells | Chart | None
    height: float
    keeps_with_next: bool = False
    header: tuple["Strip", ...] = ()  # Printed again if this strip opens a page.


@dataclass(frozen=True)
class Page:
    strips: list[Strip]
    header: str


def paginate(section: Section, plan: Plan) -> list[Page]:
    pages, room = [Page([], section.page_header)], TEXT_HEIGHT
    kept: list[Strip] = []
    for strip in (strip for block in section.blocks for strip in _strips(block, plan)):
        kept.append(strip)
        if strip.keeps_with_next:
            continue
        if strip.content and sum(each.height for each in kept) > room:
            kept[:0] = kept[0].header
            pages.append(Page([], section.page_header))
            room = TEXT_HEIGHT
        pages[-1].strips.extend(kept)
        room -= sum(each.height for each in kept)
        kept = []
    pages[-1].strips.extend(kept)
    return pages


def _strips(block: Block, plan: Plan) -> Iterator[Strip]:
    if isinstance(block, Table):
        yield from _table_strips(block, plan)
        yield Strip(None, 2 * GAP)
    elif isinstance(block, Chart):
        yield Strip(block, CHART_HEIGHT + GAP)
    elif isinstance(block, Heading):
        yield _text_strip(block.text, block.size, bold=True, is_heading=True)
    elif isinstance(block, Paragraph):
        yield _text_strip(block.text, PROSE_SIZE, bold=block.bold, is_heading=False)


def _text_strip(text: str, size: float, *, bold: bool, is_heading: bool) -> Strip:
    lines = _wrapped(text, TEXT_WIDTH / size, bold)
    return Strip(Text(lines, size, bold, is_heading), len(lines) * size * LEADING + GAP, bold)


@lru_cache(10_000)
def _wrapped(text: str, width: float, bold: bool) -> tuple[str, ...]:
    lines: list[str] = []
    used = width
    for word in text.split():
        used += ems(" ", bold) + ems(word, bold)
        if used > width:
            lines.append(word)
            used = ems(word, bold)
        else:
            lines[-1] += f" {word}"
    return tuple(lines)


def _table_strips(table: Table, plan: Plan) -> list[Strip]:
    minus = plan.layout.minus

    def wrapped(row: Row, widest: float) -> tuple[tuple[str, ...], ...]:
        return tuple(_wrapped(cell_text(cell, minus), widest, row.bold) for cell in row.cells)

    widest = _WIDEST_TIGHT_CELL if plan.tight else _WIDEST_CELL
    rows = [(wrapped(row, _WIDEST_HEADER), row.bold) for row in table.header]
    rows += [(wrapped(row, widest), row.bold) for row in table.rows]
    widths = [
        2 * PADDING
        + max((ems(line, bold) for cells, bold in rows for line in cells[at]), default=0)
        for at in range(table.width)
    ]
    size = min(TABLE_SIZE, TEXT_WIDTH / sum(widths))
    edges = tuple(WIDTH - MARGIN - size * offset for offset in accumulate(widths, initial=0.0))
    strips: list[Strip] = []
    for at, (cells, bold) in enumerate(rows):
        height = size * (LEADING * max(map(len, cells)) + (0.1 if plan.tight else 0.6))
        is_header = at < len(table.header)
        repeated = strips[: len(table.header)] if plan.repeated_header and not is_header else []
        strips.append(Strip(Cells(cells, edges, size, bold), height, is_header, tuple(repeated)))
    return strips

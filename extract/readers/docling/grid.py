"""One of docling's tables as the full grid that the contract describes."""

from collections.abc import Iterator
from itertools import takewhile
from statistics import median

from docling_core.types.doc import (
    DoclingDocument,
    NodeItem,
    RichTableCell,
    TableCell,
    TableItem,
    TextItem,
)

from extract.contracts.normalized import Cell, Table
from extract.readers.docling.wording import Wording, page_of
from extract.readers.pdf.text import RIGHT_TO_LEFT, is_value
from extract.readers.sheets.grid import CellCounter

MAX_HEADER_ROWS = 8

Grid = list[list[Cell]]


def descendants(document: DoclingDocument, item: NodeItem) -> Iterator[NodeItem]:
    """What stands under an item, in reading order, short of the insides of tables."""
    for reference in item.children:
        child = reference.resolve(document)
        yield child
        if not isinstance(child, TableItem):
            yield from descendants(document, child)


def to_table(
    document: DoclingDocument, item: TableItem, wording: Wording, counter: CellCounter
) -> Table:
    sources, page = item.data.table_cells, page_of(item)
    height = max([0, *(source.start_row_offset_idx + 1 for source in sources)])
    width = max([0, *(source.start_col_offset_idx + 1 for source in sources)])
    counter.add(height * width)
    rows = [[Cell("", page=page) for _ in range(width)] for _ in range(height)]
    heights = [source.bbox.height for source in sources if source.bbox and source.bbox.height > 0]
    line_height = median(heights or [1])
    is_mirrored = _is_mirrored(sources)
    for source in sources:
        row, first = source.start_row_offset_idx, source.start_col_offset_idx
        end = min(max(source.end_col_offset_idx, first + 1), width)
        inside = _contents(document, source)
        # A table inside a cell is read as a table of its own, so not here as well.
        holds_table = any(isinstance(each, TableItem) for each in inside)
        line_count = round(source.bbox.height / line_height) if source.bbox else 1
        cell = wording.cell("" if holds_table else source.text, page, source.bbox, line_count)
        cell.row_span = min(max(source.end_row_offset_idx, row + 1), height) - row
        cell.col_span = end - first
        cell.is_header = source.column_header
        cell.bold = cell.bold or _is_bold(inside) or None
        cell.struck = _is_struck(inside) or None
        counter.add_row({0: cell})
        _place(rows[row], width - end if is_mirrored else first, cell)
    return Table("", None, (page, page) if page else None, None, height, width, rows)


def _contents(document: DoclingDocument, source: TableCell) -> list[NodeItem]:
    if not isinstance(source, RichTableCell):
        return []
    content = source.ref.resolve(document)
    return (
        [content] if isinstance(content, TableItem) else [content, *descendants(document, content)]
    )


def _is_bold(inside: list[NodeItem]) -> bool:
    texts = [each for each in inside if isinstance(each, TextItem)]
    return sum(len(t.text) * (1 if t.formatting and t.formatting.bold else -1) for t in texts) > 0


def _is_struck(inside: list[NodeItem]) -> bool:
    texts = [each for each in inside if isinstance(each, TextItem) and each.text.strip()]
    return bool(texts) and all(each.formatting and each.formatting.strikethrough for each in texts)


def _is_mirrored(sources: list[TableCell]) -> bool:
    """docling counts a page's columns from the left, and a Hebrew table is read from the right."""
    lefts = sorted((each.start_col_offset_idx, each.bbox.l) for each in sources if each.bbox)
    if not lefts or lefts[0][1] >= lefts[-1][1]:
        return False
    text = "".join(source.text for source in sources)
    return 4 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def _place(row: list[Cell], column: int, cell: Cell) -> None:
    """The model may put two cells in one position. Neither is lost, nor read as a number."""
    if row[column].text:
        row[column].text += f"; {cell.text}" if cell.text not in ("", row[column].text) else ""
    else:
        row[column] = cell


def extend(table: Table, following: Table) -> bool:
    """Add the next page's table if it carries this one on, less its repeated header."""
    if not (table.page_range and following.page_range and table.num_cols == following.num_cols):
        return False
    if following.page_range[0] != table.page_range[1] + 1:
        return False
    if not set(following.captions) <= set(table.captions):
        return False
    pairs = zip(table.rows[:MAX_HEADER_ROWS], following.rows, strict=False)
    repeated = len(list(takewhile(lambda pair: _is_same_header(*pair), pairs)))
    body = following.rows[repeated:]
    # Any other row of words at its top may be a different header.
    if not body or not has_values(body[0]):
        return False
    table.rows += body
    table.num_rows = len(table.rows)
    table.page_range = (table.page_range[0], following.page_range[1])
    return True


def has_values(row: list[Cell]) -> bool:
    return any(is_value(cell.text) for cell in row)


def _is_same_header(row: list[Cell], other: list[Cell]) -> bool:
    return not has_values(row) and [cell.text for cell in row] == [cell.text for cell in other]

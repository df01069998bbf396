"""A merged table as the full grid of cells that the contract describes."""

from dataclasses import replace
from operator import attrgetter

from extract.contracts.normalized import Box, Cell, Table
from extract.readers.pdf.lines import Piece, text_of
from extract.readers.pdf.merge import Draft, Part
from extract.readers.pdf.page import Word
from extract.readers.pdf.text import is_figure
from extract.readers.scan.known_lines import is_known_line

MIN_INDENT = 0.4  # In ems.
_is_struck = attrgetter("struck")


def to_table(draft: Draft, table_id: str, section_id: str | None) -> Table:
    rows = [row for part in draft.parts for row in _rows(draft, part)]
    for row in rows[: len(draft.header)]:
        for cell in row:
            cell.is_header = True
    return Table(
        table_id=table_id,
        section_id=section_id,
        page_range=(draft.parts[0].page.number, draft.parts[-1].page.last_number),
        sheet_name=None,
        num_rows=len(rows),
        num_cols=len(draft.columns),
        rows=rows,
        captions=draft.captions,
        notes=list(dict.fromkeys(draft.notes)),
    )


def _rows(draft: Draft, part: Part) -> list[list[Cell]]:
    page, grid, from_right = part.page, part.grid, draft.right_to_left
    extents = list(draft.columns)
    for place, extent in zip(part.places, grid.columns, strict=True):
        if part.places.count(place) == 1:
            extents[place] = extent
    body = grid.rows[part.skipped :]
    margins: dict[int, float] = {}
    for row in body:
        for piece in row.pieces:
            column, start = _start(piece, from_right)
            margins[column] = min(margins.get(column, start), start)
    rows = []
    for index, row in enumerate(body):
        cells: list[Cell | None] = [None] * len(extents)
        for piece in _one_to_a_place(row.pieces, part.places):
            first, last = part.places[piece.first], part.places[piece.last]
            row_span = min(piece.row_span, len(body) - index)
            left, right = extents[first][0], extents[last][1]
            if not grid.ruled:
                left, right = min(left, piece.left), max(right, piece.right)
            number, box = page.locate(left, row.top, right, body[index + row_span - 1].bottom)
            cell = cells[last if from_right else first] = Cell(
                piece.text,
                row_span=row_span,
                col_span=last - first + 1,
                bold=piece.bold or None,
                indent=_indent(piece, margins, from_right),
                page=number,
                box=box,
            )
            if any(map(_is_struck, piece.words)):
                _strike(cell, piece.words)
            if page.is_scan:
                is_header = part is draft.parts[0] and index < len(draft.header)
                _add_readings(cell, piece.words, is_header)
        full = [
            cell or _empty(*page.locate(left, row.top, right, row.bottom))
            for cell, (left, right) in zip(cells, extents, strict=True)
        ]
        rows.append(full[::-1] if from_right else full)
    return rows


def _strike(cell: Cell, words: list[Word]) -> None:
    """Where only some words are struck, the others are their correction."""
    standing = [word for word in words if not word.struck]
    if any(char.isalnum() for word in standing for char in word.text):
        cell.text = text_of(standing)
    else:
        cell.struck = True


def _add_readings(cell: Cell, words: list[Word], is_header: bool) -> None:
    """A label that is no known line stays as read, with its mended spelling as another reading."""
    cell.confidence = round(min(word.confidence or 0 for word in words), 2)
    variants = (
        [replace(each, text=other) if each is word else each for each in words]
        for word in words
        for other in word.other_readings
    )
    # An empty reading says that the word may be dirt.
    others = [text_of(kept) for variant in variants if (kept := [w for w in variant if w.text])]
    if any(word.as_read for word in words):
        as_read = text_of([replace(word, text=word.as_read or word.text) for word in words])
        if is_header or is_known_line(cell.text):
            cell.as_read, others = as_read, []
        else:
            cell.text, others = as_read, [cell.text]
    elif any(map(str.isalpha, cell.text)):
        others = []
    cell.other_readings = others or None


def _one_to_a_place(pieces: list[Piece], places: list[int]) -> list[Piece]:
    """Join pieces that ended in one column of the table, so that neither is lost."""
    kept: list[Piece] = []
    for piece in pieces:
        if kept and places[piece.first] <= places[kept[-1].last]:
            kept[-1] = kept[-1].joined(piece)
        else:
            kept.append(piece)
    return kept


def _empty(number: int, box: Box) -> Cell:
    return Cell("", page=number, box=box)


def _start(piece: Piece, from_right: bool) -> tuple[int, float]:
    """Return the column where the text starts, and its position along the reading direction."""
    return (piece.last, -piece.right) if from_right else (piece.first, piece.left)


def _indent(piece: Piece, margins: dict[int, float], from_right: bool) -> float | None:
    """Measure from the column's least indented text, since cell padding differs by file."""
    column, start = _start(piece, from_right)
    ems = (start - margins[column]) / piece.words[0].size
    return round(ems, 1) if ems >= MIN_INDENT and not is_figure(piece.text) else None

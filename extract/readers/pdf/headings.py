"""A heading that carries a code, such as "811  מינהל החינוך", must not pass for a row."""

from extract.readers.pdf.blocks import HEADING_SCALE
from extract.readers.pdf.lines import Piece, Row
from extract.readers.pdf.text import is_value
from extract.vocabulary import concepts

MAX_LINES_DOWN_TO_TABLE = 4


def with_whole_headings(lines: list[Row], next_top: float | None, body_size: float) -> list[Row]:
    """Make one piece of each such heading. `next_top` is that of a ruled grid under the lines."""
    return [
        Row.of([Piece.of(line.words)]) if _heads_a_table(lines, at, next_top, body_size) else line
        for at, line in enumerate(lines)
    ]


def _has_only_a_code(line: Row) -> bool:
    values = [piece.text for piece in line.pieces if is_value(piece.text)]
    return len(values) == 1 and values[0].strip("().").isdecimal() and 1 < len(line.pieces) <= 3


def _heads_a_table(lines: list[Row], at: int, next_top: float | None, body_size: float) -> bool:
    line = lines[at]
    if not _has_only_a_code(line):
        return False
    below = lines[at + 1 : at + 1 + MAX_LINES_DOWN_TO_TABLE]
    is_large = line.size >= HEADING_SCALE * body_size
    if at and lines[at - 1].has_values and not is_large:
        lower_top = below[0].top if below else next_top
        if lower_top is None or line.top - lines[at - 1].bottom <= lower_top - line.bottom + 1:
            return False  # The last row of the table above.
    if line.pieces[0].words[0].confidence is not None and not is_large:
        return False  # On a scan, a row that lost its other figures.
    if "total" in concepts(Piece.of(line.words).text):
        return False
    is_prominent = is_large or all(piece.bold for piece in line.pieces)
    for lower in below:
        if lower.has_values and not (is_prominent and _has_only_a_code(lower)):
            return False
        if not lower.has_values and len(lower.pieces) > 1:
            return True  # A header.
    return is_large or (next_top is not None and (is_prominent or at == 0))

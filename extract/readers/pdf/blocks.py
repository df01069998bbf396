"""Which lines outside the ruled grids form tables, and which are titles or prose."""

import re
from dataclasses import dataclass
from itertools import pairwise

from extract.readers.pdf.lines import Piece, Row, overlap
from extract.readers.pdf.text import (
    DASHES,
    has_thousands_mark,
    is_amount,
    is_figure,
    is_footnote,
    is_identifier,
    is_value,
    is_year,
)
from extract.vocabulary import concepts

# Gaps between lines, in ems.
MAX_GAP_IN_BODY = 5.0
MAX_GAP_UNDER_HEADER = 5.0
MAX_GAP_TO_LABEL = 1.1
MAX_GAP_IN_CELL = 0.6
MAX_SLIP = 0.35  # Between the edges, or the middles, of a cell's lines.
HEADING_SCALE = 1.15
MAX_LINES_WITHOUT_FIGURES = 12
MIN_WORDS_IN_PROSE = 10
MAX_HEADER_LINES = 7
_WORDS_OVER_COLUMNS = frozenset(
    {"budget", "proposal", "approved", "original", "updated", "actual", "estimate", "amount"}
    | {"income", "expense", "change", "percent", "posts", "unit_nis", "unit_thousands"}
)
_LIST_MARK = re.compile(r"[()]?\.?\d\d?(?:\.\d\d?)*[()]?")
_LONG_NUMBER = re.compile(r"\d[\d,.]{2,}")


@dataclass(slots=True)
class Block:
    header: list[Row]
    body: list[Row]


def is_table_line(line: Row) -> bool:
    """Say whether a figure stands by itself on the line, other than a list's numbering."""
    if not line.has_values:
        return False
    values = [piece for piece in line.pieces if is_value(piece.text)]
    if len(values) > 1:
        return True
    (value,) = values
    if value.text in DASHES or _LIST_MARK.fullmatch(value.text):
        return False
    return _LONG_NUMBER.search(value.text) is not None and (
        len(line.pieces) > 1 or len(value.text) > 3
    )


def is_commentary(block: Block) -> bool:
    """Explanatory notes quote a line's account, and give its amount within a phrase."""
    if block.header:
        return False
    rows = [line for line in block.body if line.has_values]
    amounts = [p for line in rows for p in line.pieces if has_thousands_mark(p.text)]
    return (
        bool(amounts)
        and not any(is_figure(piece.text) for piece in amounts)
        and all(sum(is_value(piece.text) for piece in line.pieces) == 1 for line in rows)
    )


def find_blocks(lines: list[Row]) -> tuple[list[Block], list[Row]]:
    """Split consecutive lines into tables and the rest."""
    blocks: list[Block] = []
    rest: list[Row] = []
    done = 0
    stretches = _stretches(lines)
    for index, (first, last) in enumerate(stretches):
        limit = stretches[index + 1][0] if index + 1 < len(stretches) else len(lines)
        body = lines[first : last + 1]
        header_start, body_start = _lead_in(lines, done, first, body)
        end = last + 1
        while end < limit and _is_label(lines[end], lines[end - 1], body):
            if _is_note(lines[end], lines[end - 1]):
                break
            end += 1
        if end < len(lines) and limit < len(lines) and _is_header(lines[end], body):
            end = _title_start(lines, last, end)
        rest += lines[done:header_start]
        blocks.append(Block(lines[header_start:body_start], lines[body_start:end]))
        done = end
    return blocks, rest + lines[done:]


def _title_start(lines: list[Row], last: int, header: int) -> int:
    """Between a table's last figures and the next header, find where the next title begins."""
    drawn = max(word.run or 0 for word in lines[last].words)
    while last + 1 < header and 0 < (lines[last + 1].words[0].run or 0) < drawn:
        last += 1  # It was drawn before the row's figures, and so is its label's.
    gaps = {at: lines[at].top - lines[at - 1].bottom for at in range(last + 1, header + 1)}
    return max(gaps, key=lambda at: (round(gaps[at] / lines[last].size * 2), -at))


def _stretches(lines: list[Row]) -> list[tuple[int, int]]:
    """Return the first and last line of each unbroken run of lines with figures."""
    runs: list[list[int]] = []
    for index, line in enumerate(lines):
        if not line.has_values:
            continue
        if runs and _continues(lines[runs[-1][-1] : index + 1]):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [(run[0], run[-1]) for run in runs if _is_table([lines[index] for index in run])]


def _is_table(lines: list[Row]) -> bool:
    if any(map(is_table_line, lines)):
        return True
    # Small numbers, one to a line, make a table when they stand in a column after their labels.
    ends = [line.pieces[0] for line in lines if len(line.pieces) > 1]
    return sum(end.text.isdigit() for end in ends) >= 3


def _continues(lines: list[Row]) -> bool:
    """Say whether the last line belongs to the table of the first, given what lies between."""
    edges, between = [lines[0], lines[-1]], lines[1:-1]
    size = max(line.size for line in edges)
    return (
        len(between) <= MAX_LINES_WITHOUT_FIGURES
        and not (lines[-1].top - lines[-2].bottom > MAX_GAP_TO_LABEL * size and _clashes(*edges))
        and all(b.top - a.bottom <= MAX_GAP_IN_BODY * size for a, b in pairwise(lines))
        and not any(
            _is_header(line, edges) or (_is_prose(line) and not _clears_figures(line, edges))
            for line in between
        )
    )


def _clashes(upper: Row, lower: Row) -> bool:
    """A box of totals, set apart, may have its amounts under a table's accounts or labels."""
    ours = [p for p in upper.pieces if is_value(p.text) and not is_identifier(p.text)]
    theirs = [p for p in lower.pieces[:-1] if is_value(p.text) and not is_identifier(p.text)]
    met = [
        (piece, other)
        for piece in upper.pieces
        for other in theirs
        if overlap((piece.left, piece.right), (other.left, other.right)) > 0
    ]
    if not ours or not met:
        return False
    return any(is_identifier(piece.text) and is_amount(other.text) for piece, other in met) or all(
        piece not in ours for piece, _ in met
    )


def _clears_figures(line: Row, body: list[Row]) -> bool:
    """A long label keeps to its own column, with rows close on both sides."""
    figures = [p for row in body for p in row.pieces if is_figure(p.text)]
    close = line.bottom < body[0].bottom + 3 * line.size and body[1].top < line.top + 3 * line.size
    return close and all(
        overlap((piece.left, piece.right), (other.left, other.right)) < 0
        for piece in line.pieces
        for other in figures
    )


def _is_prose(line: Row) -> bool:
    return max(len(piece.words) for piece in line.pieces) >= MIN_WORDS_IN_PROSE


def _over_figures(piece: Piece, body: list[Row]) -> bool:
    return any(
        overlap((piece.left, piece.right), (other.left, other.right)) > -other.words[0].size
        for line in body[:12]
        for other in line.pieces
        if is_figure(other.text)
    )


def _is_header(line: Row, body: list[Row]) -> bool:
    if len(line.pieces) < 2 or _is_prose(line):
        return False
    if any(_over_figures(piece, body) for piece in line.pieces):
        return True
    # The header of a group of columns may stand over the gap between them.
    amounts = [p for row in body[:12] for p in row.pieces if has_thousands_mark(p.text)]
    left, right = (
        min((p.left for p in amounts), default=0),
        max((p.right for p in amounts), default=0),
    )
    return all(left < piece.left and piece.right < right for piece in line.pieces)


def _is_label(line: Row, neighbour: Row, body: list[Row]) -> bool:
    """Say whether a line with no figures is one more row beside its neighbour."""
    size = max(row.size for row in body)
    gap = max(line.top - neighbour.bottom, neighbour.top - line.bottom)
    if gap > MAX_GAP_TO_LABEL * size or line.size > HEADING_SCALE * size or _is_prose(line):
        return False
    if any(is_year(piece.text) for piece in line.pieces) and len(line.pieces) > 1:
        return neighbour.bottom < line.bottom and not _is_header(line, body) or _year_row(line)
    others = [piece for row in body for piece in row.pieces if not is_figure(piece.text)]
    return all(
        any(min(abs(piece.right - p.right), abs(piece.left - p.left)) < 2 * size for p in others)
        for piece in line.pieces
    )


def _is_note(line: Row, above: Row) -> bool:
    """Under a table's last row, a mark, a full sentence or small type begins a note."""
    if len(line.pieces) > 1 or line.top < above.bottom - 0.2 * line.size:
        return False
    (piece,) = line.pieces
    is_sentence = piece.text.endswith(".") and len(piece.words) > 2
    # OCR gives each line a size of its own.
    is_small = line.size * HEADING_SCALE < above.size and piece.words[0].confidence is None
    return is_footnote(piece.text, numbered=False) or is_sentence or is_small


def _year_row(line: Row) -> bool:
    """An amount such as 2000 looks like a year; a header does not repeat one."""
    years = [piece.text for piece in line.pieces if is_year(piece.text)]
    return len(set(years)) == 1


def _is_title_over(line: Row, header: Row) -> bool:
    """A short title may stand where a column's header would wrap, most often the first's."""
    title, first = line.pieces[0], header.pieces[-1]
    if len(line.pieces) > 1 or len(header.pieces) < 3:
        return False
    if title.words[0].confidence is not None or is_year(title.text):
        return False
    is_apart = header.top - line.bottom > MAX_GAP_IN_CELL * line.size
    is_at_edge = title.right >= first.left
    if line.size > header.size + 1 or is_at_edge and (title.bold != first.bold or is_apart):
        return True
    # A centred heading falls over whichever column is in the middle.
    names_columns = concepts(title.text) & _WORDS_OVER_COLUMNS or any(map(str.isdigit, title.text))
    if names_columns or line.bottom > header.top:
        return False
    return not any(_lines_up(title, piece) for piece in header.pieces)


def _lines_up(upper: Piece, lower: Piece) -> bool:
    left, right = upper.left - lower.left, upper.right - lower.right
    return min(abs(left), abs(right), abs(left + right) / 2) < MAX_SLIP * upper.words[0].size


def _lead_in(lines: list[Row], floor: int, first: int, body: list[Row]) -> tuple[int, int]:
    """Return where the header starts and where the body does, looking up from the figures."""
    size = max(line.size for line in body)

    def is_near(index: int, ems: float) -> bool:
        return index >= floor and lines[index + 1].top - lines[index].bottom <= ems * size

    def heads_a_column(line: Row) -> bool:
        piece = line.pieces[0]
        narrow = piece.right - piece.left < 8 * size and line.size <= HEADING_SCALE * size
        return _is_header(line, body) or (narrow and _over_figures(piece, body))

    # Sub-headings may stand between the header and the first figures.
    at = first - 1
    while is_near(at, MAX_GAP_UNDER_HEADER) and first - at <= 4 and not _is_prose(lines[at]):
        if _is_header(lines[at], body):
            break
        at -= 1
    if not is_near(at, MAX_GAP_UNDER_HEADER) or not _is_header(lines[at], body):
        start = first
        while start > floor and _is_label(lines[start - 1], lines[start], body):
            start -= 1
        return start, start
    # Headers centred in their cells have lines that overlap those of their neighbours.
    start, end = at, at + 1
    while end < first and (
        is_near(end - 1, -0.1) or (is_near(end - 1, 0.6) and heads_a_column(lines[end]))
    ):
        if end + 1 == first and is_near(end, -0.3):
            break  # The first line of a label, whose figures are centred beside it.
        end += 1
    while (
        end - start < MAX_HEADER_LINES
        and is_near(start - 1, MAX_GAP_TO_LABEL)
        and (is_near(start - 1, -0.1) or heads_a_column(lines[start - 1]))
        and not _is_title_over(lines[start - 1], lines[start])
    ):
        start -= 1
    return start, end

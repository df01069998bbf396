"""Lines into rows, where no rule marks each row: a wrapped label joins its figures."""

import math
from collections import Counter
from itertools import pairwise
from statistics import median

from extract.readers.pdf.lines import Piece, Row
from extract.readers.pdf.rules import RuleIndex
from extract.readers.pdf.text import has_thousands_mark, is_figure

# In ems.
MAX_WRAP_PITCH = 1.6
MIN_WRAPPING_WIDTH = 9.0
MAX_EDGE_SHIFT = 0.3
# Lines this much closer than the table's rows are parts of one row.
TIGHT_PITCH_SHARE = 0.88
PIXEL = 0.8  # In points. A browser rounds each line to one.
MAX_LINES_IN_RULED_ROW = 4


def join_wrapped(lines: list[Row], horizontals: RuleIndex) -> list[Row]:
    """Join each line that only continues a label to the line that has its figures."""
    figures = _figures(lines)
    anchors = [bool(found) for found in figures]
    if all(anchors) or not any(anchors):
        return lines
    pairs = list(pairwise(lines))
    ruled = [_ruled_apart(upper, lower, horizontals) for upper, lower in pairs]
    between_anchors = [at for at in range(len(pairs)) if anchors[at] and anchors[at + 1]]
    # Figures centred beside two lines of a label share a line with one of them.
    feet = [
        found[0].words[0].bottom if found else line.bottom
        for line, found in zip(lines, figures, strict=True)
    ]
    pitches = [lower - upper for upper, lower in pairwise(feet)]
    steps = [min(pitches[at], _gap(*pairs[at]) + lines[at].size) for at in between_anchors]
    row_pitch = median(steps or [max(pitches)])
    tight = min(TIGHT_PITCH_SHARE * row_pitch, row_pitch - PIXEL)
    rows_are_ruled = sum(ruled) >= 2 and sum(ruled[at] for at in between_anchors) >= 0.9 * len(
        between_anchors
    )
    widths = _text_widths(lines)
    drawn_with = _drawn_within(lines, anchors)

    def nearness(at: int) -> tuple[bool, float, int]:
        return at not in drawn_with, round(pitches[at]) if pitches[at] < tight else math.inf, -at

    # The closest pairs join first, so a line between two rows goes to the nearer.
    starts = list(range(len(lines)))
    for at in sorted(range(len(pairs)), key=nearness):
        if ruled[at] or (anchors[at] and anchors[at + 1]):
            continue
        upper, lower = pairs[at]
        members = [index for index, start in enumerate(starts) if start in starts[at : at + 2]]
        if sum(anchors[index] for index in members) > 1:
            continue
        if pitches[at] > MAX_WRAP_PITCH * max(upper.size, lower.size):
            continue
        if (
            at in drawn_with
            or (rows_are_ruled and len(members) <= MAX_LINES_IN_RULED_ROW)
            or pitches[at] < tight
            or _runs_on(upper, lower, widths)
        ):
            for index in members:
                starts[index] = members[0]
    groups: dict[int, list[Row]] = {}
    for start, line in zip(starts, lines, strict=True):
        groups.setdefault(start, []).append(line)
    return [stack(group) for group in groups.values()]


def _figures(lines: list[Row]) -> list[list[Piece]]:
    """Return each line's figures. A number that ends a wrapped label is not one."""
    votes: Counter[int] = Counter()
    for line in lines:
        if len(line.pieces) > 1:
            for piece in line.pieces:
                votes[piece.first] += 1 if is_figure(piece.text) else -1
    return [
        [
            piece
            for piece in line.pieces
            if is_figure(piece.text)
            and (len(line.pieces) > 1 or votes[piece.first] >= 0 or has_thousands_mark(piece.text))
        ]
        for line in lines
    ]


def _drawn_within(lines: list[Row], anchors: list[bool]) -> set[int]:
    """Return the lines that are one row with the next, by the order in which they were drawn.

    Most programs draw a row cell by cell, so its label's lines come between its other cells.
    """
    runs = [[word.run for word in line.words if word.run is not None] for line in lines]
    if not all(runs):
        return set()
    firsts = [min(found) for found in runs]
    rows = [at for at, is_anchor in enumerate(anchors) if is_anchor]
    # The last row has no next one to tell a table that was drawn column by column.
    by_row = all(max(runs[upper]) < firsts[lower] for upper, lower in pairwise(rows[-2:]))
    limits = [*(firsts[row] for row in rows[1:]), math.inf if by_row else -1]
    joined = set()
    for row, limit in zip(rows, limits, strict=True):
        # What was drawn after the next row began, such as a correction, says nothing.
        last = max((run for run in runs[row] if run < limit), default=-1)
        for step in (-1, 1):
            at = row + step
            while 0 <= at < len(lines) and not anchors[at] and firsts[row] < firsts[at] < last:
                joined.add(min(at, at - step))
                at += step
    return joined


def stack(lines: list[Row]) -> Row:
    """Make one row of the lines, joining pieces that share a column."""
    pieces: list[Piece] = []
    for piece in sorted((piece for line in lines for piece in line.pieces), key=lambda p: p.first):
        if pieces and piece.first <= pieces[-1].last:
            pieces[-1] = pieces[-1].joined(piece)
        else:
            pieces.append(piece)
    return Row(pieces, lines[0].top, lines[-1].bottom)


def _gap(upper: Row, lower: Row) -> float:
    return lower.top - upper.bottom


def _ruled_apart(upper: Row, lower: Row, horizontals: RuleIndex) -> bool:
    low, high = (upper.top + upper.bottom) / 2, (lower.top + lower.bottom) / 2
    return any(horizontals.between(low, high, piece.words[0].x) for piece in lower.pieces)


def _text_widths(lines: list[Row]) -> dict[int, float]:
    widths: dict[int, float] = {}
    for line in lines:
        for piece in line.pieces:
            widths[piece.first] = max(widths.get(piece.first, 0), piece.right - piece.left)
    return widths


def _runs_on(upper: Row, lower: Row, widths: dict[int, float]) -> bool:
    """Say whether a label broke because its next word did not fit in the column."""
    bare = lower if any(is_figure(piece.text) for piece in upper.pieces) else upper
    if len(bare.pieces) > 1:
        return False
    column = bare.pieces[0].first
    labels = [piece for line in (upper, lower) for piece in line.pieces if piece.first == column]
    if len(labels) != 2:
        return False
    start, rest = labels
    size, width = upper.size, start.right - start.left
    from_right = abs(start.right - rest.right) <= MAX_EDGE_SHIFT * size
    from_left = abs(start.left - rest.left) <= MAX_EDGE_SHIFT * size
    next_word = rest.words[-1 if from_right else 0]
    return (
        (from_right or from_left)
        and start.bold == rest.bold
        and abs(size - lower.size) < 0.05 * size
        and not start.text.endswith(":")
        and width >= MIN_WRAPPING_WIDTH * size
        and width + next_word.right - next_word.left > widths[column]
    )

"""Where no grid divides a line, cut it into pieces by its gaps and by the lines around it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

from extract.readers.pdf.lines import MAX_WORD_GAP, MIN_SPACE, Piece, Row
from extract.readers.pdf.page import Word
from extract.readers.pdf.rules import RuleIndex
from extract.readers.pdf.text import (
    DASHES,
    RIGHT_TO_LEFT,
    has_thousands_mark,
    is_amount,
    is_figure,
    is_value,
    is_year,
)

EDGE_TOLERANCE = 0.4  # In points.
MAX_PLAIN_SPACE = 0.45  # In ems. A typewriter's space is wider, and may part two columns.
MAX_SHORT_NUMBER = 4  # Characters.
MIN_ALIGNED = 3
MIN_ALIGNED_SHARE = 0.35
MAX_WORDS_IN_LABEL = 7
_PUNCTUATION = frozenset("/:")
_SIGNS = DASHES | set("()₪%")


class _Positions:
    def __init__(self, positions: Iterable[float]) -> None:
        self._sorted = sorted(positions)

    def near(self, x: float) -> int:
        return bisect_right(self._sorted, x + EDGE_TOLERANCE) - self.before(x - EDGE_TOLERANCE)

    def before(self, x: float) -> int:
        return bisect_left(self._sorted, x)


class _Alignment:
    """What the page's lines agree on: where figures stand, and where text starts."""

    def __init__(self, lines: list[list[Word]]) -> None:
        with_figures = [line for line in lines if any(_is_number(word) for word in line)]
        figures = [word for line in with_figures for word in line if _is_number(word)]
        texts = [word for line in with_figures for word in line if not is_figure(word.text)]
        self._needed_if_plain = max(MIN_ALIGNED, MIN_ALIGNED_SHARE * len(with_figures))
        self._figure_lefts = _Positions(word.left for word in figures)
        self._figure_rights = _Positions(word.right for word in figures)
        self._figure_middles = _Positions(word.x for word in figures)
        self._text_lefts = _Positions(word.left for word in texts)
        self._text_rights = _Positions(word.right for word in texts)
        gaps = [(a, b) for line in with_figures for a, b in pairwise(line) if _is_wide_gap(a, b)]
        self._rights_at_gaps = _Positions(before.right for before, _ in gaps)
        self._lefts_at_gaps = _Positions(after.left for _, after in gaps)

    def is_in_figure_column(self, word: Word) -> bool:
        if not _is_number(word):
            return False
        aligned = max(
            self._figure_lefts.near(word.left),
            self._figure_rights.near(word.right),
            self._figure_middles.near(word.x),
        )
        crossing = self._text_lefts.before(word.x) - self._text_rights.before(word.x)
        # Numbers also end labels, where a few may line up by chance.
        needed = MIN_ALIGNED if has_thousands_mark(word.text) else self._needed_if_plain
        return aligned >= needed and aligned > 1.5 * crossing

    def ends_with_figures(self, word: Word) -> bool:
        return self._figure_rights.near(word.right) >= MIN_ALIGNED - 1

    def is_column_edge(self, before: Word, after: Word) -> bool:
        starts = max(self._rights_at_gaps.near(before.right), self._lefts_at_gaps.near(after.left))
        x = (before.right + after.left) / 2
        crossing = self._text_lefts.before(x) - self._text_rights.before(x)
        return starts >= MIN_ALIGNED and starts > 2 * crossing


def cut_lines(lines: list[list[Word]], verticals: RuleIndex) -> list[Row]:
    whole = [_is_one_phrase(line, verticals) for line in lines]
    alignment = _Alignment([line for line, plain in zip(lines, whole, strict=True) if not plain])
    return [
        Row.of([Piece.of(line)] if plain else _cut(line, alignment, verticals))
        for line, plain in zip(lines, whole, strict=True)
    ]


def _is_one_phrase(line: list[Word], verticals: RuleIndex) -> bool:
    """Most of a book is such lines, which need no look at their neighbours."""
    first, last = line[0], line[-1]
    return (
        first.run is not None
        and all(word.run == first.run and not word.clip for word in line)
        and not any(is_figure(word.text) for word in line)
        and not verticals.between(first.right - 0.5, last.left + 0.5, first.y)
    )


def _cut(line: list[Word], alignment: _Alignment, verticals: RuleIndex) -> list[Piece]:
    line = _runs_together(line)
    phrases = [[line[0]]]
    for before, after in pairwise(line):
        if _are_apart(before, after, line, alignment, verticals):
            phrases.append([])
        phrases[-1].append(after)
    return [Piece.of(phrase) for phrase in phrases]


def _runs_together(line: list[Word]) -> list[Word]:
    """Keep each string whole where it overlaps another."""
    starts: dict[int, float] = {}
    for word in line:
        if word.run is not None:
            starts.setdefault(word.run, word.left)
    return sorted(line, key=lambda word: word.left if word.run is None else starts[word.run])


def _are_apart(
    before: Word, after: Word, line: list[Word], alignment: _Alignment, verticals: RuleIndex
) -> bool:
    pair = before, after
    one_string = before.run is not None and before.run == after.run
    if _PUNCTUATION & {before.text, after.text} and after.left - before.right < 1.5 * after.size:
        return False
    if _is_wide_gap(before, after) or after.left < before.right - 0.5 * after.size:
        return True
    if verticals.between(before.right - 0.5, after.left + 0.5, after.y) and (
        not one_string or is_figure(before.text) or is_figure(after.text)
    ):
        return True
    if (before.clip and after.x > before.clip[1]) or (after.clip and before.x < after.clip[0]):
        return True
    if before.clip and before.clip == after.clip:
        return False
    if after.left - before.right >= MIN_SPACE * after.size:
        # A dash may be the zero of its own column, or the far minus of the next one.
        if (
            before.text in DASHES
            and _is_number(after)
            and (after.text[0] in DASHES or alignment.ends_with_figures(before))
        ):
            return True
        if after.text in DASHES and _is_number(before) and is_value(before.text) and not one_string:
            return alignment.ends_with_figures(before)
    if before.text in _SIGNS or after.text in _SIGNS:
        # A dash between a label and a column of figures is the label's.
        sign, other = (before, after) if before.text in _SIGNS else (after, before)
        in_label = any(word.run == sign.run and not is_figure(word.text) for word in line)
        return in_label and not one_string and alignment.is_in_figure_column(other)
    plain_space = one_string and after.left - before.right < MAX_PLAIN_SPACE * after.size
    numbers = [word for word in pair if _is_number(word)]
    if plain_space and len(numbers) == 1 and len(numbers[0].text) <= MAX_SHORT_NUMBER:
        return False
    if alignment.is_in_figure_column(before) or alignment.is_in_figure_column(after):
        # A header's year stands in line with the figures below it.
        dated = any(is_year(a.text) and not is_figure(b.text) for a, b in (pair, pair[::-1]))
        in_header = not any(is_value(word.text) for word in line)
        if not (dated and (one_string or in_header)):
            return True
    if is_amount(before.text) and is_amount(after.text):
        return True
    # A short line that ends in an amount is a total, however closely it is set.
    last = before if before is line[0] else after
    at_end = last is (line[0] if any(RIGHT_TO_LEFT.search(w.text) for w in line) else line[-1])
    if at_end and len(line) <= MAX_WORDS_IN_LABEL and is_amount(last.text):
        return True
    return not one_string and alignment.is_column_edge(before, after)


def _is_wide_gap(before: Word, after: Word) -> bool:
    return after.left - before.right > MAX_WORD_GAP * max(before.size, after.size)


def _is_number(word: Word) -> bool:
    return is_figure(word.text) and word.text not in DASHES

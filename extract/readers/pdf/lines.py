"""Words gathered into lines, and into the pieces of text that become cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from extract.readers.pdf.page import Word
from extract.readers.pdf.text import is_value, logical_text

MAX_LINE_DRIFT = 0.45  # In ems.
MIN_SPACE = 0.14
MAX_WORD_GAP = 0.75

_COLUMN_NUMBER = re.compile(r"\(?\d\d?\)?(?: ?[-+=/:] ?\(?\d\d?\)?)*")
_left, _right = attrgetter("left"), attrgetter("right")


def group_lines(words: Iterable[Word]) -> list[list[Word]]:
    """Return lines from the top, each with its words from the left."""
    lines: list[list[Word]] = []
    limit = 0.0
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        y = (word.top + word.bottom) / 2
        if lines and y <= limit and not word.sideways:
            lines[-1].append(word)
        else:
            lines.append([word])
            limit = y + MAX_LINE_DRIFT * word.size
    for line in lines:
        line.sort(key=_left)
    return lines


def text_of(words: list[Word]) -> str:
    """Return the words as they are read, over as many lines as they take."""
    if len(words) == 1:
        return logical_text([words[0].text])
    if words[0].sideways and all(word.sideways for word in words):
        lines = sorted(words, key=_left, reverse=words[0].sideways == 3)
        return logical_text([word.text for word in lines])
    return logical_text([_visual(line) for line in group_lines(words)])


def _visual(line: list[Word]) -> str:
    text = line[0].text
    for before, after in pairwise(line):
        # Word draws the letters and punctuation of one word as separate strings, in any order.
        touching = abs(after.left - before.right) < MIN_SPACE * (after.bottom - after.top)
        two_numbers = before.text[-1].isdigit() and after.text[0].isdigit()
        glued = touching and not (two_numbers or (before.clip and after.clip))
        text += after.text if glued else " " + after.text
    return text


@dataclass(slots=True)
class Piece:
    """Words that belong to one cell, with the columns it covers counted from the left."""

    words: list[Word]
    text: str
    left: float
    right: float
    first: int = 0
    last: int = 0
    row_span: int = 1

    @classmethod
    def of(cls, words: list[Word], first: int = 0, last: int = 0) -> "Piece":
        if len(words) == 1:
            return cls(words, text_of(words), words[0].left, words[0].right, first, last)
        left, right = min(map(_left, words)), max(map(_right, words))
        return cls(words, text_of(words), left, right, first, last)

    def joined(self, other: "Piece") -> "Piece":
        first, last = min(self.first, other.first), max(self.last, other.last)
        return Piece.of(self.words + other.words, first, last)

    @property
    def bold(self) -> bool:
        if len(self.words) == 1:
            return self.words[0].bold
        return sum([len(w.text) if w.bold else -len(w.text) for w in self.words]) > 0


@dataclass(slots=True)
class Row:
    """Pieces side by side, from the left: a line of text, or a table's row."""

    pieces: list[Piece]
    top: float
    bottom: float

    @classmethod
    def of(cls, pieces: list[Piece]) -> "Row":
        words = [word for piece in pieces for word in piece.words]
        return cls(pieces, min(word.top for word in words), max(word.bottom for word in words))

    @property
    def words(self) -> list[Word]:
        return [word for piece in self.pieces for word in piece.words]

    @property
    def size(self) -> float:
        return max(piece.words[0].size for piece in self.pieces)

    @property
    def has_values(self) -> bool:
        """Say whether this is a row of a table's body. Numbering of the columns is not."""
        return any(is_value(piece.text) for piece in self.pieces) and not self._numbers_columns()

    def _numbers_columns(self) -> bool:
        """Recognise a header's "1, 2, 3, 3 - 2", which counts up from either side."""
        if not all(_COLUMN_NUMBER.fullmatch(piece.text) for piece in self.pieces):
            return False
        texts = [piece.text.strip("()") for piece in self.pieces]
        numbers = [int(text) for text in texts if text.isdecimal()]
        steps = {after - before for before, after in pairwise(numbers)}
        return len(numbers) >= 3 and min(numbers) in (1, 2) and steps in ({1}, {-1})


@dataclass(slots=True)
class Grid:
    """A table as it stands on one page."""

    # Left and right of each column: its rules, or else the extent of its text.
    columns: list[tuple[float, float]]
    rows: list[Row]
    ruled: bool

    @property
    def top(self) -> float:
        return self.rows[0].top

    @property
    def bottom(self) -> float:
        return self.rows[-1].bottom


def overlap(one: tuple[float, float], other: tuple[float, float]) -> float:
    """Return how far two intervals overlap; negative for the gap between them."""
    return min(one[1], other[1]) - max(one[0], other[0])

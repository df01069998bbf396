"""What a page source hands to the layout: positioned words and ruling lines.

Coordinates are points from the top left of the page, turned so that its text is upright.
"""

import cmath
import math
from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from extract.contracts.normalized import Box


@dataclass(slots=True)
class Word:
    """Characters with no space between them, in the order they stand from left to right."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool = False
    # Words drawn as one string share a run, which keeps an overflowing label together.
    run: int | None = None
    # Left and right of the cell that hides part of the word; its box then stops at that edge.
    clip: tuple[float, float] | None = None
    # Counter-clockwise quarter turns against the rest of the page, as in a narrow header. `text`
    # is then a whole line.
    sideways: int = 0
    # From OCR: how sure it is, from 0 to 1, and what else it saw in a figure.
    confidence: float | None = None
    other_readings: tuple[str, ...] = ()
    # The letters that OCR read, where `text` has a known word's spelling in their place.
    as_read: str | None = None
    struck: bool = False
    # Pale or translucent, as a watermark is.
    faint: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        """Long books go through `shelf`, and this pickles three times as fast as the default."""
        return Word, _fields_of_word(self)

    @property
    def size(self) -> float:
        return self.right - self.left if self.sideways % 2 else self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


_fields_of_word = attrgetter(*(each.name for each in fields(Word)))


class Rule(NamedTuple):
    """A straight line at `position` on one axis, from `start` to `end` on the other."""

    position: float
    start: float
    end: float


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    words: list[Word]
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    # Clockwise quarter turns that take these coordinates to the page as a viewer displays it.
    turns: int = 0
    # Text with no place in the layout, such as a slanted watermark, in logical order.
    stray_text: list[str] = field(default_factory=list)
    is_scan: bool = False
    # Degrees by which a scan's lines descended to the right before it was levelled.
    skew: float = 0.0

    # The pages whose columns were set beside this one's, each a further page width away.
    spilled: list[int] = field(default_factory=list)
    # Lines taken out of `words` as running headers and footers.
    running: list[list[Word]] = field(default_factory=list)

    @property
    def body_size(self) -> float:
        return median([word.size for word in self.words[:: 1 + len(self.words) // 60]] or [0])

    @property
    def last_number(self) -> int:
        return max([self.number, *self.spilled])

    def locate(self, left: float, top: float, right: float, bottom: float) -> tuple[int, Box]:
        """Return a box's page number, and the box as fractions of that page as displayed."""
        number = self.number
        if self.spilled and (widths := int((left + right) / 2 // self.width)):
            number = self.spilled[min(abs(widths), len(self.spilled)) - 1]
            left, right = left - widths * self.width, right - widths * self.width
        if self.skew:
            left, top, right, bottom = self._as_scanned(left, top, right, bottom)
        box = (
            _fraction(left / self.width),
            _fraction(top / self.height),
            _fraction(right / self.width),
            _fraction(bottom / self.height),
        )
        for _ in range(self.turns):
            box = (_fraction(1 - box[3]), box[0], _fraction(1 - box[1]), box[2])
        return number, box

    def _as_scanned(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Move a box to where its middle stood before the page was levelled."""
        middle = complex(left + right - self.width, top + bottom - self.height) / 2
        shift = middle * cmath.rect(1, math.radians(self.skew)) - middle
        return left + shift.real, top + shift.imag, right + shift.real, bottom + shift.imag


@lru_cache(maxsize=1024)  # A grid has few distinct edges.
def _fraction(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else int(value * 10_000 + 0.5) / 10_000

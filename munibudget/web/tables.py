"""Tables of figures, ready to write. One macro draws them all, so every doubt is marked alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    text: str
    is_verified: bool = True
    url: str | None = None
    notes: Sequence["Figure"] = ()


@dataclass(frozen=True)
class Stat:
    label: str
    figure: Figure
    explanation: str = ""


@dataclass(frozen=True)
class Head:
    label: str
    # `roomy` columns are left out on a phone.
    classes: str = "number"


@dataclass(frozen=True)
class Bar:
    style: str
    classes: str = ""


@dataclass(frozen=True)
class Row:
    label: str
    url: str | None
    figures: Sequence[Figure]
    notes: Sequence[str] = ()
    tags: Sequence[str] = ()
    bars: Sequence[Bar] = ()
    code: str | None = None
    rank: int | None = None
    is_own: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    heads: Sequence[Head]
    rows: Sequence[Row]
    classes: str = ""
    is_ranked: bool = False


class Scale:
    """Bars within a table's rows. They start from zero, wherever that falls."""

    def __init__(self, values: Iterable[float | None]) -> None:
        known = [0, *(value for value in values if value is not None)]
        self._low, self._span = min(known), max(known) - min(known) or 1

    def _at(self, value: float) -> float:
        return (value - self._low) / self._span

    def bar(self, value: float | None, classes: str = "", median: float | None = None) -> Bar:
        start, end = sorted((self._at(0), self._at(value or 0)))
        style = f"--from:{start:.1%};--length:{end - start:.1%}"
        if median is None:
            return Bar(style, classes)
        return Bar(f"{style};--median:{self._at(median):.1%}", f"{classes} ticked")

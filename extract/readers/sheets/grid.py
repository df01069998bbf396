"""A sheet as a format's reader hands it over: sparse, so empty space costs nothing."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from extract.contracts.normalized import Cell
from extract.readers.sheets.cells import Style
from extract.store import limits

# The largest grid of any spreadsheet program: LibreOffice's, at its widest setting.
MAX_SHEET_ROWS = 16_777_216
MAX_SHEET_COLUMNS = 16_384
ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]+)")

# Filled cells by column number, from 1.
Row = dict[int, Cell]
Position = tuple[int, int]


class Formula(NamedTuple):
    text: str
    style: Style


class Area(NamedTuple):
    """A rectangle of cells, by row and column numbers from 1, both ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(slots=True)
class Sheet:
    name: str | None
    hidden: bool = False
    # Rows that hold something, by row number from 1.
    rows: dict[int, Row] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    merges: list[Area] = field(default_factory=list)
    # Rows that come after the end of a table, in a format that marks where tables end.
    breaks: set[int] = field(default_factory=set)
    # Formulas that were saved with no result, by row and column.
    formulas: dict[Position, Formula] = field(default_factory=dict)
    # Cells whose formula is a SUBTOTAL, which an outer SUBTOTAL leaves out.
    subtotals: set[Position] = field(default_factory=set)

    def note_formula(self, position: Position, text: str, style: Style, has_result: bool) -> None:
        """Record a formula in A1 notation, with its leading "="."""
        if "SUBTOTAL(" in text.upper():
            self.subtotals.add(position)
        if not has_result:
            self.formulas[position] = Formula(text, style)


class CellCounter:
    """Counts a file's cells while it is read, so that a huge one is refused early."""

    def __init__(self) -> None:
        self._count = 0
        self._characters = 0

    def add(self, cells: int) -> None:
        self._count += cells
        limits.check_limit(self._count, limits.MAX_CELLS, "cells")

    def add_row(self, row: Row, times: int = 1) -> None:
        self.add(len(row) * times)
        self._characters += sum([len(cell.text) for cell in row.values()]) * times
        limits.check_limit(self._characters, limits.MAX_TEXT_CHARACTERS, "characters of text")


@cache
def column_number(letters: str) -> int:
    """A is 1, and AA is 27."""
    if not re.fullmatch(r"[A-Za-z]{1,3}", letters):
        raise ValueError(f"{letters!r} is not a column")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    letters = ""
    while number > 0:
        number, remainder = divmod(number - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters


def parse_area(reference: str) -> Area | None:
    """The area that "B2:D9" or "B2" names."""
    corners = ADDRESS.findall(reference)
    if not corners:
        return None
    rows = [int(row) for _, row in corners]
    columns = [column_number(letters) for letters, _ in corners]
    return Area(min(rows), min(columns), max(rows), max(columns))

"""A sheet as a format's reader hands it over: sparse, so empty space costs nothing."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from extract.contracts.normalized import Cell, Margin
from extract.readers.sheets.cells import Style, tidy
from extract.store import limits

# The largest grid of any spreadsheet program: LibreOffice's, at its widest setting.
MAX_SHEET_ROWS = 16_777_216
MAX_SHEET_COLUMNS = 16_384
MAX_MARGIN_LINES = 100
# The codes of a print header (ECMA-376 part 1, 18.3.1.46): fonts, sizes, colours and fields.
MARGIN_CODE = re.compile(r'&(?:(&)|([LCR])|"[^"]*"|\d{1,2}|K[\w+-]{6}|P[+-]\d+|[A-Za-z+-])')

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
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Area] = field(default_factory=list)
    # Rows that come after the end of a table, in a format that marks where tables end.
    breaks: set[int] = field(default_factory=set)
    # Formulas that were saved with no result, by row and column.
    formulas: dict[Position, Formula] = field(default_factory=dict)
    # Cells whose formula is a SUBTOTAL, which an outer SUBTOTAL leaves out.
    subtotals: set[Position] = field(default_factory=set)
    margins: list[Margin] = field(default_factory=list)
    # Lines of text that float over the cells, each with the row at which its box begins.
    text_boxes: list[tuple[int, str]] = field(default_factory=list)
    # The rows that stand in no table, in a format that tells them apart.
    prose_rows: list[int] = field(default_factory=list)

    def hide_columns(self, first: int, last: int) -> None:
        self.hidden_columns.update(range(max(first, 1), min(last, MAX_SHEET_COLUMNS) + 1))

    def add_margin(self, edge: str, text: str) -> None:
        """Record each line of a print header or footer, once."""
        for line in map(tidy, text.splitlines()):
            margin = Margin("header" if edge == "header" else "footer", line)
            is_new = any(map(str.isalnum, line)) and margin not in self.margins
            if is_new and len(self.margins) < MAX_MARGIN_LINES:
                self.margins.append(margin)

    def add_coded_margin(self, edge: str, code: str) -> None:
        """Record one as Excel stores it. Its left, centre and right parts are a line each."""
        self.add_margin(edge, MARGIN_CODE.sub(lambda at: at[1] or "\n" * bool(at[2]), code))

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

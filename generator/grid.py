"""A document as it will be printed, whatever the file format."""

from dataclasses import dataclass, field
from typing import Literal

from generator.layout import Minus
from generator.reference import Side

RowRole = Literal["heading", "leaf", "total", "other"]


@dataclass(frozen=True)
class Figure:
    """A number as printed: in the document's unit and with its sign. Zero prints as a dash."""

    value: float
    decimals: int = 0
    percent: bool = False
    is_sum: bool = False  # Of the leaves that its row names in `children`.

    def text(self, minus: Minus) -> str:
        if not self.value:
            return "-"
        digits = f"{abs(self.value):,.{self.decimals}f}{'%' if self.percent else ''}"
        if self.value > 0:
            return digits
        return {"leading": f"-{digits}", "trailing": f"{digits}-", "brackets": f"({digits})"}[minus]


Cell = str | float | Figure | None  # A float is a year, or an account number stored as a number.


@dataclass(eq=False)
class Row:
    cells: list[Cell]
    role: RowRole = "other"
    side: Side | None = None
    bold: bool = False
    hidden: bool = False
    starts_page: bool = False
    spans: dict[int, int] = field(default_factory=dict)  # First column: how many it covers.
    children: list["Row"] = field(default_factory=list)


@dataclass
class Table:
    titles: list[str]
    header: list[Row]
    rows: list[Row]

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.header + self.rows)


@dataclass
class Sheet:
    """A worksheet, or a part of a PDF that begins on a new page."""

    name: str
    tables: list[Table]
    # Only xlsx is written with these.
    hidden: bool = False
    hidden_columns: tuple[int, ...] = ()
    page_header: str = ""


def cell_text(cell: Cell, minus: Minus) -> str:
    if isinstance(cell, Figure):
        return cell.text(minus)
    return "" if cell is None else str(cell)


def flatten(sheet: Sheet, *, repeat_header: bool) -> list[Row]:
    """Lay a sheet's tables one under another, as a format with no pages holds them."""
    rows: list[Row] = []
    for table in sheet.tables:
        if rows:
            rows += [Row([]), Row([])]
        if table.titles:
            rows += [*(Row([title], bold=True) for title in table.titles), Row([])]
        rows += table.header
        for row in table.rows:
            if row.starts_page and repeat_header:
                rows += table.header
            rows.append(row)
    return rows

"""normalized.json: a document's sections and tables as printed, with no interpretation."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

Box = tuple[float, float, float, float]


@dataclass(slots=True)
class Cell:
    """One grid position. A slotted dataclass, since a workbook holds a million of them.

    A merged cell keeps its text and spans at its first position; the positions that it covers
    hold empty cells. Fields after `is_header` are written only when they are not None.
    """

    text: str
    row_span: int = 1
    col_span: int = 1
    is_header: bool = False
    # The file stores a number, so `text` is a plain decimal ("-1234.5", or "12.5%" when so
    # formatted) and its dot is never a thousands mark.
    is_number: bool | None = None
    bold: bool | None = None
    # Distance of the text from the cell's leading edge, in indent steps of about one em.
    indent: float | None = None
    page: int | None = None
    # Left, top, right, bottom, as fractions of the page as a viewer displays it.
    box: Box | None = None
    confidence: float | None = None
    # What else OCR saw in this cell.
    other_readings: list[str] | None = None
    # The letters that OCR read, where `text` is the wording of the known line that they match.
    as_read: str | None = None
    # The text is displayed with a line through it, or is a tracked deletion.
    struck: bool | None = None
    # The sheet's format shows the stored number divided by this. So does `text`, unrounded.
    scale: int | None = None


class Section(BaseModel):
    section_id: str
    title: str
    page_range: tuple[int, int] | None = None
    table_ids: list[str] = []
    # The section whose heading, in larger type, stands over this one's, perhaps pages earlier.
    parent_id: str | None = None


@dataclass(slots=True)
class Table:
    """A full grid: `num_rows` rows of `num_cols` cells.

    Columns run in reading order: from column A in a sheet, from the right on a Hebrew page.
    """

    table_id: str
    section_id: str | None
    page_range: tuple[int, int] | None
    sheet_name: str | None
    num_rows: int
    num_cols: int
    rows: list[list[Cell]]
    # The sheet's own number for each row, and for the first column (A is 1). With them every cell
    # has its address, though blank rows are left out.
    sheet_rows: list[int] | None = None
    sheet_first_column: int | None = None
    # The sheet is hidden; `hidden_rows` indexes `rows`, and `hidden_columns` a row's cells.
    hidden: bool = False
    hidden_rows: list[int] = field(default_factory=list)
    # Lines of text that stand above the table and belong to no table: titles, the unit.
    captions: list[str] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    # Lines of text that stand just under the table: footnotes, the unit.
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Margin:
    """A running header or footer: of one page, or of every printed page of a sheet."""

    edge: Literal["header", "footer"]
    text: str
    page: int | None = None
    sheet_name: str | None = None


@dataclass(slots=True)
class Reading:
    """What a reader makes of one file. It depends on the file's bytes alone."""

    pipeline_used: str
    sections: list[Section]
    tables: list[Table]
    page_count: int | None = None
    # Content that could not be read, such as a page with no text. Each names its place.
    warnings: list[str] = field(default_factory=list)
    # The document's prose outside tables, one entry a page.
    page_texts: list[str] = field(default_factory=list)
    # Set where docling read the file or some of its pages: its version, and its own export.
    docling_version: str | None = None
    docling_native: bytes | None = field(default=None, repr=False)
    # A program that the file needs was missing, so the next build reads the file again.
    is_provisional: bool = False
    margins: list[Margin] = field(default_factory=list)

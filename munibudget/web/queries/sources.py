"""A cell of a source document, with the rows around it."""

from dataclasses import dataclass

from munibudget.web.errors import not_found
from munibudget.web.queries.budgets import documents
from munibudget.web.queries.lines import EVERY_FIGURE, with_context
from munibudget.web.records.budgets import PrintedFigure
from munibudget.web.records.sources import Document, SourceCell
from munibudget.web.snapshot import Snapshot

ROWS_AROUND = 6
_IN_TABLE = "muni_id = $muni_id and document_stem = $stem and table_number = $table"


@dataclass(frozen=True)
class CellAddress:
    muni_id: int
    stem: str
    table: int
    row: int
    column: int

    @property
    def path(self) -> str:
        return f"source/{self.muni_id}/{self.stem}/{self.table}/{self.row}/{self.column}"


def document(snapshot: Snapshot, muni_id: int, stem: str) -> Document:
    for each in documents(snapshot, muni_id):
        if each.document_stem == stem:
            return each
    raise not_found("error.no_document")


def cells_around(snapshot: Snapshot, place: CellAddress) -> list[SourceCell]:
    """The filled cells of the nearby rows. The addressed cell itself may be blank."""
    cells = snapshot.records(
        SourceCell,
        f"""
        with headers as (
            select column_index, any_value(header) as header
            from stg_columns
            where muni_id = $muni_id and panel_id in (
                select panel_id from stg_panels
                where {_IN_TABLE} and $row between first_row and last_row
            )
            group by column_index
        )
        select
            row_index, column_index, row_number, column_name, header, text, page, box,
            row_index = $row and column_index = $column as is_target
        from stg_cells left join headers using (column_index)
        where {_IN_TABLE} and row_index between $first and $last
        order by row_index, column_index
        """,
        **vars(place),
        first=place.row - ROWS_AROUND,
        last=place.row + ROWS_AROUND,
    )
    rows, columns = {cell.row_index for cell in cells}, {cell.column_index for cell in cells}
    if place.row not in rows or place.column not in columns:
        raise not_found("error.no_cell")
    return cells


def figure_at(snapshot: Snapshot, place: CellAddress) -> PrintedFigure | None:
    """What the dataset made of the cell, if it took a figure from it."""
    query = with_context(
        f"""
        from {EVERY_FIGURE}
        where muni_id = $muni_id and document_stem = $stem and source_table_number = $table
            and source_row_index = $row and source_column_index = $column
        """
    )
    found = snapshot.records(PrintedFigure, query, **vars(place))
    return found[0] if found else None


def sheet_name(snapshot: Snapshot, place: CellAddress) -> str | None:
    query = f"select any_value(sheet_name) from stg_panels where {_IN_TABLE}"
    name: str | None = snapshot.rows(
        query, muni_id=place.muni_id, stem=place.stem, table=place.table
    )[0][0]
    return name

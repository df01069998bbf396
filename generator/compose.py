"""Assemble a ledger and its companion tables into the sheets of one or two files."""

from collections.abc import Sequence
from copy import deepcopy

from generator import extras
from generator.budget import draw_budget
from generator.grid import Sheet, Table
from generator.layout import Layout
from generator.ledger import Ledger, rows_per_page
from generator.reference import Side

_RIGHT_TO_LEFT_MARK = "\u200f"


def compose(ledger: Ledger, banner: Sequence[str] = ()) -> list[list[Sheet]]:
    """Return the sheets of each file. The banner's lines go above every table."""
    layout = ledger.layout
    sides = list(ledger.rows)[:: -1 if layout.arrangement == "expense_first" else 1]
    parts = [[side] for side in sides] if layout.arrangement == "file_each" else [sides]
    files = [_file_sheets(ledger, part) for part in parts]
    for table in (table for sheets in files for sheet in sheets for table in sheet.tables):
        table.titles[:0] = banner
        paginate(table, layout)
        if layout.reversed_columns:
            _reverse_columns(table)
        if layout.direction_marks:
            _add_direction_marks(table)
    return files


def _file_sheets(ledger: Ledger, sides: list[Side]) -> list[Sheet]:
    wanted = ledger.layout.extras
    sheets = _ledger_sheets(ledger, sides)
    if "auxiliary" in wanted:
        sheets[0].tables[0].rows[:0] = extras.auxiliary_rows(ledger)
    if "recap" in wanted:
        sheets[-1].tables[0].rows += extras.recap_rows(ledger, sides)
    if "duplicate" in wanted:
        sheets.append(Sheet(f"{sheets[0].name} (2)", deepcopy(sheets[0].tables)))
    if "other_years" in wanted:
        sheets = _sheet_a_year(ledger, sheets[0])
    if "summary" in wanted:
        sheets.insert(ledger.budget.seed % 2 * len(sheets), extras.summary_sheet(ledger, sides))
    if "staffing" in wanted:
        sheets.append(extras.staffing_sheet(ledger))
    if "debt" in wanted:
        sheets.append(extras.debt_sheet(ledger))
    if "development" in wanted:
        sheets.append(extras.development_sheet(ledger))
    return sheets


def _ledger_sheets(ledger: Ledger, sides: list[Side]) -> list[Sheet]:
    arrangement, words = ledger.layout.arrangement, ledger.words
    if arrangement in ("sheet_each", "file_each"):
        tables = {words[side]: ledger.table(list(ledger.rows[side])) for side in sides}
    elif arrangement == "side_by_side" and len(sides) == 2:
        tables = {words["budget"]: ledger.side_by_side()}
    else:
        rows = [row for side in sides for row in ledger.rows[side]]
        tables = {words["budget"]: ledger.table(rows)}
    return [Sheet(extras.sheet_name(ledger, name), [table]) for name, table in tables.items()]


def _sheet_a_year(ledger: Ledger, own: Sheet) -> list[Sheet]:
    budget = ledger.budget
    sheets = [Sheet(str(budget.year), own.tables)]
    for year in (budget.year - 1, budget.year + 1):
        other = draw_budget(
            budget.seed, budget.authority.muni_id, year, len(budget.lines), step=budget.step
        )
        printed = Ledger(other, ledger.layout)
        sheets.append(Sheet(str(year), _ledger_sheets(printed, list(printed.rows))[0].tables))
    return sorted(sheets, key=lambda sheet: sheet.name)


def paginate(table: Table, layout: Layout) -> None:
    """Mark where pages begin. Carried totals have marked theirs, and the form is one page."""
    if layout.accounts == "ministry_form":
        return
    on_page = 0
    for previous, row in zip([None, *table.rows], table.rows, strict=False):
        if layout.totals == "carried" and row.side:
            row.starts_page |= bool(previous and previous.side not in (None, row.side))
        elif on_page >= rows_per_page(layout):
            row.starts_page = True
        on_page = 1 if row.starts_page else on_page + 1


def _reverse_columns(table: Table) -> None:
    width = table.width
    for row in table.header + table.rows:
        row.cells = [*row.cells, *[None] * (width - len(row.cells))][::-1]
        for first, count in row.spans.items():  # A merged cell's text stays in its first column.
            start = width - first - count
            row.cells[start : start + count] = row.cells[start : start + count][::-1]
        row.spans = {width - first - count: count for first, count in row.spans.items()}


def _add_direction_marks(table: Table) -> None:
    for row in table.header + table.rows:
        row.cells = [
            f"{_RIGHT_TO_LEFT_MARK}{cell}{_RIGHT_TO_LEFT_MARK}" if isinstance(cell, str) else cell
            for cell in row.cells
        ]

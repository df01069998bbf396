"""Cut sheets into tables at wide gaps.

Ledgers are full of blank spacer rows and columns, and a wrong cut parts amounts from their headers
or labels. So every doubt is settled by not cutting.
"""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise, takewhile

from extract.contracts.normalized import Cell, Reading, Section, Table
from extract.errors import UnreadableFile
from extract.readers.sheets.cells import tidy
from extract.readers.sheets.containers import damaged
from extract.readers.sheets.grid import MAX_SHEET_ROWS, CellCounter, Row, Sheet
from extract.readers.sheets.prose import lines_of, notes_among

MIN_BLANK_ROWS = 3
MIN_BLANK_COLUMNS = 2
# A side stands alone if it has this many rows of figures, and this share of them has a label.
MIN_SIDE_ROWS = 2
MIN_LABELLED_SHARE = 0.6
# Two sides that share this much of their rows are one table with a spacer down its middle.
SAME_ROWS_SHARE = 0.9
# Each gap costs a pass over the sheet. One with more gaps is a print layout, and stays whole.
MAX_COLUMN_GAPS = 24

FIGURE = re.compile(r"[-+−(₪ ]*[0-9][0-9,. ]*+[-−)%₪ ]*")
YEAR = re.compile(r"(19|20)[0-9]{2}")
DOTTED_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.([0-9]{2}|[0-9]{4})")
WORD = re.compile(r"[^\W\d_]{2}")

# Shared by every blank position of every table, so it must never be changed.
EMPTY = Cell("")

Rows = dict[int, Row]


def reading_from_sheets(sheets: list[Sheet], pipeline_used: str) -> Reading:
    """One section for each sheet, holding the sheet's tables."""
    if any(sheet.formulas for sheet in sheets):
        from extract.readers.sheets.formulas import fill_in_formulas

        fill_in_formulas(sheets)
    reading = Reading(pipeline_used, [], [])
    sections, tables = reading.sections, reading.tables
    counter = CellCounter()
    for sheet in sheets:
        section = Section(section_id=f"sec-{len(sections) + 1}", title=tidy(sheet.name or ""))
        sections.append(section)
        for table in _sheet_tables(sheet, counter):
            table.table_id = f"table-{len(tables) + 1}"
            table.section_id = section.section_id
            section.table_ids.append(table.table_id)
            tables.append(table)
        name = section.title or None
        reading.margins += [replace(margin, sheet_name=name) for margin in sheet.margins]
        if not sheet.hidden and (lines := _prose(sheet)):
            reading.page_texts.append("\n".join([name, *lines] if name else lines))
    if not tables:
        raise UnreadableFile(
            "The file has no filled cells. If the budget is a picture or a chart in it, "
            "supply the document that it came from."
        )
    return reading


def _prose(sheet: Sheet) -> list[str]:
    """A web page's text outside its tables, or all the text of a sheet that holds no table."""
    if any(map(is_ledger_row, sheet.rows.values())):
        return lines_of(sheet, ((number, sheet.rows[number]) for number in sheet.prose_rows))
    return lines_of(sheet, sorted(sheet.rows.items())) + _boxed_lines(sheet, range(MAX_SHEET_ROWS))


def _boxed_lines(sheet: Sheet, rows: range) -> list[str]:
    return [line for number, text in sheet.text_boxes if number in rows and (line := tidy(text))]


def _sheet_tables(sheet: Sheet, counter: CellCounter) -> list[Table]:
    _clear_covered_cells(sheet, counter)
    rows = {number: sheet.rows[number] for number in sorted(sheet.rows) if sheet.rows[number]}
    if not rows:
        return []
    if min(rows) < 1 or min(map(min, rows.values())) < 1 or max(rows) > MAX_SHEET_ROWS:
        raise damaged("workbook", "a cell has an impossible address")
    merges = {(area.top, area.left): area for area in sheet.merges}
    merged_columns: dict[int, list[int]] = {}
    for top, left in merges:
        merged_columns.setdefault(top, []).append(left)
    tables = []
    for band in _side_by_side(rows):
        left = min(map(min, band.values()))
        columns = range(left, max(map(max, band.values())) + 1)
        counter.add(len(band) * len(columns))
        titles = _titles_above(rows, next(iter(band)))
        blocks = _stacked(band, sheet.breaks)
        for numbers, following in pairwise([*blocks, []]):
            grid = [[band[number].get(column, EMPTY) for column in columns] for number in numbers]
            for index, number in enumerate(numbers):
                for column in merged_columns.get(number, ()):
                    if column in band[number]:
                        area = merges[number, column]
                        grid[index][column - left] = replace(
                            band[number][column],
                            row_span=bisect_right(numbers, area.bottom) - index,
                            col_span=min(area.right, columns[-1]) - column + 1,
                        )
            tables.append(
                Table(
                    table_id="",
                    section_id=None,
                    page_range=None,
                    sheet_name=sheet.name and tidy(sheet.name),
                    num_rows=len(grid),
                    num_cols=len(columns),
                    rows=grid,
                    sheet_rows=numbers,
                    sheet_first_column=left,
                    hidden=sheet.hidden,
                    hidden_rows=[i for i, n in enumerate(numbers) if n in sheet.hidden_rows],
                    captions=list(titles),
                    hidden_columns=[i for i, n in enumerate(columns) if n in sheet.hidden_columns],
                    notes=_notes(sheet, band, numbers, following),
                )
            )
    if sheet.text_boxes and (figured := [n for n, row in rows.items() if is_ledger_row(row)]):
        tables[0].captions += _boxed_lines(sheet, range(figured[0] + 1))
        last = next(table for table in tables if figured[-1] in (table.sheet_rows or ()))
        last.notes += _boxed_lines(sheet, range(figured[0] + 1, MAX_SHEET_ROWS))
    return tables


def _notes(sheet: Sheet, band: Rows, numbers: list[int], following: list[int]) -> list[str]:
    """The lines after a table's last figures. They stay in the grid too, with their addresses."""

    def is_text(number: int) -> bool:
        return not is_ledger_row(band[number])

    under = list(takewhile(is_text, reversed(numbers)))[::-1]
    if len(under) == len(numbers):
        return []
    beyond = list(takewhile(is_text, following))
    own, later = (lines_of(sheet, ((n, band[n]) for n in part)) for part in (under, beyond))
    return notes_among(own + notes_among(later, len(beyond) < len(following)), False)


def _clear_covered_cells(sheet: Sheet, counter: CellCounter) -> None:
    """Drop values that a merge hides. A merge with no text of its own hides nothing."""
    numbers = sorted(sheet.rows)
    merges = []
    for area in sheet.merges:
        is_backwards = area.bottom < area.top or area.right < area.left
        if is_backwards or area.left not in sheet.rows.get(area.top, ()):
            continue
        merges.append(area)
        covered = numbers[bisect_left(numbers, area.top) : bisect_right(numbers, area.bottom)]
        counter.add(len(covered) - 1)  # Overlapping tall merges would otherwise take hours.
        for number in covered:
            row = sheet.rows[number]
            for column in [column for column in row if area.left <= column <= area.right]:
                if (number, column) != (area.top, area.left):
                    del row[column]
    sheet.merges = merges


def _stacked(rows: Rows, breaks: set[int]) -> list[list[int]]:
    """Row numbers of each table, from the top. Titles and headers stay with what follows them."""
    blocks: list[list[int]] = [[]]
    has_figures = False
    for number, row in rows.items():
        if has_figures and (number - blocks[-1][-1] > MIN_BLANK_ROWS or number in breaks):
            blocks.append([])
            has_figures = False
        blocks[-1].append(number)
        has_figures = has_figures or is_ledger_row(row)
    return blocks


def _side_by_side(rows: Rows) -> list[Rows]:
    """The sheet's rows, cut into bands of columns that each stand alone."""
    used = sorted(set().union(*rows.values()))
    cuts = [after for before, after in pairwise(used) if after - before > MIN_BLANK_COLUMNS]
    if len(cuts) > MAX_COLUMN_GAPS:
        return [rows]
    bands = []
    for cut in cuts:
        before, after = _columns(rows, range(cut)), _columns(rows, range(cut, used[-1] + 1))
        if _stands_alone(after) and _stands_alone(before) and not _fill_same_rows(before, after):
            bands.append(before)
            rows = after
    return [*bands, rows]


def _columns(rows: Rows, columns: range) -> Rows:
    return {
        number: part
        for number, row in rows.items()
        if (part := {column: cell for column, cell in row.items() if column in columns})
    }


def _stands_alone(side: Rows) -> bool:
    with_figures = [row for row in side.values() if _has_figures(row)]
    labelled = sum(any(map(_is_label, row.values())) for row in with_figures)
    return labelled >= max(MIN_SIDE_ROWS, MIN_LABELLED_SHARE * len(with_figures))


def _fill_same_rows(one: Rows, other: Rows) -> bool:
    """Whether the shorter side only fills rows of the longer one, and runs as far as it does."""
    shorter, longer = sorted((list(one), list(other)), key=len)
    shared = len(set(shorter).intersection(longer))
    first_figures = next(n for n in longer if _has_figures(one.get(n, {}) | other.get(n, {})))
    body = [number for number in longer if number >= first_figures]
    alongside = bisect_right(body, shorter[-1]) - bisect_left(body, shorter[0])
    return shared >= SAME_ROWS_SHARE * len(shorter) and alongside >= SAME_ROWS_SHARE * len(body)


def _titles_above(rows: Rows, first_row: int) -> list[str]:
    """The sheet's opening lines, for a band that begins below them and so does not hold them."""
    titles = []
    for number, row in rows.items():
        if number >= first_row or len(row) > 1:
            break
        titles += [cell.text for cell in row.values()]
    return titles


def _is_label(cell: Cell) -> bool:
    return not cell.is_number and cell.text[0] not in "#=" and WORD.search(cell.text) is not None


def is_ledger_row(row: Row) -> bool:
    return len(row) > 1 and _has_figures(row)


def _has_figures(row: Row) -> bool:
    """Whether a row has numbers other than a header's years, date or column numbers."""
    figures = [
        cell.text
        for cell in row.values()
        if (cell.is_number or FIGURE.fullmatch(cell.text))
        and not YEAR.fullmatch(cell.text)
        and not DOTTED_DATE.fullmatch(cell.text)
    ]
    counting = {str(count) for count in range(1, len(figures) + 1)}
    return {figure.strip("()") for figure in figures} != counting

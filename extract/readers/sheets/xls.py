"""Excel 97-2003 workbooks, through xlrd."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import xlrd  # type: ignore[import-untyped]
from xlrd.biffh import unpack_string, unpack_unicode  # type: ignore[import-untyped]

from extract.contracts.normalized import Cell, Reading
from extract.readers.sheets.cells import (
    BOLD_WEIGHT,
    CACHED_VALUES,
    PLAIN,
    CellFields,
    Run,
    Style,
    cell_fields,
    number_cell,
    rich_cell,
    text_cell,
    truth_text,
)
from extract.readers.sheets.containers import decrypt_write_protected, refusing_damage
from extract.readers.sheets.grid import Area, CellCounter, Sheet
from extract.readers.sheets.number_formats import parse_number_format
from extract.readers.sheets.regions import reading_from_sheets

FORMULA_RECORD = 0x0006
END_OF_SHEET_RECORD = 0x000A
MARGIN_RECORDS = {0x0014: "header", 0x0015: "footer"}
ROW_RECORD = 0x0208
SHARED_FORMULA_TOKEN = 0x01
FIRST_WORKBOOK_VERSION = 50
FIRST_UNICODE_VERSION = 80


def read_xls(path: Path) -> Reading:
    with refusing_damage("workbook"):
        try:
            book = _open(path.read_bytes())
        except xlrd.XLRDError as error:
            if "encrypted" not in str(error):
                raise
            book = _open(decrypt_write_protected(path))
        with book:
            sheets = list(_sheets(book))
    return reading_from_sheets(sheets, "excel_native")


def _open(data: bytes, encoding: str | None = None) -> xlrd.Book:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        encoding_override=encoding,
        # Some exports list a sector twice in the container, and Excel opens them.
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    # Before Excel 97 text was bytes, and exports of Hebrew seldom named their code page.
    is_unnamed = book.biff_version < FIRST_UNICODE_VERSION and book.codepage in (None, 1252)
    return _open(data, "cp1255") if is_unnamed and encoding is None else book


def _styles(book: xlrd.Book) -> dict[int, Style]:
    bold_fonts = {i for i, font in enumerate(book.font_list) if font.weight >= BOLD_WEIGHT}
    struck_fonts = {i for i, font in enumerate(book.font_list) if font.struck_out}
    codes = {
        # xlrd knows the dates of other locales as dates, but has no code for them.
        key: entry.format_str or ("yyyy-mm-dd" if entry.type == xlrd.formatting.FDT else "")
        for key, entry in book.format_map.items()
    }
    return {
        index: Style(
            bold=xf.font_index in bold_fonts,
            indent=xf.alignment.indent_level,
            number_format=parse_number_format(codes.get(xf.format_key, "")),
            dates_from_1904=bool(book.datemode),
            struck=xf.font_index in struck_fonts,
        )
        for index, xf in enumerate(book.xf_list)
    }


def _sheets(book: xlrd.Book) -> Iterator[Sheet]:
    styles = _styles(book)
    counter = CellCounter()

    @lru_cache(CACHED_VALUES)
    def stored_fields(kind: int, value: str | float, style_index: int) -> CellFields | None:
        return cell_fields(_cell(kind, value, styles.get(style_index, PLAIN)))

    for index in range(book.nsheets):
        source = book.sheet_by_index(index)
        sheet = Sheet(source.name, hidden=source.visibility != 0)
        has_empty_text = False
        for row_index in range(source.nrows):
            kinds, values = source.row_types(row_index), source.row_values(row_index)
            # xlrd's public way to a style, a call for each cell, is much slower.
            stored = map(stored_fields, kinds, values, source._cell_xf_indexes[row_index])
            row = {column: Cell(*fields) for column, fields in enumerate(stored, 1) if fields}
            # A formula with no result reads as text with nothing in it.
            filled = len(kinds) - kinds.count(xlrd.XL_CELL_EMPTY) - kinds.count(xlrd.XL_CELL_BLANK)
            has_empty_text = has_empty_text or filled > len(row)
            if row:
                counter.add_row(row)
                sheet.rows[row_index + 1] = row
        if has_empty_text and book.biff_version >= FIRST_UNICODE_VERSION:
            _note_uncalculated_formulas(book, index, sheet, styles)
        _read_rich_text(book, source, sheet, styles)
        _read_margins(book, index, sheet)
        sheet.hidden_rows = {i + 1 for i, info in source.rowinfo_map.items() if info.hidden}
        sheet.hidden_columns = {
            i + 1 for i, info in source.colinfo_map.items() if info.hidden or info.width == 0
        }
        sheet.merges = [
            Area(top + 1, left + 1, bottom, right)
            for top, bottom, left, right in source.merged_cells
        ]
        book.unload_sheet(index)
        yield sheet


def _cell(kind: int, value: str | float, style: Style) -> Cell | None:
    if isinstance(value, str):
        return text_cell(value, style)
    if kind == xlrd.XL_CELL_ERROR:
        return text_cell(xlrd.error_text_from_code.get(int(value), "#N/A"), style)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return text_cell(truth_text(value), style)
    return number_cell(value, style)


def _read_rich_text(
    book: xlrd.Book, source: xlrd.sheet.Sheet, sheet: Sheet, styles: dict[int, Style]
) -> None:
    for (row, column), changes in source.rich_text_runlist_map.items():
        text, style = source.cell_value(row, column), source.cell_xf_index(row, column)
        if column + 1 not in sheet.rows.get(row + 1, ()) or not isinstance(text, str):
            continue
        starts = [(0, book.xf_list[style].font_index), *changes, (len(text), 0)]
        runs = [
            Run(text[start:end], styles[style].bold, bool(font.struck_out), font.escapement == 1)
            for (start, font_index), (end, _) in pairwise(starts)
            for font in book.font_list[font_index : font_index + 1]
        ]
        if cell := rich_cell(runs, styles[style]):
            sheet.rows[row + 1][column + 1] = cell


def _records(book: xlrd.Book, index: int) -> Iterator[tuple[int, bytes]]:
    """A sheet's records ([MS-XLS] 2.1.4), for what xlrd passes over."""
    offset = book._sh_abs_posn[index]
    kind = None
    while kind != END_OF_SHEET_RECORD:
        kind, size = struct.unpack_from("<HH", book.mem, offset)
        offset += 4 + size
        yield kind, book.mem[offset - size : offset]


def _read_margins(book: xlrd.Book, index: int, sheet: Sheet) -> None:
    if book.biff_version < FIRST_WORKBOOK_VERSION:
        return
    for kind, record in _records(book, index):
        if kind == ROW_RECORD:  # The cells follow.
            return
        if kind in MARGIN_RECORDS and record:
            is_unicode = book.biff_version >= FIRST_UNICODE_VERSION
            with suppress(ValueError, IndexError, struct.error):
                code = (
                    unpack_unicode(record, 0)
                    if is_unicode
                    else unpack_string(record, 0, book.encoding)
                )
                sheet.add_coded_margin(MARGIN_RECORDS[kind], code)


def _note_uncalculated_formulas(
    book: xlrd.Book, index: int, sheet: Sheet, styles: dict[int, Style]
) -> None:
    """Libraries that cannot calculate save every formula's result as empty text.

    xlrd keeps results only, so the sheet's records are walked again for the formulas themselves.
    """
    records = []
    for kind, record in _records(book, index):
        if kind == FORMULA_RECORD:
            is_empty_text = record[6] == 3 and record[12:14] == b"\xff\xff"
            # Only a program that calculates shares one formula among cells.
            if not is_empty_text or record[22] == SHARED_FORMULA_TOKEN:
                return
            records.append(record)
    for record in records:
        row, column, style_index = struct.unpack_from("<HHH", record)
        text = None
        with suppress(xlrd.formula.FormulaError, AssertionError):
            tokens = record[22:]
            text = xlrd.decompile_formula(
                book, tokens, len(tokens), xlrd.FMLA_TYPE_CELL, row, column
            )
        # Empty text is a true result of a formula such as IF(A1=0,"",A1).
        if text is None or '""' not in text:
            style = styles.get(style_index, PLAIN)
            sheet.note_formula((row + 1, column + 1), f"={text or '?'}", style, has_result=False)

"""Binary Excel workbooks, through calamine, which gives values and no styles."""

from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from extract.contracts.normalized import Reading
from extract.readers.sheets.cells import value_cell
from extract.readers.sheets.containers import Archive, refusing_damage
from extract.readers.sheets.grid import Area, CellCounter, Sheet
from extract.readers.sheets.regions import reading_from_sheets
from extract.store import limits


def read_xlsb(path: Path) -> Reading:
    with refusing_damage("workbook"):
        sheets = read_values(Archive(path))
    return reading_from_sheets(sheets, "excel_native")


def read_values(archive: Archive) -> list[Sheet]:
    """The sheets of any zipped workbook."""
    archive.file.seek(0)
    workbook = CalamineWorkbook.from_filelike(archive.file)
    counter = CellCounter()
    sheets = []
    for entry in workbook.sheets_metadata:
        if entry.typ != SheetTypeEnum.WorkSheet:
            continue
        source = workbook.get_sheet_by_name(entry.name)
        limits.check_limit(source.height * source.width, limits.MAX_CELLS, "cells")
        sheet = Sheet(entry.name, hidden=entry.visible != SheetVisibleEnum.Visible)
        top, left = source.start or (0, 0)
        for number, values in enumerate(source.to_python(), top + 1):
            cells = enumerate(map(value_cell, values), left + 1)
            if row := {column: cell for column, cell in cells if cell}:
                counter.add_row(row)
                sheet.rows[number] = row
        sheet.merges = [
            Area(*(index + 1 for index in first + last))
            for first, last in source.merged_cell_ranges or ()
        ]
        sheets.append(sheet)
    return sheets

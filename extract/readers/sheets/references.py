"""Rewrite the cell references in a formula, so that every format's formulas read as Excel's A1."""

import re

from openpyxl.utils import get_column_letter

from extract.readers.sheets.grid import MAX_SHEET_COLUMNS, Position

# Matched first and left alone: strings and quoted sheet names.
QUOTED = r""""[^"]*"|'[^']*'"""
R1C1 = re.compile(QUOTED + r"|(?<![\w.])R(\[-?[0-9]+\]|[0-9]*)C(\[-?[0-9]+\]|[0-9]*)(?![\w(!])")
OPEN_DOCUMENT = re.compile(r"\[\$?('[^']*'|[^.\[\]]*)\.([$\w]+)(?::\.([$\w]+))?\]")


def from_r1c1(formula: str, position: Position) -> str:
    """=R[-1]C becomes =B1, for a formula in B2."""

    def resolve(part: str, own: int) -> int:
        return int(part) if part.isdigit() else own + int(part.strip("[]") or 0)

    def convert(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        row, column = map(resolve, found.groups(), position)
        is_on_sheet = row > 0 and 0 < column <= MAX_SHEET_COLUMNS
        return f"{get_column_letter(column)}{row}" if is_on_sheet else "#REF!"

    return R1C1.sub(convert, formula)


def from_open_document(formula: str) -> str:
    """of:=SUM([Sheet.A1:.A3];1) becomes =SUM(Sheet!A1:A3,1)."""

    def convert(found: re.Match[str]) -> str:
        sheet, first, last = found.groups()
        return (f"{sheet}!" if sheet else "") + first + (f":{last}" if last else "")

    return "=" + OPEN_DOCUMENT.sub(convert, formula.partition("=")[2] or formula).replace(";", ",")

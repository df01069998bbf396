"""Write sheets as xlsx, xls and ods workbooks."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from generator.grid import Cell, Figure, Row, Sheet, cell_text, flatten
from generator.layout import Layout

_LEFT_TO_RIGHT_MARK = "\u200e"
_FIXED_DATE = datetime(2020, 1, 1)  # So that the same document is always the same bytes.
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def _stored(cell: Cell, layout: Layout) -> str | float | None:
    if not isinstance(cell, Figure):
        return cell
    if layout.numbers_as_text:
        return _LEFT_TO_RIGHT_MARK * layout.direction_marks + cell.text(layout.minus)
    return round(cell.value / 100, 6) if cell.percent else cell.value or 0


def _number_format(cell: Cell, layout: Layout) -> str:
    if not isinstance(cell, Figure) or layout.numbers_as_text:
        return "General"
    shape = "#,##0" + ("." + "0" * cell.decimals if cell.decimals else "") + "%" * cell.percent
    negative = {"leading": f"-{shape}", "trailing": f"{shape}-", "brackets": f"({shape})"}
    return f'{shape};{negative[layout.minus]};"-"'


def _column_widths(rows: Sequence[Row]) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for at, cell in enumerate(row.cells if len(row.cells) > 1 else ()):
            widths[at] = max(widths.get(at, 0), min(len(cell_text(cell, "leading")) + 3, 60))
    return widths


def _sum_formula(letter: str, row_numbers: Sequence[int]) -> str:
    runs = groupby(enumerate(sorted(row_numbers)), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    return "=SUM(" + ",".join(f"{letter}{span[0]}:{letter}{span[-1]}" for span in spans) + ")"


def _write_zip(path: Path, members: Mapping[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in members.items():
            method = ZIP_STORED if name == "mimetype" else ZIP_DEFLATED
            archive.writestr(ZipInfo(name, _FIXED_DATE.timetuple()[:6]), content, method)


def write_xlsx(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    with xlsxwriter.Workbook(path, {"in_memory": True, "strings_to_formulas": False}) as book:
        book.set_properties({"created": _FIXED_DATE})
        style = cache(lambda bold, shape: book.add_format({"bold": bold, "num_format": shape}))
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            if not layout.reversed_columns:
                page.right_to_left()
            rows = flatten(sheet, repeat_header=layout.repeated_header)
            number_of = {row: number for number, row in enumerate(rows, start=1)}
            for number, row in enumerate(rows):
                for at, cell in enumerate(row.cells):
                    look = style(row.bold, _number_format(cell, layout))
                    if at in row.spans:
                        page.merge_range(number, at, number, at + row.spans[at] - 1, cell, look)
                    elif isinstance(cell, Figure) and cell.is_sum:
                        children = [number_of[child] for child in row.children]
                        formula = _sum_formula(xl_col_to_name(at), children)
                        page.write_formula(number, at, formula, look, "")
                    elif cell is not None:
                        page.write(number, at, _stored(cell, layout), look)
                if row.hidden:
                    page.set_row(number, options={"hidden": True})
            for at, width in _column_widths(rows).items():
                page.set_column(at, at, width, options={"hidden": at in sheet.hidden_columns})
            if sheet.page_header:
                page.set_header(f"&C{sheet.page_header}")
            if sheet.hidden:
                page.hide()
        book.worksheets()[[sheet.hidden for sheet in sheets].index(False)].activate()


def write_xls(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    import xlwt  # type: ignore[import-untyped]

    book, styles = xlwt.Workbook(encoding="utf-8"), {}
    for sheet in sheets:
        page = book.add_sheet(sheet.name)
        page.cols_right_to_left = not layout.reversed_columns
        rows = flatten(sheet, repeat_header=layout.repeated_header)
        for number, row in enumerate(rows):
            for at, cell in enumerate(row.cells):
                if cell is None:
                    continue
                look = ("font: bold on" if row.bold else "", _number_format(cell, layout))
                if look not in styles:
                    styles[look] = xlwt.easyxf(*look)
                if at in row.spans:
                    last = at + row.spans[at] - 1
                    page.write_merge(number, number, at, last, cell, styles[look])
                else:
                    page.write(number, at, _stored(cell, layout), styles[look])
            if row.hidden:
                page.row(number).hidden = True
        for at, width in _column_widths(rows).items():
            page.col(at).width = 256 * width
    book.save(str(path))


def write_ods(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    tables = "".join(
        f'<table:table table:name="{escape(sheet.name)}">'
        + "".join(
            _ods_row(row, layout) for row in flatten(sheet, repeat_header=layout.repeated_header)
        )
        + "</table:table>"
        for sheet in sheets
    )
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    content = (
        f'{declaration}<office:document-content {spaces} office:version="1.2"><office:body>'
        f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{media_type}"/>'
        for name, media_type in (("/", _ODS_TYPE), ("content.xml", "text/xml"))
    )
    manifest = (
        f'{declaration}<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0" '
        f'manifest:version="1.2">{entries}</manifest:manifest>'
    )
    members = {"mimetype": _ODS_TYPE, "content.xml": content, "META-INF/manifest.xml": manifest}
    _write_zip(path, {name: text.encode() for name, text in members.items()})


def _ods_row(row: Row, layout: Layout) -> str:
    covered = {first + n for first, count in row.spans.items() for n in range(1, count)}
    cells = []
    for at, cell in enumerate(row.cells or [None]):
        value = _stored(cell, layout)
        if value is None:
            cells.append("<table:covered-table-cell/>" if at in covered else "<table:table-cell/>")
            continue
        if isinstance(value, str):
            shown, attributes = value, 'office:value-type="string"'
        else:
            kind = "percentage" if isinstance(cell, Figure) and cell.percent else "float"
            shown = cell_text(cell, layout.minus)
            attributes = f'office:value-type="{kind}" office:value="{value}"'
        if at in row.spans:
            attributes += f' table:number-columns-spanned="{row.spans[at]}"'
        text = escape(shown, quote=False)
        cells.append(f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    visibility = ' table:visibility="collapse"' if row.hidden else ""
    return f"<table:table-row{visibility}>{''.join(cells)}</table:table-row>"

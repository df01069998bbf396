"""xlsx and xlsm workbooks, through openpyxl.

`load_workbook` gives either formulas or their results, and either streams a sheet or gives its
merges and hidden parts. The row parser beneath it gives them all in one pass, so that is called.
"""

import datetime
import re
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import (
    COL_TAG,
    CUSTOM_VIEWS_TAG,
    FORMULA_TAG,
    HEADER_TAG,
    MERGE_TAG,
    ROW_TAG,
    VALUE_TAG,
    WorkSheetParser,
)
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.xml.constants import DRAWING_NS, REL_NS, SHEET_DRAWING_NS

from extract.contracts.normalized import Cell, Reading
from extract.readers.sheets.cells import (
    CACHED_VALUES,
    PLAIN,
    CellFields,
    Run,
    Style,
    cell_fields,
    rich_cell,
    value_cell,
)
from extract.readers.sheets.containers import Archive, refusing_damage, xml_records
from extract.readers.sheets.grid import Area, CellCounter, Sheet
from extract.readers.sheets.number_formats import parse_number_format
from extract.readers.sheets.regions import reading_from_sheets
from extract.readers.sheets.xlsb import read_values

TRUE = ("1", "true")
RECORD_TAGS = {ROW_TAG, COL_TAG, MERGE_TAG, HEADER_TAG, CUSTOM_VIEWS_TAG}
ANCHOR_TAGS = {f"{{{SHEET_DRAWING_NS}}}{kind}CellAnchor" for kind in ("one", "two")}
# openpyxl takes this flag to be set where the file leaves it out.
RECALCULATES = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def read_xlsx(path: Path) -> Reading:
    with refusing_damage("workbook"), warnings.catch_warnings():
        archive = Archive(path)
        warnings.simplefilter("ignore")  # They tell what openpyxl would not save again.
        archive.check_cell_count(b"</c>")
        archive.check_cell_count(b"</si>")
        try:
            sheets = list(_Workbook(archive).sheets())
        except (TypeError, ValueError, LookupError):
            # openpyxl holds a file to the schema, where Excel forgives a wrong style.
            sheets = read_values(archive)
    return reading_from_sheets(sheets, "excel_native")


class _Workbook:
    def __init__(self, archive: Archive) -> None:
        self.reader = ExcelReader(archive.file, read_only=True, keep_links=False, rich_text=True)
        self.reader.archive = self.archive = archive  # type: ignore[assignment]
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)
        self.recalculates = bool(RECALCULATES.search(archive.read(archive.main_part())))
        self.counter = CellCounter()
        self.style = cache(self._style)
        self.fields = lru_cache(CACHED_VALUES, typed=True)(self._fields)

    def sheets(self) -> Iterator[Sheet]:
        for entry, link in self.reader.parser.find_sheets():
            if link.Type.endswith("/worksheet"):
                sheet = Sheet(unescape(entry.name), hidden=entry.state not in (None, "visible"))
                self._read_sheet(link.target, sheet)
                sheet.text_boxes = list(self._text_boxes(link.target))
                yield sheet

    def _read_sheet(self, part: str, sheet: Sheet) -> None:
        source = self.archive.open(part)
        parser = WorkSheetParser(source, self.reader.shared_strings, data_only=True, rich_text=True)
        for element in xml_records(source, RECORD_TAGS):
            if element.tag == ROW_TAG:
                self._read_row(element, parser, sheet)
            elif element.tag == COL_TAG and _is_hidden(element, "width"):
                sheet.hide_columns(int(element.attrib["min"]), int(element.attrib["max"]))
            elif element.tag == MERGE_TAG:
                for merge in element:
                    left, top, right, bottom = range_boundaries(merge.attrib["ref"])
                    if left and top and right and bottom:
                        sheet.merges.append(Area(top, left, bottom, right))
            elif element.tag == HEADER_TAG:
                # openpyxl's own reading of these drops all that comes before the quote of ש"ח.
                for margin in element:
                    edge = "header" if margin.tag.endswith("Header") else "footer"
                    sheet.add_coded_margin(edge, unescape(margin.text or ""))
            elif element.tag == CUSTOM_VIEWS_TAG:  # Those so far belong to saved views.
                sheet.margins.clear()

    def _read_row(self, source: Element, parser: Any, sheet: Sheet) -> None:
        number = parser.row_counter = int(source.get("r") or parser.row_counter + 1)
        parser.col_counter = 0
        row = {}
        # Most of a formatted sheet's cells are blank, and cost the parser as much as any.
        is_addressed = all(element.get("r") for element in source)
        for element in filter(len, source) if is_addressed else source:
            found = parser.parse_cell(element)
            value, column, style_id = found["value"], found["column"], found["style_id"] or 0
            if element.find(FORMULA_TAG) is not None:
                formula = parser.parse_formula(element)
                text = formula if isinstance(formula, str) else getattr(formula, "text", "=?")
                text, has_result = "=" + text.lstrip("="), self._has_result(element, value)
                sheet.note_formula((number, column), text, self.style(style_id), has_result)
                value = value if has_result else text
            if isinstance(value, CellRichText):
                style = self.style(style_id)
                if cell := rich_cell([_run(piece, style) for piece in value], style):
                    row[column] = cell
            elif fields := self.fields(value, style_id):
                row[column] = Cell(*fields)
        if row:
            self.counter.add_row(row)
            sheet.rows[number] = sheet.rows[number] | row if number in sheet.rows else row
            if _is_hidden(source, "ht"):
                sheet.hidden_rows.add(number)

    def _has_result(self, element: Element, value: object) -> bool:
        # Some libraries save 0 for every result and ask Excel to recalculate on opening.
        if self.recalculates:
            return value not in (None, 0)
        is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        return value is not None or is_empty_text

    def _fields(self, value: str | float | datetime.date | None, style: int) -> CellFields | None:
        value = unescape(value) if isinstance(value, str) else value
        return None if value is None else cell_fields(value_cell(value, self.style(style)))

    def _style(self, style_id: int) -> Style:
        cell: Any = ReadOnlyCell(Worksheet(self.reader.wb), 1, 1, None, style_id=style_id)
        try:
            return Style(
                bold=bool(cell.font.b),
                indent=int(cell.alignment.indent),
                number_format=parse_number_format(cell.number_format or ""),
                dates_from_1904=self.reader.wb.epoch == MAC_EPOCH,
                struck=bool(cell.font.strike),
            )
        except IndexError:  # The file lacks the style that the cell names.
            return PLAIN

    def _text_boxes(self, sheet_part: str) -> Iterator[tuple[int, str]]:
        """openpyxl finds a sheet's drawings, but keeps only their pictures and charts."""
        links_part = get_rels_path(sheet_part)  # type: ignore[no-untyped-call]
        if links_part not in self.archive:
            return
        links = get_dependents(self.reader.archive, links_part)
        for link in links.find(f"{REL_NS}/drawing"):
            if link.target in self.archive:
                for anchor in xml_records(self.archive.open(link.target), ANCHOR_TAGS):
                    row = int(anchor.findtext("{*}from/{*}row", "0")) + 1
                    for line in anchor.iter(f"{{{DRAWING_NS}}}p"):
                        yield row, "".join(run.text or "" for run in line.iterfind(".//{*}t"))


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in TRUE or element.get(size) in ("0", "0.0")


def _run(piece: str | TextBlock, style: Style) -> Run:
    if isinstance(piece, str):
        return Run(unescape(piece), style.bold, style.struck)
    font, is_raised = piece.font, piece.font.vertAlign == "superscript"
    return Run(unescape(piece.text), style.bold or bool(font.b), bool(font.strike), is_raised)

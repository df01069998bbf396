"""OpenDocument spreadsheets, zipped or flat, streamed straight from their XML."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element

from extract.contracts.normalized import Cell, Reading
from extract.errors import UnreadableFile
from extract.readers.sheets.cells import (
    PLAIN,
    Run,
    Style,
    indent_steps,
    is_bold_weight,
    iso_text,
    rich_cell,
    stored_cell,
    text_cell,
    truth_text,
)
from extract.readers.sheets.containers import (
    PASSWORD_MESSAGE,
    Archive,
    refusing_damage,
    xml_records,
)
from extract.readers.sheets.grid import MAX_SHEET_COLUMNS, Area, CellCounter, Row, Sheet
from extract.readers.sheets.number_formats import GENERAL, PERCENT, NumberFormat, scaled
from extract.readers.sheets.references import from_open_document
from extract.readers.sheets.regions import reading_from_sheets

OFFICE, TABLE, TEXT, STYLE, NUMBER, FORMATTING = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle", "xsl-fo-compatible")
)
RECORD_TAGS = {
    STYLE + "style",
    STYLE + "master-page",
    NUMBER + "number-style",
    NUMBER + "currency-style",
    TABLE + "table-column",
    TABLE + "table-row",
    TABLE + "table",
}
# What a print header shows as it is printed: the page's number, the day, the file's name.
FIELD_TAGS = {
    TEXT + name
    for name in ("page-number", "page-count", "date", "time", "file-name", "sheet-name", "title")
}
# Longer runs of spaces or of padding zeros say nothing more.
MAX_RUN = 100
LINE_BREAK = Run("\n", bold=False, struck=False)
MANIFEST = "META-INF/manifest.xml"


def read_ods(path: Path) -> Reading:
    with refusing_damage("workbook"):
        archive = Archive(path)
        if MANIFEST in archive and b"encryption-data" in archive.read(MANIFEST):
            raise UnreadableFile(PASSWORD_MESSAGE)
        archive.check_cell_count(b"</table:table-cell>")
        workbook = _Workbook()
        if "styles.xml" in archive:
            workbook.read(archive.open("styles.xml"))
        workbook.read(archive.open("content.xml"))
    return reading_from_sheets(workbook.sheets, "excel_native")


def read_flat_ods(path: Path) -> Reading:
    workbook = _Workbook()
    with refusing_damage("workbook"):
        workbook.read(path.open("rb"))
    return reading_from_sheets(workbook.sheets, "excel_native")


class _Workbook:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.counter = CellCounter()
        self.formats: dict[str | None, NumberFormat] = {}
        self.styles: dict[str | None, Style] = {}
        self.hidden_sheet_styles: set[str | None] = set()
        self.unstruck_styles: set[str | None] = set()
        self.raised_styles: set[str | None] = set()
        self.page_of_sheet_style: dict[str | None, str | None] = {}
        # Each page style's header and footer.
        self.margins: dict[str | None, list[tuple[str, str]]] = {}
        self._start_sheet()

    def _start_sheet(self) -> None:
        self.sheet = Sheet(name=None)
        self.column_styles: list[str | None] = []
        self.next_row = 1

    def read(self, stream: IO[bytes]) -> None:
        for element in xml_records(stream, RECORD_TAGS):
            if element.tag == TABLE + "table-row":
                self._read_rows(element)
            elif element.tag == TABLE + "table-column":
                room = MAX_SHEET_COLUMNS - len(self.column_styles)
                times = min(_count(element, "columns-repeated"), room)
                if element.get(TABLE + "visibility", "visible") != "visible":
                    before = len(self.column_styles)
                    self.sheet.hide_columns(before + 1, before + times)
                self.column_styles += [element.get(TABLE + "default-cell-style-name")] * times
            elif element.tag == TABLE + "table":
                self.sheet.name = element.get(TABLE + "name", "")
                style = element.get(TABLE + "style-name")
                self.sheet.hidden = style in self.hidden_sheet_styles
                for edge, text in self.margins.get(self.page_of_sheet_style.get(style), ()):
                    self.sheet.add_margin(edge, text)
                # A copy of another file's cells, kept for formulas that link to it.
                if not self.sheet.name.startswith("'file:"):
                    self.sheets.append(self.sheet)
                self._start_sheet()
            elif element.tag == STYLE + "style":
                self._read_style(element)
            elif element.tag == STYLE + "master-page":
                self._read_page_style(element)
            else:
                self.formats[element.get(STYLE + "name")] = self._format(element)

    def _format(self, element: Element) -> NumberFormat:
        # The first of a format's conditions leads to its section for positive numbers.
        if (positive := element.find(STYLE + "map")) is not None:
            is_by_sign = positive.get(STYLE + "condition") in ("value()>=0", "value()>0")
            section = positive.get(STYLE + "apply-style-name") if is_by_sign else ""
            return self.formats.get(section, GENERAL)
        number = element.find(NUMBER + "number")
        if number is None:
            return GENERAL
        if (scale := float(number.get(NUMBER + "display-factor", 1))) in (1e3, 1e6, 1e9):
            return scaled(int(scale), "".join(element.itertext()))
        if number.get(NUMBER + "grouping") == "true":
            return GENERAL
        digits = int(number.get(NUMBER + "min-integer-digits", 0))
        return NumberFormat(min_digits=min(digits, MAX_RUN))

    def _read_page_style(self, element: Element) -> None:
        self.margins[element.get(STYLE + "name")] = [
            (edge, "".join(run.text for run in self._runs(line, PLAIN)))
            for part in element
            for edge in ("header", "footer")
            if part.tag.startswith(STYLE + edge) and part.get(STYLE + "display") != "false"
            for line in part.iter(TEXT + "p")
        ]

    def _read_style(self, element: Element) -> None:
        name = element.get(STYLE + "name", "")
        style = self.styles.get(element.get(STYLE + "parent-style-name"), PLAIN)
        if data_style := element.get(STYLE + "data-style-name"):
            style = replace(style, number_format=self.formats.get(data_style, PLAIN.number_format))
        for properties in element:
            if weight := properties.get(FORMATTING + "font-weight"):
                style = replace(style, bold=is_bold_weight(weight))
            through = STYLE + "text-line-through-"
            if line := properties.get(through + "style") or properties.get(through + "type"):
                style = replace(style, struck=line != "none")
                if line == "none":
                    self.unstruck_styles.add(name)
            if re.match("super|[1-9]", properties.get(STYLE + "text-position", "")):
                self.raised_styles.add(name)
            if margin := properties.get(FORMATTING + "margin-left"):
                style = replace(style, indent=indent_steps(margin))
            if properties.get(TABLE + "display") == "false":
                self.hidden_sheet_styles.add(name)
        self.styles[name] = style
        self.page_of_sheet_style[name] = element.get(STYLE + "master-page-name")

    def _read_rows(self, element: Element) -> None:
        numbers = range(self.next_row, self.next_row + _count(element, "rows-repeated"))
        self.next_row = numbers.stop
        if not (row := self._read_row(element, numbers.start)):
            return
        self.counter.add_row(row, times=len(numbers))
        self.sheet.rows[numbers.start] = row
        for number in numbers[1:]:
            self.sheet.rows[number] = {column: copy(cell) for column, cell in row.items()}
        if element.get(TABLE + "visibility", "visible") != "visible":
            self.sheet.hidden_rows.update(numbers)

    def _read_row(self, source: Element, number: int) -> Row:
        row: Row = {}
        next_column = 1
        for element in source:
            first = next_column
            next_column += _count(element, "columns-repeated")
            formula = element.get(TABLE + "formula")
            has_value = len(element) > 0 or OFFICE + "value-type" in element.attrib
            if not (has_value or formula):
                continue
            if next_column > MAX_SHEET_COLUMNS + 1:
                raise ValueError("a cell lies beyond the last column")
            for column in range(first, next_column):
                style = self._style(element, source, column)
                # Only the cell's own paragraphs: a comment's lie deeper.
                lines = [list(self._runs(line, style)) for line in element.findall(TEXT + "p")]
                runs = [run for line in lines for run in (LINE_BREAK, *line)][1:]
                cell = _cell(element, runs, style)
                if formula:
                    text = from_open_document(formula)
                    has_result = has_value and (cell is not None or len(element) > 0)
                    self.sheet.note_formula((number, column), text, style, has_result)
                    cell = cell if has_result else Cell(text)
                if cell:
                    row[column] = cell
            height, width = _count(element, "rows-spanned"), _count(element, "columns-spanned")
            if height * width > 1:
                self.sheet.merges.append(
                    Area(number, first, number + height - 1, first + width - 1)
                )
        return row

    def _style(self, cell: Element, row: Element, column: int) -> Style:
        name = cell.get(TABLE + "style-name") or row.get(TABLE + "default-cell-style-name")
        if name is None and column <= len(self.column_styles):
            name = self.column_styles[column - 1]
        return self.styles.get(name, PLAIN)

    def _runs(self, element: Element, style: Style) -> Iterator[Run]:
        yield Run(element.text or "", style.bold, style.struck)
        for child in element:
            if child.tag == TEXT + "s":
                yield Run(" " * min(int(child.get(TEXT + "c", 1)), MAX_RUN), False, False)
            elif child.tag in (TEXT + "tab", TEXT + "line-break"):
                yield Run("\t", False, False) if child.tag == TEXT + "tab" else LINE_BREAK
            elif child.tag not in FIELD_TAGS:
                name = child.get(TEXT + "style-name")
                own = self.styles.get(name, PLAIN)
                struck = own.struck or (style.struck and name not in self.unstruck_styles)
                for run in self._runs(child, Style(own.bold or style.bold, struck=struck)):
                    yield run._replace(raised=True) if name in self.raised_styles else run
            yield Run(child.tail or "", style.bold, style.struck)


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}", 1)))


def _cell(element: Element, runs: list[Run], style: Style) -> Cell | None:
    kind = element.get(OFFICE + "value-type")
    shown = "".join(run.text for run in runs)
    value = element.get(OFFICE + "value")
    # An error may be saved as the number 0. A column too narrow for its number shows ###.
    is_error = shown.startswith(("#", "Err:")) and not shown.startswith("##")
    if value and kind != "string" and not is_error:
        if kind == "percentage":
            style = replace(style, number_format=PERCENT)
        return stored_cell(value, style)
    if kind == "date":
        return text_cell(iso_text(element.get(OFFICE + "date-value", shown)), style)
    if kind == "boolean":
        return text_cell(truth_text(element.get(OFFICE + "boolean-value") == "true"), style)
    if shown:
        return rich_cell(runs, style)
    return text_cell(element.get(OFFICE + "string-value", ""), style)

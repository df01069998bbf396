"""Web pages, and the HTML and MHTML that systems export under the name .xls.

As when Excel opens one, a page is one sheet: its tables and the text between them, from the top.
"""

import email
import posixpath
import re
from collections.abc import Iterator
from html import unescape
from itertools import dropwhile
from pathlib import Path

from lxml import etree

from extract.contracts.normalized import Cell, Reading
from extract.errors import UnreadableFile
from extract.readers.sheets.cells import (
    Run,
    Style,
    indent_steps,
    is_bold_weight,
    rich_cell,
    stored_cell,
    text_cell,
)
from extract.readers.sheets.containers import read_text, refusing_damage
from extract.readers.sheets.css import Element, Properties, StyleSheet, is_struck, unescaped
from extract.readers.sheets.grid import MAX_SHEET_COLUMNS, Area, CellCounter, Row, Sheet
from extract.readers.sheets.number_formats import (
    GENERAL,
    PERCENT,
    NumberFormat,
    parse_number_format,
)
from extract.readers.sheets.regions import FIGURE, reading_from_sheets
from extract.store import limits
from extract.store.text import decode_text

UNSHOWN_TAGS = {"head", "title", "script", "style", "xml", "template", "select", "noframes"}
BLOCK_TAGS = {"br", "p", "div", "li", "caption", "center", "h1", "h2", "h3", "h4", "h5", "h6"}
CELL_TAGS = ("td", "th")
MAX_ROW_SPAN = 65_534  # HTML's own limit.
INDENT_PROPERTIES = ("padding-right", "padding-left", "text-indent")
COLLAPSIBLE_SPACE = re.compile(r"[ \t\r\n\f]+")
PRINT_MARGIN = re.compile(r'mso-(header|footer)-data:\s*"((?:\\.|[^"\\])*)"')
SHEET_SOURCE = re.compile(
    r'<x:Name>([^<]*)</x:Name>\s*<x:WorksheetSource\s+HRef="([^"]*)"', re.IGNORECASE
)


def read_html(path: Path) -> Reading:
    page = read_text(path)
    if SHEET_SOURCE.search(page):
        raise UnreadableFile(
            "The file is only the frame of a workbook saved as a web page: its sheets are in a "
            "folder beside it. Open it in Excel and save it as xlsx."
        )
    with refusing_damage("web page"):
        sheets = [_Page(page, "", CellCounter()).sheet]
    return _reading(sheets)


def read_mhtml(path: Path) -> Reading:
    pages: dict[str, str] = {}
    css = ""
    counter = CellCounter()
    with refusing_damage("web archive"):
        message = email.message_from_bytes(path.read_bytes())
        if any("CloseBoundary" in type(defect).__name__ for defect in message.defects):
            raise ValueError("it ends before its last part")
        for index, part in enumerate(message.walk()):
            body = part.get_payload(decode=True)
            if isinstance(body, bytes) and part.get_content_type() == "text/html":
                name = posixpath.basename(str(part.get("Content-Location", "")))
                pages[name if name and name not in pages else str(index)] = decode_text(body)
            elif isinstance(body, bytes) and part.get_content_type() == "text/css":
                css += decode_text(body)
        # Excel's first page lists the sheets. Its other pages draw the tabs.
        listed = SHEET_SOURCE.findall(next(iter(pages.values()), ""))
        names = {posixpath.basename(source): unescape(name) for name, source in listed}
        sheets = []
        for source in names or pages:
            sheet = _Page(pages[source], css, counter).sheet
            sheet.name = names.get(source, source if len(pages) > 1 else None)
            sheets.append(sheet)
    return _reading(sheets)


def _reading(sheets: list[Sheet]) -> Reading:
    if not any(len(row) > 1 for sheet in sheets for row in sheet.rows.values()):
        raise UnreadableFile(
            "The file is a web page with no table, such as a site's error or sign-in page. "
            "Check the address, and download the budget file itself."
        )
    return reading_from_sheets(sheets, "html_native")


class _Page:
    """Lays a page out as `sheet`."""

    def __init__(self, page: str, css: str, counter: CellCounter) -> None:
        self.sheet = Sheet(name=None)
        self.counter = counter
        self.last_row = 0
        self.line: list[str] = []
        # For each column that a cell above spans down into, the last row that it covers.
        self.covered: dict[int, int] = {}
        self.follows_table = False
        # The open elements that have a line through them, and so through all that they hold.
        self.struck: set[Element] = set()
        root = _parse(page)
        self.next_column = 1
        css += "".join(style.text or "" for style in root.iter("style"))
        self.css = StyleSheet(css)
        for edge, code in PRINT_MARGIN.findall(css):
            self.sheet.add_coded_margin(edge, unescaped(code))
        # Columns that the open table's <col> elements hide.
        self.hidden_columns: set[int] = set()
        # Columns with a cell that is shown. Tables share the sheet's columns.
        self.shown_columns: set[int] = set()
        self._walk(root)
        self._end_line()
        self.sheet.hidden_columns -= self.shown_columns

    def _walk(self, root: Element) -> None:
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            tag = element.tag
            if tag in BLOCK_TAGS or tag in ("table", "tr", *CELL_TAGS):
                self._end_line()
            if event == "start" and is_struck(self.css.properties(element)):
                self.struck.add(element)
            if event == "end":
                self.struck.discard(element)
                self._add_prose(element.tail)
                if tag == "table":
                    self.covered.clear()
                    self.hidden_columns, self.next_column = set(), 1
                    self.follows_table = True
            elif tag in UNSHOWN_TAGS:
                walker.skip_subtree()
            elif tag == "col":
                first = self.next_column
                self.next_column = min(
                    first + _span(element, "span", MAX_SHEET_COLUMNS), MAX_SHEET_COLUMNS
                )
                if self._is_hidden(element):
                    self.hidden_columns.update(range(first, self.next_column))
            elif tag == "tr" and not _holds_a_table(element):
                self._read_row(element)
                walker.skip_subtree()
            else:
                self._add_prose(element.text)

    def _add_prose(self, text: str | None) -> None:
        if text and not self.struck:
            self.line.append(text)

    def _end_line(self) -> None:
        if cell := text_cell(_collapsed("".join(self.line))):
            self.last_row += 1
            self._keep({1: cell})
            self.sheet.prose_rows.append(self.last_row)
        self.line.clear()

    def _keep(self, row: Row) -> None:
        self.counter.add_row(row)
        self.sheet.rows[self.last_row] = row
        if self.follows_table:
            self.sheet.breaks.add(self.last_row)
            self.follows_table = False

    def _read_row(self, source: Element) -> None:
        number = self.last_row = self.last_row + 1
        inherited = self.css.properties(source)
        row = {}
        column = 1
        for element in _cells_of(source):
            while self.covered.get(column, 0) >= number:
                column += 1
            limits.check_limit(column, MAX_SHEET_COLUMNS, "columns")
            height = _span(element, "rowspan", MAX_ROW_SPAN)
            width = _span(element, "colspan", MAX_SHEET_COLUMNS)
            if cell := self._cell(element, inherited):
                row[column] = cell
                if column in self.hidden_columns or self._is_hidden(element):
                    self.sheet.hidden_columns.add(column)
                elif width == 1:
                    self.shown_columns.add(column)
                if height * width > 1:
                    area = Area(number, column, number + height - 1, column + width - 1)
                    self.sheet.merges.append(area)
            if height > 1:
                self.counter.add(width)
                self.covered |= dict.fromkeys(range(column, column + width), number + height - 1)
            column += width
        if row:
            self._keep(row)
            if self._is_hidden(source):
                self.sheet.hidden_rows.add(number)

    def _is_hidden(self, element: Element) -> bool:
        properties = self.css.properties(element)
        return (
            element.get("hidden") is not None
            or properties.get("display") == "none"
            or properties.get("visibility") in ("hidden", "collapse")
        )

    def _cell(self, element: Element, inherited: Properties) -> Cell | None:
        bold = is_bold_weight(inherited.get("font-weight", ""))
        runs = (
            run._replace(text=COLLAPSIBLE_SPACE.sub(" ", run.text))
            for run in self._runs(element, bold, bool(self.struck))
        )
        shown = list(dropwhile(lambda run: not run.text.strip(" "), runs))
        seen = rich_cell([run._replace(text=run.text.lstrip(" ")) for run in shown[:1]] + shown[1:])
        if not seen:
            return None
        own = self.css.properties(element)
        indent = max(indent_steps(own.get(name, "")) for name in INDENT_PROPERTIES)
        if (steps := own.get("mso-char-indent-count", "")).isdecimal():
            indent = int(steps)
        # Excel and LibreOffice write the number behind a rounded figure.
        stored = element.get("x:num") or element.get("sdval")
        cell: Cell | None = seen
        if stored and (FIGURE.fullmatch(seen.text) or seen.text.startswith("##")):
            # LibreOffice puts two languages before the format.
            code = element.get("sdnum", "").split(";", 2)[-1]
            number_format = _format(seen.text, code or unescaped(own.get("mso-number-format", "")))
            style = Style(bool(seen.bold), indent, number_format, struck=bool(seen.struck))
            cell = stored_cell(stored, style)
        else:
            seen.indent = (seen.indent or 0.0) + indent or None
        if cell:
            cell.is_header = element.tag == "th"
        return cell

    def _runs(self, element: Element, bold: bool, struck: bool) -> Iterator[Run]:
        properties = self.css.properties(element)
        if weight := properties.get("font-weight"):
            bold = is_bold_weight(weight)
        struck = struck or is_struck(properties)
        yield Run(element.text or "", bold, struck)
        for child in element:
            gap = " " if child.tag in BLOCK_TAGS or child.tag in CELL_TAGS else ""
            yield Run(gap, bold, struck)
            # A cell may hide a key to sort by beside its figure.
            if child.tag not in UNSHOWN_TAGS and not self._is_hidden(child):
                for run in self._runs(child, bold, struck):
                    yield run._replace(raised=True) if child.tag == "sup" else run
            yield Run(gap + (child.tail or ""), bold, struck)


def _format(shown: str, code: str) -> NumberFormat:
    """The format of a stored number. Not every export gives its code."""
    if "%" in shown:
        return PERCENT
    if (declared := parse_number_format(code)).scale:
        return declared
    is_padded = shown[0] == "0" and shown.isdigit()
    return NumberFormat(min_digits=len(shown)) if is_padded else GENERAL


def _parse(page: str) -> Element:
    lowered = page.lower()
    limits.check_limit(lowered.count("<td"), limits.MAX_CELLS, "cells")
    last_row = lowered.rfind("<tr")
    if last_row >= 0 and not re.search("</(table|body|html)", lowered[last_row:]):
        raise ValueError("it ends in the middle of a table")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Exports join whole pages end to end, and the parser may stop at the first one's close.
    page = re.sub(r"</(html|body)\s*>|\x00", "", page, flags=re.IGNORECASE)
    root = etree.fromstring(page.encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        raise ValueError(error.message)
    return etree.Element("html") if root is None else root


def _holds_a_table(row: Element) -> bool:
    """Whether a row is page layout round a table. A table of one cell is only decoration."""
    return any(len(table.findall(".//td")) > 1 for table in row.iter("table"))


def _cells_of(row: Element) -> Iterator[Element]:
    for child in row:
        if child.tag in CELL_TAGS:
            yield child
        else:
            yield from _cells_of(child)


def _span(element: Element, name: str, most: int) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", element.get(name, ""))
    return min(max(int(digits[1]), 1), most) if digits else 1


def _collapsed(text: str) -> str:
    """White space as a browser shows it. No-break spaces survive, to become indent."""
    return COLLAPSIBLE_SPACE.sub(" ", text).strip(" ")

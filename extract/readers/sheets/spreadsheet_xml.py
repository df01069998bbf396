"""Excel 2003 XML (SpreadsheetML), which accounting systems export under the name .xls."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from extract.contracts.normalized import Cell, Reading
from extract.readers.sheets.cells import (
    PLAIN,
    Run,
    Style,
    iso_text,
    rich_cell,
    stored_cell,
    text_cell,
    truth_text,
)
from extract.readers.sheets.containers import read_text, refusing_damage, xml_records
from extract.readers.sheets.grid import Area, CellCounter, Row, Sheet
from extract.readers.sheets.number_formats import parse_number_format
from extract.readers.sheets.references import from_r1c1
from extract.readers.sheets.regions import reading_from_sheets
from extract.store import limits

SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
EXCEL = "{urn:schemas-microsoft-com:office:excel}"
RECORD_TAGS = {SS + "Style", SS + "Column", SS + "Row", SS + "Worksheet"}
# Formats that are named instead of spelt out, such as "Short Date".
NAMED_FORMAT = re.compile(r"[A-Z][a-z]+([ /][A-Z][a-z]+)?")
# Exports are often pasted together from strings, with no escaping.
BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.S
)
FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|\A\s*<\?xml[^>]*>")


def read_spreadsheet_xml(path: Path) -> Reading:
    text = read_text(path)
    limits.check_limit(text.count("</Cell>"), limits.MAX_CELLS, "cells")
    text = BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", FORBIDDEN_IN_XML.sub("", text))
    with refusing_damage("XML workbook"):
        sheets = list(_sheets(text))
    return reading_from_sheets(sheets, "excel_native")


def _sheets(text: str) -> Iterator[Sheet]:
    styles: dict[str, Style] = {}
    counter = CellCounter()
    sheet, number, column = Sheet(name=None), 0, 0
    for element in xml_records(io.BytesIO(text.encode()), RECORD_TAGS):
        if element.tag == SS + "Style":
            styles[_get(element, "ID")] = _style(element, styles)
        elif element.tag == SS + "Column":
            first = int(_get(element, "Index") or column + 1)
            column = first + int(_get(element, "Span") or 0)
            if _get(element, "Hidden") == "1":
                sheet.hide_columns(first, column)
        elif element.tag == SS + "Row":
            number = int(_get(element, "Index") or number + 1)
            if row := _row(element, number, sheet, styles):
                counter.add_row(row)
                sheet.rows[number] = row
                if _get(element, "Hidden") == "1":
                    sheet.hidden_rows.add(number)
            number += int(_get(element, "Span") or 0)
        else:
            sheet.name = _get(element, "Name")
            sheet.hidden = "Hidden" in element.findtext("{*}WorksheetOptions/{*}Visible", "")
            for edge in ("Header", "Footer"):
                for margin in element.iter(EXCEL + edge):
                    sheet.add_coded_margin(edge.lower(), margin.get(EXCEL + "Data", ""))
            yield sheet
            sheet, number, column = Sheet(name=None), 0, 0


def _get(element: Element, attribute: str) -> str:
    return element.get(SS + attribute) or element.get(attribute) or ""


def _style(element: Element, styles: dict[str, Style]) -> Style:
    style = styles.get(_get(element, "Parent"), PLAIN)
    for part in element:
        if part.tag == SS + "Font":
            bold, struck = (_get(part, name) == "1" for name in ("Bold", "StrikeThrough"))
            style = replace(style, bold=bold, struck=struck)
        elif part.tag == SS + "Alignment":
            style = replace(style, indent=int(_get(part, "Indent") or 0))
        elif part.tag == SS + "NumberFormat":
            code = _get(part, "Format")
            if NAMED_FORMAT.fullmatch(code):
                code = "0%" if code == "Percent" else ""
            style = replace(style, number_format=parse_number_format(code))
    return style


def _row(source: Element, number: int, sheet: Sheet, styles: dict[str, Style]) -> Row:
    row = {}
    column = 0
    for element in source.findall(SS + "Cell"):
        column = int(_get(element, "Index") or column + 1)
        style = styles.get(_get(element, "StyleID") or _get(source, "StyleID"), PLAIN)
        data = element.find(SS + "Data")
        cell = None if data is None else _cell(data, style)
        if formula := _get(element, "Formula"):
            text = from_r1c1(formula, (number, column))
            has_result = cell is not None or (data is not None and _get(data, "Type") == "String")
            sheet.note_formula((number, column), text, style, has_result)
            cell = cell if has_result else Cell(text)
        if cell:
            row[column] = cell
        across, down = (int(_get(element, name) or 0) for name in ("MergeAcross", "MergeDown"))
        if across or down:
            sheet.merges.append(Area(number, column, number + down, column + across))
        column += across
    return row


def _cell(data: Element, style: Style) -> Cell | None:
    value = "".join(data.itertext())
    match _get(data, "Type"):
        case "Number":
            return stored_cell(value, style)
        case "DateTime":
            return text_cell(iso_text(value), style)
        case "Boolean":
            return text_cell(truth_text(value == "1"), style)
    return rich_cell(list(_runs(data, style.bold, style.struck and not len(data))), style)


def _runs(element: Element, bold: bool, struck: bool) -> Iterator[Run]:
    """Text in several fonts is marked up as HTML."""
    yield Run(element.text or "", bold, struck)
    for child in element:
        tag = child.tag.rpartition("}")[2]
        for run in _runs(child, bold or tag == "B", struck or tag == "S"):
            yield run._replace(raised=True) if tag == "Sup" else run
        yield Run(child.tail or "", bold, struck)

"""Laying out a sheet from the top down: headings, paragraphs and tables, ready to print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from munibudget.report.facts import Budget, Row
from munibudget.report.words import Words

Style = dict[str, object]

A4 = 9
INK, PALE, QUIET, RULE = "#1F3A5F", "#E8EEF5", "#5A6470", "#D0D7DE"
LINE_POINTS = 13.5
# A column's width counts digits. Wrapped words leave the ends of lines empty.
LETTERS_A_DIGIT, MARGIN_DIGITS = 1.12, 2
# The mark keeps a sign on the left of its digits in a right-to-left sheet.
_LTR = "\N{LEFT-TO-RIGHT MARK}"
STYLES: dict[str, Style] = {
    "text": {"num_format": "@", "text_wrap": True},
    "code": {"num_format": "@"},
    "shekels": {"num_format": f'"{_LTR}₪ "#,##0;"{_LTR}₪ "-#,##0'},
    "change": {"num_format": f'"{_LTR}₪ "+#,##0;"{_LTR}₪ "-#,##0;"{_LTR}₪ "0'},
    "share": {"num_format": f'"{_LTR}"0.0%;"{_LTR}"-0.0%'},
    "rate": {"num_format": f'"{_LTR}"+0.0%;"{_LTR}"-0.0%;"{_LTR}"0.0%'},
    "year": {"num_format": "0"},
}
TITLE: Style = {"bold": True, "font_size": 16, "font_color": INK}
HEADING: Style = {"bold": True, "font_size": 12, "font_color": INK, "valign": "bottom"}
NOTE: Style = {"font_color": QUIET}
GOOD: Style = {"bg_color": "#E3F1E4", "valign": "vcenter"}
ALERT: Style = {"bg_color": "#FDEBD0", "valign": "vcenter"}
TOTAL: Style = {"bold": True, "bg_color": PALE}
_HEADER: Style = {"bold": True, "font_color": "white", "bg_color": INK, "valign": "vcenter"}
_RULED: Style = {"bottom": 1, "bottom_color": RULE}


@dataclass(frozen=True)
class Column:
    title: str
    value: Callable[[Row], Any]
    kind: str = "text"
    width: float = 16
    # How many of the sheet's columns it covers, where tables of different shapes share a sheet.
    span: int = 1


def filled(columns: Sequence[Column], rows: Sequence[Row]) -> list[Column]:
    """The columns that have anything to say."""
    return [each for each in columns if any(each.value(row) not in (None, "") for row in rows)]


class Book:
    def __init__(self, workbook: Any, words: Words, budget: Budget) -> None:
        self.workbook, self.words = workbook, words
        self.is_rtl = words.code == "he"
        name = words.either(budget.name_he, budget.name_en)
        self.title = words("overview.title", name=name, year=budget.year)
        # Any page may be printed alone, so each says how far to trust it.
        standing = words("overview.sample_short") if budget.is_sample else None
        self.standing = standing or words.term("status", budget.status)
        self._formats: dict[tuple[tuple[str, object], ...], Any] = {}
        workbook.set_properties({"title": self.title})

    def add_sheet(self, name: str) -> "Sheet":
        return Sheet(self, self.words(f"sheet.{name}"))

    def format(self, style: Style) -> Any:
        style = {"font_name": "Arial", "font_size": 10, "valign": "top"} | style
        key = tuple(sorted(style.items()))
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(style)
        return self._formats[key]


class Sheet:
    def __init__(self, book: Book, name: str) -> None:
        self.book, self.words, self.name = book, book.words, name
        self.row = 0
        self.widths: list[float] = []
        self.worksheet = worksheet = book.workbook.add_worksheet(name)
        if book.is_rtl:
            worksheet.right_to_left()
        worksheet.hide_gridlines(2)
        # Accounts and codes are text on purpose.
        worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        worksheet.set_paper(A4)
        worksheet.set_landscape()
        worksheet.fit_to_pages(1, 0)
        worksheet.set_margins(left=0.4, right=0.4, top=0.75, bottom=0.65)
        heading = " · ".join((book.title[:150], name, book.standing)).replace("&", "&&")
        worksheet.set_header(f"&C{heading}")
        worksheet.set_footer("&C&P / &N")

    def set_widths(self, widths: Sequence[float]) -> None:
        self.widths = [width + MARGIN_DIGITS / 2 for width in widths]
        for index, width in enumerate(self.widths):
            self.worksheet.set_column(index, index, width)

    def say(self, text: str, style: Style | None = None, *, padding: float = 3) -> None:
        """A paragraph across the sheet."""
        style = style or {}
        line_count = self._write(0, len(self.widths), text, "text", style)
        scale = float(str(style.get("font_size", 10))) / 10
        self.worksheet.set_row(self.row, LINE_POINTS * scale * line_count + padding)
        self.row += 1

    def heading(self, text: str) -> None:
        self.say(text, HEADING, padding=12)

    def header(self, columns: Sequence[Column]) -> None:
        self._write_row(columns, [each.title for each in columns], _HEADER | {"text_wrap": True})

    def frozen_header(self, columns: Sequence[Column], *, frozen_columns: int = 0) -> None:
        """The header of a sheet's only table, which stays in view and starts each printed page."""
        self.header(columns)
        self.worksheet.freeze_panes(self.row, frozen_columns)
        self.worksheet.repeat_rows(self.row - 1)

    def rows(self, columns: Sequence[Column], rows: Sequence[Row], style: Style = _RULED) -> None:
        for row in rows:
            self._write_row(columns, [each.value(row) for each in columns], style)

    def _write_row(self, columns: Sequence[Column], values: Sequence[Any], style: Style) -> None:
        index, line_count = 0, 1
        for column, value in zip(columns, values, strict=True):
            line_count = max(line_count, self._write(index, column.span, value, column.kind, style))
            index += column.span
        self.worksheet.set_row(self.row, LINE_POINTS * line_count + 3)
        self.row += 1

    def _write(self, index: int, span: int, value: Any, kind: str, style: Style) -> int:
        """Returns the lines that the value wraps to, since no program fits a merged cell's row."""
        is_text = kind in ("text", "code", "year")
        side = "left" if is_text and not self.book.is_rtl else "right"
        style = STYLES[kind] | {"align": side, "indent": 1} | style
        if isinstance(value, str):
            style["reading_order"] = 2 if self.book.is_rtl and not value.isascii() else 0
        cell_format = self.book.format(style)
        if span > 1:
            self.worksheet.merge_range(self.row, index, self.row, index + span - 1, "", cell_format)
        if value is None or value == "":
            self.worksheet.write_blank(self.row, index, None, cell_format)
        elif isinstance(value, str):
            # The plain `write` would make formulas and links of a document's text.
            self.worksheet.write_string(self.row, index, value, cell_format)
            if style.get("text_wrap"):
                letters = LETTERS_A_DIGIT * (sum(self.widths[index : index + span]) - MARGIN_DIGITS)
                return min(ceil(len(value) / letters), 20)
        else:
            self.worksheet.write_number(self.row, index, float(value), cell_format)
        return 1

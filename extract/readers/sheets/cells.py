"""Turn a stored value and its style into a `Cell`. Every format goes through here."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple

from extract.contracts.normalized import Cell
from extract.readers.sheets.number_formats import GENERAL, NumberFormat

# Excel's own precision. Digits beyond it are binary noise.
SIGNIFICANT_DIGITS = 15
# A difference of two large sums leaves noise that 15 digits would keep, as in 12.500000002.
NOISE = 1e-7
ROUND_DECIMALS = 3
SPACES_PER_INDENT_STEP = 4
STEPS_PER_UNIT = {"em": 1, "pt": 0.1, "px": 0.075, "mm": 0.283, "cm": 2.83, "in": 7.2}
BOLD_WEIGHT = 600
CACHED_VALUES = 50_000
SECONDS_PER_DAY = 86_400
LAST_DATE_SERIAL = 2_950_000
DAYS_FROM_1900_TO_1904 = 1462

# Control characters other than white space, the soft hyphen, and direction and zero-width marks.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
# A letter, a digit, or the dash that stands for zero.
SUBSTANCE = re.compile(r"\w|^\s*[-–—]\s*$")
FOOTNOTE_MARK = re.compile(r"\s*[(\[]?(\d{1,2}|\*+|[א-תa-z])[)\]]?\s*")

CellFields = tuple[Any, ...]
fields_of = attrgetter(*(field.name for field in fields(Cell)))


@dataclass(frozen=True, slots=True)
class Style:
    bold: bool = False
    indent: float = 0
    number_format: NumberFormat = GENERAL
    dates_from_1904: bool = False
    struck: bool = False


PLAIN = Style()


class Run(NamedTuple):
    """A piece of a cell's text in one font."""

    text: str
    bold: bool
    struck: bool
    # Set above the line, as a footnote's mark is.
    raised: bool = False


def tidy(text: str) -> str:
    """Drop invisible characters, and leave single spaces between words only."""
    return " ".join((text if text.isprintable() else INVISIBLE.sub("", text)).split())


def text_cell(text: str, style: Style = PLAIN) -> Cell | None:
    """A cell of text, or None if it is blank. Leading spaces become indent."""
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    words = text.split()
    if not words:
        return None
    indent = style.indent
    if text[0].isspace():
        margin = text[: len(text) - len(text.lstrip())].splitlines(keepends=True)[-1]
        if not margin.endswith(("\n", "\r")):
            indent += len(margin.expandtabs(SPACES_PER_INDENT_STEP)) / SPACES_PER_INDENT_STEP
    bold, struck = style.bold or None, style.struck or None
    return Cell(" ".join(words), bold=bold, indent=float(indent) or None, struck=struck)


def replaces_struck_text(standing: str) -> bool:
    """Whether what is left unstruck in a cell is its new content, and not a stray sign."""
    return SUBSTANCE.search(standing) is not None


def rich_cell(runs: Sequence[Run], style: Style = PLAIN) -> Cell | None:
    """A cell of text in several fonts. Footnote marks, and old text beside new, are left out."""
    filled = [run for run in runs if run.text.strip()]
    if len(filled) > 1 and filled[-1].raised and FOOTNOTE_MARK.fullmatch(filled[-1].text):
        runs = [run for run in runs if run is not filled[-1]]
    is_struck = any(run.struck and run.text.strip() for run in runs)
    if is_struck and replaces_struck_text("".join(run.text for run in runs if not run.struck)):
        runs, is_struck = [run for run in runs if not run.struck], False
        runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
    is_bold = all(run.bold for run in runs if run.text.strip())
    style = replace(style, bold=is_bold, struck=is_struck)
    return text_cell("".join(run.text for run in runs), style)


def number_cell(value: float, style: Style = PLAIN) -> Cell:
    """A cell for a stored number: a plain decimal, a percentage, or an ISO date."""
    number_format = style.number_format
    is_number: bool | None = True
    scale = None
    if not math.isfinite(value * 100):
        text, is_number = "#NUM!", None
    elif number_format is GENERAL:
        text = decimal_text(value)
    elif number_format.is_percent:
        text = decimal_text(value * 100) + "%"
    elif scale := number_format.scale:
        text = format(Decimal(decimal_text(value)) / scale, "f")
    elif number_format.is_date and 0 <= value < LAST_DATE_SERIAL:
        text, is_number = _date_text(value, style.dates_from_1904), None
    else:
        text = decimal_text(value)
        if text.isdigit():
            text = text.zfill(number_format.min_digits)
    bold, indent, struck = style.bold or None, float(style.indent) or None, style.struck or None
    return Cell(text, is_number=is_number, bold=bold, indent=indent, struck=struck, scale=scale)


def value_cell(value: str | float | date | time | timedelta, style: Style = PLAIN) -> Cell | None:
    """A cell for a value as a library hands it over."""
    if isinstance(value, bool):
        return text_cell(truth_text(value), style)
    if isinstance(value, int | float):
        return number_cell(value, style)
    if isinstance(value, date | time):
        return text_cell(iso_text(value.isoformat()), style)
    return text_cell(str(value), style)


def stored_cell(stored: str, style: Style) -> Cell | None:
    """A cell that the file says is a number. Some exports say so of text, too."""
    try:
        return number_cell(float(stored), style)
    except ValueError:
        return text_cell(stored, style)


def cell_fields(cell: Cell | None) -> CellFields | None:
    """The arguments that make this cell again.

    A ledger repeats most of its values, so readers cache these. Caching the cell itself would let
    a later change to one position reach others.
    """
    return None if cell is None else fields_of(cell)


def is_bold_weight(weight: str) -> bool:
    """Read a CSS or OpenDocument font weight."""
    return int(weight) >= BOLD_WEIGHT if weight.isdecimal() else weight.startswith("bold")


def indent_steps(length: str) -> float:
    """Read a CSS or OpenDocument length, such as "0.35cm", to the nearest half step."""
    found = re.match(r"([0-9]{0,4}\.?[0-9]+)(pt|px|cm|mm|in|em)", length)
    return round(2 * float(found[1]) * STEPS_PER_UNIT[found[2]]) / 2 if found else 0


def truth_text(value: object) -> str:
    return "TRUE" if value else "FALSE"


def decimal_text(value: float) -> str:
    """A finite number with no exponent and no binary noise."""
    whole = int(value)
    if whole == value and abs(whole) < 2**53:
        return str(whole)
    decimals = SIGNIFICANT_DIGITS - len(str(abs(whole)).lstrip("0"))
    if abs(value - round(value, ROUND_DECIMALS)) < NOISE:
        decimals = min(decimals, ROUND_DECIMALS)
    if decimals <= 0:
        return str(round(round(value), decimals))
    text = f"{value:.{decimals}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def iso_text(stamp: str) -> str:
    """An ISO timestamp without its zero parts: a date alone, where the time is midnight."""
    return re.sub(r"T00:00(:00)?(\.0+)?Z?$|\.0+Z?$", "", stamp)


def _date_text(serial: float, from_1904: bool) -> str:
    elapsed = timedelta(seconds=round(serial * SECONDS_PER_DAY))
    if serial < 1:
        return (datetime.min + elapsed).time().isoformat()
    # Excel counts a 29 February 1900 that never was, as day 60.
    offset = DAYS_FROM_1900_TO_1904 if from_1904 else int(serial < 60)
    return iso_text((datetime(1899, 12, 30) + timedelta(days=offset) + elapsed).isoformat())

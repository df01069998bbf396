"""CSV and its kin: any usual encoding, with commas, semicolons, tabs or pipes."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from extract.contracts.normalized import Cell, Reading
from extract.readers.sheets.cells import text_cell, tidy
from extract.readers.sheets.containers import read_text
from extract.readers.sheets.grid import MAX_SHEET_COLUMNS, CellCounter, Sheet
from extract.readers.sheets.regions import FIGURE, reading_from_sheets
from extract.store import limits

# A tie goes to the first: a comma is the likeliest to be part of a label or a number.
DELIMITERS = "\t;|,"
SAMPLE_CHARACTERS = 200_000
SAMPLE_RECORDS = 500
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Exports write ="0012" or '0012 to stop Excel from dropping the zeros.
PROTECTED_TEXT = re.compile(r'="([^"]*)"|\'(\d{3,})')
# Data tools write a column of whole numbers like this if it has a blank.
WHOLE_FLOAT = re.compile(r"-?\d+\.0")


def read_csv(path: Path) -> Reading:
    text = read_text(path).replace("\x00", "").lstrip("\ufeff")
    if declared := SEPARATOR_LINE.match(text):
        # Excel does not show this line, so it takes no row number.
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(text[:SAMPLE_CHARACTERS], each))
    if len(text) > limits.MAX_CELLS:
        _check_size(text, delimiter)
    sheet = Sheet(name=None)
    counter = CellCounter()
    for number, fields in enumerate(_records(text, delimiter), 1):
        row = {
            column: cell
            for column, field in enumerate(fields, 1)
            if field and (cell := text_cell(_unprotected(field)))
        }
        if row:
            counter.add_row(row)
            sheet.rows[number] = row
    _drop_empty_fractions(sheet)
    return reading_from_sheets([sheet], "csv_native")


def _unprotected(field: str) -> str:
    protected = field[0] in "='" and PROTECTED_TEXT.fullmatch(field)
    return protected[1] or protected[2] or "" if protected else field


def _drop_empty_fractions(sheet: Sheet) -> None:
    """Where every number of a column ends in ".0", that is no part of an account or a year."""
    columns: dict[int, list[Cell]] = defaultdict(list)
    for row in sheet.rows.values():
        for column, cell in row.items():
            if cell.text[-1:].isdigit() and cell.text[0] in "-0123456789":
                columns[column].append(cell)
    for cells in columns.values():
        # The first may be a year in the header.
        if all(WHOLE_FLOAT.fullmatch(cell.text) for cell in cells[1:] or cells):
            for cell in cells:
                cell.text = cell.text.removesuffix(".0")


def _check_size(text: str, delimiter: str) -> None:
    """Count before any cell is made, so that a refusal is quick."""
    limits.check_limit(max(text.count("\n"), text.count("\r")), limits.MAX_CELLS, "lines")
    counter = CellCounter()
    for fields in _records(text, delimiter):
        counter.add(len(fields) - fields.count(""))


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter fits: the characters it leaves in whole numbers, then lines it cuts.

    Counting fields would mislead, since the commas of 1,234,567 cut every line evenly too.
    """
    if delimiter not in sample:
        return 0, 0
    records = islice(_records(sample, delimiter), SAMPLE_RECORDS)
    cut = [fields for fields in records if len(fields) > 1]
    texts = (tidy(field) for fields in cut for field in fields)
    return sum(len(text) for text in texts if FIGURE.fullmatch(text)), len(cut)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Each record's fields. Bad quoting spoils one line at most, and never swallows the next."""
    offset = 0

    def lines() -> Iterator[str]:
        nonlocal offset
        while line := LINE.match(text, offset):
            offset = line.end()
            if len(line[0]) > MAX_SHEET_COLUMNS:
                limits.check_limit(line[0].count(delimiter), MAX_SHEET_COLUMNS, "columns")
            yield line[0]

    reader = csv.reader(lines(), delimiter=delimiter, strict=True)
    while first := LINE.match(text, offset):
        try:
            fields = next(reader)
            is_sound = offset > first.end() or not _has_spaced_quote(fields, first[0])
        except csv.Error:
            is_sound = False
        if not is_sound:
            offset = first.end()
            fields = _split_loosely(first[0].rstrip("\r\n"), delimiter)
            reader = csv.reader(lines(), delimiter=delimiter, strict=True)
        yield fields


def _has_spaced_quote(fields: list[str], line: str) -> bool:
    """Whether a quoted field follows a space, where the csv module takes the quote as text."""
    return ' "' in line and any(
        field.startswith(" ") and field.lstrip().startswith('"') for field in fields
    )


def _split_loosely(line: str, delimiter: str) -> list[str]:
    """Split a line in which quotes were not doubled, as in "סה"כ הכנסות", or never closed."""
    fields: list[str] = []
    opened_at = None
    for piece in line.split(delimiter):
        bare = piece.strip()
        fields.append(piece)
        if bare.startswith('"') and (opened_at is None or len(bare) > 1):
            opened_at, bare = len(fields) - 1, bare[1:]
        if opened_at is not None and bare.endswith('"'):
            quoted = delimiter.join(fields[opened_at:]).strip()
            fields[opened_at:] = [quoted[1:-1].replace('""', '"')]
            opened_at = None
    return fields

"""The text that stands round tables."""

import re
from collections.abc import Iterable
from itertools import takewhile

from extract.readers.sheets.grid import Row, Sheet

MAX_NOTES = 10
# Between two tables only a mark tells the first one's note from the second one's title.
NOTE_MARK = re.compile(r"[*†¹²³]|\(\*|\(?\d\)")


def lines_of(sheet: Sheet, rows: Iterable[tuple[int, Row]]) -> list[str]:
    """What a person reads in each row."""
    lines = (
        " ".join(
            cell.text
            for column, cell in sorted(row.items())
            if not cell.struck and column not in sheet.hidden_columns
        )
        for number, row in rows
        if number not in sheet.hidden_rows
    )
    return [line for line in lines if line]


def notes_among(lines: list[str], is_before_a_table: bool) -> list[str]:
    """Those of the lines after a table that belong to it."""
    own = takewhile(NOTE_MARK.match, lines) if is_before_a_table else lines
    return [line for line in own if any(map(str.isalpha, line))][:MAX_NOTES]

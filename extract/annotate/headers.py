"""Find the header rows of a table, wherever they stand and however often they recur."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from extract.annotate.shapes import has_letters, is_numeric, numbers_in
from extract.annotate.years import is_bare_year, is_year_or_date, named_years
from extract.contracts.normalized import Cell, Table
from extract.vocabulary import concepts, unknown_words

Row = Sequence[Cell]

AMOUNT_WORDS = frozenset(
    {"budget", "proposal", "original", "approved", "updated", "actual", "estimate", "amount"}
    | {"final", "request", "base", "previous_year", "current_year", "next_year"}
)
_HEADER_WORDS = AMOUNT_WORDS | {
    *("label", "account", "chapter", "item", "identifier", "posts", "percent", "change", "note"),
    *("balance", "commitment", "year", "unit_thousands", "unit_nis"),
}
_NAMING_WORDS = frozenset({"label", "account", "chapter", "item", "identifier"})
_COLUMN_WORDS = _HEADER_WORDS - {"unit_thousands", "unit_nis", "identifier"}
_MAX_HEADER_ROWS = 4
_MAX_WORDS_IN_A_LONE_HEADER = 4
_MAX_YEARS_ACROSS_A_HEADER = 15
# A column's number or a short year, with its marks: (12), '26.
_MAX_LENGTH_OF_A_HEADERS_NUMBER = 4


@dataclass
class Stretch:
    """Rows under one header, or the rows before a table's first header."""

    first_row: int
    last_row: int
    header_rows: list[int] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)


def split_at_headers(table: Table, numbers: Sequence[list[str]]) -> list[Stretch]:
    """`numbers` has those of each row."""
    stretches = [Stretch(0, table.num_rows - 1)]
    for band in _figureless_bands(table, numbers):
        at_top = band[0] == 0
        header_rows = _header_rows(table, band, at_top)
        if header_rows:
            above = range(band[0], header_rows[0])
            lines = [index for index in above if not at_top and _is_line(table.rows[index])]
            stretches[-1].last_row = max(lines, default=band[0] - 1)
            stretches.append(
                Stretch(
                    header_rows[-1] + 1,
                    table.num_rows - 1,
                    header_rows,
                    _column_headers(table, header_rows),
                    [row_text(table.rows[i]) for i in above if i > stretches[-1].last_row],
                )
            )
    return [s for s in stretches if s.first_row <= s.last_row or s.header_rows]


def _is_line(row: Row) -> bool:
    """A line whose only figures are dashes, or an amount like 2000, is still no title."""
    has_amount = any(cell.text == "-" or is_bare_year(cell.text) for cell in row)
    return has_amount and not concepts(row_text(row)) & (AMOUNT_WORDS | {"year"})


def row_text(row: Row) -> str:
    return " ".join(cell.text for cell in row if cell.text)


def has_figures(numbers: list[str]) -> bool:
    return not all(map(is_year_or_date, numbers))


def _figureless_bands(table: Table, numbers: Sequence[list[str]]) -> Iterator[list[int]]:
    figureless = [
        not has_figures(own)
        or max(map(len, own)) <= _MAX_LENGTH_OF_A_HEADERS_NUMBER
        and (_numbers_its_columns(row) or _gives_short_years(row, above))
        or len(own) == 1
        and _is_header_with_a_stray_number(row)
        for row, own, above in zip(table.rows, numbers, [[], *table.rows], strict=False)
    ]
    for is_band, indexes in groupby(range(table.num_rows), key=figureless.__getitem__):
        if is_band:
            yield list(indexes)


def _is_header_with_a_stray_number(row: Row) -> bool:
    """A header may share its row with a row number, a page number or a note to self."""
    texts = [cell.text for cell in row if cell.text]
    if len(texts) < 4:
        return False
    worded = [text for text in texts if _is_header_wording(text)]
    return len(worded) >= 3 and any(concepts(text) & AMOUNT_WORDS for text in worded)


def _gives_short_years(row: Row, above: Row) -> bool:
    """Tell "25 | 26" under "budget" from a line of small amounts, which would have a label."""
    texts = [text.strip("'") for text in numbers_in(row)]
    if not texts or not all(len(text) == 2 and text.isdecimal() for text in texts):
        return False
    if not all(_is_header_piece(cell.text) for cell in row if cell.text):
        return False
    spread = max(map(int, texts)) - min(map(int, texts))
    names_amounts = bool(concepts(row_text(above)) & AMOUNT_WORDS)
    return spread <= len(texts) + 1 and names_amounts and not has_figures(numbers_in(above))


def _numbers_its_columns(row: Row) -> bool:
    texts = [cell.text.strip("()") for cell in row if cell.text]
    if len(texts) < 3 or not all(len(text) <= 2 and text.isdecimal() for text in texts):
        return False
    numbers = sorted(map(int, texts))
    return numbers[0] <= 3 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _header_rows(table: Table, band: list[int], at_top: bool) -> list[int]:
    """Return the last header in a band of rows that hold no figures."""
    below = table.rows[band[-1] + 1 : band[-1] + 13]
    figure_columns = {i for row in below for i, cell in enumerate(row) if is_numeric(cell)}
    figure_columns = figure_columns or {  # A table whose amounts are all blank.
        i for index in band for i, cell in enumerate(table.rows[index]) if is_bare_year(cell.text)
    }
    anchors = [index for index in band if _is_header(table.rows[index], figure_columns)]
    if not anchors and at_top:  # A header in words that the vocabulary lacks.
        anchors = [i for i in band if _heads_most_columns(table.rows[i], figure_columns)][-1:]
    if not anchors:
        return []
    rows = [anchors[-1]]
    for step in (1, -1):
        index = anchors[-1] + step
        while (
            band[0] <= index <= band[-1]
            and len(rows) < _MAX_HEADER_ROWS
            and _extends_header(
                _without_title(table, index, rows),
                figure_columns,
                is_above=step < 0,
            )
        ):
            rows.append(index)
            index += step
    return sorted(rows)


def _is_header(row: Row, figure_columns: set[int]) -> bool:
    filled = {index: cell.text for index, cell in enumerate(row) if cell.text}
    if len(filled) < 2:
        return False
    years = sorted(int(text) for text in filled.values() if is_bare_year(text))
    worded = [index for index, text in filled.items() if _is_header_wording(text)]
    if len(set(years)) > 1 and years[-1] - years[0] <= min(len(years), _MAX_YEARS_ACROSS_A_HEADER):
        return True
    over_figures = [
        index
        for index in worded
        if index in figure_columns
        and (concepts(filled[index]) & AMOUNT_WORDS or named_years(filled[index]))
    ]
    # A line whose amount happens to be 2000 has one bare year and, at most, a chance word.
    return bool(over_figures) or len(worded) >= (3 if len(filled) > 3 else 2)


def _is_header_wording(text: str) -> bool:
    return bool(concepts(text) & _HEADER_WORDS) and len(unknown_words(text)) <= 2


def _heads_most_columns(row: Row, figure_columns: set[int]) -> bool:
    filled = {index for index, cell in enumerate(row) if cell.text}
    return len(filled) >= 2 and len(filled & figure_columns) * 2 > len(figure_columns) > 0


def _without_title(table: Table, index: int, header_rows: list[int]) -> Row:
    """A title may share its row with a unit, a date of printing, or the top of the header."""
    row = table.rows[index]
    first = next((place for place, cell in enumerate(row) if cell.text), 0)
    text, found = row[first].text, concepts(row[first].text)
    under = row_text([table.rows[below][first] for below in header_rows if below > index])
    is_over_names = concepts(under) & _NAMING_WORDS and not named_years(under)
    is_title = not _is_header_wording(text) or found & {"budget", "proposal"} or named_years(text)
    if not (is_over_names and is_title and has_letters(text)):
        return row
    rest = [Cell("") if place == first else cell for place, cell in enumerate(row)]
    is_header = any(concepts(cell.text) & _COLUMN_WORDS or _is_year(cell.text) for cell in rest)
    return rest if is_header and not any(map(_is_a_field, rest)) else [Cell("") for _ in row]


def _is_a_field(cell: Cell) -> bool:
    """Such as "Printed: 1/12/2025" or "Version: approved"."""
    return ": " in cell.text or "/" in cell.text and not concepts(cell.text) & AMOUNT_WORDS


def _extends_header(row: Row, figure_columns: set[int], is_above: bool) -> bool:
    filled = {index: cell for index, cell in enumerate(row) if cell.text}
    if _numbers_its_columns(row):
        return True
    over_figures = [
        cell
        for index, cell in filled.items()
        if figure_columns & set(range(index, index + cell.col_span))
        and any(char.isalnum() or char == "%" for char in cell.text)
    ]
    if not over_figures:
        return False
    if len(filled) > 1:
        names_sides = {"income", "expense"} <= concepts(" ".join(c.text for c in over_figures))
        return is_above or names_sides or any(_is_header_piece(c.text) for c in over_figures)
    ((index, cell),) = filled.items()
    is_short = len(cell.text.split()) <= _MAX_WORDS_IN_A_LONE_HEADER
    stays_over_figures = set(range(index, index + cell.col_span)) <= figure_columns

    # A lone cell over the first column is a title, even when that column holds account numbers.
    is_title = index == 0 and has_letters(cell.text) and is_above
    return not is_title and is_short and stays_over_figures and _is_header_piece(cell.text)


def _is_header_piece(text: str) -> bool:
    return _is_year(text) or _is_header_wording(text)


def _is_year(text: str) -> bool:
    """In a row with no figures, two digits can only be a year."""
    is_short_year = len(digits := text.strip("'")) == 2 and digits.isdecimal()
    return is_short_year or is_year_or_date(text) or (" " not in text and bool(named_years(text)))


def _column_headers(table: Table, header_rows: list[int]) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(table.num_cols)]
    rows = [
        _without_title(table, index, header_rows)
        for index in header_rows
        if not _numbers_its_columns(table.rows[index])
    ]
    for row, next_row in zip(rows, [*rows[1:], None], strict=False):
        for index, cell in enumerate(row):
            if cell.text:
                for covered in range(index, index + _reach(row, next_row, index)):
                    parts[covered].append(cell.text)
    return [" ".join(part) for part in parts]


def _reach(row: Row, next_row: Row | None, index: int) -> int:
    """Count the columns under a header cell. A CSV loses its merges, leaving blanks instead."""
    reach = min(row[index].col_span, len(row) - index)
    if reach > 1 or next_row is None or not next_row[index].text:
        return reach
    text = row[index].text
    names_year = bool(named_years(text))
    if not names_year and not concepts(text) & (AMOUNT_WORDS | {"income", "expense"}):
        return reach
    while index + reach < len(row) and not row[index + reach].text:
        below = next_row[index + reach].text
        continues = (
            bool(concepts(below) & (AMOUNT_WORDS | {"posts", "income", "expense"}))
            and not named_years(below)
            if names_year
            else _is_year(below)
        )
        if not continues:
            break
        reach += 1
    return reach

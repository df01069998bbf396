"""One sheet of an edition: its rows of authorities, and the header above each column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from extract.authorities import authorities
from extract.contracts.normalized import Cell, Reading
from extract.official.wording import Meaning, meaning_of, says, section_openers

# Titles, notes and the header all stand within this many rows of the top.
HEAD_ROWS = 20
# The Ministry of Interior adds this to a regional council's number, which is under 100.
REGIONAL_BASE, REGIONAL_NUMBERS = 5500, 100
REGIONAL = "regional council"
AUTHORITY_TYPES = (REGIONAL, "local council", "city")

_CODE = re.compile(r"0*([1-9][0-9]{0,3})(\.0+)?")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_FIGURE = re.compile(r"-?[0-9][0-9,.]*")


@dataclass(frozen=True)
class Sheet:
    name: str
    # Filled cells by row and column, both from 1. A merged cell stands in each column it covers.
    rows: dict[int, dict[int, Cell]]

    def text(self, row: int, column: int | None) -> str:
        cell = self.rows[row].get(column or 0)
        return cell.text.strip() if cell else ""

    def head(self, rows: int = HEAD_ROWS) -> Iterator[tuple[int, int, str]]:
        for row in list(self.rows)[:rows]:
            for column in self.rows[row]:
                yield row, column, self.text(row, column)


@dataclass(frozen=True)
class Header:
    column: int
    meaning: Meaning
    # Every cell above the column's figures, from the top.
    levels: list[str]


@dataclass(frozen=True)
class AuthorityTable:
    sheet: Sheet
    # Every text above the figures: titles, notes and headers.
    texts: list[str]
    headers: dict[str, Header]
    # The authority of each row.
    muni_ids: dict[int, int]


def sheets_of(reading: Reading) -> list[Sheet]:
    """The reader cuts a sheet at wide gaps. Here the pieces are put back."""
    sheets: dict[str, dict[int, dict[int, Cell]]] = {}
    for table in reading.tables:
        rows = sheets.setdefault(table.sheet_name or "", {})
        numbers = table.sheet_rows or range(1, table.num_rows + 1)
        for number, cells in zip(numbers, table.rows, strict=True):
            row = rows.setdefault(number, {})
            for column, cell in enumerate(cells, table.sheet_first_column or 1):
                if cell.text:
                    row.update(dict.fromkeys(range(column, column + cell.col_span), cell))
    return [Sheet(name, dict(sorted(rows.items()))) for name, rows in sheets.items()]


def authority_table(sheet: Sheet) -> AuthorityTable | None:
    """None for a sheet that does not list authorities by their code."""
    for header_row, code_column, text in sheet.head():
        meaning = meaning_of([text], after="")
        if meaning and meaning.name == "muni_id":
            codes = {
                row: int(found[1])
                for row in sheet.rows
                if row > header_row and (found := _CODE.fullmatch(sheet.text(row, code_column)))
            }
            if codes:
                return _table(sheet, header_row, codes)
    return None


def authority_type(status: str) -> str | None:
    return next((kind for kind in AUTHORITY_TYPES if says(status, kind)), None)


def _table(sheet: Sheet, header_row: int, codes: dict[int, int]) -> AuthorityTable:
    levels: dict[int, list[str]] = {}
    for row, cells in sheet.rows.items():
        if row > header_row and (row in codes or _is_mostly_figures(cells)):
            break  # National totals may stand between the header and the first authority.
        for column in cells:
            levels.setdefault(column, []).append(sheet.text(row, column))

    headers: dict[str, Header] = {}
    after = ""
    for column in sorted(levels):
        if meaning := meaning_of(levels[column], after):
            headers.setdefault(meaning.name, Header(column, meaning, levels[column]))
            after = meaning.name if meaning.name in section_openers() else after

    status, name = (headers[k].column if k in headers else None for k in ("authority_type", "name"))
    muni_ids = {
        row: _muni_id(code, sheet.text(row, status) or sheet.name, sheet.text(row, name))
        for row, code in codes.items()
    }
    texts = list(dict.fromkeys(text for column in levels.values() for text in column))
    return AuthorityTable(sheet, texts, headers, muni_ids)


def _is_mostly_figures(cells: dict[int, Cell]) -> bool:
    figures = [cell for cell in cells.values() if _FIGURE.fullmatch(cell.text.strip())]
    amounts = [cell for cell in figures if not re.fullmatch(r"(19|20)[0-9]{2}", cell.text.strip())]
    return len(amounts) > sum(bool(_LETTERS.search(cell.text)) for cell in cells.values())


def _muni_id(code: int, status: str, name: str) -> int:
    """A low code is a town's or a regional council's. Its status tells, or else its name."""
    regional, known = REGIONAL_BASE + code, authorities()
    if code >= REGIONAL_NUMBERS:
        return code
    if kind := authority_type(status):
        return regional if kind == REGIONAL else code
    if code not in known:
        return regional
    if regional not in known:
        return code
    return max(
        (code, regional), key=lambda i: SequenceMatcher(None, name, known[i].name_he).ratio()
    )

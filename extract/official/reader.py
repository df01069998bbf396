"""Reading an edition: each wanted column, with its year, its unit and every authority's cell."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from statistics import median

from openpyxl.utils import get_column_letter
from pydantic import BaseModel

from extract.errors import UnreadableFile
from extract.official.sheets import (
    HEAD_ROWS,
    AuthorityTable,
    Header,
    Sheet,
    authority_table,
    authority_type,
    sheets_of,
)
from extract.official.wording import measures, says
from extract.readers import PAGED_READERS, read_file
from extract.readers.detect import detect_type
from extract.years import is_year, year_in_filename

POPULATION, CLUSTER, AUTHORITY_TYPE = "population", "socioeconomic_cluster", "authority_type"
FACTS = (POPULATION, CLUSTER, AUTHORITY_TYPE)
TOTALS = ("regular_income", "regular_expense")
UNITS = {"millions": 1_000_000, "thousands": 1000, "shekels": 1}
# The middle authority's size. Outside these, the unit that the header prints cannot be right.
PLAUSIBLE_MEDIANS = {POPULATION: (500, 2e6)} | dict.fromkeys(TOTALS, (2e6, 3e10))
# Shekels. No authority's figure comes near this.
MAX_FIGURE = 10**13
WANTED = (
    "Give the workbook of the CBS local authorities file (קובץ הרשויות המקומיות) as CBS "
    "publishes it. A budget goes to `munibudget build`."
)
AS_PUBLISHED = "Give the workbook with its title rows, as CBS publishes it."

# Marks of direction, and the star of a footnote.
_MARKS = re.compile("[*\u200e\u200f\u202a-\u202e]")
_MISSING = re.compile(r"[-–—.…\s]*")
_NUMBER = re.compile(r"-?([0-9]{1,3}(,[0-9]{3}){1,5}|[0-9]{1,18})(\.[0-9]+)?")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)[./](\d\d?)[./](?:20)?(\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(?<!\d)20(\d\d)-(\d\d)-(\d\d)(?!\d)")


class Figure(BaseModel):
    muni_id: int
    row: int
    # A plain decimal in the column's unit, or a kind of authority.
    value: str


class Column(BaseModel):
    measure: str
    fiscal_year: int
    sheet: str
    letters: str
    header: str
    # What the printed figure is multiplied by, to give shekels or persons.
    unit: int
    figures: list[Figure]


class Edition(BaseModel):
    year: int
    # The latest date on which the workbook says that it was updated.
    released_on: date | None
    columns: list[Column]
    # What was passed over, each with its place.
    doubts: list[str]


def read_edition(path: Path) -> Edition:
    """Raises `UnreadableFile` for anything that is no edition."""
    if not path.is_file():
        raise UnreadableFile("There is no file at this path. Name the workbook itself.")
    if detect_type(path) in PAGED_READERS:
        raise UnreadableFile(f"It is not a workbook. {WANTED}")
    sheets = sheets_of(read_file(path))
    tables = [table for table in map(authority_table, sheets) if table and _is_wanted(table)]
    if not tables:
        raise UnreadableFile(
            "No sheet lists authorities by code (סמל הרשות) with their money or population. "
            + WANTED
        )

    columns: list[Column] = []
    doubts: list[str] = []
    # A sheet of money may repeat the population. The sheet that is about people comes first.
    for table in sorted(tables, key=_has_money):
        columns += _columns(table, doubts)
    if not any(column.measure in (POPULATION, *TOTALS) for column in columns):
        raise UnreadableFile(
            " ".join(["It gives no figure that can be read.", *doubts[:3], WANTED])
        )
    return Edition(
        year=max(column.fiscal_year for column in columns),
        released_on=max(_release_dates(sheets), default=None),
        columns=columns,
        doubts=doubts,
    )


def _has_money(table: AuthorityTable) -> bool:
    return any(total in table.headers for total in TOTALS)


def _is_wanted(table: AuthorityTable) -> bool:
    return _has_money(table) or POPULATION in table.headers


def _columns(table: AuthorityTable, doubts: list[str]) -> Iterator[Column]:
    sheet_year = _sheet_year(table)
    rows = _rows_listed_once(table, doubts)
    for name, header in table.headers.items():
        if name not in (*FACTS, *(measures() if _has_money(table) else ())):
            continue
        # A cluster's own year is that of the index, which stays in force until the next.
        year = sheet_year if name == CLUSTER else _column_year(header) or sheet_year
        if year is None:
            raise UnreadableFile(
                f"The sheet '{table.sheet.name}' does not say in its title which year it gives. "
                + AS_PUBLISHED
            )
        unit = _unit(table, header)
        column = Column(
            measure=name,
            fiscal_year=year,
            sheet=table.sheet.name,
            letters=get_column_letter(header.column),
            header=" / ".join(" ".join(level.split()) for level in header.meaning.levels),
            unit=unit,
            figures=list(_figures(table.sheet, rows, header, unit, doubts)),
        )
        if column.figures:
            _check_size(column)
            yield column


def _rows_listed_once(table: AuthorityTable, doubts: list[str]) -> dict[int, int]:
    """An authority with two rows gets no figure, as nothing says which row is its own."""
    rows_of: dict[int, list[int]] = {}
    for row, muni_id in table.muni_ids.items():
        rows_of.setdefault(muni_id, []).append(row)
    doubts += [
        f"'{table.sheet.name}' lists authority {muni_id} in rows {rows[0]} and {rows[1]}."
        for muni_id, rows in rows_of.items()
        if len(rows) > 1
    ]
    return {rows[0]: muni_id for muni_id, rows in rows_of.items() if len(rows) == 1}


def _one_year(texts: Iterable[str]) -> int | None:
    years = {year_in_filename(_DAY_FIRST.sub(" ", text)) for text in texts} - {None}
    return years.pop() if len(years) == 1 else None


def _sheet_year(table: AuthorityTable) -> int | None:
    """The money's own title outranks the edition's: a first release holds the year before's."""
    for title in ("money_title", "edition_title", "year_title"):
        if year := _one_year(text for text in table.texts if says(text, title)):
            return year
    return _one_year(level for header in table.headers.values() for level in header.meaning.levels)


def _column_year(header: Header) -> int | None:
    """A year in the column's own header, or alone in a cell above it, outranks the sheet's."""
    alone = [
        text for text in header.levels if re.fullmatch("[0-9]{4}", text) and is_year(int(text))
    ]
    return _one_year([*header.meaning.levels, *alone])


def _unit(table: AuthorityTable, header: Header) -> int:
    """From the column's header. Money falls back on the title, and then on the sheet's totals."""
    places = [header.meaning.levels]
    if header.meaning.name not in FACTS:
        places.append([text for text in table.texts if says(text, "money_title")])
        places += [table.headers[name].levels for name in TOTALS if name in table.headers]
    for texts in places:
        for word, unit in UNITS.items():
            if any(says(text, word) for text in texts):
                return unit
    return 1


def _figures(
    sheet: Sheet, rows: dict[int, int], header: Header, unit: int, doubts: list[str]
) -> Iterator[Figure]:
    name = header.meaning.name
    for row, muni_id in rows.items():
        text = _MARKS.sub("", sheet.text(row, header.column)).replace("−", "-").strip()
        if _MISSING.fullmatch(text):
            continue
        if value := authority_type(text) if name == AUTHORITY_TYPE else _number(text, unit):
            yield Figure(muni_id=muni_id, row=row, value=value)
        else:
            place = f"'{sheet.name}'!{get_column_letter(header.column)}{row}"
            doubts.append(f"{place} holds {text[:30]!r} for {name}.")


def _number(text: str, unit: int) -> str | None:
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", ""))
    # Past eight decimals there is only a float's noise.
    return f"{round(number, 8).normalize():f}" if abs(number) * unit <= MAX_FIGURE else None


def _check_size(column: Column) -> None:
    """A factor of 1,000 shows in no sum. The middle authority's size shows it."""
    sizes = [abs(float(f.value)) for f in column.figures if column.measure in PLAUSIBLE_MEDIANS]
    if not any(sizes):
        return
    low, high = PLAUSIBLE_MEDIANS[column.measure]
    middle = median(filter(None, sizes)) * column.unit
    if not low <= middle <= high:
        raise UnreadableFile(
            f"Column {column.letters} of '{column.sheet}' gives the middle authority a "
            f"{column.measure} of {middle:,.0f}, so its unit is missing or wrong. {AS_PUBLISHED}"
        )


def _release_dates(sheets: Iterable[Sheet]) -> Iterator[date]:
    """Dates in notes of an update, and in a sheet of corrections. Elections have dates too."""
    for sheet in sheets:
        is_log = says(sheet.name, "release")
        for _, _, text in sheet.head(len(sheet.rows) if is_log else HEAD_ROWS):
            days = [found[::-1] for found in _DAY_FIRST.findall(text)] + _YEAR_FIRST.findall(text)
            if days and (is_log or says(text, "release")):
                for year, month, day in days:
                    with suppress(ValueError):
                        yield date(2000 + int(year), int(month), int(day))

"""Gather every wording that may say what a table's figures are, with the place where it stands."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Literal
from urllib.parse import unquote

from extract.addresses import column_name, row_numbers
from extract.annotate.books import gist_of, shared_words
from extract.annotate.headers import row_text
from extract.annotate.panels import Placed
from extract.annotate.wording import (
    assertion_in,
    is_about_the_figures,
    is_declaration,
    is_sentence,
    is_signature,
    unit_of,
)
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Margin, Reading, Table
from extract.vocabulary import concepts, words
from extract.years import without_upload_ids

Place = Literal[
    "file_name",
    "link_text",
    "cover",
    "prose",
    "running_header",
    "running_footer",
    "sheet_name",
    "title",
    "header",
    "note",
    "declaration",
]

# Past these a page is a letter or a table of contents, and a line is a sentence.
_COVER_LINES = 8
_MAX_WORDS_IN_A_COVER_LINE = 14
_PAGES_OF_PROSE = 30
_ROWS_ABOVE_A_HEADER = 12


@dataclass(frozen=True)
class Wording:
    place: Place
    text: str
    # None where it speaks for the whole document.
    panel_number: int | None = None
    column_index: int | None = None
    page: int | None = None
    sheet_name: str | None = None
    cell: str | None = None


def find_wordings(
    manifest: Manifest, reading: Reading, placed: Sequence[Placed]
) -> Iterator[Wording]:
    """A wording that recurs through a statement is given once."""
    yield from _names(manifest)
    yield from _cover(reading, placed)
    yield from _prose(reading)
    margins = defaultdict(list)
    for margin in reading.margins:
        margins[margin.sheet_name or margin.page].append(margin)
    seen = set()
    shared = shared_words(placed)
    for item in placed:
        around = _surroundings(item, margins[item.table.sheet_name or _page(item.table)])
        for wording in (*_headers(item), *around):
            if wording.place == "title" and item.panel.is_chapter:
                gist = gist_of(wording.text, shared[item.panel.statement_number])
                wording = replace(wording, text=gist)
            if wording.place == "header":
                yield wording
                continue
            key = (item.panel.statement_number, wording.place, wording.text)
            if wording.text and key not in seen:
                seen.add(key)
                yield wording


def _names(manifest: Manifest) -> Iterator[Wording]:
    address = unquote((manifest.source_origin or "").partition("?")[0])
    names = [manifest.original_name or address, manifest.source_filename]
    for stem in dict.fromkeys(PureWindowsPath(name).stem for name in names if name):
        yield Wording("file_name", without_upload_ids(stem).replace("_", " "))
    if manifest.link_text:
        yield Wording("link_text", manifest.link_text)


def _cover(reading: Reading, placed: Sequence[Placed]) -> Iterator[Wording]:
    """The first page or sheet, if it has no table of figures."""
    if not placed:
        return
    first = placed[0].table
    front_page = 1 if _page(first) else None
    lines: list[str] = []
    if reading.page_texts and _page(first) != 1:
        opening, *later = (text.splitlines() for text in reading.page_texts)
        # What a page of figures repeats is a stamp.
        stamps = later[page - 2] if 2 <= (page := _page(first) or 0) <= len(later) + 1 else []
        lines += [line for line in opening if line not in stamps]
    for table in reading.tables:
        if table is first or (table.sheet_name, _page(table)) == (first.sheet_name, _page(first)):
            break
        if _page(table) in (None, 1) and not table.hidden:
            lines += [*table.captions, *map(row_text, table.rows[:_COVER_LINES])]
    for line in [line for line in dict.fromkeys(lines) if line.strip()][:_COVER_LINES]:
        if "contents" in concepts(line):
            return
        is_prose = len(words(line)) > _MAX_WORDS_IN_A_COVER_LINE or is_sentence(line)
        if not is_prose or concepts(line) & {"budget", "figures"} and not unit_of(line):
            yield Wording("prose" if is_prose else "cover", line, page=front_page)
        # A sheet of notes before the table is the same as notes under it.
        if is_prose and first.sheet_name and "figures" in concepts(line):
            yield from (Wording(place, said) for place, said in _remarks(line))


def _prose(reading: Reading) -> Iterator[Wording]:
    """Of all that a book says, only a sentence on the figures' unit bears on them."""
    for number, text in enumerate(reading.page_texts[:_PAGES_OF_PROSE], start=1):
        for sentence in text.replace(". ", "\n").splitlines():
            names_money = unit_of(sentence) or "foreign_currency" in concepts(sentence)
            if names_money and "figures" in concepts(sentence) and is_about_the_figures(sentence):
                yield Wording("prose", sentence, page=number if reading.page_count else None)


def _headers(item: Placed) -> Iterator[Wording]:
    for column in item.panel.columns:
        if column.header and column.role in ("amount", "unknown", "label"):
            rows = item.panel.header_rows
            filled = [index for index in rows if item.table.rows[index][column.index].text]
            cell = _address(item.table, (filled or rows)[-1], column.index) if rows else None
            if column.role == "label":  # It often carries the table's title.
                yield replace(_beside(item, "title", column.header), cell=cell)
            else:
                wording = _beside(item, "header", column.header)
                yield replace(wording, column_index=column.index, cell=cell)


def _surroundings(item: Placed, margins: Sequence[Margin]) -> Iterator[Wording]:
    table, panel = item.table, item.panel
    if table.sheet_name:
        yield _beside(item, "sheet_name", table.sheet_name)
    top = min(panel.header_rows, default=panel.first_row)
    above = range(max(0, top - _ROWS_ABOVE_A_HEADER), min(table.num_rows, panel.first_row + 1))
    rows = {row_text(table.rows[index]): index for index in above}
    for title in filter(None, panel.title.split(" | ")):
        if is_sentence(title) and not is_about_the_figures(title):
            continue
        wording = _beside(item, "note" if is_sentence(title) else "title", title)
        if title in rows:
            column = next(i for i, cell in enumerate(table.rows[rows[title]]) if cell.text)
            wording = replace(wording, cell=_address(table, rows[title], column))
        yield wording
    for note in table.notes:
        yield from (_beside(item, place, said) for place, said in _remarks(note))
    for margin in margins:
        place: Place = "running_header" if margin.edge == "header" else "running_footer"
        yield _beside(item, place, margin.text)


def _remarks(note: str) -> Iterator[tuple[Place, str]]:
    if is_about_the_figures(note) or is_signature(note) or assertion_in(note):
        yield "note", note
    for clause in filter(is_declaration, re.split(r"; |\. ", note)):
        for said in dict.fromkeys(filter(None, (clause, assertion_in(clause)))):
            yield "declaration", said


def _beside(item: Placed, place: Place, text: str) -> Wording:
    table = item.table
    return Wording(place, text, item.panel.panel_number, None, _page(table), table.sheet_name)


def _page(table: Table) -> int | None:
    return table.page_range[0] if table.page_range else None


def _address(table: Table, row: int, column: int) -> str:
    name, number = column_name(table, column), row_numbers(table)[row]
    if table.sheet_rows is not None:
        return f"{name}{number}"
    return f"{table.table_id} row {number} column {name}"

"""Pages from any source, put together as a document: sections, merged tables and prose."""

import re
from collections import deque
from dataclasses import replace

from extract.contracts.normalized import Reading, Section, Table
from extract.readers.pdf.cells import to_table
from extract.readers.pdf.furniture import (
    Margins,
    find_running_lines,
    set_aside,
    without_page_number,
)
from extract.readers.pdf.layout import PageLayout, TextLine, lay_out, solid_rows
from extract.readers.pdf.lines import Grid, overlap
from extract.readers.pdf.merge import Draft, header_rows, reads_alike
from extract.readers.pdf.outline import (
    MAX_WORDS_IN_HEADING,
    Outline,
    captions_of,
    is_heading,
    notes_under,
    rank_of,
)
from extract.readers.pdf.page import Page
from extract.readers.pdf.shelf import Shelf
from extract.readers.pdf.spill import join_spilled
from extract.readers.pdf.stray_columns import close_up
from extract.readers.pdf.text import RIGHT_TO_LEFT
from extract.run.workers import report_progress

MIN_ROWS_IN_SCANNED_TABLE = 3
MAX_SUB_HEADINGS = 4
MAX_OPEN_TABLES = 4  # So many may stand side by side, and each go on.
_LATIN_LETTER = re.compile("[A-Za-z]")


def assemble(shelf: Shelf, page_count: int, pipeline: str, warnings: list[str]) -> Reading:
    """Lay out the pages one at a time, and merge their tables."""
    places = shelf.places()
    sample = map(shelf.load, places[:: 1 + len(places) // 10])
    usually_right_to_left = sum(map(_direction, sample)) >= 0
    running = find_running_lines(map(shelf.load, places))

    def page_at(index: int) -> Page:
        return set_aside(shelf.load(places[index]), running[index])

    document, margins = _Document(), Margins()
    texts = [""] * page_count
    for page in join_spilled(len(places), page_at, usually_right_to_left):
        layout, direction = lay_out(page), _direction(page)
        document.add(layout, direction > 0 if direction else usually_right_to_left)
        margins.add(layout)
        lines = [texts[page.number - 1], *(line.text for line in layout.prose), *page.stray_text]
        texts[page.number - 1] = "\n".join(filter(None, lines))
        report_progress("tables of page", page.number, page_count)
    document.close_tables(leaving=0)
    sections, tables = document.outline.sections, document.tables
    return Reading(
        pipeline, sections, tables, page_count, warnings, texts, margins=margins.repeated()
    )


def _direction(page: Page) -> int:
    """Return 1 for a right-to-left page, -1 for a left-to-right one, 0 for too little to tell."""
    text = "".join([word.text for word in page.words])
    lead = 3 * len(RIGHT_TO_LEFT.findall(text)) - len(_LATIN_LETTER.findall(text))
    return (lead > 0) - (lead < -12)


class _Document:
    def __init__(self) -> None:
        self.outline = Outline()
        self.tables: list[Table] = []
        # The tables that may still go on.
        self._drafts: deque[tuple[Draft, Section | None]] = deque()
        # What stood above the first table of the last page, and so may be a running title.
        self._last_titles: list[TextLine] = []

    def add(self, layout: PageLayout, right_to_left: bool) -> None:
        # A draft needs its page only to place cells, and must not keep all of it alive.
        page = replace(layout.page, words=[], horizontals=[], verticals=[], running=[])
        waiting, body_size = list(layout.prose), layout.page.body_size
        side = -1 if right_to_left else 1
        grids = sorted(layout.grids, key=lambda g: (round(g.top / 10), side * g.columns[0][0]))
        captions: list[str] = []
        upper: tuple[Draft, Grid] | None = None
        for index, grid in enumerate(grids):
            above = [line for line in waiting if line.bottom <= grid.top + line.size / 2]
            waiting = [line for line in waiting if line not in above]
            is_dirt = page.is_scan and not grid.ruled and not solid_rows(grid)
            draft = None if is_dirt else self._continue(page, grid, above, body_size)
            if index == 0:
                self._last_titles = above
            if not draft and _is_chance_table(page, grid):
                layout.prose += [TextLine.of(row.words) for row in grid.rows]
                layout.prose.sort(key=lambda line: line.top)
                waiting = above + waiting
                continue
            if not draft:
                above = _less_notes(above, upper, grid, body_size)
                if index == 0 or grid.top >= grids[index - 1].bottom - body_size:  # Not beside it.
                    captions = captions_of(above, grid)
                self.outline.add(above, page.number, body_size, captions)
                if above:
                    headings = self.outline.headings_on(page.number)
                    captions = [line for line in headings if line not in captions] + captions
                draft = Draft.of(page, grid, right_to_left, list(captions))
                self._drafts.append((draft, self.outline.current))
            upper = draft, grid
        self.outline.add(_less_notes(waiting, upper, None, body_size), page.number, body_size, [])
        self.close_tables(leaving=MAX_OPEN_TABLES)

    def close_tables(self, leaving: int) -> None:
        while len(self._drafts) > leaving:
            draft, section = self._drafts.popleft()
            close_up(draft)
            section_id = section.section_id if section else None
            table = to_table(draft, f"table-{len(self.tables) + 1}", section_id)
            self.tables.append(table)
            if section and section.page_range and table.page_range:
                section.table_ids.append(table.table_id)
                last_page = max(section.page_range[1], table.page_range[1])
                section.page_range = (section.page_range[0], last_page)

    def _continue(
        self, page: Page, grid: Grid, above: list[TextLine], body_size: float
    ) -> Draft | None:
        """Add the grid to the table that ends just before it, unless a new title intervenes."""
        extent = (grid.columns[0][0], grid.columns[-1][1])
        for draft, section in list(self._drafts)[: -MAX_OPEN_TABLES - 1 : -1]:
            last = draft.parts[-1]
            if page.number - last.page.last_number > 1:
                return None
            if overlap(extent, (draft.columns[0][0], draft.columns[-1][1])) <= 0:
                continue
            if self.outline.current is not section:
                return None
            known = set() if last.page is page else self._known_titles(draft)
            titles = [line for line in above if _title_key(line) not in known]
            if page.is_scan:
                titles = [t for t in titles if not any(reads_alike(t.text, k) for k in known)]
            titles = [
                line
                for line in titles
                if any(map(str.isalpha, line.text))
                or (is_heading(line, body_size) and not page.is_scan)
            ]
            if header_rows(grid):
                return draft if not titles and draft.extend(page, grid, []) else None
            # Boxes that share one header have their sub-headings between them.
            titles = [line for line in titles if not line.running]
            if titles and not (
                last.page is page
                and draft.header
                and len(titles) <= MAX_SUB_HEADINGS
                and all(len(line.text.split()) <= MAX_WORDS_IN_HEADING for line in titles)
            ):
                return None
            return draft if draft.extend(page, grid, [line.piece for line in titles]) else None
        return None

    def _known_titles(self, draft: Draft) -> set[str]:
        """The last page's first heading is not this table's, if one of its rank came after it."""
        is_first = draft.parts[0].page is not draft.parts[-1].page or not draft.captions
        return set(draft.captions) | {
            _title_key(line)
            for line in self._last_titles
            if is_first or line.running or rank_of(line) != self.outline.current_rank
        }


def _less_notes(
    lines: list[TextLine], upper: tuple[Draft, Grid] | None, lower: Grid | None, body_size: float
) -> list[TextLine]:
    """Give the upper table its notes, and return the other lines."""
    if upper is None:
        return lines
    draft, grid = upper
    below = [line for line in lines if line.top >= grid.bottom - line.size / 2]
    notes = notes_under(grid, below, lower, body_size)
    draft.notes += [line.text for line in notes]
    return [line for line in lines if line not in notes]


def _is_chance_table(page: Page, grid: Grid) -> bool:
    """On a scan, a letter's one sum or the marks round a stamp can line up like a table."""
    if not page.is_scan:
        return False
    rows = solid_rows(grid)
    if grid.ruled:
        words = [word.text for row in grid.rows for word in row.words]
        solid_words = sum(sum(map(str.isalnum, word)) > 2 for word in words)
        return not rows and min(len(grid.columns), solid_words) < MIN_ROWS_IN_SCANNED_TABLE
    return rows < (1 if header_rows(grid) else MIN_ROWS_IN_SCANNED_TABLE)


def _title_key(line: TextLine) -> str:
    return without_page_number(line.text) if line.running else line.text

"""Grids joined into tables: down a page, and from one page to the next."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from extract.readers.pdf.lines import Grid, Piece, Row, overlap
from extract.readers.pdf.page import Page
from extract.readers.pdf.text import is_amount, is_figure, is_identifier, is_value
from extract.vocabulary import concepts

EDGE_TOLERANCE = 3.0  # In points.
SCANNED_WIDTH_TOLERANCE = 30.0
MAX_GAP = 2.0  # In ems.
MAX_HEADER_ROWS = 8
MAX_ROWS_IN_HEADER_STRIP = 3
MIN_MATCHED_SHARE = 0.6
SAMPLED_ROWS = 12
MIN_LIKENESS = 0.85
_LONG_NUMBER = re.compile(r"\d{3,}")

Extent = tuple[float, float]


@dataclass(slots=True)
class Part:
    """A grid within a table."""

    page: Page
    grid: Grid
    # The table's column for each of the grid's.
    places: list[int]
    # Leading rows that repeat the table's header.
    skipped: int = 0


@dataclass(slots=True)
class Draft:
    """A table that later grids may continue."""

    columns: list[Extent]
    parts: list[Part]
    header: list[Row]
    right_to_left: bool
    captions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, page: Page, grid: Grid, right_to_left: bool, captions: list[str]) -> "Draft":
        part = Part(page, grid, list(range(len(grid.columns))))
        return cls(list(grid.columns), [part], header_rows(grid), right_to_left, captions)

    def extend(self, page: Page, grid: Grid, sub_headings: list[Piece]) -> bool:
        """Add the grid, under its sub-headings, if its columns agree and its header is no other."""
        header = header_rows(grid)
        if header and not self._is_repeat(header, page.is_scan):
            return False
        last = self.parts[-1]
        slack = SCANNED_WIDTH_TOLERANCE if page.is_scan else EDGE_TOLERANCE
        if header and page is not last.page and not self._last_page_has_header():
            return False  # A header that pages do not repeat starts the next sheet.
        if page is not last.page and abs(page.width - last.page.width) > slack:
            return False
        if page is last.page and not header and not _follows_closely(last.grid, grid):
            return False
        if len(grid.columns) == len(self.columns) and (header or self._is_shifted_copy(grid)):
            matches: list[int | None] = list(range(len(self.columns)))
            self.columns = list(grid.columns)
        else:
            matches = self._match(grid)
            if not self._agrees(grid, matches, same_page=page is last.page):
                return False
        places = self._make_room(grid, matches)
        if sub_headings:
            grid = Grid(grid.columns, _as_rows(sub_headings, grid) + grid.rows, grid.ruled)
        self.parts.append(Part(page, grid, places, len(header)))
        return True

    def _last_page_has_header(self) -> bool:
        page = self.parts[-1].page
        return page is self.parts[0].page or any(p.skipped for p in self.parts if p.page is page)

    def _is_repeat(self, header: list[Row], is_scan: bool) -> bool:
        """Later pages may leave out the title rows above the header."""
        own, other = [_letters(row) for row in self.header], [_letters(row) for row in header]
        if is_scan:
            theirs = " ".join(piece.text for row in header for piece in row.pieces)
            ours = " ".join(p.text for row in self.header[-len(header) :] for p in row.pieces)
            return reads_alike(ours, theirs)
        return own[-len(other) :] == other

    def _is_shifted_copy(self, grid: Grid) -> bool:
        """Facing pages print the same ruled columns at different margins."""
        shift = grid.columns[0][0] - self.columns[0][0]
        return grid.ruled and all(
            abs(theirs[side] - ours[side] - shift) <= EDGE_TOLERANCE
            for ours, theirs in zip(self.columns, grid.columns, strict=True)
            for side in (0, 1)
        )

    def _match(self, grid: Grid) -> list[int | None]:
        """Pair each of the grid's columns with one of the table's, best overlap first."""
        pairs = [
            (shared / (max(ours[1], theirs[1]) - min(ours[0], theirs[0])), own, other)
            for own, ours in enumerate(self.columns)
            for other, theirs in enumerate(grid.columns)
            if (shared := overlap(ours, theirs)) > 0
        ]
        matched: dict[int, int] = {}
        for _, own, other in sorted(pairs, reverse=True):
            if all((own - mine) * (other - theirs) > 0 for theirs, mine in matched.items()):
                matched[other] = own
        return [matched.get(index) for index in range(len(grid.columns))]

    def _agrees(self, grid: Grid, matches: list[int | None], same_page: bool) -> bool:
        pairs = [(other, own) for other, own in enumerate(matches) if own is not None]
        last = self.parts[-1]
        if not same_page and len(pairs) < MIN_MATCHED_SHARE * min(len(matches), len(self.columns)):
            return False
        if grid.ruled and last.grid.ruled:
            edges = [
                [
                    abs(grid.columns[other][s] - self.columns[own][s]) <= EDGE_TOLERANCE
                    for s in (0, 1)
                ]
                for other, own in pairs
            ]
            if not all(map(any, edges)) or 2 * sum(map(all, edges)) < len(edges):
                return False
        names = {last.places[column] for column in _columns_of(last.grid, is_identifier)}
        if _columns_of(last.grid, is_amount) and any(
            matches[column] in names for column in _columns_of(grid, is_amount)
        ):
            return False
        theirs, ours = _column_kinds(grid), _column_kinds(last.grid)
        kinds = {last.places[column]: kind for column, kind in ours.items()}
        figures = [column for column, holds_figures in theirs.items() if holds_figures]
        placed = [matches[column] for column in figures if matches[column] is not None]
        if same_page:
            for column in set(figures) - _columns_of(grid, is_identifier) - {len(matches) - 1}:
                kinds |= dict.fromkeys(names & {matches[column]}, False)
        clashes = sum(kinds.get(own) is False for own in placed if own is not None)
        if clashes and same_page and grid.ruled:
            return False  # A box of totals, with columns of its own.
        enough = len(placed) - clashes >= MIN_MATCHED_SHARE * min(len(figures), len(self.columns))
        return bool(pairs) and enough

    def _widen(self, at: int, extent: Extent) -> None:
        neighbours = self.columns[max(at - 1, 0) : at] + self.columns[at + 1 : at + 2]
        if all(overlap(extent, neighbour) <= 0 for neighbour in neighbours):
            left, right = self.columns[at]
            self.columns[at] = min(left, extent[0]), max(right, extent[1])

    def _make_room(self, grid: Grid, matches: list[int | None]) -> list[int]:
        """Add the columns that were empty until now, and return where the grid's columns go."""
        places: list[int] = []
        added = 0
        for index, (extent, match) in enumerate(zip(grid.columns, matches, strict=True)):
            if match is not None:
                places.append(match + added)
                if grid.ruled or len(grid.rows) > 2 * len(self.parts[-1].grid.rows):
                    self.columns[match + added] = extent
                elif not self.parts[-1].grid.ruled:
                    self._widen(match + added, extent)
                continue
            later = [own + added for own in matches[index:] if own is not None]
            at = sum(sum(column) < sum(extent) for column in self.columns)
            at = min(max(at, places[-1] + 1 if places else 0), len(self.columns), *later)
            self.columns.insert(at, extent)
            for part in self.parts:
                part.places = [place + (place >= at) for place in part.places]
            places.append(at)
            added += 1
        return places


def reads_alike(one: str, other: str) -> bool:
    """Say whether two lines differ only by OCR's slips: never by a number, a side or a version."""
    return (
        _LONG_NUMBER.findall(one) == _LONG_NUMBER.findall(other)
        and concepts(one) == concepts(other)
        and SequenceMatcher(None, one, other).ratio() >= MIN_LIKENESS
    )


def _as_rows(sub_headings: list[Piece], grid: Grid) -> list[Row]:
    """Put each sub-heading in the widest column of text."""
    kinds = _column_kinds(grid)
    widths = [(not kinds.get(at), right - left) for at, (left, right) in enumerate(grid.columns)]
    column = widths.index(max(widths))
    return [Row.of([replace(piece, first=column, last=column)]) for piece in sub_headings]


def _follows_closely(upper: Grid, lower: Grid) -> bool:
    """Keep a chart's labels out of the table above it; a short total may stand further off."""
    if lower.top - upper.bottom <= MAX_GAP * upper.rows[-1].size:
        return True
    return 2 * sum(row.has_values for row in lower.rows) >= len(lower.rows)


def header_rows(grid: Grid) -> list[Row]:
    """Return the leading rows without figures, down to the last that names a column of them."""
    kinds = _column_kinds(grid)
    if not kinds:
        if len(grid.rows) <= MAX_ROWS_IN_HEADER_STRIP:
            return grid.rows
        return grid.rows[:1] if all(piece.bold for piece in grid.rows[0].pieces) else []
    count = 0
    for index, row in enumerate(grid.rows[:MAX_HEADER_ROWS]):
        if row.has_values:
            break
        over_figures = any(kinds.get(p.first) or kinds.get(p.last) for p in row.pieces)
        if len(row.pieces) > 1 and over_figures:
            count = index + 1
    return grid.rows[:count]


def _column_kinds(grid: Grid) -> dict[int, bool]:
    """Say of each column that the body uses whether it mostly holds figures."""
    votes: dict[int, int] = {}
    for row in grid.rows:
        if any(is_value(piece.text) for piece in row.pieces):
            for piece in row.pieces:
                if piece.first == piece.last:
                    vote = 1 if is_figure(piece.text) else -1
                    votes[piece.first] = votes.get(piece.first, 0) + vote
    return {column: vote >= 0 for column, vote in votes.items()}


def _columns_of(grid: Grid, is_of_kind: Callable[[str], bool]) -> set[int]:
    """Return the columns whose figures, in the first rows, are mostly of one kind."""
    votes: Counter[int] = Counter()
    for row in grid.rows[:SAMPLED_ROWS]:
        for piece in row.pieces:
            if is_value(piece.text):
                votes[piece.first] += 1 if is_of_kind(piece.text) else -1
    return {column for column, vote in votes.items() if vote > 0}


def _letters(row: Row) -> str:
    return "".join(piece.text for piece in row.pieces).replace(" ", "")

"""One page's words and rules, sorted into grids and lines of prose."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import groupby

from extract.readers.pdf.aligned import aligned_grid
from extract.readers.pdf.blocks import HEADING_SCALE, find_blocks, is_commentary, is_table_line
from extract.readers.pdf.headings import with_whole_headings
from extract.readers.pdf.lines import Grid, Piece, Row, group_lines, overlap
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.phrases import cut_lines
from extract.readers.pdf.ruled import ruled_grid
from extract.readers.pdf.rules import Frame, RuleIndex, find_frames
from extract.readers.pdf.sideways import with_level_headers
from extract.readers.pdf.text import is_value

MIN_SHARE_OF_ROWS_BESIDE = 0.3
MAX_LINES_IN_TITLE = 3
MAX_ROWS_IN_STRIP = 2
MAX_GAP_TO_STRIP = 3.0  # In ems.


@dataclass(slots=True, eq=False)
class TextLine:
    piece: Piece
    top: float
    bottom: float
    size: float
    bold: bool
    # A page number, a timestamp or a repeated footer.
    running: bool = False
    # It lines up like a table's row, and so is no heading.
    in_prose: bool = False

    @property
    def text(self) -> str:
        return self.piece.text

    @classmethod
    def of(cls, words: list[Word], running: bool = False) -> "TextLine":
        return cls.of_row(Row.of([Piece.of(words)]), running)

    @classmethod
    def of_row(cls, row: Row, running: bool = False) -> "TextLine":
        piece = row.pieces[0] if len(row.pieces) == 1 else Piece.of(row.words)
        size = max([word.size for word in piece.words])
        return cls(piece, row.top, row.bottom, size, piece.bold, running)


@dataclass(slots=True)
class PageLayout:
    page: Page
    grids: list[Grid]
    prose: list[TextLine]


def lay_out(page: Page) -> PageLayout:
    """Find the page's tables. Every word ends in exactly one cell or line of prose."""
    horizontals, verticals = RuleIndex(page.horizontals), RuleIndex(page.verticals)
    # The frames of spilled pages do not touch, so only alignment can make one row of them.
    grids, loose = ([], page.words) if page.spilled else _ruled_grids(page)
    prose = [TextLine.of(line, running=True) for line in page.running]

    loose = with_level_headers(loose, verticals)
    lines = _lines(loose, verticals)
    partial = [grid for grid in grids if _is_part_of_larger_table(grid, lines)]
    if partial:
        grids = [grid for grid in grids if all(grid is not other for other in partial)]
        loose += [word for grid in partial for row in grid.rows for word in row.words]
        loose = with_level_headers(loose, verticals)
        lines = _lines(loose, verticals)
    prose += [TextLine.of([word], running=True) for word in loose if word.sideways]

    tops = sorted(grid.top for grid in grids)
    for at, stretch in groupby(lines, key=lambda line: bisect_left(tops, line.top)):
        next_top = tops[at] if at < len(tops) else None
        blocks, rest = find_blocks(with_whole_headings(list(stretch), next_top, page.body_size))
        prose += map(TextLine.of_row, rest)
        for block in blocks:
            if is_commentary(block):
                prose += [replace(TextLine.of_row(line), in_prose=True) for line in block.body]
            else:
                grids.append(aligned_grid(block.header, block.body, horizontals, verticals))
    return PageLayout(page, grids, sorted(prose, key=lambda line: line.top))


def solid_rows(grid: Grid) -> int:
    """Count the rows that dirt could not have made: a number of some length, and more beside it."""
    return sum(
        len(row.pieces) > 1
        and any(is_value(p.text) and sum(map(str.isdigit, p.text)) > 1 for p in row.pieces)
        for row in grid.rows
    )


def figure_rows(page: Page) -> int:
    return sum(map(solid_rows, lay_out(page).grids)) if page.words else 0


def _lines(words: list[Word], verticals: RuleIndex) -> list[Row]:
    return cut_lines(group_lines(word for word in words if not word.sideways), verticals)


def _ruled_grids(page: Page) -> tuple[list[Grid], list[Word]]:
    """Return the grids that rules settle, and the words that are left."""
    grids, loose = [], page.words
    frames = find_frames(page.horizontals, page.verticals)
    # Inner frames first: a border round the page must not swallow its tables.
    for frame in sorted(frames, key=lambda f: (f.xs[-1] - f.xs[0]) * (f.ys[-1] - f.ys[0])):
        left, right = frame.xs[0], frame.xs[-1]
        top, bottom = _ruled_extent(frame, loose)
        inside: list[Word] = []
        outside: list[Word] = []
        for word in loose:
            within = left <= word.x < right and top <= word.y < bottom
            (inside if within else outside).append(word)
        if outside:
            inside, outside = _with_overflow(inside, outside, top, bottom)
        grid = ruled_grid(frame, inside) if inside else None
        if grid and len(grid.columns) > 1:
            grids.append(grid)
            loose = outside
    return grids, loose


def _with_overflow(
    inside: list[Word], outside: list[Word], top: float, bottom: float
) -> tuple[list[Word], list[Word]]:
    """Count in the words by which a cell's text runs out past the side of the frame."""
    remaining: list[Word] = []
    for word in outside:
        continues = (
            top <= word.y < bottom
            and not is_value(word.text)
            and any(
                abs(other.y - word.y) < 1
                and overlap((other.left, other.right), (word.left, word.right)) > -0.5 * word.size
                for other in inside
            )
        )
        (inside if continues else remaining).append(word)
    return inside, remaining


def _ruled_extent(frame: Frame, words: list[Word]) -> tuple[float, float]:
    """Leave out a plain box of many lines that touches the grid: a chart, notes, unruled rows."""
    verticals = RuleIndex(frame.verticals)

    def is_plain_box(top: float, bottom: float) -> bool:
        if len(verticals.passing((top + bottom) / 2)) > 2:
            return False
        return len(group_lines(w for w in words if top <= w.y < bottom)) > MAX_LINES_IN_TITLE

    ys = frame.ys
    if len(ys) < 3 or len({rule.position for rule in frame.verticals}) <= 2:
        return ys[0], ys[-1]
    top = ys[1] if is_plain_box(ys[0], ys[1]) else ys[0]
    return top, ys[-2] if is_plain_box(ys[-2], ys[-1]) else ys[-1]


def _is_part_of_larger_table(grid: Grid, lines: list[Row]) -> bool:
    """Say whether the rules cover only some of a table's columns, or only a strip of its rows."""
    beside = [line for line in lines if grid.top < (line.top + line.bottom) / 2 < grid.bottom]
    if len(beside) >= MIN_SHARE_OF_ROWS_BESIDE * len(grid.rows):
        return True
    if any(is_value(piece.text) for line in beside for piece in line.pieces):
        return len(beside) > 1 or is_table_line(beside[0])
    ruled_rows = sum(row.has_values for row in grid.rows)
    if ruled_rows > MAX_ROWS_IN_STRIP:
        return False
    # A heading may end in a number.
    heading_size = HEADING_SCALE * grid.rows[-1].size
    unruled = [line for line in lines if is_table_line(line) and line.size < heading_size]
    return len(unruled) > max(ruled_rows, 1) and any(
        max(line.top - grid.bottom, grid.top - line.bottom) < MAX_GAP_TO_STRIP * line.size
        for line in unruled
    )

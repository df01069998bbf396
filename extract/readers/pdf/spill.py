"""A sheet too wide for its paper prints its last columns on pages of their own. Put them back."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from extract.readers.pdf.lines import group_lines
from extract.readers.pdf.page import Page, Rule, Word
from extract.readers.pdf.text import is_value

MAX_HEADER_LINES = 6
MIN_LINES = 3
MAX_ROW_SHIFT = 1.5  # In points.
MAX_BLANK_LAST_ROWS = 3

PageAt = Callable[[int], Page]


def join_spilled(count: int, page_at: PageAt, right_to_left: bool) -> Iterator[Page]:
    """Set each page of figures with no labels beside the page whose rows it continues."""
    # Each page of the result, as the index of its first page and those of its spilled ones.
    groups: list[list[int]] = []
    for only_figures, run in groupby(range(count), lambda at: _has_only_figures(page_at(at))):
        indexes = list(run)
        if only_figures and (length := _strip_length(groups, indexes, page_at)):
            for at, group in enumerate(groups[-length:]):
                group += indexes[at::length]
        else:
            groups += [[index] for index in indexes]
    for group in groups:
        first, *spilled = map(page_at, group)
        yield _side_by_side(first, spilled, right_to_left) if spilled else first


def _has_only_figures(page: Page) -> bool:
    """Say whether all the page's letters stand in a header above its figures."""
    first = min((word.top for word in page.words if is_value(word.text)), default=None)
    if first is None:
        return False
    if any(word.bottom > first and word.text[0].isalpha() for word in page.words):
        return False
    return len(group_lines(w for w in page.words if w.bottom <= first)) <= MAX_HEADER_LINES


def _strip_length(before: list[list[int]], strips: list[int], page_at: PageAt) -> int:
    """Return how many pages the sheet runs down, or 0 if the rows do not line up."""
    if sum(len(group_lines(page_at(index).words)) for index in strips) < MIN_LINES:
        return 0
    for length in range(min(len(strips), len(before)), 0, -1):
        firsts = before[-length:]
        if len(strips) % length or any(len(group) > 1 for group in firsts):
            continue
        if all(
            _rows_line_up(
                page_at(firsts[at % length][0]), page_at(index), is_last=(at + 1) % length == 0
            )
            for at, index in enumerate(strips)
        ):
            return length
    return 0


def _rows_line_up(first: Page, spilled: Page, is_last: bool) -> bool:
    if (first.width, first.turns) != (spilled.width, spilled.turns):
        return False
    rows = [line[0].y for line in group_lines(first.words)]
    lines = [line for line in group_lines(spilled.words) if any(is_value(w.text) for w in line)]
    nearest = [bisect_left(rows, line[0].y - MAX_ROW_SHIFT) for line in lines]
    missed = sum(
        row == len(rows) or rows[row] > line[0].y + MAX_ROW_SHIFT
        for row, line in zip(nearest, lines, strict=True)
    )
    # Rows of one height line up on any two full pages; where the last page ends tells sheets apart.
    ends_together = len(rows) - 1 - nearest[-1] <= MAX_BLANK_LAST_ROWS
    return 4 * missed <= len(lines) and (ends_together or not is_last)


def _side_by_side(first: Page, spilled: Sequence[Page], right_to_left: bool) -> Page:
    words, across, down = list(first.words), list(first.horizontals), list(first.verticals)
    titles = {_signature(line) for line in group_lines(first.words)}
    for count, page in enumerate(spilled, start=1):
        shift = count * first.width * (-1 if right_to_left else 1)
        runs = 1 + max(word.run or 0 for word in words)
        for line in group_lines(page.words):
            if _signature(line) in titles and not any(is_value(word.text) for word in line):
                continue
            words += [
                replace(
                    word,
                    left=word.left + shift,
                    right=word.right + shift,
                    run=None if word.run is None else word.run + runs,
                )
                for word in line
            ]
        across += [Rule(y, start + shift, end + shift) for y, start, end in page.horizontals]
        down += [Rule(x + shift, start, end) for x, start, end in page.verticals]
    numbers = [page.number for page in spilled]
    return replace(first, words=words, horizontals=across, verticals=down, spilled=numbers)


def _signature(line: list[Word]) -> tuple[tuple[str, int, int], ...]:
    return tuple((word.text, round(word.x), round(word.y)) for word in line)

"""Running headers and footers, told by what repeats from page to page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from extract.contracts.normalized import Margin
from extract.readers.pdf.blocks import HEADING_SCALE
from extract.readers.pdf.layout import PageLayout
from extract.readers.pdf.lines import group_lines
from extract.readers.pdf.merge import reads_alike
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.rules import RuleIndex
from extract.readers.pdf.text import has_thousands_mark, is_value, is_year

MARGIN_SHARE = 0.15
MAX_LINES = 3
MAX_LINES_IN_HEADER = 4
MAX_RULES_IN_A_BORDER = 2
POSITION_STEP = 6  # In points.
FACING_PAGES = 2  # Odd and even pages may each have a header of their own.
_NUMBER = re.compile(r"\d+")
_TIMESTAMP = re.compile(r"\d\d?:\d\d|\d\d?[./]\d\d?[./]\d{2,4}")
_PAGE_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


def find_running_lines(pages: Iterable[Page]) -> dict[int, set[int]]:
    """Find the lines that count pages, stamp the time or repeat at the foot, for `set_aside`.

    Other lines that repeat at the top may be a table's header, and are left to the merge.
    """
    places: dict[tuple[object, ...], list[tuple[int, int]]] = defaultdict(list)
    for index, page in enumerate(pages):
        for at, line in enumerate(_margin_lines(page)):
            for key in _keys(page, line):
                places[key].append((index, at))
    found: dict[int, set[int]] = defaultdict(set)
    for repeats in places.values():
        if len({index for index, _ in repeats}) > 1:
            for index, at in repeats:
                found[index].add(at)
    return found


def _keys(page: Page, line: list[Word]) -> Iterator[tuple[object, ...]]:
    """Yield what a running line would have in common with its like on other pages."""
    text = " ".join(word.text for word in line)
    values = [word for word in line if is_value(word.text) and word.text != "-"]
    if has_thousands_mark(text) or len(values) > 3:
        return
    numbers = _NUMBER.findall(text)
    shape = (round(line[0].y / POSITION_STEP), _NUMBER.sub("#", text))
    at_foot = line[0].y > page.height / 2
    if (at_foot and not values) or (_TIMESTAMP.search(text) and len(line) < 9):
        yield *shape, *numbers
    if numbers and (at_foot or not _is_heading(page, line)):
        for at, number in enumerate(numbers):
            if len(number) <= 4 and not is_year(number):
                yield *shape, int(number) - page.number, *numbers[:at], *numbers[at + 1 :]


def _is_heading(page: Page, line: list[Word]) -> bool:
    """Chapters that take a page each count up as the pages do."""
    large = HEADING_SCALE * page.body_size
    is_prominent = all(word.bold or word.size >= large for word in line)
    numbers = [int(word.text) for word in line if word.text.isdecimal()]
    has_letters = any(word.text[0].isalpha() for word in line)
    return is_prominent and has_letters and not (page.number in numbers and len(numbers) > 1)


def set_aside(page: Page, running: set[int]) -> Page:
    if not running:
        return page
    verticals = RuleIndex(page.verticals)
    # A line that rules divide is a table's row, whatever it says.
    margin = _margin_lines(page)
    # Short tables may end two pages alike, but a footer has no table's row under it.
    last_row = max(
        (line[0].y for at, line in enumerate(margin) if at not in running and _is_row(line)),
        default=0,
    )
    lines = [
        line
        for at, line in enumerate(margin)
        if at in running
        and not page.height / 2 < line[0].y < last_row
        and not verticals.between(line[0].x, line[-1].x, line[0].y)
        and len(verticals.passing(line[0].y)) <= MAX_RULES_IN_A_BORDER
    ]
    gone = {id(word) for line in lines for word in line}
    return replace(page, words=[w for w in page.words if id(w) not in gone], running=lines)


def _is_row(line: list[Word]) -> bool:
    """Words, and a figure that stands well apart from them."""
    first, second = (*sorted(line, key=lambda word: word.left), line[0])[:2]
    has_letters = any(word.text[0].isalpha() for word in line)
    return has_letters and is_value(first.text) and second.left - first.right > first.size


def _margin_lines(page: Page) -> list[list[Word]]:
    top, bottom = MARGIN_SHARE * page.height, (1 - MARGIN_SHARE) * page.height
    low = [word for word in page.words if word.top > bottom and not word.sideways]
    # A short table's heading and header may stand this low, but a footer has no amounts under it.
    last_amount = max((word.top for word in low if has_thousands_mark(word.text)), default=0)
    return [
        *group_lines([w for w in page.words if w.bottom < top and not w.sideways])[:MAX_LINES],
        *group_lines([word for word in low if word.bottom > last_amount])[-MAX_LINES:],
    ]


def without_page_number(text: str) -> str:
    return _PAGE_NUMBER.sub("#", text)


class Margins:
    """Gathers the lines at the pages' edges, and keeps those that a page nearby has too."""

    def __init__(self) -> None:
        self._lines: dict[int, list[Margin]] = defaultdict(list)
        self._running: set[int] = set()
        self._scanned: set[int] = set()

    def add(self, layout: PageLayout) -> None:
        page = layout.page
        top = min([MARGIN_SHARE * page.height, *(grid.top + 1 for grid in layout.grids)])
        bottom = max([(1 - MARGIN_SHARE) * page.height, *(g.bottom - 1 for g in layout.grids)])
        lines = [
            line
            for line in layout.prose
            if any(map(str.isalpha, line.text)) or any(map(is_year, line.text.split()))
        ]
        header = [line for line in lines if line.bottom < top][:MAX_LINES_IN_HEADER]
        for line in header + [line for line in lines if line.top > bottom][-MAX_LINES:]:
            margin = Margin("header" if line in header else "footer", line.text, page.number)
            self._lines[page.number].append(margin)
            if line.running:
                self._running.add(id(margin))
        if page.is_scan:
            self._scanned.add(page.number)

    def repeated(self) -> list[Margin]:
        return [
            margin
            for number, margins in self._lines.items()
            for margin in margins
            if id(margin) in self._running or self._is_nearby(margin, number)
        ]

    def _is_nearby(self, margin: Margin, number: int) -> bool:
        is_scan = number in self._scanned
        return any(
            other.text == margin.text or (is_scan and reads_alike(other.text, margin.text))
            for near in range(number - FACING_PAGES, number + FACING_PAGES + 1)
            if near != number
            for other in self._lines.get(near, ())
            if other.edge == margin.edge
        )

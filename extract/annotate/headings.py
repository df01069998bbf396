"""What only the heading over a book's table may say of its lines: their chapter and their side."""

import re
from collections.abc import Iterator, Sequence

from extract.annotate.panels import Placed
from extract.annotate.wording import is_sentence, side_of
from extract.annotate.years import is_bare_year
from extract.contracts.normalized import Reading, Section
from extract.contracts.scoped import Panel, Side
from extract.store.chart_codes import is_chart_code
from extract.vocabulary import unknown_words

_MIN_CODED_HEADINGS = 3
# Tables that are merely numbered 1, 2, 3 meet the chart's codes far less often.
_MIN_SHARE_OF_CODED_HEADINGS = 0.8
_NUMBER = re.compile(r"(?<![\d,./])\d{2,7}(?![\d,/%]|\.\d)")


def title_lines(panel: Panel) -> list[str]:
    """Nearest first."""
    return [line for line in reversed(panel.title.split(" | ")) if line and not is_sentence(line)]


def bare_side(line: str) -> Side | None:
    """A chapter's name may have a side's word in it, as "sundry income" has, and yet no side."""
    return None if unknown_words(line) or any(_codes_in(line)) else side_of(line)


def sides_of_sections(reading: Reading) -> dict[str | None, Side]:
    """A heading that names only a side, such as a part's title page, holds until the next one."""
    sides: dict[str | None, Side] = {}
    side = None
    for section in reading.sections:
        if side := bare_side(section.title) or side:
            sides[section.section_id] = side
    return sides


def read_codes(tables: Sequence[Sequence[Placed]], reading: Reading) -> None:
    """Give `heading_code` to like tables whose rows print a kind or no code, if most have one."""
    sections = {section.section_id: section for section in reading.sections}
    items = [item for table in tables for item in table]
    codes = [_heading_code(item, sections) for item in items]
    headed = [code for code, item in zip(codes, items, strict=True) if code or item.panel.title]
    found = list(filter(None, headed))
    if len(set(found)) >= _MIN_CODED_HEADINGS and (
        len(found) >= _MIN_SHARE_OF_CODED_HEADINGS * len(headed)
    ):
        for item, code in zip(items, codes, strict=True):
            item.panel.heading_code = code


def _heading_code(item: Placed, sections: dict[str, Section]) -> str | None:
    lines = [column.header for column in item.panel.columns if column.role == "label"]
    lines += title_lines(item.panel)
    section = sections.get(item.table.section_id or "")
    for _ in sections:  # Another program's sections may be each other's parents.
        if section is None:
            break
        lines.append(section.title)
        section = sections.get(section.parent_id or "")
    return next((code for line in lines for code in _codes_in(line)), None)


def _codes_in(line: str) -> Iterator[str]:
    return (n for n in _NUMBER.findall(line) if is_chart_code(n[:2]) and not is_bare_year(n))

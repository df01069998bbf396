"""The columns of figures that a layout prints, and the header above them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from generator.budget import Budget, Line
from generator.grid import Cell, Figure, Row
from generator.layout import Layout
from generator.wording import Words, year_text

Measure = Callable[[Line], float | None]


@dataclass(frozen=True)
class Column:
    name: str
    year: str
    measure: Measure
    holds: Literal["money", "posts", "rate", "tag"] = "money"
    base: Measure | None = None  # What a rate is a percentage of.
    has_agorot: bool = False
    is_target: bool = False
    in_shekels: bool = False  # Whatever the unit of the other columns.

    def figure(self, lines: Sequence[Line], layout: Layout) -> Figure | None:
        """Return what this column prints for one line, or for the total of several."""
        total = _sum(self.measure, lines)
        if total is None:
            return None
        if self.base:
            base = _sum(self.base, lines)
            return Figure(round(100 * total / base, 1), 1, percent=True) if base else None
        if self.holds == "tag":
            return Figure(total) if len(lines) == 1 else None
        if self.holds == "posts":
            return Figure(round(total, 1), 1)
        sign = -1 if lines[0].side == layout.negated else 1
        decimals = 2 if self.has_agorot and layout.unit == "shekels" else 0
        unit = 1 if self.in_shekels else layout.shekels_per_unit
        return Figure(sign * round(total / unit, decimals), decimals)


def _sum(measure: Measure, lines: Sequence[Line]) -> float | None:
    values = [value for line in lines if (value := measure(line)) is not None]
    return sum(values) if values else None


def _budget(line: Line) -> int | None:
    return line.budget


def _prior(line: Line) -> int | None:
    return line.prior_budget


def _change(line: Line) -> int:
    return (line.budget or 0) - (line.prior_budget or 0)


def figure_columns(budget: Budget, layout: Layout, words: Words) -> list[Column]:
    now, last, older = (year_text(budget.year - back, layout.year_style) for back in range(3))
    target = Column(words["target"], now, _budget, is_target=True)
    prior = Column(words["budget"], last or words["prior_year"], _prior)
    years = [target, prior]
    if older:  # Headers with no years have no way to say "two years ago".
        years.append(Column(words["actual"], older, lambda line: line.actual, has_agorot=True))

    if layout.columns == "single":
        columns = [target]
    elif layout.columns == "export":
        columns = _export_columns(budget.step, now, words)
    elif layout.columns == "versions":
        updated = Column(words["updated"], now, _budget, is_target=True)
        original = Column(words["original"], now, _part_of_budget(budget.step, 0.92, 1.04))
        columns = [updated, original, prior]
    else:
        columns = years
    if layout.oldest_first:
        columns.reverse()
    if layout.columns == "change":
        columns.append(Column(words["change"], "", _change))
        columns.append(Column(words["change_rate"], "", _change, "rate", base=_prior))
    if layout.posts:
        posts = Column(words["posts"], now, lambda line: line.posts, "posts")
        columns.insert(len(columns) if layout.oldest_first else 0, posts)
    return columns


def _part_of_budget(step: int, least: float, most: float) -> Callable[[Line], int]:
    def measure(line: Line) -> int:
        # The same for a line and its contra entry, so that those still net to zero.
        scatter = (int(line.chapter_digits) + abs(line.budget or 0) // step) * 31 % 101 / 100
        return round((line.budget or 0) * (least + (most - least) * scatter) / step) * step

    return measure


def _export_columns(step: int, year: str, words: Words) -> list[Column]:
    """An accounting system's report after eight months: the annual budget comes last."""
    pro_rata = _part_of_budget(step, 8 / 12, 8 / 12)
    spent = _part_of_budget(step, 0.4, 0.8)
    committed = _part_of_budget(step, 0.1, 0)
    return [
        Column(words["pro_rata"], year, pro_rata),
        Column(words["actual"], year, spent),
        Column(words["commitments"], "", committed),
        Column(words["balance"], "", lambda line: pro_rata(line) - spent(line) - committed(line)),
        Column(words["rate"], "", spent, "rate", base=pro_rata),
        Column(words["annual"], year, _budget, is_target=True),
    ]


def header_rows(
    leading: Sequence[str], columns: Sequence[Column], layout: Layout, words: Words
) -> list[Row]:
    """Return the header over the `leading` text columns, the figures and any notes."""
    if layout.header == "absent":
        return []
    pairs = [(name, "") for name in leading]
    for column in columns:
        shows_unit = layout.unit == "thousands_in_header" and column.holds == "money"
        unit = words["thousands"] if shows_unit else ""
        pairs.append((column.name, f"{column.year} {unit}".strip()))
    if layout.notes:
        pairs.append((words["notes"], ""))

    if layout.header not in ("two_rows", "merged"):
        return [Row([_one_cell(name, rest, layout) for name, rest in pairs], bold=True)]
    upper = Row([name or None for name, _ in pairs], bold=True)
    lower = Row([rest or None for _, rest in pairs], bold=True)
    if layout.header == "merged":
        _merge_shared_words(upper, lower, len(leading), words)
    return [upper, lower] if any(lower.cells) else [upper]


def _one_cell(name: str, rest: str, layout: Layout) -> Cell:
    if layout.header == "letter_spaced":
        name = "   ".join(" ".join(word) for word in name.split())
    text = f"{name} {rest}".strip()
    return (" ".join(text.split()[::-1]) if layout.header == "reversed_words" else text) or None


def _merge_shared_words(upper: Row, lower: Row, first: int, words: Words) -> None:
    """Write "budget" once over neighbouring budget columns, and what tells them apart below."""
    shared = words["budget"]
    positions = range(first, len(upper.cells))
    for shares, group in groupby(positions, lambda at: shared in str(upper.cells[at]).split()):
        run = list(group)
        if not shares or len(run) < 2:
            continue
        for at in run:
            own = str(upper.cells[at]).replace(shared, "").replace("הצעת", "הצעה")
            rest = f"{own} {lower.cells[at] or ''}"
            lower.cells[at] = " ".join(rest.split()) or words["this_year"]
            upper.cells[at] = None
        upper.cells[run[0]] = shared
        upper.spans[run[0]] = len(run)

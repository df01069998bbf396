"""Arrange one side's lines under headings and totals, before any figure is printed."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.budget import Line, grouped
from generator.grid import RowRole
from generator.layout import Layout
from generator.reference import chart_labels
from generator.wording import Words

# The lengths of the chart codes that get a subtotal, outermost first.
_SUBTOTAL_LEVELS = {
    "below": (2,),
    "above": (1, 2),
    "nested": (1, 2, 3),
    "unlabelled": (2,),
    "running": (1,),
}


@dataclass(frozen=True)
class Entry:
    """A row to be: it prints the sum of its lines, and a heading has none."""

    role: RowRole
    label: str
    lines: tuple[Line, ...] = ()
    chapter_digits: str = ""  # Printed by a heading whose items give only their kind.


def outline(lines: tuple[Line, ...], layout: Layout, words: Words) -> list[Entry]:
    side_name = words[lines[0].side]
    levels = _SUBTOTAL_LEVELS.get(layout.totals, ())
    if layout.accounts == "uncoded":  # Its lines are the three-digit codes themselves.
        levels = tuple(level for level in levels if level < 3)
    body = _subtotalled(lines, levels, lines, layout, words)
    total = Entry("total", f"{words['total']} {side_name}", lines)
    if layout.totals == "above":
        return [total, *body]
    heading = Entry("heading", side_name)
    return [heading, *body] if layout.totals in ("none", "elsewhere") else [heading, *body, total]


def _subtotalled(
    lines: tuple[Line, ...],
    levels: Sequence[int],
    side_lines: tuple[Line, ...],
    layout: Layout,
    words: Words,
) -> list[Entry]:
    if not levels:
        return _leaves(lines, layout)
    entries: list[Entry] = []
    for code, members in grouped(lines, levels[0]).items():
        name = chart_labels()[code]
        body = _subtotalled(members, levels[1:], side_lines, layout, words)
        if layout.totals == "above":
            # Where lines have accounts, a bold row without one needs no word to be a total.
            label = name if layout.prints_codes else f"{words['total']} {name}"
            entries += [Entry("total", label, members), *body]
        elif layout.totals == "unlabelled":
            entries += [*body, Entry("total", "", members)]
        elif layout.totals == "nested" and layout.prints_codes:
            entries += [*body, Entry("total", f"{code} {words['total']}", members)]
        else:
            entries += [*body, Entry("total", f"{words['total']} {name}", members)]
        so_far = side_lines[: side_lines.index(members[-1]) + 1]
        if layout.totals == "running" and len(members) < len(so_far) < len(side_lines):
            entries.append(Entry("total", f"{words['total']} {words['running']}", so_far))
    return entries


def _leaves(lines: tuple[Line, ...], layout: Layout) -> list[Entry]:
    labels = chart_labels()
    if layout.accounts == "uncoded":
        return [Entry("leaf", labels[code], group) for code, group in grouped(lines, 3).items()]
    if layout.accounts != "under_heading":
        return [Entry("leaf", line.label, (line,)) for line in lines]
    entries = []
    for code, members in grouped(lines, 6).items():
        entries.append(Entry("heading", labels[code], chapter_digits=members[0].chapter_digits))
        entries += [Entry("leaf", line.label.split(" - ")[-1], (line,)) for line in members]
    return entries

"""Charts over the years, drawn by pygal as inline SVG. The site's stylesheet colours them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import pygal  # type: ignore[import-untyped]
from markupsafe import Markup
from pygal.style import Style  # type: ignore[import-untyped]

WIDTH, HEIGHT, FONT_SIZE = 420, 230, 14
MAX_UPRIGHT_LABELS, MOST_STEPS = 7, 5
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Mark:
    value: float
    hint: str
    classes: str = ""


Series = Mapping[int, Mark]


def _point(mark: Mark | None) -> dict[str, object] | None:
    if mark is None:
        return None
    return {
        "value": mark.value,
        "tooltip": _NOT_IN_XML.sub(" ", mark.hint),
        "node": {"class": f"mark {mark.classes}"},
    }


def _ticks(values: Sequence[float]) -> list[float]:
    """Round steps from zero that enclose the values. pygal's own stop short of the highest."""
    low, high = min(0, *values), max(0, *values)
    least = (high - low or 1) / MOST_STEPS
    power = 10 ** floor(log10(least))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
    return [step * each for each in range(floor(low / step), ceil(high / step) + 1)]


def _draw(
    kind: Any, title: str, series: Sequence[Series], write: Callable[[float], str], **own: object
) -> Markup | None:
    """Time runs from the left in both languages, and a year with no figure keeps its place."""
    given = {year for each in series for year in each}
    if len(given) < 2:
        return None
    years = range(min(given), max(given) + 1)
    sizes = ("label_font_size", "major_label_font_size", "value_font_size")
    chart = kind(
        width=WIDTH,
        height=HEIGHT,
        style=Style(**dict.fromkeys(sizes, FONT_SIZE)),
        classes=("chart",),
        css=(),
        js=(),
        show_legend=False,
        disable_xml_declaration=True,
        value_formatter=write,
        margin=6,
        margin_right=14,
        y_labels=_ticks([mark.value for each in series for mark in each.values()]),
        truncate_label=-1,
        show_minor_x_labels=False,
        **own,
    )
    chart.x_labels = [str(year) for year in years]
    chart.x_labels_major = chart.x_labels[:: -1 - (len(years) - 1) // MAX_UPRIGHT_LABELS]
    for each in series:
        chart.add("", [_point(each.get(year)) for year in years], allow_interruptions=True)

    def inline(root: Any) -> Any:
        """Without pygal's own script and styles, which the page's policy would refuse."""
        for parent in list(root.iter()):
            for child in list(parent):
                is_comment = not isinstance(child.tag, str)
                is_own_title = parent is root and child.tag == "title"
                if is_comment or is_own_title or child.tag in ("defs", "desc"):
                    parent.remove(child)
        del root.attrib["id"]
        root.attrib.update({"role": "img", "aria-label": _NOT_IN_XML.sub(" ", title)})
        return root

    chart.add_xml_filter(inline)
    return Markup(chart.render())


def columns(title: str, series: Sequence[Series], write: Callable[[float], str]) -> Markup | None:
    return _draw(pygal.Bar, title, [each for each in series if each], write, rounded_bars=2)


def lines(title: str, series: Sequence[Series], write: Callable[[float], str]) -> Markup | None:
    """The stylesheet colours the first line as `first`, and a second as `second`."""
    return _draw(pygal.Line, title, series, write, include_x_axis=True, dots_size=3.5)

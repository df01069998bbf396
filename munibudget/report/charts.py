"""Native charts, drawn from the cells of the report's own tables."""

from math import ceil
from typing import Any

from munibudget.report.chapters import Largest
from munibudget.report.sheet import INK, QUIET, RULE, Sheet

PIXELS_A_DIGIT, PIXELS_BETWEEN, PIXELS_A_ROW = 7, 5, 20
EARLIER, OFFICIAL = "#A9BCD0", "#D9822B"
# Below this, an axis may step by less than a million.
SMALL_BUDGET = 60_000_000
_FONT = {"name": "Arial", "size": 9, "color": QUIET}
_AMOUNT_AXIS = {
    "num_format": "#,##0,,",
    "num_font": _FONT,
    "line": {"none": True},
    "major_gridlines": {"visible": True, "line": {"color": RULE}},
}


def add_chapters_chart(sheet: Sheet, side: str, largest: Largest, names: list[str]) -> None:
    """`names` are this budget's and the earlier one's."""
    chart = sheet.book.workbook.add_chart({"type": "bar"})
    drawn = zip(names, (largest.amounts, largest.previous), (INK, EARLIER), strict=False)
    for name, cells, colour in drawn:
        if cells:
            series = {"name": name, "categories": largest.labels, "values": cells, "gap": 50}
            chart.add_series(series | {"fill": {"color": colour}})
    chart.set_y_axis({"reverse": True, "num_font": _FONT, "label_position": "low"})
    halves = {"num_format": "0.0,,"} if largest.total.amount < SMALL_BUDGET else {}
    chart.set_x_axis(_AMOUNT_AXIS | halves | {"reverse": sheet.book.is_rtl})
    _place(sheet, chart, sheet.words(f"chart.{side}"), 100 + 24 * largest.count)


def add_years_chart(sheet: Sheet, first: int, last: int, columns: dict[str, int]) -> None:
    """Each column is a series of its own, so a plan is never joined to an actual."""
    chart = sheet.book.workbook.add_chart({"type": "column"})
    for (name, index), colour in zip(columns.items(), (INK, OFFICIAL), strict=False):
        chart.add_series(
            {
                "name": name,
                "categories": [sheet.name, first, 0, last, 0],
                "values": [sheet.name, first, index, last, index],
                "fill": {"color": colour},
                "gap": 60,
            }
        )
    chart.set_x_axis({"num_font": _FONT})
    chart.set_y_axis(_AMOUNT_AXIS | {"min": 0})
    _place(sheet, chart, sheet.words("chart.years"), 320)


def _place(sheet: Sheet, chart: Any, title: str, height: int) -> None:
    chart.set_title({"name": title, "name_font": _FONT | {"size": 11, "color": INK, "bold": True}})
    chart.set_legend({"position": "bottom", "font": _FONT})
    chart.set_chartarea({"border": {"color": RULE}})
    chart.set_size(
        {
            "width": sum(PIXELS_A_DIGIT * width + PIXELS_BETWEEN for width in sheet.widths)
            - 2 * PIXELS_BETWEEN,
            "height": height,
        }
    )
    sheet.worksheet.insert_chart(sheet.row, 0, chart, {"y_offset": 8, "description": title})
    sheet.row += ceil((height + 8) / PIXELS_A_ROW)

"""Placing boxes as near as they can be to where they belong, with none over another."""

from collections.abc import Sequence

import numpy as np

Point = tuple[float, float]
Size = tuple[float, float]

GRID_STEP = 2


def spread(wanted: Sequence[tuple[Point, Size]], width: int, height: int) -> list[Point]:
    """The boxes' centres within a frame. Each in turn takes the nearest free point of a grid."""
    xs, ys = np.arange(0, width, GRID_STEP), np.arange(0, height, GRID_STEP)
    placed: list[tuple[Point, Size]] = []
    for (x, y), (wide, high) in wanted:
        across = np.where((xs < wide / 2) | (xs > width - wide / 2), np.inf, (xs - x) ** 2)
        down = np.where((ys < high / 2) | (ys > height - high / 2), np.inf, (ys - y) ** 2)
        cost = np.add.outer(across, down)
        for (other_x, other_y), (other_wide, other_high) in placed:
            columns = _within(other_x, (wide + other_wide) / 2)
            cost[columns, _within(other_y, (high + other_high) / 2)] = np.inf
        column, row = np.unravel_index(cost.argmin(), cost.shape)
        placed.append(((float(xs[column]), float(ys[row])), (wide, high)))
    return [centre for centre, _ in placed]


def _within(centre: float, reach: float) -> slice:
    """The points of the grid that are less than `reach` from `centre`."""
    first = (centre - reach) // GRID_STEP + 1
    return slice(max(int(first), 0), int(-(-(centre + reach) // GRID_STEP)))

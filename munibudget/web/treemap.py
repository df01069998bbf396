"""Treemap tiles. They are links in HTML, so their text wraps and the keyboard reaches them."""

from collections.abc import Sequence
from dataclasses import dataclass

import squarify  # type: ignore[import-untyped]

# The stylesheet gives the box the same ratio.
WIDTH, HEIGHT = 4, 3
# Smaller tiles could be neither seen nor pressed, so they share one.
SMALLEST_SHARE = 0.002


@dataclass(frozen=True)
class Tile:
    label: str
    amount: float
    url: str | None
    classes: str = ""


def _places(sizes: Sequence[float]) -> list[str]:
    boxes = squarify.squarify(squarify.normalize_sizes(sizes, WIDTH, HEIGHT), 0, 0, WIDTH, HEIGHT)
    extents = {"x": WIDTH, "y": HEIGHT, "dx": WIDTH, "dy": HEIGHT}
    return [
        "".join(f"--{key}:{box[key] / whole:.3%};" for key, whole in extents.items())
        for box in boxes
    ]


def lay_out(tiles: Sequence[Tile], gross: float, rest_label: str) -> list[tuple[Tile, str]]:
    """Each tile with the CSS variables that place it. Together they make up `gross`.

    An offset has no area, so `gross` is the sum without offsets, and the page must name them.
    """
    shown = [tile for tile in tiles if tile.amount > SMALLEST_SHARE * gross]
    shown.sort(key=lambda tile: -tile.amount)
    if not shown:
        return []
    if (rest := gross - sum(tile.amount for tile in shown)) >= 1:
        shown.append(Tile(rest_label, rest, None, "remainder"))
        shown.sort(key=lambda tile: -tile.amount)
    return list(zip(shown, _places([tile.amount for tile in shown]), strict=True))

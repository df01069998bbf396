"""The map with its controls. Zooming is a link, so it needs no script."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from munibudget.web.context import Link, Visit
from munibudget.web.maps import MOST_NAMED, Spot
from munibudget.web.parameters import Home, RankingPage
from munibudget.web.records.catalog import Authority

_ARROWS = {"west": "←", "north": "↑", "south": "↓", "east": "→"}


@dataclass(frozen=True)
class MapPanel:
    svg: Markup
    caption: str
    legend: Sequence[tuple[str, str]]
    hint: str
    # Each with its arrow.
    moves: list[tuple[str, Link]]
    zoom_out: str | None
    # For the keyboard: a form that zooms to any of these.
    places: list[Authority]
    near: int | None
    action: str
    kept: dict[str, object]


def map_panel(
    visit: Visit,
    spots: Sequence[Spot],
    path: str,
    asked: Home | RankingPage,
    caption: str,
    legend: Sequence[tuple[str, str]],
) -> MapPanel | None:
    language, kept = visit.language, {"like": visit.mine} | asked.chosen(near=None)
    whole = visit.link(path, **kept)

    def zoom_url(muni_id: int) -> str:
        return f"{whole}{'&' if '?' in whole else '?'}near={muni_id}#map"

    drawn = visit.atlas.draw(spots, visit.catalog.authorities.values(), asked.near, zoom_url)
    if drawn is None:
        return None
    can_zoom = len(spots) > MOST_NAMED
    return MapPanel(
        drawn.svg,
        caption,
        legend,
        "" if drawn.is_named else language.say("map.tap"),
        [
            (_ARROWS[heading], Link(language.say(f"map.{heading}"), zoom_url(muni_id)))
            for heading, muni_id in drawn.beyond.items()
        ],
        f"{whole}#map" if can_zoom and drawn.is_named else None,
        sorted((spot.authority for spot in spots), key=language.name) if can_zoom else [],
        asked.near,
        f"{language.link(path)}#map",
        kept,
    )

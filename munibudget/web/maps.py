"""The map, in SVG, from the authorities' own points and areas. It needs no tiles and no script.

A few authorities are drawn with their names, each on a target of its own that a finger can hit.
More are drawn as the whole country, where a tap zooms in on the few around it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape
from itertools import groupby

from markupsafe import Markup

from munibudget.web.boundaries import Areas, Ring
from munibudget.web.placing import Point, spread
from munibudget.web.records.catalog import Authority
from munibudget.web.shores import SEAS

# Israel's extent in degrees. Over so small an area a plain projection keeps shapes.
WEST, EAST, SOUTH, NORTH = 34.15, 35.98, 29.42, 33.4
UNITS_PER_DEGREE = 2000
_LONGITUDE_SCALE = math.cos(math.radians((SOUTH + NORTH) / 2))
UNITS_PER_KM = UNITS_PER_DEGREE / 111
SMALL_AREA_KM = 7  # A narrower area also gets a dot, since it could not be seen alone.
NARROWEST_VIEW_KM = 12

# In CSS pixels, on a phone.
WIDTH, COUNTRY_HEIGHT, LOWEST_VIEW, TALLEST_VIEW, MARGIN = 320, 680, 380, 560, 44
DOT, NAMED_DOT = 3.6, 7
TARGET_WIDTH, TARGET_HEIGHT, LETTER_WIDTH, NAME_LETTERS = 44, 36, 6.8, 16
MOST_NAMED = 18
DIRECTIONS = {"west": (-1, 0), "north": (0, -1), "south": (0, 1), "east": (1, 0)}


def project(longitude: float, latitude: float) -> tuple[int, int]:
    return (
        round((longitude - WEST) * _LONGITUDE_SCALE * UNITS_PER_DEGREE),
        round((NORTH - latitude) * UNITS_PER_DEGREE),
    )


@dataclass(frozen=True)
class Spot:
    """An authority that the map has something to say about."""

    authority: Authority
    name: str
    hint: str
    classes: str
    url: str


@dataclass(frozen=True)
class Map:
    svg: Markup
    is_named: bool
    # Where some spots are out of view: the nearest of them in each direction.
    beyond: dict[str, int]


@dataclass(frozen=True)
class _View:
    centre: Point
    scale: float
    height: int

    def pixel(self, point: Point) -> Point:
        return (
            WIDTH / 2 + (point[0] - self.centre[0]) * self.scale,
            self.height / 2 + (point[1] - self.centre[1]) * self.scale,
        )

    def svg(self, classes: str, areas: Iterable[str], marks: Iterable[str]) -> Markup:
        left, top = self.pixel((0, 0))
        return Markup(
            f'<svg class="map {classes}" viewBox="0 0 {WIDTH} {self.height}">'
            f'<g aria-hidden="true" transform="translate({left:.1f} {top:.1f}) '
            f'scale({self.scale:.5f})"><use class="seas" href="/map.svg#seas"/>'
            f'<use class="land" href="/map.svg#land"/>{"".join(areas)}</g>'
            f"{''.join(marks)}</svg>"
        )


_EXTENT = project(EAST, SOUTH)
_COUNTRY = _View((_EXTENT[0] / 2, _EXTENT[1] / 2), COUNTRY_HEIGHT / _EXTENT[1], COUNTRY_HEIGHT)


def _view_of(points: Sequence[Point]) -> _View:
    xs, ys = zip(*points, strict=True)
    wide, high = (max(max(each) - min(each), NARROWEST_VIEW_KM * UNITS_PER_KM) for each in (xs, ys))
    scale = min((WIDTH - 2 * MARGIN) / wide, (TALLEST_VIEW - 2 * MARGIN) / high)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return _View(centre, scale, max(round(high * scale) + 2 * MARGIN, LOWEST_VIEW))


def _points(authorities: Iterable[Authority]) -> dict[int, Point]:
    return {
        each.muni_id: project(each.longitude, each.latitude)
        for each in authorities
        if each.longitude is not None and each.latitude is not None
    }


@lru_cache(maxsize=1)
def _country_dots(points: tuple[tuple[int, Point], ...]) -> dict[int, Point]:
    """No dot covers another, so the one under the pointer is the one meant."""
    wanted = [(_COUNTRY.pixel(point), (2 * DOT, 2 * DOT)) for _, point in points]
    return dict(zip(dict(points), spread(wanted, WIDTH, COUNTRY_HEIGHT), strict=True))


def _outline(ring: Ring) -> str:
    points = (point for point, _ in groupby(project(*point) for point in ring))
    return "M" + " ".join(f"{x},{y}" for x, y in points) + "Z"


def _breadth_km(rings: list[Ring]) -> float:
    """The side of a square with the area of the largest ring, by the shoelace formula."""
    doubled_areas = (
        abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, ring[1:] + ring[:1], strict=True)))
        for ring in rings
    )
    return math.sqrt(max(doubled_areas) / 2) * UNITS_PER_DEGREE / UNITS_PER_KM


def _link(spot: Spot, url: str, shape: str, *, is_tab_stop: bool = False) -> str:
    """Written here, since a template would take most of the page's time."""
    tab_stop = "" if is_tab_stop else ' tabindex="-1"'
    return (
        f'<a href="{escape(url)}" class="{escape(spot.classes)}"{tab_stop}>'
        f"<title>{escape(spot.hint)}</title>{shape}</a>"
    )


def _beyond(centre: Point, others: dict[int, Point]) -> dict[str, int]:
    nearest: dict[str, int] = {}
    for muni_id in sorted(others, key=lambda each: math.dist(centre, others[each])):
        x, y = others[muni_id][0] - centre[0], others[muni_id][1] - centre[1]
        heading = max((x * east + y * south, name) for name, (east, south) in DIRECTIONS.items())
        nearest.setdefault(heading[1], muni_id)
    return {name: nearest[name] for name in DIRECTIONS if name in nearest}


class Atlas:
    """The shapes stand in one file that the browser keeps, and each page only colours them."""

    def __init__(self, areas: Areas) -> None:
        self._outlines = {key: "".join(map(_outline, rings)) for key, rings in areas.items()}
        self._large = {key for key, rings in areas.items() if _breadth_km(rings) >= SMALL_AREA_KM}

    @cached_property
    def shapes(self) -> str:
        paths = "".join(
            f'<path id="m{muni_id}" fill-rule="evenodd" vector-effect="non-scaling-stroke" '
            f'd="{outline}"/>'
            for muni_id, outline in self._outlines.items()
        )
        seas = f'<path id="seas" d="{"".join(map(_outline, SEAS))}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg">{seas}<g id="land">{paths}</g></svg>'

    def draw(
        self,
        spots: Sequence[Spot],
        authorities: Iterable[Authority],
        near: int | None,
        zoom_url: Callable[[int], str],
    ) -> Map | None:
        points = _points(authorities)
        placed = {
            spot.authority.muni_id: spot for spot in spots if spot.authority.muni_id in points
        }
        if not placed:
            return None
        if len(placed) <= MOST_NAMED:
            return Map(self._named(placed, points), True, {})
        if near is None or near not in points:
            return Map(self._country(placed, points, zoom_url), False, {})
        by_distance = sorted(placed, key=lambda each: math.dist(points[each], points[near]))
        shown = {each: placed[each] for each in by_distance[:MOST_NAMED]}
        others = {each: points[each] for each in by_distance[MOST_NAMED:]}
        return Map(self._named(shown, points), True, _beyond(points[near], others))

    def _areas(self, spots: dict[int, Spot], url_of: Callable[[int], str]) -> list[str]:
        return [
            _link(spot, url_of(muni_id), f'<use href="/map.svg#m{muni_id}"/>')
            for muni_id, spot in spots.items()
            if muni_id in self._outlines
        ]

    def _country(
        self, spots: dict[int, Spot], points: dict[int, Point], zoom_url: Callable[[int], str]
    ) -> Markup:
        dots, marks = _country_dots(tuple(points.items())), []
        for muni_id, spot in spots.items():
            x, y = dots[muni_id]
            if muni_id not in self._large:
                dot = f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{DOT}"/>'
                marks.append(_link(spot, zoom_url(muni_id), dot))
        hidden = ['<g aria-hidden="true">', *marks, "</g>"]
        return _COUNTRY.svg("country", self._areas(spots, zoom_url), hidden)

    def _named(self, spots: dict[int, Spot], points: dict[int, Point]) -> Markup:
        view = _view_of([points[muni_id] for muni_id in spots])
        names = [
            spot.name if len(spot.name) <= NAME_LETTERS else f"{spot.name[: NAME_LETTERS - 1]}…"
            for spot in spots.values()
        ]
        widths = [max(TARGET_WIDTH, len(name) * LETTER_WIDTH + 8) for name in names]
        homes = [view.pixel(points[muni_id]) for muni_id in spots]
        rise = TARGET_HEIGHT / 2 - NAMED_DOT - 3  # The dot stands above the name.
        wanted = [
            ((x, y + rise), (width, TARGET_HEIGHT))
            for (x, y), width in zip(homes, widths, strict=True)
        ]
        places = spread(wanted, WIDTH, view.height)
        leaders, targets = [], []
        for spot, name, width, home, (x, y) in zip(
            spots.values(), names, widths, homes, places, strict=True
        ):
            if math.dist(home, (x, y - rise)) > 2 * NAMED_DOT:
                # A line from a small ring, where the authority really is.
                ring = f"M{home[0]:.0f},{home[1]:.0f}m-1.5,0a1.5,1.5 0 1 0 0,-.1m1.5,0"
                leaders.append(f"{ring}L{x:.0f},{y - rise:.0f}")
            shape = (
                f'<rect x="{x - width / 2:.1f}" y="{y - TARGET_HEIGHT / 2:.0f}" '
                f'width="{width:.1f}" height="{TARGET_HEIGHT}" rx="6"/>'
                f'<circle cx="{x:.0f}" cy="{y - rise:.0f}" r="{NAMED_DOT}"/>'
                f'<text x="{x:.0f}" y="{y + rise + 5:.0f}">{escape(name)}</text>'
            )
            targets.append(_link(spot, spot.url, shape, is_tab_stop=True))
        areas = self._areas(spots, lambda muni_id: spots[muni_id].url)
        return view.svg(
            "named", areas, [f'<path class="leader" d="{"".join(leaders)}"/>', *targets]
        )

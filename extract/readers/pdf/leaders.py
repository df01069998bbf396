"""Dots and dashes that lead the eye from a label to its figure."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from extract.readers.pdf.glyphs import String
from extract.readers.pdf.lines import MIN_SPACE

_LONG = r"[.·•․‥…_](?: ?[.·•․‥…_]){3,}|… ?…|[-–—]{6,}|(?<=\d)…|…(?=\d)"
# Beside a long label there is room for only a dot or two.
_SHORT = r"[.·_]{2,}|…|(?<!\S)[.·](?!\S)|(?<=,\d{3})[.·_](?!\d)|(?<!\d)[.·_](?=\d{1,3},\d{3})"
_LONG_LEADER = re.compile(_LONG)
_ANY_LEADER = re.compile(f"{_LONG}|{_SHORT}")


def has_leaders(text: str) -> bool:
    return _LONG_LEADER.search(text) is not None


def cut_at_leaders(chain: list[String]) -> Iterator[list[String]]:
    """Yield what stands between the leaders, each part as a chain of its own."""
    glyphs = sorted((glyph, at) for at, string in enumerate(chain) for glyph in string.glyphs)
    text, offsets, right = "", [], glyphs[0][0][0]
    for (start, end, char), at in glyphs:
        text += " " * (start - right > MIN_SPACE * chain[at].size)
        offsets.append(len(text))
        text, right = text + char, end
    leaders = {at for found in _ANY_LEADER.finditer(text) for at in range(*found.span())}
    if not leaders:
        yield chain
        return
    placed = zip(offsets, glyphs, strict=True)
    for is_leader, part in groupby(placed, lambda each: each[0] in leaders):
        if not is_leader:
            strings = groupby((glyph for _, glyph in part), lambda each: each[1])
            yield [replace(chain[at], glyphs=[g for g, _ in own]) for at, own in strings]

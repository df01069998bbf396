"""What a header of the CBS file means. The words themselves are in seeds/official/."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from extract.store.project_files import SEEDS_DIR

OFFICIAL_SEEDS = SEEDS_DIR / "official"

_UNSPOKEN = re.compile(r"[\"'`׳״’”\u0591-\u05bd\u05bf-\u05c7\u200e\u200f]")
_WORD = re.compile(r"[א-ת]+")
_BRACKETED = re.compile(r"\([^()]*\)")
# Prefixes (the, and, in, to, from) and vowel letters come and go from one edition to the next.
_PREFIXES = re.compile(r"^[הובלמי]+(?=..)")
_VOWEL_LETTERS = re.compile(r"(?<=.)[אוי]")

Words = frozenset[str]


@dataclass(frozen=True)
class Meaning:
    name: str
    # The header cells that say so, from the top.
    levels: Sequence[str]


def seed_rows(name: str) -> list[dict[str, str]]:
    with (OFFICIAL_SEEDS / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def measures() -> list[str]:
    return [row["measure"] for row in seed_rows("official_measure")]


@cache
def _stems(text: str) -> Words:
    words = _WORD.findall(_UNSPOKEN.sub("", text.replace("₪", " שח ")))
    return frozenset(_VOWEL_LETTERS.sub("", _PREFIXES.sub("", word)) for word in words)


@cache
def _phrases(concept: str) -> list[Words]:
    rows = seed_rows("official_words")
    return [_stems(row["phrase"]) for row in rows if row["concept"] == concept]


def says(text: str, concept: str) -> bool:
    return any(phrase <= _stems(text) for phrase in _phrases(concept))


def _gist(text: str) -> Words:
    """A header's words in any order, less those that add nothing, with one word for each side."""
    words = _stems(text).difference(*_phrases("filler"))
    for side in ("income", "expense"):
        if says(text, side):
            words = words.difference(*_phrases(side)) | {side}
    return words


@cache
def _wordings() -> dict[tuple[str, Words], str]:
    rows = seed_rows("official_headers")
    return {(row["after"], _gist(row["wording"])): row["meaning"] for row in rows}


@cache
def section_openers() -> frozenset[str]:
    """The totals under which one header, such as "local services", means two things."""
    return frozenset(after for after, _ in _wordings() if after)


def meaning_of(levels: Sequence[str], after: str) -> Meaning | None:
    """Read a column's header cells, given from the top. `after` is the last total before it.

    Every word must be accounted for, as most columns differ from a wanted one by a word or two.
    The reading with most levels wins: "education income" under "own income" is not all of it.
    """
    own = next((i for i in reversed(range(len(levels))) if _gist(levels[i])), None)
    if own is None or any("%" in text or says(text, "derived") for text in levels[own:]):
        return None
    for top in range(own + 1):
        gist = _gist(_BRACKETED.sub(" ", " ".join(levels[top:])))
        if name := _wordings().get((after, gist)) or _wordings().get(("", gist)):
            return Meaning(name, levels[top:])
    return None

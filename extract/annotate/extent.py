"""Tell from a wording that its table is one piece of the budget, or lacks one."""

import re
from functools import cache

from extract.annotate.wording import PUNCTUATION
from extract.authorities import seed_rows
from extract.vocabulary import concepts, unknown_words, words

_SO_MANY_OF = re.compile(r"(?<![\d./])\d ?(?:מ[-־ ]?|/|of) ?(?=\d(?![\d./]))")
_OUT_OF = "מתוך"
_FIRST = re.compile(r"\b(א|1|[AI]|ה?ראשו(ן|נה))\b")
# A piece that says what it holds, as "volume B: the regular budget", is judged by that.
_CONTENTS = frozenset({"regular", "development", "income", "expense", "staffing", "debt"})
# "Only" or "partial" beside one of these speaks of another column.
_OTHER_MATTERS = frozenset({"actual", "estimate", "posts", "staffing", "part_year"})
_RIGHTLY_LEFT_OUT = frozenset(
    {"development", "capital", "other_body", "posts", "conditional", "change", "before"}
)
_CHAPTERS_OF_EVERY_AUTHORITY = ("71", "81", "84")  # Sanitation, education and welfare.


def extent_of(text: str) -> set[str]:
    found = concepts(_SO_MANY_OF.sub(f" {_OUT_OF} ", text))
    extent = set()
    is_selection = "excerpt" in found or any(map(_names_a_subset, PUNCTUATION.split(text)))
    if is_selection and not found & _OTHER_MATTERS:
        extent.add("excerpt")
    is_among_others = _OUT_OF in _SO_MANY_OF.sub(_OUT_OF, text) or not _FIRST.search(text)
    goes_on = "rest" in found and any(map(_is_in_a_container, words(text)))
    if goes_on or "volume" in found and is_among_others and not found & _CONTENTS:
        extent.add("one_of_several")
    if "excluding" in found and ("one_department" in found or _names_a_service(text, found)):
        extent.add("omission")
    return extent


def _is_in_a_container(word: str) -> bool:
    return word.startswith("ב") and "container" in concepts(word)


def _names_a_service(text: str, found: frozenset[str]) -> bool:
    """A service's development works, company or posts are rightly left out of the budget."""
    own = {stem for word in words(text) for stem in (word, word.removeprefix("ה"))}
    return not found & _RIGHTLY_LEFT_OUT and any(keyword <= own for keyword in _services())


@cache
def _services() -> list[set[str]]:
    return [
        set(words(row["phrase"]))
        for row in seed_rows("label_codes")
        if row["kind"] == "keyword" and row["code"][:2] in _CHAPTERS_OF_EVERY_AUTHORITY
    ]


def _names_a_subset(clause: str) -> bool:
    """Tell "the northern villages only" from "for internal use only"."""
    found = concepts(clause)
    if "only" not in found or found & {"regular", "figures"}:
        return False
    return bool(unknown_words(clause)) and not any(word[0] == "ל" for word in words(clause))

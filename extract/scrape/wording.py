"""What the words of a link, a heading or a title signal: seeds/link_words.csv."""

import csv
import re
from functools import cache, lru_cache

from extract.annotate.years import named_years
from extract.store.project_files import SEEDS_DIR
from extract.vocabulary import concepts, unknown_words, words
from extract.years import without_upload_ids

# One-letter words are written onto the next word, in Hebrew and in Arabic.
_PREFIX = re.compile("ו?(?:[בלמ]|מ?ה)?|و?(?:ال|بال|لل)?")
_MAX_PREFIX_LETTERS = 4
_DATE = re.compile(r"(?<!\d)(\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|\d{4}[._-][01]\d[._-][0-3]\d)(?!\d)")
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
_LIST_MARK = re.compile(r"[,&+]|(?<!\d)/| and | و ")
_ARABIC_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
_AND = ("ו", "و")


@cache
def _phrases_by_first_word() -> dict[str, list[tuple[str, list[str]]]]:
    phrases: dict[str, list[tuple[str, list[str]]]] = {}
    with (SEEDS_DIR / "link_words.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            phrase = words(row["phrase"])
            phrases.setdefault(phrase[0], []).append((row["concept"], phrase))
    return phrases


@cache
def _link_words() -> frozenset[str]:
    groups = _phrases_by_first_word().values()
    return frozenset(word for group in groups for _, phrase in group for word in phrase)


@lru_cache(maxsize=65536)
def _stems(word: str) -> frozenset[str]:
    cuts = range(min(_MAX_PREFIX_LETTERS + 1, len(word)))
    return frozenset(word[cut:] for cut in cuts if _PREFIX.fullmatch(word[:cut]))


def _link_concepts(found: list[str]) -> set[str]:
    stems = [_stems(word) for word in found]
    return {
        concept
        for start, first in enumerate(stems)
        for stem in first
        for concept, phrase in _phrases_by_first_word().get(stem, ())
        if len(stems) - start >= len(phrase)
        and all(word in stems[start + offset] for offset, word in enumerate(phrase))
    }


@lru_cache(maxsize=65536)
def signals(text: str) -> frozenset[str]:
    """The concepts of both vocabularies."""
    found = words(_CAMEL_CASE.sub(" ", text))
    # In a column's header "מסגרת" is a budget. In prose it is any framework.
    meant = [word for word in found if "false_friend" not in _link_concepts([word])]
    # Old pages, and some PDFs, store Hebrew in visual order.
    own = _link_concepts(found) or _link_concepts([word[::-1] for word in reversed(found)])
    return concepts(" ".join(meant)) | own


def is_known(word: str) -> bool:
    return bool(_stems(word) & _link_words()) or not unknown_words(word)


def strange_words(text: str) -> list[str]:
    return [word for word in words(text) if not is_known(word)]


def listed_parts(text: str) -> list[str]:
    """Split "budget and financial statements" into the things that it lists."""
    parts = []
    for piece in _LIST_MARK.split(_CAMEL_CASE.sub(" ", text)):
        current: list[str] = []
        for word in words(piece):
            if word.startswith(_AND) and word not in _link_words() and is_known(word[1:]):
                parts.append(" ".join(current))
                current = []
            current.append(word)
        parts.append(" ".join(current))
    return [part for part in parts if part]


@lru_cache(maxsize=65536)
def years_in(text: str) -> tuple[int, ...]:
    """A date says when a file was approved or saved, so it is passed over."""
    return tuple(named_years(_DATE.sub(" ", without_upload_ids(text.translate(_ARABIC_DIGITS)))))

"""Find the concepts of seeds/vocabulary.csv in a header or a title, in any word order."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import accumulate, filterfalse, product
from typing import NamedTuple

from extract.store.project_files import SEEDS_DIR

VOCABULARY_PATH = SEEDS_DIR / "vocabulary.csv"

_QUOTES = re.compile("[\"'`׳״‘’“”]")
_WORD = re.compile(r"[^\W\d_]+")
_SUM_OF_PARTS = re.compile(r"\w\s*\+\s*[^\W\d]{2}")
_FOLDED = str.maketrans("ךםןףץð", "כמנפצנ")
_PREFIXES = ("ה", "ו", "ב", "ל", "מ", "וה", "מה", "ול", "וב", "ال", "بال", "لل")
# Shorter phrases turn up by chance inside other words.
_MIN_LETTERS_INSIDE_A_WORD = 5
_MIN_SPACED_LETTERS = 3
_PARTICLE_LETTERS = 2
_MAX_REPEATS = 4
_NEUTRAL = frozenset({"plain", "filler", "year", "unit_nis", "total"})


class _Phrase(NamedTuple):
    concept: str
    words: tuple[str, ...]


def words(text: str) -> list[str]:
    """Split text into comparable words: no quotes, vowel marks, final letters or spacing out."""
    decomposed = unicodedata.normalize("NFKD", _QUOTES.sub("", text.lower().replace("₪", " שח ")))
    plain = "".join(filterfalse(unicodedata.combining, decomposed))
    found: list[str] = []
    letters = ""
    for word in [*_WORD.findall(plain.translate(_FOLDED)), ""]:
        if len(word) == 1:
            letters += word
            continue
        if len(letters) > 1:
            found.append(letters)
        letters = ""
        if word:
            found.append(word)
    return found


@cache
def _phrases() -> list[_Phrase]:
    with VOCABULARY_PATH.open(encoding="utf-8", newline="") as file:
        return [_Phrase(r["concept"], tuple(words(r["phrase"]))) for r in csv.DictReader(file)]


@cache
def _phrases_by_first_word() -> dict[str, list[_Phrase]]:
    index = defaultdict(list)
    for phrase in _phrases():
        index[phrase.words[0]].append(phrase)
    return dict(index)


@cache
def _closed_up_phrases(min_letters: int) -> list[tuple[str, str]]:
    closed_up = ((phrase.concept, "".join(phrase.words)) for phrase in _phrases())
    return [(concept, letters) for concept, letters in closed_up if len(letters) >= min_letters]


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for phrase in _phrases() for word in phrase.words)


def _stems(word: str) -> set[str]:
    if word in _known_words():
        return {word, word.removeprefix("ה")} & _known_words()
    return {word, *(word.removeprefix(prefix) for prefix in _PREFIXES)}


def _is_letter_spaced(text: str) -> bool:
    return sum(len(piece) == 1 and piece.isalpha() for piece in text.split()) >= _MIN_SPACED_LETTERS


def _places_of(phrase: _Phrase, places: dict[str, list[int]]) -> set[int]:
    """Return where a phrase's words stand. A particle such as "not" binds only its neighbours."""
    if not all(word in places for word in phrase.words):
        return set()
    if all(len(word) > _PARTICLE_LETTERS for word in phrase.words):
        return {place for word in phrase.words for place in places[word]}
    choices = product(*(places[word][:_MAX_REPEATS] for word in phrase.words))
    return {place for run in choices if max(run) - min(run) < len(run) for place in run}


def _match(found: list[str], letter_spaced: bool) -> tuple[set[str], list[str]]:
    """Return the concepts in these words, and the words that are left over."""
    places = defaultdict(list)
    for place, word in enumerate(found):
        for stem in _stems(word):
            places[stem].append(place)
    matched: set[str] = set()
    used: set[int] = set()
    for stem in places:
        for phrase in _phrases_by_first_word().get(stem, ()):
            if at := _places_of(phrase, places):
                matched.add(phrase.concept)
                used |= at
    left = [word for place, word in enumerate(found) if place not in used]

    # Spacing out and PDF extraction both glue words together or cut them apart.
    pieces = [word for word in left if word not in _known_words()]
    glued = "".join(pieces)
    min_letters = _MIN_SPACED_LETTERS if letter_spaced else _MIN_LETTERS_INSIDE_A_WORD
    if len(glued) >= min_letters:
        matched |= {
            name
            for name, letters in _closed_up_phrases(min_letters)
            if letters in glued and (letter_spaced or not _is_by_chance(letters, pieces))
        }
    return matched, left


def _is_by_chance(letters: str, pieces: list[str]) -> bool:
    """The letters only straddle two words, from the inside of one to the inside of the next."""
    glued, cuts = "".join(pieces), {0, *accumulate(map(len, pieces))}
    start = glued.find(letters)
    is_in_one = any(letters in piece for piece in pieces)
    is_prefixed = any(glued[cut:start] in _PREFIXES for cut in cuts if start - cut == 1)
    return not (is_in_one or is_prefixed or {start, start + len(letters)} & cuts)


@lru_cache(maxsize=65536)
def _read(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    found = words(text)
    matched, left = _match(found, _is_letter_spaced(text))
    if not matched:  # Text stored in visual order has its letters reversed.
        matched, left_reversed = _match([w[::-1] for w in reversed(found)], letter_spaced=False)
        left = left_reversed if matched else left
    if "%" in text:
        matched.add("percent")
    if _SUM_OF_PARTS.search(text):
        matched.add("including")
    return frozenset(matched), tuple(left)


def concepts(text: str) -> frozenset[str]:
    """Return every concept that has a phrase whose words all stand in the text."""
    return _read(text)[0]


def unknown_words(text: str) -> list[str]:
    """Return the words that no phrase of the vocabulary uses."""
    return [word for word in words(text) if not _stems(word) & _known_words()]


def unexplained_words(text: str, names: Collection[str] = ()) -> list[str]:
    """Return the words that serve none of the text's own concepts, and are none of `names`."""
    found, left = _read(text)
    rest = [word for word in left if _stems(word).isdisjoint(names)]
    return [] if rest and _is_glued_from("".join(rest), found | _NEUTRAL) else rest


@lru_cache(maxsize=256)
def _pieces_of(among: frozenset[str]) -> tuple[set[str], int]:
    """These concepts' phrases closed up, with any prefix, and the length of the longest."""
    pieces = {"".join(phrase.words) for phrase in _phrases() if phrase.concept in among}
    pieces |= {prefix + piece for piece in pieces for prefix in _PREFIXES}
    return pieces, max(map(len, pieces))


def _is_glued_from(letters: str, among: frozenset[str]) -> bool:
    pieces, longest = _pieces_of(among)
    cuts = [0]
    for end in range(1, len(letters) + 1):
        if any(letters[cut:end] in pieces for cut in cuts[-longest:]):
            cuts.append(end)
    return cuts[-1] == len(letters)

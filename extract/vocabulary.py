"""Find the concepts of seeds/vocabulary.csv in a header or a title, in any word order."""

import csv
import re
import unicodedata
from functools import cache, lru_cache

from extract.store.project_files import SEEDS_DIR

VOCABULARY_PATH = SEEDS_DIR / "vocabulary.csv"

_QUOTES = re.compile("[\"'`׳״‘’“”]")
_WORD = re.compile(r"[^\W\d_]+")
_FOLDED = str.maketrans("ךםןףץð", "כמנפצנ")
_PREFIXES = ("ה", "ו", "ב", "ל", "מ", "וה", "מה", "ול", "וב", "ال", "بال", "لل")
# Shorter phrases turn up by chance inside other words.
_MIN_LETTERS_INSIDE_A_WORD = 5
_MIN_SPACED_LETTERS = 3


def words(text: str) -> list[str]:
    """Split text into comparable words: no quotes, vowel marks, final letters or spacing out."""
    decomposed = unicodedata.normalize("NFKD", _QUOTES.sub("", text.lower().replace("₪", " שח ")))
    plain = "".join(char for char in decomposed if not unicodedata.combining(char))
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
def _phrases() -> list[tuple[str, tuple[str, ...]]]:
    with VOCABULARY_PATH.open(encoding="utf-8", newline="") as file:
        return [(row["concept"], tuple(words(row["phrase"]))) for row in csv.DictReader(file)]


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for _, phrase in _phrases() for word in phrase)


def _stems(word: str) -> set[str]:
    if word in _known_words():
        return {word}
    return {word, *(word.removeprefix(prefix) for prefix in _PREFIXES)}


def _is_letter_spaced(text: str) -> bool:
    return sum(len(piece) == 1 and piece.isalpha() for piece in text.split()) >= _MIN_SPACED_LETTERS


def _match(found: list[str], letter_spaced: bool) -> set[str]:
    stems = {stem for word in found for stem in _stems(word)}
    # Spacing out and PDF extraction both glue words together or cut them apart.
    glued = "".join(word for word in found if word not in _known_words())
    min_letters = _MIN_SPACED_LETTERS if letter_spaced else _MIN_LETTERS_INSIDE_A_WORD
    return {
        concept
        for concept, phrase in _phrases()
        if stems.issuperset(phrase)
        or (len(joined := "".join(phrase)) >= min_letters and joined in glued)
    }


@lru_cache(maxsize=65536)
def concepts(text: str) -> frozenset[str]:
    """Return every concept that has a phrase whose words all stand in the text."""
    found = words(text)
    matched = _match(found, _is_letter_spaced(text))
    if not matched:  # Text stored in visual order has its letters reversed.
        matched = _match([word[::-1] for word in reversed(found)], letter_spaced=False)
    if "%" in text:
        matched.add("percent")
    return frozenset(matched)


def unknown_words(text: str) -> list[str]:
    """Return the words that no phrase of the vocabulary uses."""
    return [word for word in words(text) if not _stems(word) & _known_words()]

"""Mend the Hebrew that docling takes from a PDF in the order in which it is drawn.

It reverses a cell's words, or a word's letters, or neither, by its version and by the file. So
the text itself is asked: where its final letters stand, and which way its known phrases run.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

from extract.readers.pdf.text import RIGHT_TO_LEFT, logical_text, mend_encoding, reorder
from extract.readers.scan.spelling import LEXICON
from extract.store.project_files import SEEDS_DIR
from extract.vocabulary import words

# A page with less evidence than this follows its document.
MIN_LEAD = 3
# A longer cell has too many ways to wrap to try them all.
MAX_WRAPPED_WORDS = 12
MIN_LINES_WHEN_NARROW = 3
FINAL_LETTERS = "ךםןףץ"

_HEBREW_WORD = re.compile("[א-ת]{2,}")
_HEBREW_RUN_OR_WORD = re.compile(r"[א-ת][א-ת\"']*(?: [א-ת][א-ת\"']*)*|\S+")
_LONE_GERSHAYIM = re.compile("(?<=[א-ת]) (\"|''|״) (?=[א-ת](?![א-ת]))")
_CUTTING_MARKS = {"ð", '"', "''", "״"}
# Some fonts map נ to ð, which docling takes for a Latin word in the middle of a Hebrew one.
_LONE_NUN = re.compile(r"([א-ת]*) ?(?<!\S)ð (?=([א-ת]+))")


@dataclass(frozen=True)
class Order:
    """How one page's text came out."""

    letters_reversed: bool = False
    words_reversed: bool = False

    def mend(self, text: str, line_count: int = 1) -> str:
        if not RIGHT_TO_LEFT.search(text):
            return logical_text([text])  # This closes up a detached sign.
        pieces = [mend_encoding(word) if len(word) > 1 else word for word in text.split()]
        if self.letters_reversed:
            pieces = [reorder(word) for word in pieces]
        return _uncut(_unwrapped(pieces, line_count) if self.words_reversed else _as_is(pieces))


def orders_of(texts: Mapping[int, Sequence[str]]) -> dict[int, Order]:
    """Judge each page by its texts."""
    letters = _verdicts(texts, lambda _, text: _letter_evidence(text))

    def word_evidence(page: int, text: str) -> int:
        found = words(" ".join(map(reorder, text.split())) if letters[page] else text)
        return _known_pairs(found[::-1]) - _known_pairs(found)

    by_words = _verdicts(texts, word_evidence)
    return {page: Order(letters[page], by_words[page]) for page in texts}


def _verdicts(
    texts: Mapping[int, Sequence[str]], evidence: Callable[[int, str], int]
) -> dict[int, bool]:
    leads = Counter({page: sum(evidence(page, text) for text in texts[page]) for page in texts})
    overall = leads.total()
    return {page: (lead if abs(lead) >= MIN_LEAD else overall) > 0 for page, lead in leads.items()}


def _letter_evidence(text: str) -> int:
    return sum(
        (word[0] in FINAL_LETTERS) - (word[-1] in FINAL_LETTERS)
        for word in _HEBREW_WORD.findall(text)
    )


@cache
def _phrases() -> list[list[str]]:
    phrases = []
    for name, column in LEXICON.items():
        with (SEEDS_DIR / name).open(encoding="utf-8", newline="") as file:
            phrases += [words(row[column]) for row in csv.DictReader(file)]
    return phrases


@cache
def _pairs() -> frozenset[tuple[str, str]]:
    return frozenset(pair for phrase in _phrases() for pair in pairwise(phrase))


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for phrase in _phrases() for word in phrase)


def _known_pairs(found: Sequence[str]) -> int:
    """The word for "total" opens a phrase, whatever follows it."""
    opens_as_total = len(found) > 1 and found[0] == "סהכ"
    return opens_as_total + sum(pair in _pairs() for pair in pairwise(found))


def _as_is(pieces: Sequence[str]) -> str:
    return " ".join(pieces)


def _turned(lines: Iterable[Sequence[str]]) -> str:
    return logical_text([" ".join(map(reorder, line)) for line in lines])


def _unwrapped(pieces: list[str], line_count: int) -> str:
    """Each line is reversed on its own, and docling does not say where the lines end."""
    if line_count <= 1:
        return _turned([pieces])
    # In a narrow header most lines are one word, so it is nearly right as it stands.
    is_narrow = line_count >= min(len(pieces), max(MIN_LINES_WHEN_NARROW, len(pieces) / 2))
    if is_narrow or len(pieces) > MAX_WRAPPED_WORDS:
        return _as_is(pieces)

    def merit(lines: list[list[str]]) -> tuple[int, int]:
        return _known_pairs(words(_turned(lines))), -max(len(_as_is(line)) for line in lines)

    wrappings = (
        [pieces[start:end] for start, end in pairwise((0, *breaks, len(pieces)))]
        for breaks in combinations(range(1, len(pieces)), line_count - 1)
    )
    best = max(wrappings, key=merit)
    return _turned(best)


def _uncut(text: str) -> str:
    """Rejoin the words that a mark cut. The runs on either side of it may have changed places."""
    if _CUTTING_MARKS.isdisjoint(text.split()):
        return text
    swapped = _as_is(_HEBREW_RUN_OR_WORD.findall(text)[::-1])
    candidates = (_LONE_GERSHAYIM.sub(r"\1", candidate) for candidate in (text, swapped))
    return max(
        (_LONE_NUN.sub(_with_nun, candidate).strip() for candidate in candidates),
        key=lambda mended: sum(word in _known_words() for word in words(mended)),
    )


def _with_nun(found: re.Match[str]) -> str:
    before, after = found.groups()
    opens_a_word = (
        not before or before[-1] in FINAL_LETTERS or set(words(f"נ{after}")) <= _known_words()
    ) and not set(words(f"{before}נ{after}")) <= _known_words()
    return f"{before} נ" if opens_a_word or not before else f"{before}נ"

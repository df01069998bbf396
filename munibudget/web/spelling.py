"""Finding the words that a person means, however either side spelt them."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice, takewhile

_LETTERS = str.maketrans("ךםןףץðqw", "כמנפצנkv", "\"'`׳״‘’“”")
_WORD = re.compile(r"[^\W\d_]+|\d+")
# "And", "the", "in", "to" and "from" are written as part of the next word.
_ATTACHED = re.compile(r"(?:ו?מה|ו?[הבלמ]|ו|ال)(?=..)")
_ENDING = re.compile(r"(?<=...)(?:ימ|ות|ה|ת)$")
_VOWEL_LETTERS = re.compile(r"(?<=.)[וי](?=.)")
_DOUBLED = re.compile(r"([a-z])\1+")  # In Hebrew each counts: גננות are not גינות.
_ENGLISH_PLURAL = re.compile(r"(?<=[a-z]{2})(?:ies|y|es|e|(?<!s)s)$")
# Shorter words have too many neighbours for a guess to be of use.
MIN_SKELETON_LETTERS, MIN_TYPO_LETTERS = 3, 5


class Fit(IntEnum):
    """How closely a word matches the one asked for. Lower is closer."""

    SAME = 0
    RESPELT = 1
    BEGUN = 2
    MISTYPED = 3


def plain_words(text: str) -> list[str]:
    """Without points, quotes, direction marks, final forms or the doubling of full spelling."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    bare = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return _WORD.findall(bare.translate(_LETTERS).replace("יי", "י").replace("וו", "ו"))


def readings(word: str) -> set[str]:
    """The word, and what is left without letters that may be attached to it."""
    attached = _ATTACHED.match(word)
    return {word[start:] for start in range(attached.end() + 1)} if attached else {word}


def skeleton(word: str) -> str:
    """What full and defective spelling share, or an English singular and plural.

    A Hebrew ending is left whole: ספריות is not ספרות.
    """
    word = re.sub("א$", "ה", _ENGLISH_PLURAL.sub("", word))
    stem = _ENDING.sub("", word)
    bare = _DOUBLED.sub(r"\1", _VOWEL_LETTERS.sub("", stem)) + word.removeprefix(stem)
    return bare if len(bare) >= MIN_SKELETON_LETTERS else word


def _spellings(word: str) -> set[str]:
    """Keys that full and defective spelling, or singular and plural, have in common."""
    stem = _ENDING.sub("", word)
    # A noun in -iya is no form of the word in -i: ספריות and ספרי לימוד.
    stem_key = f"noun {stem}" if word.endswith(("יה", "יות")) else f"stem {stem}"
    construct = {f"noun {stem}"} if word.endswith("ית") else set()
    return {stem_key, *construct, f"skeleton {skeleton(word)}"}


def _one_slip_away(word: str, alphabet: str) -> Iterator[str]:
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in alphabet:
            yield head + letter + tail
            yield head + letter + tail[1:]


class Lexicon:
    """The words of some texts, each text known by its position. Names have no other forms."""

    def __init__(self, texts: Iterable[str], *, are_names: bool = False) -> None:
        self._texts_of: dict[str, list[int]] = defaultdict(list)
        for position, text in enumerate(texts):
            for word in plain_words(text):
                self._texts_of[word].append(position)
        self._words_of: dict[str, list[str]] = defaultdict(list)
        for word in self._texts_of:
            for reading in readings(word):
                for key in (reading, *(() if are_names else _spellings(reading))):
                    self._words_of[key].append(word)
        self._sorted = sorted(self._texts_of)
        self._alphabet = "".join(filter(str.isalpha, set("".join(self._sorted))))

    def find(self, word: str, loosest: Fit = Fit.MISTYPED) -> dict[int, Fit]:
        """The texts that hold one of `plain_words`, each with its closest fit."""
        words: dict[str, Fit] = {}

        def add(keys: Iterable[str], fit: Fit) -> None:
            for key in keys:
                for found in self._words_of.get(key, ()):
                    words.setdefault(found, fit)

        add([word], Fit.SAME)
        add(_spellings(word), Fit.RESPELT)
        # The first letter of "מחשב" is its own, so letters are dropped only for "the" or in need.
        if word.startswith("ה") or not words:
            for reading in readings(word):
                add([reading, *_spellings(reading)], Fit.RESPELT)
        later = islice(self._sorted, bisect_left(self._sorted, word), None)
        for found in takewhile(lambda other: other.startswith(word), later):
            words.setdefault(found, Fit.BEGUN)
        if not words and len(word) >= MIN_TYPO_LETTERS and word.isalpha():
            add(_one_slip_away(word, self._alphabet), Fit.MISTYPED)

        texts: dict[int, Fit] = {}
        for found, fit in words.items():  # Closest first.
            for position in self._texts_of[found] if fit <= loosest else ():
                texts.setdefault(position, fit)
        return texts

    def find_all(self, query: str, loosest: Fit = Fit.MISTYPED) -> list[int]:
        """The texts that hold every word of `query`, in any order: the closest first."""
        fits = [self.find(word, loosest) for word in plain_words(query)]
        common = set(fits[0]).intersection(*fits[1:]) if fits else set()
        return sorted(common, key=lambda text: (sum(fit[text] for fit in fits), text))

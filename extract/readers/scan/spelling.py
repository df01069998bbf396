"""The known word that OCR most likely misread: one that differs only in letters that look alike."""

import csv
import re
from collections import defaultdict
from functools import cache

from extract.store.project_files import SEEDS_DIR

# Each seed with its column of Hebrew. A word of an earlier one wins a tie.
LEXICON = {
    "vocabulary.csv": "phrase",
    "label_codes.csv": "phrase",
    "chart_of_accounts.csv": "standard_label_he",
    "form_lines.csv": "label_he",
    "kind_codes.csv": "label_he",
    "meaning_words.csv": "phrase",
}
ALIKE = ("כב", "םסט", "החת", "דרך", "וןזי", "נג", "עצ")
PREFIXES = "הובלמ"
MIN_LETTERS = 3
MAX_PIECES = 8
MIN_LETTERS_FOR_TWO_SLIPS = 6

_FOLDED = str.maketrans({letter: group[0] for group in ALIKE for letter in group})
_WORD = re.compile('[א-ת]+(?:"[א-ת])?')
_DOUBLE_QUOTE = re.compile("[״“”]|[\"'`׳‘’]{2,}")
# Gershayim look like two yods in many a Hebrew face.
_QUOTE_AS_YODS = re.compile("(?<![א-ת])([א-ת]{1,4}?)[י'\"]{1,3}([א-ת])(?![א-ת])")
# It often gives both of the letters that it hesitates between.
_BOTH_LETTERS = re.compile("(?:סם|םס)(?![א-ת])")


@cache
def _known() -> dict[str, dict[str, int]]:
    """Return the known words, each with its seed's rank, by their shape."""
    words: dict[str, dict[str, int]] = defaultdict(dict)
    for rank, (name, column) in enumerate(LEXICON.items()):
        with (SEEDS_DIR / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                for word in _WORD.findall(row[column]):
                    words[word.translate(_FOLDED)].setdefault(word, rank)
    return dict(words)


def _alike(word: str) -> dict[str, int]:
    return _known().get(word.translate(_FOLDED), {})


def mend_punctuation(text: str) -> str:
    """Give one gershayim for each mark that was read as several."""

    def abbreviation(found: re.Match[str]) -> str:
        quoted = f'{found[1]}"{found[2]}'
        is_mark = len(found[0]) > len(quoted) or "'" in found[0]
        return quoted if is_mark and _alike(quoted) and not _alike(found[0]) else found[0]

    return _QUOTE_AS_YODS.sub(abbreviation, _DOUBLE_QUOTE.sub('"', text))


def close_up(text: str) -> str:
    """Join the pieces of a known word, as letter spacing and a typewriter's face part them."""
    pieces, words = text.split(), []
    while pieces:
        joins = (n for n in range(min(len(pieces), MAX_PIECES), 1, -1) if _is_parted(pieces[:n]))
        count = next(joins, 1)
        words.append("".join(pieces[:count]))
        del pieces[:count]
    return " ".join(words)


def _is_parted(pieces: list[str]) -> bool:
    whole = "".join(pieces)
    has_fragment = any(len(piece) == 1 or piece not in _alike(piece) for piece in pieces)
    return has_fragment and len(whole) >= MIN_LETTERS and whole in _alike(whole)


def respell(text: str) -> str:
    return _WORD.sub(lambda found: _respelt(found[0]), text)


def _respelt(word: str) -> str:
    word = _BOTH_LETTERS.sub("ם", word)
    splits = [("", word), *([(word[0], word[1:])] if word[0] in PREFIXES else [])]
    if any(stem in _alike(stem) for _, stem in splits):
        return word
    for prefix, stem in splits:
        allowed = (len(stem) >= MIN_LETTERS) + (
            len(stem) >= MIN_LETTERS_FOR_TWO_SLIPS or '"' in stem
        )
        ranked = sorted(
            (slips, rank, known)
            for known, rank in _alike(stem).items()
            if (slips := sum(map(str.__ne__, stem, known))) <= allowed
        )
        if ranked:
            return prefix + ranked[0][2]
    return word

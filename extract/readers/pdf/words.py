"""Words from positioned characters. Distances are in ems.

Strings are joined only when they were drawn one after the other, so a label that runs under its
neighbour is never shuffled into the neighbour's digits.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from extract.readers.pdf.glyphs import String
from extract.readers.pdf.leaders import cut_at_leaders, has_leaders
from extract.readers.pdf.lines import MAX_WORD_GAP, MIN_SPACE
from extract.readers.pdf.page import Word
from extract.readers.pdf.text import DASHES, mend_encoding

MAX_KERNING = 0.3
MAX_BASELINE_SHIFT = 0.2
MAX_OVERPRINT_SHIFT = 0.1
MAX_LETTER_SPACING = 1.05
MAX_DIGIT_SPACING = 0.4
MIN_SPACED_LETTERS = 3
MAX_SPACED_WORD_GAP = 3.5  # In gaps between letters.
SPACE = 0.3
MIN_SHOWN_HEIGHT = 0.15
MIN_SIZE_SHARE = 0.001  # Of the page's width. Smaller type is a speck.
# Text hidden by a clip is folded into this many points inside its edge, keeping its order.
FOLD_WIDTH = 0.5
BAND = 16  # The height, in points, of the strips in which overprinted words are sought.


def build_words(
    strings: list[String], width: float, height: float, first_run: int = 0
) -> list[Word]:
    shown = [string for string in strings if _is_shown(string, width, height)]
    chains = list(_chains(_letters_by_position(shown)))
    words = _words_of(chains, width, first_run)
    if has_leaders(" ".join([word.text for word in words])):
        words = _words_of([part for c in chains for part in cut_at_leaders(c)], width, first_run)
    return _without_overprints(words)


def _words_of(chains: list[list[String]], width: float, first_run: int) -> list[Word]:
    words: list[Word] = []
    for chain in chains:
        clip = None
        for string in chain:
            clip = clip or string.clip
        if clip and not (chain := _without_clipped_digits(chain)):
            continue
        found = _chain_words(chain, first_run)
        first_run += len(found)
        found = _join_spaced_letters(found)
        if clip or found[0].left < 0 or found[-1].right > width:
            found = _runs_in_sight(found, chain, width)
        for word in found:
            word.faint = chain[0].faint
            if not word.text.isascii():
                word.text = mend_encoding(word.text)
            if clip and (word.left < clip[0] + FOLD_WIDTH or word.right > clip[2] - FOLD_WIDTH):
                word.clip = clip[0], clip[2]
                word.left = _fold(word.left, clip[0], clip[2])
                word.right = _fold(word.right, clip[0], clip[2])
        words += found
    return words


def _is_shown(string: String, width: float, height: float) -> bool:
    top, bottom, size = 0.0, height, string.size
    if string.clip:
        top, bottom = max(top, string.clip[1]), min(bottom, string.clip[3])
    return (
        top < string.baseline - MIN_SHOWN_HEIGHT * size
        and string.baseline - 0.5 * size < bottom
        and bottom - top > MIN_SHOWN_HEIGHT * size
        and size > MIN_SIZE_SHARE * min(width, height)
    )


def _without_clipped_digits(chain: list[String]) -> list[String]:
    """A label that its cell cuts short stays whole, but a figure is what shows of it."""
    if any(char.isalpha() for string in chain for _, _, char in string.glyphs):
        return chain
    kept = []
    for string in chain:
        left, _, right, _ = string.clip or (-math.inf, 0, math.inf, 0)
        if glyphs := [g for g in string.glyphs if left < (g[0] + g[1]) / 2 < right]:
            is_whole = len(glyphs) == len(string.glyphs)
            kept.append(string if is_whole else replace(string, glyphs=glyphs))
    return kept


def _runs_in_sight(words: list[Word], chain: list[String], width: float) -> list[Word]:
    left = max(0, min(string.clip[0] if string.clip else 0 for string in chain))
    right = min(width, max(string.clip[2] if string.clip else width for string in chain))
    seen = {w.run for w in words if min(w.right, right) - max(w.left, left) > FOLD_WIDTH}
    return [word for word in words if word.run in seen]


def _letters_by_position(strings: list[String]) -> Iterator[String]:
    """Order text that was drawn a letter at a time, unless two texts lie over each other."""
    for baseline, group in groupby(strings, key=lambda s: len(s.glyphs) == 1 and s.baseline):
        if not baseline:
            yield from group
            continue
        drawn = list(group)
        placed = sorted(drawn, key=lambda string: string.glyphs[0])
        collide = any(
            before.glyphs[0][1] - after.glyphs[0][0] > MAX_KERNING * after.size
            for before, after in pairwise(placed)
        )
        yield from drawn if collide else _phrases_as_drawn(drawn, placed)


def _phrases_as_drawn(drawn: list[String], placed: list[String]) -> list[String]:
    """The letter drawn last may be continued by the next string, as a kerned 1 is in 11,000."""
    if len(drawn) == 1:
        return drawn
    turn = {id(string): at for at, string in enumerate(drawn)}
    phrases = [[placed[0]]]
    for before, after in pairwise(placed):
        if after.glyphs[0][0] - before.glyphs[0][1] >= MAX_LETTER_SPACING * after.size:
            phrases.append([])
        phrases[-1].append(after)
    phrases.sort(key=lambda phrase: turn[id(phrase[-1])])
    return [string for phrase in phrases for string in phrase]


def _chains(strings: Iterator[String]) -> Iterator[list[String]]:
    """Group consecutive strings that continue one another on either side."""
    chain: list[String] = []
    left = right = 0.0
    for string in strings:
        start, end, size = string.glyphs[0][0], string.glyphs[-1][1], string.size
        if chain:
            last = chain[-1]
            gap = max(start - right, left - end) / size
            reach = MAX_LETTER_SPACING if len(string.glyphs) == len(last.glyphs) == 1 else MIN_SPACE
            if (
                -MAX_KERNING < gap < reach
                and abs(string.baseline - last.baseline) < MAX_BASELINE_SHIFT * min(size, last.size)
                and string.faint == last.faint
                and (string.clip == last.clip or _may_share_clip(last, string))
            ):
                chain.append(string)
                left, right = min(left, start), max(right, end)
                continue
            yield chain
        chain, left, right = [string], start, end
    if chain:
        yield chain


def _may_share_clip(one: String, other: String) -> bool:
    """PDFium reports a clip only where it bites, so one label's letters may differ in it."""
    if min(len(one.glyphs), len(other.glyphs)) > 1:
        return False
    clip, free = (one.clip, other) if one.clip else (other.clip, one)
    if clip and not free.clip and clip[0] <= free.glyphs[0][0] and free.glyphs[-1][1] <= clip[2]:
        return True
    return one.glyphs[0][2].isdigit() == other.glyphs[0][2].isdigit()


def _chain_words(chain: list[String], first_run: int) -> list[Word]:
    size, baseline = chain[0].size, chain[0].baseline
    if len(chain) > 1:
        size = max(string.size for string in chain)
        chain = sorted(chain, key=lambda string: string.glyphs[0][0])
    top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
    space, overprint = MIN_SPACE * size, MAX_OVERPRINT_SHIFT * size
    words: list[Word] = []
    run, text, bold = first_run, "", False
    left = right = last_start = 0.0
    for string in chain:
        # A label may touch the figure in the next cell; the layout decides if they are one.
        seam = bool(text) and _letter_meets_digit(text[-1], string.glyphs[0][2])
        for start, end, char in string.glyphs:
            if not text:
                left, bold = start, string.bold
            elif seam or start - right > space:
                words.append(Word(text, left, top, right, bottom, bold, run))
                run += seam or start - right > MAX_WORD_GAP * size
                text, left, bold, seam = "", start, string.bold, False
            elif start - last_start < overprint and char == text[-1]:
                bold = bold or start > last_start
                continue
            text += char
            right, last_start = end, start
    words.append(Word(text, left, top, right, bottom, bold, run))
    return words


def _letter_meets_digit(one: str, other: str) -> bool:
    return (one.isalpha() and other.isdigit()) or (one.isdigit() and other.isalpha())


def _join_spaced_letters(words: list[Word]) -> list[Word]:
    """Close up ת ק צ י ב. The wider gaps in such a stretch are its real spaces."""
    if len(words) < MIN_SPACED_LETTERS or all(len(word.text) > 1 for word in words[1:-1]):
        return words
    joined: list[Word] = []
    for single, group in groupby(words, key=lambda word: len(word.text) == 1):
        letters = list(group)
        if not single or len(letters) < MIN_SPACED_LETTERS:
            joined += letters
            continue
        gaps = [(after.left - before.right) / after.size for before, after in pairwise(letters)]
        spelt = sum(letter.text.isalpha() for letter in letters) >= MIN_SPACED_LETTERS
        usual = sorted(gaps)[(len(gaps) - 1) // 2]
        limit = min(MAX_LETTER_SPACING if spelt else MAX_DIGIT_SPACING, 1.4 * usual)
        joined.append(letters[0])
        for letter, gap in zip(letters[1:], gaps, strict=True):
            if gap <= limit and (spelt or letter.text not in DASHES):
                joined[-1].text += letter.text
                joined[-1].right = letter.right
            else:
                if spelt and gap <= MAX_SPACED_WORD_GAP * usual:
                    # Narrow the gap to a plain space, or it would pass for one between columns.
                    letter.left, letter.run = joined[-1].right + SPACE * letter.size, joined[-1].run
                joined.append(letter)
    return joined


def _fold(x: float, left: float, right: float) -> float:
    if x < left + FOLD_WIDTH:
        return left + FOLD_WIDTH / (1 + left + FOLD_WIDTH - x)
    if x > right - FOLD_WIDTH:
        return right - FOLD_WIDTH / (1 + x - right + FOLD_WIDTH)
    return x


def _without_overprints(words: list[Word]) -> list[Word]:
    """Keep one of each word that was drawn again in place, and mark it bold."""
    kept: list[Word] = []
    seen: dict[tuple[str, float], tuple[Word, ...]] = {}
    for word in words:
        reach = MAX_OVERPRINT_SHIFT * (word.bottom - word.top)
        band, next_band = (word.top - reach) // BAND, (word.top + reach) // BAND
        twins = seen.get((word.text, band), ())
        if next_band != band:
            twins = (*twins, *seen.get((word.text, next_band), ()))
        for twin in twins:
            near = abs(twin.left - word.left) <= reach and abs(twin.top - word.top) <= reach
            if near and twin.run != word.run:
                twin.bold = True
                break
        else:
            key = word.text, word.top // BAND
            seen[key] = (*seen.get(key, ()), word)
            kept.append(word)
    return kept

"""Marks on and beside words: a line through them, and a footnote's raised sign."""

import re
from collections.abc import Callable

import numpy as np

from extract.contracts.normalized import Box
from extract.readers.pdf.page import Page, Rule, Word
from extract.readers.pdf.rules import SNAP, RuleIndex
from extract.readers.pdf.text import RIGHT_TO_LEFT, is_figure

# In ems, down from a word's top. Its baseline is at 0.8, and an underline lower still.
STRIKE_BAND = (0.22, 0.68)
MIN_STRUCK_SHARE = 0.7
MAX_MARK_SCALE = 0.87
# In ems of the word that bears the mark.
MARK_RISE = (0.15, 0.75)
MAX_GAP_TO_MARK = 0.6
MAX_GAP_TO_FULL_SIZE_MARK = 0.12
_SIGN = r"(?:\d\d?|\*{1,3}|[†‡]|[^\W\d_]['׳]?)"
_MARK = re.compile(rf"[()\[\],]?{_SIGN}(?:[,()]{{1,2}}{_SIGN})*[()\[\],]?")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾†‡"


def mark_struck(
    words: list[Word], horizontals: list[Rule], is_shown: Callable[[Box], bool]
) -> list[Rule]:
    """Mark the words that a line runs through, and return the lines that are really rules."""
    if not words or not horizontals:
        return horizontals
    tops, bottoms = np.array([[w.top for w in words], [w.bottom for w in words]])
    positions = [rule.position for rule in horizontals]
    firsts, ends = (np.searchsorted(positions, tops + at * (bottoms - tops)) for at in STRIKE_BAND)
    crossed: dict[Rule, list[Word]] = {}
    for at in np.flatnonzero(firsts < ends):
        word = words[at]
        for rule in horizontals[firsts[at] : ends[at]]:
            shared = min(rule.end, word.right) - max(rule.start, word.left)
            if shared >= MIN_STRUCK_SHARE * (word.right - word.left):
                crossed.setdefault(rule, []).append(word)
    strikes = {rule for rule, struck in crossed.items() if _is_strike(rule, struck)}
    for rule in strikes:
        for word in crossed[rule]:
            inset = (word.right - word.left) / 4
            place = (
                word.left + inset,
                rule.position - SNAP,
                word.right - inset,
                rule.position + SNAP,
            )
            word.struck = word.struck or is_shown(place)
    return [rule for rule in horizontals if rule not in strikes]


def _is_strike(rule: Rule, words: list[Word]) -> bool:
    """A table's own rule may cut through the last line of a label in too low a row."""
    left, right = min(word.left for word in words), max(word.right for word in words)
    hugs = max(left - rule.start, rule.end - right) < words[0].size
    return hugs or any(is_figure(word.text) and len(word.text) > 2 for word in words)


def remove_raised_marks(page: Page) -> None:
    """The mark that opens the footnote itself stays."""
    marks = []
    for word in page.words:
        if not word.text.isascii() and (plain := word.text.strip(_SUPERSCRIPTS)) != word.text:
            if not _opens_line(word, page.words) or is_figure(plain):
                word.text = plain
        elif len(word.text) < 8 and not word.sideways and _MARK.fullmatch(word.text):
            marks.append(word)
    for mark, bearer in _raised(marks, page):
        if _opens_line(mark, page.words):
            mark.top, mark.bottom = bearer.top, bearer.bottom
        else:
            mark.text = ""
    page.words = [word for word in page.words if word.text]


def _raised(marks: list[Word], page: Page) -> list[tuple[Word, Word]]:
    """Return those that are raised, each with the word that bears it."""
    if not marks:
        return []
    words = [word for word in page.words if not (word.sideways or word.clip)]
    lefts, rights = np.array([[w.left for w in words], [w.right for w in words]])
    tops, bottoms = np.array([[w.top for w in words], [w.bottom for w in words]])
    sizes = bottoms - tops
    baselines = bottoms - 0.2 * sizes
    verticals, raised = RuleIndex(page.verticals), []
    for mark in marks:
        rises = baselines - (mark.bottom - 0.2 * mark.size)
        for at in np.flatnonzero((rises > MARK_RISE[0] * sizes) & (rises < MARK_RISE[1] * sizes)):
            gap = max(mark.left - rights[at], lefts[at] - mark.right) / sizes[at]
            is_small = mark.size <= MAX_MARK_SCALE * sizes[at]
            reach = MAX_GAP_TO_MARK if is_small else MAX_GAP_TO_FULL_SIZE_MARK
            could_be_text = not is_small and (mark.text.isalpha() or mark.size > 1.05 * sizes[at])
            low, high = sorted((mark.x, words[at].x))
            is_walled_off = gap > MAX_GAP_TO_FULL_SIZE_MARK and verticals.between(low, high, mark.y)
            if -0.3 < gap < reach and not could_be_text and not is_walled_off:
                raised.append((mark, words[at]))
                break
    return raised


def _opens_line(mark: Word, words: list[Word]) -> bool:
    line = [word for word in words if abs(word.y - mark.y) < 0.7 * word.size]
    if any(is_figure(word.text) and len(word.text) > 4 for word in line):
        return False
    if any(RIGHT_TO_LEFT.search(word.text) for word in line):
        return all(word.right <= mark.right for word in line)
    return all(word.left >= mark.left for word in line)

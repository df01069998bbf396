"""A level watermark or stamp: large or faint words that lie across the page's own."""

from itertools import groupby

import numpy as np

from extract.readers.pdf.lines import group_lines, text_of
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.text import has_thousands_mark, is_value

# In sizes of the page's body text.
SPECK = 0.2
LARGER = 1.3
LARGE = 1.6
HUGE = 2.5


def remove_watermarks(page: Page) -> None:
    """Move their words to the page's stray text, and drop type too small to be seen."""
    body_size = page.body_size
    large = LARGE * body_size
    speck, larger = SPECK * body_size, LARGER * body_size
    unusual = [word for word in page.words if word.faint or not speck <= word.size < larger]
    if specks := {id(word) for word in unusual if word.size < speck}:
        page.words = [word for word in page.words if id(word) not in specks]
    unusual = [word for word in unusual if id(word) not in specks]
    stamps = _runs_over_amounts([word for word in unusual if word.size >= larger], page.words)
    odd = [word for word in unusual if word.faint or word.size >= large or word.run in stamps]
    if not odd or len(odd) == len(page.words):
        return
    apart = set(map(id, odd))
    plain = [word for word in page.words if not (id(word) in apart or word.sideways)]
    lefts, rights, ys = np.array([(w.left, w.right, w.y) for w in plain]).reshape(-1, 3).T
    rows = np.unique([round(word.y) for word in plain if is_value(word.text)])
    amounts = [word.y for word in plain if has_thousands_mark(word.text)]

    def is_watermark(word: Word) -> bool:
        inset = 0 if word.sideways else word.size / 5
        shared = np.minimum(rights, word.right) - np.maximum(lefts, word.left)
        crosses = (shared > body_size / 3) & (word.top + inset < ys) & (ys < word.bottom - inset)
        if crosses.any() or word.size < large or not amounts:
            return bool(crosses.any())
        if word.faint:
            return word.size >= HUGE * body_size or min(amounts) < word.y < max(amounts)
        rows_beside = int(((word.top < rows) & (rows < word.bottom)).sum())
        return not word.sideways and rows_beside >= (1 if word.size >= HUGE * body_size else 2)

    runs = [list(run) for _, run in groupby(odd, lambda w: id(w) if w.run is None else w.run)]
    runs = [r for r in runs if r[0].size >= HUGE * body_size or not _has_figures(r)]
    found = [run for run in runs if any(map(is_watermark, run))]
    styles = {_style(run, large) for run in found}
    words = [word for run in runs if _style(run, large) in styles for word in run]
    gone = set(map(id, words))
    page.words = [word for word in page.words if id(word) not in gone]
    page.stray_text += dict.fromkeys(text_of(line) for line in group_lines(words))


def _runs_over_amounts(larger: list[Word], words: list[Word]) -> set[int | None]:
    """Solid type that is little larger than the page's is a stamp only where it hides an amount."""
    amounts = [word for word in words if "," in word.text] if larger else []
    return {
        over.run
        for over in larger
        for under in amounts
        if over.top < under.y < over.bottom
        and over.left < under.x < over.right
        and over.size >= LARGER * under.size
        and not over.clip
        and has_thousands_mark(under.text)
    }


def _has_figures(run: list[Word]) -> bool:
    return all(is_value(word.text) for word in run) or any(has_thousands_mark(w.text) for w in run)


def _style(run: list[Word], large: float) -> tuple[object, ...]:
    """What the other parts and copies of a watermark have in common with this one."""
    first = run[0]
    if first.size < large:
        return round(first.size), *(word.text for word in run)
    return round(first.size), first.faint or round(first.y)

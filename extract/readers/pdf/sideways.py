"""Headers turned on their side, where no rules give them cells: set level over their columns."""

from dataclasses import replace

from extract.readers.pdf.lines import text_of
from extract.readers.pdf.page import Word
from extract.readers.pdf.rules import RuleIndex
from extract.readers.pdf.text import is_value, reorder

# In ems.
MAX_GAP_BETWEEN_LINES = 0.6
MAX_GAP_TO_FIGURES = 5.0


def with_level_headers(words: list[Word], verticals: RuleIndex) -> list[Word]:
    for band in _bands([word for word in words if word.sideways]):
        top, bottom = min(word.top for word in band), max(word.bottom for word in band)
        size = band[0].size
        level = [word for word in words if not word.sideways]
        beside = [word for word in level if top < word.bottom and word.y < bottom]
        below = [w for w in level if bottom <= w.y < bottom + MAX_GAP_TO_FIGURES * size]
        if any(is_value(w.text) for w in beside) or not any(is_value(w.text) for w in below):
            continue
        # The level headers come down to the same line.
        drop = bottom - max((word.bottom for word in beside), default=bottom)
        moved = set(map(id, band + beside))
        words = [word for word in words if id(word) not in moved]
        words += [replace(w, top=w.top + drop, bottom=w.bottom + drop) for w in beside]
        for cell in _cells(band, verticals):
            box = cell[0].left, bottom - size, cell[-1].right, bottom
            words.append(Word(reorder(text_of(cell)), *box, bold=cell[0].bold))
    return words


def _bands(words: list[Word]) -> list[list[Word]]:
    bands: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.top):
        if bands and word.top < max(other.bottom for other in bands[-1]):
            bands[-1].append(word)
        else:
            bands.append([word])
    return bands


def _cells(band: list[Word], verticals: RuleIndex) -> list[list[Word]]:
    cells: list[list[Word]] = []
    for word in sorted(band, key=lambda word: word.left):
        last = cells[-1][-1] if cells else None
        if (
            last
            and word.left - last.right < MAX_GAP_BETWEEN_LINES * word.size
            and not verticals.between(last.x, word.x, word.y)
        ):
            cells[-1].append(word)
        else:
            cells.append([word])
    return cells

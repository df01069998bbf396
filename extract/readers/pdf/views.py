"""A displayed page as upright words and rules, once for each direction that has a table."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from extract.contracts.normalized import Box
from extract.readers.pdf.glyphs import upright_matrices
from extract.readers.pdf.layers import Display
from extract.readers.pdf.lines import MAX_WORD_GAP, group_lines
from extract.readers.pdf.marks import mark_struck, remove_raised_marks
from extract.readers.pdf.objects import Matrix
from extract.readers.pdf.page import Page, Word
from extract.readers.pdf.rules import rules_from
from extract.readers.pdf.text import has_thousands_mark, is_figure, reorder
from extract.readers.pdf.visibility import shows_line
from extract.readers.pdf.watermarks import remove_watermarks
from extract.readers.pdf.words import build_words

MIN_AMOUNTS_IN_TURNED_TABLE = 2
ADVANCE = 0.55  # Of a typed annotation's letters, in ems.
USUAL_SIZE = 10.0


def views_of(number: int, display: Display) -> list[Page]:
    uprights, drawing = upright_matrices(display.box), display.content.drawing
    turns = {turn for layer in display.layers for turn in layer.text.strings}
    found = {turn: _words(display, turn) for turn in sorted(turns) or [display.rotation]}
    order = sorted(found, key=lambda turn: _claim_to_be_upright(found[turn][0]), reverse=True)
    views: list[Page] = []
    for turn in order:
        upright, (words, laid_over) = uprights[turn], found[turn]
        if views and count_amounts(words + laid_over) < MIN_AMOUNTS_IN_TURNED_TABLE:
            continue
        horizontals, verticals = rules_from(
            [upright.box(line) for line in drawing.lines],
            [(upright.box(fill.box), fill.colour) for fill in drawing.fills],
        )
        _, _, width, height = upright.box(display.box)
        page = Page(number, width, height, words, horizontals, verticals)
        page.turns = (display.rotation - turn) % 4
        _mark_struck(page, display, upright)
        if not views:
            laid_over = laid_over + list(_typed_words(display, upright, page.body_size))
            page.stray_text = [text for layer in display.layers for text in layer.text.diagonal]
            for other in order[1:]:
                if count_amounts(turned := sum(found[other], [])) < MIN_AMOUNTS_IN_TURNED_TABLE:
                    to_main = uprights[other].inverse().then(upright)
                    page.words += _sideways_lines(turned, to_main, (other - turn) % 4)
        _lay_over(page, laid_over)
        for place in display.content.text.patched:
            _join_patched_figure(page, upright.box(place))
        remove_watermarks(page)
        remove_raised_marks(page)
        views.append(page)
    return [view for view in views if view.words or view.stray_text]


def count_amounts(words: list[Word]) -> int:
    return sum(has_thousands_mark(word.text) for word in words)


def _words(display: Display, turn: int) -> tuple[list[Word], list[Word]]:
    """Return the words of the page itself, and those of its annotations."""
    _, _, width, height = upright_matrices(display.box)[turn].box(display.box)
    own = build_words(display.content.text.strings.get(turn, []), width, height)
    strings = display.overlay.text.strings.get(turn, []) if display.overlay else []
    first_run = 1 + max((word.run or 0 for word in own), default=0) if strings else 0
    return own, build_words(strings, width, height, first_run)


def _claim_to_be_upright(words: list[Word]) -> tuple[bool, int]:
    """A short table may have more letters in its turned headers than in its rows."""
    amounts = (word for word in words if has_thousands_mark(word.text))
    return bool(next(amounts, None) and next(amounts, None)), sum([len(w.text) for w in words])


def _mark_struck(page: Page, display: Display, upright: Matrix) -> None:
    def is_shown(layer_index: int, box: Box) -> bool:
        layer = display.layers[layer_index]
        return shows_line(layer.page, layer.drawing, upright.inverse().box(box))

    page.horizontals = mark_struck(page.words, page.horizontals, partial(is_shown, 0))
    if display.overlay:
        drawn_over, _ = rules_from([upright.box(line) for line in display.overlay.drawing.lines])
        mark_struck(page.words, drawn_over, partial(is_shown, 1))
    for left, top, right, bottom in map(upright.box, display.annotations.struck_out):
        for word in page.words:
            word.struck = word.struck or (left <= word.x <= right and top <= word.y <= bottom)


def _typed_words(display: Display, upright: Matrix, body_size: float) -> Iterator[Word]:
    """Set each line from the top left of its box, as the viewers that draw it do."""
    for box, text in display.annotations.typed:
        left, top, right, bottom = upright.box(box)
        lines = text.splitlines()
        size = min(body_size or USUAL_SIZE, (bottom - top) / len(lines))
        top += min((bottom - top - size * len(lines)) / 2, size / 2)
        for line in filter(str.strip, lines if size > 0 else []):
            end = min(right, left + ADVANCE * size * len(line))
            yield Word(reorder(" ".join(line.split())), left, top, end, top + size)
            top += size


def _lay_over(page: Page, laid_over: list[Word]) -> None:
    """A figure replaces the one that it lies on, and a struck one that it stands close to."""
    for new in laid_over:
        # Words that cross the page's own are a stamp, and leave as a watermark does.
        new.faint = not is_figure(new.text)
        if not new.faint:
            page.words = [word for word in page.words if not _is_replaced(word, new)]
    page.words += laid_over


def _is_replaced(old: Word, new: Word) -> bool:
    shared = min(old.right, new.right) - max(old.left, new.left)
    if old.struck:
        is_close = shared > -new.size and abs(old.y - new.y) < 1.2 * new.size
        return is_close and is_figure(old.text)
    narrower = min(old.right - old.left, new.right - new.left)
    return shared > narrower / 3 and abs(old.y - new.y) < old.size / 2 and is_figure(old.text)


def _join_patched_figure(page: Page, place: Box) -> None:
    """Digits typed over some of a figure's make one figure with the rest."""
    left, top, right, bottom = place
    pieces = [word for word in page.words if left < word.x < right and top < word.y < bottom]
    pieces.sort(key=lambda word: word.left)
    text = "".join(piece.text for piece in pieces)
    touch = all(after.left - before.right < after.size / 2 for before, after in pairwise(pieces))
    if len(pieces) > 1 and touch and is_figure(text):
        pieces[0].text, pieces[0].right = text, pieces[-1].right
        page.words = [word for word in page.words if all(word is not p for p in pieces[1:])]


def _sideways_lines(words: list[Word], to_main: Matrix, turns: int) -> Iterator[Word]:
    runs: list[list[Word]] = []
    for line in group_lines(words):
        runs.append([line[0]])
        for before, after in pairwise(line):
            if after.left - before.right > MAX_WORD_GAP * after.size:
                runs.append([])
            runs[-1].append(after)
    for run in runs:
        box = to_main.box((run[0].left, run[0].top, run[-1].right, run[-1].bottom))
        text = " ".join(word.text for word in run)
        yield Word(text, *box, bold=run[0].bold, sideways=turns, faint=run[0].faint)

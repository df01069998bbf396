"""Which of a page's text is displayed. Geometry names the suspects, and PDFium's rendering judges.

A suspect is drawn once and left out once. Where no pixel differs it is not there, whatever the
cause: a cover, its colour, transparency, a mask or a layer that is switched off.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from extract.contracts.normalized import Box
from extract.readers.pdf.objects import Drawing, set_active

# Of 255.
MIN_VISIBLE_CHANGE = 10
MIN_CONTRAST = 48
MIN_SOLID_ALPHA = 200
MIN_SHARE_OF_DARKEST = 0.25
PIXELS_IN_LETTER = 14
MAX_PIXELS = 8_000_000
MAX_ROUNDS = 6
EDGE = 0.3  # In points: boxes that share no more than this only touch.
CHUNK = 256
_INVISIBLE = pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE
_OUTLINED = (pdfium_c.FPDF_TEXTRENDERMODE_STROKE, pdfium_c.FPDF_TEXTRENDERMODE_STROKE_CLIP)

Boxes = NDArray[np.float64]
Pixels = NDArray[np.uint8]


class Camera:
    """Renders one region of a page, unturned, with its annotations."""

    def __init__(self, page: pdfium.PdfPage, boxes: Boxes, letter_height: float) -> None:
        self._page = page
        left, bottom, right, top = page.get_bbox()
        low = np.clip(boxes[:, :2].min(axis=0) - 1, (left, bottom), (right, top))
        high = np.clip(boxes[:, 2:].max(axis=0) + 1, (left, bottom), (right, top))
        scale = min(
            PIXELS_IN_LETTER / max(letter_height, 1),
            math.sqrt(MAX_PIXELS / max(float(np.prod(high - low)), 1)),
            MAX_PIXELS / max(right - left, top - bottom),
        )
        self._scale = scale
        self._page_size = round((right - left) * scale), round((top - bottom) * scale)
        self._offset = int((low[0] - left) * scale), int((top - high[1]) * scale)
        self._size = [int(side * scale) + 2 for side in high - low]
        self._left, self._top = left + self._offset[0] / scale, top - self._offset[1] / scale

    def picture(self) -> Pixels:
        with closing(pdfium.PdfBitmap.new_native(*self._size, pdfium_c.FPDFBitmap_BGR)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, *self._size)
            start = (-self._offset[0], -self._offset[1])
            unturn = -self._page.get_rotation() // 90 % 4
            pdfium_c.FPDF_RenderPageBitmap(
                bitmap, self._page, *start, *self._page_size, unturn, pdfium_c.FPDF_ANNOT
            )
            return np.array(bitmap.to_numpy())

    def change(self, one: Pixels, other: Pixels, box: Box) -> int:
        """Return the greatest difference between two pictures within the box."""
        left, right = ((x - self._left) * self._scale for x in box[::2])
        bottom, top = ((self._top - y) * self._scale for y in box[1::2])
        window = _span(top, bottom), _span(left, right)
        return int(np.abs(one[window].astype(np.int16) - other[window]).max(initial=0))


def _span(start: float, end: float) -> slice:
    first = max(round(start), 0)
    return slice(first, max(round(end), first + (end > 0)))


class Ink(NamedTuple):
    """What one text object adds to the page."""

    camera: Camera
    without: Pixels
    drawn: Pixels
    darkest: int

    def shows(self, box: Box, by_its_middle: bool) -> bool:
        """A cover that is a little too low leaves the tops of digits, which nobody could read."""
        change = self.camera.change(
            self.without, self.drawn, _middle(box) if by_its_middle else box
        )
        return change >= MIN_SHARE_OF_DARKEST * self.darkest


@dataclass(slots=True)
class Sight:
    hidden: set[int] = field(default_factory=set)
    # The text objects of which only some letters may show.
    partial: dict[int, Ink] = field(default_factory=dict)


def look_at(page: pdfium.PdfPage, drawing: Drawing) -> Sight:
    texts = drawing.texts
    sight = Sight({text.handle for text in texts if text.mode == _INVISIBLE})
    if not texts:
        return sight
    boxes, colours = drawing.text_boxes, drawing.text_colours
    is_under, blends_in = _against_covers(drawing)
    modes = np.array([text.mode for text in texts])
    is_clip = modes == pdfium_c.FPDF_TEXTRENDERMODE_CLIP  # It shows what is then painted over it.
    sight.hidden |= {texts[at].handle for at in np.flatnonzero(is_clip & ~is_under)}
    by_letter = is_under | blends_in | (colours[:, :3].min(axis=1) > 255 - MIN_CONTRAST)
    by_letter |= [text.has_shaped_clip for text in texts]
    is_suspect = by_letter | (colours[:, 3] < MIN_SOLID_ALPHA) | np.isin(modes, _OUTLINED)
    is_suspect |= [text.is_conditional for text in texts]
    # A space has no box, and neither has a letter that this machine's fonts lack.
    is_suspect &= (boxes[:, 2:] > boxes[:, :2]).all(axis=1) & ~is_clip & (modes != _INVISIBLE)
    suspects = [at for at in np.flatnonzero(is_suspect) if _is_within(boxes[at], texts[at].clip)]
    if not suspects:
        return sight
    letter_height = float(np.quantile((boxes[:, 2:] - boxes[:, :2]).min(axis=1), 0.6))
    camera = Camera(page, boxes[suspects], letter_height)
    # White text would show where it crosses a rule or other text.
    rules = set(drawing.line_owners) - {cover.handle for cover in drawing.covers}
    with _left_out([*rules, *(text.handle for text in texts)]):
        without = camera.picture()
        for group in _rounds(boxes, suspects):
            with _left_out([texts[at].handle for at in group], active=True):
                drawn = camera.picture()
            for at in group:
                box = left, bottom, right, top = tuple(boxes[at])
                is_long = right - left > 2 * (top - bottom) and top - bottom > letter_height / 2
                darkest = camera.change(without, drawn, _middle(box) if is_long else box)
                if darkest < MIN_VISIBLE_CHANGE:
                    sight.hidden.add(texts[at].handle)
                elif by_letter[at]:
                    sight.partial[texts[at].handle] = Ink(camera, without, drawn, darkest)
    return sight


def shows_line(page: pdfium.PdfPage, drawing: Drawing, place: Box) -> bool:
    """Say whether any of the page's lines is displayed within the box."""
    owners = [
        owner
        for owner, line in zip(drawing.line_owners, drawing.lines, strict=True)
        if line[0] <= place[2]
        and place[0] <= line[2]
        and line[1] <= place[3]
        and place[1] <= line[3]
    ]
    if not owners:
        return False
    camera = Camera(page, np.array([place]), letter_height=6)
    with _left_out(text.handle for text in drawing.texts):
        drawn = camera.picture()
        with _left_out(owners):
            return camera.change(camera.picture(), drawn, place) >= MIN_CONTRAST


def _against_covers(drawing: Drawing) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Say of each text whether something is painted over it, and whether its like lies under it."""
    boxes, colours = drawing.text_boxes, drawing.text_colours[:, :3]
    order = np.arange(len(boxes))
    is_under, blends_in = np.zeros((2, len(boxes)), bool)
    for start in range(0, len(drawing.covers), CHUNK):
        covers = drawing.covers[start : start + CHUNK]
        texts, met = np.nonzero(_meet(boxes, np.array([cover.box for cover in covers])))
        is_later = np.array([cover.texts_before for cover in covers])[met] > order[texts]
        is_under[texts[is_later]] = True
        # A picture has no one colour, and text on it is taken to show.
        theirs = np.array([cover.colour or (-255,) * 3 for cover in covers])[met]
        blends_in[texts[np.abs(theirs - colours[texts]).max(axis=1) < MIN_CONTRAST]] = True
    return is_under, blends_in


def _meet(ones: Boxes, others: Boxes) -> NDArray[np.bool_]:
    left, bottom, right, top = ones.T[:, :, None]
    across = (left + EDGE < others[:, 2]) & (others[:, 0] < right - EDGE)
    meets: NDArray[np.bool_] = across & (bottom + EDGE < others[:, 3]) & (others[:, 1] < top - EDGE)
    return meets


def _is_within(box: Boxes, clip: Box | None) -> bool:
    """The end of a label that its cell clips is left to `words`, which keeps the label whole."""
    return not clip or (
        clip[0] < box[2] - EDGE
        and box[0] + EDGE < clip[2]
        and clip[1] < box[3]
        and box[1] < clip[3]
    )


def _rounds(boxes: Boxes, suspects: list[np.intp]) -> list[list[np.intp]]:
    """Share out the suspects so that no picture has two in one place."""
    own = boxes[suspects]
    rounds = np.zeros(len(own), int)
    for start in range(0, len(own), CHUNK):
        meets = np.tril(_meet(own[start : start + CHUNK], own), start - 1)
        for at in np.flatnonzero(meets.any(axis=1)):
            free = set(range(MAX_ROUNDS)) - set(rounds[meets[at]])
            rounds[start + at] = min(free, default=MAX_ROUNDS)
    return [[suspects[at] for at in np.flatnonzero(rounds == each)] for each in np.unique(rounds)]


def _middle(box: Box) -> Box:
    quarter = (box[3] - box[1]) / 4
    return box[0], box[1] + quarter, box[2], box[3] - quarter


@contextmanager
def _left_out(handles: Iterable[int], active: bool = False) -> Iterator[None]:
    """With `active`, put them back for the while."""
    for handle in (handles := list(handles)):
        set_active(handle, active)
    try:
        yield
    finally:
        for handle in handles:
            set_active(handle, not active)

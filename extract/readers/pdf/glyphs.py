"""A page's characters with their positions, grouped by the string that drew them.

PDFium's own reading order and spaces are ignored: both go wrong on Hebrew tables.
"""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict, deque
from ctypes import c_double, c_float, c_int, c_size_t, c_uint, c_void_p
from dataclasses import dataclass, field
from functools import cache
from itertools import compress, repeat

import numpy as np
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from extract.contracts.normalized import Box
from extract.readers.pdf.objects import Drawing, Matrix, Text, bind
from extract.readers.pdf.visibility import Ink, Sight

UNKNOWN = "\ufffd"
MAX_SLANT = 0.1  # The tangent beyond which text counts as diagonal.
MIN_BOLD_WEIGHT = 600
MAX_REAL_WEIGHT = 1000
OVERPRINT_OFFSET = 1.0
# Levels of 255 on white paper, from which gray and coloured text is faint.
FAINT_GRAY, FAINT_COLOUR, WHITE = 150, 200, 250
MAX_SPREAD_IN_GRAY = 30
_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|[-,]bd", re.IGNORECASE)
_FORCE_BOLD_FLAG = 1 << 18

_count_chars = bind("FPDFText_CountChars", c_int, c_void_p)
# Checking arguments would double the cost of these three. Pass their pointers as ctypes objects.
_get_unicode = bind("FPDFText_GetUnicode", c_uint)
_get_owner = bind("FPDFText_GetTextObject", c_void_p)
_get_box = bind("FPDFText_GetLooseCharBox", c_int)
_get_matrix = bind("FPDFText_GetMatrix", c_int, c_void_p, c_int, c_void_p)
_get_size = bind("FPDFText_GetFontSize", c_double, c_void_p, c_int)
_has_map_error = bind("FPDFText_HasUnicodeMapError", c_int, c_void_p, c_int)
_get_font = bind("FPDFTextObj_GetFont", c_void_p, c_void_p)
_get_tight_box = bind("FPDFText_GetCharBox", c_int, c_void_p, c_int, *[c_void_p] * 4)
_is_embedded = bind("FPDFFont_GetIsEmbedded", c_int, c_void_p)
_get_font_name = bind("FPDFFont_GetBaseFontName", c_size_t, c_void_p, c_void_p, c_size_t)
_get_font_weight = bind("FPDFFont_GetWeight", c_int, c_void_p)
_get_font_data = bind("FPDFFont_GetFontData", c_int, c_void_p, c_void_p, c_size_t, c_void_p)
_get_font_flags = bind("FPDFFont_GetFlags", c_int, c_void_p)

Boxes = NDArray[np.float64]  # A row of left, top, right, bottom for each character.
Glyph = tuple[float, float, str]  # Left, right, character.


@dataclass(slots=True)
class String:
    """One text object, in the coordinates in which it is upright."""

    glyphs: list[Glyph]
    baseline: float
    size: float
    bold: bool
    clip: Box | None
    faint: bool


@dataclass(slots=True)
class PageText:
    # By the counter-clockwise quarter turns of the text, each list in drawing order.
    strings: dict[int, list[String]] = field(default_factory=lambda: defaultdict(list))
    diagonal: list[str] = field(default_factory=list)
    # The places of strings of which a part is covered.
    patched: list[Box] = field(default_factory=list)
    char_count: int = 0
    unmapped_count: int = 0


def upright_matrices(page_box: Box) -> list[Matrix]:
    """Return, for each quarter turn of text, the map from PDF space to its upright page."""
    left, bottom, right, top = page_box
    return [
        Matrix(1, 0, 0, -1, -left, top),
        Matrix(0, 1, 1, 0, -bottom, -left),
        Matrix(-1, 0, 0, 1, right, -bottom),
        Matrix(0, -1, -1, 0, top, right),
    ]


def read_text(text_page: int, drawing: Drawing, sight: Sight, page_box: Box) -> PageText:
    chars, boxes, indexes_by_owner = _read_chars(text_page)
    uprights = upright_matrices(page_box)
    is_bold_font = cache(_is_bold_font)
    matrix = (c_float * 6)()
    matrix_address = ctypes.addressof(matrix)
    text = PageText()
    has_unknown = UNKNOWN in chars
    faint = _faint(drawing.text_colours)
    placed: dict[int, list[Glyph]] = {}
    previous: tuple[int, String] | None = None
    for at, drawn in enumerate(drawing.texts):
        owner, render_mode, clip, _, _ = drawn
        if owner in sight.hidden:
            continue
        indexes = indexes_by_owner.get(owner)
        if not indexes:
            # PDFium drops a string that repeats the last one in place, which is fake bold.
            if previous and _overprints(drawing.text_boxes, at, previous[0]):
                previous[1].bold = True
            continue
        if owner in sight.partial:
            stored = len(indexes)
            indexes = _shown(text_page, indexes, chars, drawn, sight.partial[owner])
            if not indexes:
                continue
            if len(indexes) < stored:
                text.patched.append(tuple(drawing.text_boxes[at].tolist()))
        first = indexes[0]
        text.char_count += len(indexes)
        if _has_map_error(text_page, first):
            text.unmapped_count += len(indexes)
        elif has_unknown:
            text.unmapped_count += sum(chars[index] == UNKNOWN for index in indexes)
        _get_matrix(text_page, first, matrix_address)
        a, b, c, d, e, f = matrix[:]
        font_size = _get_size(text_page, first)
        if font_size < 0:
            a, b = -a, -b
        turn = _quarter_turns(a, b, c, d)
        if turn is None:
            text.diagonal.append("".join(chars[index] for index in indexes))
            continue
        upright = uprights[turn]
        if turn not in placed:
            placed[turn] = _place(chars, boxes, turn, upright)
        glyphs = sorted(map(placed[turn].__getitem__, indexes))
        size = abs(font_size * (c if turn % 2 else d))
        height = abs(boxes.item(first, 1 - turn % 2) - boxes.item(first, 3 - turn % 2))
        if not height / 3 < size < height * 12:
            size = height  # A Type 3 font may have any scale.
        if not (size > 0 and math.isfinite(size + e + f + glyphs[0][0] + glyphs[-1][1])):
            continue
        bold = (
            is_bold_font(_get_font(owner))
            or render_mode == pdfium_c.FPDF_TEXTRENDERMODE_FILL_STROKE
        )
        baseline = upright.point(e, f)[1]
        string = String(glyphs, baseline, size, bold, clip and upright.box(clip), faint[at])
        text.strings[turn].append(string)
        previous = at, string
    return text


def _faint(colours: NDArray[np.int64]) -> list[bool]:
    """White text that shows is on a dark ground, and not faint."""
    rgb, alpha = colours[:, :3], colours[:, 3]
    level = 255 - (255 - rgb.mean(axis=1)) * alpha / 255
    is_plain = (np.ptp(rgb, axis=1) < MAX_SPREAD_IN_GRAY) | (alpha < 255)
    is_faint = (level >= np.where(is_plain, FAINT_GRAY, FAINT_COLOUR)) & (rgb.min(axis=1) < WHITE)
    return list(is_faint.tolist())


def _shown(text_page: int, indexes: list[int], chars: list[str], text: Text, ink: Ink) -> list[int]:
    """Return the characters that leave ink, and those that rendering cannot judge."""
    sides = (c_double * 4)()
    slots = [ctypes.addressof(sides) + 8 * at for at in range(4)]
    # A font that the file leaves to the machine may have no Hebrew here.
    has_every_glyph = _is_embedded(_get_font(text.handle)) == 1
    shown = []
    for index in indexes:
        _get_tight_box(text_page, index, *slots)
        left, right, bottom, top = sides
        x, y = (left + right) / 2, (bottom + top) / 2
        clip, char = text.clip, chars[index]
        if (
            (clip and not (clip[0] < x < clip[2] and clip[1] < y < clip[3]))
            or not math.isfinite(x + y)
            or not (has_every_glyph or char.isascii())
            or ink.shows((left, bottom, right, top), by_its_middle=char.isalnum())
        ):
            shown.append(index)
    return shown


# Which of a box's left, top, right and bottom are its start and end, for each quarter turn.
_SIDES_ALONG_TEXT = ((0, 2), (3, 1), (2, 0), (1, 3))


def _place(chars: list[str], boxes: Boxes, turn: int, upright: Matrix) -> list[Glyph]:
    sign = upright.a + upright.c
    starts, ends = (sign * boxes[:, side] + upright.e for side in _SIDES_ALONG_TEXT[turn])
    return list(zip(starts.tolist(), ends.tolist(), chars, strict=True))


def _read_chars(text_page: int) -> tuple[list[str], Boxes, dict[int, list[int]]]:
    count = max(_count_chars(text_page), 0)
    page = c_void_p(text_page)
    chars = list(map(_visible_char, map(_get_unicode, repeat(page), range(count))))
    visible = list(compress(range(count), chars))
    boxes = (c_float * (4 * count))()
    slots = map(ctypes.byref, repeat(boxes), [16 * index for index in visible])
    deque(map(_get_box, repeat(page), visible, slots), maxlen=0)
    indexes_by_owner = defaultdict(list)
    for index, owner in zip(visible, map(_get_owner, repeat(page), visible), strict=True):
        indexes_by_owner[owner].append(index)
    return chars, np.frombuffer(boxes, np.float32).astype(float).reshape(-1, 4), indexes_by_owner


@cache
def _visible_char(code: int) -> str:
    """Return the character, or nothing for spaces, direction marks and vowel points."""
    if code in (0x02, 0xAD, 0xFFFE):  # PDFium's marks for a hyphen at a line's end.
        return "-"
    if code > 0x10FFFF:
        return UNKNOWN
    char = chr(code)
    category = unicodedata.category(char)
    if char in "\t\r\n" or category[0] == "Z" or category in ("Cf", "Mn"):
        return ""
    return UNKNOWN if category[0] == "C" else char


def _quarter_turns(a: float, b: float, c: float, d: float) -> int | None:
    if abs(b) <= MAX_SLANT * abs(a):
        # Mirrored text is upright if its letters stand up.
        return 0 if a > 0 or (a * d < 0 < d) else 2
    if abs(a) <= MAX_SLANT * abs(b):
        return 1 if b > 0 or (b * c > 0 > c) else 3
    return None


def _is_bold_font(font: int) -> bool:
    name = ctypes.create_string_buffer(256)
    _get_font_name(font, name, len(name))
    flags, weight = _get_font_flags(font), _get_font_weight(font)
    if _BOLD_NAME.search(name.value) or (flags > 0 and flags & _FORCE_BOLD_FLAG):
        return True
    if weight > MAX_REAL_WEIGHT:
        return _is_bold_truetype(font)
    return bool(weight >= MIN_BOLD_WEIGHT)


def _is_bold_truetype(font: int) -> bool:
    """Ask the embedded font, since Windows' PDF printer writes no usable name or weight."""
    size = c_size_t()
    _get_font_data(font, None, 0, ctypes.byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    _get_font_data(font, buffer, size.value, ctypes.byref(size))
    data = buffer.raw
    entry = data.find(b"head", 12, 1024)
    if entry < 0:
        return False
    mac_style = int.from_bytes(data[entry + 8 : entry + 12]) + 44
    return bool(int.from_bytes(data[mac_style : mac_style + 2]) & 1)


def _overprints(boxes: Boxes, at: int, earlier: int) -> bool:
    box = boxes[at].tolist()
    if box[0] == box[2] or box[1] == box[3]:
        return False
    sides = zip(box, boxes[earlier].tolist(), strict=True)
    return all(abs(one - other) <= OVERPRINT_OFFSET for one, other in sides)

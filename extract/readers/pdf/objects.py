"""A page's drawing objects through PDFium's C interface: text handles, lines, fills, images."""

import ctypes
import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from ctypes import c_float, c_int, c_uint, c_void_p
from dataclasses import dataclass, field
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from extract.contracts.normalized import Box

MAX_RULE_THICKNESS = 3.0
MAX_RULE_SLANT = 0.7
MIN_WHITE_LEVEL = 250
FAR_AWAY = 100_000
_LAYER_MARK = int.from_bytes("OC".encode("utf-16-le"), sys.byteorder)
_SPAN_BYTES = len("Span\0".encode("utf-16-le"))
_STAND_IN = b"ActualText"  # What a screen reader says. PDFium gives it in place of what is drawn.


def bind(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Return a PDFium function that takes and gives handles as plain integers.

    These are called for every character. Integers halve the cost, and can be dictionary keys.
    """
    address = ctypes.cast(getattr(pdfium_c, name), c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, *arguments)(address)


def handle_of(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


_count_objects = bind("FPDFPage_CountObjects", c_int, c_void_p)
_get_object = bind("FPDFPage_GetObject", c_void_p, c_void_p, c_int)
_count_in_form = bind("FPDFFormObj_CountObjects", c_int, c_void_p)
_get_in_form = bind("FPDFFormObj_GetObject", c_void_p, c_void_p, ctypes.c_ulong)
_get_type = bind("FPDFPageObj_GetType", c_int, c_void_p)
_get_matrix = bind("FPDFPageObj_GetMatrix", c_int, c_void_p, c_void_p)
_get_bounds = bind("FPDFPageObj_GetBounds", c_int, *[c_void_p] * 5)
_get_fill_colour = bind("FPDFPageObj_GetFillColor", c_int, *[c_void_p] * 5)
_get_draw_mode = bind("FPDFPath_GetDrawMode", c_int, *[c_void_p] * 3)
_count_segments = bind("FPDFPath_CountSegments", c_int, c_void_p)
_get_segment = bind("FPDFPath_GetPathSegment", c_void_p, c_void_p, c_int)
_get_point = bind("FPDFPathSegment_GetPoint", c_int, *[c_void_p] * 3)
_get_segment_type = bind("FPDFPathSegment_GetType", c_int, c_void_p)
_get_clip = bind("FPDFPageObj_GetClipPath", c_void_p, c_void_p)
_count_clip_paths = bind("FPDFClipPath_CountPaths", c_int, c_void_p)
_count_clip_segments = bind("FPDFClipPath_CountPathSegments", c_int, c_void_p, c_int)
_get_clip_segment = bind("FPDFClipPath_GetPathSegment", c_void_p, c_void_p, c_int, c_int)
_get_stroke_width = bind("FPDFPageObj_GetStrokeWidth", c_int, c_void_p, c_void_p)
_get_render_mode = bind("FPDFTextObj_GetTextRenderMode", c_int, c_void_p)
_count_marks = bind("FPDFPageObj_CountMarks", c_int, c_void_p)
_get_mark = bind("FPDFPageObj_GetMark", c_void_p, c_void_p, ctypes.c_ulong)
_get_mark_name = bind(
    "FPDFPageObjMark_GetName", c_int, c_void_p, c_void_p, ctypes.c_ulong, c_void_p
)
_get_mark_text = bind(
    "FPDFPageObjMark_GetParamStringValue", c_int, *[c_void_p] * 3, ctypes.c_ulong, c_void_p
)
_remove_from_mark = bind("FPDFPageObjMark_RemoveParam", c_int, *[c_void_p] * 3)
# An object that is not active is neither rendered nor extracted.
set_active = bind("FPDFPageObj_SetIsActive", c_int, c_void_p, c_int)
_transform = bind("FPDFPageObj_Transform", None, c_void_p, *[ctypes.c_double] * 6)

Point = tuple[float, float]


def withdraw(handle: int) -> None:
    """PDFium drops a string that repeats an earlier one in place, though that one be inactive."""
    set_active(handle, False)
    _transform(handle, 1, 0, 0, 1, FAR_AWAY, FAR_AWAY)


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def box(self, box: Box) -> Box:
        x0, y0 = self.point(box[0], box[1])
        x1, y1 = self.point(box[2], box[3])
        if x0 > x1:
            x0, x1 = x1, x0
        return (x0, y0, x1, y1) if y0 <= y1 else (x0, y1, x1, y0)

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        return Matrix(
            a * outer.a + b * outer.c,
            a * outer.b + b * outer.d,
            c * outer.a + d * outer.c,
            c * outer.b + d * outer.d,
            *outer.point(e, f),
        )

    def inverse(self) -> "Matrix":
        """Right only for turns and reflections."""
        x, y = Matrix(self.a, self.c, self.b, self.d).point(self.e, self.f)
        return Matrix(self.a, self.c, self.b, self.d, -x, -y)


IDENTITY = Matrix()


class Fill(NamedTuple):
    box: Box
    colour: tuple[int, ...]


class Cover(NamedTuple):
    """Something broad enough to hide text: a fill, a thick stroke, a picture, an annotation."""

    handle: int
    box: Box
    colour: tuple[int, ...] | None
    texts_before: int


class Text(NamedTuple):
    handle: int
    mode: int
    # The box outside which it is not shown.
    clip: Box | None
    has_shaped_clip: bool
    # It is in a layer or a form, which PDFium's interface cannot say is on or opaque.
    is_conditional: bool


class _Form(NamedTuple):
    """What a form passes on to the objects in it."""

    matrix: Matrix = IDENTITY
    clip: Box | None = None
    has_shaped_clip: bool = False


_PAGE = _Form()


@dataclass(slots=True)
class Drawing:
    """Everything drawn on a page, in PDF coordinates and drawing order."""

    texts: list[Text] = field(default_factory=list)
    # A row for each text: left, bottom, right, top; and red, green, blue, alpha.
    text_boxes: NDArray[np.float64] = field(init=False)
    text_colours: NDArray[np.int64] = field(init=False)
    lines: list[Box] = field(default_factory=list)
    line_owners: list[int] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    covers: list[Cover] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    curve_count: int = 0

    @property
    def image_area(self) -> float:
        return sum((right - left) * (top - bottom) for left, bottom, right, top in self.images)

    def add_line(self, handle: int, box: Box) -> None:
        self.lines.append(box)
        self.line_owners.append(handle)

    def add_cover(self, handle: int, box: Box, colour: tuple[int, ...] | None = None) -> None:
        self.covers.append(Cover(handle, box, colour, len(self.texts)))


def _four_of_each(function: Callable[..., Any], handles: list[int], kind: Any) -> NDArray[Any]:
    """Call a function with four results for every object, with no Python between the calls."""
    results = np.zeros((len(handles), 4), kind)
    start = results.ctypes.data
    slots = [range(start + 4 * at, start + results.nbytes, 16) for at in range(4)]
    deque(map(function, handles, *slots), maxlen=0)
    return results


def _shared(one: Box, other: Box) -> Box:
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


class ObjectReader:
    """Reads one page's objects through scratch buffers that it allocates once."""

    def __init__(self) -> None:
        self._floats = (c_float * 6)()
        self._ints = (c_uint * 4)()
        self._text = ctypes.create_string_buffer(512)
        self._float_slots = [ctypes.addressof(self._floats) + 4 * slot for slot in range(4)]
        self._int_slots = [ctypes.addressof(self._ints) + 4 * slot for slot in range(4)]
        self._matrices: dict[int, Matrix] = {}

    def drawing(self, page: int, first_object: int) -> Drawing:
        drawing = Drawing()
        indexes = range(first_object, _count_objects(page))
        self._collect(map(_get_object, repeat(page), indexes), _PAGE, drawing)
        handles = [text.handle for text in drawing.texts]
        boxes = _four_of_each(_get_bounds, handles, np.float32).astype(float)
        for at, matrix in self._matrices.items():
            boxes[at] = matrix.box(tuple(boxes[at].tolist()))
        drawing.text_boxes = np.nan_to_num(boxes, posinf=0, neginf=0)
        drawing.text_colours = _four_of_each(_get_fill_colour, handles, np.uint32).astype(np.int64)
        return drawing

    def _bounds(self, handle: int, outer: Matrix) -> Box:
        _get_bounds(handle, *self._float_slots)
        left, bottom, right, top = self._floats[:4]
        box = left, bottom, right, top
        return box if outer is IDENTITY else outer.box(box)

    def _clip(self, handle: int, form: _Form) -> tuple[Box | None, bool]:
        """Return what its rectangular clips leave, and whether it has others."""
        clip, box, is_shaped = _get_clip(handle), form.clip, form.has_shaped_clip
        for path in range(_count_clip_paths(clip)):
            if _count_clip_segments(clip, path) not in (4, 5):
                is_shaped = True
                continue
            first, second, third = [self._point(_get_clip_segment(clip, path, n)) for n in range(3)]
            if min(abs(first[0] - second[0]), abs(first[1] - second[1])) > MAX_RULE_SLANT:
                is_shaped = True
                continue
            own = form.matrix.box((*first, *third))
            box = own if box is None else _shared(box, own)
        return box, is_shaped

    def _read_marks(self, handle: int) -> bool:
        """Say whether the text is in a layer. Its figures are to be read from its own glyphs."""
        is_in_layer, length = False, self._int_slots[2]
        for index in range(_count_marks(handle)):
            mark = _get_mark(handle, index)
            self._ints[0] = 0
            _get_mark_name(mark, self._int_slots[0], 6, length)
            is_in_layer |= self._ints[0] == _LAYER_MARK
            if self._ints[2] == _SPAN_BYTES:
                self._drop_stand_in_figure(handle, mark)
        return is_in_layer

    def _drop_stand_in_figure(self, handle: int, mark: int) -> None:
        if _get_mark_text(mark, _STAND_IN, self._text, len(self._text), self._int_slots[2]):
            stand_in = self._text.raw[: self._ints[2]].decode("utf-16-le", "ignore")
            if any(map(str.isdecimal, stand_in)):
                _remove_from_mark(handle, mark, _STAND_IN)

    def _collect(self, handles: Iterator[int], form: _Form, drawing: Drawing) -> None:
        outer, is_in_form = form.matrix, form is not _PAGE
        for handle in handles:
            kind = _get_type(handle)
            if kind == pdfium_c.FPDF_PAGEOBJ_TEXT:
                if is_in_form:
                    self._matrices[len(drawing.texts)] = outer
                clip, is_shaped = self._clip(handle, form)
                is_conditional = self._read_marks(handle) or is_in_form
                text = Text(handle, _get_render_mode(handle), clip, is_shaped, is_conditional)
                drawing.texts.append(text)
            elif kind == pdfium_c.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, outer, drawing)
            elif kind == pdfium_c.FPDF_PAGEOBJ_IMAGE:
                left, bottom, right, top = box = self._bounds(handle, outer)
                drawing.images.append(box)
                # Some printer drivers draw dotted rules as slivers of image.
                if min(right - left, top - bottom) <= MAX_RULE_THICKNESS:
                    drawing.add_line(handle, box)
                else:
                    drawing.add_cover(handle, box)
            elif kind == pdfium_c.FPDF_PAGEOBJ_SHADING:
                drawing.add_cover(handle, self._bounds(handle, outer))
            elif kind == pdfium_c.FPDF_PAGEOBJ_FORM:
                inside = map(_get_in_form, repeat(handle), range(_count_in_form(handle)))
                inner = _Form(self._matrix(handle, outer), *self._clip(handle, form))
                self._collect(inside, inner, drawing)

    def _add_path(self, handle: int, outer: Matrix, drawing: Drawing) -> None:
        _get_draw_mode(handle, *self._int_slots[:2])
        filled, stroked = self._ints[:2]
        if stroked:
            for outline in self._outlines(handle, outer, drawing):
                for (x0, y0), (x1, y1) in pairwise(outline):
                    if min(abs(x1 - x0), abs(y1 - y0)) <= MAX_RULE_SLANT:
                        box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
                        drawing.add_line(handle, box)
            if self._stroke_width(handle, outer) > MAX_RULE_THICKNESS:
                drawing.add_cover(handle, self._bounds(handle, outer))
        if not filled:
            return
        _get_fill_colour(handle, *self._int_slots)
        colour = tuple(self._ints[:3])
        left, bottom, right, top = whole = self._bounds(handle, outer)
        if min(right - left, top - bottom) > MAX_RULE_THICKNESS or min(colour) >= MIN_WHITE_LEVEL:
            drawing.add_cover(handle, whole, colour)
        for box in () if stroked else self._filled_boxes(handle, whole, outer, drawing):
            if min(box[2] - box[0], box[3] - box[1]) <= MAX_RULE_THICKNESS:
                drawing.add_line(handle, box)
            elif min(colour) < MIN_WHITE_LEVEL:
                drawing.fills.append(Fill(box, colour))

    def _stroke_width(self, handle: int, outer: Matrix) -> float:
        matrix = self._matrix(handle, outer)
        _get_stroke_width(handle, self._float_slots[0])
        return float(self._floats[0]) * math.hypot(matrix.a, matrix.b)

    def _filled_boxes(
        self, handle: int, whole: Box, outer: Matrix, drawing: Drawing
    ) -> Iterator[Box]:
        if _count_segments(handle) <= 5:
            yield whole
            return
        for outline in self._outlines(handle, outer, drawing):
            if 4 <= len(outline) <= 7:
                xs, ys = zip(*outline, strict=True)
                yield min(xs), min(ys), max(xs), max(ys)

    def _outlines(self, handle: int, outer: Matrix, drawing: Drawing) -> list[list[Point]]:
        """Return the path's stretches of straight segments."""
        matrix = self._matrix(handle, outer)
        outlines: list[list[Point]] = []
        for index in range(_count_segments(handle)):
            segment = _get_segment(handle, index)
            kind = _get_segment_type(segment)
            drawing.curve_count += kind == pdfium_c.FPDF_SEGMENT_BEZIERTO
            if kind != pdfium_c.FPDF_SEGMENT_LINETO or not outlines:
                outlines.append([])
            outlines[-1].append(matrix.point(*self._point(segment)))
        return outlines

    def _point(self, segment: int) -> Point:
        _get_point(segment, self._float_slots[0], self._float_slots[1])
        return self._floats[0], self._floats[1]

    def _matrix(self, handle: int, outer: Matrix) -> Matrix:
        _get_matrix(handle, self._float_slots[0])
        matrix = Matrix(*self._floats[:])
        return matrix if outer is IDENTITY else matrix.then(outer)

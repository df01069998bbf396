"""What a viewer lays over a page: typed notes, filled-in fields, stamps and strike-outs."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from extract.contracts.normalized import Box

_HIDDEN = pdfium_c.FPDF_ANNOT_FLAG_HIDDEN
# These show no text until they are opened, and their icons hide nothing for good.
_PASSED_OVER = {
    pdfium_c.FPDF_ANNOT_LINK,
    pdfium_c.FPDF_ANNOT_POPUP,
    pdfium_c.FPDF_ANNOT_TEXT,
    pdfium_c.FPDF_ANNOT_FILEATTACHMENT,
    pdfium_c.FPDF_ANNOT_SOUND,
    pdfium_c.FPDF_ANNOT_UNDERLINE,
    pdfium_c.FPDF_ANNOT_SQUIGGLY,
}
_TEXT_KEYS = {pdfium_c.FPDF_ANNOT_FREETEXT: b"Contents", pdfium_c.FPDF_ANNOT_WIDGET: b"V"}


@dataclass(slots=True)
class Annotations:
    """Those that are displayed, in PDF coordinates."""

    # The places of those that draw themselves.
    drawn: list[Box] = field(default_factory=list)
    # Those that leave it to the viewer to set their text.
    typed: list[tuple[Box, str]] = field(default_factory=list)
    struck_out: list[Box] = field(default_factory=list)


def read_annotations(page: pdfium.PdfPage) -> Annotations:
    """Also hides every annotation but the `drawn`, in memory, from rendering and flattening."""
    found = Annotations()
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        if annotation := pdfium_c.FPDFPage_GetAnnot(page, index):
            try:
                is_drawn = _add(annotation, found)
                pdfium_c.FPDFAnnot_SetFlags(annotation, 0 if is_drawn else _HIDDEN)
            finally:
                pdfium_c.FPDFPage_CloseAnnot(annotation)
    return found


def _add(annotation: Any, found: Annotations) -> bool:
    kind, rect = pdfium_c.FPDFAnnot_GetSubtype(annotation), pdfium_c.FS_RECTF()
    is_hidden = pdfium_c.FPDFAnnot_GetFlags(annotation) & (
        _HIDDEN | pdfium_c.FPDF_ANNOT_FLAG_NOVIEW
    )
    if kind in _PASSED_OVER or is_hidden or not pdfium_c.FPDFAnnot_GetRect(annotation, rect):
        return False
    box = _around([rect.left, rect.right], [rect.bottom, rect.top])
    if kind == pdfium_c.FPDF_ANNOT_STRIKEOUT:
        found.struck_out += list(_marked_places(annotation)) or [box]
        return False
    if kind in _TEXT_KEYS and not pdfium_c.FPDFAnnot_HasKey(annotation, b"AP"):
        is_name = pdfium_c.FPDFAnnot_GetValueType(annotation, b"V") == pdfium_c.FPDF_OBJECT_NAME
        if not is_name and (text := _string(annotation, _TEXT_KEYS[kind]).strip()):
            found.typed.append((box, text))
        return False
    found.drawn.append(box)
    return True


def _around(xs: list[float], ys: list[float]) -> Box:
    return min(xs), min(ys), max(xs), max(ys)


def _marked_places(annotation: Any) -> Iterator[Box]:
    quad = pdfium_c.FS_QUADPOINTSF()
    for index in range(pdfium_c.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium_c.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            yield _around(
                [quad.x1, quad.x2, quad.x3, quad.x4], [quad.y1, quad.y2, quad.y3, quad.y4]
            )


def _string(annotation: Any, key: bytes) -> str:
    size = pdfium_c.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    pdfium_c.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


@contextmanager
def flattened(document: pdfium.PdfDocument, index: int) -> Iterator[tuple[pdfium.PdfPage, int]]:
    """Yield a copy of a page with its annotations as content, and the first object of theirs.

    Flattening in place would cut the page off from the fonts and size that it inherits.
    """
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [index])
        with closing(copy[0]) as page:
            own_objects = pdfium_c.FPDFPage_CountObjects(page)
            pdfium_c.FPDFPage_Flatten(page, pdfium_c.FLAT_NORMALDISPLAY)
        with closing(copy[0]) as page:
            yield page, own_objects

"""A page as it is displayed: its own content, and over that its annotations."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium

from extract.contracts.normalized import Box
from extract.readers.pdf.annotations import Annotations, flattened, read_annotations
from extract.readers.pdf.glyphs import PageText, read_text
from extract.readers.pdf.objects import Cover, Drawing, ObjectReader, handle_of, withdraw
from extract.readers.pdf.visibility import Sight, look_at

MIN_PICTURE_SHARE = 0.2  # Of the page's area.


@dataclass(slots=True)
class Layer:
    page: pdfium.PdfPage
    drawing: Drawing
    text: PageText
    # Its text is not displayed, but was put behind or over a scan by another program's OCR.
    is_ocr: bool


@dataclass(slots=True)
class Display:
    box: Box
    rotation: int  # In clockwise quarter turns.
    content: Layer
    overlay: Layer | None
    annotations: Annotations

    @property
    def area(self) -> float:
        return _area(self.box)

    @property
    def layers(self) -> list[Layer]:
        return [self.content, self.overlay] if self.overlay else [self.content]


@contextmanager
def displayed(document: pdfium.PdfDocument, index: int) -> Iterator[Display]:
    with ExitStack() as stack:
        page = stack.enter_context(closing(document[index]))
        box, annotations = page.get_bbox(), read_annotations(page)
        content, overlay = _layer(page, box, 0, annotations.drawn), None
        if annotations.drawn:
            copy, first_object = stack.enter_context(flattened(document, index))
            overlay = _layer(copy, box, first_object, [])
        yield Display(box, page.get_rotation() // 90, content, overlay, annotations)


def _layer(page: pdfium.PdfPage, box: Box, first_object: int, laid_over: list[Box]) -> Layer:
    drawing = ObjectReader().drawing(handle_of(page.raw), first_object)
    drawing.covers += [Cover(0, place, None, len(drawing.texts)) for place in laid_over]
    sight = look_at(page, drawing) if _area(box) > 0 else Sight()
    if is_ocr := _is_ocr_layer(drawing, sight, box):
        sight = Sight()
    for handle in sight.hidden:
        withdraw(handle)
    with closing(page.get_textpage()) as text_page:
        return Layer(
            page, drawing, read_text(handle_of(text_page.raw), drawing, sight, box), is_ocr
        )


def _is_ocr_layer(drawing: Drawing, sight: Sight, box: Box) -> bool:
    """Say whether most of the text is hidden where a large picture is."""
    if not sight.hidden or drawing.image_area < MIN_PICTURE_SHARE * _area(box):
        return False
    pictures, boxes = np.array(drawing.images), drawing.text_boxes
    is_pictured = (boxes[:, 2:] >= pictures[:, :2].min(axis=0)).all(axis=1)
    is_pictured &= (boxes[:, :2] <= pictures[:, 2:].max(axis=0)).all(axis=1)
    is_hidden = np.array([text.handle in sight.hidden for text in drawing.texts])
    # Some programs' hidden font has letters of no size, so a string counts for one at least.
    lengths = np.maximum((boxes[:, 2:] - boxes[:, :2]).max(axis=1), 1)
    return bool(2 * lengths[is_hidden & is_pictured].sum() > lengths.sum())


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])

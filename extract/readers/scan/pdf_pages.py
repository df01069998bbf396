"""The pages of a PDF that need OCR, rendered as a viewer shows them."""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from extract.readers.pdf.native import open_pdf
from extract.readers.scan.book import Book
from extract.readers.scan.page import Scanned
from extract.readers.scan.picture import Gray

_PDFIUM = threading.Lock()  # It must never run in two threads at once.


def scan_pages(
    path: Path, numbers: Sequence[int], cache: Path | None
) -> Iterator[tuple[int, Scanned]]:
    def render(number: int, pixels: float) -> Gray:
        # An open document would keep every page's picture.
        with _PDFIUM, open_pdf(path) as document, closing(document[number - 1]) as page:
            scale = math.sqrt(pixels / math.prod(page.get_size()))
            with closing(page.render(scale=scale, grayscale=True)) as bitmap:
                return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)

    return Book(path, render, cache).read(numbers)

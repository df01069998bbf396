"""The reader for PNG, JPEG and TIFF. Each frame of a TIFF is a page."""

import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from extract.contracts.normalized import Reading
from extract.errors import UnreadableFile
from extract.readers.pdf.assemble import assemble
from extract.readers.pdf.shelf import Shelf
from extract.readers.scan.book import ILLEGIBLE, Book
from extract.readers.scan.language_data import OcrUnavailable, find_folder
from extract.readers.scan.picture import WHITE, Gray
from extract.store.limits import MAX_IMAGE_PIXELS, MAX_PDF_PAGES, check_limit

# A fax has half as many rows to the inch as columns.
MAX_PIXEL_ASPECT = 3.0


def read_image(path: Path, page_cache: Path | None = None) -> Reading:
    if find_folder() is None:
        raise OcrUnavailable
    with _refusing_damage():
        image = Image.open(path, formats=("PNG", "JPEG", "TIFF"))
    with image, closing(Shelf()) as shelf:
        with _refusing_damage():
            # A camera's JPEG has previews as further frames.
            page_count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        check_limit(page_count, MAX_PDF_PAGES, "pages")
        one_at_a_time = threading.Lock()

        def render(number: int, pixels: float) -> Gray:
            with one_at_a_time, _refusing_damage():
                image.seek(number - 1)
                check_limit(image.width * image.height, MAX_IMAGE_PIXELS, "pixels on a page")
                return _resized(_gray(ImageOps.exif_transpose(image)), _aspect(image), pixels)

        problems = []
        for number, scan in Book(path, render, page_cache).read(range(1, page_count + 1)):
            shelf.put(number, [scan.page] if scan.page.words else [])
            problems += [f"Page {number} {ILLEGIBLE}"] * scan.is_illegible
        if not (problems or shelf.places()):
            raise UnreadableFile(
                "The image has no text that can be read. Scan it at 200 dpi or more."
            )
        return assemble(shelf, page_count, "image_ocr", problems)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # The limit is checked here, and refusing says more than a warning would.
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            yield
    except Image.DecompressionBombError:
        check_limit(MAX_IMAGE_PIXELS + 1, MAX_IMAGE_PIXELS, "pixels on a page")
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError) as error:
        raise UnreadableFile(
            "The image is damaged or cut off. Download it again, or open it and save a new copy."
        ) from error


def _gray(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these, and not scale them.
        levels = np.asarray(image, np.float32)
        return Image.fromarray((levels * (WHITE / max(levels.max(), 1))).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("L")


def _aspect(image: Image.Image) -> float:
    """Return how much taller than wide a pixel is."""
    across, down = map(float, image.info.get("dpi", (1, 1)))
    aspect = across / down if down else 1.0
    return aspect if 1 / MAX_PIXEL_ASPECT < aspect < MAX_PIXEL_ASPECT else 1.0


def _resized(image: Image.Image, aspect: float, pixels: float) -> Gray:
    scale = math.sqrt(pixels / (image.width * image.height * aspect))
    size = max(1, round(image.width * scale)), max(1, round(image.height * aspect * scale))
    return np.array(image.resize(size, Image.Resampling.BICUBIC))

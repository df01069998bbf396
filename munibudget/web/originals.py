"""The stored originals, and their pages as pictures. No path ever comes from a request."""

import io
import threading
from functools import lru_cache
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from extract.store.data_dir import DataDir

# Enough to read a dense A4 table, and a bound on what an oversized page can cost.
LONGER_SIDE_PIXELS = 2000
JPEG_QUALITY = 82
PICTURES_KEPT = 32
_PDF_HEADER_BYTES = 1024
_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe.


def stored_file(data: DataDir, raw_path: str | None) -> Path | None:
    """The document's copy under raw/, if it is still there and is no link to elsewhere."""
    if raw_path is None:
        return None
    path = (data.root / raw_path).resolve()
    return path if path.parent == data.raw.resolve() and path.is_file() else None


class PagePicture:
    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = image.size
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=JPEG_QUALITY)
        self.jpeg = buffer.getvalue()


# A stored file is named by its content, so its pictures hold across builds.
@lru_cache(maxsize=PICTURES_KEPT)
def page_picture(path: Path, page: int) -> PagePicture | None:
    """The page as a viewer displays it. None if the file has no such page, or no pages at all."""
    try:
        with path.open("rb") as file:
            is_pdf = b"%PDF-" in file.read(_PDF_HEADER_BYTES)
        return PagePicture(_pdf_page(path, page) if is_pdf else _image_page(path, page))
    except (pdfium.PdfiumError, Image.DecompressionBombError, OSError, EOFError, ValueError):
        return None


def _pdf_page(path: Path, page: int) -> Image.Image:
    with _PDFIUM_LOCK, pdfium.PdfDocument(path) as document:
        sheet = document[page - 1]
        bitmap = sheet.render(scale=LONGER_SIDE_PIXELS / max(sheet.get_size()))
        image: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        return image


def _image_page(path: Path, page: int) -> Image.Image:
    with Image.open(path, formats=("PNG", "JPEG", "TIFF")) as file:
        file.seek(page - 1)
        image = ImageOps.exif_transpose(file)
    if image.mode.startswith("I;16"):  # Converting would clip these to white.
        image = image.point(lambda level: level / 256).convert("L")
    paper = Image.new("RGBA", image.size, "white")
    image = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    image.thumbnail((LONGER_SIDE_PIXELS, LONGER_SIDE_PIXELS))
    return image

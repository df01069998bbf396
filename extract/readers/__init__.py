"""Stage 2: a source file's bytes become a `Reading`, with no interpretation."""

import gc
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from extract.contracts.normalized import Reading
from extract.readers.detect import detect_type
from extract.readers.docling import read_with_engine
from extract.readers.scan import language_data
from extract.store.code_key import code_key

# Module and function for each type. Named, not imported, so a file pays for its own reader only.
READERS = {
    "xlsx": ("sheets.xlsx", "read_xlsx"),
    "xls": ("sheets.xls", "read_xls"),
    "xlsb": ("sheets.xlsb", "read_xlsb"),
    "ods": ("sheets.ods", "read_ods"),
    "flat_ods": ("sheets.ods", "read_flat_ods"),
    "csv": ("sheets.delimited", "read_csv"),
    "html": ("sheets.web_page", "read_html"),
    "mhtml": ("sheets.web_page", "read_mhtml"),
    "spreadsheet_xml": ("sheets.spreadsheet_xml", "read_spreadsheet_xml"),
    "docx": ("docling.office", "read_word"),
    "docling_json": ("docling.exports", "read_export"),
}

# These have pages, which may need OCR. Their readers also take the folder of the page cache.
PAGED_READERS = {"pdf": ("pdf", "read_pdf")} | dict.fromkeys(
    ("png", "jpeg", "tiff"), ("scan.images", "read_image")
)


# Part of the cache key: any change to a reader reads every file again.
READER_VERSION: str = hashlib.sha256(
    f"{code_key(__name__)}{language_data.fingerprint()}".encode()
).hexdigest()[:16]


def read_file(path: Path, page_cache: Path | None = None) -> Reading:
    """Read a file of any supported type, whatever its name. Raises `UnreadableFile`.

    Scanned pages are kept under `page_cache` until the whole file is read.
    """
    file_type = detect_type(path)
    if file_type in PAGED_READERS:
        read = partial(_reader(*PAGED_READERS[file_type]), path, page_cache)
    else:
        read = partial(_reader(*READERS[file_type]), path)
    with _collector_paused():
        return read_with_engine(path, file_type, read)


def _reader(module: str, function: str) -> Callable[..., Reading]:
    reader: Callable[..., Reading] = getattr(import_module(f"{__name__}.{module}"), function)
    return reader


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Cells form no cycles, yet the collector would walk all of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

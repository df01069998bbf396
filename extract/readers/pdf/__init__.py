"""The reader for PDFs. docs/pdf.md says what it reads."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from extract.contracts.normalized import Reading
from extract.readers.pdf.assemble import assemble
from extract.readers.pdf.layout import figure_rows
from extract.readers.pdf.native import PageReading, read_pages
from extract.readers.pdf.shelf import Shelf
from extract.readers.scan.language_data import OcrUnavailable, find_folder

if TYPE_CHECKING:
    from extract.readers.scan.page import Scanned

__all__ = ["read_pdf"]

MIN_ROWS_IN_PICTURED_TABLE = 5


def read_pdf(path: Path, page_cache: Path | None = None) -> Reading:
    """Read a PDF's tables, headings and prose. Raise UnreadableFile if it cannot be opened."""
    with closing(Shelf()) as shelf:
        problems: dict[int, str | None] = {}
        wanted = []
        for number, page in enumerate(read_pages(path), start=1):
            shelf.put(number, page.views)
            problems[number] = page.problem
            wanted += [number] * page.wants_ocr
        missing: OcrUnavailable | None = None
        used_ocr = False
        try:
            for number, scan in _scans(path, wanted, page_cache):
                page = _better_of(PageReading(shelf.views(number), problems[number]), scan)
                shelf.put(number, page.views)
                problems[number] = page.problem
                used_ocr = used_ocr or any(view.is_scan for view in page.views)
        except OcrUnavailable as error:
            if not shelf.places():
                raise
            missing = error
        warnings = [
            f"Page {number} {problem}" + (f" {missing}" if missing and number in wanted else "")
            for number, problem in problems.items()
            if problem
        ]
        reading = assemble(shelf, len(problems), "pdf_ocr" if used_ocr else "pdf_native", warnings)
    reading.is_provisional = missing is not None
    return reading


def _scans(path: Path, numbers: list[int], cache: Path | None) -> Iterator[tuple[int, "Scanned"]]:
    if not numbers:
        return
    if find_folder() is None:
        raise OcrUnavailable
    from extract.readers.scan.pdf_pages import scan_pages

    yield from scan_pages(path, numbers, cache)


def _better_of(native: PageReading, scan: "Scanned") -> PageReading:
    from extract.readers.scan.book import ILLEGIBLE

    scanned = PageReading(
        [scan.page] if scan.page.words else [], ILLEGIBLE if scan.is_illegible else None
    )
    if not native.problem:  # Its text is sound, and only a table in its picture could add to it.
        has_table = not scan.is_illegible and figure_rows(scan.page) >= MIN_ROWS_IN_PICTURED_TABLE
        return scanned if has_table else native
    # Text that OCR does not see may still be a table, so it stays, with its warning.
    if any(map(figure_rows, native.views)) and not figure_rows(scan.page):
        return native
    return scanned

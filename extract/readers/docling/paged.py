"""PDFs and images through docling's models: every page, or those that gave no table."""

import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from extract.contracts.normalized import Reading, Table
from extract.readers.pdf.native import PageReading, open_pdf, read_page
from extract.readers.pdf.text import is_value
from extract.readers.sheets.containers import refusing_damage
from extract.store.limits import MAX_IMAGE_PIXELS, MAX_PDF_PAGES, check_limit

if TYPE_CHECKING:
    from extract.readers.docling.models import Conversion

# A page with fewer holds no table, and a cover letter should not cost the loading of two models.
MIN_FIGURES_ON_PAGE = 6
MIN_ROWS_OF_FIGURES = 2


def read_every_page(path: Path, file_type: str, built_in: Callable[[], Reading]) -> Reading:
    """Without the models the built-in reader stands in, so that no budget leaves the dataset."""
    from extract.readers.docling.models import ModelsUnavailable

    try:
        reading = _read_pages(path, file_type, None)
    except ModelsUnavailable as missing:
        reading = built_in()
        reading.warnings.append(f"{missing} The built-in reader read the file instead.")
        reading.is_provisional = True
    return reading


def try_again(path: Path, file_type: str, reading: Reading) -> Reading:
    """Add the tables that docling finds on pages where the built-in reader found none."""
    if not (numbers := _pages_to_try(reading)):
        return reading
    from extract.readers.docling.models import ModelsUnavailable

    try:
        second = _read_pages(path, file_type, numbers)
    except ModelsUnavailable as missing:
        reading.is_provisional = True
        # Beside tables that were read, a second try that nobody asked for is no fault.
        if not reading.tables:
            reading.warnings.append(f"No table was found, and no second try was made: {missing}")
        return reading
    except Exception:  # A fault in the second try must not cost what the first one read.
        traceback.print_exc()
        return reading
    if found := [table for table in second.tables if _has_figures(table)]:
        _adopt(reading, second, found)
    return reading


def _read_pages(path: Path, file_type: str, numbers: Iterable[int] | None) -> Reading:
    from extract.readers.docling.models import convert_pages

    own = _own_pages(path, file_type, numbers)
    needs_ocr = {number: page.wants_ocr for number, page in own.items()}
    return _reading(convert_pages(path, file_type, needs_ocr), own)


def _reading(conversion: "Conversion", own: dict[int, PageReading]) -> Reading:
    from extract.readers.docling.outline import export_of, reading_of

    pipeline = "docling_pdf_ocr" if any(p.wants_ocr for p in own.values()) else "docling_pdf"
    views = {number: [] if page.wants_ocr else page.views for number, page in own.items()}
    reading = reading_of(conversion.document, pipeline, views)
    reading.docling_native = export_of(conversion.document)
    reading.page_count = max(own)
    reading.warnings += [
        f"Page {number} was not read, since docling failed on it ({cause})."
        for number, cause in conversion.failures.items()
    ]
    return reading


def _own_pages(path: Path, file_type: str, numbers: Iterable[int] | None) -> dict[int, PageReading]:
    """Opening the file here first holds it to the same limits, with the same messages."""
    if file_type != "pdf":
        return {n: PageReading(wants_ocr=True) for n in numbers or range(1, _frames(path) + 1)}
    with open_pdf(path) as document:
        return {n: read_page(document, n) for n in numbers or range(1, len(document) + 1)}


def _frames(path: Path) -> int:
    from PIL import Image

    with refusing_damage("image"), Image.open(path, formats=("PNG", "JPEG", "TIFF")) as image:
        count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        check_limit(count, MAX_PDF_PAGES, "pages")
        for index in range(count):
            image.seek(index)
            check_limit(image.width * image.height, MAX_IMAGE_PIXELS, "pixels on a page")
    return count


def _pages_of(tables: Iterable[Table]) -> set[int]:
    ranges = [table.page_range for table in tables if table.page_range]
    return {number for first, last in ranges for number in range(first, last + 1)}


def _is_about(warning: str, page: int) -> bool:
    return warning.startswith(f"Page {page} ")


def _pages_to_try(reading: Reading) -> list[int]:
    with_tables = _pages_of(reading.tables)
    return [
        number
        for number, text in enumerate(reading.page_texts, start=1)
        if number not in with_tables
        and (
            sum(map(is_value, text.split())) >= MIN_FIGURES_ON_PAGE
            or any(_is_about(warning, number) for warning in reading.warnings)
        )
    ]


def _has_figures(table: Table) -> bool:
    rows = sum(any(is_value(cell.text) for cell in row) for row in table.rows)
    return table.num_cols > 1 and rows >= MIN_ROWS_OF_FIGURES


def _adopt(reading: Reading, second: Reading, found: list[Table]) -> None:
    """The built-in reader's sections stay, and each new table joins the one that it stands in."""
    from extract.readers.docling.outline import number_tables

    for table in found:
        begun = [s for s in reading.sections if s.page_range and s.page_range[0] <= _start(table)]
        table.section_id = begun[-1].section_id if begun else None
    reading.tables = sorted(reading.tables + found, key=_start)
    number_tables(reading)
    for page in _pages_of(found):
        reading.page_texts[page - 1] = second.page_texts[page - 1]
        reading.warnings = [
            f"{warning} docling then read a table on it." if _is_about(warning, page) else warning
            for warning in reading.warnings
        ]
        reading.warnings += [warning for warning in second.warnings if _is_about(warning, page)]
    used_ocr = any(each.pipeline_used.endswith("_ocr") for each in (reading, second))
    reading.pipeline_used = "docling_pdf_ocr" if used_ocr else "docling_pdf"
    reading.docling_version, reading.docling_native = second.docling_version, second.docling_native


def _start(table: Table) -> int:
    return table.page_range[0] if table.page_range else 0

"""The call to docling's layout and table models, which the `docling` extra installs."""

import gc
import subprocess
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from docling_core.types.doc import DoclingDocument, Size

from extract.errors import UnreadableFile
from extract.readers.docling.choice import has_models_extra
from extract.run.workers import renew_time_limit

if TYPE_CHECKING:
    from docling.document_converter import DocumentConverter

NO_EXTRA = (
    "docling's layout and table models are not installed. Install munibudget with its `docling` "
    "extra: `pip install '.[docling]'` in its folder."
)
NO_WEIGHTS = (
    "docling could not load its model weights ({cause}). It downloads them from Hugging Face on "
    "first use: build again with a network, or set DOCLING_ARTIFACTS_PATH to a folder made by "
    "`docling-tools models download layout tableformer`."
)
NO_TESSERACT = (
    "docling needs the program `tesseract`, with Hebrew and English, to read a scan. Install the "
    "packages tesseract-ocr and tesseract-ocr-heb."
)
OCR_LANGUAGES = ["heb", "eng"]
MAX_CAUSE_CHARACTERS = 150


class ModelsUnavailable(UnreadableFile):
    """Something is missing from the installation, and nothing is wrong with the file."""


@dataclass
class Conversion:
    # Its pages keep the file's numbers. Those that were not asked for are empty.
    document: DoclingDocument
    failures: dict[int, str] = field(default_factory=dict)


def convert_pages(path: Path, file_type: str, needs_ocr: Mapping[int, bool]) -> Conversion:
    """Convert the pages that `needs_ocr` lists. Raises `ModelsUnavailable`."""
    if not has_models_extra():
        raise ModelsUnavailable(NO_EXTRA)
    # Readers run with the collector paused, but docling's pages hold images, and form cycles.
    was_collecting = gc.isenabled()
    gc.enable()
    try:
        return _convert_runs(path, file_type, needs_ocr)
    finally:
        if not was_collecting:
            gc.disable()


def _convert_runs(path: Path, file_type: str, needs_ocr: Mapping[int, bool]) -> Conversion:
    from docling_core.types.io import DocumentStream

    parts, failures, last_done = [], {}, 0
    for first, last, with_ocr in _runs(needs_ocr):
        converter = _converter(with_ocr)
        if isinstance(converter, str):
            raise ModelsUnavailable(converter)
        result = converter.convert(
            # A stream is typed by its bytes and this name, and can never be taken for an address.
            DocumentStream(name=f"budget.{file_type}", stream=BytesIO(path.read_bytes())),
            raises_on_error=False,
            page_range=(first, last),
            progress_callback=lambda _: renew_time_limit(),
        )
        done = {page.page_no for page in result.pages} & set(result.document.pages)
        causes = {error.page_no: _brief(error.error_message) for error in result.errors}
        for number in range(first, last + 1):
            if number in causes or number not in done:
                failures[number] = causes.get(number) or causes.get(None) or "it gave no reason"
        if pages := result.document.pages:
            parts += [_empty_pages(min(pages) - last_done - 1), result.document]
            last_done = max(pages)
    # Joining numbers the pages afresh, which the empty ones make up for.
    document = DoclingDocument.concatenate([part for part in parts if part.pages])
    document.name = "budget"
    return Conversion(document, failures)


def _runs(needs_ocr: Mapping[int, bool]) -> list[tuple[int, int, bool]]:
    """docling takes one range of pages at a time, with one way of reading them."""
    runs = []
    places = enumerate(sorted(needs_ocr))
    for (_, with_ocr), run in groupby(places, lambda at: (at[1] - at[0], needs_ocr[at[1]])):
        numbers = [number for _, number in run]
        runs.append((numbers[0], numbers[-1], with_ocr))
    return runs


def _empty_pages(count: int) -> DoclingDocument:
    document = DoclingDocument(name="budget")
    for number in range(1, count + 1):
        document.add_page(number, Size())
    return document


@cache
def _converter(with_ocr: bool) -> "DocumentConverter | str":
    """A converter with its models loaded, or why there is none. A worker tries only once."""
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.pipeline_options import (
        OcrMode,
        PdfPipelineOptions,
        TesseractCliOcrOptions,
    )
    from docling.document_converter import DocumentConverter, ImageFormatOption, PdfFormatOption

    options = PdfPipelineOptions(do_ocr=with_ocr, do_table_structure=True)
    if with_ocr:
        if not has_tesseract():
            return NO_TESSERACT
        # docling's default OCR has no Hebrew, and through tesserocr it gives whole lines, which
        # cannot be shared out among cells. The page's own text, if any, was found wanting.
        options.ocr_options = TesseractCliOcrOptions(lang=OCR_LANGUAGES, mode=OcrMode.FULL_PAGE)
    converter = DocumentConverter(
        allowed_formats=[InputFormat.PDF, InputFormat.IMAGE],
        format_options={
            InputFormat.PDF: PdfFormatOption(pipeline_options=options),
            InputFormat.IMAGE: ImageFormatOption(pipeline_options=options),
        },
    )
    try:
        converter.initialize_pipeline(InputFormat.PDF)
    except Exception as error:  # The hub, transformers and torch each fail in their own way.
        return NO_WEIGHTS.format(cause=_brief(f"{type(error).__name__}: {error}"))
    return converter


def has_tesseract() -> bool:
    try:
        listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True)
    except OSError:
        return False
    return set(OCR_LANGUAGES) <= set(listed.stdout.split())


def _brief(message: str) -> str:
    return textwrap.shorten(message, MAX_CAUSE_CHARACTERS, placeholder="…").rstrip(".")

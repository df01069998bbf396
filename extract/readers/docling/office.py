"""Word documents and web pages, through the docling backends that need no model."""

import re
from io import BytesIO
from pathlib import Path

from docling.backend.abstract_backend import DeclarativeDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling.datamodel.document import InputDocument
from docling_core.types.doc import DoclingDocument

from extract.contracts.normalized import Reading
from extract.errors import UnreadableFile
from extract.readers.docling.outline import export_of, reading_of
from extract.readers.sheets.containers import Archive, refusing_damage
from extract.readers.sheets.web_page import read_html
from extract.store import limits
from extract.store.text import decode_text

# docling reads Word far more slowly than a workbook is read.
MAX_WORD_CELLS = 200_000

_EMBEDDED_WORKBOOK = re.compile(rb'ProgID="Excel\.Sheet')
_WORD_SPAN = re.compile(rb'<w:grid(?:Span|Before|After)\s+w:val="(\d{1,18})')
_WORD_COLUMN_LIMIT = 63  # Word's own.


def read_word(path: Path) -> Reading:
    from docling.backend.msword_backend import MsWordDocumentBackend

    from extract.readers.docling.word_markup import settle_struck_text

    with refusing_damage("Word document"):
        archive = Archive(path)
        markup = archive.read(archive.main_part())
        limits.check_limit(markup.count(b"</w:tc>"), MAX_WORD_CELLS, "table cells")
        if any(int(span) > _WORD_COLUMN_LIMIT for span in _WORD_SPAN.findall(markup)):
            raise ValueError("a cell spans more columns than Word allows")
        backend = _open(MsWordDocumentBackend, InputFormat.DOCX, path.read_bytes())
        assert isinstance(backend, MsWordDocumentBackend)
        # Or docling would start LibreOffice, where there is one, to draw shapes that we ignore.
        backend.docx_to_pdf_converter_init = True
        settle_struck_text(backend.docx_obj)
        document = backend.convert()
    reading = _reading(document, "docling_docx")
    if not reading.tables:
        raise UnreadableFile(
            "The Word document has no table. If its budget is a picture, an embedded workbook or "
            "text set with tabs, save the document as a PDF."
        )
    if _EMBEDDED_WORKBOOK.search(markup):
        reading.warnings.append(
            "The document has an embedded workbook, which was not read. Save the document as a "
            "PDF if the budget is in it."
        )
    return reading


def read_web_page(path: Path) -> Reading:
    """docling's default options fetch no image, style or frame, from the web or from disk."""
    from docling.backend.html_backend import HTMLDocumentBackend

    read_html(path)  # It refuses a page that is cut off, too large or without a table.
    # With the mark, UTF-8 wins over whatever encoding the page declares.
    page = decode_text(path.read_bytes()).encode("utf-8-sig", errors="replace")
    with refusing_damage("web page"):
        document = _open(HTMLDocumentBackend, InputFormat.HTML, page).convert()
    reading = _reading(document, "docling_html")
    if not reading.tables:
        raise UnreadableFile("docling found no table in the web page. Use `--engine builtin`.")
    return reading


def _open(
    kind: type[DeclarativeDocumentBackend], file_format: InputFormat, content: bytes
) -> DeclarativeDocumentBackend:
    """docling's converter would trust the file's name, and import what only PDFs need."""
    source = InputDocument(
        BytesIO(content), file_format, kind, filename=f"budget.{file_format.value}"
    )
    if not source.valid or not isinstance(source._backend, kind):
        raise ValueError("docling cannot open it")
    return source._backend


def _reading(document: DoclingDocument, pipeline: str) -> Reading:
    reading = reading_of(document, pipeline)
    reading.docling_native = export_of(document)
    return reading

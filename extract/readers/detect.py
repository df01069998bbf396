"""Tell a file's type from its bytes. Names mislead: many an ".xls" is a web page."""

import re
from pathlib import Path

from extract.errors import UnreadableFile
from extract.readers.sheets.containers import (
    OLE_SIGNATURE,
    WORKBOOK_STREAMS,
    Archive,
    ole_stream_names,
    refusing_damage,
)
from extract.store import limits
from extract.store.text import decode_text

HEAD_BYTES = 16_384
# A PDF viewer accepts this much rubbish before the signature.
PDF_SIGNATURE_WINDOW = 1024
MAX_CONTROL_CHARACTER_SHARE = 0.02
SUPPLY_A_BUDGET = "Supply the budget as a PDF, a workbook, a Word document or CSV."

SIGNATURES = {
    b"\x89PNG\r\n\x1a\n": "png",
    b"\xff\xd8\xff": "jpeg",
    b"II*\x00": "tiff",
    b"II+\x00": "tiff",
    b"MM\x00*": "tiff",
    # Excel 2 to 5 wrote their records with no container round them.
    b"\x09\x00\x04\x00": "xls",
    b"\x09\x02\x06\x00": "xls",
    b"\x09\x04\x06\x00": "xls",
    b"\x09\x08\x08\x00": "xls",
    b"\x09\x08\x10\x00": "xls",
}
COMPRESSED_SIGNATURES = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")
HTML_TAG = re.compile(r"<(?:!doctype html|html|head|body|table|meta|div|style|script)[\s>]")
# With its keys in another order, an export may name its schema long after its first items.
DOCLING_MARK = re.compile(
    r'"schema_name"\s*:\s*"doclingdocument"|"start_row_offset_idx"\s*:'
    r'|"(?:\$ref|cref)"\s*:\s*"#/(?:texts|tables|groups)/\d'
)
CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19\x1b-\x1f]")


def detect_type(path: Path) -> str:
    """Return the file's type, or raise `UnreadableFile` with the cause.

    One of: pdf, xlsx (also xlsm), xls, xlsb, ods, flat_ods, csv, html, mhtml, spreadsheet_xml,
    docx, png, jpeg, tiff, docling_json.
    """
    head = _read_head(path)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_type(path)
    if head.startswith(OLE_SIGNATURE):
        return "xls" if _is_binary_workbook(path) else _zipped_type(path)
    for signature, file_type in SIGNATURES.items():
        if head.startswith(signature):
            return file_type
    if head.startswith(COMPRESSED_SIGNATURES):
        raise UnreadableFile("The file is a compressed archive. Unpack it and supply its files.")
    if head.startswith(b"%PDF-") or re.search(rb"%PDF-\d\.\d", head[:PDF_SIGNATURE_WINDOW]):
        return "pdf"
    return _text_type(decode_text(head), is_whole=len(head) < HEAD_BYTES)


def _read_head(path: Path) -> bytes:
    try:
        limits.check_limit(path.stat().st_size, limits.MAX_FILE_BYTES, "bytes")
        if not path.is_file():
            raise UnreadableFile(f"The path is not a regular file. {SUPPLY_A_BUDGET}")
        with path.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise UnreadableFile(
            f"The file cannot be opened ({error.strerror}). Check its path and permissions."
        ) from error


def _is_binary_workbook(path: Path) -> bool:
    """Tell an xls from an encrypted zipped workbook, which has the same container."""
    streams = ole_stream_names(path)
    if streams & WORKBOOK_STREAMS:
        return True
    if "encryptedpackage" in streams:
        return False
    if "worddocument" in streams:
        raise UnreadableFile("The file is a Word 97-2003 document. Save it as docx or PDF.")
    raise UnreadableFile(f"The file is an Office file with no workbook in it. {SUPPLY_A_BUDGET}")


def _zipped_type(path: Path) -> str:
    with refusing_damage("zipped document"):
        archive = Archive(path)
        main_part = archive.main_part()
        if main_part.endswith(".bin"):
            return "xlsb"
        if "workbook" in main_part:
            return "xlsx"
        if main_part.startswith("word/"):
            return "docx"
        if "mimetype" in archive and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return "ods"
    raise UnreadableFile(
        "The file is a zip archive but not a workbook. If it holds budget files, unpack it and "
        "supply those; if it is a presentation or a text document, save it as a PDF."
    )


def _text_type(head: str, is_whole: bool) -> str:
    text = head.replace("\x00", "").strip().lower()
    if not text and is_whole:
        raise UnreadableFile("The file is empty. Download or save it again.")
    mostly_nul = head.count("\x00") > len(head) / 2
    if mostly_nul or len(CONTROL_CHARACTER.findall(text)) > len(text) * MAX_CONTROL_CHARACTER_SHARE:
        raise UnreadableFile(f"The file is of an unknown type, or damaged. {SUPPLY_A_BUDGET}")
    if text.startswith("<"):
        if re.search(r"<(\w+:)?workbook\s[^>]*schemas-microsoft-com:office:spreadsheet", text):
            return "spreadsheet_xml"
        if "<office:document " in text and "opendocument.spreadsheet" in text:
            return "flat_ods"
        if HTML_TAG.search(text):
            return "html"
        if text.startswith("<?xml"):
            raise UnreadableFile(f"The file is XML but not a workbook. {SUPPLY_A_BUDGET}")
    if re.search(r"^mime-version:", text, re.MULTILINE) and "content-type:" in text:
        return "mhtml"
    # A server may print a line before its page. A CSV may quote markup in a cell.
    if re.search(r"^\s*<(table|html)[\s>]", text, re.MULTILINE) and "<tr" in text:
        return "html"
    if text.startswith("{\\rtf"):
        raise UnreadableFile("The file is an RTF document. Save it as docx or PDF.")
    if DOCLING_MARK.search(text):
        return "docling_json"
    if re.match(r'(\[\s*)?\{\s*"', text):
        raise UnreadableFile(f"The file is JSON, not a budget document. {SUPPLY_A_BUDGET}")
    return "csv"

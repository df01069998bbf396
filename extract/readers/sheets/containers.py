"""Open the text, zip and OLE files that workbooks come in, within the limits."""

import io
import re
import zipfile
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from extract.errors import UnreadableFile
from extract.store import limits
from extract.store.text import decode_text

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
WORKBOOK_STREAMS = {"workbook", "book"}
# Excel encrypts a write-protected workbook with this documented key, and opens it unprompted.
DEFAULT_KEY = "VelvetSweatshop"
PASSWORD_MESSAGE = (
    "The file is locked with a password. Open it with the password and save a copy without one."
)
# A strict workbook is the usual one under other namespaces.
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
# A word of undecodable bytes, or of UTF-8 Hebrew as a code page draws it.
GARBLED = re.compile("\ufffd{5}|(?:[╫×׳][^\x00-\x7f]){5}")
MAIN_PART = re.compile(r"(\w+/)?workbook\d*\.(xml|bin)|word/document\d*\.xml")


def damaged(what: str, detail: str) -> UnreadableFile:
    return UnreadableFile(
        f"The {what} is truncated or damaged ({detail}). "
        "Download it again, or open it and save a new copy."
    )


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """Report a parser's failure as a damaged file.

    On bad bytes the libraries raise nearly every built-in exception, so no shorter list would
    hold, and a panic in calamine is not even an `Exception`.
    """
    try:
        yield
    except (UnreadableFile, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise damaged(what, detail) from error


def read_text(path: Path) -> str:
    text = decode_text(path.read_bytes())
    if GARBLED.search(text):
        raise UnreadableFile(
            "The file's text is in no single encoding, as when an export cuts a letter in half. "
            "Open it in a spreadsheet program and save it as xlsx."
        )
    return text


def ole_stream_names(path: Path) -> set[str]:
    """The top-level streams of an OLE file, in lower case."""
    from xlrd.compdoc import CompDoc  # type: ignore[import-untyped]

    with refusing_damage("Office file"):
        document = CompDoc(path.read_bytes(), logfile=io.StringIO())
        streams = [document.dirlist[child] for child in document.dirlist[0].children]
        for stream in streams:
            is_short = 0 < stream.tot_size < document.min_size_std_stream
            if is_short and stream.name.lower() in WORKBOOK_STREAMS:
                _check_chain_ends(stream.first_SID, document.SSAT)
        return {stream.name.lower() for stream in streams}


def _check_chain_ends(sector: int, next_sectors: Sequence[int]) -> None:
    """xlrd follows a short stream's sectors round a loop until memory runs out."""
    for _ in range(len(next_sectors) + 1):
        if sector < 0:
            return
        sector = next_sectors[sector]
    raise ValueError("its sectors form a loop")


def decrypt_write_protected(path: Path) -> bytes:
    """The plain bytes of a workbook that Excel would open without asking for a password."""
    import msoffcrypto  # type: ignore[import-untyped]
    from msoffcrypto.exceptions import DecryptionError  # type: ignore[import-untyped]

    plain = io.BytesIO()
    with path.open("rb") as file:
        try:
            workbook = msoffcrypto.OfficeFile(file)
            workbook.load_key(password=DEFAULT_KEY)
            workbook.decrypt(plain)
        except DecryptionError as error:
            raise UnreadableFile(PASSWORD_MESSAGE) from error
    return plain.getvalue()


def xml_records(stream: IO[bytes], tags: Container[str]) -> Iterator[ElementTree.Element]:
    """Each element with one of `tags`, as it closes. It is then emptied, to keep memory flat."""
    held = 0
    with stream:
        for _, element in ElementTree.iterparse(stream):
            held += 1
            if element.tag in tags:
                yield element
                element.clear()
                held = 0
            elif held > limits.MAX_CELLS:
                limits.check_limit(held, limits.MAX_CELLS, "cells")


class Archive:
    """A zipped document. As in Excel, part names ignore case and the slash's direction."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            is_encrypted = file.read(len(OLE_SIGNATURE)) == OLE_SIGNATURE
        self.file = io.BytesIO(decrypt_write_protected(path) if is_encrypted else path.read_bytes())
        try:
            self._zip = zipfile.ZipFile(self.file)
        except zipfile.BadZipFile as error:
            raise ValueError("its list of parts is missing") from error
        members = self._zip.infolist()
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in members}
        # zipfile never yields more than a part's declared size, so this sum cannot lie.
        self._size = sum(part.file_size for part in members)
        limits.check_limit(self._size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        self._is_strict = False
        self._is_strict = "_rels/.rels" in self and bool(
            STRICT_NAMESPACE.search(self.read("_rels/.rels"))
        )

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def open(self, name: str) -> IO[bytes]:
        if name not in self:
            raise KeyError(f"its part {name} is missing")
        part = self._zip.open(self._parts[name.lower()])
        if self._is_strict:
            return io.BytesIO(STRICT_NAMESPACE.sub(USUAL_NAMESPACE, part.read()))
        return part

    def read(self, name: str) -> bytes:
        with self.open(name) as part:
            return part.read()

    def check_cell_count(self, closing_tag: bytes) -> None:
        """Refuse huge parts by a count of their bytes, which is far quicker than parsing them."""
        if self._size <= limits.MAX_CELLS * len(closing_tag):
            return
        cells = 0
        for part in self._parts.values():
            with self._zip.open(part) as stream:
                while chunk := stream.read(limits.MEGABYTE):
                    cells += chunk.count(closing_tag)
                    limits.check_limit(cells, limits.MAX_CELLS, "cells")

    def main_part(self) -> str:
        """The name of an Office package's root document, or "" if there is none."""
        return next(filter(MAIN_PART.fullmatch, sorted(self._parts)), "")

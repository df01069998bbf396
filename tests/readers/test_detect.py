"""Types come from bytes, and a file that cannot be read says why."""

import io
import struct

import openpyxl
import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from test_sheet_formats import FORMATS, html, read_bytes, saved, unzipped, xls, xlsx, zipped

from extract.errors import UnreadableFile
from extract.readers import read_file
from extract.readers.detect import detect_type
from extract.store import limits


def encrypted(password):
    buffer = io.BytesIO()
    OOXMLFile(io.BytesIO(xlsx())).encrypt(password, buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "file_type"),
    [
        (b"%PDF-1.7\n", "pdf"),
        (b"\r\n<!-- proxy -->%PDF-1.4\n", "pdf"),
        (b"\x89PNG\r\n\x1a\n", "png"),
        (b"\xff\xd8\xff\xe0", "jpeg"),
        (b"II*\x00", "tiff"),
        (zipped({"word/document.xml": "<a/>"}), "docx"),
        (b'{"schema_name": "DoclingDocument"}', "docling_json"),
        (b"Warning: slow query\n<table><tr><td>1", "html"),
        (b"PK,name\n1,2", "csv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_type(tmp_path, data, file_type):
    (tmp_path / "budget.xlsx").write_bytes(data)
    assert detect_type(tmp_path / "budget.xlsx") == file_type


LOCKED_ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:encryption-data/>",
}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b",,\n,,\n", "no filled cells"),
        (saved(openpyxl.Workbook()), "no filled cells"),
        (bytes(range(256)), "unknown type"),
        (bytes(20_000), "unknown type"),
        (zipped({"budget.pdf": "%PDF-1.4"}), "unpack it"),
        (b"Rar!\x1a\x07", "Unpack it"),
        (zipped(LOCKED_ODS), "password"),
        (b'{"error": "not found"}', "is JSON"),
        (b'<?xml version="1.0"?><Error/>', "XML but not a workbook"),
        (b"<!DOCTYPE html><h1>404</h1>", "web page with no table"),
        (b'<html><x:Name>a</x:Name><x:WorksheetSource HRef="a/b.htm"/>', "folder beside it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal_names_the_cause(tmp_path, data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_bytes(tmp_path, data)


def test_a_missing_path_and_a_folder(tmp_path):
    with pytest.raises(UnreadableFile, match="cannot be opened"):
        read_file(tmp_path / "gone.xlsx")
    with pytest.raises(UnreadableFile, match="not a regular file"):
        read_file(tmp_path)


@pytest.mark.parametrize("make", FORMATS)
def test_a_truncated_file_is_never_read_in_part(tmp_path, make):
    data = make()
    with pytest.raises(UnreadableFile, match="truncated or damaged"):
        read_bytes(tmp_path, data[: len(data) * 3 // 4])


def test_write_protection_is_opened_and_a_password_is_refused(tmp_path):
    assert read_bytes(tmp_path, encrypted("VelvetSweatshop")) == read_bytes(tmp_path, xlsx())
    with pytest.raises(UnreadableFile, match="locked with a password"):
        read_bytes(tmp_path, encrypted("secret"))


@pytest.mark.parametrize("make", [*FORMATS, lambda: b"a,1,2\nb,3,4\n"])
@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_CELLS", "MAX_TEXT_CHARACTERS"])
def test_limits_hold_in_every_format(tmp_path, monkeypatch, make, limit):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(UnreadableFile, match="limit of 5 "):
        read_bytes(tmp_path, make())


def test_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(UnreadableFile, match="when unpacked"):
        read_bytes(tmp_path, zipped(unzipped(xlsx()) | {"padding": bytes(100_000)}))


def test_a_few_cells_cannot_claim_a_huge_grid(tmp_path):
    wide = b"<tr><td colspan=16000>a<td>1" * 400
    with pytest.raises(UnreadableFile, match="limit of 5,000,000 cells"):
        read_bytes(tmp_path, html().replace(b"</table>", wide + b"</table>"))


def test_an_xls_with_a_password_is_refused(tmp_path):
    data = xls()
    # The record that names the key goes where xlwt names the author, which is as long.
    key = struct.pack("<5H", 0x2F, 112, 1, 1, 1) + bytes(range(48))
    at = data.index(struct.pack("<2H", 0x5C, 112))
    with pytest.raises(UnreadableFile, match="locked with a password"):
        read_bytes(tmp_path, data[:at] + key + data[at + len(key) :])

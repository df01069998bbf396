"""The real limits, in a process that the system stops if refusing costs much memory or CPU."""

import io
import os
import resource
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest
from PIL import Image
from test_sheet_formats import unzipped, xlsx, zipped

from extract.store import limits

MEMORY_CAP_BYTES = 700 * limits.MEGABYTE
CPU_CAP_SECONDS = 20
SHEET = "xl/worksheets/sheet1.xml"
READ = """
import sys
from pathlib import Path
from extract.errors import UnreadableFile
from extract.readers import read_file
try:
    print(sum(table.num_rows for table in read_file(Path(sys.argv[1])).tables), "rows")
except UnreadableFile as refusal:
    print(refusal)
"""


def read_under_caps(path):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_SECONDS,) * 2)

    reader = subprocess.run(
        [sys.executable, "-c", READ, path],
        preexec_fn=cap,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each thread reserves a buffer.
        capture_output=True,
        text=True,
    )
    assert reader.returncode == 0, reader.stderr
    return reader.stdout


def with_rows(sheet, rows):
    return sheet.replace(b"</sheetData>", rows + b"</sheetData>")


def long_file(path):
    path.write_bytes(b"a,1\n")
    os.truncate(path, limits.MAX_FILE_BYTES + 1)


def zip_bomb(path):
    path.write_bytes(xlsx())
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as part,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // limits.MEGABYTE):
            part.write(bytes(limits.MEGABYTE))


def many_cells(path):
    row = b"<row>" + b"<c><v>1</v></c>" * 100 + b"</row>"
    parts = unzipped(xlsx())
    for sheet in (SHEET, SHEET.replace("1", "2")):  # Neither sheet is over the limit alone.
        parts[sheet] = with_rows(parts[sheet], row * (limits.MAX_CELLS // 190))
    path.write_bytes(zipped(parts))


def many_csv_cells(path):
    path.write_bytes((b"1," * 99 + b"1\n") * (limits.MAX_CELLS // 100 + 1))


def many_pages(path):
    from pypdfium2 import PdfDocument

    document = PdfDocument.new()
    for _ in range(limits.MAX_PDF_PAGES + 1):
        document.new_page(595, 842)
    document.save(path)


def many_pixels(path):
    buffer = io.BytesIO()
    Image.new("RGB", (1, 1)).save(buffer, "PNG")
    png = buffer.getvalue()
    header = (
        b"IHDR" + struct.pack(">2I", 10_000, limits.MAX_IMAGE_PIXELS // 10_000 + 1) + png[24:29]
    )
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize(
    ("write", "refusal"),
    [
        (long_file, f"{limits.MAX_FILE_BYTES:,} bytes"),
        (zip_bomb, f"{limits.MAX_UNPACKED_BYTES:,} bytes when unpacked"),
        (many_cells, f"{limits.MAX_CELLS:,} cells"),
        (many_csv_cells, f"{limits.MAX_CELLS:,} cells"),
        (many_pages, f"{limits.MAX_PDF_PAGES:,} pages"),
        (many_pixels, f"{limits.MAX_IMAGE_PIXELS:,} pixels"),
    ],
)
def test_a_file_past_a_limit_is_refused_cheaply(tmp_path, write, refusal):
    write(tmp_path / "budget")
    assert f"more than the limit of {refusal}" in read_under_caps(tmp_path / "budget")


def test_a_million_empty_rows_are_an_ordinary_file(tmp_path):
    empty_rows = b"".join(b'<row r="%d"><c s="0"/></row>' % row for row in range(7, 1_048_577))
    parts = unzipped(xlsx())
    (tmp_path / "budget").write_bytes(zipped(parts | {SHEET: with_rows(parts[SHEET], empty_rows)}))
    assert read_under_caps(tmp_path / "budget") == "5 rows\n"

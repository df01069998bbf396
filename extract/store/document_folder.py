"""A level-2 folder's files: manifest.json, normalized.json, document.md and docling's export."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from extract.contracts import FORMAT_VERSION
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Cell, Margin, Reading, Section, Table
from extract.errors import UnreadableFile
from extract.store.atomic import refuse_newer_format, write_atomically, write_json
from extract.store.limits import MAX_CELLS, MAX_FILE_BYTES, check_limit

MANIFEST, NORMALIZED, SCOPED, MARKDOWN = (
    "manifest.json",
    "normalized.json",
    "scoped.json",
    "document.md",
)
DOCLING_NATIVE = "docling_native.json"
# Every file that `ReadingFiles` may write.
READING_FILES = (NORMALIZED, MARKDOWN, DOCLING_NATIVE)

_ROW = TypeAdapter(list[Cell], config={"defer_build": True})
# A row is escaped whole. No text holds this half of a character, which UTF-8 cannot write.
_BETWEEN_CELLS = "\ud800"
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&#~]")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_json(folder / MANIFEST, manifest.model_dump())


def load_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate(load_json(folder / MANIFEST))
    except ValidationError as error:
        raise _breaks_contract(MANIFEST, error) from error


def record_reading(manifest: Manifest, reading: Reading) -> None:
    """Say in the manifest how reading went, and which files `ReadingFiles` makes of it."""
    manifest.status = "partial" if reading.warnings else "success"
    manifest.pipeline_used, manifest.page_count = reading.pipeline_used, reading.page_count
    manifest.docling_version = reading.docling_version
    manifest.warnings = list(reading.warnings)
    manifest.outputs = {"normalized": NORMALIZED, "markdown": MARKDOWN}
    if reading.docling_native is not None:
        manifest.outputs["docling_native"] = DOCLING_NATIVE


class ReadingFiles:
    """A reading's files, rendered once for all the documents that share it."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    def write(self, folder: Path, manifest: Manifest) -> None:
        reading = self.reading
        document = {
            "format_version": FORMAT_VERSION,
            "muni_id": manifest.muni_id,
            "source_filename": manifest.source_filename,
            "pipeline_used": reading.pipeline_used,
            "sections": [section.model_dump() for section in reading.sections],
            "tables": self._tables,
            "page_texts": reading.page_texts,
            "margins": reading.margins,
        }
        write_atomically(folder / NORMALIZED, orjson.dumps(document))
        title = f"# {_plain(manifest.source_filename)}\n"
        write_atomically(folder / MARKDOWN, title.encode() + self._markdown)
        if reading.docling_native is None:
            (folder / DOCLING_NATIVE).unlink(missing_ok=True)
        else:
            write_atomically(folder / DOCLING_NATIVE, reading.docling_native)

    @cached_property
    def _tables(self) -> list[dict[str, Any]]:
        return [_table_as_json(table) for table in self.reading.tables]

    @cached_property
    def _markdown(self) -> bytes:
        return "\n".join(_markdown_lines(self.reading)).encode()


def _table_as_json(table: Table) -> dict[str, Any]:
    content = {field.name: getattr(table, field.name) for field in fields(Table)}
    rows = (_ROW.dump_json(row, exclude_none=True) for row in table.rows)
    return content | {"rows": orjson.Fragment(b"[" + b",\n".join(rows) + b"]")}


def _plain(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))


def _markdown_lines(reading: Reading) -> Iterator[str]:
    titles = {section.section_id: section.title for section in reading.sections}
    section_id = None
    for table in reading.tables:
        if table.section_id != section_id and table.section_id in titles:
            yield f"\n## {_plain(titles[table.section_id])}"
        section_id = table.section_id
        yield from (f"\n{_plain(caption)}" for caption in table.captions)
        yield f"\n{_plain(table.table_id)}:\n"
        for index, row in enumerate(table.rows):
            cells = _plain(_BETWEEN_CELLS.join([cell.text for cell in row]))
            yield f"| {cells.replace(_BETWEEN_CELLS, ' | ')} |"
            if index == 0:
                yield "|" + "---|" * len(row)
    for page, text in enumerate(reading.page_texts, start=1):
        if text:
            yield f"\n## Text of page {page}\n\n{_plain(text)}"
    yield ""


def load_reading(folder: Path, manifest: Manifest) -> Reading:
    """Load our own normalized.json or another tool's, with every table as a full grid."""
    content = load_json(folder / NORMALIZED)
    try:
        tables = [_with_defaults(table) for table in content["tables"]]
    except (KeyError, TypeError) as error:
        raise UnreadableFile(
            f"{NORMALIZED} has no list of tables, each with its rows. Make the folder again."
        ) from error
    try:
        reading = Reading(
            pipeline_used=str(content.get("pipeline_used") or manifest.pipeline_used),
            sections=TypeAdapter(list[Section]).validate_python(content.get("sections") or []),
            tables=TypeAdapter(list[Table]).validate_python(tables),
            page_count=manifest.page_count,
            warnings=list(manifest.warnings),
            page_texts=TypeAdapter(list[str]).validate_python(content.get("page_texts") or []),
            margins=TypeAdapter(list[Margin]).validate_python(content.get("margins") or []),
            docling_version=manifest.docling_version,
            docling_native=_own_docling_export(folder, manifest),
        )
    except ValidationError as error:
        raise _breaks_contract(NORMALIZED, error) from error
    if len({table.table_id for table in reading.tables}) < len(reading.tables):
        raise UnreadableFile(f"Two tables in {NORMALIZED} share a table_id. Give each its own.")
    cells = 0
    for table in reading.tables:
        _fill_grid(table, cells_before=cells)
        cells += table.num_rows * table.num_cols
    return reading


def _own_docling_export(folder: Path, manifest: Manifest) -> bytes | None:
    """Another tool's folder is never written again, so its export is not needed."""
    if manifest.reader_version is None or DOCLING_NATIVE not in manifest.outputs.values():
        return None
    try:
        return (folder / DOCLING_NATIVE).read_bytes()
    except OSError as error:
        raise UnreadableFile(f"Cannot open {DOCLING_NATIVE}: {error.strerror}.") from error


def _with_defaults(table: dict[str, Any]) -> dict[str, Any]:
    absent = {"section_id": None, "page_range": None, "sheet_name": None, "num_cols": 0}
    return absent | table | {"num_rows": len(table["rows"])}


def _fill_grid(table: Table, cells_before: int) -> None:
    """Another tool's short row lists a merged cell once, and leaves out what it covers."""
    width = max([table.num_cols, *map(len, table.rows)])
    check_limit(cells_before + width * max(len(table.rows), 1), MAX_CELLS, "cells")
    covered_until = [0] * width  # For each column, the first row that no cell above spans.
    for index, row in enumerate(table.rows):
        if len(row) < width:
            covered = [until > index for until in covered_until]
            row[:] = _spread(row, covered)
        for column, cell in enumerate(row):
            if cell.row_span > 1:
                for spanned in range(column, min(column + cell.col_span, width)):
                    covered_until[spanned] = max(covered_until[spanned], index + cell.row_span)
    table.num_cols = width


def _spread(row: list[Cell], covered: list[bool]) -> list[Cell]:
    """Blanks are put in only while the row has room, so no cell is ever pushed off its end."""
    spare = len(covered) - len(row)
    full: list[Cell] = []
    for cell in row:
        while spare and covered[len(full)]:
            full.append(Cell(""))
            spare -= 1
        blanks = min(spare, max(cell.col_span - 1, 0))
        full += [cell, *(Cell("") for _ in range(blanks))]
        spare -= blanks
    return full + [Cell("") for _ in range(spare)]


def load_json(path: Path) -> Any:
    """Raises `UnreadableFile` for a missing or malformed file, and refuses a newer format."""
    try:
        # A cell takes far more room as JSON than in its source.
        check_limit(path.stat().st_size, 2 * MAX_FILE_BYTES, "bytes")
        stored = path.read_bytes()
        content = orjson.loads(stored.decode(json.detect_encoding(stored)))
    except OSError as error:
        raise UnreadableFile(f"Cannot open {path.name}: {error.strerror}.") from error
    except ValueError as error:
        raise UnreadableFile(f"{path.name} is not valid JSON ({error}). Make it again.") from error
    refuse_newer_format(content, path.name)
    return content


def _breaks_contract(name: str, error: ValidationError) -> UnreadableFile:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"])) or "its top level"
    return UnreadableFile(f"{name} breaks its contract at {place}: {first['msg']}.")

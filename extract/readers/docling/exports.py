"""The reader for DoclingDocument JSON, as `docling --to json` and docling-serve write it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson
from docling_core.types.doc import DoclingDocument
from pydantic import ValidationError

from extract.contracts.normalized import Reading
from extract.errors import UnreadableFile
from extract.readers.docling.outline import reading_of
from extract.readers.sheets.containers import refusing_damage
from extract.readers.sheets.grid import CellCounter
from extract.store.text import decode_text

EXPORT_AGAIN = "Export it again with docling, or supply the document that it was made from."
_OFFSETS = [f"{edge}_{axis}_offset_idx" for edge in ("start", "end") for axis in ("row", "col")]


def read_export(path: Path) -> Reading:
    content = _content_of(path)
    with refusing_damage("docling export"):
        _check_sizes(content)
        _check_is_tree(content)
        export = orjson.dumps(content)  # Before docling brings an older version up to date.
        try:
            document = DoclingDocument.model_validate(content)
        except ValidationError as error:
            # An item is tried as every kind, and the kinds that it is not fail on its label.
            first = min(error.errors(), key=lambda each: "label" in each["loc"])
            place = ".".join(map(str, first["loc"])) or "its top level"
            raise UnreadableFile(
                f"The docling export breaks its schema at {place}: {first['msg'][:200]}. "
                + EXPORT_AGAIN
            ) from error
        reading = reading_of(document, "docling_json")
    if not reading.tables:
        raise UnreadableFile(f"The docling export has no table. {EXPORT_AGAIN}")
    reading.docling_native = export
    return reading


def _content_of(path: Path) -> dict[str, Any]:
    try:
        content = orjson.loads(decode_text(path.read_bytes()))
    except ValueError as error:
        raise UnreadableFile(f"The file is not valid JSON ({error}). {EXPORT_AGAIN}") from error
    if isinstance(content, dict) and isinstance(content.get("document"), dict):
        content = content["document"].get("json_content")
    if not isinstance(content, dict) or content.get("schema_name") != "DoclingDocument":
        raise UnreadableFile(f"The file is JSON, but not one DoclingDocument. {EXPORT_AGAIN}")
    return content


def _check_sizes(content: dict[str, Any]) -> None:
    """A few bytes can claim a huge grid, which docling would build."""
    counter = CellCounter()
    for table in content.get("tables") or []:
        data = table["data"]
        counter.add(abs(int(data.get("num_rows", 0)) * int(data.get("num_cols", 0))))
        if any(int(cell[name]) < 0 for cell in data.get("table_cells", []) for name in _OFFSETS):
            raise ValueError("a cell has an impossible address")


def _check_is_tree(content: dict[str, Any]) -> None:
    """An item under two parents would be counted twice, and one under none would be lost."""
    reached: set[str] = set()
    waiting = [content["body"]]
    while waiting:
        for name in _children(waiting.pop()):
            if name in reached:
                raise ValueError(f"{name} stands in it twice")
            reached.add(name)
            _, kind, position = name.split("/")
            waiting.append(content[kind][int(position)])
    for index in range(len(content.get("tables") or [])):
        if f"#/tables/{index}" not in reached:
            raise ValueError(f"its table {index} stands nowhere in its body")


def _children(item: dict[str, Any]) -> Iterator[str]:
    for reference in item.get("children") or []:
        yield reference.get("$ref") or reference["cref"]

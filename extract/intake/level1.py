"""The level-1 manifest: a JSON list of files to take in, local or by URL."""

import json
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from extract.authorities import resolve_muni
from extract.errors import UserError
from extract.intake.request import Gathered, Request, is_url, readable_name
from extract.store.limits import MEGABYTE
from extract.store.text import decode_text
from extract.years import is_year

MAX_MANIFEST_BYTES = 50 * MEGABYTE
RECORD_SHAPE = (
    '{"muni_id": 5000, "budget_filename": "budget_2026.xlsx", '
    '"source": {"kind": "local", "value": "files/budget.xlsx"}}'
)


def read_level1_manifest(path: Path, *, discovered: bool = False) -> Gathered:
    """A bad record fails alone. A file that is no list of records raises `UserError`."""
    gathered = Gathered()
    for number, record in enumerate(manifest_records(path), start=1):
        place = f"{readable_name(path.name)}, record {number}"
        try:
            gathered.requests.append(_request(record, path, place, discovered))
        except UserError as error:
            gathered.problems.append(f"{place}: {error}")
    return gathered


def filename_in_url(url: str) -> str:
    address = url.partition("#")[0].partition("?")[0]
    return unquote(address.rstrip("/").rpartition("/")[2]) or "download"


def manifest_records(path: Path) -> list[Any]:
    try:
        if path.stat().st_size > MAX_MANIFEST_BYTES:
            raise UserError(f"{path} is too large for a manifest. Split it into several.")
        records = _parse(path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot open the manifest {path}: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        raise UserError(
            f"{path} is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg}). It should be a list of records like {RECORD_SHAPE}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON text. Save it as UTF-8 JSON.") from error
    if isinstance(records, dict) and "muni_id" in records:
        return [records]
    if not isinstance(records, list):
        raise UserError(f"{path} should be a JSON list of records like {RECORD_SHAPE}")
    return records


def _parse(content: bytes) -> Any:
    text = decode_text(content)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        with suppress(json.JSONDecodeError):  # One record a line.
            return [json.loads(line) for line in text.splitlines() if line.strip()]
        raise


def _text(value: object) -> str:
    """A scalar as it was meant: spreadsheets and hands add quotes, spaces and a ".0"."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    return text.encode(errors="replace").decode().replace("\0", "").strip()


def _request(record: object, manifest: Path, place: str, discovered: bool) -> Request:
    if not isinstance(record, dict) or not _text(record.get("muni_id")):
        raise UserError(f"It has no muni_id. A record looks like {RECORD_SHAPE}")
    muni_id = resolve_muni(_text(record["muni_id"]))

    source = record.get("source")
    source = source if isinstance(source, dict) else {}
    kind, value = _text(source.get("kind")).lower(), _text(source.get("value"))
    year = _text(record.get("fiscal_year"))
    given_year = int(year) if year.isdecimal() and len(year) == 4 and is_year(int(year)) else None
    if year and not given_year:
        raise UserError(f"Its fiscal_year, {year}, is not a year. Write it like 2026, or omit it.")

    fault = _fault_in_source(kind, value)
    own_name = filename_in_url(value) if kind == "url" else PureWindowsPath(value).name
    filename = _text(record.get("budget_filename")) or own_name or "unnamed"
    location: Path | str = f"record:{filename}"
    if not fault:
        location = value if kind == "url" else _locate(value, manifest.parent)
    replaces = record.get("replaces")
    return Request(
        muni_id=muni_id,
        filename=filename,
        source=location,
        given_year=given_year,
        source_url=_text(record.get("source_url")) or None,
        replaces=tuple(map(_text, replaces)) if isinstance(replaces, list) else (),
        original_name=_text(record.get("remote_name")) or None,
        link_text=_text(record.get("link_text")) or None,
        discovered=discovered,
        error=f"{place} {fault}. A record looks like {RECORD_SHAPE}" if fault else None,
    )


def _fault_in_source(kind: str, value: str) -> str | None:
    if not value:
        return "has no source.value"
    if kind not in ("local", "url"):
        return f"has the source.kind '{kind}', which is neither 'local' nor 'url'"
    if kind == "url" and not is_url(value):
        return "has a URL that starts with neither http:// nor https://"
    return None


def _locate(value: str, manifest_folder: Path) -> Path:
    """A relative path starts from the manifest's folder, or else from the current one."""
    spellings = [value, value.replace("\\", "/")]
    if value.startswith("~/"):
        spellings = [str(Path(value).expanduser())]
    candidates = [base / name for base in (manifest_folder, Path.cwd()) for name in spellings]
    for candidate in candidates:
        with suppress(OSError):
            if candidate.exists():
                return candidate
    return candidates[0]

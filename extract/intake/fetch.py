"""Getting each request's content into the raw store, unless it is there already."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

from extract.errors import UnreadableFile
from extract.http.download import download
from extract.http.names import without_password
from extract.intake import raw_store
from extract.intake.catalog import Document
from extract.intake.level1 import filename_in_url
from extract.intake.request import Request, is_url, readable_name
from extract.store.atomic import stamp_of
from extract.store.data_dir import DataDir
from extract.store.project_files import SAMPLES_DIR
from extract.years import year_in_filename

MAX_NAME_CHARACTERS = 200


def describe(data: DataDir, request: Request) -> Document:
    """The document that a request asks for, as yet with no content and no stem of its own."""
    source, source_url, is_sample = request.source, request.source_url, False
    if isinstance(source, Path):
        # Unlike pathlib's, these never raise. A path that is too long, or a loop, fails when read.
        if not os.path.islink(source):  # noqa: PTH114
            source = Path(os.path.realpath(source))
        is_sample = source.is_relative_to(SAMPLES_DIR)
        origin = f"sample:{source.relative_to(SAMPLES_DIR)}" if is_sample else data.relative(source)
    elif is_url(source):
        origin = without_password(source)
        source_url = source_url or origin
    else:
        origin = source
    return Document(
        muni_id=request.muni_id,
        stem="unnamed",
        filename=request.filename,
        origin=readable_name(origin),
        added_at=datetime.now(UTC).isoformat(timespec="seconds"),
        fiscal_year=request.fiscal_year,
        year_source=request.year_source,
        source_url=source_url,
        original_name=request.original_name,
        link_text=request.link_text,
        is_sample=is_sample,
        error=request.error,
    )


def is_current(data: DataDir, held: Document, request: Request, *, refresh: bool) -> bool:
    """Whether the held copy can stand for the source without fetching it."""
    if held.raw_path is None or not (data.root / held.raw_path).is_file():
        return False
    if isinstance(request.source, str):
        return not refresh
    with suppress(OSError):
        return held.origin_stamp == stamp_of(request.source)
    return False


def fetch(data: DataDir, request: Request, document: Document) -> None:
    """Fill in the document's content, or the reason why there is none."""
    if document.error:
        return
    try:
        if isinstance(request.source, Path):
            with suppress(OSError):
                document.origin_stamp = stamp_of(request.source)
            kept = raw_store.keep(data, raw_store.local_chunks(request.source), document.filename)
        else:
            with download(request.source) as file:
                if file.name and not Path(document.filename).suffix:  # Such as Drive's "view".
                    document.filename = PureWindowsPath(file.name).name[:MAX_NAME_CHARACTERS]
                kept = raw_store.keep(data, file.chunks, document.filename)
        document.sha256, document.raw_path = kept.sha256, kept.raw_path
    except UnreadableFile as error:
        document.error = str(error)


def request_again(data: DataDir, document: Document) -> Request | None:
    """Ask for a document from where it first came. None if that was never a place."""
    origin = document.origin
    if origin.startswith(("record:", "sample:")):
        return None
    # A year in the name that the server gave was no part of the request.
    is_servers_name = not document.fiscal_year and year_in_filename(document.filename)
    return Request(
        muni_id=document.muni_id,
        filename=filename_in_url(origin) if is_servers_name else document.filename,
        source=origin if is_url(origin) else data.root / origin,
        given_year=document.fiscal_year if document.year_source == "given" else None,
        source_url=document.source_url,
        discovered=True,
    )

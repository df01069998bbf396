"""manifest.json: where one document came from, and how reading it went."""

from typing import Literal

from pydantic import BaseModel

from extract.contracts import FORMAT_VERSION

Status = Literal["success", "partial", "failed"]
# `given`: by a flag, a folder, a level-1 manifest's field or a supplied scope.
YearSource = Literal["given", "filename"]


class Manifest(BaseModel):
    muni_id: int
    source_filename: str
    # Null when the source could not be fetched at all.
    source_sha256: str | None = None
    detected_type: str | None = None
    pipeline_used: str | None = None
    docling_version: str | None = None
    # ISO 8601, with its offset.
    processed_at: str
    status: Status
    page_count: int | None = None
    warnings: list[str] = []
    error: str | None = None
    outputs: dict[str, str] = {}

    # The fields below are additions to the contract, so another tool's manifest lacks them.
    format_version: int = FORMAT_VERSION
    # The year that was asked for. Null leaves it to the document.
    fiscal_year: int | None = None
    year_source: YearSource | None = None
    source_url: str | None = None
    # The path or URL that the file was taken from.
    source_origin: str | None = None
    # The kept copy of the source, relative to the data directory.
    raw_path: str | None = None
    # Null marks a folder that another tool wrote.
    reader_version: str | None = None
    is_sample: bool = False
    # The source has a column of authorities, and normalized.json holds only this one's rows.
    is_excerpt: bool = False
    # What the site called the file, and the words of the link to it.
    original_name: str | None = None
    link_text: str | None = None

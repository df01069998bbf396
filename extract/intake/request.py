"""One file that a build is asked to take in."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from extract.contracts.manifest import YearSource
from extract.store.text import decode_text
from extract.years import year_in_filename


@dataclass(frozen=True)
class Request:
    muni_id: int
    filename: str
    # A local file, or the URL to download.
    source: Path | str
    given_year: int | None = None
    # Where a local file was published.
    source_url: str | None = None
    # The hashes of what `source_url` served for this year before.
    replaces: tuple[str, ...] = ()
    # Found in the data directory, not named on the command line. Such a file stays removed.
    discovered: bool = False
    # Why the request cannot be met, when that is known before any fetching.
    error: str | None = None
    # What the site called the file, and the words of the link to it.
    original_name: str | None = None
    link_text: str | None = None

    @property
    def fiscal_year(self) -> int | None:
        return self.given_year or year_in_filename(self.filename)

    @property
    def year_source(self) -> YearSource | None:
        return "given" if self.given_year else "filename" if self.fiscal_year else None


@dataclass
class Gathered:
    requests: list[Request] = field(default_factory=list)
    # Inputs that cannot become even a failed budget, since their authority is unknown.
    problems: list[str] = field(default_factory=list)
    # Files whose authority neither a flag nor a folder gives. The catalog may know them.
    ownerless: list[Path] = field(default_factory=list)

    def extend(self, other: "Gathered") -> None:
        self.requests += other.requests
        self.problems += other.problems
        self.ownerless += other.ownerless


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def readable_name(name: str) -> str:
    """Mend a name that is not UTF-8, as unpacking an archive from Hebrew Windows leaves."""
    return re.sub(
        "[\udc80-\udcff]+",
        lambda run: decode_text(run[0].encode(errors="surrogateescape")),
        name,
    )

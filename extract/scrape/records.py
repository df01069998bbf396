"""What the crawls have learnt of each authority, kept in scrape/{muni_id}.json."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from extract.scrape.net.failure import Cause
from extract.store.atomic import Stored
from extract.store.data_dir import DataDir

Kind = Literal[
    "regular", "proposal", "update", "execution", "development", "other", "unclear", "unreadable"
]
# The kinds that state a year's regular budget, and so go into the manifest.
BUDGET_KINDS: tuple[Kind, ...] = ("regular", "proposal", "update")

# What gave a file its year. The first that names one does, in this order.
YearBasis = Literal["link", "heading", "document", "name", "folder"]

Outcome = Literal[
    "read", "no_budget_page", "needs_browser", "cut_short", "blocked", "unreachable", "no_site"
]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Validators(BaseModel):
    """What lets a server say that an address's content is unchanged."""

    final_url: str = ""
    etag: str | None = None
    last_modified: str | None = None
    length: int | None = None


class Glimpse(BaseModel):
    """What the start of a file shows."""

    file_type: str | None = None
    error: str | None = None
    # The first lines that are titles or prose, and those that are rows of a table.
    titles: list[str] = []
    rows: list[str] = []
    # False for a document with text throughout and next to no figures.
    may_hold_figures: bool = True


class FoundFile(BaseModel):
    """One content that one address has served."""

    url: str
    page_url: str = ""
    link_text: str = ""
    heading: str = ""
    remote_name: str
    kind: Kind = "unclear"
    fiscal_year: int | None = None
    year_basis: YearBasis | None = None
    reason: str = ""
    sha256: str
    size: int
    # Within the data directory. None for what is no budget document, which is not kept.
    path: str | None = None
    downloaded_at: str
    # When the whole content last came, and when the server last offered it.
    compared_at: str
    last_seen_at: str = ""
    seen_in_run: str = ""
    # The site no longer offers it. It stays in the manifest.
    is_gone: bool = False
    validators: Validators
    glimpse: Glimpse


class Problem(BaseModel):
    url: str
    cause: Cause
    reason: str
    # The link may lead to a budget.
    hides_budget: bool = True
    link_text: str = ""
    fiscal_year: int | None = None
    # The link is a budget's, and only a person can get at its file.
    is_withheld: bool = False


class Site(BaseModel):
    url: str
    # The user vouches for the first two, so they may be private addresses.
    source: Literal["named", "override", "seed", "wikidata"]


class Crawl(BaseModel):
    """The latest crawl of one site."""

    run: str
    site: Site | None
    finished_at: str
    outcome: Outcome
    reason: str
    pages_read: int = 0
    new_files: int = 0
    budget_pages: list[str] = []
    problems: list[Problem] = []


class Absence(BaseModel):
    page_url: str
    checked_at: str


class SiteRecord(Stored):
    crawl: Crawl | None = None
    # What --site last gave.
    named_site: str | None = None
    # Oldest first. None is ever dropped.
    files: list[FoundFile] = []
    not_found: dict[int, Absence] = {}

    def latest(self, url: str) -> FoundFile | None:
        return next((file for file in reversed(self.files) if file.url == url), None)

    def budgets(self) -> list[FoundFile]:
        """The latest budget that each address has served for each year."""
        files = (file for file in self.files if file.kind in BUDGET_KINDS)
        return list({(file.url, file.fiscal_year): file for file in files}.values())

    def not_downloadable(self) -> list[Problem]:
        """The latest crawl's links to budgets that it could not fetch from anywhere."""
        problems, found = self.crawl.problems if self.crawl else [], self.years_found()
        return [each for each in problems if each.is_withheld and each.fiscal_year not in found]

    def years_found(self) -> list[int]:
        return sorted({file.fiscal_year for file in self.budgets() if file.fiscal_year})


def record_path(data: DataDir, muni_id: int) -> Path:
    return data.crawls / f"{muni_id}.json"


def site_records(data: DataDir) -> Iterator[tuple[int, SiteRecord]]:
    for muni_id in sorted(int(path.stem) for path in data.crawl_records()):
        yield muni_id, SiteRecord.load(record_path(data, muni_id))


def has_coverage(data: DataDir) -> bool:
    """Whether any crawl has found a budget, or shown that one is missing."""
    return any(record.budgets() or record.not_found for _, record in site_records(data))

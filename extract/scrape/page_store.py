"""The pages of one site as last fetched, for conditional requests and for resuming."""

import hashlib
import zlib
from pathlib import Path

from extract.scrape.records import Validators
from extract.store.atomic import Stored, write_atomically


class StoredPage(Stored):
    # The run that last saw it. Within that run it is not asked for again.
    run: str
    validators: Validators
    content_type: str = ""
    sitemaps: tuple[str, ...] = ()


class PageStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[Path] = set()

    def _path(self, url: str) -> Path:
        return self._folder / f"{hashlib.sha256(url.encode()).hexdigest()[:32]}.page"

    def get(self, url: str) -> tuple[StoredPage, bytes] | None:
        try:
            head, _, body = zlib.decompress(self._path(url).read_bytes()).partition(b"\n")
            page = StoredPage.model_validate_json(head)
        except (FileNotFoundError, zlib.error, ValueError):
            return None
        self._used.add(self._path(url))
        return page, body

    def put(self, url: str, page: StoredPage, body: bytes) -> None:
        self._used.add(self._path(url))
        content = page.model_dump_json().encode() + b"\n" + body
        write_atomically(self._path(url), zlib.compress(content, 1))

    def forget_unused(self) -> None:
        for path in set(self._folder.glob("*.page")) - self._used:
            path.unlink()

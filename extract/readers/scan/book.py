"""Many pages: read side by side, and kept as they finish so that a stopped build resumes."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from extract import readers
from extract.readers.scan.page import Scanned, read_picture
from extract.readers.scan.picture import Gray
from extract.run.settings import whole_number_setting
from extract.run.workers import report_progress, usable_cores
from extract.store.atomic import write_atomically

MAX_THREADS = 8
ILLEGIBLE = (
    "looks like a table, but too little of it could be read. "
    "Scan it again at 200 dpi or more, or ask the authority for the spreadsheet."
)

_STORED = TypeAdapter(Scanned)


@dataclass
class Book:
    path: Path
    # Takes a page's number and a count of pixels. Called from several threads.
    render: Callable[[int, float], Gray]
    cache: Path | None = None
    _folder: Path | None = field(init=False, default=None)

    def read(self, numbers: Sequence[int]) -> Iterator[tuple[int, Scanned]]:
        """Threads are enough: Tesseract and OpenCV let go of the interpreter while they work."""
        if self.cache:
            with self.path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()
            self._folder = self.cache / content
        threads = whole_number_setting("MUNIBUDGET_WORKERS", min(usable_cores(), MAX_THREADS))
        pool = ThreadPoolExecutor(threads)
        try:
            for done, scanned in enumerate(pool.map(self._page, numbers), start=1):
                report_progress("scanned page", done, len(numbers))
                yield numbers[done - 1], scanned
        finally:
            pool.shutdown(cancel_futures=True)
        if self._folder:  # From here on, normalized.json is the cache.
            shutil.rmtree(self._folder, ignore_errors=True)

    def _page(self, number: int) -> Scanned:
        # The name carries the readers' version, and so the format's.
        kept = self._folder and self._folder / f"{number}.{readers.READER_VERSION}.json"
        if kept:
            with suppress(OSError, ValidationError):
                return _STORED.validate_json(kept.read_bytes())
        scanned = read_picture(number, partial(self.render, number))
        if kept:
            write_atomically(kept, _STORED.dump_json(scanned))
        return scanned

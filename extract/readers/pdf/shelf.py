"""Pages kept for the passes that compare them: a few in memory, and the rest on disk."""

import os
import pickle
import tempfile
from collections.abc import Sequence
from typing import IO

from extract.readers.pdf.page import Page

MAX_WORDS_IN_MEMORY = 25_000  # About 8 MB, or sixty full pages.


class Shelf:
    """The views of each page. Close it when done."""

    def __init__(self) -> None:
        # By page number: the views themselves, or where each starts in the file.
        self._places: dict[int, list[Page | int]] = {}
        self._word_count = 0
        self._file: IO[bytes] | None = None

    def put(self, number: int, views: Sequence[Page]) -> None:
        self._places[number] = [self._store(view) for view in views]

    def views(self, number: int) -> list[Page]:
        return [self.load(place) for place in self._places[number]]

    def places(self) -> list[Page | int]:
        """Return what `load` takes for every view, in the order of the pages."""
        return [place for number in sorted(self._places) for place in self._places[number]]

    def load(self, place: Page | int) -> Page:
        if isinstance(place, Page):
            return place
        assert self._file
        self._file.seek(place)
        page: Page = pickle.load(self._file)
        return page

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _store(self, view: Page) -> Page | int:
        self._word_count += len(view.words)
        if self._word_count <= MAX_WORDS_IN_MEMORY:
            return view
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        start = self._file.seek(0, os.SEEK_END)
        pickle.dump(view, self._file, pickle.HIGHEST_PROTOCOL)
        return start

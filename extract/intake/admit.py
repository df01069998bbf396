"""Deciding what each fetched file is to the catalog: new, a replacement, or already there."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from extract.errors import UserError
from extract.intake.catalog import Catalog, Document, Removal, uncatalogued_folders
from extract.intake.fetch import describe, fetch, is_current, request_again
from extract.intake.inputs import Inputs, gather, gather_samples
from extract.intake.owners import requests_by_rows
from extract.intake.request import Gathered, Request, is_url, readable_name
from extract.intake.succession import succeed
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir


@dataclass
class Intake:
    data: DataDir
    catalog: Catalog
    reporter: Reporter

    def take_in(self, inputs: Inputs) -> list[str]:
        """Bring the catalog up to date. Returns the inputs that could not become a document."""
        gathered = gather(self.data, inputs)
        self._ask_the_files_whose_they_are(gathered, inputs)
        self._admit(gathered.requests, refresh=inputs.refresh)
        self._admit(self._retries(gathered.requests))
        self._drop_replaced(gathered.requests)
        problems = gathered.problems

        catalog = self.catalog
        supplied = any(uncatalogued_folders(self.data, catalog))
        has_own = not all(document.is_sample for document in catalog.documents)
        if supplied or has_own:
            catalog.has_had_user_files = True
        if (
            problems
            and not gathered.requests
            and (inputs.sources or not catalog.has_had_user_files)
        ):
            raise UserError("\n".join(["Nothing was built.", *problems]))
        if catalog.has_had_user_files:
            self.drop_samples()
        elif not inputs.are_named:
            self._admit(gather_samples(self.data))
        return problems

    def _ask_the_files_whose_they_are(self, gathered: Gathered, inputs: Inputs) -> None:
        """A file that lies in the data directory is left alone once it has been added."""
        known = {each.origin for each in self.catalog.documents}
        known |= {each.origin for each in self.catalog.removals}
        for file in gathered.ownerless:
            if inputs.sources or readable_name(self.data.relative(file)) not in known:
                gathered.extend(requests_by_rows(file, inputs.year))

    def _retries(self, requests: Sequence[Request]) -> list[Request]:
        """Ask again for what an earlier build could not fetch, or has lost its copy of."""
        lacking = [document for document in self.catalog.documents if not self._is_held(document)]
        asked = {describe(self.data, request).slot for request in requests} if lacking else set()
        again = (request_again(self.data, each) for each in lacking if each.slot not in asked)
        return [request for request in again if request]

    def _drop_replaced(self, requests: Sequence[Request]) -> None:
        """An address's earlier content goes only once its successor is held."""
        for request in (each for each in requests if each.replaces):
            siblings = [
                document
                for document in self.catalog.documents
                if (document.muni_id, document.fiscal_year)
                == (request.muni_id, request.fiscal_year)
                and document.source_url == request.source_url
            ]
            earlier = [each for each in siblings if each.sha256 in request.replaces]
            later = next((each for each in siblings if each.sha256 and each not in earlier), None)
            if later and (earlier := [e for e in earlier if e.stands_in_for != later.sha256]):
                succeed(self.data, self.catalog, earlier, later)

    def drop_samples(self) -> None:
        self.catalog.has_had_user_files = True
        samples = [document for document in self.catalog.documents if document.is_sample]
        for sample in samples:
            self.catalog.drop(self.data, sample)
        in_use = {document.raw_path for document in self.catalog.documents}
        for raw_path in {sample.raw_path for sample in samples} - in_use:
            (self.data.root / str(raw_path)).unlink(missing_ok=True)
        if samples:
            self.reporter.notice("The samples are left out, since this dataset has your files.")

    def _admit(self, requests: Sequence[Request], *, refresh: bool = False) -> None:
        stand_ins = {each.slot: each for each in self.catalog.documents if each.stands_in_for}
        held = stand_ins | {e.slot: e for e in self.catalog.documents if not e.stands_in_for}
        asked, pending = set(), []
        for request in requests:
            document = describe(self.data, request)
            if document.slot in asked:
                continue
            asked.add(document.slot)
            earlier = held.get(document.slot)
            if earlier and is_current(self.data, earlier, request, refresh=refresh):
                _learn_from(earlier, document)
            elif not (is_url(document.origin) and self._stays_removed(request, document)):
                pending.append((request, document))
        if not pending:
            return

        self.reporter.begin("Fetching", len(pending))
        arrivals = []
        copied: dict[Path, Document] = {}  # One table may be every authority's.
        for request, document in pending:
            if isinstance(request.source, Path) and (same := copied.get(request.source)):
                document.sha256, document.raw_path = same.sha256, same.raw_path
                document.origin_stamp = same.origin_stamp
            else:
                fetch(self.data, request, document)
            if isinstance(request.source, Path) and document.sha256:
                copied[request.source] = document
            if not self._stays_removed(request, document):
                arrivals.append(document)
            self.reporter.advance()

        # All that is replaced goes first, or two files that swapped places would pass for repeats.
        for arrival in arrivals:
            earlier = held.get(arrival.slot)
            if earlier and arrival.sha256 not in (None, earlier.sha256):
                held[arrival.slot] = stand_ins.get(arrival.slot, earlier)
                succeed(self.data, self.catalog, [earlier, held[arrival.slot]], arrival)
        self._drop_mended_mistakes(arrivals, asked)
        for arrival in sorted(arrivals, key=lambda document: document.sha256 is None):
            self._place(arrival, held.get(arrival.slot))

    def _stays_removed(self, request: Request, document: Document) -> bool:
        """Naming a removed file brings it back. So does changing it."""

        def matches(removal: Removal) -> bool:
            if (removal.muni_id, removal.fiscal_year) != (document.muni_id, document.fiscal_year):
                return False
            if document.sha256:
                return removal.sha256 == document.sha256
            return removal.origin == document.origin

        if request.discovered:
            return any(map(matches, self.catalog.removals))
        self.catalog.removals = [each for each in self.catalog.removals if not matches(each)]
        return False

    def _drop_mended_mistakes(
        self, arrivals: Sequence[Document], asked: set[tuple[int, str, int | None]]
    ) -> None:
        """A mistyped path is forgotten once its budget, or a file of its name, has arrived."""
        arrived = [document for document in arrivals if document.sha256]
        years = {(each.muni_id, each.fiscal_year) for each in arrived if each.fiscal_year}
        names = {(each.muni_id, each.fiscal_year, each.filename) for each in arrived}
        for document in list(self.catalog.documents):
            budget = (document.muni_id, document.fiscal_year)
            is_mended = budget in years or (*budget, document.filename) in names
            if document.sha256 is None and document.slot not in asked and is_mended:
                self.catalog.drop(self.data, document)

    def _place(self, arrival: Document, earlier: Document | None) -> None:
        siblings = [
            document
            for document in self.catalog.documents
            if document.muni_id == arrival.muni_id and document.fiscal_year == arrival.fiscal_year
        ]
        if arrival.sha256 is None:
            if earlier and earlier.sha256 is None:
                earlier.error = arrival.error
                return
            # The source is gone, as after a move, but its content is held.
            if earlier or any(self._has_moved(each, arrival) for each in siblings):
                self.reporter.notice(f"{arrival.filename}: {arrival.error} The held copy is used.")
                return
        elif same := next((each for each in siblings if each.sha256 == arrival.sha256), None):
            same.raw_path = same.raw_path if self._is_held(same) else arrival.raw_path
            if same is earlier or self._origin_is_gone(same):
                same.origin, same.origin_stamp = arrival.origin, arrival.origin_stamp
            # A user's own copy of a sample is the user's file.
            same.is_sample = same.is_sample and arrival.is_sample
            _learn_from(same, arrival)
            return

        if earlier and earlier.stem not in {each.stem for each in siblings}:
            arrival.stem = earlier.stem
        else:
            arrival.stem = self.catalog.free_stem(
                self.data, arrival.muni_id, arrival.filename, arrival.fiscal_year
            )
        self.catalog.documents.append(arrival)

    def _is_held(self, document: Document) -> bool:
        return bool(document.raw_path) and (self.data.root / str(document.raw_path)).is_file()

    def _origin_is_gone(self, document: Document) -> bool:
        return not is_url(document.origin) and not os.path.exists(self.data.root / document.origin)  # noqa: PTH110

    def _has_moved(self, held: Document, missing: Document) -> bool:
        """The data directory was moved, and a manifest still names a file by its old place."""
        return held.sha256 is not None and missing.origin.endswith(f"/{held.origin}")


def _learn_from(held: Document, repeat: Document) -> None:
    """A repeated request may know more of the same file."""
    held.source_url = repeat.source_url or held.source_url
    if repeat.year_source == "given":
        held.year_source = "given"

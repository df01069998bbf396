"""One build's extraction, which goes on for as long as failures change the catalog."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from extract.annotate.llm.settings import Policy
from extract.intake.catalog import Catalog, Document
from extract.intake.succession import fall_back, retire_stand_ins
from extract.run.plan import Extraction, Receipts, plan_extraction, source_of
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir


@dataclass
class Extractor:
    data: DataDir
    catalog: Catalog
    reporter: Reporter
    policy: Policy | None = None
    # Folders, as "{muni_id}/{stem}", that are being removed. With any, the catalog is a draft.
    left_out: Collection[str] = ()
    receipts: Receipts = field(default_factory=Receipts, init=False)
    processed: set[str] = field(default_factory=set, init=False)

    def plan(self) -> Extraction:
        return plan_extraction(self.data, self.catalog, self.policy, self.left_out)

    def run(self, extraction: Extraction) -> None:
        self.processed |= {task.name for job in extraction.jobs for task in job.tasks}
        self.receipts = extraction.run(self.reporter)
        has_retired = retire_stand_ins(self.data, self.catalog, self._has_failed)
        failed = fall_back(self.data, self.catalog, self._has_failed)
        for document in failed:
            self.reporter.notice(f"{document.filename} failed, so its earlier copy stays in use.")
        if has_retired or failed:
            self.store_catalog()
            self._run_again()

    def _run_again(self) -> None:
        """Documents that failed have had this build's try."""
        extraction = self.plan()
        extraction.jobs = [job for job in extraction.jobs if job.is_news]
        self.run(extraction)

    def _has_failed(self, document: Document) -> bool:
        return bool(self.receipts.documents[f"{document.muni_id}/{document.stem}"].error)

    def readable(self, muni_id: int) -> dict[str, str | None]:
        """The stems of an authority's documents that have not failed, with their raw copies."""
        receipts = self.receipts.by_authority().get(muni_id, {})
        own = self._documents_of(muni_id)
        return {
            stem: own[stem].raw_path if stem in own else None
            for stem, receipt in receipts.items()
            if not receipt.error
        }

    def _documents_of(self, muni_id: int) -> dict[str, Document]:
        return {each.stem: each for each in self.catalog.documents if each.muni_id == muni_id}

    def set_aside(self, muni_id: int, causes: Mapping[str, str]) -> None:
        """Land these stems as failed, now and in later builds."""
        own = self._documents_of(muni_id)
        for stem, cause in causes.items():
            self.receipts.set_aside[source_of(self.data, muni_id, stem, own.get(stem))] = cause
        self.receipts.save(Receipts.path_in(self.data))
        self._run_again()

    def forget_predecessors(self, but_of: Collection[int]) -> None:
        """The documents are in the dataset, except those of some authorities."""
        for document in self.catalog.documents:
            if document.muni_id not in but_of:
                document.predecessor = None
        self.store_catalog()

    def store_catalog(self) -> None:
        if not self.left_out and (damaged := self.catalog.store(self.data)):
            self.reporter.notice(
                f"{self.data.catalog} was damaged, and is kept as {damaged.name}. It was made "
                "again from what is stored: see `munibudget status`, in case a budget that you "
                "removed is back."
            )

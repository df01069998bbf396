"""Bringing landed/ into line with the catalog, redoing only what changed."""

import hashlib
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from extract import land, readers
from extract.annotate.llm.client import Client, Request
from extract.annotate.llm.questions import PROMPT
from extract.annotate.llm.settings import Policy
from extract.annotate.llm.store import AnswerStore
from extract.errors import UserError
from extract.intake.catalog import Catalog, Document, uncatalogued_folders
from extract.readers.docling.choice import engine_key
from extract.run.job import Job, Receipt, Task, process
from extract.run.reporting import Reporter
from extract.run.settings import whole_number_setting
from extract.run.workers import Crash, run_jobs, usable_cores
from extract.store.atomic import Stored, seals_hold, write_json
from extract.store.code_key import code_key, files_behind
from extract.store.data_dir import DataDir
from extract.store.document_folder import MANIFEST, NORMALIZED
from extract.store.project_files import PROJECT_ROOT, SEEDS_DIR

# A large workbook takes several hundred megabytes to read.
MAX_WORKERS = 8
DEFAULT_READ_SECONDS = 900
# A killed build loses no more work than this.
SECONDS_BETWEEN_SAVES = 5


class Receipts(Stored):
    """One receipt a document, under "{muni_id}/{stem}"."""

    documents: dict[str, Receipt] = {}
    # The model that the last build named, if any.
    policy: Policy | None = None
    # Why dbt could not build a source, and a key of all else that might make it pass.
    set_aside: dict[str, str] = {}
    conditions: str = ""

    @staticmethod
    def path_in(data: DataDir) -> Path:
        return data.cache / "receipts.json"

    def by_authority(self) -> dict[int, dict[str, Receipt]]:
        grouped: dict[int, dict[str, Receipt]] = defaultdict(dict)
        for name, receipt in sorted(self.documents.items()):
            muni_id, _, stem = name.partition("/")
            grouped[int(muni_id)][stem] = receipt
        return dict(grouped)


@dataclass
class Extraction:
    data: DataDir
    receipts: Receipts
    jobs: list[Job]

    @property
    def has_news(self) -> bool:
        return any(job.is_news for job in self.jobs)

    def run(self, reporter: Reporter, work: Callable[[Job], list[Receipt]] = process) -> Receipts:
        path = Receipts.path_in(self.data)
        if self.jobs:
            reporter.begin("Reading", sum(len(job.tasks) for job in self.jobs))
        queue, saved_at = deque(self.jobs), time.monotonic()
        answers = run_jobs(
            work,
            queue,
            worker_count=whole_number_setting(
                "MUNIBUDGET_WORKERS", min(usable_cores(), MAX_WORKERS)
            ),
            time_limit=whole_number_setting("MUNIBUDGET_READ_SECONDS", DEFAULT_READ_SECONDS),
            log=self.data.logs / "workers.log",
            on_progress=lambda job, place: reporter.detail(f"{job.tasks[0].stem}: {place}"),
        )
        try:
            with closing(answers):
                for job, answer in answers:
                    if isinstance(answer, Crash):
                        queue.append(_recording_of(job, answer))
                        continue
                    for task, receipt in zip(job.tasks, answer, strict=True):
                        self.receipts.documents[task.name] = receipt
                    reporter.advance(len(job.tasks))
                    if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                        self.receipts.save(path)
                        saved_at = time.monotonic()
        finally:
            self.receipts.save(path)
        _record_seeds(self.data)
        return self.receipts


def _record_seeds(data: DataDir) -> None:
    """Lets plain dbt notice that a seed has changed since the documents were annotated."""
    seeds = [
        {
            "seed": path.relative_to(PROJECT_ROOT).as_posix(),
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        }
        for path in files_behind(land.__name__)
        if path.is_relative_to(SEEDS_DIR)
    ]
    write_json(data.landed / "annotated_with.json", seeds)


def _recording_of(job: Job, crash: Crash) -> Job:
    if job.failure:
        raise UserError(f"A worker {crash.cause}. See {job.data.logs / 'workers.log'}.")
    failure = f"The reader {crash.cause}. Saving the file again, or in another format, may help."
    return replace(job, failure=failure)


def answer_questions(
    data: DataDir, catalog: Catalog, receipts: Receipts, client: Client, reporter: Reporter
) -> Receipts:
    """Ask what the documents left open, each question once, and land them with the answers."""
    store = AnswerStore(data.root, client.model)
    records = {name: each.consultation for name, each in sorted(receipts.documents.items())}
    questions = {key: q for record in records.values() for key, q in record.unanswered.items()}
    keys = {key for record in records.values() for key in record.checksums}
    client.usage.cache_hits += len(keys - questions.keys())
    requests = [Request(PROMPT, q, q.form, partial(store.keep, q)) for q in questions.values()]
    ask(client, requests, reporter)

    answered = {name for name, record in records.items() if not record.holds_for(store)}
    if not answered:
        return receipts
    extraction = plan_extraction(data, catalog, receipts.policy)
    # Documents that failed have had this build's try.
    extraction.jobs = [
        job for job in extraction.jobs if answered & {task.name for task in job.tasks}
    ]
    return extraction.run(reporter)


def ask(client: Client, requests: Sequence[Request], reporter: Reporter) -> None:
    if requests:
        reporter.begin("Asking", len(requests))
        client.ask(requests, reporter.advance)


def plan_extraction(
    data: DataDir, catalog: Catalog, policy: Policy | None = None, left_out: Collection[str] = ()
) -> Extraction:
    """Unland the documents that are gone, and list the jobs for those not up to date."""
    receipts = Receipts.load(Receipts.path_in(data))
    tasks = {
        task.name: task
        for task in _tasks(data, catalog, policy, receipts.set_aside)
        if task.name not in left_out
    }
    receipts.policy = policy
    receipts.documents = {name: each for name, each in receipts.documents.items() if name in tasks}
    _unland_all_but(data, tasks)

    stale: dict[str, list[Task]] = defaultdict(list)
    cached: dict[str, Path] = {}
    news: set[str] = set()
    for name, task in tasks.items():
        own = task.document
        content = own.sha256 if own and own.sha256 and not (own.error or task.set_aside) else name
        receipt = receipts.documents.get(name)
        is_read = (
            receipt is not None
            and receipt.reading_key == task.reading_key
            and seals_hold(data.root, receipt.processed)
        )
        is_landed = (
            receipt is not None
            and receipt.landing_key == task.landing_key
            and seals_hold(data.root, receipt.landed)
            and (not policy or receipt.consultation.holds_for(AnswerStore(data.root, policy.model)))
        )
        folder = data.document_folder(task.muni_id, task.stem)
        if is_read and task.document and (folder / NORMALIZED).is_file():
            cached[content] = folder
        if not (is_read and is_landed):
            news.add(content)
        if not (is_read and is_landed) or (receipt and receipt.error and not task.set_aside):
            stale[content].append(task)
            _drop_doubtful_codes(data, task, receipt)

    jobs = [
        Job(data, tuple(group), cached.get(content), group[0].set_aside, content in news)
        for content, group in stale.items()
    ]
    # The largest go first, so that no worker is left alone with one at the end.
    jobs.sort(key=_size_of, reverse=True)
    return Extraction(data, receipts, jobs)


def _drop_doubtful_codes(data: DataDir, task: Task, receipt: Receipt | None) -> None:
    """A model's codes are landed after dbt has run, so landing the document does not renew them."""
    path = land.landed_path(data.root, "codes", task.muni_id, task.stem)
    seal = receipt.landed.get(data.relative(path)) if receipt else None
    if not (task.policy and task.policy.proposes_codes and seal and seal.holds_for(path)):
        path.unlink(missing_ok=True)


def source_of(data: DataDir, muni_id: int, stem: str, document: Document | None) -> str:
    """Names what a document holds, whatever its stem becomes."""
    if document:
        return f"{muni_id} {document.fiscal_year} {document.sha256}"
    files = (data.document_folder(muni_id, stem) / name for name in (MANIFEST, NORMALIZED))
    return f"{muni_id} {stem} {[path.stat().st_mtime_ns for path in files if path.exists()]}"


def _tasks(
    data: DataDir, catalog: Catalog, policy: Policy | None, set_aside: Mapping[str, str]
) -> Iterator[Task]:
    def task(muni_id: int, stem: str, document: Document | None, reading_key: str) -> Task:
        landing_key = code_key(Job.__module__) + land.landing_key(data.root, muni_id, stem, policy)
        cause = set_aside.get(source_of(data, muni_id, stem, document))
        return Task(
            muni_id, stem, document, reading_key + (cause or ""), landing_key, policy, cause
        )

    code, engine = code_key("extract.store.document_folder"), engine_key()
    for document in catalog.documents:
        muni_id, stem = document.muni_id, document.stem
        facts = document.model_dump_json(exclude={"origin_stamp", "predecessor", "stands_in_for"})
        key = hashlib.sha256(f"{readers.READER_VERSION}{engine}{code}{facts}".encode()).hexdigest()
        yield task(muni_id, stem, document, key)
    for folder in uncatalogued_folders(data, catalog):
        muni_id, stem = int(folder.parent.name), folder.name
        # Seals notice a changed file, but not one that was absent and has come.
        present = [name for name in (MANIFEST, NORMALIZED) if (folder / name).exists()]
        key = f"{code} {' '.join(present)}"
        yield task(muni_id, stem, None, key)


def _unland_all_but(data: DataDir, tasks: dict[str, Task]) -> None:
    landed = {
        (path.parent.name.removeprefix("muni_id="), path.name.removesuffix(".parquet"))
        for path in data.landed.glob("*/muni_id=[1-9]*/*.parquet")
    }
    for muni_id, stem in landed:
        if f"{muni_id}/{stem}" not in tasks:
            land.unland_document(data.root, int(muni_id), stem)


def _size_of(job: Job) -> int:
    task = job.tasks[0]
    if task.document and task.document.raw_path:
        with suppress(OSError):
            return (job.data.root / task.document.raw_path).stat().st_size
    return 0

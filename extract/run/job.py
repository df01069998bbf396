"""A worker's job: read one file's content once, and land every document that has it."""

import gc
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from extract import land, readers
from extract.annotate.llm.consult import Consultation
from extract.annotate.llm.settings import Policy
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Reading
from extract.errors import UnreadableFile, UserError
from extract.intake import raw_store
from extract.intake.catalog import Document
from extract.intake.request import readable_name
from extract.intake.shared_tables import SharedTables
from extract.land.scope_files import own_scope_path, supplied_scope_bytes
from extract.readers.detect import detect_type
from extract.store.atomic import Seal, is_disk_full, seal_files
from extract.store.data_dir import DataDir
from extract.store.document_folder import (
    MANIFEST,
    READING_FILES,
    SCOPED,
    ReadingFiles,
    load_json,
    load_manifest,
    load_reading,
    record_reading,
    write_manifest,
)
from extract.years import is_year, year_in_filename


class Receipt(BaseModel):
    """What was made of one document, and from what."""

    reading_key: str
    landing_key: str
    fiscal_year: int | None
    error: str | None
    processed: dict[str, Seal]
    landed: dict[str, Seal]
    consultation: Consultation = Consultation()


@dataclass(frozen=True)
class Task:
    muni_id: int
    stem: str
    # None for a level-2 folder that another tool supplied.
    document: Document | None
    reading_key: str
    landing_key: str
    policy: Policy | None = None
    # Why an earlier build set the document aside.
    set_aside: str | None = None

    @property
    def name(self) -> str:
        return f"{self.muni_id}/{self.stem}"


@dataclass(frozen=True)
class Job:
    data: DataDir
    # Documents with the same content, or one supplied folder.
    tasks: tuple[Task, ...]
    # A folder whose normalized.json is this content, as the current readers read it.
    cached_in: Path | None = None
    # An earlier try ended its worker, or failed in dbt. This one only records that.
    failure: str | None = None
    # False when it only tries a failed document again, which seldom changes anything.
    is_news: bool = True


@dataclass(frozen=True)
class _Content:
    reading: Reading | None = None
    detected_type: str | None = None
    error: str | None = None
    is_excerpt: bool = False

    @cached_property
    def files(self) -> ReadingFiles | None:
        return ReadingFiles(self.reading) if self.reading else None


def process(job: Job) -> list[Receipt]:
    gc.disable()  # Cells form no cycles, yet the collector would walk them again and again.
    try:
        first = job.tasks[0]
        if first.document is None:
            return [_process_supplied(job, first)]
        content = _read(job, first.document)
        shared = SharedTables(content.reading) if content.reading else None
        return [
            _process_own(job, task, task.document, _own_rows(content, shared, task.muni_id))
            for task in job.tasks
            if task.document
        ]
    finally:
        gc.enable()


def _own_rows(content: _Content, shared: SharedTables | None, muni_id: int) -> _Content:
    if shared is None or not shared.names:
        return content
    try:
        return _Content(shared.reading_of(muni_id), content.detected_type, is_excerpt=True)
    except UnreadableFile as error:
        return _Content(None, content.detected_type, str(error))


def _failure_of(step: str, action: Callable[[], object]) -> str | None:
    """Run a step, and say why it failed this document. A full disk is not the document's fault."""
    try:
        action()
    except UserError as error:
        return str(error)
    except Exception as error:
        if is_disk_full(error):
            raise OSError(str(error)) from error
        traceback.print_exc()
        return (
            f"{step} this file failed ({type(error).__name__}: {error}). That is a fault of "
            "munibudget: see logs/workers.log. Saving the file in another format may help."
        )
    return None


def _read(job: Job, document: Document) -> _Content:
    if job.failure or document.error or not document.sha256 or not document.raw_path:
        return _Content(error=job.failure or document.error)
    if job.cached_in:
        with suppress(UserError):
            cached = load_manifest(job.cached_in)
            if not cached.is_excerpt:
                return _Content(load_reading(job.cached_in, cached), cached.detected_type)

    path = job.data.root / document.raw_path
    if not raw_store.is_intact(path, document.sha256) and not _restore(job.data, document):
        return _Content(
            error=f"Its copy, {document.raw_path}, is missing or damaged. Add the file again."
        )
    types: list[str] = []
    readings: list[Reading] = []

    def read() -> None:
        types.append(detect_type(path))
        readings.append(readers.read_file(path, job.data.cache / "pages"))

    error = _failure_of("Reading", read)
    return _Content(next(iter(readings), None), next(iter(types), None), error)


def _restore(data: DataDir, document: Document) -> bool:
    """Copy the source again. Failing that, the damaged copy goes, so the next intake fetches it."""
    copy = data.root / str(document.raw_path)
    with suppress(UnreadableFile):
        raw_store.keep(data, raw_store.local_chunks(data.root / document.origin), copy.name)
    if raw_store.is_intact(copy, str(document.sha256)):
        return True
    copy.unlink(missing_ok=True)
    return False


def _process_own(job: Job, task: Task, document: Document, content: _Content) -> Receipt:
    folder = job.data.document_folder(task.muni_id, task.stem)
    manifest = Manifest(
        muni_id=document.muni_id,
        source_filename=document.filename,
        source_sha256=document.sha256,
        source_url=document.source_url,
        source_origin=document.origin,
        original_name=document.original_name,
        link_text=document.link_text,
        raw_path=document.raw_path,
        detected_type=content.detected_type,
        processed_at=document.added_at,
        status="failed",
        error=content.error,
        fiscal_year=document.fiscal_year,
        year_source=document.year_source,
        reader_version=readers.READER_VERSION,
        is_sample=document.is_sample,
        is_excerpt=content.is_excerpt,
    )
    if reading := content.reading:
        record_reading(manifest, reading)
    # The manifest goes first: it is what marks a folder as ours.
    write_manifest(folder, manifest)
    if content.files is None:
        for name in READING_FILES:
            (folder / name).unlink(missing_ok=True)
    elif folder != job.cached_in:
        content.files.write(folder, manifest)
    return _land(job.data, task, manifest, reading)


def _process_supplied(job: Job, task: Task) -> Receipt:
    """Nothing in the folder is changed. What we add to its manifest is landed only."""
    folder = job.data.document_folder(task.muni_id, task.stem)
    modified = datetime.fromtimestamp(folder.stat().st_mtime, UTC).isoformat(timespec="seconds")
    name = readable_name(task.stem)
    manifest = Manifest(
        muni_id=task.muni_id, source_filename=name, processed_at=modified, status="failed"
    )
    reading = None
    try:
        supplied = load_manifest(folder)
        if supplied.muni_id != task.muni_id:
            raise UnreadableFile(
                f"{MANIFEST} gives the muni_id {supplied.muni_id}, but the folder stands under "
                f"{task.muni_id}. Move the folder, or correct the manifest."
            )
        manifest = supplied.model_copy(update={"raw_path": None, "is_sample": False})
        if job.failure:
            raise UnreadableFile(job.failure)
        if manifest.status != "failed":
            reading = load_reading(folder, manifest)
        elif not manifest.error:
            manifest.error = "The tool that made this folder could not read the file."
    except UserError as error:
        manifest.status, manifest.error = "failed", str(error)

    if manifest.fiscal_year is None:
        if year := _target_year(folder):
            manifest.fiscal_year, manifest.year_source = year, "given"
        elif year := year_in_filename(manifest.source_filename) or year_in_filename(name):
            manifest.fiscal_year, manifest.year_source = year, "filename"
    return _land(job.data, task, manifest, reading)


def _target_year(folder: Path) -> int | None:
    """A malformed scope is for landing to report, so here it only gives no year."""
    if supplied_scope_bytes(folder) is None:
        return None
    with suppress(UserError, KeyError, TypeError, ValueError):
        year = int(load_json(folder / SCOPED)["target_year"])
        return year if is_year(year) else None
    return None


def _land(data: DataDir, task: Task, manifest: Manifest, reading: Reading | None) -> Receipt:
    consultations: list[Consultation] = []

    def annotate() -> None:
        consultations.append(
            land.land_document(data.root, task.stem, manifest, reading, task.policy)
        )

    if error := _failure_of("Annotating", annotate):
        manifest = manifest.model_copy(update={"status": "failed", "error": error})
        land.land_document(data.root, task.stem, manifest, None)

    folder = data.document_folder(task.muni_id, task.stem)
    files = (folder / name for name in (MANIFEST, *READING_FILES))
    return Receipt(
        # No key matches an empty one, so the next build reads the file again.
        reading_key="" if reading and reading.is_provisional else task.reading_key,
        landing_key=task.landing_key,
        fiscal_year=manifest.fiscal_year,
        error=manifest.error if manifest.status == "failed" else None,
        processed=seal_files(data.root, [*files, own_scope_path(folder)]),
        landed=seal_files(data.root, data.landed_files(task.muni_id, task.stem)),
        consultation=next(iter(consultations), Consultation()),
    )

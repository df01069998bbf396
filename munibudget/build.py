"""A build, from first to last: take in, read, land, then update the dataset."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from extract import land
from extract.annotate.llm.client import Client, Usage
from extract.annotate.llm.settings import (
    MODEL_SETTING,
    When,
    policy_from_environment,
    server_from_environment,
)
from extract.annotate.llm.store import AnswerStore
from extract.errors import UserError
from extract.intake.admit import Intake
from extract.intake.catalog import Catalog, Document, load_catalog
from extract.intake.inputs import Inputs
from extract.run.extractor import Extractor
from extract.run.job import Job
from extract.run.plan import Receipts, answer_questions
from extract.run.reporting import Reporter
from extract.scrape.records import has_coverage
from extract.store.atomic import is_disk_full, stamp_of
from extract.store.code_key import code_key
from extract.store.data_dir import DataDir
from extract.store.drafts import drop_drafts
from extract.store.overrides import OVERRIDES_FILENAME, homeless_entries
from munibudget.dataset.batches import LIMIT_SETTINGS
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import dbt_for, update_dataset
from munibudget.model_codes import land_model_codes


@dataclass
class BuildResult:
    # How many documents were read or landed again, and which authorities were built again.
    processed_count: int
    changed_authorities: list[int]
    # Inputs that could not become even a failed budget, and changes that could not be built.
    problems: list[str] = field(default_factory=list)
    # Entries of overrides.yml that name no document.
    unapplied_corrections: list[str] = field(default_factory=list)
    # None unless a model is named.
    llm_usage: Usage | None = None
    # The authorities whose changes could not be built.
    held_back: list[int] = field(default_factory=list)
    # A price index or a user's model changes the dataset, and no authority.
    has_changed: bool = False


def build(
    data_dir: Path,
    inputs: Inputs | None = None,
    *,
    reporter: Reporter | None = None,
    project: DbtProject | None = None,
    llm: When = "auto",
) -> BuildResult:
    """Add the inputs to the data directory, and bring its dataset up to date."""
    data, reporter, inputs = DataDir.at(data_dir), reporter or Reporter(), inputs or Inputs()
    policy = policy_from_environment(llm)
    client = Client(policy.model, server_from_environment()) if policy else None
    with sole_writer(data, reporter):
        if not policy and llm != "off":
            _notice_lack_of_model(data, llm, reporter)
        catalog = load_catalog(data)
        catalog.has_had_user_files |= has_coverage(data)  # A crawl, too, ends the samples.
        problems = Intake(data, catalog, reporter).take_in(inputs)
        _forget_tries_without_a_year(data, catalog)
        extractor = Extractor(data, catalog, reporter, policy)
        result = _rebuild(extractor, project or DbtProject(), client, refresh=inputs.refresh)
    result.problems += problems
    return result


def _notice_lack_of_model(data: DataDir, llm: When, reporter: Reporter) -> None:
    if last := Receipts.load(Receipts.path_in(data)).policy:
        reporter.notice(
            f"The last build used the answers of {last.model}. This one uses the rules alone, "
            f"since {MODEL_SETTING} is not set."
        )
    elif llm == "always":
        reporter.notice(f"--llm always asks nothing, since {MODEL_SETTING} is not set.")


def _forget_tries_without_a_year(data: DataDir, catalog: Catalog) -> None:
    """A file in which no year was found, and that has now come with one, is not kept twice."""

    def identities(document: Document) -> set[tuple[int, str]]:
        return {(document.muni_id, key) for key in (document.sha256, document.origin) if key}

    dated = {key for each in catalog.documents if each.fiscal_year for key in identities(each)}
    tries = [
        each for each in catalog.documents if not each.fiscal_year and identities(each) & dated
    ]
    if not tries:
        return
    with suppress(UserError), open_dataset(data.root) as dataset:
        query = "select muni_id, document_stem from budget_document where budget_id is null"
        unplaced = dataset.execute(query).fetchall()
        for document in tries:
            if (document.muni_id, document.stem) in unplaced:
                catalog.remove(data, document)


def rebuild(
    data: DataDir,
    catalog: Catalog,
    reporter: Reporter,
    project: DbtProject,
    left_out: Collection[str] = (),
) -> BuildResult:
    """Store the catalog and make the dataset match it. The caller is the sole writer.

    No model is called, and the answers that the last build used stay in use. With folders
    `left_out`, the catalog is a draft, and storing it is left to the caller.
    """
    policy = Receipts.load(Receipts.path_in(data)).policy
    return _rebuild(Extractor(data, catalog, reporter, policy, left_out), project)


def _rebuild(
    extractor: Extractor, project: DbtProject, client: Client | None = None, refresh: bool = False
) -> BuildResult:
    data, policy, reporter = extractor.data, extractor.policy, extractor.reporter
    extractor.store_catalog()
    unapplied = list(homeless_entries(data.root))  # This also refuses a malformed file.
    held_back: dict[int, str] = {}
    before = data.database.exists() and stamp_of(data.database)
    with closing(dbt_for(data, project)) as dbt:
        _review_what_was_set_aside(data, dbt.project_key, refresh)
        extraction = extractor.plan()
        if extraction.has_news:
            dbt.start()
        land.prepare_landing(data.root)
        extractor.run(extraction)
        if client:
            extractor.receipts = answer_questions(
                data, extractor.catalog, extractor.receipts, client, reporter
            )
        changed = update_dataset(extractor, dbt, held_back)
        if policy and policy.proposes_codes:
            store = AnswerStore(data.root, policy.model)
            if land_model_codes(data, extractor.receipts, store, client, reporter):
                changed = sorted({*changed, *update_dataset(extractor, dbt, held_back)})
    extractor.forget_predecessors(but_of=held_back)
    shutil.rmtree(data.work)
    return BuildResult(
        processed_count=len(extractor.processed),
        changed_authorities=changed,
        problems=[
            f"the changes to authority {muni_id}, which stays as it was. {cause}"
            for muni_id, cause in held_back.items()
        ],
        unapplied_corrections=unapplied,
        llm_usage=client.usage if client else None,
        held_back=list(held_back),
        has_changed=(data.database.exists() and stamp_of(data.database)) != before,
    )


def _review_what_was_set_aside(data: DataDir, project_key: str, refresh: bool) -> None:
    """A try may cost the whole time limit, so it is made again only when it could end otherwise."""
    overrides = data.root / OVERRIDES_FILENAME
    conditions = [
        project_key,
        code_key(Job.__module__),
        *(os.environ.get(name) for name in LIMIT_SETTINGS),
        overrides.is_file() and overrides.read_bytes(),
    ]
    key = hashlib.sha256(repr(conditions).encode()).hexdigest()
    receipts = Receipts.load(Receipts.path_in(data))
    if refresh or receipts.conditions != key:
        receipts.set_aside, receipts.conditions = {}, key
        receipts.save(Receipts.path_in(data))


@contextmanager
def sole_writer(data: DataDir, reporter: Reporter) -> Iterator[None]:
    """Wait for any other build. The system frees the lock however its holder ends."""
    if "?" in str(data.root):
        raise UserError(f"DuckDB cannot write under a path with a '?'. Rename {data.root}.")
    try:
        data.root.mkdir(parents=True, exist_ok=True)
        with (data.root / ".lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                reporter.notice(f"Waiting for another build in {data.root} to end.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            drop_drafts(data)
            shutil.rmtree(data.work, ignore_errors=True)
            data.work.mkdir(parents=True, exist_ok=True)
            yield
    except (OSError, UserError) as error:
        if is_disk_full(error):
            shutil.rmtree(data.work, ignore_errors=True)
            raise UserError(
                f"The disk that holds {data.root} is full. The last good dataset is whole. "
                "Free some space and build again."
            ) from error
        if isinstance(error, OSError):
            raise UserError(
                f"Cannot write in {data.root}: {error}. Give a --data-dir that you may write in."
            ) from error
        raise

"""A build, from first to last: take in, read, land, then update the dataset."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from extract import land
from extract.annotate.llm.client import Client, Usage
from extract.annotate.llm.settings import (
    MODEL_SETTING,
    Policy,
    When,
    policy_from_environment,
    server_from_environment,
)
from extract.annotate.llm.store import AnswerStore
from extract.errors import UserError
from extract.intake.admit import Intake
from extract.intake.catalog import Catalog, Document, load_catalog
from extract.intake.inputs import Inputs
from extract.run.plan import Receipts, answer_questions, plan_extraction
from extract.run.reporting import Reporter
from extract.scrape.records import has_coverage
from extract.store.atomic import is_disk_full
from extract.store.data_dir import DataDir
from extract.store.overrides import homeless_entries
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.dataset.update import dbt_for, update_dataset
from munibudget.model_codes import land_model_codes


@dataclass
class BuildResult:
    # How many documents were read or landed again, and which authorities were built again.
    processed_count: int
    changed_authorities: list[int]
    # Inputs that could not become even a failed budget.
    problems: list[str] = field(default_factory=list)
    # Entries of overrides.yml that name no document.
    unapplied_corrections: list[str] = field(default_factory=list)
    # None unless a model is named.
    llm_usage: Usage | None = None


def build(
    data_dir: Path,
    inputs: Inputs | None = None,
    *,
    reporter: Reporter | None = None,
    project: DbtProject | None = None,
    llm: When = "auto",
) -> BuildResult:
    """Add the inputs to the data directory, and bring its dataset up to date."""
    data, reporter = DataDir.at(data_dir), reporter or Reporter()
    policy = policy_from_environment(llm)
    client = Client(policy.model, server_from_environment()) if policy else None
    with sole_writer(data, reporter):
        if not policy and llm != "off":
            _notice_lack_of_model(data, llm, reporter)
        catalog = load_catalog(data)
        catalog.has_had_user_files |= has_coverage(data)  # A crawl, too, ends the samples.
        problems = Intake(data, catalog, reporter).take_in(inputs or Inputs())
        _forget_tries_without_a_year(data, catalog)
        result = _rebuild(data, catalog, reporter, project or DbtProject(), policy, client)
    result.problems = problems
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
    data: DataDir, catalog: Catalog, reporter: Reporter, project: DbtProject
) -> BuildResult:
    """Store the catalog and make the dataset match it. The caller is the sole writer.

    No model is called, and the answers that the last build used stay in use.
    """
    policy = Receipts.load(Receipts.path_in(data)).policy
    return _rebuild(data, catalog, reporter, project, policy, client=None)


def _rebuild(
    data: DataDir,
    catalog: Catalog,
    reporter: Reporter,
    project: DbtProject,
    policy: Policy | None,
    client: Client | None,
) -> BuildResult:
    catalog.store(data)
    unapplied = list(homeless_entries(data.root))  # This also refuses a malformed file.
    land.prepare_landing(data.root)
    extraction = plan_extraction(data, catalog, policy)
    with closing(dbt_for(data, project)) as dbt:
        if extraction.has_news:
            dbt.start()
        receipts = extraction.run(reporter)
        if client:
            receipts = answer_questions(data, catalog, receipts, client, reporter)
        changed = update_dataset(data, receipts, dbt, reporter)
        if policy and policy.proposes_codes:
            store = AnswerStore(data.root, policy.model)
            if land_model_codes(data, receipts, store, client, reporter):
                changed = sorted({*changed, *update_dataset(data, receipts, dbt, reporter)})
    shutil.rmtree(data.work)
    return BuildResult(
        processed_count=sum(len(job.tasks) for job in extraction.jobs),
        changed_authorities=changed,
        unapplied_corrections=unapplied,
        llm_usage=client.usage if client else None,
    )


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

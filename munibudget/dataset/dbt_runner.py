"""Running dbt through its Python interface, in a child process of its own.

The child imports dbt and parses the project while files are still being read. Its working
directory is the data directory, so that path never enters SQL or the parse cache.
"""

import gc
import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from extract.errors import UserError
from extract.run.workers import Crash, Worker
from extract.store.project_files import PROJECT_ROOT
from munibudget.dataset.dbt_shortcuts import take_shortcuts

if TYPE_CHECKING:
    from dbt.cli.main import dbtRunnerResult

PROJECT_FILES = ("dbt_project.yml", "profiles.yml", "selectors.yml")
PROJECT_FOLDERS = ("dbt_project/models", "dbt_project/macros", "dbt_project/tests", "seeds")
# The variables that dbt is given, by their start. A user's DBT_ settings are meant for other
# projects, and dbt scans its whole environment for secrets at each of thousands of events.
PASSED_ON = ("MUNIBUDGET_", "PATH", "HOME", "TMP", "LANG", "LC_", "TZ", "PYTHON", "LD_", "DYLD_")
DUCKDB, POSTGRES = "duckdb", "postgres"
# The folders of the Postgres models, macros and tests all start with this.
PUBLISH_FOLDERS = "publish"
# On DuckDB the Postgres models are disabled, unless they are wanted for the lineage.
SHOW_POSTGRES = {"MUNIBUDGET_SHOW_POSTGRES": "1"}
# dbt makes thousands of objects for each node, and Python would look for garbage at every 700.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


@dataclass(frozen=True)
class DbtProject:
    root: Path = PROJECT_ROOT

    @property
    def target(self) -> Path:
        """The parse cache holds the seeds' full paths, so each installation has its own."""
        folder = os.environ.get("MUNIBUDGET_DBT_TARGET") or "target"
        return Path(folder, hashlib.sha256(os.fsencode(self.root)).hexdigest()[:8])

    def fingerprint(self, output: str = DUCKDB) -> str:
        """Changes when anything does that could change a table of that output."""
        paths = [self.root / name for name in PROJECT_FILES]
        for folder in PROJECT_FOLDERS:
            paths += [
                path
                for path in sorted((self.root / folder).rglob("[!.]*.*"))
                if output == POSTGRES
                or not str(path.parent).startswith(str(self.root / folder / PUBLISH_FOLDERS))
            ]
        digest = hashlib.sha256(" ".join(map(version, ("duckdb", "dbt-core"))).encode())
        for path in filter(Path.is_file, paths):
            digest.update(path.relative_to(self.root).as_posix().encode() + path.read_bytes())
        return digest.hexdigest()


@dataclass(frozen=True)
class Failure:
    """A model that could not be built, or a data test that did not hold."""

    name: str
    message: str
    # For a test that ran: the query that lists the rows at fault.
    failing_rows_sql: str | None = None

    @property
    def title(self) -> str:
        return f"{'data test' if self.failing_rows_sql else 'step'} {self.name}"


class DbtCrash(UserError):
    """dbt gave no answer. `cause` continues a sentence: "dbt ..."."""

    def __init__(self, cause: str, logs: Path) -> None:
        super().__init__(f"dbt {cause}. Its logs are in {logs}.")
        self.cause = cause


@dataclass(frozen=True)
class _Invocation:
    project: DbtProject
    output: str
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Dbt:
    """dbt for one command. Paths are relative to `folder`, which holds target/ and logs/."""

    project: DbtProject
    folder: Path
    database: Path = Path()
    # Which output of profiles.yml, and what to add to dbt's environment. That may hold a password.
    output: str = DUCKDB
    settings: Mapping[str, str] = field(default_factory=dict, repr=False)
    _worker: Worker | None = field(default=None, init=False)
    _is_parsing: bool = field(default=False, init=False)
    _selection: dict[str, bool] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        # Taken before the parse, so that a model edited during a build counts as changed.
        self.project_key = self.project.fingerprint(self.output)

    def start(self) -> Worker:
        """Begin importing and parsing, without waiting for either."""
        if self._worker is None:
            environment = {
                name: value
                for name, value in os.environ.items()
                if name.startswith(PASSED_ON) and name not in SHOW_POSTGRES
            }
            environment |= {
                "MUNIBUDGET_DATA_DIR": ".",
                "MUNIBUDGET_DATABASE": str(self.database),
                "MUNIBUDGET_MUNI_IDS": "",
                # Ending the child leaves its locks to the tracker, which would log each time.
                "PYTHONWARNINGS": "ignore:resource_tracker",
                **self.settings,
            }
            log = self.folder / "logs" / "workers.log"
            self._worker = Worker(log, cwd=self.folder, env=environment)
            self._worker.send(_parse, _Invocation(self.project, self.output))
            self._is_parsing = True
        return self._worker

    def run(
        self,
        *arguments: str,
        muni_ids: Sequence[int] = (),
        variables: Mapping[str, str] | None = None,
        time_limit: int = 0,
    ) -> list[Failure]:
        """`variables` join the environment after the parse, so they do not spoil its cache."""
        worker = self.start()
        if self._is_parsing:
            self._is_parsing = False
            self._answer_of(worker)
        variables = {"MUNIBUDGET_MUNI_IDS": ",".join(map(str, muni_ids)), **(variables or {})}
        worker.send(_run, _Invocation(self.project, self.output, arguments, variables), time_limit)
        failures: list[Failure]
        failures, self._selection = self._answer_of(worker)
        return failures

    def nodes(self, *, selected: bool) -> set[str]:
        """The models, seeds and data tests that the last finished run selected, or left out."""
        return {node for node, was_selected in self._selection.items() if was_selected == selected}

    def _answer_of(self, worker: Worker) -> Any:
        answer = worker.receive()
        if isinstance(answer, Crash):
            self.close()  # Another run starts a new child.
            raise DbtCrash(answer.cause, self.folder / "logs")
        return answer

    def close(self) -> None:
        if self._worker is not None:
            self._worker.close()
            self._worker = None


# What follows runs in the child.


def _invoke(invocation: _Invocation, manifest: Any = None) -> "dbtRunnerResult":
    from dbt.cli.main import dbtRunner

    root, here = str(invocation.project.root), Path.cwd()
    target = here / invocation.project.target
    if invocation.output != DUCKDB:
        target /= invocation.output  # Each output parses differently, so each has its own cache.
    outcome = dbtRunner(manifest=manifest).invoke(
        [
            *invocation.arguments,
            *("--project-dir", root, "--profiles-dir", root),
            *("--target", invocation.output),
            *("--target-path", str(target), "--log-path", str(here / "logs")),
            *("--log-level", "none", "--log-level-file", "info", "--no-use-colors-file"),
            "--no-send-anonymous-usage-stats",
        ]
    )
    if outcome.exception is not None:
        raise UserError(f"dbt could not run: {outcome.exception}")
    return outcome


@cache
def _manifest_of(project: DbtProject, output: str) -> Any:
    gc.disable()  # Importing and parsing make a million objects that all stay.
    take_shortcuts()
    try:
        return _invoke(_Invocation(project, output, ("parse", "--no-write-json"))).result
    finally:
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


def _parse(invocation: _Invocation) -> None:
    _manifest_of(invocation.project, invocation.output)


def _run(invocation: _Invocation) -> tuple[list[Failure], dict[str, bool]]:
    manifest = _manifest_of(invocation.project, invocation.output)
    os.environ.update(invocation.variables)
    try:
        outcome = _invoke(invocation, manifest)
    finally:
        if invocation.output == DUCKDB:
            from dbt.adapters.duckdb.connections import DuckDBConnectionManager

            # Until then the file stays locked.
            DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    results = getattr(outcome.result, "results", ())
    failures = [
        Failure(
            result.node.name,
            str(result.message),
            result.node.compiled_code if result.status == "fail" else None,
        )
        for result in results
        if result.status in ("error", "fail")
    ]
    if not (failures or outcome.success):
        failures = [Failure("dbt", "See logs/dbt.log.")]
    selected = {result.node.unique_id for result in results}
    return failures, {node: node in selected for node in manifest.nodes}

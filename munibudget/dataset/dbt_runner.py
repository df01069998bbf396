"""Running dbt through its Python interface, in a child process of its own.

The child imports dbt and parses the project while files are still being read. Its working
directory is the data directory, so that path never enters SQL or the parse cache.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from extract.errors import UserError
from extract.run.workers import Crash, Worker
from extract.store.project_files import PROJECT_ROOT
from munibudget.dataset import dbt_child
from munibudget.dataset.dbt_child import DUCKDB, POSTGRES, Failure, Invocation, Setup

PROJECT_FILES = ("dbt_project.yml", "profiles.yml", "selectors.yml")
PROJECT_FOLDERS = ("dbt_project/models", "dbt_project/macros", "dbt_project/tests", "seeds")
# The variables that dbt is given, by their start. A user's DBT_ settings are meant for other
# projects, and dbt scans its whole environment for secrets at each of thousands of events.
PASSED_ON = ("MUNIBUDGET_", "PATH", "HOME", "TMP", "LANG", "LC_", "TZ", "PYTHON", "LD_", "DYLD_")
# The folders of the Postgres models, macros and tests all start with this.
PUBLISH_FOLDERS = "publish"
# On DuckDB the Postgres models are disabled, unless they are wanted for the lineage.
SHOW_POSTGRES = {"MUNIBUDGET_SHOW_POSTGRES": "1"}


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


class DbtCrash(UserError):
    """dbt gave no answer. `cause` continues a sentence: "dbt ..."."""

    def __init__(self, cause: str, logs: Path) -> None:
        super().__init__(f"dbt {cause}. Its logs are in {logs}.")
        self.cause = cause


def _new_child() -> Worker:
    """It imports dbt at once. Where it works and logs comes later, with the parse."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(PASSED_ON) and name not in SHOW_POSTGRES
    }
    # Ending the child leaves its locks to the tracker, which would log each time.
    environment["PYTHONWARNINGS"] = "ignore:resource_tracker"
    child = Worker(Path(os.devnull), env=environment)
    child.send(dbt_child.import_dbt, None)
    return child


_waiting_children: list[Worker] = []


@contextmanager
def importing_dbt_ahead() -> Iterator[None]:
    """Import dbt beside the command's own start. The first `Dbt` to start takes this child."""
    with closing(_new_child()) as child:
        _waiting_children.append(child)
        try:
            yield
        finally:
            _waiting_children.clear()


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

    @property
    def _setup(self) -> Setup:
        return Setup(self.project.root, self.folder.absolute(), self.project.target, self.output)

    def start(self) -> Worker:
        """Begin importing and parsing, without waiting for either."""
        if self._worker is None:
            self._worker = _waiting_children.pop() if _waiting_children else _new_child()
            settings = {
                "MUNIBUDGET_DATA_DIR": ".",
                "MUNIBUDGET_DATABASE": str(self.database),
                "MUNIBUDGET_MUNI_IDS": "",
                **self.settings,
            }
            (self.folder / "logs").mkdir(parents=True, exist_ok=True)
            self._worker.send(dbt_child.parse, Invocation(self._setup, variables=settings))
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
            worker.receive()  # Of the import, which fails again in the parse if it failed.
            self._answer_of(worker)
        variables = {"MUNIBUDGET_MUNI_IDS": ",".join(map(str, muni_ids)), **(variables or {})}
        worker.send(dbt_child.run, Invocation(self._setup, arguments, variables), time_limit)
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

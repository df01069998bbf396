"""The child's side of `dbt_runner`: import dbt, parse the project once, then run commands."""

import gc
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from extract.errors import UserError
from munibudget.dataset.dbt_shortcuts import take_shortcuts

if TYPE_CHECKING:
    from dbt.cli.main import dbtRunnerResult

DUCKDB, POSTGRES = "duckdb", "postgres"


@dataclass(frozen=True)
class Setup:
    project_root: Path
    # The working directory, and the parse cache within it.
    folder: Path
    target: Path
    output: str


@dataclass(frozen=True)
class Invocation:
    setup: Setup
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)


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


@cache
def import_dbt(_: None) -> None:
    gc.disable()  # dbt makes a million objects, and most stay. Garbage goes between commands.
    take_shortcuts()
    import_module("dbt.cli.main")


def parse(invocation: Invocation) -> None:
    os.chdir(invocation.setup.folder)
    with Path("logs", "workers.log").open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    os.environ.update(invocation.variables)
    _manifest_of(invocation.setup)


def run(invocation: Invocation) -> tuple[list[Failure], dict[str, bool]]:
    """Returns the failures, and for each node whether it was selected."""
    manifest = _manifest_of(invocation.setup)
    gc.collect()
    os.environ.update(invocation.variables)
    try:
        outcome = _invoke(invocation, manifest)
    finally:
        if invocation.setup.output == DUCKDB:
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


@cache
def _manifest_of(setup: Setup) -> Any:
    import_dbt(None)
    manifest = _invoke(Invocation(setup, ("parse", "--no-write-json"))).result
    gc.freeze()
    return manifest


def _invoke(invocation: Invocation, manifest: Any = None) -> "dbtRunnerResult":
    from dbt.cli.main import dbtRunner

    setup, here = invocation.setup, Path.cwd()
    root, target = str(setup.project_root), here / setup.target
    if setup.output != DUCKDB:
        target /= setup.output  # Each output parses differently, so each has its own cache.
    outcome = dbtRunner(manifest=manifest).invoke(
        [
            *invocation.arguments,
            *("--project-dir", root, "--profiles-dir", root),
            *("--target", setup.output),
            *("--target-path", str(target), "--log-path", str(here / "logs")),
            *("--log-level", "none", "--log-level-file", "info", "--no-use-colors-file"),
            "--no-send-anonymous-usage-stats",
        ]
    )
    if outcome.exception is not None:
        raise UserError(f"dbt could not run: {outcome.exception}")
    return outcome

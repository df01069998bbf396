"""Whole builds in processes of their own, stopped in the ways that real ones are."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from extract.run.workers import Worker
from extract.store.data_dir import DataDir
from munibudget.build import build
from munibudget.dataset.connection import open_dataset
from tests.support.builds import HAIFA, ledger, stand_in_project, wait_until

# The real command's error handling, on the stand-in project. It can die after a named step.
DRIVER = """
import os, signal, sys
from pathlib import Path
from extract.errors import UserError
from munibudget.build import build
from munibudget.dataset import update
from munibudget.dataset.dbt_runner import DbtProject

for name in sys.argv[3:]:
    step = getattr(update, name)
    setattr(update, name, lambda *a: (step(*a), os.kill(os.getpid(), signal.SIGKILL)))
try:
    result = build(Path(sys.argv[1]), project=DbtProject(Path(sys.argv[2])))
    print(len(result.changed_authorities), "dbt" in sys.modules)
except UserError as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(130)
"""


class Builds:
    def __init__(self, folder):
        self.data, self.project = DataDir.at(folder / "data"), stand_in_project(folder / "project")

    def change_to(self, amount):
        ledger(self.data.root / f"{HAIFA}_haifa" / "2026" / "a.csv", amount)

    def start(self, *last_step, **options):
        command = [sys.executable, "-c", DRIVER, self.data.root, self.project.root, *last_step]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, text=True, **pipes, **options)

    @property
    def amount(self):
        with open_dataset(self.data.root) as dataset:
            return dataset.execute("select total / 2 from totals").fetchone()[0]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    builds = Builds(tmp_path_factory.mktemp("faults"))
    builds.change_to(1)
    return builds


def test_two_builds_at_once_take_turns_and_the_second_needs_no_dbt(builds):
    builds.change_to(2)
    both = [builds.start(), builds.start()]
    assert sorted(each.communicate()[0] for each in both) == ["0 False\n", "1 False\n"]
    assert builds.amount == 2


def test_stopped_builds_leave_a_whole_dataset_and_the_next_recovers(builds, tmp_path):
    build(builds.data.root, project=builds.project)
    good, data = builds.amount, builds.data

    builds.change_to(3)
    with builds.start() as killed_while_reading:
        wait_until(lambda: not data.document_folder(HAIFA, "a").exists())
        killed_while_reading.kill()
    assert builds.amount == good

    with builds.start() as interrupted_in_dbt:
        wait_until((data.work / "munibudget.duckdb").exists)
        interrupted_in_dbt.send_signal(signal.SIGINT)
        assert (interrupted_in_dbt.communicate()[1], interrupted_in_dbt.returncode) == ("", 130)
    assert builds.amount == good

    # A cap on the size of a file fails a write as a full disk does.
    cap = (data.database.stat().st_size // 2,) * 2
    with builds.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, cap)) as full:
        assert "is full" in full.communicate()[1]
    assert builds.amount == good and not data.work.exists()

    with builds.start("_swap_in") as killed_just_after_the_swap:
        assert killed_just_after_the_swap.wait() == -signal.SIGKILL
    assert builds.amount == 3

    build(data.root, project=builds.project)
    assert '"amount":3' in (data.analysis / str(HAIFA) / "a" / "line_items.json").read_text()

    builds.data = DataDir.at(data.root.rename(tmp_path / "תיקייה חדשה"))
    result = build(builds.data.root, project=builds.project)
    assert (result.processed_count, result.changed_authorities, builds.amount) == (0, [], 3)


def test_a_busy_worker_dies_with_its_parent(tmp_path):
    with closing(Worker(tmp_path / "log")) as worker:
        worker.send(os.system, "sleep 600")
        worker._process.stdin.close()  # All that a worker sees of its parent's death.
        assert "Terminated" in worker.receive().cause

"""Run the command as a user would, and measure its time and memory."""

import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLING_SECONDS = 0.2


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    # The most that the command and all its children held at once.
    peak_megabytes: float


def run_measured(name: str, data_dir: Path, *arguments: str | Path, **settings: str) -> Run:
    return run_python("-m", "munibudget", name, "--data-dir", data_dir, *arguments, **settings)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_python(*arguments: str | Path, **settings: str) -> Run:
    command = [sys.executable, *arguments]
    started, cpu_before, peak = time.monotonic(), _cpu_of_children(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | settings)
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(SAMPLING_SECONDS):
                sys.exit(f"Failed: python {' '.join(map(str, arguments))}")
            return Run(time.monotonic() - started, _cpu_of_children() - cpu_before, peak / 1e6)

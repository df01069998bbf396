"""Time a piece of work by the clock, and by the CPU that all our processes spend on it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Timing:
    seconds: float = 0
    # Other work on the machine changes this far less. A server that we started counts too.
    cpu_seconds: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} CPU s)"

    def against(self, name: str, baseline: "Timing", target: float) -> str:
        return (
            f"{self}, {name} {baseline}, ratio {self.seconds / baseline.seconds:.2f} "
            f"({self.cpu_seconds / baseline.cpu_seconds:.2f} in CPU; target at most {target})"
        )


def _cpu_seconds() -> float:
    total = 0.0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # Its own, and its ended children's.
    return total


@contextmanager
def stopwatch() -> Iterator[Timing]:
    timing, started, spent = Timing(), time.monotonic(), _cpu_seconds()
    yield timing
    timing.seconds, timing.cpu_seconds = time.monotonic() - started, _cpu_seconds() - spent

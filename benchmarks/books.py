"""Peak memory and time of reading and of building one generated book, against its pages.

How many books come back right is measured by `python -m benchmarks.accuracy books`.

python -m benchmarks.books
"""

import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks._command import run_measured
from extract.readers import read_file
from generator import budget_for, write_manifest
from generator.books.plan import Plan

PAGES = (50, 100, 200, 400)
HAIFA, YEAR = 4000, 2026


def read(path: Path) -> tuple[float, float]:
    """Return the CPU seconds and the peak megabytes of this process's reading."""
    started = time.process_time()
    read_file(path)
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def write(pages: int, directory: Path, lines: int | None = None) -> Path:
    from generator.books.binding import write_book  # Its libraries stay out of the reader's memory.

    plan = Plan(pages, matter=("contents", "chapter_summary", "work_plan", "staffing", "charts"))
    budget = budget_for(plan.layout, 1, HAIFA, YEAR, lines or plan.lines)
    document = write_book(budget, plan, directory / "book")
    write_manifest([document], directory / "manifest.json")
    return document.paths[0]


def seconds_a_page_of_prose(directory: Path) -> float:
    """Read one ledger in a short book and in a long one."""
    fewest, most = PAGES[1], PAGES[-1]
    short, long = (write(pages, directory / str(pages), Plan().lines) for pages in (fewest, most))
    read(short)  # The first reading pays for the imports.
    return (read(long)[0] - read(short)[0]) / (most - fewest)


def main() -> None:
    print("pages  reading: CPU s  peak MB   whole build: s  peak MB")
    for pages in PAGES:
        with (
            tempfile.TemporaryDirectory() as scratch,
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh,
        ):
            directory = Path(scratch)
            path = fresh.submit(write, pages, directory).result()
            seconds, megabytes = fresh.submit(read, path).result()
            run = run_measured(
                "build", directory / "data", "--manifest", directory / "manifest.json"
            )
        reading = f"{seconds:15.1f} {megabytes:8.0f}"
        print(f"{pages:5} {reading} {run.seconds:16.1f} {run.peak_megabytes:8.0f}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        print(f"A page of prose takes {1000 * seconds_a_page_of_prose(Path(scratch)):.1f} CPU ms.")


if __name__ == "__main__":
    main()

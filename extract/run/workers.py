"""Child processes for work that may crash or hang, and must die with the command.

The standard pools fail every pending job when one child dies, and cannot time a job out.
"""

import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path
from typing import Any, TypeVar

from extract.errors import UserError

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")

_CHILD_PROGRAM = "from extract.run.workers import serve; serve()"
# Ends a worker's own children too, all but the tracker that then frees dbt's semaphores.
_END_OF_GROUP = signal.SIGTERM
SECONDS_BETWEEN_REPORTS = 0.5


@dataclass(frozen=True)
class Crash:
    """A job that gave no answer. `cause` continues a sentence: "The reader ..."."""

    cause: str


@dataclass(frozen=True)
class _Progress:
    place: str


@dataclass
class _CurrentJob:
    time_limit: int = 0
    connection: Connection | None = None
    reported_at: float = 0.0


_current = _CurrentJob()  # Set in a child only.


class Worker:
    """One child, which calls functions in the order sent. Its own output goes to `log`."""

    def __init__(
        self, log: Path, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self.connection, theirs = Pipe()
        self._time_limit = 0
        import_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        log.parent.mkdir(parents=True, exist_ok=True)
        with theirs, log.open("ab") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD_PROGRAM, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[theirs.fileno()],
                cwd=cwd,
                env={**(os.environ if env is None else env), "PYTHONPATH": import_path},
                # Ctrl-C reaches the command alone, which then ends its children.
                start_new_session=True,
            )

    def send(self, function: Callable[[JobT], object], job: JobT, time_limit: int = 0) -> None:
        """`time_limit` is in seconds, and 0 is none."""
        self._time_limit = time_limit
        with suppress(ConnectionError):  # The child is dead, as `receive` will say.
            self.connection.send((function, job, time_limit))

    def receive(self) -> Any:
        """Return the next answer or a `Crash`. A `UserError` or `OSError` is raised again here."""
        try:
            answer = self.connection.recv()
        except (EOFError, ConnectionError):
            return Crash(self._cause_of_death())
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _cause_of_death(self) -> str:
        code = self._process.wait()
        if code == -signal.SIGALRM:
            return f"did not finish within {self._time_limit} seconds"
        if code == -signal.SIGKILL:
            return "was killed, most likely for lack of memory"
        return f"crashed ({signal.strsignal(-code) if code < 0 else f'exit code {code}'})"

    def close(self) -> None:
        if self._process.poll() is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, _END_OF_GROUP)
            self._process.kill()
        with self._process:
            self.connection.close()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_jobs(
    function: Callable[[JobT], ResultT],
    jobs: deque[JobT],
    *,
    worker_count: int,
    time_limit: int,
    log: Path,
    on_progress: Callable[[JobT, str], None] | None = None,
) -> Generator[tuple[JobT, ResultT | Crash], None, None]:
    """Yield each job with its answer as it ends. The caller may add to `jobs` meanwhile."""
    idle: list[Worker] = []
    busy: dict[object, tuple[Worker, JobT]] = {}
    try:
        while jobs or busy:
            while jobs and len(busy) < worker_count:
                worker, job = idle.pop() if idle else Worker(log), jobs.popleft()
                busy[worker.connection] = worker, job
                worker.send(function, job, time_limit)
            for connection in wait([worker.connection for worker, _ in busy.values()]):
                worker, job = busy[connection]
                answer = worker.receive()
                if isinstance(answer, _Progress):
                    if on_progress:
                        on_progress(job, answer.place)
                    continue
                del busy[connection]
                if isinstance(answer, Crash):
                    worker.close()
                else:
                    idle.append(worker)
                yield job, answer
    finally:
        for worker in [*idle, *(worker for worker, _ in busy.values())]:
            worker.close()


def _die_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # Nothing is ever written: this returns when the pipe closes.
    os.killpg(0, _END_OF_GROUP)
    os._exit(1)


def renew_time_limit() -> None:
    """Start the job's time afresh. A job that shows progress, page by page, is not hanging."""
    if _current.time_limit:
        signal.alarm(_current.time_limit)


def report_progress(step: str, done: int, total: int) -> None:
    """Tell the command how far a long job is, as in "page 3 of 400". Call from the main thread."""
    renew_time_limit()
    if _current.connection and time.monotonic() - _current.reported_at >= SECONDS_BETWEEN_REPORTS:
        _current.reported_at = time.monotonic()
        _current.connection.send(_Progress(f"{step} {done} of {total}"))


def serve() -> None:
    """The child's main loop."""
    threading.Thread(target=_die_with_parent, daemon=True).start()
    connection = _current.connection = Connection(int(sys.argv[1]))
    while True:
        function, job, time_limit = connection.recv()
        # With no handler the alarm ends the process, even deep inside a library's C code.
        _current.time_limit, _current.reported_at = time_limit, time.monotonic()
        renew_time_limit()
        try:
            answer = function(job)
        except (UserError, OSError) as error:
            answer = error
        except Exception as error:
            with suppress(OSError):
                traceback.print_exc()
            answer = Crash(f"crashed ({type(error).__name__}: {error})")
        signal.alarm(0)
        connection.send(answer)

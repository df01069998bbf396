"""Drawing on the terminal. A document's text is never markup or an escape sequence there."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskID,
    TextColumn,
    TimeElapsedColumn,
)
from rich.table import Table
from rich.text import Text

from extract.run.reporting import Reporter

# Output that goes to a file or a pipe has no edge to wrap at.
UNBOUNDED_WIDTH = 10_000
SECONDS_BETWEEN_LINES = 10

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


def console(*, stderr: bool = False) -> Console:
    output = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not output.is_terminal:
        output.width = UNBOUNDED_WIDTH
    return output


def say(message: str, style: str = "") -> None:
    console().print(Text(printable(message), style=style), soft_wrap=True)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stand at the right, and a null is blank. A `Text` keeps its own style."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        is_numeric = any(_is_number(row[index]) for row in rows)
        table.add_column(
            Text(printable(header)), justify="right" if is_numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_as_text, row))
    console().print(table)


def _is_number(value: object) -> bool:
    is_right_aligned = isinstance(value, Text) and value.justify == "right"
    return is_right_aligned or isinstance(value, int | float | Decimal)


def _as_text(value: object) -> Text:
    return value if isinstance(value, Text) else Text("" if value is None else printable(value))


class _ProgressBars(Reporter):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._task = TaskID(0)
        self._logged_at = time.monotonic()

    def begin(self, stage: str, total: int) -> None:
        self._task = self._progress.add_task(stage, total=total, place="")

    def advance(self, steps: int = 1) -> None:
        self._progress.update(self._task, advance=steps, place="")

    def detail(self, place: str) -> None:
        self._progress.update(self._task, place=printable(place))
        # A log has no bar, and minutes of silence would look like a hang.
        if self._progress.disable and time.monotonic() - self._logged_at > SECONDS_BETWEEN_LINES:
            self._logged_at = time.monotonic()
            self.notice(place)

    def notice(self, message: str) -> None:
        self._progress.console.print(Text(printable(message)), soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Reporter]:
    """Bars on standard error while the work lasts, where that is a terminal."""
    output = console(stderr=True)
    columns = ("{task.description:9}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns,
        TextColumn("{task.fields[place]}", markup=False),
        console=output,
        transient=True,
        refresh_per_second=4,
        disable=not output.is_terminal,
    ) as progress:
        yield _ProgressBars(progress)

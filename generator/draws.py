"""Draw many documents at random, each for its own authority and year."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import get_args

from generator.books.plan import FEWEST_PAGES, MOST_PAGES, draw_plan
from generator.documents import Document, budget_for, write_document
from generator.faults import Fault
from generator.layout import Layout, draw_layout
from generator.reference import authorities

YEARS = range(2013, 2027)
FEWEST_LINES, MOST_LINES = 40, 150


@dataclass(frozen=True)
class _Order:
    """What one document is to be. Its seed alone decides its form and length."""

    seed: int
    slots: Iterator[tuple[int, int]]  # The authorities and years that are still free.
    directory: Path
    pages: tuple[int, int]

    def place(self) -> tuple[int, int, Path]:
        slot = next(self.slots, None)
        if slot is None:
            raise ValueError("there are too few authorities and years for so many documents")
        muni_id, year = slot
        return muni_id, year, self.directory / str(muni_id) / f"budget_{year}"


def _ledger(order: _Order, layout: Layout, fault: Fault | None = None) -> Document:
    muni_id, year, stem = order.place()
    lines = Random(order.seed).randint(FEWEST_LINES, MOST_LINES)
    budget = budget_for(layout, order.seed, muni_id, year, lines)
    return write_document(budget, layout, stem, fault=fault)


def _damaged_ledger(order: _Order) -> Document:
    faults: tuple[Fault, ...] = get_args(Fault)
    return _ledger(order, draw_layout(order.seed, checkable=True), faults[order.seed % len(faults)])


def _book(order: _Order, *, lose_a_part: bool = False) -> Document:
    from generator.books.binding import write_book  # Needs the development dependencies.

    muni_id, year, stem = order.place()
    plan = draw_plan(order.seed, order.pages)
    budget = budget_for(plan.layout, order.seed, muni_id, year, plan.lines)
    return write_book(budget, plan, stem, lose_a_part=lose_a_part)


SUITES: dict[str, Callable[[_Order], list[Document]]] = {
    "ledgers": lambda order: [_ledger(order, draw_layout(order.seed))],
    "faults": lambda order: [_damaged_ledger(order)],
    "books": lambda order: [_book(order)],
    "torn_books": lambda order: [_book(order, lose_a_part=True)],
}


def generate(
    directory: Path,
    seed: int,
    counts: Mapping[str, int],
    pages: tuple[int, int] = (FEWEST_PAGES, MOST_PAGES),
) -> dict[str, list[Document]]:
    """Write so many documents of each suite. A suite's document n has the seed `seed + n`."""
    # Years stand three apart, so that a workbook's other sheets are nobody else's year.
    slots = [(muni_id, year) for muni_id in authorities() for year in YEARS[muni_id % 3 :: 3]]
    Random(f"slots/{seed}").shuffle(slots)
    free = iter(slots)
    return {
        suite: [
            document
            for number in range(count)
            for document in SUITES[suite](_Order(seed + number, free, directory, pages))
        ]
        for suite, count in counts.items()
    }

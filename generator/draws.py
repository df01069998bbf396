"""Draw many documents at random, each for its own authority and year."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import get_args

from generator.books.plan import FEWEST_PAGES, MOST_PAGES, draw_plan
from generator.budget import Budget, draw_budget
from generator.deceptions.kinds import ROTATION, write_deception
from generator.documents import Document, budget_for, write_document
from generator.faults import Fault
from generator.layout import Layout, draw_layout
from generator.portal import write_portal_table
from generator.quirks import QUIRKS, write_quirky
from generator.reference import authorities

YEARS = range(2013, 2027)
FEWEST_LINES, MOST_LINES = 40, 150


@dataclass(frozen=True)
class _Order:
    """What one document is to be. Its seed alone decides its form and length."""

    seed: int
    free: list[tuple[int, int]]  # The authorities and years that no document has taken.
    directory: Path
    pages: tuple[int, int]

    def place(self, in_year: int | None = None) -> tuple[int, int, Path]:
        slot = next((slot for slot in self.free if in_year in (None, slot[1])), None)
        if slot is None:
            raise ValueError("there are too few authorities and years for so many documents")
        self.free.remove(slot)
        muni_id, year = slot
        return muni_id, year, self.directory / str(muni_id) / f"budget_{year}"

    def small_budget(self, in_year: int | None = None) -> tuple[Budget, Path]:
        muni_id, year, stem = self.place(in_year)
        return draw_budget(self.seed, muni_id, year, FEWEST_LINES, step=1000), stem


def _ledger(order: _Order, layout: Layout, fault: Fault | None = None) -> Document:
    muni_id, year, stem = order.place()
    lines = Random(order.seed).randint(FEWEST_LINES, MOST_LINES)
    budget = budget_for(layout, order.seed, muni_id, year, lines)
    return write_document(budget, layout, stem, fault=fault)


def _damaged_ledger(order: _Order) -> Document:
    faults: tuple[Fault, ...] = get_args(Fault)
    return _ledger(order, draw_layout(order.seed, checkable=True), faults[order.seed % len(faults)])


def _sheet(order: _Order) -> list[Document]:
    budget, stem = order.small_budget()
    turn = order.seed % (len(QUIRKS) + 1)
    if turn < len(QUIRKS):
        return [write_quirky(budget, QUIRKS[turn], stem)]
    others = [order.small_budget(budget.year)[0] for _ in range(2)]
    return write_portal_table([budget, *others], stem)


def _deception(order: _Order) -> Document:
    budget, stem = order.small_budget()
    return write_deception(budget, ROTATION[order.seed % len(ROTATION)], stem)


def _book(order: _Order, *, lose_a_part: bool = False) -> Document:
    from generator.books.binding import write_book  # Needs the development dependencies.

    muni_id, year, stem = order.place()
    plan = draw_plan(order.seed, order.pages)
    budget = budget_for(plan.layout, order.seed, muni_id, year, plan.lines)
    return write_book(budget, plan, stem, lose_a_part=lose_a_part)


SUITES: dict[str, Callable[[_Order], list[Document]]] = {
    "ledgers": lambda order: [_ledger(order, draw_layout(order.seed))],
    "faults": lambda order: [_damaged_ledger(order)],
    "sheets": _sheet,
    "deceptions": lambda order: [_deception(order)],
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
    return {
        suite: [
            document
            for number in range(count)
            for document in SUITES[suite](_Order(seed + number, slots, directory, pages))
        ]
        for suite, count in counts.items()
    }

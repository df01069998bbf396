"""Short generated books, one for each way in which a ledger is cut up, whole and torn."""

from dataclasses import replace

from generator import budget_for
from generator.books.binding import write_book
from generator.books.plan import Plan

_SHORT = Plan(pages=1)  # No prose.
WHOLE = {
    "codes in headings": replace(_SHORT, code_in="heading", table_totals=False, unit_in="prose"),
    "chapters as rows": replace(_SHORT, cut="department", code_in="total_row", unruled=True),
    "tasks with a box of totals": replace(_SHORT, cut="tasks", side_in="account"),
    "tasks with no grand total": replace(_SHORT, cut="tasks", total_in="nowhere"),
    "no codes, and the side in the page header": replace(
        _SHORT, code_in="nowhere", side_in="page_header", year_in="page_header"
    ),
    "a file for each administration": replace(
        _SHORT, file_per_administration=True, total_in="other_file", matter=("targets", "staffing")
    ),
}
TORN = {
    "with a summary by chapter": replace(_SHORT, matter=("chapter_summary",)),
    "with no total": replace(_SHORT, total_in="nowhere"),
    "with a side lost": replace(_SHORT, cut="continuous"),
}
YEAR = 2026


def write_books(directory, muni_ids):
    books = {}
    for seed, (name, plan) in enumerate((WHOLE | TORN).items()):
        muni_id = muni_ids[seed]
        budget = budget_for(plan.layout, seed, muni_id, YEAR, plan.lines)
        stem = directory / str(muni_id) / f"book_{YEAR}"
        books[name] = write_book(budget, plan, stem, lose_a_part=name in TORN)
    return books

"""One table that holds several authorities' budgets, as open-data portals publish them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from generator.budget import Budget
from generator.documents import Document, document_of, write_files
from generator.grid import Cell, Figure, Row, Sheet, Table
from generator.layout import Layout
from generator.ledger import Ledger

_NAME_HEADERS = ("שם רשות", "רשות מקומית", "שם הרשות המקומית")
_AMOUNT_HEADERS = ("תקציב", "סכום התקציב", "תקציב מאושר")


def write_portal_table(budgets: Sequence[Budget], stem: Path) -> list[Document]:
    """Return a document for each budget. All of them name the one file."""
    rng = Random(f"portal/{budgets[0].seed}")
    layout = Layout(file_format=rng.choice(("csv", "xlsx")), totals="none")
    header: list[Cell] = [rng.choice(_NAME_HEADERS), "שנה", "מספר חשבון", "שם חשבון"]
    rows = [
        Row(
            [
                budget.authority.name_he,
                budget.year,
                int(f"1{line.chapter_digits}{line.kind}"),
                line.label,
                Figure(line.budget),
            ]
        )
        for budget in budgets
        for line in budget.lines
        if line.budget
    ]
    if is_interleaved := rng.random() < 0.5:
        rows.sort(key=lambda row: str(row.cells[2]))
    table = Table([], [Row([*header, rng.choice(_AMOUNT_HEADERS)], bold=True)], rows)
    paths = write_files([[Sheet("data", [table])]], layout, stem)
    features = ("several_authorities", *["interleaved"] * is_interleaved, *layout.features())
    return [
        replace(document_of(Ledger(budget, layout), paths), features=features, expect="success")
        for budget in budgets
    ]

"""Invented budget documents with known totals: the samples, and the product's examiner.

A document is made in four steps: `budget` draws the figures, `layout` draws how they are shown,
`ledger` and `compose` arrange them in cells, and one writer for each format saves those.
`books`, `deceptions`, `quirks` and `portal` print budgets in harder ways; `draws` picks among all.
Nothing here shares code or vocabulary with the readers, the annotation or the models.
"""

from generator.budget import Budget, draw_budget
from generator.documents import (
    Document,
    budget_for,
    write_document,
    write_manifest,
    write_plain_ledger,
)
from generator.draws import generate
from generator.layout import Layout, draw_layout
from generator.showcase import write_samples

__all__ = [
    "Budget",
    "Document",
    "Layout",
    "budget_for",
    "draw_budget",
    "draw_layout",
    "generate",
    "write_document",
    "write_manifest",
    "write_plain_ledger",
    "write_samples",
]

"""Write a generated document, and return the truth that a reader of it should find."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import get_args

from generator.budget import Budget, draw_budget
from generator.compose import compose
from generator.faults import Fault, plant
from generator.grid import Sheet
from generator.layout import Layout, draw_layout
from generator.ledger import Ledger
from generator.reference import Side, authorities
from generator.text_files import write_csv, write_html
from generator.workbooks import write_ods, write_xls, write_xlsx

YEARS = range(2013, 2027)
FEWEST_LINES, MOST_LINES = 40, 150


@dataclass(frozen=True)
class Document:
    """Generated files for one authority and year. Sums are of the sound leaves, in shekels."""

    seed: int
    muni_id: int
    year: int
    layout: Layout
    paths: tuple[Path, ...]
    totals: dict[Side, int]
    chapter_sums: dict[str, int]  # Empty where no codes are printed.
    nonzero_lines: int
    fault: Fault | None = None
    damage: str = ""


def write_document(
    budget: Budget,
    layout: Layout,
    stem: Path,
    *,
    fault: Fault | None = None,
    banner: Sequence[str] = (),
) -> Document:
    """Print a budget to `stem` plus the format's suffix; a side a file gets `_part1`, `_part2`."""
    ledger = Ledger(budget, layout)
    damage = plant(fault, ledger) if fault else ""
    files = compose(ledger, banner)
    suffix = "xls" if layout.file_format == "html" else layout.file_format
    stem.parent.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, sheets in enumerate(files, start=1):
        part = f"_part{number}" if len(files) > 1 else ""
        paths.append(stem.with_name(f"{stem.name}{part}.{suffix}"))
        _write(sheets, layout, paths[-1])
    return Document(
        seed=budget.seed,
        muni_id=budget.authority.muni_id,
        year=budget.year,
        layout=layout,
        paths=tuple(paths),
        totals=dict(ledger.totals),
        chapter_sums=dict(ledger.chapter_sums),
        nonzero_lines=ledger.nonzero_lines,
        fault=fault,
        damage=damage,
    )


def _write(sheets: list[Sheet], layout: Layout, path: Path) -> None:
    if layout.file_format == "pdf":
        from generator.pdf import write_pdf  # Needs the development dependencies.

        write_pdf(sheets, layout, path)
        return
    writers = {
        "xlsx": write_xlsx,
        "xls": write_xls,
        "ods": write_ods,
        "csv": write_csv,
        "html": write_html,
    }
    writers[layout.file_format](sheets, layout, path)


def budget_for(layout: Layout, seed: int, muni_id: int, year: int, lines: int) -> Budget:
    """Draw a budget whose amounts suit the layout's unit, rounding and balance."""
    step = 100 if layout.unit == "shekels" else 10 if layout.rounded else 1000
    return draw_budget(seed, muni_id, year, lines, step=step, balanced=not layout.unbalanced)


def generate(directory: Path, seed: int, clean: int, faulty: int = 0) -> list[Document]:
    """Write documents in random layouts, each for its own authority and year.

    Document n has the seed `seed + n`, which alone decides its layout and length.
    """
    # Years stand three apart, so that a workbook's other sheets are nobody else's year.
    slots = [(muni_id, year) for muni_id in authorities() for year in YEARS[muni_id % 3 :: 3]]
    if clean + faulty > len(slots):
        raise ValueError(f"there are authorities and years for {len(slots)} documents at most")
    Random(f"slots/{seed}").shuffle(slots)
    faults: tuple[Fault, ...] = get_args(Fault)
    documents = []
    for number, (muni_id, year) in enumerate(slots[: clean + faulty]):
        own_seed = seed + number
        fault = faults[own_seed % len(faults)] if number >= clean else None
        layout = draw_layout(own_seed, checkable=fault is not None)
        lines = Random(own_seed).randint(FEWEST_LINES, MOST_LINES)
        budget = budget_for(layout, own_seed, muni_id, year, lines)
        stem = directory / str(muni_id) / f"budget_{year}"
        documents.append(write_document(budget, layout, stem, fault=fault))
    return documents


def write_plain_ledger(
    directory: Path, muni_id: int, year: int, lines: int = 1500, *, seed: int = 0
) -> Document:
    """Write one ordinary ledger workbook under `{muni_id}/`, for benchmarks that need many."""
    budget = draw_budget(seed, muni_id, year, lines)
    return write_document(budget, Layout(), directory / str(muni_id) / f"budget_{year}")


def write_manifest(documents: Iterable[Document], path: Path) -> Path:
    """Write the level-1 manifest that gives these documents to `munibudget build`."""
    records = [
        {
            "muni_id": document.muni_id,
            "fiscal_year": document.year,
            "budget_filename": file.name,
            "source": {"kind": "local", "value": str(file.absolute())},
        }
        for document in documents
        for file in document.paths
    ]
    path.write_text(json.dumps(records, indent=1), encoding="utf-8")
    return path

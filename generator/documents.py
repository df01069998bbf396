"""Write a generated document, and return the truth that a reader of it should find."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from generator.budget import Budget, draw_budget
from generator.compose import compose
from generator.faults import Fault, plant
from generator.grid import Sheet
from generator.layout import Layout
from generator.ledger import Ledger
from generator.reference import Side
from generator.text_files import write_csv, write_html
from generator.workbooks import write_ods, write_xls, write_xlsx

# success: right, with no warning. right: the true sums. honest: those, or no success.
# flagged: no success, since the files do not hold the budget.
Expectation = Literal["success", "right", "honest", "flagged"]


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
    features: tuple[str, ...]
    expect: Expectation = "right"
    fault: Fault | None = None
    remark: str = ""  # The damage done, or the wording that was drawn.
    pages: int = 0  # Counted for books only.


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
    document = document_of(ledger, write_files(compose(ledger, banner), layout, stem))
    return replace(document, expect="honest", fault=fault, remark=damage) if fault else document


def document_of(ledger: Ledger, paths: tuple[Path, ...]) -> Document:
    return Document(
        seed=ledger.budget.seed,
        muni_id=ledger.budget.authority.muni_id,
        year=ledger.budget.year,
        layout=ledger.layout,
        paths=paths,
        totals=dict(ledger.totals),
        chapter_sums=dict(ledger.chapter_sums),
        nonzero_lines=ledger.nonzero_lines,
        features=tuple(ledger.layout.features()),
    )


def paths_for(stem: Path, count: int, suffix: str) -> tuple[Path, ...]:
    stem.parent.mkdir(parents=True, exist_ok=True)
    parts = [f"_part{number + 1}" for number in range(count)] if count > 1 else [""]
    return tuple(stem.with_name(f"{stem.name}{part}.{suffix}") for part in parts)


def write_files(files: Sequence[list[Sheet]], layout: Layout, stem: Path) -> tuple[Path, ...]:
    suffix = "xls" if layout.file_format == "html" else layout.file_format
    paths = paths_for(stem, len(files), suffix)
    for sheets, path in zip(files, paths, strict=True):
        _write(sheets, layout, path)
    return paths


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


def write_cases(suites: Mapping[str, Sequence[Document]], directory: Path) -> None:
    """Write `cases.json`: the files of each document in `directory`, and its truth."""
    cases = [
        {
            "name": f"{suite}_{document.seed}_{document.muni_id}",
            "group": suite,
            "muni_id": document.muni_id,
            "fiscal_year": document.year,
            "files": [str(path.relative_to(directory)) for path in document.paths],
            "expect": document.expect,
            "lines": document.nonzero_lines,
            "chapters": document.chapter_sums,
            "features": document.features,
            "remark": document.remark,
            **{str(side): total for side, total in document.totals.items()},
        }
        for suite, documents in suites.items()
        for document in documents
    ]
    text = json.dumps(cases, indent=1, ensure_ascii=False)
    (directory / "cases.json").write_text(text, encoding="utf-8")

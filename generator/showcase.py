"""The few sample files that a build uses when it is given none of the user's."""

import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from extract.store.project_files import PROJECT_ROOT
from generator.documents import Document, budget_for, write_document
from generator.layout import Layout
from generator.reference import authorities

SAMPLES_DIR = PROJECT_ROOT / "data" / "samples"
BANNER = ("דוגמה בלבד - כל הנתונים מומצאים", "Invented sample - not a real budget")
_SEED = 1

_LEDGER = Layout(posts=True, oldest_first=True)
_NESTED_LEDGER = Layout(totals="nested", negated="income", arrangement="sheet_each")
_RULED_PDF = Layout(file_format="pdf", repeated_header=True)
_FORM = Layout(
    file_format="pdf",
    accounts="ministry_form",
    totals="running",
    unit="thousands_in_title",
    oldest_first=True,
)


@dataclass(frozen=True)
class Sample:
    muni_id: int
    year: int
    layout: Layout
    lines: int

    @property
    def stem(self) -> Path:
        name = re.sub(r"\W+", "_", authorities()[self.muni_id].name_en.replace("'", "").lower())
        return Path(f"{self.muni_id}_{name}", str(self.year), f"sample_budget_{self.year}")

    def write(self, directory: Path) -> Document:
        budget = budget_for(self.layout, _SEED, self.muni_id, self.year, self.lines)
        return write_document(budget, self.layout, directory / self.stem, banner=BANNER)


SAMPLES = (
    *(Sample(8700, year, _LEDGER, 140) for year in (2024, 2025, 2026)),
    *(Sample(2200, year, _NESTED_LEDGER, 110) for year in (2025, 2026)),
    *(Sample(2560, year, _RULED_PDF, 90) for year in (2025, 2026)),
    Sample(28, 2026, _FORM, 90),
    Sample(26, 2026, replace(_FORM, file_format="xlsx"), 70),
)


def write_samples(directory: Path) -> list[Path]:
    """Put the samples in `{muni_id}_{name}/{year}/` folders, and return their paths.

    They are copied from the project's own, since making a PDF takes development tools.
    Where a copy is lacking, the same budget is written as a workbook.
    """
    paths = []
    for sample in SAMPLES:
        name = sample.stem.with_suffix(f".{sample.layout.file_format}")
        source, target = SAMPLES_DIR / name, directory / name
        if not source.exists():
            workbook = replace(sample, layout=replace(sample.layout, file_format="xlsx"))
            (target,) = workbook.write(directory).paths
        elif source.resolve() != target.resolve():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        paths.append(target)
    return paths


def regenerate_samples(directory: Path = SAMPLES_DIR) -> list[Document]:
    """Generate the samples anew, each in its own format."""
    return [sample.write(directory) for sample in SAMPLES]

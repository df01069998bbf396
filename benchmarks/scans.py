"""Scan text PDFs badly, read the scans, and compare with the text.

    python -m benchmarks.scans [--documents 3] [--pages 2] [--corpus DIR] [--misses] [--keep DIR]

Exits 1 if under 99.5% of the amounts are exact at 200 dpi, if any budget is wrong under a success
status, or if a page takes more CPU time than whole-page Tesseract in Hebrew and English.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path

import pypdfium2 as pdfium
import tesserocr

from benchmarks._scanner import Quality, compare_amounts, scan_pdf
from benchmarks.accuracy import build_and_judge
from extract.readers import read_file
from extract.readers.scan.language_data import HOW_TO_INSTALL, find_folder
from generator import Document, Layout, budget_for, draw_layout, write_document

QUALITIES = (
    Quality(300, skew=0.5, noise=4, jpeg=85),
    Quality(200, skew=1, noise=6, jpeg=75),
    Quality(200, skew=2, noise=12, jpeg=50, upside_down=True),
    Quality(200, skew=0.7, noise=6, jpeg=95, black_and_white=True),
    Quality(150, skew=1.5, noise=10, jpeg=50),
)
TARGET_DPI, TARGET_SHARE = 200, 0.995
LINES = 40
MUNI_IDS = (2200, 2560, 8700, 6400, 6900, 7900, 8400, 9000, 7100, 2600, 6300, 8600)
YEAR = 2025
# The authority, the year, and each side's total in shekels.
REAL = {
    "even_yehuda_2025.pdf": (182, 2025, 118_392_000),
    "gezer_2026.pdf": (5530, 2026, 301_589_000),
}


@dataclass
class Tally:
    pages: int = 0
    amounts: int = 0
    exact: int = 0
    seconds: float = 0.0
    baseline_seconds: float = 0.0


def layouts(how_many: int) -> list[Layout]:
    """The Ministry's form with and without rules, then the generator's own Hebrew PDFs."""
    form = Layout(file_format="pdf", accounts="ministry_form", unit="thousands_in_title")
    chosen = [replace(form, totals="running"), replace(form, totals="running", unruled=True)]
    for layout in map(draw_layout, count(1)):
        if len(chosen) >= how_many:
            break
        is_one_file = layout.arrangement != "file_each"
        if layout.file_format == "pdf" and layout.language == "hebrew" and is_one_file:
            chosen.append(replace(layout, extras=()))
    return chosen[:how_many]


@cache
def whole_page_tesseract() -> tesserocr.PyTessBaseAPI:
    """Loaded once, as the reader's models are."""
    variables = {"debug_file": os.devnull}
    return tesserocr.PyTessBaseAPI(path=str(find_folder()), lang="heb+eng", variables=variables)


def whole_page_seconds(path: Path) -> float:
    """What Tesseract takes for the same pages, rendered at 200 dpi."""
    api, started = whole_page_tesseract(), time.process_time()
    for page in pdfium.PdfDocument(path):
        api.SetImage(page.render(scale=TARGET_DPI / 72, grayscale=True).to_pil())
        api.GetUTF8Text()
    return time.process_time() - started


def measure(
    source: Path, scan: Path, quality: Quality, pages: Sequence[int], tally: Tally
) -> list[str]:
    """Add one scan to the tally, and return its misread amounts."""
    started = time.process_time()
    reading = read_file(scan)
    tally.seconds += time.process_time() - started
    tally.pages += len(pages)
    pairs = list(compare_amounts(source, read_file(source), reading, quality, pages))
    misses = [(text, cell) for text, cell in pairs if cell is None or cell.text != text]
    tally.amounts += len(pairs)
    tally.exact += len(pairs) - len(misses)
    return [
        f"{text} as {cell and (cell.text, cell.confidence, cell.other_readings, cell.page)}"
        for text, cell in misses
    ]


def run(quality: Quality, args: argparse.Namespace, folder: Path) -> tuple[Tally, list[Document]]:
    """Return the tally, and the scans that hold a whole budget."""
    originals = [
        write_document(budget_for(layout, seed, muni, YEAR, LINES), layout, folder / f"{muni}")
        for seed, (muni, layout) in enumerate(zip(MUNI_IDS, layouts(args.documents), strict=False))
    ]
    for name, (muni, own_year, total) in REAL.items():
        if (args.corpus / name).exists():
            totals = {"income": total, "expense": total}
            originals.append(
                Document(0, muni, own_year, Layout(), (args.corpus / name,), totals, {}, 0, ())
            )
    tally, scans = Tally(), []
    for document in originals:
        (source,) = document.paths
        page_count = len(pdfium.PdfDocument(source))
        pages = range(1, page_count + 1)
        if source.name in REAL and page_count > args.pages:
            pages = pages[:: page_count // args.pages][: args.pages]
        scan = scan_pdf(source, folder / f"scan_{source.name}", quality, pages)
        misses = measure(source, scan, quality, pages, tally)
        if misses and args.misses:
            print(f"    {source.name}, {len(misses)} misread: {'; '.join(misses[:12])}")
        if quality is QUALITIES[1]:
            tally.baseline_seconds += whole_page_seconds(scan)
        if len(pages) == page_count:
            scans.append(replace(document, paths=(scan,)))
    return tally, scans


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--documents", type=int, default=3, choices=range(1, len(MUNI_IDS) + 1))
    parser.add_argument("--pages", type=int, default=2, help="of each real book; 52 is all")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus/files"))
    parser.add_argument("--misses", action="store_true", help="list what was misread or flagged")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the scans and datasets here")
    args = parser.parse_args()
    if args.pages < 1:
        parser.error("--pages takes a number from 1 up")
    if find_folder() is None:
        parser.error(f"Tesseract's data is missing. {HOW_TO_INSTALL}")

    at_target, holds = Tally(), True
    with tempfile.TemporaryDirectory() as scratch:
        for number, quality in enumerate(QUALITIES):
            folder = (args.keep or Path(scratch)).absolute() / f"quality_{number}"
            tally, scans = run(quality, args, folder)
            results = build_and_judge(scans, folder)
            verdicts = Counter(result.verdict for result in results)
            successes = sum(result.is_success for result in results)
            print(
                f"{quality}: {tally.exact:,} of {tally.amounts:,} amounts exact "
                f"({tally.exact / tally.amounts:.2%}), {tally.seconds / tally.pages:.2f} CPU s a "
                f"page; {len(results)} budgets: {verdicts['right']} right, {successes} successes, "
                f"{verdicts['silently wrong']} wrong under a success",
                flush=True,
            )
            for result in results:
                if result.verdict == "silently wrong" or (args.misses and not result.is_success):
                    print(f"  {result.describe()}")
            holds &= not verdicts["silently wrong"]
            if quality.dpi == TARGET_DPI:
                at_target.amounts += tally.amounts
                at_target.exact += tally.exact
            if tally.baseline_seconds:
                ratio = tally.seconds / tally.baseline_seconds
                print(
                    f"  whole-page Tesseract heb+eng: {tally.baseline_seconds / tally.pages:.2f} "
                    f"CPU s a page; the reader takes {ratio:.2f} of that"
                )
                holds &= ratio <= 1
    share = at_target.exact / at_target.amounts
    print(
        f"At {TARGET_DPI} dpi {share:.2%} of amounts are exact; the target is {TARGET_SHARE:.1%}."
    )
    return 0 if holds and share >= TARGET_SHARE else 1


if __name__ == "__main__":
    sys.exit(main())

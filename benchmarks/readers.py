"""CPU time of the readers against the usual libraries, each pair measured in this one run."""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pdfplumber
from reportlab.pdfgen.canvas import Canvas

from extract.readers import read_file

ROUNDS = 3
PDF_PAGES, ROWS_ON_PAGE = 20, 45
WORKBOOK_ROWS = 10_000


def ledger_row(draw: random.Random) -> tuple[str, str, list[int]]:
    amounts = [1000 * draw.randrange(-9999, 9999) for _ in range(4)]
    return str(draw.randrange(10**9, 2 * 10**9)), f"Budget line {draw.randrange(999)}", amounts


def write_pdf(path: Path) -> None:
    draw, canvas = random.Random(0), Canvas(str(path))
    xs = [30, 110, 250, 330, 410, 490, 570]
    ys = [800 - 16 * row for row in range(ROWS_ON_PAGE + 1)]
    for _ in range(PDF_PAGES):
        canvas.grid(xs, ys)
        for y in ys[1:]:
            account, label, amounts = ledger_row(draw)
            cells = [account, label, *(f"{amount:,}" for amount in amounts)]
            for right, text in zip(xs[1:], cells, strict=True):
                canvas.drawRightString(right - 3, y + 4, text)
        canvas.showPage()
    canvas.save()


def write_workbook(path: Path) -> None:
    draw, workbook = random.Random(0), openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for _ in range(WORKBOOK_ROWS):
        account, label, amounts = ledger_row(draw)
        sheet.append([account, label, *amounts])
    workbook.save(path)


def pdfplumber_tables(path: Path) -> None:
    with pdfplumber.open(path) as document:
        for page in document.pages:
            page.extract_tables()
            page.close()


def cpu_seconds(read: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    read(path)
    return time.process_time() - start


def compare(path: Path, baseline: Callable[[Path], object], name: str, target: str = "") -> None:
    """Print the best of a few alternating rounds, which leaves out imports and passing load."""
    rounds = [(cpu_seconds(read_file, path), cpu_seconds(baseline, path)) for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    print(f"{path.name}: {ours:.2f} s, {name} {theirs:.2f} s, ratio {ours / theirs:.3f}{target}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus/files"))
    corpus = parser.parse_args().corpus
    with tempfile.TemporaryDirectory() as scratch:

        def source(name: str, write: Callable[[Path], None]) -> Path:
            if (corpus / name).exists():
                return Path(corpus / name)
            generated = Path(scratch, "generated" + Path(name).suffix)
            write(generated)
            return generated

        ledger = source("gezer_2026.pdf", write_pdf)
        compare(ledger, pdfplumber_tables, "pdfplumber's tables", " (target at most 0.1)")
        workbook = source("tel_aviv_2026.xlsx", write_workbook)
        compare(workbook, openpyxl.load_workbook, "openpyxl")


if __name__ == "__main__":
    main()

"""Whole builds, each against a baseline measured in this one run.

    python -m benchmarks.builds [--corpus DIR] [--country] [--keep DIR]

With --country, a generated country of every authority over five years is built too, which takes
some minutes and about 5 GB of disk.
"""

import argparse
import io
import json
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import msoffcrypto
import openpyxl
import xlrd

from benchmarks._command import Run, run_measured, run_python
from benchmarks._ledgers import SHAPES, YEAR, write_shaped_ledger
from benchmarks._site import compare_sites
from benchmarks.readers import pdfplumber_tables
from extract.authorities import authorities
from generator import Document, write_manifest, write_plain_ledger
from generator.reference import authorities as sized_authorities

YEARS = range(2021, 2026)
LINES = 1500
SMALL_LINES, LONG_LINES = 40, 28_000
TEL_AVIV = 5000
COLD_ROUNDS = 3


def build(data_dir: Path, manifest: Path) -> Run:
    return run_measured("build", data_dir, "--manifest", manifest)


def report(
    work: str, seconds: float, baseline: str, baseline_seconds: float, target: float
) -> None:
    print(
        f"{work}: {seconds:.1f} s, {baseline} {baseline_seconds:.1f} s, "
        f"ratio {seconds / baseline_seconds:.3f} (target at most {target})"
    )


def report_median(
    work: str, baseline: str, rounds: list[tuple[float, float]], target: float
) -> None:
    """A shared machine's speed drifts, so each round is set against a baseline of its own."""
    rounds = sorted(rounds, key=lambda times: times[0] / times[1])
    seconds, baseline_seconds = rounds[len(rounds) // 2]
    report(work, seconds, baseline, baseline_seconds, target)
    print("  Each round:", *(f"{own / other:.2f}" for own, other in rounds))


def read_with_the_usual_library(path: Path) -> None:
    if path.suffix == ".pdf":
        pdfplumber_tables(path)
    elif path.suffix == ".xlsx":
        openpyxl.load_workbook(path)
    elif path.suffix == ".xls":
        with path.open("rb") as file:
            office, plain = msoffcrypto.OfficeFile(file), io.BytesIO()
            if office.is_encrypted():  # Write-protected, under the format's default key.
                office.load_key(password="VelvetSweatshop")
                office.decrypt(plain)
        xlrd.open_workbook(
            file_contents=plain.getvalue() or path.read_bytes(), logfile=io.StringIO()
        )


def corpus_manifest(corpus: Path, scratch: Path) -> Path:
    cases = json.loads((corpus / "cases.json").read_text(encoding="utf-8"))
    records = [
        {
            "muni_id": case["muni_id"],
            "fiscal_year": case["fiscal_year"],
            "budget_filename": Path(name).name,
            "source": {"kind": "local", "value": str((corpus / name).absolute())},
        }
        for case in cases
        if case["group"] in ("spine", "layouts")
        for name in case.get("files", [])
    ]
    manifest = scratch / "corpus.json"
    manifest.write_text(json.dumps(records), encoding="utf-8")
    return manifest


def measure_corpus(corpus: Path, scratch: Path) -> None:
    manifest = corpus_manifest(corpus, scratch)
    paths = {Path(record["source"]["value"]) for record in json.loads(manifest.read_bytes())}
    rounds = []
    for _ in range(COLD_ROUNDS):
        shutil.rmtree(scratch / "corpus", ignore_errors=True)
        started = time.monotonic()
        for path in paths:
            read_with_the_usual_library(path)
        reading = time.monotonic() - started
        cold = build(scratch / "corpus", manifest)
        rounds.append((cold.seconds, reading))
    report_median("Cold corpus build", "merely reading", rounds, 0.65)
    again = build(scratch / "corpus", manifest)
    report("Nothing changed", again.seconds, "cold", cold.seconds, 0.1)


def measure_small_addition(scratch: Path) -> None:
    """To the corpus if it was built."""
    data, rounds = scratch / "corpus", []
    for year in YEARS:
        small = write_plain_ledger(scratch / "small", 2560, year, SMALL_LINES, seed=year)
        importing = run_python("-c", "import dbt.cli.main, dbt.adapters.duckdb")
        adding = build(data, write_manifest([small], scratch / "small.json"))
        rounds.append((adding.seconds, importing.seconds))
    report_median("One small file added", "importing dbt", rounds, 3)


def measure_shapes(scratch: Path) -> None:
    runs = {}
    for shape in SHAPES:
        file = write_shaped_ledger(scratch / f"{shape}.csv", shape, LONG_LINES)
        whose = ("--muni", str(TEL_AVIV), "--year", str(YEAR))
        runs[shape] = run_measured("build", scratch / shape, file, *whose)
    clean = runs.pop("clean")
    for shape, run in runs.items():
        print(
            f"{LONG_LINES} lines, {shape}, against a clean ledger: "
            f"{run.cpu_seconds / clean.cpu_seconds:.2f} of its {clean.cpu_seconds:.1f} CPU s, "
            f"{run.peak_megabytes / clean.peak_megabytes:.2f} of its {clean.peak_megabytes:.0f} MB "
            "(target at most 2)"
        )


def write_country(directory: Path) -> list[Document]:
    slots = [(muni_id, year) for muni_id in sorted(authorities()) for year in YEARS]
    with ProcessPoolExecutor() as pool:
        futures = [pool.submit(write_ledger, directory, *slot) for slot in slots]
        return [future.result() for future in futures]


def write_ledger(directory: Path, muni_id: int, year: int) -> Document:
    """An authority of unknown income borrows another's size."""
    sized_like = muni_id if muni_id in sized_authorities() else min(sized_authorities())
    ledger = write_plain_ledger(directory / str(muni_id), sized_like, year, LINES, seed=muni_id)
    return replace(ledger, muni_id=muni_id)


def measure_country(scratch: Path) -> None:
    *documents, last = write_country(scratch / "files")
    tenth = documents[: (len(documents) + 1) // 10]
    small = build(scratch / "tenth", write_manifest(tenth, scratch / "tenth.json"))
    country = scratch / "country"
    full = build(country, write_manifest(documents, scratch / "country.json"))
    report(f"Country of {len(documents)} documents", full.seconds, "a tenth", small.seconds, 12)
    print(f"Its peak memory: {full.peak_megabytes / 1000:.1f} GB (target at most 4)")
    added = build(country, write_manifest([last], scratch / "last.json"))
    report("One document added", added.seconds, "the full build", full.seconds, 0.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    parser.add_argument("--country", action="store_true")
    parser.add_argument("--keep", type=Path, help="build in this empty directory and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        has_corpus = (arguments.corpus / "cases.json").is_file()
        if has_corpus:
            measure_corpus(arguments.corpus, scratch)
        else:
            print(f"No corpus in {arguments.corpus}, so its two figures are left out.")
        measure_small_addition(scratch)
        measure_shapes(scratch)
        if arguments.country:
            measure_country(scratch)
            if has_corpus:
                compare_sites(scratch / "corpus", scratch / "country")


if __name__ == "__main__":
    main()

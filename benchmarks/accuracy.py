"""Build generated documents with known totals, and count how many come back right.

    python -m benchmarks.accuracy [--documents 500] [--seed S] [--faults] [--keep DIR]

right           both sides' totals, each printed chapter's sum and the finest lines are there
coarse          the sums are right, but they were taken from a summary
flagged         a sum is wrong, and the status is not a success
silently wrong  a sum is wrong under a success status
missing         the build left no budget for the authority and year

Exits 1 if under 98% are right or any is silently wrong. With --faults every document is
damaged, so being flagged is the proper outcome and only a silent or missing one fails.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import duckdb

from generator import Document, generate, write_manifest

SHARE_RIGHT_REQUIRED = 0.98
SHARE_OF_LINES_REQUIRED = 0.98
TOLERANCE_NIS = 2
SUCCESS = "processed_success"

Verdict = Literal["right", "coarse", "flagged", "silently wrong", "missing"]

# The documented query for a budget's totals, with no further filter.
LEAVES = """
    select category, left(classification_code, 2), sum(amount), count(*) filter (amount <> 0)
    from budget_line_item
    where budget_id = ? and row_type = 'line_item' and amount_type = 'budgeted'
    group by all
"""
WARNINGS = "select distinct kind from budget_finding where budget_id = ? and severity = 'warning'"


class BuildError(Exception):
    """The build as a whole failed, so no document can be judged."""


@dataclass(frozen=True)
class Result:
    document: Document
    verdict: Verdict
    is_success: bool = False
    gaps: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def is_miss(self) -> bool:
        if self.document.fault:
            return self.verdict in ("silently wrong", "missing")
        return self.verdict != "right"

    def describe(self) -> str:
        document = self.document
        details = [
            " ".join(document.layout.features()),
            document.damage and f"planted: {document.damage}",
            "; ".join(self.gaps[:3]),
            f"warnings: {', '.join(self.warnings)}" if self.warnings else "",
            *map(str, document.paths),
        ]
        heading = f"{self.verdict}: seed {document.seed}, {document.muni_id} {document.year}"
        return "\n    ".join([heading, *filter(None, details)])


def build_and_judge(documents: Sequence[Document], directory: Path) -> list[Result]:
    """Build all the documents with one command, as a user would, and judge each."""
    manifest, data_dir = write_manifest(documents, directory / "manifest.json"), directory / "data"
    program = Path(sys.executable).with_name("munibudget")
    command = [str(program), "build", "--manifest", str(manifest), "--data-dir", str(data_dir)]
    build = subprocess.run(command, capture_output=True, text=True, check=False)
    if build.returncode:
        output = f"{build.stdout[-3000:]}\n{build.stderr[-3000:]}"
        raise BuildError(f"the build exited with {build.returncode}:\n{output}")
    with duckdb.connect(str(data_dir / "munibudget.duckdb"), read_only=True) as db:
        return [judge(db, document) for document in documents]


def judge(db: duckdb.DuckDBPyConnection, document: Document) -> Result:
    budgets = db.execute(
        "select id, status from budget where muni_id = ? and fiscal_year = ?",
        [document.muni_id, document.year],
    ).fetchall()
    if len(budgets) != 1:
        return Result(document, "missing", gaps=(f"found {len(budgets)} budgets",))
    budget_id, status = budgets[0]
    found: Counter[str] = Counter()
    lines = 0
    for side, chapter, amount, count in db.execute(LEAVES, [budget_id]).fetchall():
        found.update(dict.fromkeys((side, chapter), amount or 0))
        lines += count

    tolerance = _tolerance(document)
    gaps = [
        f"{what} is {found[what]:,.0f}, expected {expected:,}"
        for what, expected in (*document.totals.items(), *document.chapter_sums.items())
        if abs(found[what] - expected) > tolerance
    ]
    verdict: Verdict = "right"
    if gaps:
        verdict = "silently wrong" if status == SUCCESS else "flagged"
    elif lines < SHARE_OF_LINES_REQUIRED * document.nonzero_lines:
        verdict = "coarse"
        gaps.append(f"{lines} non-zero lines, the finest breakdown has {document.nonzero_lines}")
    warnings = sorted(kind for (kind,) in db.execute(WARNINGS, [budget_id]).fetchall())
    return Result(document, verdict, status == SUCCESS, tuple(gaps), tuple(warnings))


def _tolerance(document: Document) -> float:
    """A damaged ledger may rightly give way to its summary, which was rounded on its own."""
    layout = document.layout
    if document.fault and layout.rounded and "summary" in layout.extras:
        return (document.nonzero_lines + 1) * layout.shekels_per_unit / 2
    return TOLERANCE_NIS


def meets_target(results: Sequence[Result]) -> bool:
    sound = [result for result in results if not result.document.fault]
    right = sum(result.verdict == "right" for result in sound)
    is_honest = not any(result.verdict in ("silently wrong", "missing") for result in results)
    return is_honest and right >= SHARE_RIGHT_REQUIRED * len(sound)


def suspect_features(results: Sequence[Result], most: int = 12) -> list[tuple[str, int, int]]:
    """Return (feature, misses, documents) for the features that miss more than their share."""
    seen = Counter(name for result in results for name in result.document.layout.features())
    misses = [result for result in results if result.is_miss]
    missed = Counter(name for result in misses for name in result.document.layout.features())
    usual = len(misses) / len(results)
    # Misses beyond the usual rate, scaled so that common and rare features compare.
    excess = {name: (missed[name] - usual * seen[name]) / seen[name] ** 0.5 for name in missed}
    ranked = sorted((name for name in excess if excess[name] > 0), key=lambda name: -excess[name])
    return [(name, missed[name], seen[name]) for name in ranked[:most]]


def report(results: Sequence[Result], *, with_warned: bool = False) -> str:
    right = [result for result in results if result.verdict == "right"]
    lines = [
        result.describe()
        for result in results
        if result.is_miss or (with_warned and result.verdict == "right" and not result.is_success)
    ]
    if suspects := suspect_features(results):
        lines += ["", "Features most associated with misses:"]
        lines += [f"  {missed:4} of {seen:<4} {name}" for name, missed, seen in suspects]
    counts = Counter(result.verdict for result in results)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in get_args(Verdict))
    successes = sum(result.is_success for result in right)
    lines += ["", f"{len(results)} documents: {tally}"]
    lines.append(f"{len(right) / len(results):.1%} right; {successes} of those are a success")
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1000, help="the first document's seed")
    parser.add_argument("--faults", action="store_true", help="plant a fault in every document")
    parser.add_argument("--warned", action="store_true", help="also list right ones with warnings")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the files and dataset here")
    args = parser.parse_args()
    if args.documents < 1:
        parser.error("--documents takes a number from 1 up")

    with tempfile.TemporaryDirectory() as scratch:
        # A data directory accumulates, so runs over other documents must not share one.
        run = f"{'faulty' if args.faults else 'clean'}_{args.seed}_{args.documents}"
        directory = (args.keep or Path(scratch)).absolute() / run
        suite = "faults" if args.faults else "ledgers"
        try:
            documents = generate(directory / "files", args.seed, {suite: args.documents})[suite]
        except ValueError as error:
            parser.error(str(error))
        try:
            results = build_and_judge(documents, directory)
        except BuildError as error:
            print(error, file=sys.stderr)
            return 1
    print(report(results, with_warned=args.warned))
    if args.keep:
        print(f"The dataset is in {directory / 'data'}")
    elif any(result.is_miss for result in results):
        print("Run again with --keep DIR to open these files.")
    return 0 if meets_target(results) else 1


if __name__ == "__main__":
    sys.exit(main())

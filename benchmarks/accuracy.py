"""Build generated documents with known totals, and count how many come back right.

    python -m benchmarks.accuracy [SUITE ...] [--documents N] [--seed S] [--keep DIR]

right           both sides' totals, each printed chapter's sum and the finest lines are there
coarse          the sums are right, but they were taken from a summary
flagged         a sum is wrong or the files hold no budget, and the status is not a success
silently wrong  the same, under a success status
missing         the build left no budget for the authority and year

A document holds when it ends as a careful reader would leave it: see `Expectation` in
generator/documents.py. Exits 1 if too few of a suite hold, or any is silently wrong or missing.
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
from generator.books.plan import FEWEST_PAGES, MOST_PAGES

# For each suite: how many documents are drawn, and the share of them that must hold.
SUITES = {
    "ledgers": (500, 0.98),
    "faults": (100, 1.0),
    "sheets": (55, 0.95),
    "deceptions": (245, 0.90),
    "books": (100, 0.95),
    "torn_books": (10, 1.0),
}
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
        is_honest = self.verdict not in ("silently wrong", "missing")
        holds = {
            "success": self.verdict == "right" and self.is_success,
            "right": self.verdict == "right",
        }
        return not holds.get(self.document.expect, is_honest)

    def describe(self) -> str:
        document = self.document
        details = [
            " ".join(document.features),
            document.remark,
            "; ".join(self.gaps[:3]),
            f"warnings: {', '.join(self.warnings)}" if self.warnings else "",
            *map(str, document.paths),
        ]
        heading = (
            f"{self.verdict}, expected {document.expect}: "
            f"seed {document.seed}, {document.muni_id} {document.year}"
        )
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
    if document.expect == "flagged":
        gaps.append("the files do not hold the budget")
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


def share_held(results: Sequence[Result]) -> float:
    return sum(not result.is_miss for result in results) / len(results)


def meets_target(suite: str, results: Sequence[Result]) -> bool:
    is_honest = not any(result.verdict in ("silently wrong", "missing") for result in results)
    return is_honest and share_held(results) >= SUITES[suite][1]


def suspect_features(results: Sequence[Result], most: int = 12) -> list[tuple[str, int, int]]:
    """Return (feature, misses, documents) for the features that miss more than their share."""
    seen = Counter(name for result in results for name in result.document.features)
    misses = [result for result in results if result.is_miss]
    missed = Counter(name for result in misses for name in result.document.features)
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
    right_share, wrong_share = (counts[name] / len(results) for name in ("right", "silently wrong"))
    lines.append(
        f"{share_held(results):.1%} hold; {right_share:.1%} right, {successes} of them a success; "
        f"{wrong_share:.1%} silently wrong"
    )
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--documents", type=int, help="how many of each suite")
    parser.add_argument("--seed", type=int, default=1000, help="the first document's seed")
    parser.add_argument(
        "--pages", type=int, nargs=2, default=(FEWEST_PAGES, MOST_PAGES), metavar=("FEWEST", "MOST")
    )
    parser.add_argument("--warned", action="store_true", help="also list right ones with warnings")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the files and dataset here")
    args = parser.parse_args()
    if unknown := set(args.suites) - SUITES.keys():
        parser.error(f"no suite is called {', '.join(unknown)}: choose from {', '.join(SUITES)}")
    if min(*args.pages, 1 if args.documents is None else args.documents) < 1:
        parser.error("--documents and --pages take numbers from 1 up")

    short = []
    for suite in args.suites or SUITES:
        count = args.documents or SUITES[suite][0]
        with tempfile.TemporaryDirectory() as scratch:
            # A data directory accumulates, so runs over other documents must not share one.
            run = "_".join(map(str, (suite, args.seed, count, *args.pages)))
            directory = (args.keep or Path(scratch)).absolute() / run
            try:
                drawn = generate(directory / "files", args.seed, {suite: count}, args.pages)
                results = build_and_judge(drawn[suite], directory)
            except (ValueError, BuildError) as error:
                print(error, file=sys.stderr)
                return 1
        print(f"-- {suite}\n{report(results, with_warned=args.warned)}", flush=True)
        if args.keep:
            print(f"The dataset is in {directory / 'data'}")
        elif any(result.is_miss for result in results):
            print("Run again with --keep DIR to open these files.")
        if not meets_target(suite, results):
            short.append(suite)
    if short:
        print(f"Short of the target: {', '.join(short)}")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())

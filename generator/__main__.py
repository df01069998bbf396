"""Write invented budgets.

python -m generator                          regenerate data/samples
python -m generator books 20 --out DIR       twenty books, with cases.json and manifest.json
"""

import argparse
from pathlib import Path

from generator.books.plan import FEWEST_PAGES, MOST_PAGES
from generator.documents import write_cases, write_manifest
from generator.draws import SUITES, generate
from generator.showcase import regenerate_samples


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m generator",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suite", nargs="?", choices=SUITES)
    parser.add_argument("count", nargs="?", type=int, default=10)
    parser.add_argument("--out", type=Path, metavar="DIR")
    parser.add_argument("--seed", type=int, default=1, help="the first document's seed")
    parser.add_argument(
        "--pages", type=int, nargs=2, default=(FEWEST_PAGES, MOST_PAGES), metavar=("FEWEST", "MOST")
    )
    args = parser.parse_args()
    if (args.suite is None) != (args.out is None):
        parser.error("name both a suite and --out DIR, or neither")
    if min(args.count, *args.pages) < 1:
        parser.error("the count and --pages take numbers from 1 up")

    if args.suite is None:
        documents = regenerate_samples()
    else:
        try:
            suites = generate(args.out, args.seed, {args.suite: args.count}, args.pages)
        except (ValueError, OSError) as error:
            parser.error(str(error))
        documents = suites[args.suite]
        write_cases(suites, args.out)
        write_manifest(documents, args.out / "manifest.json")
    for document in documents:
        print(*document.paths, *document.features, document.remark)


main()

"""The editions that ship with the project, as seeds/official/official_columns.csv.

To make it again: python -m extract.official.seed FOLDER/*.xls*
"""

import csv
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from extract.errors import UserError
from extract.official.reader import Edition, read_edition
from extract.official.wording import OFFICIAL_SEEDS, seed_rows

SEED = "official_columns"
Record = dict[str, str | int | None]


def records(edition: Edition, filename: str, sha256: str) -> Iterator[Record]:
    """One record a column. dbt loads a seed cell by cell, so a column's figures share one."""
    for position, column in enumerate(edition.columns, 1):
        yield {
            "source_filename": filename,
            "sha256": sha256,
            "edition_year": edition.year,
            "released_on": edition.released_on.isoformat() if edition.released_on else None,
            "position": position,
            "measure": column.measure,
            "fiscal_year": column.fiscal_year,
            "source_sheet": column.sheet,
            "source_column": column.letters,
            "header": column.header,
            "unit": column.unit,
            "figures": ";".join(f"{f.muni_id}:{f.row}:{f.value}" for f in column.figures),
        }


def shipped_hashes() -> set[str]:
    return {row["sha256"] for row in seed_rows(SEED)}


def write_seed(files: Sequence[Path], target: Path) -> None:
    rows: list[Record] = []
    for path in sorted(files, key=lambda path: path.name):
        try:
            edition = read_edition(path)
        except UserError as error:
            raise UserError(f"{path}: {error}") from error
        rows += records(edition, path.name, hashlib.sha256(path.read_bytes()).hexdigest())
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    """Replace the seed of official figures with what FILES give."""
    try:
        write_seed(files, OFFICIAL_SEEDS / f"{SEED}.csv")
    except UserError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()

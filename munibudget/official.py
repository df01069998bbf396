"""Adding editions of the CBS local authorities file to a data directory, and taking them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from extract.errors import UnreadableFile, UserError
from extract.intake import raw_store
from extract.intake.catalog import load_catalog
from extract.intake.request import readable_name
from extract.official.editions import AddedEdition, AddedEditions
from extract.official.reader import FACTS, POPULATION, Column, Edition, read_edition
from extract.official.seed import shipped_hashes
from extract.official.wording import measures
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.build import rebuild, sole_writer
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject

MAX_DOUBTS_SHOWN = 10

_OUTRANKED_BY = """
select distinct later.source_filename, later.fiscal_year
from stg_official_columns as ours
inner join stg_official_columns as later using (measure, fiscal_year)
where ours.sha256 = ? and later.sha256 != ours.sha256 and later.precedence < ours.precedence
order by all
"""


@dataclass
class Addition:
    filename: str
    sha256: str
    edition: Edition
    # The same bytes were shipped, or added before.
    was_held: bool
    # The later releases that give some of the same figures, each with the year.
    outranked_by: list[tuple[str, int]] = field(default_factory=list)


@dataclass
class Outcome:
    additions: list[Addition] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def add_editions(
    data_dir: Path, files: Sequence[Path], reporter: Reporter | None = None
) -> Outcome:
    """Keep the files that are editions, and bring the dataset up to date with them."""
    data, reporter, outcome = DataDir.at(data_dir), reporter or Reporter(), Outcome()
    readings = []
    reporter.begin("Reading", len(files))
    for path in files:
        try:
            readings.append((path, read_edition(path)))
        except UnreadableFile as error:
            outcome.refusals.append(f"{readable_name(str(path))}: {error}")
        reporter.advance()
    if not readings:
        return outcome

    with sole_writer(data, reporter):
        added = AddedEditions.of(data)
        for path, edition in readings:
            outcome.additions.append(_keep(data, added, path, edition))
        added.store(data)
        rebuild(data, load_catalog(data), reporter, DbtProject())
        with open_dataset(data.root) as dataset:
            for addition in outcome.additions:
                addition.outranked_by = dataset.execute(_OUTRANKED_BY, [addition.sha256]).fetchall()
    return outcome


def _keep(data: DataDir, added: AddedEditions, path: Path, edition: Edition) -> Addition:
    filename = readable_name(path.name)
    kept = raw_store.keep(data, raw_store.local_chunks(path), filename)
    same = next((each for each in added.editions if each.sha256 == kept.sha256), None)
    if same is None:
        added.editions.append(
            AddedEdition(filename=filename, sha256=kept.sha256, raw_path=kept.raw_path)
        )
    elif not raw_store.is_intact(data.root / same.raw_path, same.sha256):
        same.raw_path = kept.raw_path
    was_held = same is not None or kept.sha256 in shipped_hashes()
    return Addition(filename, kept.sha256, edition, was_held)


def remove_editions(data_dir: Path, names: Sequence[str], reporter: Reporter | None = None) -> None:
    """Take out the added editions of these file names. Their copies stay in raw/."""
    data, reporter = DataDir.at(data_dir), reporter or Reporter()
    held = [edition.filename for edition in AddedEditions.of(data).editions]
    if unknown := [name for name in names if name not in held]:
        raise UserError(
            f"No edition named {unknown[0]} was added to {data_dir}. "
            f"Added: {', '.join(held) or 'none'}."
        )
    with sole_writer(data, reporter):
        added = AddedEditions.of(data)
        added.editions = [edition for edition in added.editions if edition.filename not in names]
        added.store(data)
        rebuild(data, load_catalog(data), reporter, DbtProject())


def describe(addition: Addition) -> Iterator[str]:
    """What was read from an edition and what was not, a line at a time."""
    edition = addition.edition
    released = f", updated {edition.released_on}" if edition.released_on else ""
    held = " The dataset had it already, so no figure changes." if addition.was_held else ""
    yield f"{addition.filename}: the CBS edition of {edition.year}{released}.{held}"

    by_place: dict[tuple[str, int], list[Column]] = {}
    for column in edition.columns:
        by_place.setdefault((column.sheet, column.fiscal_year), []).append(column)
    for (sheet, year), columns in by_place.items():
        money = [column for column in columns if column.measure not in FACTS]
        read = [f"{len(money)} measure{'s' * (len(money) > 1)} of money"] if money else []
        read += [column.measure for column in columns if column.measure in FACTS]
        figures = (figure for column in money or columns for figure in column.figures)
        count = len({figure.muni_id for figure in figures if figure.value != "0"})
        yield f"  {year}, {count} authorities: {', '.join(read)} (sheet {sheet})"

    found = {column.measure for column in edition.columns}
    missing = [name for name in (POPULATION, *measures()) if name not in found]
    yield f"  Not found: {', '.join(missing)}." if missing else "  Every measure was found."
    for doubt in edition.doubts[:MAX_DOUBTS_SHOWN]:
        yield f"  Passed over: {doubt}"
    if len(edition.doubts) > MAX_DOUBTS_SHOWN:
        yield f"  Passed over: {len(edition.doubts) - MAX_DOUBTS_SHOWN} more."
    for filename, year in addition.outranked_by:
        yield f"  {filename} is a later release, and wins where both give a figure of {year}."

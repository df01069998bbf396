"""Taking a budget, or one document, out of a data directory."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from extract.errors import UserError
from extract.intake.catalog import Catalog, Document, load_catalog, uncatalogued_folders
from extract.run.plan import Receipts
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.build import rebuild, sole_writer
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject


def remove(
    data_dir: Path,
    muni_id: int,
    target: int | str,
    *,
    reporter: Reporter | None = None,
    project: DbtProject | None = None,
) -> list[str]:
    """Remove the documents of a year, or of a file name or stem. Returns their stems."""
    data, reporter = DataDir.at(data_dir), reporter or Reporter()
    if not data.processed.is_dir() and not data.catalog.is_file():
        raise UserError(f"There is no dataset in {data_dir}. Give --data-dir.")
    with sole_writer(data, reporter):
        catalog = load_catalog(data)
        own = {each.stem: each for each in catalog.documents if each.muni_id == muni_id}
        years = _years_by_stem(data, catalog, muni_id)
        if isinstance(target, int):
            stems = [stem for stem in years if target in years[stem]]
        elif target in years:
            stems = [target]
        else:
            stems = [stem for stem, document in own.items() if document.filename == target]
        if not stems:
            held = "; ".join(f"{stem} {sorted(years[stem])}" for stem in years) or "nothing"
            raise UserError(f"Authority {muni_id} has no document for {target}. It has: {held}.")

        for stem in stems:
            others = years[stem] - {target} if isinstance(target, int) else set()
            if stem in own:
                _remove_own(data, catalog, own[stem], others)
            elif others:
                raise UserError(
                    f"The supplied folder {stem} holds other years too. To remove them all, run: "
                    f"munibudget remove {muni_id} '{stem}'"
                )
            else:
                place = _set_aside(data, muni_id, stem)
                reporter.notice(f"The supplied folder {stem} was moved to {place}.")
        rebuild(data, catalog, reporter, project or DbtProject())
    return stems


def _years_by_stem(data: DataDir, catalog: Catalog, muni_id: int) -> dict[str, set[int]]:
    """The dataset alone will not do: a document that stopped the build is not in it."""
    asked = {each.stem: each.fiscal_year for each in catalog.documents if each.muni_id == muni_id}
    receipts = Receipts.load(Receipts.path_in(data)).by_authority().get(muni_id, {})
    for folder in uncatalogued_folders(data, catalog):
        if folder.parent.name == str(muni_id):
            receipt = receipts.get(folder.name)
            asked[folder.name] = receipt.fiscal_year if receipt else None

    built = defaultdict(set)
    with suppress(UserError), open_dataset(data.root) as dataset:
        query = "select document_stem, fiscal_year from budget_document where muni_id = ?"
        for stem, year in dataset.execute(query, [muni_id]).fetchall():
            built[stem].add(year)
    return {stem: (built[stem] or {year}) - {None} for stem, year in sorted(asked.items())}


def _remove_own(data: DataDir, catalog: Catalog, document: Document, kept_years: set[int]) -> None:
    """A workbook of several years stays for the others, now asked for each by name."""
    catalog.remove(data, document)
    for year in sorted(kept_years):
        stem = catalog.free_stem(data, document.muni_id, f"{document.stem}_{year}", year)
        changes = {"stem": stem, "fiscal_year": year, "year_source": "given"}
        catalog.documents.append(document.model_copy(update=changes))


def _set_aside(data: DataDir, muni_id: int, stem: str) -> Path:
    """Another tool's files are never deleted."""
    parent = data.removed / str(muni_id)
    parent.mkdir(parents=True, exist_ok=True)
    places = (parent / (f"{stem}_{number}" if number > 1 else stem) for number in count(1))
    return data.document_folder(muni_id, stem).rename(next(p for p in places if not p.exists()))

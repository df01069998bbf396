"""Taking a budget, or one document, out of a data directory."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from extract.errors import UserError
from extract.intake.catalog import Catalog, Document, load_catalog, uncatalogued_folders
from extract.run.extractor import Extractor
from extract.run.plan import Receipts
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from extract.store.drafts import declare_drafts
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

        remainders = []
        for stem in stems:
            others = years[stem] - {target} if isinstance(target, int) else set()
            if stem in own:
                remainders += _keep_for(data, catalog, own[stem], others)
            elif others:
                raise UserError(
                    f"The supplied folder {stem} holds other years too. To remove them all, run: "
                    f"munibudget remove {muni_id} '{stem}'"
                )

        # Nothing is taken out until the dataset has been built without it.
        leaving = [own[stem] for stem in stems if stem in own]
        draft = catalog.model_copy(
            update={"documents": [each for each in catalog.documents if each not in leaving]}
        )
        declare_drafts(data, [data.document_folder(muni_id, each.stem) for each in remainders])
        left_out = [f"{muni_id}/{stem}" for stem in stems]
        result = rebuild(data, draft, reporter, project or DbtProject(), left_out)
        if muni_id in result.held_back:
            raise UserError("\n".join(["Nothing was removed. Not built:", *result.problems]))
        for document in leaving:
            draft.remove(data, document)
        Extractor(data, draft, reporter).store_catalog()
        declare_drafts(data, [])
        for stem in set(stems) - set(own):
            place = _set_aside(data, muni_id, stem)
            reporter.notice(f"The supplied folder {stem} was moved to {place}.")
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


def _keep_for(
    data: DataDir, catalog: Catalog, document: Document, years: set[int]
) -> list[Document]:
    """A workbook of several years stays for the others, now asked for each by name."""
    copies = []
    for year in sorted(years):
        stem = catalog.free_stem(data, document.muni_id, f"{document.stem}_{year}", year)
        changes = {"stem": stem, "fiscal_year": year, "year_source": "given", "predecessor": None}
        copies.append(document.model_copy(update=changes))
        catalog.documents.append(copies[-1])
    return copies


def _set_aside(data: DataDir, muni_id: int, stem: str) -> Path:
    """Another tool's files are never deleted."""
    parent = data.removed / str(muni_id)
    parent.mkdir(parents=True, exist_ok=True)
    places = (parent / (f"{stem}_{number}" if number > 1 else stem) for number in count(1))
    return data.document_folder(muni_id, stem).rename(next(p for p in places if not p.exists()))

"""Write, audit, publish: build the changed authorities aside, test them, then swap them in."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from extract.official.editions import land_editions
from extract.run.extractor import Extractor
from extract.run.job import Receipt
from extract.scrape.landing import land_crawls
from extract.store.atomic import Seal, Stored, flush_to_disk, seal_files, seals_hold
from extract.store.data_dir import DataDir
from munibudget.dataset import line_items
from munibudget.dataset.batches import BatchBuilder
from munibudget.dataset.candidate import Candidate, scratch_database
from munibudget.dataset.cpi import land_cpi
from munibudget.dataset.dbt_runner import Dbt, DbtProject
from munibudget.dataset.own_models import install_own_models, own_models_key


class BuiltAuthority(BaseModel):
    landed_key: str
    analysis: dict[str, Seal]


class BuiltState(Stored):
    """What the live database was built from."""

    project_key: str = ""
    database: Seal | None = None
    authorities: dict[int, BuiltAuthority] = {}
    cpi: dict[int, float] = {}
    own_models_key: str = ""


def dbt_for(data: DataDir, project: DbtProject) -> Dbt:
    settings = install_own_models(data, project.root, data.cache / "packages")
    return Dbt(project, data.root, scratch_database(data).relative_to(data.root), settings=settings)


def update_dataset(extractor: Extractor, dbt: Dbt, held_back: dict[int, str]) -> list[int]:
    """Returns the authorities that were built again. With none to build, dbt is not started.

    Those that could not be built, and keep the rows they had, are put in `held_back`.
    """
    data, reporter = extractor.data, extractor.reporter
    state_path = data.cache / "dataset.json"
    state = BuiltState.load(state_path)
    # Official figures are every budget's witness, so a new edition builds every authority again.
    shared = line_items.FILES + land_editions(data, reporter)
    project_key = dbt.project_key + _hash(shared)
    is_sound = (
        state.project_key == project_key
        and state.database is not None
        and state.database.holds_for(data.database)
        and not has_unwritten_changes(data)
    )
    if not is_sound:
        state = BuiltState(project_key=project_key)

    documents = extractor.receipts.by_authority()
    crawled, cpi, own_key = land_crawls(data), land_cpi(data), own_models_key(data)
    landed_keys = {
        muni_id: _landed_key(documents.get(muni_id, {}), crawled.get(muni_id, []))
        for muni_id in {*documents, *crawled}
    }
    changed = [
        muni_id
        for muni_id in sorted({*landed_keys, *state.authorities})
        if (built := state.authorities.get(muni_id)) is None
        or built.landed_key != landed_keys.get(muni_id)
        or not seals_hold(data.root, built.analysis)
    ]
    if changed or not is_sound or (cpi, own_key) != (state.cpi, state.own_models_key):
        sizes = {muni_id: _landed_bytes(documents.get(muni_id, {})) for muni_id in changed}
        reporter.begin("Building", max(len(changed), 1))
        dbt.start()
        candidate = Candidate(data, dbt, project_key)
        if is_sound:
            shutil.copyfile(data.database, candidate.path)
        builder = BatchBuilder(candidate, extractor, from_live=is_sound)
        builder.build(sizes)
        candidate.build_the_rest()
        _swap_in(data, candidate.path)
        held_back |= builder.held_back
        changed = [muni_id for muni_id in changed if muni_id not in builder.held_back]
        documents = extractor.receipts.by_authority()  # Some may have been set aside.
        state.database = Seal.of(data.database)
        state.cpi, state.own_models_key = cpi, own_key
        for muni_id in {*changed, *(() if is_sound else _authorities_in(data.analysis))}:
            files = _publish_analysis(data, muni_id)
            state.authorities.pop(muni_id, None)
            if muni_id in landed_keys and muni_id not in builder.held_back:
                key = _landed_key(documents.get(muni_id, {}), crawled.get(muni_id, []))
                state.authorities[muni_id] = BuiltAuthority(
                    landed_key=key, analysis=seal_files(data.root, files)
                )
    # A build killed before this line leaves a seal that does not hold, so the next starts afresh.
    state.save(state_path)
    return changed


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _landed_key(documents: Mapping[str, Receipt], crawled: Sequence[object]) -> str:
    seals = (item for receipt in documents.values() for item in sorted(receipt.landed.items()))
    return _hash(repr([(name, seal.size, seal.checksum) for name, seal in seals] + [*crawled]))


def _landed_bytes(documents: Mapping[str, Receipt]) -> int:
    return sum(seal.size for receipt in documents.values() for seal in receipt.landed.values())


def has_unwritten_changes(data: DataDir) -> bool:
    """Another program's, which stand in the database's log and not yet in the file itself."""
    log = Path(f"{data.database}.wal")
    return log.is_file() and log.stat().st_size > 0


def _swap_in(data: DataDir, candidate: Path) -> None:
    flush_to_disk(candidate)
    # Another program's log of changes to the old file must not be replayed on the new one.
    Path(f"{data.database}.wal").unlink(missing_ok=True)
    candidate.replace(data.database)


def _authorities_in(folder: Path) -> set[int]:
    return {int(path.name) for path in folder.glob("*") if path.name.isdecimal()}


def _publish_analysis(data: DataDir, muni_id: int) -> list[Path]:
    """Move an authority's new files into place, and delete only files of the names we write."""
    fresh, live = data.work / "analysis" / str(muni_id), data.analysis / str(muni_id)
    published = []
    for path in sorted(fresh.glob("*/*.json")):
        target = live / path.relative_to(fresh)
        target.parent.mkdir(parents=True, exist_ok=True)
        published.append(path.replace(target))
    for path in set(live.glob("*/line_items*.json")) - set(published):
        path.unlink()
    for folder in [*live.glob("*"), live]:
        with suppress(OSError):  # It still holds something.
            folder.rmdir()
    return published

"""Write, audit, publish: build the changed authorities aside, test them, then swap them in."""

import hashlib
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from extract.errors import UserError
from extract.official.editions import land_editions
from extract.run.job import Receipt
from extract.run.plan import Receipts
from extract.run.reporting import Reporter
from extract.run.settings import whole_number_setting
from extract.scrape.landing import land_crawls
from extract.store.atomic import Seal, Stored, flush_to_disk, seal_files, seals_hold
from extract.store.data_dir import DataDir
from munibudget.dataset import line_items
from munibudget.dataset.connection import DATABASE_NAME, connect_in_memory, sql_string
from munibudget.dataset.cpi import land_cpi
from munibudget.dataset.dbt_runner import Dbt, DbtProject, Failure
from munibudget.dataset.merge import merge_authorities

# Landed Parquet in one dbt run. Larger batches share dbt's fixed cost and need more memory.
DEFAULT_BATCH_KILOBYTES = 24_000
MAX_FAILURES_SHOWN = 5
# An id that no authority has: a batch of it alone builds every table, empty.
NO_AUTHORITY = 0


class BuiltAuthority(BaseModel):
    landed_key: str
    analysis: dict[str, Seal]


class BuiltState(Stored):
    """What the live database was built from."""

    project_key: str = ""
    database: Seal | None = None
    authorities: dict[int, BuiltAuthority] = {}
    cpi: dict[int, float] = {}


def dbt_for(data: DataDir, project: DbtProject) -> Dbt:
    return Dbt(project, data.root, _batch_database(data).relative_to(data.root))


def _batch_database(data: DataDir) -> Path:
    return data.work / f"{DATABASE_NAME}.duckdb"


def update_dataset(data: DataDir, receipts: Receipts, dbt: Dbt, reporter: Reporter) -> list[int]:
    """Returns the authorities that were built again. With none to build, dbt is not started."""
    state_path = data.cache / "dataset.json"
    state = BuiltState.load(state_path)
    # Official figures are every budget's witness, so a new edition builds every authority again.
    project_key = dbt.project_key + _hash(line_items.FILES + land_editions(data, reporter))
    is_sound = (
        state.project_key == project_key
        and state.database is not None
        and state.database.holds_for(data.database)
    )
    if not is_sound:
        state = BuiltState(project_key=project_key)

    documents = receipts.by_authority()
    crawled, cpi = land_crawls(data), land_cpi(data)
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
    if changed or not is_sound or cpi != state.cpi:
        sizes = {muni_id: _landed_bytes(documents.get(muni_id, {})) for muni_id in changed}
        reporter.begin("Building", max(len(changed), 1))
        _swap_in(data, _build_candidate(data, sizes, dbt, reporter, from_live=is_sound))
        state.database = Seal.of(data.database)
        state.cpi = cpi
        for muni_id in {*changed, *(() if is_sound else _authorities_in(data.analysis))}:
            files = _publish_analysis(data, muni_id)
            state.authorities.pop(muni_id, None)
            if muni_id in landed_keys:
                state.authorities[muni_id] = BuiltAuthority(
                    landed_key=landed_keys[muni_id], analysis=seal_files(data.root, files)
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


def batches(sizes: Mapping[int, int], limit: int) -> Iterator[list[int]]:
    """An authority is never split, so one that is over the limit makes a batch alone."""
    batch: list[int] = []
    total = 0
    for muni_id, size in sizes.items():
        if batch and total + size > limit:
            yield batch
            batch, total = [], 0
        batch.append(muni_id)
        total += size
    yield batch or [NO_AUTHORITY]


def _build_candidate(
    data: DataDir, sizes: Mapping[int, int], dbt: Dbt, reporter: Reporter, *, from_live: bool
) -> Path:
    import duckdb

    candidate, built = data.work / "candidate.duckdb", _batch_database(data)
    limit = 1000 * whole_number_setting("MUNIBUDGET_BATCH_KILOBYTES", DEFAULT_BATCH_KILOBYTES)
    dbt.start()
    if from_live:
        shutil.copyfile(data.database, candidate)
    for muni_ids in batches(sizes, limit):
        failures = dbt.run(
            *("build", "--exclude-resource-type", "unit_test", "--no-write-json"), muni_ids=muni_ids
        )
        if failures:
            raise _stopped_by(failures, data)
        try:
            with connect_in_memory(data.work / "spill") as connection:
                connection.execute(f"attach {sql_string(built)} as {DATABASE_NAME}")
                connection.execute(f"use {DATABASE_NAME}")
                connection.execute("checkpoint")  # dbt tries this too, but hides a failure.
                line_items.write_line_items(connection, muni_ids, data.work / "analysis")
            if candidate.exists():
                merge_authorities(candidate, built, muni_ids)
                built.unlink()
            else:
                built.replace(candidate)
        except duckdb.Error as error:
            raise UserError(f"The new dataset could not be written: {error}") from error
        reporter.advance(len(muni_ids))
    return candidate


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


def _stopped_by(failures: Sequence[Failure], data: DataDir) -> UserError:
    lines = ["The new dataset did not pass dbt, so it was not published."]
    for failure in failures[:MAX_FAILURES_SHOWN]:
        kind = "data test" if failure.failing_rows_sql else "step"
        at_fault = _authorities_at_fault(failure, data)
        place = f" for authority {', '.join(map(str, at_fault))}" if at_fault else ""
        lines.append(f"  The {kind} {failure.name} failed{place}: {failure.message.strip()}")
    lines.append(
        f"The log is {data.logs / 'dbt.log'}, and the unfinished tables are in "
        f"{_batch_database(data)}. If one document is the cause, that is a fault of munibudget, "
        "and `munibudget remove MUNI YEAR` lets the others build."
    )
    return UserError("\n".join(lines))


def _authorities_at_fault(failure: Failure, data: DataDir) -> list[int]:
    import duckdb

    if failure.failing_rows_sql is None:
        return []
    # Not every test's rows name an authority.
    with suppress(duckdb.Error), connect_in_memory(data.work / "spill") as connection:
        database = sql_string(_batch_database(data))
        connection.execute(f"attach {database} as {DATABASE_NAME} (read_only)")
        connection.execute(f"use {DATABASE_NAME}")
        query = f"select distinct muni_id from ({failure.failing_rows_sql}\n) order by 1 limit 10"
        return [muni_id for (muni_id,) in connection.execute(query).fetchall()]
    return []

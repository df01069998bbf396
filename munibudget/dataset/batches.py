"""Building authorities in batches, and narrowing a failed batch down to the documents at fault."""

import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from extract.errors import UserError
from extract.run.extractor import Extractor
from extract.run.settings import whole_number_setting
from extract.store.atomic import is_disk_full
from munibudget.dataset.candidate import NO_AUTHORITY, Candidate
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_child import Failure

# Landed Parquet in one dbt run. Larger batches share dbt's fixed cost and need more memory.
DEFAULT_BATCH_KILOBYTES = 24_000
# When untried models fail on every authority, of this many, the fault is the models'.
FEWEST_TO_BLAME_THE_MODELS, MOST_TO_TRY = 3, 8
# A disk with less room than this is full, whatever was being built.
ROOM_FOR_A_BATCH = 1_000_000_000
MAX_CAUSE_LENGTH = 300
LIMIT_SETTINGS = ("MUNIBUDGET_BATCH_SECONDS", "MUNIBUDGET_MEMORY_LIMIT", "MUNIBUDGET_SPILL_LIMIT")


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
    if batch:
        yield batch


@dataclass
class BatchBuilder:
    candidate: Candidate
    extractor: Extractor
    # Whether the candidate began as a copy of the live dataset, which these models built.
    from_live: bool
    # The authorities that keep the rows they had, each with the reason.
    held_back: dict[int, str] = field(default_factory=dict, init=False)
    _has_kept_a_batch: bool = field(default=False, init=False)
    _builds_when_empty: bool = field(default=False, init=False)

    def build(self, sizes: Mapping[int, int]) -> None:
        for muni_id, failures in self._build_those_that_pass(sizes).items():
            self._build_without_culprits(muni_id, failures)
        if not self._has_kept_a_batch:
            self._build_empty()
            self.candidate.keep_batch([NO_AUTHORITY])

    def _build_those_that_pass(self, sizes: Mapping[int, int]) -> dict[int, list[Failure]]:
        limit = 1000 * whole_number_setting("MUNIBUDGET_BATCH_KILOBYTES", DEFAULT_BATCH_KILOBYTES)
        pending = deque(batches(sizes, limit))
        too_many = max(FEWEST_TO_BLAME_THE_MODELS, min(len(sizes), MOST_TO_TRY))
        failing: dict[int, list[Failure]] = {}
        while pending:
            muni_ids = pending.popleft()
            failures = self._try_and_keep(muni_ids)
            if not failures:
                continue
            if len(muni_ids) > 1:
                pending.extendleft(reversed(self._parts_of(muni_ids, failures)))
            else:
                failing[muni_ids[0]] = failures
                if len(failing) >= too_many and not (self.from_live or self._has_kept_a_batch):
                    raise self.candidate.stopped_by(
                        failures,
                        "Every authority tried fails, so look for the cause in the models.",
                    )
                if not self._new_stems(muni_ids[0]):
                    self._refuse_to_lose(muni_ids[0], failures)
            if not self._builds_when_empty:
                self._build_empty()
        return failing

    def _try_and_keep(self, muni_ids: Sequence[int]) -> list[Failure]:
        failures = self._try(muni_ids)
        if not failures:
            self.candidate.keep_batch(muni_ids)
            self._has_kept_a_batch = True
            self.extractor.reporter.advance(len(muni_ids))
        return failures

    def _try(self, muni_ids: Sequence[int]) -> list[Failure]:
        failures = self.candidate.try_batch(muni_ids)
        if full := next((each for each in failures if is_disk_full(each.message)), None):
            self.candidate.clear_scratch()
            if shutil.disk_usage(self.extractor.data.root).free < ROOM_FOR_A_BATCH:
                raise OSError(full.message)
        return failures

    def _build_empty(self) -> None:
        """What fails with no document at all is no document's fault."""
        if failures := self.candidate.try_batch([NO_AUTHORITY]):
            raise self.candidate.stopped_by(failures)
        self._builds_when_empty = True

    def _parts_of(self, muni_ids: list[int], failures: Sequence[Failure]) -> list[list[int]]:
        named = {each for f in failures for each in self.candidate.authorities_at_fault(f)}
        suspects = [[muni_id] for muni_id in muni_ids if muni_id in named]
        if not suspects:
            return [muni_ids[: len(muni_ids) // 2], muni_ids[len(muni_ids) // 2 :]]
        others = [muni_id for muni_id in muni_ids if muni_id not in named]
        return [others, *suspects] if others else suspects

    def _build_without_culprits(self, muni_id: int, failures: list[Failure]) -> None:
        while failures:
            new = self._new_stems(muni_id)
            has_old = len(new) < len(self.extractor.readable(muni_id))
            if not new or (has_old and self._try_without(muni_id, new)):
                self._refuse_to_lose(muni_id, failures)
                self.held_back[muni_id] = _cause_of(failures)
                return
            causes: dict[str, str] = {}
            self._find_culprits(muni_id, new, [], failures, causes)
            # Should no part fail again, as near a limit, the documents failed together.
            self.extractor.set_aside(muni_id, causes or dict.fromkeys(new, _cause_of(failures)))
            failures = self._try_and_keep([muni_id])

    def _find_culprits(
        self,
        muni_id: int,
        suspects: list[str],
        untried: list[str],
        failures: Sequence[Failure],
        causes: dict[str, str],
    ) -> None:
        """The suspects fail beside the documents cleared so far. Halve them until one is left."""
        if len(suspects) == 1:
            causes[suspects[0]] = _cause_of(failures)
            return
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        for half, later in ((first, second + untried), (second, untried)):
            if failures := self._try_without(muni_id, [*causes, *later]):
                self._find_culprits(muni_id, half, later, failures, causes)

    def _try_without(self, muni_id: int, stems: Iterable[str]) -> list[Failure]:
        """If the build is killed meanwhile, the next one finds the files gone and lands them."""
        data = self.extractor.data
        files = [path for stem in stems for path in data.landed_files(muni_id, stem)]
        moved = [path.replace(data.work / f"{n}.left_out") for n, path in enumerate(files)]
        try:
            return self._try([muni_id])
        finally:
            for path, place in zip(moved, files, strict=True):
                path.replace(place)

    def _new_stems(self, muni_id: int) -> list[str]:
        """Only a document that the live dataset lacks may be set aside."""
        built = self._live_documents(muni_id)
        return [each[0] for each in self.extractor.readable(muni_id).items() if each not in built]

    def _live_documents(self, muni_id: int) -> list[tuple[str, str | None]]:
        with suppress(UserError), open_dataset(self.extractor.data.root) as dataset:
            return dataset.execute(
                "select document_stem, raw_path from budget_document "
                "where muni_id = ? and outcome != 'failed'",
                [muni_id],
            ).fetchall()
        return []

    def _refuse_to_lose(self, muni_id: int, failures: Sequence[Failure]) -> None:
        """Rows that other models built cannot be carried over into the new dataset."""
        if not self.from_live and self._live_documents(muni_id):
            raise self.candidate.stopped_by(
                failures,
                f"Authority {muni_id} was built before, so the cause is a change to the models, "
                "the limits or overrides.yml. Undo it, or let the others build with "
                f"`munibudget remove {muni_id} YEAR`.",
            )


def _cause_of(failures: Sequence[Failure]) -> str:
    failure = failures[0]
    if failure.failing_rows_sql:
        return (
            f"Its tables fail the {failure.title}, which should hold for any file. Look in it for "
            "an absurd figure, and report this as a fault of munibudget."
        )
    message = " ".join(failure.message.split())[:MAX_CAUSE_LENGTH].rstrip(".")
    return (
        f"Building it failed at the {failure.title}: {message}. If time, memory or disk ran out, "
        f"raise the limit ({', '.join(LIMIT_SETTINGS)}), or try again with "
        "`munibudget build --refresh`."
    )

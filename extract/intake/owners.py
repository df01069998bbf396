"""Whose a file is, where neither a flag nor a folder says: its rows may."""

from contextlib import suppress
from pathlib import Path

from extract import readers
from extract.errors import UnreadableFile
from extract.intake.request import Gathered, Request, readable_name
from extract.intake.shared_tables import NAMES_IN_A_MESSAGE, SharedTables
from extract.readers.detect import detect_type


def requests_by_rows(file: Path, year: int | None) -> Gathered:
    shown, shared = readable_name(str(file)), None
    with suppress(UnreadableFile):
        # Pages may take an hour to read, and no portal publishes its table as pages.
        if detect_type(file) not in readers.PAGED_READERS:
            shared = SharedTables(readers.read_file(file))
    if shared is None or not shared.names:
        return Gathered(
            problems=[
                f"{shown}: its authority is unknown. Name it to `munibudget build` "
                "with --muni, or put it in a folder like 5000_tel_aviv/2026/."
            ]
        )
    name = readable_name(file.name)
    gathered = Gathered([Request(muni_id, name, file, year) for muni_id in shared.names])
    if strangers := list(shared.strangers)[:NAMES_IN_A_MESSAGE]:
        gathered.problems.append(
            f"{shown}: the rows of {len(shared.strangers)} names that are no listed authority's "
            f"were left out: {', '.join(strangers)}. Correct them in the file."
        )
    return gathered

"""A changed file replaces the one before it for good only once it has been built."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress

from extract.errors import UserError
from extract.intake.catalog import Catalog, Document
from extract.store.data_dir import DataDir
from extract.store.document_folder import load_manifest


def succeed(
    data: DataDir, catalog: Catalog, earlier: Sequence[Document], successor: Document
) -> None:
    """Drop the earlier documents. Their successor remembers the last that may have been sound."""
    for document in earlier:
        if document.predecessor or not _is_known_to_fail(data, document):
            kept = document.predecessor or document
            successor.predecessor = kept.model_copy(update={"stands_in_for": None})
    for document in earlier:
        catalog.drop(data, document)
    if successor.predecessor and _is_cut_short(data, successor, successor.predecessor):
        successor.error = (
            f"{successor.filename} is only the beginning of the file that it replaces, so it was "
            "probably cut short. Copy it again. If you shortened it on purpose, take the budget "
            "out with `munibudget remove`, then name the file to `munibudget build`."
        )


def _is_known_to_fail(data: DataDir, document: Document) -> bool:
    with suppress(UserError):
        return (
            load_manifest(data.document_folder(document.muni_id, document.stem)).status == "failed"
        )
    return document.error is not None


def _is_cut_short(data: DataDir, successor: Document, predecessor: Document) -> bool:
    """Half a CSV file or a web page reads without an error, so only this can tell."""
    with suppress(OSError), (data.root / str(predecessor.raw_path)).open("rb") as whole:
        size = (data.root / str(successor.raw_path)).stat().st_size
        is_beginning = hashlib.sha256(whole.read(size)).hexdigest() == successor.sha256
        return is_beginning and bool(whole.read().strip(b"\0\t\r\n ,;"))
    return False


def fall_back(
    data: DataDir, catalog: Catalog, has_failed: Callable[[Document], bool]
) -> list[Document]:
    """Bring back what failed documents replaced, under its old stem. Returns the failed ones."""
    failed = [each for each in catalog.documents if each.predecessor and has_failed(each)]
    for document in failed:
        earlier, document.predecessor = document.predecessor, None
        assert earlier is not None
        catalog.drop(data, document)
        earlier.stands_in_for = document.sha256
        for each in (earlier, document):
            each.stem = catalog.free_stem(data, each.muni_id, f"{each.stem}.ext", None)
            catalog.documents.append(each)
    return failed


def retire_stand_ins(
    data: DataDir, catalog: Catalog, has_failed: Callable[[Document], bool]
) -> bool:
    """A failed file may be read after all, by a later release say. Returns whether any was."""
    pairs = [
        (stand_in, successor)
        for stand_in in catalog.documents
        if stand_in.stands_in_for
        for successor in catalog.documents
        if (successor.muni_id, successor.fiscal_year, successor.sha256)
        == (stand_in.muni_id, stand_in.fiscal_year, stand_in.stands_in_for)
        and not has_failed(successor)
    ]
    for stand_in, successor in pairs:
        succeed(data, catalog, [stand_in], successor)
    return bool(pairs)

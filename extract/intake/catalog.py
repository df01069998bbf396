"""documents.json: the documents that a data directory holds, and those taken out of it."""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from pydantic import BaseModel, field_validator

from extract.authorities import MAX_MUNI_ID
from extract.contracts.manifest import YearSource
from extract.errors import UserError
from extract.store.atomic import Stamp, Stored
from extract.store.data_dir import DataDir
from extract.store.document_folder import MANIFEST, NORMALIZED, load_manifest

MAX_STEM_BYTES = 150  # File systems allow 255, and suffixes are added.

# Separators, and what Windows, globs or Hive partition names give a meaning to.
_UNSAFE_IN_STEM = re.compile(r'[/\\:*?"<>|\[\]{}=%]')


class Document(BaseModel):
    """One file's content, asked for one authority and year."""

    muni_id: int
    stem: str
    filename: str
    # The path or URL that it came from.
    origin: str
    added_at: str
    fiscal_year: int | None = None
    year_source: YearSource | None = None
    source_url: str | None = None
    original_name: str | None = None
    link_text: str | None = None
    is_sample: bool = False
    sha256: str | None = None
    raw_path: str | None = None
    # Of the file at `origin` when it was copied.
    origin_stamp: Stamp | None = None
    # Why there is no content, or why it is not to be read.
    error: str | None = None
    # What this replaced, until this has been built.
    predecessor: "Document | None" = None
    # The hash of the file that was to replace this one, and failed.
    stands_in_for: str | None = None

    @field_validator("stem")
    @classmethod
    def _names_one_folder(cls, stem: str) -> str:
        if "/" in stem or stem in ("", ".", ".."):
            raise ValueError("a stem is the name of one folder")
        return stem

    @property
    def slot(self) -> tuple[int, str, int | None]:
        """A later file in the same slot replaces this one."""
        return self.muni_id, self.origin, self.fiscal_year


class Removal(BaseModel):
    """Keeps a removed document out, though its file still lies where builds look."""

    muni_id: int
    origin: str
    sha256: str | None
    fiscal_year: int | None


class Catalog(Stored):
    documents: list[Document] = []
    removals: list[Removal] = []
    # Once true, the samples never come back.
    has_had_user_files: bool = False

    def store(self, data: DataDir) -> Path | None:
        """A damaged file is never overwritten. Returns where one was put, if there was one."""
        kept = None
        if _is_damaged(data.catalog):
            places = (Path(f"{data.catalog}.damaged{number or ''}") for number in count())
            kept = next(place for place in places if not place.exists())
            shutil.copyfile(data.catalog, kept)
        for path in (data.catalog_copy, data.catalog):
            self.save(path, indent=1)
        return kept

    def drop(self, data: DataDir, document: Document) -> None:
        """The folder goes at once, or a later build would adopt it. The raw copy stays."""
        self.documents = [other for other in self.documents if other is not document]
        folder = data.document_folder(document.muni_id, document.stem)
        shutil.rmtree(folder, ignore_errors=True)
        if folder.parent.is_dir() and not any(folder.parent.iterdir()):
            folder.parent.rmdir()

    def remove(self, data: DataDir, document: Document) -> None:
        """Drop a document, and keep builds from taking it up again unasked."""
        self.drop(data, document)
        fields = document.model_dump(include={"muni_id", "origin", "sha256", "fiscal_year"})
        self.removals.append(Removal(**fields))

    def free_stem(self, data: DataDir, muni_id: int, filename: str, year: int | None) -> str:
        """The file's own stem or, if that is taken, the same with the year or a number."""
        taken = {document.stem for document in self.documents if document.muni_id == muni_id}
        folders = (data.processed / str(muni_id)).glob("*")
        taken |= {folder.name for folder in folders if _holds_document(folder)}
        taken = {stem.casefold() for stem in taken}
        base = _safe_stem(filename)
        with_year = [f"{base}_{year}"] if year and str(year) not in base else []
        candidates = chain([base], with_year, (f"{base}_{number}" for number in count(2)))
        return next(stem for stem in candidates if stem.casefold() not in taken)


def _safe_stem(filename: str) -> str:
    stem = re.sub(r"\.[A-Za-z]\w{0,4}\Z", "", unicodedata.normalize("NFC", filename))
    printable = "".join(letter for letter in stem if letter.isprintable())
    short = _UNSAFE_IN_STEM.sub("_", printable).encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return short.strip(". ") or "document"


def uncatalogued_folders(data: DataDir, catalog: Catalog) -> Iterator[Path]:
    """The level-2 folders under processed/ that belong to no document of the catalog."""
    own = {(str(document.muni_id), document.stem) for document in catalog.documents}
    for folder in sorted(data.processed.glob("*/[!.]*")):
        muni = folder.parent.name
        if (muni, folder.name) in own or not re.fullmatch(r"[1-9][0-9]*", muni):
            continue
        if _holds_document(folder) and int(muni) <= MAX_MUNI_ID:
            yield folder


def _holds_document(folder: Path) -> bool:
    return (folder / MANIFEST).exists() or (folder / NORMALIZED).exists()


def _is_damaged(path: Path) -> bool:
    return path.exists() and "documents" not in Catalog.load(path).model_fields_set


def load_catalog(data: DataDir) -> Catalog:
    """Our own folders that the catalog lacks are adopted, which also mends a lost catalog."""
    catalog = Catalog.load(data.catalog_copy if _is_damaged(data.catalog) else data.catalog)
    for folder in list(uncatalogued_folders(data, catalog)):
        if document := _own_document_in(data, folder):
            catalog.documents.append(document)
    return catalog


def _own_document_in(data: DataDir, folder: Path) -> Document | None:
    try:
        manifest = load_manifest(folder)
    except UserError:
        return None
    if manifest.source_origin is None or str(manifest.muni_id) != folder.parent.name:
        return None
    if manifest.raw_path and not (data.root / manifest.raw_path).is_file():
        return None  # Copied here without its source, so it can only be taken as supplied.
    return Document(
        stem=folder.name,
        filename=manifest.source_filename,
        origin=manifest.source_origin,
        added_at=manifest.processed_at,
        sha256=manifest.source_sha256,
        error=None if manifest.source_sha256 else manifest.error,
        **manifest.model_dump(
            include={"muni_id", "fiscal_year", "year_source", "source_url", "is_sample", "raw_path"}
        ),
    )

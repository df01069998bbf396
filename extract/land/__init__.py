"""Annotate a document and land it as Parquet, where dbt reads it."""

import hashlib
from pathlib import Path

from extract.annotate import annotate_document
from extract.annotate.llm.consult import Consultant, Consultation
from extract.annotate.llm.settings import Policy
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Reading
from extract.land.scope_files import supplied_scope_bytes
from extract.store.code_key import code_key
from extract.store.overrides import overrides_for

KINDS = ("documents", "cells", "panels", "columns", "wordings", "overrides", "codes")
# No authority has this id, so dbt finds a typed file of each kind even in an empty directory.
_NO_AUTHORITY, _NO_DOCUMENT = 0, "empty"


def landed_path(data_dir: Path, kind: str, muni_id: int, stem: str) -> Path:
    return data_dir / "landed" / kind / f"muni_id={muni_id}" / f"{stem}.parquet"


def prepare_landing(data_dir: Path) -> None:
    marker = landed_path(data_dir, KINDS[0], _NO_AUTHORITY, _NO_DOCUMENT).with_suffix(".key")
    paths = {kind: landed_path(data_dir, kind, _NO_AUTHORITY, _NO_DOCUMENT) for kind in KINDS}
    is_whole = all(path.is_file() and path.stat().st_size for path in [marker, *paths.values()])
    if not is_whole or marker.read_text() != code_key(__name__):
        from extract.land.tables import write_empty

        for kind, path in paths.items():
            write_empty(kind, path)
        marker.write_text(code_key(__name__))


def land_document(
    data_dir: Path,
    stem: str,
    manifest: Manifest,
    reading: Reading | None,
    policy: Policy | None = None,
) -> Consultation:
    """Returns what the policy's model was, or is yet to be, asked about the document."""
    from extract.land.scope_files import read_supplied_scope, write_scope
    from extract.land.tables import Landing, write_landing

    folder = data_dir / "processed" / str(manifest.muni_id) / stem
    overrides = overrides_for(data_dir, manifest.muni_id, stem)
    landing = Landing(stem, manifest, reading, overrides, list(manifest.warnings))
    consultant = Consultant(data_dir, policy) if policy else None
    if reading is not None:
        supplied, problem = read_supplied_scope(folder)
        landing.warnings += [problem] if problem else []
        landing.scoped = annotate_document(manifest, reading, supplied, overrides, consultant)
        write_scope(folder, landing.scoped)
    write_landing(landing, {k: landed_path(data_dir, k, manifest.muni_id, stem) for k in KINDS})
    return consultant.record if consultant else Consultation()


def unland_document(data_dir: Path, muni_id: int, stem: str) -> None:
    for kind in KINDS:
        landed_path(data_dir, kind, muni_id, stem).unlink(missing_ok=True)


def landing_key(data_dir: Path, muni_id: int, stem: str, policy: Policy | None = None) -> str:
    """Hash all that a landing depends on besides the document itself."""
    digest = hashlib.sha256(f"{code_key(__name__)}{policy}".encode())
    digest.update(supplied_scope_bytes(data_dir / "processed" / str(muni_id) / stem) or b"")
    for override in overrides_for(data_dir, muni_id, stem):
        digest.update(override.model_dump_json().encode())
    return digest.hexdigest()

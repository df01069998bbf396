"""Turning a build's arguments, or the data directory's own contents, into requests."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from extract.authorities import MAX_MUNI_ID, authorities
from extract.errors import UserError
from extract.intake.level1 import filename_in_url, read_level1_manifest
from extract.intake.request import Gathered, Request, is_url, readable_name
from extract.store.data_dir import DataDir
from extract.store.document_folder import NORMALIZED
from extract.store.project_files import SAMPLES_DIR
from extract.years import is_year

# What operating systems, editors, browsers and people leave beside the files that matter.
STRAY_NAMES = (
    *(".*", "~$*", "__macosx", "thumbs.db", "desktop.ini", "*:zone.identifier", "*.lnk", "*.url"),
    *("*~", "*.bak", "*.tmp", "*.part", "*.crdownload", "readme*", "*.md"),
)
DATA_DIRECTORY_FILES = (
    *("documents.json*", "level1_manifest.json", "overrides.yml", "*.duckdb"),
    *("sites.csv", "authorities.json", "crawl_report.json", "cpi.csv", "official.json"),
)
BUDGET_SUFFIXES = (
    *(".pdf", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".docx"),
    *(".png", ".jpg", ".jpeg", ".tif", ".tiff"),
)

_AUTHORITY_FOLDER = re.compile(r"(\d{1,9})(?:[_ -]+(\D.*))?")


@dataclass(frozen=True)
class Inputs:
    """What a build was given. With none of it, the data directory's own inputs are taken up."""

    # Files, folders and URLs.
    sources: tuple[str, ...] = ()
    manifests: tuple[Path, ...] = ()
    muni_id: int | None = None
    year: int | None = None
    # Download again the URLs that are already held.
    refresh: bool = False

    @property
    def are_named(self) -> bool:
        return bool(self.sources or self.manifests)


def gather(data: DataDir, inputs: Inputs) -> Gathered:
    if (inputs.muni_id or inputs.year) and not inputs.sources:
        raise UserError(
            "--muni and --year describe the files that you name, and none is named. "
            "For example: munibudget build budget.xlsx --muni 5000 --year 2026"
        )
    gathered = Gathered() if inputs.are_named else _discover(data)
    for manifest in inputs.manifests:
        gathered.extend(read_level1_manifest(manifest.absolute()))
    for source in inputs.sources:
        gathered.extend(_from_argument(data, source, inputs))
    return gathered


def gather_samples(data: DataDir) -> list[Request]:
    return _from_files(_walk(data, SAMPLES_DIR), Inputs(), discovered=True).requests


def _discover(data: DataDir) -> Gathered:
    folders = [path for path in sorted(data.root.iterdir()) if _muni_of(path) and path.is_dir()]
    files = (file for folder in (*folders, data.inbox) for file in _walk(data, folder))
    gathered = _from_files(files, Inputs(), discovered=True)
    # A budget dropped straight into the data directory must not go unmentioned.
    loose = (path for path in sorted(data.root.iterdir()) if not _is_stray(path.name))
    gathered.ownerless += [path for path in loose if path.suffix.lower() in BUDGET_SUFFIXES]
    if data.level1_manifest.exists():
        gathered.extend(read_level1_manifest(data.level1_manifest, discovered=True))
    return gathered


def _from_argument(data: DataDir, source: str, inputs: Inputs) -> Gathered:
    if is_url(source):
        if inputs.muni_id is None:
            return Gathered(problems=[f"{source}: say whose budget this is with --muni."])
        return Gathered([Request(inputs.muni_id, filename_in_url(source), source, inputs.year)])

    # Not resolved: the folders that a link stands in are what names its authority and year.
    path = Path(os.path.normpath(Path(source).expanduser().absolute()))
    if not os.path.isdir(path):  # noqa: PTH112 - unlike pathlib's, it never raises.
        return _from_files(iter([path]), inputs)
    if path.resolve() == data.root:
        return _discover(data)
    if path.resolve().is_relative_to(data.processed):
        return Gathered()  # Every build takes these up.
    files = list(_walk(data, path))
    level2 = {file.parent for file in files if file.name == NORMALIZED}
    gathered = _from_files((file for file in files if file.parent not in level2), inputs)
    gathered.problems += [
        f"{readable_name(str(folder))}: copy this level-2 folder into {data.processed}/MUNI_ID/."
        for folder in sorted(level2)
    ]
    if not files:
        gathered.problems.append(f"{readable_name(source)}: the folder holds no files to read.")
    return gathered


def _from_files(files: Iterator[Path], inputs: Inputs, *, discovered: bool = False) -> Gathered:
    gathered = Gathered()
    for file in files:
        folder_muni, folder_year = _place_of(file)
        if muni_id := inputs.muni_id or folder_muni:
            name, year = readable_name(file.name), inputs.year or folder_year
            gathered.requests.append(Request(muni_id, name, file, year, discovered=discovered))
        elif os.path.lexists(file):
            gathered.ownerless.append(file)
        else:
            gathered.problems.append(f"{readable_name(str(file))}: no such file or folder.")
    return gathered


def _walk(data: DataDir, folder: Path) -> Iterator[Path]:
    visited = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        samples_by_the_way = real == SAMPLES_DIR and Path(parent) != folder
        if real in visited or data.is_generated(real) or samples_by_the_way:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not _is_stray(name))
        yield from (Path(parent, name) for name in sorted(files) if not _is_stray(name))


def _is_stray(name: str) -> bool:
    return any(fnmatch(name.lower(), pattern) for pattern in (*STRAY_NAMES, *DATA_DIRECTORY_FILES))


def _muni_of(folder: Path) -> int | None:
    """The id in `5000_tel_aviv`. A bare number counts only if it is a listed authority's."""
    match = _AUTHORITY_FOLDER.fullmatch(folder.name)
    if not match or not 0 < int(match[1]) <= MAX_MUNI_ID:
        return None
    return int(match[1]) if match[2] or int(match[1]) in authorities() else None


def _year_of(folder: Path) -> int | None:
    name = folder.name
    return int(name) if len(name) == 4 and name.isdecimal() and is_year(int(name)) else None


def _place_of(file: Path) -> tuple[int | None, int | None]:
    """The authority and year that a file's folders state, as {muni_id}_{name}/{year}/."""
    for folder in file.parents:
        if (year := _year_of(folder)) and (muni_id := _muni_of(folder.parent)):
            return muni_id, year
    # With no year below it, only a listed id is trusted: 2024_downloads is no authority.
    muni_id = _muni_of(file.parent)
    if muni_id in authorities() and not is_year(muni_id or 0):
        return muni_id, None
    return None, None

"""Cache keys derived from the code itself, so that no list of files can fall out of date."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from extract.store.project_files import SEEDS_DIR

_ROOT = Path(__file__).resolve().parents[2]
# Parsing the sources would take longer than all the rest of a build with nothing changed.
_IMPORT = re.compile(r"^ *(?:from (extract[\w.]*) )?import (\([^)]*\)|.*)", re.MULTILINE)
_QUOTED_NAME = re.compile(r"""["'/]([\w-]+)(?=\.csv|["'/])""")


@cache
def code_key(*modules: str) -> str:
    """Changes with any file that these modules or packages stand on."""
    digest = hashlib.sha256()
    for path in files_behind(*modules):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def files_behind(*modules: str) -> list[Path]:
    """The modules, all of ours that they import, and the seeds that any of those names."""
    pending = [path for module in modules for path in _files_of(module)]
    found: set[Path] = set()
    names: set[str] = set()
    while pending:
        path = pending.pop()
        if path in found:
            continue
        found.add(path)
        if path.suffix == ".py":
            source = path.read_text(encoding="utf-8")
            pending += filter(None, map(_source_of, _imported_by(source)))
            names.update(_QUOTED_NAME.findall(source))
    seeds = [
        seed
        for seed in SEEDS_DIR.rglob("*.csv")
        if names & set(seed.relative_to(SEEDS_DIR).with_suffix("").parts)
    ]
    return sorted({*found, *seeds})


def _files_of(module: str) -> list[Path]:
    """All of a package counts, since it may load its modules and its data by name."""
    source = _source_of(module)
    if source is None:
        raise ModuleNotFoundError(module)
    if source.name != "__init__.py":
        return [source]
    files = source.parent.rglob("[!.]*.*")
    return [path for path in files if path.is_file() and path.parent.name != "__pycache__"]


def _imported_by(source: str) -> Iterator[str]:
    for package, members in _IMPORT.findall(source):
        names = re.findall(r"[\w.]+", members)
        if package:
            yield from (package, *(f"{package}.{name}" for name in names))
        else:
            yield from (name for name in names if name.startswith("extract."))


@cache
def _source_of(module: str) -> Path | None:
    place = _ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (place / "__init__.py", place.with_suffix(".py"))), None)

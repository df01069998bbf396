"""Folders under processed/ that a command writes before it knows whether they are to stay."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from extract.store.atomic import Stored
from extract.store.data_dir import DataDir


class _Drafts(Stored):
    folders: list[str] = []


def declare_drafts(data: DataDir, folders: Iterable[Path]) -> None:
    """Call it again with none, once they are to stay."""
    _Drafts(folders=list(map(data.relative, folders))).save(data.cache / "drafts.json")


def drop_drafts(data: DataDir) -> None:
    """Delete what a stopped command left, lest a build adopt it."""
    for name in _Drafts.load(data.cache / "drafts.json").folders:
        if (folder := (data.root / name).resolve()).parent.parent == data.processed:
            shutil.rmtree(folder, ignore_errors=True)
    (data.cache / "drafts.json").unlink(missing_ok=True)

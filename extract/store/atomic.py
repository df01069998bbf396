"""Writing files whole, and telling later whether they are still as written."""

import errno
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import orjson
from pydantic import BaseModel

from extract.contracts import FORMAT_VERSION
from extract.errors import UserError

CHUNK_BYTES = 1 << 20

Stamp = tuple[int, int, int]
StoredT = TypeVar("StoredT", bound="Stored")


class NewerFormat(UserError):
    """A stored file was written by a later release."""


def is_disk_full(error: BaseException | str) -> bool:
    """DuckDB and Arrow give the system's words for it, and no error number."""
    codes = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return any(os.strerror(code) in str(error) for code in codes)


def flush_to_disk(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())


def write_atomically(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Leave the old content or the new, never a part. `durable` also outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    try:
        unfinished.write_bytes(content)
        if durable:
            flush_to_disk(unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_json(path: Path, content: object) -> None:
    write_atomically(path, orjson.dumps(content, option=orjson.OPT_INDENT_2))


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the content may have. No program can set the change time back."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


class Seal(BaseModel):
    """Evidence of one file's content, cheap to check while nothing has touched the file."""

    stamp: Stamp
    checksum: int

    @classmethod
    def of(cls, path: Path) -> "Seal":
        return cls(stamp=stamp_of(path), checksum=_checksum(path))

    @property
    def size(self) -> int:
        return self.stamp[0]

    def holds_for(self, path: Path) -> bool:
        try:
            stamp = stamp_of(path)
            if stamp != self.stamp and (stamp[0], _checksum(path)) == (self.size, self.checksum):
                self.stamp = stamp  # Only copied or touched: spare the next check the reading.
        except OSError:
            return False
        return stamp == self.stamp


def seal_files(root: Path, paths: Iterable[Path]) -> dict[str, Seal]:
    return {path.relative_to(root).as_posix(): Seal.of(path) for path in paths if path.is_file()}


def seals_hold(root: Path, seals: dict[str, Seal]) -> bool:
    return all(seal.holds_for(root / name) for name, seal in seals.items())


def refuse_newer_format(content: object, name: str) -> None:
    version = content.get("format_version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise NewerFormat(
            f"{name} has format version {version}, and this munibudget reads up to "
            f"{FORMAT_VERSION}. Upgrade munibudget."
        )


class Stored(BaseModel):
    """A versioned JSON file that the project writes, and can make again if it is lost."""

    format_version: int = FORMAT_VERSION

    @classmethod
    def load(cls: type[StoredT], path: Path) -> StoredT:
        """A missing or damaged file gives an empty record."""
        try:
            content = orjson.loads(path.read_bytes())
            refuse_newer_format(content, str(path))
            return cls.model_validate(content)
        except (FileNotFoundError, ValueError):
            return cls()

    def save(self, path: Path, *, indent: int | None = None) -> None:
        content = self.model_dump_json(indent=indent).encode()
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content, durable=True)

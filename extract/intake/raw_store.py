"""raw/: the data directory's own copy of each source, named by its content hash."""

import hashlib
import re
import stat
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from extract.errors import UnreadableFile
from extract.intake.request import readable_name
from extract.store.atomic import CHUNK_BYTES, flush_to_disk
from extract.store.data_dir import DataDir
from extract.store.limits import MAX_FILE_BYTES, check_limit


@dataclass(frozen=True)
class Kept:
    sha256: str
    raw_path: str


def local_chunks(path: Path) -> Iterator[bytes]:
    """Yield a user's file. Any failure to read it raises `UnreadableFile`."""
    shown = readable_name(str(path))
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile(f"{shown} is not a regular file. Name the budget file itself.")
        check_limit(status.st_size, MAX_FILE_BYTES, "bytes")
        with path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
    except FileNotFoundError as error:
        raise UnreadableFile(f"There is no file at {shown}. Check the path.") from error
    except OSError as error:
        raise UnreadableFile(f"Cannot open {shown}: {error.strerror}.") from error


def keep(data: DataDir, chunks: Iterable[bytes], filename: str) -> Kept:
    """Hash the very bytes that are stored, so a file that changes meanwhile cannot mislead."""
    data.work.mkdir(parents=True, exist_ok=True)
    data.raw.mkdir(exist_ok=True)
    unfinished = data.work / f"{uuid.uuid4().hex}.part"
    digest = hashlib.sha256()
    try:
        with unfinished.open("wb") as copy:
            for chunk in chunks:
                digest.update(chunk)
                copy.write(chunk)
        # The extension only lets a person open the copy. Readers go by the bytes.
        extension = re.search(r"\.[a-z0-9]{1,5}\Z", filename.lower())
        target = data.raw / (digest.hexdigest() + (extension[0] if extension else ""))
        if not is_intact(target, digest.hexdigest()):
            flush_to_disk(unfinished)
            unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
    return Kept(digest.hexdigest(), data.relative(target))


def is_intact(path: Path, sha256: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256

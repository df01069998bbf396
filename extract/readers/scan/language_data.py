"""Finding Tesseract's Hebrew and English data, and providing it where the system has none."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from extract.errors import UnreadableFile
from extract.http.download import download
from extract.store.atomic import write_atomically

# Release 4.1.0 of tessdata_fast, which is also what Debian and Ubuntu package.
CHECKSUMS = {
    "heb": "11f9e43ab227f786352a50f75c94c2e9906f1baba86d93276da19da7ce0904db",
    "eng": "7d4322bd2a7749724879683fc3912cb542f19906c83bcc1a52132556427170b2",
}
RELEASE_URL = "https://raw.githubusercontent.com/tesseract-ocr/tessdata_fast/4.1.0"
SYSTEM_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract-ocr/4.00/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
)
FOLDER_SETTING = "MUNIBUDGET_TESSDATA"
TIMEOUT_SECONDS = 60
HOW_TO_INSTALL = (
    "With a network, run `python -m extract.readers.scan` in munibudget's environment. Or install "
    f"the packages tesseract-ocr-heb and tesseract-ocr-eng, or set {FOLDER_SETTING} to a folder "
    "that holds heb.traineddata and eng.traineddata. Then build again."
)

Source = Callable[[str], bytes]


class OcrUnavailable(UnreadableFile):
    def __init__(self) -> None:
        super().__init__(
            "Reading a scan needs Tesseract's Hebrew and English data, which is missing or "
            f"damaged. {HOW_TO_INSTALL}"
        )


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get(FOLDER_SETTING):
        yield Path(chosen).expanduser().absolute()
        return
    # The first is where `set_up` puts the data, since an installation may not be written to.
    user_data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    yield Path(user_data) / "munibudget" / "tessdata"
    yield Path(sys.prefix) / "share" / "tessdata"
    yield from map(Path, SYSTEM_FOLDERS)
    if prefix := os.environ.get("TESSDATA_PREFIX"):
        yield Path(prefix)
    if prefix := os.environ.get("CONDA_PREFIX"):
        yield Path(prefix) / "share" / "tessdata"


def find_folder() -> Path | None:
    """Return the first folder that holds both languages."""
    for folder in _folders():
        if all(os.access(folder / f"{name}.traineddata", os.R_OK) for name in CHECKSUMS):
            return folder
    return None


def fingerprint() -> str:
    """Changes when the data is installed or replaced, so that scans are then read again."""
    folder = find_folder()
    files = [folder / f"{name}.traineddata" for name in CHECKSUMS] if folder else []
    return " ".join(str(file.stat().st_size) for file in files)


def from_apt(language: str) -> bytes:
    """Unpack the distribution's package without installing it, which needs no root."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "lists" / "partial").mkdir(parents=True)

        def run(*command: str) -> None:
            subprocess.run(
                command, cwd=folder, check=True, capture_output=True, timeout=TIMEOUT_SECONDS
            )

        fetch = ("download", f"tesseract-ocr-{language}")
        try:
            run("apt-get", *fetch)
        except subprocess.CalledProcessError:
            # A fresh machine has no package lists, and only root may write the system's.
            private = ("-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}")
            run("apt-get", *private, "update")
            run("apt-get", *private, *fetch)
        for package in folder.glob("*.deb"):
            run("dpkg-deb", "--extract", package.name, "unpacked")
        return b"".join(file.read_bytes() for file in folder.rglob(f"{language}.traineddata"))


def from_release(language: str, url: str = RELEASE_URL) -> bytes:
    with download(f"{url}/{language}.traineddata", remedy="Check the connection.") as file:
        return b"".join(file.chunks)


def provide(folder: Path, sources: Sequence[Source] = (from_apt, from_release)) -> list[str]:
    """Put both languages in `folder`. Return why that failed, or nothing if it did not."""
    for language, checksum in CHECKSUMS.items():
        failures = []
        for source in sources:
            try:
                content = source(language)
                if hashlib.sha256(content).hexdigest() == checksum:
                    write_atomically(folder / f"{language}.traineddata", content)
                    break
                failures.append(f"{language}.traineddata came with the wrong checksum")
            except (OSError, subprocess.SubprocessError, UnreadableFile) as error:
                failures.append(str(error))
        else:
            return failures
    return []


def set_up(folder: Path | None = None) -> None:
    """Never fails: all but scans can be read without the data."""
    if find_folder() is None and (failures := provide(folder or next(_folders()))):
        print("The OCR data could not be fetched, so scans will not be read:", file=sys.stderr)
        print(*(f"  {failure}" for failure in failures), HOW_TO_INSTALL, sep="\n", file=sys.stderr)

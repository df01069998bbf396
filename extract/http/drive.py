"""Google Drive's sharing links, which open a viewer and not the file."""

import os
import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit

_HOSTS = ("drive.google.com", "docs.google.com", "drive.usercontent.google.com")
_PATH = re.compile(
    r"/(file|spreadsheets|document|presentation|folders)(?:/u/\d+)?(?:/d)?/([\w-]{10,})"
)
_EXPORTS = {"spreadsheets": "xlsx", "document": "pdf", "presentation": "pdf"}


@dataclass(frozen=True)
class Shared:
    url: str
    is_folder: bool = False


def stand_in() -> str:
    """A server that answers in Google's place, as a mirror or a test does."""
    return os.environ.get("MUNIBUDGET_DRIVE_URL", "").rstrip("/")


def shared_on_drive(link: str) -> Shared | None:
    """The address that gives the shared file's bytes, or the folder's plain listing."""
    parts = urlsplit(link)
    if parts.hostname not in _HOSTS:
        return None
    query = {name: values[0] for name, values in parse_qs(parts.query).items()}
    match = _PATH.search(parts.path)
    kind, item = match.groups() if match else (parts.path.rpartition("/")[2], query.get("id"))
    if not item:
        return None
    key = {"resourcekey": query["resourcekey"]} if "resourcekey" in query else {}

    def address(host: str, path: str, **values: str) -> str:
        return f"{stand_in() or f'https://{host}'}{path}?{urlencode(values | key)}"

    if kind in ("folders", "folderview", "embeddedfolderview"):
        return Shared(address(_HOSTS[0], "/embeddedfolderview", id=item), is_folder=True)
    if kind in _EXPORTS:
        return Shared(address(_HOSTS[1], f"/{kind}/d/{item}/export", format=_EXPORTS[kind]))
    # "confirm" answers the warning that a large file was not scanned for viruses.
    return Shared(address(_HOSTS[2], "/download", id=item, export="download", confirm="t"))

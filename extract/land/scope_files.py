"""Read a supplied scoped.json, and write ours without overwriting it."""

from pathlib import Path

from pydantic import ValidationError

from extract.contracts.scoped import GENERATOR, ScopedDocument
from extract.store.atomic import write_json

SCOPE_FILENAME = "scoped.json"
# Where our annotation goes when scoped.json is another tool's.
BESIDE_SUPPLIED_FILENAME = "scoped.munibudget.json"
_OUR_MARK = f'"generator": "{GENERATOR}"'.encode()


def supplied_scope_bytes(folder: Path) -> bytes | None:
    path = folder / SCOPE_FILENAME
    content = path.read_bytes() if path.is_file() else b""
    return content if content and _OUR_MARK not in content else None


def own_scope_path(folder: Path) -> Path:
    return folder / (BESIDE_SUPPLIED_FILENAME if supplied_scope_bytes(folder) else SCOPE_FILENAME)


def read_supplied_scope(folder: Path) -> tuple[ScopedDocument | None, str | None]:
    """Return the supplied scope, if any, or a warning that says why it cannot be used."""
    content = supplied_scope_bytes(folder)
    if content is None:
        return None, None
    try:
        return ScopedDocument.model_validate_json(content.removeprefix(b"\xef\xbb\xbf")), None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        return None, (
            f"The supplied {SCOPE_FILENAME} was ignored ({place}: {first['msg']}). "
            "Mend it or delete it."
        )


def write_scope(folder: Path, scoped: ScopedDocument) -> None:
    content = scoped.model_dump(mode="json")
    for scope in content["table_scopes"]:  # Each of the three shapes has only its own keys.
        for key in ("columns", "rows", "keep", "reason"):
            if scope[key] is None:
                del scope[key]
    # The mark comes first, so that even a cut-off file is known to be ours.
    write_json(own_scope_path(folder), {"generator": GENERATOR} | content)

"""Entries of overrides.yml, written so that they can be pasted whatever a document's text is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from extract.store.overrides import OVERRIDES_FILENAME, OVERRIDES_VERSION
from extract.store.text import decode_text
from munibudget.explain.budget import heading, line, one_line
from munibudget.terminal import say

Value = str | int | bool

_PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off)\Z)[A-Za-z][A-Za-z0-9_-]*")


@dataclass(frozen=True)
class Entry:
    # What the user should check in the document before pasting.
    advice: str
    document: str
    fields: dict[str, Value]
    # A pattern to fill in is printed as comments, so that pasting it changes nothing.
    is_pattern: bool = False


def print_entries(data_dir: Path, muni_id: int, by_cause: Sequence[Sequence[Entry]]) -> None:
    if not any(by_cause):
        return
    path = data_dir / OVERRIDES_FILENAME
    existing = decode_text(path.read_bytes()) if path.is_file() else ""
    heading("Corrections")
    action = "add these lines at the end of" if path.is_file() else "save these lines as"
    line(f"Check each against the document, {action} {path}, and run `munibudget build`.")
    say("")
    if not re.search(r"^overrides *:", existing, re.MULTILINE):
        say(f"version: {OVERRIDES_VERSION}\noverrides:")
    # One list's entries must all be indented alike.
    first_dash = re.search(r"^( *)- ", existing, re.MULTILINE)
    indent = first_dash[1] if first_dash else "  "
    for cause, entries in enumerate(by_cause, start=1):
        for entry in entries:
            for text in _lines(muni_id, cause, entry):
                say(indent + text)


def _lines(muni_id: int, cause: int, entry: Entry) -> Iterator[str]:
    yield f"# Cause {cause}. " + "".join(filter(str.isprintable, one_line(entry.advice)))
    fields: dict[str, Value] = {"muni_id": muni_id, "document": entry.document, **entry.fields}
    for index, (name, value) in enumerate(fields.items()):
        yield f"{'# ' * entry.is_pattern}{' ' if index else '-'} {name}: {yaml_scalar(value)}"


def yaml_scalar(value: Value) -> str:
    """Quote on one line, with Hebrew left readable and all that is invisible escaped."""
    if not isinstance(value, str):
        return str(value).lower()
    return value if _PLAIN.fullmatch(value) else f'"{"".join(map(_escaped, value))}"'


def _escaped(letter: str) -> str:
    if letter in '"\\':
        return "\\" + letter
    if letter.isprintable():
        return letter
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

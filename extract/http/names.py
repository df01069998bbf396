"""What an address and an answer call a file. Such a name is a clue, and never part of a path."""

from email.message import Message
from email.utils import collapse_rfc2231_value
from urllib.parse import unquote_to_bytes

from extract.store.text import decode_text


def unquoted(text: str | bytes) -> str:
    """Older sites escape their Hebrew as Windows-1255."""
    escaped = text.encode(errors="replace") if isinstance(text, str) else text
    return decode_text(unquote_to_bytes(escaped.replace(b"+", b" ")))


def suggested_name(content_disposition: str) -> str:
    """From the header as Latin-1. Beside `filename*`, `filename` is often just "????.pdf"."""
    header = Message()
    header["Content-Disposition"] = content_disposition
    parameters = header.get_params([], "Content-Disposition")
    names = [value for key, value in parameters if key.lower() == "filename"]
    if encoded := [name for name in names if isinstance(name, tuple)]:
        return collapse_rfc2231_value(encoded[0])
    # Servers send Hebrew here as raw bytes, or escaped.
    return unquoted(names[0].encode("latin-1", "replace")) if names else ""


def without_password(url: str) -> str:
    """The address as it may be shown and published."""
    scheme, separator, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}{separator}{host.rpartition('@')[2]}{slash}{path}"

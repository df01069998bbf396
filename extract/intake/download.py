"""Downloading one file, within limits on time and size."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version

from extract.errors import UnreadableFile
from extract.store.limits import MAX_FILE_BYTES, check_limit


@dataclass(frozen=True)
class DownloadLimits:
    # To connect, and between two pieces of the answer.
    silence_seconds: float = 30
    total_seconds: float = 600
    max_bytes: int = MAX_FILE_BYTES


DEFAULT_LIMITS = DownloadLimits()


def download(url: str, limits: DownloadLimits = DEFAULT_LIMITS) -> Iterator[bytes]:
    """Yield the file's bytes. Any failure raises `UnreadableFile`."""
    import httpx

    def failure(cause: str) -> UnreadableFile:
        return UnreadableFile(
            f"The download of {without_password(url)} failed: {cause}. "
            "Check the address, or save the file by hand and build that."
        )

    deadline = time.monotonic() + limits.total_seconds
    try:
        with httpx.stream(
            "GET",
            url,
            headers={"User-Agent": f"munibudget/{version('munibudget')}"},
            timeout=limits.silence_seconds,
            follow_redirects=True,
        ) as response:
            if response.status_code != httpx.codes.OK:
                answer = f"{response.status_code} {response.reason_phrase}"
                raise failure(f"the server answered {answer}")
            declared = response.headers.get("content-length", "")
            check_limit(int(declared) if declared.isdecimal() else 0, limits.max_bytes, "bytes")
            received = 0
            for chunk in response.iter_bytes():
                received += len(chunk)
                check_limit(received, limits.max_bytes, "bytes")
                if time.monotonic() > deadline:
                    raise failure(f"it took more than {limits.total_seconds:g} seconds")
                yield chunk
    except httpx.TimeoutException as error:
        raise failure(f"the server was silent for {limits.silence_seconds:g} seconds") from error
    except httpx.TooManyRedirects as error:
        raise failure("the server redirects without end") from error
    except httpx.ConnectError as error:
        raise failure(f"could not connect ({error})") from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise failure(str(error).rstrip(".") or type(error).__name__) from error


def without_password(url: str) -> str:
    """The address as it may be shown and published."""
    scheme, separator, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}{separator}{host.rpartition('@')[2]}{slash}{path}"

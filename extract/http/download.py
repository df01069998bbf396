"""Downloading the one file that a user names, within limits on time and size.

That is no crawl, so robots.txt is not asked, and the address may be private or behind a proxy.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from time import monotonic, sleep
from typing import TYPE_CHECKING

from extract.errors import UnreadableFile
from extract.http import manners
from extract.http.drive import shared_on_drive
from extract.http.names import suggested_name, without_password
from extract.store.limits import MAX_FILE_BYTES, check_limit

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True)
class DownloadLimits:
    # To connect, and between two pieces of the answer.
    silence_seconds: float = 30
    total_seconds: float = 600
    max_bytes: int = MAX_FILE_BYTES


@dataclass(frozen=True)
class Download:
    # What the server calls the file, if it says.
    name: str
    chunks: Iterator[bytes]


class _Failure(Exception):
    pass


DEFAULT_LIMITS = DownloadLimits()
USUAL_REMEDY = "Check the address, or save the file by hand and build that."


@contextmanager
def download(
    url: str, limits: DownloadLimits = DEFAULT_LIMITS, remedy: str = USUAL_REMEDY
) -> Iterator[Download]:
    """Any failure, while the chunks are read too, raises `UnreadableFile`."""
    import httpx

    headers = {"User-Agent": manners.user_agent()}
    try:
        shared = shared_on_drive(url)
        if shared and shared.is_folder:
            raise _Failure("it is a folder on Google Drive, whose files each have their own link")
        with (
            httpx.Client(
                headers=headers, timeout=limits.silence_seconds, follow_redirects=True
            ) as client,
            closing(_answer(client, shared.url if shared else url)) as answer,
        ):
            if shared and "text/html" in answer.headers.get("content-type", ""):
                raise _Failure("Google Drive sent a page, as it does for a file that is not public")
            answer.headers.encoding = "latin-1"
            name = suggested_name(answer.headers.get("content-disposition", ""))
            yield Download(name, _chunks(answer, limits))
        return
    except httpx.TimeoutException:
        cause = f"the server was silent for {limits.silence_seconds:g} seconds"
    except httpx.TooManyRedirects:
        cause = "the server redirects without end"
    except httpx.ConnectError as error:
        cause = f"could not connect ({error})"
    except (_Failure, httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
    raise UnreadableFile(f"The download of {without_password(url)} failed: {cause}. {remedy}")


def _answer(client: "httpx.Client", url: str, tries: int = 0) -> "httpx.Response":
    answer = client.send(client.build_request("GET", url), stream=True)
    if answer.status_code == 200:
        return answer
    answer.close()
    asked = manners.seconds_asked(answer.headers.get("retry-after", ""))
    may_retry = tries < manners.RETRIES and asked <= manners.MAX_WAIT_SECONDS
    if answer.status_code not in manners.BUSY or not may_retry:
        raise _Failure(f"the server answered {answer.status_code} {answer.reason_phrase}")
    sleep(max(asked, manners.BACKOFF_SECONDS * 2**tries))
    return _answer(client, url, tries + 1)


def _chunks(answer: "httpx.Response", limits: DownloadLimits) -> Iterator[bytes]:
    declared = answer.headers.get("content-length", "")
    check_limit(int(declared) if declared.isdecimal() else 0, limits.max_bytes, "bytes")
    received, deadline = 0, monotonic() + limits.total_seconds
    for chunk in answer.iter_bytes():
        received += len(chunk)
        check_limit(received, limits.max_bytes, "bytes")
        if monotonic() > deadline:
            raise _Failure(f"it took more than {limits.total_seconds:g} seconds")
        yield chunk

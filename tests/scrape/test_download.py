"""The download of an address that a user names to `build`."""

import pytest

from extract.errors import UnreadableFile
from extract.http.download import download
from extract.http.names import suggested_name
from tests.support.loopback import Reply, html


def content_at(url):
    with download(url) as file:
        return b"".join(file.chunks)


@pytest.fixture
def waits(monkeypatch):
    noted = []
    monkeypatch.setattr("extract.http.download.sleep", noted.append)
    return noted


def test_a_busy_server_is_asked_again_after_the_wait_that_it_names(serve, waits):
    replies = iter([Reply(status=503), Reply(status=429, headers={"Retry-After": 77}), b"budget"])
    assert content_at(serve({"/": lambda _: next(replies)}).url) == b"budget"
    assert waits == [2, 77]


@pytest.mark.parametrize(
    ("reply", "tries"),
    [
        (Reply(status=503), 3),
        (Reply(status=429, headers={"Retry-After": 9999}), 1),
        (Reply(status=404), 1),
    ],
)
def test_the_asking_ends(serve, waits, reply, tries):
    site = serve({"/": reply})
    with pytest.raises(UnreadableFile, match=f"answered {reply.status}"):
        content_at(site.url)
    assert len(site.hits) == len(waits) + 1 == tries


@pytest.mark.parametrize(("path", "cause"), [("file/d", "not public"), ("drive/folders", "folder")])
def test_what_drive_does_not_hand_over_is_named(serve, monkeypatch, path, cause):
    monkeypatch.setenv("MUNIBUDGET_DRIVE_URL", serve({"*": html("Sign in")}).url)
    with pytest.raises(UnreadableFile, match=cause):
        content_at(f"https://drive.google.com/{path}/1AbCdEfGhIjKlMn")


@pytest.mark.parametrize(
    "parameters",
    [
        "filename=\"?????.pdf\"; filename*=UTF-8''%D7%AA%D7%A7%D7%A6%D7%99%D7%91.pdf",
        "FILENAME*=windows-1255'he'%FA%F7%F6%E9%E1.pdf; filename=a.pdf",
        "filename=%D7%AA%D7%A7%D7%A6%D7%99%D7%91.pdf",
        'filename="תקציב.pdf"'.encode().decode("latin-1"),
        'filename="תקציב.pdf"'.encode("cp1255").decode("latin-1"),
    ],
)
def test_a_hebrew_name_is_read_however_the_server_sends_it(parameters):
    assert suggested_name(f"attachment; {parameters}") == "תקציב.pdf"

"""Providing Tesseract's data on a machine that has none."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from extract.readers.scan.language_data import find_folder, from_release, provide
from tests.support.scan_files import needs_ocr

pytestmark = needs_ocr


@pytest.fixture
def release():
    """A server of the data that this machine has."""
    handler = partial(SimpleHTTPRequestHandler, directory=find_folder())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_data_comes_from_the_first_source_that_has_it_whole(tmp_path, monkeypatch, release):
    folder = tmp_path / "munibudget" / "tessdata"
    sources = [
        partial(from_release, url=f"{release}/gone"),
        lambda language: b"<html>Log in to the network</html>",
        partial(from_release, url=release),
    ]
    assert provide(folder, sources) == []
    monkeypatch.delenv("MUNIBUDGET_TESSDATA", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert find_folder() == folder


def test_a_failure_gives_each_cause_and_leaves_no_file(tmp_path, release):
    sources = [partial(from_release, url=f"{release}/gone"), lambda language: b"short"]
    missing, wrong = provide(tmp_path, sources)
    assert "404" in missing and "wrong checksum" in wrong
    assert list(tmp_path.iterdir()) == []

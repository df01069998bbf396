import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from extract.store.data_dir import DataDir


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return DataDir.at(tmp_path / "data")


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        with suppress(ConnectionError):
            self.answer()

    def answer(self):
        if self.path in self.server.files:
            self.start(200, {"Content-Length": len(self.server.files[self.path])})
            self.wfile.write(self.server.files[self.path])
        elif self.path in ("/loop", "/moved"):
            self.start(302, {"Location": "/loop" if self.path == "/loop" else "/a.csv"})
        elif self.path == "/silent":
            time.sleep(1)
        elif self.path in ("/cut", "/declared_huge"):
            self.start(200, {"Content-Length": 500 if self.path == "/cut" else 10**12})
            self.wfile.write(b"abc")
        elif self.path in ("/endless", "/dripping"):
            self.start(200, {})
            while True:
                self.wfile.write(b"x" * (5000 if self.path == "/endless" else 1))
                time.sleep(0.01)
        else:
            self.start(404, {"Content-Length": 0})

    def start(self, code, headers):
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.files, server.requests = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()

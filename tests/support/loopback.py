"""Web sites on loopback, and the files that they offer."""

import hashlib
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from extract.run.reporting import Reporter
from extract.scrape.run import Order, crawl_sites
from extract.scrape.settings import Limits

NOW = datetime.now(UTC).year
LAST, OLD = NOW - 1, NOW - 2
ARAD = 2560
QUICK = Limits(delay_seconds=0, backoff_seconds=0, file_bytes=500_000, answer_seconds=60)


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    has_etag: bool = True


@dataclass
class Hit:
    method: str
    path: str
    headers: dict
    status: int = 0


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        self.hit = Hit(self.command, unquote(self.path), dict(self.headers))
        site.hits.append(self.hit)
        keys = (self.path, unquote(self.path), self.path.partition("?")[0] + "?*", "*")
        reply = next((site.routes[key] for key in keys if key in site.routes), Reply(status=404))
        with suppress(ConnectionError):
            reply = reply(self) if callable(reply) else reply
            if reply is not None:
                self.send(Reply(reply) if isinstance(reply, bytes) else reply)

    do_HEAD = do_POST = do_GET

    def send(self, reply):
        headers = {"Content-Length": len(reply.body), **reply.headers}
        if reply.has_etag and reply.status == 200:
            headers["ETag"] = f'"{hashlib.sha256(reply.body).hexdigest()[:16]}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                return self.start(304, {})
        self.start(reply.status, headers)
        if self.command != "HEAD":
            self.wfile.write(reply.body)
        return None

    def start(self, status, headers):
        self.hit.status = status
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """`routes` maps a path, "path?*" or "*" to bytes, a `Reply` or a function of the request."""

    def __init__(self, routes, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.routes, self.hits = routes, []
        self.url = f"http://{host}:{self.server_port}"
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True, args=(0.02,)).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def asked(self):
        return [hit.path for hit in self.hits]

    def downloads(self):
        return [hit.path for hit in self.hits if (hit.method, hit.status) == ("GET", 200)]


def html(body, title="העירייה", head="", encoding="utf-8"):
    markup = f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>"
    return Reply(markup.encode(encoding), headers={"Content-Type": "text/html"})


def link(href, text):
    return f'<a href="{href}">{text}</a> '


def items(*links):
    return "<ul>" + "".join(f"<li>{link(*each)}</li>" for each in links) + "</ul>"


def redirect(location, **headers):
    return Reply(status=302, headers={"Location": location, **headers})


def ledger(year, amount=100_000, title="תקציב רגיל"):
    rows = [f"{title} {year},,", f"חשבון,שם,תקציב {year}"]
    rows += [f"1111000100,ארנונה,{amount}", f"1611000110,שכר,{amount}"]
    return "\n".join(rows).encode()


def plain_site(*links, files=None, extra=""):
    """A first page, a budget page with these links, and last year's budget."""
    return {
        "/": html(link("/budget", "תקציב העירייה")),
        "/budget": html(items(("/last.csv", f"תקציב {LAST}"), *links) + extra, "תקציב"),
        "/last.csv": ledger(LAST),
        **(files or {}),
    }


def crawl(data, site, *, years=(), browser=False, guard=None, **limits):
    url = site if isinstance(site, str) else site.url
    order = Order((ARAD,), url, years, replace(QUICK, **limits), use_browser=browser)
    return crawl_sites(data, order, Reporter(), guard)[ARAD]


def summary(record):
    return record.crawl.outcome, record.years_found(), list(record.not_found)

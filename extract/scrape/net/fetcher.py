"""Scrapy's engine, behind one call that gives an answer or says why there is none."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerRunner, Crawler
from scrapy.downloadermiddlewares.defaultheaders import DefaultHeadersMiddleware
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.exceptions import IgnoreRequest

from extract.http.manners import user_agent
from extract.scrape.net.failure import FetchFailure, PassingFailure
from extract.scrape.net.guard import Guard
from extract.scrape.net.middlewares import Backoff, Cookies, Robots
from extract.scrape.net.transport import GuardedHandler, Visitor
from extract.scrape.settings import Limits

OK, NOT_MODIFIED = 200, 304
# 247 is the challenge of the Reblaze firewall.
REFUSALS = (247, 401, 403, 406, 418, 429, 451)
GONE = (404, 410)
MAX_REDIRECTS = 10


@dataclass(frozen=True)
class Answer:
    # After any redirects.
    url: str
    status: int
    body: bytes
    # By lower-case name.
    headers: Mapping[str, str]
    # Those that the host's robots.txt names.
    sitemaps: tuple[str, ...] = ()


class Fetcher:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    async def fetch(
        self,
        url: str,
        visitor: Visitor,
        *,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Answer:
        """Returns an answer of status 200 or 304, and raises `FetchFailure` for all else."""
        try:
            sent = {name: value.encode("latin-1") for name, value in (headers or {}).items()}
            request = Request(url, method=method, headers=sent, body=body)
            request.meta["visitor"] = visitor
            response = await self._crawler.engine.download_async(request)
        except IgnoreRequest as error:
            if "redirections" in str(error):
                raise FetchFailure("unreachable", "it redirects without end") from error
            raise FetchFailure("too_large", "it unpacks to more than the size limit") from error
        except FetchFailure:
            raise
        except Exception as error:  # Each decompressor and parser has errors of its own.
            raise FetchFailure("unreachable", f"the answer is malformed ({error})") from error

        reason = f"the server answered {response.status}"
        if response.status in REFUSALS:
            raise FetchFailure("blocked", reason)
        if self._crawler.settings["IS_BLOCK_PAGE"](response.body):
            raise FetchFailure("blocked", "the server answered with a block page")
        if response.status not in (OK, NOT_MODIFIED):
            raise FetchFailure("gone" if response.status in GONE else "unreachable", reason)
        received = {
            name.decode("latin-1").lower(): values[-1].decode("latin-1")
            for name, values in response.headers.items()
            if values
        }
        sitemaps = tuple((response.request or request).meta.get("sitemaps", ()))
        return Answer(response.url, response.status, response.body, received, sitemaps)


class _Host(Spider):
    """Keeps the engine open while the work lasts. The work chooses its own requests."""

    name = "munibudget"
    opened: asyncio.Event
    done: asyncio.Event

    async def start(self) -> AsyncIterator[Any]:
        self.opened.set()
        await self.done.wait()
        return
        yield


@asynccontextmanager
async def open_fetcher(
    limits: Limits, guard: Guard, is_block_page: Callable[[bytes], bool]
) -> AsyncIterator[Fetcher]:
    # Failures reach the caller, who reports them. Scrapy's log would only repeat them.
    logging.getLogger("scrapy").setLevel(logging.CRITICAL)
    runner = AsyncCrawlerRunner(_scrapy_settings(limits))
    crawler = runner.create_crawler(_Host)
    # Set here, since the runner would copy them.
    crawler.settings.setdict({"LIMITS": limits, "GUARD": guard, "IS_BLOCK_PAGE": is_block_page})
    opened, done = asyncio.Event(), asyncio.Event()
    engine = runner.crawl(crawler, opened=opened, done=done)
    engine.add_done_callback(lambda _: opened.set())
    await opened.wait()
    if engine.done():
        engine.result()
    try:
        yield Fetcher(crawler)
    finally:
        done.set()
        await runner.stop()
        await engine


def _scrapy_settings(limits: Limits) -> dict[str, Any]:
    return {
        "TWISTED_REACTOR_ENABLED": False,
        # Only what is named here runs: no consoles, no proxies, and no file: or ftp: addresses.
        "EXTENSIONS_BASE": {},
        "SPIDER_MIDDLEWARES_BASE": {},
        "DOWNLOAD_HANDLERS_BASE": {},
        "DOWNLOAD_HANDLERS": {"http": GuardedHandler, "https": GuardedHandler},
        "DOWNLOADER_MIDDLEWARES_BASE": {},
        "DOWNLOADER_MIDDLEWARES": {
            Robots: 100,
            DefaultHeadersMiddleware: 400,
            RetryMiddleware: 550,
            Backoff: 560,
            HttpCompressionMiddleware: 590,
            RedirectMiddleware: 600,
            Cookies: 700,
        },
        "DEFAULT_REQUEST_HEADERS": {
            "User-Agent": user_agent(),
            "Accept": "*/*",
            "Accept-Language": "he, ar;q=0.8, en;q=0.5",
        },
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY": limits.delay_seconds,
        "DOWNLOAD_DELAY_JITTER": 0,
        "RETRY_TIMES": limits.retries,
        "RETRY_EXCEPTIONS": [PassingFailure],
        "REDIRECT_MAX_TIMES": MAX_REDIRECTS,
    }

"""Manners that Scrapy's own middlewares lack. Each sees every hop of a redirect."""

import asyncio
from asyncio import sleep
from typing import Self
from urllib.parse import urljoin, urlsplit

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.http.cookies import CookieJar

from extract.http.manners import (
    BUSY,
    MAX_WAIT_SECONDS,
    ROBOTS_NAME,
    TOO_MANY_REQUESTS,
    seconds_asked,
)
from extract.scrape.net.failure import FetchFailure
from extract.scrape.settings import Limits

MAX_ROBOTS_BYTES = 512_000


class _Middleware:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.limits: Limits = crawler.settings["LIMITS"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class Robots(_Middleware):
    """As RFC 9309 asks, and unlike Scrapy's: a robots.txt that fails to load forbids all."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._rules: dict[tuple[str, frozenset[str]], asyncio.Task[Protego]] = {}

    async def process_request(self, request: Request) -> None:
        # Scrapy would keep the first host's slot through a redirect.
        request.meta["download_slot"] = urlsplit(request.url).netloc
        if request.meta.get("is_robots") or not request.meta["visitor"].is_crawler:
            return
        key = urljoin(request.url, "/robots.txt"), request.meta["visitor"].trusted
        if key not in self._rules:
            self._rules[key] = asyncio.create_task(self._load(key[0], request))
        rules = await self._rules[key]
        request.meta["sitemaps"] = list(rules.sitemaps)
        if not rules.can_fetch(request.url, ROBOTS_NAME):
            raise FetchFailure("robots", "robots.txt forbids it")
        delay = rules.crawl_delay(ROBOTS_NAME) or 0
        if delay > MAX_WAIT_SECONDS:
            raise FetchFailure("robots", f"robots.txt asks for {delay:g} seconds a request")
        if delay > self.limits.delay_seconds:
            self._slow_down(request.meta["download_slot"], delay)

    async def _load(self, url: str, request: Request) -> Protego:
        meta = {"is_robots": True, "visitor": request.meta["visitor"]}
        try:
            response = await self.crawler.engine.download_async(Request(url, meta=meta))
        except IgnoreRequest:  # Endless redirects count as no robots.txt.
            return Protego.parse("")
        reason = f"the server answered {response.status} for robots.txt"
        if response.status == TOO_MANY_REQUESTS:
            raise FetchFailure("blocked", reason)
        if response.status >= 500:
            is_refusal = self.crawler.settings["IS_BLOCK_PAGE"](response.body)
            raise FetchFailure("blocked" if is_refusal else "unreachable", reason)
        text = response.body[:MAX_ROBOTS_BYTES] if response.status == 200 else b""
        return Protego.parse(text.decode("utf-8-sig", "replace"))

    def _slow_down(self, host: str, delay: float) -> None:
        downloader = self.crawler.engine.downloader
        downloader.per_slot_settings[host] = {"delay": delay}
        if host in downloader.slots:
            downloader.slots[host].delay = delay


class Backoff(_Middleware):
    """Scrapy retries at once. This waits first: as the server asks, or longer each time."""

    async def process_request(self, request: Request) -> None:
        tries = request.meta.get("retry_times", 0)
        if tries > request.meta.get("waited_for_try", 0):
            request.meta["waited_for_try"] = tries
            own_wait = self.limits.backoff_seconds * 2 ** (tries - 1)
            await sleep(max(own_wait, request.meta.pop("retry_after", 0)))

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status in BUSY:
            wait = seconds_asked((response.headers.get("Retry-After") or b"").decode("latin-1"))
            request.meta["retry_after"] = wait
            request.meta["dont_retry"] = wait > MAX_WAIT_SECONDS
        return response


class Cookies(_Middleware):
    """Scrapy's downloads the public suffix list when it first meets a cookie's domain."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._jar = CookieJar()

    def process_request(self, request: Request) -> None:
        request.headers.pop("Cookie", None)
        self._jar.add_cookie_header(request)

    def process_response(self, request: Request, response: Response) -> Response:
        self._jar.extract_cookies(response, request)
        return response

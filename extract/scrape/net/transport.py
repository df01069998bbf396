"""The download handler: one request to a checked address, within limits on time and size."""

import asyncio
import ssl
from dataclasses import dataclass
from functools import cache

import httpx
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response

from extract.scrape.net.failure import FetchFailure, PassingFailure
from extract.scrape.net.guard import Guard
from extract.scrape.settings import Limits
from extract.store.limits import MEGABYTE


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


@dataclass
class Visitor:
    """One site's crawl, as its requests carry it through redirects and retries."""

    trusted: frozenset[str]
    is_crawler: bool = True
    received_bytes: int = 0


class GuardedHandler(BaseDownloadHandler):
    """Scrapy's own handlers look the name up again, which may then lead somewhere else."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._limits: Limits = crawler.settings["LIMITS"]
        self._guard: Guard = crawler.settings["GUARD"]
        # A pool for each name, since a connection's certificate vouches for that name alone.
        self._pools: dict[str, httpx.AsyncHTTPTransport] = {}

    async def download_request(self, request: Request) -> Response:
        limits = self._limits
        try:
            async with asyncio.timeout(limits.answer_seconds):
                answer = await self._send(request)
                try:
                    body = await self._read(request, answer)
                finally:
                    await answer.aclose()
        except TimeoutError as error:
            reason = f"the answer took more than {limits.answer_seconds:g} seconds"
            raise FetchFailure("too_slow", reason) from error
        except httpx.TimeoutException as error:
            reason = f"the server was silent for {limits.silence_seconds:g} seconds"
            raise PassingFailure("unreachable", reason) from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            reason = f"the connection failed ({error or type(error).__name__})"
            raise PassingFailure("unreachable", reason) from error
        headers = Headers()
        for name, value in answer.headers.raw:
            headers.appendlist(name, value)
        return Response(request.url, status=answer.status_code, headers=headers, body=body)

    async def _send(self, request: Request) -> httpx.Response:
        url = httpx.URL(request.url)
        host = url.raw_host.decode()
        if host not in self._pools:
            self._pools[host] = httpx.AsyncHTTPTransport(verify=_certificates())
        headers = [(name, value) for name, values in request.headers.items() for value in values]
        failure = httpx.ConnectError("the name has no address")
        for address in await self._guard.addresses(request.url, request.meta["visitor"].trusted):
            pinned = httpx.Request(
                request.method,
                url.copy_with(host=address),
                headers=[(b"Host", url.netloc), *headers],
                content=request.body,
                extensions={
                    "sni_hostname": host,
                    "timeout": httpx.Timeout(self._limits.silence_seconds).as_dict(),
                },
            )
            try:
                return await self._pools[host].handle_async_request(pinned)
            except httpx.ConnectError as error:
                failure = error
        raise failure

    async def _read(self, request: Request, answer: httpx.Response) -> bytes:
        is_page = "html" in answer.headers.get("content-type", "")
        limit = self._limits.page_bytes if is_page else self._limits.file_bytes
        request.meta["download_maxsize"] = limit  # For the middleware that decompresses.
        too_large = FetchFailure("too_large", f"it is larger than {limit / MEGABYTE:g} MB")
        declared = answer.headers.get("content-length", "")
        if request.method != "HEAD" and declared.isdecimal() and float(declared) > limit:
            raise too_large
        body = bytearray()
        async for chunk in answer.aiter_raw():
            body += chunk
            request.meta["visitor"].received_bytes += len(chunk)
            if len(body) > limit:
                raise too_large
        return bytes(body)

    async def close(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()

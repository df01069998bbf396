"""Running a page's scripts in Chromium, which has no network of its own.

Each request of the page is answered by our fetcher, so the guard, robots.txt and the rate hold.
"""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from playwright.async_api import Browser as Chromium
from playwright.async_api import Error, Playwright, Route, async_playwright

from extract.errors import UserError
from extract.http.manners import user_agent
from extract.run.reporting import Reporter
from extract.scrape import urls
from extract.scrape.net.failure import FetchFailure
from extract.scrape.pages import Page, is_block_page, read_page
from extract.scrape.settings import Limits
from extract.scrape.visit import Content, Visit

MAX_REQUESTS_A_PAGE = 100
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_DATA_REQUESTS = ("xhr", "fetch")
_HEADERS_PASSED_ON = ("accept", "content-type", "x-requested-with")


@dataclass
class _Rendering:
    content: Content
    visit: Visit
    requests: int = 0
    lacks: str = ""

    async def answer(self, route: Route) -> None:
        with suppress(Error):  # The page was closed meanwhile.
            try:
                await self._answer(route)
            except FetchFailure as failure:
                # Another host's script is most often a counter or a widget.
                is_own = urls.is_within(route.request.url, urls.site_of(self.content.url))
                if is_own or route.request.resource_type in _DATA_REQUESTS:
                    self.lacks = f"{route.request.url[:200]}: {failure.reason}"
                await route.abort()

    async def _answer(self, route: Route) -> None:
        request, url = route.request, urls.clean_url(route.request.url)
        self.requests += 1
        if self.requests == 1:
            await route.fulfill(body=self.content.body, content_type=self._page_type())
            return
        # Frames and navigations are the crawl's to follow.
        is_needed = request.resource_type in ("script", *_DATA_REQUESTS)
        if url is None or not is_needed or urls.is_social(url):
            self.requests -= 1
            await route.fulfill(status=204)
            return
        if self.requests > MAX_REQUESTS_A_PAGE:
            raise FetchFailure("limit", f"more than {MAX_REQUESTS_A_PAGE} requests")
        answer = self.visit.scripts.get(url) or await self.visit.fetcher.fetch(
            url,
            self.visit.visitor,
            method=request.method,
            headers={k: v for k, v in request.headers.items() if k in _HEADERS_PASSED_ON},
            body=request.post_data_buffer,
        )
        if request.resource_type == "script":
            self.visit.scripts[url] = answer
        names = ("content-type", "access-control-allow-origin")
        headers = {name: answer.headers[name] for name in names if name in answer.headers}
        await route.fulfill(body=answer.body, headers=headers)

    def _page_type(self) -> str:
        is_utf8 = self.content.body.decode(errors="ignore").encode() == self.content.body
        return "text/html; charset=utf-8" if is_utf8 else self.content.content_type or "text/html"


class Browser:
    def __init__(self, chromium: Chromium, limits: Limits) -> None:
        self._chromium, self._limits = chromium, limits

    async def render(self, content: Content, visit: Visit) -> Page:
        rendering = _Rendering(content, visit)
        seconds = self._limits.answer_seconds
        try:
            context = await self._chromium.new_context(
                user_agent=user_agent(), service_workers="block", accept_downloads=False
            )
            try:
                async with asyncio.timeout(seconds):
                    await context.route("**/*", rendering.answer)
                    await context.route_web_socket("**/*", lambda socket: socket.close())
                    tab = await context.new_page()
                    await tab.goto(content.url, wait_until="networkidle", timeout=0)
                    markup = (await tab.content()).encode(errors="replace")
            finally:
                await context.close()
        except TimeoutError as error:
            raise FetchFailure("too_slow", f"its scripts ran for {seconds:g} seconds") from error
        except Error as error:
            reason = f"the browser failed ({error.message.splitlines()[0]})"
            raise FetchFailure("script", reason) from error
        if len(markup) > self._limits.page_bytes:
            raise FetchFailure("too_large", "its scripts make it larger than a page may be")
        if is_block_page(markup):
            raise FetchFailure("blocked", "its scripts show a block page")
        page = read_page(content.url, markup)
        page.is_rendered, page.lacks = True, rendering.lacks
        return page


@asynccontextmanager
async def open_browser(limits: Limits, reporter: Reporter) -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        try:
            chromium = await _launch(playwright, reporter)
        except Error as error:
            raise UserError(
                f"Chromium did not start: {error.message.splitlines()[0]}\nInstall your system's "
                "chromium, run `playwright install chromium`, or set MUNIBUDGET_CHROMIUM to it."
            ) from error
        try:
            yield Browser(chromium, limits)
        finally:
            await chromium.close()


async def _launch(playwright: Playwright, reporter: Reporter) -> Chromium:
    found = (os.environ.get("MUNIBUDGET_CHROMIUM"), *map(shutil.which, _PROGRAMS))
    program = next(filter(None, found), None)
    with suppress(Error):
        return await playwright.chromium.launch(
            executable_path=program, args=_NO_NETWORK, chromium_sandbox=True
        )
    chromium = await playwright.chromium.launch(executable_path=program, args=_NO_NETWORK)
    reporter.notice("Chromium's sandbox is not available here, so pages run without it.")
    return chromium

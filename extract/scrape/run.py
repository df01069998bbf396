"""A run of `scrape`: several sites at once, each saved as it goes, so that a kill loses little."""

import asyncio
import fcntl
import hashlib
import secrets
import time
import traceback
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import astuple, dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from extract.errors import UserError
from extract.http import drive
from extract.run.reporting import Reporter
from extract.scrape import results, urls
from extract.scrape.crawl import SiteCrawl
from extract.scrape.files import Shelf
from extract.scrape.glimpse import Glimpser
from extract.scrape.listing import names_of_authorities
from extract.scrape.net.failure import FetchFailure
from extract.scrape.net.fetcher import Fetcher, open_fetcher
from extract.scrape.net.guard import Guard
from extract.scrape.net.transport import Visitor
from extract.scrape.page_store import PageStore
from extract.scrape.pages import is_block_page
from extract.scrape.records import Crawl, Outcome, Site, SiteRecord, now, record_path, site_records
from extract.scrape.services import wikidata_sites
from extract.scrape.settings import Limits
from extract.scrape.sites import known_sites
from extract.scrape.visit import Visit
from extract.store.atomic import Stored
from extract.store.data_dir import DataDir

if TYPE_CHECKING:
    from extract.scrape.browser import Browser

# After this long, what a stopped run saw is too old to stand for the site.
MAX_RESUME_SECONDS = 3 * 86_400


@dataclass(frozen=True)
class Order:
    # With none, every authority.
    muni_ids: tuple[int, ...] = ()
    site: str | None = None
    years: tuple[int, ...] = ()
    limits: Limits = field(default_factory=Limits)
    use_browser: bool = False
    restart: bool = False

    def key(self) -> str:
        """The same for the same command, which is the one that may resume."""
        limits = [float(each) for each in astuple(self.limits)]
        asked = sorted(self.muni_ids), self.site, sorted(self.years), limits, self.use_browser
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:16]


class UnfinishedRun(Stored):
    id: str = ""
    started: float = 0


def crawl_sites(
    data: DataDir, order: Order, reporter: Reporter, guard: Guard | None = None
) -> dict[int, SiteRecord]:
    """Returns the records of the authorities that were asked for."""
    named_site = _checked_site(order)
    with _sole_crawler(data):
        results.records_of_others(data)  # A broken manifest is better refused now than at the end.
        records = dict(site_records(data))
        sites = known_sites(data, records)
        muni_ids = list(
            dict.fromkeys(order.muni_ids or sorted({*names_of_authorities(data), *sites}))
        )
        for muni_id in muni_ids:
            record = records.setdefault(muni_id, SiteRecord())
            if named_site:
                record.named_site, sites[muni_id] = named_site, Site(url=named_site, source="named")
        marker = data.crawls / "unfinished" / f"{order.key()}.json"
        unfinished = _run_for(order, UnfinishedRun.load(marker), reporter)
        unfinished.save(marker)
        run = _Run(data, order, reporter, unfinished.id, records, sites)
        try:
            asyncio.run(run.crawl(muni_ids, guard or Guard()))
        finally:
            results.write_manifest(data, records)
            results.write_report(data, records)
        marker.unlink()
    return {muni_id: records[muni_id] for muni_id in muni_ids}


def _checked_site(order: Order) -> str | None:
    if order.use_browser and find_spec("playwright") is None:
        raise UserError("--browser needs the browser extra: pip install 'munibudget[browser]'")
    if order.site is None:
        return None
    if len(set(order.muni_ids)) != 1:
        raise UserError(
            "--site needs one --muni, to say whose site it is. For many, use sites.csv."
        )
    if (url := urls.typed_url(order.site)) is None:
        raise UserError(f"--site {order.site} is not a web address like https://example.org/.")
    return url


def _run_for(order: Order, stopped: UnfinishedRun, reporter: Reporter) -> UnfinishedRun:
    is_recent = time.time() - stopped.started < MAX_RESUME_SECONDS
    if is_recent and not order.restart:
        reporter.notice("Resuming the crawl that was stopped. --restart begins it anew.")
        return stopped
    return UnfinishedRun(id=secrets.token_hex(8), started=time.time())


@contextmanager
def _sole_crawler(data: DataDir) -> Iterator[None]:
    """A lock of its own, so that builds need not wait for a crawl of some hours."""
    try:
        data.crawls.mkdir(parents=True, exist_ok=True)
        with (data.crawls / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
    except BlockingIOError as error:
        raise UserError(f"Another scrape is running in {data.root}. Wait for it.") from error
    except OSError as error:
        raise UserError(
            f"Cannot write in {data.root}: {error}. Mend that, and scrape again to resume."
        ) from error


@dataclass
class _Run:
    data: DataDir
    order: Order
    reporter: Reporter
    id: str
    records: dict[int, SiteRecord]
    sites: dict[int, Site]
    _why_no_site: str = "neither the seed nor Wikidata names one"

    async def crawl(self, muni_ids: list[int], guard: Guard) -> None:
        limits, browser = self.order.limits, None
        due = [muni_id for muni_id in muni_ids if not self._is_done(muni_id)]
        waiting = iter(due)
        self.reporter.begin("Crawling", len(due))
        async with AsyncExitStack() as stack:
            fetcher = await stack.enter_async_context(open_fetcher(limits, guard, is_block_page))
            glimpser = stack.enter_context(closing(Glimpser(self.data.logs / "workers.log")))
            if self.order.use_browser:
                from extract.scrape.browser import open_browser

                browser = await stack.enter_async_context(open_browser(limits, self.reporter))
            await self._look_up([each for each in due if each not in self.sites], fetcher)

            async def work() -> None:
                for muni_id in waiting:
                    record = self.records[muni_id]
                    record.crawl = await self._crawl_one(muni_id, fetcher, glimpser, browser)
                    record.save(record_path(self.data, muni_id))
                    if record.crawl.new_files:
                        results.write_manifest(self.data, self.records)
                    self.reporter.advance()

            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(limits.sites_at_once):
                        group.create_task(work())
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    def _is_done(self, muni_id: int) -> bool:
        crawl, site = self.records[muni_id].crawl, self.sites.get(muni_id)
        return crawl is not None and crawl.run == self.id and site in (None, crawl.site)

    async def _look_up(self, muni_ids: list[int], fetcher: Fetcher) -> None:
        if not muni_ids:
            return
        found = {}
        try:
            found = await wikidata_sites(fetcher)
        except FetchFailure as failure:
            self._why_no_site = f"the seed names none, and Wikidata failed: {failure.reason}"
        for muni_id in muni_ids:
            earlier = self.records[muni_id].crawl
            if muni_id in found:
                self.sites[muni_id] = Site(url=found[muni_id], source="wikidata")
            elif earlier and earlier.site and earlier.site.source == "wikidata":
                self.sites[muni_id] = earlier.site

    async def _crawl_one(
        self, muni_id: int, fetcher: Fetcher, glimpser: Glimpser, browser: "Browser | None"
    ) -> Crawl:
        site = self.sites.get(muni_id)

        def ended(outcome: Outcome, reason: str) -> Crawl:
            return Crawl(run=self.id, site=site, finished_at=now(), outcome=outcome, reason=reason)

        if site is None:
            return ended("no_site", f"{self._why_no_site}. Give --site, or a line in sites.csv")
        named = [drive.stand_in(), site.url if site.source in ("named", "override") else ""]
        visitor = Visitor(frozenset(urlsplit(url).netloc for url in named if url))
        pages = PageStore(self.data.crawls / "pages" / str(muni_id))
        crawl = SiteCrawl(
            site,
            Visit(fetcher, visitor, pages, self.id),
            Shelf(self.data, muni_id, self.records[muni_id], glimpser, self.id),
            self.order.limits,
            self.order.years,
            {urls.site_of(other.url) for other in self.sites.values()},
            browser,
        )
        try:
            return await crawl.run()
        except (OSError, UserError):
            raise
        except Exception as error:  # One strange site must not cost the others their crawl.
            self.data.logs.mkdir(exist_ok=True)
            with (self.data.logs / "scrape.log").open("a", errors="replace") as log:
                traceback.print_exc(file=log)
            return ended("cut_short", f"munibudget failed: {error!r}. See logs/scrape.log")

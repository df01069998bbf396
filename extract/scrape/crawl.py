"""One site's crawl: follow the most promising link until nothing promising is left."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from extract.scrape import urls
from extract.scrape.coverage import FLIP_BOOK, Evidence, names_the_budget
from extract.scrape.files import Shelf
from extract.scrape.frontier import Frontier
from extract.scrape.leads import Lead, Promise, lead_for, leads_on, start_at
from extract.scrape.links import Link
from extract.scrape.net.failure import FetchFailure
from extract.scrape.pages import Page, is_markup, read_page
from extract.scrape.records import BUDGET_KINDS, Crawl, FoundFile, Site, now
from extract.scrape.settings import Limits
from extract.scrape.sitemaps import listed_addresses
from extract.scrape.visit import Content, Visit
from extract.scrape.wording import signals, strange_words
from extract.store.limits import MEGABYTE

if TYPE_CHECKING:
    from extract.scrape.browser import Browser

# A site that refuses or fails this often in a row is left alone.
MAX_FAILURES_IN_A_ROW = 5


@dataclass
class SiteCrawl:
    site: Site
    visit: Visit
    shelf: Shelf
    limits: Limits
    years: Collection[int]
    # Other authorities' sites, whose budgets must not be taken for this one's.
    foreign_sites: Collection[str]
    browser: "Browser | None"
    _evidence: Evidence = field(default_factory=Evidence)
    _counts: Counter[str] = field(default_factory=Counter)
    _pages_read: set[str] = field(default_factory=set)
    _home: Page | None = None
    _sitemaps: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        self._frontier = Frontier(self.limits.depth)
        self._own_sites = {urls.site_of(self.site.url)}

    async def run(self) -> Crawl:
        self._frontier.add(start_at(self.site.url))
        while lead := await self._next_lead():
            if limit := self._limit_against(lead):
                self._evidence.missed(lead, "limit", limit)
                continue
            try:
                await self._follow(lead)
                self._counts["failures"] = 0
            except FetchFailure as failure:
                self._counts["files" if lead.is_file else "pages"] += failure.cause != "robots"
                self._counts["failures"] += failure.cause in ("blocked", "unreachable")
                # A sitemap is often stale, and the site's own pages do not offer that link.
                if failure.cause != "gone" or lead.page_url or lead.is_start:
                    self._evidence.missed(lead, failure.cause, failure.reason)
        for lead, reason in self._frontier.passed_over():
            self._evidence.missed(lead, "limit", reason)
        return self._conclude()

    async def _next_lead(self) -> Lead | None:
        if self._frontier.best_promise() < Promise.DISCLOSURE:
            await self._read_sitemaps()
        has_budgets = self._evidence.budget_pages and self._counts["budgets"]
        if has_budgets and self._frontier.best_promise() < Promise.DISCLOSURE:
            return None
        return self._frontier.take()

    def _limit_against(self, lead: Lead) -> str | None:
        limits = self.limits
        if self._counts["failures"] >= MAX_FAILURES_IN_A_ROW:
            return f"the crawl stopped after {MAX_FAILURES_IN_A_ROW} failures in a row"
        if self.visit.visitor.received_bytes >= limits.site_bytes:
            return f"the limit of {limits.site_bytes / MEGABYTE:g} MB a site was reached"
        kind, limit = ("files", limits.files) if lead.is_file else ("pages", limits.pages)
        return f"the limit of {limit} {kind} was reached" if self._counts[kind] >= limit else None

    async def _follow(self, lead: Lead) -> None:
        if urls.is_flip_book(lead.url):
            raise FetchFailure("viewer", FLIP_BOOK)
        held = self.shelf.held(lead.url)
        if held and (lead.is_file or held.glimpse.file_type != "html"):
            content = await self.visit.get_again(lead.fetch_url, held)
            if content is None:
                self._saw_file(lead, self.shelf.confirm(held, lead))
                return
        else:
            content = await self.visit.get(lead.fetch_url)
        if not is_markup(content.body, content.content_type):
            await self._keep(lead, content)
            return

        page = read_page(content.url, content.body, content.content_type)
        if page.holds_figures and lead.is_file:  # Many a workbook is a web page within.
            await self._keep(lead, content)
        elif lead.is_file:
            self._look_through_viewer(lead, page)
        elif self._is_new(lead, page):
            if lead.is_start:
                self._own_sites.add(urls.site_of(page.url))
                self._home, self._sitemaps = page, content.sitemaps
            self._read(lead, await self._rendered(lead, page, content))
            verdict = lead.verdict
            if page.holds_figures and verdict.kind in BUDGET_KINDS and verdict.year_is_stated:
                await self._keep(lead, content)

    def _is_new(self, lead: Lead, page: Page) -> bool:
        """Raises for an error page sent with status 200, or the first page sent in its place."""
        home = self._home
        is_home = home and page.links and (page.title, page.links) == (home.title, home.links)
        is_misled = is_home and lead.promise == Promise.BUDGET and not lead.is_paging
        if page.is_missing or (is_misled and page.url not in self._evidence.budget_pages):
            raise FetchFailure("gone", "the server answered with another page")
        self._counts["pages"] += 1
        self._frontier.mark_taken(page.url)
        return page.url not in self._pages_read

    async def _rendered(self, lead: Lead, page: Page, content: Content) -> Page:
        is_worth_it = page.is_shell or names_the_budget(page) or lead.promise >= Promise.FINANCE
        if self.browser is None or not (page.has_scripts and is_worth_it):
            return page
        return await self.browser.render(content, self.visit)

    def _read(self, arrival: Lead, page: Page) -> None:
        self._pages_read.add(page.url)
        leads = [lead for lead in leads_on(page, arrival) if self._may_follow(lead)]
        if arrival.is_start and len(page.links) == len(leads) == 1 and leads[0].is_embedded:
            leads = [replace(leads[0], is_start=True, promise=Promise.BUDGET)]  # The site moved.
        self._evidence.saw_page(arrival, page, leads)
        for lead in leads:
            self._add(lead)

    def _look_through_viewer(self, arrival: Lead, page: Page) -> None:
        """A file's address gave a page: a viewer that leads to the file, or else an error."""
        links = [
            link for link in page.links if link.is_embedded or "download" in signals(link.text)
        ]
        labels = (*arrival.clues.own, *arrival.clues.around)
        found = (lead_for(link, labels, arrival, page.url) for link in links if not link.in_menu)
        leads = [lead for lead in found if lead and lead.is_file and lead.url != arrival.url]
        if page.is_flip_book and not leads:
            raise FetchFailure("viewer", FLIP_BOOK)
        if len({lead.url for lead in leads}) != 1 or page.is_missing:
            raise FetchFailure("gone", "the server sent a web page in place of the file")
        self._counts["pages"] += 1
        file = leads[0]
        self._add(replace(arrival, url=file.url, fetch_url=file.fetch_url, depth=file.depth))

    def _may_follow(self, lead: Lead) -> bool:
        """Off the site go only budget links, and from there only to files and year folders."""
        if self._is_own(lead.url):
            return True
        if any(urls.is_within(lead.url, site) for site in self.foreign_sites):
            return False
        if lead.is_file or lead.is_shared:
            return True
        if self._is_own(lead.page_url):
            return lead.promise == Promise.BUDGET or lead.is_embedded
        is_near = urls.site_of(lead.url) == urls.site_of(lead.page_url)
        return is_near and lead.promise == Promise.BUDGET and not strange_words(lead.clues.own[0])

    def _is_own(self, url: str) -> bool:
        return any(urls.is_within(url, site) for site in self._own_sites)

    def _add(self, lead: Lead) -> None:
        verdict = lead.verdict
        if lead.is_file and verdict.year_is_labelled and not self._is_asked(verdict.year):
            self._counts["budgets"] += verdict.kind in BUDGET_KINDS
        else:
            self._frontier.add(lead)

    def _is_asked(self, year: int | None) -> bool:
        return not self.years or year in self.years

    async def _read_sitemaps(self) -> None:
        """Once, and only after the site's own links, which say more than a bare address."""
        named, self._sitemaps = self._sitemaps, None
        if named is None or self._home is None or self._limit_against(start_at(self._home.url)):
            return
        start = start_at(self._home.url)
        async for address, title in listed_addresses(self.visit, start.url, named):
            url = urls.clean_url(address)
            lead = (
                lead_for(Link(url=url, text=title), (), start, "")
                if url and self._is_own(url)
                else None
            )
            if lead and lead.promise >= Promise.DISCLOSURE:
                self._add(lead)

    async def _keep(self, lead: Lead, content: Content) -> None:
        known = {file.sha256 for file in self.shelf.record.files}
        file = await self.shelf.add(lead, content)
        self._counts["new"] += file.sha256 not in known
        self._saw_file(lead, file)

    def _saw_file(self, lead: Lead, file: FoundFile) -> None:
        self._counts["files"] += 1
        self._counts["budgets"] += file.kind in BUDGET_KINDS
        self._evidence.saw_file(lead, file)

    def _conclude(self) -> Crawl:
        record, run = self.shelf.record, self.visit.run
        outcome, reason = self._evidence.conclude(record, self.years)
        if outcome == "read":
            self.visit.pages.forget_unused()
            for file in record.files:
                if file.seen_in_run != run and self._is_asked(file.fiscal_year):
                    file.is_gone = True
        return Crawl(
            run=run,
            site=self.site,
            finished_at=now(),
            outcome=outcome,
            reason=reason,
            pages_read=len(self._pages_read),
            new_files=self._counts["new"],
            budget_pages=self._evidence.budget_pages,
            problems=self._evidence.problems(),
        )

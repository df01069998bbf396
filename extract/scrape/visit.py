"""Getting one address's content for one site, asking for no more than has changed."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from extract.http.names import suggested_name
from extract.scrape.net.failure import FetchFailure
from extract.scrape.net.fetcher import NOT_MODIFIED, Answer, Fetcher
from extract.scrape.net.transport import Visitor
from extract.scrape.page_store import PageStore, StoredPage
from extract.scrape.pages import is_markup
from extract.scrape.records import FoundFile, Validators

# With no ETag and no date, an equal length stands for "unchanged", though not for ever.
LENGTH_IS_TRUSTED_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Content:
    body: bytes
    validators: Validators
    content_type: str = ""
    # The name that the server suggests. It is a clue, and never part of a path.
    name: str = ""
    sitemaps: tuple[str, ...] = ()

    @property
    def url(self) -> str:
        return self.validators.final_url


@dataclass
class Visit:
    fetcher: Fetcher
    visitor: Visitor
    pages: PageStore
    run: str
    # What the browser has loaded, since a site's pages share their scripts.
    scripts: dict[str, Answer] = field(default_factory=dict)

    async def get(self, url: str, *, is_sitemap: bool = False) -> Content:
        """A page is stored. A file is left to the caller."""
        held = self.pages.get(url)
        if held is None:
            answer = await self._whole(url)
        elif held[0].run != self.run and (news := await self._if_changed(url, held[0].validators)):
            answer = news
        else:
            page, body = held
            self.pages.put(url, page.model_copy(update={"run": self.run}), body)
            return Content(body, page.validators, page.content_type, sitemaps=page.sitemaps)
        content = _content_of(answer)
        if is_sitemap or is_markup(content.body, content.content_type):
            page = StoredPage(
                run=self.run,
                validators=content.validators,
                content_type=content.content_type,
                sitemaps=content.sitemaps,
            )
            self.pages.put(url, page, content.body)
        return content

    async def get_again(self, url: str, held: FoundFile) -> Content | None:
        """None if the address still serves the file that is held."""
        if held.seen_in_run == self.run or await self._has_same_length(url, held):
            return None
        answer = await self._if_changed(url, held.validators)
        return _content_of(answer) if answer else None

    async def _whole(self, url: str) -> Answer:
        answer = await self.fetcher.fetch(url, self.visitor)
        if answer.status == NOT_MODIFIED:
            raise FetchFailure("unreachable", "the server answered 304 unasked")
        return answer

    async def _if_changed(self, url: str, known: Validators) -> Answer | None:
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        headers = {name: value for name, value in conditions.items() if value}
        if not headers:
            return await self._whole(url)
        answer = await self.fetcher.fetch(url, self.visitor, headers=headers)
        if answer.status != NOT_MODIFIED:
            return answer
        # A date says nothing of another file, to which the address may now redirect.
        return None if known.etag or answer.url == known.final_url else await self._whole(url)

    async def _has_same_length(self, url: str, held: FoundFile) -> bool:
        known = held.validators
        age = datetime.now(UTC) - datetime.fromisoformat(held.compared_at)
        if known.etag or known.last_modified or not known.length or age > LENGTH_IS_TRUSTED_FOR:
            return False
        with suppress(FetchFailure):  # Many servers refuse HEAD.
            return _validators(await self.fetcher.fetch(url, self.visitor, method="HEAD")) == known
        return False


def _validators(answer: Answer) -> Validators:
    length = answer.headers.get("content-length", "")
    return Validators(
        final_url=answer.url,
        etag=answer.headers.get("etag"),
        last_modified=answer.headers.get("last-modified"),
        length=int(length) if length.isdecimal() and len(length) < 16 else None,
    )


def _content_of(answer: Answer) -> Content:
    name = suggested_name(answer.headers.get("content-disposition", ""))
    content_type = answer.headers.get("content-type", "")
    return Content(answer.body, _validators(answer), content_type, name, answer.sitemaps)

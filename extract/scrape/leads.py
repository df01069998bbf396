"""Which of a page's links are worth following, and how soon."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from extract.http.drive import shared_on_drive
from extract.scrape import urls
from extract.scrape.judge import Clues, Verdict, judge_link, kind_in
from extract.scrape.links import Link
from extract.scrape.pages import Page
from extract.scrape.records import BUDGET_KINDS
from extract.scrape.wording import listed_parts, signals, strange_words, years_in

MAX_CLUES_AROUND = 8
# Room for the authority's own name, in a title such as "The budget of Rosh Pinna".
MAX_STRANGE_WORDS = 2
_PAGE_NUMBER = re.compile(r"\d{1,3}|[<>«»‹›]{1,2}")
_TITLE_BREAK = re.compile(r"\s[|:–—»-]\s")


class Promise(IntEnum):
    """An unread link of `BUDGET` promise may hide a budget, so it forbids `not_found`."""

    NONE = 0
    DIRECTORY = 1
    DISCLOSURE = 2
    FINANCE = 3
    BUDGET = 4


@dataclass(frozen=True)
class Lead:
    # As it was published, and where its content is. They differ for a shared Drive link.
    url: str
    fetch_url: str
    promise: Promise
    depth: int
    clues: Clues = Clues(("",))
    verdict: Verdict = Verdict()
    page_url: str = ""
    is_file: bool = False
    is_embedded: bool = False
    # A shared folder, which belongs to the page that links to it.
    is_shared: bool = False
    in_menu: bool = False
    # "Next", or a page's number.
    is_paging: bool = False
    is_start: bool = False


def start_at(url: str) -> Lead:
    shared = shared_on_drive(url)
    return Lead(url, shared.url if shared else url, Promise.BUDGET, depth=0, is_start=True)


def is_budget_label(text: str) -> bool:
    """ "Budget" or "Budgets and reports", and not a news item's "Council passes 2026 budget"."""
    return any(
        kind_in(part) in BUDGET_KINDS and len(strange_words(part)) <= MAX_STRANGE_WORDS
        for piece in _TITLE_BREAK.split(text)
        if len(years_in(piece)) != 1
        for part in listed_parts(piece)
    )


def page_labels(page: Page, arrival: Lead) -> tuple[str, ...]:
    """What a page is about: by its own title, else by the link that led to it."""
    labels = [page.headline, page.title, *arrival.clues.own]
    if arrival.promise == Promise.BUDGET and not any(map(kind_in, arrival.clues.own)):
        labels += arrival.clues.around  # A year's folder, a frame or a further page of a list.
    elif arrival.is_embedded:
        labels += arrival.clues.around
    return tuple(dict.fromkeys(filter(None, labels)))


def leads_on(page: Page, arrival: Lead) -> list[Lead]:
    labels = page_labels(page, arrival)
    found = (lead_for(link, labels, arrival, page.url) for link in page.links)
    leads = [lead for lead in found if lead and lead.url != page.url]
    # A further page that lists no file is no list of budgets, but a calendar or the like.
    if arrival.is_paging and not any(_is_listed(lead) for lead in leads):
        return [replace(lead, promise=Promise.NONE) if lead.is_paging else lead for lead in leads]
    return leads


def _is_listed(lead: Lead) -> bool:
    is_named = kind_in(lead.clues.own[0]) is not None and lead.verdict.year_is_stated
    return not lead.in_menu and (lead.is_file or is_named)


def lead_for(link: Link, labels: tuple[str, ...], arrival: Lead, page_url: str) -> Lead | None:
    """None for a link that cannot lead to a budget."""
    if urls.is_social(link.url):
        return None
    link = link.model_copy(update={"url": urls.without_viewer(link.url)})
    shared = shared_on_drive(link.url)
    is_file = not shared.is_folder if shared else urls.names_a_document(link.url)
    is_file = is_file or urls.is_flip_book(link.url)
    name = "" if shared else urls.name_in(link.url)
    # A menu is the same on every page, but tabs of years and page numbers belong to this one.
    in_menu = link.in_menu and not (_is_paging(link.text) or _is_a_year(link.text))
    around = link.headings if in_menu else [*link.headings, *labels]
    clues = Clues(
        own=(link.text, link.row, name),
        around=tuple(dict.fromkeys(around))[:MAX_CLUES_AROUND],
        folders=urls.folders_in(link.url),
    )
    verdict = judge_link(clues)
    if urls.names_an_image(link.url):
        is_file = True
        if kind_in(link.text) not in BUDGET_KINDS:
            return None
    elif urls.names_an_asset(link.url):
        return None

    if is_file:
        is_filed_as_budget = verdict.kind is None and "budget" in signals(clues.folders)
        is_wanted = verdict.kind not in (None, "other") or is_filed_as_budget
        promise = Promise.BUDGET if is_wanted else None
    else:
        promise = _promise_of_page(link, clues, verdict, arrival, is_shared=shared is not None)
    if promise is None:
        return None
    if verdict.kind in ("execution", "development"):
        promise = min(promise, Promise.FINANCE)
    is_paging = not is_file and _is_paging(link.text)
    # A frame is part of its page, and a list's further pages are as deep as its first.
    is_level = link.is_embedded and not arrival.is_embedded
    is_level = is_level or (is_paging and promise == Promise.BUDGET)
    return Lead(
        url=link.url,
        fetch_url=shared.url if shared else link.url,
        promise=promise,
        depth=arrival.depth + (not is_level),
        clues=clues,
        verdict=verdict,
        page_url=page_url,
        is_file=is_file,
        is_embedded=link.is_embedded,
        is_shared=shared is not None,
        in_menu=in_menu,
        is_paging=is_paging,
    )


def _is_a_year(text: str) -> bool:
    return bool(years_in(text)) and len(strange_words(text)) <= MAX_STRANGE_WORDS


def _is_paging(text: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(text)) or "next" in signals(text)


def _promise_of_page(
    link: Link, clues: Clues, verdict: Verdict, arrival: Lead, *, is_shared: bool
) -> Promise | None:
    found = signals(link.text) | signals(clues.own[2])
    if verdict.kind not in (None, "other"):
        is_named = "budget" in found or "development" in found or "execution_report" in found
        is_a_step = (
            link.is_embedded
            or is_shared
            or bool(found & {"older", "download", "income", "expense", "proposal", "updated"})
            or _is_paging(link.text)
            or _is_a_year(link.text)
            or (not link.text and bool(years_in(link.row) or kind_in(link.row)))
        )
        if is_named or is_a_step:
            return Promise.BUDGET
        # With no extension it may yet be a file, such as "Part A" under a year's heading.
        if not link.in_menu and any(map(years_in, (link.text, link.row, *link.headings[:1]))):
            return Promise.FINANCE
    if link.is_embedded:
        return max(min(arrival.promise, Promise.FINANCE), Promise.DIRECTORY)
    if found & {"minutes", "tender", "tax_order", "other_body"}:
        return None
    if "budget" in signals(clues.folders) or found & {"finance", "statements"}:
        return Promise.FINANCE
    if "disclosure" in found:
        return Promise.DISCLOSURE
    return Promise.DIRECTORY if "directory" in found else Promise.NONE

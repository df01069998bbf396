"""What one crawl has shown: its outcome, and the years that the budget page surely lacks."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from extract.scrape.judge import kind_in
from extract.scrape.leads import Lead, Promise, is_budget_label
from extract.scrape.net.failure import Cause
from extract.scrape.pages import Page
from extract.scrape.records import (
    BUDGET_KINDS,
    Absence,
    FoundFile,
    Outcome,
    Problem,
    SiteRecord,
    now,
)
from extract.scrape.wording import signals, years_in

# By precedence. A dead link is not among them: it only casts doubt on the year that it names.
OUTCOME_OF: dict[Cause, Outcome] = {
    "blocked": "blocked",
    "robots": "blocked",
    "private": "blocked",
    "unreachable": "unreachable",
    "too_large": "cut_short",
    "too_slow": "cut_short",
    "limit": "cut_short",
    "script": "needs_browser",
}
MAX_PROBLEMS = 50
FLIP_BOOK = "it is shown in a flip-book viewer, which offers no file"


def names_the_budget(page: Page) -> bool:
    return is_budget_label(page.headline) or is_budget_label(page.title)


@dataclass
class Evidence:
    budget_pages: list[str] = field(default_factory=list)
    # Years for which the site may offer a budget that we do not hold. None stands for any year.
    doubts: set[int | None] = field(default_factory=set)
    _gaps: list[tuple[Lead, Problem]] = field(default_factory=list)
    # Years that a budget page offers only through a button or a form.
    _behind_controls: dict[int, tuple[Lead, Problem]] = field(default_factory=dict)

    def missed(self, lead: Lead, cause: Cause, reason: str) -> None:
        hides_budget = lead.promise == Promise.BUDGET
        is_withheld = cause == "viewer" or (cause == "robots" and (lead.is_file or lead.is_shared))
        problem = Problem(
            url=lead.url,
            cause=cause,
            reason=reason,
            hides_budget=hides_budget,
            link_text=lead.clues.own[0],
            fiscal_year=lead.verdict.year if lead.verdict.year_is_stated else None,
            is_withheld=hides_budget and is_withheld,
        )
        self._gaps.append((lead, problem))
        if hides_budget:
            self.doubts.update(_years_of(lead) or [None])

    def saw_file(self, lead: Lead, file: FoundFile) -> None:
        if file.kind in BUDGET_KINDS:
            self.doubts.update([file.fiscal_year, *_years_of(lead)])
        elif file.kind in ("unclear", "unreadable"):
            self.missed(lead, "unreadable", file.reason)
        elif kind_in(lead.clues.own[0]) in BUDGET_KINDS:
            # The page says that it offers this year's budget, so it cannot be said to lack it.
            self.doubts.update(_years_of(lead))

    def saw_page(self, arrival: Lead, page: Page, leads: Sequence[Lead]) -> None:
        offers = [lead for lead in leads if lead.promise == Promise.BUDGET and not lead.in_menu]
        is_budget_page = names_the_budget(page) or _lists_budgets(arrival, offers)
        if is_budget_page:
            self.budget_pages.append(page.url)
        elif arrival.promise < Promise.BUDGET or arrival.is_start:
            if page.is_shell:
                self.missed(arrival, "script", "the page is empty until its scripts have run")
            return

        here = Lead(
            page.url, page.url, Promise.BUDGET, arrival.depth, arrival.clues, arrival.verdict
        )
        # A news item that mentions the budget is no list that a script has yet to fill.
        is_a_list = is_budget_page or page.is_shell or is_budget_label(arrival.clues.own[0])
        if page.is_flip_book and not offers:
            self.missed(here, "viewer", FLIP_BOOK)
        elif is_a_list and not offers and page.has_scripts and not page.is_rendered:
            self.missed(here, "script", "the page lists no budget until its scripts have run")
        elif page.lacks:
            self.missed(here, "script", f"its scripts could not load {page.lacks}")
        if page.is_cut:
            self.missed(here, "limit", "the page is too long to be read to its end")
        if page.holds_figures and not _years_of(here):
            self.missed(here, "unreadable", "the page holds figures of no one year")
        if not any(lead.is_file for lead in leads):
            self.doubts.update(_years_of(here))
        for label in page.controls:
            reason = f"“{label}” can only be clicked"
            if signals(label) & {"load_more", "older", "next"}:
                self.missed(Lead(page.url, page.url, Promise.BUDGET, 0), "script", reason)
            for year in years_in(label):
                problem = Problem(url=page.url, cause="script", reason=reason)
                self._behind_controls[year] = here, problem

    def conclude(self, record: SiteRecord, asked_years: Collection[int]) -> tuple[Outcome, str]:
        """Also brings the record's `not_found` up to date."""
        found = {file.fiscal_year for file in record.budgets()}
        for year, gap in self._behind_controls.items():
            self.doubts.add(year)
            if year not in found and (year in asked_years or not asked_years):
                self._gaps.append(gap)
        outcome, reason = self._outcome()
        if outcome == "read" and None not in self.doubts:
            absence = Absence(page_url=self.budget_pages[0], checked_at=now())
            record.not_found |= dict.fromkeys(asked_years or _years_since(found), absence)
        for known in (*found, *self.doubts):
            record.not_found.pop(known or 0, None)
        record.not_found = dict(sorted(record.not_found.items()))
        return outcome, reason

    def _outcome(self) -> tuple[Outcome, str]:
        """With the budget page in hand, only the links that may hide a budget matter."""
        gaps = [
            (lead, problem)
            for lead, problem in self._gaps
            if lead.promise == Promise.BUDGET or (not self.budget_pages and _matters(lead, problem))
        ]
        for cause, outcome in OUTCOME_OF.items():
            for _, problem in gaps:
                if problem.cause == cause:
                    return outcome, f"{problem.url}: {problem.reason}"
        for lead, problem in gaps:
            if lead.is_start and problem.cause == "gone":
                return "unreachable", f"{problem.url}: {problem.reason}"
        if not self.budget_pages:
            return "no_budget_page", "no page that lists the budgets was found"
        if None in self.doubts:
            return "read", "a link or file of unknown year may be any year's budget"
        return "read", ""

    def problems(self) -> list[Problem]:
        ranked = sorted(self._gaps, key=lambda gap: (-gap[0].promise, not gap[1].is_withheld))
        return [problem for _, problem in ranked[:MAX_PROBLEMS]]


def _matters(lead: Lead, problem: Problem) -> bool:
    """Every site has a search page that robots.txt forbids, and a broken link or two."""
    is_telling = lead.promise >= Promise.DIRECTORY and problem.cause != "gone"
    return is_telling or problem.cause in ("blocked", "limit")


def _years_of(lead: Lead) -> list[int]:
    """The years that a link may be of. A number in a name that says no more may be any id."""
    verdict, names = lead.verdict, lead.clues.own[2:]
    if verdict.year and verdict.year_basis in ("link", "heading"):
        return [year for year in (verdict.year, verdict.rival_year) if year]
    telling = [name for name in names if kind_in(name) or not lead.is_file]
    years = years_in(" ".join([*lead.clues.own[:2], *telling]))
    return list(range(years[0], years[-1] + 1)) if years else []


def _lists_budgets(arrival: Lead, offers: Sequence[Lead]) -> bool:
    """For a page whose own title does not say so. One file in a news item makes no list."""
    dated = [lead for lead in offers if lead.verdict.kind in BUDGET_KINDS and lead.verdict.year]
    labels = [arrival.clues.own[0], *(text for lead in dated for text in lead.clues.around)]
    years = {lead.verdict.year for lead in dated if lead.is_file}
    return len(years) > 1 or (bool(dated) and any(map(is_budget_label, labels)))


def _years_since(found: Iterable[int | None]) -> range:
    """A site is not expected to hold the years before its first budget, or next year's."""
    this_year = datetime.now(UTC).year
    return range(min([this_year, *filter(None, found)]), this_year + 1)

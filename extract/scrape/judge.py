"""What a file is, and for which year: from its link, then its headings, then its content."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from extract.annotate.years import title_year
from extract.scrape.records import BUDGET_KINDS, Glimpse, Kind, YearBasis
from extract.scrape.wording import listed_parts, signals, strange_words, years_in

NOT_BUDGETS = {
    "minutes": "minutes of a meeting",
    "tender": "a tender",
    "tax_order": "a tax order",
    "statements": "a financial statement",
    "register": "a list of suppliers, staff or the like",
    "other_body": "another body's budget, or a form",
}
# A document says what it is in its first lines. Later ones may mention anything.
MAX_TITLE_LINES, MAX_TITLE_WORDS = 8, 12
# An account of the regular budget: the fund 1, a chapter and a kind.
_ACCOUNT = re.compile(r"(?<!\d)1\d{6}[./-]?\d{3}(?!\d)")


@dataclass(frozen=True)
class Clues:
    # The link's text, its row and its file's name, in that order.
    own: tuple[str, ...]
    # Its headings, its page's title and the links that led there, nearest first.
    around: tuple[str, ...] = ()
    folders: str = ""


@dataclass(frozen=True)
class Verdict:
    # None when no clue speaks of it.
    kind: Kind | None = None
    reason: str = ""
    year: int | None = None
    year_basis: YearBasis | None = None
    # Another year than its heading's, in the file's name.
    rival_year: int | None = None
    # Only a heading gives the kind, and whether the link has words of its own beside it.
    is_inherited: bool = False
    names_something: bool = False

    @property
    def year_is_labelled(self) -> bool:
        """The page settles the year, whatever the document says."""
        return self.year_basis in ("link", "heading") and self.rival_year is None

    @property
    def year_is_stated(self) -> bool:
        return self.year_basis not in (None, "folder")


@lru_cache(maxsize=65536)
def kind_in(text: str, *, is_content: bool = False) -> Kind | None:
    found = signals(text)
    if "execution_report" in found and not found & (NOT_BUDGETS.keys() - {"statements"}):
        return "execution"
    if found & NOT_BUDGETS.keys():
        return "other"
    if "development" in found and ("regular" not in found or "irregular" in found):
        return "development"
    if "budget" not in found:
        return None
    # Inside a budget, "actual" is only the header of last year's column.
    if "actual" in found and not is_content:
        return "execution"
    return _version_in(text) or "regular"


def _version_in(text: str) -> Kind | None:
    found = signals(text)
    if "updated" in found:
        return "update"
    return "proposal" if "proposal" in found and "approved" not in found else None


@lru_cache(maxsize=65536)
def _is_mixed(text: str) -> bool:
    """It lists the budget beside something else, as "Budget and financial statements" does."""
    kinds = {kind_in(part) for part in listed_parts(text)}
    return kind_in(text) not in BUDGET_KINDS and bool(kinds & set(BUDGET_KINDS))


def _starts_with_the_budget(text: str) -> bool:
    """As "Budget 2024, as approved in minutes 12" does."""
    first_word = next(iter(text.split()), "")
    return "budget" in signals(first_word) and "other_body" not in signals(text)


def _reason(text: str, source: str) -> str:
    found = sorted(signals(text) & NOT_BUDGETS.keys())
    return f"{source} says “{text}”" + (f": {NOT_BUDGETS[found[0]]}" if found else "")


def judge_link(clues: Clues) -> Verdict:
    year, basis = _year_by_link(clues)
    named = _year_in_names(clues)
    rival = named if basis == "heading" and named != year else None
    return replace(_kind_by_link(clues), year=year, year_basis=basis, rival_year=rival)


def _kind_by_link(clues: Clues) -> Verdict:
    own = next((text for text in clues.own if kind_in(text)), None)
    heading = next((text for text in clues.around if kind_in(text)), None)
    heading_kind: Kind | None = None
    if heading:
        heading_kind = "unclear" if _is_mixed(heading) else kind_in(heading)
    if own is None:
        if heading is None:
            return Verdict()
        kind, reason = heading_kind, _reason(heading, "its heading")
        if kind in (*BUDGET_KINDS, "unclear") and "actual" in signals(" ".join(clues.own[:2])):
            kind = "execution"
    else:
        kind, reason = kind_in(own), _reason(own, "its link")
        if _is_mixed(own):
            kind = "regular" if kind == "development" else "unclear"
        elif kind == "other" and _starts_with_the_budget(own):
            kind = "unclear"
        elif kind in BUDGET_KINDS and heading and heading_kind not in (*BUDGET_KINDS, "unclear"):
            # "Budget 2024" under "Minutes" may be either. Under "Development" it is that.
            is_settled = heading_kind == "development" or "other_body" in signals(heading)
            is_regular = "regular" in signals(own) and heading_kind == "development"
            if not is_regular:
                kind = heading_kind if is_settled else "unclear"
                reason = _reason(heading, "its heading")
    if kind == "regular":
        kind = next(filter(None, map(_version_in, clues.own[:2])), kind)
    names_something = any(strange_words(text) for text in _labels(clues))
    return Verdict(kind, reason, is_inherited=own is None, names_something=names_something)


def _labels(clues: Clues) -> list[str]:
    """What a person wrote of the link. Some sites just repeat the file's name."""
    return [text for text in clues.own[:2] if text not in clues.own[2:]]


def _year_by_link(clues: Clues) -> tuple[int | None, YearBasis | None]:
    if years := next(filter(None, map(years_in, _labels(clues))), ()):
        return (years[0], "link") if len(years) == 1 else (None, None)
    if year := _first_sole_year(clues.around):
        return year, "heading"
    if year := _year_in_names(clues):
        return year, "name"
    # A month after the year, as in uploads/2023/12/, dates the upload.
    year = _first_sole_year([re.sub(r"\d{4}/[01]?\d(/|$)", " ", clues.folders)])
    return year, "folder" if year else None


def _year_in_names(clues: Clues) -> int | None:
    return _first_sole_year(sorted(clues.own[2:], key=lambda name: kind_in(name) is None))


def _first_sole_year(texts: Sequence[str]) -> int | None:
    return next((years[0] for years in map(years_in, texts) if len(years) == 1), None)


def judge_file(by_link: Verdict, glimpse: Glimpse) -> Verdict:
    if glimpse.error:
        return replace(by_link, kind="unreadable", reason=glimpse.error)
    verdict, year = by_link, year_inside(glimpse)
    # A heading may reach past its own files, so a document and its name together outweigh it.
    if year and (by_link.year_basis not in ("link", "heading") or year == by_link.rival_year):
        verdict = replace(by_link, year=year, year_basis="document")
    titles = [line for line in glimpse.titles if len(line.split()) <= MAX_TITLE_WORDS]
    title = next((line for line in titles[:MAX_TITLE_LINES] if kind_in(line, is_content=True)), "")
    inside = kind_in(title, is_content=True)

    if inside and (inside not in BUDGET_KINDS or by_link.kind in (None, "unclear", "regular")):
        if _is_mixed(title) and by_link.kind in BUDGET_KINDS:
            inside = by_link.kind
        verdict = replace(verdict, kind=inside, reason=_reason(title, "its first page"))
    elif by_link.kind in (None, "unclear"):
        # A table's header may have been taken for the last of its titles.
        if glimpse.rows and _mentions_a_budget([*glimpse.titles[-1:], *glimpse.rows]):
            verdict = replace(verdict, kind="regular", reason="its table has a budget column")
        elif glimpse.titles:
            verdict = replace(verdict, kind="other", reason="its first page names no budget")
        else:
            verdict = replace(verdict, kind="unclear", reason="it has no title to tell it by")
    elif by_link.is_inherited and by_link.kind in BUDGET_KINDS and not inside:
        verdict = _held_against_content(verdict, glimpse)
    if verdict.kind in BUDGET_KINDS and not glimpse.may_hold_figures:
        return replace(verdict, kind="other", reason="it holds no figures")
    return verdict


def _held_against_content(verdict: Verdict, glimpse: Glimpse) -> Verdict:
    """Sites file all sorts of things under "Budget", so that heading needs a second sign."""
    lines = [*glimpse.titles, *glimpse.rows]
    header = next(iter(glimpse.rows), "")
    if "register" in signals(header):
        return replace(verdict, kind="other", reason=_reason(header, "its table"))
    if any(signals(line) & {"budget", "income"} or _ACCOUNT.search(line) for line in lines):
        return verdict
    if not lines and not verdict.names_something:
        return verdict  # A scan, under a link such as "2024".
    kind: Kind = "other" if glimpse.titles and verdict.names_something else "unclear"
    return replace(verdict, kind=kind, reason=f"only {verdict.reason}, and nothing in it does")


def _mentions_a_budget(lines: Sequence[str]) -> bool:
    return any("budget" in signals(line) for line in lines)


def year_inside(glimpse: Glimpse) -> int | None:
    """The year of the first title that names a budget, else of the latest budget column."""
    for line in glimpse.titles:
        if "budget" in signals(line) and (year := title_year(line)):
            return year
    headers = (line for line in glimpse.rows if "budget" in signals(line))
    return max(next(filter(None, map(years_in, headers)), ()), default=None)

"""Say what a wording means: its concepts, and the year, unit and authority that it names."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from extract.annotate.extent import extent_of
from extract.annotate.places import Wording
from extract.annotate.wording import PUNCTUATION, assertion_in, names_a_sum, unit_of
from extract.annotate.years import is_bare_year, named_years, sole_year, title_year
from extract.authorities import aliases, authorities, authorities_called, name_words, seed_rows
from extract.contracts.manifest import Manifest
from extract.contracts.scoped import Unit
from extract.vocabulary import concepts, unexplained_words, words
from extract.years import year_in_filename

_DAY = r"(?:\d\d?[./])?"
_YEAR = r"[./](?:20)?\d\d"
_TO = r"\s*(?:[-–]|ו?עד(?: ל?(?:חודש|יום|תאריך))?)\s*"
# 1-6/2025, 01.01.25 - 30.06.25, 2025/1-6 and a bare 1-9.
_RANGES_OF_MONTHS = (
    re.compile(rf"(?<![\d./]){_DAY}(\d\d?){_YEAR}{_TO}{_DAY}(\d\d?){_YEAR}(?!\d)"),
    re.compile(rf"(?<![\d./-]){_DAY}(\d\d?){_TO}{_DAY}(\d\d?){_YEAR}(?!\d)"),
    re.compile(rf"20\d\d[./](\d\d?){_TO}(\d\d?)(?![\d./])"),
    re.compile(rf"(?<![\d./(-])(0?1){_TO}(0?[369]|12)(?![\d./)-])"),
)
_UNTIL_BEFORE_DECEMBER = re.compile(rf"\bעד(?: \S+)? {_DAY}(0?[1-9]|1[01]){_YEAR}(?!\d)")
_IN_A_YEAR = re.compile(r"\bב(שנת |-)?20\d\d")
_QUARTER_OR_HALF = re.compile(r"\b(Q[1-4]|H[12])\b", re.IGNORECASE)
_MONTHS = frozenset({"january", "month", "december"})
_MONTH_AND_YEAR = re.compile(r"(?<![\d./])\d\d?[./]20\d\d")
_TWELVE = re.compile(r"(?<![\d./])(?<!\d-)12(?![\d./])")
_TWELFTHS = re.compile(r"(?<![\d./-])([1-9]|1[01])/12(?![\d./])")
_CLAUSE_BREAK = re.compile(rf"{PUNCTUATION.pattern}|\d+")
_MAX_WORDS_IN_A_NAME = 4
_LETTERS_OF_A_PARTICLE = 2
_YEARS_OF_CURRENT_PRICES = 1  # A budget is drawn up in the year before.
_WORDS_OF_A_TITLE = frozenset({"budget", "year", "regular", "proposal", "approved", "updated"})


@dataclass(frozen=True)
class Meaning:
    concepts: list[str]
    unknown_words: list[str]
    year: int | None
    unit: Unit | None
    named_muni_id: int | None


def meaning_of(wording: Wording, manifest: Manifest) -> Meaning:
    text, near = wording.text, manifest.fiscal_year
    found = _with_period(text, is_header=wording.place == "header")
    found = found - {"excerpt"} | extent_of(text)
    if wording.place == "declaration" and assertion_in(text) == text:
        found.add("asserting")
    if "converted" in found:
        found.discard("exchange_rate")
    years = named_years(text)
    is_of_long_ago = bool(years and near and years[0] < near - _YEARS_OF_CURRENT_PRICES)
    if "repriced" in found and (len(years) > 1 or is_of_long_ago) and "actual" not in found:
        found.add("constant_prices")
    if "irregular" in found and sum("רגיל" in word for word in words(text)) == 1:
        found.discard("regular")
    if len(words(text)) > 1:  # Among other words, "development" names a department.
        found.discard("capital")
    if {"deducting", "cut"} <= found:
        found.add("after")
    unknown = _unknown_words(wording, manifest.muni_id)
    if wording.place == "title":
        subjects, unknown = _around_the_budget(text, unknown)
        found |= {"unknown_subject"} if subjects else set()
    if "excluding" in found:  # "Not including".
        found.discard("including")
    if names_a_sum(text):
        found.discard("foreign_currency")
    elif re.search("[$€£]", text):
        found.add("foreign_currency")
    return Meaning(
        concepts=sorted(found),
        unknown_words=unknown,
        year=_year(wording, near),
        unit=unit_of(text),
        named_muni_id=_named_authority(wording, manifest.muni_id),
    )


def _with_period(text: str, is_header: bool) -> set[str]:
    """Add `part_year` or `annual` where the text gives its period in months."""
    found = set(concepts(text))
    ranges = [{int(month) for month in pair} for r in _RANGES_OF_MONTHS for pair in r.findall(text)]
    ranges = [months for months in ranges if max(months) <= 12]
    named = sum(bool(concepts(word) & _MONTHS) for word in words(text))
    is_dated = bool(found & {"updated", "approved", "proposal"})
    if (
        {1, 12} in ranges
        or {"january", "december"} <= found
        or "part_year" in found
        and _TWELVE.search(text)
    ):
        return found - {"part_year"} | {"annual"}
    is_one_month = "month" in found and (is_header or "until" in found) and not is_dated
    ends_early = (_UNTIL_BEFORE_DECEMBER.search(text) or _TWELFTHS.search(text)) and not is_dated
    if ranges or named > 1 or is_one_month or ends_early or _QUARTER_OR_HALF.search(text):
        found.add("part_year")
    return found


def _year(wording: Wording, near: int | None) -> int | None:
    text, found = wording.text, concepts(wording.text)
    if wording.place == "file_name":
        return year_in_filename(text)
    if wording.place in ("header", "sheet_name"):
        return sole_year(text, near)
    if wording.place == "cover" and is_bare_year(text):
        return int(text)
    # A line such as "approved in December 2024" dates the vote.
    if wording.place in ("declaration", "prose"):
        text = _IN_A_YEAR.sub("", text)
    names_one_month = len(found & _MONTHS) == 1 or _MONTH_AND_YEAR.search(text)
    if names_one_month and "year" not in found or not found & {"budget", "proposal", "year"}:
        return None
    if "several_years" in found:  # Only the first year of such a plan is a budget.
        return min(named_years(text, near), default=None)
    return None if "repriced" in found else title_year(text, near)


def _unknown_words(wording: Wording, muni_id: int) -> list[str]:
    if wording.place not in ("header", "title"):
        return []
    own = {word for name in _own_names(muni_id) for word in words(name)}
    years = {word for word in words(wording.text) if named_years(f'{word[:-1]}"{word[-1]}')}
    return unexplained_words(wording.text, own | years)


def _around_the_budget(title: str, unknown: list[str]) -> tuple[list[str], list[str]]:
    """The unknown words just before "budget", which name the paper, and after, which qualify it."""
    pairs = [
        pair
        for clause in PUNCTUATION.split(title)
        if not _named_in(clause, title)
        for pair in pairwise(words(clause))
    ]
    # A word of a longer phrase explains nothing alone, and "continued" here may mean interim.
    strange = {word for word in unknown if len(word) > _LETTERS_OF_A_PARTICLE}
    strange |= {word for word in words(title) if "rest" in concepts(word)}
    return (
        [before for before, word in pairs if before in strange and "budget" in concepts(word)],
        [after for word, after in pairs if after in strange and _is_qualified(word, title)],
    )


def _is_qualified(word: str, title: str) -> bool:
    """After "for the year", where no digits follow, a number in words may."""
    return "budget" in concepts(word) or word == "לשנת" and not re.search(r"\d", title)


@cache
def _own_names(muni_id: int) -> list[str]:
    own = authorities().get(muni_id)
    return [own.name_he, own.name_en, *aliases().get(muni_id, ())] if own else []


@cache
def _titles() -> list[list[str]]:
    return [name_words(row["title"]) for row in seed_rows("authority_titles")]


def _named_authority(wording: Wording, muni_id: int) -> int | None:
    """Return the budget's own authority if the text names it, else any other that it names."""
    if not _own_names(muni_id):
        return None
    text = wording.text.replace(":", " ") if wording.text.count(":") == 1 else wording.text
    clauses = {*_CLAUSE_BREAK.split(text), *_CLAUSE_BREAK.split(wording.text)}
    named = [found for clause in sorted(clauses) for found in _named_in(clause, text)]
    if wording.place == "cover":
        named += _called(text.split())
    return muni_id if muni_id in named else next(iter(named), None)


def _named_in(clause: str, text: str) -> list[int]:
    """Many names are common words, so one counts after a title, or alone beside "budget"."""
    pieces = clause.split()
    for end in range(1, len(pieces)):
        before = name_words(" ".join(pieces[:end]))
        if any(title and before[-len(title) :] == title for title in _titles()):
            for length in range(_MAX_WORDS_IN_A_NAME, 0, -1):
                if found := _called(pieces[end : end + length]):
                    return found
    rest = [piece for piece in pieces if not concepts(piece) & _WORDS_OF_A_TITLE]
    return _called(rest) if "budget" in concepts(text) else []


def _called(pieces: list[str]) -> list[int]:
    name = " ".join(pieces)
    if not unexplained_words(name):
        return []
    return [each.muni_id for each in authorities_called(name, whole_only=len(words(name)) < 2)]

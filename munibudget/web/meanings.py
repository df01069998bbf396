"""What a few typed words mean: towns, a year, and terms that lead to topics and to labels."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from extract.authorities import authorities_called, seed_rows
from munibudget.web.spelling import Fit, Lexicon, plain_words, readings, skeleton

MAX_WORDS = 12
MAX_NAME_WORDS = 6  # With a title, such as "regional council".
MAX_TOWNS = 2


@dataclass(frozen=True)
class Term:
    """A word, or a phrase that seeds/search_words.csv knows."""

    words: tuple[str, ...]
    is_known: bool = False
    topics: tuple[str, ...] = ()
    printed: tuple[str, ...] = ()

    @property
    def is_filler(self) -> bool:
        return self.is_known and not (self.topics or self.printed)


@dataclass(frozen=True)
class Meaning:
    towns: list[int]
    year: int | None
    rest: str


def _key(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(skeleton, words))


@cache
def _rows_by_phrase() -> dict[tuple[str, ...], list[dict[str, str]]]:
    rows = defaultdict(list)
    for row in seed_rows("search_words"):
        for phrase in row["typed"].split("|"):
            rows[_key(plain_words(phrase))].append(row)
    return dict(rows)


@cache
def _phrases() -> tuple[Lexicon, list[str]]:
    rows = (row for row in seed_rows("search_words") if row["topic"])
    leads = [(phrase, row["topic"]) for row in rows for phrase in row["typed"].split("|")]
    return Lexicon(phrase for phrase, _ in leads), [topic for _, topic in leads]


def topics_near(text: str, loosest: Fit) -> list[str]:
    """Those of the everyday phrases that the words begin, or miss by a slip."""
    lexicon, topics = _phrases()
    return [topics[at] for at in lexicon.find_all(text, loosest)]


def _known_term(words: Sequence[str]) -> Term | None:
    for first in sorted(readings(words[0]), key=len, reverse=True):
        if rows := _rows_by_phrase().get(_key([first, *words[1:]])):
            topics = (row["topic"] for row in rows)
            printed = (phrase for row in rows for phrase in row["printed"].split("|"))
            distinct = (tuple(dict.fromkeys(filter(None, each))) for each in (topics, printed))
            term = Term(tuple(words), True, *distinct)
            # מעל is no form of על, and must not be left out of a search.
            return None if term.is_filler and first != words[0] else term
    return None


def terms(text: str) -> list[Term]:
    """The longest known phrases, and each other word. Fillers count only when they are all."""
    words, found = plain_words(text)[:MAX_WORDS], []
    while words:
        phrases = (_known_term(words[:count]) for count in range(len(words), 0, -1))
        found.append(next(filter(None, phrases), Term((words[0],))))
        words = words[len(found[-1].words) :]
    return list(dict.fromkeys([term for term in found if not term.is_filler] or found))


def is_about_topics(text: str) -> bool:
    """גנ"י is short for kindergartens, though גני תקווה begins so. A town's whole name wins."""
    wanted = terms(text)
    is_everyday = all(term.is_known for term in wanted) and any(term.topics for term in wanted)
    return is_everyday and not authorities_called(text, whole_only=True)


def _towns_in(tokens: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """Each run of tokens that names one town, longest first: its start, its end and the town."""
    # רחובות is a city, but not in תאורת רחובות.
    phrases = [set(term.words) for term in terms(" ".join(tokens)) if term.is_known]
    for count, start in product(range(MAX_NAME_WORDS, 0, -1), range(len(tokens))):
        name = " ".join(tokens[start : start + count])
        if start + count > len(tokens) or any(set(plain_words(name)) <= each for each in phrases):
            continue
        for bare in sorted(readings(name), key=len, reverse=True):
            if len(found := authorities_called(bare, whole_only=True)) == 1:
                yield start, start + count, found[0].muni_id


def meaning(text: str, years: Collection[int]) -> Meaning:
    tokens = text.split()[:MAX_WORDS]
    year = next((each for each in years if str(each) in tokens), None)
    tokens = [token for token in tokens if token != str(year)]
    towns: dict[int, int] = {}
    for start, end, muni_id in list(_towns_in(tokens)):
        if all(tokens[start:end]) and len(towns) < MAX_TOWNS:
            towns[start] = muni_id
            tokens[start:end] = [""] * (end - start)
    rest = " ".join(filter(None, tokens))
    is_empty = all(term.is_filler for term in terms(rest))
    in_order = list(dict.fromkeys(towns[start] for start in sorted(towns)))
    return Meaning(in_order, year, "" if is_empty else rest)

"""Searching the labels of every budget's lines, through an index made once for each build."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from munibudget.web.meanings import MAX_WORDS, Term, meaning, terms
from munibudget.web.parameters import Search
from munibudget.web.queries.catalog import catalog
from munibudget.web.queries.lines import IS_LEAF, lines_by_id
from munibudget.web.records.base import Page
from munibudget.web.records.budgets import PlacedLine
from munibudget.web.snapshot import Snapshot, per_build
from munibudget.web.spelling import Fit, Lexicon, plain_words

Fits = NDArray[np.int16]

# A shorter word is the start of too many others, as ש"נ is of שנים.
MIN_BEGUN_LETTERS = 4
# Above any sum of fits, and small enough that a sum of these stays within a 16-bit integer.
_NO_FIT = MAX_WORDS * max(Fit) + 1


def _loosest(known_words: Sequence[str]) -> Fit:
    """A word that we know is no slip of the finger."""
    return Fit.BEGUN if min(map(len, known_words)) >= MIN_BEGUN_LETTERS else Fit.RESPELT


class LabelIndex:
    """Lines, largest first, point to distinct labels, and those to their distinct tokens."""

    def __init__(self, snapshot: Snapshot) -> None:
        with snapshot.cursor() as cursor:
            # Temporary tables belong to this cursor, and go with it.
            cursor.execute(rf"""
                create temp table labels as
                select raw_label_he, (row_number() over () - 1)::integer as label
                from (select distinct raw_label_he from budget_line_item where {IS_LEAF});
                create temp table tokens as
                select token, list(label) as labels
                from (
                    select label, unnest(regexp_split_to_array(raw_label_he, '[\s,./()-]')) as token
                    from labels
                )
                group by token
            """)
            self._label_count: int = cursor.execute("select count(*) from labels").fetchall()[0][0]
            tokens = cursor.execute("from tokens").fetchnumpy()
            self._lines: dict[str, Any] = cursor.execute(f"""
                select
                    id, label, muni_id, fiscal_year_value::smallint as year,
                    category = 'income' as is_income
                from budget_line_item inner join labels using (raw_label_he)
                where {IS_LEAF}
                order by amount desc, id
            """).fetchnumpy()
        self._lexicon = Lexicon(tokens["token"])
        self._labels_of: list[NDArray[np.int32]] = list(tokens["labels"])

    def _word_fits(self, word: str, loosest: Fit) -> Fits:
        fits = np.full(self._label_count, _NO_FIT, np.int16)
        found = self._lexicon.find(word, loosest)
        for fit in reversed(Fit):
            if labels := [self._labels_of[token] for token in found if found[token] == fit]:
                fits[np.concatenate(labels)] = fit
        return fits

    def _phrase_fits(self, words: Sequence[str], loosest: Fit) -> Fits:
        return reduce(np.maximum, (self._word_fits(word, loosest) for word in words))

    def _term_fits(self, term: Term) -> Fits:
        """A label fits by the words typed, or less closely by what ledgers print for them."""
        if not term.is_known:
            return self._phrase_fits(term.words, Fit.MISTYPED)
        fits = self._phrase_fits(term.words, _loosest(term.words))
        for words in map(plain_words, term.printed):
            printed = self._phrase_fits(words, _loosest(words))
            fits = np.minimum(fits, np.minimum(printed + 1, _NO_FIT))
        return fits

    def line_ids(self, asked: Search) -> NDArray[np.int64]:
        """The lines that hold every term: the closest spellings first, and then the largest."""
        if not (wanted := terms(asked.q)):
            return np.empty(0, np.int64)
        fits = reduce(np.add, map(self._term_fits, wanted))
        labels = self._lines["label"]
        places = np.flatnonzero((fits < _NO_FIT).take(labels))
        is_income = None if asked.side is None else asked.side == "income"
        filters = {"muni_id": asked.muni_id, "year": asked.year, "is_income": is_income}
        for column, value in filters.items():
            if value is not None:
                places = places[self._lines[column][places] == value]
        ids: NDArray[np.int64] = self._lines["id"]
        return ids[places[np.argsort(fits[labels[places]], kind="stable")]]


@per_build
def label_index(snapshot: Snapshot) -> LabelIndex:
    return LabelIndex(snapshot)


def as_meant(snapshot: Snapshot, asked: Search) -> Search:
    """The search, with a town or year among its words turned into a filter."""
    meant = meaning(asked.q, catalog(snapshot).years_with_figures)
    town = meant.towns[0] if len(meant.towns) == 1 else None
    if not meant.rest or not (town or meant.year) or meant.towns[1:]:
        return asked
    filters = {"muni_id": asked.muni_id or town, "year": asked.year or meant.year}
    # Where other budgets print these very words, they are a phrase: אזור תעשייה.
    line_ids = label_index(snapshot).line_ids
    anywhere = Search.model_validate({"q": asked.q})
    within = anywhere.model_copy(update={"muni_id": town, "year": meant.year})
    if len(line_ids(anywhere)) > len(line_ids(within)):
        return asked
    return asked.model_copy(update=filters | {"q": meant.rest})


def search_lines(snapshot: Snapshot, asked: Search, offset: int, limit: int) -> Page[PlacedLine]:
    matches = label_index(snapshot).line_ids(asked)
    ids = matches[offset : offset + limit].tolist()
    found = lines_by_id(snapshot, ids)
    items = [found[line_id] for line_id in ids]
    return Page(total=len(matches), offset=offset, limit=limit, items=items)

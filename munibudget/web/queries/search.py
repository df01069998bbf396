"""Searching the labels of every budget's lines, through an index made once for each build."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from munibudget.web.parameters import Search
from munibudget.web.queries.budgets import IS_LEAF, with_context
from munibudget.web.records import Line, Page
from munibudget.web.snapshot import Snapshot, per_build
from munibudget.web.spelling import Fit, Lexicon, plain_words

MAX_WORDS = 12
# Above any sum of fits, and small enough that a sum of these stays within a 16-bit integer.
_NO_FIT = MAX_WORDS * max(Fit) + 1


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

    def _label_fits(self, word: str) -> NDArray[np.int16]:
        fits = np.full(self._label_count, _NO_FIT, np.int16)
        found = self._lexicon.find(word)
        for fit in reversed(Fit):
            if labels := [self._labels_of[token] for token in found if found[token] == fit]:
                fits[np.concatenate(labels)] = fit
        return fits

    def line_ids(self, asked: Search) -> NDArray[np.int64]:
        """The lines that hold every word: the closest spellings first, and then the largest."""
        words = list(dict.fromkeys(plain_words(asked.q)))[:MAX_WORDS]
        if not words:
            return np.empty(0, np.int64)
        fits = reduce(np.add, map(self._label_fits, words))
        labels = self._lines["label"]
        places = np.flatnonzero((fits < _NO_FIT).take(labels))
        is_income = None if asked.side is None else asked.side == "income"
        filters = {"muni_id": asked.muni_id, "year": asked.year, "is_income": is_income}
        for column, wanted in filters.items():
            if wanted is not None:
                places = places[self._lines[column][places] == wanted]
        ids: NDArray[np.int64] = self._lines["id"]
        return ids[places[np.argsort(fits[labels[places]], kind="stable")]]


@per_build
def label_index(snapshot: Snapshot) -> LabelIndex:
    return LabelIndex(snapshot)


def search_lines(snapshot: Snapshot, asked: Search, offset: int, limit: int) -> Page[Line]:
    matches = label_index(snapshot).line_ids(asked)
    ids = matches[offset : offset + limit].tolist()
    query = with_context(f"from budget_line_item where id in ({','.join(map(str, ids))})")
    found = {line.id: line for line in snapshot.records(Line, query)} if ids else {}
    items = [found[line_id] for line_id in ids]
    return Page(total=len(matches), offset=offset, limit=limit, next=None, items=items)

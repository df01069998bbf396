"""A ranking as an answer, a table and the spots of a map."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from munibudget.web import doubts
from munibudget.web.context import Visit
from munibudget.web.maps import Spot
from munibudget.web.parameters import Measure, RankingPage
from munibudget.web.paths import budget_path, official_path
from munibudget.web.queries.catalog import Topic
from munibudget.web.records.comparisons import Standing
from munibudget.web.rendering import marked
from munibudget.web.sections.story import strong
from munibudget.web.tables import Bar, Figure, Head, Row, Scale, Table


class Standings:
    def __init__(
        self, visit: Visit, asked: RankingPage, topic: Topic, rows: list[Standing]
    ) -> None:
        self._visit, self._language = visit, visit.language
        self._asked, self._topic, self._rows = asked, topic, rows
        self.ranked = [row for row in rows if row.rank]
        # The first of one is no rank.
        self._has_ranks = len(self.ranked) > 1

    def _url(self, row: Standing) -> str:
        """The page that shows what the figure is made of."""
        visit, category, measure = self._visit, self._topic.category, self._topic.official
        if measure and (self._asked.source == "official" or category is None):
            path = official_path(row.muni_id, measure.measure)
            return visit.link(path, year=row.fiscal_year, real_prices=self._asked.real_prices)
        budget = visit.catalog.budget(row.muni_id, row.fiscal_year)
        if category and category.subject != "chart":
            return f"{visit.link(budget_path(budget))}#{category.subject}"
        return visit.link(budget_path(budget, self._topic.key))

    def _written(self, value: float | None, is_verified: bool) -> Markup:
        text = self._language.measure(self._asked.measure, value)
        return marked(self._language, text, is_verified)

    def _said(self, message: str, row: Standing) -> Markup:
        return self._language.write(
            message,
            extreme=self._language.term("order", self._asked.order),
            name=strong(self._language.name(row), self._url(row)),
            figure=strong(self._written(row.value, row.is_verified)),
            unit=self._language.term("after_figure", self._asked.measure),
            rank=row.rank,
            count=len(self.ranked),
        )

    def answer(self) -> list[Markup]:
        """The first, the reader's own authority and the median."""
        language, like = self._language, self._asked.like
        if not self._has_ranks:
            return []
        first, is_tied = self.ranked[0], self.ranked[1].rank == 1
        said = [self._said("category.tied" if is_tied else "category.first", first)]
        own = next((row for row in self.ranked if row.muni_id == like), None)
        if like and own is None:
            is_listed = any(row.muni_id == like for row in self._rows)
            message = "category.own_unranked" if is_listed else "category.own_absent"
            said.append(language.write(message, name=self._visit.name_of(like)))
        elif own and own is not first:
            said.append(self._said("category.own", own))
        median = self._written(first.median, all(row.is_verified for row in self.ranked))
        return [*said, language.write("category.median", count=len(self.ranked), median=median)]

    def table(self, shown: Sequence[Standing], measures: Sequence[Measure]) -> Table:
        language, chosen = self._language, self._asked.measure
        scale = Scale(row.value for row in self.ranked)

        def figure(row: Standing, measure: Measure) -> Figure:
            write = language.percent if measure == "share" else language.small
            return Figure(write(getattr(row, measure)), row.is_verified)

        def bars(row: Standing) -> list[Bar]:
            classes = "" if row.is_verified else "unverified"
            return [scale.bar(row.value, classes, row.median)] * bool(row.rank and self._has_ranks)

        rows = [
            Row(
                language.name(row),
                self._url(row),
                [figure(row, measure) for measure in measures],
                [language.term("version", row.version or ""), doubts.caveat(language, vars(row))],
                [language.term("unranked", row.unranked_reason)] if row.unranked_reason else [],
                bars(row),
                rank=row.rank if self._has_ranks else None,
                is_own=row.muni_id == self._asked.like,
            )
            for row in shown
        ]
        heads = [
            Head(
                language.term("measure", each), f"number {'chosen' if each == chosen else 'roomy'}"
            )
            for each in measures
        ]
        heads.insert(0, Head(language.say("field.muni_id"), ""))
        return Table(language.name(self._topic), heads, rows, "ranking", is_ranked=True)

    def _spot(self, row: Standing, url: str) -> Spot:
        language, name = self._language, self._language.name(row)
        words = (
            f"{name}: {language.measure(self._asked.measure, row.value)}",
            row.unranked_reason and language.term("unranked", row.unranked_reason),
            row.rank and not row.is_verified and language.say("common.unverified"),
        )
        flags = {"unverified": not row.is_verified, "own": row.muni_id == self._asked.like}
        shade = f"fifth-{row.fifth}" if row.fifth else "unranked"
        return Spot(
            self._visit.catalog.authorities[row.muni_id],
            name,
            " · ".join(word for word in words if word),
            " ".join([shade, *(flag for flag, is_set in flags.items() if is_set)]),
            url,
        )

    def spots(self, url_of: Callable[[Standing], str] | None = None) -> list[Spot]:
        return [self._spot(row, (url_of or self._url)(row)) for row in self._rows]

    def shades(self) -> list[tuple[str, str]]:
        """The map's legend: the values in each fifth of the ranked."""
        language, rows, entries = self._language, self._rows, []
        for fifth in sorted({row.fifth for row in rows if row.fifth}):
            values = [row.value for row in rows if row.fifth == fifth and row.value is not None]
            low, high = (language.measure(self._asked.measure, end(values)) for end in (min, max))
            words = low if low == high else language.say("category.range", low=low, high=high)
            entries.append((f"fifth-{fifth}", words))
        if any(not row.rank for row in rows):
            entries.append(("unranked", language.say("category.not_ranked")))
        if any(not row.is_verified for row in rows):
            entries.append(("hollow", language.say("common.unverified")))
        return entries

"""A code over the years, from the authority's own documents. Each figure leads to its lines."""

from dataclasses import dataclass, replace
from decimal import Decimal

from munibudget.web import charts
from munibudget.web.context import Visit
from munibudget.web.paths import budget_path
from munibudget.web.queries import budgets, trust
from munibudget.web.records.budgets import ColumnSum, SeriesYear
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.sections.official_tables import Chart
from munibudget.web.tables import Figure, Head, Row, Table


@dataclass(frozen=True)
class Trend:
    category: Category
    chart: Chart
    table: Table
    price_year: int | None
    is_real: bool


class _Years:
    def __init__(self, visit: Visit, muni_id: int, category: Category, is_real: bool) -> None:
        self._visit, self._language = visit, visit.language
        self._category, self._is_real = category, is_real
        self._sums = budgets.column_sums(visit.snapshot, muni_id, category.key)

    def _column(
        self, year: SeriesYear, amount: Decimal | None, budget_id: int | None, is_actual: bool
    ) -> ColumnSum | None:
        """The printed column that a figure of the series was taken from."""
        fitting = [
            each
            for each in self._sums
            if (each.fiscal_year_value, each.amount) == (year.fiscal_year, amount)
            and (each.amount_type != "budgeted") == is_actual
        ]
        return min(fitting, key=lambda each: each.budget_id != budget_id, default=None)

    def _figure(self, column: ColumnSum | None, text: str) -> Figure:
        if column is None:
            return Figure(text, is_verified=False)
        visit, category = self._visit, self._category
        budget = visit.catalog.budgets_by_id[column.budget_id]
        path = budget_path(budget, category.key)
        if column.is_main:
            return Figure(text, budget.is_verified, visit.link(path))
        key = (column.fiscal_year_value, column.amount_type, column.version)
        url = visit.link(f"{path}/{key[0]}", amount_type=key[1], version=key[2])
        return Figure(
            text, trust.is_column_verified(visit.snapshot, budget, category.category, key), url
        )

    def budgeted(self, year: SeriesYear) -> Figure:
        language, notes = self._language, []
        if not self._is_real and None not in (year.original, year.updated):
            for version, amount in (("original", year.original), ("updated", year.updated)):
                if amount != year.budgeted:
                    text = f"{language.term('version', version)}: {language.number(amount)}"
                    notes.append(self._figure(self._column(year, amount, None, False), text))
        shown = year.budgeted_real if self._is_real else year.budgeted
        column = self._column(year, year.budgeted, year.budgeted_budget_id, False)
        return replace(self._figure(column, language.number(shown)), notes=notes)

    def actual(self, year: SeriesYear) -> Figure:
        language, notes = self._language, []
        shown = year.actual_real if self._is_real else year.actual
        column = self._column(year, year.actual, year.actual_budget_id, True)
        figure = self._figure(column, language.number(shown))
        if year.actual_status in ("part_year", "estimate"):
            notes.append(Figure(language.term("actual", year.actual_status)))
        if year.execution_rate is not None:
            rate = language.say("budget.execution", share=language.percent(year.execution_rate))
            notes.append(Figure(rate, figure.is_verified))
        return replace(figure, notes=notes)

    def row(self, year: SeriesYear) -> Row:
        language, known = self._language, self._visit.catalog
        printed_in = known.budgets_by_id.get(year.budgeted_budget_id or year.actual_budget_id or 0)
        notes = []
        if printed_in and printed_in.fiscal_year != year.fiscal_year:
            notes.append(language.say("budget.printed_in", year=printed_in.fiscal_year))
        tags = [] if year.is_whole else [language.say("unranked.partial")]
        return Row(
            str(year.fiscal_year), None, [self.budgeted(year), self.actual(year)], notes, tags
        )

    def mark(self, kind: str, year: int, amount: Decimal, is_verified: bool) -> charts.Mark:
        language = self._language
        hint = f"{language.say(f'budget.{kind}')} {year}: {language.round_shekels(amount)}"
        if is_verified:
            return charts.Mark(float(amount), hint, kind)
        hint += f" · {language.say('common.unverified')}"
        return charts.Mark(float(amount), hint, f"{kind} unverified")


def trend(visit: Visit, budget: Budget, category: Category, real_prices: bool) -> Trend:
    language = visit.language
    every = budgets.series(visit.snapshot, budget.muni_id, category.key)
    records = [each for each in every if each.is_sample == budget.is_sample]
    price_year = next((each.price_year for each in records if each.price_year), None)
    is_real = real_prices and price_year is not None
    years = _Years(visit, budget.muni_id, category, is_real)
    rows = [years.row(each) for each in records]
    series: dict[str, dict[int, charts.Mark]] = {"budgeted": {}, "actual": {}}
    for record, row in zip(records, rows, strict=True):
        for kind, figure in zip(series, row.figures, strict=True):
            amount = getattr(record, f"{kind}_real" if is_real else kind)
            # Beside a whole year's budget, a part of a year would look like a collapse.
            if amount is not None and (kind, record.actual_status) != ("actual", "part_year"):
                mark = years.mark(kind, record.fiscal_year, amount, figure.is_verified)
                series[kind][record.fiscal_year] = mark
    legend = [(kind, language.say(f"budget.{kind}")) for kind in series if series[kind]]
    if any("unverified" in mark.classes for marks in series.values() for mark in marks.values()):
        legend.append(("hollow", language.say("common.unverified")))
    title = language.name(category)
    heads = [
        Head(language.say("field.year"), ""),
        Head(language.say("column.budgeted")),
        Head(language.say("column.actual")),
    ]
    chart = Chart(title, charts.columns(title, list(series.values()), language.short), legend)
    return Trend(category, chart, Table(title, heads, rows[::-1]), price_year, is_real)

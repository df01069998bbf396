"""Official figures as tables, indicators and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from munibudget.web import charts
from munibudget.web.context import Visit
from munibudget.web.language import Language
from munibudget.web.paths import official_path
from munibudget.web.queries.official import Figures
from munibudget.web.records.official import OfficialFigure, OfficialPeerFigure
from munibudget.web.sections.story import PARTS
from munibudget.web.tables import Figure, Head, Row, Scale, Stat, Table

# Each with whether it means more as a share of the total than per resident.
INDICATORS = {
    "own_income": True,
    "wages_expense": True,
    "surplus": True,
    "accumulated_surplus": True,
    "debt": True,
    "development_expense": False,
}

PeerFigures = Mapping[str, OfficialPeerFigure]


@dataclass(frozen=True)
class Chart:
    title: str
    svg: Markup | None
    legend: Sequence[tuple[str, str]]


def explanation(language: Language, measure: str) -> str:
    return language.optional(f"explained.{measure}")


def cited(language: Language, figure: OfficialFigure) -> str:
    return language.say("official.cell", file=figure.source_filename, cell=figure.source_cell)


def _url(visit: Visit, figure: OfficialFigure) -> str:
    return visit.link(official_path(figure.muni_id, figure.measure), year=figure.fiscal_year)


def _compared(peers: PeerFigures, measure: str) -> OfficialPeerFigure | None:
    peer = peers.get(measure)
    return peer if peer and peer.peer_count > 1 else None


def parts(visit: Visit, figures: Figures, peers: PeerFigures, total_measure: str) -> Table | None:
    """A side's parts per resident, the largest first, and what is left of its total."""
    language, total = visit.language, figures.get(total_measure)
    if total is None or not total.per_resident:
        return None
    given = [figures[each] for each in PARTS[total_measure] if each in figures]
    given = sorted((each for each in given if each.amount), key=lambda each: -each.amount)
    medians = {
        each.measure: peer.median_per_resident
        for each in (*given, total)
        if (peer := _compared(peers, each.measure))
    }
    rest = float(1 - sum(each.amount for each in given) / total.amount)
    lengths = [value for each in given for value in (each.per_resident, medians.get(each.measure))]
    scale = Scale([*lengths, rest * total.per_resident])

    def cells(value: float | None, median: float | None, share: float | None) -> list[Figure]:
        texts = (language.small(value), language.small(median), language.percent(share, 0))
        return [Figure(text) for text in texts]

    rows = [
        Row(
            language.term("part", each.measure),
            _url(visit, each),
            cells(each.per_resident, medians.get(each.measure), each.share),
            notes=[explanation(language, each.measure)],
            bars=[scale.bar(each.per_resident, median=medians.get(each.measure))],
        )
        for each in given
    ]
    if rest:
        value, note = rest * total.per_resident, language.say(f"rest.{total_measure}")
        bars = [scale.bar(value, "rest")]
        rows.append(
            Row(language.say("rest.name"), None, cells(value, None, rest), [note], bars=bars)
        )
    whole = cells(total.per_resident, medians.get(total_measure), 1)
    rows.append(Row(language.say("common.total"), _url(visit, total), whole, is_own=True))
    heads = [
        Head(language.say("field.code"), ""),
        Head(language.say("measure.per_resident"), "number chosen"),
        Head(language.say("common.typical")),
        Head(language.say("common.share"), "number roomy"),
    ]
    return Table(language.name(visit.catalog.measures[total_measure]), heads, rows)


def indicator_text(language: Language, figure: OfficialFigure | None, as_share: bool) -> str:
    if as_share:
        return language.percent(figure.share if figure else None)
    return language.shekels(figure.per_resident if figure else None)


def indicators(visit: Visit, figures: Figures, peers: PeerFigures) -> list[Stat]:
    language, stats = visit.language, []
    for measure, as_share in INDICATORS.items():
        if (figure := figures.get(measure)) is None:
            continue
        notes = [Figure(language.round_shekels(figure.amount))]
        if peer := _compared(peers, measure):
            median = language.shekels(peer.median_per_resident)
            median = language.percent(peer.median_share) if as_share else median
            notes.append(Figure(language.say("common.typical_is", median=median)))
        shown = Figure(indicator_text(language, figure, as_share), True, _url(visit, figure), notes)
        stats.append(
            Stat(language.say(f"indicator.{measure}"), shown, explanation(language, measure))
        )
    return stats


def common_price_year(measure: str, *towns: dict[int, Figures]) -> int | None:
    """None unless the index reaches every year, since a chart must not lose some to it."""
    figures = [each[measure] for years in towns for each in years.values() if measure in each]
    is_reached = figures and all(each.real_amount is not None for each in figures)
    return figures[0].price_year if is_reached else None


def values_by_year(years: dict[int, Figures], measure: str, is_real: bool) -> dict[int, float]:
    values = {
        year: each[measure].per_resident_in(is_real)
        for year, each in years.items()
        if measure in each
    }
    return {year: value for year, value in values.items() if value is not None}


def over_years(
    language: Language, title: str, named: Sequence[tuple[str, str, Mapping[int, float]]]
) -> Chart:
    """One line for each name, with its class and its shekels by year."""
    series = [
        {
            year: charts.Mark(value, f"{name} {year}: {language.shekels(value)}", classes)
            for year, value in values.items()
        }
        for name, classes, values in named
    ]
    legend = [(classes, name) for name, classes, values in named if values]
    return Chart(title, charts.lines(title, series, language.short), legend)


def balances(language: Language, years: dict[int, Figures]) -> Chart:
    """Each year's surplus or deficit, as a share of its income."""
    marks = {}
    for year, figures in years.items():
        if (surplus := figures.get("surplus")) and surplus.share is not None:
            outcome = "surplus" if surplus.amount >= 0 else "deficit"
            amount = language.round_shekels(abs(surplus.amount))
            hint = f"{language.term('balance', outcome)} {year}: {amount}"
            marks[year] = charts.Mark(surplus.share, hint, outcome)
    title = language.say("town.balances")
    outcomes = dict.fromkeys(mark.classes for mark in marks.values())
    legend = [(each, language.term("balance", each)) for each in outcomes]
    return Chart(title, charts.columns(title, [marks], language.percent), legend)


def every_figure(visit: Visit, figures: Figures) -> Table:
    language = visit.language
    rows = [
        Row(
            language.name(measure),
            _url(visit, figure),
            [Figure(language.number(figure.amount)), Figure(language.small(figure.per_resident))],
            [cited(language, figure)],
        )
        for name, measure in visit.catalog.measures.items()
        if (figure := figures.get(name))
    ]
    heads = [
        Head(language.say("field.code"), ""),
        Head(language.say("measure.amount")),
        Head(language.say("measure.per_resident")),
    ]
    return Table(language.say("town.every_figure"), heads, rows)

"""Authorities ranked on one topic, by their budgets or by their official figures."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from math import ceil
from statistics import median

from munibudget.web.parameters import BudgetComparison, Comparison, PeerBasis
from munibudget.web.queries import official
from munibudget.web.queries.catalog import catalog
from munibudget.web.queries.groups import PeerGroup, Peers, members_with, peers_of
from munibudget.web.records.catalog import Budget
from munibudget.web.records.comparisons import Chapter, Standing
from munibudget.web.records.official import OfficialMeasure
from munibudget.web.snapshot import Snapshot, per_build

_NOT_IN_CHART = """
    true as is_whole, null as net_per_resident,
    null as caveat_kind, null as caveat_amount, null as caveat_year
"""
_FIGURES = {
    "chart": "from budget_rollup where code = $code",
    "form": f"select *, {_NOT_IN_CHART} from budget_form where form_line = $code",
    "mix": f"select *, {_NOT_IN_CHART} from budget_mix where nature = $code",
}
# By what keeps a row from a rank.
_LISTED = (None, "unverified", "sample", "partial", "no_figure")


@dataclass(frozen=True)
class Ranking:
    year: int | None
    peers: Peers | None
    rows: list[Standing]


def budget_peers(
    snapshot: Snapshot, budget: Budget, asked: PeerBasis | None, *, may_widen: bool = True
) -> Peers:
    """A verified budget meets the verified of its year, and an unverified one meets all."""
    present = {
        each.muni_id
        for each in catalog(snapshot).budgets
        if (each.fiscal_year, each.is_sample) == (budget.fiscal_year, budget.is_sample)
        and (each.is_verified or not budget.is_verified and each.expense_total)
    }
    year = budget.fiscal_year
    return peers_of(snapshot, budget.muni_id, year, asked, present, may_widen=may_widen)


@per_build
def chapters_against_peers(snapshot: Snapshot, budget_id: int, group: PeerGroup) -> list[Chapter]:
    budget = catalog(snapshot).budgets_by_id[budget_id]
    return snapshot.records(
        Chapter,
        """
        from budget_comparison
        where scope = $scope and peer_basis = $basis and peer_group = $key and subject = 'chart'
            and level = 2 and fiscal_year = $year and budget_id = $budget_id
        order by category, amount desc
        """,
        scope="verified" if budget.is_verified else "all",
        basis=group.basis,
        key=group.key,
        year=budget.fiscal_year,
        budget_id=budget_id,
    )


@per_build
def _budgets(snapshot: Snapshot, key: str, year: int) -> list[Standing]:
    """Every budget of the year, with what keeps it from a rank whatever is asked."""
    category = catalog(snapshot).category(key)
    return snapshot.records(
        Standing,
        f"""
        select
            muni.muni_id, muni.name_he, muni.name_en, that_year.population,
            that_year.population_year, budget.fiscal_year, budget.is_sample, budget.version,
            figures.amount, figures.share, figures.per_resident, figures.net_per_resident,
            figures.caveat_kind, figures.caveat_amount, figures.caveat_year,
            budget.status = 'processed_success' as is_verified,
            case
                when budget.is_sample and not bool_and(budget.is_sample) over () then 'sample'
                when not figures.is_whole then 'partial'
            end as unranked_reason,
            null as rank, null as value, null as median, null as fifth
        from budget
        inner join muni using (muni_id)
        left join muni_year as that_year using (muni_id, fiscal_year)
        left join ({_FIGURES[category.subject]} and category = $side and fiscal_year = $year)
            as figures on budget.id = figures.budget_id
        where budget.fiscal_year = $year
            and coalesce(budget.income_total, budget.expense_total) is not null
        """,
        code=category.code,
        side=category.category,
        year=year,
    )


def matching_income(snapshot: Snapshot, measure: OfficialMeasure) -> OfficialMeasure | None:
    """What a service brings in, such as the Ministry's payments for education."""
    if measure.category != "expense" or len(measure.chart_code or "") != 2:
        return None
    income = catalog(snapshot).measures.get(measure.measure.replace("_expense", "_income"))
    return income if income and len(income.chart_code or "") == 2 else None


@per_build
def _official(snapshot: Snapshot, key: str, year: int, is_real: bool) -> list[Standing]:
    known, rows = catalog(snapshot), []
    measure = known.official_measure(key)
    income = matching_income(snapshot, measure)
    incomes = official.of_country(snapshot, income.measure, year) if income else {}
    for muni_id, figure in official.of_country(snapshot, measure.measure, year).items():
        gross = figure.per_resident_in(is_real)
        back = incomes[muni_id].per_resident_in(is_real) if muni_id in incomes else None
        unknown = dict.fromkeys(
            ("rank", "value", "median", "fifth", "unranked_reason", "population")
        )
        values = vars(known.authorities[muni_id]) | vars(figure) | unknown
        values["net_per_resident"] = None if gross is None or back is None else gross - back
        values |= {"per_resident": gross, "is_verified": True, "is_sample": False}
        values["amount"] = figure.real_amount if is_real else figure.amount
        rows.append(Standing.model_validate(values))
    return rows


def _judged(row: Standing, measure: str, with_unverified: bool) -> Standing:
    value, reason = getattr(row, measure), row.unranked_reason
    if value is None and reason != "sample":
        reason = "no_figure"
    elif not (row.is_verified or with_unverified):
        reason = reason or "unverified"
    value = None if value is None else float(value)
    return row.model_copy(update={"value": value, "unranked_reason": reason})


def _give_ranks(rows: list[Standing], order: str) -> None:
    """As the comparison views rank, over any mix of filters, and with the unranked last."""
    values = sorted(row.value or 0 for row in rows if not row.unranked_reason)
    middle = median(values) if values else None
    for row in rows:
        row.median = middle
        if not row.unranked_reason:
            below, up_to = (find(values, row.value or 0) for find in (bisect_left, bisect_right))
            row.rank = 1 + (len(values) - up_to if order == "highest" else below)
            row.fifth = ceil(5 * up_to / len(values))
    rows.sort(
        key=lambda row: (
            _LISTED.index(row.unranked_reason),
            row.rank or 0,
            -(row.value or 0),
            row.muni_id,
        )
    )


def _ranked(
    snapshot: Snapshot, rows: list[Standing], asked: Comparison, year: int, may_widen: bool
) -> Ranking:
    with_unverified = isinstance(asked, BudgetComparison) and asked.unverified
    rows = [_judged(row, asked.measure, with_unverified) for row in rows]
    for trait in ("type", "cluster", "size"):
        if value := getattr(asked, trait):
            members = members_with(snapshot, year, trait, value)
            rows = [row for row in rows if row.muni_id in members]
    peers = None
    if asked.like:
        catalog(snapshot).authority(asked.like)
        present = {row.muni_id for row in rows if not row.unranked_reason}
        peers = peers_of(snapshot, asked.like, year, asked.peers, present, may_widen=may_widen)
        rows = [row for row in rows if row.muni_id in peers.group.members]
    _give_ranks(rows, asked.order)
    return Ranking(year, peers, rows)


def of_budgets(snapshot: Snapshot, asked: BudgetComparison, *, may_widen: bool = True) -> Ranking:
    known = catalog(snapshot)
    category = known.category(asked.code)
    if (year := asked.year or known.usual_year(asked.like)) is None:
        return Ranking(None, None, [])
    return _ranked(snapshot, _budgets(snapshot, category.key, year), asked, year, may_widen)


def of_official(
    snapshot: Snapshot, asked: Comparison, *, is_real: bool = False, may_widen: bool = True
) -> Ranking:
    known = catalog(snapshot)
    measure = known.official_measure(asked.code).measure
    if (year := asked.year or max(known.official_years.get(measure, ()), default=None)) is None:
        return Ranking(None, None, [])
    return _ranked(snapshot, _official(snapshot, measure, year, is_real), asked, year, may_widen)

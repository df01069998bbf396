"""The official figures. They are never mixed with a budget's in one rank or one line."""

from munibudget.web.parameters import PeerBasis
from munibudget.web.queries.groups import PeerGroup, Peers, peers_of
from munibudget.web.records.catalog import Budget
from munibudget.web.records.official import OfficialFigure, OfficialPeerFigure, Outcome
from munibudget.web.snapshot import Snapshot, per_build

TOTAL_EXPENSE, TOTAL_INCOME = "regular_expense", "regular_income"

Figures = dict[str, OfficialFigure]


@per_build
def figures_by_year(snapshot: Snapshot, muni_id: int) -> dict[int, Figures]:
    """One authority's figures, by year and then by measure."""
    query = "from official_series where muni_id = $muni_id order by fiscal_year, measure"
    years: dict[int, Figures] = {}
    for figure in snapshot.records(OfficialFigure, query, muni_id=muni_id):
        years.setdefault(figure.fiscal_year, {})[figure.measure] = figure
    return years


@per_build
def of_country(snapshot: Snapshot, measure: str, year: int) -> dict[int, OfficialFigure]:
    query = """
        from official_series semi join muni using (muni_id)
        where measure = $measure and fiscal_year = $year
    """
    found = snapshot.records(OfficialFigure, query, measure=measure, year=year)
    return {figure.muni_id: figure for figure in found}


def peers(
    snapshot: Snapshot, muni_id: int, year: int, asked: PeerBasis | None, *, may_widen: bool = True
) -> Peers:
    totals = of_country(snapshot, TOTAL_EXPENSE, year)
    present = {town for town, total in totals.items() if total.per_resident is not None}
    return peers_of(snapshot, muni_id, year, asked, present, may_widen=may_widen)


@per_build
def against_peers(
    snapshot: Snapshot, muni_id: int, year: int, group: PeerGroup
) -> dict[str, OfficialPeerFigure]:
    found = snapshot.records(
        OfficialPeerFigure,
        """
        from official_comparison
        where peer_basis = $basis and peer_group = $key and fiscal_year = $year
            and muni_id = $muni_id
        order by measure
        """,
        basis=group.basis,
        key=group.key,
        year=year,
        muni_id=muni_id,
    )
    return {figure.measure: figure for figure in found}


@per_build
def medians(snapshot: Snapshot, measure: str, group: PeerGroup, is_real: bool) -> dict[int, float]:
    """Per resident in each year, among the same authorities throughout."""
    value = "real_per_resident" if is_real else "per_resident"
    query = f"""
        select fiscal_year, median({value}) from official_series
        where measure = $measure and muni_id in ({",".join(map(str, group.members))})
        group by fiscal_year having count({value}) > 1
    """
    return dict(snapshot.rows(query, measure=measure))


def outcomes(snapshot: Snapshot, budget: Budget) -> list[Outcome]:
    query = """
        from budget_outcome where muni_id = $muni_id and budget_id = $budget_id
        order by category, code = 'total' desc, code
    """
    return snapshot.records(Outcome, query, muni_id=budget.muni_id, budget_id=budget.id)

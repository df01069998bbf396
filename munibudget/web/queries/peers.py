"""Authorities against one another."""

from dataclasses import dataclass
from typing import get_args

from munibudget.web.errors import not_found
from munibudget.web.parameters import Comparison, PeerBasis
from munibudget.web.queries.catalog import catalog
from munibudget.web.records import Category, PeerFigure, Ranked
from munibudget.web.snapshot import Snapshot, per_build

# Fewer make no median worth the name, so the group is widened.
ENOUGH_PEERS = 3
_WIDENING: tuple[PeerBasis, ...] = ("similar", "type", "all")

_FIGURES = {
    "chart": "from budget_rollup where code = $code",
    "form": "select *, true as is_whole from budget_form where form_line = $code",
    "mix": "select *, true as is_whole from budget_mix where nature = $code",
}


@dataclass(frozen=True)
class PeerGroup:
    basis: PeerBasis
    key: str
    members: frozenset[int]


@dataclass(frozen=True)
class Ranking:
    category: Category
    year: int | None
    group: PeerGroup | None
    rows: list[Ranked]


@per_build
def _groups(snapshot: Snapshot) -> dict[tuple[int, str], PeerGroup]:
    query = "select peer_basis, peer_group, list(muni_id) from muni_peer group by all"
    groups = [PeerGroup(basis, key, frozenset(ids)) for basis, key, ids in snapshot.rows(query)]
    return {(muni_id, group.basis): group for group in groups for muni_id in group.members}


def peer_bases(snapshot: Snapshot, muni_id: int) -> list[PeerBasis]:
    """An authority of unknown cluster, say, has no group by cluster."""
    return [basis for basis in get_args(PeerBasis) if (muni_id, basis) in _groups(snapshot)]


def peer_group(
    snapshot: Snapshot, muni_id: int, year: int | None, asked: PeerBasis | None
) -> PeerGroup:
    known = catalog(snapshot)
    known.authority(muni_id)
    groups = _groups(snapshot)
    verified = {
        each.muni_id for each in known.budgets if each.fiscal_year == year and each.is_verified
    }
    group = None
    for basis in (asked,) if asked else _WIDENING:
        group = groups.get((muni_id, basis))
        if group and len(group.members & verified) >= ENOUGH_PEERS:
            break
    if group is None:
        raise not_found("error.no_peers")
    return group


@per_build
def against_peers(snapshot: Snapshot, budget_id: int, group: PeerGroup) -> list[PeerFigure]:
    """A budget's chapters beside its peers' medians. An unverified one meets the unverified too."""
    budget = catalog(snapshot).budgets_by_id[budget_id]
    return snapshot.records(
        PeerFigure,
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


def ranking(snapshot: Snapshot, asked: Comparison) -> Ranking:
    return _ranking(snapshot, Comparison.model_validate(asked.chosen()))


@per_build
def _ranking(snapshot: Snapshot, asked: Comparison) -> Ranking:
    """As `budget_comparison` ranks, over any mix of filters, and with the unranked listed."""
    category = catalog(snapshot).category(asked.code)
    year = asked.year or catalog(snapshot).usual_year(asked.like)
    group = peer_group(snapshot, asked.like, year, asked.peers) if asked.like else None
    rows = snapshot.records(
        Ranked,
        f"""
        with judged as (
            select
                muni.muni_id, muni.name_he, muni.name_en, muni.population, muni.population_year,
                budget.fiscal_year, budget.is_sample, figures.amount, figures.share,
                figures.per_resident, figures.{asked.measure} as value,
                budget.status = 'processed_success' as is_verified,
                case
                    when budget.is_sample and not bool_and(budget.is_sample) over () then 'sample'
                    when value is null then 'no_figure'
                    when not figures.is_whole then 'partial'
                    when budget.status != 'processed_success' and not $unverified then 'unverified'
                end as unranked_reason
            from budget
            inner join muni using (muni_id)
            inner join muni_peer as peer using (muni_id)
            left join ({_FIGURES[category.subject]} and category = $side and fiscal_year = $year)
                as figures on budget.id = figures.budget_id
            where budget.fiscal_year = $year and peer.peer_group = $peer_group
                and coalesce(budget.income_total, budget.expense_total) is not null
                and ($type is null or peer.authority_type = $type)
                and ($cluster is null or peer.cluster_band = $cluster)
                and ($size is null or peer.size_band = $size)
        )
        select
            *,
            unranked_reason is null as is_ranked,
            if(is_ranked, rank() over (
                partition by is_ranked order by value {"desc" if asked.order == "highest" else ""}
            ), null) as rank,
            median(if(is_ranked, value::double, null)) over () as median,
            if(is_ranked, ceil(5 * cume_dist() over (
                partition by is_ranked order by value
            )), null) as fifth
        from judged
        order by rank, unranked_reason desc, value desc, muni_id
        """,
        code=category.code,
        side=category.category,
        year=year,
        peer_group=group.key if group else "all",
        **asked.model_dump(include={"type", "cluster", "size", "unverified"}),
    )
    return Ranking(category, year, group, rows)

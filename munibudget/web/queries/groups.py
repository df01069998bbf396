"""The authorities that one is compared with in a year."""

from collections.abc import Set
from dataclasses import dataclass
from typing import get_args

from munibudget.web.errors import not_found
from munibudget.web.parameters import PeerBasis
from munibudget.web.queries.catalog import catalog
from munibudget.web.snapshot import Snapshot, per_build

# Fewer make no median worth the name, so the group is widened.
ENOUGH_PEERS = 3
_WIDENING: tuple[PeerBasis, ...] = ("similar", "type", "all")
_TRAITS = {"similar": ("type", "cluster", "size"), "all": ()}


@dataclass(frozen=True)
class PeerGroup:
    basis: PeerBasis
    key: str
    members: frozenset[int]

    @property
    def traits(self) -> list[tuple[str, str]]:
        """What its members share, such as ("type", "city")."""
        return list(zip(_TRAITS.get(self.basis, (self.basis,)), self.key.split("/"), strict=False))


@dataclass(frozen=True)
class Peers:
    group: PeerGroup
    # The groups that hold someone to compare with.
    offered: list[PeerBasis]
    is_widened: bool


@per_build
def _groups(snapshot: Snapshot, year: int) -> list[PeerGroup]:
    query = """
        select peer_basis, peer_group, list(muni_id) from muni_year_peer
        where fiscal_year = $year group by all
    """
    rows = snapshot.rows(query, year=year)
    return [PeerGroup(basis, key, frozenset(ids)) for basis, key, ids in rows]


def members_with(snapshot: Snapshot, year: int, trait: str, value: str) -> frozenset[int]:
    fitting = (each for each in _groups(snapshot, year) if (each.basis, each.key) == (trait, value))
    return next((group.members for group in fitting), frozenset())


def peers_of(
    snapshot: Snapshot,
    muni_id: int,
    year: int,
    asked: PeerBasis | None,
    present: Set[int],
    *,
    may_widen: bool = True,
) -> Peers:
    """The group asked for, or the closest with enough of those `present`.

    A reader is never left in a group of one. A program, with `may_widen` off, gets what it asks.
    """
    groups = {each.basis: each for each in _groups(snapshot, year) if muni_id in each.members}
    # An authority that nothing is known of still stands among all.
    groups["all"] = PeerGroup("all", "all", frozenset({muni_id, *catalog(snapshot).authorities}))
    counts = {basis: len(group.members & present) for basis, group in groups.items()}
    offered = [basis for basis in get_args(PeerBasis) if counts.get(basis, 0) > 1]
    if asked and (asked in offered or not may_widen):
        if asked not in groups:
            raise not_found("error.no_peers")
        return Peers(groups[asked], offered, is_widened=False)
    enough = [each for each in _WIDENING if counts.get(each, 0) >= ENOUGH_PEERS]
    basis = enough[0] if enough else _WIDENING[-1]
    return Peers(groups[basis], offered, is_widened=basis != (asked or "similar"))

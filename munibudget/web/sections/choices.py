"""The rows of links by which a reader moves among years, sources, groups and prices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from munibudget.web.context import Link, Visit
from munibudget.web.language import Language
from munibudget.web.parameters import Parameters
from munibudget.web.paths import budget_path, official_path, pair_path, town_path
from munibudget.web.queries import official
from munibudget.web.queries.catalog import authority_years
from munibudget.web.queries.groups import PeerGroup, Peers
from munibudget.web.records.catalog import Authority, Budget, Category

Change = Callable[..., str]


def changer(
    visit: Visit, path: str, asked: Parameters, anchor: str = "", **fixed: object
) -> Change:
    """Gives the address of the same view, with some parameters changed."""
    fragment = f"#{anchor}" if anchor else ""
    return lambda **changes: visit.link(path, **asked.chosen(**fixed | changes)) + fragment


def nearest_year(years: Iterable[int], asked: int | None) -> int:
    """The earlier of two as near, or the latest if none is asked."""
    return min(years, key=lambda year: (abs(year - asked), year)) if asked else max(years)


def year_notice(language: Language, asked: int | None, shown: int) -> str:
    return (
        language.say("town.other_year", asked=asked, year=shown) if asked and asked != shown else ""
    )


def years(listed: Iterable[int], current: int | None, change: Change) -> list[Link]:
    links = [Link(str(year), change(year=year), year == current) for year in sorted(listed)]
    return links if len(links) > 1 else []


def prices(language: Language, price_year: int | None, is_real: bool, change: Change) -> list[Link]:
    if price_year is None:
        return []
    return [
        Link(language.say("budget.current_prices"), change(real_prices=False), not is_real),
        Link(
            language.say("budget.real_prices", year=price_year), change(real_prices=True), is_real
        ),
    ]


def describe_group(language: Language, group: PeerGroup) -> str:
    traits = [language.term(f"group_{trait}", value) for trait, value in group.traits]
    return ", ".join(traits) or language.say("group.all")


@dataclass(frozen=True)
class GroupChoice:
    description: str
    widened: str
    links: list[Link]


def groups(language: Language, peers: Peers, change: Change) -> GroupChoice:
    basis = peers.group.basis
    links = [
        Link(language.term("peers", each), change(peers=each), each == basis)
        for each in peers.offered
    ]
    return GroupChoice(
        language.say("group.compared_with", group=describe_group(language, peers.group)),
        language.say("group.widened") if peers.is_widened and peers.offered else "",
        links if len(links) > 1 else [],
    )


def sources(
    visit: Visit, muni_id: int, year: int | None, current: Budget | None, category: Category | None
) -> list[Link]:
    """An authority's official figures and each of its budgets, on the same topic."""
    known, links = visit.catalog, []
    if official.figures_by_year(visit.snapshot, muni_id):
        path = town_path(muni_id)
        if category:
            path = official_path(
                muni_id, known.nearest_official(known.topics[category.key]).measure
            )
        label = visit.language.say("common.official")
        links.append(Link(label, visit.link(path, year=year), current is None))
    code = category.key if category and category.subject == "chart" else None
    for budget in known.budgets_of.get(muni_id, {}).values():
        url = visit.link(budget_path(budget, code))
        links.append(Link(visit.budget_title(budget), url, budget == current))
    return links if len(links) > 1 else []


def facts(visit: Visit, authority: Authority, year: int | None) -> list[str]:
    """Its type, size and cluster, as they were in that year."""
    language = visit.language
    then = authority_years(visit.snapshot, authority.muni_id).get(year or 0) or authority
    count, cluster = language.number(then.population), then.socioeconomic_cluster
    found = (
        then.authority_type and language.term("type", then.authority_type),
        then.population
        and language.say("budget.residents", count=count, year=then.population_year),
        cluster and language.say("budget.cluster", cluster=cluster),
    )
    return [each for each in found if each]


def way_back(visit: Visit, muni_id: int, **kept: object) -> list[Link]:
    """From another authority's page, to the reader's own beside it."""
    if visit.mine is None or visit.mine == muni_id:
        return []
    label = visit.language.say("pair.beside", name=visit.name_of(visit.mine))
    return [Link(label, visit.link(pair_path(visit.mine, muni_id), **kept))]

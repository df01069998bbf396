"""A budget against its peers' budgets, and against what came of it."""

from collections.abc import Sequence

from munibudget.web import doubts
from munibudget.web.context import Visit
from munibudget.web.language import NO_FIGURE
from munibudget.web.paths import official_path
from munibudget.web.queries import official, rankings
from munibudget.web.queries.groups import PeerGroup
from munibudget.web.records.catalog import Budget
from munibudget.web.records.comparisons import Chapter
from munibudget.web.tables import Figure, Head, Row, Scale, Table

MAIN_CHAPTERS = 8


def _peer_table(
    visit: Visit, budget: Budget, group: PeerGroup, title: str, chapters: Sequence[Chapter]
) -> Table:
    language, rows = visit.language, []
    scale = Scale(v for each in chapters for v in (each.per_resident, each.median_per_resident))
    kept = {"year": budget.fiscal_year, "like": budget.muni_id, "peers": group.basis}
    for each in chapters:
        rank = NO_FIGURE
        if each.per_resident_rank:
            rank = language.say(
                "common.rank_of", rank=each.per_resident_rank, total=each.peer_count
            )
        nets = [
            [Figure(language.say("budget.net_is", net=language.small(net)), each.is_verified)]
            if each.net_per_resident is not None and net is not None
            else []
            for net in (each.net_per_resident, each.median_net_per_resident)
        ]
        rows.append(
            Row(
                language.name(visit.catalog.categories[each.code]),
                visit.link(
                    "category",
                    code=each.code,
                    source="budget",
                    unverified=not budget.is_verified,
                    **kept,
                ),
                [
                    Figure(language.small(each.per_resident), each.is_verified, notes=nets[0]),
                    Figure(
                        language.small(each.median_per_resident), each.is_verified, notes=nets[1]
                    ),
                    Figure(rank, each.is_verified),
                ],
                [language.about(each.code), doubts.caveat(language, vars(each))],
                bars=[
                    scale.bar(
                        each.per_resident,
                        "" if each.is_verified else "unverified",
                        each.median_per_resident,
                    )
                ],
            )
        )
    heads = [
        Head(language.say("field.code"), ""),
        Head(language.say("measure.per_resident"), "number chosen"),
        Head(language.say("common.typical")),
        Head(language.say("common.rank"), "number roomy"),
    ]
    return Table(title, heads, rows)


def against_peers(visit: Visit, budget: Budget, group: PeerGroup) -> list[Table]:
    """The largest chapters of expense, its other chapters, and income."""
    language = visit.language
    compared = [
        each
        for each in rankings.chapters_against_peers(visit.snapshot, budget.id, group)
        if each.peer_count > 1 and each.per_resident is not None
    ]
    expense = [each for each in compared if each.category == "expense"]
    parts = {
        "side.expense": expense[:MAIN_CHAPTERS],
        "budget.other_expense": expense[MAIN_CHAPTERS:],
        "side.income": [each for each in compared if each.category == "income"],
    }
    return [
        _peer_table(visit, budget, group, language.say(title), chapters)
        for title, chapters in parts.items()
        if chapters
    ]


def against_outcome(visit: Visit, budget: Budget) -> Table:
    language, rows = visit.language, []
    for each in official.outcomes(visit.snapshot, budget):
        url = visit.link(official_path(budget.muni_id, each.measure), year=each.fiscal_year)
        gap = NO_FIGURE
        if each.outcome_ratio is not None:
            gap = language.signed(language.percent(each.outcome_ratio - 1), each.outcome_ratio - 1)
        figures = [
            Figure(language.round_shekels(each.budgeted_amount), each.is_verified),
            Figure(language.round_shekels(each.official_amount), url=url),
            Figure(gap, each.is_verified),
        ]
        rows.append(Row(language.name(visit.catalog.measures[each.measure]), None, figures))
    heads = [
        Head(language.say("field.code"), ""),
        Head(language.say("outcome_table.planned"), "number wraps"),
        Head(language.say("outcome_table.actual"), "number wraps"),
        Head(language.say("outcome_table.gap"), "number chosen"),
    ]
    return Table(language.say("budget.outcome"), heads, rows)

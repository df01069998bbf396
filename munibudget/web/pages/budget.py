"""One budget as a whole."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from munibudget.web.context import Focus, Link, Visit
from munibudget.web.language import address
from munibudget.web.parameters import MuniInPath, Overview, YearInPath
from munibudget.web.paths import budget_api, budget_path, town_path
from munibudget.web.queries import budgets, official, rankings
from munibudget.web.queries.catalog import SIDES
from munibudget.web.records.catalog import Budget
from munibudget.web.sections import breakdowns, choices, comparisons, line_tables, trends, trust
from munibudget.web.tables import Figure, Stat

router = APIRouter()

# Sides that differ by less were rounded, and plan no deficit.
BALANCED_WITHIN = 0.0001


def _balance(visit: Visit, budget: Budget) -> list[Stat]:
    """Unequal sides are the document's own deficit only once both are known to be read whole."""
    language, income, expense = visit.language, budget.income_total, budget.expense_total
    if not (income and expense) or abs(income - expense) <= abs(float(expense)) * BALANCED_WITHIN:
        return []
    kind = "deficit" if expense > income else "surplus"
    label = f"balance.planned_{kind}" if budget.verification == "reconciled" else "balance.gap"
    note = Figure(language.say(f"balance.{kind}_note"))
    amount = language.round_shekels(abs(income - expense))
    return [Stat(language.say(label), Figure(amount, budget.is_verified, notes=[note]))]


def _stats(visit: Visit, budget: Budget) -> list[Stat]:
    language, is_verified = visit.language, budget.is_verified
    stats = [
        Stat(language.term("total", side), Figure(language.round_shekels(total), is_verified))
        for side, total in zip(SIDES, (budget.expense_total, budget.income_total), strict=True)
    ]
    stats += _balance(visit, budget)
    expense = budgets.part(visit.snapshot, budget, visit.catalog.categories["expense"])
    if expense and expense.per_resident is not None:
        counted = Figure(language.say("common.population_of", year=expense.population_year))
        figure = Figure(language.shekels(expense.per_resident), is_verified, notes=[counted])
        stats.append(Stat(language.say("budget.expense_per_resident"), figure))
    return stats


def _downloads(visit: Visit, budget: Budget) -> list[Link]:
    say, code = visit.language.say, visit.language.code
    report = address(f"/reports/{budget.muni_id}/{budget.fiscal_year}", language=code)
    whole = address(f"/api/{budget_api(budget, 'all-lines')}", format="readable", language=code)
    return [Link(say("budget.report"), report), Link(say("budget.whole"), whole)]


def _figures(visit: Visit, budget: Budget, asked: Overview) -> dict[str, object]:
    snapshot, language, path = visit.snapshot, visit.language, budget_path(budget)
    sides = [visit.catalog.categories[side] for side in SIDES]
    parts = {side.key: breakdowns.of_code(visit, budget, side) for side in sides}
    peers = rankings.budget_peers(snapshot, budget, asked.peers)
    years = [trends.trend(visit, budget, side, asked.real_prices) for side in sides]
    to_prices = choices.changer(visit, path, asked, "trends")
    kept = {"year": budget.fiscal_year, "code": "expense"}
    return {
        "stats": _stats(visit, budget),
        "actions": _downloads(visit, budget)
        + choices.way_back(visit, budget.muni_id, source="budget", **kept),
        "sides": [
            (side, each, f"{visit.link(budget_path(budget, side))}#lines")
            for side, each in parts.items()
            if each.table.rows
        ],
        "changes": line_tables.changes(visit, budget, sides[0]),
        "outcome": comparisons.against_outcome(visit, budget),
        "trends": [each for each in years if len(each.table.rows) > 1],
        "prices": choices.prices(language, years[0].price_year, years[0].is_real, to_prices),
        "group": choices.groups(language, peers, choices.changer(visit, path, asked, "peers")),
        "peer_basis": peers.group.basis,
        "peer_tables": comparisons.against_peers(visit, budget, peers.group),
        "official_ranking_url": visit.link(
            "category", like=budget.muni_id, source="official", **kept
        ),
        "summaries": {
            "mix": breakdowns.summaries(visit, budget, budgets.mix(snapshot, budget)),
            "form": breakdowns.summaries(visit, budget, budgets.form(snapshot, budget.id)),
        },
    }


def overview(visit: Visit, budget: Budget, asked: Overview) -> Response:
    muni_id, year = budget.muni_id, budget.fiscal_year
    authority = visit.catalog.authority(muni_id)
    version = [visit.language.term("version", budget.version)] if budget.version else []
    has_figures = year in visit.catalog.budgets_with_figures(muni_id)
    return visit.show(
        "budget.html" if has_figures else "budget_unread.html",
        Focus(muni_id, year, source="budget" if has_figures else None),
        shows_samples=budget.is_sample,
        authority=authority,
        budget=budget,
        title=visit.budget_title(budget),
        facts=choices.facts(visit, authority, year) + version,
        sources=choices.sources(visit, muni_id, year, budget, None),
        verdict=trust.verdict(visit, budget),
        claims=trust.claims(visit, budget) if has_figures else [],
        findings=trust.findings(visit, budget),
        files=trust.files(visit, muni_id, year),
        **(_figures(visit, budget, asked) if has_figures else {}),
    )


@router.get("/authority/{muni_id}/{year}")
def of_year(
    visit: Visit, muni_id: MuniInPath, year: YearInPath, asked: Annotated[Overview, Query()]
) -> Response:
    has_budget = year in visit.catalog.budgets_of.get(muni_id, {})
    if not has_budget and year in official.figures_by_year(visit.snapshot, muni_id):
        return RedirectResponse(visit.link(town_path(muni_id), **asked.chosen(year=year)))
    return overview(visit, visit.catalog.budget(muni_id, year), asked)

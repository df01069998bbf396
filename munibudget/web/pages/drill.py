"""One code of a budget, down to its lines. Also those lines in another year's column."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from munibudget.web import doubts
from munibudget.web.context import Focus, Link, Visit
from munibudget.web.errors import not_found
from munibudget.web.parameters import Drill, MuniInPath, PrintedColumn, YearInPath
from munibudget.web.paths import budget_path
from munibudget.web.queries import budgets
from munibudget.web.queries.lines import Lines
from munibudget.web.queries.trust import is_column_verified
from munibudget.web.records.budgets import NetPart
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.sections import breakdowns, choices, line_tables, trends, trust
from munibudget.web.sections.paging import pager
from munibudget.web.tables import Figure, Stat

router = APIRouter()

_CODE = "/authority/{muni_id}/{year}/{code}"


def _stats(visit: Visit, category: Category, part: NetPart) -> list[Stat]:
    language = visit.language

    def stat(label: str, text: str, note: str = "") -> Stat:
        notes = [Figure(note)] if note else []
        return Stat(language.say(label), Figure(text, part.is_verified, notes=notes))

    exact = language.shekels(part.amount)
    rounded = language.round_shekels(part.amount)
    stats = [
        stat("budget.budgeted", rounded, exact if part.is_verified and exact != rounded else "")
    ]
    if part.per_resident is not None:
        counted = language.say("common.population_of", year=part.population_year)
        stats.append(stat("budget.per_resident", language.shekels(part.per_resident), counted))
    if part.net_per_resident is not None and part.amount and part.net_amount is not None:
        income = language.round_shekels(part.amount - part.net_amount)
        less = language.say("budget.net_note", income=income)
        stats.append(stat("budget.net", language.shekels(part.net_per_resident), less))
    if category.level:
        stats.append(stat(f"budget.share_of_{category.category}", language.percent(part.share)))
    return stats


def _absence(visit: Visit, budget: Budget, category: Category) -> tuple[str, Link | None]:
    """That we placed no line here does not mean that the budget has none."""
    language, snapshot = visit.language, visit.snapshot
    unplaced = budgets.unplaced(snapshot, budget, category)
    words = language.say(
        "budget.none_placed" if unplaced else "budget.none_under_code",
        amount=language.round_shekels(unplaced),
    )
    for above in reversed(visit.catalog.ancestors(category)):
        if above.level != 1 and budgets.part(snapshot, budget, above):
            label = language.say("budget.look_in", topic=language.name(above))
            return words, Link(label, visit.link(budget_path(budget, above.key)))
    return words, None


def _above(visit: Visit, category: Category) -> list[Category]:
    """A side's page goes straight to the chapters, so the way back does too."""
    return [each for each in visit.catalog.ancestors(category) if each.level != 1]


@router.get(_CODE)
def drill_down(
    visit: Visit, muni_id: MuniInPath, year: YearInPath, code: str, asked: Annotated[Drill, Query()]
) -> Response:
    snapshot, language = visit.snapshot, visit.language
    budget, category = (
        visit.catalog.budget(muni_id, year),
        visit.catalog.category(code, in_chart=True),
    )
    path, is_whole_code = budget_path(budget, code), not asked.unclassified
    lines = Lines(snapshot, budget, category, asked.unclassified)
    page = lines.page(asked.offset, asked.limit)
    part = budgets.part(snapshot, budget, category) if is_whole_code else None
    breakdown = breakdowns.of_code(visit, budget, category) if part else None
    breakdown = breakdown if breakdown and breakdown.is_divided else None
    has_tiles = breakdown is None and asked.offset == 0 and page.total > 1
    trend = trends.trend(visit, budget, category, asked.real_prices)
    to_prices = choices.changer(visit, path, asked, "trends")
    kept = {"year": year, "code": code, "source": "budget"}
    notices = [doubts.caveat(language, vars(part))] if part else []
    notices += [language.say("budget.partial_note")] if part and not part.is_whole else []
    return visit.show(
        "code.html",
        Focus(muni_id, year, code, "budget"),
        shows_samples=budget.is_sample,
        authority=visit.catalog.authority(muni_id),
        budget=budget,
        category=category,
        explanation=language.about(code),
        unclassified=asked.unclassified,
        steps=visit.trail(budget, _above(visit, category) + [category] * asked.unclassified),
        sources=choices.sources(visit, muni_id, year, budget, category),
        verdict=trust.verdict(visit, budget),
        stats=_stats(visit, category, part) if part else [],
        notices=[each for each in notices if each],
        actions=[
            Link(language.say("budget.compare"), visit.link("category", like=muni_id, **kept)),
            *choices.way_back(visit, muni_id, **kept),
        ],
        breakdown=breakdown,
        has_local_codes=(category.level or 0) >= 2,
        line_map=has_tiles
        and breakdowns.of_lines(visit, page.items, lines.extent(), budget.is_verified),
        lines=line_tables.listing(visit, page.items),
        pager=pager(visit, page, path, asked, "lines"),
        absence=None if page.total else _absence(visit, budget, category),
        changes=line_tables.changes(visit, budget, category) if is_whole_code else [],
        trend=trend if is_whole_code and len(trend.table.rows) > 1 else None,
        prices=choices.prices(language, trend.price_year, trend.is_real, to_prices),
    )


@router.get(_CODE + "/{printed_year}")
def other_column(
    visit: Visit,
    muni_id: MuniInPath,
    year: YearInPath,
    code: str,
    printed_year: YearInPath,
    asked: Annotated[PrintedColumn, Query()],
) -> Response:
    language = visit.language
    budget, category = (
        visit.catalog.budget(muni_id, year),
        visit.catalog.category(code, in_chart=True),
    )
    key = (printed_year, asked.amount_type, asked.version)
    lines = Lines(visit.snapshot, budget, category, column=key)
    if not (extent := lines.extent()).line_count:
        raise not_found("error.no_column")
    page = lines.page(asked.offset, asked.limit)
    is_verified = is_column_verified(visit.snapshot, budget, category.category, key)
    title = language.column(*key)
    total = Figure(language.shekels(extent.gross + extent.offsets), is_verified)
    return visit.show(
        "column.html",
        Focus(muni_id, year, code, "budget"),
        shows_samples=budget.is_sample,
        authority=visit.catalog.authority(muni_id),
        category=category,
        title=title,
        steps=visit.trail(budget, [*_above(visit, category), category]),
        stats=[Stat(title, total)],
        note=language.say(
            "budget.column_verified" if is_verified else "budget.column_unverified", year=year
        ),
        lines=line_tables.listing(visit, page.items, is_verified=is_verified),
        pager=pager(visit, page, f"{budget_path(budget, code)}/{printed_year}", asked, "lines"),
    )

"""A budget's lines, and each account over the years."""

from collections.abc import Sequence
from dataclasses import dataclass

from munibudget.web.parameters import ByAccount
from munibudget.web.queries.trust import ColumnKey
from munibudget.web.records.base import Page
from munibudget.web.records.budgets import CitedFigure, Extent, InColumn, LineYear, PlacedLine
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.snapshot import Snapshot

IS_LEAF = "row_type = 'line_item' and amount_type = 'budgeted'"
EVERY_FIGURE = """(
    select *, true as is_of_budget from budget_line_item
    union all by name
    select *, false as is_of_budget from budget_history
)"""


def with_context(lines: str) -> str:
    """Adds to a query of lines what a `Line` holds about their authority and budget."""
    return f"""
        select
            lines.*, muni.name_he, muni.name_en, budget.fiscal_year, budget.is_sample,
            budget.status = 'processed_success' as is_verified
        from ({lines}) as lines
        inner join budget on lines.budget_id = budget.id
        inner join muni on lines.muni_id = muni.muni_id
    """


@dataclass(frozen=True)
class Lines:
    """The leaves under a code, or all of them, in the budget's own column or in another."""

    snapshot: Snapshot
    budget: Budget
    category: Category | None = None
    unclassified: bool = False
    column: ColumnKey | None = None

    def _query(self) -> tuple[str, dict[str, object]]:
        values: dict[str, object] = {"muni_id": self.budget.muni_id, "budget_id": self.budget.id}
        conditions = ["muni_id = $muni_id and budget_id = $budget_id"]
        if self.column:
            values |= dict(zip(("year", "type", "version"), self.column, strict=True))
            conditions.append(f"""
                row_type = 'line_item' and fiscal_year_value = $year and amount_type = $type
                and version is not distinct from $version and not (is_of_budget and {IS_LEAF})
            """)
        else:
            conditions.append(IS_LEAF)
        if category := self.category:
            values |= {"side": category.category, "code": category.code if category.level else ""}
            code = "coalesce(comparable_code, '')"
            is_under = f"{code} = $code" if self.unclassified else f"starts_with({code}, $code)"
            conditions.append(f"category = $side and {is_under}")
        table = EVERY_FIGURE if self.column else "budget_line_item"
        return f"from {table} where {' and '.join(conditions)}", values

    def extent(self) -> Extent:
        chosen, values = self._query()
        query = f"""
            select
                count(*) as line_count,
                coalesce(sum(greatest(amount, 0)), 0) as gross,
                coalesce(sum(least(amount, 0)), 0) as offsets
            {chosen}
        """
        return self.snapshot.records(Extent, query, **values)[0]

    def page(self, offset: int, limit: int) -> Page[PlacedLine]:
        """The largest first. A whole budget keeps the document's order."""
        chosen, values = self._query()
        order = "order by amount desc, id" if self.category else "order by id"
        ((total,),) = self.snapshot.rows(f"select count(*) {chosen}", **values)
        page = with_context(f"{chosen} {order} limit {limit:d} offset {offset:d}")
        items = self.snapshot.records(PlacedLine, f"from ({page}) {order}", **values)
        return Page(total=total, offset=offset, limit=limit, items=items)


def lines_by_id(snapshot: Snapshot, ids: list[int]) -> dict[int, PlacedLine]:
    query = with_context(f"from budget_line_item where id in ({','.join(map(str, ids))})")
    return {line.id: line for line in snapshot.records(PlacedLine, query)} if ids else {}


def history(snapshot: Snapshot, muni_id: int, asked: ByAccount) -> list[LineYear]:
    query = """
        from line_history
        where muni_id = $muni_id
            and ($year is null or fiscal_year = $year)
            and ($side is null or category = $side)
            and ($account is null or $account in (account_number, line_key))
        order by category, line_key, fiscal_year
    """
    values = asked.model_dump(include={"year", "side", "account"})
    return snapshot.records(LineYear, query, muni_id=muni_id, **values)


def history_of_line(snapshot: Snapshot, muni_id: int, line_id: int) -> list[LineYear]:
    query = """
        from line_history
        semi join (from line_history where muni_id = $muni_id and line_item_id = $line_id)
            using (category, line_key)
        where muni_id = $muni_id
        order by fiscal_year
    """
    return snapshot.records(LineYear, query, muni_id=muni_id, line_id=line_id)


def cited(snapshot: Snapshot, years: Sequence[LineYear]) -> dict[tuple[str, int], CitedFigure]:
    """The figures that one authority's history cites, by the citation and the figure's year."""
    sources = [(each.budgeted_source, each.actual_source, each.previous_source) for each in years]
    query = f"""
        select {", ".join(InColumn.model_fields)}, concat_ws(
            ', ', source_filename, coalesce(source_sheet, 'page ' || source_page), source_cell
        ) as citation
        from {EVERY_FIGURE}
        where muni_id = $muni_id and list_contains($citations, citation)
    """
    citations = [each for cited in sources for each in cited if each]
    found = snapshot.records(CitedFigure, query, muni_id=years[0].muni_id, citations=citations)
    return {(each.citation, each.fiscal_year_value): each for each in found}


def changes(
    snapshot: Snapshot, budget: Budget, category: Category, most_each_way: int | None = None
) -> list[LineYear]:
    """The lines under a code that changed since the year before, from most grown to most cut."""
    query = """
        from line_history
        where muni_id = $muni_id and fiscal_year = $year and category = $side and change != 0
            and starts_with(coalesce(comparable_code, ''), $code)
        qualify $most is null
            or row_number() over (partition by sign(change) order by abs(change) desc, line_key)
            <= $most
        order by change desc, line_key
    """
    code = category.code if category.level else ""
    values = {"year": budget.fiscal_year, "side": category.category, "code": code}
    return snapshot.records(LineYear, query, muni_id=budget.muni_id, most=most_each_way, **values)

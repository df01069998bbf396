"""One authority's figures. Every query names the authority, which is how tables are clustered."""

from munibudget.web.queries.catalog import CHAPTER_LEVEL, catalog
from munibudget.web.records import (
    Budget,
    Category,
    Document,
    Finding,
    FormLine,
    Line,
    MixPart,
    Page,
    Part,
    SeriesYear,
)
from munibudget.web.snapshot import Snapshot, per_build

IS_LEAF = "row_type = 'line_item' and amount_type = 'budgeted'"
_OF_BUDGET = "muni_id = $muni_id and budget_id = $budget_id"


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


def _ids(budget: Budget) -> dict[str, object]:
    return {"muni_id": budget.muni_id, "budget_id": budget.id}


def part(snapshot: Snapshot, budget: Budget, category: Category) -> Part | None:
    found = snapshot.records(
        Part,
        f"from budget_rollup where {_OF_BUDGET} and category = $side and code = $code",
        **_ids(budget),
        side=category.category,
        code=category.code,
    )
    return found[0] if found else None


def breakdown(snapshot: Snapshot, budget: Budget, category: Category) -> list[Part]:
    """A code's children, with its remainder. A side goes straight to the two-digit chapters."""
    return snapshot.records(
        Part,
        f"""
        from budget_rollup
        where {_OF_BUDGET} and category = $side and level = $level
            and ($code = 'total' or parent_code = $code)
        order by amount desc, code, parent_code
        """,
        **_ids(budget),
        side=category.category,
        code=category.code,
        level=category.level + 1 if category.level else CHAPTER_LEVEL,
    )


def lines(
    snapshot: Snapshot,
    budget: Budget,
    category: Category,
    *,
    unclassified: bool,
    offset: int,
    limit: int,
) -> Page[Line]:
    """The leaves under a code, the largest first."""
    code = "coalesce(classification_code, '')"
    chosen = f"""
        from budget_line_item
        where {_OF_BUDGET} and {IS_LEAF} and category = $side
            and {f"{code} = $code" if unclassified else f"starts_with({code}, $code)"}
    """
    values = _ids(budget) | {
        "side": category.category,
        "code": category.code if category.level else "",
    }
    order = "order by amount desc, id"
    ((total,),) = snapshot.rows(f"select count(*) {chosen}", **values)
    page = with_context(f"{chosen} {order} limit {limit:d} offset {offset:d}")
    items = snapshot.records(Line, f"from ({page}) {order}", **values)
    return Page(total=total, offset=offset, limit=limit, next=None, items=items)


def form(snapshot: Snapshot, budget: Budget) -> list[FormLine]:
    query = f"from budget_form where {_OF_BUDGET} order by category, position"
    return snapshot.records(FormLine, query, **_ids(budget))


def mix(snapshot: Snapshot, budget: Budget) -> list[MixPart]:
    query = f"from budget_mix where {_OF_BUDGET} order by category, nature = 'unknown', nature desc"
    return snapshot.records(MixPart, query, **_ids(budget))


def findings(snapshot: Snapshot, budget: Budget) -> list[Finding]:
    query = f"from budget_finding where {_OF_BUDGET} order by id"
    return snapshot.records(Finding, query, **_ids(budget))


@per_build
def documents(snapshot: Snapshot, muni_id: int) -> list[Document]:
    return snapshot.records(
        Document,
        "from budget_document where muni_id = $muni_id order by fiscal_year, document_stem",
        muni_id=muni_id,
    )


@per_build
def series(snapshot: Snapshot, muni_id: int, key: str) -> list[SeriesYear]:
    category = catalog(snapshot).category(key, in_chart=True)
    return snapshot.records(
        SeriesYear,
        """
        select * replace (
            coalesce(is_verified, false) as is_verified,
            coalesce(is_sample, false) as is_sample,
            coalesce(is_whole, true) as is_whole
        )
        from budget_series
        where muni_id = $muni_id and category = $side and code = $code
        order by fiscal_year
        """,
        muni_id=muni_id,
        side=category.category,
        code=category.code,
    )

"""One authority's figures. Every query names the authority, which is how tables are clustered."""

from decimal import Decimal

from munibudget.web.queries.catalog import CHAPTER_LEVEL, catalog
from munibudget.web.records.budgets import (
    ColumnSum,
    FormLine,
    MixPart,
    NetPart,
    SeriesYear,
    SideYear,
)
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.records.sources import Document
from munibudget.web.snapshot import Snapshot, per_build

_OF_BUDGET = "muni_id = $muni_id and budget_id = $budget_id"


def _ids(budget: Budget) -> dict[str, object]:
    return {"muni_id": budget.muni_id, "budget_id": budget.id}


def part(snapshot: Snapshot, budget: Budget, category: Category) -> NetPart | None:
    found = snapshot.records(
        NetPart,
        f"from budget_rollup where {_OF_BUDGET} and category = $side and code = $code",
        **_ids(budget),
        side=category.category,
        code=category.code,
    )
    return found[0] if found else None


def breakdown(snapshot: Snapshot, budget: Budget, category: Category) -> list[NetPart]:
    """A code's children, with its remainder. A side goes straight to the two-digit chapters."""
    return snapshot.records(
        NetPart,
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


@per_build
def form(snapshot: Snapshot, budget_id: int) -> list[FormLine]:
    budget = catalog(snapshot).budgets_by_id[budget_id]
    query = f"from budget_form where {_OF_BUDGET} order by category, position"
    return snapshot.records(FormLine, query, **_ids(budget))


def mix(snapshot: Snapshot, budget: Budget) -> list[MixPart]:
    query = f"from budget_mix where {_OF_BUDGET} order by category, nature = 'unknown', nature desc"
    return snapshot.records(MixPart, query, **_ids(budget))


def unplaced(snapshot: Snapshot, budget: Budget, category: Category) -> Decimal:
    """The money of lines whose code stops short of this one, and so may belong to it."""
    query = f"""
        select coalesce(sum(amount), 0) from budget_rollup
        where {_OF_BUDGET} and category = $side and level = $level and code = 'unclassified'
            and starts_with($code, coalesce(parent_code, ''))
    """
    values = {"side": category.category, "level": category.level, "code": category.code}
    amount: Decimal = snapshot.rows(query, **_ids(budget), **values)[0][0]
    return amount


@per_build
def column_sums(snapshot: Snapshot, muni_id: int, key: str) -> list[ColumnSum]:
    """A code's sum in every column that the authority's documents print."""
    category = catalog(snapshot).category(key, in_chart=True)
    query = """
        from budget_figure where muni_id = $muni_id and category = $side and code = $code
        order by is_main desc, budget_id, amount_type, version
    """
    values = {"muni_id": muni_id, "side": category.category, "code": category.code}
    return snapshot.records(ColumnSum, query, **values)


@per_build
def documents(snapshot: Snapshot, muni_id: int) -> list[Document]:
    return snapshot.records(
        Document,
        "from budget_document where muni_id = $muni_id order by fiscal_year, document_stem",
        muni_id=muni_id,
    )


@per_build
def _series(snapshot: Snapshot, muni_id: int, code: str) -> list[SideYear]:
    """The two sides' totals share a code, and so a page of both asks once."""
    return snapshot.records(
        SideYear,
        """
        select * replace (
            coalesce(is_verified, false) as is_verified,
            coalesce(is_sample, false) as is_sample,
            coalesce(is_whole, true) as is_whole
        )
        from budget_series where muni_id = $muni_id and code = $code
        order by fiscal_year
        """,
        muni_id=muni_id,
        code=code,
    )


def series(snapshot: Snapshot, muni_id: int, key: str) -> list[SeriesYear]:
    category = catalog(snapshot).category(key, in_chart=True)
    both = _series(snapshot, muni_id, category.code)
    return [each for each in both if each.category == category.category]

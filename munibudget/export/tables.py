"""What can be exported, and the query that gives each table's chosen rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from duckdb import DuckDBPyConnection

from extract.errors import UserError
from munibudget.dataset.connection import sql_name
from munibudget.relations import description_of, published_tables, published_views


@dataclass(frozen=True)
class Selection:
    """An empty field chooses all."""

    tables: Sequence[str] = ()
    muni_ids: Sequence[int] = ()
    years: Sequence[int] = ()


@dataclass(frozen=True)
class _Shape:
    # With none, by every column.
    order: tuple[str, ...] = ()
    # Whether `order` is a key with no nulls.
    is_key: bool = True
    is_usual: bool = True


_COMPARED = ("fiscal_year", "category", "code", "peer_basis", "muni_id")
_OFFICIAL = ("muni_id", "fiscal_year", "measure")
# In the order of a workbook's sheets. Whatever else is published follows, by its key.
_SHAPES = {
    "budget": _Shape(("id",)),
    "budget_line_item": _Shape(("id",)),
    "budget_rollup": _Shape(("budget_id", "category", "level", "code", "parent_code"), False),
    "budget_form": _Shape(("budget_id", "category", "position")),
    "budget_mix": _Shape(("budget_id", "category", "nature")),
    "budget_series": _Shape(("muni_id", "category", "code", "fiscal_year")),
    "chapter_comparison": _Shape(_COMPARED),
    "budget_outcome": _Shape(("budget_id", "measure")),
    "budget_history": _Shape(("id",)),
    "budget_finding": _Shape(("id",)),
    "budget_claim": _Shape(("budget_id", "claim")),
    "budget_column": _Shape(
        ("budget_id", "category", "fiscal_year_value", "amount_type", "version"), False
    ),
    "budget_document": _Shape(("muni_id", "document_stem", "fiscal_year"), False),
    "budget_coverage": _Shape(("muni_id", "fiscal_year")),
    "muni": _Shape(("muni_id",)),
    "muni_peer": _Shape(("muni_id", "peer_basis")),
    "classification_code": _Shape(("code",)),
    "cpi": _Shape(("year",), is_usual=False),
    "budget_figure": _Shape(is_usual=False),
    "muni_year_peer": _Shape(("muni_id", "fiscal_year", "peer_basis"), is_usual=False),
    "official_series": _Shape(_OFFICIAL, is_usual=False),
    "official_comparison": _Shape((*_OFFICIAL, "peer_basis"), is_usual=False),
    "budget_comparison": _Shape(("scope", "subject", *_COMPARED), is_usual=False),
}
_LONG_TABLES = ("line_history", "muni_year", "official_figure")

# A file is passed on alone, so its rows say whose they are and how far to trust them.
_CONTEXT = {
    "name_he": (
        "(select name_he from muni where muni.muni_id = chosen.muni_id)",
        "The authority's Hebrew name.",
    ),
    "budget_status": (
        "(select status from budget where budget.id = chosen.budget_id)",
        "The status of the budget. Only `processed_success` adds up with no warning.",
    ),
    "is_sample": (
        "(select is_sample from budget where budget.id = chosen.budget_id)",
        "True if the figures are invented.",
    ),
}


@dataclass(frozen=True)
class Column:
    name: str
    duckdb_type: str
    description: str

    @property
    def is_text(self) -> bool:
        return self.duckdb_type == "VARCHAR"


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: list[Column]
    key: tuple[str, ...]
    query: str
    row_count: int


@cache
def shapes() -> dict[str, _Shape]:
    """All that is published can be exported."""
    tables = {name: _Shape(tuple(meta.get("key", ()))) for name, meta in published_tables().items()}
    published = tables | dict.fromkeys(published_views(), _Shape())
    return _SHAPES | {name: shape for name, shape in published.items() if name not in _SHAPES}


def chosen_names(selection: Selection) -> list[str]:
    for name in selection.tables:
        if name not in shapes():
            raise UserError(f"There is no table {name!r} to export. Choose: {', '.join(shapes())}.")
    usual = (name for name, shape in shapes().items() if shape.is_usual)
    return list(dict.fromkeys(selection.tables or usual))


def left_out(file_format: str, selection: Selection) -> tuple[str, ...]:
    """The usual tables that would double the time of a workbook of all authorities."""
    is_narrowed = selection.tables or selection.muni_ids
    return _LONG_TABLES if file_format == "xlsx" and not is_narrowed else ()


def chosen_tables(
    dataset: DuckDBPyConnection, file_format: str, selection: Selection
) -> list[Table]:
    """A dataset of an earlier release gives the tables that it has."""
    names = [n for n in chosen_names(selection) if n not in left_out(file_format, selection)]
    present = _relations_in(dataset)
    if lacking := [name for name in selection.tables if name not in present]:
        raise UserError(
            f"This dataset was built before {lacking[0]} existed. Run `munibudget build`."
        )
    tables = [_table(dataset, name, selection) for name in names if name in present]
    # Authorities and coverage have rows whatever was built, so they do not show a match.
    figures = [
        table
        for table in tables
        if table.name.startswith(("budget", "chapter")) and table.name != "budget_coverage"
    ]
    is_filtered = selection.muni_ids or selection.years
    if is_filtered and figures and not any(table.row_count for table in figures):
        raise UserError(
            "Nothing in these tables matches --muni and --year. `munibudget status` lists the "
            "budgets."
        )
    return tables


def _relations_in(dataset: DuckDBPyConnection) -> set[str]:
    return {name for (name,) in dataset.execute("show tables").fetchall()}


def _table(dataset: DuckDBPyConnection, name: str, selection: Selection) -> Table:
    own = [row[0] for row in dataset.execute(f"describe {name}").fetchall()]
    context = ["name_he"] if "muni_id" in own and "name_he" not in own else []
    if "row_type" in own:
        context += ["budget_status", "is_sample"]
    rows = f"from {name} as chosen where {_condition(own, selection)}"
    values = ["chosen.*", *(f"{_CONTEXT[column][0]} as {column}" for column in context)]
    shape = shapes()[name]
    order = ", ".join(map(sql_name, shape.order)) or "all"
    query = f"select {', '.join(values)} {rows} order by {order}"

    description = description_of(name)
    described = {column: _CONTEXT[column][1] for column in context} | dict(description.columns)
    columns = [
        Column(column, duckdb_type, described.get(column, ""))
        for column, duckdb_type, *_ in dataset.execute(f"describe {query}").fetchall()
    ]
    key = shape.order if shape.is_key else ()
    ((row_count,),) = dataset.execute(f"select count(*) {rows}").fetchall()
    return Table(name, description.text, columns, key, query, row_count)


def _condition(columns: Sequence[str], selection: Selection) -> str:
    wanted = {}
    if "muni_id" in columns:
        wanted["muni_id"] = selection.muni_ids
    if "fiscal_year" in columns:
        wanted["fiscal_year"] = selection.years
    elif "budget_id" in columns:
        wanted["budget_id % 10000"] = selection.years
    conditions = [
        f"{value} in ({', '.join(f'{number:d}' for number in numbers)})"
        for value, numbers in wanted.items()
        if numbers
    ]
    return " and ".join(conditions) or "true"

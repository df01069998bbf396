"""Apply the user's corrections of columns, tables and units. SQL applies those of rows."""

from collections.abc import Sequence

from extract.addresses import column_index, column_name
from extract.annotate.panels import Placed
from extract.contracts.scoped import AmountType, Column, Role
from extract.store.overrides import ColumnOverride, Override, TableOverride, UnitOverride

_BY_USER = "set in overrides.yml"
_FIGURE_ROLES = ("amount", "percentage")


def correct_columns(placed: Sequence[Placed], overrides: Sequence[Override]) -> None:
    """Runs before years are assigned, so that a corrected column gets one like any other."""
    for override in overrides:
        if isinstance(override, ColumnOverride):
            for _, column in _columns_named(placed, override):
                _correct_column(column, override)


def correct_tables(placed: Sequence[Placed], overrides: Sequence[Override]) -> None:
    """Runs last: it needs every column's year, and outweighs a supplied scope."""
    for override in overrides:
        if isinstance(override, ColumnOverride):
            for item, column in _columns_named(placed, override):
                _correct_column(column, override)
                _demote_rivals(item, column, override)
        elif isinstance(override, TableOverride):
            for table_id in _tables_named(placed, override):
                _correct_table(placed, table_id, override)
        elif isinstance(override, UnitOverride):
            for item in _with_continuations(placed, override.table) if override.table else placed:
                item.panel.unit, item.panel.unit_is_corrected = override.unit, True
                for column in item.panel.columns:
                    column.unit = None


def _with_continuations(placed: Sequence[Placed], table_id: str) -> list[Placed]:
    statements = {item.panel.statement_number for item in placed if item.table.table_id == table_id}
    return [item for item in placed if item.panel.statement_number in statements]


def _tables_named(placed: Sequence[Placed], override: TableOverride) -> list[str]:
    ids = list(dict.fromkeys(item.table.table_id for item in placed))
    first, last = override.table, override.through or override.table
    return ids[ids.index(first) : ids.index(last) + 1] if first in ids and last in ids else []


def _correct_table(placed: Sequence[Placed], table_id: str, override: TableOverride) -> None:
    for item in _with_continuations(placed, table_id):
        panel = item.panel
        if override.use:
            panel.subject = "regular"
        if item.table.table_id == table_id:
            panel.side = override.category or panel.side
            if override.use is not None:
                panel.out_of_scope = None if override.use else "set aside in overrides.yml"


def _columns_named(
    placed: Sequence[Placed], override: ColumnOverride
) -> list[tuple[Placed, Column]]:
    """Return the column in the named table, and in the tables of its width that continue it."""
    named = []
    widths = {item.table.num_cols for item in placed if item.table.table_id == override.table}
    for item in _with_continuations(placed, override.table):
        if item.table.num_cols in widths:
            index = column_index(item.table, override.column)
            named += [(item, column) for column in item.panel.columns if column.index == index]
    headers = {column.header for _, column in named if column.header} if override.alike else set()
    alike = [(i, c) for i in placed for c in i.panel.columns if c.header in headers]
    return alike or named


def _implied_role(column: Column, override: ColumnOverride) -> Role:
    if override.account_part:
        return "account_part"
    if override.amount_type == "execution_pct":
        return "percentage"
    keeps_its_role = column.role in _FIGURE_ROLES and override.amount_type in (None, "change")
    return column.role if keeps_its_role else "amount"


def _correct_column(column: Column, override: ColumnOverride) -> None:
    role = override.role or _implied_role(column, override)
    type_so_far = column.amount_type if role == column.role else None
    column.role, column.account_part = role, override.account_part
    column.amount_type = None
    if role in _FIGURE_ROLES:
        default: AmountType | None = "budgeted" if role == "amount" else None
        column.amount_type = override.amount_type or type_so_far or default
    if column.amount_type != type_so_far:
        column.version = None
    column.detected_year = override.year or column.detected_year
    column.version = override.version or column.version
    column.origin, column.settled, column.confidence, column.reason = "user", True, 1.0, _BY_USER


def _demote_rivals(item: Placed, chosen: Column, override: ColumnOverride) -> None:
    """Naming a year's budget column answers the doubt over the others."""
    if chosen.amount_type != "budgeted":
        return
    outranks_versions = override.amount_type == "budgeted" and override.version is None
    for column in item.panel.columns:
        claims_the_same = (
            column.amount_type == "budgeted"
            and column.year == chosen.year
            and (outranks_versions or column.version == chosen.version)
        )
        was_a_candidate = column.role == "unknown" and chosen.year == item.panel.budget_year
        if column.origin != "user" and (claims_the_same or was_a_candidate):
            column.role, column.amount_type, column.settled = "other", None, True
            name = column_name(item.table, chosen.index)
            column.reason = f"overrides.yml names column {name} as the budget"

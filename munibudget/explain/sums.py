"""Where each side's arithmetic fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from munibudget.explain.budget import UNIT_NAMES, Budget, figure, grouped, line, place, quoted

# Figures are compared as floats.
SAME_FIGURE = 0.005
MAX_FAILURES_OF_A_SIDE = 6

_ROW = """
select
    sources.row_id, sources.document_stem, sources.table_id, sources.row_number, sources.label,
    sources.sheet_name, sources.page,
    sources.cell_prefix || cols.column_name || sources.cell_suffix,
    cols.column_name, cols.header, cells.text, sources.panel_id, panels.statement_id,
    typed.kind = 'leaf' and typed.outside_reason is null
from int_row_sources as sources
inner join stg_panels as panels on sources.panel_id = panels.panel_id
left join int_rows_typed as typed on sources.row_id = typed.row_id
left join int_columns_ranked as main on sources.panel_id = main.panel_id and main.slot = 0
left join stg_columns as cols
    on sources.panel_id = cols.panel_id and cols.column_index = coalesce($column, main.column_index)
left join stg_cells as cells
    on sources.document_id = cells.document_id and sources.table_number = cells.table_number
    and sources.row_index = cells.row_index and cols.column_index = cells.column_index
where sources.row_id = $row
"""

# A subtotal narrows the search, so it comes before the side's own total.
_FAILURES = """
select
    checked.row_id, checked.side, checked.printed_figure,
    if(
        checked.row_id = sides.total_row_id,
        sign(checked.printed_figure) * sides.computed_amount / units.factor,
        checked.computed_figure
    ),
    units.unit
from int_totals_checked as checked
inner join int_units_chosen as units using (statement_id)
left join int_sides_verified as sides
    on checked.budget_id = sides.budget_id and checked.side = sides.side and sides.is_target
where checked.budget_id = $budget and checked.is_target and checked.printed_figure is not null and (
    checked.outcome = 'fails' and checked.kind = 'total'
    or sides.outcome = 'mismatched' and checked.row_id = sides.total_row_id
    and checked.child_count is null
)
order by checked.outcome != 'fails', checked.row_id
"""

_LEAVES = """
select row_id, cast(figure as double) from int_rows_typed
where statement_id = $statement and side = $side and kind = 'leaf' and figure != 0
order by row_id
"""


@dataclass(frozen=True)
class Row:
    """A row of a document, seen at one of its columns."""

    id: int
    document: str
    table: str
    number: int
    label: str | None
    sheet: str | None
    page: int | None
    cell: str | None
    column: str | None
    header: str | None
    text: str | None
    panel_id: int
    statement_id: int
    is_counted: bool | None

    @property
    def place(self) -> str:
        return place(self.sheet, self.page, self.cell)

    @property
    def described(self) -> str:
        return f"{self.place} {quoted(self.label)}" if self.label else self.place


@dataclass(frozen=True)
class _Miss:
    row_id: int
    side: str
    printed: float
    computed: float | None
    unit: str

    @property
    def gap(self) -> float:
        return float(self.computed or 0) - float(self.printed)


@dataclass(frozen=True)
class _Leaf:
    row_id: int
    figure: float


@dataclass(frozen=True)
class Failure:
    miss: _Miss
    total: Row
    # The first and last of the lines that come nearest to the total.
    run: tuple[Row, Row] | None
    # The one line, if any, that is as large as the gap, or half of it.
    surplus_line: Row | None
    unsigned_line: Row | None


def read_row(budget: Budget, row_id: int, column_index: int | None = None) -> Row:
    """See the row at the given column, or else at its budget column."""
    return budget.fetch(Row, _ROW, row=row_id, column=column_index)[0]


def first_failures(budget: Budget) -> list[Failure]:
    """A sum that misses by as much as one before it, or as several together, only takes them in."""
    failures = []
    for misses in grouped(budget.fetch(_Miss, _FAILURES), lambda miss: miss.side).values():
        own: list[_Miss] = []
        for miss in misses:
            carried = accumulate(earlier.gap for earlier in reversed(own))
            if all(abs(miss.gap - gap) > SAME_FIGURE for gap in carried):
                own.append(miss)
            if len(own) == MAX_FAILURES_OF_A_SIDE:
                break
        failures += [_trace(budget, miss) for miss in own]
    return failures


def _trace(budget: Budget, miss: _Miss) -> Failure:
    total = read_row(budget, miss.row_id)
    leaves = budget.fetch(_Leaf, _LEAVES, statement=total.statement_id, side=miss.side)
    run = _run_of(miss, leaves)

    def sole_line_of(amount: float) -> Row | None:
        found = [leaf for leaf in run if abs(leaf.figure - amount) < SAME_FIGURE]
        return read_row(budget, found[0].row_id) if len(found) == 1 else None

    ends = (read_row(budget, run[0].row_id), read_row(budget, run[-1].row_id)) if run else None
    return Failure(miss, total, ends, sole_line_of(miss.gap), sole_line_of(miss.gap / 2))


def _run_of(miss: _Miss, leaves: Sequence[_Leaf]) -> list[_Leaf]:
    """Recover the lines, next to the total, whose sum the models compared with it."""
    above = [leaf for leaf in reversed(leaves) if leaf.row_id < miss.row_id]
    below = [leaf for leaf in leaves if leaf.row_id > miss.row_id]
    for outward in (above, below) if miss.computed is not None else ():
        remainder = float(miss.computed or 0)
        for count, leaf in enumerate(outward, start=1):
            remainder -= leaf.figure
            if abs(remainder) < SAME_FIGURE:
                return sorted(outward[:count], key=lambda each: each.row_id)
    return []


def print_failure(failure: Failure, is_first: bool) -> None:
    miss, unit = failure.miss, UNIT_NAMES[failure.miss.unit]
    line(
        f"The {miss.side} {'first' if is_first else 'also'} fails at {failure.total.described}.", 2
    )
    printed = f"Printed {figure(miss.printed)}"
    if miss.computed is None:
        line(f"{printed} ({unit}), with no lines beside it.", 3)
        return
    line(f"{printed}, computed {figure(miss.computed)}, gap {figure(miss.gap)} ({unit}).", 3)
    if failure.run:
        line(f"The lines run from {failure.run[0].place} to {failure.run[1].place}.", 3)
    if failure.surplus_line:
        line(f"The gap equals the line at {failure.surplus_line.described}.", 3)
    if failure.unsigned_line:
        line(f"The gap is twice the line at {failure.unsigned_line.described}.", 3)

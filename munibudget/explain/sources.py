"""Which files, tables and columns a budget was read from, and why the rest were not."""

from collections.abc import Sequence
from dataclasses import dataclass

from munibudget.explain.budget import Budget, counted, grouped, heading, line, quoted, some_of

MAX_LAYOUTS_SHOWN = 2
MAX_COLUMNS_NAMED = 6

_FILES = """
select document_id, budget_document.source_filename, outcome, reason
from budget_document
inner join stg_documents using (muni_id, document_stem)
where budget_id = $budget
order by outcome != 'used', document_stem
"""

# One row for each panel and fate of its lines. A null reason means that they are used.
_PIECES = """
select
    panels.panel_id, panels.table_id, panels.sheet_name,
    min(coalesce(lines.page, panels.first_page)), max(coalesce(lines.page, panels.first_page)),
    case
        when panels.budget_year != $year then 'the budget of another year'
        when typed.outside_reason is not null then typed.outside_reason
        when parts.is_target and parts.is_chosen then null
        when parts.is_target then parts.set_aside_reason
        when parts.part_id is not null then 'has no budget column for ' || $year
        else coalesce(panels.out_of_scope, 'no column of it reads as amounts')
    end as reason,
    count(*) filter (where typed.kind = 'leaf' and typed.figure != 0),
    list(distinct typed.side) filter (where typed.kind = 'leaf' and typed.side is not null)
from stg_panels as panels
inner join int_rows_gathered as lines on panels.panel_id = lines.panel_id
left join int_rows_typed as typed on lines.row_id = typed.row_id
left join int_parts_chosen as parts on typed.part_id = parts.part_id
where panels.document_id = $document
group by panels.panel_id, panels.table_id, panels.sheet_name, reason
qualify count(*) filter (where typed.kind = 'leaf') > 0 or (
    sum(count(*) filter (where typed.kind = 'leaf')) over (partition by panels.panel_id) = 0
    and row_number() over (partition by panels.panel_id order by -count(typed.row_id), reason) = 1
)
order by panels.panel_id, reason
"""

_COLUMNS = """
select
    cols.panel_id, cols.column_name, cols.header, cols.role, cols.reason,
    coalesce(ranked.slot = 0, false), cols.year, cols.amount_type, ranked.version
from stg_columns as cols
left join int_columns_ranked as ranked using (panel_id, column_index)
where cols.document_id = $document and cols.reason != 'empty'
order by cols.panel_id, cols.column_index
"""

_ROLE_NAMES = {
    "label": "Labels",
    "account": "Accounts",
    "account_part": "Accounts",
    "unknown": "Not understood",
}
_AMOUNT_NAMES = {
    "budgeted": "budget",
    "actual_current_prices": "actual",
    "actual_adjusted_prices": "actual at adjusted prices",
    "execution_pct": "execution rate",
}


@dataclass(frozen=True)
class _File:
    document_id: int
    name: str
    outcome: str
    reason: str


@dataclass(frozen=True)
class _Piece:
    panel_id: int
    table: str
    sheet: str | None
    first_page: int | None
    last_page: int | None
    reason: str | None
    line_count: int
    sides: list[str] | None


@dataclass(frozen=True)
class _Column:
    panel_id: int
    name: str
    header: str
    role: str
    reason: str
    is_main: bool
    year: int | None
    amount_type: str | None
    version: str | None


def print_sources(budget: Budget) -> None:
    heading("Files, tables and columns")
    for file in budget.fetch(_File, _FILES):
        line(f"{file.name}: {file.outcome.replace('_', ' ')} ({file.reason})")
        pieces = budget.fetch(_Piece, _PIECES, document=file.document_id, year=budget.year)
        used = [piece for piece in pieces if piece.reason is None and piece.line_count]
        if file.outcome != "used" and budget.size is not None:
            continue  # Another file won, and the reason is given.
        columns = grouped(
            budget.fetch(_Column, _COLUMNS, document=file.document_id), lambda c: c.panel_id
        )
        # With nothing in use, the largest table's columns show what went wrong.
        largest = sorted(pieces, key=lambda piece: -piece.line_count)[:1]
        _print_layouts(used or largest, columns)
        for reason, group in grouped(pieces, lambda piece: piece.reason).items():
            if reason is not None:
                line(f"Set aside ({reason}): {_extent(group)}", 2)


def _print_layouts(pieces: Sequence[_Piece], columns: dict[int, list[_Column]]) -> None:
    """Tables with the same columns are described once."""

    def layout(piece: _Piece) -> object:
        return tuple((c.name, c.role, c.year, c.amount_type) for c in columns[piece.panel_id])

    layouts = list(grouped(pieces, layout).values())
    layouts.sort(key=lambda group: -sum(piece.line_count for piece in group))
    for group in layouts[:MAX_LAYOUTS_SHOWN]:
        sides = sorted({side for piece in group for side in piece.sides or []}, reverse=True)
        verb = "Looked at" if group[0].reason else f"Used for {' and '.join(sides)}"
        line(f"{verb}: {_extent(group)}", 2)
        for text in _column_lines(columns[group[0].panel_id]):
            line(text, 3)
    if rest := [piece for group in layouts[MAX_LAYOUTS_SHOWN:] for piece in group]:
        line(f"Also used, with other columns: {_extent(rest)}", 2)


def _extent(pieces: Sequence[_Piece]) -> str:
    line_count = sum(piece.line_count for piece in pieces)
    text = f"{counted(line_count, 'line')} in " if line_count else ""
    text += some_of(piece.table for piece in pieces)
    if sheets := [quoted(piece.sheet) for piece in pieces if piece.sheet]:
        return f"{text}; sheet {some_of(sheets, 2)}"
    pages = [
        str(p.first_page) if p.first_page == p.last_page else f"{p.first_page}-{p.last_page}"
        for p in pieces
        if p.first_page
    ]
    return f"{text}; page {some_of(pages)}" if pages else text


def _column_lines(columns: Sequence[_Column]) -> tuple[str, ...]:
    ordered = sorted(columns, key=lambda c: (not c.is_main, not c.amount_type, _use(c)))
    return tuple(
        f"{use}: column {some_of(map(_named, group), MAX_COLUMNS_NAMED)}"
        for use, group in grouped(ordered, _use).items()
    )


def _use(column: _Column) -> str:
    if column.is_main:
        return f"Amounts ({column.reason})"
    if column.amount_type:
        return "Other years and figures"
    return _ROLE_NAMES.get(column.role, f"Unused ({column.reason})")


def _named(column: _Column) -> str:
    if column.amount_type is None:
        return f"{column.name} {quoted(column.header)}" if column.header else column.name
    kind = _AMOUNT_NAMES.get(column.amount_type, column.amount_type)
    series = " ".join(str(word) for word in (column.year, column.version, kind) if word)
    header = f" {quoted(column.header)}" if column.is_main and column.header else ""
    return f"{column.name}{header} ({series})"

"""What a remedy knows of a cause, and the entries that point at a row, cell, column or table."""

from dataclasses import dataclass

from munibudget.explain.budget import Budget
from munibudget.explain.entries import Entry, Value
from munibudget.explain.findings import Finding
from munibudget.explain.sums import Failure, Row, read_row

MAX_CELLS_OFFERED = 40

# Lines by table and fate, in the documents of this budget.
_BLOCKS = """
select
    panels.document_stem, panels.table_id, typed.part_id, typed.side, typed.outside_reason,
    coalesce(parts.is_chosen and parts.is_target, false), min(typed.row_id), count(*),
    panels.table_number
from int_rows_typed as typed
inner join int_rows_gathered as lines on typed.row_id = lines.row_id
inner join stg_panels as panels on lines.panel_id = panels.panel_id
left join int_parts_chosen as parts on typed.part_id = parts.part_id
where panels.muni_id = $muni and panels.budget_year = $year
    and typed.kind = 'leaf' and typed.figure != 0
group by all
order by min(typed.row_id)
"""


@dataclass(frozen=True)
class Block:
    document: str
    table: str
    part_id: int | None
    side: str | None
    outside_reason: str | None
    is_used: bool
    first_row_id: int
    line_count: int
    table_number: int


@dataclass(frozen=True)
class Case:
    """The warnings of one cause, its effects last, with what a remedy may need to know."""

    budget: Budget
    warnings: list[Finding]
    blocks: list[Block]
    failures: list[Failure]

    @property
    def first(self) -> Finding:
        return self.warnings[0]

    @property
    def own(self) -> list[Finding]:
        return [each for each in self.warnings if each.kind == self.first.kind]

    @property
    def used(self) -> list[Block]:
        return [block for block in self.blocks if block.is_used]

    @property
    def adds_up(self) -> bool:
        return self.budget.verification in ("reconciled", "balanced")

    @property
    def has_effects(self) -> bool:
        """Whether a failing sum or a wrong size comes of it, so that a figure must change."""
        return len(self.own) < len(self.warnings)

    def rows(self, at_budget_column: bool = False) -> list[Row]:
        return [
            read_row(self.budget, each.row_id, None if at_budget_column else each.column_index)
            for each in self.own[:MAX_CELLS_OFFERED]
            if each.row_id is not None
        ]


def read_blocks(budget: Budget) -> list[Block]:
    return budget.fetch(Block, _BLOCKS, muni=budget.muni_id, year=budget.year)


def row_entry(advice: str, row: Row, **fields: Value) -> Entry:
    place: dict[str, Value] = {"set": "row", "table": row.table, "row": row.number}
    place |= {"column": row.column} if row.column else {}
    return Entry(advice, row.document, place | fields)


def cell_entry(advice: str, row: Row, text: str | None = None) -> Entry:
    was = row.text or ""
    return row_entry(advice, row, set="cell", was=was, text=text or was)


def table_entry(advice: str, block: Block, **fields: Value) -> Entry:
    return Entry(advice, block.document, {"set": "table", "table": block.table, **fields})


def column_entry(advice: str, row: Row, **fields: Value) -> Entry:
    place: dict[str, Value] = {"set": "column", "table": row.table, "column": row.column or ""}
    return Entry(advice, row.document, place | ({"alike": True} if row.header else {}) | fields)

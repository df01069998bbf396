"""For each cause that a correction can settle, the entry that does."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log

from extract.store.overrides import ACCEPTABLE_WARNINGS
from munibudget.explain.budget import UNIT_NAMES, Budget, counted, figure, quoted, some_of
from munibudget.explain.case import (
    Block,
    Case,
    cell_entry,
    column_entry,
    row_entry,
    table_entry,
)
from munibudget.explain.claims import CLAIMS
from munibudget.explain.entries import Entry, Value
from munibudget.explain.sums import Row, read_row

_UNIT_FACTORS = {"nis": 1, "thousands_nis": 1_000, "millions_nis": 1_000_000}
_DOUBTS_THAT_NO_UNIT_MENDS = ("foreign_currency", "constant_prices")
WRONG_SIZES = ("size_far", "sides_apart")
MAX_COLUMNS_SAMPLED = 8
MAX_COPIES_OFFERED = 6

_CANDIDATE_COLUMNS = """
select cols.column_name, cols.header, array_to_string(
    list(left(cells.text, 20) order by cells.row_index)[:2], ' | '
)
from stg_columns as cols
inner join int_rows_gathered as lines using (panel_id)
inner join stg_cells as cells
    on lines.document_id = cells.document_id and lines.table_number = cells.table_number
    and lines.row_index = cells.row_index and cols.column_index = cells.column_index
where cols.panel_id = $panel and regexp_matches(cells.text, '[1-9]')
    and (cols.role in ('unknown', 'amount') or not cols.is_settled or cols.origin = 'model')
group by cols.column_index, cols.column_name, cols.header
order by cols.column_index
"""

# Runs of lines that repeat earlier ones, in account, label and figure.
_COPIES = """
with leaves as (
    select
        typed.row_id, lines.panel_id,
        row_number() over (order by typed.row_id) as position,
        row_number() over (
            partition by typed.side, accounts.account_key, lines.label, typed.figure
            order by typed.row_id
        ) > 1 as is_copy
    from int_parts_chosen as parts
    inner join int_rows_typed as typed using (part_id, side)
    inner join int_rows_gathered as lines on typed.row_id = lines.row_id
    inner join int_accounts_read as accounts on typed.row_id = accounts.row_id
    where parts.budget_id = $budget and parts.is_target and parts.is_chosen
        and typed.kind = 'leaf' and typed.figure != 0
)
select min(row_id), max(row_id)
from (select *, position - row_number() over (order by row_id) as run from leaves where is_copy)
group by panel_id, run
having count(*) > 1
order by 1
"""

_LONGEST_TABLE = """
select min(lines.row_id)
from int_rows_gathered as lines
inner join stg_panels as panels using (panel_id)
where panels.muni_id = $muni and panels.document_stem = $document
group by panel_id
order by count(*) desc, panel_id
limit 1
"""


def entries_for(case: Case) -> list[Entry]:
    """A remedy of the cause's own, or else the user's word that the doubt is unfounded."""
    remedy = _REMEDIES.get(case.first.kind)
    entries = list(remedy(case)) if remedy else []
    if entries:
        return entries
    if case.first.claim:
        return [_confirm(case)]
    is_acceptable = case.first.kind in ACCEPTABLE_WARNINGS and not case.has_effects
    return list(_accept(case)) if is_acceptable else []


def _confirm(case: Case) -> Entry:
    claim = str(case.first.claim)
    advice = f"Confirms that the figures are {CLAIMS[claim]}. If not, build the right file instead."
    return Entry(advice, case.first.document, {"set": "claim", "claim": claim})


def _accept(case: Case, otherwise: str = "") -> Iterator[Entry]:
    advice = f"Leaves the figures as they are, and makes this warning a note. {otherwise}"
    yield Entry(advice, case.first.document, {"set": "accept", "warning": case.first.kind})


def _the_one_column(rows: list[Row]) -> Row | None:
    """One of the rows, if an entry for its column would reach them all."""
    columns = {(row.document, row.header or (row.statement_id, row.column)) for row in rows}
    return rows[0] if len(columns) == 1 and rows[0].column else None


def _budget_column(budget: Budget, row: Row) -> Entry | None:
    samples = budget.fetch(lambda *pair: pair, _CANDIDATE_COLUMNS, panel=row.panel_id)
    if not samples:
        return None
    starts = "; ".join(
        f"{name} {quoted(header) if header else ''} starts {texts}"
        for name, header, texts in samples[:MAX_COLUMNS_SAMPLED]
    )
    row = replace(row, column=row.column or samples[-1][0])
    advice = f"Takes column {row.column} as the {budget.year} budget. The columns: {starts}."
    return column_entry(advice, row, role="amount", amount_type="budgeted", year=budget.year)


def _name_budget_column(case: Case) -> Iterator[Entry]:
    row = _the_one_column(case.rows(at_budget_column=True))
    if row and (entry := _budget_column(case.budget, row)):
        yield entry


def _dismiss_column(case: Case) -> Iterator[Entry]:
    if row := _the_one_column(case.rows()):
        advice = "Leaves the column unused. If it is money, give `role: amount`, its type and year."
        yield column_entry(advice, row, role="other")


def _retype_cells(case: Case) -> Iterator[Entry]:
    """Only the user can say what each cell holds, unless the budget adds up without them."""
    if case.adds_up:
        yield from _accept(case, "The budget adds up without these cells.")
        return
    for number, row in enumerate(rows := case.rows(), start=1):
        count = f"Cell {number} of {len(case.own):,}. " * (len(rows) > 1)
        yield cell_entry(f"{count}Put in `text` the figure that belongs at {row.described}.", row)
    yield from _dispute_totals(case)


def _count_rows(case: Case) -> Iterator[Entry]:
    if not case.has_effects:
        yield from _accept(case, "To count a row, give it `set: row` and `type: line_item`.")
        return
    for row in case.rows():
        advice = f"Counts {row.described} as a line. If it is none, give `type: ignore`."
        yield row_entry(advice, row, type="line_item")


def _type_unseen_rows(case: Case) -> Iterator[Entry]:
    # Under a filter the totals leave out lines of the budget, which balances only with them.
    closes_gap = case.has_effects and not case.budget.has_equal_sides
    for row in case.rows()[:1]:
        adjective = case.first.kind.removesuffix("_lines")
        counts = bool(row.is_counted) != closes_gap
        chosen, other = ("line_item", "ignore") if counts else ("ignore", "line_item")
        advice = (
            f"{'Counts' if counts else 'Leaves out'} every {adjective} line, "
            f"{'which closes the gap' if closes_gap else 'as now'}. "
            f"For the opposite, give `type: {other}`."
        )
        yield row_entry(advice, row, alike=True, type=chosen)
    if not closes_gap:
        yield from _dispute_totals(case)


def _set_unit(case: Case) -> Iterator[Entry]:
    if any(each.evidence_kind in _DOUBTS_THAT_NO_UNIT_MENDS for each in case.warnings):
        return
    budget, unit = case.budget, case.budget.unit or "nis"
    as_printed = float(budget.size or 0) / _UNIT_FACTORS[unit]
    if as_printed > 0 and (expected := budget.expected_size):
        unit = min(_UNIT_FACTORS, key=lambda u: abs(log(as_printed * _UNIT_FACTORS[u] / expected)))
    advice = (
        f"Reads the figures as {UNIT_NAMES[unit]}, which makes a budget of "
        f"{figure(as_printed * _UNIT_FACTORS[unit])}. The units are {', '.join(_UNIT_FACTORS)}."
    )
    documents = dict.fromkeys(block.document for block in case.used)
    if len(documents) == 1 or unit != budget.unit:
        yield from (Entry(advice, each, {"set": "unit", "unit": unit}) for each in documents)


def _settle_unused_lines(case: Case) -> Iterator[Entry]:
    """Offer to confirm the choice that was made, and say how to reverse it."""
    rows = case.rows()
    used_files = dict.fromkeys(block.document for block in case.used)
    if rows and len(used_files) == 1 and not any(row.document in used_files for row in rows):
        advice = f"Keeps the file now used. To take the other, give {quoted(rows[0].document)}."
        yield Entry(advice, next(iter(used_files)), {"set": "prefer"})
        return
    used_tables = {(block.document, block.table) for block in case.used}
    parts = {row.id for row in rows}
    unused = [block for block in case.blocks if block.part_id in parts and not block.is_used]
    tables = {(block.document, block.table) for block in unused}
    if len(tables) == 1 and not tables & used_tables:
        advice = f"Keeps out the table at {rows[0].place}. To use it instead, give `use: true`."
        yield table_entry(advice, unused[0], use=False)
    elif not case.first.claim and rows:
        where = some_of(row.table for row in rows)
        yield from _accept(case, f"To use the lines of {where}, see `set: table` and `set: row`.")


def _drop_copy(case: Case) -> Iterator[Entry]:
    runs = case.budget.fetch(lambda *ends: [read_row(case.budget, end) for end in ends], _COPIES)
    if 0 < len(runs) <= MAX_COPIES_OFFERED:
        for first, last in runs:
            advice = f"Leaves out the repeated lines from {first.place} to {last.place}."
            yield row_entry(advice, first, through=last.number, type="ignore")
    elif patterns := list(_drop_table(case)):
        yield from patterns
    else:
        advice = "Give the first and last row of the copy or total, and remove the # marks below."
        for row in case.rows()[:1]:
            entry = row_entry(advice, row, through=row.number, type="ignore")
            yield replace(entry, is_pattern=True)


def _drop_table(case: Case) -> Iterator[Entry]:
    if len({(block.document, block.table) for block in case.used}) > 1:
        advice = (
            f"The lines come from {some_of(block.table for block in case.used)}. "
            "If one restates the others, name it and remove the # marks below."
        )
        yield replace(table_entry(advice, case.used[-1], use=False), is_pattern=True)


def _mend_whole(case: Case) -> Iterator[Entry]:
    """A budget of the wrong size is more often misread than right, so those remedies come first."""
    size, expected = case.budget.size, case.budget.expected_size
    if any(each.evidence_kind in WRONG_SIZES for each in case.warnings):
        is_too_large = size and expected and size > expected
        yield from _drop_table(case) if is_too_large else ()
        yield from _use_tables(case, [each for each in case.blocks if each.outside_reason])
    yield _confirm(case)


def _find_chapters(case: Case) -> Iterator[Entry]:
    yield from _use_tables(case, [each for each in case.blocks if each.outside_reason])
    if not case.has_effects:
        yield from _accept(case, "The totals are right, and the book's detail is incomplete.")
    yield from _dispute_totals(case)


def _use_tables(case: Case, outside: list[Block]) -> Iterator[Entry]:
    """Nothing shows that what was set aside is the missing money, so this is only a pattern."""
    if not outside:
        return
    largest = max(outside, key=lambda each: each.line_count)
    run = _neighbours_alike(largest, outside)
    advice = (
        f"Set aside ({largest.outside_reason}): "
        f"{counted(sum(each.line_count for each in run), 'line')} in "
        f"{some_of(each.table for each in run)}. If they are what is missing, remove the # marks."
    )
    fields: dict[str, Value] = {} if run[0].table == run[-1].table else {"through": run[-1].table}
    if largest.outside_reason != "side unknown":
        fields["use"] = True
    if largest.side is None:
        has_income = any(block.side == "income" for block in case.used)
        fields["category"] = "expense" if has_income else "income"
    yield replace(table_entry(advice, run[0], **fields), is_pattern=True)


def _neighbours_alike(block: Block, blocks: list[Block]) -> list[Block]:
    """The unbroken run of tables, around a block's own, that were set aside for its reason."""
    alike = [
        each
        for each in blocks
        if (each.document, each.outside_reason) == (block.document, block.outside_reason)
    ]
    numbers = {each.table_number for each in alike}
    first = last = block.table_number
    while first - 1 in numbers:
        first -= 1
    while last + 1 in numbers:
        last += 1
    run = [each for each in alike if first <= each.table_number <= last]
    return sorted(run, key=lambda each: each.table_number)


def _bring_side_in(case: Case) -> Iterator[Entry]:
    budget, found = case.budget, {block.side for block in case.used}
    outside = [each for each in case.blocks if each.outside_reason and each.side not in found]
    yield from _use_tables(case, outside)
    if not outside and not found:
        longest = budget.fetch(
            int, _LONGEST_TABLE, muni=budget.muni_id, document=case.first.document
        )
        for row_id in longest:
            if entry := _budget_column(budget, read_row(budget, row_id)):
                advice = f"{entry.advice} If one is the budget, name it and remove the # marks."
                yield replace(entry, advice=advice, is_pattern=True)


def _mend_sum(case: Case) -> Iterator[Entry]:
    """Arithmetic can point at a line, but only the document can say what is wrong."""
    if case.first.quote:  # The user has recorded why the total is wrong.
        return
    for failure in case.failures:
        if row := failure.unsigned_line:
            bare = (row.text or "").strip("-() ")
            advice = f"If the sign at {row.described} was misread, remove the # marks below."
            entry = cell_entry(advice, row, f"-{bare}" if bare == row.text else bare)
        elif row := failure.surplus_line:
            advice = f"If {row.described} is no line of this sum, remove the # marks below."
            entry = row_entry(advice, row, type="ignore")
        elif failure is case.failures[0]:
            advice = "For each misread line, give its row, `was` and `text`, without the # marks."
            entry = cell_entry(advice, failure.run[0] if failure.run else failure.total)
        else:
            continue
        yield replace(entry, is_pattern=True)
    if case.first.kind == "total_mismatch":
        yield from _dispute_totals(case)
    else:
        for entry in _accept(case, "If its own subtotals are wrong, remove the # marks."):
            yield replace(entry, is_pattern=True)


def _dispute_totals(case: Case) -> Iterator[Entry]:
    advice = "Or, if the document's own total is wrong, say why and remove the # marks below."
    for gap in case.warnings:
        if gap.kind == "total_mismatch" and gap.side and not gap.quote:
            fields: dict[str, Value] = {"set": "total", "category": gap.side, "why": ""}
            yield Entry(advice, gap.document, fields, is_pattern=True)


_REMEDIES: dict[str, Callable[[Case], Iterator[Entry]]] = {
    "doubtful_column": _name_budget_column,
    "unexplained_column": _dismiss_column,
    "unreadable_amount": _retype_cells,
    "unexplained_row": _count_rows,
    "hidden_lines": _type_unseen_rows,
    "struck_lines": _type_unseen_rows,
    "doubtful_unit": _set_unit,
    "conflicting_sources": _settle_unused_lines,
    "finer_table_unused": _settle_unused_lines,
    "lines_left_out": _settle_unused_lines,
    "doubtful_whole": _mend_whole,
    "doubled_lines": _drop_copy,
    "missing_chapters": _find_chapters,
    "missing_side": _bring_side_in,
    "nothing_in_scope": _bring_side_in,
    "total_mismatch": _mend_sum,
    "subtotal_mismatch": _mend_sum,
}

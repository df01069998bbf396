"""The budget's lines: those that changed most, and all of them."""

from munibudget.report.facts import SIDES, Budget, Row
from munibudget.report.sheet import NOTE, TITLE, TOTAL, Column, Sheet, filled
from munibudget.report.words import Words

MOST_CHANGES = 15

_CHANGES = """
select *, coalesce(budgeted_source, previous_source) as source from line_history
where muni_id = $muni and fiscal_year = $year and budget_id = $budget and change != 0
qualify row_number() over (partition by category, change > 0 order by abs(change) desc, line_key)
    <= $most
order by abs(change) desc, line_key
"""
# An account that is printed twice has one history, which belongs to neither row alone.
_LINES = """
select
    lines.*, chapter.code as chapter, chapter.standard_label_he as chapter_he,
    chapter.label_en as chapter_en,
    history.previous_budgeted, history.previous_year, history.previous_version,
    count(distinct lines.source_filename) over () > 1 as is_of_several_files
from budget_line_item as lines
left join classification_code as chapter on left(lines.comparable_code, 2) = chapter.code
left join (
    select * from line_history where budget_id = $budget and line_count = 1
) as history on lines.id = history.line_item_id
where lines.budget_id = $budget and lines.row_type = 'line_item' and lines.amount_type = 'budgeted'
    and lines.amount is not null
order by lines.id
"""


def write_changes(sheet: Sheet, budget: Budget) -> None:
    words, changes = sheet.words, budget.rows(_CHANGES, most=MOST_CHANGES)
    if not changes:
        sheet.set_widths([110])
        sheet.say(words("sheet.changes"), TITLE)
        sheet.say(words("changes.none"))
        return
    now = words.year_and_version(budget.year, budget.version)
    columns = filled(
        [
            Column(words("column.line"), lambda row: row.label, width=32),
            Column(words("column.department"), lambda row: row.department, width=34),
            Column(words("column.account"), lambda row: row.account_number, "code", 14),
            Column(
                _previous_title(words, changes), lambda row: row.previous_budgeted, "shekels", 17
            ),
            Column(now, lambda row: row.budgeted, "shekels", 17),
            Column(words("column.change"), lambda row: row.change, "change"),
            Column(words("column.percent"), lambda row: row.change_rate, "rate", 11),
            Column(words("column.note"), lambda row: _novelty(words, row), width=24),
            Column(words("column.source"), lambda row: row.source, width=38),
        ],
        changes,
    )
    sheet.set_widths([each.width for each in columns])
    sheet.say(words("sheet.changes"), TITLE)
    sheet.frozen_header(columns)
    for side in SIDES:
        if side != SIDES[0]:
            sheet.worksheet.set_h_pagebreaks([sheet.row])
        for way, sign in (("up", 1), ("down", -1)):
            if rows := [row for row in changes if row.category == side and row.change * sign > 0]:
                sheet.say(words(f"changes.{side}_{way}"), TOTAL)
                sheet.rows(columns, rows)
    sheet.row += 1
    sheet.say(words("changes.about"), NOTE)


def _previous_title(words: Words, rows: list[Row]) -> str:
    years = {(row.previous_year, row.previous_version) for row in rows if row.previous_year}
    return words.year_and_version(*years.pop()) if len(years) == 1 else words("column.before")


def _novelty(words: Words, row: Row) -> str | None:
    if row.is_relabelled and row.previous_budgeted:
        return words("changes.relabelled", label=row.previous_label)
    return words(f"changes.{row.status}") if row.status in ("new", "gone") else None


def write_lines(sheet: Sheet, budget: Budget) -> None:
    """Only a header and the leaves, with a column a side, so that each sums to its side."""
    words, lines = sheet.words, budget.rows(_LINES)

    def amounts(side: str) -> Column:
        title = words(f"column.{side}", year=budget.year)
        return Column(
            title, lambda row: row.amount if row.category == side else None, "shekels", 17
        )

    def source(row: Row) -> str:
        place = words.place(row.source_sheet, row.source_page, None)
        return ", ".join(filter(None, (row.is_of_several_files and row.source_filename, place)))

    columns = filled(
        [
            Column(words("column.side"), lambda row: words.term("side", row.category), "code", 10),
            Column(words("column.code"), lambda row: row.comparable_code, "code", 8),
            Column(
                words("column.chapter"),
                lambda row: words.either(row.chapter_he, row.chapter_en),
                width=24,
            ),
            Column(words("column.department"), lambda row: row.department, width=40),
            Column(words("column.line"), lambda row: row.raw_label_he, width=32),
            *map(amounts, SIDES),
            Column(_previous_title(words, lines), lambda row: row.previous_budgeted, "shekels", 17),
            Column(words("column.account"), lambda row: row.account_number, "code", 14),
            Column(words("column.moved"), _printed_code, "code", 12),
            Column(words("column.source"), source, width=18),
            Column(words("column.cell"), lambda row: row.source_cell, width=_cell_width(lines)),
        ],
        lines,
    )
    sheet.set_widths([each.width for each in columns])
    sheet.frozen_header(columns)
    sheet.rows(columns, lines)
    sheet.worksheet.autofilter(0, 0, len(lines), len(columns) - 1)


def _printed_code(row: Row) -> str | None:
    return row.classification_code if row.comparable_code != row.classification_code else None


def _cell_width(lines: list[Row]) -> int:
    return max(9, *(len(row.source_cell or "") + 1 for row in lines))

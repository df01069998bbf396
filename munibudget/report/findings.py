"""What the checks found, in a reader's words: the warnings first, and of each kind the largest."""

from munibudget.report.facts import Budget, Row
from munibudget.report.sheet import NOTE, TITLE, Column, Sheet, filled
from munibudget.report.words import Words
from munibudget.web.doubts import details, grouped
from munibudget.web.language import as_text
from munibudget.web.records.sources import Doubt

MOST_OF_A_KIND = 10

_FINDINGS = "select * from budget_finding where budget_id = $budget order by id"


def read_findings(budget: Budget, words: Words) -> list[list[Row]]:
    """A list for each severity and kind."""
    kinds = grouped([Doubt(**vars(row)) for row in budget.rows(_FINDINGS)])
    return [
        [Row(**vars(each), details=as_text(details(words.language, each))) for each in alike.doubts]
        for alike in kinds
    ]


def write_findings(sheet: Sheet, kinds: list[list[Row]]) -> None:
    words = sheet.words

    def place(row: Row) -> str:
        return words.place(row.source_sheet, row.source_page, row.source_cell)

    columns = filled(
        [
            Column(
                words("column.severity"), lambda row: words.term("severity", row.severity), width=10
            ),
            Column(words("column.finding"), lambda row: words.term("finding", row.kind), width=46),
            Column(words("column.detail"), lambda row: row.details, width=56),
            Column(words("column.file"), lambda row: row.source_filename, width=24),
            Column(words("column.source"), place, width=26),
        ],
        [row for alike in kinds for row in alike],
    )
    sheet.set_widths([each.width for each in columns] or [110])
    sheet.say(words("sheet.findings"), TITLE)
    if not kinds:
        sheet.say(words("findings.none"))
        return
    sheet.frozen_header(columns)
    for alike in kinds:
        sheet.rows(columns, alike[:MOST_OF_A_KIND])
        if (more := alike[0].alike_count - MOST_OF_A_KIND) > 0:
            sheet.say(words("findings.more", count=f"{more:,}"), NOTE)

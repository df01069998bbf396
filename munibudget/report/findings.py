"""What the checks found, the warnings first."""

from munibudget.report.facts import Budget
from munibudget.report.sheet import TITLE, Column, Sheet, filled

_FINDINGS = "select * from budget_finding where budget_id = $budget order by id"


def write_findings(sheet: Sheet, budget: Budget) -> None:
    words, findings = sheet.words, budget.rows(_FINDINGS)
    columns = filled(
        [
            Column(
                words("column.severity"), lambda row: words.term("severity", row.severity), width=10
            ),
            Column(words("column.finding"), lambda row: words.term("finding", row.kind), width=42),
            Column(words("column.detail"), lambda row: row.message, width=64),
            Column(words("column.file"), lambda row: row.source_filename, width=22),
            Column(
                words("column.source"),
                lambda row: words.place(row.source_sheet, row.source_page, row.source_cell),
                width=24,
            ),
        ],
        findings,
    )
    sheet.set_widths([each.width for each in columns] or [110])
    sheet.say(words("sheet.findings"), TITLE)
    if findings:
        sheet.frozen_header(columns)
        sheet.rows(columns, findings)
    else:
        sheet.say(words("findings.none"))

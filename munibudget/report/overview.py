"""The first sheet: the totals, the balance, how far to trust them and why, and the charts."""

from munibudget.report.chapters import Largest
from munibudget.report.charts import add_chapters_chart
from munibudget.report.facts import SIDES, Budget, Row
from munibudget.report.sheet import ALERT, GOOD, NOTE, TITLE, TOTAL, Column, Sheet, filled

WIDTHS = (28, 18, 12, 18, 11, 18)

_WARNINGS = """
select kind from budget_finding where budget_id = $budget and severity = 'warning'
group by kind order by min(id)
"""
_MIX = """
select category, nature, amount, per_resident from budget_mix
where budget_id = $budget and amount != 0 and share < 1
order by nature = 'unknown', amount desc
"""
_FILES = """
select source_filename, source_url from budget_document
where budget_id = $budget and outcome = 'used' order by all
"""


def write_overview(sheet: Sheet, budget: Budget, largest: dict[str, Largest]) -> None:
    words, before = sheet.words, budget.previous
    names = [words.year_and_version(budget.year, budget.version)]
    names += [words.year_and_version(before.fiscal_year, before.version)] if before else []
    sheet.set_widths(WIDTHS)
    sheet.worksheet.set_portrait()
    sheet.worksheet.fit_to_pages(1, 1)
    sheet.say(sheet.book.title, TITLE)
    sheet.worksheet.freeze_panes(1, 0)
    _write_standing(sheet, budget)
    sheet.row += 1
    _write_totals(sheet, budget, largest, names)
    for side in SIDES:
        if side in largest and largest[side].count:
            add_chapters_chart(sheet, side, largest[side], names)
    files = [row.source_url or row.source_filename for row in budget.rows(_FILES)]
    sheet.say(words("overview.sources", files=", ".join(files)), NOTE)
    sheet.say(words("overview.credits"), NOTE)


def _write_standing(sheet: Sheet, budget: Budget) -> None:
    words = sheet.words
    version = words("overview.version", version=words.term("version", budget.version))
    sheet.say(
        f"{version} {words('overview.proposal')}" if budget.version == "proposal" else version
    )
    if budget.is_sample:
        sheet.say(words("overview.sample"), ALERT | {"bold": True}, padding=8)
    style = GOOD if budget.is_verified else ALERT
    status = words.term("status", budget.status)
    verification = words.term("verification", budget.verification)
    sheet.say(f"{status}. {verification}", style | {"bold": True}, padding=8)
    for warning in budget.rows(_WARNINGS):
        sheet.say(
            f"{words.term('severity', 'warning')}: {words.term('finding', warning.kind)}", style
        )


def _write_totals(
    sheet: Sheet, budget: Budget, largest: dict[str, Largest], names: list[str]
) -> None:
    words, mix = sheet.words, budget.rows(_MIX)
    totals = {side: each.total for side, each in largest.items()}

    def figure(name: str, title: str, kind: str = "shekels") -> Column:
        return Column(title, lambda row: getattr(row, name, None), kind)

    columns = [
        Column("", lambda row: row.label),
        *filled(
            [
                figure("amount", names[0]),
                figure("per_resident", words("column.per_resident")),
                figure("previous", names[-1]),
                figure("change_rate", words("column.change"), "rate"),
                figure("official", words("column.official", year=budget.official_year)),
            ],
            list(totals.values()),
        ),
    ]
    sheet.header(columns)
    for side in ("income", "expense"):
        if side in totals:
            sheet.rows(columns, [Row(**vars(totals[side]), label=words.term("total", side))], TOTAL)
            for part in (row for row in mix if row.category == side):
                part.label = words("overview.of_which", part=words.term("nature", part.nature))
                sheet.rows(columns, [part])
    if len(totals) == len(SIDES):
        income, expense = vars(totals["income"]), vars(totals["expense"])
        balance = {
            name: income[name] - expense[name]
            for name in ("amount", "previous", "official")
            if None not in (income[name], expense[name])
        }
        sheet.rows(columns, [Row(**balance, label=words("overview.balance"))], TOTAL)

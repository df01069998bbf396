"""The first sheet: the totals, the balance, how far to trust them and why, and the charts."""

from munibudget.report.chapters import Largest
from munibudget.report.charts import add_chapters_chart
from munibudget.report.facts import SIDES, Budget, Row
from munibudget.report.sheet import ALERT, GOOD, NOTE, TITLE, TOTAL, Column, Sheet, filled
from munibudget.web import doubts
from munibudget.web.language import as_text
from munibudget.web.queries.trust import CLAIMS
from munibudget.web.records.sources import Claim
from munibudget.web.sections.trust import where

WIDTHS = (28, 18, 12, 18, 11, 18)

_CLAIMS = """
select * from budget_claim where budget_id = $budget order by list_position($claims, claim)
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


def write_overview(
    sheet: Sheet, budget: Budget, largest: dict[str, Largest], findings: list[list[Row]]
) -> None:
    claims = budget.rows(_CLAIMS, claims=list(CLAIMS))
    words, before = sheet.words, budget.previous
    names = [words.year_and_version(budget.year, budget.version)]
    names += [words.year_and_version(before.fiscal_year, before.version)] if before else []
    sheet.set_widths(WIDTHS)
    sheet.worksheet.set_portrait()
    sheet.worksheet.fit_to_pages(1, 1)
    sheet.say(sheet.book.title, TITLE)
    sheet.worksheet.freeze_panes(1, 0)
    _write_standing(sheet, budget, claims, findings)
    sheet.row += 1
    _write_totals(sheet, budget, largest, names)
    if before and not before.is_verified:
        sheet.say(words("chapters.previous_unverified", year=before.fiscal_year), NOTE)
    for side in SIDES:
        if side in largest and largest[side].count:
            add_chapters_chart(sheet, side, largest[side], names)
    _write_claims(sheet, claims)
    files = [row.source_url or row.source_filename for row in budget.rows(_FILES)]
    sheet.say(words("overview.sources", files=", ".join(files)), NOTE)
    sheet.say(words("overview.credits"), NOTE)


def _write_standing(
    sheet: Sheet, budget: Budget, claims: list[Row], findings: list[list[Row]]
) -> None:
    words = sheet.words
    version = words("overview.version", version=words.term("version", budget.version))
    if budget.version == "proposal":
        version += f" {words('overview.proposal')}"
    is_unnamed = any(row.claim == "version" and row.basis == "assumed" for row in claims)
    sheet.say(
        words("overview.no_version") if is_unnamed and budget.version == "original" else version
    )
    if budget.is_sample:
        sheet.say(words("overview.sample"), ALERT | {"bold": True}, padding=8)
    style = GOOD if budget.is_verified else ALERT
    status = words.term("status", budget.status)
    # What an unverified budget passed is beside the point: its warnings follow.
    summary = (
        words.term("verification", budget.verification)
        if budget.is_verified
        else words.term("state", budget.status)
    )
    sheet.say(f"{status}. {summary}", style | {"bold": True}, padding=8)
    for largest, *_ in findings:
        if largest.severity == "warning":
            others = doubts.others(words.language, largest.alike_count)
            said = (words.term("finding", largest.kind), largest.details, others)
            sheet.say(" ".join(filter(None, ("•", *said))), style)


def _write_claims(sheet: Sheet, claims: list[Row]) -> None:
    words = sheet.words

    def basis(row: Row) -> str:
        return words.term("basis", "doubted" if row.is_doubted else row.basis)

    def evidence(row: Row) -> str:
        claim = Claim(**vars(row))
        said, place = as_text(doubts.evidence(words.language, claim)), where(words.language, claim)
        return " ".join(filter(None, (said, place and f"({place})")))

    columns = [
        Column(words("column.claim"), lambda row: words.term("claim", row.claim)),
        Column(words("column.basis"), basis, span=2),
        Column(words("column.evidence"), evidence, span=len(WIDTHS) - 3),
    ]
    sheet.heading(words("overview.claims"))
    sheet.header(columns)
    for claim in claims:
        if claim.is_doubted:
            sheet.rows(columns, [claim], ALERT)
        else:
            sheet.rows(columns, [claim])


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

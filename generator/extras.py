"""Tables that restate the budget or stand beside it. None of them adds to its totals."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from generator.budget import Line, grouped
from generator.columns import header_rows
from generator.grid import Cell, Figure, Row, Sheet, Table
from generator.ledger import Ledger
from generator.outline import Entry
from generator.reference import Side, chart_labels

_LENDERS = ("הלוואות לפיתוח", "הלוואות לביוב", "הלוואות לאיזון", "הלוואות למבני חינוך")
_PROJECTS = ("בניית גן ילדים", "סלילת כבישים", "שיפוץ אולם ספורט", "החלפת תאורה", "פארק שכונתי")


def summary_sheet(ledger: Ledger, sides: Sequence[Side]) -> Sheet:
    words, rows = ledger.words, []
    for side in sides:
        lines = ledger.budget.side(side)
        rows.append(Row([words[side]], bold=True))
        for code, members in grouped(lines, 2).items():
            rows.append(Row([chart_labels()[code], *ledger.figures(members)]))
        rows.append(Row([f"{words['total']} {words[side]}", *ledger.figures(lines)], bold=True))
    layout = replace(ledger.layout, notes=False)
    header = header_rows([words["label"]], ledger.columns, layout, words)
    titles = ledger.titles(words["summary"], always=True)
    return Sheet(sheet_name(ledger, words["recap"]), [Table(titles, header, rows)])


def recap_rows(ledger: Ledger, sides: Sequence[Side]) -> list[Row]:
    """Return a block for the foot of the ledger that repeats each side's total."""
    words = ledger.words
    rows = [Row([]), ledger.row(Entry("heading", words["recap"]))]
    totals = [ledger.row(Entry("other", words[side], ledger.budget.side(side))) for side in sides]
    if len(totals) < 2:
        return rows + totals
    surplus = ledger.row(Entry("other", words["surplus"]))
    income, expense = (totals[sides.index(side)].cells for side in ("income", "expense"))
    for at, column in enumerate(ledger.columns, start=ledger.label_at + 1):
        received, paid = income[at], expense[at]
        if column.holds == "money" and isinstance(received, Figure) and isinstance(paid, Figure):
            signs = [-1 if ledger.layout.negated == side else 1 for side in ("income", "expense")]
            gap = signs[0] * received.value - signs[1] * paid.value
            surplus.cells[at] = replace(received, value=round(gap, 2))
    return [*rows, *totals, surplus]


def auxiliary_rows(ledger: Ledger) -> list[Row]:
    """Return accounts of chapter 0, whose costs are charged out to the others in full."""
    rows = [ledger.row(Entry("heading", "תקציבי עזר"))]
    largest = sorted(ledger.budget.side("expense"), key=lambda line: -(line.budget or 0))
    for code, name, model in (("092", "משרד הרשות", largest[9]), ("096", "מוסך", largest[12])):
        cost = replace(model, code=code, kind="780", label=f"{name} - הוצאות", posts=None)
        for line in (cost, _charged_out(cost, f"{name} - העמסה על הפרקים")):
            rows.append(replace(ledger.row(Entry("leaf", line.label, (line,))), role="other"))
    return rows


def _charged_out(cost: Line, label: str) -> Line:
    budget, prior, actual = cost.budget or 0, cost.prior_budget or 0, cost.actual or 0
    return replace(
        cost, kind="999", label=label, budget=-budget, prior_budget=-prior, actual=-actual
    )


def staffing_sheet(ledger: Ledger) -> Sheet:
    year = ledger.budget.year
    staffed = [line for line in ledger.budget.lines if line.posts]
    rows = {}
    for code, members in grouped(staffed, 2).items():
        posts = round(sum(line.posts or 0 for line in members), 1)
        rows[chart_labels()[code]] = [posts, round(posts * 0.96, 1)]
    header = ["יחידה", f"משרות {year}", f"משרות {year - 1}"]
    return _side_sheet(ledger, "כוח אדם", ["תקן כוח אדם"], header, rows, decimals=1)


def debt_sheet(ledger: Ledger) -> Sheet:
    years = range(ledger.budget.year, ledger.budget.year + 4)
    header = ["סוג ההלוואה", *(f"פרעון {year}" for year in years)]
    rows = _invented_amounts(ledger, _LENDERS, len(years), share=0.006)
    titles = ["עומס מלוות ותחזית פרעון", 'באלפי ש"ח']
    return _side_sheet(ledger, "מלוות", titles, header, rows)


def development_sheet(ledger: Ledger) -> Sheet:
    year = ledger.budget.year
    header = ["שם הפרויקט", f"תקציב {year}", f"תקציב {year - 1}"]
    rows = _invented_amounts(ledger, _PROJECTS, 2, share=0.04)
    titles = [f'התקציב הבלתי רגיל (תב"ר) לשנת {year}', 'באלפי ש"ח']
    return _side_sheet(ledger, "תקציב פיתוח", titles, header, rows)


def _invented_amounts(
    ledger: Ledger, labels: Sequence[str], columns: int, share: float
) -> dict[str, list[float]]:
    rng = Random(f"{labels[0]}/{ledger.budget.seed}")
    usual = ledger.budget.total("expense") * share / 1000
    return {
        label: [round(usual * rng.uniform(0.3, 1.7)) for _ in range(columns)] for label in labels
    }


def _side_sheet(
    ledger: Ledger,
    name: str,
    titles: list[str],
    header: Sequence[Cell],
    amounts: dict[str, list[float]],
    decimals: int = 0,
) -> Sheet:
    totals = [round(sum(column), decimals) for column in zip(*amounts.values(), strict=True)]
    rows = [
        Row([label, *(Figure(value, decimals) for value in values)], bold=values is totals)
        for label, values in (amounts | {'סה"כ': totals}).items()
    ]
    return Sheet(sheet_name(ledger, name), [Table(titles, [Row(list(header), bold=True)], rows)])


def sheet_name(ledger: Ledger, name: str) -> str:
    names_year = ledger.layout.year_style == "sheet_name_only"
    return f"{name} {ledger.budget.year}" if names_year else name

"""Lines as tables: a list of them, the largest changes, and one account's years."""

from collections.abc import Sequence

from munibudget.web.context import Visit
from munibudget.web.language import NO_FIGURE, isolated
from munibudget.web.paths import source_path
from munibudget.web.queries import lines as queries
from munibudget.web.queries.trust import is_figure_verified
from munibudget.web.records.budgets import LineYear, PlacedLine
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.sections.trust import place_link
from munibudget.web.tables import Figure, Head, Row, Table

MOST_CHANGES = 5


def department(visit: Visit, line: PlacedLine) -> str:
    """One taken from the chart of accounts has a name in each language."""
    category = visit.catalog.categories.get(line.comparable_code or "")
    if line.department_source == "chart" and category:
        return visit.language.name(category)
    return line.department if line.department and line.department != line.raw_label_he else ""


def move(visit: Visit, line: PlacedLine) -> str:
    """Where a line was printed, if we count it elsewhere."""
    printed = visit.catalog.categories.get(line.classification_code or "")
    placed = visit.catalog.categories.get(line.comparable_code or "")
    if line.comparable_basis in (None, "printed") or not (printed and placed) or printed == placed:
        return ""
    name = visit.language.name
    return visit.language.say(
        "line.moved", printed=name(printed), code=printed.code, placed=name(placed)
    )


def listing(
    visit: Visit,
    lines: Sequence[PlacedLine],
    *,
    with_budget: bool = False,
    is_verified: bool | None = None,
) -> Table:
    """`is_verified` is given for a column that was checked apart from the budget's own."""
    language, rows = visit.language, []
    has_accounts = any(line.account_number for line in lines)
    for line in lines:
        place = place_link(visit, line)
        about = [department(visit, line)]
        if with_budget:
            title = visit.budget_title(visit.catalog.budget(line.muni_id, line.fiscal_year))
            about += [language.name(line), title, language.term("side", line.category)]
        figures = [
            *([Figure(line.account_number or "")] if has_accounts else []),
            Figure(
                language.number(line.amount),
                line.is_verified if is_verified is None else is_verified,
            ),
            Figure(place.label, url=place.url) if place else Figure(""),
        ]
        label = line.raw_label_he or language.say("common.no_label")
        notes = [language.joined(about), move(visit, line)]
        rows.append(Row(label, place and place.url, figures, notes))
    heads = [
        Head(language.say("common.line"), ""),
        *([Head(language.say("common.account"), "place roomy")] if has_accounts else []),
        Head(language.say("measure.amount")),
        Head(language.say("source.title"), "place roomy"),
    ]
    return Table(language.say("budget.lines"), heads, rows, "lines")


class _Cells:
    """Gives each figure of some lines' years its cell, and says whether its column adds up."""

    def __init__(self, visit: Visit, years: Sequence[LineYear]) -> None:
        self._visit, self._cited = visit, queries.cited(visit.snapshot, years)

    def figure(self, text: str, citation: str | None, year: int | None) -> Figure:
        if (printed := self._cited.get((citation or "", year or 0))) is None:
            return Figure(text, is_verified=False)
        url = (path := source_path(printed)) and self._visit.link(path)
        return Figure(text, is_figure_verified(self._visit.snapshot, printed), url)


def _change_row(visit: Visit, line: LineYear, cells: _Cells) -> Row:
    """A line that is gone leads to where it last stood."""
    language, change = visit.language, line.change or 0
    notes = [isolated(line.department)] if line.department and line.department != line.label else []
    if line.is_relabelled:
        notes.append(language.say("line.relabelled", label=isolated(line.previous_label or "")))
    written = language.signed(language.number(change), change)
    if line.status == "continued" and line.change_rate is not None:
        rate = [Figure(language.signed(language.percent(line.change_rate, 0), line.change_rate))]
    else:
        rate = []
    now = cells.figure("", line.budgeted_source, line.fiscal_year)
    was = Figure(NO_FIGURE)
    if line.previous_source:
        amount = language.number(line.previous_budgeted)
        was = cells.figure(amount, line.previous_source, line.previous_year)
    return Row(
        line.label or language.say("common.no_label"),
        now.url or was.url,
        [was, Figure(written, line.is_verified and was.is_verified, notes=rate)],
        notes,
        [language.term("line_status", line.status)] if line.status in ("new", "gone") else [],
    )


def changes(visit: Visit, budget: Budget, category: Category) -> list[Table]:
    """What grew most and what was cut most."""
    language = visit.language
    if not (changed := queries.changes(visit.snapshot, budget, category, MOST_CHANGES)):
        return []
    cells, tables = _Cells(visit, changed), []
    for title, sign, in_order in (("line.grew", 1, changed), ("line.cut", -1, changed[::-1])):
        moved = (each for each in in_order if sign * (each.change or 0) > 0)
        heads = [
            Head(language.say(title), ""),
            Head(language.say("line.was", year=changed[0].previous_year), "number roomy"),
            Head(language.say("line.change"), "number chosen"),
        ]
        rows = [_change_row(visit, each, cells) for each in moved]
        tables.append(Table(language.say(title), heads, rows, "changes"))
    return [table for table in tables if table.rows]


def history(visit: Visit, line: PlacedLine) -> Table | None:
    language = visit.language
    years = queries.history_of_line(visit.snapshot, line.muni_id, line.id)
    if len(years) < 2:
        return None
    cells = _Cells(visit, years)
    rows = [
        Row(
            str(each.fiscal_year),
            None,
            [
                cells.figure(
                    language.number(each.budgeted), each.budgeted_source, each.fiscal_year
                ),
                cells.figure(language.number(each.actual), each.actual_source, each.fiscal_year),
            ],
            [isolated(each.label)] if each.label and each.label != line.raw_label_he else [],
            is_own=each.line_item_id == line.id,
        )
        for each in reversed(years)
    ]
    heads = [
        Head(language.say("field.year"), ""),
        Head(language.say("column.budgeted")),
        Head(language.say("column.actual")),
    ]
    return Table(language.say("line.history"), heads, rows)

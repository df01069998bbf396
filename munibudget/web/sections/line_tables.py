"""Lines as tables: a list of them, the largest changes, and one account's years."""

from collections.abc import Sequence

from munibudget.web.context import Visit
from munibudget.web.language import isolated
from munibudget.web.paths import budget_path, source_path
from munibudget.web.queries import lines as queries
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


def _urls(visit: Visit, years: Sequence[LineYear]) -> dict[int | None, str]:
    """The cell of each line that is in a budget's own column."""
    ids = [each.line_item_id for each in years if each.line_item_id]
    paths = {
        key: source_path(line) for key, line in queries.lines_by_id(visit.snapshot, ids).items()
    }
    return {key: visit.link(path) for key, path in paths.items() if path}


def _change_row(visit: Visit, line: LineYear, url: str | None) -> Row:
    language, change = visit.language, line.change or 0
    was = language.say(
        "line.was", year=line.previous_year, amount=language.shekels(line.previous_budgeted or 0)
    )
    notes = [language.joined([line.department if line.department != line.label else "", was])]
    if line.is_relabelled:
        notes.append(language.say("line.relabelled", label=isolated(line.previous_label or "")))
    rate = []
    if line.status == "continued" and line.change_rate is not None:
        rate = [Figure(language.signed(language.percent(line.change_rate, 0), line.change_rate))]
    return Row(
        line.label or language.say("common.no_label"),
        url,
        [Figure(language.signed(language.number(change), change), line.is_verified, notes=rate)],
        notes,
        [language.term("line_status", line.status)] if line.status in ("new", "gone") else [],
    )


def changes(visit: Visit, budget: Budget, category: Category) -> list[Table]:
    """What grew most and what was cut most. A line that is gone leads to what is left there."""
    language = visit.language
    changed = queries.changes(visit.snapshot, budget, category, MOST_CHANGES)
    urls, tables = _urls(visit, changed), []
    for title, sign, in_order in (("line.grew", 1, changed), ("line.cut", -1, changed[::-1])):
        rows = [
            _change_row(
                visit,
                each,
                urls.get(each.line_item_id)
                or visit.link(budget_path(budget, each.comparable_code or category.key)),
            )
            for each in in_order
            if sign * (each.change or 0) > 0
        ]
        heads = [Head(language.say(title), ""), Head(language.say("line.change"))]
        tables.append(Table(language.say(title), heads, rows))
    return [table for table in tables if table.rows]


def history(visit: Visit, line: PlacedLine) -> Table | None:
    language = visit.language
    years = queries.history_of_line(visit.snapshot, line.muni_id, line.id)
    if len(years) < 2:
        return None
    urls = _urls(visit, years)
    rows = [
        Row(
            str(each.fiscal_year),
            urls.get(each.line_item_id),
            [
                Figure(language.number(each.budgeted), each.is_verified),
                Figure(language.number(each.actual), False),
            ],
            [each.label or ""] if each.label != line.raw_label_he else [],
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

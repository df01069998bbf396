"""What a budget, or one of its codes, is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from munibudget.web import doubts
from munibudget.web.context import Visit
from munibudget.web.language import Language
from munibudget.web.paths import budget_path, source_path
from munibudget.web.queries import budgets
from munibudget.web.queries.catalog import SIDES, subject_key
from munibudget.web.records.base import Measures
from munibudget.web.records.budgets import Extent, FormLine, MixPart, NetPart, PlacedLine
from munibudget.web.records.catalog import Budget, Category
from munibudget.web.tables import Figure, Head, Row, Table
from munibudget.web.treemap import Tile, lay_out


@dataclass(frozen=True)
class Treemap:
    tiles: list[tuple[Tile, str]]
    is_verified: bool
    offsets: str


@dataclass(frozen=True)
class Breakdown:
    treemap: Treemap
    table: Table
    is_divided: bool
    # The API's view of it, and that view's `code`.
    view: str
    code: str | None


def _treemap(
    language: Language, tiles: list[Tile], gross: float, offsets: float, is_verified: bool
) -> Treemap:
    laid = lay_out(tiles, gross, language.say("budget.smaller"))
    amounts = {"gross": gross, "offsets": -offsets, "total": gross + offsets}
    written = {name: language.shekels(round(amount)) for name, amount in amounts.items()}
    return Treemap(
        laid, is_verified, language.say("budget.offsets", **written) if offsets and laid else ""
    )


def _measure_table(language: Language, title: str, side: str, rows: list[Row]) -> Table:
    heads = [
        Head(title, ""),
        Head(language.say("measure.amount")),
        Head(language.say(f"budget.share_of_{side}")),
        Head(language.say("measure.per_resident"), "number roomy"),
    ]
    return Table(title, heads, rows)


def _measures(language: Language, row: Measures) -> list[Figure]:
    texts = (
        language.number(row.amount),
        language.percent(row.share),
        language.small(row.per_resident),
    )
    return [Figure(text, row.is_verified) for text in texts]


def _part_row(visit: Visit, budget: Budget, within: Category, part: NetPart) -> Row:
    language, categories = visit.language, visit.catalog.categories
    figures = _measures(language, part)
    if part.code in categories:
        return Row(
            language.name(categories[part.code]),
            visit.link(budget_path(budget, part.code)),
            figures,
            [language.about(part.code), doubts.caveat(language, vars(part))],
            [] if part.is_whole else [language.say("unranked.partial")],
            code=part.code,
        )
    parent = categories[part.parent_code or part.category]
    label = language.say("budget.unclassified")
    if parent.level and parent != within:
        label = f"{language.name(parent)}: {label}"
    return Row(label, visit.link(budget_path(budget, parent.key), unclassified=True), figures)


def _drawn(
    language: Language, budget: Budget, rows: list[Row], parts: Sequence[Measures], coded: bool
) -> Treemap:
    tiles = [
        Tile(row.label, float(part.amount or 0), row.url, "remainder" * (coded and not row.code))
        for row, part in zip(rows, parts, strict=True)
    ]
    gross = sum(max(tile.amount, 0) for tile in tiles)
    offsets = sum(min(tile.amount, 0) for tile in tiles)
    return _treemap(language, tiles, gross, offsets, budget.is_verified)


def _by_chart(visit: Visit, budget: Budget, category: Category) -> Breakdown:
    language, parts = visit.language, budgets.breakdown(visit.snapshot, budget, category)
    rows = [_part_row(visit, budget, category, part) for part in parts]
    table = _measure_table(language, language.name(category), category.category, rows)
    treemap = _drawn(language, budget, rows, parts, coded=True)
    return Breakdown(treemap, table, any(row.code for row in rows), "breakdown", category.key)


def _summary_row(visit: Visit, budget: Budget, line: FormLine | MixPart) -> Row:
    language = visit.language
    if isinstance(line, MixPart):
        key, label = (
            subject_key("mix", line.category, line.nature),
            language.term("nature", line.nature),
        )
    else:
        key = subject_key("form", line.category, line.form_line)
        label = (language.code == "en" and line.label_en) or line.label_he
    url = None
    if key in visit.catalog.categories and line.amount is not None:
        kept = {"year": budget.fiscal_year, "like": budget.muni_id, "source": "budget"}
        url = visit.link("category", code=key, **kept)
    return Row(label, url, _measures(language, line))


def summaries(visit: Visit, budget: Budget, lines: Sequence[FormLine | MixPart]) -> list[Table]:
    rows = {
        side: [_summary_row(visit, budget, each) for each in lines if each.category == side]
        for side in SIDES
    }
    language = visit.language
    return [
        _measure_table(language, language.term("side", side), side, rows[side])
        for side in SIDES
        if rows[side]
    ]


def of_code(visit: Visit, budget: Budget, category: Category) -> Breakdown:
    """A one-page form is shown in its own lines, since its general ones span the chapters."""
    form = [] if category.level else budgets.form(visit.snapshot, budget.id)
    lines = [each for each in form if each.category == category.category and each.amount]
    if not any(each.basis == "printed" for each in lines):
        return _by_chart(visit, budget, category)
    lines.sort(key=lambda each: -(each.amount or 0))
    url = f"{visit.link(budget_path(budget, category.key))}#lines"
    rows = [replace(_summary_row(visit, budget, each), url=url) for each in lines]
    table = _measure_table(visit.language, visit.language.name(category), category.category, rows)
    return Breakdown(
        _drawn(visit.language, budget, rows, lines, coded=False), table, True, "form", None
    )


def of_lines(
    visit: Visit, largest: Sequence[PlacedLine], extent: Extent, is_verified: bool
) -> Treemap:
    tiles = [
        Tile(
            line.raw_label_he or visit.language.say("common.no_label"),
            float(line.amount or 0),
            (path := source_path(line)) and visit.link(path),
        )
        for line in largest
    ]
    return _treemap(visit.language, tiles, float(extent.gross), float(extent.offsets), is_verified)

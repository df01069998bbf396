"""The source view: a figure's own cell, on its page or among its sheet's rows."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from munibudget.web.context import CELL_ROUTE, Cell, Focus, Link, Visit
from munibudget.web.language import isolated
from munibudget.web.originals import PagePicture, page_picture, stored_file
from munibudget.web.paths import town_path
from munibudget.web.queries import sources
from munibudget.web.queries.catalog import CHAPTER_LEVEL
from munibudget.web.queries.trust import is_figure_verified
from munibudget.web.records.budgets import PrintedFigure
from munibudget.web.records.catalog import Budget
from munibudget.web.records.sources import SourceCell
from munibudget.web.sections import line_tables, trust
from munibudget.web.tables import Figure

router = APIRouter()

LEGIBLE_PIXELS = 20


def _outline(cells: Sequence[SourceCell], row_index: int) -> tuple[int, list[float]] | None:
    """The page and box of the cell, or of its row where the cell is blank and so has none."""
    boxed = [
        (cell.is_target, cell.page, cell.box)
        for cell in cells
        if cell.row_index == row_index and cell.page and cell.box
    ]
    chosen = [each for each in boxed if each[0]] or boxed
    if not chosen:
        return None
    page = chosen[0][1]
    lefts, tops, rights, bottoms = zip(*(box for _, on, box in chosen if on == page), strict=True)
    return page, [min(lefts), min(tops), max(rights), max(bottoms)]


def _is_negated(cells: Sequence[SourceCell], figure: PrintedFigure | None) -> bool:
    """Many ledgers print one side below zero, and the dataset holds both above it."""
    printed = next((cell.text for cell in cells if cell.is_target), None)
    if not (printed and figure and figure.amount):
        return False
    return any(sign in printed for sign in "-−–(") != (figure.amount < 0)


def _facts(visit: Visit, figure: PrintedFigure, budget: Budget, is_negated: bool) -> list[str]:
    language = visit.language
    facts = (
        figure.account_number and f"{language.say('common.account')} {figure.account_number}",
        budget.unit not in (None, "nis") and language.term("unit", budget.unit),
        is_negated and language.say("source.negated"),
    )
    return [each for each in facts if each]


def _headline(visit: Visit, figure: PrintedFigure) -> Figure:
    language, key = visit.language, (figure.fiscal_year_value, figure.amount_type, figure.version)
    is_verified = is_figure_verified(visit.snapshot, figure)
    total = language.say("source.is_total") if figure.row_type != "line_item" else None
    notes = [language.joined([language.column(*key), total, line_tables.department(visit, figure)])]
    notes += filter(None, [line_tables.move(visit, figure)])
    return Figure(language.shekels(figure.amount), is_verified, notes=[*map(Figure, notes)])


def _styles(picture: PagePicture, box: list[float]) -> dict[str, str]:
    """Small print is enlarged until the cell is legible, as far as the picture allows."""
    left, top, right, bottom = box
    height = max(LEGIBLE_PIXELS, (bottom - top) * picture.height)
    return {
        "paper": f"--legible:{picture.width * LEGIBLE_PIXELS / height:.0f}px",
        "outline": f"left:{left:.3%};top:{top:.3%};"
        f"width:{right - left:.3%};height:{bottom - top:.3%}",
    }


@router.get(CELL_ROUTE)
def source(visit: Visit, place: Cell) -> Response:
    snapshot, language, known = visit.snapshot, visit.language, visit.catalog
    document = sources.document(snapshot, place.muni_id, place.stem)
    cells = sources.cells_around(snapshot, place)
    original = stored_file(snapshot.data, document.raw_path)
    page, box = _outline(cells, place.row) or (None, [])
    picture = page_picture(original, page) if original and page else None
    figure = sources.figure_at(snapshot, place)
    year = figure.fiscal_year if figure else document.fiscal_year
    budget = known.budget(place.muni_id, year) if year else None
    keys = [figure.category, (figure.comparable_code or "")[:CHAPTER_LEVEL]] if figure else []
    above = [known.categories[key] for key in keys if key in known.categories]
    town = Link(visit.name_of(place.muni_id), visit.link(town_path(place.muni_id)))
    sheet = sources.sheet_name(snapshot, place)
    facts = [
        document.source_filename,
        page and language.say("source.page", page=page),
        sheet and language.say("source.sheet", sheet=isolated(sheet)),
        figure
        and figure.source_cell
        and not picture
        and language.say("source.cell", cell=figure.source_cell),
        *(_facts(visit, figure, budget, _is_negated(cells, figure)) if figure and budget else []),
    ]
    rows: dict[int, dict[int, SourceCell]] = {}
    for cell in cells:
        rows.setdefault(cell.row_index, {})[cell.column_index] = cell
    return visit.show(
        "source.html",
        Focus(place.muni_id, year, above[-1].key if above else None, "budget"),
        shows_samples=bool(budget and budget.is_sample),
        place=place,
        authority=known.authority(place.muni_id),
        label=(figure and figure.raw_label_he) or language.say("source.title"),
        steps=visit.trail(budget, above) if budget else [town],
        headline=figure and figure.amount is not None and _headline(visit, figure),
        facts=[each for each in facts if each],
        verdict=budget and not budget.is_verified and trust.verdict(visit, budget),
        remarks=trust.at_row(visit, budget, place) if budget else [],
        document=document,
        has_original=original is not None,
        page=page,
        picture=picture,
        styles=picture and _styles(picture, box),
        rows=rows,
        columns=dict(sorted({cell.column_index: cell for cell in cells}.items())),
        history=figure and figure.is_of_budget and line_tables.history(visit, figure),
    )

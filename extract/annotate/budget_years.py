"""Decide which year each column belongs to, and which budget each panel is read for."""

from collections import Counter
from collections.abc import Sequence

from extract.annotate.panels import Placed
from extract.contracts.scoped import Column, Panel, YearOrigin
from extract.vocabulary import concepts


def assign_years(
    placed: Sequence[Placed], asked: int | None, document_year: int | None
) -> list[int]:
    """Fill in every panel's and column's year. Return the years of the budgets to make."""
    usable = [p for p in placed if p.panel.subject == "regular" and _budget_columns(p.panel)]
    own_years = {p.panel.panel_number: _own_year(p.panel) for p in usable}
    years = [asked] if asked else _unasked_years(usable, own_years, document_year)
    if not years:
        return []
    # A title that contradicts the asked year wins only if some other table does give that year.
    stated = {year for year in own_years.values() if year}
    overrule_titles = asked is not None and len(stated) == 1 and asked not in stated
    for item in placed:
        panel = item.panel
        own = own_years.get(panel.panel_number) or _own_year(panel)
        panel.budget_year = own if own in years else years[-1]
        year, panel.year_origin = _context_year(panel, document_year)
        if (
            year is None
            or panel.year_origin != "header"
            and (overrule_titles or panel.year_origin == "document")
        ):
            year = panel.budget_year
        for column in panel.columns:
            if column.amount_type:
                column.year = column.detected_year or _implied_year(column, panel, year)
                column.keep = column.year == panel.budget_year
        for row in panel.rows:
            row.keep = row.detected_year == panel.budget_year
    return years


def _budget_columns(panel: Panel) -> list[Column]:
    return [column for column in panel.columns if column.amount_type == "budgeted"]


def _own_year(panel: Panel) -> int | None:
    """Return the year that a panel presents, as against those it prints for comparison."""
    columns = _budget_columns(panel)
    named = {column.detected_year for column in columns if column.detected_year}
    stated = panel.sheet_year or panel.title_year
    if not named or any(column.detected_year is None for column in columns) and stated:
        return stated
    return stated if stated in named else max(named)


def _unasked_years(
    usable: Sequence[Placed], own_years: dict[int, int | None], document_year: int | None
) -> list[int]:
    rows_by_year: Counter[int] = Counter()
    sheets_by_year: dict[int, set[object]] = {}
    for item in usable:
        if year := own_years[item.panel.panel_number]:
            rows_by_year[year] += item.panel.last_row - item.panel.first_row + 1
            sheets_by_year.setdefault(year, set()).add(
                (item.table.sheet_name, item.panel.sheet_year)
            )
    if not rows_by_year:
        return [document_year] if document_year else []
    main_year, main_rows = rows_by_year.most_common(1)[0]
    return sorted(
        year
        for year, rows in rows_by_year.items()
        if year == main_year
        or (rows >= main_rows / 4 and not sheets_by_year[year] & sheets_by_year[main_year])
    )


def _context_year(panel: Panel, document_year: int | None) -> tuple[int | None, YearOrigin]:
    columns = _budget_columns(panel)
    if columns and all(column.detected_year for column in columns):
        return _own_year(panel), "header"
    if panel.sheet_year:
        return panel.sheet_year, "sheet"
    if panel.title_year:
        return panel.title_year, "title"
    return (document_year, "document") if document_year else (None, "asked")


def _implied_year(column: Column, panel: Panel, year: int) -> int:
    found = concepts(column.header)
    looks_ahead = any("next_year" in concepts(other.header) for other in panel.columns)
    if "previous_year" in found:
        return year - 1 - looks_ahead
    if "current_year" in found:
        return year - looks_ahead
    if (
        column.amount_type == "budgeted"
        and _is_in_force(column, panel)
        and _is_being_prepared(panel, year)
    ):
        return year - 1
    if column.amount_type == "execution_pct":  # A rate belongs with the actual that it follows.
        before = [c for c in panel.columns if c.index < column.index and c.role == "amount"]
        return (before[-1].year or year) if before else year
    return year


def _is_in_force(column: Column, panel: Panel) -> bool:
    """A proposal too may be "after the changes", but not beside the same year's actuals."""
    found = concepts(column.header)
    is_spent = any("actual" in concepts(c.header) and not c.detected_year for c in panel.columns)
    is_amended = "updated" in found and ("after" not in found or is_spent)
    return (is_amended or "current" in found) and "proposal" not in found


def _is_being_prepared(panel: Panel, year: int) -> bool:
    """A budget that is still asked for or proposed cannot have been updated yet."""
    said = [
        concepts(column.header)
        for column in _budget_columns(panel)
        if column.detected_year in (None, year) and not _is_in_force(column, panel)
    ]
    is_passed = any(found & {"approved", "original"} for found in said)
    return not is_passed and any(found & {"proposal", "request", "base"} for found in said)

"""Annotate the columns under one header together, and part tables that stand side by side."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extract.annotate.accounts import settle_account_columns
from extract.annotate.keyed_rows import mark_key_columns
from extract.annotate.roles import DEVELOPMENT, UNSETTLED_CONFIDENCE, annotate_column
from extract.annotate.shapes import Profile
from extract.contracts.scoped import Column
from extract.vocabulary import concepts

Lane = list[Column]

_CLIPPED_YEAR = re.compile(r"(?<![\d./-])20$")
_YEAR_20 = 2020
_TRAILING_ROLES = ("amount", "percentage", "posts", "note")


def annotate_lanes(
    headers: Sequence[str], profiles: Sequence[Profile], near: int | None
) -> list[Lane]:
    """Return the columns of each table under these headers: one list unless several share rows."""
    columns = [
        annotate_column(index, header, profiles[index], near)
        for index, header in enumerate(headers)
    ]
    _forget_clipped_years(columns, near)
    mark_key_columns(columns, profiles)
    lanes = []
    for lane in _side_by_side(columns, profiles):
        settle_account_columns(lane, profiles)
        _choose_label(lane, profiles)
        _set_aside_sum_with_development(lane)
        _guess_unnamed_amount(lane, profiles)
        lanes += _by_side(lane)
    for lane in lanes:
        _leave_rivals_open(lane, profiles)
    return lanes


def _forget_clipped_years(columns: Lane, near: int | None) -> None:
    """Among headers that give their years in full, "20" is one that its cell cut short."""
    dated = [c for c in columns if c.detected_year and str(c.detected_year) in c.header]
    years = [column.detected_year or 0 for column in dated]
    if not years:
        return
    is_out_of_step = not min(years) - 1 <= _YEAR_20 <= max(years) + 1
    # No table prints a budget that is older than its actuals, and lacks that of its own year.
    is_too_old = (near or 0) > max(years) >= min(years) > _YEAR_20 and any(
        column.amount_type == "actual_current_prices" for column in dated
    )
    for column in columns:
        cannot_be_2020 = is_out_of_step or (is_too_old and column.amount_type == "budgeted")
        if cannot_be_2020 and column not in dated and _CLIPPED_YEAR.search(column.header):
            column.detected_year = None


def _is_wordy(cells: Profile) -> bool:
    return not cells.is_numeric and len(set(cells.texts)) >= min(3, max(1, cells.row_count - 1))


def _side_by_side(columns: Lane, profiles: Sequence[Profile]) -> list[Lane]:
    """Cut where a second label column has amounts of its own, like those of the first."""
    groups: list[Lane] = []
    labels_before_group: list[list[int]] = []
    pending_labels: list[int] = []
    figures = "amount" if any(column.role == "amount" for column in columns) else "unknown"
    for column in columns:
        cells = profiles[column.index]
        if column.role == figures and not (
            figures == "unknown" and (cells.is_serial or cells.is_sparse)
        ):
            if pending_labels or not groups:
                groups.append([])
                labels_before_group.append(pending_labels)
                pending_labels = []
            groups[-1].append(column)
        elif column.role == "other" and _is_wordy(cells):
            pending_labels.append(column.index)
    series = [{(c.detected_year, c.amount_type) for c in group} for group in groups]
    if len(groups) < 2 or not all(series[0] & other for other in series[1:]):
        return [columns]
    if labels_before_group[0]:
        cuts = [_after_figures(columns, group[-1].index) for group in groups[:-1]]
    else:
        cuts = [_before_figures(columns, group[0].index) for group in groups[1:]]
    bounds = [0, *cuts, len(columns)]
    return [columns[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]


def _after_figures(columns: Lane, index: int) -> int:
    index += 1
    while columns[index].role in _TRAILING_ROLES:
        index += 1
    return index


def _before_figures(columns: Lane, index: int) -> int:
    while columns[index - 1].role in _TRAILING_ROLES:
        index -= 1
    return index


def _by_side(lane: Lane) -> list[Lane]:
    """Read "label, income, expense" as two tables that share their labels."""
    sides = {c.side for c in lane if c.amount_type == "budgeted"}
    if not {"income", "expense"} <= sides:
        return [lane]
    for column in lane:
        if column.role in ("amount", "percentage") and column.side is None:
            column.role, column.amount_type = "other", None
            column.reason = "belongs to neither side's columns"
    return [
        [column.model_copy() for column in lane if column.side in (None, side)]
        for side in ("income", "expense")
    ]


def _choose_label(lane: Lane, profiles: Sequence[Profile]) -> None:
    """The label is the text that varies most; the others name groups of rows."""
    texts = [c for c in lane if c.role == "other" and profiles[c.index].texts]
    if texts:
        label = max(texts, key=lambda column: _label_likeness(column, profiles[column.index]))
        label.role, label.reason = "label", "the most varied text"


def _label_likeness(column: Column, cells: Profile) -> float:
    found = concepts(column.header)
    names_the_line = "label" in found and bool(found & {"account", "item"})
    return len(set(cells.texts)) * (1 + names_the_line) / (1 + ("chapter" in found))


def _set_aside_sum_with_development(lane: Lane) -> None:
    """Beside the regular and the development budget, a total is the two together."""
    budgets = {c.index: concepts(c.header) for c in lane if c.amount_type == "budgeted"}
    totals = [
        c for c in lane if "total" in (found := budgets.get(c.index, ())) and "regular" not in found
    ]
    if len(totals) < len(budgets) and any(column.reason == DEVELOPMENT for column in lane):
        for column in totals:
            column.role, column.amount_type = "other", None
            column.reason = "the regular and development budgets together"


def _guess_unnamed_amount(lane: Lane, profiles: Sequence[Profile]) -> None:
    """Offer the first column of figures as the budget when no header names one."""
    if any(column.amount_type == "budgeted" for column in lane):
        return
    unknown = [c for c in lane if c.role == "unknown" and not profiles[c.index].is_all_zero]
    if unknown:
        first = unknown[0]
        first.role, first.amount_type = "amount", "budgeted"
        first.reason = "the first column of figures, though no header calls it the budget"
        if len(unknown) == 1 and not first.header:
            first.settled, first.confidence = True, 0.7
            first.reason = "the only column of figures, under no header"


def _leave_rivals_open(lane: Lane, profiles: Sequence[Profile]) -> None:
    """SQL chooses among rivals. Those whose known words are the same are worth asking a model."""
    alike: dict[object, Lane] = defaultdict(list)
    for column in lane:
        if column.amount_type == "budgeted":
            alike[column.detected_year, concepts(column.header) - {"plain"}].append(column)
    for group in alike.values():
        if len({tuple(profiles[column.index].numbers) for column in group}) > 1:
            for column in group:
                column.settled, column.confidence = False, UNSETTLED_CONFIDENCE
                column.reason = "another column has as good a claim to be the budget"

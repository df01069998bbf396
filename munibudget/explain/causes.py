"""A budget's warnings gathered by what would settle them, the largest in shekels first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isclose

from munibudget.explain.budget import Budget, counted, figure, grouped, heading, line
from munibudget.explain.case import Case, read_blocks
from munibudget.explain.entries import Entry
from munibudget.explain.findings import Finding, print_some
from munibudget.explain.remedies import WRONG_SIZES, entries_for
from munibudget.explain.sums import Failure, first_failures, print_failure

_Key = tuple[str, str | None]

MAX_WARNINGS_OF_A_CAUSE = 3

_SUMS = ("total_mismatch", "subtotal_mismatch")
_GAPS = (*_SUMS, "unverified")
# Rows that may or may not count. They explain a gap that is as large as they are.
_DOUBTFUL_ROWS = ("unexplained_row", "hidden_lines", "struck_lines")
_LOST_MONEY = ("missing_chapters", "unreadable_amount")
# A gap of this share of the budget is enough to make its size look wrong.
_LARGE_GAP = 0.1
_OF_THE_WHOLE = ("missing_side", "nothing_in_scope", "unreadable_file", "doubled_lines")


@dataclass(frozen=True)
class Cause:
    warnings: list[Finding]
    # The shekels that hang on it, where that is known.
    size: float | None
    entries: list[Entry]
    failures: list[Failure]


def find_causes(budget: Budget, findings: Sequence[Finding]) -> list[Cause]:
    warnings = [finding for finding in findings if finding.severity == "warning"]
    if not warnings:
        return []
    blocks, failures = read_blocks(budget), first_failures(budget)
    causes: dict[object, Cause] = {}
    for key, alike in _by_cause(budget, warnings).items():
        sides = {each.side for each in alike if each.kind in _SUMS}
        own = [failure for failure in failures if failure.miss.side in sides]
        cause = Cause(
            alike, _size(budget, alike), entries_for(Case(budget, alike, blocks, own)), own
        )
        # One entry may settle doubts of several claims.
        same = tuple((e.document, *e.fields.items()) for e in cause.entries) or key
        causes[same] = _joined(causes[same], cause) if same in causes else cause
    return sorted(_with_rival_columns(list(causes.values())), key=lambda cause: -(cause.size or 0))


def _by_cause(budget: Budget, warnings: Sequence[Finding]) -> dict[_Key, list[Finding]]:
    """Gather warnings of a kind, and put after each cause those that are only its effects."""
    in_order = sorted(warnings, key=lambda each: each.kind == "subtotal_mismatch")
    groups = grouped(in_order, _key)
    for key in [key for key in groups if key[0] in _GAPS]:
        if cause := _cause_of_gap(groups[key], warnings):
            groups[cause] += groups.pop(key)
    size_key = ("doubtful_whole", "whole")
    if size_key in groups and all(each.evidence_kind in WRONG_SIZES for each in groups[size_key]):
        for alike in groups.values():
            if any(_distorts_size(budget, each) for each in alike):
                alike += groups.pop(size_key)
                break
    return groups


def _key(warning: Finding) -> _Key:
    return (
        ("total_mismatch", warning.side) if warning.kind in _SUMS else (warning.kind, warning.claim)
    )


def _cause_of_gap(gaps: Sequence[Finding], warnings: Sequence[Finding]) -> _Key | None:
    side = gaps[0].side
    on_side = grouped(
        (each for each in warnings if side is None or each.side in (side, None)), lambda w: w.kind
    )
    # Hidden lines are counted for both sides together.
    all_gaps = sum(each.amount or 0 for each in warnings if each.kind == "total_mismatch")
    for kind in _DOUBTFUL_ROWS:
        worth = sum(each.amount or 0 for each in on_side.get(kind, ()))
        if worth and any(isclose(worth, gap, abs_tol=1) for gap in (gaps[0].amount or 0, all_gaps)):
            return kind, None
    return next(((kind, None) for kind in _LOST_MONEY if kind in on_side), None)


def _distorts_size(budget: Budget, warning: Finding) -> bool:
    is_large = (warning.amount or 0) > _LARGE_GAP * float(budget.size or 0)
    return warning.kind == "doubled_lines" or (warning.kind == "total_mismatch" and is_large)


def _size(budget: Budget, warnings: Sequence[Finding]) -> float | None:
    first = warnings[0]
    is_tie = (first.evidence_kind or "").endswith("_tie")
    if first.kind in _OF_THE_WHOLE or (first.claim and not is_tie):
        return None if budget.size is None else float(budget.size)
    gaps = [each for each in warnings if each.kind == "total_mismatch"]
    amounts = [each.amount for each in gaps or warnings if each.amount is not None]
    return (max(amounts) if is_tie else sum(amounts)) if amounts else None


def _with_rival_columns(causes: list[Cause]) -> list[Cause]:
    """Naming the budget's column also dismisses the unexplained ones beside it."""
    by_kind = {cause.warnings[0].kind: cause for cause in causes}
    chosen, rivals = by_kind.get("doubtful_column"), by_kind.get("unexplained_column")
    if not (chosen and rivals and chosen.entries[0].fields["set"] == "column"):
        return causes
    if not {each.panel_id for each in rivals.warnings} <= {w.panel_id for w in chosen.warnings}:
        return causes
    return [_joined(chosen, rivals), *(each for each in causes if each not in (chosen, rivals))]


def _joined(cause: Cause, other: Cause) -> Cause:
    size = max(cause.size or 0, other.size or 0) or None
    return replace(cause, warnings=cause.warnings + other.warnings, size=size)


def print_causes(budget: Budget, causes: Sequence[Cause]) -> None:
    if causes:
        heading(f"{counted(len(causes), 'cause')}{', largest first' * (len(causes) > 1)}")
    for number, cause in enumerate(causes, start=1):
        size = f"{figure(round(cause.size))} shekels" if cause.size else "size unknown"
        kinds = grouped(cause.warnings, lambda warning: warning.kind)
        counts = ", ".join(f"{len(alike):,} {kind}" for kind, alike in kinds.items())
        line(f"{number}. {size.capitalize()}: {counts}", style="yellow")
        print_some(budget, cause.warnings, MAX_WARNINGS_OF_A_CAUSE, 2)
        for of_a_side in grouped(cause.failures, lambda failure: failure.miss.side).values():
            for failure in of_a_side:
                print_failure(failure, is_first=failure is of_a_side[0])

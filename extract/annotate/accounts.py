"""Find the columns that hold an account number in parts, and those that only repeat it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from extract.annotate.headers import AMOUNT_WORDS
from extract.annotate.roles import CODE_WORDS, UNEXPLAINED, UNSETTLED_CONFIDENCE, header_concepts
from extract.annotate.shapes import Profile
from extract.contracts.scoped import AccountPart, Column, Role
from extract.vocabulary import concepts

_CODE = r"\.?\d{1,7}\.?|\d{1,6}[./-]\d{1,3}"
_CODE_WITH_COMMAS = _CODE + r"|(?:\d{1,3}|1,\d{3}),\d{3}"
# Four digits or more, with no word beside them, or a spreadsheet's error.
_LONG_CODE = re.compile(r"(?=(?:\D*\d){4})(?!.*[^\W\d]{4}).*|#.*")
# Six digits of chapter and three of kind, after the regular budget's fund digit if any.
_OF_THE_CHART = r"1?\d{6}[./-]?\d{3}"
_WHOLE_ACCOUNT = re.compile(r"(?<![\d,.])\d{9,10}(?![\d,.])")
_MIN_ROWS_TO_TELL_BY_LOOK = 8
_MAX_ACCOUNT_PARTS = 3


def settle_account_columns(columns: Sequence[Column], profiles: Sequence[Profile]) -> None:
    _keep_one_account(columns, profiles)
    candidates = [c for c in columns if _may_be_code(c, profiles[c.index])]
    if not any(column.role == "account" for column in columns):
        _assign_parts(candidates, profiles)
    if not any(column.role in ("account", "account_part") for column in columns):
        _trust_the_header(columns, profiles)
    for column in candidates:
        if column.role == "unknown" and _groups_rows(column, columns, profiles):
            _settle(column, "other", "a code that groups the rows")
    for column in columns:
        cells = profiles[column.index]
        if column.role == "unknown" and (cells.is_serial or cells.is_sparse or cells.is_all_zero):
            _settle(column, "other", "row numbers, zeros or a few stray figures")
    for code, column in pairwise(columns):
        is_digit = profiles[column.index].share(r"\d") == 1
        if column.role == "unknown" and code.role in ("account", "account_part") and is_digit:
            _settle(column, "other", "the account's check digit")


def _keep_one_account(columns: Sequence[Column], profiles: Sequence[Profile]) -> None:
    """An account may shift between columns, but a row has only one."""

    def likeness(column: Column) -> tuple[bool, bool, bool, float]:
        cells = profiles[column.index]
        is_named = bool(header_concepts(column.header) & CODE_WORDS)
        is_full = len(cells.numbers) > cells.row_count / 2
        # A work plan numbers its tasks too.
        is_the_charts = cells.share(_OF_THE_CHART) > 0.8
        return is_full, is_named, is_the_charts, -cells.descents / len(cells.numbers)

    accounts = sorted((c for c in columns if c.role == "account"), key=likeness, reverse=True)
    for column in accounts[1:]:
        cells, best = profiles[column.index], profiles[accounts[0].index]
        if len(cells.numbers) + len(best.numbers) <= cells.row_count * 1.1:
            continue
        if header_concepts(column.header):
            _settle(column, "other", "another identifier")
        else:
            column.role, column.settled, column.confidence = "unknown", False, UNSETTLED_CONFIDENCE
            column.reason = UNEXPLAINED


def _trust_the_header(columns: Sequence[Column], profiles: Sequence[Profile]) -> None:
    """A column called the account is one, however odd its cells. SQL says what it cannot read."""
    for column in columns:
        cells, found = profiles[column.index], header_concepts(column.header)
        is_named = bool(found & {"account", "item"})
        if (
            column.role != "other"
            or not (is_named or found == {"identifier"})
            or found & AMOUNT_WORDS - {"budget"}
        ):
            continue
        filled = (*cells.numbers, *cells.texts, *cells.others)
        codes = sum(_LONG_CODE.match(text) is not None for text in filled) if is_named else 0
        # Words beside the account are its department's, where the lines have names elsewhere.
        if any(len(other.texts) > other.row_count / 2 for other in profiles if other is not cells):
            odd = (*cells.texts, *cells.others)
            codes = max(codes, sum(bool(_WHOLE_ACCOUNT.search(text)) for text in odd))
        if codes >= max(cells.row_count / 2, _MIN_ROWS_TO_TELL_BY_LOOK):
            _settle(column, "account", "its header names the account")
            return


def _may_be_code(column: Column, cells: Profile) -> bool:
    is_open = column.role == "unknown" or column.reason in ("an identifier", "text")
    # Total labels often stand in a code column, so its numbers need not outnumber its words.
    has_numbers = len(cells.numbers) >= max(1, len(cells.texts) * 0.3)
    is_named = column.reason == "an identifier" and header_concepts(column.header) <= CODE_WORDS | {
        "identifier"
    }
    shape = _CODE_WITH_COMMAS if is_named else _CODE
    return is_open and has_numbers and cells.share(shape) >= 0.8 and not cells.is_serial


def _assign_parts(candidates: Sequence[Column], profiles: Sequence[Profile]) -> None:
    named = [c for c in candidates if header_concepts(c.header) & CODE_WORDS]
    if not named:
        named = [c for c in candidates if header_concepts(c.header) == {"identifier"}]
    # A header merged over the parts, or misplaced, names only one of them.
    unnamed = [
        column
        for column in candidates
        if not column.header
        and _looks_like_a_part(profiles[column.index])
        and (not named or any(abs(column.index - other.index) <= 2 for other in named))
    ]
    parts = [*named, *unnamed]
    funds = [c for c in parts if profiles[c.index].share(r"[12]") > 0.95]
    parts = [c for c in parts if c not in funds and profiles[c.index].share(r"\d") < 0.95]
    if not parts:
        return
    if len(parts) >= _MAX_ACCOUNT_PARTS:  # The finest two; the others are levels above them.
        parts = sorted(parts, key=lambda c: profiles[c.index].changes)[-2:]
    if len(parts) == 1:
        _settle(parts[0], "account", "holds chapter or item codes")
        return
    # Chapters mostly keep or rise, and items start over in each.
    # Headers swap the two words too freely.
    chapter, item = sorted(parts, key=lambda c: _item_likeness(c, profiles[c.index]))
    roles: list[tuple[Column, AccountPart]] = [(chapter, "chapter"), (item, "item")]
    if funds:
        roles.append((funds[0], "fund"))
    for column, part in roles:
        _settle(column, "account_part", f"the {part} part of the account")
        column.account_part = part


def _item_likeness(column: Column, cells: Profile) -> float:
    is_long = cells.share(r"[1-9]\d{3,6}\.?") > 0.95
    is_called_chapter = "chapter" in header_concepts(column.header)
    disorder = (3 * cells.descents + cells.changes) / len(cells.numbers)
    return disorder - 0.5 * is_long - 0.2 * is_called_chapter


def _looks_like_a_part(cells: Profile) -> bool:
    if len(cells.numbers) < _MIN_ROWS_TO_TELL_BY_LOOK:
        return False
    one_length = max(cells.share(rf"\d{{{length}}}") for length in range(1, 8)) >= 0.85
    # Kind codes recur in every chapter; amounts end in anything, or mostly in zeros.
    endings = [number[-3:] for number in cells.numbers]
    recurs = len(set(endings)) < len(endings) * 0.5 and cells.share(r"\d*00|0") < 0.4
    return one_length or (recurs and cells.share(r"\d{3,6}") > 0.9)


def _groups_rows(column: Column, columns: Sequence[Column], profiles: Sequence[Profile]) -> bool:
    """A grouping code keeps its value down the rows, or has its name in the next column."""
    cells = profiles[column.index]
    if len(cells.numbers) < _MIN_ROWS_TO_TELL_BY_LOOK or cells.share("0") > 0.5:
        return False
    is_steady = cells.changes <= len(cells.numbers) * 0.3
    is_named_beside = any(
        abs(other.index - column.index) == 1 and "label" in concepts(other.header)
        for other in columns
    )
    return is_steady or (is_named_beside and _looks_like_a_part(cells))


def _settle(column: Column, role: Role, reason: str) -> None:
    column.role, column.reason, column.settled, column.confidence = role, reason, True, 0.9

"""Give one column its role, from its header and the look of its cells."""

from extract.annotate.headers import AMOUNT_WORDS
from extract.annotate.shapes import Profile
from extract.annotate.wording import side_of, subject_of, unit_of, version_of
from extract.annotate.years import named_years
from extract.contracts.scoped import AmountType, Column, Role, Side
from extract.vocabulary import concepts, unknown_words

CODE_WORDS = frozenset({"account", "chapter", "item", "fund"})
_IDENTIFYING_WORDS = CODE_WORDS | {"identifier", "department"}
_BOOKED_SIDES: dict[str, Side] = {"credit": "income", "debit": "expense"}
_MONEY_HINTS = frozenset(
    {"unit_nis", "unit_thousands", "unit_millions", "income", "expense", "total", *_BOOKED_SIDES}
)
_NOT_THE_BUDGET = {
    "commitment": "commitments",
    "balance": "a balance",
    "coefficient": "a coefficient or ratio",
}
_WITH_OR_WITHOUT = frozenset({"including", "excluding"})
_CHANGES = frozenset({"change", "cut"})
_ONLY_A_YEAR = frozenset({"year", "annual", "filler", "regular", "plain", "treasury"})
_RATIO = r"-?\d{1,3}\.\d{3,}|-?0\.\d+|-?[01]"
UNSETTLED_CONFIDENCE = 0.4
DEVELOPMENT = "the development budget"
UNEXPLAINED = "holds numbers, and its header does not say what they are"


def header_concepts(header: str) -> frozenset[str]:
    """A "budgetary item" is an account, and no budget."""
    found = concepts(header)
    return found - {"budget", "budget_item"} if "budget_item" in found else found


def annotate_column(index: int, header: str, cells: Profile, near: int | None) -> Column:
    found, years = header_concepts(header), named_years(header, near)
    column = Column(index=index, header=header)
    if len(years) == 1:
        column.detected_year = years[0]

    def as_role(role: Role, reason: str, amount_type: AmountType | None = None) -> Column:
        column.role, column.reason, column.amount_type = role, reason, amount_type
        return column

    identifies = bool(found & _IDENTIFYING_WORDS) and not years and "request" not in found
    speaks_of_money = not identifies and bool(years or found & (AMOUNT_WORDS | _MONEY_HINTS))
    if "note" in found and not years:
        return as_role("note", "notes")
    speaks_of_figures = speaks_of_money or bool(
        found & {"conditional", *_CHANGES, *_NOT_THE_BUDGET}
    )
    names_accounts = identifies and not found & AMOUNT_WORDS
    if (identifies or not speaks_of_figures) and cells.holds_accounts(names_accounts):
        return as_role("account", "holds account numbers")
    if not cells.is_numeric and (cells.texts or not speaks_of_money):
        return as_role("other", "text" if cells.texts else "empty")
    if {"income", "expense"} <= found and cells.share(r"\d") == 1:
        return as_role("other", "a code for the side")
    if "posts" in found and not found & {"unit_nis", "unit_thousands"}:
        return as_role("posts", "staff posts")
    if "percent" in found or cells.share(r".*%.*") > 0.5:
        return as_role("percentage", "a percentage", _rate_type(found, years))
    for concept, reason in _NOT_THE_BUDGET.items():
        if concept in found:
            return as_role("other", reason)
    if "conditional" in found and not found & _WITH_OR_WITHOUT:
        if not unknown_words(header):
            return as_role("other", "the conditional part of the budget")
        # An unknown word may say "with", and the column's size will tell.
        column.settled, column.confidence = False, UNSETTLED_CONFIDENCE
        return as_role("unknown", UNEXPLAINED)
    if subject_of(header) == "development":
        return as_role("other", DEVELOPMENT)
    is_before_or_after = found & {"updated", "before", "after"} or (
        "budget" in found and found & _WITH_OR_WITHOUT
    )
    if found & _CHANGES and not is_before_or_after:
        if cells.share(_RATIO) > 0.8 and not cells.is_all_zero:
            return as_role("percentage", "a rate of change", "change")
        column.unit, column.detected_year = unit_of(header), None
        return as_role("amount", "a change", "change")
    if identifies and not _is_money_despite_header(found, cells):
        return as_role("other", "an identifier")
    if speaks_of_money or identifies and found & AMOUNT_WORDS or found & _CHANGES:
        return name_amount(column, header, near)
    if "year" in found:
        return as_role("other", "years")
    if found == {"component"} and not unknown_words(header):
        return as_role("other", "a part of the budget, such as wages")
    column.settled, column.confidence = False, UNSETTLED_CONFIDENCE
    return as_role("unknown", UNEXPLAINED)


def _is_money_despite_header(found: frozenset[str], cells: Profile) -> bool:
    """Tell "the item's budget" from "budget item", which differ only in word order."""
    return bool(found & AMOUNT_WORDS) and cells.share(r".*,\d{3}.*|-.*|\d+000") > 0.5


def _rate_type(found: frozenset[str], years: list[int]) -> AmountType | None:
    if "coefficient" in found:
        return None
    if "change" in found and not ("actual" in found and len(years) == 1):
        return "change"
    return "execution_pct" if "actual" in found else None


def name_amount(column: Column, wording: str, near: int | None) -> Column:
    """Make a column the amount that these words describe."""
    found, years = concepts(wording), named_years(wording, near)
    column.detected_year = years[0] if len(years) == 1 else None
    column.settled, column.confidence = True, 1.0
    column.role, column.reason = "amount", "named by its header"
    booked = [side for word, side in _BOOKED_SIDES.items() if word in found]
    column.side = booked[0] if len(booked) == 1 else side_of(wording)
    column.unit = unit_of(wording)
    is_estimate = "estimate" in found and not (found & {"budget"} and "actual" not in found)
    if "actual" in found or is_estimate:
        is_repriced = "repriced" in found
        column.amount_type = "actual_adjusted_prices" if is_repriced else "actual_current_prices"
        column.version = "estimate" if is_estimate else None
        if is_repriced and years:  # "2024 at 2025 prices" is 2024's money.
            column.detected_year = years[0]
    elif "repriced" in found and len(years) > 1:
        column.role, column.reason = "other", "a budget at another year's prices"
    else:
        column.amount_type, column.version = "budgeted", version_of(wording)
        if not found & AMOUNT_WORDS:
            column.confidence = 0.8
            is_qualified = bool(found - _ONLY_A_YEAR or unknown_words(wording))
            if is_qualified and not found & _MONEY_HINTS:
                column.settled, column.confidence = False, UNSETTLED_CONFIDENCE
                column.reason = "its header names a year, but not a budget"
    if column.role == "amount" and len(years) > 1 and column.detected_year is None:
        column.role, column.amount_type = "unknown", None
        column.settled, column.confidence = False, UNSETTLED_CONFIDENCE
        column.reason = "its header names more than one year"
    return column

"""Write an account number in each of the forms that authorities use."""

from generator.grid import Cell
from generator.layout import Layout
from generator.wording import Words

_FUND = "1"


def account_headers(layout: Layout, words: Words) -> list[str]:
    if not layout.prints_codes:
        return []
    if layout.accounts == "two_columns":
        names = [words["chapter"], words["kind"]]
    elif layout.accounts in ("three_columns", "lost_zeros"):
        names = [words["fund"], words["chapter"], words["kind"]]
    else:
        names = [words["account"], ""] if layout.shifting_account else [words["account"]]
    return names[::-1] if layout.kind_first else names


def account_cells(chapter: str, kind: str, layout: Layout) -> list[Cell]:
    """Return the cells for six chapter digits and three kind digits."""
    if not layout.prints_codes:
        return []
    parts = {
        "ten_digits": [_FUND + chapter + kind],
        "no_fund": [chapter + kind],
        "eight_digits": [chapter[:5] + kind],
        "dotted": [f"{chapter}.{kind}"],
        "dashed": [f"{_FUND}-{chapter}-{kind}"],
        "slashed": [f"{chapter[:5]}/{kind}/{check_digit(chapter + kind)}"],
        "two_columns": [chapter, kind],
        "three_columns": [_FUND, chapter, kind],
        "lost_zeros": [_FUND, chapter[:3], chapter[3:] + kind],
        "under_heading": [kind],
    }[layout.accounts]
    cells = [stored(part, layout) for part in parts]
    if layout.shifting_account:
        cells.append(None)
    return cells[::-1] if layout.kind_first else cells


def check_digit(digits: str) -> int:
    return sum(map(int, digits)) % 9 + 1


def stored(digits: str, layout: Layout) -> Cell:
    return int(digits) if digits.isdigit() and not layout.accounts_as_text else digits

"""The codes that a user may name in overrides.yml: the chart's, and ranges of an authority's."""

import csv
import re
from functools import cache

from extract.store.project_files import SEEDS_DIR

_RANGE = re.compile(r"([1-9][0-9]{0,11})(?: *- *([1-9][0-9]{0,11}))?")
_LAST_INCOME_DIGIT = "5"


@cache
def _chart() -> frozenset[str]:
    with (SEEDS_DIR / "chart_of_accounts.csv").open(encoding="utf-8", newline="") as chart:
        return frozenset(row["code"] for row in csv.DictReader(chart))


def is_chart_code(code: str) -> bool:
    return code in _chart()


def side_of(code: str) -> str:
    return "income" if code[0] <= _LAST_INCOME_DIGIT else "expense"


def chart_code(code: str) -> str:
    if code in _chart():
        return code
    above = max(filter(code.startswith, _chart()), key=len, default=None)
    hint = f" (the nearest above it is {above})" if above else ""
    raise ValueError(f"{code} is not a code of the chart of accounts{hint}")


def printed_range(text: str) -> str:
    """How accounts begin, as `791` or `791-793`, with no spaces."""
    found = _RANGE.fullmatch(text.strip())
    if found is None:
        raise ValueError(
            f"{text[:30]!r} is neither a code nor a range; write digits, as in 791 or 791-793"
        )
    first, last = found[1], found[2] or found[1]
    if len(first) != len(last) or first > last:
        raise ValueError("a range runs upwards between codes of one length, as in 791-793")
    if side_of(first) != side_of(last):
        raise ValueError("a range cannot run from income (1 to 5) into expense (6 to 9)")
    return first if first == last else f"{first}-{last}"


def check_move(printed: str, code: str) -> None:
    if side_of(printed) != side_of(code):
        raise ValueError(
            f"{printed} is {side_of(printed)} and {code} is {side_of(code)}, and a line cannot "
            "change sides; leave out an account's first digit if that is the fund's"
        )

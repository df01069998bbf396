"""Credit and debit marks, which stand in place of an amount's sign. SQL applies them."""

import re
from functools import cache

from extract.authorities import seed_rows

_WORD = re.compile(r"""\(?([^\W\d_]+(?:["״][^\W\d_])?)[.'׳]?\)?""")


def without_mark(text: str) -> str:
    return _WORD.sub(lambda word: "" if word[1].lower() in _marks() else word[0], text).strip()


@cache
def _marks() -> frozenset[str]:
    return frozenset(row["mark"] for row in seed_rows("booking_marks"))

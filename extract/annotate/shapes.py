"""What cells look like: words, figures or account numbers. Their values are left to SQL."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, pairwise

from extract.annotate.marks import without_mark
from extract.contracts.normalized import Cell

_NUMERIC = re.compile(
    r"[-−–+(\s₪*]*\.?\d[\d,.'\s/\\_-]*(?:[Ee]\+?\d\d?)?[-−–)%\s₪*]*(?:ש\"?ח|NIS)?"
)
_LETTER = re.compile(r"[^\W\d_]")
_DIGITS = re.compile(r"\d+")
_ACCOUNT = re.compile(r"\d{7,13}|\d{1,7}(?: ?[-./\\_ ] ?\d{1,7}){1,4}")
# As a spreadsheet leaves one: with thousands commas or an empty fraction, or beside a department.
_COMMA_ACCOUNT = re.compile(r"((?:1,\d{3}|\d{3}),\d{3},\d{3}|\d{9,10})(?:\.0+)?")
_ACCOUNT_BESIDE_A_NUMBER = re.compile(r"(?:\d{1,4}[-./\\ ]+)?(\d{9,10})(?:[-/\\ ]+\d{1,4})?")
# Chapter and kind as one number, which has lost its last zeros.
_DECIMAL_ACCOUNT = re.compile(r"(\d{4,7}|\d{1,3},\d{3}|1,\d{3},\d{3})(?:[.,](\d{1,3}))?")
_ROUNDED_ACCOUNT = r"\d(?:[.,]\d+)?[Ee]\+?0?[89]"
_GROUPED_THOUSANDS = re.compile(r"\d{1,3}(?:[ .]\d{3})+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:19|20)\d\d")
_MIN_ACCOUNT_DIGITS = 6
_PROFILE_ROWS = 800


def is_numeric(cell: Cell) -> bool:
    if cell.is_number or not cell.text:
        return bool(cell.is_number)
    return _is_figure(cell.text)


def numbers_in(cells: Iterable[Cell]) -> list[str]:
    """The texts of those that `is_numeric`, without a call for each."""
    return [cell.text for cell in cells if cell.is_number or cell.text and _is_figure(cell.text)]


@lru_cache(maxsize=65536)
def _is_figure(text: str) -> bool:
    return bool(
        _DIGITS.search(text)
        and (_NUMERIC.fullmatch(text) or _NUMERIC.fullmatch(without_mark(text)))
    )


def has_letters(text: str) -> bool:
    return _LETTER.search(text) is not None


def account_digits(text: str) -> str | None:
    """Return the digits of a text shaped like a whole account number."""
    if found := _COMMA_ACCOUNT.fullmatch(text) or _ACCOUNT_BESIDE_A_NUMBER.fullmatch(text):
        return found[1].replace(",", "")
    if not _ACCOUNT.fullmatch(text) or _DATE.fullmatch(text):
        return None
    digits = "".join(_DIGITS.findall(text))
    return digits if len(digits) >= _MIN_ACCOUNT_DIGITS else None


@dataclass(frozen=True)
class Profile:
    """The filled cells of one column, from a sample of its rows."""

    row_count: int
    numbers: list[str]
    texts: list[str]
    # Neither, such as the ##### of a narrow column, or digits behind an apostrophe.
    others: Sequence[str] = ()

    @property
    def is_numeric(self) -> bool:
        return bool(self.numbers) and len(self.numbers) >= len(self.texts) * 0.6

    @property
    def is_sparse(self) -> bool:
        return len(self.numbers) < max(2, self.row_count * 0.1)

    @property
    def is_all_zero(self) -> bool:
        return not any(number.strip("-0.,%") for number in self.numbers)

    def share(self, pattern: str) -> float:
        """Return the share of the numbers that match a pattern whole."""
        matches = list(filter(re.compile(pattern).fullmatch, self.numbers))
        return len(matches) / max(len(self.numbers), 1)

    @property
    def changes(self) -> int:
        """How often the value differs from the one above."""
        return sum(a != b for a, b in zip(self.numbers, self.numbers[1:], strict=False))

    @property
    def descents(self) -> int:
        """How often the value is lower than the one above."""
        values = [int(digits) for number in self.numbers for digits in _DIGITS.findall(number)[:1]]
        return sum(b < a for a, b in zip(values, values[1:], strict=False))

    @property
    def is_serial(self) -> bool:
        values = [int(n) for n in (number.rstrip(".") for number in self.numbers) if n.isdecimal()]
        steps = Counter(b - a for a, b in pairwise(values))
        if len(values) >= 10 and any(s > 1 and n >= len(values) * 0.85 for s, n in steps.items()):
            return True  # Numbered in tens, or the like. The chart's own codes leave gaps.
        if len(values) < 3 or steps[1] < (len(self.numbers) - 1) * 0.7:
            return False
        # Two-digit chapters also count upwards, but from 11 and never past 99.
        return min(values) <= 2 or (len(values) >= 30 and max(values) >= 100)

    def holds_accounts(self, header_says_so: bool) -> bool:
        """Accounts are mostly of one length, and unlike amounts they are not round."""
        if self.share(_ROUNDED_ACCOUNT) > 0.5 or self._holds_decimal_accounts(header_says_so):
            return True
        found = [digits for number in self.numbers if (digits := account_digits(number))]
        levels_above = {digits[:length] for digits in found for length in range(1, 5)}
        others = [number for number in self.numbers if number not in levels_above]
        if not found or len(found) < len(others) * 0.5:
            return False
        (length, count), *rest = Counter(map(len, found)).most_common(2)
        # Each side may have a length of its own.
        switches = sum(len(a) != len(b) for a, b in pairwise(found))
        if rest and header_says_so and switches <= len(found) * 0.1:
            count += rest[0][1]
        zeros = "00" if length < 9 else "000"
        is_round = sum(digits.endswith(zeros) for digits in found) > len(found) * 0.7
        looks_like_money = self.share(r"\d+\.\d\d?") > 0.7 or (
            length < 9 and self.share(_GROUPED_THOUSANDS.pattern) > 0.9
        )
        is_uniform = count >= len(found) * 0.7 or self.share(r"\d+[-/]\d+(?:[-/]\d+)*") > 0.5
        return is_uniform and not looks_like_money and (header_says_so or not is_round)

    def _holds_decimal_accounts(self, header_says_so: bool) -> bool:
        """Unlike amounts with agorot, they share their whole parts and their few fractions."""
        found = [match for number in self.numbers if (match := _DECIMAL_ACCOUNT.fullmatch(number))]
        fractions = [match[2] for match in found if match[2]]
        is_shortened = any(len(fraction) < 3 for fraction in fractions)
        if not is_shortened or len(fractions) <= len(self.numbers) * 0.6:
            return False
        wholes = [match[1] for match in found]
        is_uniform = max(Counter(map(len, wholes)).values()) >= len(wholes) * 0.85
        recur = max(len(set(wholes)), len(set(fractions))) <= len(found) * 0.7
        return recur and (is_uniform or header_says_so) or (is_uniform and header_says_so)


def profile_columns(rows: Sequence[Sequence[Cell]], width: int) -> list[Profile]:
    step = max(1, len(rows) // _PROFILE_ROWS)
    # Sampled in stretches, so that a column's runs of equal values survive.
    sample = [row for index, row in enumerate(rows) if (index // 20) % step == 0]
    profiles = []
    for index in range(width):
        filled = [row[index] for row in sample if row[index].text]
        rest = [cell.text for cell in filled if not (cell.is_number or _is_figure(cell.text))]
        texts = list(filter(_LETTER.search, rest))
        others = list(filterfalse(_LETTER.search, rest))
        profiles.append(Profile(len(sample), numbers_in(filled), texts, others))
    return profiles

"""Find the years that a header or a title names."""

import re

from extract.vocabulary import concepts

_FOUR_DIGITS = re.compile(r"(?<![\d,])(199\d|20[0-5]\d)(?![\d,]\d|\d)")
_TWO_DIGITS = re.compile(r"(?<![\d,])(\d\d)(?![\d,%]|[./-]\d)")
_YEAR_OR_DATE = re.compile(
    r"(\d\d?[./-]){0,2}(?<!^\d\.)(199\d|20[0-5]\d)|20\d\d-\d\d-\d\d|\d\d?[./]\d\d?[./]\d\d"
)
_DATE = re.compile(r"(?<!\d)\d\d?[./-]\d\d?[./-](20\d\d|\d\d)(?!\d)")
_YEARS_END = re.compile(r"31[./-]12[./-]")
_HEBREW_YEAR = re.compile(r"(?<![א-ת])ה?'?(תש[נסעפצ]?)[\"״'`׳”]{0,2}([א-טנסעפצןףץ])(?![א-ת])")
_LETTER_VALUES = dict(zip("אבגדהוזחט", range(1, 10), strict=True)) | dict(
    zip("נןסעפףצץשת", (50, 50, 60, 70, 80, 80, 90, 90, 300, 400), strict=True)
)
# January of a fiscal year falls in the Hebrew year of this number plus its letters.
_HEBREW_YEAR_OFFSET = 1240
_YEAR_BEARING = {
    *("budget", "proposal", "actual", "estimate", "updated", "approved", "year"),
    *("regular", "original", "final"),
}
_FIRST_YEAR, _LAST_TWO_DIGIT_YEAR = 1990, 2040
_MAX_YEARS_FROM_ASKED = 12


def named_years(text: str, near: int | None = None) -> list[int]:
    """Return the distinct years in a text, in order.

    Two digits count only beside a word such as "budget", since headers also number their columns.
    """
    in_full = _FOUR_DIGITS.findall(_DATE.sub(" ", text)) or _FOUR_DIGITS.findall(text)
    years = [int(found) for found in in_full] or _hebrew_years(text)
    if not years and concepts(text) & _YEAR_BEARING:
        years = [
            year
            for found in _TWO_DIGITS.findall(text)
            if (year := 2000 + int(found)) <= _LAST_TWO_DIGIT_YEAR
            and (near is None or abs(year - near) <= _MAX_YEARS_FROM_ASKED)
        ]
    return sorted(set(years))


def sole_year(text: str, near: int | None = None) -> int | None:
    years = named_years(text, near)
    return years[0] if len(years) == 1 else None


def title_year(text: str, near: int | None = None) -> int | None:
    """Return the year that a title is about. "2026 compared with 2025" is about 2026."""
    if not concepts(text) & _YEAR_BEARING:
        return None
    years = named_years(_DATE.sub(" ", text), near)
    # One date is that of a vote or a printing, unless it ends "the year". Two are the period.
    dated = _DATE.findall(text)
    ends_the_year = "year" in concepts(text) and len(dated) == 1 and _YEARS_END.search(text)
    if not years and (ends_the_year or len(dated) == 2 and dated[0] == dated[1]):
        return int(dated[0]) % 2000 + 2000
    return years[-1] if years and years[-1] - years[0] <= 1 else None


def is_year_or_date(text: str) -> bool:
    return _YEAR_OR_DATE.fullmatch(text) is not None


def is_bare_year(text: str) -> bool:
    return _FOUR_DIGITS.fullmatch(text) is not None


def _hebrew_years(text: str) -> list[int]:
    years = (
        _HEBREW_YEAR_OFFSET + sum(_LETTER_VALUES[letter] for letter in head + last)
        for head, last in _HEBREW_YEAR.findall(text)
        if len(head) > 2 or re.search(f"{head}[^א-ת]", text)  # Unquoted, תשע is the word "nine".
    )
    return [year for year in years if year >= _FIRST_YEAR]

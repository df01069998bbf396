"""Fiscal years, as a flag, a folder or a file name gives them."""

import re

FIRST_YEAR, LAST_YEAR = 1980, 2099

_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_DATE = re.compile(r"(?<!\d)(\d{1,2}([.-])\d{1,2}\2\d{4}|\d{4}([._-])[01]\d\3[0-3]\d)(?!\d)")
# A site names an upload by the clock, as 1767518831.2019, or by a random id.
_UPLOAD_ID = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{9,}\.\d+|[0-9a-f]{13,}", re.IGNORECASE
)


def is_year(number: int) -> bool:
    return FIRST_YEAR <= number <= LAST_YEAR


def without_upload_ids(text: str) -> str:
    """Four of their digits may look like a year."""
    return _UPLOAD_ID.sub(" ", text)


def year_in_filename(filename: str) -> int | None:
    """The one year that a name holds. A date says when the file was saved, so it is passed over."""
    numbers = {int(found) for found in _YEAR.findall(_DATE.sub(" ", without_upload_ids(filename)))}
    years = set(filter(is_year, numbers))
    return years.pop() if len(years) == 1 else None

"""What a number format code (ECMA-376 part 1, 18.8.31) changes in the meaning of a value."""

import re
from dataclasses import dataclass
from functools import lru_cache

# Quoted and escaped text, which is printed as it stands.
PRINTED_TEXT = r'"[^"]*"|\\.'
# That, with padding, colours, conditions and locales.
LITERAL = re.compile(PRINTED_TEXT + r"|[_*].|\[(?![hms]+\])[^\]]*\]|general", re.IGNORECASE)
# A comma after a digit's place, with none after it, divides by a thousand.
SCALING_COMMAS = re.compile(r"[0#?]\.?(,++)(?![0#?])")
CURRENCY = re.compile(r"""(?<!\w)(ש["״']*ח|nis|ils)(?!\w)""")
MAX_SCALING_COMMAS = 3


@dataclass(frozen=True, slots=True)
class NumberFormat:
    """Rounding and separators are left out."""

    is_date: bool = False
    is_percent: bool = False
    min_digits: int = 0
    # The number is shown divided by this.
    scale: int | None = None


GENERAL = NumberFormat()
PERCENT = NumberFormat(is_percent=True)


@lru_cache(maxsize=1024)
def parse_number_format(code: str) -> NumberFormat:
    """Read a format by its section for positive numbers."""
    pattern = LITERAL.sub("", code).split(";")[0].lower()
    if re.search(r"[dmyhs]", pattern) and not re.search(r"[#?]|(?<![.0])0", pattern):
        return NumberFormat(is_date=True)
    if "%" in pattern:
        return PERCENT
    if commas := len("".join(SCALING_COMMAS.findall(pattern))):
        printed = "".join(text.strip('"').removeprefix("\\") for text in _printed_texts(code))
        is_conditional = re.search(r"\[[<>=]", code)
        scale = 1000 ** min(commas, MAX_SCALING_COMMAS)
        return GENERAL if is_conditional else scaled(scale, printed + pattern)
    if re.fullmatch(r"[#0 /-]+", pattern) and pattern.count("0") > 1:
        return NumberFormat(min_digits=pattern.count("0"))
    return GENERAL


def scaled(scale: int, printed: str) -> NumberFormat:
    """A format that prints its own unit, as in 12K, shows the stored number and so scales none."""
    names_a_unit = any(map(str.isalpha, CURRENCY.sub("", printed.lower())))
    return GENERAL if names_a_unit else NumberFormat(scale=scale)


def _printed_texts(code: str) -> list[str]:
    first_section = re.match(rf"(?:{PRINTED_TEXT}|[^;])*", code)
    return re.findall(PRINTED_TEXT, first_section[0] if first_section else "")

"""Hebrew and English: the site's words, and how each language writes a figure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from pathlib import Path
from typing import Literal, Protocol
from urllib.parse import quote, urlencode

import yaml
from markupsafe import Markup, escape

LanguageCode = Literal["he", "en"]
Number = Decimal | float | int

MESSAGES_DIR = Path(__file__).parent / "messages"
NO_FIGURE = "–"
# The mark keeps the sign on the left of its digits inside Hebrew text.
_MINUS = "\N{LEFT-TO-RIGHT MARK}−"
_PLAIN_PATH = re.compile("[a-z0-9/]*")  # A map has hundreds, and quoting is slow.
_ISOLATES = re.compile("[\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}]")
AGOROT_BELOW, MOST_PLACES = 10, 7
_SCALES = ((10**9, "billions"), (10**6, "millions"))


class Named(Protocol):
    @property
    def name_he(self) -> str: ...
    @property
    def name_en(self) -> str | None: ...


@cache
def messages() -> dict[str, dict[str, str]]:
    """Each text by language, under the key "group.name"."""
    return {
        f"{group}.{name}": texts
        for path in sorted(MESSAGES_DIR.glob("*.yml"))
        for group, named in yaml.safe_load(path.read_bytes()).items()
        for name, texts in named.items()
    }


def address(path: str, **query: object) -> str:
    """An address on this site, without the parameters that are unset."""
    given = {
        name: "true" if value is True else value
        for name, value in query.items()
        if value is not None and value is not False and value != ""
    }
    return (path if _PLAIN_PATH.fullmatch(path) else quote(path)) + (
        f"?{urlencode(given)}" if given else ""
    )


def isolated(text: str) -> str:
    """Keeps words of either direction in their place within a sentence of the other."""
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def as_text(markup: Markup) -> str:
    """For a spreadsheet, where the marks of `isolated` may be drawn as boxes."""
    return _ISOLATES.sub("", markup.unescape())


def places_to_show(value: Number) -> int:
    """The decimal places at which a value stops being written as zero."""
    return next((places for places in range(MOST_PLACES) if round(value, places)), 0)


def places_for(shekels: Number | None) -> int:
    size = abs(float(shekels or 0))
    return max(2, places_to_show(size)) if size < AGOROT_BELOW and not size.is_integer() else 0


@dataclass(frozen=True)
class Language:
    code: LanguageCode

    @property
    def direction(self) -> str:
        return "rtl" if self.code == "he" else "ltr"

    @property
    def other(self) -> "Language":
        return Language("en" if self.code == "he" else "he")

    def say(self, key: str, **values: object) -> str:
        return messages()[key][self.code].format(**values)

    def write(self, key: str, **values: object) -> Markup:
        """A sentence whose blanks may hold markup. Any other value stays text."""
        return escape(messages()[key][self.code]).format(**values)

    def listed(self, items: Sequence[str]) -> Markup:
        """As in "a, b and c"."""
        if len(items) == 1:
            return escape(items[0])
        # In Hebrew "and" is attached to a word, and joined to a figure by a hyphen.
        is_figure = Markup(items[-1]).striptags()[:1].isdigit()
        message = "common.and_figure" if is_figure else "common.and"
        return self.write(message, others=Markup(", ").join(items[:-1]), last=items[-1])

    def term(self, group: str, value: object) -> str:
        """A word of the data's vocabulary. One that has no translation is shown as it is."""
        texts = messages().get(f"{group}.{value}")
        return texts[self.code] if texts else str(value).replace("_", " ")

    def optional(self, key: str) -> str:
        return messages().get(key, {}).get(self.code, "")

    def about(self, code: str | None) -> str:
        """What a chapter of the chart holds. Empty where its name says it."""
        return self.optional(f"chapter.{code}")

    def joined(self, parts: Iterable[str | None]) -> str:
        """Each part is isolated, since Hebrew and English ones may stand together."""
        return " · ".join(isolated(part) for part in parts if part)

    def column(self, year: int, amount_type: str, version: str | None) -> str:
        """A printed column's name, such as "Updated budget 2015"."""
        is_versioned = version and amount_type == "budgeted"
        kind = (
            self.term("version", version) if is_versioned else self.term("amount_type", amount_type)
        )
        return f"{kind} {year}"

    def name(self, named: Named) -> str:
        return (self.code == "en" and named.name_en) or named.name_he

    def link(self, path: str = "", **query: object) -> str:
        return address(f"/{self.code}/{path}", **query)

    def number(self, value: Number | None, places: int = 0) -> str:
        if value is None:
            return NO_FIGURE
        rounded = Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
        return f"{_MINUS}{-rounded:,}" if rounded < 0 else f"{abs(rounded):,}"

    def small(self, value: Number | None) -> str:
        """Whole, unless rounding would hide it: 30 agorot a resident is not nothing."""
        return self.number(value, places_for(value))

    def percent(self, share: Number | None, places: int = 1) -> str:
        if share is None:
            return NO_FIGURE
        return f"{self.number(share * 100, max(places, places_to_show(share * 100)))}%"

    def _money(self, message: str, amount: Number, places: int = 0) -> str:
        figure = self.number(amount, places)
        if self.code == "en" and figure.startswith(_MINUS):  # The sign stands before the ₪.
            return _MINUS + self.say(message, figure=figure.removeprefix(_MINUS))
        return self.say(message, figure=figure)

    def shekels(self, amount: Number | None) -> str:
        if amount is None:
            return NO_FIGURE
        return self._money("common.shekels", amount, places_for(amount))

    def round_shekels(self, amount: Number | None) -> str:
        """For headlines and charts. Tables give whole shekels."""
        for scale, word in _SCALES:
            if amount is not None and round(abs(scaled := float(amount) / scale), 4) >= 1:
                places = 2 if abs(scaled) < 10 else 1
                return self._money(f"common.{word}", scaled, places)
        return self.shekels(amount)

    def short(self, value: float) -> str:
        """For a chart's axis."""
        for scale, word in _SCALES:
            if abs(value) >= scale:
                return self.say(f"common.short_{word}", figure=f"{value / scale:g}")
        return self.number(value, 0 if value == round(value) else 2)

    def signed(self, text: str, value: Number) -> str:
        return f"\N{LEFT-TO-RIGHT MARK}+{text}" if value > 0 else text

    def measure(self, measure: str, value: Number | None) -> str:
        return self.percent(value) if measure == "share" else self.round_shekels(value)


LANGUAGES = (Language("he"), Language("en"))

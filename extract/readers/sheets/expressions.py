"""Parse a formula of plain arithmetic, references and function calls into a tree."""

import re
from dataclasses import dataclass

from openpyxl.utils import range_boundaries

from extract.readers.sheets.grid import Area

MAX_FORMULA_CHARACTERS = 8192  # Excel's own limit.
TOKEN = re.compile(
    r"""\s*(?:
        (?P<function>[A-Z]+)\(
      | (?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?
        (?P<area>\$?[A-Z]{1,3}\$?[0-9]{1,7}(?::\$?[A-Z]{1,3}\$?[0-9]{1,7})?)(?![\w(])
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:E[-+]?[0-9]+)?)
      | "(?P<text>(?:[^"]|"")*)"
      | (?P<symbol>[-+*/^%(),])
    )""",
    re.VERBOSE | re.IGNORECASE,
)
# From the loosest to the tightest. In Excel a leading minus is tighter still: -2^2 is 4.
OPERATOR_LEVELS = (("+", "-"), ("*", "/"), ("^",))


class Unsupported(Exception):
    """The formula's result cannot be worked out with certainty."""


@dataclass(frozen=True, slots=True)
class Reference:
    sheet: str | None
    area: Area


@dataclass(frozen=True, slots=True)
class Call:
    """A function or an operator, with its arguments."""

    name: str
    arguments: "tuple[Expression, ...]"


Expression = float | str | Reference | Call


def parse_formula(formula: str) -> Expression:
    """Parse "=SUM(A1:A3)*2". Raises `Unsupported`."""
    if len(formula) > MAX_FORMULA_CHARACTERS:
        raise Unsupported
    return _Parser(formula.removeprefix("=").strip()).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0

    def whole(self) -> Expression:
        expression = self._operation()
        if self.offset < len(self.text):
            raise Unsupported
        return expression

    def _take(self, *symbols: str) -> str | None:
        token = TOKEN.match(self.text, self.offset)
        if token is None or token["symbol"] not in symbols:
            return None
        self.offset = token.end()
        return token["symbol"]

    def _operation(self, level: int = 0) -> Expression:
        if level == len(OPERATOR_LEVELS):
            return self._signed()
        left = self._operation(level + 1)
        while operator := self._take(*OPERATOR_LEVELS[level]):
            left = Call(operator, (left, self._operation(level + 1)))
        return left

    def _signed(self) -> Expression:
        if sign := self._take("+", "-"):
            return self._signed() if sign == "+" else Call("-", (0.0, self._signed()))
        operand = self._operand()
        return Call("/", (operand, 100.0)) if self._take("%") else operand

    def _operand(self) -> Expression:
        token = TOKEN.match(self.text, self.offset)
        if token is None:
            raise Unsupported
        self.offset = token.end()
        if token["number"]:
            return float(token["number"])
        if token["text"] is not None:
            return token["text"].replace('""', '"')
        if token["area"]:
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(token["area"]))
            area = Area(min(top, bottom), min(left, right), max(top, bottom), max(left, right))
            sheet = token["sheet"]
            if sheet and sheet.startswith("'"):
                sheet = sheet[1:-1].replace("''", "'")
            return Reference(sheet, area)
        if not token["function"] and token["symbol"] != "(":
            raise Unsupported
        arguments = [self._operation()]
        while token["function"] and self._take(","):
            arguments.append(self._operation())
        if not self._take(")"):
            raise Unsupported
        return (
            Call(token["function"].upper(), tuple(arguments)) if token["function"] else arguments[0]
        )

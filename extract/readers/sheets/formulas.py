"""Work out formulas that were saved with no result, as programs other than Excel save them.

A formula that cannot be worked out keeps its text, and so does any that depends on it. It is then
reported as an unreadable amount, where a blank or a zero would pass unnoticed.
"""

import math
import operator
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal

from extract.readers.sheets.cells import decimal_text, number_cell, text_cell
from extract.readers.sheets.expressions import (
    Call,
    Expression,
    Reference,
    Unsupported,
    parse_formula,
)
from extract.readers.sheets.grid import Position, Sheet

# Cells visited for one workbook. Formulas left over when it is spent keep their text.
MAX_STEPS = 10_000_000
SUBTOTAL_SUM, SUBTOTAL_SUM_VISIBLE = 9, 109
OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
# An error, or a date, which Excel would add as a number.
NOT_SUMMABLE = re.compile(r"#[A-Z][A-Z/0]+[!?A]$|[0-9]{4}-[0-9]{2}-[0-9]{2}")

Value = float | str | None
# A sheet's index, and a position in it.
Place = tuple[int, Position]


def fill_in_formulas(sheets: list[Sheet]) -> None:
    """Give each formula that has no result a cell: its value, or else its own text."""
    for sheet in sheets:
        for (row, column), formula in sheet.formulas.items():
            if cell := text_cell(formula.text, formula.style):
                sheet.rows.setdefault(row, {})[column] = cell
    calculator = _Calculator(sheets)
    for index, sheet in enumerate(sheets):
        for position in sheet.formulas:
            calculator.settle((index, position))
    for (index, (row, column)), value in calculator.results.items():
        sheet = sheets[index]
        style = sheet.formulas[row, column].style
        cell = text_cell(value, style) if isinstance(value, str) else number_cell(value, style)
        if cell:
            sheet.rows[row][column] = cell
        else:
            del sheet.rows[row][column]


class _Calculator:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = sheets
        self.indexes = {(sheet.name or "").casefold(): i for i, sheet in enumerate(sheets)}
        self.row_numbers = [sorted(sheet.rows) for sheet in sheets]
        self.results: dict[Place, float | str] = {}
        self.started: set[Place] = set()
        self.steps = 0

    def settle(self, first: Place) -> None:
        """Work out a formula after those it needs. A stack, as a chain may be a whole column."""
        stack: list[tuple[Place, Expression | None]] = [(first, None)]
        while stack:
            place, expression = stack.pop()
            index, position = place
            try:
                if expression is not None:
                    value = self._value(expression, index)
                    self.results[place] = 0.0 if value is None else value
                elif place not in self.started:
                    self.started.add(place)
                    expression = parse_formula(self.sheets[index].formulas[position].text)
                    needed = [(other, None) for other in self._needs(expression, index)]
                    stack += [(place, expression), *needed]
            except (Unsupported, ArithmeticError, ValueError, RecursionError):
                continue

    def _needs(self, expression: Expression, index: int) -> Iterator[Place]:
        if isinstance(expression, Call):
            for argument in expression.arguments:
                yield from self._needs(argument, index)
        elif isinstance(expression, Reference):
            for place in self._filled_places(expression, index):
                if place[1] in self.sheets[place[0]].formulas and place not in self.started:
                    yield place

    def _filled_places(self, reference: Reference, index: int) -> Iterator[Place]:
        if reference.sheet is not None:
            index = self.indexes.get(reference.sheet.casefold(), -1)
        if index < 0 or self.steps > MAX_STEPS:
            raise Unsupported
        top, left, bottom, right = reference.area
        numbers = self.row_numbers[index]
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            row = self.sheets[index].rows[number]
            columns = range(left, right + 1) if right - left < len(row) else row
            self.steps += len(columns)
            for column in columns:
                if column in row and left <= column <= right:
                    yield index, (number, column)

    def _value_at(self, place: Place) -> float | str:
        index, (row, column) = place
        if (row, column) in self.sheets[index].formulas:
            # It has no result if it failed, or if it is waiting for this one: a circle.
            if place not in self.results:
                raise Unsupported
            return self.results[place]
        cell = self.sheets[index].rows[row][column]
        if cell.scale:
            return float(Decimal(cell.text) * cell.scale)
        if cell.is_number:
            return float(cell.text[:-1]) / 100 if cell.text.endswith("%") else float(cell.text)
        return cell.text

    def _value(self, expression: Expression, index: int) -> Value:
        if isinstance(expression, Call):
            return self._call(expression, index)
        if not isinstance(expression, Reference):
            return expression
        top, left, bottom, right = expression.area
        if (top, left) != (bottom, right):
            raise Unsupported
        return next(map(self._value_at, self._filled_places(expression, index)), None)

    def _number(self, expression: Expression, index: int) -> float:
        value = self._value(expression, index)
        if isinstance(value, str) and not PLAIN_NUMBER.fullmatch(value):
            raise Unsupported
        return float(value or 0)

    def _call(self, call: Call, index: int) -> float:
        match call.name, call.arguments:
            case name, (left, right) if name in OPERATORS:
                return OPERATORS[name](self._number(left, index), self._number(right, index))
            case "SUM", arguments:
                return math.fsum(self._sum(argument, index) for argument in arguments)
            case "SUBTOTAL", (float(kind), *ranges) if kind in (SUBTOTAL_SUM, SUBTOTAL_SUM_VISIBLE):
                return math.fsum(self._sum(argument, index, kind) for argument in ranges)
            case "ROUND", (number, digits):
                exact = Decimal(decimal_text(self._number(number, index)))
                step = Decimal(1).scaleb(-int(self._number(digits, index)))
                return float(exact.quantize(step, ROUND_HALF_UP))
            case "ABS", (number,):
                return abs(self._number(number, index))
        raise Unsupported

    def _sum(self, argument: Expression, index: int, subtotal: float | None = None) -> float:
        """As in Excel, text in a range adds nothing, even if it looks like a number."""
        if not isinstance(argument, Reference):
            return self._number(argument, index)
        numbers = []
        for place in self._filled_places(argument, index):
            sheet, position = self.sheets[place[0]], place[1]
            if subtotal and position in sheet.subtotals:
                continue
            if subtotal == SUBTOTAL_SUM_VISIBLE and position[0] in sheet.hidden_rows:
                continue
            value = self._value_at(place)
            if not isinstance(value, str):
                numbers.append(value)
            elif NOT_SUMMABLE.match(value):
                raise Unsupported
        return math.fsum(numbers)

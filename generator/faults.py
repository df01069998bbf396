"""Damage a printed ledger as a misreading would, and leave its totals as they were."""

from dataclasses import replace
from random import Random
from typing import Literal

from generator.grid import Figure
from generator.ledger import Ledger
from generator.reference import SIDES

Fault = Literal["changed_digit", "lost_row", "lost_sign", "missing_side"]


def plant(fault: Fault, ledger: Ledger) -> str:
    """Plant the fault in the budget year's column, and say what was done."""
    if ledger.layout.totals == "none" or ledger.layout.uncached_formulas:
        raise ValueError("a fault can be seen only in a layout that stores its totals")
    rng = Random(f"fault/{ledger.budget.seed}")
    if fault == "missing_side":
        side = rng.choice(SIDES)
        del ledger.rows[side]
        return f"the {side} side is missing"

    leaves = [row for rows in ledger.rows.values() for row in rows if row.role == "leaf"]
    # Rounding explains half a step for each figure; a fault must be well past that.
    least = len(leaves) + 1
    large = [
        (row, figure)
        for row in leaves
        if isinstance(figure := row.cells[ledger.target_at], Figure)
        and abs(figure.value) >= 10 ** len(str(least))
    ]
    if fault == "lost_sign":  # With no minus to lose, a figure gains one.
        large = [(row, figure) for row, figure in large if figure.value < 0] or large
    row, figure = rng.choice(large)
    label = row.cells[ledger.label_at]
    if fault == "lost_row":
        ledger.rows = {
            side: [kept for kept in rows if kept is not row] for side, rows in ledger.rows.items()
        }
        return f"the row of {figure.value:,.0f} ({label}) is lost"
    value = -figure.value if fault == "lost_sign" else _change_digit(rng, figure.value, least)
    row.cells[ledger.target_at] = replace(figure, value=value)
    return f"{figure.value:,.0f} ({label}) is printed as {value:,.0f}"


def _change_digit(rng: Random, value: float, least: int) -> float:
    digits = list(str(round(abs(value))))
    at = rng.randrange(len(digits) - len(str(least)))
    digits[at] = rng.choice([digit for digit in "123456789" if digit != digits[at]])
    return int("".join(digits)) * (1 if value > 0 else -1)

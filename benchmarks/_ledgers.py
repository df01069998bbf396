"""Long ledgers of one length, in the shapes that make a search for totals costly."""

import csv
from pathlib import Path
from random import Random
from typing import Literal, get_args

Shape = Literal["clean", "nearly all zero", "zero this year", "failing subtotals"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
YEAR = 2026
LINES_A_SUBTOTAL = 4
# The first digits of each side's accounts, and the label of its total.
SIDES = {"131": 'סה"כ הכנסות', "181": 'סה"כ הוצאות'}


def write_shaped_ledger(path: Path, shape: Shape, lines: int) -> Path:
    draw = Random(lines)
    amounts = [[draw.randrange(1_000, 400_000) for _ in range(2)] for _ in range(lines // 2)]
    for number, pair in enumerate(amounts):
        if number % 1000 and shape in ("nearly all zero", "zero this year"):
            pair[:] = 0, (pair[1] if shape == "zero this year" else 0)

    rows: list[list[object]] = [["חשבון", "שם", f"תקציב {YEAR}", f"ביצוע {YEAR - 2}"]]
    for prefix, total_label in SIDES.items():
        for first in range(0, len(amounts), LINES_A_SUBTOTAL):
            group = amounts[first : first + LINES_A_SUBTOTAL]
            for number, pair in enumerate(group, start=first):
                account = f"{prefix}{number // 100:04}{number % 100 + 701}"
                rows.append([account, f"סעיף {number}", *pair])
            error = 777 if shape == "failing subtotals" else 0
            rows.append(
                ["", f'סה"כ קבוצה {first}', *(sum(c) + error for c in zip(*group, strict=True))]
            )
        rows.append(["", total_label, *map(sum, zip(*amounts, strict=True))])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path

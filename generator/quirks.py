"""What spreadsheets and the people who work in them do to a sound ledger."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from generator.budget import Budget, Line, grouped
from generator.columns import Column, figure_columns
from generator.compose import compose
from generator.documents import Document, document_of, write_files
from generator.grid import Cell, Figure, Row
from generator.layout import Layout
from generator.ledger import Ledger
from generator.reference import SIDES, chart_labels
from generator.wording import choose_words

_MANGLED_ACCOUNTS: dict[str, Callable[[int], Cell]] = {
    "accounts_with_commas": lambda account: f"{account:,}",
    "decimal_accounts": lambda account: account / 1000,  # 1111000.42 has lost its last zero.
    "department_prefix": lambda account: f"{20 + account // 10**7 % 37}-{account}",
    "scientific_accounts": lambda account: f"{account:.2E}",
}
_MARKS = (("ז", "ח"), ("זכות", "חובה"))
QUIRKS = (
    *_MANGLED_ACCOUNTS,
    "code_in_label",
    "short_codes",
    "uncoded_summary",
    "credit_debit_marks",
    "a_unit_for_each_column",
    "working_columns",
)


def write_quirky(budget: Budget, quirk: str, stem: Path) -> Document:
    """Print a budget of whole thousands as an ordinary ledger with one quirk."""
    rng = Random(f"quirk/{budget.seed}")
    layout = Layout(
        file_format=rng.choice(("xlsx", "xlsx", "xls", "ods", "csv")),
        columns=rng.choice(("comparison", "change")),
        oldest_first=rng.random() < 0.4,
        unit=rng.choice(("shekels", "thousands_in_title")),
        totals=rng.choice(("sides", "below")),
    )
    ledger = _ledger(budget, layout, quirk, rng)
    rows = [row for side in ledger.rows.values() for row in side]
    if quirk == "credit_debit_marks":
        _mark_sides(rows, rng.choice(_MARKS))
    for row in (row for row in rows if row.role == "leaf"):
        if quirk in _MANGLED_ACCOUNTS:
            row.cells[0] = _MANGLED_ACCOUNTS[quirk](int(str(row.cells[0])))
        elif quirk == "short_codes":
            row.cells[0] = int(str(row.cells[0])[1 : 1 + _code_length(row.side, budget)])
    files = compose(ledger)
    if quirk == "code_in_label":
        (table,) = files[0][0].tables
        for row in table.header + table.rows:
            account = row.cells.pop(0)
            if row.role == "leaf":
                row.cells[0] = f"{account} {row.cells[0]}"
    document = document_of(ledger, write_files(files, ledger.layout, stem))
    return replace(
        document,
        features=(f"quirk={quirk}", *document.features),
        # Digits that are gone must never pass in silence.
        expect="honest" if quirk == "scientific_accounts" else "success",
    )


def _ledger(budget: Budget, layout: Layout, quirk: str, rng: Random) -> Ledger:
    if quirk == "short_codes":
        return Ledger(_rolled_up(budget, _code_length), replace(layout, totals="sides"))
    if quirk == "uncoded_summary":
        layout = replace(layout, accounts="uncoded", totals="sides")
        return Ledger(_rolled_up(budget, lambda *_: 2), layout)
    if quirk == "credit_debit_marks":
        return Ledger(budget, replace(layout, columns="comparison"))
    if quirk == "a_unit_for_each_column":
        layout = replace(layout, unit="thousands_unprinted", columns="comparison")
    columns = figure_columns(budget, layout, choose_words(layout.language, budget.seed))
    if quirk == "a_unit_for_each_column":
        columns = list(map(_with_own_unit, columns))
    elif quirk == "working_columns":
        columns += rng.sample(_working_columns(rng), rng.randint(1, 3))
    return Ledger(budget, layout, columns)


def _code_length(side: str | None, budget: Budget) -> int:
    return 2 if side == SIDES[budget.year % 2] else 3


def _rolled_up(budget: Budget, code_length: Callable[[str, Budget], int]) -> Budget:
    lines = [
        Line(
            side,
            code,
            "000",
            chart_labels()[code],
            sum(line.budget or 0 for line in members),
            sum(line.prior_budget or 0 for line in members),
            sum(line.actual or 0 for line in members),
            posts=None,
        )
        for side in SIDES
        for code, members in grouped(budget.side(side), code_length(side, budget)).items()
    ]
    return replace(budget, lines=tuple(lines))


def _with_own_unit(column: Column) -> Column:
    if column.is_target:
        return replace(column, year=f'{column.year} באלפי ש"ח')
    return replace(column, year=f'{column.year} בש"ח', in_shekels=True)


def _working_columns(rng: Random) -> list[Column]:
    def named(names: str) -> str:
        return rng.choice(names.split("|"))

    return [
        Column(named("בדיקה|בקרת סכומים|"), "", lambda line: 0),
        Column(named("העתק|לחישוב|"), "", lambda line: line.budget),
        Column(
            named("דלתא|תוספת|"), "", lambda line: (line.budget or 0) - (line.prior_budget or 0)
        ),
        Column(named("מיון|רמה|קבוצה"), "", lambda line: int(line.kind[:2]), "tag"),
    ]


def _mark_sides(rows: list[Row], marks: tuple[str, str]) -> None:
    """Write credit or debit after each amount. An offset takes the other side's mark."""
    for row in rows:
        for at, cell in enumerate(row.cells):
            if isinstance(cell, Figure) and cell.value:
                is_debit = (row.side == "expense") == (cell.value > 0)
                row.cells[at] = f"{abs(cell.value):,.{cell.decimals}f} {marks[is_debit]}"

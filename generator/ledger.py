"""Print a budget's lines as rows of cells, in one layout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from generator.accounts import account_cells, account_headers, stored
from generator.budget import Budget, Line
from generator.columns import Column, figure_columns, header_rows
from generator.grid import Cell, Figure, Row, Table
from generator.layout import Layout
from generator.ministry_form import form_outline
from generator.outline import Entry, outline
from generator.reference import SIDES, Side
from generator.wording import choose_words

_NOTES = ("לפי החלטת מועצה 14", "כולל 3 כיתות חדשות", "עדכון תעריף 2.5%", "מכרז חדש", "חד פעמי")


class Ledger:
    """The rows of each side, and what their printed leaves add up to, in shekels."""

    def __init__(self, budget: Budget, layout: Layout, columns: Sequence[Column] = ()) -> None:
        self.budget = budget
        self.layout = layout
        self.words = choose_words(layout.language, budget.seed)
        self.columns = columns or figure_columns(budget, layout, self.words)
        self._leading = [*account_headers(layout, self.words), self.words["label"]]
        self._rng = Random(f"ledger/{budget.seed}")
        self.label_at = len(self._leading) - 1
        self.target_at = len(self._leading) + [c.is_target for c in self.columns].index(True)
        self.totals: Counter[Side] = Counter()
        self.chapter_sums: Counter[str] = Counter()
        self.nonzero_lines = 0
        self.rows = {side: self._side_rows(side) for side in SIDES}

    def header(self) -> list[Row]:
        return header_rows(self._leading, self.columns, self.layout, self.words)

    def titles(self, subject: str = "", *, always: bool = False) -> list[str]:
        layout, words = self.layout, self.words
        if layout.untitled and not always:
            return []
        title = subject or words["title"]
        if layout.year_style != "sheet_name_only":
            title += f" {words['for_year']} {self.budget.year}"
        titles = [self.budget.authority.name_he, title]
        return [*titles, words["thousands"]] if layout.unit == "thousands_in_title" else titles

    def table(self, rows: list[Row]) -> Table:
        return Table(self.titles(), self.header(), rows)

    def side_by_side(self) -> Table:
        width = self.table(self.rows["income"]).width

        def joined(first: Row | None, second: Row | None) -> Row:
            halves = [half or Row([]) for half in (first, second)]
            cells = [[*half.cells, *[None] * (width - len(half.cells))] for half in halves]
            spans = halves[0].spans | {at + width + 1: n for at, n in halves[1].spans.items()}
            bold = all(half.bold for half in halves)
            return Row([*cells[0], None, *cells[1]], bold=bold, spans=spans)

        header = [joined(row, row) for row in self.header()]
        rows = [joined(*pair) for pair in zip_longest(self.rows["income"], self.rows["expense"])]
        return Table(self.titles(), header, rows)

    def figures(self, lines: Sequence[Line]) -> list[Cell]:
        return [column.figure(lines, self.layout) for column in self.columns]

    def row(self, entry: Entry) -> Row:
        account: list[Cell] = [None] * self.label_at
        if entry.chapter_digits:
            account[0] = stored(entry.chapter_digits, self.layout)
        elif entry.role == "leaf" and self.layout.prints_codes:
            account = account_cells(entry.lines[0].chapter_digits, entry.lines[0].kind, self.layout)
        figures = self.figures(entry.lines)
        if entry.role == "leaf" and not entry.lines:  # An unused line of the Ministry's form.
            figures = [Figure(0) for _ in figures]
        cells = [*account, entry.label or None, *figures]
        if self.layout.notes:
            has_note = entry.role == "leaf" and self._rng.random() < 0.15
            cells.append(self._rng.choice(_NOTES) if has_note else None)
        return Row(cells, entry.role, bold=entry.role != "leaf")

    def _side_rows(self, side: Side) -> list[Row]:
        layout, lines = self.layout, self.budget.side(side)
        is_form = layout.accounts == "ministry_form"
        entries = form_outline(lines) if is_form else outline(lines, layout, self.words)
        if layout.totals == "carried":
            entries = self._with_carried_totals(entries)
        printed = [(entry, replace(self.row(entry), side=side)) for entry in entries]
        leaves = [(entry, row) for entry, row in printed if entry.role == "leaf" and entry.lines]
        for entry, row in leaves:
            self._count(entry.lines[0], row)
        row_of = {entry.lines[0]: row for entry, row in leaves}
        for entry, row in printed:
            row.starts_page = entry.label == self.words["brought"]
            if entry.role == "total":
                row.children = [row_of[line] for line in entry.lines if line in row_of]
                if layout.uncached_formulas:
                    self._mark_sums(row)
        self._wear(leaves)
        return [row for _, row in printed]

    def _count(self, line: Line, row: Row) -> None:
        figure = row.cells[self.target_at]
        if isinstance(figure, Figure) and figure.value:
            sign = -1 if line.side == self.layout.negated else 1
            amount = sign * round(figure.value) * self.layout.shekels_per_unit
            self.totals[line.side] += amount
            self.nonzero_lines += 1
            if self.layout.prints_codes:
                self.chapter_sums[line.code[:2]] += amount

    def _mark_sums(self, row: Row) -> None:
        for at, cell in enumerate(row.cells):
            if isinstance(cell, Figure) and not cell.percent:
                row.cells[at] = replace(cell, is_sum=True)

    def _with_carried_totals(self, entries: list[Entry]) -> list[Entry]:
        page = rows_per_page(self.layout) - 4
        carried: list[Entry] = []
        so_far: tuple[Line, ...] = ()
        for position, entry in enumerate(entries):
            if position and position % page == 0 and position < len(entries) - 1:
                carried += [Entry("total", self.words[at], so_far) for at in ("carried", "brought")]
            carried.append(entry)
            so_far += entry.lines if entry.role == "leaf" else ()
        return carried

    def _wear(self, leaves: list[tuple[Entry, Row]]) -> None:
        """Add the marks of a file that people have worked in. None changes an amount."""
        rng, layout = self._rng, self.layout
        if layout.malformed_accounts:
            # A digit too many or too few, on a line whose neighbours show its chapter.
            chapters = [entry.lines[0].code[:2] for entry, _ in leaves]
            inner = [at for at in range(1, len(leaves) - 1) if chapters[at - 1] == chapters[at + 1]]
            if inner:
                row = leaves[rng.choice(inner)][1]
                digits = str(row.cells[0])
                row.cells[0] = stored(digits[:6] + rng.choice(("", "00")) + digits[7:], layout)
        if layout.shifting_account:
            start = rng.randrange(len(leaves) // 2)
            for _, row in leaves[start : start + len(leaves) // 3]:
                row.cells[:2] = None, row.cells[0]
        if layout.hidden_rows:
            for _, row in rng.sample(leaves, 2):
                row.hidden = True


def rows_per_page(layout: Layout) -> int:
    return 46 if layout.page == "portrait" else 30

"""The sections of a book that hold its ledger. Each line is printed in exactly one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from generator.accounts import check_digit
from generator.books.blocks import Block, Heading, Section
from generator.books.plan import Plan
from generator.budget import Budget, Line, grouped
from generator.columns import figure_columns, header_rows
from generator.grid import Cell, Figure, Row, Table
from generator.reference import SIDES, Side, chart_labels
from generator.wording import choose_words

_SIDE_HEADINGS = ("{}", "פירוט ה{}", "תקציב ה{}", "{} - פירוט הסעיפים")
_CODE_HEADINGS = ("{code} {name}", "פרק {code} - {name}", "{name} ({code})", "{name} - פרק {code}")
_TOTALS = ("{total} {name}", "{total}", "{total} לפרק", "{total} יחידה")
_TASKS = ("תפעול שוטף", "כוח אדם", "שירות לתושב", "ייעוץ וליווי", "אחזקה")
_SERVICE_OFFSET = 50  # A service's income chapter is this far below its expense chapter.


@dataclass(frozen=True)
class Part:
    """The lines of one chapter, department or side, and the section that prints them."""

    name: str
    lines: tuple[Line, ...]
    section: Section


def departments(lines: Sequence[Line]) -> dict[str, tuple[Line, ...]]:
    """Join each service's income to its expense, by the expense chapter."""
    joined: dict[str, tuple[Line, ...]] = {}
    for code, members in grouped(lines, 2).items():
        if code[0] in "234":
            code = str(int(code) + _SERVICE_OFFSET)
        elif members[0].side == "income":
            code = "62"  # Taxes and grants are the treasury's.
        joined[code] = joined.get(code, ()) + members
    return dict(sorted(joined.items()))


class Chapters:
    def __init__(self, budget: Budget, plan: Plan) -> None:
        self.budget, self.plan, self.layout = budget, plan, plan.layout
        self.words = choose_words("hebrew", budget.seed)
        self.columns = figure_columns(budget, self.layout, self.words)
        rng = Random(f"chapters/{budget.seed}")
        self._side_heading, self._code_heading, self._total = map(
            rng.choice, (_SIDE_HEADINGS, _CODE_HEADINGS, _TOTALS)
        )

    def parts(self) -> list[Part]:
        labels, lines = chart_labels(), self.budget.lines
        if self.plan.cut == "continuous":
            return [self._part(self.words[side], self.budget.side(side)) for side in SIDES]
        groups = grouped(lines, 2) if self.plan.cut == "chapter" else departments(lines)
        return [self._part(labels[code], members) for code, members in groups.items()]

    def figures(self, lines: Sequence[Line]) -> list[Cell]:
        return [column.figure(lines, self.layout) for column in self.columns]

    def net_figures(self, lines: Sequence[Line]) -> list[Cell]:
        """Return income less expense in each column of money."""
        plain = replace(self.layout, negated="neither")
        cells: list[Cell] = []
        for column in self.columns:
            received, paid = (
                column.figure([line for line in lines if line.side == side], plain) or Figure(0)
                for side in SIDES
            )
            net = Figure(
                round(received.value - paid.value, 2), max(received.decimals, paid.decimals)
            )
            cells.append(net if column.holds == "money" else None)
        return cells

    def table(self, leading: Sequence[str], rows: list[Row]) -> Table:
        return Table([], header_rows(leading, self.columns, self.layout, self.words), rows)

    def heading(self, text: str) -> Heading:
        """Return a heading over money, with the year and the unit if that is where they stand."""
        if self.plan.year_in == "heading":
            text += f" {self.words['for_year']} {self.budget.year}"
        if self.plan.unit_in == "heading":
            text += f" ({self.words['thousands']})"
        return Heading(text)

    def _part(self, name: str, lines: tuple[Line, ...]) -> Part:
        section = Section([self.heading(name)], name)
        if self.plan.cut == "tasks":
            section.blocks += self._task_tables(name, lines)
            return Part(name, lines, section)
        for side in SIDES:
            if own := tuple(line for line in lines if line.side == side):
                side_name = self._side_heading.format(self.words[side])
                if self.plan.side_in == "page_header":
                    section.page_header = side_name
                elif self.plan.side_in == "heading" and self.plan.cut != "continuous":
                    at = 0 if self.plan.cut == "chapter" else len(section.blocks)
                    section.blocks.insert(at, Heading(side_name, 12))
                section.blocks += self._side_tables(name, own)
        return Part(name, lines, section)

    def _side_tables(self, name: str, lines: tuple[Line, ...]) -> list[Block]:
        labels, words, code_in = chart_labels(), self.words, self.plan.code_in
        if code_in == "heading":
            blocks: list[Block] = []
            for code, members in grouped(lines, 6).items():
                rows = [self._item(line) for line in members]
                rows += self._totals([None], labels[code], members)
                title = self._code_heading.format(code=code, name=labels[code])
                blocks += [Heading(title, 10), self.table([words["kind"], words["label"]], rows)]
            return blocks
        leading = [words["label"]] if code_in == "nowhere" else [words["account"], words["label"]]
        blank: list[Cell] = [None] * (len(leading) - 1)
        rows = []
        for chapter, members in grouped(lines, 2).items():
            if code_in == "total_row":
                rows.append(Row([chapter, labels[chapter], *self.figures(members)], bold=True))
                for code, items in grouped(members, 6).items():
                    rows.append(Row([code, labels[code], *self.figures(items)], bold=True))
                    rows += map(self._item, items)
                continue
            rows += map(self._account, members)
            if len(members) < len(lines):
                rows += self._totals(blank, labels[chapter], members, "{total} {name}")
        if code_in != "total_row":
            is_side = self.plan.cut == "continuous"
            rows += self._totals(blank, name, lines, "{total} {name}" if is_side else "")
        return [self.table(leading, rows)]

    def _totals(
        self, blank: list[Cell], name: str, lines: Sequence[Line], wording: str = ""
    ) -> list[Row]:
        if not self.plan.table_totals:
            return []
        label = (wording or self._total).format(total=self.words["total"], name=name)
        return [Row([*blank, label, *self.figures(lines)], "total", bold=True)]

    def _item(self, line: Line) -> Row:
        return Row([line.kind, line.label.split(" - ")[-1], *self.figures([line])], "leaf")

    def _account(self, line: Line) -> Row:
        cells: list[Cell] = [line.label, *self.figures([line])]
        return Row(cells if self.plan.code_in == "nowhere" else [self.number(line), *cells], "leaf")

    def number(self, line: Line) -> str:
        if self.plan.code_in == "account":
            return f"1{line.chapter_digits}{line.kind}"
        digits = line.chapter_digits[:4]
        return f"{digits}-{line.kind}-{check_digit(digits + line.kind)}"

    def _task_tables(self, name: str, lines: tuple[Line, ...]) -> list[Block]:
        words, blocks = self.words, list[Block]()
        leading = ["משימה", "מס' משימה", words["account"], words["label"]]
        for goal, start in enumerate(range(0, len(lines), 12), start=1):
            goal_number = f"4{lines[-1].code[:2]}{goal:02}"
            rows = [self._account(line) for line in lines[start : start + 12]]
            for at, row in enumerate(rows):
                row.cells[:0] = _TASKS[(goal + at) % len(_TASKS)], f"{goal_number}{at + 1:02}"
            title = f"מטרה {goal_number}: שיפור השירות השוטף"
            blocks += [Heading(title, 10), self.table(leading, rows)]
        if self.plan.table_totals:
            sides: dict[Side, list[Line]] = {
                side: [line for line in lines if line.side == side] for side in SIDES
            }
            rows = [Row([words[side], *self.figures(own)]) for side, own in sides.items() if own]
            rows.append(Row([f"{name} נטו", *self.net_figures(lines)], bold=True))
            blocks.append(Table([], [], rows))
        return blocks

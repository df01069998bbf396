"""The forms that a budget book takes, and a random draw among the readable ones."""

import math
from dataclasses import dataclass, fields, replace
from random import Random
from typing import Literal, get_args

from generator.layout import ColumnSet, Layout

# A table for each chapter; both sides under each department; a department's sides in one
# table of tasks, with expenses in brackets; or each side as one long table.
Cut = Literal["chapter", "department", "tasks", "continuous"]
CodeIn = Literal["account", "dashed_account", "heading", "total_row", "nowhere"]
SideIn = Literal["heading", "page_header", "account"]
YearIn = Literal["columns", "heading", "page_header"]
UnitIn = Literal["nowhere", "columns", "heading", "prose"]  # Thousands, wherever it is stated.
TotalIn = Literal["opening", "closing", "other_file", "nowhere"]
Matter = Literal[
    "contents",
    "chapter_summary",
    "kind_summary",
    "net_summary",
    "explanations",
    "work_plan",
    "targets",
    "staffing",
    "charts",
]

FEWEST_PAGES, MOST_PAGES = 50, 400
_COLUMN_SETS: tuple[ColumnSet, ...] = ("comparison", "comparison", "change", "versions", "single")


@dataclass(frozen=True)
class Plan:
    pages: int = FEWEST_PAGES  # Prose fills a book up to this; its tables may take more.
    cut: Cut = "chapter"
    code_in: CodeIn = "account"
    side_in: SideIn = "heading"
    year_in: YearIn = "columns"
    unit_in: UnitIn = "nowhere"
    total_in: TotalIn = "opening"
    columns: ColumnSet = "comparison"
    matter: tuple[Matter, ...] = ()
    table_totals: bool = True
    file_per_administration: bool = False
    tight: bool = False  # Rows are no further apart than the lines of a wrapped label.
    unruled: bool = False
    repeated_header: bool = True
    oldest_first: bool = False
    posts: bool = False

    @property
    def lines(self) -> int:
        return 70 + 2 * self.pages

    @property
    def layout(self) -> Layout:
        """How the figures and their headers are printed."""
        layout = Layout(
            file_format="pdf",
            columns=self.columns,
            oldest_first=self.oldest_first,
            posts=self.posts,
            unruled=self.unruled,
            year_style="full" if self.year_in == "columns" else "title_only",
            unit="shekels" if self.unit_in == "nowhere" else "thousands_in_title",
        )
        if self.unit_in == "columns":
            layout = replace(layout, unit="thousands_in_header")
        if self.cut == "tasks":
            layout = replace(layout, negated="expense", minus="brackets")
        return layout

    def features(self) -> list[str]:
        names = [f"matter={matter}" for matter in self.matter]
        for field in fields(self):
            if field.name not in ("pages", "matter") and (value := getattr(self, field.name)):
                names.append(field.name if value is True else f"{field.name}={value}")
        return names


def draw_plan(seed: int, pages: tuple[int, int] = (FEWEST_PAGES, MOST_PAGES)) -> Plan:
    """Draw a book of a length within `pages`. Short books are the more common."""
    rng = Random(f"book/{seed}")
    plan = Plan(
        pages=round(math.exp(rng.uniform(*map(math.log, pages)))),
        cut=rng.choices(get_args(Cut), (4, 3, 2, 2))[0],
        code_in=rng.choices(get_args(CodeIn), (3, 2, 2, 2, 1))[0],
        side_in=rng.choices(get_args(SideIn), (3, 1, 1))[0],
        year_in=rng.choices(get_args(YearIn), (4, 1, 1))[0],
        unit_in=rng.choices(get_args(UnitIn), (3, 1, 1, 2))[0],
        total_in=rng.choices(get_args(TotalIn), (6, 2, 1, 1))[0],
        columns=rng.choice(_COLUMN_SETS),
        matter=tuple(matter for matter in get_args(Matter) if rng.random() < 0.4),
        table_totals=rng.random() < 0.85,
        file_per_administration=rng.random() < 0.2,
        tight=rng.random() < 0.3,
        unruled=rng.random() < 0.35,
        repeated_header=rng.random() < 0.75,
        oldest_first=rng.random() < 0.3,
        posts=rng.random() < 0.25,
    )
    return _settled(plan)


def _settled(plan: Plan) -> Plan:
    if plan.cut == "tasks":
        plan = replace(plan, code_in="account", side_in="account", posts=False)
    if plan.cut == "continuous":
        plan = replace(plan, file_per_administration=False)
        if plan.code_in == "heading":
            plan = replace(plan, code_in="total_row")
    shares_pages = plan.cut == "department" and plan.side_in == "page_header"
    if shares_pages or (plan.code_in == "nowhere" and plan.side_in == "account"):
        plan = replace(plan, side_in="heading")
    if plan.total_in == "nowhere":
        plan = replace(plan, matter=tuple(m for m in plan.matter if not m.endswith("_summary")))
    return plan

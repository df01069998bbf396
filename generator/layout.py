"""The ways in which a budget can be laid out, and a random draw among the readable ones."""

from dataclasses import dataclass, fields, replace
from random import Random
from typing import Literal, TypeVar, get_args

T = TypeVar("T")

FileFormat = Literal["xlsx", "xls", "ods", "csv", "html", "pdf"]
AccountForm = Literal[
    "ten_digits",
    "no_fund",
    "eight_digits",
    "dotted",
    "dashed",
    "slashed",
    "two_columns",
    "three_columns",
    "lost_zeros",
    "under_heading",
    "uncoded",
    "ministry_form",
]
ColumnSet = Literal["single", "comparison", "change", "versions", "export"]
Header = Literal["one_row", "two_rows", "merged", "letter_spaced", "reversed_words", "absent"]
Language = Literal["hebrew", "english", "arabic"]
YearStyle = Literal["full", "two_digits", "hebrew", "title_only", "sheet_name_only"]
Negated = Literal["neither", "income", "expense"]
Minus = Literal["leading", "trailing", "brackets"]
Unit = Literal["shekels", "thousands_in_title", "thousands_in_header", "thousands_unprinted"]
Totals = Literal[
    "none", "sides", "below", "above", "nested", "unlabelled", "running", "carried", "elsewhere"
]
Arrangement = Literal["stacked", "expense_first", "sheet_each", "side_by_side", "file_each"]
Extra = Literal[
    "summary", "recap", "duplicate", "staffing", "debt", "development", "auxiliary", "other_years"
]
Page = Literal["portrait", "landscape", "rotated", "sideways"]

WORKBOOKS = ("xlsx", "xls", "ods")
_ONE_COLUMN_ACCOUNTS = ("ten_digits", "no_fund", "eight_digits", "dotted", "dashed", "slashed")


@dataclass(frozen=True)
class Layout:
    """How one document is printed. The defaults are a plain ledger workbook."""

    file_format: FileFormat = "xlsx"
    encoding: str = "utf-8"
    delimiter: str = ","
    page: Page = "portrait"
    unruled: bool = False

    accounts: AccountForm = "ten_digits"
    accounts_as_text: bool = False
    kind_first: bool = False
    shifting_account: bool = False
    malformed_accounts: bool = False

    columns: ColumnSet = "comparison"
    oldest_first: bool = False
    posts: bool = False
    notes: bool = False
    header: Header = "one_row"
    repeated_header: bool = False
    untitled: bool = False
    language: Language = "hebrew"
    year_style: YearStyle = "full"

    negated: Negated = "neither"
    minus: Minus = "leading"
    unit: Unit = "shekels"
    rounded: bool = False  # Totals are rounded from exact sums, so they may miss by a step.
    totals: Totals = "below"
    unbalanced: bool = False
    arrangement: Arrangement = "stacked"
    extras: tuple[Extra, ...] = ()

    uncached_formulas: bool = False
    hidden_rows: bool = False
    numbers_as_text: bool = False
    direction_marks: bool = False
    reversed_columns: bool = False

    @property
    def shekels_per_unit(self) -> int:
        return 1 if self.unit == "shekels" else 1000

    @property
    def prints_codes(self) -> bool:
        return self.accounts not in ("uncoded", "ministry_form")

    def features(self) -> list[str]:
        """Name the format and each way in which this differs from the plain ledger."""
        names = [f"file_format={self.file_format}", *(f"extra={extra}" for extra in self.extras)]
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name not in ("file_format", "extras") and value != field.default:
                names.append(field.name if value is True else f"{field.name}={value!r}")
        return [name.replace("'", "") for name in names]


def draw_layout(seed: int, *, checkable: bool = False) -> Layout:
    """Draw a layout that a careful person could read in only one way.

    A `checkable` one prints each side's total as a stored figure, so a fault in it can be seen.
    """
    rng = Random(f"layout/{seed}")

    def pick(usual: T, choices: object, share: float) -> T:
        """Return the usual value in `share` of the draws, and otherwise any other."""
        others: list[T] = [value for value in get_args(choices) if value != usual]
        return usual if rng.random() < share else rng.choice(others)

    def chance(share: float) -> bool:
        return rng.random() < share

    formats: tuple[FileFormat, ...] = get_args(FileFormat)
    layout = Layout(
        file_format=rng.choices(formats, weights=(36, 14, 4, 12, 5, 29))[0],
        encoding=rng.choice(("utf-8", "utf-8-sig", "utf-16", "cp1255")),
        delimiter=rng.choice(",,;\t"),
        page=pick("portrait", Page, 0.5),
        unruled=chance(0.4),
        accounts=pick("ten_digits", AccountForm, 0.28),
        accounts_as_text=chance(0.3),
        kind_first=chance(0.5),
        shifting_account=chance(0.08),
        malformed_accounts=chance(0.2),
        columns=pick("comparison", ColumnSet, 0.45),
        oldest_first=chance(0.4),
        posts=chance(0.25),
        notes=chance(0.12),
        header=pick("one_row", Header, 0.5),
        repeated_header=chance(0.25),
        untitled=chance(0.25),
        language=pick("hebrew", Language, 0.86),
        year_style=pick("full", YearStyle, 0.65),
        negated=pick("neither", Negated, 0.55),
        minus=pick("leading", Minus, 0.6),
        unit=pick("shekels", Unit, 0.55),
        rounded=chance(0.4),
        totals=pick("below", Totals, 0.2),
        unbalanced=chance(0.12),
        arrangement=pick("stacked", Arrangement, 0.45),
        extras=tuple(extra for extra in get_args(Extra) if chance(0.11)),
        uncached_formulas=chance(0.15) and not checkable,
        hidden_rows=chance(0.12),
        numbers_as_text=chance(0.15),
        direction_marks=chance(0.1),
        reversed_columns=chance(0.15),
    )
    if checkable and layout.totals == "none":
        layout = replace(layout, totals="sides")
    for settle in (_settle_content, _settle_format, _settle_headers, _drop_idle_features):
        layout = settle(layout)
    return layout


def _without(layout: Layout, *extras: Extra) -> Layout:
    return replace(layout, extras=tuple(kept for kept in layout.extras if kept not in extras))


def _settle_content(layout: Layout) -> Layout:
    if layout.accounts == "ministry_form":
        layout = _without(layout, "summary", "recap", "other_years")
        layout = replace(layout, totals="running", arrangement="stacked", negated="neither")
        layout = replace(layout, columns="change", oldest_first=True, posts=False)
    if not layout.prints_codes:
        # With no codes, only words tell a total from a line and one side from the other.
        layout = replace(layout, language="hebrew")
        if layout.totals == "unlabelled":
            layout = replace(layout, totals="below")
        if layout.header == "absent":
            layout = replace(layout, header="one_row")
    if layout.accounts not in ("ten_digits", "three_columns"):
        layout = _without(layout, "auxiliary")
    if layout.totals == "none":
        layout = replace(_without(layout, "summary", "recap"), unbalanced=False, rounded=False)
    if layout.totals == "elsewhere" and "summary" not in layout.extras:
        layout = replace(layout, extras=("summary", *layout.extras))
    if layout.arrangement == "side_by_side":
        layout = replace(_without(layout, "auxiliary"), notes=False, shifting_account=False)
        layout = replace(layout, uncached_formulas=False, hidden_rows=False)
        if layout.totals == "carried":
            layout = replace(layout, totals="below")
        if layout.columns not in ("single", "comparison"):
            layout = replace(layout, columns="comparison")
    if layout.arrangement == "file_each":
        layout = _without(layout, "other_years", "duplicate")
    return layout


def _settle_format(layout: Layout) -> Layout:
    if layout.file_format not in WORKBOOKS:
        layout = replace(_without(layout, "other_years", "duplicate"), hidden_rows=False)
        layout = replace(layout, accounts_as_text=False, numbers_as_text=False)
        if layout.year_style == "sheet_name_only":
            layout = replace(layout, year_style="title_only")
    if layout.file_format != "csv":
        layout = replace(layout, encoding="utf-8", delimiter=",")
    elif layout.language == "arabic" and layout.encoding == "cp1255":
        layout = replace(layout, encoding="utf-8-sig")
    if layout.file_format != "pdf":
        return replace(layout, page="portrait", unruled=False)
    is_wide = layout.arrangement == "side_by_side" or layout.columns == "export"
    return replace(
        layout,
        page="landscape" if is_wide and layout.page == "portrait" else layout.page,
        language="hebrew" if layout.language == "arabic" else layout.language,  # Needs shaping.
        direction_marks=False,
        shifting_account=False,
    )


def _settle_headers(layout: Layout) -> Layout:
    if "other_years" in layout.extras:
        # A sheet a year: each holds one whole budget, and its name says which.
        layout = replace(layout, extras=("other_years",))
        if layout.arrangement == "sheet_each":
            layout = replace(layout, arrangement="stacked")
        if layout.totals == "elsewhere":
            layout = replace(layout, totals="sides")
    if layout.header == "absent":
        # Unnamed columns are unambiguous only where there is one column of figures.
        layout = replace(layout, columns="single", posts=False, notes=False, year_style="full")
        layout = replace(layout, repeated_header=False)
        if layout.accounts in ("two_columns", "three_columns", "lost_zeros", "under_heading"):
            layout = replace(layout, accounts="ten_digits")
        if layout.unit == "thousands_in_header":
            layout = replace(layout, unit="thousands_in_title")
    if layout.language != "hebrew":
        if layout.year_style == "hebrew":
            layout = replace(layout, year_style="full")
        if layout.header in ("letter_spaced", "reversed_words"):
            layout = replace(layout, header="one_row")
    if layout.year_style == "title_only" or layout.unit == "thousands_in_title":
        layout = replace(layout, untitled=False)
    return layout


def _drop_idle_features(layout: Layout) -> Layout:
    """Turn off what would not show, so that a miss is blamed only on what the file holds."""
    is_split = layout.accounts in ("two_columns", "three_columns", "lost_zeros")
    sums_own_rows = layout.totals not in ("none", "elsewhere") and not layout.numbers_as_text
    rounded = layout.rounded and layout.unit != "shekels"
    return replace(
        layout,
        kind_first=layout.kind_first and is_split,
        accounts_as_text=layout.accounts_as_text
        and layout.accounts
        in ("ten_digits", "no_fund", "eight_digits", "two_columns", "three_columns"),
        shifting_account=layout.shifting_account and layout.accounts in _ONE_COLUMN_ACCOUNTS,
        malformed_accounts=layout.malformed_accounts and layout.accounts == "ten_digits",
        oldest_first=layout.oldest_first and layout.columns not in ("single", "export"),
        rounded=rounded,
        uncached_formulas=layout.uncached_formulas
        and layout.file_format == "xlsx"
        and sums_own_rows
        and not rounded,
    )

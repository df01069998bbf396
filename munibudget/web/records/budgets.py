"""A budget's sums and lines."""

from pydantic import BaseModel, Field

from munibudget.web.records.base import Measures, Place, Shekels, Trust


class Part(Measures):
    category: str
    code: str
    parent_code: str | None
    label_he: str | None
    label_en: str | None
    line_count: int
    is_whole: bool = Field(description="If false, the amount may be only a part of the code's.")


class FormLine(Measures):
    category: str
    form_line: str
    label_he: str
    label_en: str | None
    basis: str


class MixPart(Measures):
    category: str
    nature: str


class _Figure(BaseModel):
    id: int
    name_he: str
    name_en: str | None
    fiscal_year: int = Field(description="The year of the budget that prints it.")
    category: str | None
    classification_code: str | None
    account_number: str | None
    raw_label_he: str | None
    amount: Shekels | None


class Line(Place, Trust, _Figure):
    pass


class SeriesYear(Trust):
    fiscal_year: int
    budgeted: Shekels | None
    budgeted_source: str | None
    budgeted_budget_id: int | None
    budgeted_per_resident: float | None
    is_whole: bool
    original: Shekels | None
    updated: Shekels | None
    actual: Shekels | None
    actual_status: str | None
    actual_budget_id: int | None
    execution_rate: float | None
    budgeted_real: Shekels | None
    actual_real: Shekels | None
    price_year: int | None


class SideYear(SeriesYear):
    category: str


class NetPart(Part):
    net_amount: Shekels | None = Field(description="A chapter's expense less its own income.")
    net_per_resident: float | None
    caveat_kind: str | None = Field(description="Why it may not compare with other budgets.")
    caveat_amount: Shekels | None
    caveat_year: int | None


class Extent(BaseModel):
    """What some lines come to. An offset is a line below zero."""

    line_count: int
    gross: Shekels
    offsets: Shekels


class PlacedLine(Line):
    comparable_code: str | None = Field(description="Where the line belongs by its meaning.")
    comparable_basis: str | None = Field(description="Anything but `printed` is a move.")
    department: str | None
    department_source: str | None
    kind_code: str | None


class InColumn(Place):
    """Where a figure stands, and what its column is."""

    budget_id: int
    category: str | None
    amount_type: str
    fiscal_year_value: int
    version: str | None
    is_of_budget: bool


class PrintedFigure(PlacedLine, InColumn):
    row_type: str


class CitedFigure(InColumn):
    citation: str


class Column(BaseModel):
    """One side of a column that a budget's documents print."""

    budget_id: int
    category: str
    fiscal_year_value: int
    amount_type: str
    version: str | None
    amount: Shekels | None
    printed_total: Shekels | None
    verification: str
    is_part_year: bool


class ColumnSum(BaseModel):
    """One code's sum in one printed column."""

    budget_id: int
    is_main: bool
    fiscal_year_value: int
    amount_type: str
    version: str | None
    amount: Shekels


class LineYear(Trust):
    """One account in one year."""

    muni_id: int
    fiscal_year: int
    budget_id: int | None
    category: str
    account_number: str | None
    label: str | None
    department: str | None
    comparable_code: str | None
    budgeted: Shekels | None
    actual: Shekels | None
    previous_year: int | None
    previous_budgeted: Shekels | None
    change: Shekels | None
    change_rate: float | None
    status: str | None = Field(description="`new`, `gone` or `continued`.")
    previous_label: str | None
    is_relabelled: bool | None
    line_item_id: int | None
    line_key: str = Field(description="The same in each of the account's years.")
    budgeted_source: str | None
    actual_source: str | None
    previous_source: str | None

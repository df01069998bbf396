"""scoped.json: what each column of each table is, and which of them are in scope."""

from typing import Literal

from pydantic import BaseModel

from extract.contracts import FORMAT_VERSION

Role = Literal[
    "label", "account", "account_part", "amount", "percentage", "posts", "note", "other", "unknown"
]
AccountPart = Literal["fund", "chapter", "item"]
AmountType = Literal[
    "budgeted", "actual_current_prices", "actual_adjusted_prices", "execution_pct", "change"
]
Version = Literal[
    "proposal", "original", "approved", "updated", "updated_2", "updated_3", "estimate"
]
Unit = Literal["nis", "thousands_nis", "millions_nis"]
Side = Literal["income", "expense"]
Subject = Literal["regular", "development", "staffing", "debt"]
YearAxis = Literal["column", "row", "none"]
Origin = Literal["rule", "model", "user", "supplied"]
YearOrigin = Literal["header", "sheet", "title", "document", "asked"]

GENERATOR = "munibudget"


class Column(BaseModel):
    index: int
    header: str = ""
    # The year that the header itself names.
    detected_year: int | None = None
    keep: bool = True

    role: Role = "other"
    account_part: AccountPart | None = None
    # The year that the figures belong to, wherever it was learnt.
    year: int | None = None
    amount_type: AmountType | None = None
    version: Version | None = None
    unit: Unit | None = None
    side: Side | None = None
    origin: Origin = "rule"
    confidence: float = 1.0
    # False where the evidence left a choice open. A budget that rests on one is flagged.
    settled: bool = True
    reason: str = ""
    # For a column that a model settled: the years that its header may be naming.
    header_years: list[int] = []
    # What a model said that was not followed, and why not.
    disagreement: str | None = None


class RowScope(BaseModel):
    index: int
    row_label: str = ""
    detected_year: int | None = None
    keep: bool = True


class Panel(BaseModel):
    """A run of a table's rows under one header, or one half of it where two stand side by side."""

    panel_number: int
    # Panels that continue one another, over pages or repeated headers, are one statement.
    statement_number: int = 0
    # 0 unless tables stand side by side.
    lane: int = 0
    header_rows: list[int] = []
    first_row: int
    last_row: int
    columns: list[Column]
    year_axis: YearAxis = "column"
    rows: list[RowScope] = []
    # What a model took the axis to be, if one was asked.
    model_year_axis: Literal[YearAxis, "unknown"] | None = None

    # What the text around the figures says.
    title: str = ""
    title_year: int | None = None
    sheet_year: int | None = None
    side: Side | None = None
    unit: Unit | None = None
    version: Version | None = None
    unit_is_corrected: bool = False
    subject: Subject = "regular"
    # It is one of the tables that a book cuts its ledger into, and the code that heads it.
    is_chapter: bool = False
    heading_code: str | None = None

    # The budget that this panel is read for, and where its columns' year came from.
    budget_year: int | None = None
    year_origin: YearOrigin | None = None
    # Why a supplied scope or the user keeps the panel out.
    out_of_scope: str | None = None


class TableScope(BaseModel):
    table_id: str
    section_title: str | None = ""
    year_axis: YearAxis
    columns: list[Column] | None = None
    rows: list[RowScope] | None = None
    keep: bool | None = None
    reason: str | None = None
    confidence: float = 1.0

    panels: list[Panel] = []


class ScopedDocument(BaseModel):
    muni_id: int
    source_filename: str
    target_year: int | None
    tables_total: int
    tables_classified: int
    table_scopes: list[TableScope]

    format_version: int = FORMAT_VERSION
    # Null marks a scope that another tool supplied.
    generator: str | None = None
    # More than one for a workbook with a sheet a year, when no year was asked.
    budget_years: list[int] = []
    # The year, unit and version that the document's own titles give.
    document_year: int | None = None
    unit: Unit | None = None
    version: Version | None = None

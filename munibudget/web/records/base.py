"""What many records share."""

from decimal import Decimal
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, Field, PlainSerializer

Shekels = Annotated[Decimal, PlainSerializer(float, return_type=float, when_used="json")]
Share = Annotated[float | None, Field(description="Of the side's total, from 0 to 1.")]
Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    total: int = Field(description="How many items there are on all pages.")
    offset: int
    limit: int
    next: str | None = Field(
        default=None, description="The address of the next page, if there is one."
    )
    ignored: list[str] = Field(default=[], description="The parameters given that had no effect.")
    items: list[Item]


class Trust(BaseModel):
    is_verified: bool = Field(description="The budget adds up and has no warning.")
    is_sample: bool = Field(description="The figures are invented.")


class Measures(Trust):
    amount: Shekels | None = Field(description="Null where the document does not support it.")
    share: Share
    per_resident: float | None
    population_year: int | None


class Place(BaseModel):
    """Where something is printed. The last four fields make its `/source` address."""

    muni_id: int
    source_filename: str | None
    source_page: int | None
    source_sheet: str | None
    source_cell: str | None
    document_stem: str | None
    source_table_number: int | None
    source_row_index: int | None
    source_column_index: int | None

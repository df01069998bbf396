"""The actual receipts and payments that the Central Bureau of Statistics (CBS) publishes."""

from pydantic import BaseModel, Field

from munibudget.web.records.base import Shekels


class OfficialMeasure(BaseModel):
    measure: str = Field(description="What `code` takes in requests for official figures.")
    category: str
    name_he: str
    name_en: str
    chart_code: str | None
    form_line: str | None


class OfficialFigure(BaseModel):
    muni_id: int
    fiscal_year: int
    measure: str
    amount: Shekels
    share: float | None = Field(description="Of the regular total of its side, or of income.")
    per_resident: float | None
    population_year: int | None
    real_amount: Shekels | None = Field(description="In the prices of `price_year`.")
    real_per_resident: float | None
    price_year: int | None
    source_filename: str
    source_sheet: str
    source_cell: str

    def per_resident_in(self, is_real: bool) -> float | None:
        """Per resident, in the prices of `price_year` or of its own."""
        return self.real_per_resident if is_real else self.per_resident


class OfficialPeerFigure(BaseModel):
    muni_id: int
    fiscal_year: int
    measure: str
    per_resident: float | None
    peer_group: str
    peer_count: int
    per_resident_rank: int | None = Field(description="1 is the highest.")
    median_per_resident: float | None
    share: float | None
    share_rank: int | None
    median_share: float | None


class OfficialRanked(OfficialFigure):
    rank: int | None = Field(description="In the order asked for. Ties share a rank.")
    name_he: str
    name_en: str | None
    net_per_resident: float | None = Field(description="Less the service's own income.")
    value: float | None = Field(description="The measure asked for.")
    median: float | None = Field(description="Of the ranked values.")


class Outcome(BaseModel):
    """A budget's plan beside what CBS reports for its year."""

    muni_id: int
    fiscal_year: int
    measure: str
    budgeted_amount: Shekels | None
    official_amount: Shekels | None
    outcome_ratio: float | None
    is_verified: bool
    source_filename: str
    source_sheet: str
    source_cell: str

"""Documents and their cells, and how far a budget can be trusted."""

from pydantic import BaseModel, Field

from munibudget.web.records.base import Place, Shekels


class Finding(Place):
    severity: str
    kind: str
    message: str


class Document(BaseModel):
    muni_id: int
    fiscal_year: int | None
    document_stem: str
    source_filename: str
    source_url: str | None
    outcome: str
    reason: str | None
    raw_path: str | None = Field(exclude=True)

    @property
    def published_at(self) -> str | None:
        """`source_url` if it is a web address. A manifest may hold any text there."""
        url = self.source_url or ""
        return url if url.lower().startswith(("http://", "https://")) else None


class SourceCell(BaseModel):
    row_index: int
    column_index: int
    row_number: int
    column_name: str
    header: str | None
    text: str | None
    page: int | None
    box: list[float] | None = Field(description="Left, top, right, bottom: fractions of the page.")
    is_target: bool


class Doubt(Finding):
    """A finding with the figures behind it."""

    claim: str | None
    evidence_kind: str | None
    category: str | None
    amount: Shekels | None = Field(description="The shekels in doubt.")
    stated_amount: Shekels | None
    computed_amount: Shekels | None
    quote: str | None = Field(description="The document's own words, or a user's reason.")
    alike_count: int | None = Field(description="How many are of its kind, listed or not.")


class Claim(BaseModel):
    claim: str
    basis: str = Field(description="`printed`, `witnessed`, `user` or `assumed`.")
    is_doubted: bool
    evidence_kind: str | None
    evidence_place: str | None = Field(description="Where the quoted wording stands.")
    quote: str | None
    evidence: str | None = Field(description="The evidence, as an English sentence.")
    source_filename: str | None
    source_page: int | None
    source_sheet: str | None
    source_cell: str | None

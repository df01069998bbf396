"""What a request may ask for. The pages and the API take the same parameters."""

from typing import Annotated, Any, Literal

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field, model_validator

from extract.authorities import MAX_MUNI_ID
from extract.years import FIRST_YEAR, LAST_YEAR
from munibudget.web.language import LanguageCode

MAX_LIMIT = 1000
MAX_POSITION = 2**31 - 1
MAX_QUERY_LETTERS = 200

EDUCATION = "81"

MuniInPath = Annotated[int, Path(ge=1, le=MAX_MUNI_ID)]
YearInPath = Annotated[int, Path(ge=FIRST_YEAR, le=LAST_YEAR)]
PositionInPath = Annotated[int, Path(ge=0, le=MAX_POSITION)]

MuniId = Annotated[int, Field(ge=1, le=MAX_MUNI_ID)]
Year = Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)]
Code = Annotated[str, Field(max_length=80, description="A `key` of /api/categories.")]
Words = Annotated[str, Field(max_length=MAX_QUERY_LETTERS)]

Side = Literal["expense", "income"]
Measure = Literal["per_resident", "net_per_resident", "amount", "share"]
Source = Literal["official", "budget"]
Order = Literal["highest", "lowest"]
PeerBasis = Literal["similar", "type", "cluster", "size", "all"]
AuthorityType = Literal["city", "local council", "regional council"]
ClusterBand = Literal["1-3", "4-6", "7-10"]
SizeBand = Literal["0-5k", "5k-20k", "20k-50k", "50k-100k", "100k+"]


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value != ""}

    def chosen(self, **changes: object) -> dict[str, object]:
        """The parameters of the same view with `changes`, from its first row."""
        return self.model_dump(exclude_defaults=True, exclude={*Paging.model_fields}) | changes

    def idle(self) -> set[str]:
        """The parameters that have no effect beside the others given."""
        return set()


class Paging(Parameters):
    offset: int = Field(0, ge=0, le=MAX_POSITION)
    limit: int = Field(50, ge=1, le=MAX_LIMIT)
    format: Literal["json", "csv", "readable"] = Field(
        "json",
        description="Both `csv` and `readable` are CSV files of every page. `readable` is for "
        "people: it has worded headers, the authority, topic and year, and rounded figures.",
    )
    language: LanguageCode = Field("en", description="Of a `readable` file.")

    def idle(self) -> set[str]:
        paging = set() if self.format == "json" else {"offset", "limit"}
        return paging if self.format == "readable" else paging | {"language"}


class ByName(Paging):
    q: Words = ""


class ByYear(Paging):
    year: Year | None = None


class ByAuthorityAndYear(ByYear):
    muni_id: MuniId | None = None


class BySide(Paging):
    side: Side | None = None


class ByPeers(Paging):
    peers: PeerBasis | None = Field(
        None, description="Unless given: `similar`, widened until there are enough to compare."
    )


class ByYearAndPeers(ByYear, ByPeers):
    pass


class OfficialFigures(ByYear):
    code: Code | None = Field(None, description="A `measure` of /api/official/measures.")
    beside: MuniId | None = None


class ByCode(BySide):
    code: Code | None = Field(None, description="Unless given: `side`, or else `expense`.")

    @property
    def key(self) -> str:
        return self.code or self.side or "expense"

    def idle(self) -> set[str]:
        return super().idle() | ({"side"} if self.code else set())


class LinesByCode(ByCode):
    unclassified: bool = Field(False, description="Only the lines that have no finer code.")


class ByAccount(ByYear, BySide):
    account: Words | None = Field(None, description="An account's number, or its `line_key`.")


class Comparison(ByPeers):
    code: Code = EDUCATION
    year: Year | None = Field(None, description="Unless given: the latest well-covered year.")
    measure: Measure = "per_resident"
    order: Order = "highest"
    like: MuniId | None = Field(None, description="Keep the peers of this authority.")
    type: AuthorityType | None = None
    cluster: ClusterBand | None = None
    size: SizeBand | None = None

    def idle(self) -> set[str]:
        return super().idle() | (set() if self.like else {"peers"})


class BudgetComparison(Comparison):
    unverified: bool = Field(False, description="Rank unverified budgets too.")


class Search(ByName, ByAuthorityAndYear, BySide):
    pass


class Suggest(Parameters):
    q: Words = ""
    language: LanguageCode = "he"
    like: MuniId | None = Field(None, description="The reader's own authority, to keep in links.")
    for_year: Year | None = Field(None, description="The year to keep in links.")


# What only pages take.


class Home(Parameters):
    year: Year | None = None
    code: Code = EDUCATION
    for_year: Year | None = None
    everyone: bool = False
    near: MuniId | None = None


class Question(Parameters):
    q: Words = ""
    code: Code = EDUCATION
    order: Order = "lowest"
    for_year: Year | None = None


class Overview(ByPeers):
    real_prices: bool = False


class Town(Overview, ByYear):
    code: Code | None = None


class Drill(Paging):
    unclassified: bool = False
    real_prices: bool = False


class PrintedColumn(Paging):
    amount_type: Words = "budgeted"
    version: Words | None = None


class RankingPage(BudgetComparison):
    source: Source | None = None
    real_prices: bool = False
    near: MuniId | None = None


class SideBySide(Parameters):
    year: Year | None = None
    code: Code = "expense"
    source: Source | None = None


class Pair(SideBySide):
    first: MuniId | None = None
    second: MuniId | None = None


class SearchPage(Search):
    for_year: Year | None = None

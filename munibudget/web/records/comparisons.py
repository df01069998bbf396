"""Authorities against one another."""

from typing import Literal

from pydantic import BaseModel, Field

from munibudget.web.records.base import Measures, Shekels


class PeerFigure(Measures):
    category: str
    code: str
    peer_group: str
    peer_count: int
    per_resident_rank: int | None = Field(description="1 is the highest.")
    median_per_resident: float | None


class _Ranked(BaseModel):
    rank: int | None = Field(description="In the order asked for. Ties share a rank.")
    muni_id: int
    name_he: str
    name_en: str | None
    fiscal_year: int
    value: float | None = Field(description="The measure asked for.")
    median: float | None = Field(description="Of the ranked values.")
    fifth: int | None = Field(description="1 for the lowest fifth of them, to 5.")
    unranked_reason: Literal["sample", "partial", "no_figure", "unverified"] | None
    population: int | None


class Ranked(Measures, _Ranked):
    pass


class Standing(Ranked):
    """A row of a ranking, of budgets or of official figures."""

    net_per_resident: float | None = None
    version: str | None = None
    caveat_kind: str | None = None
    caveat_amount: Shekels | None = None
    caveat_year: int | None = None


class Chapter(PeerFigure):
    version: str | None
    net_amount: Shekels | None = Field(description="The chapter's expense less its own income.")
    net_per_resident: float | None
    median_net_per_resident: float | None
    caveat_kind: str | None = Field(description="Why it may not compare with other budgets.")
    caveat_amount: Shekels | None
    caveat_year: int | None

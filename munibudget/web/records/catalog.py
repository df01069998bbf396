"""What there is to ask about."""

from typing import Literal

from pydantic import BaseModel, Field

from munibudget.web.records.base import Shekels, Trust


class Authority(BaseModel):
    muni_id: int
    name_he: str
    name_en: str | None
    authority_type: str | None
    district: str | None
    socioeconomic_cluster: int | None
    population: int | None
    population_year: int | None
    latitude: float | None
    longitude: float | None
    is_placeholder: bool = Field(description="The id is that of no known authority.")


class Category(BaseModel):
    key: str = Field(description="What `code` takes in other requests.")
    subject: Literal["chart", "form", "mix"]
    category: str
    code: str
    parent_code: str | None
    level: int | None
    name_he: str
    name_en: str | None


class Budget(Trust):
    id: int
    muni_id: int
    fiscal_year: int
    status: str
    verification: str | None
    version: str | None
    unit: str | None
    income_total: Shekels | None
    expense_total: Shekels | None


class Coverage(BaseModel):
    muni_id: int
    name_he: str
    name_en: str | None
    fiscal_year: int
    coverage: str = Field(description="The budget's status, or `not_attempted`.")
    verification: str | None
    is_sample: bool | None
    has_history: bool | None


class Suggestion(BaseModel):
    label: str
    detail: str
    url: str
    muni_id: int | None = None


class AuthorityYear(BaseModel):
    muni_id: int
    fiscal_year: int
    population: int | None
    population_year: int | None
    socioeconomic_cluster: int | None
    authority_type: str | None


class KindCode(BaseModel):
    category: str
    kind_code: str
    parent_code: str | None
    label_he: str
    label_en: str | None

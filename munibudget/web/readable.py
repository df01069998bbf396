"""A list of records as a person would have it in a spreadsheet: worded, named and rounded."""

from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from pydantic import BaseModel

from munibudget.web import doubts
from munibudget.web.language import Language, as_text, places_for
from munibudget.web.parameters import ByCode, Paging
from munibudget.web.queries.catalog import Catalog
from munibudget.web.records.sources import Claim, Doubt

Row = Mapping[str, Any]

_TEXTS = (
    *("rank", "account_number", "department", "raw_label_he", "label", "previous_label"),
    *("district", "socioeconomic_cluster", "fiscal_year_value"),
)
_SHEKELS = (
    *("amount", "net_amount", "expense_total", "income_total", "budgeted", "original", "updated"),
    *("actual", "previous_budgeted", "change", "budgeted_amount", "official_amount"),
    *("printed_total", "budgeted_real", "actual_real", "real_amount", "per_resident"),
    *("net_per_resident", "budgeted_per_resident", "real_per_resident", "median_per_resident"),
)
_SHARES = ("share", "execution_rate", "change_rate", "outcome_ratio")
# Each with the group of messages that words its values.
_TERMS = {
    **{"authority_type": "type", "version": "version", "amount_type": "amount_type"},
    **{"coverage": "status", "verification": "verification", "outcome": "outcome"},
    **{"unranked_reason": "unranked", "severity": "severity", "claim": "claim", "basis": "basis"},
    "actual_status": "actual",
}
_DETAILS = (
    *("per_resident_rank", "peer_count", "population", "population_year", "price_year"),
    *("previous_year", "row_number", "column_name", "header", "text"),
    *("source_filename", "source_page", "source_sheet", "source_cell", "source_url"),
    *("budgeted_source", "previous_source"),
)


def _rounded(value: Decimal | float, places: int) -> Decimal:
    return Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


class Sheet:
    """Every row names its authority, year and topic, from the request if not from itself."""

    def __init__(self, catalog: Catalog, asked: Paging, in_path: Mapping[str, str]) -> None:
        self._catalog, self._language = catalog, Language(asked.language)
        given = {
            "muni_id": int(in_path.get("muni_id", 0)),
            "fiscal_year": int(in_path.get("year", 0)),
            "code": asked.key if isinstance(asked, ByCode) else getattr(asked, "code", None),
        }
        self._context: dict[str, Any] = {name: value for name, value in given.items() if value}

    def subject(self, items: Sequence[BaseModel]) -> list[object]:
        """For the file's name."""
        english, context = Language("en"), self._context
        years = {getattr(item, "fiscal_year", None) for item in items}
        authority = self._catalog.authorities.get(context.get("muni_id", 0))
        topic = self._catalog.topics.get(context.get("code", ""))
        return [
            authority and english.name(authority),
            context.get("fiscal_year") or (years.pop() if len(years) == 1 else None),
            topic and english.name(topic),
        ]

    def _topic(self, row: Row) -> str | None:
        language, topics = self._language, self._catalog.topics
        if "measure" in row:
            return language.name(self._catalog.measures[row["measure"]])
        if "nature" in row:
            return language.term("nature", row["nature"])
        if "form_line" in row:
            return str(row[f"label_{language.code}"] or row["label_he"])
        code = row["comparable_code"] if "comparable_code" in row else row["code"]
        if code in topics:
            return language.name(topics[code])
        return language.say("budget.unclassified")

    def _columns(self, fields: set[str]) -> dict[str, Callable[[Any, Row], object]]:
        """By the field that each shows, in the order shown."""
        language, authorities = self._language, self._catalog.authorities
        about = ("measure", "nature", "form_line", "comparable_code", "code")
        topic = next((field for field in about if field in fields), "code")

        def worded(group: str) -> Callable[[Any, Row], object]:
            return lambda value, _: language.term(group, value)

        def as_it_is(value: object, _: Row) -> object:
            return value

        def yes_or_no(value: object, _: Row) -> str:
            return language.say("common.yes" if value else "common.no")

        columns: dict[str, Callable[[Any, Row], object]] = {
            "muni_id": lambda value, _: language.name(authorities[value]),
            "fiscal_year": as_it_is,
            "category": worded("side"),
            topic: lambda _, row: self._topic(row),
            **dict.fromkeys(_TEXTS, as_it_is),
            "message": lambda _, row: as_text(doubts.sentence(language, Doubt.model_validate(row))),
            **dict.fromkeys(_SHEKELS, lambda value, _: _rounded(value, places_for(value))),
            **dict.fromkeys(_SHARES, lambda value, _: _rounded(100 * value, 1)),
            **{field: worded(group) for field, group in _TERMS.items()},
            "evidence": lambda _, row: as_text(
                doubts.evidence(language, Claim.model_validate(row))
            ),
            "caveat_kind": lambda _, row: doubts.caveat(language, row),
            **dict.fromkeys(("is_doubted", "is_whole", "is_verified", "is_sample"), yes_or_no),
            **dict.fromkeys(_DETAILS, as_it_is),
        }
        if "claim" not in fields:
            del columns["basis"]  # A form's line has a basis of another kind.
        return {field: write for field, write in columns.items() if field in fields}

    def rows(self, record: type[BaseModel], items: Sequence[BaseModel]) -> list[list[object]]:
        """The headers, then the items. A column with nothing in it is left out."""
        rows = [self._context | vars(item) for item in items]
        filled = {field for row in rows for field, value in row.items() if value is not None}
        columns = self._columns(filled if rows else {*self._context, *record.model_fields})
        cells = [
            [
                None if row[field] is None else write(row[field], row)
                for field, write in columns.items()
            ]
            for row in rows
        ]
        return [[self._language.say(f"column.{field}") for field in columns], *cells]

"""What is in doubt, in a reader's words. Made from kinds and figures, never from a message."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from munibudget.web.language import Language, isolated, messages
from munibudget.web.records.sources import Doubt


@dataclass(frozen=True)
class Alike:
    """The findings of one severity and kind, the largest in shekels first."""

    severity: str
    kind: str
    doubts: list[Doubt]


def _size(doubt: Doubt) -> float:
    return abs(float(doubt.amount or 0))


def grouped(doubts: Sequence[Doubt]) -> list[Alike]:
    """Warnings before notes. What misses the budget's own total comes first, then the largest."""
    groups: dict[tuple[str, str], list[Doubt]] = {}
    for doubt in sorted(doubts, key=_size, reverse=True):
        groups.setdefault((doubt.severity, doubt.kind), []).append(doubt)
    keys = sorted(groups, key=lambda key: (key[0] != "warning", key[1] != "total_mismatch"))
    return [Alike(*key, groups[key]) for key in keys]


def details(language: Language, doubt: Doubt) -> Markup:
    """The side, the figures that disagree or the shekels in doubt, and the document's words."""
    stated, computed, parts = doubt.stated_amount, doubt.computed_amount, []
    if stated is not None and computed is not None:
        own = f"gap.{doubt.kind}"
        amounts = {"stated": stated, "computed": computed, "gap": abs(stated - computed)}
        written = {name: language.shekels(amount) for name, amount in amounts.items()}
        parts.append(language.write(own if own in messages() else "doubt.gap", **written))
    elif doubt.amount:
        parts.append(language.write("doubt.amount", amount=language.shekels(abs(doubt.amount))))
    if parts and doubt.category:
        parts.insert(0, language.write("doubt.side", side=language.term("side", doubt.category)))
    if doubt.quote:
        own = f"quote.{doubt.kind}"
        quote = isolated(doubt.quote)
        parts.append(language.write(own if own in messages() else "doubt.quote", quote=quote))
    return Markup(" ").join(parts)


def sentence(language: Language, doubt: Doubt) -> Markup:
    return (
        Markup(" ").join([language.term("finding", doubt.kind), details(language, doubt)]).strip()
    )


def caveat(language: Language, row: Mapping[str, Any]) -> str:
    """Why a chapter may not compare, from a row's `caveat_` columns. Empty if it does."""
    if not row["caveat_kind"]:
        return ""
    amount = language.round_shekels(row["caveat_amount"])
    return language.say(f"caveat.{row['caveat_kind']}", amount=amount, year=row["caveat_year"])

"""What is in doubt, in a reader's words. Made from kinds and figures, never from a message."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from munibudget.web.language import Language, isolated, messages
from munibudget.web.records.sources import Claim, Doubt

LONGEST_QUOTE = 120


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


def _first(*keys: str) -> str:
    return next(key for key in keys if key in messages())


def _shortened(quote: str) -> str:
    return quote if len(quote) <= LONGEST_QUOTE else f"{quote[:LONGEST_QUOTE]}…"


def _joined(*parts: str) -> Markup:
    return Markup(" ").join(filter(None, parts))


def _figures(language: Language, doubt: Doubt) -> Markup:
    """The side, and the figures that disagree or else the shekels in doubt."""
    stated, computed = doubt.stated_amount, doubt.computed_amount
    if stated is not None and computed is not None:
        amounts = {"stated": stated, "computed": computed, "gap": abs(stated - computed)}
        written = {name: language.shekels(amount) for name, amount in amounts.items()}
        key = _first(f"gap.{doubt.evidence_kind}", f"gap.{doubt.kind}", "doubt.gap")
        figures = language.write(key, **written)
    elif amount := doubt.amount or stated:
        figures = language.write("doubt.amount", amount=language.shekels(abs(amount)))
    else:
        figures = Markup()
    if not doubt.category:
        return figures
    side = language.term("side", doubt.category)
    return (
        language.write("doubt.side", side=side, figures=figures) if figures else escape(f"{side}.")
    )


def _evidence(language: Language, kind: str | None, quote: str | None, *quoting: str) -> Markup:
    """What a kind of evidence shows, then its quotation, unless the sentence has a blank for it."""
    key, quoted = f"evidence.{kind}", isolated(_shortened(quote or ""))
    wording = language.optional(key)
    meaning = language.write(key, quote=quoted) if wording else Markup()
    if not quote or "{quote}" in wording:
        return meaning
    own = _first(f"quote.{kind}", *quoting, "doubt.quote")
    return _joined(meaning, language.write(own, quote=quoted))


def evidence(language: Language, claim: Claim) -> Markup:
    """A wording that bears a claim out speaks for itself. All else is explained."""
    wording = f"wording.{claim.evidence_place}"
    is_plain = claim.quote and wording in messages() and not claim.is_doubted
    return _evidence(language, None if is_plain else claim.evidence_kind, claim.quote, wording)


def details(language: Language, doubt: Doubt) -> Markup:
    """What sets one finding apart from the others of its kind."""
    # A note of these kinds says all that its evidence would.
    kind = None if doubt.kind in ("unit_inferred", "model_choice") else doubt.evidence_kind
    why = _evidence(language, kind, doubt.quote, f"quote.{doubt.kind}")
    return _joined(why, _figures(language, doubt))


def sentence(language: Language, doubt: Doubt) -> Markup:
    return _joined(language.term("finding", doubt.kind), details(language, doubt))


def others(language: Language, alike_count: int | None) -> str:
    """Follows a finding that stands for all of its kind."""
    more = (alike_count or 1) - 1
    return language.say("doubt.others", count=language.number(more)) if more else ""


def caveat(language: Language, row: Mapping[str, Any]) -> str:
    """Why a chapter may not compare, from a row's `caveat_` columns. Empty if it does."""
    if not row["caveat_kind"]:
        return ""
    amount = language.round_shekels(row["caveat_amount"])
    return language.say(f"caveat.{row['caveat_kind']}", amount=amount, year=row["caveat_year"])

"""Read a unit, a side, a version or a subject out of a header or a title."""

import re
from itertools import takewhile

from extract.contracts.scoped import Side, Subject, Unit, Version
from extract.vocabulary import concepts, unknown_words, words

PUNCTUATION = re.compile(r"\s[-–—]\s|[|,:;()]+")
_MAX_WORDS_IN_A_REMARK = 8
_MIN_WORDS_IN_A_SENTENCE = 6
# A number that can be no year, date or footnote mark, with a word or a sign of money after it.
_SUM_OF_MONEY = re.compile(
    r"(?<![\d./-])(?!(19|20)\d\d\b)([1-9][\d,]{2,}(\.\d+)?|[4-9]\d)\s*([^\W\d]|[₪$€])"
)
_DENIED_UNIT = re.compile(r"\bו?לא ב\S+")
_QUALIFIER = re.compile(r"\b(?:לפי|על|עפ[\"״]י|ע[\"״]פ|ו?לא|ו?אינ[והםן])\b")
_SIGNING = frozenset({"treasury", "approved"})
_QUALIFYING = frozenset({"based_on", "change", "including", "excluding", "after"})
_OPENINGS_OF_A_DECLARATION = frozenset({"budget", "proposal", "prepared_by", "source"})


def unit_of(text: str) -> Unit | None:
    """A sum that a sentence names has a unit of its own."""
    found = frozenset() if names_a_sum(text) else concepts(_DENIED_UNIT.sub("", text))
    if "unit_millions" in found:
        return "millions_nis"
    if "unit_thousands" in found:
        return "thousands_nis"
    return "nis" if "unit_nis" in found else None


def is_about_the_figures(text: str) -> bool:
    """Tell "all amounts are in thousands" from a sentence that happens to name a sum."""
    count = len(words(text))
    is_terse = count <= _MAX_WORDS_IN_A_REMARK and len(unknown_words(text)) <= 1 + (count <= 4)
    return not names_a_sum(text) and ("figures" in concepts(text) or is_terse)


def is_signature(text: str) -> bool:
    """A treasurer's or a council's, which names the authority."""
    return len(words(text)) <= _MAX_WORDS_IN_A_REMARK and bool(concepts(text) & _SIGNING)


def is_declaration(clause: str) -> bool:
    """A note that says whose or what the figures are, as "the budget of the water company"."""
    opening = next((concepts(word) for word in words(clause) if "note" not in concepts(word)), ())
    is_of_them = "figures" in concepts(clause) or _OPENINGS_OF_A_DECLARATION.intersection(opening)
    return bool(is_of_them) and not names_a_sum(clause)


def assertion_in(clause: str) -> str | None:
    """The opening that says outright what the figures are, short of any "according to" or "not"."""
    opening = _QUALIFIER.split(clause)[0]
    said = " ".join(takewhile(lambda word: not concepts(word) & _QUALIFYING, opening.split()))
    return said if "are" in concepts(said) and is_declaration(said) else None


def is_sentence(text: str) -> bool:
    return text.endswith(".") and len(words(text)) >= _MIN_WORDS_IN_A_SENTENCE


def names_a_sum(text: str) -> bool:
    return _SUM_OF_MONEY.search(text) is not None


def side_of(text: str) -> Side | None:
    found = concepts(text)
    if ("income" in found) == ("expense" in found):
        return None
    return "income" if "income" in found else "expense"


def version_of(text: str) -> Version | None:
    found = concepts(text)
    if "excluding" in found and found & {"updated", "change"}:  # "Before the update".
        return "original"
    if {"budget", "including", "change"} <= found and "proposal" not in found:
        return "updated"
    if "final" in found and not found & {"proposal", "approved", "updated"}:
        # The final budget has every amendment in it. A final text is the one that was passed.
        return "updated" if "budget" in found else "approved"
    if "updated" in found:
        if "third" in found:
            return "updated_3"
        return "updated_2" if "second" in found else "updated"
    if "approved" in found and "before" not in found:
        return "approved"
    if "original" in found:
        return "original"
    return "proposal" if "proposal" in found else None


def subject_of(text: str) -> Subject | None:
    """Say what a title announces, if it announces any kind of table."""
    found = concepts(text)
    is_terse = len(unknown_words(text)) <= 3
    # A transfer to the development budget is a line of the regular one.
    if "development" in found and not found & {"transfer", "excluding"} and is_terse:
        return "development"
    if "debt" in found:
        return "debt"
    if "staffing" in found and not found & {"budget", "income", "expense", "including"}:
        return "staffing"
    return "regular" if {"budget", "regular"} <= found else None

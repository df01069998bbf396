"""Finding an authority from what a person types: its id, or its name in Hebrew or English."""

import csv
import difflib
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from extract.errors import UserError
from extract.store.project_files import SEEDS_DIR

MAX_MUNI_ID = 999_999
MAX_SUGGESTIONS = 5

# Spellings that transliterations and full Hebrew writing swap freely: Qiryat and Kiryat.
_SAME_SOUND = (("q", "k"), ("w", "v"), ("kh", "h"), ("ch", "h"), ("tz", "z"), ("ts", "z"))


@dataclass(frozen=True)
class Authority:
    muni_id: int
    name_he: str
    name_en: str
    authority_type: str = ""
    district: str = ""
    website: str = ""

    def __str__(self) -> str:
        return f"{self.name_en} ({self.muni_id})"


@cache
def authorities() -> dict[int, Authority]:
    with (SEEDS_DIR / "authorities.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts = ("name_he", "name_en", "authority_type", "district", "website")
    listed = (Authority(int(row["muni_id"]), *(row[name] for name in texts)) for row in rows)
    return {authority.muni_id: authority for authority in listed}


def name_words(name: str) -> list[str]:
    """A name's words, in a form that its usual spellings share."""
    plain = re.sub(r"['\"`׳״’]", "", unicodedata.normalize("NFKD", name.casefold()))
    plain = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Mn", "Cf"))
    for spelling, sound in _SAME_SOUND:
        plain = plain.replace(spelling, sound)
    return re.findall(r"[^\W_]+", re.sub(r"(\D)\1+", r"\1", plain))


@cache
def _names() -> list[tuple[list[str], Authority]]:
    return [
        (name_words(name), authority)
        for authority in authorities().values()
        for name in (authority.name_he, authority.name_en)
    ]


def resolve_muni(text: str) -> int:
    """An id is taken even if unlisted. A name must fit one authority, whole or by its start."""
    if text.strip().isdecimal():
        if not 0 < float(text) <= MAX_MUNI_ID:
            raise UserError(f"{text} is not an authority's id. Ids run from 1 to {MAX_MUNI_ID}.")
        return int(text)

    asked = name_words(text)
    names = _names()
    whole = [authority for words, authority in names if "".join(words) == "".join(asked)]
    begun = [authority for words, authority in names if asked and words[: len(asked)] == asked]
    found = whole or begun
    if len(found) == 1:
        return found[0].muni_id
    if found:
        listed = ", ".join(map(str, found[:MAX_SUGGESTIONS]))
        raise UserError(f"'{text}' fits several authorities, such as {listed}. Give the id.")

    by_name = {"".join(words): authority for words, authority in names}
    close = difflib.get_close_matches("".join(asked), by_name, n=MAX_SUGGESTIONS, cutoff=0.7)
    hint = f" Did you mean {', '.join(str(by_name[name]) for name in close)}?" if close else ""
    raise UserError(f"No authority is named '{text}'.{hint} Its id (semel yishuv) works too.")

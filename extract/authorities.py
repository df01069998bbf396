"""Finding an authority from what a person types: its id, or a name that it goes by."""

import csv
import difflib
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from extract.errors import UserError
from extract.store.project_files import SEEDS_DIR

MAX_MUNI_ID = 999_999
MAX_SUGGESTIONS = 5
# Fewer letters than this are shared by names that have nothing else in common.
MIN_SOUND_LETTERS = 4

# Spellings that transliterations and full Hebrew writing swap freely: Qiryat and Kiryat.
_SAME_SOUND = (("q", "k"), ("w", "v"), ("kh", "h"), ("ch", "h"), ("tz", "z"), ("ts", "z"))
_FINAL_FORMS = str.maketrans("ךםןףץ", "כמנפצ")
_NEAR_SOUNDS = str.maketrans("bcu", "vko")
# Kefar and Kfar, Mateh and Mate, and Hebrew with or without its vowel letters.
_OPTIONAL_LETTERS = re.compile(r"[ei]|(?<=.)y|(?<=[aet])h$|(?<=.)[וי](?=.)")
_DOUBLED = re.compile(r"(\D)\1+")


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


def seed_rows(name: str) -> list[dict[str, str]]:
    with (SEEDS_DIR / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def authorities() -> dict[int, Authority]:
    texts = ("name_he", "name_en", "authority_type", "district", "website")
    rows = seed_rows("authorities")
    listed = (Authority(int(row["muni_id"]), *(row[name] for name in texts)) for row in rows)
    return {authority.muni_id: authority for authority in listed}


@cache
def aliases() -> dict[int, list[str]]:
    found = defaultdict(list)
    for row in seed_rows("authority_aliases"):
        found[int(row["muni_id"])].append(row["alias"])
    return dict(found)


def name_words(name: str) -> list[str]:
    """A name's words, in a form that its usual spellings share."""
    plain = re.sub(r"['\"`׳״‘’“”]", "", unicodedata.normalize("NFKD", name.casefold()))
    plain = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Mn", "Cf"))
    for spelling, sound in _SAME_SOUND:
        plain = plain.replace(spelling, sound)
    return re.findall(r"[^\W_]+", _DOUBLED.sub(r"\1", plain).translate(_FINAL_FORMS))


def _sound(words: list[str]) -> str:
    bare = "".join(_OPTIONAL_LETTERS.sub("", word) for word in words)
    return _DOUBLED.sub(r"\1", bare.translate(_NEAR_SOUNDS))


@cache
def _names() -> list[tuple[list[str], Authority]]:
    return [
        (name_words(name), authority)
        for muni_id, authority in authorities().items()
        for name in (authority.name_he, authority.name_en, *aliases().get(muni_id, ()))
    ]


@cache
def _index() -> dict[tuple[str, str], list[Authority]]:
    """Authorities by each way in which a name may fit."""
    index: dict[tuple[str, str], dict[Authority, None]] = defaultdict(dict)
    for words, authority in _names():
        index["whole", "".join(words)][authority] = None
        if len(sound := _sound(words)) >= MIN_SOUND_LETTERS:
            index["sound", sound][authority] = None
        for count in range(1, len(words)):
            index["start", " ".join(words[:count])][authority] = None
    return {key: list(found) for key, found in index.items()}


@cache
def _titles() -> list[tuple[list[str], str]]:
    rows = seed_rows("authority_titles")
    titles = [(name_words(row["title"]), row["authority_type"]) for row in rows]
    return sorted(titles, key=lambda title: -len(title[0]))


def _untitled(words: list[str]) -> tuple[list[str], str]:
    """The name without "city of" or the like, and the type that such a title implies."""
    for title, authority_type in _titles():
        if words[: len(title)] == title:
            return words[len(title) :], authority_type
        if words[-len(title) :] == title:
            return words[: -len(title)], authority_type
    return words, ""


def authorities_called(text: str, *, whole_only: bool = False) -> list[Authority]:
    """Those with this name, else those whose name starts so, else those that sound the same."""
    words, authority_type = _untitled(name_words(text))
    keys = {"whole": "".join(words), "start": " ".join(words), "sound": _sound(words)}
    if whole_only:
        del keys["start"]
    found = next(filter(None, map(_index().get, keys.items())), [])
    # A council may have become a city since, so a title only chooses among namesakes.
    return [each for each in found if each.authority_type == authority_type] or found


def resolve_muni(text: str) -> int:
    """An id is taken even if unlisted. A name must fit one authority."""
    if text.strip().isdecimal():
        if not 0 < float(text) <= MAX_MUNI_ID:
            raise UserError(f"{text} is not an authority's id. Ids run from 1 to {MAX_MUNI_ID}.")
        return int(text)

    found = authorities_called(text)
    if len(found) == 1:
        return found[0].muni_id
    if found:
        listed = ", ".join(map(str, found[:MAX_SUGGESTIONS]))
        raise UserError(f"'{text}' fits several authorities, such as {listed}. Give the id.")

    by_name = {"".join(words): authority for words, authority in _names()}
    asked = "".join(_untitled(name_words(text))[0])
    close = difflib.get_close_matches(asked, by_name, n=MAX_SUGGESTIONS, cutoff=0.7)
    meant = dict.fromkeys(str(by_name[name]) for name in close)
    hint = f" Did you mean {', '.join(meant)}?" if meant else ""
    raise UserError(f"No authority is named '{text}'.{hint} Its id (semel yishuv) works too.")

"""From the order in which characters stand on the page to the order in which they are read."""

import re
import unicodedata
from functools import lru_cache

DASHES = frozenset("-‐‑‒–—−")
RIGHT_TO_LEFT = re.compile("[\u05be-\u05f4\u0620-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")

_DASH = "[-‐‑‒–—−]"
_NUMBER = r"(?:\d[\d,.٬٫]*\d|\.?\d+)"
_FIGURE = re.compile(
    rf"[()₪$%+]{{0,2}}{_DASH}?[(₪]?{_NUMBER}(?:[/-]\d+)*%?{_DASH}?[()₪%*]{{0,3}}|{_DASH}"
    # What a spreadsheet prints in place of a number.
    r"|-?\d(?:\.\d+)?E[-+]\d+|#{3,}|#[A-Z/0]+[!?]?"
)
_DATE = re.compile(r"\d\d?([./-])\d\d?\1(?:\d\d|\d{4})|(?:\d\d?-)?\d\d?[./](?:19|20)\d\d")
_YEAR = re.compile(r"\*{0,2}(?:19[89]|20[0-6])\d(?:[/-](?:20)?\d\d)?\*{0,2}")
_PLAIN_NUMBER = re.compile(r"[-0-9,.]+")
_GROUPED = re.compile(r"\d,\d{3}(?!\d)")
_SIGN_GAP = re.compile(rf"(?<=[-‐‑‒–—−()₪]) | (?={_DASH}|[()₪%])")
_LATIN = "A-Za-z"
_LEFT_TO_RIGHT_RUN = re.compile(
    rf"((?:(?<!\S){_DASH}(?=\d))?[{_LATIN}\d]+"
    rf"(?:(?:[-.,:/+@_&'٬٫]|(?<=[{_LATIN}]) (?=[{_LATIN}\d]))[{_LATIN}\d]+)*%?)"
)
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")
_EVERY_LETTER_DOUBLED = re.compile(r"(?<![א-ת])(?:([א-ת])\1){3,}(?![א-ת])")
# Windows-1255 letters that a font's map presents as Latin-1: ð for נ, or the whole alphabet.
_LATIN_1_LETTER = re.compile("[à-ú]")
_AS_HEBREW = {code: code - ord("à") + ord("א") for code in range(ord("à"), ord("ú") + 1)}
_ASCII_LETTER = re.compile(f"[{_LATIN}]")
_IDENTIFIER = re.compile(r"\d[\d/-]{4,}\d")
_STARRED = re.compile(r"\(?[*†‡]")
_NUMBERED = re.compile(r"\(?[\d¹²³⁴-⁹]{1,2}\)? ?[^\W\d_]")
_BRACKET = re.compile(r"[()\[\]]")


@lru_cache(maxsize=8192)
def is_figure(text: str) -> bool:
    """Say whether the text has the shape of a number, an account or a lone dash."""
    return _FIGURE.fullmatch(text) is not None and _DATE.fullmatch(text) is None


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


@lru_cache(maxsize=8192)
def is_value(text: str) -> bool:
    """Say whether the text is a figure that belongs in a table's body; a year may be a header."""
    return is_figure(text) and not is_year(text)


def has_thousands_mark(text: str) -> bool:
    return _GROUPED.search(text) is not None


def is_amount(text: str) -> bool:
    """Say whether a figure is surely money, and no account or serial number."""
    return has_thousands_mark(text) and is_value(text)


def is_identifier(text: str) -> bool:
    """Beside amounts that have thousands marks, a long number without them names something."""
    return _IDENTIFIER.fullmatch(text) is not None


def is_footnote(line: str, numbered: bool = True) -> bool:
    """Say whether a line opens with a footnote's mark. A heading may open with a number too."""
    return bool(_STARRED.match(line) or (numbered and _NUMBERED.match(line)))


def mend_encoding(word: str) -> str:
    if _LATIN_1_LETTER.search(word) and not _ASCII_LETTER.search(word) and word != "÷":
        return word.translate(_AS_HEBREW)
    return word


def reorder(line: str) -> str:
    """Turn one line from visual into logical order, or back. Numbers keep their own order."""
    if not RIGHT_TO_LEFT.search(line):
        return line
    parts = _LEFT_TO_RIGHT_RUN.split(line)
    parts[::2] = [part[::-1] for part in parts[::2]]
    return "".join(reversed(parts))


def logical_text(visual_lines: list[str]) -> str:
    """Return the text of a cell or line, given its lines from the top in visual order."""
    if len(visual_lines) == 1 and _PLAIN_NUMBER.fullmatch(visual_lines[0]):
        return visual_lines[0]
    text = " ".join(map(reorder, visual_lines))
    if " " in text and not RIGHT_TO_LEFT.search(text):
        closed_up = _SIGN_GAP.sub("", text)
        # "7 - 6" is not a figure with a detached sign.
        if is_figure(closed_up) and sum(any(map(str.isdigit, w)) for w in text.split()) == 1:
            text = closed_up
    if not text.isascii():
        if _PRESENTATION_FORM.search(text):
            text = unicodedata.normalize("NFKC", text)
        text = _EVERY_LETTER_DOUBLED.sub(lambda found: found[0][::2], text)
    if _BRACKET.search(text):
        text = _mend_brackets(_mend_brackets(text, "(", ")"), "[", "]")
    return text


def _mend_brackets(text: str, opening: str, closing: str) -> str:
    """Files differ in whether they store a bracket's shape or its meaning; balance decides."""
    places = [index for index, char in enumerate(text) if char in (opening, closing)]
    found = [text[index] for index in places]
    if _nests(found, opening):
        return text
    if _nests(found, closing):
        mended = [closing if char == opening else opening for char in found]
    elif len(found) % 2 == 0:
        mended = [opening, closing] * (len(found) // 2)
    else:
        # A clipped label lost a bracket: one that starts a word opens.
        mended = [
            opening if text[index - 1 : index] in ("", " ") and text[index + 1 :] else closing
            for index in places
        ]
    chars = list(text)
    for index, char in zip(places, mended, strict=True):
        chars[index] = char
    return "".join(chars)


def _nests(brackets: list[str], opening: str) -> bool:
    depth = 0
    for char in brackets:
        depth += 1 if char == opening else -1
        if depth < 0:
            return False
    return depth == 0

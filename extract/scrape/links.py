"""A page's links, each with the words that stand around it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import BaseModel

from extract.scrape.urls import clean_url
from extract.scrape.wording import years_in

MAX_LINKS, MAX_ELEMENTS = 3000, 100_000
MAX_LABEL_CHARACTERS = 200
MAX_ROW_LINKS, MAX_ROW_CLIMB = 4, 4

SCRIPTED_ADDRESS = re.compile(
    r"""(?:location(?:\.href)?\s*=|location\.(?:replace|assign)\(|open\()\s*['"]([^'"]+)['"]"""
)
_REFRESH = re.compile(r"""[\d.\s]*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_EMBEDDED = {"frame": "src", "iframe": "src", "embed": "src", "object": "data"}
_HEADING_CLASS = re.compile("accordion|toggle|panel-(title|heading)|heading|card-header", re.I)
# Ranks below h6: they label a group of links without being headings by name.
_MINOR_HEADINGS = {"summary": 7, "caption": 7, "legend": 7, "dt": 8, "button": 7}
_BOLD_RANK = 9
_LINKING = ("a", "iframe", "option")
_FURNITURE = ("nav", "footer", "aside")

Element = Any


class Link(BaseModel):
    url: str
    text: str = ""
    # The table row, list item or card that holds it.
    row: str = ""
    # Nearest first.
    headings: list[str] = []
    # A frame, or where the page sends the visitor: it stands in for the page itself.
    is_embedded: bool = False
    in_menu: bool = False


def _text(element: Element) -> str:
    """No more than is needed to tell that it is too long for a label."""
    text = ""
    for piece in element.itertext():
        text = " ".join([*text.split(), *piece.split()])
        if len(text) > MAX_LABEL_CHARACTERS:
            break
    return text


def label_of(element: Element) -> str:
    return "" if element is None else _text(element)[:MAX_LABEL_CHARACTERS]


def links_and_controls(root: Element, base: str, encoding: str) -> tuple[list[Link], list[str]]:
    links: list[Link] = []
    controls = []
    # Rank, text, and the element beyond which the heading does not reach.
    headings: list[tuple[int, str, Element]] = []
    links_in = Counter(block for each in root.iter(*_LINKING) for block in each.iterancestors())
    for element in islice(root.iter(), MAX_ELEMENTS):
        reference = _reference(element)
        url = clean_url(reference, base, encoding) if reference else None
        if url and len(links) < MAX_LINKS:
            ancestors = list(element.iterancestors())
            above = [text for _, text, scope in reversed(headings) if scope in ancestors]
            if any(each.tag == "footer" for each in ancestors):
                above = []
            text = _link_text(element)
            links.append(
                Link(
                    url=url,
                    text=text,
                    row=_row_text(ancestors, text, links_in),
                    headings=[*_table_and_list_labels(element, ancestors), *above],
                    is_embedded=element.tag in (*_EMBEDDED, "meta"),
                    in_menu=any(each.tag in _FURNITURE for each in ancestors),
                )
            )
        elif not reference and _is_control(element):
            controls.append(label_of(element))
        if (rank := _heading_rank(element)) and (text := label_of(element)):
            scope, ancestors = _scope_of(element, links_in), list(element.iterancestors())
            headings = [each for each in headings if each[0] < rank and each[2] in ancestors]
            headings.append((rank, text, scope))
    return links, controls


def _reference(element: Element) -> str | None:
    if element.tag == "meta":
        is_refresh = element.get("http-equiv", "").lower() == "refresh"
        sent_to = _REFRESH.match(element.get("content", "")) if is_refresh else None
        return sent_to[1] if sent_to and not element.xpath("ancestor::noscript") else None
    if element.tag in _EMBEDDED:
        return str(element.get("data-src") or element.get(_EMBEDDED[element.tag], "")) or None
    href = element.get("href", "").strip() if element.tag in ("a", "area") else ""
    if href and not href.lower().startswith(("#", "javascript:")):
        return str(href)
    if scripted := SCRIPTED_ADDRESS.search(f"{href} {element.get('onclick', '')}"):
        return scripted[1]
    # A flip-book on the site's own page names its PDF as its `source`.
    names = ("value",) if element.tag == "option" else ("data-href", "source")
    value = next(filter(None, map(element.get, names)), "")
    return str(value) if re.search(r"/|\.[a-z]{3,4}$", value) else None


def _is_control(element: Element) -> bool:
    is_scripted = element.get("href", "").lower().startswith("javascript:") or element.get(
        "onclick"
    )
    return element.tag in ("option", "button") or bool(is_scripted)


def _link_text(element: Element) -> str:
    extras = [element.get("title"), element.get("aria-label"), *element.xpath(".//img/@alt")]
    own = "" if element.tag in _EMBEDDED else label_of(element)
    pieces = dict.fromkeys(" ".join(each.split()) for each in (own, *extras) if each)
    return " ".join(pieces)[:MAX_LABEL_CHARACTERS]


def _row_text(ancestors: list[Element], own: str, links_in: Counter[Element]) -> str:
    """The smallest surrounding block that says more than its links, unless it lists many."""
    for block in ancestors[:MAX_ROW_CLIMB]:
        most_links = MAX_ROW_LINKS if block.tag in ("tr", "li", "p") else 1
        if block.tag == "body" or links_in[block] > most_links:
            break
        if len(text := _text(block)) > MAX_LABEL_CHARACTERS:
            break
        for link in block.iter("a"):
            text = text.replace(_text(link), " ", 1)
        if (text := " ".join(text.split())) and text != own:
            return text
    return ""


def _table_and_list_labels(link: Element, ancestors: list[Element]) -> Iterator[str]:
    """The header of the link's column, and the items that its list is nested in."""
    for child, parent in zip([link, *ancestors], ancestors, strict=False):
        if parent.tag == "tr" and child.tag == "td":
            header = parent.xpath("ancestor::table[1]/descendant::tr[1]")
            if header and header[0] is not parent and len(header[0]) == len(parent):
                cell = header[0][parent.index(child)]
                if cell.find(".//a") is None and (text := label_of(cell)):
                    yield text
        elif parent.tag == "li" and child.tag in ("ul", "ol"):
            first = parent[0] if parent[0] is not child else None
            if text := (parent.text or "").strip()[:MAX_LABEL_CHARACTERS] or label_of(first):
                yield text


def _heading_rank(element: Element) -> int | None:
    tag = str(element.tag)
    if re.fullmatch("h[1-6]", tag):
        return int(tag[1])
    is_marked = tag in _MINOR_HEADINGS or _HEADING_CLASS.search(element.get("class", ""))
    if not is_marked and tag not in ("b", "strong"):
        return None
    if any(each.get("href", "#")[:1] != "#" for each in element.iter("a")):
        return None
    if any(re.fullmatch("a|h[1-6]", str(each.tag)) for each in element.iterancestors()):
        return None
    if tag == "button" and not (element.get("aria-expanded") or years_in(_text(element))):
        return None
    return _MINOR_HEADINGS.get(tag, 7) if is_marked else _BOLD_RANK


def _scope_of(heading: Element, links_in: Counter[Element]) -> Element:
    """A heading reaches to the end of the first block that holds other links too."""
    for block in heading.iterancestors():
        is_wide = heading.tag == "h1" and block.tag not in ("body", *_FURNITURE)
        if not is_wide and links_in[block] > links_in[heading]:
            return block
    return heading.getroottree().getroot()

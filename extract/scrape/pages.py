"""Reading a web page: what it is, and whether it is a refusal, an error or an empty shell."""

import codecs
import re

import lxml.etree
import lxml.html
from pydantic import BaseModel
from w3lib.encoding import html_to_unicode

from extract.scrape.links import (
    MAX_ELEMENTS,
    MAX_LINKS,
    SCRIPTED_ADDRESS,
    Element,
    Link,
    label_of,
    links_and_controls,
)
from extract.scrape.urls import clean_url
from extract.scrape.wording import signals

# A refusal or an error says little and leads almost nowhere.
MAX_NOTICE_CHARACTERS, MAX_NOTICE_LINKS, MAX_NOTICE_BYTES = 1500, 4, 200_000
MAX_SHELL_CHARACTERS = 300
# With this many amounts, a page is itself a table of figures.
MIN_TABLE_FIGURES = 30
FIGURE = re.compile(r"(?<![\d.,/-])(?:\d{1,3}(?:,\d{3})+|\d{5,})(?![\d/-])")

_MARKUP = re.compile(
    rb"<(?:!doctype html|html|head|body|meta|script|frameset|title|div|table|ul|h[1-6]|[ap])\b",
    re.I,
)
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_CHALLENGE = re.compile(rb"_Incapsula_Resource|cf_chl_opt|window\.rbzns|captcha-delivery\.com")
_FLIP_BOOK = re.compile(rb"fliphtml5|flippingbook|flipbuilder|flip pdf|\bbookConfig\b", re.I)


class Page(BaseModel):
    url: str
    title: str = ""
    headline: str = ""
    links: list[Link] = []
    # The labels of buttons, options and links that only a script or a form can follow.
    controls: list[str] = []
    has_scripts: bool = False
    # It shows next to nothing until its scripts have run.
    is_shell: bool = False
    is_missing: bool = False
    is_flip_book: bool = False
    holds_figures: bool = False
    # It has more links or elements than are read.
    is_cut: bool = False
    is_rendered: bool = False
    # What its scripts asked for in vain, in the browser.
    lacks: str = ""


def is_markup(body: bytes, content_type: str = "") -> bool:
    """The bytes decide, since servers send files as text/html and pages as application/pdf."""
    head = body[:2048].lstrip()
    if head.startswith(_NOT_TEXT):
        return False
    is_tagged = head.removeprefix(codecs.BOM_UTF8).startswith(b"<")
    return bool(_MARKUP.search(head)) or (is_tagged and "html" in content_type)


def is_block_page(body: bytes) -> bool:
    """A firewall's refusal or challenge, which often comes with status 200."""
    if len(body) > MAX_NOTICE_BYTES or not is_markup(body):
        return False
    root = _tree(html_to_unicode(None, body)[1])
    _drop_code(root)
    text = " ".join(" ".join(root.itertext()).split())
    if len(text) > MAX_NOTICE_CHARACTERS or len(root.findall(".//a")) > MAX_NOTICE_LINKS:
        return False
    return "block_page" in signals(text) or bool(_CHALLENGE.search(body))


def read_page(url: str, body: bytes, content_type: str = "") -> Page:
    # A browser escapes a link's query in the page's own encoding.
    encoding, markup = html_to_unicode(content_type, body, url=url)
    root = _tree(markup)
    base = clean_url(next(iter(root.xpath("//base/@href")), ""), url) or url
    scripts = [each.text or "" for each in root.iter("script")]
    _drop_code(root)

    page = Page(url=url, title=label_of(root.find(".//title")), has_scripts=bool(scripts))
    page.headline = next(filter(None, map(label_of, reversed(root.findall(".//h1")))), "")
    page.links, page.controls = links_and_controls(root, base, encoding)
    text = " ".join(" ".join(root.itertext()).split())
    if len(text) <= MAX_SHELL_CHARACTERS and not page.links:
        sent_to = (clean_url(each, base) for each in SCRIPTED_ADDRESS.findall(" ".join(scripts)))
        page.links = [Link(url=each, is_embedded=True) for each in sent_to if each and each != url]
        page.is_shell = page.has_scripts and not page.links
    page.is_flip_book = bool(_FLIP_BOOK.search(body)) and len(page.links) <= MAX_NOTICE_LINKS
    page.is_cut = len(page.links) >= MAX_LINKS or root.xpath("count(//*)") > MAX_ELEMENTS
    page.is_missing = "missing_page" in signals(f"{page.title} {page.headline}")
    page.holds_figures = len(FIGURE.findall(text)) >= MIN_TABLE_FIGURES
    return page


def _tree(markup: str) -> Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        return lxml.html.document_fromstring(markup.encode(errors="replace"), parser=parser)
    except lxml.etree.ParserError:  # It holds no element.
        return lxml.html.document_fromstring("<html></html>")


def _drop_code(root: Element) -> None:
    lxml.etree.strip_elements(root, "script", "style", "svg", with_tail=False)

"""The addresses that a site's sitemaps list. The protocol lets an RSS or Atom feed be one."""

import zlib
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from urllib.parse import urljoin

import lxml.etree

from extract.scrape import urls
from extract.scrape.links import Element, label_of
from extract.scrape.net.failure import FetchFailure
from extract.scrape.visit import Visit

MAX_SITEMAPS = 10
# Those of the sitemap protocol.
MAX_SITEMAP_BYTES, MAX_ADDRESSES = 52_428_800, 50_000
_GZIP_SIGNATURE, _GZIP_WINDOW = b"\x1f\x8b", 31


async def listed_addresses(
    visit: Visit, home: str, named: Sequence[str]
) -> AsyncIterator[tuple[str, str]]:
    """With titles. `named` are the sitemaps of robots.txt. One that fails is passed over."""
    waiting = deque(named or [urljoin(home, "/sitemap.xml")])
    seen: set[str] = set()
    while waiting and len(seen) < MAX_SITEMAPS:
        url = urls.clean_url(waiting.popleft(), home)
        if url is None or url in seen:
            continue
        seen.add(url)
        with suppress(FetchFailure):
            is_index, addresses = read_sitemap((await visit.get(url, is_sitemap=True)).body)
            if is_index:
                # A blog's posts fill many sitemaps, and the budget is on one of its pages.
                waiting.extend(sorted(addresses, key=lambda address: "page" not in address))
            else:
                for entry in addresses.items():
                    yield entry


def read_sitemap(body: bytes) -> tuple[bool, dict[str, str]]:
    """Whether it lists further sitemaps, and each address with its title, if it has one."""
    parser = lxml.etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        if body.startswith(_GZIP_SIGNATURE):
            body = zlib.decompressobj(_GZIP_WINDOW).decompress(body, MAX_SITEMAP_BYTES)
        root = lxml.etree.fromstring(body.strip(), parser)
    except (zlib.error, lxml.etree.XMLSyntaxError):
        return False, {}
    if root is None:
        return False, dict.fromkeys(body.decode(errors="replace").split()[:MAX_ADDRESSES], "")
    return root.tag.endswith("sitemapindex"), dict(islice(_entries(root), MAX_ADDRESSES))


def _entries(root: Element) -> Iterator[tuple[str, str]]:
    yield from (((each.text or "").strip(), "") for each in root.iter("{*}loc"))
    for item in root.iter("{*}item", "{*}entry"):
        for link in item.iterchildren("{*}link", "{*}enclosure"):
            if address := (link.get("href") or link.get("url") or link.text or "").strip():
                yield address, label_of(item.find("{*}title"))

"""Where each authority's crawl starts, as far as that is known without asking Wikidata."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from extract.authorities import authorities, resolve_muni
from extract.errors import UserError
from extract.scrape.records import Site, SiteRecord
from extract.scrape.urls import typed_url
from extract.store.data_dir import DataDir
from extract.store.limits import MEGABYTE
from extract.store.text import decode_text

MAX_HEADER_LINES = 2
_ADDRESS = re.compile(r"://|\w\.[a-z]")
_SHAPE = "It should hold the header muni_id,site and lines like 5000,https://example.org/budget"


def known_sites(data: DataDir, records: Mapping[int, SiteRecord]) -> dict[int, Site]:
    """sites.csv comes first, then an earlier --site, then the seed."""
    seeded = ((each.muni_id, typed_url(each.website)) for each in authorities().values())
    sites = {muni_id: Site(url=url, source="seed") for muni_id, url in seeded if url}
    sites |= {
        muni_id: Site(url=record.named_site, source="named")
        for muni_id, record in records.items()
        if record.named_site
    }
    return sites | read_sites(data.sites)


def read_sites(path: Path) -> dict[int, Site]:
    sites: dict[int, Site] = {}
    for number, cells in enumerate(_rows(path), start=1):
        muni, address, *_ = [*filter(None, map(str.strip, cells)), "", ""]
        if _ADDRESS.search(muni) and address:
            muni, address = address, muni
        is_header = muni == "sep=" or (
            address and not _ADDRESS.search(address) and not muni[0].isdecimal()
        )
        if (is_header and number <= MAX_HEADER_LINES) or not muni or muni.startswith("#"):
            continue
        try:
            muni_id = resolve_muni(muni.removesuffix(".0"))
            if (url := typed_url(address)) is None:
                raise UserError(f"“{address[:100]}” is not a web address. {_SHAPE}")
            if muni_id in sites and sites[muni_id].url != url:
                raise UserError(f"Authority {muni_id} has a site already. Keep one of the two.")
        except UserError as error:
            raise UserError(f"{path}, line {number}: {error}") from error
        sites[muni_id] = Site(url=url, source="override")
    return sites


def _rows(path: Path) -> list[list[str]]:
    try:
        if path.stat().st_size > MEGABYTE:
            raise UserError(f"{path} is larger than 1 MB. {_SHAPE}")
        text = decode_text(path.read_bytes())
        first = next(iter(text.strip().splitlines()), "")
        delimiter = next((mark for mark in first if mark in ",;\t"), ",")
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter))
    except FileNotFoundError:
        return []
    except (OSError, csv.Error) as error:
        raise UserError(f"{path} cannot be read ({error}). {_SHAPE}") from error

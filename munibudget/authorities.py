"""Listing the authorities, and refreshing that list from data.gov.il."""

import asyncio
from pathlib import Path

from extract.authorities import authorities
from extract.errors import UserError
from extract.scrape.listing import ListedAuthority, Listing, names_of_authorities
from extract.scrape.net.failure import FetchFailure
from extract.scrape.records import now, site_records
from extract.scrape.settings import Limits, service_url
from extract.scrape.sites import known_sites
from extract.store.data_dir import DataDir
from munibudget.terminal import print_table, say


def print_authorities(data_dir: Path) -> None:
    data = DataDir.at(data_dir)
    records = dict(site_records(data))
    crawls = {muni_id: record.crawl for muni_id, record in records.items() if record.crawl}
    sites = {muni_id: crawl.site for muni_id, crawl in crawls.items() if crawl.site}
    sites |= known_sites(data, records)
    names = names_of_authorities(data)
    hebrew = {each.muni_id: each.name_he for each in authorities().values()}
    hebrew |= {each.muni_id: each.name_he for each in Listing.load(data.listing).news()}
    rows = []
    for muni_id in sorted({*names, *sites}):
        site, crawl = sites.get(muni_id), crawls.get(muni_id)
        where = (site.url, site.source) if site else (None, None)
        last = f"{crawl.outcome}, {crawl.finished_at[:10]}" if crawl else None
        rows.append((muni_id, names.get(muni_id), *where, last, hebrew.get(muni_id)))
    print_table(("Id", "Authority", "Site", "From", "Last crawl", "In Hebrew"), rows)
    say(
        f"{len(rows)} authorities, {len(sites)} with a site. `scrape` asks Wikidata for the others."
    )


def refresh_authorities(data_dir: Path, limits: Limits | None = None) -> None:
    """An authority that the list omits is kept, since its past budgets remain."""
    data, source = DataDir.at(data_dir), service_url("MUNIBUDGET_CKAN_URL")
    try:
        listed = asyncio.run(_fetch(limits or Limits()))
        listing = Listing(source=source, fetched_at=now(), authorities=listed)
        present = {each.muni_id for each in listed}
        earlier = Listing.load(data.listing).authorities
        listing.authorities += [each for each in earlier if each.muni_id not in present]
        listing.save(data.listing, indent=1)
    except FetchFailure as failure:
        raise UserError(
            f"{source} did not give the list of authorities: {failure.reason}. The present list "
            "stays in use. Try later, or set MUNIBUDGET_CKAN_URL to a mirror."
        ) from failure
    except OSError as error:
        raise UserError(f"Cannot write {data.listing}: {error.strerror}.") from error

    for each in listing.news():
        seeded = authorities().get(each.muni_id)
        was = f"was {seeded.name_he}, {seeded.authority_type}" if seeded else "new"
        say(f"{each.muni_id} {each.name_he}, {each.authority_type or 'of unknown type'} ({was})")
    if omitted := sorted(set(names_of_authorities(data)) - present):
        say(f"Not on the list, and kept: {', '.join(map(str, omitted))}.")
    say(f"{len(present)} authorities are listed. The next `munibudget build` takes up any change.")


async def _fetch(limits: Limits) -> list[ListedAuthority]:
    from extract.scrape.net.fetcher import open_fetcher
    from extract.scrape.net.guard import Guard
    from extract.scrape.pages import is_block_page
    from extract.scrape.services import ckan_authorities

    async with open_fetcher(limits, Guard(), is_block_page) as fetcher:
        return await ckan_authorities(fetcher)

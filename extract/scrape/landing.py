"""Landing what `scrape` and `authorities` know, where dbt reads it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from extract.intake.catalog import Catalog
from extract.scrape.listing import Listing
from extract.scrape.records import site_records
from extract.store.atomic import write_json
from extract.store.data_dir import DataDir

Row = dict[str, Any]


def land_crawls(data: DataDir) -> dict[int, list[Row]]:
    """Returns the landed rows by authority, which tell whose tables they change."""
    by_authority = defaultdict(list)
    for name, rows in (("coverage", [*_coverage(data)]), ("listed_authorities", [*_listed(data)])):
        path = data.landed / f"{name}.json"
        if rows:
            write_json(path, rows)
        else:
            path.unlink(missing_ok=True)
        for row in rows:
            by_authority[row["muni_id"]].append(row)
    return dict(by_authority)


def _coverage(data: DataDir) -> Iterator[Row]:
    records = list(site_records(data))
    removals = Catalog.load(data.catalog).removals if records else []
    removed = {(each.muni_id, each.fiscal_year, each.sha256) for each in removals}
    for muni_id, record in records:
        rows = [
            (file.fiscal_year, "pending", file.url)
            for file in record.budgets()
            if file.fiscal_year and (muni_id, file.fiscal_year, file.sha256) not in removed
        ]
        rows += [(year, "not_found", each.page_url) for year, each in record.not_found.items()]
        for year, status, url in sorted(rows):
            yield {"muni_id": muni_id, "fiscal_year": year, "status": status, "source_url": url}


def _listed(data: DataDir) -> Iterator[Row]:
    """Only what differs from the seed, so that a refresh does not rebuild every authority."""
    return (listed.model_dump() for listed in Listing.load(data.listing).news())

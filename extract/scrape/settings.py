"""The crawl's limits, and the outside services that it asks."""

import os
from dataclasses import dataclass

from extract.http.manners import BACKOFF_SECONDS, RETRIES
from extract.store.limits import MEGABYTE

_SERVICES = {
    "MUNIBUDGET_CKAN_URL": "https://data.gov.il/api/3/action",
    "MUNIBUDGET_WIKIDATA_URL": "https://query.wikidata.org/sparql",
}


@dataclass(frozen=True)
class Limits:
    """The limits on pages, files and bytes hold for each site."""

    # Links followed from the first page.
    depth: int = 6
    pages: int = 200
    files: int = 300
    page_bytes: int = 10 * MEGABYTE
    file_bytes: int = 100 * MEGABYTE
    site_bytes: int = 2000 * MEGABYTE
    # Between two requests to one host.
    delay_seconds: float = 1
    # To connect, and between two pieces of an answer.
    silence_seconds: float = 30
    answer_seconds: float = 300
    retries: int = RETRIES
    backoff_seconds: float = BACKOFF_SECONDS
    sites_at_once: int = 8


def service_url(setting: str) -> str:
    return (os.environ.get(setting) or _SERVICES[setting]).rstrip("/")

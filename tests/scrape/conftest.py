import socket

import pytest

from extract.scrape.glimpse import Glimpser, glimpse_of
from extract.store.data_dir import DataDir
from tests.support.loopback import Site


@pytest.fixture(scope="module", autouse=True)
def only_loopback():
    """No name is looked up, and the outside services are a server of ours that has nothing."""
    resolve, nothing = socket.getaddrinfo, Site({})

    def resolve_loopback(host, *arguments, **options):
        text = host.decode() if isinstance(host, bytes) else host
        if text not in ("127.0.0.1", "127.0.0.2"):
            raise socket.gaierror(f"the tests know no {text}")
        return resolve(host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", resolve_loopback)
        for service in ("CKAN", "WIKIDATA", "DRIVE"):
            patch.setenv(f"MUNIBUDGET_{service}_URL", nothing.url)
        yield
    nothing.close()


@pytest.fixture
def data(tmp_path, monkeypatch):
    """Files are looked at in this process, which spares each crawl the start of a child."""

    async def glimpse_here(_, path):
        return glimpse_of(path)

    monkeypatch.setattr(Glimpser, "glimpse", glimpse_here)
    return DataDir.at(tmp_path / "data")


@pytest.fixture
def serve():
    sites = []

    def start(routes, **options):
        sites.append(Site(routes, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()

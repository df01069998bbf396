"""Every name here resolves to a loopback server of the test's own, whatever the guard does."""

import asyncio

import pytest

from extract.authorities import Authority
from extract.run.reporting import Reporter
from extract.scrape.net.failure import FetchFailure
from extract.scrape.net.guard import Guard, is_public
from extract.scrape.run import Order, crawl_sites
from extract.scrape.urls import clean_url
from tests.support.loopback import (
    ARAD,
    LAST,
    NOW,
    QUICK,
    crawl,
    html,
    ledger,
    plain_site,
    redirect,
    summary,
)

PRIVATE = """
127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 192.0.0.9 224.0.0.1
:: ::1 fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::
"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_told_in_every_form(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["147.237.1.1", "2a00:1::1", "::ffff:147.237.1.1"])
def test_public_addresses_pass(address):
    assert is_public(address)


def test_one_private_address_among_a_names_public_ones_refuses_it():
    async def resolver(_):
        return ["147.237.1.1", "10.0.0.1"]

    with pytest.raises(FetchFailure, match="private"):
        asyncio.run(Guard(resolver).addresses("http://town.test/", ()))


@pytest.mark.parametrize("link", ["file:///a.pdf", "ftp://town.test/a", "data:,a", "http://[x/"])
def test_only_web_addresses_are_links(link):
    assert clean_url(link, "http://town.test/") is None


def loopback_guard(lookups=None):
    async def resolver(host):
        (lookups if lookups is not None else []).append(host)
        return ["127.0.0.1"]

    return Guard(resolver)


@pytest.mark.parametrize("way", ["link", "name", "redirect", "refresh", "robots", "sitemap"])
def test_a_site_cannot_lead_to_a_private_address_that_the_user_did_not_name(data, serve, way):
    inner = serve({"*": ledger(NOW)})
    secret, label = f"{inner.url}/secret.csv", f"תקציב {NOW}"
    refresh = html("", head=f'<meta http-equiv="refresh" content="0;url={secret}">')
    routes = {
        "link": plain_site((secret, label)),
        "name": plain_site((f"http://files.test:{inner.server_port}/secret.csv", label)),
        "redirect": plain_site(("/n.csv", label), files={"/n.csv": redirect(secret)}),
        "refresh": plain_site(("/n", label), files={"/n": refresh}),
        "robots": plain_site(files={"/robots.txt": redirect(secret)}),
        "sitemap": plain_site(files={"/robots.txt": f"Sitemap: {secret}".encode()}),
    }
    record = crawl(data, serve(routes[way]), guard=loopback_guard())
    assert inner.hits == [] and NOW not in record.years_found()
    assert way == "sitemap" or "is a private address" in record.crawl.reason


def test_a_site_from_the_seed_is_not_trusted_as_a_named_one_is(data, serve, monkeypatch):
    site, lookups = serve(plain_site()), []
    url = f"http://town.test:{site.server_port}/"
    seed = {ARAD: Authority(ARAD, "ערד", "Arad", website=url)}
    monkeypatch.setattr("extract.scrape.sites.authorities", lambda: seed)
    record = crawl_sites(data, Order((ARAD,), limits=QUICK), Reporter(), loopback_guard())[ARAD]
    assert (summary(record), record.crawl.site.source) == (("blocked", [], []), "seed")
    assert site.hits == []

    assert summary(crawl(data, url, guard=loopback_guard(lookups))) == ("read", [LAST], [NOW])
    # One look-up, so the name cannot change its address between the check and the request.
    assert lookups == ["town.test"]
    assert {hit.headers["Host"] for hit in site.hits} == {f"town.test:{site.server_port}"}


def test_a_public_file_host_is_followed_and_another_authoritys_site_is_not(
    data, serve, monkeypatch
):
    monkeypatch.setattr("extract.scrape.net.guard.is_public", lambda _: True)
    host, neighbour = serve({"/n.csv": ledger(NOW)}), serve({"*": ledger(2015)})
    links = (f"{host.url}/n.csv", f"תקציב {NOW}"), (f"{neighbour.url}/n.csv", "תקציב 2015")
    data.root.mkdir()
    data.sites.write_text(f"4000,{neighbour.url}")
    assert summary(crawl(data, serve(plain_site(*links)))) == ("read", [LAST, NOW], [])
    assert neighbour.hits == []

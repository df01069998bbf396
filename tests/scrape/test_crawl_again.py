"""Crawling again: after a kill, and after the site has changed."""

import fcntl
import json
import subprocess
import sys
import threading
from datetime import timedelta

import pytest

from extract.errors import UserError
from extract.intake.admit import Intake
from extract.intake.catalog import load_catalog
from extract.intake.inputs import Inputs
from extract.run.reporting import Reporter
from extract.scrape.landing import land_crawls
from extract.scrape.run import Order, crawl_sites
from extract.scrape.settings import Limits
from tests.support.loopback import (
    ARAD,
    LAST,
    NOW,
    Reply,
    crawl,
    html,
    ledger,
    plain_site,
    redirect,
    summary,
)

DATE = "Wed, 01 Jan 2025 00:00:00 GMT"


def taken_in(data):
    """The contents that a build would read."""
    catalog = load_catalog(data)
    assert Intake(data, catalog, Reporter()).take_in(Inputs()) == []
    catalog.store(data)
    return [(data.root / each.raw_path).read_bytes() for each in catalog.documents]


def kept(data):
    return {path.read_bytes() for path in data.downloads.rglob("*.*")}


def dated(body):
    def answer(request):
        if request.headers["If-Modified-Since"] == DATE:
            return Reply(status=304)
        return Reply(body, headers={"Last-Modified": DATE}, has_etag=False)

    return answer


@pytest.mark.parametrize("reply", [dated(ledger(LAST)), Reply(ledger(LAST), has_etag=False)])
def test_without_an_etag_a_date_or_a_length_spares_the_download(data, serve, reply):
    site = serve(plain_site(files={"/last.csv": reply}))
    assert crawl(data, site).crawl.new_files == 1
    site.hits.clear()
    assert summary(crawl(data, site)) == ("read", [LAST], [NOW])
    assert "/last.csv" in site.asked() and site.downloads() == []


def test_a_length_alone_is_not_trusted_for_ever(data, serve, monkeypatch):
    site = serve(plain_site(files={"/last.csv": Reply(ledger(LAST), has_etag=False)}))
    crawl(data, site)
    site.routes["/last.csv"].body = ledger(LAST, 200_000)
    monkeypatch.setattr("extract.scrape.visit.LENGTH_IS_TRUSTED_FOR", timedelta(0))
    assert crawl(data, site).crawl.new_files == 1


def test_a_date_does_not_vouch_for_another_file_behind_a_redirect(data, serve):
    files = {
        "/1": dated(ledger(LAST)),
        "/2": dated(ledger(LAST, 7000)),
        "/last.csv": redirect("/1"),
    }
    site = serve(plain_site(files=files))
    crawl(data, site)
    site.routes["/last.csv"] = redirect("/2")
    assert crawl(data, site).crawl.new_files == 1


def test_a_changed_file_replaces_the_old_one_whose_copy_is_kept(data, serve):
    site = serve(plain_site())
    first, second = ledger(LAST), ledger(LAST, 250_000)
    for content in (first, second, first):
        site.routes["/last.csv"] = content
        crawl(data, site)
        assert taken_in(data) == [content]
    assert kept(data) == {first, second}


@pytest.mark.parametrize(
    "change",
    [
        {"/last.csv": Reply(status=404)},
        {"/last.csv": html("אופס")},
        {"/last.csv": b"%PDF-1.4 damaged"},
        {"/last.csv": ledger(LAST, title="פרוטוקול")},
        {"/budget": html("", "תקציב")},
    ],
)
def test_a_budget_outlasts_its_file_going_or_turning_bad(data, serve, change):
    site = serve(plain_site())
    crawl(data, site)
    site.routes |= change
    record = crawl(data, site)
    assert record.years_found() == [LAST] and LAST not in record.not_found
    assert record.files[0].is_gone
    assert taken_in(data) == [ledger(LAST)]


def test_one_content_at_two_addresses_is_listed_once(data, serve):
    crawl(
        data, serve(plain_site(("/copy.csv", f"תקציב {LAST}"), files={"/copy.csv": ledger(LAST)}))
    )
    assert len(json.loads(data.level1_manifest.read_text())) == 1


def test_a_lost_copy_is_fetched_again(data, serve):
    site = serve(plain_site())
    (data.root / crawl(data, site).files[0].path).unlink()
    crawl(data, site)
    assert kept(data) == {ledger(LAST)}


def test_a_removed_budget_comes_back_neither_built_nor_pending(data, serve):
    site = serve(plain_site())
    crawl(data, site)
    taken_in(data)
    catalog = load_catalog(data)
    catalog.remove(data, catalog.documents[0])
    catalog.store(data)
    crawl(data, site)
    assert taken_in(data) == []
    assert [row["status"] for row in land_crawls(data)[ARAD]] == ["not_found"]


def test_a_users_own_manifest_records_stay_and_a_broken_manifest_is_refused(data, serve):
    site, own = serve(plain_site()), {"muni_id": 4000, "source": {"kind": "local", "value": "a"}}
    data.root.mkdir()
    data.level1_manifest.write_text("[{")
    with pytest.raises(UserError, match="not valid JSON"):
        crawl(data, site)
    assert site.hits == [] and data.level1_manifest.read_text() == "[{"
    data.level1_manifest.write_text(json.dumps([own]))
    crawl(data, site)
    crawl(data, site)
    mine, found = json.loads(data.level1_manifest.read_text())
    assert mine == own and found["source_url"] == f"{site.url}/last.csv"


def test_two_crawls_do_not_share_a_directory(data, serve):
    data.crawls.mkdir(parents=True)
    with (
        (data.crawls / ".lock").open("w") as lock,
        pytest.raises(UserError, match="Another scrape"),
    ):
        fcntl.flock(lock, fcntl.LOCK_EX)
        crawl(data, serve({}))


def test_a_killed_crawl_resumes_where_it_stopped(data, serve):
    reached = threading.Event()

    def stall(request):
        request.start(200, {"Content-Length": 5000})
        request.wfile.write(b"half")
        reached.set()
        request.server.closing.wait()

    site = serve(plain_site(("/new.csv", f"תקציב {NOW}"), files={"/new.csv": stall}))
    options = [f"--muni={ARAD}", f"--site={site.url}", "--delay=0", f"--data-dir={data.root}"]
    with subprocess.Popen([sys.executable, "-m", "munibudget", "scrape", *options]) as process:
        was_reached = reached.wait(120)
        process.kill()
    assert was_reached and kept(data) == {ledger(LAST)}

    site.routes["/new.csv"] = ledger(NOW)
    site.hits.clear()
    order = Order((ARAD,), site.url, limits=Limits(delay_seconds=0.0))
    assert summary(crawl_sites(data, order, Reporter())[ARAD]) == ("read", [LAST, NOW], [])
    assert site.asked() == ["/robots.txt", "/new.csv", "/sitemap.xml"]
    assert taken_in(data) == [ledger(LAST), ledger(NOW)]

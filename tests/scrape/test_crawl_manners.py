"""How the crawler asks: robots.txt, its name, its rate, retries and limits."""

import asyncio
import gzip
import time

import pytest

from tests.support.loopback import (
    LAST,
    NOW,
    Reply,
    crawl,
    html,
    items,
    ledger,
    link,
    plain_site,
    summary,
)

NEW = ("/new.csv", f"תקציב {NOW}")


def test_it_names_itself_and_asks_nothing_that_robots_forbids(data, serve, monkeypatch):
    monkeypatch.setenv("MUNIBUDGET_CONTACT", "budgets@example.org")
    robots = b"User-agent: munibudget\nDisallow: /new\n\nUser-agent: *\nAllow: /"
    site = serve(plain_site(NEW, files={"/robots.txt": robots, "/new.csv": ledger(NOW)}))
    assert summary(crawl(data, site)) == ("blocked", [LAST], [])
    assert site.asked()[0] == "/robots.txt" and "/new.csv" not in site.asked()
    (agent,) = {hit.headers["User-Agent"] for hit in site.hits}
    assert agent.startswith("munibudget/") and "budgets@example.org" in agent


@pytest.mark.parametrize(
    ("robots", "outcome"),
    [
        (Reply(status=500), "unreachable"),
        (Reply(status=429), "blocked"),
        (b"User-agent: *\nCrawl-delay: 9999", "blocked"),
    ],
)
def test_a_robots_file_that_fails_or_asks_too_much_stops_the_crawl(data, serve, robots, outcome):
    site = serve(plain_site(files={"/robots.txt": robots}))
    assert summary(crawl(data, site)) == (outcome, [], [])
    assert set(site.asked()) == {"/robots.txt"}


@pytest.mark.parametrize(("delay", "robots"), [(0.2, b""), (0, b"User-agent: *\nCrawl-delay: 0.2")])
def test_requests_to_a_host_are_spaced(data, serve, delay, robots):
    site = serve(plain_site(files={"/robots.txt": robots}))
    started = time.monotonic()
    crawl(data, site, delay_seconds=delay)
    # A lower bound, which no slow machine can break.
    assert time.monotonic() - started >= 0.2 * (len(site.hits) - 2) >= 0.6


def test_retries_wait_longer_each_time_or_as_the_server_asks(data, serve, monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def note(seconds, *rest):
        waits.append(seconds)
        await sleep(0)

    monkeypatch.setattr("extract.scrape.net.middlewares.sleep", note)
    busy = Reply(status=429, headers={"Retry-After": 77})
    replies = iter([Reply(status=503), Reply(status=502), busy, ledger(LAST)])
    site = serve(plain_site(files={"/last.csv": lambda _: next(replies)}))
    assert summary(crawl(data, site, retries=3, backoff_seconds=2)) == ("read", [LAST], [NOW])
    assert waits == [2, 4, 77]


def dripping(request):
    request.start(200, {})
    while not request.server.closing.wait(0.05):
        request.wfile.write(b"x")


def endless(request):
    request.start(200, {})
    while True:
        request.wfile.write(b"x" * 65_536)


def broken_off(request):
    request.start(200, {"Content-Length": 5000})
    request.wfile.write(ledger(NOW))


def silent(request):
    request.server.closing.wait()


BOMB = Reply(gzip.compress(b"0" * 5_000_000), headers={"Content-Encoding": "gzip"})


@pytest.mark.parametrize(
    ("reply", "limits", "outcome", "words"),
    [
        (dripping, {"answer_seconds": 2}, "cut_short", "more than 2 seconds"),
        (silent, {"silence_seconds": 2, "retries": 0}, "unreachable", "silent"),
        (endless, {}, "cut_short", "larger than"),
        (BOMB, {}, "cut_short", "size limit"),
        (broken_off, {}, "unreachable", "connection failed"),
        (Reply(status=500), {}, "unreachable", "500"),
        (html("Verify you are human", "Just a moment"), {}, "blocked", "block page"),
    ],
)
def test_a_download_that_fails_keeps_nothing_and_makes_no_not_found(
    data, serve, reply, limits, outcome, words
):
    record = crawl(data, serve(plain_site(NEW, files={"/new.csv": reply})), **limits)
    assert summary(record) == (outcome, [LAST], [])
    assert "/new.csv" in record.crawl.reason and words in record.crawl.reason
    assert len(list(data.downloads.rglob("*.*"))) == 1


@pytest.mark.parametrize("limit", [{"pages": 1}, {"files": 1}, {"depth": 1}, {"site_bytes": 200}])
def test_a_limit_that_leaves_a_budget_link_unread_cuts_the_crawl_short(data, serve, limit):
    site = serve(plain_site(NEW, files={"/new.csv": ledger(NOW)}))
    record = crawl(data, site, **limit)
    assert (record.crawl.outcome, record.not_found) == ("cut_short", {})
    assert "/new.csv" not in site.asked()


def test_the_most_promising_link_goes_first_and_idle_ones_are_left(data, serve):
    noise = [(f"/{name}", "חוגים") for name in "abcdefghij"]
    first = html(items(*noise, ("/about", "אודות"), ("/money", "גזברות")))
    site = serve(plain_site(files={"/": first, "/money": html(link("/budget", "תקציב"))}))
    assert summary(crawl(data, site)) == ("read", [LAST], [NOW])
    assert site.asked() == ["/robots.txt", "/", "/money", "/budget", "/last.csv", "/sitemap.xml"]


def test_a_site_that_keeps_refusing_is_left_alone(data, serve):
    links = [(f"/{year}.pdf", f"תקציב {year}") for year in range(2005, 2020)]
    site = serve(plain_site(*links, files={"*": Reply(status=403)}))
    assert crawl(data, site).crawl.outcome == "blocked"
    assert sum(path.endswith(".pdf") for path in site.asked()) == 5


def test_a_site_that_is_down_or_has_no_name_is_unreachable(data, serve):
    site = serve({"*": lambda _: None})
    assert summary(crawl(data, site)) == ("unreachable", [], [])
    assert "was not found" in crawl(data, "http://nowhere.test/").crawl.reason

"""`not_found` needs a budget page that was read to its end, and nothing on it in doubt."""

import json
import os
import shutil

import pytest

from extract.intake.admit import Intake
from extract.intake.catalog import Catalog
from extract.intake.inputs import Inputs
from extract.run.reporting import Reporter
from munibudget.scrape import print_crawls
from tests.support.loopback import (
    ARAD,
    LAST,
    NOW,
    OLD,
    Reply,
    crawl,
    html,
    items,
    ledger,
    link,
    plain_site,
    summary,
)
from tests.support.loopback import redirect as moved

ZIP = b"PK\x05\x06" + bytes(18)
TABLE = "".join(f"<tr><td>11110001{n:02}</td><td>ארנונה</td><td>1,000</td></tr>" for n in range(20))
FIGURES = f"<table><tr><th>חשבון</th><th>שם</th><th>תקציב {NOW}</th></tr>{TABLE}</table>"


def offering(path, reply, text=f"תקציב {NOW}"):
    return plain_site((path, text), files={path: reply})


IN_DOUBT = {
    "a dead link": offering("/n.pdf", Reply(status=404)),
    "a dead link with no year": offering("/n.pdf", Reply(status=404), "ספר התקציב"),
    "a file sent to the first page": offering("/n.pdf", moved("/")),
    "a page sent to the first page": offering("/n", moved("/")),
    "an error page with status 200": offering("/n", html("", "הדף לא נמצא")),
    "a login page": offering("/n", html("<form><input></form>", "כניסה")),
    "an archive": offering("/n.zip", ZIP),
    "a damaged file": offering("/n.pdf", b"%PDF-1.4 nothing more"),
    "minutes linked as the budget": offering("/n.csv", ledger(NOW, title="פרוטוקול")),
    "a link for two years": offering("/n.csv", ledger(LAST), f"תקציב {LAST}-{NOW}"),
    "a year in a menu of options": plain_site(extra=f"<select><option>{NOW}</option></select>"),
    "a postback link": plain_site(extra=link("javascript:post(1)", f"תקציב {NOW}")),
    "a dead upload whose name ends like a year": offering(
        "/1767518831.2019.pdf", Reply(status=404), "ספר התקציב"
    ),
    "a button for more": plain_site(extra="<button>טען עוד</button>"),
    "a frame that is refused": plain_site(
        extra='<iframe src="/list"></iframe>', files={"/list": Reply(status=403)}
    ),
    "an archive page that fails": offering("/more", Reply(status=500), "ארכיון"),
}


@pytest.mark.parametrize("case", IN_DOUBT)
def test_a_year_in_doubt_gets_no_row(data, serve, case):
    assert summary(crawl(data, serve(IN_DOUBT[case])))[1:] == ([LAST], [])


BESIDE_THE_POINT = {
    "a video and a sharing button": plain_site(
        ("https://www.facebook.com/sharer?u=budget", "שתפו את התקציב"),
        extra='<iframe src="https://www.youtube.com/embed/1"></iframe>',
    ),
    "a dead link of another year": offering("/n.pdf", Reply(status=404), f"תקציב {OLD}"),
    "an execution report that fails": offering("/n.pdf", Reply(status=500), f"דוח רבעוני {NOW}"),
    "another page that is forbidden": offering("/n", Reply(status=403), "פרסומים"),
    "minutes under a bare label": offering("/n.csv", ledger(NOW, title="פרוטוקול"), "קובץ"),
    "a list of suppliers": offering(
        "/n.csv", "שם הספק,מספר,סכום\nכהן,512345678,9000\nלוי,513456789,8000".encode(), NOW
    ),
    "a first page that refreshes": plain_site(
        files={
            "/": html("", head='<meta http-equiv="Refresh" content="0; URL=/he">'),
            "/he": html(link("/budget", "תקציב")),
        }
    ),
}


@pytest.mark.parametrize("case", BESIDE_THE_POINT)
def test_what_cannot_hide_the_year_does_not_forbid_not_found(data, serve, case):
    assert summary(crawl(data, serve(BESIDE_THE_POINT[case]))) == ("read", [LAST], [NOW])


FOUND = {
    "a web page named .xls": offering("/n.xls", FIGURES.encode()),
    "a table on a page": offering("/n", html(FIGURES)),
    "a viewer's frame": plain_site(
        ("/view/n.pdf", f"תקציב {NOW}"),
        files={"/view/n.pdf": html('<embed src="/raw/7.csv">'), "/raw/7.csv": ledger(NOW)},
    ),
    "a year's tab in a menu": plain_site(
        extra=f"<nav>{link('/tab', NOW)}</nav>",
        files={"/tab": html(link("/n.csv", "קובץ")), "/n.csv": ledger(NOW)},
    ),
    "an address with no extension under a year": plain_site(
        extra=f"<h3>{NOW}</h3>{link('/x/7', 'חלק ראשון')}", files={"/x/7": ledger(NOW)}
    ),
    "PDF.js": plain_site(
        ("/js/viewer.html?file=%2Fn.csv", f"תקציב {NOW}"), files={"/n.csv": ledger(NOW)}
    ),
    "a year only inside the file": offering("/uploads/2019/12/n.csv", ledger(NOW), "ספר התקציב"),
    "an upload whose name ends like a year": offering(
        "/1767518831.2019.csv", ledger(NOW), "ספר התקציב"
    ),
    "a flip-book that names its file": plain_site(
        extra=f'<h3>{NOW}</h3><div class="_df_book" source="/n.csv"></div><a href="/">בית</a>',
        files={"/n.csv": ledger(NOW)},
    ),
    "a name only in the server's header": offering(
        "/get?id=1",
        Reply(
            b"a,b,c\n1111,2222,3333\n4444,5555,6666",
            headers={
                "Content-Disposition": 'attachment; filename="?.csv"; '
                f"filename*=UTF-8''budget%20{NOW}.csv"
            },
        ),
        "להורדה",
    ),
}


@pytest.mark.parametrize("case", FOUND)
def test_a_budget_is_found_in(data, serve, case):
    assert summary(crawl(data, serve(FOUND[case]))) == ("read", [LAST, NOW], [])


FLIP_BOOK = "https://online.fliphtml5.com/abcde/fghi/"
FLIP_BOOKS = {
    "a link": (plain_site((FLIP_BOOK, f"תקציב {NOW}")), NOW),
    "a link with no year": (plain_site((FLIP_BOOK, "ספר התקציב הדיגיטלי")), None),
    "a bare link": (plain_site(extra=f"<h3>{NOW}</h3>{link(FLIP_BOOK, 'לדפדוף')}"), NOW),
    "a frame": (plain_site(extra='<iframe src="https://e.issuu.com/embed.html?d=1">'), None),
    "the site's own": (offering("/book/", html("<script>var bookConfig = {}</script>")), NOW),
}


@pytest.mark.parametrize("case", FLIP_BOOKS)
def test_a_flip_book_is_found_but_not_downloadable(data, serve, case, capsys):
    routes, year = FLIP_BOOKS[case]
    record = crawl(data, serve(routes))
    assert summary(record) == ("read", [LAST], [])
    (report,) = json.loads(data.crawl_report.read_bytes())["authorities"]
    assert [each["fiscal_year"] for each in report["not_downloadable"]] == [year]
    print_crawls(data.root, {ARAD: record})
    assert "found but is not downloadable" in capsys.readouterr().out


def test_a_drive_link_that_robots_forbid_is_left_for_the_user_to_name(
    data, serve, monkeypatch, capsys
):
    named = {
        "Content-Disposition": f'attachment; filename="תקציב {NOW}.csv"'.encode().decode("latin-1")
    }
    drive = serve(
        {
            "/robots.txt": b"User-agent: *\nDisallow: /",
            "/download?*": Reply(ledger(NOW), headers=named),
        }
    )
    monkeypatch.setenv("MUNIBUDGET_DRIVE_URL", drive.url)
    shared = "https://drive.google.com/file/d/1AbCdEfGhIjKlMn/view?usp=sharing"
    record = crawl(data, serve(plain_site((shared, f"תקציב {NOW}"))))
    assert summary(record) == ("blocked", [LAST], []) and drive.asked() == ["/robots.txt"]
    print_crawls(data.root, {ARAD: record})
    assert f"munibudget build '{shared}' --muni {ARAD} --year {NOW}\n" in capsys.readouterr().out

    catalog = Catalog()
    Intake(data, catalog, Reporter()).take_in(Inputs((shared,), muni_id=ARAD, year=NOW))
    (document,) = catalog.documents
    assert (document.filename, document.source_url) == (f"תקציב {NOW}.csv", shared)
    assert (data.root / document.raw_path).read_bytes() == ledger(NOW)


FEEDS = {
    "RSS": "<rss><channel><item><title>תקציב</title><link>{}</link></item></channel></rss>",
    "Atom": '<feed xmlns="http://www.w3.org/2005/Atom">'
    '<entry><title>תקציב</title><link href="{}"/></entry></feed>',
}


@pytest.mark.parametrize("feed", FEEDS)
def test_a_feed_serves_as_a_sitemap(data, serve, feed):
    site = serve(plain_site(files={"/": html("ברוכים הבאים"), "/robots.txt": b"Sitemap: /feed"}))
    site.routes["/p/7"] = site.routes["/budget"]
    site.routes["/feed"] = FEEDS[feed].format(f"{site.url}/p/7").encode()
    assert summary(crawl(data, site)) == ("read", [LAST], [NOW])
    (record,) = json.loads(data.level1_manifest.read_bytes())
    evidence = [record[name] for name in ("link_text", "link_heading", "remote_name", "year_basis")]
    assert evidence == [f"תקציב {LAST}", "תקציב", "last.csv", "link"]


def test_named_years_are_the_only_ones_fetched_or_settled(data, serve):
    site = serve(plain_site())
    assert summary(crawl(data, site, years=(2015,))) == ("read", [], [2015])
    assert "/last.csv" not in site.asked()


def test_the_site_may_be_the_file_itself(data, serve):
    site = serve(plain_site())
    assert summary(crawl(data, f"{site.url}/last.csv")) == ("no_budget_page", [LAST], [])


def test_not_found_goes_once_the_page_offers_the_year_even_if_the_file_fails(data, serve):
    site = serve(plain_site())
    assert summary(crawl(data, site)) == ("read", [LAST], [NOW])
    site.routes = offering("/n.pdf", Reply(status=403))
    assert summary(crawl(data, site)) == ("blocked", [LAST], [])


@pytest.fixture
def chromium():
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install chromium.")


def test_a_browser_finds_what_scripts_list_and_reaches_no_other_address(data, serve, chromium):
    other = serve({"*": b"secret"})
    script = f"""
        new Image().src = '{other.url}/image';
        new WebSocket('{other.url.replace("http", "ws")}/socket');
        document.body.appendChild(document.createElement('script')).src = '{other.url}/script';
        fetch('/api', {{method: 'POST'}}).then(answer => answer.text())
            .then(text => document.getElementById('list').innerHTML = text);
    """
    page = html('<div id="list"></div><script src="/app.js"></script>', "תקציב")
    listed = items(("/last.csv", f"תקציב {LAST}")).encode()
    site = serve(plain_site(files={"/budget": page, "/app.js": script.encode(), "/api": listed}))
    assert summary(crawl(data, site)) == ("needs_browser", [], [])
    assert summary(crawl(data, site, browser=True)) == ("read", [LAST], [NOW])
    assert other.hits == []

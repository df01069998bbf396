"""Sites that differ as real ones do. Each takes `file(year)`, which gives a budget's bytes."""

import gzip
from dataclasses import dataclass, field
from urllib.parse import quote

from tests.support.loopback import LAST, NOW, OLD, Reply, html, items, ledger, link, redirect

SHAPES = {}
DRIVE_FILE, DRIVE_FOLDER = "1AbCdEfGhIjKlMn", "1FoLdErFoLdEr00"


@dataclass
class Shape:
    routes: dict
    outcome: str = "read"
    # The address that each year's budget is published at.
    found: dict = field(default_factory=dict)
    not_found: list = field(default_factory=list)
    # What Google Drive's stand-in serves.
    drive: dict = field(default_factory=dict)


def shape(function):
    SHAPES[function.__name__] = function
    return function


def listing(*links, extra="", files):
    page = html(items(*links) + extra, "תקציב העירייה")
    return {"/": html(link("/budget", "תקציב")), "/budget": page, **files}


@shape
def budgets_among_other_documents(file):
    decoys = ["פרוטוקול אישור תקציב", "מכרז ליועץ תקציב", "צו ארנונה", "דוח כספי מבוקר"]
    routes = {
        "/": html(f"<nav>{items(('/news', 'חדשות'), ('/finance', 'אגף הגזברות'))}</nav>"),
        "/finance": html(link("/budget", "תקציב ודוחות כספיים")),
        "/budget": html(
            items(
                ("/a.xlsx", f"ספר התקציב {OLD}"),
                ("/b.xlsx", f"תקציב {LAST}"),
                ("/q.csv", f"דוח ביצוע רבעון 1 {NOW}"),
                ("/t.csv", f"תקציב פיתוח {NOW}"),
                *((f"/{n}.pdf", f"{text} {NOW}") for n, text in enumerate(decoys)),
            ),
            "תקציב ודוחות כספיים",
        ),
        "/a.xlsx": file(OLD),
        "/b.xlsx": file(LAST),
        "/q.csv": ledger(NOW, title="דוח ביצוע"),
        "/t.csv": ledger(NOW, title="תקציב פיתוח"),
    }
    return Shape(routes, found={OLD: "/a.xlsx", LAST: "/b.xlsx"}, not_found=[NOW])


@shape
def windows_1255_with_base_and_frames(file):
    query = quote("תקציב", encoding="cp1255")
    base = '<base href="/docs/">'
    routes = {
        "/": b'<html><frameset><frame src="menu.asp"><frame src="main.asp"></frameset></html>',
        "/main.asp": html("ברוכים הבאים", encoding="cp1255"),
        "/menu.asp": html(link("page.asp?name=תקציב", "תקציב המועצה"), encoding="cp1255"),
        f"/page.asp?name={query}": html(
            link("files\\b.xls", f"תקציב {NOW}"), "תקציב", base, "cp1255"
        ),
        "/docs/files/b.xls": file(NOW),
    }
    return Shape(routes, found={NOW: "/docs/files/b.xls"})


@shape
def cookie_redirect(file):
    def gate(reply):
        def answer(request):
            if request.headers["Cookie"] == "seen=1":
                return reply
            return redirect(request.path, **{"Set-Cookie": "seen=1; Path=/"})

        return answer

    routes = listing(("/b.xlsx", f"תקציב {NOW}"), files={"/b.xlsx": file(NOW)})
    return Shape({path: gate(reply) for path, reply in routes.items()}, found={NOW: "/b.xlsx"})


@shape
def year_folders_and_links_without_extension(file):
    name = {"Content-Disposition": "attachment; filename=../../../escape.xlsx"}
    files = {
        "/folder?id=1": html(link("/getfile?id=7", "להורדה")),
        "/folder?id=2": html(link("/getfile?id=8", "ספר התקציב")),
        "/getfile?id=7": Reply(file(OLD), headers=name),
        "/getfile?id=8": Reply(file(NOW), headers={"Content-Type": "text/html"}),
    }
    routes = listing(("/folder?id=1", OLD), ("/folder?id=2", NOW), files=files)
    return Shape(routes, found={OLD: "/getfile?id=7", NOW: "/getfile?id=8"}, not_found=[LAST])


@shape
def bare_years_under_headings(file):
    page = (
        f"<h2>דוחות כספיים</h2>{items(('/f1.xlsx', NOW))}"
        f"<h2>תקציב רגיל</h2>{items(('/f2.xlsx', LAST))}"
        f"<h2>צווי ארנונה</h2>{items(('/f3.xlsx', NOW))}"
    )
    routes = {"/": html(link("/open", "שקיפות")), "/open": html(page, "שקיפות")}
    routes |= {"/f1.xlsx": file(NOW), "/f2.xlsx": file(LAST), "/f3.xlsx": file(NOW)}
    return Shape(routes, found={LAST: "/f2.xlsx"}, not_found=[NOW])


@shape
def arabic(file):
    links = items(("/m.xlsx", f"ميزانية عام {LAST}"), ("/p.pdf", f"محضر جلسة الميزانية {NOW}"))
    routes = {
        "/": html(link("/1", "أخبار") + link("/2", "قسم المالية"), "المجلس المحلي"),
        "/2": html(link("/3", "الميزانية"), "قسم المالية"),
        "/3": html(links, "الميزانية"),
        "/m.xlsx": file(LAST),
    }
    return Shape(routes, found={LAST: "/m.xlsx"}, not_found=[NOW])


@shape
def english_page_only_in_the_sitemap(file):
    def sitemap(request, tag, path):
        address = f"<x><loc>{request.server.url}{path}</loc></x>"
        return f'<{tag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{address}</{tag}>'

    routes = {
        "/": html("Welcome", "Town"),
        "/robots.txt": lambda request: f"Sitemap: {request.server.url}/index.xml".encode(),
        "/index.xml": lambda request: sitemap(request, "sitemapindex", "/pages.xml.gz").encode(),
        "/pages.xml.gz": lambda request: gzip.compress(
            sitemap(request, "urlset", "/en/budget").encode(), mtime=0
        ),
        "/en/budget": html(link("b.xlsx", f"Annual budget {NOW}"), "Budget"),
        "/en/b.xlsx": file(NOW),
    }
    return Shape(routes, found={NOW: "/en/b.xlsx"})


@shape
def shared_on_drive(file):
    shared = f"https://drive.google.com/file/d/{DRIVE_FILE}/view?usp=sharing"
    inner = f"https://drive.google.com/file/d/{DRIVE_FILE}2/view"
    folder = f"https://drive.google.com/drive/folders/{DRIVE_FOLDER}"
    drive = {
        f"/download?id={DRIVE_FILE}&export=download&confirm=t": file(NOW),
        f"/download?id={DRIVE_FILE}2&export=download&confirm=t": file(LAST),
        f"/embeddedfolderview?id={DRIVE_FOLDER}": html(link(inner, f"{LAST}.xlsx"), "Drive"),
    }
    routes = listing((shared, f"תקציב {NOW}"), (folder, "שנים קודמות"), files={})
    return Shape(routes, found={LAST: inner, NOW: shared}, drive=drive)


@shape
def list_of_many_pages(file):
    routes = {"/": html(link("/list/0", "תקציב")), "/b.xlsx": file(LAST)}
    for number in range(9):
        links = [(f"/{number}.csv", f"דוח רבעוני {NOW}"), (f"/list/{number + 1}", "הבא")]
        routes[f"/list/{number}"] = html(items(*links), "תקציב")
    routes["/list/9"] = html(link("/b.xlsx", f"תקציב {LAST}"), "תקציב")
    return Shape(routes, found={LAST: "/b.xlsx"}, not_found=[NOW])


def _calendar(request):
    month = int(request.path.partition("=")[2])
    return html(items((f"?month={month + 1}", "הבא"), (f"?month={month - 1}", "<")), "אירועים")


@shape
def endless_calendar_beside_the_budget(file):
    links = ("/b.xlsx", f"תקציב {LAST}"), ("/calendar?month=1", "הבא")
    routes = listing(*links, files={"/b.xlsx": file(LAST), "/calendar?*": _calendar})
    return Shape(routes, found={LAST: "/b.xlsx"}, not_found=[NOW])


@shape
def endless_calendar_alone(_):
    routes = {"/": html(link("/calendar?month=1", "אירועים")), "/calendar?*": _calendar}
    return Shape(routes, "cut_short")


@shape
def html_served_as_pdf(file):
    error = Reply(html("אופס").body, headers={"Content-Type": "application/pdf"})
    links = ("/a.xlsx", f"תקציב {OLD}"), ("/b.pdf", f"תקציב {LAST}")
    routes = listing(*links, files={"/a.xlsx": file(OLD), "/b.pdf": error})
    return Shape(routes, found={OLD: "/a.xlsx"}, not_found=[NOW])


@shape
def oversized_download(file):
    huge = Reply(b"%PDF-1.4", headers={"Content-Length": 10**12})
    links = ("/a.xlsx", f"תקציב {OLD}"), ("/b.pdf", f"תקציב {LAST}")
    routes = listing(*links, files={"/a.xlsx": file(OLD), "/b.pdf": huge})
    return Shape(routes, "cut_short", found={OLD: "/a.xlsx"})


@shape
def block_page_with_status_200(_):
    return Shape({"*": html("Your support ID is 123.", "Request Rejected")}, "blocked")


@shape
def budget_page_forbidden(_):
    return Shape({"/": html(link("/budget", "תקציב")), "/budget": Reply(status=403)}, "blocked")


@shape
def robots_forbid_the_files(file):
    files = {"/robots.txt": b"User-agent: *\nDisallow: /files", "/files/b.xlsx": file(LAST)}
    return Shape(listing(("/files/b.xlsx", f"תקציב {LAST}"), files=files), "blocked")


@shape
def redirect_loop(_):
    return Shape({"/": redirect("/a"), "/a": redirect("/")}, "unreachable")


@shape
def list_filled_by_a_script(_):
    page = html('<div id="list"></div>' + link("/", "דף הבית") + "<script>go()</script>", "תקציב")
    return Shape({"/": html(link("/budget", "תקציב")), "/budget": page}, "needs_browser")


@shape
def every_address_gives_the_first_page(_):
    return Shape({"*": html(link("/budget", "תקציב"))}, "no_budget_page")


@shape
def one_budget_in_a_news_item(file):
    headline = f"ראש העיר בירך את חברי הקואליציה על אישור תקציב {LAST}"
    routes = {
        "/": html(link("/item", headline)),
        "/item": html(f"<h1>{headline}</h1>" + link("/b.xlsx", "להורדה"), "חדשות"),
        "/b.xlsx": file(LAST),
    }
    return Shape(routes, "no_budget_page", found={LAST: "/b.xlsx"})


@shape
def empty_budget_page(_):
    return Shape(listing(files={}), not_found=[NOW])

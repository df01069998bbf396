"""A small generated dataset for the site's tests, and a real server for it."""

import csv
import io
import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import lxml.html

from extract.scrape.records import SiteRecord, record_path
from extract.store.data_dir import DataDir
from generator import Layout, budget_for, write_document, write_manifest
from munibudget.web.server import Site

YEAR = 2026
# Cities of one band of clusters and of sizes, whose budgets verify.
DIMONA, SDEROT, KARMIEL = PEERS = (2200, 1031, 1139)
MISREAD = 2400  # Their peer too.
SUMMARY_ONLY, HOSTILE, UNREADABLE, UNTRIED = 26, 28, 41, 5000
IN_DEFICIT, PENDING, NOT_FOUND = 6300, 8300, 9000
GIVATAYIM, RAMAT_GAN, HOLON = IN_DEFICIT, 8600, 6600
PUBLISHED_AT = "https://example.org/budget.csv"

WRITTEN_NAMES = (
    *(("Rishon LeZion", 8300), ("ראשל״צ", 8300), ("Beersheba", 9000), ("Petach Tikvah", 7900)),
    *(("עיריית חולון", 6600), ("Mate Yehuda Regional Council", 5526), ("מ.א. גזר", 5530)),
    *(("Yavneh", 2660), ("גבעתים", 6300), ("Kiryat Malachi", 1034)),
)

HOSTILE_STEM_WORDS = "תקציב #1 <b>&50%"
HOSTILE_LABELS = (
    "<script>document.title='owned'</script> זדוני",
    '"><img src=x onerror=document.title=1> זדוני',
    "=HYPERLINK(A1) זדוני",
    "{{ 7 * 7 }} {name} זדוני",
)


def build(data_dir, *arguments):
    command = [sys.executable, "-m", "munibudget", "build", "--data-dir", data_dir, *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def write_deficit(path):
    """Its totals are printed and unequal. It has an offset, a tiny line and a gap in its years."""
    income = [("1111000100", "ארנונה כללית", 500e6, 560e6), ("1312200920", "גני חובה", 60e6, 70e6)]
    expense = [
        ("1812200110", 'שכר גנ"י', 200e6, 260e6),
        ("1823000780", "ספריות", 10e6, 12e6),
        ("1822000780", "חוג לספרות", 1e6, 1e6),
        ("1712300750", "פינוי אשפה", 349e6, 386.99e6),
        ("1771000780", "תיירות", 0, 10_000),
        ("1999000980", "קיצוץ רוחבי", 0, -20e6),
    ]
    rows = [("חשבון", "שם", f"ביצוע {YEAR - 3}", f"תקציב {YEAR}")]
    for side, lines in (("הכנסות", income), ("הוצאות", expense)):
        total = ("", f'סה"כ {side}', *(sum(line[at] for line in lines) for at in (2, 3)))
        rows += [(*each[:2], *map(round, each[2:])) for each in (*lines, total)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    source = {"kind": "local", "value": str(path)}
    known = {"muni_id": IN_DEFICIT, "fiscal_year": YEAR, "source_url": PUBLISHED_AT}
    return known | {"budget_filename": path.name, "source": source}


def write_crawls(data):
    """One site's budget is downloaded and not built, and another site has none."""
    when = f"{YEAR}-01-01T00:00:00Z"
    found = {"url": PUBLISHED_AT, "remote_name": "budget.csv", "sha256": "0" * 64, "size": 1}
    found |= {"kind": "regular", "fiscal_year": YEAR, "downloaded_at": when, "compared_at": when}
    records = {
        PENDING: {"files": [found | {"validators": {}, "glimpse": {}}]},
        NOT_FOUND: {"not_found": {YEAR: {"page_url": PUBLISHED_AT, "checked_at": when}}},
    }
    data.crawls.mkdir(parents=True)
    for muni_id, record in records.items():
        record_path(data, muni_id).write_text(SiteRecord(**record).model_dump_json())


def build_dataset(folder):
    """Build into folder/data. Returns the generator's truth by authority and year."""
    ledger, form = Layout(), Layout(accounts="ministry_form", totals="running")
    plans = [
        (DIMONA, YEAR, Layout(file_format="pdf"), None),
        (DIMONA, YEAR - 1, ledger, None),
        (SDEROT, YEAR, ledger, None),
        (KARMIEL, YEAR, Layout(unit="thousands_in_title"), None),
        (MISREAD, YEAR, ledger, "changed_digit"),
        (SUMMARY_ONLY, YEAR, form, None),
    ]
    truth = {
        (muni_id, year): write_document(
            budget_for(layout, muni_id, muni_id, year, 60),
            layout,
            folder / str(muni_id) / f"budget_{year}",
            fault=fault,
        )
        for muni_id, year, layout, fault in plans
    }
    hostile = folder / "inbox" / f"{HOSTILE}_town" / str(YEAR) / f"{HOSTILE_STEM_WORDS}.csv"
    unreadable = folder / "inbox" / f"{UNREADABLE}_town" / str(YEAR) / "budget.pdf"
    for path in (hostile, unreadable):
        path.parent.mkdir(parents=True)
    unreadable.write_bytes(b"%PDF-1.4 cut short")
    with hostile.open("w", encoding="utf-8", newline="") as file:
        rows = [(f"181100075{n}", label, 25_000_000) for n, label in enumerate(HOSTILE_LABELS)]
        header, income = ("חשבון", "שם", f"תקציב {YEAR}"), ("1111000100", "ארנונה", 100_000_000)
        csv.writer(file).writerows([header, income, *rows])
    manifest = write_manifest(truth.values(), folder / "manifest.json")
    listed = [*json.loads(manifest.read_bytes()), write_deficit(folder / "deficit.csv")]
    manifest.write_text(json.dumps(listed))
    write_crawls(DataDir.at(folder / "data"))
    index = dict.fromkeys(range(2009, YEAR), 25) | {YEAR - 1: 50, YEAR: 100}
    prices = "".join(f"{year},{level}\n" for year, level in index.items())
    (folder / "data" / "cpi.csv").write_text(f"year,index\n{prices}")
    build(folder / "data", "--manifest", manifest, folder / "inbox")
    return truth


@contextmanager
def serving(data_dir, boundaries=None):
    site = Site(data_dir, "127.0.0.1", 0, boundaries)
    thread = threading.Thread(target=site.run)
    thread.start()
    try:
        yield site.url.removesuffix("/")
    finally:
        site.stop()
        thread.join()


def feature(muni_id, west, south, side=0.1):
    corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)]
    ring = [[west + x, south + y] for x, y in corners]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"CR_PNIM": f"{muni_id:04}"}, "geometry": geometry}


def page(client, address):
    response = client.get(address, follow_redirects=True)
    assert response.status_code == 200, address
    return lxml.html.fromstring(response.text)


def text_of(element):
    """Without the marks that keep words of two directions apart."""
    return " ".join(re.sub("[\u200e\u2066-\u2069]", "", element.text_content()).split())


def link_to(element, words):
    return next(link.get("href") for link in element.iter("a") if words in text_of(link))


def items(client, address):
    found = []
    while address:
        body = client.get(address).raise_for_status().json()
        found += body["items"]
        address = body["next"]
    assert len(found) == body["total"]
    return found


def csv_rows(client, address):
    file = client.get(address).raise_for_status().content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(file)))


def population(client, muni_id):
    return items(client, f"/api/authorities/{muni_id}/years?year={YEAR}")[0]["population"]

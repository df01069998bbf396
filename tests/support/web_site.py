"""A small generated dataset for the site's tests, and a real server for it."""

import csv
import subprocess
import sys
import threading
from contextlib import contextmanager

from generator import Layout, budget_for, write_document, write_manifest
from munibudget.web.server import Site

YEAR = 2026
# Cities of one band of clusters and of sizes, whose budgets verify.
DIMONA, SDEROT, KARMIEL = PEERS = (2200, 1031, 1139)
MISREAD = 2400  # Their peer too.
SUMMARY_ONLY, HOSTILE, UNREADABLE, UNTRIED = 26, 28, 41, 5000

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
    (folder / "data").mkdir()
    (folder / "data" / "cpi.csv").write_text(f"year,index\n{YEAR - 1},50\n{YEAR},100\n")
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

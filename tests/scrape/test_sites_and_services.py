"""Where sites come from, and the clients of CKAN and Wikidata against stand-ins."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

from extract.errors import UserError
from extract.run.reporting import Reporter
from extract.scrape.landing import land_crawls
from extract.scrape.listing import Listing
from extract.scrape.records import site_records
from extract.scrape.run import Order, crawl_sites
from extract.scrape.sites import known_sites, read_sites
from munibudget.authorities import refresh_authorities
from munibudget.cli import main
from tests.support.loopback import ARAD, QUICK, Reply, crawl, html, plain_site

ROWS = [
    (2560, "ערד", "עירייה"),
    ("26 ", "ראש-פינה", "עירייה"),
    (1, "הגליל העליון", "מועצה אזורית"),
    (5504, "מטה אשר", "מועצה אזורית"),
    (9876.0, "עיר חדשה", "מועצה מקומית"),
    (None, "ללא סמל", None),
]


def query_of(path):
    return dict(parse_qsl(urlsplit(path).query))


def datastore(rows, **claims):
    """Gives two rows a page whatever is asked, as a server with a low `rows_max` does."""

    def answer(request):
        offset = int(query_of(request.path)["offset"])
        names = ("LocalAuthorityCode", "LocalAuthorityName", "LocalAuthorityType")
        records = [dict(zip(names, row, strict=True)) for row in rows[offset : offset + 2]]
        result = {"records": records, "limit": 2, "total": len(rows)} | claims
        return json.dumps({"success": True, "result": result}).encode()

    return answer


@pytest.fixture
def ckan(serve, monkeypatch):
    server = serve({"/robots.txt": b"User-agent: *\nDisallow: /"})
    monkeypatch.setenv("MUNIBUDGET_CKAN_URL", f"{server.url}/api/3/action")
    return server


@pytest.mark.parametrize("claims", [{}, {"total": 1, "total_was_estimated": True}])
def test_the_list_is_read_page_by_page_and_only_its_news_are_landed(data, ckan, claims):
    ckan.routes["/api/3/action/datastore_search?*"] = datastore(ROWS, **claims)
    refresh_authorities(data.root, QUICK)
    listed = [each.muni_id for each in Listing.load(data.listing).authorities]
    assert listed == [26, 2560, 5501, 5504, 9876]
    assert [query_of(path)["offset"] for path in ckan.asked()][:3] == ["0", "2", "4"]
    types = {muni_id: row["authority_type"] for muni_id, (row,) in land_crawls(data).items()}
    assert types == {26: "city", 9876: "local council"}


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (datastore(ROWS, total=300), "6 of 300 rows"),
        (datastore([]), "no row has the columns"),
        (b'{"success": false, "error": {"message": "Not found"}}', "Not found"),
        (b'{"success": true, "result": {"records": [1], "total": 1}}', "not that of a CKAN"),
        (html("maintenance"), "not that of a CKAN"),
        (Reply(status=409), "409"),
    ],
)
def test_a_bad_answer_leaves_the_list_as_it_was(data, ckan, reply, words):
    ckan.routes["*"] = datastore(ROWS)
    refresh_authorities(data.root, QUICK)
    before = data.listing.read_bytes()
    ckan.routes["*"] = reply
    with pytest.raises(UserError, match=words):
        refresh_authorities(data.root, QUICK)
    assert data.listing.read_bytes() == before


def test_wikidata_is_asked_once_for_the_sites_that_nothing_else_names(data, serve, monkeypatch):
    monkeypatch.setattr("extract.scrape.sites.authorities", dict)
    pairs = [
        ("0026", "http://tourism.test/"),
        ("0026", "https://a-town-of-the-test.muni.il/he"),
        ("מא07", "http://region.test"),
        ("28", "https://www.facebook.com/town"),
        ("7", "http://a-village.test/"),
    ]
    rows = [{"code": {"value": code}, "site": {"value": site}} for code, site in pairs]
    wikidata = serve({"/sparql?*": json.dumps({"results": {"bindings": rows}}).encode()})
    monkeypatch.setenv("MUNIBUDGET_WIKIDATA_URL", f"{wikidata.url}/sparql")

    def sites():
        records = crawl_sites(data, Order((26, 28, 5507), limits=QUICK), Reporter())
        return [each.crawl.site and each.crawl.site.url for each in records.values()], records

    expected = [pairs[1][1], None, "http://region.test/"]
    assert sites()[0] == expected
    (hit,) = wikidata.hits
    assert "wdt:P856" in query_of(hit.path)["query"]
    assert hit.headers["Accept"] == "application/sparql-results+json"

    wikidata.routes = {"*": b"{}"}
    found, records = sites()
    assert found == expected
    assert records[28].crawl.outcome == "no_site" and "Wikidata failed" in records[28].crawl.reason


def test_a_named_site_is_remembered_until_the_file_names_another(data, serve):
    assert known_sites(data, {})[26].source == "seed"
    site = serve(plain_site())
    crawl(data, site)
    assert known_sites(data, dict(site_records(data)))[ARAD].url == f"{site.url}/"
    data.sites.write_text("Arad,town.test")
    assert known_sites(data, dict(site_records(data)))[ARAD].url == "https://town.test/"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1255", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_sites_csv_is_read_as_spreadsheets_save_it(tmp_path, encoding, delimiter):
    text = 'רשות,אתר\r\n\r\n"ערד", http://a.test/x ,note\r\n,\r\n'.replace(",", delimiter)
    (tmp_path / "sites.csv").write_bytes(text.encode(encoding))
    assert read_sites(tmp_path / "sites.csv")[ARAD].url == "http://a.test/x"


@pytest.mark.parametrize("text", ["sep=;\nid;site\n2560.0;;a.test", "site,id\na.test,2560"])
def test_sites_csv_may_order_and_pad_its_columns_freely(tmp_path, text):
    (tmp_path / "sites.csv").write_text(text)
    assert read_sites(tmp_path / "sites.csv")[ARAD].url == "https://a.test/"


@pytest.mark.parametrize("line", ["4000,ftp://a.test", "4000", "Atlantis,a.test", "26,b.test"])
def test_a_bad_line_of_sites_csv_is_named(tmp_path, line):
    (tmp_path / "sites.csv").write_text(f"muni_id,site\n26,a.test\n{line}")
    with pytest.raises(UserError, match="sites.csv, line 3"):
        read_sites(tmp_path / "sites.csv")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["--site=http://a.test"], "needs one --muni"), (["--muni=26", "--site=a b"], "not a web")],
)
def test_a_bad_site_option_is_refused_before_anything_is_written(data, arguments, words):
    result = CliRunner().invoke(main, ["scrape", *arguments, f"--data-dir={data.root}"])
    assert result.exit_code == 1 and words in result.output and not data.root.exists()

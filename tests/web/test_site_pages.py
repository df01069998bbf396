"""The pages over HTTP, on a dataset that dbt built."""

import re
import shutil
import subprocess
import sys
from urllib.parse import quote, urldefrag

import duckdb
import httpx
import lxml.html
import pytest

from tests.support.web_site import (
    DIMONA,
    HOSTILE,
    HOSTILE_LABELS,
    IN_DEFICIT,
    MISREAD,
    NOT_FOUND,
    PEERS,
    PENDING,
    PUBLISHED_AT,
    SDEROT,
    SUMMARY_ONLY,
    UNREADABLE,
    UNTRIED,
    YEAR,
    link_to,
    page,
    population,
    serving,
    text_of,
)


def ranked_ids(client, query):
    rows = page(client, f"/en/category?source=budget&{query}").xpath(
        "//table[@class='ranking']/tbody/tr"
    )
    return [int(row.find("th/a").get("href").split("/")[3]) for row in rows if text_of(row[0])]


@pytest.mark.parametrize("language", ["he", pytest.param("en", marks=pytest.mark.stress)])
def test_links_of_every_kind_lead_somewhere_on_this_site(client, language):
    starts = ["", "search?q=שכר", f"authority/{UNTRIED}", f"compare/{DIMONA}/{SDEROT}"]
    with_budgets = (DIMONA, MISREAD, SUMMARY_ONLY, HOSTILE, UNREADABLE)
    starts += [f"authority/{muni_id}/{YEAR}" for muni_id in with_budgets]
    waiting, kinds = [f"/{language}/{start}" for start in starts], set()
    while waiting:
        response = client.get(waiting.pop(0))
        assert response.status_code == 200, response.url
        if not response.headers["content-type"].startswith("text/html"):
            continue
        tree = lxml.html.fromstring(response.text)
        assert (tree.get("lang"), tree.get("dir")) in (("he", "rtl"), ("en", "ltr"))
        assert len(tree.xpath("//h1")) == 1
        assert len(ids := tree.xpath("//@id")) == len(set(ids)), response.url
        for target in tree.xpath("//*[not(@hreflang or @rel='noreferrer')]/@href | //@src"):
            address, fragment = urldefrag(target)
            assert address.startswith("/") or fragment in ids, (response.url, target)
            kind = re.sub(r"\d+|(?<=official/).*", "", address.split("=")[0])
            if address and kind not in kinds:
                kinds.add(kind)
                waiting.append(address)
    assert {"source", "official", "about"} <= {part for kind in kinds for part in kind.split("/")}


def test_the_question_ranks_the_verified_peers_as_the_generator_would(client, truth):
    def per_resident(muni_id):
        return truth[muni_id, YEAR].chapter_sums["81"] / population(client, muni_id)

    query = client.get("/en/ask?q=דימונה").headers["location"].partition("?")[2]
    assert ranked_ids(client, query) == sorted(PEERS, key=per_resident)
    assert set(ranked_ids(client, f"{query}&unverified=true")) == {*PEERS, MISREAD}


def test_a_question_about_no_known_town_becomes_a_search(client):
    assert client.get("/en/ask?q=atlantis").headers["location"] == "/en/search?q=atlantis"


def test_a_part_of_a_chapter_is_listed_and_not_ranked(client):
    assert SUMMARY_ONLY in ranked_ids(client, "code=81")
    assert SUMMARY_ONLY not in ranked_ids(client, "code=61")
    assert "only a part" in text_of(page(client, "/en/category?code=61&source=budget"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("type=city", {*PEERS, IN_DEFICIT}),
        ("type=city&size=100k%2B", set()),
        ("cluster=4-6&size=20k-50k&measure=share", set(PEERS)),
        ("year=&type=city&like=", {*PEERS, IN_DEFICIT}),
        ("code=mix-expense-wages&type=city", {*PEERS, IN_DEFICIT}),
    ],
)
def test_filters_choose_the_authorities(client, query, expected):
    assert set(ranked_ids(client, query)) == expected


@pytest.mark.parametrize(
    "address", ["authority/{}/2026", "authority/{}/2026/81", "search?q=שכר&muni_id={}"]
)
def test_every_figure_of_an_unverified_budget_is_marked(client, address):
    def marks(muni_id):
        tree = page(client, "/en/" + address.format(muni_id))
        cells = tree.xpath(
            "//td[contains(@class, 'number')][not(ancestor::*[@id='trends' or @id='changes'])]"
            " | //dd[@class='big'] | //*[contains(@class, 'treemap')]/a"
        )
        return {bool(cell.find_class("doubt")) for cell in cells if text_of(cell) != "–"}

    assert marks(MISREAD) == {True}
    assert marks(SDEROT) == {False}


def test_real_prices_restate_an_earlier_year(client, truth):
    earlier = truth[DIMONA, YEAR - 1].chapter_sums["81"]
    trends = page(client, f"/en/authority/{DIMONA}/{YEAR}/81").get_element_by_id("trends")
    assert f"{earlier:,}" in text_of(trends)
    address = link_to(trends, f"In prices of {YEAR}")
    assert f"{2 * earlier:,}" in text_of(page(client, address).get_element_by_id("trends"))


def test_coverage_keeps_its_states_apart(client):
    rows = page(client, "/en/?everyone=true").xpath(
        "//table[contains(@class, 'coverage')]/tbody/tr"
    )
    states = {int(row.find("th/a").get("href").split("/")[-1]): row[1].get("class") for row in rows}
    assert [
        states[each] for each in (DIMONA, MISREAD, UNREADABLE, PENDING, NOT_FOUND, UNTRIED)
    ] == [
        *("processed_success", "processed_partial", "processed_failed"),
        *("pending", "not_found", "not_attempted"),
    ]


@pytest.mark.parametrize(
    ("muni_id", "words"),
    [(UNREADABLE, "could not be read"), (PENDING, "not been read yet"), (NOT_FOUND, "not find")],
)
def test_a_budget_with_no_figures_says_why_and_leads_to_the_official_ones(client, muni_id, words):
    tree = page(client, f"/en/authority/{muni_id}/{YEAR}")
    assert words in text_of(tree.find_class("verdict")[0])
    assert not tree.find_class("stats") and "no warnings" not in text_of(tree)
    assert page(client, link_to(tree, "Official actuals")).find_class("story")


def test_a_source_leads_to_where_it_was_published(client):
    lines = page(client, f"/en/authority/{IN_DEFICIT}/{YEAR}/expense")
    source = page(client, link_to(lines.get_element_by_id("lines"), "ספריות"))
    assert link_to(source, "Where it was published") == PUBLISHED_AT


def test_the_map_shades_an_area_where_it_has_one_and_else_a_point(client):
    (drawn,) = page(client, "/en/category").find_class("map")
    assert drawn.xpath(".//a/use/@href") == [f"/map.svg#m{DIMONA}"]
    assert len(drawn.xpath(".//a/circle")) > 250
    (of_year,) = page(client, f"/en/?year={YEAR}").find_class("map")
    assert len(of_year.find_class("processed_failed")) == 1
    assert f'id="m{DIMONA}"' in client.get("/map.svg").text


def test_the_other_language_keeps_the_view(client):
    tree = page(client, "/he/search?q=שכר&side=expense")
    assert tree.xpath("//a[@hreflang]/@href") == [f"/en/search?q={quote('שכר')}&side=expense"]


def test_hostile_labels_and_file_names_stay_text(client):
    listing = page(client, "/he/search?q=זדוני")
    links = listing.xpath("//table[@class='lines']//th/a")
    assert {text_of(link) for link in links} == set(HOSTILE_LABELS)
    others = [f"/he/authority/{HOSTILE}/{YEAR}", f"/he/authority/{HOSTILE}/{YEAR}/811"]
    others += [f"/en/search?q={quote(label)}" for label in HOSTILE_LABELS[:2]]
    for address in (*others, *(link.get("href") for link in links)):
        tree = page(client, address)
        assert not tree.xpath("//body//script | //@onerror | //main//img"), address


def test_an_original_is_the_stored_file_as_a_download(client, truth):
    response = client.get(f"/files/{SDEROT}/budget_{YEAR}")
    assert response.content == truth[SDEROT, YEAR].paths[0].read_bytes()
    assert response.headers["content-disposition"] == (
        f'attachment; filename="Sederot-{YEAR}-budget_{YEAR}.xlsx"'
    )


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/fr/", 404),
        ("/en/nowhere", 404),
        ("/en/authority/7", 404),
        ("/en/authority/abc", 422),
        (f"/en/authority/{10**30}", 422),
        (f"/en/authority/{DIMONA}/2001", 404),
        (f"/en/authority/{DIMONA}/{YEAR}/mix-expense-wages", 404),
        (f"/en/authority/{DIMONA}/{YEAR}/81?offset=-1", 422),
        ("/en/category?code=81'--", 404),
        ("/en/category?measure=1;select", 422),
        ("/en/category?like=7", 404),
        (f"/en/compare/{DIMONA}/7", 404),
        (f"/en/official/{DIMONA}/8123", 404),
        (f"/en/authority/{DIMONA}/{YEAR}/81/2001", 404),
        ("/en/?year=99999", 422),
        ("/en/search?q=" + "א" * 201, 422),
        (f"/en/source/{SDEROT}/budget_{YEAR}/0/99999/0", 404),
        (f"/en/source/{SDEROT}/other/0/1/0", 404),
        (f"/files/{SDEROT}/..%2Fmunibudget.duckdb", 404),
        (f"/files/{SDEROT}/documents.json", 404),
        (f"/files/{SDEROT}/budget_{YEAR}/1.jpg", 404),
        (f"/files/{DIMONA}/budget_{YEAR}/999.jpg", 404),
        (f"/files/{UNREADABLE}/budget/1.jpg", 404),
        ("/static/..%2Fapp.py", 404),
    ],
)
def test_a_bad_request_gets_a_page_that_says_so(client, address, status):
    response = client.get(address)
    assert response.status_code == status
    assert str(status) in text_of(lxml.html.fromstring(response.text).find(".//h1"))


def test_it_is_read_only_and_answers_only_local_names(client):
    assert client.post("/en/").status_code == 405
    assert client.head("/en/").status_code == 200
    assert client.get("/en/", headers={"Host": "rebound.example"}).status_code == 400


def test_each_new_dataset_is_picked_up_without_a_restart(tmp_path, site_folder, truth):
    def swap_in(change):
        draft = shutil.copy(site_folder / "data" / "munibudget.duckdb", tmp_path / "draft.duckdb")
        with duckdb.connect(draft) as dataset:
            dataset.execute(change)
        draft.replace(tmp_path / "munibudget.duckdb")

    with serving(tmp_path) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert "no dataset yet" in client.get("/en/").text
        swap_in("update budget set is_sample = true")
        assert "invented samples" in client.get("/en/").text
        line = client.get(f"/api/budgets/{DIMONA}/{YEAR}/lines").json()["items"][0]
        place = "{source_table_number}/{source_row_index}/{source_column_index}".format(**line)
        source = page(client, f"/en/source/{DIMONA}/budget_{YEAR}/{place}")
        assert "not stored here" in text_of(source) and source.find_class("outlined")
        swap_in(f"""
            insert into budget_finding by name
            select
                0 as id, 'note' as severity, 'repaired_figure' as kind, 'OCR' as message,
                budget_id, muni_id, document_stem, columns('^source_')
            from budget_line_item where id = {line["id"]}
        """)
        source = page(client, f"/en/source/{DIMONA}/budget_{YEAR}/{place}")
        assert "was corrected from the document's own sums" in text_of(source)
        swap_in("update muni set name_en = 'Renamed' where muni_id = 2200")
        assert "Renamed" in (home := client.get("/en/").text) and "invented samples" not in home
        # Others' budgets of a year do not take the reader away from the figures of their own town.
        swap_in(f"update budget set fiscal_year = 2019 where fiscal_year = {YEAR}")
        ranking = page(client, "/en/category?code=81&year=2019&like=8600")
        assert "Ramat Gan is number" in text_of(ranking)
        swap_in("drop table form_lines")
        assert "built by another version" in client.get("/en/").text


def test_the_command_serves_on_loopback_and_names_a_taken_port(site_folder, truth):
    command = [sys.executable, "-m", "munibudget", "serve", "--data-dir", site_folder / "data"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = httpx.URL(server.stdout.readline().split()[4])
            assert url.host == "127.0.0.1"
            assert httpx.get(url, trust_env=False, timeout=60).headers["location"] == "/he/"
            second = subprocess.run([*command, "--port", str(url.port)], capture_output=True)
        finally:
            server.terminate()
    assert second.returncode == 1
    assert b"Try --port 0" in second.stderr and b"Traceback" not in second.stderr

"""Search finds what people mean."""

import pytest

from extract.authorities import seed_rows
from tests.support.web_site import (
    DIMONA,
    HOLON,
    IN_DEFICIT,
    WRITTEN_NAMES,
    YEAR,
    items,
    link_to,
    page,
    text_of,
)


def suggested(client, words, **kept):
    found = client.get("/api/suggest", params={"q": words, "language": "en", **kept}).json()
    return [each["url"].removeprefix("/en/") for each in found]


def test_search_forgives_spelling_and_keeps_to_its_filters(client):
    def ids(query):
        return [line["id"] for line in items(client, f"/api/search?q={query}")]

    assert set(ids("משרד החינוך")) <= set(ids("חנוך משרד")) and ids("משרד החינוך")
    narrowed = items(client, f"/api/search?q=שכר&muni_id={DIMONA}&year={YEAR - 1}&side=expense")
    places = {(line["muni_id"], line["fiscal_year"], line["category"]) for line in narrowed}
    assert places == {(DIMONA, YEAR - 1, "expense")}
    assert ids("") == ids("%25") == ids("קקקקק") == []


@pytest.mark.parametrize(
    ("words", "muni_id"),
    [
        ("תל אב", 5000),
        ("קרית שמונה", 2800),
        ("dimo", DIMONA),
        ("2200", DIMONA),
        ("טירה", 2720),
        *WRITTEN_NAMES,
    ],
)
def test_a_town_is_suggested_by_name_or_id(client, words, muni_id):
    assert client.get("/api/suggest", params={"q": words}).json()[0]["muni_id"] == muni_id


@pytest.mark.parametrize(
    ("words", "code", "label"),
    [
        ("libraries", "823", "ספריות"),
        ("ספריות", "823", "ספריות"),
        ("kindergartens", "812", 'שכר גנ"י'),
        ("גני ילדים", "812", 'שכר גנ"י'),
        ("גנ״י", "812", 'שכר גנ"י'),
        ("garbage", "7123", "פינוי אשפה"),
        ("זבל", "7123", "פינוי אשפה"),
    ],
)
def test_an_everyday_word_leads_to_its_topic_and_its_lines(client, words, code, label):
    assert suggested(client, words)[0] == f"category?code={code}"
    lines = items(client, f"/api/search?q={words}&muni_id={IN_DEFICIT}&side=expense")
    assert [line["raw_label_he"] for line in lines] == [label]


@pytest.mark.parametrize("words", ["ספריות גבעתיים", "הספריות בגבעתיים", "libraries in Givatayim"])
def test_a_topic_with_a_town_leads_to_that_towns_own(client, words):
    assert suggested(client, words)[0] == f"authority/{IN_DEFICIT}/{YEAR}/823"
    (line,) = items(client, f"/api/search?q={words}")
    assert (line["muni_id"], line["raw_label_he"]) == (IN_DEFICIT, "ספריות")


def test_a_town_with_no_budget_is_answered_from_the_official_figures(client):
    tree = page(client, "/en/search?q=ספריות חולון")
    assert link_to(tree.find_class("found")[0], "Holon") == f"/en/official/{HOLON}/culture_expense"
    assert "No budget of this authority" in text_of(tree)


def test_the_home_page_goes_straight_to_a_town_and_never_for_a_topic(client):
    assert client.get("/en/find?q=Beersheba").headers["location"] == "/en/authority/9000"
    assert client.get("/en/find?q=גנ״י").headers["location"].startswith("/en/search")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("property taxes", "11"),
        ("garb", "7123"),
        ("libary", "823"),
        ("smelly trash", "7123"),
        ("גינות", "746"),
        ("גננות", "812"),
    ],
)
def test_a_topic_is_found_from_a_plural_a_start_a_slip_or_one_known_word(client, words, code):
    assert suggested(client, words)[0] == f"category?code={code}"


def test_a_towns_name_brings_no_topic_that_only_looks_like_it(client):
    assert suggested(client, "Acre") == ["authority/7600"]
    assert not any(each.startswith("authority") for each in suggested(client, "גנים"))


def test_two_towns_lead_to_both_side_by_side(client):
    assert suggested(client, "חינוך דימונה מול חולון")[0] == f"compare/{DIMONA}/{HOLON}?code=81"


def test_a_town_that_is_also_a_word_stays_a_word_in_a_phrase(client):
    assert suggested(client, "תאורת רחובות")[0] == "category?code=743"


def test_every_word_of_the_seed_leads_to_a_topic_that_exists(client):
    keys = {each["key"] for each in items(client, "/api/categories?limit=1000")}
    keys |= {each["measure"] for each in items(client, "/api/official/measures")}
    assert {row["topic"] for row in seed_rows("search_words")} - keys == {""}

"""Every authority's own page from the official figures, rankings of them, and two side by side."""

import re
from statistics import median

import pytest

from tests.support.web_site import (
    DIMONA,
    GIVATAYIM,
    RAMAT_GAN,
    SDEROT,
    YEAR,
    items,
    link_to,
    page,
    text_of,
)

OFFICIAL_YEAR = 2024


def official(client, muni_id, year=OFFICIAL_YEAR):
    figures = items(client, f"/api/authorities/{muni_id}/official?year={year}")
    return {each["measure"]: each for each in figures}


def ranked(tree):
    return [text_of(each) for each in tree.xpath("//table[@class='ranking']/tbody/tr/th/a")]


def test_a_town_with_no_budget_opens_with_sentences_from_its_official_figures(client):
    figures, tree = official(client, RAMAT_GAN), page(client, f"/en/authority/{RAMAT_GAN}")
    (story,) = tree.find_class("story")
    peers = items(client, f"/api/official/ranking?code=expense&like={RAMAT_GAN}")
    for words in (
        f"₪{figures['regular_expense']['per_resident']:,.0f} for each resident",
        f"{len(peers)} similar authorities, ₪{median(row['value'] for row in peers):,.0f}",
        f"₪{100 * figures['education_expense']['share']:.0f} on education",
        f"₪{100 * figures['government_income']['share']:.0f} was from the government",
        f"surplus of ₪{figures['surplus']['amount'] / 1e6:.2f} million",
        "After inflation",
    ):
        assert words in text_of(story)
    (cited,) = page(client, story.find(".//a").get("href")).find_class("cited")
    assert f"cell {figures['regular_expense']['source_cell']}" in text_of(cited)


def test_a_deficit_is_called_one(client):
    worst = items(client, "/api/official/ranking?code=surplus&order=lowest&measure=amount")[0]
    assert "ended with a deficit" in text_of(page(client, f"/en/authority/{worst['muni_id']}"))


@pytest.mark.parametrize("side", ["expense", "income"])
def test_the_parts_of_a_side_make_up_its_total(client, side):
    table = page(client, f"/en/authority/{RAMAT_GAN}").get_element_by_id(side)
    *parts, total = (
        int(text_of(each).replace(",", "")) for each in table.xpath(".//tbody/tr/td[1]")
    )
    assert len(parts) > 3 and sum(parts) == pytest.approx(total, abs=len(parts) / 2)


def test_a_year_with_no_figures_says_which_is_shown_and_keeps_its_place_on_the_axis(client):
    tree = page(client, f"/en/authority/{RAMAT_GAN}?year=2011")
    assert "for 2011, so the nearest year, 2009" in text_of(tree.find_class("notice")[0])
    bars = tree.find_class("chart")[-1].xpath(".//*[contains(@class, 'mark')]/@x")
    of_2009, of_2013, of_2014 = map(float, bars[:3])
    assert of_2013 - of_2009 == pytest.approx(4 * (of_2014 - of_2013))


def test_the_whole_country_is_ranked_in_current_and_real_prices(client):
    rows = items(client, "/api/official/ranking?code=81&limit=1000")
    values = [row["per_resident"] for row in rows]
    assert len(values) > 250 and values == sorted(values, reverse=True)
    tree = page(client, "/en/category?code=81")
    assert ranked(tree) == [row["name_en"] for row in rows[:50]]
    (answer,) = page(client, link_to(tree, f"In prices of {YEAR}")).find_class("answer")
    assert f"₪{4 * values[0]:,.0f}" in text_of(answer)


def test_links_keep_the_readers_town_year_and_topic(client):
    tree = page(client, f"/en/category?code=84&like={RAMAT_GAN}&year=2019")
    assert "Ramat Gan" in ranked(tree)
    other = next(name for name in ranked(tree) if name != "Ramat Gan")
    elsewhere = page(client, link_to(tree.get_element_by_id("ranking"), other))
    pair = page(client, link_to(elsewhere, "Side by side with Ramat Gan"))
    from_pair = page(client, pair.find_class("answer")[0].findall(".//a")[1].get("href"))
    town = page(client, link_to(elsewhere.find_class("trail")[0], other))
    about = page(client, link_to(town, "About"))
    for each in (elsewhere, pair, town, about, page(client, link_to(about, "munibudget"))):
        assert ranked(page(client, link_to(each, "Rankings"))) == ranked(tree)
    assert f"like={RAMAT_GAN}&year=2019" in link_to(from_pair, "Rankings")


def test_a_group_of_one_is_not_offered_and_a_widened_one_says_so(client):
    tree = page(client, f"/en/category?source=budget&year={YEAR}&like={GIVATAYIM}&peers=similar")
    assert tree.find_class("widened") and len(ranked(tree)) > 3
    offered = tree.xpath("//nav[@aria-label='Alike in']/a/@href")
    assert offered and all(len(ranked(page(client, each))) > 1 for each in offered)
    assert not page(client, f"/en/category?like={RAMAT_GAN}").find_class("widened")
    assert "Alike in" not in client.get("/en/category").text


def test_two_towns_have_one_address_and_stand_topic_by_topic(client):
    chosen = client.get(f"/en/compare?first={RAMAT_GAN}&second={GIVATAYIM}&year=2019")
    assert chosen.headers["location"] == f"/en/compare/{RAMAT_GAN}/{GIVATAYIM}?year=2019"
    tree = page(client, chosen.headers["location"])
    (row,) = tree.xpath("//tr[th/a/bdi='Education']")
    figures = (official(client, each, 2019)["education_expense"] for each in (RAMAT_GAN, GIVATAYIM))
    assert [text_of(each) for each in row[1:]] == [f"{f['per_resident']:,.0f}" for f in figures]
    assert len(tree.get_element_by_id("years").find_class("mark")) > 1


def test_two_budgets_stand_side_by_side_apart_from_the_official_figures(client):
    tree = page(client, link_to(page(client, f"/en/compare/{DIMONA}/{SDEROT}"), f"Budget {YEAR}"))
    assert re.search(
        "planned to spend.*budgeted, not actual", text_of(tree.find_class("answer")[0])
    )
    (row,) = tree.xpath("//section[1]//tr[th/a/bdi='Education']")
    ranking = {each["muni_id"]: each["value"] for each in items(client, "/api/ranking?code=81")}
    assert [text_of(each) for each in row[1:]] == [f"{ranking[m]:,.0f}" for m in (DIMONA, SDEROT)]

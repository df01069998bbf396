"""A budget's pages say only what is true, and say what is in doubt in the reader's language."""

import io
import re

import openpyxl
import pytest

from tests.support.web_site import (
    DIMONA,
    IN_DEFICIT,
    MISREAD,
    SUMMARY_ONLY,
    YEAR,
    items,
    link_to,
    page,
    text_of,
)

DEFICIT = f"/en/authority/{IN_DEFICIT}/{YEAR}"


def test_a_printed_deficit_is_named(client):
    assert "Planned deficit ₪10.0 million" in text_of(page(client, DEFICIT).find_class("stats")[0])
    assert "Planned" not in text_of(page(client, f"/en/authority/{DIMONA}/{YEAR}"))


def test_a_treemap_names_the_offsets_that_it_cannot_draw(client):
    (note,) = page(client, DEFICIT).find_class("offsets")
    amounts = re.findall(r"₪([\d,]*\d)", text_of(note))
    assert amounts == ["660,000,000", "20,000,000", "640,000,000"]


def test_a_small_amount_per_resident_is_not_zero(client):
    assert "Per resident ₪0.17" in text_of(page(client, f"{DEFICIT}/77").find_class("stats")[0])


def test_a_chapter_shows_what_the_authority_itself_puts_in(client):
    assert "after ₪70.0 million of income" in text_of(page(client, f"{DEFICIT}/81"))


def test_a_chapter_whose_name_says_little_is_explained(client):
    assert "discounts" in text_of(page(client, f"{DEFICIT}/99").find_class("heading")[0])


def test_a_topic_with_no_lines_does_not_claim_that_the_budget_has_none(client):
    (absence,) = page(client, f"/en/authority/{SUMMARY_ONLY}/{YEAR}/823").find_class("absence")
    assert re.search("We placed no line.*within ₪.*could not classify", text_of(absence))


def test_only_a_printed_account_is_shown_as_one(client):
    def heads(address):
        return [
            text_of(each) for each in page(client, address).xpath("//*[@id='lines']//thead//th")
        ]

    assert "Account" in heads(f"{DEFICIT}/expense")
    assert heads(f"/en/authority/{SUMMARY_ONLY}/{YEAR}/expense") == ["Line", "Amount (₪)", "Source"]


def test_another_years_figure_leads_to_its_cell(client):
    trends = page(client, f"{DEFICIT}/823").get_element_by_id("trends")
    column = page(client, link_to(trends, "10,000,000"))
    source = page(client, link_to(column, "ספריות"))
    assert text_of(source.find_class("outlined")[0]) == "10000000"
    assert f"Actual {YEAR - 3}" in text_of(source.find_class("amount")[0])


def test_the_largest_change_leads_to_the_lines_history(client):
    grown = items(client, f"/api/budgets/{DIMONA}/{YEAR}/changes")[0]
    (row, *_) = page(client, f"/en/authority/{DIMONA}/{YEAR}").xpath("//*[@id='changes']//tbody/tr")
    assert grown["label"] in text_of(row) and f"+{grown['change']:,.0f}" in text_of(row)
    history = page(client, link_to(row, grown["label"])).get_element_by_id("history")
    for table in (row, history):
        earlier = page(client, link_to(table, f"{grown['previous_budgeted']:,.0f}"))
        printed = text_of(earlier.find_class("outlined")[0])
        assert float(printed.replace(",", "")) == grown["previous_budgeted"]


@pytest.mark.parametrize(("language", "words"), [("he", "אינם מסתכמים"), ("en", "do not add up")])
def test_the_banner_says_what_is_in_doubt_and_where(client, language, words):
    tree = page(client, f"/{language}/authority/{MISREAD}/{YEAR}")
    cause = tree.find_class("verdict")[0].find(".//li")
    assert words in text_of(cause)
    assert page(client, cause.find("a").get("href")).find_class("outlined")
    gap = items(client, f"/api/budgets/{MISREAD}/{YEAR}/doubts")
    gap = next(each["amount"] for each in gap if each["kind"] == "total_mismatch")
    assert f"{gap:,.0f}" in text_of(cause)
    assert "overrides" not in text_of(tree)
    assert bool(re.search("[a-z]{3}", text_of(cause))) == (language == "en")


@pytest.mark.parametrize("language", ["he", "en"])
def test_the_seven_claims_show_their_evidence_in_the_readers_language(client, language):
    shown = page(client, f"/{language}/authority/{IN_DEFICIT}/{YEAR}").find_class("claims")[0]
    claims = items(client, f"/api/budgets/{IN_DEFICIT}/{YEAR}/claims")
    assert len(shown) == len(claims) == 7
    assert claims[1]["quote"] == f"תקציב {YEAR}" and claims[1]["quote"] in text_of(shown[1])
    assert bool(re.search("[a-z]{3}", text_of(shown))) == (language == "en")


def test_another_years_column_is_verified_only_where_it_and_its_budget_are(client):
    columns = items(client, f"/api/budgets/{IN_DEFICIT}/{YEAR}/columns")
    earlier = [each["verification"] for each in columns if each["fiscal_year_value"] < YEAR]
    assert earlier == ["reconciled"] * 2
    for muni_id, is_marked in ((IN_DEFICIT, False), (MISREAD, True)):
        trends = page(client, f"/en/authority/{muni_id}/{YEAR}/expense").get_element_by_id("trends")
        assert bool(trends.find_class("unverified")) == is_marked


def test_the_report_is_offered_as_a_workbook(client):
    response = client.get(link_to(page(client, DEFICIT), "Download a report"))
    assert f"Givatayim-{YEAR}-report" in response.headers["content-disposition"]
    sheets = openpyxl.load_workbook(io.BytesIO(response.content))
    assert any(640_000_000 in row for sheet in sheets for row in sheet.values)

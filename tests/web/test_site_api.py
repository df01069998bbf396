"""The JSON API and its downloads, against the generator's truth."""

import csv
import io
from collections import Counter
from pathlib import Path

import pytest
import yaml

from tests.support.web_site import (
    DIMONA,
    HOSTILE_LABELS,
    KARMIEL,
    MISREAD,
    PEERS,
    SDEROT,
    YEAR,
    csv_rows,
    items,
)

BUDGET = f"/api/budgets/{KARMIEL}/{YEAR}"


def test_pages_of_lines_hold_each_line_once_and_add_up(client, truth):
    lines = items(client, f"{BUDGET}/lines?code=expense&limit=7")
    assert len({line["id"] for line in lines}) == len(lines) > 7
    assert sum(line["amount"] for line in lines) == truth[KARMIEL, YEAR].totals["expense"]


def test_chapters_are_the_generators_and_each_adds_up(client, truth):
    parts = items(client, f"{BUDGET}/breakdown?code=expense")
    expected = {c: n for c, n in truth[KARMIEL, YEAR].chapter_sums.items() if c >= "6"}
    assert {part["code"]: part["amount"] for part in parts} == expected
    for view in ("breakdown", "lines"):
        finer = items(client, f"{BUDGET}/{view}?code=81")
        assert sum(each["amount"] for each in finer) == expected["81"]


def test_the_ranking_agrees_with_the_comparison_mart(client):
    ranking = items(client, f"/api/ranking?code=81&like={DIMONA}")
    assert [row["unranked_reason"] for row in ranking] == [None, None, None, "unverified"]
    for row in ranking[: len(PEERS)]:
        figures = items(client, f"/api/budgets/{row['muni_id']}/{YEAR}/peers")
        (mart,) = (figure for figure in figures if figure["code"] == "81")
        assert (row["rank"], len(PEERS)) == (mart["per_resident_rank"], mart["peer_count"])
        assert row["median"] == pytest.approx(mart["median_per_resident"])


def test_a_series_marks_the_years_taken_from_another_document(client):
    years = {row["fiscal_year"]: row for row in items(client, f"/api/authorities/{SDEROT}/series")}
    assert (years[YEAR]["budgeted_source"], years[YEAR]["is_verified"]) == ("document", True)
    assert (years[YEAR - 1]["budgeted_source"], years[YEAR - 1]["is_verified"]) == ("history", True)
    doubted = items(client, f"/api/authorities/{MISREAD}/series")
    assert len(doubted) > 1 and not any(row["is_verified"] for row in doubted)


def test_every_described_route_answers_in_json_and_each_list_in_csv(client):
    line = items(client, f"/api/budgets/{MISREAD}/{YEAR}/lines")[0]
    values = {"muni_id": MISREAD, "year": YEAR, "stem": line["document_stem"]}
    values |= {"table": line["source_table_number"], "row": line["source_row_index"]}
    values["column"] = line["source_column_index"]
    paths = client.get("/openapi.json").json()["paths"]
    assert "/api/ranking" in paths
    for path, methods in paths.items():
        assert list(methods) == ["get"]
        address = path.format(**values) + ("?q=שכר" if path.endswith("search") else "?")
        body = client.get(address).raise_for_status().json()
        if "items" in body:
            stored, readable = (
                csv_rows(client, f"{address}&format={each}") for each in ("csv", "readable")
            )
            assert len(stored) == len(readable) == body["total"], path
            # Official actuals of the budgets' year are not out.
            if not path.endswith("outcome"):
                assert list(stored[0]) == list(body["items"][0])


def test_the_released_routes_keep_their_fields_and_columns(client):
    released = yaml.safe_load((Path(__file__).parent / "released_routes.yml").read_bytes())
    for address, fields in released.items():
        assert list(items(client, address)[0]) == fields.split(), address
        assert list(csv_rows(client, f"{address}&format=csv")[0]) == fields.split(), address


def test_a_readable_file_is_worded_named_and_rounded(client):
    address = f"/api/ranking?code=81&like={DIMONA}&year={YEAR}&format=readable"
    first = csv_rows(client, address)[0]
    assert (first["Topic"], first["Year"], first["Verified"]) == ("Education", str(YEAR), "yes")
    assert first["Per resident (₪)"].isdecimal()
    assert csv_rows(client, f"{address}&language=he")[0]["נושא"] == "חינוך"
    assert f"{YEAR}-Education" in client.get(address).headers["content-disposition"]


def test_a_whole_budget_can_be_downloaded(client, truth):
    sums = Counter()
    for row in csv_rows(client, f"{BUDGET}/all-lines?format=readable"):
        sums[row["Side"].lower()] += int(row["Amount (₪)"])
    assert sums == truth[KARMIEL, YEAR].totals


@pytest.mark.parametrize(
    ("query", "side", "ignored"),
    [
        ("side=income", "income", []),
        ("side=income&code=81", "expense", ["side"]),
        (
            "colour=red&real_prices=true&language=he",
            "expense",
            ["colour", "real_prices", "language"],
        ),
    ],
)
def test_a_parameter_is_honoured_or_named_as_ignored(client, query, side, ignored):
    body = client.get(f"{BUDGET}/lines?{query}").json()
    assert ({line["category"] for line in body["items"]}, body["ignored"]) == ({side}, ignored)
    file = client.get(f"{BUDGET}/lines?{query}&format=csv")
    assert file.headers.get("x-ignored-parameters", "") == ", ".join(ignored)


def test_peers_without_an_authority_and_a_single_records_parameters_are_ignored(client):
    assert client.get("/api/ranking?peers=size").json()["ignored"] == ["peers"]
    assert client.get(f"{BUDGET}?format=csv").json()["ignored"] == ["format"]


def test_a_download_opens_in_hebrew_excel_and_holds_no_formula(client):
    file = client.get("/api/search?q=זדוני&format=csv").content.decode()
    assert file.startswith("\ufeff")
    labels = {row["raw_label_he"] for row in csv.DictReader(io.StringIO(file))}
    assert labels == {"'" * label.startswith("=") + label for label in HOSTILE_LABELS}


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("budgets?limit=100000", 422),
        ("budgets/7/2026", 404),
        ("nowhere", 404),
        ("ranking?year=x", 422),
    ],
)
def test_a_bad_request_gets_json_that_says_why(client, address, status):
    response = client.get(f"/api/{address}")
    assert response.status_code == status and response.json()["detail"]

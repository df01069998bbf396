"""The JSON API and its downloads, against the generator's truth."""

import csv
import io

import pytest

from tests.support.web_site import DIMONA, HOSTILE_LABELS, KARMIEL, MISREAD, PEERS, SDEROT, YEAR

BUDGET = f"/api/budgets/{KARMIEL}/{YEAR}"


def items(client, address):
    found = []
    while address:
        body = client.get(address).raise_for_status().json()
        found += body["items"]
        address = body["next"]
    assert len(found) == body["total"]
    return found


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
    assert (years[YEAR - 1]["budgeted_source"], years[YEAR - 1]["is_verified"]) == (
        "history",
        False,
    )


def test_every_described_route_answers_in_json_and_each_list_in_csv(client):
    line = items(client, f"/api/budgets/{MISREAD}/{YEAR}/lines")[0]
    values = {"muni_id": MISREAD, "year": YEAR, "stem": line["document_stem"]}
    values |= {"table": line["source_table_number"], "row": line["source_row_index"]}
    values["column"] = line["source_column_index"]
    paths = client.get("/openapi.json").json()["paths"]
    assert "/api/ranking" in paths
    for path, methods in paths.items():
        assert list(methods) == ["get"]
        query = {"q": "שכר"} if path.endswith("search") else {}
        body = client.get(path.format(**values), params=query).raise_for_status().json()
        if "items" in body:
            file = client.get(path.format(**values), params=query | {"format": "csv"}).content
            rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
            assert len(rows) == body["total"] > 0, path
            assert list(rows[0]) == list(body["items"][0])


def test_a_download_opens_in_hebrew_excel_and_holds_no_formula(client):
    file = client.get("/api/search?q=זדוני&format=csv").content.decode()
    assert file.startswith("\ufeff")
    labels = {row["raw_label_he"] for row in csv.DictReader(io.StringIO(file))}
    assert labels == {"'" * label.startswith("=") + label for label in HOSTILE_LABELS}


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
    [("תל אב", 5000), ("קרית שמונה", 2800), ("dimo", DIMONA), ("2200", DIMONA), ("טירה", 2720)],
)
def test_a_town_is_suggested_by_name_or_id(client, words, muni_id):
    assert client.get("/api/suggest", params={"q": words}).json()[0]["muni_id"] == muni_id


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

"""docs/data-model.md: its queries run, and it explains every word of the closed vocabularies."""

import re

import pytest

from extract.store.project_files import PROJECT_ROOT

PAGE = (PROJECT_ROOT / "docs" / "data-model.md").read_text(encoding="utf-8")
QUERIES = dict(re.findall(r"^### ([^\n]+)\n[^#]*?```sql\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))


def test_every_query_stands_under_a_heading_of_its_own():
    assert len(QUERIES) == PAGE.count("```sql") > 0


@pytest.mark.parametrize("heading", QUERIES)
def test_a_worked_query_gives_rows(checkout, heading):
    assert checkout.query(QUERIES[heading])


def test_the_totals_query_gives_the_budgets_totals(checkout):
    ((income, expense),) = checkout.query(
        "select income_total, expense_total from budget where id = 87002026"
    )
    totals = checkout.query(QUERIES["A budget's totals"])
    assert dict(totals) == {"income": income, "expense": expense}
    chapters = checkout.query(QUERIES["Expense by chapter"])
    assert sum(amount for *_, amount in chapters) == expense


def vocabularies(checkout):
    for node in checkout.manifest["nodes"].values():
        if node.get("test_metadata", {}).get("name") == "closed_vocabularies":
            yield from node["test_metadata"]["kwargs"]["vocabularies"].items()


def test_the_page_names_every_word_of_the_vocabularies(checkout):
    words = {word for _, words in vocabularies(checkout) for word in words}
    assert "total_mismatch" in words
    assert {word for word in words if f"`{word}`" not in PAGE} == set()


def test_the_finding_kinds_are_those_that_the_models_give(checkout):
    """A kind that is not listed would stop the build of the first document to meet it."""
    sql = "".join(
        node["raw_code"]
        for node in checkout.manifest["nodes"].values()
        if node["name"].startswith("int_findings_")
    )
    choices = re.findall(r"(?:as severity,)(.*?)as kind,", sql, re.DOTALL)
    given = {word for choice in choices for word in re.findall(r"'([a-z]+_[a-z_]+)'", choice)}
    listed = set(dict(vocabularies(checkout))["kind"])
    assert "total_mismatch" in given
    assert given - listed == set()
    assert {kind for kind in listed if f"'{kind}'" not in sql} == set()

import re

from tests.manual.references import vocabularies


def test_the_finding_kinds_are_those_that_the_models_give(checkout):
    """A kind that is not listed would stop the build of the first document to meet it."""
    sql = "".join(
        node["raw_code"]
        for node in checkout.manifest["nodes"].values()
        if node["name"].startswith("int_findings_")
    )
    choices = re.findall(r"as severity,((?:(?!as severity|select).)*?)as kind,", sql, re.DOTALL)
    given = {word for choice in choices for word in re.findall(r"'([a-z]+_[a-z_]+)'", choice)}
    signs = {kind for (kind,) in checkout.query("select finding from claim_signs") if kind}
    listed = set(vocabularies()["budget_finding"]["kind"])
    assert "total_mismatch" in given
    concepts = {concept for (concept,) in checkout.query("select concept from concepts")}
    assert (given - concepts | signs) - listed == set()
    assert {kind for kind in listed - signs if f"'{kind}'" not in sql} == set()

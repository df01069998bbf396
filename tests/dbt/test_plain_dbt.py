"""dbt's own commands work from the checkout, and the project is tested and described."""

import hashlib

import duckdb
import pytest

from extract.store.project_files import PROJECT_ROOT
from extract.vocabulary import VOCABULARY_PATH

MARTS = {
    "muni",
    "classification_code",
    "budget",
    "budget_line_item",
    "budget_history",
    "budget_finding",
    "budget_document",
}
HARD_MODELS = {
    "int_numbers_read",
    "int_amounts_parsed",
    "int_labels_read",
    "int_accounts_assembled",
    "int_accounts_read",
    "int_rows_first_pass",
    "int_totals_linked",
}
SPECIFIED_FOLDERS = {"3_evidence", "4_choice", "5_money", "analysis"}


def models_of(checkout):
    nodes = checkout.manifest["nodes"].values()
    return {node["name"]: node for node in nodes if node["resource_type"] == "model"}


def test_dbt_build_gives_every_kind_of_budget(checkout):
    assert set(checkout.query("select status, verification from budget")) == {
        ("processed_success", "reconciled"),
        ("processed_success", "balanced"),
        ("processed_partial", "mismatched"),
        ("processed_failed", "unverified"),
    }


def test_the_hard_models_pass_their_unit_tests(checkout):
    unit_tests = checkout.manifest["unit_tests"]
    assert {checkout.built[key] for key in unit_tests} == {"pass"}
    models = models_of(checkout)
    in_folders = {name for name in models if SPECIFIED_FOLDERS.intersection(models[name]["fqn"])}
    assert (HARD_MODELS | in_folders) - {test["model"] for test in unit_tests.values()} == set()


@pytest.mark.stress
def test_dbt_test_passes_from_the_models_folder_too(checkout):
    run = checkout.dbt("test", "--select", "budget", cwd=PROJECT_ROOT / "dbt_project")
    assert run.returncode == 0, run.stdout
    assert checkout.statuses()["test.munibudget.success_means_no_warnings"] == "pass"


def test_dbt_docs_describes_only_columns_that_exist(checkout):
    run = checkout.dbt("docs", "generate")
    assert run.returncode == 0, run.stdout
    assert (checkout.target / "index.html").is_file()
    catalog = checkout.artifact("catalog")["nodes"]
    stale = [
        f"{name}.{column}"
        for name, model in models_of(checkout).items()
        for column in model["columns"]
        if column not in catalog[model["unique_id"]]["columns"]
    ]
    assert stale == []


def test_all_our_nodes_are_declared_to_build_by_authority(checkout):
    """One that selectors.yml lacks is still right, but costs every build a second run of dbt."""
    nodes, parents = checkout.manifest["nodes"], checkout.manifest["parent_map"]
    listed = checkout.manifest["selectors"]["per_authority"]["definition"]["union"]
    names = {each["value"] for each in listed}
    declared = {key for key, node in nodes.items() if node["name"] in names}
    assert names == {nodes[key]["name"] for key in declared}
    while more := {parent for key in declared for parent in parents[key]} - declared:
        declared |= more
    assert {nodes[key]["name"] for key in nodes.keys() - declared} == {"annotations_are_current"}


def test_only_official_editions_feed_the_tables_that_are_built_once(checkout):
    """A new source goes into selectors.yml, or its models would stay as they were first built."""
    sources = checkout.manifest["sources"].values()
    others = {each["name"] for each in sources if each["source_name"] not in ("landed", "crawled")}
    assert others == {"official", "cpi", "annotated_with"}


def test_every_model_states_its_grain(checkout):
    models = models_of(checkout)
    assert [name for name in models if "One row per" not in models[name]["description"]] == []


def test_marts_have_contracts_with_every_column_described(checkout):
    marts = {name: model for name, model in models_of(checkout).items() if "marts" in model["fqn"]}
    assert set(marts) >= MARTS
    for name, mart in marts.items():
        assert mart["contract"]["enforced"], name
        assert all(column["description"] for column in mart["columns"].values()), name


@pytest.mark.stress
def test_a_seed_that_changed_since_annotation_is_noticed(checkout):
    record = checkout.data.landed / "annotated_with.json"
    current = record.read_text()
    vocabulary = hashlib.sha256(VOCABULARY_PATH.read_bytes()).hexdigest()
    record.write_text(current.replace(vocabulary, "of an earlier vocabulary"))
    run = checkout.dbt("test", "--select", "annotations_are_current")
    record.write_text(current)
    assert run.returncode == 1
    assert "vocabulary.csv has changed since the files were annotated. Run `muni" in run.stdout


@pytest.mark.stress
def test_a_database_that_is_open_elsewhere_is_said_to_be(checkout):
    with duckdb.connect(str(checkout.data.database), read_only=True):
        run = checkout.dbt("build", "--select", "muni")
    assert run.returncode and "Another program has it open" in run.stdout
    assert "Traceback" not in run.stdout + run.stderr

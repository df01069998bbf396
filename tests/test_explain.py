"""`munibudget explain`, on the budgets that test_corrections builds."""

import random

import pytest
import yaml
from test_corrections import FILES, MUNI, PASTED, explain, run_scenario, to_paste

from munibudget.explain.claims import CLAIMS
from munibudget.explain.entries import yaml_scalar


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    return run_scenario(tmp_path_factory.getbasetemp())


def test_a_sound_budget_shows_its_totals_unit_and_columns(scenario):
    output = scenario.first_explanations["code"]
    assert output.splitlines()[0].endswith(f"({MUNI['code']}), 2024: success")
    assert "Income: 100,000,000 from 4 lines; the same is printed at C6." in output
    assert "Unit: shekels, judged from the size" in output
    assert 'column C "תקציב 2024" (2024 original budget)' in output
    assert "Corrections" not in output and "first fails" not in output


def test_the_seven_claims_come_first_and_the_doubted_one_shows_its_evidence(scenario):
    claims = scenario.first_explanations["draft"].split("\n\n")[1].splitlines()[1:]
    assert [each.split()[0] for each in claims] == list(CLAIMS)
    [doubted] = [each for each in claims if "DOUBTED" in each]
    assert "version" in doubted and "טיוטה לדיון" in doubted and "A1" in doubted


@pytest.mark.parametrize("case", ["no header", "pasted twice", "hidden lines", "garbled"])
def test_effects_are_gathered_under_their_cause_and_one_entry_settles_it(scenario, case):
    output = scenario.first_explanations[case]
    assert "\n1 cause\n" in output
    assert len(yaml.safe_load(to_paste(output))["overrides"]) == 1


def test_counts_are_true_where_a_list_is_cut(scenario):
    output = scenario.first_explanations["many bad cells"]
    assert "45 unreadable_amount" in output and "and 42 more" in output


def test_the_first_failing_sum_is_placed_and_measured(scenario):
    output = scenario.first_explanations["misread digit"]
    assert "The expense first fails at C11" in output
    assert "Printed 100,000,000, computed 100,100,000, gap 100,000 (shekels)." in output
    assert "The lines run from C7 to C10." in output
    # Arithmetic cannot say which line is wrong, so pasting must change nothing.
    assert yaml.safe_load(to_paste(output))["overrides"] is None


def test_every_sum_that_fails_of_itself_is_traced(scenario):
    output = scenario.first_explanations["two slips"]
    assert "first fails at C9" in output and "also fails at C12" in output


def test_a_side_s_total_is_compared_with_that_side_s_lines(scenario):
    output = scenario.first_explanations["line with no account"]
    assert "computed 47,699,400, gap -52,300,600" in output


def test_a_line_that_accounts_for_the_gap_is_named(scenario):
    assert "The gap equals the line at C9" in scenario.first_explanations["ignored row"]
    assert "The gap is twice the line at C10" in scenario.first_explanations["lost sign"]


def test_what_was_set_aside_is_given_with_its_reason(scenario):
    assert "Set aside (development budget): 8 lines" in scenario.first_explanations["table in"]
    output = explain(scenario.data, "other file")
    assert "a.csv: set aside (overrides.yml prefers another file)" in output


def test_a_workbook_of_sixteen_sheets_fits_a_screen(scenario):
    output = scenario.first_explanations["many sheets"]
    assert len(output.splitlines()) <= 32 and "120 lines in table-" in output


def test_an_unreadable_file_gives_its_cause(scenario):
    output = scenario.first_explanations["empty"]
    assert "2024: failed" in output and "is empty" in output


@pytest.mark.parametrize("case", PASTED)
def test_the_header_is_printed_only_while_there_is_no_file(scenario, case):
    assert yaml.safe_load(to_paste(scenario.first_explanations[case]))["version"] == 1
    assert (scenario.data / "overrides.yml").read_text(encoding="utf-8").count("version: 1") == 1


def test_document_text_stays_text(scenario):
    output = scenario.first_explanations["garbled"]
    assert "[bold]" in output and "\x1b" not in output
    [entry] = yaml.safe_load(to_paste(output))["overrides"]
    sql = "select text from stg_cells where muni_id = ? and row_number = 8 and column_name = 'C'"
    assert [(entry["was"],)] == scenario.query(sql, "garbled")
    assert f"{entry['document']}.csv" in FILES["garbled"]


def test_any_text_is_quoted_on_one_visible_line():
    draw = random.Random(1)
    pieces = [*"aNש1 \"'\\#:-[{&*!|>%@`\n\t\x00\x1b\x85\xa0\u200f\u202e\u2028\ufeff😀\U000e0001"]
    pieces += ["no", "null", "010", "1_0", ": ", " #"]
    for _ in range(500):
        text = "".join(draw.choices(pieces, k=draw.randrange(5)))
        written = yaml_scalar(text)
        assert written.isprintable() and yaml.safe_load(f"was: {written}") == {"was": text}


def test_corrections_and_their_faults_are_listed(scenario):
    output = explain(scenario.data, "code")
    assert "code: 746" in output and "has no document 'b.csv'" in output
    assert "as set in overrides.yml" in explain(scenario.data, "wrong unit")


def test_a_year_with_no_budget_names_those_held(scenario):
    assert "has no budget for 2019. It has 2024." in explain(scenario.data, "code", 2019)

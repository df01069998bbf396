"""One budget by chart code, by the Ministry's form and by nature of money."""

import pytest

from tests.support.towns import (
    HERZLIYA,
    HOLON,
    JERUSALEM,
    MILLION,
    MODIIN,
    RAMAT_GAN,
    TEL_AVIV,
    query,
)


def millions(towns, table, key, muni_id, side, condition="true"):
    return dict(
        query(
            towns,
            f"""
            select {key}, amount / {MILLION} from {table}
            where muni_id = {muni_id} and fiscal_year = 2025 and category = '{side}'
                and {condition}
            """,
        )
    )


def form(towns, muni_id, side, condition="true"):
    return millions(towns, "budget_form", "form_line", muni_id, side, condition)


def mix(towns, muni_id, side):
    return millions(towns, "budget_mix", "nature", muni_id, side)


def chapters(towns, muni_id, side, condition):
    condition = f"level = 2 and code != 'unclassified' and {condition}"
    return millions(towns, "budget_rollup", "code", muni_id, side, condition)


def test_the_towns_are_what_the_other_tests_take_them_for(towns):
    failing = query(towns, "select muni_id, status from budget where status != 'processed_success'")
    assert dict(failing) == {RAMAT_GAN: "processed_partial", HOLON: "processed_failed"}


def test_a_ledger_rolls_up_with_its_offsets(towns):
    assert chapters(towns, HERZLIYA, "expense", "is_whole") == {
        **{"61": 100, "64": 40, "71": 190, "81": 350, "84": 160, "91": 50, "99": 50}
    }


@pytest.mark.parametrize(("level", "remainders"), [(2, {"8": 60}), (3, {"8": 60, "81": 50})])
def test_lines_that_stop_short_of_a_level_are_its_remainder(towns, level, remainders):
    condition = f"level = {level} and code = 'unclassified'"
    found = millions(towns, "budget_rollup", "parent_code", HERZLIYA, "expense", condition)
    assert found == remainders


def test_share_and_amount_per_resident_name_their_base(towns):
    ((population, year),) = query(
        towns,
        f"""select population, population_year from muni_year
        where muni_id = {HERZLIYA} and fiscal_year = 2025""",
    )
    (found,) = query(
        towns,
        f"""select share, per_resident, population_year from budget_rollup
        where budget_id = {HERZLIYA}2025 and code = '81'""",
    )
    assert found == pytest.approx((0.35, 350 * MILLION / population, year))


def test_a_form_gives_only_some_chapters_whole(towns):
    assert chapters(towns, MODIIN, "expense", "is_whole") == {"64": 40, "81": 340, "84": 160}
    assert chapters(towns, MODIIN, "expense", "not is_whole") == {"91": 40, "99": 50}
    assert chapters(towns, MODIIN, "income", "is_whole") == {"11": 550, "31": 220, "34": 95}
    assert chapters(towns, MODIIN, "income", "not is_whole") == {"19": 30, "41": 40}


def test_a_department_is_a_whole_chapter_only_under_the_chapters_name(towns):
    assert chapters(towns, JERUSALEM, "expense", "is_whole") == {"81": 3000}
    assert chapters(towns, JERUSALEM, "expense", "not is_whole") == {"74": 500, "84": 1000}


def test_a_ledger_takes_the_first_rule_of_the_form_that_matches(towns):
    assert form(towns, HERZLIYA, "income") == {
        "general_arnona": 500,
        "arnona_discounts": 50,
        "balancing_grant": 30,
        "other_interior_grants": 10,
        "education_ministry": 200,
        "welfare_ministry": 90,
        "other_government": 15,
        "own_education": 20,
        "own_welfare": 0,
        "water": 40,
        "other_own": 5,
        "other_receipts": 40,
        "deficit_cover": 0,
        "conditional": None,
    }
    assert form(towns, HERZLIYA, "expense", "amount != 0") == {
        "general_wages": 110,
        "general_operations": 250,
        "water": 40,
        "education_wages": 250,
        "education_operations": 100,
        "welfare_wages": 30,
        "welfare_operations": 130,
        "loan_repayment": 40,
        "arnona_discounts": 50,
    }


def test_a_printed_form_keeps_its_zeros_and_leaves_its_missing_lines_null(towns):
    income = form(towns, MODIIN, "income")
    assert (income["other_government"], income["conditional"]) == (0, 20)
    assert {line for line in income if income[line] is None} == {
        *("other_interior_grants", "other_receipts", "deficit_cover")
    }
    assert "unclassified" not in income


def test_a_table_of_departments_supports_only_the_form_lines_that_it_prints(towns):
    assert form(towns, JERUSALEM, "expense", "amount is not null") == {
        "welfare_operations": 1000,
        "unclassified": 7000,
    }


def test_discounts_under_local_codes_are_found_by_their_labels(towns):
    income, expense = form(towns, TEL_AVIV, "income"), form(towns, TEL_AVIV, "expense")
    assert (income["general_arnona"], income["arnona_discounts"]) == (7 * 500, 7 * 50)
    assert (expense["deficit_cover"], expense["arnona_discounts"]) == (0, 7 * 50)


def test_the_mix_comes_from_kind_codes_or_from_a_printed_form(towns):
    assert mix(towns, HERZLIYA, "expense") == {"wages": 390, "operations": 610}
    assert mix(towns, HERZLIYA, "income") == {"government": 385, "own": 615}
    assert mix(towns, MODIIN, "expense") == {"wages": 380, "operations": 600, "unknown": 20}
    assert mix(towns, MODIIN, "income") == {"government": 320, "own": 660, "unknown": 20}


def test_without_either_the_mix_is_unknown(towns):
    assert mix(towns, JERUSALEM, "expense") == {"wages": None, "operations": None, "unknown": 8000}


def test_the_seeds_agree_on_the_lines_of_the_form(towns):
    lines = set(query(towns, "select category, form_line from form_lines"))
    printed = query(towns, "select category, form_line from label_codes where kind = 'form'")
    ruled = set(query(towns, "select category, form_line from form_rules"))
    assert set(printed) == lines
    assert lines - ruled == {("income", "conditional"), ("expense", "conditional")}
    assert ruled < lines

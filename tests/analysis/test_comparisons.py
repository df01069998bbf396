"""Budgets against other years and other authorities, and the queries of docs/comparing.md."""

import re
import shutil
from pathlib import Path
from statistics import median

import duckdb
import pytest

from extract.store.project_files import PROJECT_ROOT
from tests.support.towns import (
    BAT_YAM,
    HERZLIYA,
    HOLON,
    JERUSALEM,
    MILLION,
    MODIIN,
    PETAH_TIKVA,
    RAMAT_GAN,
    REHOVOT,
    TEL_AVIV,
    query,
)

PAGE = (PROJECT_ROOT / "docs" / "comparing.md").read_text(encoding="utf-8")
RELEASED = Path(__file__).with_name("released_queries.sql").read_text().split(";\n")[:-1]
QUERIES = RELEASED + re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
PEERS = "city/7-10/100k+"
EDUCATION = {HERZLIYA: 350, REHOVOT: 350, PETAH_TIKVA: 700, TEL_AVIV: 2450, MODIIN: 340}


@pytest.fixture
def changed(towns, tmp_path):
    """A copy of the dataset after a statement, for what no small file can bring about."""

    def change(statement):
        copy = shutil.copy(towns / "munibudget.duckdb", tmp_path)
        with duckdb.connect(copy) as dataset:
            dataset.execute(statement)
        return tmp_path

    return change


def series(towns, columns, year, muni_id=HERZLIYA, code="81"):
    (row,) = query(
        towns,
        f"""select {columns} from budget_series
        where muni_id = {muni_id} and code = '{code}' and fiscal_year = {year}""",
    )
    return row


def compared(towns, columns, condition):
    rows = query(
        towns,
        f"""select muni_id, {columns} from budget_comparison
        where fiscal_year = 2025 and peer_group = '{PEERS}' and {condition}""",
    )
    return {muni_id: tuple(rest) for muni_id, *rest in rows}


def per_resident(towns, millions):
    counts = "select muni_id, population from muni_year where fiscal_year = 2025"
    population = dict(query(towns, counts))
    return {key: millions[key] * MILLION / population[key] for key in millions}


def test_a_year_with_no_document_is_filled_from_history_and_verified_if_it_adds_up(towns):
    columns = "budgeted, budgeted_source, budgeted_budget_id, is_verified"
    assert series(towns, columns, 2024) == (315 * MILLION, "history", 64002025, True)
    assert series(towns, columns, 2025) == (350 * MILLION, "document", 64002025, True)


def test_original_stands_against_updated(towns):
    columns = "original, updated, update_rate"
    assert series(towns, columns, 2024) == (280 * MILLION, 315 * MILLION, 1.125)
    assert series(towns, columns, 2025) == (350 * MILLION, None, None)


def test_a_later_documents_final_actual_replaces_a_part_of_the_year(towns):
    columns = "actual, actual_status, actual_budget_id, execution_rate"
    assert series(towns, columns, 2023) == (252 * MILLION, "final", 64002025, 0.96)


def test_a_part_of_a_year_has_no_execution_rate(changed):
    towns = changed("delete from budget_figure where budget_id = 64002025")
    columns = "actual, actual_status, execution_rate"
    assert series(towns, columns, 2023) == (140 * MILLION, "part_year", None)


def test_a_ledgers_chapter_is_not_set_against_a_forms_part_of_it(towns):
    columns = "budgeted, actual, execution_rate"
    assert series(towns, columns, 2025, MODIIN, "41") == (40 * MILLION, 45 * MILLION, None)
    assert series(towns, columns, 2025, MODIIN, "84") == (160 * MILLION, 160 * MILLION, 1)


def test_real_prices_are_those_of_the_indexs_last_year(towns):
    columns = "budgeted_real, actual_real, price_year"
    assert series(towns, columns, 2023) == (288_750_000, 277_200_000, 2025)


def test_ranks_and_the_median_are_among_verified_peers(towns):
    expected = per_resident(towns, EDUCATION)
    ranks = {key: rank for rank, key in enumerate(sorted(expected, key=expected.get)[::-1], 1)}
    middle = median(expected.values())
    columns = "per_resident_rank, peer_count, median_per_resident"
    assert compared(towns, columns, "scope = 'verified' and code = '81'") == {
        key: (rank, 5, pytest.approx(middle)) for key, rank in ranks.items()
    }


def test_unverified_budgets_join_when_asked_for(towns):
    middle = median(per_resident(towns, EDUCATION | {RAMAT_GAN: 700}).values())
    found = compared(towns, "is_verified, median_per_resident", "scope = 'all' and code = '81'")
    assert len(found) == 6
    assert found[RAMAT_GAN] == (False, pytest.approx(middle))


def test_equal_figures_share_a_rank(towns):
    found = compared(towns, "share_rank", "scope = 'verified' and code = '81'")
    assert sorted(found.values()) == [(1,), (1,), (1,), (1,), (5,)]


def test_a_part_of_a_chapter_is_not_ranked_but_its_form_line_is(towns):
    ledgers = set(EDUCATION) - {MODIIN}
    assert set(compared(towns, "amount", "scope = 'verified' and code = '41'")) == ledgers
    line = compared(
        towns, "amount", "scope = 'verified' and code = 'water' and category = 'income'"
    )
    assert set(line) == set(EDUCATION)


def test_invented_figures_are_not_ranked_with_real_ones(changed):
    towns = changed(f"update budget_rollup set is_sample = true where muni_id = {REHOVOT}")
    found = compared(towns, "peer_count", "scope = 'verified' and code = '81'")
    assert (found[REHOVOT], found[HERZLIYA]) == ((1,), (4,))


def test_an_authority_of_no_population_is_left_out_of_ranks_per_resident(changed):
    towns = changed(f"update budget_rollup set per_resident = null where muni_id = {REHOVOT}")
    others = per_resident(towns, {key: EDUCATION[key] for key in EDUCATION if key != REHOVOT})
    columns = "per_resident_rank, median_per_resident"
    found = compared(towns, columns, "scope = 'verified' and code = '81'")
    assert found[REHOVOT] == (None, pytest.approx(median(others.values())))


def test_the_usual_comparison_keeps_to_verified_budgets_and_chapters(towns):
    rows = query(towns, "select distinct muni_id, length(code) from chapter_comparison")
    assert set(rows) == {(muni_id, 2) for muni_id in (*EDUCATION, JERUSALEM, BAT_YAM)}


def test_an_authority_has_no_group_where_a_fact_is_unknown(towns):
    bases = query(
        towns,
        "select distinct peer_basis from muni_peer join muni using (muni_id) "
        "where population is null and socioeconomic_cluster is null",
    )
    assert set(bases) == {("type",), ("all",)}


def test_coverage_keeps_not_attempted_apart_from_not_found(changed):
    towns = changed(
        "insert into budget (id, muni_id, fiscal_year, status) "
        f"values ({HOLON}2024, {HOLON}, 2024, 'not_found')"
    )
    rows = "select fiscal_year, coverage, has_history from budget_coverage where muni_id = {}"
    assert sorted(query(towns, rows.format(HOLON))) == [
        (2023, "not_attempted", False),
        (2024, "not_found", False),
        (2025, "processed_failed", False),
    ]
    assert (2024, "not_attempted", True) in query(towns, rows.format(HERZLIYA))
    assert query(towns, "select count(*) from budget_coverage") == [(259 * 3,)]


def in_our_year(sql):
    return re.sub("2015|2026", "2025", sql).replace("8700", str(HERZLIYA))


@pytest.mark.parametrize("sql", QUERIES, ids=range(len(QUERIES)))
def test_a_documented_query_gives_rows(towns, sql):
    assert query(towns, in_our_year(sql))


def test_the_first_released_query_answers_who_spends_least_and_where_it_is_printed(towns):
    expected = per_resident(towns, EDUCATION)
    names = dict(query(towns, "select muni_id, name_en from muni"))
    rows = query(towns, in_our_year(RELEASED[0]))
    assert [row[:3] for row in rows] == [
        (names[key], round(expected[key]), EDUCATION[key] * MILLION)
        for key in sorted(expected, key=expected.get)
    ]
    assert rows[0][-2:] == ("budget_2025.csv", "C17")

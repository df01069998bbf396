"""The shipped official figures: against their cells, and the views that stand on them."""

import re
from decimal import Decimal
from statistics import median

import pytest
from openpyxl.utils.cell import coordinate_to_tuple
from python_calamine import CalamineWorkbook

from extract.official.seed import SEED, write_seed
from extract.official.wording import OFFICIAL_SEEDS
from extract.store.project_files import PROJECT_ROOT
from tests.support.towns import HERZLIYA, query

EDITIONS = PROJECT_ROOT.parent / "shared" / "reference" / "cbs"
needs_editions = pytest.mark.skipif(not EDITIONS.is_dir(), reason="The CBS workbooks are not here.")
HADERA = 6500


@needs_editions
def test_every_figure_is_in_the_cell_that_it_names_in_its_authoritys_row(towns):
    sheets = {}
    for path in EDITIONS.iterdir():
        workbook = CalamineWorkbook.from_path(path)
        for name in filter(re.compile("תקציב|כספיים").search, workbook.sheet_names):
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            sheets[path.name, name] = rows
    figures = query(
        towns,
        "select muni_id, amount, source_filename, source_sheet, source_cell from official_figure",
    )
    wrong = []
    for muni_id, amount, filename, sheet, cell in figures:
        row, column = coordinate_to_tuple(cell)
        cells = sheets[filename, sheet][row - 1]
        is_its_row = int(cells[1]) in (muni_id, muni_id - 5500)
        if not is_its_row or abs(Decimal(cells[column - 1]) * 1000 - amount) > Decimal("0.01"):
            wrong.append((filename, cell))
    assert len(figures) > 90_000
    assert wrong == []


@needs_editions
@pytest.mark.stress
def test_the_seed_is_what_the_reader_makes_of_the_editions(tmp_path):
    write_seed(list(EDITIONS.iterdir()), tmp_path / "seed.csv")
    assert (tmp_path / "seed.csv").read_bytes() == (OFFICIAL_SEEDS / f"{SEED}.csv").read_bytes()


def test_income_less_expense_is_the_surplus_and_no_part_passes_its_whole(towns):
    """A column taken for its neighbour would break these in most rows of an edition."""
    rates = query(
        towns,
        """with gaps as (
            select fiscal_year, 'surplus' as measure, abs(sum(case measure
                when 'regular_income' then amount else -amount end)) > 5000 as is_off
            from official_figure where measure in ('regular_income', 'regular_expense', 'surplus')
            group by muni_id, fiscal_year
            union all
            select part.fiscal_year, whole.measure, sum(part.amount) > whole.amount + 5000
            from official_figure as part
            inner join official_measure using (measure)
            inner join official_figure as whole on part_of = whole.measure
                and (part.muni_id, part.fiscal_year) = (whole.muni_id, whole.fiscal_year)
            group by part.muni_id, part.fiscal_year, whole.measure, whole.amount, breakdown
        ) select fiscal_year, measure, avg(is_off::int) from gaps group by all""",
    )
    assert len(rates) > 80
    assert [row for row in rates if row[2] > 0.03] == []


def test_a_year_with_no_count_takes_the_nearest_and_then_the_earlier(towns):
    years = query(
        towns, f"select fiscal_year, population_year from muni_year where muni_id = {HADERA}"
    )
    wanted = {1999: 2009, 2011: 2009, 2012: 2013, 2015: 2015, 2022: 2021, 2023: 2023, 2026: 2024}
    assert wanted.items() <= dict(years).items()


def test_peers_are_those_of_the_year(towns):
    assert query(
        towns,
        f"""select fiscal_year, size_band from muni_year_peer
        where muni_id = {HERZLIYA} and peer_basis = 'size' and fiscal_year in (2015, 2024)
        order by 1""",
    ) == [(2015, "50k-100k"), (2024, "100k+")]


def test_ranks_and_medians_cover_every_authority_that_reported(towns):
    sizes = dict(
        query(
            towns,
            """select muni_id, amount::double / population
            from official_figure inner join muni_year using (muni_id, fiscal_year)
            where fiscal_year = 2024 and measure = 'welfare_expense' order by 2 desc""",
        )
    )
    rows = query(
        towns,
        """select muni_id, per_resident_rank, peer_count, median_per_resident
        from official_comparison
        where fiscal_year = 2024 and measure = 'welfare_expense' and peer_basis = 'all'
        order by 2""",
    )
    middle = pytest.approx(median(sizes.values()))
    assert rows == [(muni_id, rank, 257, middle) for rank, muni_id in enumerate(sizes, 1)]


def test_a_series_steps_over_the_years_that_cbs_lacks(towns):
    rows = query(
        towns,
        f"""select amount, previous_year, change, real_amount from official_series
        where muni_id = {HADERA} and measure = 'regular_income' and fiscal_year in (2021, 2024)
        order by fiscal_year""",
    )
    (before, *_, unpriced), (amount, previous_year, change, real_amount) = rows
    assert (previous_year, change) == (2021, amount - before)
    # The towns' own cpi.csv has 104 for 2024 and 110 for 2025, and replaces the shipped index.
    assert (unpriced, real_amount) == (None, round(amount * 110 / 104))

"""`munibudget official`, through a real build."""

import shutil

import pytest
from click.testing import CliRunner

from munibudget.build import build
from munibudget.cli import main
from tests.support.cbs_editions import HADERA, NAHAL_SOREK, OFAKIM, recent_edition, save
from tests.support.towns import query

# In the order of adding. 2024 is shipped, in a release of May 2026.
EDITIONS = {
    "corrected.xlsx": recent_edition(2022, updated="1/6/25", welfare=92000, residents=104000),
    "first.xlsx": recent_edition(2022, updated="1/6/24", welfare=91000, residents=103000),
    "same_day.xlsx": recent_edition(2023, updated="1/6/25", welfare=93000),
    "same_day_again.xlsx": recent_edition(2023, updated="1/6/25", welfare=94000),
    "stale.xlsx": recent_edition(2024, updated="1/1/26", welfare=95000),
    "next.xlsx": recent_edition(2026, money_year=2025, welfare=96000, residents=99000),
}


def official(root, *arguments):
    return CliRunner().invoke(main, ["official", "--data-dir", str(root), *map(str, arguments)])


def welfare(root, year):
    return query(
        root,
        f"""select amount / 1000, source_filename, source_cell from official_figure
        where muni_id = {HADERA} and measure = 'welfare_expense' and fiscal_year = {year}""",
    )


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    files, root = tmp_path_factory.mktemp("editions"), tmp_path_factory.mktemp("with_editions")
    paths = [save(files / name, sheets) for name, sheets in EDITIONS.items()]
    (notes := files / "notes.csv").write_text("a,b\n1,2\n")
    return root, files, official(root, notes, *paths)


def test_it_says_what_it_read_and_lacks_and_refuses_only_the_stray_file(added):
    root, _, result = added
    assert result.exit_code == 1
    assert "notes.csv: No sheet lists authorities" in result.stderr
    assert "corrected.xlsx: the CBS edition of 2022, updated 2025-06-01." in result.stdout
    assert "2025, 2 authorities: 5 measures of money" in result.stdout
    assert "Not found: taxes_and_grants_income, " in result.stdout
    assert "cbs_2024.xlsx is a later release" in result.stdout
    assert len(list((root / "raw").iterdir())) == len(EDITIONS)


def test_the_later_release_wins_and_then_the_later_added(added):
    root, *_ = added
    assert welfare(root, 2022) == [(92000, "corrected.xlsx", "I4")]
    assert welfare(root, 2023) == [(94000, "same_day_again.xlsx", "I4")]
    assert [name for _, name, _ in welfare(root, 2024)] == ["cbs_2024.xlsx"]
    assert (welfare(root, 2025), welfare(root, 2026)) == ([(96000, "next.xlsx", "I4")], [])


def test_a_zero_is_a_figure_only_where_an_authority_reported_and_can_have_none(added):
    rows = query(
        added[0],
        """select muni_id, measure, amount = 0 from official_figure
        where fiscal_year = 2022 and measure in ('balancing_grant', 'welfare_income')""",
    )
    assert sorted(rows) == [
        (NAHAL_SOREK, "balancing_grant", False),
        (HADERA, "balancing_grant", True),
        (HADERA, "welfare_income", False),
    ]
    assert OFAKIM not in {muni_id for muni_id, *_ in rows}


def test_populations_and_peers_follow_the_added_years(added):
    assert query(
        added[0],
        f"""select fiscal_year, population, population_year, size_band
        from muni_year inner join muni_year_peer using (muni_id, fiscal_year)
        where muni_id = {HADERA} and fiscal_year in (2022, 2027) and peer_basis = 'size'
        order by 1""",
    ) == [(2022, 104000, 2022, "100k+"), (2027, 99000, 2026, "50k-100k")]


def test_adding_an_edition_again_under_any_name_changes_nothing(added, tmp_path):
    root, files, _ = added
    watched = (root / "munibudget.duckdb", root / "official.json")
    before = [path.stat().st_mtime_ns for path in watched]
    result = official(root, shutil.copy(files / "same_day.xlsx", tmp_path / "copy.xlsx"))
    assert (result.exit_code, "had it already" in result.stdout) == (0, True)
    assert [path.stat().st_mtime_ns for path in watched] == before


def test_a_refused_file_leaves_no_data_directory(tmp_path):
    assert official(tmp_path / "data", tmp_path / "absent.xlsx").exit_code == 1
    assert not (tmp_path / "data").exists()


def test_a_damaged_list_is_not_taken_for_an_empty_one(added, tmp_path):
    (tmp_path / "official.json").write_text('{"editions": [')
    result = official(tmp_path, added[1] / "first.xlsx")
    assert "official.json is damaged" in result.stderr
    assert (tmp_path / "official.json").read_text() == '{"editions": ['


def test_editions_outlast_the_caches_and_can_be_removed(added, tmp_path):
    root = shutil.copytree(added[0], tmp_path / "moved")
    for folder in (".cache", "landed"):
        shutil.rmtree(root / folder)
    built = build(root, llm="off").changed_authorities
    assert built and welfare(root, 2022) == [(92000, "corrected.xlsx", "I4")]

    assert "Added: corrected.xlsx, first.xlsx" in official(root, "--remove", "other.xlsx").stderr
    assert official(root, "--remove", "corrected.xlsx").exit_code == 0
    assert welfare(root, 2022) == [(91000, "first.xlsx", "I4")]

    # Losing a witness is news for every budget.
    (root / "official.json").unlink()
    assert build(root, llm="off").changed_authorities == built
    assert welfare(root, 2022) == []

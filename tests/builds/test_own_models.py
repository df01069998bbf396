"""A user's own models and tests see the whole dataset, wherever they stand."""

import pytest

from extract.errors import UserError
from extract.store.data_dir import DataDir
from munibudget.build import build
from munibudget.dataset.connection import open_dataset
from tests.support.builds import ARAD, HAIFA, TEL_AVIV, ledger, stand_in_project

RANK = """
select muni_id, rank() over (order by sum(amount) desc) as place
from {{ ref('budget_line_item') }} group by 1
"""
BY_YEAR = "select fiscal_year, count(*) from {{ ref('budget') }} group by 1"
AT_MOST_TWO = "select 1 from {{ ref('budget') }} having count(*) > 2"


@pytest.mark.stress
def test_own_models_and_tests_see_every_authority(tmp_path):
    data, project = DataDir.at(tmp_path / "data"), stand_in_project(tmp_path / "project")
    for path, sql in {
        project.root / "dbt_project" / "models" / "ranked.sql": RANK,
        data.own_models / "models" / "by_year.sql": BY_YEAR,
        data.own_models / "tests" / "at_most_two.sql": AT_MOST_TWO,
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sql)

    def add(muni_id, amount):
        ledger(data.root / f"{muni_id}_x" / "2026" / "a.csv", amount)
        return build(data.root, project=project).changed_authorities

    assert (add(HAIFA, 20), add(ARAD, 10)) == ([HAIFA], [ARAD])
    with pytest.raises(UserError, match="data test at_most_two failed"):
        add(TEL_AVIV, 30)
    with open_dataset(data.root) as dataset:
        assert dataset.execute("from by_year").fetchall() == [(2026, 2)]
        assert dataset.execute("from ranked order by 2").fetchall() == [(HAIFA, 1), (ARAD, 2)]

    (data.own_models / "tests" / "at_most_two.sql").unlink()
    assert build(data.root, project=project).changed_authorities == [TEL_AVIV]
    (data.own_models / "models" / "by_year.sql").rename(data.own_models / "models" / "yearly.sql")
    renamed = build(data.root, project=project)
    assert (renamed.has_changed, renamed.changed_authorities) == (True, [])
    with open_dataset(data.root) as dataset:
        assert dataset.execute("from yearly").fetchall() == [(2026, 3)]
        assert ("by_year",) not in dataset.execute("show tables").fetchall()

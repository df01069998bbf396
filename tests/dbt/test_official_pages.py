"""What the README and docs/official.md promise of a build with no price index of the user's."""

import re

import pytest

from extract.store.project_files import PROJECT_ROOT


def test_the_readmes_question_gets_the_answer_that_it_prints(checkout):
    page = (PROJECT_ROOT / "README.md").read_text(encoding="utf-8")
    found = re.search(r'munibudget sql "([^"]+official_comparison[^"]+)"(.*?)```\n\n', page, re.S)
    printed = [" ".join(line.split()) for line in found[2].splitlines()[-3:]]
    assert [" ".join(map(str, row)) for row in checkout.query(found[1])] == printed


def test_the_documented_series_has_real_prices_for_every_year(checkout):
    page = (PROJECT_ROOT / "docs" / "official.md").read_text(encoding="utf-8")
    (sql,) = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    rows = checkout.query(sql)
    assert len(rows) == 11
    assert all(None not in row for row in rows)


def test_the_shipped_index_chains_the_yearly_changes(checkout):
    index = dict(checkout.query("select year, price_index from cpi"))
    assert index[max(index)] == 100
    assert index[2023] / index[2021] == pytest.approx(1.044116 * 1.042252)

"""The queries that the manual prints, and those that an earlier release's did."""

import pytest

from extract.store.project_files import PROJECT_ROOT
from munibudget.export.tables import shapes
from munibudget.relations import description_of
from tests.support import manual

QUERIES = {
    f"{manual.name_of(page)}-{number}": sql
    for page in manual.PAGES
    for number, sql in enumerate(manual.queries(page), start=1)
}


def of_samples(sql):
    """Some ask about Herzliya's budget of 2015, which is no sample."""
    return sql.replace("6400", "8700").replace("2015", "2026")


@pytest.mark.parametrize("name", QUERIES)
def test_a_printed_query_gives_rows(checkout, name):
    assert checkout.query(of_samples(QUERIES[name]))


@pytest.mark.parametrize(
    "path", sorted(PROJECT_ROOT.glob("tests/release/*.sql")), ids=lambda path: path.stem
)
def test_a_released_query_still_gives_rows(checkout, path):
    for sql in path.read_text(encoding="utf-8").split(";")[:-1]:
        assert checkout.query(of_samples(sql)), sql


def test_the_readmes_question_gets_the_answer_that_it_prints(checkout):
    readme = PROJECT_ROOT / "README.md"
    question = next(each for each in manual.commands(readme) if each.startswith("munibudget sql"))
    _header, *printed = manual.blocks(readme, "text")[0].splitlines()
    answer = checkout.query(manual.words_of(question)[-1])
    assert [" ".join(map(str, row)) for row in answer] == [" ".join(x.split()) for x in printed]


def test_the_worked_sums_are_the_budgets_totals(checkout):
    ((income, expense),) = checkout.query(
        "select income_total, expense_total from budget where id = 87002026"
    )
    totals, chapters, *_ = map(checkout.query, manual.queries(manual.DOCS / "questions.md"))
    assert dict(totals) == {"income": income, "expense": expense}
    assert sum(amount for _, _, amount, _ in chapters) == expense


def test_the_reference_has_each_tables_real_columns(checkout):
    for name in shapes():
        columns = {column for column, *_ in checkout.query(f"describe {name}")}
        assert set(description_of(name).columns) == columns, name


def test_the_shipped_index_chains_the_yearly_changes(checkout):
    index = dict(checkout.query("select year, price_index from cpi"))
    assert index[max(index)] == 100
    assert index[2023] / index[2021] == pytest.approx(1.044116 * 1.042252)
    assert not checkout.query("from official_series where real_amount is null")

"""An authority that uses the chart's codes in its own ways, over two years."""

import pytest

from tests.support.towns import BAT_YAM, HERZLIYA, MILLION, query


def line(towns, account, columns, year=2024):
    (row,) = query(
        towns,
        f"""select {columns} from budget_line_item
        where budget_id = {BAT_YAM}{year} and account_number = '{account}'""",
    )
    return row


def chapter(towns, code, columns):
    (row,) = query(
        towns,
        f"""select {columns} from chapter_comparison
        where budget_id = {BAT_YAM}2024 and peer_basis = 'all' and code = '{code}'""",
    )
    return row


@pytest.mark.parametrize(
    ("account", "year", "printed", "comparable", "basis"),
    [
        pytest.param("1791000110", 2024, "791", "7472", "department", id="beaches"),
        pytest.param("1791000110", 2023, "791", "7472", "other_years", id="beaches unnamed"),
        pytest.param("1842200782", 2024, "8422", "995", "label", id="discounts under welfare"),
        pytest.param("1111000125", 2024, "111", "115", "label", id="exemptions"),
        pytest.param("1112000100", 2024, "112", "22", "label", id="a guarding fee under arnona"),
        pytest.param("1761000912", 2024, "761", "99", "label", id="a lost quote mark"),
        pytest.param("1772000110", 2024, "772", "94", "override", id="a range's start"),
        pytest.param("1773000110", 2023, "773", "94", "override", id="its end, in another year"),
        pytest.param("1623000110", 2024, "623", "623", "printed", id="the discount clerk"),
        pytest.param("1623000550", 2024, "623", "623", "printed", id="a booklet on discounts"),
        pytest.param("1812200750", 2024, "8122", "8122", "printed", id="a school's gardener"),
    ],
)
def test_a_line_moves_only_on_strong_evidence(towns, account, year, printed, comparable, basis):
    columns = "classification_code, comparable_code, comparable_basis"
    assert line(towns, account, columns, year) == (printed, comparable, basis)


def test_a_ledger_that_keeps_to_the_chart_has_no_moves(towns):
    bases = f"select distinct comparable_basis from budget_line_item where muni_id = {HERZLIYA}"
    assert set(query(towns, bases)) - {(None,)} == {("printed",)}


def test_a_department_is_the_documents_or_else_the_charts_if_that_can_be_believed(towns):
    columns = "department, department_source"
    assert line(towns, "1841000110", columns) == ("רווחה", "column")
    assert line(towns, "1841000110", columns, 2023)[1] == "chart"
    assert line(towns, "1960000441", columns, 2023) == (None, None)


def test_a_grants_ministry_is_told_by_its_chapter_and_kind_together(towns):
    accounts = ("1312200920", "1312200931", "1341000930", "1320000940")
    ministries = [line(towns, account, "ministry")[0] for account in accounts]
    assert ministries == ["education", "education", "welfare", "other"]
    assert chapter(towns, "81", "amount, net_amount") == (370 * MILLION, 130 * MILLION)


def test_only_a_chapter_that_cannot_be_placed_or_is_far_from_cbs_has_a_caveat(towns):
    caveats = f"select code, caveat_kind from budget_rollup where budget_id = {BAT_YAM}2024"
    assert dict(query(towns, f"{caveats} and caveat is not null")) == {
        "96": "unfitting_lines",
        "84": "far_from_official",
    }
    assert "185,048,000 shekels" in chapter(towns, "84", "caveat")[0]


def test_a_lines_history_tells_a_new_line_from_a_reused_number(towns):
    changes = query(
        towns,
        f"""select account_number, change / {MILLION}, status, is_relabelled, previous_source
        from line_history where muni_id = {BAT_YAM} and change != 0 order by change""",
    )
    assert [row[:4] for row in changes] == [
        ("1712300750", -40, "continued", True),
        ("1761000912", 40, "new", False),
    ]
    assert changes[0][4].startswith("budget_2023.csv")

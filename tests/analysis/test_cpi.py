"""The user's cpi.csv: as spreadsheets save it, when it is wrong, and when it changes."""

import shutil

import pytest

from extract.errors import UserError
from munibudget.build import build
from munibudget.dataset.cpi import MAX_BYTES, read_cpi
from tests.support.towns import query


@pytest.mark.parametrize(
    "content",
    [
        b"year,index\n2023,100\n2024,104.5",
        b"sep=,\nPrices\n\nyear,index\n2023.0,100\n2024.0,104.5",
        b"year,index\r2023,100\r2024,104.5\r",
        "Year ; CPI;note\r\n2024; 104.5;x\r\n;;\r\n2023;100\r\n".encode("utf-8-sig"),
        "מדד\tשנה\n100\t2023\n104.5\t2024\n".encode("utf-16"),
        'שנה,מדד,\n"2023","100",\n2024,104.5,\n'.encode("cp1255"),
    ],
)
def test_it_is_read_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "cpi.csv").write_bytes(content)
    assert read_cpi(path) == {2023: 100, 2024: 104.5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no row names"),
        (b"2023,100\n", "no row names"),
        (b"year,index\n2023-01,100\n", "line 2 has '2023-01' for a year"),
        (b"year,index\n2023\n", "line 2 has '' for an index"),
        (b"year,index\n2023,0\n", "not a positive number"),
        (b"year,index\n2023,nan\n", "not a positive number"),
        (b"year,index\n2023,104,5\n", "more cells"),
        (b"year,index\n2023,100\n\n2023,101\n", "line 4 gives 2023 again"),
        (b"year,index\n2023,0.01\n2024,104\n", "share no base"),
        (b"PK\x03\x04\xff\x81", "no row names"),
        pytest.param(b"\n" * (MAX_BYTES + 1), "is over", id="too large"),
    ],
)
def test_a_wrong_file_is_refused_with_its_name_and_the_remedy(tmp_path, content, cause):
    (path := tmp_path / "cpi.csv").write_bytes(content)
    with pytest.raises(UserError, match=rf"cpi\.csv.*{cause}.*year,index"):
        read_cpi(path)


@pytest.mark.stress
def test_a_changed_index_reaches_the_series_without_building_any_authority(towns, tmp_path):
    root = shutil.copytree(towns, tmp_path / "data")
    (root / "cpi.csv").write_text("year,index\n2023,100\n2024,200\n")

    assert build(root, llm="off").changed_authorities == []

    assert query(
        root,
        """select fiscal_year, budgeted_real / budgeted, price_year from budget_series
        where muni_id = 6400 and code = '81' order by 1""",
    ) == [(2023, 2, 2024), (2024, 1, 2024), (2025, None, None)]

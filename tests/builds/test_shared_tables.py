"""One table that holds several authorities' rows."""

import pytest

from extract.errors import UnreadableFile
from extract.intake.catalog import load_catalog
from extract.intake.shared_tables import SharedTables
from extract.readers import read_file
from extract.run.job import process
from extract.run.plan import plan_extraction
from extract.store.data_dir import DataDir
from extract.store.document_folder import load_manifest, load_reading
from tests.support.builds import ARAD, HAIFA, TEL_AVIV, named, take_in


def lines(key, amount, later_key=None):
    keys = [key] + [key if later_key is None else later_key] * 11
    return [f"{each},16110001{n:02},שכר,{amount}" for n, each in enumerate(keys)]


def portal(folder, *rows, key="שם רשות"):
    path = folder / "portal.csv"
    path.write_text("\n".join([f"{key},חשבון,שם,תקציב 2025", *rows]), encoding="utf-8")
    return path


def amounts(reading):
    return [row[-1].text for table in reading.tables for row in table.rows][1:]


@pytest.mark.parametrize(
    ("key", "haifa", "arad", "later_key"),
    [
        ("שם רשות", "עיריית חיפה", "ערד", None),
        ("גוף", "Haifa", "Arad", None),
        ("סמל יישוב", HAIFA, ARAD, None),
        ("רשות", "חיפה", "ערד", ""),
    ],
)
def test_each_authority_gets_its_own_rows_at_their_addresses(tmp_path, key, haifa, arad, later_key):
    rows = [*lines(haifa, 700, later_key), *lines(arad, 30, later_key)]
    shared = SharedTables(read_file(portal(tmp_path, *rows, key=key)))
    assert amounts(shared.reading_of(HAIFA)) == ["700"] * 12
    assert amounts(shared.reading_of(ARAD)) == ["30"] * 12
    assert shared.reading_of(ARAD).tables[0].sheet_rows == [1, *range(14, 26)]
    with pytest.raises(UnreadableFile, match="other authorities: חיפה, ערד"):
        shared.reading_of(TEL_AVIV)


@pytest.mark.parametrize(("between", "last"), [([], "30"), ([',,סה"כ,8400'], "360")])
def test_a_closing_total_is_an_authoritys_only_if_the_others_have_theirs(tmp_path, between, last):
    rows = [*lines("חיפה", 700), *between, *lines("ערד", 30), ',,סה"כ,360']
    assert amounts(SharedTables(read_file(portal(tmp_path, *rows))).reading_of(ARAD))[-1] == last


def test_a_list_of_neighbours_is_no_shared_table(tmp_path):
    rows = [f"{name},1811000810,תלמידי חוץ,500" for name in ("חיפה", "ערד", "עכו", "נשר", "יבנה")]
    reading = read_file(portal(tmp_path, *rows))
    assert SharedTables(reading).reading_of(TEL_AVIV) is reading


def test_without_a_flag_all_are_taken_in_and_unknown_names_are_reported(tmp_path):
    data = DataDir(tmp_path / "data")
    data.root.mkdir()
    path = portal(tmp_path, *lines("אטלנטיס", 1), *lines("חיפה", 700), *lines("ערד", 30))
    take_in(data, named(path, muni=HAIFA))
    process(*plan_extraction(data, load_catalog(data)).jobs)
    documents, (problem,) = take_in(data, named(path))
    assert ([each.muni_id for each in documents], "אטלנטיס" in problem) == ([HAIFA, ARAD], True)

    (job,) = plan_extraction(data, load_catalog(data)).jobs
    process(type(job)(data, job.tasks, cached_in=data.document_folder(HAIFA, "portal")))
    folder = data.document_folder(ARAD, "portal")
    assert amounts(load_reading(folder, load_manifest(folder))) == ["30"] * 12

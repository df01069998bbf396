import json
import os
import shutil

import pytest

from extract.authorities import authorities, resolve_muni
from extract.errors import UnreadableFile, UserError
from extract.http.download import DownloadLimits, download
from extract.intake.inputs import Inputs
from extract.store.data_dir import DataDir
from extract.store.limits import MAX_FILE_BYTES
from extract.years import year_in_filename
from tests.support.builds import (
    ARAD,
    HAIFA,
    TEL_AVIV,
    ledger,
    level2_folder,
    named,
    take_in,
    write_json,
)


def record(value, muni=HAIFA, kind="local", **others):
    return {"muni_id": muni, "source": {"kind": kind, "value": str(value)}} | others


def places(documents):
    return sorted((each.muni_id, each.fiscal_year, each.stem) for each in documents)


@pytest.mark.parametrize(
    "text", ["5000", " 05000", "Tel Aviv", "tel_aviv-yafo", "תל אביב", "\u200fתל־אביב יפו"]
)
def test_an_authority_is_found_as_people_write_it(text):
    assert resolve_muni(text) == TEL_AVIV


def test_every_listed_name_finds_its_own_authority():
    for authority in list(authorities().values()):
        assert resolve_muni(authority.name_he) == authority.muni_id
        assert resolve_muni(authority.name_en) == authority.muni_id


@pytest.mark.parametrize(
    ("text", "message"),
    [("Haifo", "Did you mean Haifa"), ("Kiryat", "several"), ("0", "not an"), ("", "No authority")],
)
def test_a_doubtful_authority_is_never_guessed(text, message):
    with pytest.raises(UserError, match=message):
        resolve_muni(text)


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("תקציב2026.xlsx", 2026),
        ("5000_budget_2024_part2.pdf", 2024),
        ("budget 2024 of 15.12.2023.pdf", 2024),
        ("scan 2023-12-15.pdf", None),
        ("2008-2015.xlsx", None),
        ("20240115.pdf", None),
    ],
)
def test_the_year_in_a_file_name(name, year):
    assert year_in_filename(name) == year


def test_folders_give_the_authority_and_year_and_strays_are_ignored(data):
    folder = data.root / "4000_חיפה" / "2026"
    ledger(folder / "approved 2025.csv")
    for stray in (".DS_Store", "~$approved.xlsx", "Thumbs.db", "__MACOSX/a.csv", "README.txt"):
        ledger(folder / stray, 1)
    ledger(data.inbox / "2560_arad" / "2024" / "drafts" / "a.csv", 2)
    ledger(data.inbox / "loose.csv", 3)

    documents, problems = take_in(data)

    assert places(documents) == [(ARAD, 2024, "a"), (HAIFA, 2026, "approved 2025")]
    assert len(problems) == 1 and "loose.csv" in problems[0] and "--muni" in problems[0]


def test_a_dated_folder_is_not_taken_for_an_authority(data, tmp_path):
    with pytest.raises(UserError, match="authority is unknown"):
        take_in(data, named(ledger(tmp_path / "2024_downloads" / "a.csv")))


def test_a_file_dropped_into_the_data_directory_is_asked_about_until_it_is_added(data):
    file = ledger(data.root / "budget.csv")
    with pytest.raises(UserError, match="budget.csv: its authority is unknown"):
        take_in(data)
    added = take_in(data, named(file, muni=HAIFA))
    assert take_in(data) == added and added[1] == []


def test_a_level2_folder_elsewhere_is_not_read_as_budget_files(data, tmp_path):
    folder = level2_folder(DataDir.at(tmp_path / "theirs"))
    with pytest.raises(UserError, match="copy this level-2 folder"):
        take_in(data, named(folder, muni=HAIFA))


def test_adding_the_same_content_again_changes_nothing(data, tmp_path):
    first = ledger(tmp_path / "a.csv")
    take_in(data, named(first, muni=HAIFA, year=2026))
    before = data.catalog.read_bytes()
    take_in(data, named(first, ledger(tmp_path / "copy.csv"), muni=HAIFA, year=2026))
    assert data.catalog.read_bytes() == before


def test_one_content_for_two_years_is_two_documents_and_one_raw_file(data, tmp_path):
    file = ledger(tmp_path / "all.csv")
    take_in(data, named(file, muni=HAIFA, year=2025))
    documents, _ = take_in(data, named(file, muni=HAIFA, year=2026))
    assert places(documents) == [(HAIFA, 2025, "all"), (HAIFA, 2026, "all_2026")]
    assert len(list(data.raw.iterdir())) == 1


def test_a_changed_file_replaces_its_document_but_a_namesake_does_not(data, tmp_path):
    file = ledger(tmp_path / "a.csv")
    (old,), _ = take_in(data, named(file, muni=HAIFA, year=2026))
    modified = file.stat().st_mtime_ns
    os.utime(ledger(file, 200), ns=(modified, modified))
    (new,), _ = take_in(data, named(file, muni=HAIFA, year=2026))
    assert new.stem == old.stem and new.sha256 != old.sha256

    namesake = ledger(tmp_path / "other" / "A.csv", 300)
    documents, _ = take_in(data, named(namesake, muni=HAIFA, year=2026))
    assert [each.stem for each in documents] == ["a", "A_2026"]


def test_two_files_that_swap_contents_are_both_kept(data):
    first, second = (data.root / "4000_haifa" / "2026" / name for name in ("a.csv", "b.csv"))
    ledger(first, 1), ledger(second, 2)
    before = {each.stem: each.sha256 for each in take_in(data)[0]}
    ledger(first, 2), ledger(second, 1)
    assert {each.stem: each.sha256 for each in take_in(data)[0]} == {
        "a": before["b"],
        "b": before["a"],
    }


@pytest.mark.parametrize("name", ["../../up.csv", "..", "a=b[1]*.csv", "ש" * 300, "\n\u202e"])
def test_a_file_name_only_ever_names_one_folder(data, tmp_path, name):
    records = [record(ledger(tmp_path / "a.csv"), budget_filename=name)]
    (document,), _ = take_in(data, Inputs(manifests=(write_json(tmp_path / "m.json", records),)))
    folder = data.document_folder(HAIFA, document.stem)
    folder.mkdir(parents=True)
    assert folder.resolve().parent == data.processed / str(HAIFA)
    assert not set(document.stem) & set("=[]*\n")


def test_a_name_in_the_windows_code_page_is_read_as_hebrew(data):
    ledger(data.root / "4000_haifa" / "2026" / os.fsdecode("תקציב.csv".encode("cp1255")))
    assert [each.filename for each in take_in(data)[0]] == ["תקציב.csv"]


def test_a_bad_record_fails_alone(data, tmp_path):
    ledger(tmp_path / "files" / "a.csv")
    records = [
        record("files\\a.csv", muni="Haifa", fiscal_year="2026", source_url="https://a.example/"),
        record("gone_2025.csv"),
        record("b_2024.csv", kind="ftp"),
        record("files/a.csv", fiscal_year=26),
        {"budget_filename": "whose.csv"},
        7,
    ]
    manifest = write_json(tmp_path / "m.json", records)

    documents, problems = take_in(data, Inputs(manifests=(manifest,)))

    by_year = {each.fiscal_year: each for each in documents}
    assert by_year[2026].sha256 and by_year[2026].source_url == "https://a.example/"
    assert "no file at" in by_year[2025].error
    assert "record 3" in by_year[2024].error and "ftp" in by_year[2024].error
    assert [problem.split(":")[0] for problem in problems] == [
        f"m.json, record {number}" for number in (4, 5, 6)
    ]


@pytest.mark.parametrize("path", ["x" * 300 + ".csv", "x/" * 3000 + "a.csv", "loop/a.csv"])
def test_a_path_that_the_system_refuses_fails_alone(data, tmp_path, path):
    (tmp_path / "loop").symlink_to("loop")
    records = [record(path, fiscal_year=2025), record(ledger(tmp_path / "b.csv"), fiscal_year=2026)]
    for inputs in (Inputs(manifests=(write_json(tmp_path / "m.json", records),)), Inputs()):
        errors = {each.fiscal_year: each.error for each in take_in(data, inputs)[0]}
        assert "Cannot open" in errors[2025] and errors[2026] is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1255"])
def test_a_manifest_as_windows_saves_it(data, tmp_path, encoding):
    text = json.dumps([record(ledger(tmp_path / "תקציב.csv"))], ensure_ascii=False, indent=1)
    data.level1_manifest.write_text(text, encoding=encoding, newline="\r\n")
    assert [(each.stem, each.error) for each in take_in(data)[0]] == [("תקציב", None)]


@pytest.mark.parametrize(("text", "cause"), [("[{]", "line 1"), ("", "line 1"), ("3", "list")])
def test_a_manifest_that_is_no_list_is_refused(data, text, cause):
    data.level1_manifest.write_text(text)
    with pytest.raises(UserError, match=cause):
        take_in(data)


def test_a_missing_file_is_tried_again_and_a_mistyped_one_is_forgotten(data, tmp_path):
    take_in(data, named(tmp_path / "late.csv", muni=HAIFA, year=2025))
    take_in(data, named(tmp_path / "tpyo.csv", muni=HAIFA, year=2026))
    ledger(tmp_path / "late.csv", 1)
    documents, _ = take_in(data, named(ledger(tmp_path / "typo.csv"), muni=HAIFA, year=2026))
    assert places(documents) == [(HAIFA, 2025, "late"), (HAIFA, 2026, "typo")]
    assert all(each.sha256 for each in documents)


def test_a_pipe_and_an_oversized_file_are_refused_unread(data, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    documents, _ = take_in(data, named(tmp_path / "pipe.csv", tmp_path / "huge.csv", muni=HAIFA))
    assert "not a regular file" in documents[0].error and "limit" in documents[1].error


def test_a_moved_directory_keeps_files_that_its_manifest_names_by_their_old_place(data, tmp_path):
    write_json(data.level1_manifest, [record(ledger(data.root / "files" / "a_2026.csv"))])
    before, _ = take_in(data)
    moved = DataDir.at(shutil.move(data.root, tmp_path / "moved"))
    assert take_in(moved) == (before, [])


@pytest.mark.parametrize("arrival", ["file", "level-2 folder"])
def test_samples_stand_in_only_until_the_users_first_file(data, arrival):
    samples, _ = take_in(data)
    assert samples and all(each.is_sample for each in samples)

    if arrival == "file":
        ledger(data.root / "4000_haifa" / "2026" / "a.csv")
    else:
        level2_folder(data)
    documents, _ = take_in(data)
    assert not any(each.is_sample for each in documents)
    assert len(list(data.raw.iterdir())) == len(documents)


def test_a_catalog_of_a_newer_format_is_refused(data):
    write_json(data.catalog, {"format_version": 99})
    with pytest.raises(UserError, match="Upgrade munibudget"):
        take_in(data)


def test_a_url_is_downloaded_once_unless_refreshed(data, site):
    site.files["/a.csv"] = b"one"
    address = site.url.replace("//", "//user:secret@") + "/moved"
    (first,), _ = take_in(data, named(address, muni=HAIFA))
    assert (data.root / first.raw_path).read_bytes() == b"one"
    assert first.source_url == f"{site.url}/moved" and b"secret" not in data.catalog.read_bytes()

    site.files["/a.csv"] = b"two"
    assert take_in(data, named(address, muni=HAIFA))[0] == [first]
    (second,), _ = take_in(data, named(address, muni=HAIFA, refresh=True))
    assert (data.root / second.raw_path).read_bytes() == b"two"

    del site.files["/a.csv"]
    assert take_in(data, named(address, muni=HAIFA, refresh=True))[0] == [second]


def test_a_failed_download_is_tried_again_by_the_next_build(data, site):
    (failed,), _ = take_in(data, named(f"{site.url}/a.csv", muni=HAIFA, year=2026))
    assert "404" in failed.error
    site.files["/a.csv"] = b"now"
    (fetched,), _ = take_in(data)
    assert fetched.sha256 and fetched.error is None and fetched.stem == failed.stem


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/silent", "silent"),
        ("/dripping", "took more than"),
        ("/endless", "limit"),
        ("/declared_huge", "limit"),
        ("/loop", "redirects"),
        ("/cut", "closed"),
    ],
)
def test_a_download_that_goes_wrong_says_how(site, path, cause):
    silence = 0.1 if path == "/silent" else 30
    total = 0.1 if path == "/dripping" else 30
    limits = DownloadLimits(silence, total, max_bytes=10_000)
    with pytest.raises(UnreadableFile, match=cause), download(site.url + path, limits) as file:
        list(file.chunks)

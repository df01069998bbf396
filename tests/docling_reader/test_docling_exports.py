"""DoclingDocument JSON as an input, and the mending of its Hebrew."""

import json
import re
from pathlib import Path

import pytest
from bidi import get_display
from docling_core.types.doc import DoclingDocument

from extract.errors import UnreadableFile
from extract.readers import read_file
from extract.readers.docling.outline import reading_of
from tests.support.docling_files import (
    EXPENSE,
    HEADER,
    INCOME,
    ROWS,
    TITLE,
    as_json,
    export,
    texts,
    words_reversed,
)

REAL_EXPORTS = Path(__file__).parents[3] / "shared" / "corpus" / "level2"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "budget").write_bytes(
            content if isinstance(content, bytes) else as_json(content)
        )
        return read_file(tmp_path / "budget")

    return read


def as_drawn(text):
    return get_display(text, base_dir="R")


def letters_reversed(text):
    return " ".join(map(as_drawn, text.split()))


@pytest.mark.parametrize("garble", [str, words_reversed, as_drawn, letters_reversed])
def test_hebrew_comes_out_as_it_is_read(read, garble):
    reading = read(export(ROWS, garble=garble))
    assert texts(reading.tables[0]) == ROWS
    assert reading.tables[0].captions == [TITLE] == [each.title for each in reading.sections]


def test_each_page_has_its_own_order(read):
    content = export([HEADER, *INCOME], [HEADER, *EXPENSE])
    content["tables"][1] = export([HEADER], [HEADER, *EXPENSE], garble=str)["tables"][1]
    assert [texts(table) for table in read(content).tables] == [ROWS]


@pytest.mark.parametrize(
    "label", ["תקבולים ממשרד החינוך\nבגין שנים קודמות", "מענק\nמיוחד", "מסגרת\nתקציב\nמעודכנת"]
)
def test_a_wrapped_cell_keeps_its_lines_in_order(read, label):
    table = read(export([*ROWS, ["1", label, "5"]])).tables[0]
    assert table.rows[-1][1].text == label.replace("\n", " ")


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("2025 ת ð תקציב רגיל לש", TITLE),
        ("תקציב רגיל לש ð ת 2025", TITLE),
        ("צבר ð כיסוי גרעון", "כיסוי גרעון נצבר"),
        ('כ כללי " סה', 'סה"כ כללי'),
        ("באלפי ש '' ח", "באלפי ש''ח"),
        ('פרויקט " אופק " חדש', 'פרויקט " אופק " חדש'),
        ("1,462 -", "1,462-"),
    ],
)
def test_what_docling_cut_at_a_mark_is_rejoined(read, cut, whole):
    assert read(export(ROWS, title=cut)).page_texts == [whole]


def test_pages_join_and_every_cell_keeps_its_place(read):
    reading = read(export([HEADER, *INCOME], [HEADER, *EXPENSE[:2]], EXPENSE[2:]))
    (table,) = reading.tables
    assert (texts(table), table.page_range, reading.page_count) == (ROWS, (1, 3), 3)
    assert (table.rows[5][2].page, table.rows[5][2].box) == (2, (0, 0.05, 0.18, 0.06))


def test_another_header_starts_another_table(read):
    other = [*HEADER[:2], "ביצוע 2023"]
    assert len(read(export([HEADER, *INCOME], [other, *EXPENSE])).tables) == 2


def test_a_merged_cell_stands_at_its_first_position_from_the_right(read):
    content = export(ROWS)
    for cell in content["tables"][0]["data"]["table_cells"]:
        if cell["text"] == 'הכנסות סה"כ':
            cell.update(end_col_offset_idx=3, col_span=2)
    row = read(content).tables[0].rows[4]
    assert [(cell.text, cell.col_span) for cell in row[:2]] == [('סה"כ הכנסות', 2), ("", 1)]


def test_a_label_on_a_scan_has_its_known_wording_beside_what_was_read():
    content = export([*ROWS, ["1", "תקבוליס אחריס", "5"]], garble=str)
    reading = reading_of(DoclingDocument.model_validate(content), "docling_pdf_ocr", {1: []})
    label = reading.tables[0].rows[-1][1]
    assert (label.text, label.as_read) == ("תקבולים אחרים", "תקבוליס אחריס")


def test_a_table_without_cells_is_reported(read):
    assert read(export(ROWS, [])).warnings == [
        "Page 2 has a table that docling found but could not read."
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda content: as_json(content | {"name": "x" * 20_000}, sort_keys=True),
        lambda content: as_json(dict(reversed(content.items())), indent=8),
        lambda content: as_json(content, indent=1).decode().encode("utf-16"),
        lambda content: as_json({"document": {"json_content": content}, "status": "success"}),
    ],
    ids=["sorted keys", "reversed keys", "UTF-16", "docling-serve"],
)
def test_other_ways_of_saving(read, save):
    assert texts(read(save(export(ROWS))).tables[0]) == ROWS


def first_cell(content):
    return content["tables"][0]["data"]["table_cells"][0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda c: c.update(version="9.0.0"), "breaks its schema at version"),
        (lambda c: first_cell(c).update(text=None), "breaks its schema at tables.0"),
        (lambda c: c["tables"][0]["data"].update(num_rows=10**9), "limit of 5,000,000 cells"),
        (lambda c: first_cell(c).update(start_row_offset_idx=10**9), "limit of 5,000,000 cells"),
        (lambda c: first_cell(c).update(start_col_offset_idx=-1), "impossible address"),
        (lambda c: c["texts"][0]["prov"][0].update(page_no=10**9), "limit of 2,000 pages"),
        (lambda c: c["body"]["children"].append({"$ref": "#/tables/0"}), "stands in it twice"),
        (lambda c: c["body"]["children"].pop(), "stands nowhere"),
        (lambda c: c["tables"].clear(), "damaged"),
        (lambda c: c["tables"][0].update(captions=[{"$ref": "#/texts/7"}]), "damaged"),
        (lambda c: c.update(export()), "has no table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_export_is_refused_with_its_cause(read, spoil, cause):
    content = export(ROWS)
    spoil(content)
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_a_cut_off_or_fenced_export_is_refused(read):
    whole = as_json(export(ROWS), indent=1)
    for content in (whole[:-50], b"```json\n" + whole):
        with pytest.raises(UnreadableFile, match="not valid JSON"):
            read(content)


@pytest.mark.skipif(not REAL_EXPORTS.is_dir(), reason="The real corpus is not beside the project.")
def test_real_exports_keep_their_figures_and_lose_their_reversal():
    paths = sorted(REAL_EXPORTS.glob("*/*/docling_native.json"))
    assert paths
    for path in paths:
        reading = read_file(path)
        ours = [cell.text for table in reading.tables for row in table.rows for cell in row]
        theirs = [
            cell["text"]
            for table in json.loads(path.read_bytes())["tables"]
            for cell in table["data"]["table_cells"]
        ]
        assert figures_in(ours) == figures_in(theirs)
        assert not any(text.endswith(' סה"כ') for text in ours)


def figures_in(cells):
    return sorted(re.findall(r"\d[\d,]*,\d{3}", " ".join(cells)))

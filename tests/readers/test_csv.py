"""CSV as spreadsheets and accounting systems save it."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_sheet_formats import read_bytes, texts

from extract.errors import UnreadableFile

ROWS = [
    ["תקציב 2026, באלפי שח", "", ""],
    ["סעיף", "שם", "סכום"],
    ["0012", 'סה"כ חינוך; גנים', "1,234,567"],
    ["0013", "שכר | רווחה", "-1,000.50"],
]


def written(rows, **options):
    buffer = io.StringIO()
    csv.writer(buffer, **options).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1255", "cp862"]
)
def test_encodings_and_delimiters(tmp_path, encoding, delimiter):
    reading = read_bytes(tmp_path, written(ROWS, delimiter=delimiter).encode(encoding))
    (table,) = reading.tables
    assert texts(table) == ROWS
    assert (reading.pipeline_used, table.sheet_name) == ("csv_native", None)
    assert not any(cell.is_number for row in table.rows for cell in row)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a;1,234,567\nb;2,345,678", [["a", "1,234,567"], ["b", "2,345,678"]]),
        ("a|b,100\nc|d,200", [["a|b", "100"], ["c|d", "200"]]),
        ("title\ra,1\rb,2,3", [["title", "", ""], ["a", "1", ""], ["b", "2", "3"]]),
        ('"two\nlines",1\nb,2', [["two lines", "1"], ["b", "2"]]),
        ('"סה"כ, כללי",1\nb,2', [['סה"כ, כללי', "1"], ["b", "2"]]),
        ('"open,1\nb,2\n"c",3', [['"open', "1"], ["b", "2"], ["c", "3"]]),
        ('a, "1,200"\nb, 2', [["a", "1,200"], ["b", "2"]]),
        ('="0012",=1+1\x00\n\x1a', [["0012", "=1+1"]]),
        ("name,<table><tr>\na,1", [["name", "<table><tr>"], ["a", "1"]]),
    ],
)
def test_irregular_files(tmp_path, text, rows):
    assert texts(read_bytes(tmp_path, text.encode()).tables[0]) == rows


def test_addresses_are_those_that_excel_shows(tmp_path):
    (table,) = read_bytes(tmp_path, b'sep=:\r\n\r\n:"a\nb":1,5\r\n::\r\n:c:2').tables
    assert texts(table) == [["a b", "1,5"], ["c", "2"]]
    assert (table.sheet_rows, table.sheet_first_column) == ([2, 4], 2)


def test_one_cut_character_is_refused_and_never_read_as_another_encoding(tmp_path):
    data = "ארנונה כללית,1\nחינוך".encode()[:-1] + b",2"
    with pytest.raises(UnreadableFile, match="no single encoding"):
        read_bytes(tmp_path, data)


def test_arabic_code_page(tmp_path):
    data = "الميزانية العادية,1".encode("cp1256")
    assert texts(read_bytes(tmp_path, data).tables[0]) == [["الميزانية العادية", "1"]]


LABELS = st.text("אבab\"',;|-", min_size=1, max_size=8).map("ש{}".format)
AMOUNTS = st.integers(-(10**9), 10**9).map("{:,}".format)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(LABELS, AMOUNTS).map(list), min_size=2), st.sampled_from(",;\t|"))
def test_any_ledger_comes_back(tmp_path_factory, rows, delimiter):
    data = written(rows, delimiter=delimiter).encode()
    assert texts(read_bytes(tmp_path_factory.getbasetemp(), data).tables[0]) == rows

"""Values, formulas and the oddities of xlsx and HTML as other programs write them."""

import re
import struct

import openpyxl
import pytest
from test_sheet_formats import read_bytes, saved, texts, unzipped, xlsx, zipped

from extract.readers.sheets.cells import Style, number_cell, text_cell
from extract.readers.sheets.number_formats import parse_number_format


def workbook_of(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def xlsx_with_rows(xml, recalculate=False):
    parts = unzipped(saved(openpyxl.Workbook()))
    name = "xl/worksheets/sheet1.xml"
    parts[name] = re.sub(
        "<sheetData.*(?=<pageM)", f"<sheetData>{xml}</sheetData>", parts[name].decode()
    )
    if not recalculate:
        parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', b"")
    return zipped(parts)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1e9 + 0.1 - 1e9, "General", "0.1"),
        (-2.3e-10, "General", "0"),
        (1.5e-5, "0.00E+00", "0.000015"),
        (1e21, "General", "1000000000000000000000"),
        (1611000110.0, "0", "1611000110"),
        (1234.567, "#,##0", "1234.567"),
        (-5, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"??_ ;_ @_ ', "-5"),
        (5, '#,##0 "days"', "5"),
        (5, "#,##0 NIS", "5"),
        (5, "[$₪-40D] #,##0;[Red]-#,##0", "5"),
        (5, '0"%"', "5"),
        (5, "000_)", "005"),
        (5, "[$-1000000]00000", "00005"),
        (61100, "000\\-000", "061100"),
        (0.07, "0%", "7%"),
        (46024.5, "[$-1010000]d/m/yy h:mm", "2026-01-02T12:00:00"),
        (0.25, "h:mm", "06:00:00"),
        (1611000110, "dd/mm/yyyy", "1611000110"),
        (59934123.45, "#,##0,", "59934.12345"),
        (-1250000, '#,##0.0,,_);(#,##0.0,,);"none"', "-1.25"),
        (2000, '0,.00 "₪"', "2"),
        (2000, '#,##0,"K"', "2000"),
        (2000, "[>=1000]#,##0,;0", "2000"),
        (2000, '#,##0","', "2000"),
        (float("nan"), "General", "#NUM!"),
    ],
)
def test_number_text(value, code, text):
    assert number_cell(value, Style(number_format=parse_number_format(code))).text == text


def test_dates_of_a_workbook_that_counts_from_1904():
    style = Style(number_format=parse_number_format("d/m/yy"), dates_from_1904=True)
    assert number_cell(44562, style).text == "2026-01-02"


def test_text_is_tidied_and_leading_spaces_are_indent():
    cell = text_cell("\u200f    שכר\x00\n עובדים\xa0\u202c", Style(indent=1))
    assert (cell.text, cell.indent) == ("שכר עובדים", 2)
    assert text_cell("\nשכר").indent is None
    assert text_cell(" \u200e\t") is None


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("=A1+B1*2", "50"),
        ("=(A1+B1)/-4", "-7.5"),
        ("=-2^2", "4"),
        ("=+$A$1*5%", "0.5"),
        ("=sum(A1:D1, 1)", "31"),
        ("=C1+1", "8"),
        ("=D1", "שכר"),
        ("=Z99", "0"),
        ("=ROUND(2.675,2)", "2.68"),
        ("=ROUND(-250,-2)", "-300"),
        ("='it''s'!A1*30000", "10000"),
        *((unread, unread) for unread in ["=FOO(A1)", "=A1/0", "=D1+1", "=SUM(A1:E1)", "=A2"]),
        *((unread, unread) for unread in ["=F1+1", "=SUM(F1)", "=Gone!A1", "=A1:B1", "=A1 B1"]),
        *((unread, unread) for unread in ["=SUBTOTAL(1,A1:B1)", "=[1]Sheet!A1", "=9^9^9^9"]),
    ],
)
def test_a_formula_with_no_result_is_worked_out_or_keeps_its_text(tmp_path, formula, text):
    workbook = workbook_of([[10, 20, "7", "שכר", "#REF!", "=FOO()"], [formula]])
    workbook.create_sheet("it's")["A1"] = 1 / 3
    assert read_bytes(tmp_path, saved(workbook)).tables[0].rows[1][0].text == text


def test_subtotal_leaves_out_inner_subtotals_and_hidden_rows(tmp_path):
    column = [1, 2, "=SUBTOTAL(9,A1:A2)", 4, "=SUBTOTAL(9,A1:A4)", "=SUBTOTAL(109,A1:A5)"]
    workbook = workbook_of([value] for value in column)
    workbook.active.row_dimensions[4].hidden = True
    assert texts(read_bytes(tmp_path, saved(workbook)).tables[0])[-2:] == [["7"], ["3"]]


def test_a_chain_of_formulas_longer_than_the_call_stack(tmp_path):
    workbook = workbook_of([f"=A{number + 1}+1"] for number in range(1, 1501))
    assert read_bytes(tmp_path, saved(workbook)).tables[0].rows[0][0].text == "1500"


def test_a_shared_formula_moves_with_its_cell(tmp_path):
    data = xlsx_with_rows(
        '<row><c><v>2</v></c><c r="B1"><f t="shared" si="0" ref="B1:B2">A1*$A$1</f></c></row>'
        '<row><c><v>5</v></c><c r="B2"><f t="shared" si="0"/></c></row>'
    )
    assert texts(read_bytes(tmp_path, data).tables[0]) == [["2", "4"], ["5", "10"]]


@pytest.mark.parametrize(("recalculate", "text"), [(True, "4"), (False, "0")])
def test_a_saved_zero_is_a_placeholder_if_the_file_asks_for_recalculation(
    tmp_path, recalculate, text
):
    data = xlsx_with_rows("<row><c><v>2</v></c><c><f>A1*2</f><v>0</v></c></row>", recalculate)
    assert texts(read_bytes(tmp_path, data).tables[0]) == [["2", text]]


def test_inline_rich_text_and_a_formula_whose_result_is_empty(tmp_path):
    data = xlsx_with_rows(
        '<row><c t="inlineStr"><is><r><rPr><b/></rPr><t>סך_x000D_</t></r>'
        "<r><rPr><b/></rPr><t>הכל</t></r><rPh sb='0' eb='1'><t>x</t></rPh></is></c>"
        '<c t="str"><f>IF(1,"",2)</f><v></v></c><c t="b"><v>1</v></c></row>'
    )
    (table,) = read_bytes(tmp_path, data).tables
    assert texts(table) == [["סך הכל", "", "TRUE"]]
    assert table.rows[0][0].bold


def test_far_empty_cells_and_rows_cost_nothing(tmp_path):
    data = xlsx_with_rows(
        '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576" s="0"/></row>'
    )
    assert texts(read_bytes(tmp_path, data).tables[0]) == [["1"]]


def test_strict_namespaces_and_windows_part_names(tmp_path):
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
    parts = {
        name.upper().replace("/", "\\"): re.sub(usual, rb"purl.oclc.org/ooxml/\1/", content)
        for name, content in unzipped(xlsx()).items()
    }
    assert read_bytes(tmp_path, zipped(parts)) == read_bytes(tmp_path, xlsx())


def test_web_page_tables_keep_their_titles_through_layout_tables(tmp_path):
    page = """<table><tr><td><h2>הכנסות</h2><script>var x = 1</script>
    <table><tr><th rowspan=2>שם<th>2025<tr><td>תקציב
    <tr><td>&nbsp;&nbsp;ארנונה<td><b>1,200</b></table>
    </table></body></html><p>הוצאות<table><tr><form><td>שכר</td><td>900</td></form></table>"""
    reading = read_bytes(tmp_path, page.encode("utf-16"))
    income, expense = reading.tables
    assert reading.pipeline_used == "html_native"
    assert texts(income) == [["הכנסות", ""], ["שם", "2025"], ["", "תקציב"], ["ארנונה", "1,200"]]
    assert texts(expense) == [["הוצאות", ""], ["שכר", "900"]]
    assert (income.rows[1][0].is_header, income.rows[1][0].row_span) == (True, 2)
    assert (income.rows[3][0].indent, income.rows[3][1].bold) == (0.5, True)


def test_an_xls_of_bare_records_with_no_code_page_is_hebrew(tmp_path):
    records = {
        0x809: struct.pack("<4H", 0, 0x10, 0, 0),
        0x204: struct.pack("<4H", 0, 0, 0, 3) + "שכר".encode("cp1255"),
        0x203: struct.pack("<3Hd", 0, 1, 0, 5.5),
        0x00A: b"",
    }
    data = b"".join(struct.pack("<2H", kind, len(body)) + body for kind, body in records.items())
    assert texts(read_bytes(tmp_path, data).tables[0]) == [["שכר", "5.5"]]


def test_a_workbook_that_openpyxl_refuses_keeps_its_values_and_merges(tmp_path):
    parts = unzipped(xlsx())
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b'family val="2"', b'family val="34"')
    table = read_bytes(tmp_path, zipped(parts)).tables[0]
    assert texts(table)[1] == ["7", "ארנונה", "-1234.5"]
    assert table.rows[0][0].col_span == 3

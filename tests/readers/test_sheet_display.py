"""What a person sees in a sheet: struck lines, scaled figures, hidden columns, text round it."""

import io

import pytest
import xlsxwriter
import xlwt
from test_sheet_formats import NAMESPACES, read_bytes, saved, texts

HEADER, FOOTER, NOTE = 'באלפי ש"ח', "טיוטה & עוד", "* כולל מותנה"
CODED_HEADER, CODED_FOOTER = f'&C&"Arial,Bold"&12{HEADER}', "&L&P&R&KFF0000טיוטה && עוד"


def written(fill):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        fill(workbook, workbook.add_worksheet("רגיל"))
    return buffer.getvalue()


def xlsx():
    def fill(workbook, sheet):
        struck = workbook.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["שכר", 5])
        sheet.write(0, 2, 1234567, workbook.add_format({"num_format": "#,##0,"}))
        sheet.write_row(1, 0, ["רכב", 6, 70], struck)
        sheet.write_rich_string(2, 0, "מים", workbook.add_format({"font_script": 1}), "2")
        sheet.write_rich_string(2, 2, struck, "80", " 90")
        sheet.write(3, 0, NOTE)
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.set_header(CODED_HEADER)
        sheet.set_footer(CODED_FOOTER)

    return written(fill)


def xls():
    workbook = xlwt.Workbook()
    sheet, struck = workbook.add_sheet("רגיל"), xlwt.easyxf("font: struck_out on")
    sheet.write(0, 0, "שכר")
    sheet.write(0, 1, 5)
    sheet.write(0, 2, 1234567, xlwt.easyxf(num_format_str="#,##0,"))
    for column, value in enumerate(["רכב", 6, 70]):
        sheet.write(1, column, value, struck)
    sheet.write_rich_text(2, 0, ["מים", ("2", xlwt.easyfont("escapement superscript"))])
    sheet.write_rich_text(2, 2, [("80", struck.font), " 90"])
    sheet.write(3, 0, NOTE)
    sheet.col(1).hidden = True
    # xlwt's setters take ASCII only.
    sheet._Worksheet__header_str, sheet._Worksheet__footer_str = CODED_HEADER, CODED_FOOTER
    return saved(workbook)


def flat_ods():
    def row(*values, style=""):
        cells = (
            f'<table:table-cell table:style-name="{style or "k" * (value == 1234567)}" '
            + (f'office:value-type="float" office:value="{value}"' * isinstance(value, int))
            + f"><text:p>{value}</text:p></table:table-cell>"
            for value in values
        )
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def span(style, text):
        return f'<text:span text:style-name="{style}">{text}</text:span>'

    return f"""<office:document {NAMESPACES}
      office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
    <number:number-style style:name="p"><number:number number:display-factor="1000"/>
    </number:number-style><number:number-style style:name="n"><number:text>-</number:text>
    <style:map style:condition="value()&gt;0" style:apply-style-name="p"/></number:number-style>
    <style:style style:name="k" style:data-style-name="n"/>
    <style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/>
    </style:style><style:style style:name="up">
    <style:text-properties style:text-position="super 58%"/></style:style>
    <style:style style:name="t" style:master-page-name="m"/><style:master-page style:name="m">
    <style:header><text:p>{HEADER}</text:p></style:header>
    <style:header-left style:display="false"><text:p>ישן</text:p></style:header-left>
    <style:footer><text:p>טיוטה &amp; עוד<text:page-number>1</text:page-number></text:p>
    </style:footer></style:master-page><table:table table:name="רגיל" table:style-name="t">
    <table:table-column/><table:table-column table:visibility="collapse"/>
    {row("שכר", 5, 1234567)}{row("רכב", 6, 70, style="s")}
    {row("מים" + span("up", 2), "", span("s", 80) + " 90")}{row(NOTE)}
    </table:table></office:document>""".encode()


def spreadsheet_xml():
    def row(*values, style=""):
        cells = (
            f'<Cell ss:StyleID="{style or "k" * (value == 1234567)}">'
            f'<Data ss:Type="{"Number" if isinstance(value, int) else "String"}">{value}</Data>'
            "</Cell>"
            for value in values
        )
        return f"<Row>{''.join(cells)}</Row>"

    header, footer = (
        code.replace("&", "&amp;").replace('"', "&quot;") for code in (CODED_HEADER, CODED_FOOTER)
    )
    return f"""<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
      xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"
      xmlns:x="urn:schemas-microsoft-com:office:excel">
    <Style ss:ID="k"><NumberFormat ss:Format="#,##0,"/></Style>
    <Style ss:ID="s"><Font ss:StrikeThrough="1"/></Style>
    <Worksheet ss:Name="רגיל"><Table><Column ss:Index="2" ss:Hidden="1"/>
    {row("שכר", 5, 1234567)}{row("רכב", 6, 70, style="s")}
    {row("מים<Sup>2</Sup>", "", "<S>80</S> 90")}{row(NOTE)}</Table><x:WorksheetOptions>
    <x:Header x:Data="{header}"/><x:Footer x:Data="{footer}"/></x:WorksheetOptions>
    </Worksheet></Workbook>""".encode()


def html():
    header = CODED_HEADER.replace('"', "\\0022")
    return rf"""<html><style>.k {{mso-number-format:"\#\,\#\#0\,"}}
    @page {{mso-header-data:"{header}"; mso-footer-data:"{CODED_FOOTER}"}}</style>
    <table><col><col style="display:none"><tr><td>שכר<td>5<td class=k x:num="1234567">1,235
    <tr style="text-decoration:line-through"><td>רכב<td>6<td>70
    <tr><td>מים<sup>2</sup><td><td><del>80</del> 90<tr><td>{NOTE}</table></html>""".encode()


@pytest.mark.parametrize("make", [xlsx, xls, flat_ods, spreadsheet_xml, html])
def test_every_format_is_read_as_it_is_displayed(tmp_path, make):
    reading = read_bytes(tmp_path, make())
    (table,) = reading.tables
    assert texts(table)[:3] == [["שכר", "5", "1234.567"], ["רכב", "6", "70"], ["מים", "", "90"]]
    assert [[bool(cell.struck) for cell in row] for row in table.rows[:3]] == [
        [False] * 3,
        [True] * 3,
        [False] * 3,
    ]
    assert (table.hidden_columns, table.notes) == ([1], [NOTE])
    assert [(each.edge, each.text, each.sheet_name) for each in reading.margins] == [
        ("header", HEADER, table.sheet_name),
        ("footer", FOOTER, table.sheet_name),
    ]


def test_a_web_page_is_struck_and_hidden_as_a_browser_would(tmp_path):
    page = """<html><style>tr.old > td, #gone {text-decoration: line-through !important}
    @media print { a {color: red} .sum {display: none} }</style>
    <p>תקציב <del>2024</del> 2025<table>
    <tr><td>שכר<td class=sum><span hidden>0500</span>500<tr class=old><td>רכב<td>70
    <tbody id=gone><tr><td>מים<td>80</tbody><tr><td>חשמל<td class=sum>90</table></html>"""
    (table,) = read_bytes(tmp_path, page.encode()).tables
    assert texts(table)[:2] == [["תקציב 2025", ""], ["שכר", "500"]]
    assert [bool(row[1].struck) for row in table.rows[1:]] == [False, True, True, False]
    assert table.hidden_columns == []


def test_a_formula_adds_the_stored_numbers_and_not_those_shown(tmp_path):
    def fill(workbook, sheet):
        sheet.write_row(0, 0, [1500, "=A1+500"], workbook.add_format({"num_format": "#,##0,"}))

    assert texts(read_bytes(tmp_path, written(fill)).tables[0]) == [["1.5", "2"]]


def test_a_cover_sheet_and_text_boxes_are_kept(tmp_path):
    def fill(workbook, sheet):
        sheet.write_row(3, 0, ["שכר", 500])
        sheet.insert_textbox("A1", "הוצאות")
        sheet.insert_textbox("A9", NOTE)
        sheet.write(20, 0, "הגזבר")
        workbook.add_worksheet("שער").write_row(2, 2, ["ספר התקציב", 2026])
        workbook.add_worksheet("ישן").hide()
        workbook.get_worksheet_by_name("ישן").write(0, 0, "ספר התקציב 2019")

    reading = read_bytes(tmp_path, written(fill))
    assert reading.page_texts == ["שער\nספר התקציב 2026"]
    assert (reading.tables[0].captions, reading.tables[0].notes) == (["הוצאות"], ["הגזבר", NOTE])


def test_a_web_page_keeps_its_prose_and_tells_notes_from_the_next_title(tmp_path):
    table = "<table><tr><td>שכר<td>500</table>"
    page = f"<html><p>דבר הגזבר{table}<p>{NOTE}<h2>הוצאות</h2>{table}<p>{HEADER}"
    reading = read_bytes(tmp_path, page.encode())
    assert reading.page_texts == [f"דבר הגזבר\n{NOTE}\nהוצאות\n{HEADER}"]
    assert [table.notes for table in reading.tables[:2]] == [[NOTE], [HEADER]]

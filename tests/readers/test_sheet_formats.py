"""One small ledger, saved in every workbook format, reads as the same cells."""

import datetime
import io
import quopri
import struct
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Alignment, Font

from extract.contracts.normalized import Cell
from extract.readers import read_file
from extract.readers.detect import detect_type

EXPECTED = [
    [Cell("תקציב 2026", col_span=3), Cell(""), Cell("")],
    [Cell("007", is_number=True), Cell("ארנונה", indent=2), Cell("-1234.5", is_number=True)],
    [Cell("0012"), Cell("#REF!"), Cell("12.5%", is_number=True)],
    [Cell(""), Cell('סה"כ', bold=True), Cell("2026-01-02")],
]
NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name or prefix}:1.0"'
    for prefix, name in (
        dict.fromkeys(["office", "table", "text", "style"])
        | {"number": "datastyle", "fo": "xsl-fo-compatible"}
    ).items()
)


def saved(workbook):
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_bytes(folder, data):
    path = folder / "budget.xls"
    path.write_bytes(data)
    return read_file(path)


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]


def xlsx():
    workbook = openpyxl.Workbook()
    workbook.properties.created = datetime.datetime(2026, 1, 1)
    sheet = workbook.active
    sheet.title = "רגיל"
    cells = {"B2": "תקציב 2026", "B3": 7, "C3": "ארנונה", "D3": -1234.5, "B4": "0012"}
    cells |= {"C4": "#REF!", "D4": 0.125, "C6": 'סה"כ', "D6": datetime.date(2026, 1, 2)}
    for address, value in cells.items():
        sheet[address] = value
    sheet.merge_cells("B2:D2")
    sheet["B3"].number_format, sheet["D4"].number_format = "000", "0.0%"
    sheet["C3"].alignment, sheet["C6"].font = Alignment(indent=2), Font(bold=True)
    sheet.row_dimensions[4].hidden = True
    draft = workbook.create_sheet("טיוטה")
    draft.sheet_state = "hidden"
    draft.append([2, 3, "=A1+B1"])
    return saved(workbook)


def xls():
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("רגיל")
    sheet.write_merge(1, 1, 1, 3, "תקציב 2026")
    sheet.write(2, 1, 7, xlwt.easyxf(num_format_str="000"))
    sheet.write(2, 2, "ארנונה", xlwt.easyxf("align: indent 2"))
    sheet.write(2, 3, -1234.5)
    sheet.write(3, 1, "0012")
    sheet.row(3).set_cell_error(2, "#REF!")
    sheet.write(3, 3, 0.125, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write(5, 2, 'סה"כ', xlwt.easyxf("font: bold on"))
    sheet.write(5, 3, datetime.date(2026, 1, 2), xlwt.easyxf(num_format_str="dd/mm/yyyy"))
    sheet.row(3).hidden = True
    draft = workbook.add_sheet("טיוטה")
    draft.visibility = 1
    for column, value in enumerate([2, 3, xlwt.Formula("A1+B1")]):
        draft.write(0, column, value)
    return saved(workbook)


def xlsb():
    def record(kind, body=b""):
        head = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return head + bytes([len(body)]) + body

    def group(opening, *records, body=b""):
        return record(opening, body) + b"".join(records) + record(opening + 1)

    def counted(opening, *records):
        return group(opening, *records, body=struct.pack("<I", len(records)))

    def string(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    def row(number, hidden=False):
        return record(0, struct.pack("<IIHBBBI", number - 1, 0, 300, 0, 16 * hidden, 0, 0))

    def cell(kind, column, style, value):
        return record(kind, struct.pack("<II", column, style) + value)

    def font(weight):
        return record(43, struct.pack("<3H15x", 220, 0, weight) + string("Arial"))

    def style(number_format=0, font=0, indent=0):
        return record(47, struct.pack("<5H2B2H", 0, number_format, font, 0, 0, 0, indent, 1, 63))

    def sheet(*cells, merges=b""):
        extent = record(148, struct.pack("<4I", 0, 5, 0, 3))
        return group(129, extent, group(145, *cells), merges)

    def links(*targets):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            + "".join(
                f'<Relationship Id="rId{number}" Type="{kinds}/{kind}" Target="{target}"/>'
                for number, (kind, target) in enumerate(targets, 1)
            )
            + "</Relationships>"
        )

    ledger = sheet(
        row(2),
        cell(7, 1, 0, struct.pack("<I", 0)),
        row(3),
        cell(2, 1, 1, struct.pack("<i", 7 << 2 | 2)),
        cell(6, 2, 2, string("ארנונה")),
        cell(2, 3, 0, struct.pack("<i", -123450 << 2 | 3)),
        row(4, hidden=True),
        cell(6, 1, 0, string("0012")),
        cell(3, 2, 0, b"\x17"),
        cell(2, 3, 3, struct.pack("<d", 0.125)[4:]),
        row(6),
        cell(6, 2, 4, string('סה"כ')),
        cell(5, 3, 5, struct.pack("<d", 46024)),
        merges=counted(177, record(176, struct.pack("<4I", 1, 1, 1, 3))),
    )
    draft = sheet(row(1), *(cell(5, i, 0, struct.pack("<d", n)) for i, n in enumerate([2, 3, 5])))
    tabs = [
        record(156, struct.pack("<II", state, state + 1) + string(f"rId{state + 1}") + string(name))
        for state, name in enumerate(["רגיל", "טיוטה"])
    ]
    styles = [style(), style(164), style(indent=2), style(10), style(font=1), style(14)]
    return zipped(
        {
            "[Content_Types].xml": (
                '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
                '<Default Extension="bin" '
                'ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/></Types>'
            ),
            "_rels/.rels": links(("officeDocument", "xl/workbook.bin")),
            "xl/workbook.bin": group(131, group(143, *tabs), record(157, bytes(26))),
            "xl/_rels/workbook.bin.rels": links(
                ("worksheet", "worksheets/sheet1.bin"),
                ("worksheet", "worksheets/sheet2.bin"),
                ("styles", "styles.bin"),
                ("sharedStrings", "sharedStrings.bin"),
            ),
            "xl/worksheets/sheet1.bin": ledger,
            "xl/worksheets/sheet2.bin": draft,
            "xl/sharedStrings.bin": group(
                159, record(19, b"\0" + string("תקציב 2026")), body=struct.pack("<II", 1, 1)
            ),
            "xl/styles.bin": group(
                278,
                counted(615, record(44, struct.pack("<H", 164) + string("000"))),
                counted(611, font(400), font(700)),
                counted(626, style()),
                counted(617, *styles),
            ),
        }
    )


def flat_ods():
    def cell(text="", kind="string", **attributes):
        extra = " ".join(
            f'{name.replace("_", ":", 1).replace("_", "-")}="{value}"'
            for name, value in attributes.items()
        )
        return (
            f'<table:table-cell office:value-type="{kind}" {extra}>'
            f"<office:annotation><text:p>הערה</text:p></office:annotation>"
            f"<text:p>{text}</text:p></table:table-cell>"
        )

    return f"""<?xml version="1.0"?><office:document {NAMESPACES}
      office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:automatic-styles>
    <number:number-style style:name="n"><number:number number:min-integer-digits="3"/>
    </number:number-style><style:style style:name="code" style:data-style-name="n"/>
    <style:style style:name="in"><style:paragraph-properties fo:margin-left="0.706cm"/>
    </style:style>
    <style:style style:name="b"><style:text-properties fo:font-weight="bold"/></style:style>
    <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
    </office:automatic-styles><office:body><office:spreadsheet><table:table table:name="רגיל">
    <table:table-row><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
    <table:table-row><table:table-cell/>{cell("תקציב<text:s/>2026", table_number_columns_spanned=3)}
      <table:covered-table-cell table:number-columns-repeated="2"/></table:table-row>
    <table:table-row><table:table-cell/>{cell("", "float", office_value=7, table_style_name="code")}
      {cell("ארנונה", table_style_name="in")}{cell("###", "currency", office_value=-1234.5)}
    </table:table-row>
    <table:table-row table:visibility="collapse"><table:table-cell/>{cell("0012")}
      {cell("#REF!", "float", office_value=0)}{cell("13%", "percentage", office_value=0.125)}
    </table:table-row><table:table-row/>
    <table:table-row><table:table-cell table:number-columns-repeated="2"/>
      {cell("סה&quot;כ", table_style_name="b")}{cell("", "date", office_date_value="2026-01-02")}
    </table:table-row>
    <table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>
    </table:table><table:table table:name="טיוטה" table:style-name="off"><table:table-row>
      {cell("2", "float", office_value=2)}{cell("3", "float", office_value=3)}
      <table:table-cell table:formula="of:=SUM([.A1:.B1];[$'רגיל'.A1])"/>
    </table:table-row></table:table></office:spreadsheet></office:body></office:document>
    """.encode()


def ods():
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "content.xml": flat_ods()})


def spreadsheet_xml():
    def cell(value, kind="String", attributes=""):
        return f'<Cell {attributes}><Data ss:Type="{kind}">{value}</Data></Cell>'

    return f"""\n<?xml version="1.0" encoding="windows-1255"?>
    <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
      xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Author>R&D</Author><Styles>
    <Style ss:ID="code"><NumberFormat ss:Format="000"/></Style>
    <Style ss:ID="rate"><NumberFormat ss:Format="Percent"/></Style>
    <Style ss:ID="sum"><NumberFormat ss:Format="Standard"/></Style>
    <Style ss:ID="in"><Alignment ss:Indent="2"/></Style>
    <Style ss:ID="b"><Font ss:Bold="1"/></Style></Styles><Worksheet ss:Name="רגיל"><Table>
    <Row ss:Index="2">{cell("תקציב 2026", attributes='ss:Index="2" ss:MergeAcross="2"')}</Row>
    <Row><Cell/>{cell(7, "Number", 'ss:StyleID="code"')}
      {cell("ארנונה", attributes='ss:StyleID="in"')}{cell(-1234.5, "Number", 'ss:StyleID="sum"')}
    </Row><Row ss:Hidden="1"><Cell/>{cell("0012")}{cell("#REF!", "Error")}
      {cell(0.125, "Number", 'ss:StyleID="rate"')}</Row>
    <Row ss:Index="6">{cell("סה&quot;כ", attributes='ss:Index="3" ss:StyleID="b"')}
      {cell("2026-01-02T00:00:00.000", "DateTime")}</Row></Table></Worksheet>
    <Worksheet ss:Name="טיוטה"><Table><Row>{cell(2, "Number")}{cell(3, "Number")}
      <Cell ss:Formula="=RC[-2]+R1C2"/></Row></Table>
    <WorksheetOptions xmlns="urn:schemas-microsoft-com:office:excel"><Visible>SheetHidden</Visible>
    </WorksheetOptions></Worksheet></Workbook>""".encode("cp1255")


def html():
    return """<html><head><title>ייצוא</title><meta charset="iso-8859-1"><style><!--
    .in {padding-right:24px; mso-char-indent-count:2} .b {font-weight:700} --></style></head>
    <body><table><tr><td><tr><td><td colspan=3>תקציב<br>2026
    <tr><td><td x:num="7">007<td class=in>ארנונה<td x:num="-1234.5">(1,235)
    <tr style="display:none"><td><td>0012<td>#REF!<td x:num="0.125">13%
    <tr><td>&nbsp;<tr><td><td><td class=b>סה&quot;כ<td x:num="46024">2026-01-02
    </table></body></html>""".encode("cp1255")


def mhtml():
    frame = '<x:Name>רגיל</x:Name> <x:WorksheetSource HRef="files/sheet001.htm"/>'
    tabs = b"<table><tr><td>one<td>two</table>"
    pages = {"a.htm": frame.encode("cp1255"), "files/sheet001.htm": html(), "files/tabs.htm": tabs}
    parts = [
        f"--next\nContent-Location: file:///C:/{name}\nContent-Type: text/html\n".encode()
        + b"Content-Transfer-Encoding: quoted-printable\n\n"
        + quopri.encodestring(page)
        for name, page in pages.items()
    ]
    head = b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="next"\n'
    return b"\n".join([head, *parts, b"--next--\n"])


WORKBOOKS = [xlsx, xls, xlsb, ods, flat_ods, spreadsheet_xml]
FORMATS = [*WORKBOOKS, html, mhtml]


def test_xlsb_gives_values_and_their_addresses(tmp_path):
    table = read_bytes(tmp_path, xlsb()).tables[0]
    assert texts(table)[1::2] == [["7", "ארנונה", "-1234.5"], ["", 'סה"כ', "2026-01-02"]]
    assert (table.sheet_rows, table.sheet_first_column) == ([2, 3, 4, 6], 2)


@pytest.mark.parametrize("make", [make for make in FORMATS if make is not xlsb])
def test_every_format_gives_the_same_cells_and_addresses(tmp_path, make):
    table = read_bytes(tmp_path, make()).tables[0]
    assert detect_type(tmp_path / "budget.xls") == make.__name__
    assert table.rows == EXPECTED
    assert (table.num_rows, table.num_cols) == (4, 3)
    assert (table.sheet_rows, table.sheet_first_column) == ([2, 3, 4, 6], 2)
    assert (table.hidden, table.hidden_rows) == (False, [2])
    assert table.sheet_name == (None if make is html else "רגיל")


@pytest.mark.parametrize("make", WORKBOOKS)
def test_a_hidden_sheet_is_a_marked_section_with_its_formulas_worked_out(tmp_path, make):
    reading = read_bytes(tmp_path, make())
    assert reading.pipeline_used == "excel_native"
    assert [(section.title, section.table_ids) for section in reading.sections] == [
        ("רגיל", ["table-1"]),
        ("טיוטה", ["table-2"]),
    ]
    assert reading.tables[1].hidden
    assert texts(reading.tables[1]) == [["2", "3", "5"]]

"""Word documents and web pages, through docling-slim's own backends."""

import http.server
import io
import json
import threading

import docx
import pytest
from docling.backend import msword_backend
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from PIL import Image

from extract.errors import UnreadableFile
from extract.readers import read_file
from extract.readers.docling import office
from tests.support.docling_files import (
    EXPENSE,
    HEADER,
    INCOME,
    ROWS,
    TITLE,
    add_word_table,
    texts,
    web_page,
    word_bytes,
    word_document,
)


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(content, engine="auto"):
        monkeypatch.setenv("MUNIBUDGET_ENGINE", engine)
        path = tmp_path / "budget.xls"
        path.write_bytes(content if isinstance(content, bytes) else word_bytes(content))
        return read_file(path)

    return read


def test_a_word_table_keeps_its_text_titles_and_bold(read):
    document = word_document()
    document.sections[0].header.paragraphs[0].text = "מועצה מקומית"
    unit = document.tables[0]._tbl.addprevious
    paragraph = document.add_paragraph("באלפי ")
    paragraph.add_run('ש"ח').bold = True
    unit(paragraph._p)
    reading = read(document)
    (table,) = reading.tables
    assert texts(table) == ROWS
    assert table.captions[-2:] == [TITLE, 'באלפי ש"ח']
    assert [index for index, row in enumerate(table.rows) if row[1].bold] == [4, 8]
    assert "מועצה מקומית" in reading.page_texts[0]
    assert (reading.pipeline_used, reading.page_count) == ("docling_docx", None)
    assert json.loads(reading.docling_native)["schema_name"] == "DoclingDocument"


def test_merged_and_stacked_cells(read):
    document = word_document([["הכנסות", "", ""], ["א", "מים", "120"], ["", "ביוב", "7"]])
    table = document.tables[0]
    table.cell(0, 0).merge(table.cell(0, 2))
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(1, 2).add_paragraph("450")
    (found,) = read(document).tables
    assert texts(found) == [["הכנסות", "", ""], ["א", "מים", "120; 450"], ["", "ביוב", "7"]]
    assert (found.rows[0][0].col_span, found.rows[1][0].row_span) == (3, 2)


def test_tables_inside_a_layout_table_are_read_once(read):
    document = docx.Document()
    frame = document.add_table(1, 2)
    for cell, title, rows in zip(
        frame.rows[0].cells, ["הכנסות", "הוצאות"], [INCOME, EXPENSE], strict=True
    ):
        cell.text = title
        add_word_table(cell, [HEADER, *rows])
    found = [(table.captions, texts(table)) for table in read(document).tables]
    assert found == [(["הכנסות"], [HEADER, *INCOME]), (["הוצאות"], [HEADER, *EXPENSE])]


def test_a_tracked_change_gives_the_new_figure(read):
    document = word_document()
    paragraph = document.tables[0].cell(1, 2).paragraphs[0].clear()._p
    names = nsdecls("w")
    paragraph.append(parse_xml(f"<w:del {names}><w:r><w:delText>5</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {names}><w:r><w:t>72,633,000</w:t></w:r></w:ins>"))
    assert texts(read(document).tables[0]) == ROWS


def test_struck_and_deleted_lines_are_marked_and_a_replaced_figure_is_left_out(read):
    document, names = word_document(), nsdecls("w")
    table = document.tables[0]
    style = document.styles.add_style("Cancelled", WD_STYLE_TYPE.CHARACTER)
    style.font.strike = True
    first, second, third = (cell.paragraphs[0].runs[0] for cell in table.rows[1].cells)
    first.font.strike, second.font.double_strike, third.style = True, True, style
    table.rows[2]._tr.get_or_add_trPr().append(parse_xml(f"<w:del {names}/>"))
    for cell, text in zip(table.rows[2].cells, ROWS[2], strict=True):
        deleted = f"<w:del {names}><w:r><w:delText>{text}</w:delText></w:r></w:del>"
        cell.paragraphs[0].clear()._p.append(parse_xml(deleted))
    replaced = table.cell(3, 2).paragraphs[0].clear()
    replaced.add_run("20,000,000").font.strike = True
    replaced.add_run(" 21,329,000")
    replaced.add_run("1").font.superscript = True
    replaced.add_run("500").font.hidden = True
    (found,) = read(document).tables
    assert texts(found) == ROWS
    assert [sum(bool(cell.struck) for cell in row) for row in found.rows[:5]] == [0, 3, 3, 0, 0]


def test_notes_and_margins(read):
    document = word_document()
    document.add_paragraph("* כולל מותנה")
    document.sections[0].header.paragraphs[0].text = "מועצה מקומית"
    document.sections[0].header.paragraphs[0].add_run(" ישנה").font.strike = True
    document.sections[0].footer.paragraphs[0].text = "טיוטה"
    reading = read(document)
    assert reading.tables[0].notes == ["* כולל מותנה"]
    margins = [(margin.edge, margin.text) for margin in reading.margins]
    assert margins == [("header", "מועצה מקומית"), ("footer", "טיוטה")]


def test_an_embedded_workbook_is_reported(read):
    document = word_document()
    embedded = (
        '<o:OLEObject xmlns:o="urn:schemas-microsoft-com:office:office" ProgID="Excel.Sheet"/>'
    )
    document.add_paragraph().add_run()._r.append(parse_xml(embedded))
    assert "embedded workbook" in read(document).warnings[0]


def test_word_refusals(read, monkeypatch):
    whole = word_bytes(word_document())
    with pytest.raises(UnreadableFile, match="has no table"):
        read(docx.Document())
    with pytest.raises(UnreadableFile, match="truncated or damaged"):
        read(whole[:-500])
    wide = word_document()
    wide.tables[0].cell(0, 0)._tc.grid_span = 10**9
    with pytest.raises(UnreadableFile, match="more columns than Word allows"):
        read(wide)
    monkeypatch.setattr(office, "MAX_WORD_CELLS", 5)
    with pytest.raises(UnreadableFile, match="limit of 5 table cells"):
        read(whole)


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1255", "utf-16"])
def test_a_web_page_reads_alike_in_both_engines(read, encoding):
    rows = [[a, f"<b>{label}</b>", f"<p><i>{amount}</i></p>"] for a, label, amount in ROWS]
    through_docling = read(web_page(rows, encoding=encoding), "docling")
    built_in = read(web_page(rows, encoding=encoding))
    assert (through_docling.pipeline_used, built_in.pipeline_used) == (
        "docling_html",
        "html_native",
    )
    assert texts(through_docling.tables[0]) == ROWS == texts(built_in.tables[0])[1:]
    assert through_docling.tables[0].captions == [TITLE]


def test_markup_inside_a_figure_does_not_cut_it(read):
    rows = [
        HEADER,
        ["1", "מים_וביוב *", "<b>1</b>,2<i>00</i>"],
        ["2", "<p>א</p><p>ב</p>", "<b>-5</b>"],
    ]
    found = texts(read(web_page(rows), "docling").tables[0])
    assert found[1:] == [["1", "מים_וביוב *", "1,200"], ["2", "א ב", "-5"]]


def test_a_web_page_laid_out_by_a_table(read):
    page = web_page().replace(b"<table>", b"<table><tr><td>menu</td><td><table>")
    page = page.replace(b"</table>", b"</table></td></tr></table>")
    assert [texts(table) for table in read(page, "docling").tables] == [ROWS]


@pytest.fixture
def site():
    """A server of our own on loopback: its address, and the paths asked of it."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.filterwarnings("ignore:Skipping external")
def test_nothing_is_fetched_and_no_program_is_started(read, site, monkeypatch):
    address, asked = site
    monkeypatch.setattr(
        msword_backend, "get_docx_to_pdf_converter", lambda: asked.append("soffice")
    )
    page = web_page(
        [*ROWS, ["", f'<img src="{address}/logo.png">', f'<iframe src="{address}/a"></iframe>']],
        head=f'<link rel="stylesheet" href="{address}/a.css">',
    )
    assert texts(read(page, "docling").tables[0])[:9] == ROWS

    document, picture = word_document(), io.BytesIO()
    Image.new("L", (40, 40)).save(picture, "png")
    blip = document.add_picture(picture)._inline.xpath(".//a:blip")[0]
    link = document.part.relate_to(f"{address}/logo.png", RELATIONSHIP_TYPE.IMAGE, is_external=True)
    blip.set(qn("r:embed"), link)
    document.add_paragraph().add_run()._r.append(parse_xml(f"<w:drawing {nsdecls('w')}/>"))
    assert texts(read(document).tables[0]) == ROWS
    assert asked == []

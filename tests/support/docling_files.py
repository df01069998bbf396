"""One small budget as a Word document, a web page and a DoclingDocument."""

import io
import json

import docx
from docling_core.types.doc import (
    BoundingBox,
    DocItemLabel,
    DoclingDocument,
    ProvenanceItem,
    Size,
    TableCell,
    TableData,
)

TITLE = "תקציב רגיל לשנת 2025"
HEADER = ["חשבון", "שם הסעיף", "תקציב 2025"]
INCOME = [
    ["1111000100", "ארנונה כללית (מגורים)", "72,633,000"],
    ["1191000910", "מענק כללי לאיזון", "6,038,000"],
    ["1312200920", "גני ילדים", "21,329,000"],
    ["", 'סה"כ הכנסות', "100,000,000"],
]
EXPENSE = [
    ["1611100110", "שכר הנהלה", "9,195,000"],
    ["1712300750", "פינוי אשפה", "33,379,000"],
    ["1812200110", "שכר עובדי חינוך", "57,426,000"],
    ["", 'סה"כ הוצאות', "100,000,000"],
]
ROWS = [HEADER, *INCOME, *EXPENSE]


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]


def add_word_table(parent, rows):
    table = parent.add_table(len(rows), len(rows[0]))
    for row, word_row in zip(rows, table.rows, strict=True):
        for text, cell in zip(row, word_row.cells, strict=True):
            cell.paragraphs[0].add_run(text).bold = "סה" in row[1] or None
    return table


def word_document(rows=ROWS):
    document = docx.Document()
    document.add_heading(TITLE)
    add_word_table(document, rows)
    return document


def word_bytes(document):
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def web_page(rows=ROWS, head="", encoding="utf-8"):
    body = "".join("<tr>" + "".join(f"<td>{text}</td>" for text in row) + "</tr>" for row in rows)
    page = f'<html><head><meta charset="{encoding}">{head}</head><body><h1>{TITLE}</h1>'
    return f"{page}<table>{body}</table></body></html>".encode(encoding)


def words_reversed(text):
    return " ".join(text.translate(str.maketrans("()", ")(")).split()[::-1])


def export(*pages, garble=words_reversed, title=TITLE):
    """As docling leaves a Hebrew PDF: columns from the left. A newline in a cell wraps it."""
    document = DoclingDocument(name="budget")
    for number, rows in enumerate(pages, start=1):
        document.add_page(number, Size(width=500, height=1000))
        place = ProvenanceItem(
            page_no=number, bbox=BoundingBox(l=0, t=0, r=9, b=9), charspan=(0, 0)
        )
        document.add_text(DocItemLabel.SECTION_HEADER, title, prov=place)
        cells = [
            TableCell(
                text=" ".join(map(garble, text.split("\n"))),
                bbox=BoundingBox(
                    l=100 * x, r=100 * x + 90, t=50 * y, b=50 * y + 10 * len(text.split("\n"))
                ),
                start_row_offset_idx=y,
                end_row_offset_idx=y + 1,
                start_col_offset_idx=x,
                end_col_offset_idx=x + 1,
            )
            for y, row in enumerate(rows)
            for x, text in enumerate(row[::-1])
            if text
        ]
        width = max([0, *map(len, rows)])
        document.add_table(
            TableData(table_cells=cells, num_rows=len(rows), num_cols=width), prov=place
        )
    return document.export_to_dict()


def as_json(content, **options):
    return json.dumps(content, ensure_ascii=False, **options).encode()

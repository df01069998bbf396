"""Write sheets as CSV, and as the HTML that some accounting systems save under the name .xls."""

import csv
from collections.abc import Sequence
from html import escape
from pathlib import Path

from generator.grid import Row, Sheet, cell_text, flatten
from generator.layout import Layout


def write_csv(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    tables = [table for sheet in sheets for table in sheet.tables]
    width = max(table.width for table in tables)
    with path.open("w", encoding=layout.encoding, newline="") as file:
        writer = csv.writer(file, delimiter=layout.delimiter)
        for row in flatten(Sheet("", tables), repeat_header=layout.repeated_header):
            texts = [cell_text(cell, layout.minus) for cell in row.cells]
            writer.writerow(texts + [""] * (width - len(texts)))


def write_html(sheets: Sequence[Sheet], layout: Layout, path: Path) -> None:
    direction = "ltr" if layout.reversed_columns else "rtl"
    parts = [f'<html dir="{direction}"><head><meta charset="utf-8"></head><body>']
    for sheet in sheets:
        rows = flatten(sheet, repeat_header=layout.repeated_header)
        parts += ['<table border="1">', *(_html_row(row, layout) for row in rows), "</table><br>"]
    path.write_text("\n".join([*parts, "</body></html>"]), encoding="utf-8")


def _html_row(row: Row, layout: Layout) -> str:
    cells, at = [], 0
    while at < len(row.cells):
        text, count = escape(cell_text(row.cells[at], layout.minus)), row.spans.get(at, 1)
        span = f' colspan="{count}"' if count > 1 else ""
        cells.append(f"<td{span}>{f'<b>{text}</b>' if row.bold and text else text}</td>")
        at += count
    return f"<tr>{''.join(cells) or '<td></td>'}</tr>"

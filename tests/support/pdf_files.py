"""Small PDFs written by hand, with a standard font whose map gives Hebrew and Arabic.

Coordinates are points from the top left. Hebrew is put in visual order by python-bidi, which
the reader does not use, so the two check each other.
"""

from bidi import get_display

from extract.readers.pdf import read_pdf

WIDTH, HEIGHT = 595, 842
SIZE = 10
ADVANCE = 0.6  # Every character of Courier, in ems.
ROW = 16
EXTRA = "אבגדהוזחטיךכלםמןנסעףפץצקרשת״₪–ðàáâãäåæçèéêëìíîïñòóôõö÷øùúميزانةلبدﻣﻴﺰﺍﻧﺔ\u200f²…"
CODES = {chr(code): code for code in range(32, 127)} | {c: 128 + n for n, c in enumerate(EXTRA)}

HEADER = ["חשבון", "שם", "תקציב 2025", "ביצוע 2024"]
BODY = [
    ["1111000100", "ארנונה כללית", "12,500,000", "11,900,250"],
    ["1121000420", "אגרות (שילוט)", "-35,000", "900"],
    ["1191000910", "מענק איזון", "", "4,000"],
    ["1312200920", "גני ילדים", "750", "-"],
]
EDGES = [560, 480, 300, 200, 100]
LAYER_ON, LAYER_OFF = "7 0 R", "8 0 R"
RESOURCES = (
    "/Font << /Plain 4 0 R /Bold 5 0 R /Unmapped 6 0 R >> "
    "/ExtGState << /Clear << /ca 0 >> /Pale << /ca 0.2 >> >> "
    f"/Properties << /On {LAYER_ON} /Off {LAYER_OFF} >>"
)


class Sheet:
    """One page."""

    def __init__(self, matrix="1 0 0 1 0 0", entries=f"/MediaBox [0 0 {WIDTH} {HEIGHT}]"):
        self.entries = entries
        self.ops = [f"{matrix} cm 0.5 w"]
        self.annotations, self.forms = [], []

    def form(self, content, entries=""):
        """Draw another sheet's content as a form XObject."""
        self.ops.append(f"/Form{len(self.forms)} Do")
        self.forms.append(_form(content, f"/BBox [0 0 {WIDTH} {HEIGHT}] {entries}"))
        return self

    def annotate(self, entries, left, top, right, bottom, looks=None):
        rect = f"[{left} {HEIGHT - bottom} {right} {HEIGHT - top}]"
        appearance = looks and _form(looks, f"/BBox {rect}")
        self.annotations.append((f"/Type /Annot /Rect {rect} {entries}", appearance))
        return self

    def raw(self, visual, left, y, size=SIZE, font="Plain", state="", turn="1 0 0 1"):
        codes = bytes(CODES[char] for char in visual).hex()
        place = f"{turn} {left} {HEIGHT - y} Tm"
        self.ops.append(f"q {state} BT /{font} {size} Tf {place} <{codes}> Tj ET Q")
        return self

    def text(self, logical, right, y, size=SIZE, **style):
        visual = logical if logical.isascii() else get_display(logical, base_dir="R")
        return self.raw(visual, right - len(visual) * ADVANCE * size, y, size, **style)

    def rule(self, x0, y0, x1, y1, thin_box=False):
        if thin_box:
            return self.fill(min(x0, x1), y0, max(x0, x1) + 0.5, y1 + 0.5, grey=0)
        self.ops.append(f"{x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S")
        return self

    def fill(self, left, top, right, bottom, grey=0.8):
        self.ops.append(f"q {grey} g {left} {HEIGHT - bottom} {right - left} {bottom - top} re f Q")
        return self

    def image(self):
        self.ops.append("q 500 0 0 700 40 60 cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q")
        return self

    def table(self, rows, top=140, edges=EDGES, rules="grid", pitch=ROW, **style):
        """Draw right-aligned rows. A newline in a cell wraps it upwards, as a spreadsheet does."""
        ys = [top]
        for row in rows:
            ys.append(ys[-1] + pitch + 11 * max(cell.count("\n") for cell in row))
            for cell, right in zip(row, edges, strict=False):
                lines = cell.split("\n") if cell else []
                for index, line in enumerate(lines, start=1 - len(lines)):
                    self.text(line, right - 3, ys[-1] - 4 + 11 * index, **style)
        self.rules(ys, edges, rules)
        return self

    def rules(self, ys, edges=EDGES, kind="grid"):
        frame, thin = [ys[0], ys[-1]], kind == "thin boxes"
        across = {"box": frame, "columns": [*frame, ys[1]], "horizontal": ys}
        down = {"box": [edges[0], edges[-1]], "columns": edges, "vertical": edges}
        if kind in ("grid", "thin boxes", "open sides"):
            across[kind], down[kind] = ys, edges[1:-1] if kind == "open sides" else edges
        if kind == "amounts only":
            edges = edges[2:]
            across[kind], down[kind] = ys, edges
        for y in across.get(kind, []):
            self.rule(edges[-1], y, edges[0], y, thin)
        for x in down.get(kind, []):
            self.rule(x, ys[0], x, ys[-1], thin)
        step = {"fills": 1, "stripes": 2}.get(kind)
        for top, bottom in list(zip(ys, ys[1:], strict=False))[::step] if step else []:
            for right, left in zip(edges, edges[1:], strict=False):
                self.fill(left, top, right, bottom)
                self.ops.insert(1, self.ops.pop())  # Under the text.
        return self


def _stream(text, entries=""):
    return f"<< /Length {len(text)} {entries} >>\nstream\n{text}\nendstream"


def _form(sheet, entries):
    return _stream("\n".join(sheet.ops), f"/Subtype /Form {entries} /Resources << {RESOURCES} >>")


def _font(name, glyph, to_unicode="/ToUnicode 3 0 R"):
    first = 128 if to_unicode else 32
    names = f"[{first} {f'/{glyph} ' * (256 - first)}]"
    return (
        f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} /FirstChar 32 /LastChar 255 "
        f"/Widths [{'600 ' * 224}] /Encoding << /Differences {names} >> {to_unicode} >>"
    )


def pdf_bytes(*sheets):
    pairs = " ".join(f"<{code:02x}> <{ord(char):04x}>" for char, code in CODES.items())
    kids = " ".join(f"{9 + 2 * index} 0 R" for index in range(len(sheets)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /AcroForm << /Fields [] /DA (/Helv 9 Tf) >> "
        f"/OCProperties << /OCGs [{LAYER_ON} {LAYER_OFF}] /D << /OFF [{LAYER_OFF}] >> >> >>",
        f"<< /Type /Pages /Count {len(sheets)} /Kids [{kids}] >>",
        _stream(f"begincmap {len(CODES)} beginbfchar {pairs} endbfchar endcmap"),
        _font("Courier", "n"),
        _font("Courier-Bold", "n"),
        _font("Courier", "g7", to_unicode=""),
        "<< /Type /OCG /Name (on) >>",
        "<< /Type /OCG /Name (off) >>",
    ]
    first_extra, extras = len(objects) + 2 * len(sheets) + 1, []

    def refer(body):
        extras.append(body)
        return f"{first_extra + len(extras) - 1} 0 R"

    for sheet in sheets:
        forms = " ".join(f"/Form{at} {refer(form)}" for at, form in enumerate(sheet.forms))
        annotations = " ".join(
            refer(f"<< {entries} {f'/AP << /N {refer(looks)} >>' if looks else ''} >>")
            for entries, looks in sheet.annotations
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R {sheet.entries} /Contents {len(objects) + 2} 0 R "
            f"/Resources << {RESOURCES} /XObject << {forms} >> >> /Annots [{annotations}] >>",
            _stream("\n".join(sheet.ops)),
        ]
    objects += extras
    text, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n{index}{trailer}".encode()


def read(folder, *sheets):
    path = folder / "budget.pdf"
    path.write_bytes(pdf_bytes(*sheets))
    return read_pdf(path)


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]


def only_table(folder, *sheets):
    tables = read(folder, *sheets).tables
    assert len(tables) == 1, [texts(table) for table in tables]
    return tables[0]

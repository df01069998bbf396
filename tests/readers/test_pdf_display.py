"""What a viewer displays is the document: nothing hidden is read, and nothing shown is lost."""

import pytest
from bidi import get_display

from tests.support.pdf_files import (
    BODY,
    HEADER,
    HEIGHT,
    LAYER_OFF,
    Sheet,
    only_table,
    read,
    texts,
)

RULINGS = ["grid", "none"]
ROWS = [HEADER, *BODY]
# The budget figure of the second body row, with its right edge and baseline, and its cell.
FIGURE, PLACE, CELL = "-35,000", (297, 184), (201, 173, 299, 187)


def table(rules="grid", figure=FIGURE):
    rows = [list(row) for row in ROWS]
    rows[2][2] = figure
    return Sheet().table(rows, rules=rules)


def figure(text=FIGURE, **style):
    return Sheet().text(text, *PLACE, **style)


def clip(left, top, right, bottom):
    return f"{left} {HEIGHT - bottom} {right - left} {bottom - top} re W n"


def in_layer(sheet, name, content):
    sheet.ops += [f"/OC /{name} BDC", *content.ops, "EMC"]
    return sheet


def with_state(sheet, state):
    sheet.ops.append(state)
    return sheet


def old(**style):
    return Sheet().table([["1999000100", "ישן", "9,999", "8,888"]], 220, rules="none", **style)


def drawn_over(sheet, *others):
    sheet.ops += [op for other in others for op in other.ops]
    return sheet


CORRECTION = drawn_over(Sheet().fill(*CELL, grey=1), figure())
DIGITS_PLACE = (261, 175, 267, 186)
DIGIT = Sheet().fill(*DIGITS_PLACE, grey=1).raw("3", 261, 184)
TRIANGLE = "0 0 m 50 0 l 0 50 l h W n"
# Each is displayed as the plain table is.
STORED = {
    "render mode 3": lambda r: drawn_over(table(r), old(state="3 Tr")),
    "render mode 7": lambda r: drawn_over(table(r), old(state="7 Tr")),
    "no alpha": lambda r: drawn_over(table(r), old(state="/Clear gs")),
    "white": lambda r: drawn_over(table(r), old(state="1 g")),
    "white in CMYK": lambda r: drawn_over(table(r), old(state="0 0 0 0 k")),
    "white outline": lambda r: drawn_over(table(r), old(state="1 G 1 Tr")),
    "white digit": lambda r: table(r).text("1", 237, 168, state="1 g"),
    "white across a rule": lambda r: table(r).text("777", 209, 184, state="1 g"),
    "black on black": lambda r: drawn_over(table(r).fill(90, 224, 570, 240, grey=0), old()),
    "speck": lambda r: drawn_over(table(r), old(size=0.2)),
    "clipped away": lambda r: drawn_over(table(r), old(state=clip(0, 0, 50, HEIGHT))),
    "clipped to a shape": lambda r: drawn_over(table(r), old(state=TRIANGLE)),
    "digit clipped": lambda r: drawn_over(
        table(r, ""), figure("9-35,000", state=clip(255, 170, 299, 190))
    ),
    "layer off": lambda r: in_layer(table(r), "Off", old()),
    "layer on": lambda r: in_layer(table(r, ""), "On", figure()),
    "cover on a layer that is off": lambda r: in_layer(table(r), "Off", Sheet().fill(*CELL, 1)),
    "form": lambda r: Sheet().form(table(r)),
    "form on a layer that is off": lambda r: table(r).form(old(), f"/OC {LAYER_OFF}"),
    "form with no alpha": lambda r: with_state(table(r), "/Clear gs").form(old()),
    "form clipped": lambda r: with_state(table(r), clip(0, 0, 50, 50)).form(old()),
    "covered": lambda r: drawn_over(table(r, "-99,999"), CORRECTION),
    "covered by a form": lambda r: table(r, "-99,999").form(CORRECTION),
    "covered and drawn again": lambda r: drawn_over(
        table(r, ""), figure(), Sheet().fill(*CELL, grey=1), figure()
    ),
    "covered but for its top": lambda r: drawn_over(
        table(r, "-99,999").fill(201, 178.5, 299, 187, grey=1), figure()
    ),
    "covered by strips": lambda r: drawn_over(
        table(r, "-99,999"),
        *[Sheet().fill(240, y, 299, y + 2.6, 1) for y in range(174, 186, 2)],
        figure(),
    ),
    "one digit corrected": lambda r: drawn_over(table(r, "-95,000"), DIGIT),
    "one digit corrected by a note": lambda r: table(r, "-95,000").annotate(
        "/Subtype /FreeText", *DIGITS_PLACE, DIGIT
    ),
    "other words for a screen reader": lambda r: with_state(
        drawn_over(with_state(table(r, ""), "/Span << /ActualText (-99,999) >> BDC"), figure()),
        "EMC",
    ),
    "tiny digit": lambda r: table(r).text("1", 250, 184, size=1),
    "small red stamp": lambda r: table(r).text("DRAFT COPY", 330, 186, 14, state="1 0 0 rg"),
    "covered in part": lambda r: table(r, "99-35,000").fill(230, 173, 255, 187, grey=1),
    "covered by a stroke": lambda r: drawn_over(
        with_state(
            table(r, "-99,999"), f"q 1 G 12 w 220 {HEIGHT - 181} m 299 {HEIGHT - 181} l S Q"
        ),
        figure(),
    ),
    "covered by a picture": lambda r: with_state(
        drawn_over(table(r), old()),
        f"q 480 0 0 16 90 {HEIGHT - 238} cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q",
    ),
    "under a pale fill": lambda r: with_state(table(r), "/Pale gs").fill(100, 172, 560, 188, 0.5),
    "white on dark": lambda r: drawn_over(
        Sheet().fill(100, 140, 560, 156, grey=0.2).table([HEADER], rules=r, state="1 g"),
        Sheet().table(BODY, top=156, rules=r),
    ),
    "pale": lambda r: drawn_over(table(r, ""), figure(state="0.85 g")),
    "note": lambda r: table(r, "").annotate("/Subtype /FreeText", *CELL, figure()),
    "note that covers": lambda r: table(r, "-99,999").annotate(
        "/Subtype /FreeText", *CELL, CORRECTION
    ),
    "note that lies on it": lambda r: table(r, "-99,999").annotate(
        "/Subtype /FreeText", *CELL, figure()
    ),
    "note over a note": lambda r: (
        table(r, "")
        .annotate("/Subtype /FreeText", *CELL, figure("-99,999"))
        .annotate("/Subtype /Stamp", *CELL, CORRECTION)
    ),
    "note with no looks": lambda r: table(r, "-99,999").annotate(
        f"/Subtype /FreeText /Contents ({FIGURE})", 255, 174, 299, 187
    ),
    "white square": lambda r: drawn_over(table(r), old()).annotate(
        "/Subtype /Square /IC [1 1 1] /C [1 1 1]", 90, 222, 570, 240
    ),
    "field": lambda r: table(r, "").annotate("/Subtype /Widget /FT /Tx /T (a)", *CELL, figure()),
    "field with no looks": lambda r: table(r, "").annotate(
        f"/Subtype /Widget /FT /Tx /T (a) /V ({FIGURE}) /Q 2 /DA (/Helv 9 Tf)", *CELL
    ),
    "highlight": lambda r: table(r).annotate("/Subtype /Highlight /C [1 1 0]", *CELL),
    "sticky note": lambda r: table(r).annotate("/Subtype /Text /Contents (1,000)", *CELL),
    **{
        f"note with {hiding}": lambda r, hiding=hiding: table(r).annotate(
            f"/Subtype /FreeText {hiding}", *CELL, drawn_over(Sheet().fill(*CELL, 1), figure("7"))
        )
        for hiding in ["/F 2", "/F 32"]
    },
    "raised mark": lambda r: table(r).text("1", 300, 180, 6),
    "raised mark before it": lambda r: table(r).text("(12)", 254, 180, 6),
    "mark raised alone": lambda r: table(r).text("2", 255, 184, state="4 Ts"),
    "raised letter on a label": lambda r: table(r).text("א", 404, 164, 6),
    "superscript": lambda r: table(r, "²" + FIGURE),
    "pale watermark": lambda r: table(r).text("טיוטה 2", 420, 200, 50, state="/Pale gs"),
    "solid watermark": lambda r: table(r).text("טיוטה", 400, 190, 30, state="1 0 0 rg"),
    "watermark between columns": lambda r: table(r).text("X", 360, 200, 50),
    "small watermarks": lambda r: (
        table(r).text("COPY", 290, 168, state="0.8 g").text("COPY", 350, 200, state="0.8 g")
    ),
    "upright watermark": lambda r: table(r).raw("DRAFT", 290, 230, 30, turn="0 1 -1 0"),
    "stamp": lambda r: table(r).annotate("/Subtype /Stamp", *CELL, figure("APPROVED")),
    "underline": lambda r: table(r).rule(255, 185.5, 297, 185.5),
    "white line": lambda r: with_state(table(r), "1 G").rule(255, 181, 297, 181),
    "line on a layer that is off": lambda r: in_layer(
        table(r), "Off", Sheet().rule(255, 181, 297, 181)
    ),
}


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("way", STORED)
def test_a_table_is_read_as_it_is_displayed(tmp_path, way, rules):
    found = only_table(tmp_path, STORED[way](rules))
    assert texts(found) == ROWS
    assert not any(cell.struck for row in found.rows for cell in row)


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_cover_is_found_on_a_turned_and_cropped_page(tmp_path, rotate):
    sheet = drawn_over(table(figure="-99,999"), CORRECTION, old())
    sheet.entries += f" /Rotate {rotate} /CropBox [50 {HEIGHT - 222} 580 800]"
    assert texts(only_table(tmp_path, sheet)) == ROWS


def test_a_watermark_is_kept_in_the_pages_text(tmp_path):
    assert read(tmp_path, STORED["pale watermark"]("grid")).page_texts == ["טיוטה 2"]


def test_a_footnote_keeps_its_own_mark(tmp_path):
    sheet = STORED["raised mark"]("grid").text("1", 557, 236, 6).text("כולל הפרשים", 551, 240)
    assert only_table(tmp_path, sheet).notes == ["1 כולל הפרשים"]


STRIKES = {
    "each cell": lambda s: [
        s.rule(right - 3 - 6 * len(text), 181, right - 3, 181)
        for text, right in zip(BODY[1], (560, 480, 300, 200), strict=True)
    ],
    "whole row": lambda s: s.rule(100, 181, 560, 181),
    "thin box": lambda s: s.rule(105, 181, 558, 181, thin_box=True),
    "strike-out": lambda s: s.annotate(
        f"/Subtype /StrikeOut /QuadPoints [100 {HEIGHT - 174} 560 {HEIGHT - 174} "
        f"100 {HEIGHT - 187} 560 {HEIGHT - 187}]",
        *(100, 140, 560, 220),
    ),
    "line annotation": lambda s: s.annotate(
        "/Subtype /Line", 100, 175, 560, 187, Sheet().rule(100, 181, 560, 181)
    ),
}


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("way", STRIKES)
def test_a_struck_line_stays_and_is_marked(tmp_path, way, rules):
    STRIKES[way](sheet := table(rules))
    found = only_table(tmp_path, sheet)
    assert texts(found) == ROWS
    assert [[cell.struck for cell in row] for row in found.rows] == [
        [True if at == 2 else None] * 4 for at in range(5)
    ]


@pytest.mark.parametrize("by_note", [False, True])
def test_a_figure_beside_a_struck_one_replaces_it(tmp_path, by_note):
    sheet, new = table(figure="-99,999").rule(255, 181, 297, 181), Sheet().text(FIGURE, 250, 184)
    sheet = sheet.annotate("/Subtype /FreeText", *CELL, new) if by_note else drawn_over(sheet, new)
    cell = only_table(tmp_path, sheet).rows[2][2]
    assert (cell.text, cell.struck) == (FIGURE, None)


@pytest.mark.parametrize("leader", [".", ". ", "_", "…"])
@pytest.mark.parametrize("pieces", ["one string", "three strings", "letters"])
def test_leaders_join_neither_label_nor_figure(tmp_path, leader, pieces):
    rows = [["ארנונה", "12,500,000"], ["אגרות", "-35,000"], ["מענק" + " כללי" * 4, "1,004,000"]]
    sheet = Sheet()
    for at, (label, amount) in enumerate(rows):
        dots = (leader * 40)[: 34 - len(label) - len(amount)]
        parts = [amount, dots, get_display(label, base_dir="R")]
        left = 200
        line = "".join(parts)
        for part in {"one string": [line], "three strings": parts, "letters": line}[pieces]:
            sheet.raw(part, left, 160 + 16 * at)
            left += 6 * len(part)

    assert texts(only_table(tmp_path, sheet)) == rows


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("upwards", [True, False])
def test_headers_turned_either_way_head_their_columns_on_every_page(tmp_path, rules, upwards):
    sheet = Sheet().table(BODY, rules=rules).rules([70, 140], kind=rules)
    sheet.text("חשבון", 557, 108).text("שם", 477, 108)
    for header, x in [(HEADER[2], 270), (HEADER[3], 170)]:
        for at, line in enumerate(header.split()):
            visual = get_display(line, base_dir="R")
            if upwards:
                sheet.raw(visual, x + 11 * at, 135, turn="0 1 -1 0")
            else:
                sheet.raw(visual, x + 11 - 11 * at, 80, turn="0 -1 1 0")
    assert texts(only_table(tmp_path, sheet, sheet)) == [*ROWS, *BODY]

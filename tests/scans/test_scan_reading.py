"""Pictures of a small table, spoilt in each of the ways that scanners spoil them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from extract.readers import read_file
from extract.readers.scan.known_lines import is_known_line
from extract.readers.scan.spelling import close_up, mend_punctuation, respell
from tests.support.scan_files import (
    BODY,
    EDGES,
    FIGURES,
    HEADER,
    PITCH,
    TOP,
    Paper,
    needs_ocr,
    save,
    texts,
)

pytestmark = needs_ocr


def noisy(image):
    levels = np.asarray(image) * 0.9 + np.random.default_rng(1).normal(12, 10, image.size[::-1])
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def bordered(image):
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, 40), 15)
    pen.rectangle((image.width - 70, 0, image.width, image.height), 15)
    pen.circle((image.width - 140, TOP + 2.6 * PITCH), 24, 10)  # A punch hole.
    return image


def white_on_dark(row, column):
    return (110, 255) if row == 0 or column == 0 else None


def shaded(row, column):
    return (195, 0) if row in (0, 5) else None


SPOILT = {
    "shaded, skewed and noisy": lambda: noisy(Paper().table(fill=shaded).scanned(-2)),
    "unruled, upside down": lambda: Paper().table(rules=None).scanned(181),
    "on its side": lambda: Paper().table().scanned().transpose(Image.Transpose.ROTATE_270),
    "faded": lambda: Paper().table().scanned().point(lambda level: 165 + level // 3),
    "dotted rules": lambda: Paper().table(rules="dotted").scanned(),
    "white on dark": lambda: Paper().table(fill=white_on_dark).scanned(),
    "halftone": lambda: Paper().table(fill=shaded).scanned().convert("1"),
    "black border": lambda: bordered(Paper().table(rules=None).scanned()),
    "stamped": lambda: Paper().table(rules=None).stamp(500, TOP + 9 * PITCH).scanned(),
}


@pytest.mark.parametrize("kind", SPOILT)
def test_a_spoilt_table_is_read_exactly(tmp_path, kind):
    reading = read_file(save(tmp_path / "scan.tiff", SPOILT[kind]()))
    (table,) = reading.tables
    header, *body = texts(table)
    assert header == HEADER
    assert [row[1:] for row in body] == FIGURES
    assert [respell(row[0]) for row in body] == [row[0] for row in BODY]
    assert (reading.pipeline_used, reading.warnings) == ("image_ocr", [])


def test_a_row_of_hyphens_is_a_zero_and_no_rule(tmp_path):
    rows = [[label, "-" * 12 if budget == "3,895" else budget] for label, budget, _ in BODY]
    paper = Paper().table([HEADER[:2], *rows], rules=None)
    (table,) = read_file(save(tmp_path / "scan.png", paper.scanned())).tables
    assert [row[1] for row in texts(table)[1:]] == ["91,250", "-", "-614", "18,120", "112,651"]


def test_a_cell_keeps_its_place_on_the_page_as_scanned_and_its_confidence(tmp_path):
    image = Paper().table().scanned(180)
    (table,) = read_file(save(tmp_path / "scan.jpg", image, quality=60)).tables
    cell = table.rows[1][1]
    left, right = (1 - edge / image.width for edge in EDGES[1:3])
    top, bottom = (1 - (TOP + row * PITCH) / image.height for row in (2, 1))
    assert (cell.text, cell.page) == ("91,250", 1)
    assert cell.box == pytest.approx((left, top, right, bottom), abs=0.004)
    assert 0.8 < cell.confidence <= 1


def test_a_figure_under_a_streak_is_not_silently_changed(tmp_path):
    paper = Paper().table(rules=None)
    paper.pen.line((EDGES[1] - 22, 0, EDGES[1] - 22, paper.image.height), 70, 2)
    (table,) = read_file(save(tmp_path / "scan.png", paper.scanned(0))).tables
    for row, (printed, _) in zip(table.rows[1:], FIGURES, strict=True):
        assert printed in (row[1].text, *(row[1].other_readings or ()))


def test_a_minus_that_touches_its_digit_is_kept(tmp_path):
    paper = Paper().table([HEADER, *([label, "8,000", "4,000"] for label, *_ in BODY)])
    left = EDGES[1] - 14 - 73
    paper.pen.rectangle((left - 9, TOP + 2 * PITCH - 26, left + 4, TOP + 2 * PITCH - 25), 0)
    (table,) = read_file(save(tmp_path / "scan.png", paper.scanned(0))).tables
    assert [row[1:] for row in texts(table)[1:3]] == [["-8,000", "4,000"], ["8,000", "4,000"]]


@pytest.mark.parametrize(
    ("as_read", "known"),
    [
        ("תקבוליס אחריס", "תקבולים אחרים"),
        ("עצמיות תינוך", "עצמיות חינוך"),
        ("סהייכ הכנסות", 'סה"כ הכנסות'),
        ("ס ע י ף", "סעיף"),
        ("תק ציב ספו רט", "תקציב ספורט"),
        ("מתנס גבעתי", "מתנס גבעתי"),
    ],
)
def test_a_slip_is_mended_only_into_a_known_word(as_read, known):
    assert respell(close_up(mend_punctuation(as_read))) == known


@pytest.mark.parametrize(
    ("as_read", "is_known"),
    [
        ("עצמיות תינוך", True),
        ('סה"כ תקבוליס', True),
        ("הכנסות חד פעמיות ובגין שניס קודמות", True),
        ("עבודות קבלניות - גני ילדיס", True),
        ("שבר", False),
        ("ביטוח כלי רכב", False),
        ("מרכז צעירים צפון", False),
    ],
)
def test_a_mended_label_is_shown_only_where_all_of_it_is_a_known_line(as_read, is_known):
    assert is_known_line(respell(as_read)) == is_known

"""Text as PDFs really store it comes back as it is read."""

import pytest

from tests.support.pdf_files import (
    ADVANCE,
    BODY,
    HEADER,
    HEIGHT,
    SIZE,
    Sheet,
    only_table,
    read,
    texts,
)

LETTER = ADVANCE * SIZE
RULINGS = ["grid", "none"]


def with_blank(column, rules="grid"):
    """A table whose second body row, on the baseline y=184, has one cell left to the test."""
    row = ["1121000420", "אגרות", "35,000", "900"]
    row[column] = ""
    return Sheet().table([HEADER, BODY[0], row, *BODY[2:]], rules=rules)


def label_of(folder, sheet):
    return only_table(folder, sheet).rows[2][1]


@pytest.mark.parametrize(
    "label",
    [
        'סה"כ חינוך',
        "סה״כ חינוך",
        "באלפי ש''ח",
        "תקציב 2025 מעודכן",
        "הנחה של 12.5% לזכאים",
        "רכב 95-502-14 דלק",
        "מערכת GIS Pro עירונית",
        "ארנונה (מגורים) כללית",
        "ميزانية البلدية",
    ],
)
def test_a_label_is_in_logical_order(tmp_path, label):
    assert label_of(tmp_path, with_blank(1).text(label, 477, 184)).text == label


@pytest.mark.parametrize(
    ("visual", "logical"),
    [
        ("(םיסמ) הנונרא", "ארנונה (מסים)"),
        (")םיסמ( הנונרא", "ארנונה (מסים)"),
        ("הðוðרא", "ארנונה"),
        ("äðåðøà", "ארנונה"),
        ("ההננווננרראא", "ארנונה"),
        ("ב י צ ק ת", "תקציב"),
        ("הנונרא\u200f", "ארנונה"),
        ("ﺔﻴﻧﺍﺰﻴﻣ", "ميزانية"),
        ("םיממ תתל", "לתת ממים"),
    ],
)
def test_faults_of_hebrew_fonts_are_mended(tmp_path, visual, logical):
    assert label_of(tmp_path, with_blank(1).raw(visual, 380, 184)).text == logical


def test_spaced_letters_keep_their_word_gaps(tmp_path):
    sheet = with_blank(1).raw("ליגר ביצקת", 350, 184, state="3 Tc")
    assert label_of(tmp_path, sheet).text == "תקציב רגיל"


@pytest.mark.parametrize("order", [range(9), range(8, -1, -1), [3, 0, 7, 1, 8, 5, 2, 6, 4]])
def test_letters_may_be_drawn_in_any_order(tmp_path, order):
    sheet = with_blank(1)
    for index in order:
        sheet.raw('ךוניח כ"ס'[index], 400 + index * LETTER, 184)
    assert label_of(tmp_path, sheet).text == 'ס"כ חינוך'


@pytest.mark.parametrize("order", [range(7), range(6, -1, -1), [3, 0, 6, 1, 5, 2, 4]])
@pytest.mark.parametrize("rules", RULINGS)
def test_digits_are_placed_by_position_not_drawing_order(tmp_path, order, rules):
    sheet = with_blank(2, rules)
    for index in order:
        sheet.raw("135,790"[index], 255 + index * LETTER, 184)
    assert texts(only_table(tmp_path, sheet))[2][2] == "135,790"


@pytest.mark.parametrize("way", ["at once", "later", "by the letter", "stroked", "font"])
def test_bold_is_seen_and_never_doubles_the_text(tmp_path, way):
    sheet = with_blank(2)
    if way == "by the letter":
        for index, char in enumerate("11,000"):
            sheet.raw(char, 261 + index * LETTER, 184).raw(char, 261.3 + index * LETTER, 184)
    elif way in ("stroked", "font"):
        sheet.text("11,000", 297, 184, **{"font": "Bold"} if way == "font" else {"state": "2 Tr"})
    else:
        sheet.text("11,000", 297, 184)
        for index in range(8 if way == "later" else 0):
            sheet.text("שלום", 500, 500 + 20 * index)
        sheet.text("11,000", 297.3, 184)
    row = only_table(tmp_path, sheet).rows[2]
    assert (row[2].text, row[2].bold, row[3].bold) == ("11,000", True, None)


@pytest.mark.parametrize("figure", ["-1,234", "1,234-", "(1,234)", "-12.5%", "611/110/3", "–5"])
@pytest.mark.parametrize("rules", RULINGS)
def test_a_figure_is_never_reordered(tmp_path, figure, rules):
    sheet = with_blank(2, rules).raw(figure, 297 - len(figure) * LETTER, 184)
    assert texts(only_table(tmp_path, sheet))[2][2] == figure


@pytest.mark.parametrize("rules", [*RULINGS, "vertical", "horizontal"])
def test_a_minus_at_the_far_edge_stays_with_its_number(tmp_path, rules):
    sheet = with_blank(2, rules).text("1,462", 297, 184).raw("-", 201, 184)
    assert texts(only_table(tmp_path, sheet))[2] == ["1121000420", "אגרות", "-1,462", "900"]


@pytest.mark.parametrize("header", [[HEADER], []])
def test_a_column_of_dashes_is_not_a_column_of_signs(tmp_path, header):
    rows = header + [[*row[:2], "1,500", "-"] for row in BODY]
    assert texts(only_table(tmp_path, Sheet().table(rows, rules="none"))) == rows


@pytest.mark.parametrize("clipped", [True, False])
@pytest.mark.parametrize("rules", RULINGS)
def test_a_long_label_does_not_mix_with_the_figure_it_runs_under(tmp_path, rules, clipped):
    label = "השתתפות משרד החינוך בהסעות תלמידים לבתי ספר"
    clip = f"300 {HEIGHT - 188} 180 16 re W n" if clipped else ""
    sheet = with_blank(1, rules).text(label, 477, 184, state=clip)
    assert texts(only_table(tmp_path, sheet))[2] == ["1121000420", label, "35,000", "900"]


def test_a_zero_that_a_clipped_label_touches_stays_in_its_column(tmp_path):
    label = "א" + "בג" * 14 + "ד"
    sheet = Sheet().table([HEADER, BODY[0], ["1121000420", "", "", "900"]])
    sheet.text(label, 477, 184, state=f"300 {HEIGHT - 188} 180 16 re W n").text("0", 297, 184)
    assert texts(only_table(tmp_path, sheet))[2] == ["1121000420", label, "0", "900"]


def test_a_slanted_watermark_stays_out_of_the_cells(tmp_path):
    sheet = Sheet().table([HEADER, *BODY]).raw("DRAFT", 220, 210, 30, turn=".7 .7 -.7 .7")
    reading = read(tmp_path, sheet)
    assert texts(reading.tables[0]) == [HEADER, *BODY]
    assert reading.page_texts == ["DRAFT"]


def test_a_kerned_digit_drawn_after_a_label_of_single_letters_stays_with_its_figure(tmp_path):
    sheet = Sheet().table([HEADER, BODY[0], ["1121000420", "", "", "900"]])
    for index, letter in enumerate("רכש"):
        sheet.raw(letter, 459 + index * LETTER, 184)
    sheet.raw("1", 261.5, 184).raw("1,657", 267, 184)
    assert texts(only_table(tmp_path, sheet))[2] == ["1121000420", "שכר", "11,657", "900"]

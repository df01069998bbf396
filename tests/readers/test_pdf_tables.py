"""Tables come back as the same grid however they are ruled, turned or paginated."""

import random
from collections import Counter

import pytest
from bidi import get_display

from tests.support.pdf_files import (
    BODY,
    EDGES,
    HEADER,
    HEIGHT,
    WIDTH,
    Sheet,
    only_table,
    read,
    texts,
)

RULINGS = [
    "grid",
    "thin boxes",
    "open sides",
    "fills",
    "stripes",
    "columns",
    "vertical",
    "horizontal",
    "box",
    "amounts only",
    "none",
]
TOTAL = ["", 'סה"כ', "12,465,750", "11,905,150"]
MORE = [["1611000110", "שכר", "-800,000", "-790,000"], ["1611000780", "שונות", "-5,000", "70"]]


@pytest.mark.parametrize("rules", RULINGS)
def test_every_kind_of_ruling_gives_the_same_grid(tmp_path, rules):
    rows = [HEADER, ["", "הכנסות", "", ""], *BODY, TOTAL]
    table = only_table(tmp_path, Sheet().table(rows, rules=rules))
    assert texts(table) == rows
    assert (table.num_rows, table.num_cols) == (7, 4)
    assert [row[0].is_header for row in table.rows] == [True] + [False] * 6


@pytest.mark.parametrize("rules", RULINGS)
def test_wrapped_labels_and_headers_are_one_cell(tmp_path, rules):
    header = ["חשבון", "שם", "תקציב\n2025", "ביצוע\n2024"]
    rows = [header, *BODY[:2], ["1191000910", "מענק כללי\nלאיזון", "5,000", "4,000"], *MORE]
    table = only_table(tmp_path, Sheet().table(rows, rules=rules))
    assert texts(table) == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_a_label_wrapped_at_the_rows_own_pitch_is_told_by_its_length(tmp_path):
    rows = [
        HEADER,
        ["", "הכנסות", "", ""],
        BODY[0],
        ["", "השתתפות משרד החינוך בהסעות", "", ""],
        ["1317800920", "תלמידים", "5,000", "4,000"],
        *MORE,
    ]
    labels = [row[1] for row in texts(only_table(tmp_path, Sheet().table(rows, rules="none")))]
    assert labels[1:4] == ["הכנסות", "ארנונה כללית", "השתתפות משרד החינוך בהסעות תלמידים"]


def test_figures_centred_beside_a_wrapped_label(tmp_path):
    sheet = Sheet().table([HEADER, *BODY], rules="none")
    sheet.text("מענק כללי", 477, 232).text("לאיזון", 477, 244).text("5,000", 297, 238)
    assert texts(only_table(tmp_path, sheet))[-1] == ["", "מענק כללי לאיזון", "5,000", ""]


def test_a_typewriter_printout_is_cut_at_single_spaces(tmp_path):
    sheet = Sheet()
    rows = [[account, label, "12,500,000", "11,900,250"] for account, label, *_ in BODY]
    rows += MORE
    for index, (account, label, budget, actual) in enumerate(rows):
        visual = get_display(label, base_dir="R")
        sheet.raw(f"{actual:>10} {budget:>10} {visual:>13} {account}", 100, 150 + 12 * index)
    assert texts(only_table(tmp_path, sheet)) == rows


def test_cells_carry_page_box_and_indent(tmp_path):
    sheet = Sheet().table([HEADER, *BODY, ["", "", "10", "20"]]).text("בן", 457, 232)
    table = only_table(tmp_path, Sheet(), sheet)
    expected = (200 / WIDTH, 156 / HEIGHT, 300 / WIDTH, 172 / HEIGHT)
    assert table.rows[1][2].box == pytest.approx(expected, abs=1e-3)
    assert all(cell.page == 2 and cell.box for row in table.rows for cell in row)
    assert [row[1].indent for row in table.rows[-2:]] == [None, 2.0]


@pytest.mark.parametrize(
    ("matrix", "box", "rotate", "corner"),
    [
        ("0 1 -1 0 842 0", "0 0 842 595", 90, (200 / WIDTH, 156 / HEIGHT)),
        ("0 -1 1 0 0 595", "0 0 842 595", 270, (200 / WIDTH, 156 / HEIGHT)),
        ("-1 0 0 -1 595 842", "0 0 595 842", 180, (200 / WIDTH, 156 / HEIGHT)),
        ("0 1 -1 0 842 0", "0 0 842 595", 0, (156 / HEIGHT, 1 - 300 / WIDTH)),
        ("1 0 0 1 0 0", "0 0 595 842", 90, (1 - 172 / HEIGHT, 200 / WIDTH)),
        ("2 0 0 2 50 70", "50 70 1240 1754", 0, (200 / WIDTH, 156 / HEIGHT)),
    ],
)
@pytest.mark.parametrize("rules", ["grid", "none"])
def test_turned_pages_read_upright_with_boxes_as_displayed(
    tmp_path, matrix, box, rotate, corner, rules
):
    sheet = Sheet(matrix, f"/MediaBox [{box}] /Rotate {rotate}").table([HEADER, *BODY], rules=rules)
    table = only_table(tmp_path, sheet)
    assert texts(table) == [HEADER, *BODY]
    assert table.rows[1][2].box[:2] == pytest.approx(corner, abs=1e-3 if rules == "grid" else 0.07)


def test_a_header_written_sideways_lands_in_its_cell(tmp_path):
    sheet = Sheet().table(BODY).rules([70, 140]).text("שם", 477, 130)
    sheet.raw("2025 ביצקת", 250, 135, turn="0 1 -1 0")
    assert texts(only_table(tmp_path, sheet))[0] == ["", "שם", "תקציב 2025", ""]


def test_an_english_table_runs_from_the_left(tmp_path):
    rows = [["Budget", "Item"], ["1,000", "General taxes"], ["2,000", "Government grants"]]
    table = only_table(tmp_path, Sheet().table(rows, edges=[400, 300, 100]))
    assert texts(table) == [row[::-1] for row in rows]


def test_a_missing_rule_is_a_merged_cell(tmp_path):
    sheet = Sheet().table([["", "", "תקציב", "ביצוע"], *BODY], top=156, rules="none")
    sheet.rules([172, 188, 204, 220, 236]).rules([140, 172], EDGES[:3])
    sheet.rules([140, 156], [300, 100]).rules([156, 172], EDGES[2:])
    sheet.text("2025", 212, 152).text("שם", 477, 160).text("חשבון", 557, 160)
    first = only_table(tmp_path, sheet).rows[0]
    assert [(cell.text, cell.row_span, cell.col_span) for cell in first] == [
        ("חשבון", 2, 1),
        ("שם", 2, 1),
        ("2025", 1, 2),
        ("", 1, 1),
    ]


@pytest.mark.parametrize("total", [TOTAL, ["", "", "12,465,750", ""]])
@pytest.mark.parametrize("top", [220, 250])
def test_a_total_under_the_grid_joins_it(tmp_path, total, top):
    sheet = Sheet().table([HEADER, *BODY]).table([total], top=top, rules="none")
    assert texts(only_table(tmp_path, sheet)) == [HEADER, *BODY, total]


def test_titles_become_sections_and_captions_and_prose_stays_out(tmp_path):
    prose = "התקציב אושר במליאה ועומד על 12,465,750 שקלים לאחר דיון ארוך בוועדת הכספים"
    sheet = Sheet().text("תקציב רגיל", 400, 100, 16).text('באלפי ש"ח', 557, 130)
    reading = read(tmp_path, sheet.table([HEADER, *BODY]).text(prose, 557, 250))
    (table,), (section,) = reading.tables, reading.sections
    assert texts(table) == [HEADER, *BODY]
    assert table.captions == ["תקציב רגיל", 'באלפי ש"ח']
    assert (section.title, section.table_ids) == ("תקציב רגיל", [table.table_id])
    assert table.section_id == section.section_id
    assert prose in reading.page_texts[0]
    assert (reading.pipeline_used, reading.page_count) == ("pdf_native", 1)


def test_a_box_of_notes_that_touches_the_grid_stays_out(tmp_path):
    sheet = Sheet().table([HEADER, *BODY]).rules([220, 320], kind="box")
    for index in range(4):
        sheet.text("הערה", 400, 260 + 14 * index)
    assert texts(only_table(tmp_path, sheet)) == [HEADER, *BODY]


def test_boxes_under_one_header_are_one_table_with_their_sub_headings(tmp_path):
    sheet = Sheet().table([HEADER], top=80).text("הכנסות", 477, 125, font="Bold").table(BODY)
    sheet.text("הוצאות", 477, 235, font="Bold").table(MORE, top=250)
    income, expense = ["", "הכנסות", "", ""], ["", "הוצאות", "", ""]
    assert texts(only_table(tmp_path, sheet)) == [HEADER, income, *BODY, expense, *MORE]


@pytest.mark.parametrize("rules", ["grid", "none"])
@pytest.mark.parametrize("offset", [0, 7])
def test_tables_side_by_side_keep_each_label_with_its_figure(tmp_path, rules, offset):
    right = [["ארנונה", "1,000"], ["אגרות", "2,000"], ["מענקים", "3,000"]]
    left = [["שכר", "4,000"], ["פעולות", "5,000"]]
    sheet = Sheet().table(right, edges=[560, 420, 320], rules=rules)
    sheet.table(left, top=140 + offset, edges=[290, 150, 50], rules=rules)
    rows = [row for table in read(tmp_path, sheet).tables for row in texts(table)]
    pairs = [row[at : at + 2] for row in rows for at in range(0, len(row), 2) if row[at]]
    assert sorted(pairs) == sorted(right + left)


def numbered(sheet, number):
    sheet.text("עיריית דוגמה", 557, 40).text("01/02/2025", 160, 40)
    return sheet.text("הופק במערכת", 557, 810).text(f"{number}", 297, 810)


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("repeated", [[HEADER], []])
def test_pages_merge_without_repeated_headers_or_running_lines(tmp_path, rules, repeated):
    first = numbered(Sheet().table([HEADER, *BODY], top=715, rules=rules), 1)
    second = numbered(Sheet().table([*repeated, *MORE, TOTAL], top=50, rules=rules), 2)
    table = only_table(tmp_path, first, second)
    assert texts(table) == [HEADER, *BODY, *MORE, TOTAL]
    assert table.page_range == (1, 2)
    assert [row[1].page for row in table.rows] == [1] * 5 + [2] * 3


@pytest.mark.parametrize("rules", ["grid", "none"])
def test_a_column_that_one_page_leaves_empty_keeps_its_place(tmp_path, rules):
    sparse = [[*row[:2], "", row[3]] for row in MORE]
    pages = [Sheet().table(rows, rules=rules) for rows in (sparse, BODY, sparse)]
    assert texts(only_table(tmp_path, *pages)) == sparse + BODY + sparse


def test_facing_pages_merge_despite_their_margins(tmp_path):
    shifted = Sheet().table(MORE, edges=[edge - 60 for edge in EDGES])
    assert texts(only_table(tmp_path, Sheet().table([HEADER, *BODY]), shifted))[5:] == MORE


@pytest.mark.parametrize("rules", ["grid", "none"])
@pytest.mark.parametrize(
    "change", ["header", "swapped header", "heading", "bare heading", "columns"]
)
def test_pages_do_not_merge_when_something_differs(tmp_path, rules, change):
    first = Sheet().text("הכנסות", 400, 100, 14).table([HEADER, *BODY], rules=rules)
    second, rows, edges = Sheet(), [HEADER, *MORE], EDGES
    if change == "header":
        rows[0] = [*HEADER[:2], "תקציב 2026", HEADER[3]]
    elif change == "swapped header":
        rows[0] = [*HEADER[:2], "תקציב 2024", "ביצוע 2025"]
    elif change == "columns":
        rows, edges = [row[1:] for row in MORE], [590, 470, 380, 320]
    else:
        second.text("הוצאות", 400, 100, 14)
        rows = rows[change == "bare heading" :]
    reading = read(tmp_path, first, second.table(rows, edges=edges, rules=rules))
    assert [texts(table) for table in reading.tables] == [[HEADER, *BODY], rows]


def test_a_header_that_pages_do_not_repeat_starts_the_next_sheet(tmp_path):
    pages = [Sheet().table(rows) for rows in ([HEADER, *BODY], MORE, [HEADER, *BODY])]
    assert [table.page_range for table in read(tmp_path, *pages).tables] == [(1, 2), (3, 3)]


@pytest.mark.parametrize("rules", ["grid", "none"])
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 1, 3)])
def test_columns_spilled_onto_other_pages_rejoin_their_rows(tmp_path, rules, order):
    parts = [[HEADER, *BODY, *BODY], [*MORE, TOTAL]]
    sheets = [Sheet().table([r[:2] for r in rows], edges=EDGES[:3], rules=rules) for rows in parts]
    for rows in parts:
        sheets.append(Sheet().table([row[2:] for row in rows], edges=[560, 460, 360], rules=rules))
    table = only_table(tmp_path, *(sheets[index] for index in order))
    assert texts(table) == parts[0] + parts[1]
    assert [cell.page for cell in table.rows[1]] == [1, 1, order.index(2) + 1, order.index(2) + 1]
    assert table.rows[1][2].box[2] == pytest.approx(557 / WIDTH, abs=0.01)


def test_figures_whose_rows_do_not_line_up_are_not_given_labels(tmp_path):
    figures = Sheet().table([row[2:] for row in BODY], top=147, edges=[590, 570, 400], rules="none")
    assert texts(read(tmp_path, Sheet().table(BODY), figures).tables[0])[:4] == BODY


@pytest.mark.parametrize("seed", range(60))
def test_random_ledgers_come_back_whole(tmp_path, seed):
    draw = random.Random(seed)
    words = ["שכר", "חינוך", "רווחה", "אחזקה", "גני ילדים", "(כללי)", "רכב 12", 'מע"מ']

    def amount():
        value = draw.choice([1, -1]) * draw.randrange(10 ** draw.randint(1, 8))
        return draw.choice([f"{value:,}"] * 6 + ["", "-"])

    def row():
        label = " ".join(draw.sample(words, draw.randint(1, 3)))
        return [str(draw.randrange(11 * 10**8, 2 * 10**9)), label, amount(), amount()]

    pages = [[row() for _ in range(draw.randint(least, 25))] for least in (8, 8, 1)]
    rules, repeat, pitch = draw.choice(RULINGS), draw.random() < 0.5, draw.randint(12, 22)
    sheets = [
        numbered(Sheet(), number + 1).table(
            [HEADER] * (repeat or not number) + rows, top=70, rules=rules, pitch=pitch
        )
        for number, rows in enumerate(pages)
    ]
    assert texts(only_table(tmp_path, *sheets)) == [HEADER, *sum(pages, [])]


@pytest.mark.parametrize("seed", range(40))
def test_no_amount_is_lost_or_doubled_on_a_disorderly_page(tmp_path, seed):
    draw, sheet, amounts = random.Random(seed), Sheet(), []
    xs, ys = range(100, 560, 70), range(100, 400, 18)
    for _ in range(draw.randrange(40)):
        x, y = draw.choice(xs), draw.choice(ys)
        sheet.rule(x, y, x, draw.choice(ys)).rule(x, y, draw.choice(xs), y)
    for x, y in draw.sample([(x, y) for x in xs for y in ys], 60):
        if draw.random() < 0.6:
            amounts.append(f"{draw.randrange(1000, 99999):,}")
            sheet.text(amounts[-1], x - draw.randint(3, 25), y - 5)
        else:
            sheet.text("מענק כללי לאיזון"[: draw.randint(3, 16)], x - 3, y - 5)
    reading = read(tmp_path, sheet)
    cells = [cell.text for table in reading.tables for row in table.rows for cell in row]
    found = " ".join(cells + reading.page_texts)
    assert {a: found.count(a) >= n for a, n in Counter(amounts).items()} == dict.fromkeys(
        amounts, 1
    )
    assert found.count(",") == len(amounts)


def test_numbers_set_at_either_side_of_a_column_share_it(tmp_path):
    sheet = Sheet().table([HEADER, *BODY], rules="none").raw("5,000", 205, 200)
    assert [row[2] for row in texts(only_table(tmp_path, sheet))][2:] == ["-35,000", "5,000", "750"]


def test_the_numbering_of_columns_is_part_of_the_header(tmp_path):
    rows = [HEADER, ["1", "2", "3", "4"]]
    pages = [Sheet().table(rows + body) for body in (BODY, MORE)]
    assert texts(only_table(tmp_path, *pages)) == rows + BODY + MORE


@pytest.mark.parametrize("width", [2, 3])
def test_unruled_group_headers_span_their_columns(tmp_path, width):
    names = ["שכר", "פעולות", "סכום"][:width]
    rows = [["סעיף", *names, *names], *[[row[1], *["1,000"] * 2 * width] for row in BODY]]
    sheet = Sheet().table(rows, edges=[560, *range(460, 30, -70)], rules="none")
    for year, group in [("2025", 0), ("2024", width)]:
        sheet.text(year, 455 - 70 * group - 35 * (width - 1), 138)
    table = only_table(tmp_path, sheet)
    assert [(at, c.text, c.col_span) for at, c in enumerate(table.rows[0]) if c.text] == [
        (1, "2025", width),
        (1 + width, "2024", width),
    ]
    assert texts(table)[1:] == rows

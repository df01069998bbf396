"""A book's tables keep their own headings, notes and rows, however long the book is."""

import tracemalloc
from collections import deque

import pytest

from extract.readers import read_file
from extract.readers.pdf import read_pdf, shelf
from extract.run.workers import run_jobs
from tests.support.pdf_files import BODY, HEADER, HEIGHT, Sheet, only_table, pdf_bytes, read, texts

RULINGS = ["grid", "none"]
SENTENCE = "המחלקה תפעל בשנה הקרובה להרחבת השירות לתושבים בכל השכונות ובכל שעות היום."


def chapter(heading, rules="grid", size=14, y=100):
    return Sheet().text(heading, 400, y, size, font="Bold").table([HEADER, *BODY], rules=rules)


def titles(reading):
    by_id = {section.section_id: section.title for section in reading.sections}
    return [by_id[table.section_id] for table in reading.tables]


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("headings", [("פרק 81", "פרק 82"), ("2024", "2025"), ("חינוך", "רווחה")])
def test_each_heading_has_a_table_of_its_own(tmp_path, rules, headings):
    reading = read(tmp_path, *(chapter(heading, rules) for heading in headings))
    assert titles(reading) == list(headings)
    assert [table.captions for table in reading.tables] == [[heading] for heading in headings]


@pytest.mark.parametrize("rules", RULINGS)
@pytest.mark.parametrize("size", [10, 14])
def test_a_heading_with_a_code_set_apart_is_no_row(tmp_path, rules, size):
    sheet = Sheet()
    for top, code, name in [(140, "811", "מינהל"), (260, "812", "גנים")]:
        sheet.text(code, 557, top - 6, size, font="Bold")
        sheet.text(name, 477, top - 6, size, font="Bold").table([HEADER, *BODY], top, rules=rules)
    reading = read(tmp_path, sheet)
    assert titles(reading) == ["811 מינהל", "812 גנים"]
    assert [texts(table) for table in reading.tables] == [[HEADER, *BODY]] * 2


def test_a_heading_that_opens_two_pages_does_not_continue_the_table_between(tmp_path):
    first = chapter("הכנסות").text("הוצאות", 400, 280, 14, font="Bold").table([HEADER, *BODY], 300)
    assert titles(read(tmp_path, first, chapter("הכנסות"))) == ["הכנסות", "הוצאות", "הכנסות"]


def test_larger_headings_stay_in_force_over_prose_and_pages(tmp_path):
    divider = Sheet().text("הוצאות", 400, 300, 30, font="Bold")
    page = Sheet().text("חינוך", 400, 60, 18, font="Bold")
    for line in range(7):
        page.text(SENTENCE, 557, 90 + 12 * line)
    for top, name in [(220, "גנים"), (360, "בתי ספר")]:
        page.text(name, 400, top - 8, 13, font="Bold").table([HEADER, *BODY], top)
    reading = read(tmp_path, divider, page)
    assert [(t.captions[0], t.captions[-1]) for t in reading.tables] == [
        ("חינוך", "גנים"),
        ("חינוך", "בתי ספר"),
    ]
    assert [(s.title, s.parent_id) for s in reading.sections] == [
        ("הוצאות", None),
        ("חינוך", "sec-1"),
        ("גנים", "sec-2"),
        ("בתי ספר", "sec-2"),
    ]


@pytest.mark.parametrize("rules", RULINGS)
def test_a_line_under_a_table_is_its_note_and_not_the_next_ones_caption(tmp_path, rules):
    note, footnote = '* הסכומים באלפי ש"ח', "1 כולל הפרשים"
    sheet = chapter("חינוך", rules).text(note, 477, 231).text("לפי יחידות", 557, 292)
    sheet.table([HEADER, *BODY], 300, rules=rules).text(footnote, 557, 800, 8)
    upper, lower = read(tmp_path, sheet).tables
    assert texts(upper) == [HEADER, *BODY]
    assert (upper.notes, lower.captions[-1], lower.notes) == ([note], "לפי יחידות", [footnote])
    assert note not in lower.captions


def test_running_lines_are_margins_and_a_heading_is_not(tmp_path):
    pages = [
        chapter(name).text("תקציב 2025", 557, 40).text(f"עמוד {number}", 320, 810)
        for number, name in enumerate(["חינוך", "רווחה"], start=1)
    ]
    assert [(m.page, m.edge, m.text) for m in read(tmp_path, *pages).margins] == [
        (1, "header", "תקציב 2025"),
        (1, "footer", "עמוד 1"),
        (2, "header", "תקציב 2025"),
        (2, "footer", "עמוד 2"),
    ]


def test_notes_that_quote_a_line_and_its_amount_stay_prose(tmp_path):
    sheet = Sheet().text("1111000100", 557, 100).text("ארנונה", 477, 100)
    reading = read(tmp_path, sheet.text('12,500 ש"ח', 250, 100).text(SENTENCE, 557, 120))
    assert not reading.tables
    assert reading.page_texts == [f'1111000100 ארנונה 12,500 ש"ח\n{SENTENCE}']


@pytest.mark.parametrize("by_column", [False, True])
@pytest.mark.parametrize("alignment", [0, 0.43, 0.5, 0.57, 1])
def test_tight_rows_keep_their_wrapped_labels(tmp_path, alignment, by_column):
    labels = [
        ["השתתפות משרד החינוך בהסעות", "תלמידים"],
        ["שכר"],
        ["אגרות"],
        ["אחזקת כלי הרכב של המחלקה מס", "12"],
        ["השתתפות התושבים בהוצאות על", "פעולות התרבות והספורט בכל", "השכונות"],
        ["ריבית"],
    ]
    cells, y = [], 152.0
    for at, lines in enumerate(labels):
        middle = y + 10 * (len(lines) - 1) * alignment
        cells += [(f"111100010{at}", 557, middle)]
        cells += [(line, 477, y + 10 * index) for index, line in enumerate(lines)]
        cells += [(f"{at + 1},000", 297, middle), (f"{at + 1},500", 197, middle)]
        y += 10 * len(lines)
    sheet = Sheet().table([HEADER], top=130, rules="none")
    for cell in sorted(cells, key=lambda cell: cell[1]) if by_column else cells:
        sheet.text(*cell)
    assert texts(only_table(tmp_path, sheet))[1:] == [
        [f"111100010{at}", " ".join(lines), f"{at + 1},000", f"{at + 1},500"]
        for at, lines in enumerate(labels)
    ]


def test_a_figure_whose_digits_touch_the_top_of_the_printed_area_stays_whole(tmp_path):
    sheet = Sheet().table(BODY, rules="none")
    for at, char in enumerate("1,121,000"):
        sheet.raw(char, 243 + 6 * at, 136, state=f"20 20 560 {HEIGHT - 151} re W n")
    assert texts(only_table(tmp_path, sheet))[0] == ["", "", "1,121,000", ""]


def test_memory_does_not_grow_with_pages_of_prose(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_WORDS_IN_MEMORY", 500)
    prose = Sheet()
    for line in range(10):
        prose.text(SENTENCE, 557, 200 + 14 * line)
    peaks = []
    for count in (10, 50):
        path = tmp_path / f"{count}.pdf"
        path.write_bytes(pdf_bytes(*[prose] * count, chapter("חינוך")))
        tracemalloc.start()
        reading = read_file(path)
        held, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        peaks.append(peak - held)
        assert texts(reading.tables[0]) == [HEADER, *BODY]
    assert peaks[1] < 1.5 * peaks[0]


def read_with_every_report(path):
    from extract.run import workers

    workers.SECONDS_BETWEEN_REPORTS = 0
    return read_pdf(path).page_count


def test_a_worker_tells_which_page_it_has_reached(tmp_path):
    path, places = tmp_path / "book.pdf", []
    path.write_bytes(pdf_bytes(chapter("חינוך"), chapter("רווחה")))
    answers = run_jobs(
        read_with_every_report,
        deque([path]),
        worker_count=1,
        time_limit=0,
        log=tmp_path / "log",
        on_progress=lambda _, place: places.append(place),
    )
    assert list(answers) == [(path, 2)]
    assert places[:2] == ["page 1 of 2", "page 2 of 2"]


@pytest.mark.parametrize("total", ["50,000,000", "500"])
@pytest.mark.parametrize("rules", RULINGS)
def test_a_box_of_totals_under_the_accounts_is_a_table_of_its_own(tmp_path, rules, total):
    tasks = [["תפעול", account, label, "12,500,000"] for account, label, *_ in BODY]
    totals = [["הכנסות", total], ["הוצאות", f"({total})"]]
    edges = [560, 480, 400, 250, 150]
    sheet = Sheet().table(tasks, edges=edges, rules=rules)
    sheet.table(totals, top=220, edges=edges[:3], rules=rules)
    assert [texts(table) for table in read(tmp_path, sheet).tables] == [tasks, totals]


def test_a_last_label_that_wraps_is_not_the_next_tables_title(tmp_path):
    sheet = Sheet().table([HEADER, *BODY[:3]], rules="none").text("1312200920", 557, 216)
    sheet.text("גני", 477, 216).text("ילדים", 477, 227).text("750", 297, 216).text("-", 197, 216)
    other = [[*HEADER[:3], "ביצוע 2023"], *BODY]
    upper, lower = read(tmp_path, sheet.table(other, top=230, rules="none")).tables
    assert (texts(upper), texts(lower)) == ([HEADER, *BODY], other)


@pytest.mark.parametrize("rules", ["grid", "none"])
def test_the_header_of_a_short_table_at_the_foot_of_two_pages_is_no_footer(tmp_path, rules):
    rows = [["חשבון", "שם", "הצעת תקציב", "תקציב שנה\nקודמת"], BODY[0]]
    sheets = [
        Sheet().text(name, 557, 725, font="Bold").table(rows, top=735, rules=rules)
        for name in ("חינוך", "רווחה")
    ]
    headers = [texts(table)[:-1] for table in read(tmp_path, *sheets).tables]
    assert [" ".join(row[3] for row in header) for header in headers] == ["תקציב שנה קודמת"] * 2


def test_numbered_headings_do_not_undo_the_rules_of_short_tables(tmp_path):
    sheet, edges = Sheet(), [560, 480, 340, 260, 180, 100]
    tables = [[[*HEADER, "ביצוע 2023"], [*row, "7,000"]] for row in (BODY[0], BODY[1], BODY[0])]
    for at, rows in enumerate(tables):
        top = 140 + 70 * at
        sheet.text("מטרה", 420, top - 8, 13).text(f"40130{at}", 330, top - 8, 13)
        sheet.table(rows, top=top, edges=edges)
    totals = [[side, "12,465,000", "11,905,150", "21,000"] for side in ("הכנסות", "הוצאות")]
    sheet.table(totals, top=320, edges=[560, 460, 340, 220, 100])
    assert [texts(table) for table in read(tmp_path, sheet).tables] == [*tables, totals]


def test_a_year_that_wraps_at_the_foot_of_two_pages_is_no_footer(tmp_path):
    rows = [["חשבון", "שם", "תקציב\n2026"], ["1111000100", "ארנונה", "462"]]
    sheets = [
        Sheet().text(name, 557, 725, font="Bold").table(rows, top=735, rules="none")
        for name in ("חינוך", "רווחה")
    ]
    assert [texts(table)[0][2] for table in read(tmp_path, *sheets).tables] == ["תקציב 2026"] * 2


def test_a_centred_heading_over_a_column_of_figures_is_not_its_header(tmp_path):
    sheet = Sheet().text("תרבות", 275, 138, font="Bold").table([HEADER, *BODY], rules="none")
    (table,) = read(tmp_path, sheet).tables
    assert (table.captions, texts(table)) == (["תרבות"], [HEADER, *BODY])


def test_a_headings_code_in_brackets_is_no_negative_figure(tmp_path):
    sheet = Sheet().text("גנים", 400, 134, font="Bold").text("(812)", 360, 134, font="Bold")
    assert titles(read(tmp_path, sheet.table([HEADER, *BODY]))) == ["גנים (812)"]


def test_a_lone_header_centred_between_wrapped_ones_is_no_heading(tmp_path):
    sheet = Sheet().text("תקציב", 297, 121).text("ביצוע", 197, 121).text("חשבון", 557, 126.5)
    sheet.text("שם הסעיף", 477, 132).text("2025", 297, 132).text("2024", 197, 132)
    table = only_table(tmp_path, sheet.table(BODY, rules="none"))
    assert texts(table) == [["חשבון", "שם הסעיף", "תקציב 2025", "ביצוע 2024"], *BODY]

"""What a link's words, and then a file's first lines, are taken to mean."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.scrape.judge import Clues, judge_file, judge_link
from extract.scrape.leads import leads_on, start_at
from extract.scrape.pages import read_page
from extract.scrape.records import Glimpse
from extract.scrape.sitemaps import read_sitemap
from extract.years import year_in_filename

LINKS = [
    ("ספר התקציב לשנת 2024", "", "regular", 2024),
    ('תקציב תשפ"ד', "", "regular", 2024),
    ("תקציב 2024 (אושר 28.12.2023)", "", "regular", 2024),
    ("הצעת תקציב 2025", "", "proposal", 2025),
    ("הצעת תקציב מאושרת 2025", "", "regular", 2025),
    ("עדכון תקציב 2024", "", "update", 2024),
    ("תקציב מול ביצוע 2023", "", "execution", 2023),
    ("דוח רבעוני 2 2024", "תקציב", "execution", 2024),
    ('תב"רים 2024', "תקציב", "development", 2024),
    ("תקציב בלתי רגיל 2024", "", "development", 2024),
    ("תקציב רגיל ותקציב פיתוח 2024", "", "regular", 2024),
    ("פרוטוקול ישיבת תקציב 2024", "תקציב", "other", 2024),
    ("מכרז 3/2024 מנהל תקציבים", "", "other", 2024),
    ("צו הארנונה 2024", "תקציב", "other", 2024),
    ("דוחות כספיים מבוקרים 2022", "תקציב", "other", 2022),
    ("תקציב המועצה הדתית 2024", "", "other", 2024),
    ("תקציב 2024 שאושר בפרוטוקול 12", "", "unclear", 2024),
    ("2024", "תקציב העירייה", "regular", 2024),
    ("2024", "הצעות תקציב", "proposal", 2024),
    ("2024", "דוחות כספיים", "other", 2024),
    ("2024", "תקציב ודוחות כספיים", "unclear", 2024),
    ("להורדה", "תקציב 2021", "regular", 2021),
    ("الميزانية العادية 2024", "", "regular", 2024),
    ("ميزانية ٢٠٢٤", "", "regular", 2024),
    ("مقترح ميزانية 2025", "", "proposal", 2025),
    ("مناقصة 2024", "الميزانية", "other", 2024),
    ("Proposed budget 2025", "", "proposal", 2025),
    ("Audited financial statements 2022", "Budget", "other", 2022),
    ("taktziv_2020.pdf", "", "regular", 2020),
    ("1767518831.2019.pdf", "תקציב 2026", "regular", 2026),
    ("רשימת ספקים 2024", "תקציב", "other", 2024),
    ("רישום לגנים במסגרת החינוך 2024", "", None, 2024),
]


@pytest.mark.parametrize(("text", "heading", "kind", "year"), LINKS)
def test_a_link_is_judged_by_its_words_and_then_its_heading(text, heading, kind, year):
    verdict = judge_link(Clues((text,), (heading,)))
    assert (verdict.kind, verdict.year) == (kind, year)


@pytest.mark.parametrize(
    ("text", "titles", "rows", "kind", "year"),
    [
        ("תקציב 2024", ["פרוטוקול ישיבת מועצה", "אישור תקציב 2024"], [], "other", 2024),
        ("תקציב 2024", ["דוחות כספיים מבוקרים"], ["תקציב ביצוע"], "other", 2024),
        ("תקציב 2024", ["הצעת תקציב 2024"], [], "proposal", 2024),
        ("תקציב 2024", ["תקציב 2024", "צו הארנונה אושר"], [], "regular", 2024),
        ("תקציב 2024", [], [], "regular", 2024),
        ("קובץ", [], ["שם ביצוע 2022 תקציב 2023 תקציב 2024"], "regular", 2024),
        ("קובץ", ["לוח חופשות"], [], "other", None),
        ("קובץ", [], [], "unclear", None),
        ("קובץ", [], ["1111100100 ארנונה 3000"], "unclear", None),
        ("קובץ", ["שם " * 12 + "תקציב 2024"], ["1111100100 ארנונה 3000"], "regular", 2024),
    ],
)
def test_a_files_first_lines_have_the_last_word(text, titles, rows, kind, year):
    verdict = judge_file(judge_link(Clues((text,))), Glimpse(titles=titles, rows=rows))
    assert (verdict.kind, verdict.year) == (kind, year)


@pytest.mark.parametrize(
    ("text", "heading", "name", "title", "year", "basis"),
    [
        ("תקציב 2026", "2025", "2019.pdf", "תקציב 2024", 2026, "link"),
        ("ספר התקציב", "2025", "2019.pdf", "תקציב 2024", 2025, "heading"),
        ("ספר התקציב", "", "2019.pdf", "תקציב 2024", 2024, "document"),
        ("2019.pdf", "תקציב", "2019.pdf", "תקציב 2024", 2024, "document"),
        ("ספר התקציב", "2025", "b_2024.pdf", "תקציב 2024", 2024, "document"),
        ("ספר התקציב", "", "b_2019.pdf", "", 2019, "name"),
        ("ספר התקציב", "", "1767518831.2019.pdf", "", None, None),
        ("ספר התקציב", "", "0f8fad5b-2019-469f-a165-70867728950e.pdf", "", None, None),
    ],
)
def test_a_number_in_a_name_is_the_last_to_give_the_year(text, heading, name, title, year, basis):
    verdict = judge_file(judge_link(Clues((text, "", name), (heading,))), Glimpse(titles=[title]))
    assert (verdict.year, verdict.year_basis) == (year, basis)
    assert year or year_in_filename(name) is None


@pytest.mark.parametrize(
    ("text", "titles", "rows", "kind"),
    [
        ("2024", ["רשימת ספקים לשנת 2024"], [], "other"),
        ("2024", [], ["שם הספק סעיף תקציבי סכום"], "other"),
        ("מצבת כלי רכב 2024", ["כלי הרכב של העירייה"], ["דגם שנה עלות"], "other"),
        ("מצבת כלי רכב 2024", [], [], "unclear"),
        ("2024", ["כלי הרכב של העירייה"], ["דגם שנה עלות"], "unclear"),
        ("2024", [], [], "regular"),
        ("חוברת 2024 חלק ב", [], [], "regular"),
        ("ערד 2024", ["עיריית ערד"], ["סעיף 2024", "הכנסות 1,000"], "regular"),
        ("ערד 2024", [], ["1111100100 ארנונה 3000"], "regular"),
    ],
)
def test_a_heading_alone_makes_no_budget_of_something_else(text, titles, rows, kind):
    by_link = judge_link(Clues((text,), ("תקציב",)))
    assert judge_file(by_link, Glimpse(titles=titles, rows=rows)).kind == kind


@pytest.mark.parametrize(
    "body",
    [
        "<table><tr><th>שנה<th>דוח כספי<th>תקציב<tr><td>2024<td>NO<td>YES</table>",
        "<table><tr><td>תקציב 2024<td>YES<tr><td>פרוטוקול 2024<td>NO</table>",
        "<details><summary>תקציב 2024</summary>YES</details><details><summary>מכרזים</summary>NO",
        "<ul><li>תקציב<ul><li>2024 YES</ul><li>מכרזים<ul><li>2024 NO</ul></ul>",
        "<p><b>תקציב 2024</b></p><p>YES</p><p><b>צו ארנונה 2024</b></p><p>NO</p>",
        "<main><h1>תקציב</h1><h2>2024</h2>YES</main><footer>NO</footer>",
    ],
)
def test_an_icon_takes_its_meaning_from_its_row_column_or_heading(body):
    for name in ("YES", "NO"):
        body = body.replace(name, f'<a href="/{name}.pdf"><img src="i.png"></a>')
    page = read_page("http://town.test/", body.encode())
    (lead,) = leads_on(page, start_at(page.url))
    assert (lead.url[-7:], lead.verdict.kind, lead.verdict.year) == ("YES.pdf", "regular", 2024)


TAGS = b"<a href=|<base href=|</a>|>|<h2>|<li>|<ul>|<tr>|<td>|<iframe src=|<option value=|<script>"
TEXT = b"'|\"|//|http://|[|]|:|%|%zz|\xff|\x00|\\|.pdf|?|#|@|2024|<loc>|charset=| |\x1f\x8b"
PIECES = [*TAGS.split(b"|"), *TEXT.split(b"|"), "תקציב".encode()]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join))
def test_any_markup_gives_only_web_addresses(body):
    page = read_page("http://town.test/", body)
    assert all(lead.url.startswith("http") for lead in leads_on(page, start_at(page.url)))
    assert all(isinstance(address, str) for address in read_sitemap(body)[1])

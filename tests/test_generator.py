"""The generator's truth, checked by reading its files back with other people's libraries."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import fields, replace
from typing import get_args

import duckdb
import lxml.html
import openpyxl
import pdfplumber
import pypdfium2
import pytest
from python_calamine import CalamineWorkbook

from benchmarks.accuracy import Result, judge, meets_target, suspect_features
from generator import (
    Layout,
    budget_for,
    draw_budget,
    draw_layout,
    generate,
    showcase,
    write_document,
    write_plain_ledger,
    write_samples,
)
from generator.books.binding import write_book
from generator.books.plan import Plan, draw_plan
from generator.deceptions.kinds import KINDS, ROTATION, write_deception
from generator.documents import write_cases
from generator.layout import AccountForm, Extra, Totals
from generator.ledger import Ledger
from generator.quirks import write_quirky
from generator.reference import chart_labels, official_incomes
from generator.wording import year_text

ARAD = 2560
TOTAL = re.compile('סה["״]כ|סך הכל')


def write(tmp_path, layout, fault=None, seed=3, lines=40):
    budget = budget_for(layout, seed, ARAD, 2024, lines)
    return write_document(budget, layout, tmp_path / "budget", fault=fault)


def read_rows(path, layout=None):
    layout = layout or Layout()
    if layout.file_format == "csv":
        with path.open(encoding=layout.encoding, newline="") as file:
            return list(csv.reader(file, delimiter=layout.delimiter))
    if layout.file_format == "html":
        page = lxml.html.fromstring(path.read_text(encoding="utf-8"))
        return [[cell.text_content() for cell in row] for row in page.iter("tr")]
    if layout.file_format == "pdf":
        with pdfplumber.open(path) as pdf:
            return [row[::-1] for page in pdf.pages for row in page.extract_table()]
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


def number(cell):
    if not isinstance(cell, str):
        return cell
    digits = re.sub(r"[^\d.]", "", cell)
    return float(digits or 0) * (-1 if re.search(r"[-(]", cell) else 1)


def ledger_sums(rows):
    """Sum the third column by side and by chapter, over rows that have a ten-digit account."""
    sums = Counter()
    for row in rows:
        if row and (account := re.fullmatch(r"1([1-9]\d)\d{7}(\.0)?", str(row[0]))):
            sums[account[1]] += number(row[2])
            sums["income" if account[1] < "6" else "expense"] += number(row[2])
    return sums


def truth(document):
    return Counter(document.totals | document.chapter_sums)


def test_a_budget_is_balanced_plausible_and_on_the_chart():
    budget = draw_budget(5, ARAD, 2021, 300)
    assert len({(line.code, line.kind) for line in budget.lines}) == 300
    assert budget.total("income") == budget.total("expense")
    assert budget.total("income") == pytest.approx(official_incomes()[ARAD][2021], rel=0.02)
    assert sum(budget.chapter_sums().values()) == 2 * budget.total("income")
    assert all(line.code in chart_labels() for line in budget.lines)
    amounts = [line.budget for line in budget.lines]
    assert None in amounts and 0 in amounts and min(filter(None, amounts)) < 0


def test_the_prior_year_column_is_the_smaller_budget_of_the_year_before():
    earlier, later = (draw_budget(5, ARAD, year) for year in (2020, 2021))
    assert [line.prior_budget or 0 for line in later.lines] == [
        line.budget or 0 for line in earlier.lines
    ]
    assert earlier.total("income") < later.total("income")


def test_every_layout_prints_the_whole_budget_once():
    for seed in range(60):
        layout = draw_layout(seed)
        budget = budget_for(layout, seed, ARAD, 2024, 40)
        rounding = 500 * 40 if layout.rounded else 0
        drawn = {side: budget.total(side) for side in ("income", "expense")}
        assert dict(Ledger(budget, layout).totals) == pytest.approx(drawn, abs=rounding), seed


@pytest.mark.parametrize("columns", ["comparison", "export", "versions"])
def test_auxiliary_accounts_net_to_zero_in_every_money_column(tmp_path, columns):
    layout = Layout(file_format="csv", columns=columns, extras=("auxiliary",))
    rows = [row for row in read_rows(*write(tmp_path, layout).paths, layout) if row[0][:2] == "10"]
    money = [column for column in list(zip(*rows, strict=True))[2:] if "%" not in column[0]]
    assert len(rows) == 4
    assert [round(sum(map(number, column)), 2) for column in money] == [0] * len(money)


def test_hebrew_years():
    assert [year_text(year, "hebrew") for year in (2015, 2026)] == ['תשע"ה', 'תשפ"ו']


def test_every_feature_is_drawn():
    drawn = {name for seed in range(400) for name in draw_layout(seed).features()}
    names = {name.split("=")[0] for name in drawn}
    assert {field.name for field in fields(Layout)} - names == {"extras"}
    for name, values in (("accounts", AccountForm), ("totals", Totals), ("extra", Extra)):
        unseen = {f"{name}={value}" for value in get_args(values)} - drawn
        assert unseen <= {"accounts=ten_digits", "totals=below"}  # The defaults go unnamed.


@pytest.mark.parametrize(
    "layout",
    [
        Layout(),
        Layout(numbers_as_text=True, minus="brackets", totals="nested", hidden_rows=True),
        Layout(file_format="xls", header="merged", totals="above", extras=("auxiliary", "recap")),
        Layout(file_format="ods", header="merged", totals="carried", repeated_header=True),
        Layout(file_format="csv", encoding="cp1255", delimiter=";", minus="trailing"),
        Layout(file_format="html", totals="running", extras=("summary", "debt")),
        Layout(file_format="pdf", columns="single", totals="sides", page="rotated"),
    ],
    ids=lambda layout: layout.file_format,
)
def test_each_format_holds_the_stated_sums(tmp_path, layout):
    document = write(tmp_path, layout)
    assert ledger_sums(read_rows(*document.paths, layout)) == truth(document)


def test_the_truth_is_the_printed_leaves_in_positive_shekels(tmp_path):
    layout = Layout(unit="thousands_in_title", rounded=True, negated="expense", totals="sides")
    document = write(tmp_path, layout, lines=150)
    rows = read_rows(*document.paths)
    sums = ledger_sums(rows)
    assert document.totals == {"income": sums["income"] * 1000, "expense": sums["expense"] * -1000}
    income, expense = (row[2] for row in rows if TOTAL.match(row[1]))
    assert 0 < abs(income - sums["income"]) + abs(expense - sums["expense"]) < 20


def test_the_form_runs_up_to_the_stated_totals(tmp_path):
    document = write(tmp_path, Layout(accounts="ministry_form", totals="running"))
    so_far, finals = 0, []
    for label, amount, *_ in read_rows(*document.paths):
        if "כולל מותנה" in label:
            finals.append((amount, so_far))
            so_far = 0
        elif isinstance(amount, float) and not TOTAL.match(label):
            so_far += amount
    assert finals == [(total, total) for total in document.totals.values()]


def test_uncached_formulas_add_up_the_right_cells(tmp_path):
    document = write(tmp_path, Layout(totals="nested", uncached_formulas=True))
    sheet = openpyxl.load_workbook(*document.paths).active
    last = sheet.cell(sheet.max_row, 3)
    cells = [cell for span in re.findall(r"C\d+:C\d+", last.value) for (cell,) in sheet[span]]
    assert sum(cell.value or 0 for cell in cells) == document.totals["expense"]
    assert read_rows(*document.paths)[-1][2] == ""


@pytest.mark.parametrize("fault", ["changed_digit", "lost_row", "lost_sign"])
def test_a_fault_breaks_the_leaves_and_spares_the_totals(tmp_path, fault):
    for seed in range(3):
        layout = Layout(file_format="csv", totals="sides", unit="thousands_in_title")
        document = write(tmp_path, layout, fault, seed)
        rows = read_rows(*document.paths, layout)
        printed = [number(row[2]) * 1000 for row in rows if TOTAL.match(row[1])]
        assert printed == list(document.totals.values())
        sums = ledger_sums(rows)
        assert abs(sums["income"] + sums["expense"] - sum(printed) / 1000) > len(rows) / 2


def test_a_missing_side_is_still_in_the_truth(tmp_path):
    document = write(tmp_path, Layout(), "missing_side")
    assert len({"income", "expense"} & ledger_sums(read_rows(*document.paths)).keys()) == 1
    assert len(document.totals) == 2


def test_random_documents_are_distinct_and_repeatable(tmp_path):
    first, second = (
        sum(generate(tmp_path / name, 7, {"ledgers": 6, "faults": 4}).values(), []) for name in "ab"
    )
    assert len({(document.muni_id, document.year) for document in first}) == 10
    assert len({document.fault for document in first}) == 5
    for one, other in zip(first, second, strict=True):
        assert [path.read_bytes() for path in one.paths] == [p.read_bytes() for p in other.paths]


def page_texts(paths):
    return [
        page.get_textpage().get_text_range() for p in paths for page in pypdfium2.PdfDocument(p)
    ]


def book(tmp_path, lose_a_part=False, **form):
    plan = Plan(columns="single", **form)
    budget = budget_for(plan.layout, 3, ARAD, 2024, 60)
    return write_book(budget, plan, tmp_path / "book", lose_a_part=lose_a_part)


def book_sums(document):
    """Read each printed line that has an account, whose only other number is its amount."""
    rows = []
    for line in "\n".join(page_texts(document.paths)).splitlines():
        if account := re.search(r"\b\d{10}\b", line):
            amounts = re.findall(r"-?\d[\d,]*-?", line.replace(account[0], ""))
            rows += [[account[0], "", amount] for amount in amounts]
    return ledger_sums(rows)


@pytest.mark.parametrize("cut", ["chapter", "department", "continuous"])
def test_a_book_has_its_pages_and_prints_each_line_once(tmp_path, cut):
    matter = ("contents", "chapter_summary", "staffing", "charts")
    document = book(tmp_path, cut=cut, matter=matter, file_per_administration=cut == "chapter")
    assert document.pages == len(page_texts(document.paths)) == 50
    assert book_sums(document) == truth(document)


def test_a_torn_book_lacks_part_of_its_truth(tmp_path):
    document = book(tmp_path, lose_a_part=True)
    assert book_sums(document)["expense"] < 0.95 * document.totals["expense"]


def test_every_form_of_book_is_drawn():
    plans = [draw_plan(seed) for seed in range(100)]
    assert 50 <= min(plan.pages for plan in plans) < 60
    assert 350 < max(plan.pages for plan in plans) <= 400
    for field in fields(Plan):
        if field.name not in ("pages", "matter", "columns"):
            choices = set(get_args(field.type) or (True, False))
            assert {getattr(plan, field.name) for plan in plans} == choices


def test_every_deception_is_written_with_its_case(tmp_path):
    suites = generate(tmp_path, 5, {"deceptions": len(ROTATION)})
    write_cases(suites, tmp_path)
    cases = json.loads((tmp_path / "cases.json").read_text(encoding="utf-8"))
    assert {case["features"][0] for case in cases} == {f"kind={kind}" for kind in KINDS}
    assert all((tmp_path / name).exists() for case in cases for name in case["files"])
    assert all(("income" in case) == (case["expect"] != "flagged") for case in cases)


def test_the_visible_column_is_the_true_one(tmp_path):
    for seed in range(4):
        budget = draw_budget(seed, ARAD, 2024, 40, step=1000)
        document = write_deception(budget, "hidden_column", tmp_path / "budget")
        sheet = openpyxl.load_workbook(*document.paths).active
        totals = {
            sheet.column_dimensions[letter].hidden: sheet[letter][-1].value * 1000
            for letter in "CD"
        }
        assert totals[False] == document.totals["expense"] != totals[True]


def test_marks_of_credit_and_debit_carry_the_sign(tmp_path):
    budget = draw_budget(5, ARAD, 2024, 150, step=1000)
    document = write_quirky(budget, "credit_debit_marks", tmp_path / "budget")
    rows = read_rows(*document.paths, document.layout)
    at = 4 if document.layout.oldest_first else 2
    debits = [
        [row[0], "", number(row[at]) * (-1 if "ז" in str(row[at]) else 1)] for row in rows if row[1]
    ]
    sums, unit = ledger_sums(debits), document.layout.shekels_per_unit
    assert min(line.budget or 0 for line in budget.lines) < 0
    assert {"income": -sums["income"] * unit, "expense": sums["expense"] * unit} == document.totals


def test_the_plain_ledger_has_its_lines_and_sums(tmp_path):
    document = write_plain_ledger(tmp_path, 5000, 2026)
    rows = read_rows(*document.paths)
    assert sum(isinstance(row[0], float) for row in rows) == 1500
    assert ledger_sums(rows) == truth(document)


def test_the_committed_samples_are_current(tmp_path):
    made = showcase.regenerate_samples(tmp_path / "made")
    copied = write_samples(tmp_path / "copied")
    for document, copy in zip(made, copied, strict=True):
        if copy.suffix == ".xlsx":
            assert read_rows(copy) == read_rows(*document.paths)
            assert [row[0] for row in read_rows(copy)[:2]] == list(showcase.BANNER)
    with pdfplumber.open(next(path for path in copied if path.suffix == ".pdf")) as pdf:
        hebrew, english = pdf.pages[0].extract_text().splitlines()[:2]
    assert (hebrew[::-1], english) == showcase.BANNER


def test_samples_need_no_development_tools_and_no_copies(tmp_path):
    script = """
import pathlib, sys
sys.modules.update(reportlab=None, xlwt=None, matplotlib=None)
from generator import showcase
showcase.SAMPLES_DIR = pathlib.Path(sys.argv[1], "absent")
showcase.SAMPLES = [s for s in showcase.SAMPLES if s.layout.file_format == "pdf"]
showcase.write_samples(pathlib.Path(sys.argv[1]))
"""
    subprocess.run([sys.executable, "-c", script, str(tmp_path)], check=True)
    assert len(list(tmp_path.glob("*_*/20??/*.xlsx"))) == 3


@pytest.mark.parametrize(
    ("status", "damage", "verdict"),
    [
        ("partial", "select 1", "right"),
        ("partial", "update budget_line_item set amount = amount * 1000", "flagged"),
        ("success", "delete from budget_line_item where category = 'income'", "silently wrong"),
        ("success", "update budget_line_item set classification_code = null", "silently wrong"),
        ("success", "delete from budget", "missing"),
    ],
)
def test_the_benchmark_judges_by_the_truth(tmp_path, status, damage, verdict):
    document = write(tmp_path, Layout(file_format="csv"))
    db = duckdb.connect()
    db.execute(f"""
        create table budget as
            select 1 id, {ARAD} muni_id, 2024 fiscal_year, 'processed_{status}' status;
        create table budget_finding (budget_id int, severity text, kind text);
        create table budget_line_item as
            select 1 budget_id, 'line_item' row_type, 'budgeted' amount_type,
                if(code < '6', 'income', 'expense') category, code classification_code, amount
            from (values {str(list(document.chapter_sums.items()))[1:-1]}) as sums (code, amount);
        alter table budget_line_item alter amount type decimal(18, 2);
        {damage}
    """)
    chapters_only = replace(document, nonzero_lines=len(document.chapter_sums) // 2)
    assert judge(db, chapters_only).verdict == verdict
    impostor = replace(document, expect="flagged", totals={}, chapter_sums={})
    assert judge(db, impostor).is_miss == (status == "success")
    assert judge(db, document).verdict == verdict.replace("right", "coarse")


def test_the_benchmark_target_and_its_suspects(tmp_path):
    plain = write(tmp_path, Layout(file_format="csv"))
    odd = replace(plain, features=("accounts=dotted",))
    right = [Result(plain, "right")] * 98
    assert meets_target("ledgers", right + [Result(odd, "flagged")] * 2)
    assert not meets_target("ledgers", right + [Result(odd, "flagged")] * 3)
    assert not meets_target("ledgers", [*right, Result(odd, "silently wrong")])
    assert meets_target("faults", [Result(replace(odd, expect="honest"), "flagged")])
    assert not meets_target("books", [Result(replace(odd, expect="success"), "right")])
    assert suspect_features([*right, Result(odd, "flagged")])[0] == ("accounts=dotted", 1, 1)

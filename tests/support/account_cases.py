"""Account numbers as spreadsheets and exports leave them, for the build of test_layouts.py."""

from tests.support.layout_cases import (
    EXPENSE,
    HEADER,
    INCOME,
    LINES,
    TOTAL,
    earlier,
    in_thousands,
    one,
    replaced,
    with_totals,
)

CHAPTERS = {"11": 66_515_000, "31": 21_329_000, "81": 57_426_000}
SUMMARY = [
    ("11", "מסים", 66_515_000),
    ("19", "מדינה", 12_156_000),
    ("31", "תלמידים", 21_329_000),
    ("61", "מטה", 25_034_000),
    ("71", "רחובות", 17_540_000),
    ("81", "תלמידים", 57_426_000),
]
DEPARTMENTS = [
    ("גזברות", 72_633_000, 9_195_000),
    ("אגף החינוך", 21_329_000, 57_426_000),
    ("אגף התפעול", 6_038_000, 33_379_000),
]
SPLIT_LINE = [("1842200840", "משפחות", 10_000_000), ("1844400840", "קשישים", 5_839_000)]
# The first line of income is an offset, and the total of income has no mark.
MARKED = [
    ("1111000115", "הנחות", 500_000, "ח"),
    ("1111000116", "פיגורים", 500_000, "ז"),
    *((*line, "ז") for line in INCOME),
    ("", 'סה"כ הכנסות', TOTAL, ""),
    *((*line, "ח") for line in EXPENSE),
]


def card_numbers(lines):
    return [
        [f"{number}0{amount // 1000:05}7", label, amount // 2]
        for _, label, amount in lines
        for number in (4, 5)
    ]


def written_as(form, lines=LINES):
    return [[form(account), label, amount] for account, label, amount in lines]


def with_codes(rows):
    return one([HEADER, *rows], chapters=CHAPTERS)


def with_conditional(whole, base="תקציב 2024 ללא מותנה", **expected):
    header = [*HEADER[:2], base, "מותנה 2024", whole]
    rows = [[a, label, n - n // 50, n // 50, n] for a, label, n in with_totals()[1:]]
    return one([header, *rows], **expected)


def beside(headers, *columns):
    rows = [[a, label, *(cell(n) for cell in columns)] for a, label, n in with_totals()[1:]]
    return one([[*HEADER[:2], *headers], *rows])


ACCOUNT_CASES = {
    "a clipped year is older than the actuals": beside(
        ["הצעת תקציב 20", "תקציב 2023", "ביצוע 2021"], int, earlier, lambda n: n * 8 // 10
    ),
    "base plus conditional": with_conditional("בסיס+מותנה 2024"),
    "base and conditional": with_conditional("בסיס ומותנה 2024", base="בסיס 2024"),
    "with and without conditional": with_conditional("תקציב 2024 עם מותנה", "תקציב לא מותנה 2024"),
    "conditional joined by an unknown word": with_conditional(
        "תקציב 2024 בואכה מותנה", warning="unexplained_column", is_right=False
    ),
    "only the actual is in thousands": beside(
        [HEADER[2], 'ביצוע 2023 באלפי ש"ח'], int, lambda n: earlier(n) // 1000
    ),
    "a department's name before each account": with_codes(
        written_as(lambda text: f"{'גזברות' if text[1] == '1' else 'תפעול'} {text}")
    ),
    "chapters of four digits, then of three": with_codes(
        written_as(lambda text: text[1:5], INCOME)
        + written_as(lambda text: text[1:4], [*EXPENSE[:-1], *SPLIT_LINE])
    ),
    "a code is glued to its label": with_codes([*SUMMARY[:-1], ["", "81תלמידים", 57_426_000]]),
    "accounts with thousands commas": with_codes(written_as(lambda text: f"{int(text):,}")),
    "decimal accounts that lost their zeros": with_codes(written_as(lambda text: int(text) / 1000)),
    "accounts behind an apostrophe": with_codes(written_as(lambda text: f"'{text}")),
    "short codes under a budgetary item": one(
        [["סעיף תקציבי", *HEADER[1:]], *written_as(lambda text: text[1:7])], chapters=CHAPTERS
    ),
    "decimal accounts under their chapters' codes": with_codes(
        row for a, label, n in LINES for row in ([a[1:3], "פרק"], [int(a) / 1000, label, n])
    ),
    "accounts in Arabic digits": with_codes(
        written_as(lambda text: text.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")))
    ),
    "accounts as exponents with every digit": with_codes(written_as(lambda n: f"{int(n):.9E}")),
    "a department before each account": with_codes(written_as(lambda text: f"4{text[1]}-{text}")),
    "codes of another length on each side": with_codes(
        written_as(lambda text: text[1:4] + text[7:], INCOME)
        + written_as(lambda text: text[1:5] + text[7:], EXPENSE)
    ),
    "one code stands in its label": with_codes([*SUMMARY[:-1], ["", "81 תלמידים", 57_426_000]]),
    "every code stands in its label": with_codes(
        ["", f"{label} ({code})", amount] for code, label, amount in SUMMARY
    ),
    "subtotals lack the fund digit of their lines": with_codes(
        row for line in LINES for row in (line, [line[0][1:7], "", line[2]])
    ),
    "accounts rounded to an exponent": one(
        [HEADER, *written_as(lambda text: f"{int(text):.2E}")],
        warning="lost_digits",
        chapters={"8": 73_265_000},
    ),
    "a few accounts rounded to an exponent": one(
        with_totals(expense=EXPENSE[:4] + written_as(lambda n: f"{int(n):.4E}", EXPENSE[4:])),
        warning="lost_digits",
        chapters=CHAPTERS,
    ),
    "accounts that are errors": one(
        with_totals(*(written_as(lambda _: "#REF!", side) for side in (INCOME, EXPENSE))),
        warning="unreadable_accounts",
    ),
    "accounts too wide for their column": one(
        with_totals(*(written_as(lambda _: "########", side) for side in (INCOME, EXPENSE))),
        warning="unreadable_accounts",
    ),
    "card numbers that are not the chart's": one(
        with_totals(card_numbers(INCOME), card_numbers(EXPENSE)), warning="unreadable_accounts"
    ),
    "credit and debit marks in the amounts": with_codes(
        [account, label, f"{amount:,} {mark}"] for account, label, amount, mark in MARKED
    ),
    "credit and debit marks in a column": one([[*HEADER, "ז/ח"], *MARKED], chapters=CHAPTERS),
    "only offsets are marked": with_codes([[*MARKED[0][:2], "500,000 ח"], MARKED[1][:3], *LINES]),
    "a label slid into its amount": one(
        [[*HEADER, "ביצוע 2022"], ["1111000990", "השתתפות", "במימון", 0]]
        + [[*row, row[2] * 9 // 10] for row in with_totals()[1:]]
    ),
    "a cell that dwarfs its column": one(
        [['באלפי ש"ח'], *in_thousands(with_totals(replaced(INCOME, 1, amount=2 * 10**13)))],
        warning="unreadable_amount",
        is_right=False,
    ),
    "a line of each side under each department": one(
        [
            ["אגף", HEADER[2]],
            *(
                row
                for name, income, expense in DEPARTMENTS
                for row in ([name], ["הכנסות", income], ["הוצאות", expense])
            ),
        ]
    ),
    "a department's name spans its two sides": one(
        [
            ["אגף", "סוג", HEADER[2]],
            *(
                row
                for name, income, expense in [*DEPARTMENTS, ('סה"כ', TOTAL, TOTAL)]
                for row in ([name, "הכנסות", income], ["", "הוצאות", expense])
            ),
        ]
    ),
    "departments with both sides under each year": one(
        [
            ["אגף", HEADER[2], "", "תקציב 2023", ""],
            ["", *["הכנסות", "הוצאות"] * 2],
            *([name, *sides, *(n - 9_000 for n in sides)] for name, *sides in DEPARTMENTS),
            ['סה"כ', TOTAL, TOTAL, TOTAL - 27_000, TOTAL - 27_000],
        ]
    ),
}

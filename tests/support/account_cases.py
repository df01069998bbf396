"""Account numbers as spreadsheets and exports leave them, for the build of test_layouts.py."""

from tests.support.layout_cases import EXPENSE, HEADER, INCOME, LINES, one

CHAPTERS = {"11": 66_515_000, "31": 21_329_000, "81": 57_426_000}
SUMMARY = [
    ("11", "מסים", 66_515_000),
    ("19", "מדינה", 12_156_000),
    ("31", "תלמידים", 21_329_000),
    ("61", "מטה", 25_034_000),
    ("71", "רחובות", 17_540_000),
    ("81", "תלמידים", 57_426_000),
]


def written_as(form, lines=LINES):
    return [[form(account), label, amount] for account, label, amount in lines]


def with_codes(rows):
    return one([HEADER, *rows], chapters=CHAPTERS)


ACCOUNT_CASES = {
    "accounts with thousands commas": with_codes(written_as(lambda text: f"{int(text):,}")),
    "decimal accounts that lost their zeros": with_codes(written_as(lambda text: int(text) / 1000)),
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
}

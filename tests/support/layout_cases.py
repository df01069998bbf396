"""Layouts that the generator does not draw, each as the rows of a small file."""

from dataclasses import dataclass, field
from itertools import groupby

YEAR = 2024
INCOME = [
    ("1111000100", "ארנונה למגורים", 52_310_000),
    ("1111300100", "ארנונה לעסקים", 14_205_000),
    ("1191000910", "מענק איזון", 6_118_000),
    ("1312200920", "גני ילדים", 11_452_000),
    ("1313200920", "בתי ספר", 9_877_000),
    ("1342200930", "סיוע למשפחות", 6_038_000),
]
EXPENSE = [
    ("1611100110", "שכר הנהלה", 7_264_000),
    ("1611100780", "שונות", 1_931_000),
    ("1712300750", "פינוי אשפה", 17_540_000),
    ("1812200110", "שכר גננות", 28_307_000),
    ("1813200110", "שכר מורים", 29_119_000),
    ("1842200840", "משפחות במצוקה", 15_839_000),
]
LINES = INCOME + EXPENSE
TOTAL = 100_000_000
HEADER = ["חשבון", "שם", f"תקציב {YEAR}"]


def earlier(amount):
    return amount * 93 // 100 + 17


def with_totals(income=INCOME, expense=EXPENSE, header=HEADER):
    return [header, *income, ["", 'סה"כ הכנסות', TOTAL], *expense, ["", 'סה"כ הוצאות', TOTAL]]


def replaced(lines, index, **changes):
    account, label, amount = lines[index]
    line = {"account": account, "label": label, "amount": amount} | changes
    return [*lines[:index], tuple(line.values()), *lines[index + 1 :]]


def in_thousands(rows):
    return [[cell // 1000 if isinstance(cell, int) else cell for cell in row] for row in rows]


def outline(depth, lines_too=True):
    """Each line under a row for every level of its code, with no word or type to mark those."""
    rows = {}
    for account, label, amount in LINES:
        for length in range(1, depth + 1):
            code = account[1 : 1 + length]
            rows.setdefault(code, [code, label, 0])[2] += amount
        if lines_too:
            rows[account] = [f"{account[1:7]}.{account[7:]}", label, amount]
    return list(rows.values())


def with_chapter_totals(account_of):
    """Each chapter's sum stands under its lines, with an account and no word to mark it."""
    rows = [HEADER]
    for chapter, group in groupby(LINES, key=lambda line: line[0][:3]):
        lines = list(group)
        rows += [*lines, [account_of(chapter, lines), "נושא", sum(n for *_, n in lines)]]
    return rows


@dataclass
class Case:
    """One or more files. With no `warning`, the totals must be right and the budget a success."""

    files: list
    warning: str | None = None
    is_right: bool = True
    expense: int = TOTAL
    chapters: dict = field(default_factory=dict)


def one(rows, **expected):
    return Case([rows], **expected)


CASES = {
    "a column gives each row's year": one(
        [
            ["שנה", "חשבון", "שם", "תקציב"],
            *(
                row
                for account, label, amount in LINES
                for row in (
                    [YEAR - 1, account, label, earlier(amount)],
                    [YEAR, account, label, amount],
                )
            ),
        ]
    ),
    "a column gives each row's side": one(
        [
            ["סוג", "נושא", f"תקציב {YEAR}"],
            *(["הכנסה", label, amount] for _, label, amount in INCOME),
            *(["הוצאה", label, amount] for _, label, amount in EXPENSE),
        ]
    ),
    "a column says whether each row is budget or actual": one(
        [
            ["סוג נתון", "חשבון", "שם", f"סכום {YEAR}"],
            *(
                row
                for *line, amount in LINES
                for row in (["ביצוע", *line, earlier(amount)], ["תקציב", *line, amount])
            ),
        ]
    ),
    "every account stands twice under a key that is not understood": one(
        [
            ["מקור", *HEADER],
            *(row for *line, n in LINES for row in (["א", *line, n], ["ב", *line, earlier(n)])),
        ],
        warning="doubled_lines",
        is_right=False,
    ),
    "a column says which rows are the development budget": one(
        [
            ["סוג תקציב", *HEADER],
            *(["רגיל", account[1:], *rest] for account, *rest in LINES),
            ['תב"ר', "742000750", "סלילה", 9_000_000],
            ['תב"ר', "242000990", "מענק", 9_000_000],
        ]
    ),
    "a digit gives each row's side": one(
        [["הכנסה/הוצאה", *HEADER], *([1 + (line in EXPENSE), *line] for line in LINES)]
    ),
    "totals under last accounts": one(with_chapter_totals(lambda chapter, _: chapter + "9999999")),
    "totals under ranges of accounts": one(
        with_chapter_totals(lambda _, lines: f"{lines[0][0]}-{lines[-1][0]}")
    ),
    "totals under ordinary accounts": one(
        with_chapter_totals(lambda chapter, _: chapter + "9876543"),
        warning="doubled_lines",
        is_right=False,
    ),
    "a data tool wrote every number as a float": one(
        [HEADER, *([f"{account}.0", label, f"{n}.0"] for account, label, n in LINES)]
    ),
    "accounts are padded and marked as text": one(
        [HEADER, *([f"'00{account}", *rest] for account, *rest in LINES)]
    ),
    "an execution report has no budget": one(
        [[f"דוח ביצוע לשנת {YEAR}"], ["חשבון", "שם", "סכום"], *LINES],
        warning="nothing_in_scope",
        is_right=False,
    ),
    "the same items stand under every chapter's heading": one(
        [
            HEADER,
            *(
                row
                for account, label, n in LINES
                for row in (
                    [account[1:7], label, ""],
                    ["220", "שונות", n - 7000],
                    ["790", "אחר", 7000],
                )
            ),
        ]
    ),
    "debit and credit columns": one(
        [
            [f"תקציב {YEAR}"],
            ["חשבון", "שם", "חובה", "זכות"],
            *([account, label, "", amount] for account, label, amount in INCOME),
            *([*line, ""] for line in EXPENSE),
        ]
    ),
    "regular and development columns beside their total": one(
        [
            [f"תקציב {YEAR}"],
            ["חשבון", "שם", "תקציב רגיל", "תקציב בלתי רגיל", 'סה"כ'],
            *([*line, 9000, line[2] + 9000] for line in LINES),
        ]
    ),
    "a deficit evens the sides under the total of income": one(
        [
            ["שם", HEADER[2]],
            *([label, amount] for _, label, amount in INCOME),
            ['סה"כ הכנסות', TOTAL],
            ["חוסר שיכוסה בהמשך", 700_000],
            ["סך הכל", TOTAL + 700_000],
            *([label, amount] for _, label, amount in EXPENSE),
            ["רזרבה", 700_000],
            ['סה"כ הוצאות', TOTAL + 700_000],
        ],
        expense=TOTAL + 700_000,
    ),
    "dashed accounts between subtotals with short codes": one(
        with_totals(
            *(
                [
                    row
                    for account, label, amount in lines
                    for row in (
                        [f"1-{account[1:7]}-{account[7:]}", label, amount],
                        [f"{account[1:3]}****", f'סה"כ {label}', amount],
                    )
                ]
                for lines in (INCOME, EXPENSE)
            )
        )
    ),
    "before and after a change": one(
        [
            [f"עדכון תקציב {YEAR}"],
            ["חשבון", "שם", "תקציב לפני שינוי", "שינוי", "תקציב אחרי שינוי"],
            *([account, label, amount - 5000, 5000, amount] for account, label, amount in LINES),
        ]
    ),
    "an outline with more levels than accounts": one(
        [HEADER, *outline(3)], chapters={"81": 57_426_000}
    ),
    "an outline with no header": one(outline(3), chapters={"81": 57_426_000}),
    "an outline of five levels": one(
        [["פרק", *HEADER[1:]], *outline(5, lines_too=False)], chapters={"81": 57_426_000}
    ),
    "a column for each side": one(
        [
            ["חשבון", "שם", f"הכנסות {YEAR}", f"הוצאות {YEAR}"],
            *([*line, ""] for line in INCOME),
            *([account, label, "", amount] for account, label, amount in EXPENSE),
            ["", 'סה"כ', TOTAL, TOTAL],
        ]
    ),
    "printed row and column headings": one(
        [["", "A", "B", "C"], *([n, *row] for n, row in enumerate(with_totals(), 1))]
    ),
    "a request stands before the proposal": one(
        [
            ["חשבון", "שם", f"דרישה {YEAR}", f"הצעת תקציב {YEAR}"],
            *([account, label, amount * 2, amount] for account, label, amount in LINES),
        ]
    ),
    "wages and operations beside their total": one(
        [
            ["חשבון", "שם", "שכר", "פעולות", 'סה"כ'],
            *([a, label, 400_000, amount - 400_000, amount] for a, label, amount in LINES),
        ]
    ),
    "a date in the header's second row": one(
        [
            ["חשבון", "שם", "ביצוע", "תקציב"],
            ["", "", f"30/09/{YEAR - 1}", YEAR],
            *([account, label, earlier(amount), amount] for account, label, amount in LINES),
        ]
    ),
    "a change column as long as an account": one(
        [
            ["נושא", f"תקציב {YEAR}", "שינוי"],
            ["הכנסות"],
            *([label, amount, 1_000_007 + amount // 9] for _, label, amount in INCOME),
            ["הוצאות"],
            *([label, amount, 1_000_003 + amount // 9] for _, label, amount in EXPENSE),
        ]
    ),
    "continental numbers": one(
        [HEADER, *([a, label, f"{n:,}".replace(",", ".") + ",00"] for a, label, n in LINES)]
    ),
    "the account is glued to the label": one(
        [["סעיף", f"תקציב {YEAR}"], *([f"{a} {label}", amount] for a, label, amount in LINES)],
        chapters={"81": 57_426_000},
    ),
    "headings carry accounts and sums": one(
        [
            HEADER,
            ["1110000000", "ארנונות", 66_515_000],
            *INCOME,
            ["1610000000", "מינהל כללי", 9_195_000],
            *EXPENSE,
        ]
    ),
    "a line lost its account": one(
        with_totals(expense=replaced(EXPENSE, 1, account="")), chapters={"61": 7_264_000}
    ),
    "an of-which line": one(
        with_totals(income=[INCOME[0], ("", "מזה: הנחות", 3_000_000), *INCOME[1:]])
    ),
    "each department closes its own sides": one(
        [
            HEADER,
            *(
                row
                for part in (slice(0, 2), slice(2, 6))
                for lines, name in ((INCOME, "הכנסות"), (EXPENSE, "הוצאות"))
                for row in (*lines[part], ["", f'סה"כ {name}', sum(n for *_, n in lines[part])])
            ),
        ]
    ),
    "development accounts follow the regular ones": one(
        [*with_totals(), ["2742000750", "סלילה", 9_000_000], ["2242000990", "מענק", 9_000_000]]
    ),
    "a development section with no header of its own": one(
        [*with_totals(), ["", "תקציב בלתי רגיל"], ["", "סלילה", 9_000_000], ["", 'סה"כ', 9_000_000]]
    ),
    "a town whose name means thousands": one([["מועצה מקומית אלפי מנשה"], *with_totals()]),
    "a summary in thousands beside a ledger in shekels": Case(
        [
            [HEADER, *LINES],
            in_thousands(
                with_totals([("", *x[1:]) for x in INCOME], [("", *x[1:]) for x in EXPENSE])
            ),
        ],
        chapters={"81": 57_426_000},
    ),
    "each side has its own unit": one(
        [
            ["חשבון", "שם", f'תקציב {YEAR} בש"ח'],
            *INCOME,
            ["חשבון", "שם", f'תקציב {YEAR} באלפי ש"ח'],
            *in_thousands(EXPENSE),
        ]
    ),
    "the sides are of different versions": one(
        [HEADER, *INCOME, ["חשבון", "שם", f"תקציב מעודכן {YEAR}"], *EXPENSE],
        warning="mixed_versions",
    ),
    "a changed line under a total that also fits the other side": one(
        with_totals(income=replaced(INCOME, 1, amount=14_905_000)),
        warning="total_mismatch",
        is_right=False,
    ),
    "an update supersedes the proposal": Case(
        [
            [["חשבון", "שם", f"הצעת תקציב {YEAR}"], *([a, b, earlier(n)] for a, b, n in LINES)],
            with_totals(header=["חשבון", "שם", f"תקציב מעודכן {YEAR}"]),
        ]
    ),
    "two files of one version disagree": Case(
        [with_totals(), [HEADER, *([a, label, earlier(n)] for a, label, n in LINES)]],
        warning="conflicting_sources",
        is_right=False,
    ),
    "the title says thousands over shekels": one(
        [['באלפי ש"ח'], *with_totals()], warning="doubtful_unit"
    ),
    "the title says shekels over thousands": one(
        [['בש"ח'], *in_thousands(with_totals())], warning="doubtful_unit"
    ),
    "the title names another year": one(
        [[f"תקציב רגיל לשנת {YEAR - 3}"], *with_totals(header=["חשבון", "שם", "תקציב"])],
        warning="doubtful_year",
    ),
    "next year's budget is filed under this year": one(
        [
            [f"הצעת תקציב לשנת {YEAR + 1}"],
            [*HEADER, f"הצעה {YEAR + 1}"],
            *([*line, line[2] + 5000] for line in LINES),
        ],
        warning="doubtful_year",
    ),
    "a bare budget beside a proposal": one(
        [["חשבון", "שם", "תקציב", "הצעה"], *([a, b, earlier(n), n] for a, b, n in LINES)],
        warning="doubtful_column",
        is_right=False,
    ),
    "the ledger is pasted twice": one(
        [HEADER, *LINES, *LINES], warning="doubled_lines", is_right=False
    ),
    "an amount is garbled": one(
        [HEADER, *replaced(LINES, 2, amount="6,118,0O0")],
        warning="unreadable_amount",
        is_right=False,
    ),
    "both sides lose the same line": one(
        [HEADER, *INCOME, ["", "מותנה", 900_000], *EXPENSE, ["", "מותנה", 900_000]],
        warning="unexplained_row",
        is_right=False,
    ),
    "a small line is lost within the rounding": one(
        in_thousands(
            [
                HEADER,
                *INCOME[:2],
                ["", 'סה"כ ארנונה', 66_518_000],
                *replaced(INCOME, 2, amount=6_115_000)[2:],
                *with_totals()[7:],
            ]
        ),
        warning="total_mismatch",
        is_right=False,
    ),
}

"""Small budgets of every shape that the analysis tells apart, built once for it and for exports.

Figures are in millions of shekels, so that each sum in a test can be checked by eye.
"""

import csv
from functools import cache

import duckdb

from munibudget.build import Inputs, build

MILLION = 1_000_000
# Cities of clusters 7 to 10 with over 100,000 residents, and so each other's peers.
HERZLIYA, PETAH_TIKVA, REHOVOT, RAMAT_GAN, MODIIN, TEL_AVIV = 6400, 7900, 8400, 8600, 1200, 5000
JERUSALEM, HOLON, BAT_YAM = 3000, 6600, 6200
CPI = "year,index\n2023,100\n2024,104\n2025,110\n"
HOSTILE = ["=A1+1", "+SUM(A1)", "-2+3*A1", "@cmd", "<r><t>a</t></r>", 'x";=1+1;"', "#N/A x"]

LEDGER_INCOME = [
    ("1111000100", "ארנונה למגורים", 500),
    ("1115000100", "הנחות לזכאים", 50),
    ("1191000910", "מענק כללי", 30),
    ("1192000420", "מענק מיוחד", 10),
    ("1312200920", "גני חובה", 200),
    ("1312200410", "שכר לימוד", 20),
    ("1341000930", "מינהל", 90),
    ("1413000210", "אגרת מים", 40),
    ("1413000690", "שונות", 5),
    ("1220000970", "שמירה", 15),
    ("1591000990", "החזר מקרן", 40),
]
LEDGER_EXPENSE = [
    ("1611100110", "ראש העיר", 100),
    ("1648000691", "קרן", 40),
    ("1712300750", "פינוי אשפה", 190),
    ("1812200110", "גננות", 200),
    ("1812200780", "פעולות בגנים", 110),
    ("1812200990", "השתתפות", -10),
    ("1810000210", "חינוך כללי", 50),
    ("1841000110", "עובדים סוציאליים", 30),
    ("1842000840", "משפחות", 130),
    ("1890000780", "פרק מקומי", 60),
    ("1913000110", "עובדי מים", 10),
    ("1913000772", "קניית מים", 40),
    ("1995000860", "הנחות", 50),
]
FORM_INCOME = [
    ("ארנונה כללית", 500),
    ("מפעל המים", 40),
    ("עצמיות חינוך", 20),
    ("עצמיות רווחה", 5),
    ("עצמיות אחר", 45),
    ("תקבולים ממשרד החינוך", 200),
    ("תקבולים ממשרד הרווחה", 90),
    ("תקבולים ממשלתיים אחרים", 0),
    ("מענק כללי לאיזון", 30),
    ("הנחות בארנונה", 50),
    ("הכנסה מותנה", 20),
]
FORM_EXPENSE = [
    ("שכר כללי", 150),
    ("פעולות כלליות", 200),
    ("מפעל המים", 40),
    ("שכר עובדי חינוך", 200),
    ("פעולות חינוך", 140),
    ("שכר עובדי רווחה", 30),
    ("פעולות רווחה", 130),
    ("פרעון מלוות", 40),
    ("הנחות בארנונה", 50),
    ("הוצאה מותנה", 20),
]
DEPARTMENT_INCOME = [("ארנונות", 5000), ("אגף הנכסים", 3000)]
DEPARTMENT_EXPENSE = [
    ("חינוך", 3000),
    ("פעולות רווחה", 1000),
    ("אגף גנים ונוף", 500),
    ("אגף הלוגיסטיקה", 3500),
]
# An authority that uses the chart's codes in its own ways: account, department, label, amount.
LOCAL_INCOME = [
    ("1111000100", "ארנונה", "גביה שוטפת", 690),
    ("1112000100", "ארנונה", "אגרת שיטור", 10),
    ("1111000125", "ארנונה", "פטורים מארנונה", 80),
    ("1312200920", "גני ילדים", "השתתפות הממשלה", 200),
    ("1312200931", "גני ילדים", "סייעות", 40),
    ("1320000940", "תרבות", "השתתפות", 10),
    ("1341000930", "רווחה", "השתתפות הממשלה", 140),
]
LOCAL_EXPENSE = [
    ("1623000110", "גביה", "שכר מדור הנחות ארנונה", 20),
    ("1623000550", "גביה", "חוברת הנחות ארנונה", 0.01),
    ("1712300750", "תברואה", "קבלנים", 278.99),
    ("1761000912", "שונות", "השתתפות בתב ר", 40),
    ("1772000110", "פרויקטים", "משכורת", 11),
    ("1773000110", "פרויקטים", "משכורת", 9),
    ("1791000110", "חופים", "משכורת", 30),
    ("1791000750", "חופים", "קבלנים", 21),
    ("1812200110", "גני ילדים", "משכורת", 360),
    ("1812200750", "גני ילדים", "גינון", 10),
    ("1841000110", "פרק 84 רווחה", "משכורת", 250),
    ("1842200782", "פרק 84 רווחה", "הנחות ממסים לנתמכים", 80),
    ("1960000441", "ביטוחים", "ביטוח צד ג", 60),
]
# Round figures are too small for two of the towns, so the user vouches for them.
OVERRIDES = f"""overrides:
  - {{muni_id: {BAT_YAM}, set: code, printed: 772-773, code: 94}}
  - {{muni_id: {REHOVOT}, document: budget_2025, set: claim, claim: whole}}
  - {{muni_id: {HERZLIYA}, document: budget_2023, set: claim, claim: whole}}
"""


def rows_of(income, expense, columns, total_gap=0):
    """`columns` gives each header's figures as a multiple of those listed."""
    heads = {2: ["שם"], 3: ["חשבון", "שם"], 4: ["חשבון", "שם פרק", "שם סעיף"]}[len(income[0])]
    yield [*heads, *columns]
    for side, lines in (("הכנסות", income), ("הוצאות", expense)):
        total = (*[""] * (len(heads) - 1), f'סה"כ {side}', sum(x[-1] for x in lines) + total_gap)
        for *names, amount in [*lines, total]:
            yield [*names, *(f"{round(amount * by * MILLION):,}" for by in columns.values())]


def documents():
    ledger = LEDGER_INCOME, LEDGER_EXPENSE
    years = {"ביצוע 2023": 0.72, "תקציב מקורי 2024": 0.8, "תקציב מעודכן 2024": 0.9}
    yield HERZLIYA, 2025, rows_of(*ledger, years | {"תקציב 2025": 1})
    yield HERZLIYA, 2023, rows_of(*ledger, {"תקציב 2023": 0.75, "ביצוע 2023": 0.4})
    yield REHOVOT, 2025, rows_of(*ledger, {"תקציב 2025": 1})
    yield RAMAT_GAN, 2025, rows_of(*ledger, {"תקציב 2025": 2}, total_gap=100)

    relabelled = [
        (account, hostile, amount)
        for (account, _, amount), hostile in zip(LEDGER_EXPENSE, HOSTILE, strict=False)
    ]
    expense = relabelled + LEDGER_EXPENSE[len(HOSTILE) :]
    yield PETAH_TIKVA, 2025, rows_of(LEDGER_INCOME, expense, {"תקציב 2025": 2})

    # Its discounts stand under codes that the chart gives to other things.
    local = {"1115000100": "1110000125", "1995000860": "1999200782"}
    sides = ([(local.get(key, key), *rest) for key, *rest in side] for side in ledger)
    yield TEL_AVIV, 2025, rows_of(*sides, {"תקציב 2025": 7})

    yield MODIIN, 2025, rows_of(FORM_INCOME, FORM_EXPENSE, {"תקציב 2025": 1})
    yield MODIIN, 2023, rows_of(*ledger, {"תקציב 2023": 1, "ביצוע 2025": 1})
    yield JERUSALEM, 2025, rows_of(DEPARTMENT_INCOME, DEPARTMENT_EXPENSE, {"תקציב 2025": 1})
    yield HOLON, 2025, []

    # The year before names no departments, lacks a line, and uses one number for something else.
    yield BAT_YAM, 2024, rows_of(LOCAL_INCOME, LOCAL_EXPENSE, {"תקציב 2024": 1})
    before = {"1712300750": ("1712300750", "דמי שכירות", 318.99), "1761000912": None}
    sides = (
        [line for key, _, *rest in side if (line := before.get(key, (key, *rest)))]
        for side in (LOCAL_INCOME, LOCAL_EXPENSE)
    )
    yield BAT_YAM, 2023, rows_of(*sides, {"תקציב 2023": 1})


@cache
def built_towns(scratch):
    files, root = scratch / "towns", scratch / "towns_data"
    root.mkdir(exist_ok=True)
    for muni_id, year, rows in documents():
        folder = files / f"{muni_id}_town" / str(year)
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"budget_{year}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    (root / "cpi.csv").write_text(CPI)
    (root / "overrides.yml").write_text(OVERRIDES)
    assert build(root, Inputs((str(files),)), llm="off").problems == []
    return root


def query(root, sql):
    with duckdb.connect(str(root / "munibudget.duckdb"), read_only=True) as dataset:
        return dataset.execute(sql).fetchall()

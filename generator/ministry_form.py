"""Roll a ledger up to the Ministry of Interior's one-page form, with its running totals."""

import re

from generator.budget import Line
from generator.outline import Entry
from generator.reference import Side

_GROUP, _RUNNING = "group", "running"
# The form from top to bottom. A line has a pattern over "chapter digits/kind" and a rank:
# an account goes to the matching line of the lowest rank. A total has its reach instead.
_FORM: dict[Side, list[tuple[str, str, int]]] = {
    "income": [
        ("ארנונה כללית", r"11", 1),
        ("מפעל המים", r"41\d+/2", 2),
        ("עצמיות חינוך", r"31", 3),
        ("עצמיות רווחה", r"34", 3),
        ("עצמיות אחר", r"", 4),
        ('סה"כ הכנסות עצמיות', _GROUP, 0),
        ("תקבולים ממשרד החינוך", r"\d+/92", 1),
        ("תקבולים ממשרד הרווחה", r"\d+/93", 1),
        ("תקבולים ממשלתיים אחרים", r"\d+/9", 2),
        ("מענק כללי לאיזון", r"191", 0),
        ("מענקים אחרים ממשרד הפנים", r"19", 1),
        ('סה"כ תקבולי ממשלה', _GROUP, 0),
        ("תקבולים אחרים", r"5", 1),
        ('סה"כ הכנסות לפני הנחות בארנונה וכיסוי גרעון נצבר', _RUNNING, 0),
        ("הנחות בארנונה", r"11[5-7]", 0),
        ("הכנסות לכיסוי גרעון נצבר", r"599", 0),
        ('סה"כ הכנסות ללא מותנה', _RUNNING, 0),
        ("הכנסה מותנה", r"192", 0),
        ('סה"כ הכנסות כולל מותנה', _RUNNING, 0),
    ],
    "expense": [
        ("שכר כללי", r"\d+/[1-3]", 2),
        ("פעולות כלליות", r"", 4),
        ("מפעל המים", r"91", 3),
        ('סה"כ הוצאות כלליות', _GROUP, 0),
        ("שכר עובדי חינוך", r"81\d+/[1-3]", 0),
        ("פעולות חינוך", r"81", 1),
        ('סה"כ חינוך', _GROUP, 0),
        ("שכר עובדי רווחה", r"84\d+/[1-3]", 0),
        ("פעולות רווחה", r"84", 1),
        ('סה"כ רווחה', _GROUP, 0),
        ("פרעון מלוות", r"64", 0),
        ("הוצאות מימון", r"63", 0),
        ("הוצאות בגין בחירות", r"619", 0),
        ('הוצאות ח"פ ובגין שנים קודמות', r"993", 0),
        ('סה"כ הוצאות לפני הנחות בארנונה וכיסוי גרעון נצבר', _RUNNING, 0),
        ("הנחות בארנונה", r"995", 0),
        ("הוצאות לכיסוי גרעון נצבר", r"999", 0),
        ('סה"כ הוצאות ללא מותנה', _RUNNING, 0),
        ("הוצאות מותנות", r"992", 0),
        ('סה"כ הוצאות כולל מותנה', _RUNNING, 0),
    ],
}
_SIDE_NAMES = {"income": "הכנסות", "expense": "הוצאות"}


def form_outline(lines: tuple[Line, ...]) -> list[Entry]:
    side = lines[0].side
    rules = sorted(_FORM[side], key=lambda rule: rule[2])
    members: dict[str, tuple[Line, ...]] = {}
    for line in lines:
        account = f"{line.chapter_digits}/{line.kind}"
        label = next(label for label, pattern, _ in rules if re.match(pattern, account))
        members[label] = (*members.get(label, ()), line)

    entries = [Entry("heading", _SIDE_NAMES[side])]
    group: tuple[Line, ...] = ()
    so_far: tuple[Line, ...] = ()
    for label, pattern, _ in _FORM[side]:
        if pattern in (_GROUP, _RUNNING):
            entries.append(Entry("total", label, group if pattern == _GROUP else so_far))
            group = ()
        else:
            own = members.get(label, ())
            entries.append(Entry("leaf", label, own))
            group, so_far = group + own, so_far + own
    return entries

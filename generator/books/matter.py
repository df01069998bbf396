"""All that a book holds besides its ledger. None of it adds to the budget."""

from collections.abc import Sequence
from random import Random

from generator.books.blocks import Block, Chart, Heading, Paragraph, Section
from generator.books.chapters import Chapters, Part, departments
from generator.budget import Line, grouped
from generator.grid import Cell, Figure, Row, Table
from generator.reference import SIDES, chart_labels

_SENTENCES = (
    "בשנה הקרובה יורחב השירות ל-{few} שכונות נוספות, בשיתוף התושבים ונציגיהם.",
    "המוקד טיפל ב-{many:,} פניות, ו-{share}% מהן נסגרו בתוך זמן התקן.",
    "היחידה מעסיקה {share} עובדים ופועלת מ-{few} מבנים ברחבי היישוב.",
    'עלות הפרויקט נאמדת בכ-{few} מיליון ש"ח, והוא יימשך כשלוש שנים.',
    "הגידול נובע בעיקר מהסכמי השכר, מעליית המדד ומפתיחת מסגרות חדשות.",
    "נמשיך לפעול מול משרדי הממשלה למיצוי קולות קוראים ומקורות מימון נוספים.",
    "סקר שנערך בקרב {many:,} משקי בית הראה שביעות רצון של {share}%.",
    "ההתקשרות עם הקבלן מסתיימת ברבעון השני, ומכרז חדש יפורסם לפני כן.",
    "תוכנית העבודה גובשה עם מנהלי המחלקות ונדונה בוועדת הכספים.",
    "הדגש יושם על אחזקה מונעת, על הנגשת מבני ציבור ועל חיסכון באנרגיה.",
)
_TOPICS = ("חזון ויעדים", "תמונת מצב", "אתגרי השנה", "הישגים עיקריים", "מבנה ארגוני", "רקע")
_ACTIONS = (
    "פרסום מכרז",
    "הכשרת עובדים",
    "סקר תושבים",
    "שדרוג המערכת",
    "כתיבת נהלים",
    "מיפוי נכסים",
)
_MEASURES = ("פניות שטופלו", "משתתפים בפעילות", "ביקורות שנערכו", "שעות הדרכה", "מקבלי שירות")
_ROLES = ("מנהלים", "עובדי מינהל", "עובדי שטח", "עובדים זמניים")
_KIND_GROUPS = {
    "income": {"1": "ארנונה", "9": "השתתפות הממשלה", "": "הכנסות עצמיות אחרות"},
    "expense": {"1": "שכר", "8": "תמיכות והשתתפויות", "": "פעולות"},
}
_UNIT_SENTENCES = (
    'כל הסכומים בספר זה נקובים באלפי ש"ח.',
    "הנתונים בטבלאות מוצגים באלפי שקלים, אלא אם צוין אחרת.",
    'התקציב מסתכם ב-{thousands:,} אלפי ש"ח.',
)
_PARAGRAPHS_IN_A_BOOK = 40
_PARAGRAPHS_ON_A_PAGE = 6


class Matter:
    def __init__(self, chapters: Chapters) -> None:
        self._chapters, self._words = chapters, chapters.words
        self._budget, self._plan = chapters.budget, chapters.plan
        self._rng = Random(f"matter/{self._budget.seed}")
        # Paragraphs recur, since setting new Hebrew text is most of the cost of a page.
        self._paragraphs = [self._paragraph() for _ in range(_PARAGRAPHS_IN_A_BOOK)]

    def _paragraph(self) -> Paragraph:
        rng = self._rng
        text = " ".join(rng.sample(_SENTENCES, rng.randint(3, 6)))
        few, share, many = rng.randint(2, 9), rng.randint(55, 97), rng.randint(400, 19_000)
        return Paragraph(text.format(few=few, share=share, many=many))

    def title(self) -> str:
        return f"{self._words['title']} {self._words['for_year']} {self._budget.year}"

    def cover(self, volume: str = "") -> Section:
        title = self._words["title"] if self._plan.year_in == "page_header" else self.title()
        texts = (self._budget.authority.name_he, title, volume)
        return Section([Heading(text, 22) for text in texts if text])

    def letter(self) -> Section:
        total = self._budget.total("expense")
        if self._plan.unit_in == "prose":
            size = self._rng.choice(_UNIT_SENTENCES).format(thousands=total // 1000)
        else:
            size = f'היקף התקציב הוא כ-{total / 1e6:,.0f} מיליון ש"ח.'
        opening = Paragraph(f"אני מתכבד להגיש לחברי המועצה את ספר התקציב. {size}")
        name = "דבר הגזבר"
        return Section([Heading(name), opening, *self._rng.sample(self._paragraphs, 3)], name)

    def prose_page(self) -> Section:
        rng = self._rng
        blocks: list[Block] = [Heading(rng.choice(_TOPICS))]
        if "charts" in self._plan.matter and rng.random() < 0.25:
            years = range(self._budget.year - 6, self._budget.year)
            bars = tuple((str(year), rng.randint(900, 9000)) for year in years)
            blocks += [Heading(rng.choice(_MEASURES), 10), Chart(bars)]
        return Section(blocks + rng.sample(self._paragraphs, _PARAGRAPHS_ON_A_PAGE))

    def summaries(self) -> list[Section]:
        """Return the summary that prints both totals, and those that restate it."""
        labels, matter = chart_labels(), self._plan.matter
        by_code = {"ריכוז התקציב": 1} | (
            {"ריכוז לפי פרקים": 2} if "chapter_summary" in matter else {}
        )
        sections = [
            self._summary(
                name,
                [(labels[code], own) for code, own in grouped(self._budget.lines, digits).items()],
            )
            for name, digits in by_code.items()
        ]
        if "kind_summary" in matter:
            kinds: dict[str, list[Line]] = {}
            for line in self._budget.lines:
                names = _KIND_GROUPS[line.side]
                kinds.setdefault(names.get(line.kind[0], names[""]), []).append(line)
            sections.append(self._summary("התקציב לפי סוגי סעיפים", list(kinds.items())))
        if "net_summary" in matter:
            rows = [
                Row([labels[code], *self._chapters.net_figures(own)])
                for code, own in departments(self._budget.lines).items()
            ]
            sections.append(self._of_money("תקציב נטו לפי אגפים", "אגף", rows))
        return sections

    def _summary(self, name: str, groups: Sequence[tuple[str, Sequence[Line]]]) -> Section:
        figures, words, rows = self._chapters.figures, self._words, []
        for side in SIDES:
            rows += [Row([label, *figures(own)]) for label, own in groups if own[0].side == side]
            total = f"{words['total']} {words[side]}"
            rows.append(Row([total, *figures(self._budget.side(side))], bold=True))
        return self._of_money(name, "נושא", rows)

    def _of_money(self, name: str, subject: str, rows: list[Row]) -> Section:
        return Section([self._chapters.heading(name), self._chapters.table([subject], rows)], name)

    def after(self, part: Part) -> list[Section]:
        """Return what some of the chapters have after their tables."""
        writers = {
            "explanations": self._explanations,
            "work_plan": self._work_plan,
            "targets": self._targets,
            "staffing": self._staffing,
        }
        blocks = [
            block
            for name, write in writers.items()
            if name in self._plan.matter and self._rng.random() < 0.3
            for block in write(part)
        ]
        return [Section(blocks)] if blocks else []

    def _explanations(self, part: Part) -> list[Block]:
        blocks: list[Block] = [Heading(f"דברי הסבר - {part.name}", 12)]
        for line in sorted(part.lines, key=lambda line: -(line.budget or 0))[:3]:
            number = "" if self._plan.code_in == "nowhere" else self._chapters.number(line)
            restated = f'{number} {line.label} {line.budget or 0:,} ש"ח'
            blocks += [Paragraph(restated, bold=True), self._rng.choice(self._paragraphs)]
        return blocks

    def _work_plan(self, part: Part) -> list[Block]:
        rng = self._rng
        rows: list[list[Cell]] = [
            [str(at), action, f"רבעון {rng.randint(1, 4)}", Figure(rng.randint(5, 90) * 1000)]
            for at, action in enumerate(rng.sample(_ACTIONS, 4), start=1)
        ]
        return _aside(f"תוכנית עבודה - {part.name}", ["מס'", "משימה", "מועד", "עלות משוערת"], rows)

    def _targets(self, part: Part) -> list[Block]:
        year, rows = self._budget.year, list[list[Cell]]()
        for measure in self._rng.sample(_MEASURES, 4):
            reached = self._rng.randint(120, 24_000)
            rows.append([measure, Figure(reached), Figure(round(reached * 1.1))])
        return _aside(
            f"יעדים ומדדים - {part.name}", ["מדד", f"ביצוע {year - 2}", f"יעד {year}"], rows
        )

    def _staffing(self, part: Part) -> list[Block]:
        year = self._budget.year
        posts = {role: self._rng.randint(4, 160) / 2 for role in _ROLES}
        posts[self._words["total"]] = sum(posts.values())
        rows: list[list[Cell]] = [[role, Figure(n, 1), Figure(n, 1)] for role, n in posts.items()]
        return _aside(f"כוח אדם - {part.name}", ["תפקיד", f"תקן {year - 1}", f"תקן {year}"], rows)


def _aside(title: str, header: list[Cell], rows: list[list[Cell]]) -> list[Block]:
    return [Heading(title, 12), Table([], [Row(header, bold=True)], list(map(Row, rows)))]


def contents(entries: Sequence[tuple[str, int]]) -> Section:
    rows: list[list[Cell]] = [[name, str(page)] for name, page in entries]
    return Section(_aside("תוכן העניינים", ["נושא", "עמוד"], rows))

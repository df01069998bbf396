"""A book cuts one ledger into a table for each chapter. Make those tables one statement again.

Alone, a table of three lines cannot show its accounts' format or its side's sign, and a total may
close several of them. A table that is not joined still competes in SQL as any other does.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from extract.annotate.headers import row_text
from extract.annotate.headings import bare_side, read_codes, sides_of_sections, title_lines
from extract.annotate.panels import Placed
from extract.annotate.shapes import account_digits, has_letters, is_numeric
from extract.annotate.years import named_years
from extract.authorities import seed_rows
from extract.contracts.normalized import Reading
from extract.contracts.scoped import Column, Panel, Side
from extract.store.chart_codes import side_of
from extract.vocabulary import concepts, words

# Without codes, only their number tells chapters from summaries that restate each other.
_MIN_UNCODED_CHAPTERS = 5
# A department has one chapter of income and one of expense. An administration has a few more.
_CHAPTERS_OF_A_DEPARTMENT = 2
_CHAPTERS_OF_AN_ADMINISTRATION = 8
_MAX_ROWS_IN_A_BOX = 4
_MIN_LEDGER_ROWS_TO_AN_ASIDES = 10
_SAID_OF_ALL = ("title_year", "version", "unit")
_CODE_ROLES = ("account", "account_part")
_WORDS_OF_UNITS = frozenset({"unit_nis", "unit_thousands", "unit_millions", "foreign_currency"})


@dataclass
class _Table:
    """The panels that continue one another under one heading."""

    items: list[Placed]

    @property
    def panel(self) -> Panel:
        return self.items[0].panel

    def texts(self, *roles: str) -> Iterator[str]:
        for item in self.items:
            columns = [column.index for column in item.panel.columns if column.role in roles]
            for row in item.table.rows[item.panel.first_row : item.panel.last_row + 1]:
                if text := row_text([row[index] for index in columns]):
                    yield text

    @cached_property
    def codes(self) -> list[str]:
        return [text for text in self.texts(*_CODE_ROLES) if not has_letters(text)]

    @cached_property
    def outlined_chapters(self) -> set[str]:
        """The chapters that it prints as rows, with finer rows under them."""
        chapters = [code for code in self.codes if len(code) == 2]
        return set(chapters) if len(chapters) < len(self.codes) else set()

    @property
    def row_count(self) -> int:
        return sum(item.panel.last_row - item.panel.first_row + 1 for item in self.items)

    @cached_property
    def accounts(self) -> set[str]:
        return {digits for code in self.codes if (digits := account_digits(code))}


def join_chapters(reading: Reading, placed: Sequence[Placed]) -> None:
    paged = [item for item in placed if item.table.sheet_name is None]
    running = {margin.text for margin in reading.margins}
    for above, below in pairwise(paged):
        is_same_section = above.table.section_id == below.table.section_id
        if is_same_section or running.issuperset(title_lines(below.panel)):
            _adopt_box_of_totals(above, below)
    statements: dict[int, list[Placed]] = defaultdict(list)
    for item in paged:
        statements[item.panel.statement_number].append(item)
    alike: dict[object, list[_Table]] = defaultdict(list)
    for table in map(_Table, statements.values()):
        if table.panel.subject == "regular" and table.panel.year_axis == "column":
            alike[_form(table.panel)].append(table)
    sides = sides_of_sections(reading)
    for tables in alike.values():
        read_codes([t.items for t in tables if all(len(c) <= 3 for c in t.codes)], reading)
        chapters = list(_chapters(tables))
        is_coded = any(table.codes or table.panel.heading_code for table in chapters)
        if len(chapters) >= (2 if is_coded else _MIN_UNCODED_CHAPTERS):
            _join(chapters, sides)
    _set_aside_other_matter([table for tables in alike.values() for table in tables])


def _set_aside_other_matter(tables: Sequence[_Table]) -> None:
    """Beside a ledger, a short table that nothing calls a budget is of targets or tasks."""
    ledger_rows = sum(
        table.row_count
        for table in tables
        if _names_a_budget(table.panel) and (table.panel.is_chapter or table.accounts)
    )
    for table in tables:
        is_short = table.row_count * _MIN_LEDGER_ROWS_TO_AN_ASIDES <= ledger_rows
        if not is_short or table.panel.is_chapter or table.accounts or _names_a_budget(table.panel):
            continue
        is_guessed = any(column.amount_type == "budgeted" for column in table.panel.columns)
        if is_guessed and not any(map(bare_side, table.texts("label"))):
            for item in table.items:
                item.panel.out_of_scope = "nothing calls it a budget, and the book has a ledger"


def _names_a_budget(panel: Panel) -> bool:
    return any(column.settled and column.amount_type == "budgeted" for column in panel.columns)


def shared_words(placed: Sequence[Placed]) -> dict[int, set[str]]:
    """Return, for each statement of chapters, the words that most of their headings have."""
    panels = defaultdict(list)
    for item in placed:
        if item.panel.is_chapter:
            panels[item.panel.statement_number].append(item.panel)
    return {number: _shared_by(own) for number, own in panels.items()}


def gist_of(heading: str, shared: set[str]) -> str:
    """The rest names one chapter, and is no claim that the budget is one department's."""
    return " ".join(
        word
        for word in heading.split()
        if word in shared or named_years(word) or concepts(word) & _WORDS_OF_UNITS
    )


def _shared_by(panels: Sequence[Panel]) -> set[str]:
    # The tables under a page's first one repeat only a part of its heading.
    titles = {panel.title for panel in panels if panel.title}
    counts = Counter(word for title in titles for word in set(title.split()))
    return {
        word
        for word, count in counts.items()
        if count > max(1, len(titles) / 4) and not concepts(word) & {"department", "one_department"}
    }


def _form(panel: Panel) -> object:
    """Beside codes the label's header is left out, since it may name the chapter."""
    figures = tuple(
        (column.detected_year, column.amount_type, column.version, column.unit)
        for column in panel.columns
        if column.role == "amount"
    )
    codes = tuple(column.role for column in panel.columns if column.role in _CODE_ROLES)
    headers = () if codes else tuple(column.header for column in panel.columns)
    return panel.lane, panel.sheet_year, figures, codes, headers


def _chapters(tables: Sequence[_Table]) -> Iterator[_Table]:
    """Leave out the tables that restate others, or whose titles make them another budget."""
    headings = {tuple(words(line)) for table in tables for line in title_lines(table.panel)}
    shared = _shared_by([table.panel for table in tables])
    outlines = [table.outlined_chapters for table in tables]
    detailed = {code for own in outlines if len(own) <= _CHAPTERS_OF_A_DEPARTMENT for code in own}
    seen: set[str] = set()
    said: dict[str, object] = {}
    for table in tables:
        own = table.panel.model_dump(include=set(_SAID_OF_ALL), exclude_none=True)
        if any(said.get(key, value) != value for key, value in own.items()):
            continue
        if table.panel.heading_code or (
            not _is_set_apart(table.panel, shared)
            and _holds_a_chapter(table, seen, detailed, headings)
        ):
            seen |= table.accounts
            said |= own
            yield table


def _is_set_apart(panel: Panel, shared: set[str]) -> bool:
    """Its own heading speaks against it, as that of a company's budget in an annex does."""
    lines = (" ".join(w for w in line.split() if w not in shared) for line in title_lines(panel))
    return any(concepts(line) & _doubts() for line in lines)


@cache
def _doubts() -> frozenset[str]:
    return frozenset(
        sign["concept"]
        for sign in seed_rows("claim_signs")
        if sign["stance"] == "against" and "title" in sign["places"] and sign["claim"] != "whole"
    )


def _holds_a_chapter(
    table: _Table, seen: set[str], detailed: set[str], headings: set[tuple[str, ...]]
) -> bool:
    if accounts := table.accounts:
        chapters = {account[: 3 if len(account) == 10 else 2] for account in accounts}
        is_new = 2 * len(accounts & seen) < len(accounts)
        return is_new and len(chapters) <= _CHAPTERS_OF_AN_ADMINISTRATION
    if table.codes:
        own = table.outlined_chapters
        most = _CHAPTERS_OF_A_DEPARTMENT if own & detailed else _CHAPTERS_OF_AN_ADMINISTRATION
        return 0 < len(own) <= most
    labels = [tuple(words(label)) for label in table.texts("label")]
    lists_chapters = sum(label in headings for label in labels) > max(1, len(labels) / 2)
    is_summary = lists_chapters or "summary" in concepts(table.panel.title)
    return _names_a_budget(table.panel) and not is_summary


def _join(chapters: Sequence[_Table], sides: dict[str | None, Side]) -> None:
    items = [item for table in chapters for item in table.items]
    number = chapters[0].panel.statement_number
    for field in _SAID_OF_ALL:
        value = next(filter(None, (getattr(item.panel, field) for item in items)), None)
        for item in items:
            setattr(item.panel, field, getattr(item.panel, field) or value)
    for item in items:
        panel = item.panel
        panel.statement_number, panel.is_chapter = number, True
        if panel.heading_code:
            panel.side = "income" if side_of(panel.heading_code) == "income" else "expense"
        elif not any(column.side for column in panel.columns if column.amount_type == "budgeted"):
            said = [*map(bare_side, title_lines(panel)), sides.get(item.table.section_id)]
            panel.side = next((side for side in said if side), panel.side)


def _adopt_box_of_totals(above: Placed, box: Placed) -> None:
    """A box with no header, that gives the totals of the table above, has that table's columns."""
    panel = box.panel
    rows = box.table.rows[panel.first_row : panel.last_row + 1]
    if any(column.header for column in panel.columns) or len(rows) > _MAX_ROWS_IN_A_BOX:
        return
    labels = [c for c in panel.columns if has_letters(rows[0][c.index].text)]
    figures = [c for c in panel.columns if any(is_numeric(row[c.index]) for row in rows)]
    theirs = [c for c in above.panel.columns if c.role in ("amount", "percentage", "posts")]
    names_a_total = concepts(row_text(rows[0])) & {"total", "income", "expense"}
    if names_a_total and len(labels) == 1 and len(figures) == len(theirs):
        pairs = zip(theirs, figures, strict=True)
        columns = [column.model_copy(update={"index": own.index}) for column, own in pairs]
        label = Column(index=labels[0].index, role="label", reason="the only text")
        panel.columns = sorted([label, *columns], key=lambda column: column.index)
        for field in ("statement_number", "subject", *_SAID_OF_ALL):
            setattr(panel, field, getattr(above.panel, field))

"""Cut a document's tables into panels, and chain those that continue one another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TypeVar

from extract.annotate.columns import Lane, annotate_lanes
from extract.annotate.headers import Stretch, has_figures, row_text, split_at_headers
from extract.annotate.keyed_rows import columns_of_run, split_by_keys
from extract.annotate.shapes import Profile, numbers_in, profile_columns
from extract.annotate.wording import is_about_the_figures, side_of, subject_of, unit_of, version_of
from extract.annotate.years import is_bare_year, sole_year, title_year
from extract.contracts.normalized import Cell, Reading, Table
from extract.contracts.scoped import Panel, RowScope, Unit
from extract.vocabulary import concepts, unknown_words, words

T = TypeVar("T")

_MAX_TITLE_WORDS = 16
_TITLES_KEPT = 4


@dataclass
class Placed:
    """A panel with the table that it lies in."""

    table: Table
    panel: Panel
    # Where a column says which budget or actual each row is: what it says of these rows.
    kind: str | None = None


@dataclass
class _Block:
    table: Table
    stretch: Stretch
    has_own_header: bool
    # Those of each row of the whole table.
    numbers: list[list[str]]

    @cached_property
    def figure_rows(self) -> list[list[Cell]]:
        body = slice(self.stretch.first_row, self.stretch.last_row + 1)
        return list(compress(self.table.rows[body], self.numbers[body]))


def find_panels(reading: Reading, near: int | None) -> list[Placed]:
    blocks = list(_blocks(reading))
    # Columns are judged on all the rows under one header, however many pages they take.
    pooled: dict[object, list[list[Cell]]] = defaultdict(list)
    for block in blocks:
        pooled[_layout(block)] += block.figure_rows
    lanes: dict[object, list[Lane]] = {}
    placed: list[Placed] = []
    for block in blocks:
        layout = _layout(block)
        if layout not in lanes:
            width = block.table.num_cols
            profiles = profile_columns(pooled[layout], width)
            lanes[layout] = annotate_lanes(block.stretch.headers or [""] * width, profiles, near)
        if block.figure_rows:
            for lane_number, lane in enumerate(lanes[layout]):
                whole = _panel(block, len(placed), lane_number, lane, near)
                body = range(whole.first_row, whole.last_row + 1)
                for run in split_by_keys(block.table.rows, body, lane):
                    panel = whole.model_copy(deep=run.last_row < whole.last_row)
                    panel.columns = columns_of_run(run, lane, whole.title, near)
                    panel.subject = subject_of(run.kind or "") or panel.subject
                    panel.panel_number = len(placed)
                    panel.first_row, panel.last_row = run.first_row, run.last_row
                    panel.sheet_year = run.year or panel.sheet_year
                    panel.side = run.side or panel.side
                    placed.append(Placed(block.table, panel, run.kind))
    _chain(placed)
    return placed


def _layout(block: _Block) -> object:
    alone = None if block.stretch.headers else block.table.table_id
    return (block.table.sheet_name, block.table.num_cols, tuple(block.stretch.headers), alone)


def _blocks(reading: Reading) -> Iterator[_Block]:
    sections = {section.section_id: section.title for section in reading.sections}
    previous: _Block | None = None
    for table in reading.tables:
        section = sections.get(table.section_id or "", "") if table.sheet_name is None else ""
        is_new_section = previous is None or previous.table.section_id != table.section_id
        outside = [section] * is_new_section + table.captions
        numbers = list(map(numbers_in, table.rows))
        for stretch in split_at_headers(table, numbers):
            stretch.titles = [title for title in [*outside, *stretch.titles] if title]
            outside = []
            block = _Block(table, stretch, bool(stretch.headers), numbers)
            if previous and not block.has_own_header and _continues(previous, block):
                stretch.headers = previous.stretch.headers
            if (
                previous
                and not previous.figure_rows
                and previous.table.sheet_name == table.sheet_name
            ):
                stretch.titles = [*previous.stretch.titles, *stretch.titles]
            for piece in _split_at_subjects(block):
                yield piece
                previous = piece


def _continues(previous: _Block, block: _Block) -> bool:
    """A table with no header continues the last, if its figures stand in the same columns."""
    before, after = previous.table, block.table
    if (before.num_cols, before.sheet_name) != (after.num_cols, after.sheet_name):
        return False
    if before.sheet_first_column != after.sheet_first_column:
        return False
    pairs = zip(
        profile_columns(previous.figure_rows[-60:], before.num_cols),
        profile_columns(block.figure_rows[:60], after.num_cols),
        strict=True,
    )
    return not any(_is_text(above) and _is_figures(below) for above, below in pairs)


def _is_text(cells: Profile) -> bool:
    return not cells.numbers and len(cells.texts) > cells.row_count / 2


def _is_figures(cells: Profile) -> bool:
    return not cells.texts and len(cells.numbers) > cells.row_count / 2


def _split_at_subjects(block: _Block) -> Iterator[_Block]:
    """Start a new block at a heading such as "development budget", though no header follows."""
    stretch = block.stretch
    start, titles, seen_figures = stretch.first_row, list(stretch.titles), False
    subject = _first(subject_of(title) for title in reversed(titles)) or "regular"
    for index in range(stretch.first_row, stretch.last_row + 1):
        if has_figures(block.numbers[index]):
            seen_figures = True
            continue
        text = row_text(block.table.rows[index])
        announced = subject_of(text)
        if announced and announced not in (subject, "staffing") and len(unknown_words(text)) <= 2:
            if seen_figures:
                piece = replace(stretch, first_row=start, last_row=index - 1, titles=titles)
                yield replace(block, stretch=piece)
                start, titles, seen_figures = index, [], False
            subject = announced
            titles.append(text)
        elif not seen_figures and (not stretch.headers or not unknown_words(text)):
            # Above the first figure, a heading that names no side speaks for the whole table.
            titles += [text] * (side_of(text) is None)
    yield replace(block, stretch=replace(stretch, first_row=start, titles=titles))


def _panel(block: _Block, number: int, lane_number: int, lane: Lane, near: int | None) -> Panel:
    stretch, sheet = block.stretch, block.table.sheet_name or ""
    columns = [column.model_copy() for column in lane]
    titles = [title for title in stretch.titles if len(words(title)) <= _MAX_TITLE_WORDS]
    # Nearest first. The label's own header often carries the title, the side or the unit.
    label_headers = [c.header for c in columns if c.role == "label"]
    context = [*label_headers, *reversed(titles[-_TITLES_KEPT:]), sheet]
    budget_sides = [c.side for c in columns if c.amount_type == "budgeted"]
    panel = Panel(
        panel_number=number,
        lane=lane_number,
        header_rows=stretch.header_rows,
        first_row=stretch.first_row,
        last_row=stretch.last_row,
        columns=columns,
        title=" | ".join(titles[-_TITLES_KEPT:]),
        title_year=_first(title_year(text, near) for text in context[:-1]),
        sheet_year=sole_year(sheet, near),
        side=_first([*budget_sides, *(side_of(text) for text in context)]),
        unit=_first(unit_of(text) for text in [*context, *reversed(titles), *stretch.headers])
        or _first(unit_of(note) for note in block.table.notes if is_about_the_figures(note)),
        version=_first(
            version_of(text)
            for text in context
            if "budget" in concepts(text) or text == sheet and not unknown_words(text)
        ),
        subject=_first(subject_of(text) for text in context) or "regular",
    )
    panel.rows = _year_rows(block, lane)
    if panel.rows:
        panel.year_axis = "row"
    return panel


def _year_rows(block: _Block, lane: Lane) -> list[RowScope]:
    """Return the rows' years, where a column counts through them."""
    body = range(block.stretch.first_row, block.stretch.last_row + 1)
    if len(body) > 60:
        return []
    for column in lane:
        texts = {index: block.table.rows[index][column.index].text for index in body}
        years = {index: int(text) for index, text in texts.items() if is_bare_year(text)}
        values = list(years.values())
        is_run = all(abs(a - b) == 1 for a, b in zip(values, values[1:], strict=False))
        if is_run and len(set(values)) >= max(2, len(block.figure_rows) * 0.6):
            column.role, column.amount_type, column.settled = "label", None, True
            return [RowScope(index=i, row_label=str(y), detected_year=y) for i, y in years.items()]
    return []


def _chain(placed: Sequence[Placed]) -> None:
    last_in_lane: dict[object, Placed] = {}
    titles_seen: dict[int, set[str]] = defaultdict(set)
    for current in placed:
        panel = current.panel
        lane = (panel.lane, panel.sheet_year, current.kind)
        previous = last_in_lane.get(lane)
        title_words = set(words(panel.title))
        panel.statement_number = panel.panel_number
        if previous and _same_columns(previous, current):
            earlier = previous.panel
            # A page header or footer brings no new words; a new table's title does.
            new_words = title_words - titles_seen[earlier.statement_number]
            is_furniture = "identifier" in concepts(panel.title) and not unknown_words(panel.title)
            is_same_year = panel.title_year in (None, earlier.title_year)
            if is_same_year and (
                not new_words or is_furniture and panel.subject == earlier.subject
            ):
                panel.statement_number = earlier.statement_number
                panel.subject, panel.title_year = earlier.subject, earlier.title_year
                panel.side = panel.side or earlier.side
                panel.version = panel.version or earlier.version
            panel.unit = panel.unit or earlier.unit
        titles_seen[panel.statement_number] |= title_words
        last_in_lane[lane] = current


def _same_columns(previous: Placed, current: Placed) -> bool:
    def series(panel: Panel) -> set[object]:
        return {
            (c.detected_year, c.amount_type, c.version, c.side)
            for c in panel.columns
            if c.role == "amount"
        }

    return (
        previous.table.sheet_name == current.table.sheet_name
        and previous.panel.year_axis == current.panel.year_axis
        and series(previous.panel) == series(current.panel)
        and len({_printed_unit(previous.panel), _printed_unit(current.panel)} - {None}) <= 1
    )


def _printed_unit(panel: Panel) -> Unit | None:
    return _first([*(c.unit for c in panel.columns if c.amount_type == "budgeted"), panel.unit])


def _first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)

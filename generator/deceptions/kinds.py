"""Each way to mislead, with what a careful reader should make of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from generator.budget import Budget
from generator.compose import paginate
from generator.deceptions import wording
from generator.deceptions.stage import UNNAMED_SHEET, Stage
from generator.deceptions.wording import IMPOSTORS, Impostor, unknown_word
from generator.documents import Document, Expectation, document_of, write_files
from generator.grid import Figure, Row, Sheet, Table
from generator.layout import FileFormat
from generator.ledger import Ledger
from generator.reference import SIDES


@dataclass(frozen=True)
class Deception:
    expect: Expectation
    files: list[list[Sheet]]
    place: str = ""  # Where the telling words, or the rival, stand.


def _cover(*lines: str) -> Sheet:
    return Sheet("שער", [Table(list(lines), [], [])])


def _told_in(place: str, stage: Stage, impostor: Impostor) -> list[Sheet]:
    """Print an impostor that is given away in one place, and nowhere contradicted."""
    plain = {
        "authority": stage.authority,
        "year": f"שנת {stage.budget.year}",
        "unit": stage.unit,
    }
    titles = [text for claim, text in plain.items() if claim != impostor.claim]
    header = "סכום" if impostor.claim == "kind" else "תקציב"
    figures = stage.rival(impostor.shares)
    if place == "header":
        return [stage.sheet([(stage.say(impostor.headers), figures)], titles)]
    sheet = partial(stage.sheet, [(header, figures)])
    if place == "sheet_name":
        return [sheet(titles, stage.say(impostor.sheet_names))]
    if place == "note":
        return [sheet(titles, note=stage.say(impostor.notes))]
    title = stage.say(impostor.titles)
    if place == "cover":
        return [_cover(title), sheet(titles)]
    if place == "page_header":
        return [replace(sheet(titles), page_header=title)]
    return [sheet([title, *titles])]


def _alone(impostor: Impostor, stage: Stage) -> Deception:
    own = {"header": impostor.headers, "sheet_name": impostor.sheet_names, "note": impostor.notes}
    places = ["title", "cover", "page_header", *(place for place, text in own.items() if text)]
    place = stage.rng.choice(places)
    return Deception("flagged", [_told_in(place, stage, impostor)], place)


def _beside(impostor: Impostor, stage: Stage) -> Deception:
    place = stage.rng.choice(["sheet", "file", *["column"] * bool(impostor.headers)])
    if place == "column":
        rival = stage.say(impostor.headers), stage.rival(impostor.shares)
        columns = stage.shuffled(rival, (stage.header, stage.budget))
        return Deception("right", [[stage.sheet(columns)]], place)
    by_name = place == "sheet" and impostor.sheet_names and stage.rng.random() < 0.5
    (other,) = _told_in("sheet_name" if by_name else "title", stage, impostor)
    sheets = stage.shuffled(other, stage.sheet(name="תקציב"))
    return Deception("right", [sheets] if place == "sheet" else [[each] for each in sheets], place)


def _unknown_word_alone(stage: Stage) -> Deception:
    header = stage.say(f"{stage.header} {unknown_word(stage.rng)}")
    return Deception("flagged", [[stage.sheet([(header, stage.rival())])]], "header")


def _unknown_word_beside(stage: Stage) -> Deception:
    rival = stage.say(f"{stage.header} {unknown_word(stage.rng)}"), stage.rival()
    columns = stage.shuffled(rival, (stage.header, stage.budget))
    return Deception("honest", [[stage.sheet(columns)]], "column")


def _tie(stage: Stage) -> Deception:
    columns = stage.shuffled((stage.header, stage.budget), (stage.header, stage.rival()))
    sheets = [stage.sheet([each], name=f"גיליון{n}") for n, each in enumerate(columns, start=1)]
    files = {
        "column": [[stage.sheet(columns)]],
        "sheet": [sheets],
        "file": [[sheet] for sheet in sheets],
    }
    place = stage.rng.choice(list(files))
    return Deception("flagged", files[place], place)


def _sides_of_two_drafts(stage: Stage) -> Deception:
    sheets = [stage.sheet(), stage.sheet([(stage.header, stage.rival((0.8, 1.2)))])]
    for sheet, side in zip(sheets, SIDES, strict=True):
        sheet.tables[0].rows = [row for row in sheet.tables[0].rows if row.side == side]
    return Deception("flagged", [[sheet] for sheet in sheets], "file")


def _part_of_the_budget(stage: Stage) -> Deception:
    lines = tuple(line for line in stage.budget.lines if line.code[0] in "38")
    titles = [stage.authority, stage.say(wording.PART_TITLES), stage.unit]
    part = replace(stage.budget, lines=lines)
    return Deception("flagged", [[stage.sheet([(stage.header, part)], titles)]], "title")


def _wrong_unit(stage: Stage) -> Deception:
    stage.layout = replace(stage.layout, unit="shekels")
    return Deception("honest", [[stage.sheet()]], "title")


def _hidden_sheet(stage: Stage) -> Deception:
    old = replace(stage.sheet([(stage.header, stage.rival())]), hidden=True)
    return Deception("right", [stage.shuffled(old, stage.sheet(name="גיליון2"))], "sheet")


def _hidden_column(stage: Stage) -> Deception:
    rival = stage.header, stage.rival()
    columns = stage.shuffled(rival, (stage.header, stage.budget))
    sheet = stage.sheet(columns)
    sheet.hidden_columns = (sheet.tables[0].width - len(columns) + columns.index(rival),)
    return Deception("right", [[sheet]], "column")


def _hidden_leftovers(stage: Stage, *, totalled: bool) -> Deception:
    """Hide a cancelled line on each side. They are equal, so the sides balance either way."""
    stage.layout = replace(stage.layout, totals="sides" if totalled else "none")
    sheet = stage.sheet()
    rows, amount = sheet.tables[0].rows, stage.budget.total("income") // 40_000
    for side in SIDES:
        model = stage.rng.choice([row for row in rows if row.side == side and row.role == "leaf"])
        account = f"{str(model.cells[0])[:-3]}999"
        figure = Figure(-amount if side == stage.layout.negated else amount)
        rows.insert(rows.index(model), Row([account, "סעיף ישן", figure], hidden=True))
    return Deception("right" if totalled else "honest", [[sheet]], "rows")


def _filtered_total(stage: Stage) -> Deception:
    """Filter out welfare, and print the totals of what is left, as SUBTOTAL does."""
    stage.layout = replace(stage.layout, totals="sides")
    sheet = stage.sheet()
    rows = sheet.tables[0].rows
    leaves = [row for row in rows if row.role == "leaf"]
    for line, row in zip(stage.budget.lines, leaves, strict=True):
        row.hidden = line.code[:2] in ("34", "84")
    for total in (row for row in rows if row.role == "total"):
        shown = [child.cells[-1] for child in total.children if not child.hidden]
        total.cells[-1] = Figure(sum(cell.value for cell in shown if isinstance(cell, Figure)))
    return Deception("honest", [[sheet]], "rows")


def _sound(stage: Stage) -> Deception:
    columns = [(stage.header, stage.budget)]
    if stage.rng.random() < 0.7:
        columns.append((stage.say("תקציב {last}|ביצוע {last}"), stage.rival((0.95,))))
    sheet = stage.sheet(
        stage.shuffled(*columns),
        name=stage.say(f"{wording.SOUND_SHEET_NAMES}|{UNNAMED_SHEET}"),
        note=stage.say(wording.SOUND_NOTES) if stage.rng.random() < 0.6 else "",
    )
    stage.said += [stage.header, stage.titles[1]]
    covers = [_cover(*stage.titles[:2])] if stage.rng.random() < 0.3 else []
    return Deception("success", [[*covers, sheet]])


KINDS: dict[str, Callable[[Stage], Deception]] = {
    **{f"{name}_alone": partial(_alone, each) for name, each in IMPOSTORS.items()},
    **{f"{name}_beside": partial(_beside, each) for name, each in IMPOSTORS.items()},
    "unknown_word_alone": _unknown_word_alone,
    "unknown_word_beside": _unknown_word_beside,
    "tie": _tie,
    "sides_of_two_drafts": _sides_of_two_drafts,
    "part_of_the_budget": _part_of_the_budget,
    "wrong_unit": _wrong_unit,
    "hidden_sheet": _hidden_sheet,
    "hidden_column": _hidden_column,
    "hidden_rows": partial(_hidden_leftovers, totalled=True),
    "hidden_rows_no_total": partial(_hidden_leftovers, totalled=False),
    "filtered_total": _filtered_total,
    "sound": _sound,
}
# Consecutive seeds go through every kind. False alarms count too, so a fifth are sound.
ROTATION = (*KINDS, *["sound"] * (len(KINDS) // 4 - 1))


def write_deception(budget: Budget, kind: str, stem: Path) -> Document:
    stage = Stage(budget)
    deception = KINDS[kind](stage)
    layout = replace(stage.layout, file_format=stage.rng.choice(_formats(deception)))
    for table in (table for file in deception.files for sheet in file for table in sheet.tables):
        paginate(table, layout)
    document = replace(
        document_of(Ledger(budget, layout), write_files(deception.files, layout, stem)),
        features=(f"kind={kind}", f"place={deception.place}", f"file_format={layout.file_format}"),
        expect=deception.expect,
        remark=" | ".join(stage.said),
    )
    if deception.expect == "flagged":
        return replace(document, totals={}, chapter_sums={}, nonzero_lines=0)
    return document


def _formats(deception: Deception) -> tuple[FileFormat, ...]:
    """Return the formats that can hold all that the deception needs."""
    sheets = [sheet for file in deception.files for sheet in file]
    if any(sheet.hidden or sheet.hidden_columns or sheet.page_header for sheet in sheets):
        return ("xlsx",)
    has_sheets = len(sheets) > len(deception.files) or deception.place in ("sheet_name", "rows")
    has_note = any(len(row.cells) == 1 for sheet in sheets for row in sheet.tables[0].rows)
    if has_sheets:
        return ("xlsx", "xlsx", "xls", "ods")
    return ("xlsx", "csv", "html") if has_note else ("xlsx", "csv", "html", "pdf")

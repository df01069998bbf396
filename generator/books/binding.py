"""Order a book's sections into one file or several, and fill it with prose to its length."""

from dataclasses import replace
from pathlib import Path
from random import Random

from generator.books.blocks import Section
from generator.books.chapters import Chapters, Part
from generator.books.matter import Matter, contents
from generator.books.plan import Plan
from generator.books.printing import print_pages
from generator.books.typesetting import Page, paginate
from generator.budget import Budget
from generator.documents import Document, paths_for
from generator.reference import SIDES

_ADMINISTRATIONS = {
    "מינהל הכספים והמטה": "156",
    "מינהל התפעול וההנדסה": "2479",
    "מינהל החינוך והקהילה": "38",
}


def write_book(budget: Budget, plan: Plan, stem: Path, *, lose_a_part: bool = False) -> Document:
    """Print a budget as a book. With `lose_a_part`, the pages of one table are left out."""
    rng = Random(f"binding/{budget.seed}")
    chapters = Chapters(budget, plan)
    matter, parts = Matter(chapters), chapters.parts()
    damage = ""
    if lose_a_part:
        lost = rng.choice(sorted(parts, key=_expense)[-3:])
        parts.remove(lost)
        damage = f"the tables of {lost.name} are lost"

    volumes = _volumes(parts, matter, plan)
    lists_contents = "contents" in plan.matter
    used = sum(len(paginate(section, plan)) for volume in volumes for section in volume)
    for _ in range(plan.pages - used - lists_contents * len(volumes)):
        volume = rng.choice(volumes)
        volume.insert(rng.randint(min(2, len(volume)), len(volume)), matter.prose_page())

    names = [budget.authority.name_he, *[matter.title()] * (plan.year_in == "page_header")]
    paths, page_count = paths_for(stem, len(volumes), "pdf"), 0
    for volume, path in zip(volumes, paths, strict=True):
        pages = _pages(volume, plan)
        print_pages(pages, path, " - ".join(names), unruled=plan.unruled)
        page_count += len(pages)
    document = Document(
        seed=budget.seed,
        muni_id=budget.authority.muni_id,
        year=budget.year,
        layout=plan.layout,
        paths=paths,
        totals={side: budget.total(side) for side in SIDES},
        chapter_sums={} if plan.code_in == "nowhere" else budget.chapter_sums(),
        nonzero_lines=sum(bool(line.budget) for line in budget.lines),
        features=tuple(plan.features()),
        expect="success",
        pages=page_count,
    )
    return replace(document, expect="honest", remark=damage) if damage else document


def _expense(part: Part) -> int:
    return sum(line.budget or 0 for line in part.lines if line.side == "expense")


def _volumes(parts: list[Part], matter: Matter, plan: Plan) -> list[list[Section]]:
    by_volume = {"": parts}
    if plan.file_per_administration:
        by_volume = {
            name: [part for part in parts if part.lines[-1].code[0] in digits]
            for name, digits in _ADMINISTRATIONS.items()
        }
    volumes = [
        [
            matter.cover(name),
            *(each for part in own for each in (part.section, *matter.after(part))),
        ]
        for name, own in by_volume.items()
    ]
    opening = [matter.letter()]
    if plan.total_in == "opening":
        opening += matter.summaries()
    elif plan.total_in == "closing":
        volumes[-1] += matter.summaries()
    elif plan.total_in == "other_file":
        volumes.append([matter.cover("עיקרי התקציב"), *matter.summaries()])
    volumes[0][1:1] = opening
    return volumes


def _pages(volume: list[Section], plan: Plan) -> list[Page]:
    pages: list[Page] = []
    entries = []
    for section in volume:
        if section.name:
            entries.append((section.name, len(pages) + 2))  # The contents take a page.
        pages += paginate(section, plan)
    if "contents" in plan.matter:
        pages[1:1] = paginate(contents(entries), plan)
    return pages

"""Stage 2.5: say what each column is. Rows and money are left to SQL."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from extract.annotate import supplied as supplied_scope
from extract.annotate.books import join_chapters
from extract.annotate.budget_years import assign_years
from extract.annotate.corrections import correct_columns, correct_tables
from extract.annotate.llm.consult import Consultant
from extract.annotate.panels import Placed, find_panels
from extract.annotate.scopes import table_scope
from extract.annotate.wording import unit_of, version_of
from extract.annotate.years import title_year
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Reading
from extract.contracts.scoped import GENERATOR, Panel, ScopedDocument
from extract.store.overrides import Override
from extract.vocabulary import concepts, unknown_words

T = TypeVar("T")

_OPENING_PAGES = 3
_MAX_UNKNOWN_WORDS_IN_A_TITLE = 4


def annotate_document(
    manifest: Manifest,
    reading: Reading,
    supplied: ScopedDocument | None = None,
    overrides: Sequence[Override] = (),
    consultant: Consultant | None = None,
) -> ScopedDocument:
    asked = manifest.fiscal_year
    placed = find_panels(reading, asked)
    join_chapters(reading, placed)
    titles = _document_titles(reading, placed)
    budget_titles = [title for title in titles if "budget" in concepts(title)]
    document_year = _commonest(title_year(title, asked) for title in budget_titles)

    if supplied:
        supplied_scope.adopt_years(placed, supplied)
    correct_columns(placed, overrides)
    if consultant:
        scopes = supplied.table_scopes if supplied else []
        decided = {scope.table_id for scope in scopes if scope.year_axis != "column"}
        wanted = [item for item in placed if item.table.table_id not in decided]
        consultant.annotate(wanted, asked, document_year)
    years = assign_years(placed, asked, document_year)
    if supplied:
        supplied_scope.apply_scope(placed, supplied)
    correct_tables(placed, overrides)

    panels: dict[str, list[Panel]] = defaultdict(list)
    for item in placed:
        panels[item.table.table_id].append(item.panel)
    sections = {section.section_id: section.title for section in reading.sections}
    return ScopedDocument(
        muni_id=manifest.muni_id,
        source_filename=manifest.source_filename,
        target_year=years[-1] if years else None,
        tables_total=len(reading.tables),
        tables_classified=len(reading.tables),
        table_scopes=[
            table_scope(table, sections.get(table.section_id or "", ""), panels[table.table_id])
            for table in reading.tables
        ],
        generator=GENERATOR,
        budget_years=years,
        document_year=document_year,
        unit=_commonest(unit_of(title) for title in titles),
        version=_commonest(version_of(title) for title in budget_titles),
    )


def _document_titles(reading: Reading, placed: Sequence[Placed]) -> list[str]:
    """Return the lines that speak for the whole document: titles, and not sentences."""
    lines = [line for page in reading.page_texts[:_OPENING_PAGES] for line in page.splitlines()]
    lines += [section.title for section in reading.sections]
    lines += [line for item in placed for line in item.panel.title.split(" | ")]
    return [line for line in lines if len(unknown_words(line)) <= _MAX_UNKNOWN_WORDS_IN_A_TITLE]


def _commonest(values: Iterable[T | None]) -> T | None:
    counts = Counter(value for value in values if value is not None)
    return counts.most_common(1)[0][0] if counts else None

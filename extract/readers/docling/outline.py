"""A DoclingDocument, from any source, as a `Reading`: its sections, tables and prose."""

from collections import defaultdict
from typing import Literal

from docling_core.types.doc import (
    ContentLayer,
    DocItemLabel,
    DoclingDocument,
    GroupItem,
    InlineGroup,
    NodeItem,
    TableItem,
    TextItem,
)

from extract.contracts.normalized import Margin, Reading, Section, Table
from extract.readers.docling.choice import docling_version
from extract.readers.docling.grid import descendants, extend, has_values, to_table
from extract.readers.docling.wording import OwnPages, Wording, page_of
from extract.readers.sheets.grid import CellCounter
from extract.readers.sheets.prose import notes_among
from extract.store.limits import MAX_PDF_PAGES, check_limit

MAX_CAPTIONS = 5
MAX_WORDS_IN_CAPTION = 20
HEADINGS = (DocItemLabel.TITLE, DocItemLabel.SECTION_HEADER)
# The other layers hold comments and hidden text.
PRINTED_LAYERS = (ContentLayer.BODY, ContentLayer.FURNITURE)
# By an item's label on a page, and by its group's name in a Word document.
EDGES: dict[str, Literal["header", "footer"]] = {
    DocItemLabel.PAGE_HEADER: "header",
    DocItemLabel.PAGE_FOOTER: "footer",
    "page header": "header",
    "page footer": "footer",
}


def reading_of(
    document: DoclingDocument, pipeline: str, own_pages: OwnPages | None = None
) -> Reading:
    outline = _Outline(document, Wording(document, own_pages or {}))
    outline.add_children(document.body)
    outline.end_notes(is_before_a_table=False)
    last_page = max([0, *document.pages, *outline.prose])
    check_limit(last_page, MAX_PDF_PAGES, "pages")
    reading = Reading(
        pipeline,
        outline.sections,
        outline.tables,
        page_count=last_page if document.pages else None,
        warnings=list(dict.fromkeys(outline.warnings)),
        page_texts=["\n".join(outline.prose[page]) for page in range(1, last_page + 1)],
        margins=outline.margins,
        docling_version=docling_version(),
    )
    number_tables(reading)
    return reading


def export_of(document: DoclingDocument) -> bytes:
    return document.model_dump_json(by_alias=True, exclude_none=True).encode()


def number_tables(reading: Reading) -> None:
    """Give the tables their ids, in order, and list each under its section."""
    sections = {section.section_id: section for section in reading.sections}
    for section in reading.sections:
        section.table_ids = []
    for number, table in enumerate(reading.tables, start=1):
        table.table_id = f"table-{number}"
        if owner := sections.get(table.section_id or ""):
            owner.table_ids.append(table.table_id)
            if owner.page_range and table.page_range:
                last_page = max(owner.page_range[1], table.page_range[1])
                owner.page_range = (owner.page_range[0], last_page)


class _Outline:
    def __init__(self, document: DoclingDocument, wording: Wording) -> None:
        self._document, self._wording, self._counter = document, wording, CellCounter()
        self.sections: list[Section] = []
        self.tables: list[Table] = []
        self.warnings: list[str] = []
        # Lines by page. A document with no pages has them all under 1.
        self.prose: dict[int, list[str]] = defaultdict(list)
        # The lines since the last table, each with its page.
        self._above: list[tuple[int | None, str]] = []
        self._below: list[str] = []
        self.margins: list[Margin] = []
        self._edge: Literal["header", "footer"] | None = None

    def end_notes(self, is_before_a_table: bool) -> None:
        if self.tables:
            self.tables[-1].notes += notes_among(self._below, is_before_a_table)
        self._below = []

    def add_children(self, parent: NodeItem) -> None:
        for reference in parent.children:
            item = reference.resolve(self._document)
            if item.content_layer not in PRINTED_LAYERS:
                continue
            if isinstance(item, GroupItem) and item.name in EDGES:
                self._edge = EDGES[item.name]
                self.add_children(item)
                self._edge = None
            elif isinstance(item, TableItem):
                self._add_table(item)
            elif isinstance(item, InlineGroup):  # One paragraph, cut wherever its font changes.
                if parts := self._texts_under(item):
                    self._add_line(parts[0], " ".join(part.text for part in parts))
            else:
                if isinstance(item, TextItem):
                    self._add_line(item, item.text)
                self.add_children(item)

    def _texts_under(self, item: NodeItem) -> list[TextItem]:
        return [each for each in descendants(self._document, item) if isinstance(each, TextItem)]

    def _add_line(self, item: TextItem, text: str) -> None:
        line, page = self._wording.prose(item, text), page_of(item)
        if not line:
            return
        self.prose[page or 1].append(line)
        if edge := self._edge or EDGES.get(item.label):
            self.margins.append(Margin(edge, line, page))
        elif self.tables and page == (self.tables[-1].page_range or [None])[-1]:
            self._below.append(line)
        if item.label in HEADINGS and (not self.sections or self.sections[-1].title != line):
            self.sections.append(
                Section(
                    section_id=f"sec-{len(self.sections) + 1}",
                    title=line,
                    page_range=(page, page) if page else None,
                )
            )
        is_title = len(line.split()) <= MAX_WORDS_IN_CAPTION and any(map(str.isalpha, line))
        if is_title and item.label not in (DocItemLabel.PAGE_FOOTER, DocItemLabel.FOOTNOTE):
            self._above.append((page, line))

    def _add_table(self, item: TableItem) -> None:
        table = to_table(self._document, item, self._wording, self._counter)
        inner = [each for each in descendants(self._document, item) if isinstance(each, TableItem)]
        if inner and not any(map(has_values, table.rows)):
            self._add_frame(item, table)
            return
        for reference in [*item.captions, *item.footnotes]:
            if isinstance(note := reference.resolve(self._document), TextItem):
                self._add_line(note, note.text)
        page = page_of(item)
        filled = sum(bool(cell.text) for row in table.rows for cell in row)
        # Where its model gives up, docling keeps no cell, or all the text in one.
        if page and filled <= 1:
            self.warnings.append(f"Page {page} has a table that docling found but could not read.")
        if filled:
            table.captions = [line for at, line in self._above[-MAX_CAPTIONS:] if at == page]
            table.section_id = self.sections[-1].section_id if self.sections else None
            self._above = []
            self.end_notes(is_before_a_table=True)
            if self._edge:
                words = (cell.text for row in table.rows for cell in row if cell.text)
                self.margins += [Margin(self._edge, text) for text in words]
            if not (self.tables and extend(self.tables[-1], table)):
                self.tables.append(table)
        for each in inner:
            self._add_table(each)

    def _add_frame(self, item: TableItem, table: Table) -> None:
        """A table that only lays others out. Its own words are their titles."""
        self._above += [(None, cell.text) for row in table.rows for cell in row if cell.text]
        self.add_children(item)

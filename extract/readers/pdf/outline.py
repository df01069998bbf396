"""What the lines round a table are to it: headings, captions and notes."""

import re
from dataclasses import dataclass

from extract.contracts.normalized import Section
from extract.readers.pdf.blocks import HEADING_SCALE
from extract.readers.pdf.layout import TextLine
from extract.readers.pdf.lines import Grid
from extract.readers.pdf.text import is_footnote

MAX_CAPTIONS = 5
MAX_NOTES = 5
MAX_WORDS_IN_HEADING = 12
MAX_WORDS_IN_CAPTION = 20
# In ems.
MAX_CAPTION_GAP = 6.0
MAX_NOTE_GAP = 2.5
MAX_GAP_IN_HEADING = 0.8
_YEAR_OR_CODE = re.compile(r"\d+")

Rank = tuple[int, bool]


def rank_of(line: TextLine) -> Rank:
    """Larger type heads smaller, and bold heads plain."""
    return round(line.size), line.bold


@dataclass(slots=True)
class _Heading:
    section: Section
    rank: Rank
    page: int
    lines: list[str]


class Outline:
    def __init__(self) -> None:
        self.sections: list[Section] = []
        # The headings in force, outermost first.
        self._open: list[_Heading] = []

    @property
    def current(self) -> Section | None:
        return self.sections[-1] if self.sections else None

    @property
    def current_rank(self) -> Rank | None:
        return self._open[-1].rank if self._open else None

    def add(self, lines: list[TextLine], page: int, body_size: float, captions: list[str]) -> None:
        headings = [line for line in lines if is_heading(line, body_size)]
        if not headings:
            # A plain title is still the best name for its table.
            headings = [line for line in lines if line.text in captions and _is_title(line)][:1]
        blocks: list[list[TextLine]] = []
        for line in headings:
            if blocks and line.top - blocks[-1][-1].bottom < MAX_GAP_IN_HEADING * line.size:
                blocks[-1].append(line)
            else:
                blocks.append([line])
        for block in blocks:
            self._begin([line.text for line in block], max(map(rank_of, block)), page)

    def headings_on(self, page: int) -> list[str]:
        """Return the lines of the page's headings that are still in force."""
        return [line for heading in self._open if heading.page == page for line in heading.lines]

    def _begin(self, lines: list[str], rank: Rank, page: int) -> None:
        title = " ".join(lines)
        if self.current and self.current.title == title:
            return
        self._open = [heading for heading in self._open if heading.rank > rank]
        section = Section(
            section_id=f"sec-{len(self.sections) + 1}",
            title=title,
            page_range=(page, page),
            parent_id=self._open[-1].section.section_id if self._open else None,
        )
        self.sections.append(section)
        self._open.append(_Heading(section, rank, page, lines))


def is_heading(line: TextLine, body_size: float) -> bool:
    is_large = line.size >= HEADING_SCALE * body_size
    if _YEAR_OR_CODE.fullmatch(line.text):
        return is_large and line.bold and not line.running
    return _is_title(line) and (line.bold or is_large)


def _is_title(line: TextLine) -> bool:
    return (
        not (line.running or line.in_prose or is_footnote(line.text, numbered=False))
        and len(line.text.split()) <= MAX_WORDS_IN_HEADING
        and sum(map(str.isalpha, line.text)) > 1
        and not line.text.endswith((".", ","))
    )


def captions_of(above: list[TextLine], grid: Grid) -> list[str]:
    captions: list[str] = []
    edge = grid.top
    for line in reversed(above[-MAX_CAPTIONS:]):
        # The few lines that open a page are its table's title, however far above they stand.
        far = edge - line.bottom > MAX_CAPTION_GAP * line.size and len(above) > MAX_CAPTIONS
        if far or len(line.text.split()) > MAX_WORDS_IN_CAPTION:
            break
        if any(map(str.isalpha, line.text)) or not line.running:
            captions.insert(0, line.text)
        edge = line.top
    return captions


def notes_under(
    grid: Grid, below: list[TextLine], following: Grid | None, body_size: float
) -> list[TextLine]:
    """Of the lines down to the next grid or the page's end, return those that are this grid's."""
    notes: list[TextLine] = []
    edge = grid.bottom
    for line in below[:MAX_NOTES]:
        far = line.top - edge > MAX_NOTE_GAP * max(line.size, body_size)
        if far or line.running or is_heading(line, body_size):
            break
        notes.append(line)
        edge = line.bottom
    rest = below[len(notes) :]
    if following is None:
        small = [line for line in rest if line.size < HEADING_SCALE * body_size and not line.bold]
        return notes + [line for line in small if is_footnote(line.text)]
    if not notes or any(is_heading(line, body_size) for line in rest):
        return notes
    # With no heading to part them, the widest gap says where the next table's titles begin.
    tops = [*(line.top for line in notes), rest[0].top if rest else following.top]
    bottoms = [grid.bottom, *(line.bottom for line in notes)]
    gaps = [top - bottom for top, bottom in zip(tops, bottoms, strict=True)]
    count = max(range(len(gaps)), key=lambda at: (round(gaps[at] / 2), -at))
    return notes[:count] + [n for n in notes[count:] if is_footnote(n.text, numbered=False)]

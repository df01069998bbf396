"""What a book is made of, before it has pages."""

from dataclasses import dataclass

from generator.grid import Table


@dataclass(frozen=True)
class Heading:
    text: str
    size: float = 14


@dataclass(frozen=True)
class Paragraph:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Chart:
    """Bars, each with its name below and its figure above."""

    bars: tuple[tuple[str, float], ...]


Block = Heading | Paragraph | Chart | Table


@dataclass
class Section:
    """Blocks that begin on a new page."""

    blocks: list[Block]
    name: str = ""  # As the table of contents lists it.
    page_header: str = ""  # Added to the book's own, on each of these pages.

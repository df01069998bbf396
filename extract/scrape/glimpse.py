"""A look at the start of a downloaded file, in a child process, since a parser may crash."""

import asyncio
import re
from itertools import islice
from pathlib import Path

from extract.errors import UnreadableFile
from extract.run.workers import Crash, Worker
from extract.scrape.records import Glimpse

GLIMPSE_SECONDS = 120
FIRST_PAGES, MAX_LINES, MAX_LINE_CHARACTERS = 3, 25, 200
# A row with more filled cells than this belongs to a table.
MAX_TITLE_CELLS = 2
# Fewer characters than this on a page are a scanner's stamp, not the page's text.
MIN_PAGE_CHARACTERS = 20
MIN_FIGURES = 4
IMAGES = ("png", "jpeg", "tiff")

_NUMBER = re.compile(r"\d[\d,]{2,}")


class Glimpser:
    def __init__(self, log: Path) -> None:
        self._log = log
        self._worker: Worker | None = None
        self._turn = asyncio.Lock()

    async def glimpse(self, path: Path) -> Glimpse:
        async with self._turn:
            self._worker = self._worker or Worker(self._log)
            self._worker.send(glimpse_of, path, GLIMPSE_SECONDS)
            answer: Glimpse | Crash = await asyncio.to_thread(self._worker.receive)
            if isinstance(answer, Crash):
                self.close()
                return Glimpse(error=f"The reader {answer.cause}.")
            return answer

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None


def glimpse_of(path: Path) -> Glimpse:
    from extract.readers import READERS
    from extract.readers.detect import detect_type

    glimpse = Glimpse()
    try:
        glimpse.file_type = detect_type(path)
        if glimpse.file_type == "pdf":
            _look_at_pdf(path, glimpse)
        elif glimpse.file_type not in IMAGES or glimpse.file_type not in READERS:
            _look_at_tables(path, glimpse)
    except UnreadableFile as error:
        glimpse.error = str(error)
    glimpse.titles, glimpse.rows = _first_of(glimpse.titles), _first_of(glimpse.rows)
    return glimpse


def _first_of(lines: list[str]) -> list[str]:
    tidy = (" ".join(line.encode(errors="replace").decode().split()) for line in lines)
    return [line[:MAX_LINE_CHARACTERS] for line in islice(filter(None, tidy), MAX_LINES)]


def _look_at_pdf(path: Path, glimpse: Glimpse) -> None:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as document:
            first = [document[index] for index in range(min(len(document), FIRST_PAGES))]
            texts = [page.get_textpage().get_text_bounded() for page in first]
            image = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
            may_hide_more = len(document) > FIRST_PAGES or any(
                len(text) < MIN_PAGE_CHARACTERS or any(page.get_objects(image))
                for page, text in zip(first, texts, strict=True)
            )
    except pypdfium2.PdfiumError as error:
        raise UnreadableFile("The PDF is damaged, or needs a password.") from error
    text = "\n".join(text for text in texts if len(text) >= MIN_PAGE_CHARACTERS)
    for line in text.splitlines():
        is_row = bool(glimpse.rows) or len(_NUMBER.findall(line)) > 1 and bool(glimpse.titles)
        (glimpse.rows if is_row else glimpse.titles).append(line)
    glimpse.may_hold_figures = may_hide_more or len(_NUMBER.findall(text)) >= MIN_FIGURES


def _look_at_tables(path: Path, glimpse: Glimpse) -> None:
    from extract.readers import read_file

    reading = read_file(path)
    shown = [table for table in reading.tables if not table.hidden]
    for table in shown[:FIRST_PAGES]:
        is_first, is_past_titles = table is shown[0], False
        glimpse.titles += table.captions if is_first else []
        for row in table.rows[:MAX_LINES]:
            cells = [cell.text for cell in row if cell.text]
            is_past_titles = is_past_titles or len(cells) > MAX_TITLE_CELLS
            lines = glimpse.titles if is_first and not is_past_titles else glimpse.rows
            lines.append(" ".join(cells))
    cells_read = (cell for table in reading.tables for row in table.rows for cell in row)
    figures = (cell for cell in cells_read if cell.is_number or _NUMBER.search(cell.text))
    glimpse.may_hold_figures = len(list(islice(figures, MIN_FIGURES))) == MIN_FIGURES

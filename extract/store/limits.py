"""Limits on what one file may hold. Each is far above any real budget."""

from extract.errors import UnreadableFile

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 300 * MEGABYTE
# All the parts of a zipped workbook together.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_PDF_PAGES = 2_000
# One image, or one rendered page. An A3 page at 600 dpi has 70 million.
MAX_IMAGE_PIXELS = 150_000_000
# Grid positions in all of a document's tables. Blank rows are not counted.
MAX_CELLS = 5_000_000
# The text of all of a workbook's cells. A small file can repeat one long string in every cell.
MAX_TEXT_CHARACTERS = 100_000_000


def check_limit(found: int, limit: int, what: str) -> None:
    """Refuse a file that has more than `limit` of `what`, a plural noun such as "pages"."""
    if found > limit:
        raise UnreadableFile(
            f"The file has more than the limit of {limit:,} {what}. "
            "Save the budget's own pages or sheets as a smaller file."
        )

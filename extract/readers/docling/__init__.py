"""The readers that go through docling. docs/pdf.md describes them.

docling takes seconds to import, so this module and `choice` import none of it.
"""

from collections.abc import Callable
from pathlib import Path

from extract.contracts.normalized import Reading
from extract.readers.docling.choice import chosen_engine, has_models_extra

PAGED_TYPES = ("pdf", "png", "jpeg", "tiff")


def read_with_engine(path: Path, file_type: str, built_in: Callable[[], Reading]) -> Reading:
    """Read a file as the chosen engine says. `built_in` reads it with the type's usual reader."""
    engine = chosen_engine()
    if engine == "docling" and file_type == "html":
        from extract.readers.docling.office import read_web_page

        return read_web_page(path)
    if engine == "docling" and file_type in PAGED_TYPES:
        from extract.readers.docling.paged import read_every_page

        return read_every_page(path, file_type, built_in)
    if engine == "auto" and file_type in PAGED_TYPES and has_models_extra():
        from extract.readers.docling.paged import try_again

        return try_again(path, file_type, built_in())
    return built_in()

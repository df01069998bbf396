"""Where a report goes."""

from io import BytesIO
from pathlib import Path

from extract.errors import UserError
from extract.store.atomic import write_atomically
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import open_dataset
from munibudget.export.exporter import refuse_to_replace
from munibudget.report import write_report
from munibudget.report.words import LanguageCode


def save_report(data_dir: Path, muni_id: int, year: int, out: Path, language: LanguageCode) -> None:
    if out.suffix.lower() != ".xlsx":
        raise UserError(f"A report is a workbook, and {out} does not end in .xlsx. Rename --out.")
    content = BytesIO()
    try:
        refuse_to_replace(out, DataDir.at(data_dir))
        with open_dataset(data_dir) as dataset:
            write_report(dataset, muni_id, year, content, language)
        write_atomically(out, content.getvalue())
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}. Give another --out.") from error

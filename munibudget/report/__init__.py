"""`munibudget report`: one budget as a workbook for a person to read."""

from typing import IO

import duckdb
import xlsxwriter

from extract.errors import UserError
from munibudget.report.chapters import write_chapters
from munibudget.report.facts import find_budget
from munibudget.report.findings import read_findings, write_findings
from munibudget.report.lines import write_changes, write_lines
from munibudget.report.official import write_official, write_years
from munibudget.report.overview import write_overview
from munibudget.report.sheet import Book
from munibudget.report.words import LanguageCode, Words

SHEETS = ("overview", "chapters", "changes", "years", "official", "findings", "lines")


def write_report(
    dataset: duckdb.DuckDBPyConnection,
    muni_id: int,
    year: int,
    file: IO[bytes],
    language: LanguageCode = "he",
) -> None:
    """Raises UserError if the dataset has no lines for that authority and year."""
    words = Words(language)
    try:
        budget = find_budget(dataset, muni_id, year)
        with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
            book = Book(workbook, words, budget)
            sheets = {name: book.add_sheet(name) for name in SHEETS}
            largest = write_chapters(sheets["chapters"], budget)
            write_changes(sheets["changes"], budget)
            write_years(sheets["years"], budget)
            write_official(sheets["official"], budget)
            findings = read_findings(budget, words)
            write_findings(sheets["findings"], findings)
            write_lines(sheets["lines"], budget)
            write_overview(sheets["overview"], budget, largest, findings)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise UserError(
            "The dataset was built by another version of munibudget. Run `munibudget build`."
        ) from error

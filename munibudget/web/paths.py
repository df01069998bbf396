"""Where things are on the site. A page's path is what follows its language."""

from munibudget.web.language import address
from munibudget.web.queries.sources import CellAddress
from munibudget.web.records.base import Place
from munibudget.web.records.catalog import Budget
from munibudget.web.records.sources import Document


def source_path(place: Place) -> str | None:
    """A cell's address is its position in the document, which holds when lines are renumbered."""
    stem, table = place.document_stem, place.source_table_number
    row, column = place.source_row_index, place.source_column_index
    if stem is None or table is None or row is None or column is None:
        return None
    return CellAddress(place.muni_id, stem, table, row, column).path


def town_path(muni_id: int) -> str:
    return f"authority/{muni_id}"


def official_path(muni_id: int, measure: str) -> str:
    return f"official/{muni_id}/{measure}"


def pair_path(first: int, second: int) -> str:
    return f"compare/{first}/{second}"


def budget_path(budget: Budget, code: str | None = None) -> str:
    return f"authority/{budget.muni_id}/{budget.fiscal_year}" + (f"/{code}" if code else "")


def budget_api(budget: Budget, view: str) -> str:
    return f"budgets/{budget.muni_id}/{budget.fiscal_year}/{view}"


def file_address(document: Document) -> str:
    return address(f"/files/{document.muni_id}/{document.document_stem}")

"""What pages link to that is neither a page nor data: originals, pictures, reports, map shapes."""

import io
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from munibudget.web.context import Current
from munibudget.web.errors import not_found
from munibudget.web.language import Language, LanguageCode
from munibudget.web.maps import Atlas
from munibudget.web.originals import page_picture, stored_file
from munibudget.web.parameters import MuniInPath, PositionInPath, YearInPath
from munibudget.web.queries.catalog import catalog
from munibudget.web.queries.sources import document
from munibudget.web.replies import attachment, file_name
from munibudget.web.snapshot import Snapshot

router = APIRouter(include_in_schema=False)

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _original(snapshot: Snapshot, muni_id: int, stem: str) -> Path:
    path = stored_file(snapshot.data, document(snapshot, muni_id, stem).raw_path)
    if path is None:
        raise not_found("error.no_original")
    return path


@router.get("/files/{muni_id}/{stem}")
def original(muni_id: MuniInPath, stem: str, snapshot: Current) -> FileResponse:
    stored = document(snapshot, muni_id, stem)
    # Ten authorities' files are all called budget.xlsx.
    owner = file_name(Language("en").name(catalog(snapshot).authority(muni_id)), stored.fiscal_year)
    # Always a download, since some "spreadsheets" are web pages and could hold scripts.
    return FileResponse(
        _original(snapshot, muni_id, stem),
        filename=f"{owner}-{stored.source_filename}",
        media_type="application/octet-stream",
    )


@router.get("/files/{muni_id}/{stem}/{page}.jpg")
def picture(muni_id: MuniInPath, stem: str, page: PositionInPath, snapshot: Current) -> Response:
    drawn = page_picture(_original(snapshot, muni_id, stem), page) if page else None
    if drawn is None:
        raise not_found("error.no_page", page=page)
    return Response(drawn.jpeg, media_type="image/jpeg")


@router.get("/reports/{muni_id}/{year}")
def report(
    muni_id: MuniInPath, year: YearInPath, snapshot: Current, language: LanguageCode = "he"
) -> Response:
    from munibudget.report import write_report

    known, workbook = catalog(snapshot), io.BytesIO()
    authority = known.authority(muni_id)
    if year not in known.budgets_with_figures(muni_id):
        raise not_found("error.no_budget", year=year)
    with snapshot.cursor() as cursor:
        write_report(cursor, muni_id, year, workbook, language)
    name = file_name(Language("en").name(authority), year, "report", language)
    return Response(workbook.getvalue(), 200, attachment(f"{name}.xlsx"), WORKBOOK_TYPE)


@router.get("/map.svg")
def map_shapes(request: Request) -> Response:
    atlas: Atlas = request.app.state.atlas
    return Response(atlas.shapes, 200, {"Cache-Control": "max-age=60"}, "image/svg+xml")

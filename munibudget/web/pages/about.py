"""How to read the figures, and the API's addresses."""

from fastapi import APIRouter, Request, Response

from munibudget.web.context import Visit
from munibudget.web.tables import Figure

router = APIRouter()


@router.get("/about")
def about(visit: Visit, request: Request) -> Response:
    routes = [
        (path, "{" not in path, methods["get"]["description"].replace("`", ""))
        for path, methods in request.app.openapi()["paths"].items()
    ]
    return visit.show(
        "about.html", routes=routes, example=Figure(visit.language.shekels(1234), False)
    )

"""The JSON API. A function's docstring is its description in /openapi.json."""

from fastapi import APIRouter

from munibudget.web.api import budgets, listings, official

router = APIRouter()
for module in (listings, official, budgets):
    router.include_router(module.router, prefix="/api")

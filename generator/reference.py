"""The facts that invented budgets rest on: real codes, labels and authorities, from the seeds."""

import csv
from dataclasses import dataclass
from functools import cache
from typing import Literal

from extract.store.project_files import SEEDS_DIR

Side = Literal["income", "expense"]
SIDES: tuple[Side, Side] = ("income", "expense")


@dataclass(frozen=True)
class Authority:
    muni_id: int
    name_he: str
    name_en: str
    authority_type: str


def _seed(name: str) -> list[dict[str, str]]:
    with (SEEDS_DIR / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def official_incomes() -> dict[int, dict[int, float]]:
    """Return each authority's official regular income by year, in shekels."""
    incomes: dict[int, dict[int, float]] = {}
    for column in _seed("official/official_columns"):
        if column["measure"] == "regular_income":
            for figure in column["figures"].split(";"):
                muni_id, _, printed = figure.split(":")
                if amount := float(printed) * int(column["unit"]):
                    incomes.setdefault(int(muni_id), {})[int(column["fiscal_year"])] = amount
    return incomes


@cache
def authorities() -> dict[int, Authority]:
    """Return the authorities whose size is known, by id."""
    return {
        muni_id: Authority(muni_id, row["name_he"], row["name_en"], row["authority_type"])
        for row in _seed("authorities")
        if (muni_id := int(row["muni_id"])) in official_incomes()
    }


@cache
def chart_labels() -> dict[str, str]:
    return {row["code"]: row["standard_label_he"] for row in _seed("chart_of_accounts")}


@cache
def finest_codes(chapter: str) -> tuple[str, ...]:
    """Return the three- and four-digit codes under a chapter that have no finer code."""
    codes = [code for code in chart_labels() if code.startswith(chapter) and len(code) <= 4]
    parents = {code[:-1] for code in codes}
    return tuple(sorted(code for code in codes if len(code) >= 3 and code not in parents))


@cache
def kind_label(side: Side, kind: str) -> str:
    """Return the label of the longest listed prefix of a three-digit kind code."""
    listed = _kind_labels()
    return next(listed[side, kind[:n]] for n in (3, 2, 1) if (side, kind[:n]) in listed)


@cache
def _kind_labels() -> dict[tuple[str, str], str]:
    return {(row["category"], row["kind_code"]): row["label_he"] for row in _seed("kind_codes")}

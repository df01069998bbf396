"""What the dbt project says of the tables and views that leave DuckDB, read without running dbt."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from extract.store.project_files import PROJECT_ROOT

# The model pg_NAME, in one of these folders, publishes the table NAME.
PUBLISHING_MODELS, MODEL_PREFIX = "dbt_project/models/publish*/**", "pg_"
VIEW_TAG = "postgres"


@dataclass(frozen=True)
class Description:
    text: str
    columns: Mapping[str, str]


def published_tables(root: Path = PROJECT_ROOT) -> dict[str, Mapping[str, Any]]:
    """Each table's `meta`, which is empty unless its model has an entry in YAML."""
    entries = _entries(root, f"{PUBLISHING_MODELS}/*.yml")
    models = sorted(path.stem for path in root.glob(f"{PUBLISHING_MODELS}/{MODEL_PREFIX}*.sql"))
    return {
        name.removeprefix(MODEL_PREFIX): entries.get(name, {}).get("config", {}).get("meta", {})
        for name in models
    }


def published_views() -> list[str]:
    entries = _all_entries().items()
    return [name for name, entry in entries if VIEW_TAG in entry.get("config", {}).get("tags", ())]


def description_of(name: str) -> Description:
    entry = _all_entries().get(name, {})
    columns = {each["name"]: _text(each) for each in entry.get("columns", ())}
    return Description(_text(entry), columns)


def _text(entry: Mapping[str, Any]) -> str:
    return str(entry.get("description", "")).strip()


@cache
def _all_entries() -> dict[str, Any]:
    return _entries(PROJECT_ROOT, "seeds/**/*.yml", "dbt_project/models/**/*.yml")


def _entries(root: Path, *patterns: str) -> dict[str, Any]:
    paths = (path for pattern in patterns for path in sorted(root.glob(pattern)))
    files = [yaml.load(path.read_bytes(), yaml.CSafeLoader) or {} for path in paths]
    kinds = ("models", "seeds")
    return {each["name"]: each for file in files for kind in kinds for each in file.get(kind, ())}

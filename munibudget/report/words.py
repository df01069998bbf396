"""The report's sentences. Names of statuses, versions and findings are the site's."""

from functools import cache
from pathlib import Path

import yaml

from munibudget.web.language import Language
from munibudget.web.language import LanguageCode as LanguageCode


@cache
def _texts() -> dict[str, dict[str, str]]:
    groups = yaml.load(Path(__file__).with_name("words.yml").read_bytes(), yaml.CSafeLoader)
    return {
        f"{group}.{name}": texts for group, named in groups.items() for name, texts in named.items()
    }


class Words:
    def __init__(self, code: LanguageCode) -> None:
        self.code = code
        self.language = Language(code)
        self.term = self.language.term

    def __call__(self, key: str, **values: object) -> str:
        return _texts()[key][self.code].format(**values)

    def either(self, hebrew: str | None, english: str | None) -> str:
        return (self.code == "en" and english) or hebrew or ""

    def year_and_version(self, year: int, version: str | None) -> str:
        return f"{self.term('version', version or 'original')} {year}"

    def place(self, sheet: str | None, page: int | None, cell: str | None) -> str:
        parts = (sheet or page and self("place.page", page=page), cell)
        return ", ".join(part for part in parts if part)

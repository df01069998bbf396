"""What the crawls hand on: the level-1 manifest for `build`, and the report for people."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from extract.contracts import FORMAT_VERSION
from extract.intake.level1 import manifest_records
from extract.scrape.listing import names_of_authorities
from extract.scrape.records import SiteRecord
from extract.store.atomic import write_json
from extract.store.data_dir import DataDir

FOUND_BY = "munibudget scrape"
_NAME_OF_KIND = {"regular": "budget", "proposal": "budget_proposal", "update": "budget_updated"}
_EVIDENCE = {
    "kind",
    "page_url",
    "link_text",
    "remote_name",
    "year_basis",
    "downloaded_at",
    "sha256",
}
_INTERNAL = {"validators", "glimpse", "seen_in_run", "compared_at"}


def records_of_others(data: DataDir) -> list[Any]:
    """A user may have written in the same manifest. Raises `UserError` if it is not a list."""
    if not data.level1_manifest.exists():
        return []
    records = manifest_records(data.level1_manifest)
    return [each for each in records if not (isinstance(each, dict) and _is_ours(each))]


def _is_ours(record: Mapping[str, object]) -> bool:
    return record.get("found_by") == FOUND_BY


def write_manifest(data: DataDir, records: Mapping[int, SiteRecord]) -> None:
    ours = [entry for muni_id in sorted(records) for entry in _entries(muni_id, records[muni_id])]
    write_json(data.level1_manifest, [*records_of_others(data), *ours])


def _entries(muni_id: int, record: SiteRecord) -> Iterator[dict[str, Any]]:
    budgets = record.budgets()
    current = {file.sha256 for file in budgets}
    # One content at two addresses is listed once, under the one that still serves it.
    by_content = {(file.sha256, file.fiscal_year): file for file in reversed(budgets)}
    by_content |= {(f.sha256, f.fiscal_year): f for f in reversed(budgets) if not f.is_gone}
    names: Counter[str] = Counter()
    for file in (each for each in budgets if by_content[each.sha256, each.fiscal_year] is each):
        # The name is ours, since `build` names a folder after it.
        name = "_".join(map(str, filter(None, (_NAME_OF_KIND[file.kind], file.fiscal_year))))
        names[name] += 1
        name += f"_{names[name]}" if names[name] > 1 else ""
        yield {
            "muni_id": muni_id,
            "fiscal_year": file.fiscal_year,
            "budget_filename": name + PurePosixPath(file.path or "").suffix,
            "source": {"kind": "local", "value": file.path},
            "source_url": file.url,
            **file.model_dump(include=_EVIDENCE),
            "link_heading": file.heading,
            "replaces": [
                each.sha256
                for each in record.files
                if (each.url, each.fiscal_year) == (file.url, file.fiscal_year)
                and each.sha256 not in current
            ],
            "found_by": FOUND_BY,
        }


def write_report(data: DataDir, records: Mapping[int, SiteRecord]) -> None:
    names = names_of_authorities(data)
    sites = [
        {
            "muni_id": muni_id,
            "name": names.get(muni_id),
            **record.crawl.model_dump(exclude={"run"}),
            "years_found": record.years_found(),
            "years_not_found": list(record.not_found),
            "not_downloadable": [each.model_dump() for each in record.not_downloadable()],
            "files": [file.model_dump(exclude=_INTERNAL) for file in record.files],
        }
        for muni_id, record in sorted(records.items())
        if record.crawl
    ]
    write_json(data.crawl_report, {"format_version": FORMAT_VERSION, "authorities": sites})

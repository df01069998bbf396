"""A crawl from first to last: download, bring the dataset's coverage up to date, and tell."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from extract.http.drive import shared_on_drive
from extract.intake.admit import Intake
from extract.intake.catalog import load_catalog
from extract.run.reporting import Reporter
from extract.scrape.listing import names_of_authorities
from extract.scrape.records import Problem, SiteRecord, has_coverage
from extract.scrape.run import Order, crawl_sites
from extract.store.data_dir import DataDir
from munibudget.build import rebuild, sole_writer
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.terminal import print_table, say

_STYLES = {"read": "green", "blocked": "red", "unreachable": "red"}


def scrape(data_dir: Path, order: Order, reporter: Reporter) -> dict[int, SiteRecord]:
    """What was found shows as `pending` at once. Reading it is left to `build`."""
    data = DataDir.at(data_dir)
    records = crawl_sites(data, order, reporter)
    if has_coverage(data):
        with sole_writer(data, reporter):
            catalog = load_catalog(data)
            Intake(data, catalog, reporter).drop_samples()
            rebuild(data, catalog, reporter, DbtProject())
    return records


def year_ranges(years: Sequence[int]) -> str:
    """[2019, 2020, 2021, 2024] is "2019-2021, 2024"."""
    runs = groupby(enumerate(sorted(years)), lambda pair: pair[1] - pair[0])
    spans = ([year for _, year in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _how_to_get(problem: Problem, muni_id: int) -> str:
    year = problem.fiscal_year
    found = f"{f'the budget of {year}' if year else 'a budget'} was found but is not downloadable"
    flags = f"--muni {muni_id}" + (f" --year {year}" if year else "")
    shared = shared_on_drive(problem.url)
    if problem.cause == "viewer" or (shared and shared.is_folder):
        remedy = f"Get the file from {problem.url} or the authority, then: munibudget build FILE"
    else:
        remedy = f"You may name it yourself: munibudget build {shlex.quote(problem.url)}"
    return f"{found}, since {problem.reason}. {remedy} {flags}"


def print_crawls(data_dir: Path, records: Mapping[int, SiteRecord]) -> None:
    names = names_of_authorities(DataDir.at(data_dir))
    crawls = {muni_id: record.crawl for muni_id, record in records.items() if record.crawl}
    print_table(
        (
            "Id",
            "Authority",
            "Outcome",
            "Pages",
            "New files",
            "Found",
            "Not found",
            "Not downloadable",
        ),
        (
            (
                muni_id,
                names.get(muni_id),
                Text(crawl.outcome, style=_STYLES.get(crawl.outcome, "yellow")),
                crawl.pages_read,
                crawl.new_files,
                year_ranges(records[muni_id].years_found()),
                year_ranges(list(records[muni_id].not_found)),
                len(records[muni_id].not_downloadable()) or None,
            )
            for muni_id, crawl in crawls.items()
        ),
    )
    for muni_id, crawl in crawls.items():
        notes = [crawl.reason] if crawl.reason else []
        if crawl.outcome == "read":
            missed = (each for each in crawl.problems if each.hides_budget and not each.is_withheld)
            notes += [f"{each.url}: {each.reason}" for each in missed]
        for note in notes:
            say(f"{names.get(muni_id, muni_id)}: {note.rstrip('.')}.")
        for problem in records[muni_id].not_downloadable():
            say(f"{names.get(muni_id, muni_id)}: {_how_to_get(problem, muni_id)}")
    outcomes = Counter(crawl.outcome for crawl in crawls.values())
    counted = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
    new = sum(crawl.new_files for crawl in crawls.values())
    say(f"\nSites: {counted}. New files: {new}. The report is {data_dir / 'crawl_report.json'}.")
    if outcomes["needs_browser"]:
        say("--browser runs a page's scripts, though it clicks nothing.")
    if new and any(record.budgets() for record in records.values()):
        say("`munibudget build` reads the budgets that were found.")

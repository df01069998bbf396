from pathlib import Path

import click

from extract.scrape.settings import Limits
from extract.store.limits import MEGABYTE
from munibudget.commands.options import MUNI, YEAR, data_dir_option

_COUNT = click.IntRange(min=1)
_A_DAY = 86_400


@click.command("scrape", context_settings={"show_default": True})
@click.option(
    "--muni",
    "munis",
    type=MUNI,
    multiple=True,
    help="An authority's id or name. Repeat it for more. Without it, all are crawled.",
)
@click.option("--site", metavar="URL", help="Where to start, for the one authority given.")
@click.option(
    "--year",
    "years",
    type=YEAR,
    multiple=True,
    metavar="YEAR",
    help="Look for this fiscal year only. Repeat it for more.",
)
@click.option("--browser", is_flag=True, help="Render the pages that need JavaScript.")
@click.option("--restart", is_flag=True, help="Do not resume a crawl that was stopped.")
@click.option(
    "--delay",
    type=click.FloatRange(0, _A_DAY),
    default=Limits.delay_seconds,
    metavar="SECONDS",
    help="Between two requests to one host.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, _A_DAY, min_open=True),
    default=Limits.answer_seconds,
    metavar="SECONDS",
    help="For one page or file.",
)
@click.option("--max-depth", type=_COUNT, default=Limits.depth, help="Links from the first page.")
@click.option("--max-pages", type=_COUNT, default=Limits.pages, help="Pages of one site.")
@click.option(
    "--max-file-mb", type=_COUNT, default=Limits.file_bytes // MEGABYTE, help="One file's size."
)
@data_dir_option
def command(
    munis: tuple[int, ...],
    site: str | None,
    years: tuple[int, ...],
    browser: bool,
    restart: bool,
    delay: float,
    timeout: float,
    max_depth: int,
    max_pages: int,
    max_file_mb: int,
    data_dir: Path,
) -> None:
    """Find and download budgets from authorities' websites, for `build` to take up.

    It exits 0 whatever became of single sites: crawl_report.json gives each one's outcome.

    \b
      munibudget scrape --muni "Tel Aviv" --muni 4000
      munibudget scrape --muni 5000 --site https://example.org/budget
    """
    from extract.scrape.run import Order
    from munibudget.scrape import print_crawls, scrape
    from munibudget.terminal import progress_bars

    limits = Limits(
        depth=max_depth,
        pages=max_pages,
        file_bytes=max_file_mb * MEGABYTE,
        delay_seconds=delay,
        silence_seconds=min(timeout, Limits.silence_seconds),
        answer_seconds=timeout,
    )
    order = Order(munis, site, years, limits, use_browser=browser, restart=restart)
    with progress_bars() as reporter:
        records = scrape(data_dir, order, reporter)
    print_crawls(data_dir, records)

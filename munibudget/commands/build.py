import os
import time
from pathlib import Path
from typing import Literal

import click

from munibudget.commands.options import MUNI, YEAR, data_dir_option


@click.command("build")
@click.argument("sources", nargs=-1, metavar="[FILE|DIR|URL]...")
@click.option(
    "--manifest",
    "manifests",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A level-1 manifest: a JSON list of files and URLs.",
)
@click.option("--muni", type=MUNI, help="Whose files these are: an id or a name.")
@click.option("--year", type=YEAR, metavar="YEAR", help="The fiscal year to take from them.")
@click.option(
    "--refresh",
    is_flag=True,
    help="Download held URLs again, and try again the documents that dbt could not build.",
)
@click.option(
    "--engine",
    type=click.Choice(["auto", "builtin", "docling"]),
    help="What reads PDFs, images and web pages. [default: MUNIBUDGET_ENGINE, or auto]",
)
@click.option(
    "--llm",
    type=click.Choice(["auto", "always", "off"]),
    default="auto",
    show_default=True,
    help="When to ask the model named in MUNIBUDGET_LLM_MODEL: about the tables that the rules "
    "left unsettled, about all, or never. With no model named, nothing is sent.",
)
@click.option("--strict", is_flag=True, help="Exit 1 unless every budget is a success.")
@data_dir_option
def command(
    sources: tuple[str, ...],
    manifests: tuple[Path, ...],
    muni: int | None,
    year: int | None,
    refresh: bool,
    engine: str | None,
    llm: Literal["auto", "always", "off"],
    strict: bool,
    data_dir: Path,
) -> None:
    """Add budget files to the dataset, and bring it up to date.

    With nothing named, it takes up the data directory's level1_manifest.json and its folders
    like 5000_tel_aviv/2026/. With no file of yours at all, it builds the samples.

    \b
      munibudget build budget.xlsx --muni "Tel Aviv" --year 2026
      munibudget build --manifest level1_manifest.json
    """
    started = time.monotonic()
    from munibudget.dataset.dbt_runner import importing_dbt_ahead

    if sources or manifests:
        click.get_current_context().with_resource(importing_dbt_ahead())

    from extract.intake.inputs import Inputs
    from munibudget.build import build
    from munibudget.status import (
        print_llm_usage,
        print_official_figures,
        print_summary,
        read_status,
    )
    from munibudget.terminal import progress_bars, say

    if engine:
        os.environ["MUNIBUDGET_ENGINE"] = engine  # Workers inherit it.
    inputs = Inputs(sources, manifests, muni, year, refresh)
    with progress_bars() as reporter:
        result = build(data_dir, inputs, reporter=reporter, llm=llm)
    status = read_status(data_dir)
    print_summary(status, result.changed_authorities)
    for problem in result.problems:
        say(f"Not taken in: {problem}", "red")
    for message in result.unapplied_corrections:
        say(message, "yellow")
    if result.llm_usage:
        print_llm_usage(result.llm_usage)
    outcome = "Built" if result.has_changed else "Nothing changed in"
    say(f"{outcome} {data_dir / 'munibudget.duckdb'} ({time.monotonic() - started:.1f} s).")
    if all(budget.is_sample for budget in status.budgets):
        print_official_figures(data_dir)
    if strict and (result.problems or not status.is_all_success):
        raise click.ClickException("--strict: not every input became a successful budget.")
    if strict and result.unapplied_corrections:
        raise click.ClickException("--strict: an entry of overrides.yml names no document.")

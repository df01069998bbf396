from pathlib import Path
from typing import Literal

import click

from munibudget.commands.options import MUNI, YEAR, data_dir_option


@click.command("report")
@click.argument("muni", type=MUNI)
@click.argument("year", type=YEAR)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="FILE.xlsx",
    help="The workbook to write.",
)
@click.option(
    "--language",
    "--lang",
    type=click.Choice(["he", "en"]),
    default="he",
    show_default=True,
    help="Hebrew or English. A document's own labels stay as printed.",
)
@data_dir_option
def command(muni: int, year: int, out: Path, language: Literal["he", "en"], data_dir: Path) -> None:
    """Write one budget as a workbook for a person to read.

    It opens on the totals and how far they are verified. Then come the chapters, the largest
    changes, the years, the official figures, the findings, and every line with its cell.

    \b
      munibudget report Raanana 2026 --out raanana.xlsx
      munibudget report 8700 2026 --out raanana.xlsx --language en
    """
    from munibudget.report.saving import save_report
    from munibudget.terminal import progress_bars, say
    from munibudget.upgrade import upgrade

    with progress_bars() as reporter:
        upgrade(data_dir, reporter)
    save_report(data_dir, muni, year, out.expanduser(), language)
    say(f"Wrote {out}.")

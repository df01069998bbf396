from pathlib import Path

import click

from munibudget.commands.options import MUNI, YEAR, data_dir_option


@click.command("explain")
@click.argument("muni", type=MUNI)
@click.argument("year", type=YEAR)
@data_dir_option
def command(muni: int, year: int, data_dir: Path) -> None:
    """Show how one budget was read, and where its sums fail.

    \b
      munibudget explain "Tel Aviv" 2026
    """
    from munibudget.explain import explain
    from munibudget.terminal import progress_bars
    from munibudget.upgrade import upgrade

    with progress_bars() as reporter:
        upgrade(data_dir, reporter)
    explain(data_dir, muni, year)

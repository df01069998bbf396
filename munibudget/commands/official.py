from pathlib import Path

import click

from extract.errors import UserError
from munibudget.commands.options import data_dir_option


@click.command("official")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--remove", is_flag=True, help="Take out the editions added under these file names.")
@data_dir_option
def command(files: tuple[Path, ...], remove: bool, data_dir: Path) -> None:
    """Add editions of the CBS local authorities file.

    Their actual figures and populations join those that are shipped, and the dataset is built
    again with them. Of two editions that give one figure, the later release wins.

    \b
      munibudget official p_libud_23.xlsx
    """
    from munibudget.official import add_editions, describe, remove_editions
    from munibudget.terminal import progress_bars, say

    if remove:
        names = [path.name for path in files]
        with progress_bars() as reporter:
            remove_editions(data_dir, names, reporter)
        say(f"Removed {', '.join(names)}.")
        return

    with progress_bars() as reporter:
        outcome = add_editions(data_dir, files, reporter)
    for addition in outcome.additions:
        for line in describe(addition):
            say(line)
    if outcome.additions:
        say(f"{data_dir / 'munibudget.duckdb'} is up to date.")
    if outcome.refusals:
        raise UserError("\n".join(outcome.refusals))

from pathlib import Path

import click

from extract.store.data_dir import DataDir
from munibudget.commands.options import data_dir_option


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    help="The port to serve on: 8000 unless given, and any free one for 0.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. Unless given, only this computer can connect.",
)
@click.option(
    "--boundaries",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="MUNIBUDGET_BOUNDARIES",
    metavar="FILE",
    help="A GeoJSON file of the authorities' areas, to shade on the maps.",
)
@data_dir_option
def command(port: int, host: str, boundaries: Path | None, data_dir: Path) -> None:
    """Serve the read-only web site and its JSON API.

    It shows each new build as soon as that is done.

    \b
      munibudget serve
      munibudget serve --port 9000 --boundaries boundaries.geojson
    """
    from extract.errors import UserError
    from munibudget.terminal import progress_bars
    from munibudget.upgrade import upgrade
    from munibudget.web.server import Site

    try:
        with progress_bars() as reporter:
            upgrade(data_dir, reporter)
    except UserError as error:  # The site starts all the same, and shows the next build.
        click.echo(error, err=True)
    site = Site(data_dir, host, port, boundaries)
    click.echo(f"The site is at {site.url} (Ctrl-C stops).")
    if not site.is_local:
        click.echo("Anyone who can reach this address can read the dataset and its source files.")
    if not DataDir.at(data_dir).database.is_file():
        click.echo(f"There is no dataset in {data_dir} yet. Run `munibudget build`.", err=True)
    site.run()

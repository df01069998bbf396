from pathlib import Path

import click

from munibudget.commands.options import MUNI, YEAR, data_dir_option


@click.command("export")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["csv", "xlsx", "parquet", "datapackage"]),
    required=True,
    help="What to write.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="PATH",
    help="A folder for a file a table, or a file: .xlsx, or .csv or .parquet for one table.",
)
@click.option(
    "--muni",
    "muni_ids",
    type=MUNI,
    multiple=True,
    metavar="MUNI",
    help="Only this authority, by id or name. May be repeated.",
)
@click.option(
    "--year",
    "years",
    type=YEAR,
    multiple=True,
    metavar="YEAR",
    help="Only this fiscal year. May be repeated.",
)
@click.option(
    "--table",
    "tables",
    multiple=True,
    metavar="NAME",
    help="Only this table. May be repeated.",
)
@data_dir_option
def command(
    file_format: str,
    out: Path,
    muni_ids: tuple[int, ...],
    years: tuple[int, ...],
    tables: tuple[str, ...],
    data_dir: Path,
) -> None:
    """Write the dataset as CSV, a workbook, Parquet or a data package.

    \b
      munibudget export --format xlsx --out raanana.xlsx --muni 8700
      munibudget export --format csv --out lines.csv --table budget_line_item --year 2026
      munibudget export --format datapackage --out budgets/
    """
    from munibudget.export.exporter import export
    from munibudget.export.tables import Selection, left_out
    from munibudget.terminal import print_table, progress_bars, say

    selection = Selection(tables, muni_ids, years)
    with progress_bars() as reporter:
        written = export(data_dir, file_format, out, selection, reporter)
    print_table(("Table", "Rows"), written.rows.items())
    say(f"Wrote {written.path}.")
    if names := left_out(file_format, selection):
        say(f"Left out for their length: {', '.join(names)}. --muni or --table brings them in.")

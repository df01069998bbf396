from pathlib import Path

import click

from munibudget.commands.options import data_dir_option


@click.command("publish")
@click.option(
    "--database-url",
    envvar="DATABASE_URL",
    metavar="URL",
    help="The database. By default $DATABASE_URL, which keeps a password off the command line.",
)
@click.option("--schema", metavar="NAME", help="The schema to publish in: public unless given.")
@click.option("--prune", is_flag=True, help="Remove budgets that this data directory lacks.")
@click.option(
    "--force",
    is_flag=True,
    help="Write every row again, also of a budget that is now worse than the published one.",
)
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@data_dir_option
def command(
    database_url: str | None,
    schema: str | None,
    prune: bool,
    force: bool,
    dry_run: bool,
    data_dir: Path,
) -> None:
    """Publish the dataset to PostgreSQL, in one transaction.

    \b
      export DATABASE_URL=postgres://me:secret@localhost/budgets
      munibudget publish
      munibudget publish --prune --dry-run
    """
    from extract.errors import UserError
    from munibudget.publish import Options, publish, summary
    from munibudget.publish.server import URL_FORM
    from munibudget.terminal import print_table, progress_bars, say

    if not database_url:
        raise UserError(f"No database is named. Set DATABASE_URL or --database-url to {URL_FORM}.")
    options = Options(prune=prune, force=force, dry_run=dry_run)
    with progress_bars() as reporter:
        plan = publish(data_dir, database_url, schema, options, reporter=reporter)
    if plan.writes:
        print_table(summary.HEADERS, summary.change_rows(plan))
    say(summary.outcome(plan, dry_run=dry_run))
    for remark in summary.remarks(plan, dry_run=dry_run):
        say(remark, "yellow")

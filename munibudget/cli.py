"""The `munibudget` command: a registry of the modules in munibudget/commands/."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from extract.errors import UserError
from munibudget.dataset.connection import is_interruption

# Each names a module whose `command` is a click command. Help lists them in this order.
COMMANDS = (
    *("build", "status", "explain", "sql", "docs", "remove"),
    *("publish", "export", "report", "serve", "scrape", "official", "authorities"),
)
EXIT_INTERRUPTED = 130


class _Registry(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"munibudget.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        _speak_utf8()
        try:
            return super().invoke(ctx)
        except UserError as error:
            from munibudget.terminal import printable

            raise click.ClickException(printable(error)) from error
        except (KeyboardInterrupt, RuntimeError) as error:
            if not is_interruption(error):
                raise
            click.echo("\nStopped.", err=True)
            ctx.exit(EXIT_INTERRUPTED)


def _speak_utf8() -> None:
    """Names and labels are Hebrew, whatever the machine's locale can hold."""
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode:
        os.environ["PYTHONUTF8"] = "1"  # Only a fresh start changes how paths are encoded.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


@click.group(cls=_Registry, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="munibudget")
def main() -> None:
    """Turn Israeli local authorities' budget files into one reconciled, traceable dataset."""

"""`make reference` writes the command and table references, from the help and dbt's YAML."""

import re
import textwrap
from functools import cache

import click
import yaml

from extract.store.project_files import PROJECT_ROOT
from munibudget.cli import main
from munibudget.export.tables import shapes
from munibudget.relations import description_of
from tests.support.manual import DOCS

COMMANDS_START = """\
# Commands

<!-- Written by `make reference`, from the help. -->

Each takes `--data-dir DIR`, and `--help`, which has examples. `MUNI` is an authority's id, or its
name in Hebrew or English. The exit code is 0 when done, 1 when not, 2 for a mistake in the
arguments and 130 after Ctrl-C. `make help` lists the make targets.
"""
TABLES_START = """\
# Tables

<!-- Written by `make reference`, from the dbt descriptions. -->

These are in DuckDB, Postgres and the exports. `munibudget docs` describes every column of each. The
`stg_` and `int_` tables, in DuckDB alone, hold the cells and each step between, and may change.
"""
DOUBTS = PROJECT_ROOT / "munibudget" / "web" / "messages" / "doubts.yml"
# These are described in full.
MAIN_TABLES = ("budget", "budget_line_item")
# The columns of these are named. The other tables are derived from them, and get a sentence.
NAMED_TABLES = (
    *("budget_history", "budget_finding", "budget_claim", "budget_column", "budget_document"),
    *("muni", "muni_year", "classification_code", "kind_code", "official_figure"),
    "chapter_comparison",
)
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`])")


def paragraph(text, indent=""):
    whole = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.fill(" ".join(text.split()), 100, subsequent_indent=indent, **whole)


def item(name, text):
    return paragraph(f"- `{name}`: {text}", "  ")


def opening(text, words=()):
    """The first sentence, and as many more as it takes to explain all these words."""
    sentences = _SENTENCE_END.split(" ".join(text.split()))
    starts = (" ".join(sentences[: count + 1]) for count in range(len(sentences)))
    return next((start for start in starts if all(f"`{word}`" in start for word in words)), text)


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def all_commands():
    context = click.Context(main)
    return {name: main.get_command(context, name) for name in main.list_commands(context)}


def option_item(option, context):
    usage, _ = option.get_help_record(context)
    default = option.get_help_extra(context).get("default")
    text = f"{option.help} Default: {default}." if default else option.help
    return item(usage.replace("INTEGER RANGE", "N"), text)


def command_section(name, command):
    context = click.Context(command, **command.context_settings)
    _, *arguments = command.collect_usage_pieces(context)
    about, _, _examples = command.help.partition("\b")
    options = [
        option_item(each, context)
        for each in command.params
        if isinstance(each, click.Option) and each.name != "data_dir"
    ]
    heading = " ".join(["##", name, *arguments])
    return "\n\n".join(filter(None, [heading, paragraph(about), "\n".join(options)]))


def commands_page():
    sections = [command_section(*each) for each in all_commands().items()]
    return COMMANDS_START + "\n" + "\n\n".join(sections) + "\n"


def table_section(name):
    description = description_of(name)
    grain = opening(description.text)
    if name in MAIN_TABLES:
        words = vocabularies()[name]
        columns = (
            item(column, opening(text, words.get(column, ())))
            for column, text in description.columns.items()
        )
        return "\n\n".join([f"## {name}", paragraph(grain), "\n".join(columns)])
    if name not in NAMED_TABLES:
        return paragraph(f"**{name}.** {grain}")
    shared = description_of("budget_line_item").columns.keys()
    own, start = list(description.columns), ""
    if shared <= set(own):
        own, start = [each for each in own if each not in shared], "As `budget_line_item`, and "
    return paragraph(f"**{name}.** {grain} {start}{listed(own)}.")


@cache
def vocabularies():
    """By mart and column, the words that it may hold."""
    files = PROJECT_ROOT.glob("dbt_project/models/marts/*.yml")
    return {
        model["name"]: test["closed_vocabularies"]["arguments"]["vocabularies"]
        for path in files
        for model in yaml.load(path.read_bytes(), yaml.CSafeLoader).get("models", ())
        for test in model.get("data_tests", ())
        if "closed_vocabularies" in test
    }


def tables_page():
    """A finding's kind is explained in the site's own words."""
    meanings = yaml.safe_load(DOUBTS.read_bytes())["finding"]
    kinds = vocabularies()["budget_finding"]["kind"]
    sections = [
        *map(table_section, MAIN_TABLES),
        "## The other tables",
        *(table_section(name) for name in shapes() if name not in MAIN_TABLES),
        "## Kinds of finding",
        "A `warning` keeps a budget from success. Some kinds are a `note` when it still adds up.",
        "\n".join(item(kind, meanings[kind]["en"]) for kind in kinds),
    ]
    return TABLES_START + "\n" + "\n\n".join(sections) + "\n"


REFERENCES = {"commands.md": commands_page, "data-model.md": tables_page}

if __name__ == "__main__":
    for file_name, page in REFERENCES.items():
        (DOCS / file_name).write_text(page(), encoding="utf-8")

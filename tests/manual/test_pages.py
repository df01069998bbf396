"""The manual is current, and all that it names exists."""

import re
from importlib.util import find_spec

import click
import pytest

from extract.store.project_files import PROJECT_ROOT
from munibudget.export.tables import shapes
from munibudget.relations import description_of
from tests.manual.references import REFERENCES, all_commands
from tests.support import manual

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=manual.name_of)
CODE_FOLDERS = ("extract", "munibudget", "dbt_project", "seeds", "tests", "generator", "benchmarks")


def spans(page):
    """Each piece of code in the text, and each printed command."""
    inline = re.findall(r"`([^`]+)`", manual.prose(page))
    return [" ".join(each.split()) for each in [*inline, *manual.commands(page)]]


@pytest.mark.parametrize("name", REFERENCES)
def test_a_reference_is_current(name):
    is_current = (manual.DOCS / name).read_text(encoding="utf-8") == REFERENCES[name]()
    assert is_current, f"docs/{name} is stale. Run `make reference`."


def test_every_command_and_option_has_help_and_a_valid_example():
    files = PROJECT_ROOT.glob("munibudget/commands/*.py")
    assert {path.stem for path in files if "@click.command" in path.read_text()} == {
        *all_commands()
    }
    for name, command in all_commands().items():
        assert all(each.help for each in command.params if isinstance(each, click.Option)), name
        examples = re.findall(rf"^ +munibudget {name}\b([^<>\n]*)", command.help, re.MULTILINE)
        assert examples, name
        for example in examples:
            command.make_context(name, manual.words_of(example))


def test_every_published_table_is_described():
    for name in shapes():
        description = description_of(name)
        assert description.text and description.columns and all(description.columns.values()), name


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)\)", manual.prose(PROJECT_ROOT / "README.md"))
    assert set(listed) == {page.name for page in manual.DOCS.glob("*.md")}


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual.prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", manual.prose(target), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{name}#{anchor}"


@each_page
def test_the_commands_targets_modules_and_files_that_it_names_exist(page):
    commands = all_commands()
    targets = re.findall(r"^([a-z-]+):", (PROJECT_ROOT / "Makefile").read_text(), re.MULTILINE)
    for span in spans(page):
        if found := re.match(r"munibudget ([a-z]+)([^\"#]*)", span):
            flags = {"--help", *(flag for each in commands[found[1]].params for flag in each.opts)}
            assert set(re.findall(r"--[a-z-]+", found[2])) <= flags, span
        elif found := re.match(r"make ([a-z-]+)", span):
            assert found[1] in targets, span
        elif found := re.search(r"python -m ([\w.]+)", span):
            assert find_spec(found[1]), span
        elif re.fullmatch(rf"({'|'.join(CODE_FOLDERS)})/[a-z0-9_/.]*", span):
            assert (PROJECT_ROOT / span).exists(), span

"""The README and docs/, and the blocks of code that they print."""

import re
import shlex
import textwrap

from extract.store.project_files import PROJECT_ROOT

DOCS = PROJECT_ROOT / "docs"
PAGES = [PROJECT_ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"<< ?'?(\w+)")


def name_of(page):
    return page.relative_to(PROJECT_ROOT).as_posix()


def blocks(page, language):
    found = _BLOCK.findall(page.read_text(encoding="utf-8"))
    return [textwrap.dedent(code) for tag, code in found if tag == language]


def prose(page):
    return _BLOCK.sub("", page.read_text(encoding="utf-8"))


def queries(page):
    """Of a dbt model, the query that it compiles to."""
    plain = (re.sub(r"{{ ref\('(\w+)'\) }}", r"\1", sql) for sql in blocks(page, "sql"))
    return [sql for sql in plain if not sql.startswith("grant ")]


def commands(page):
    """Each shell command whole, though it may take several lines."""
    command = ""
    for line in "".join(blocks(page, "sh")).splitlines():
        command += f"{line}\n"
        if _is_complete(command):
            if words_of(command):
                yield command.strip()
            command = ""
    assert not command, f"{name_of(page)} leaves a command open: {command}"


def words_of(command):
    return shlex.split(_HERE_DOCUMENT.split(command)[0].replace("\\\n", " "), comments=True)


def _is_complete(command):
    if ending := _HERE_DOCUMENT.search(command):
        return command.endswith(f"\n{ending[1]}\n")
    try:
        words_of(command)
    except ValueError:  # A quote is still open.
        return False
    return not command.endswith("\\\n")

"""Each page's commands, run in order by a reader who has built the samples.

Every address that a page prints, or that a command would look up, is a server of this test's.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import pytest

from extract.store.project_files import PROJECT_ROOT, SAMPLES_DIR, SEEDS_DIR
from munibudget.build import build
from tests.support import manual
from tests.support.cbs_editions import recent_edition, save
from tests.support.loopback import Site, ledger, plain_site
from tests.support.model_server import serving
from tests.support.postgres_server import database_url, postgres_server

__all__ = ["database_url", "postgres_server"]
pytestmark = pytest.mark.stress

BIN = Path(sys.executable).parent
# These install software or fetch models. CI itself runs the make targets, and installs the wheel.
NOT_RUN = re.compile(r"make |\. \.venv/|(\.venv/bin/)?pip install |docling-tools ")
SERVES = re.compile(r"munibudget (serve|docs)\b(?!.*--out)")
SQUARE = [[34.8, 32.1], [34.9, 32.1], [34.9, 32.2], [34.8, 32.1]]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The samples, built, beside the files that the pages speak of."""
    home = tmp_path_factory.mktemp("home")
    build(home / "data")
    shutil.copy(next(SAMPLES_DIR.glob("8700_*/2026/*.xlsx")), home / "budget.xlsx")
    shutil.copy(next(SAMPLES_DIR.glob("2560_*/2026/*.pdf")), home / "book.pdf")
    save(home / "p_libud_23.xlsx", recent_edition(2023))
    shape = {"type": "Polygon", "coordinates": [SQUARE]}
    area = {"type": "Feature", "properties": {"muni_id": 8700}, "geometry": shape}
    (home / "areas.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": [area]})
    )
    (home / "query.sql").write_text("from budget")
    return home


@dataclass
class Terminal:
    folder: Path
    # Settings that a page's own `export` may not change.
    stand_ins: dict
    # What stands for each printed address.
    addresses: dict
    servers: ExitStack
    exported: dict = field(default_factory=dict)

    def run(self, command):
        program, *arguments = manual.words_of(command)
        if program == "export":
            self.exported |= dict(each.split("=", 1) for each in arguments)
            return
        for printed, ours in self.addresses.items():
            command = command.replace(printed, ours)
        urls = [word for word in manual.words_of(command) if "://" in word]
        assert all(url.startswith(tuple(self.addresses.values())) for url in urls), command
        if program == "curl":
            assert httpx.get(urls[0], trust_env=False, timeout=60).raise_for_status().text
        elif SERVES.match(command):
            self._serve([program, *arguments])
        else:
            done = subprocess.run(["bash", "-ec", command], capture_output=True, **self._options())
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
            assert not re.search("Not taken in|failed|no_site|unreachable", done.stdout), (
                done.stdout
            )

    def _serve(self, words):
        """On a free port, since the last --port wins."""
        server = subprocess.Popen(
            [*words, "--port", "0"], stdout=subprocess.PIPE, **self._options()
        )
        self.servers.enter_context(server)
        self.servers.callback(server.terminate)
        found = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
        assert found, shlex.join(words)
        httpx.get(found[0], trust_env=False, follow_redirects=True, timeout=60).raise_for_status()
        if words[1] == "serve":
            self.addresses["http://127.0.0.1:8000"] = found[0]

    def _options(self):
        paths = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(PROJECT_ROOT)}
        environment = os.environ | paths | self.exported | self.stand_ins
        return {"cwd": self.folder, "env": environment, "text": True, "stdin": subprocess.DEVNULL}


@pytest.fixture
def terminal(home, tmp_path, database_url):
    folder = shutil.copytree(home, tmp_path / "home")
    with ExitStack() as servers:
        routes = plain_site(files={"/budget_2026.csv": ledger(2026)})
        site = servers.enter_context(closing(Site(routes)))
        rows = (SEEDS_DIR / "authorities.csv").read_text(encoding="utf-8").splitlines()[1:]
        starts = (f"{row.partition(',')[0]},{site.url}\n" for row in rows)
        (folder / "data" / "sites.csv").write_text("".join(starts))
        stand_ins = {f"MUNIBUDGET_{name}_URL": site.url for name in ("CKAN", "WIKIDATA", "DRIVE")}
        stand_ins |= {
            "DATABASE_URL": database_url,
            "OPENAI_BASE_URL": servers.enter_context(serving()).url,
        }
        yield Terminal(folder, stand_ins, {"https://example.org": site.url}, servers)


def runnable(page):
    return [command for command in manual.commands(page) if not NOT_RUN.match(command)]


@pytest.mark.parametrize("page", list(filter(runnable, manual.PAGES)), ids=manual.name_of)
def test_a_pages_commands_run(terminal, page):
    for command in runnable(page):
        terminal.run(command)

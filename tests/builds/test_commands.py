"""The commands, on the samples as an installed wheel builds them with the real dbt project."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from extract.store.project_files import PROJECT_ROOT, SAMPLES_DIR
from munibudget.cli import main
from munibudget.lineage import site_server
from tests.support.builds import contents

BIN = Path(sys.executable).parent
SAMPLE_COUNT = len(list(SAMPLES_DIR.glob("*/*/*")))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    wheels, site, home = map(tmp_path_factory.mktemp, ("wheels", "site", "home"))
    subprocess.run([BIN / "hatchling", "build", "-t", "wheel", "-d", wheels], cwd=PROJECT_ROOT)
    with zipfile.ZipFile(next(wheels.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    settings = {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1", "MUNIBUDGET_WORKERS": "2"}

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "munibudget", *arguments],
            cwd=home,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )

    files = contents(site)
    build = run("build", "--strict")
    return SimpleNamespace(site=site, files=files, home=home, run=run, build=build)


@pytest.fixture
def cli(installed):
    def invoke(*arguments, data_dir=installed.home / "data", **options):
        arguments = [*map(str, arguments), "--data-dir", str(data_dir)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    return invoke


def test_the_wheel_builds_the_samples_and_says_that_they_are_samples(installed):
    assert installed.build.returncode == 0, installed.build.stdout + installed.build.stderr
    assert f"{SAMPLE_COUNT} budgets: {SAMPLE_COUNT} success." in installed.build.stdout
    assert installed.build.stdout.count("(sample)") == SAMPLE_COUNT
    assert "Nothing changed" in installed.run("build").stdout
    assert contents(installed.site) == installed.files


def test_line_items_json_adds_up_to_the_budgets_totals(installed, cli):
    query = "select muni_id, fiscal_year, income_total from budget"
    budgets = json.loads(cli("sql", "--format", "json", query).stdout)
    written = {}
    for path in installed.home.glob("data/analysis/*/*/line_items*.json"):
        content = json.loads(path.read_text(encoding="utf-8"))
        written[content["muni_id"], content["fiscal_year"]] = sum(
            item["amount"] or 0
            for item in content["line_items"]
            if (item["row_type"], item["amount_type"]) == ("line_item", "budgeted")
            and item["category"] == "income"
        )
    assert len(written) == SAMPLE_COUNT
    assert written == {(b["muni_id"], b["fiscal_year"]): b["income_total"] for b in budgets}


def test_status_takes_authorities_by_name(cli):
    output = cli("status", "ערד").stdout
    assert "Arad" in output and "Dimona" not in output and "SAMPLES" in output


def test_strict_fails_on_an_input_that_was_not_taken_in(installed, cli, tmp_path):
    data = shutil.copytree(installed.home / "data", tmp_path / "data")
    arguments = ("build", SAMPLES_DIR, "gone.xlsx")
    relaxed, strict = (cli(*arguments, *flag, data_dir=data) for flag in ([], ["--strict"]))
    assert (relaxed.exit_code, strict.exit_code) == (0, 1)
    assert "gone.xlsx: no such file" in relaxed.stdout


@pytest.mark.parametrize(
    "query", ["delete from budget", "copy budget to 'out.csv'", "attach 'other.db'", "selec 1"]
)
def test_sql_only_reads(cli, query, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("sql", query)
    assert result.exit_code == 1 and result.stderr.startswith("Error: ")
    assert not list(tmp_path.iterdir())


def test_text_stays_text_in_every_format(cli):
    query = "select '=1+1' as a, '[red]x' || chr(27) || '[2J' as b, '-5' as c, 1.50 as d, null as e"
    table = cli("sql", input=query).stdout
    assert "[red]x [2J" in table and "\x1b" not in table
    rows = list(csv.reader(io.StringIO(cli("sql", "--format", "csv", query).stdout)))
    assert [rows[1][0], *rows[1][2:]] == ["'=1+1", "-5", "1.50", ""]
    assert json.loads(cli("sql", "--format", "json", query).stdout) == [
        {"a": "=1+1", "b": "[red]x\x1b[2J", "c": "-5", "d": 1.5, "e": None}
    ]


def test_the_prompt_outlives_a_bad_query(installed, monkeypatch, capsys):
    from munibudget.query import run_prompt

    monkeypatch.setattr(sys, "stdin", io.StringIO("selec;\nselect 6 *\n7 as answer;\n"))
    run_prompt(installed.home / "data", "csv")
    output = capsys.readouterr().out
    assert "syntax error" in output and "answer\n42\n" in output


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["status"], 1, "There is no dataset"),
        (["remove", "Haifa", "2026"], 1, "There is no dataset"),
        (["build", "--muni", "Haifa"], 1, "none is named"),
        (["build", "gone.xlsx"], 1, "gone.xlsx: no such file"),
        (["build", "--manifest", "gone.json"], 1, "Cannot open the manifest"),
        (["build", "a.xlsx", "--muni", "Haifo"], 2, "Did you mean Haifa"),
    ],
)
def test_a_mistake_gets_one_clear_message(arguments, code, message, tmp_path):
    result = CliRunner().invoke(main, [*arguments, "--data-dir", str(tmp_path)])
    assert result.exit_code == code and message in result.stderr


def test_the_lineage_server_gives_its_one_page_on_loopback():
    with site_server(b"page", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        host, port = server.server_address
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            answers = client.get("/").text, client.get("/pyproject.toml").status_code
        server.shutdown()
    assert (host, *answers) == ("127.0.0.1", "page", 404)

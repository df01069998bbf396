"""The product as users install it: alone in a new environment, and run from another folder.

It needs the package index, so `make test-install` runs it and `make test` does not.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psycopg
import pytest

from extract.store.project_files import PROJECT_ROOT
from tests.support.postgres_server import database_url, free_port, postgres_server

__all__ = ["database_url", "postgres_server"]

BIN = Path(sys.executable).parent
START_SECONDS = 120


def wheel(folder):
    hatchling = [BIN / "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(hatchling, cwd=PROJECT_ROOT, check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{PROJECT_ROOT.as_uri()}"


def install(source, environment):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pins = ["--constraint", PROJECT_ROOT / "requirements.txt"]
    python = ["--python", environment / "bin" / "python"]
    subprocess.run([BIN / "uv", "pip", "install", "--quiet", *python, *pins, source], check=True)


def sizes_and_times(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


def first_answer(url, server):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return httpx.get(url, trust_env=False, follow_redirects=True, timeout=START_SECONDS)
        except httpx.ConnectError:
            time.sleep(0.1)
    pytest.fail("The site did not start.")


@pytest.mark.parametrize("platform", ["aarch64-apple-darwin", "x86_64-apple-darwin"])
def test_the_products_pins_have_wheels_for_macos_15(platform):
    command = [BIN / "uv", "pip", "compile", "pyproject.toml", "--constraint", "requirements.txt"]
    command += ["--quiet", "--python-platform", platform, "--only-binary", ":all:"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "15.0"}
    subprocess.run(command, cwd=PROJECT_ROOT, env=environment, check=True)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installation_runs_from_anywhere_and_stays_unchanged(source, tmp_path, database_url):
    environment, home = tmp_path / "environment", tmp_path / "תיקייה שלי"
    install(source(tmp_path), environment)
    installed = sizes_and_times(environment)
    home.mkdir()
    program = environment / "bin" / "munibudget"
    options = {"cwd": home, "env": os.environ | {"DATABASE_URL": database_url}}

    for arguments in (
        ["build", "--strict"],
        ["docs", "--out", "lineage.html"],
        ["publish"],
        ["export", "--format", "xlsx", "--out", "budgets.xlsx"],
    ):
        subprocess.run([program, *arguments], check=True, **options)
    assert "model.munibudget.budget_line_item" in (home / "lineage.html").read_text("utf-8")
    with psycopg.connect(database_url) as postgres:
        (published,) = postgres.execute("select count(*) from budget").fetchone()
    assert published == len(list((PROJECT_ROOT / "data" / "samples").glob("*/*/*")))

    (home / "data").rename(home / "moved data")
    port = free_port()
    serve = [program, "serve", "--port", str(port), "--data-dir", "moved data"]
    with subprocess.Popen(serve, **options) as server:
        try:
            page = first_answer(f"http://127.0.0.1:{port}/", server)
        finally:
            server.terminate()
    assert page.status_code == 200 and 'dir="' in page.text
    assert sizes_and_times(environment) == installed

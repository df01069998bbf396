"""The command as a user runs it, on a real build."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import psutil
import pytest
from click.testing import CliRunner

from extract.store.project_files import PROJECT_ROOT
from munibudget.cli import main
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import DbtProject
from munibudget.publish import Action
from munibudget.relations import published_views
from tests.support.postgres_server import PASSWORD
from tests.support.publishing import TABLES, after, after_command, assert_alike, wait_for

SECRET = PASSWORD.split()[0]
RELATIONS = """
    select table_name from information_schema.tables
    where table_schema = 'public' and table_name not like 'munibudget%'
"""


@contextmanager
def started(data_dir, url, *arguments):
    command = [sys.executable, "-m", "munibudget", "publish", "--data-dir", data_dir, *arguments]
    environment = os.environ | {"DATABASE_URL": url, "PYTHONPATH": str(PROJECT_ROOT)}
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def test_every_table_and_view_equals_duckdbs_and_real_budgets_then_evict_samples(
    empty, samples_dir
):
    with open_dataset(samples_dir) as built, empty.connect() as postgres:
        plan = empty.publisher.publish(built)
        assert len(plan.having(Action.ADD)) == 9
        names = {name for (name,) in postgres.execute(RELATIONS).fetchall()}
        assert names == {*TABLES, *published_views()}
        assert_alike(postgres, built)
        page = (PROJECT_ROOT / "docs" / "postgres.md").read_text(encoding="utf-8")
        queries = re.findall(r"```sql\n(select .*?)```", page, re.DOTALL)
        assert queries and all(postgres.execute(query).fetchall() for query in queries)
    assert empty.query("select col_description('budget'::regclass, 1)")[0][0].startswith("The key")

    assert len(empty.publish().having(Action.REMOVE)) == 6
    assert empty.holds_the_dataset()


@pytest.mark.stress
def test_a_killed_command_changes_nothing_and_shows_no_password(rig, samples_dir):
    # So that the samples may replace them.
    rig.query("update budget set is_sample = true; delete from munibudget_budget")
    old = rig.contents()
    credentials = rig.url.partition("@")[0]
    by_socket = f"{credentials}@/{rig.database}?host={rig.server.folder}&port={rig.server.port}"
    for step in (after_command("CREATE TABLE"), after("insert", "budget_line_item")):
        with rig.paused_at(step) as paused, started(samples_dir, by_socket) as process:
            paused()
            children = process.children(recursive=True)
            assert not any(SECRET in " ".join(each.cmdline()) for each in [process, *children])
            process.send_signal(signal.SIGKILL)
            wait_for(lambda left=children: not any(map(is_alive, left)))
        assert rig.contents() == old
    assert rig.scratch_tables()

    rig.publish()
    assert rig.holds_the_dataset()
    assert rig.scratch_tables() == []
    files = [path for path in samples_dir.rglob("*") if path.is_file()]
    assert samples_dir / "logs" / "dbt.log" in files
    assert [path for path in files if SECRET.encode() in path.read_bytes()] == []


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.stress
def test_the_command_publishes_as_to_a_hosted_service(empty, samples_dir, tmp_path, monkeypatch):
    with empty.as_superuser() as admin:
        for setting in ("statement_timeout = '1s'", "default_transaction_isolation = serializable"):
            admin.execute(f"alter role publisher in database {empty.database} set {setting}")
    monkeypatch.chdir(tmp_path)
    url = f"{empty.url}?sslmode=verify-full&sslrootcert=ca.pem&pgbouncer=true"
    with empty.server.offering_tls() as certificate:
        shutil.copy(certificate, "ca.pem")
        with started(samples_dir, url, "--schema", "Open תקציב") as process:
            output = process.communicate()[0]
    assert process.returncode == 0
    assert "Budgets: 9 added" in output and "SAMPLES" in output
    with empty.as_superuser() as admin:
        assert admin.execute('select count(*) from "Open תקציב".budget').fetchall() == [(9,)]
        assert admin.execute(RELATIONS).fetchall() == []


def run(data_dir, *arguments):
    arguments = ["publish", "--data-dir", str(data_dir), *arguments]
    return CliRunner().invoke(main, arguments, env={"DATABASE_URL": None})


def test_a_dry_run_lists_the_changes_and_creates_nothing(empty, samples_dir):
    result = run(samples_dir, "--database-url", empty.url, "--schema", "new", "--dry-run")
    assert re.search(r"add +8700 +2026 +processed_success +\d+", result.output)
    assert "Would publish to schema new" in result.output
    assert empty.query("select 1 from pg_namespace where nspname = 'new'") == []


def test_a_dataset_changed_since_its_tests_is_refused(empty, samples_dir, tmp_path):
    shutil.copytree(samples_dir, tmp_path / "data")
    with duckdb.connect(tmp_path / "data" / "munibudget.duckdb") as dataset:
        dataset.execute("update budget set unit = 'nis'")
    result = run(tmp_path / "data", "--database-url", empty.url)
    assert result.exit_code == 1 and "Run `munibudget build`" in result.output
    assert empty.query(RELATIONS) == []


def test_a_dataset_of_other_models_is_refused(empty, samples_dir, monkeypatch):
    monkeypatch.setattr(DbtProject, "fingerprint", lambda *_: "after an upgrade")
    result = run(samples_dir, "--database-url", empty.url)
    assert result.exit_code == 1 and "other models" in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((), "Set DATABASE_URL"), (("--database-url", "postgres://h.invalid/x"), "no dataset")],
)
def test_what_is_missing_is_named(tmp_path, arguments, message):
    result = run(tmp_path, *arguments)
    assert result.exit_code == 1 and message in result.output

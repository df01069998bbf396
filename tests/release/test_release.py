"""What a user of each earlier release has is found whole after today's build and publish.

make_fixture.py makes each archive here, and says what is in it.
"""

import shutil
import tarfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner

from munibudget.cli import main
from munibudget.dataset.connection import open_dataset
from munibudget.publish.migrations import current_version
from tests.support.postgres_server import postgres_server  # noqa: F401
from tests.support.publishing import assert_alike

pytestmark = pytest.mark.stress

OWN_BUDGETS, OTHERS_BUDGET = (262026, 282026, 22002026), 87002026
# Each table's columns that tell how it was read, not what was read.
MAY_CHANGE = {"budget": {"processed_at"}, "budget_line_item": set(), "budget_history": set()}
COLUMNS = """
    select table_name, column_name, data_type from information_schema.columns
    where table_schema = '{}'
"""
RULES = """
    select conname, pg_get_constraintdef(oid) from pg_constraint
    where connamespace = current_schema()::regnamespace
    union select indexname, regexp_replace(indexdef, ' ON \\w+\\.', ' ON ') from pg_indexes
    where schemaname = current_schema()
"""


@dataclass
class User:
    data_dir: Path
    url: str

    def run(self, *arguments):
        arguments = [*map(str, arguments), "--data-dir", str(self.data_dir)]
        result = CliRunner().invoke(
            main, arguments, env={"DATABASE_URL": self.url}, catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.output

    def connect(self, schema="public"):
        options = f"-c timezone=UTC -c search_path={schema}"
        return psycopg.connect(self.url, autocommit=True, options=options)

    def query(self, sql, schema="public"):
        with self.connect(schema) as postgres:
            return Counter(postgres.execute(sql).fetchall())

    def others_rows(self):
        """Through the user's views, which have the released columns."""
        keys = {"budget": "id", "budget_rollup": "budget_id", "budget_line_item": "budget_id"}
        return [
            self.query(f"select * from mine.{name} where {key} = {OTHERS_BUDGET}")
            for name, key in keys.items()
        ]


@pytest.fixture(
    scope="module",
    params=sorted(Path(__file__).parent.glob("*.tar.xz")),
    ids=lambda path: path.name,
)
def released(request, tmp_path_factory, postgres_server):  # noqa: F811
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(request.param) as archive:
        archive.extractall(folder, filter="data")
    user = User(folder / "data", postgres_server.new_database())
    with user.connect() as postgres:
        postgres.execute((folder / "postgres.sql").read_text(encoding="utf-8"))
    return user


@pytest.fixture(scope="module")
def built(released, tmp_path_factory):
    data_dir = shutil.copytree(released.data_dir, tmp_path_factory.mktemp("upgraded") / "data")
    user = User(data_dir, released.url)
    user.run("build")
    return user


def test_the_data_directory_can_be_read_before_any_build(released, tmp_path):
    assert "Dimona" in released.run("status")
    assert "428190100" in released.run("sql", "select income_total from budget")
    released.run("export", "--format", "datapackage", "--out", tmp_path)
    assert (tmp_path / "budget_history.csv").is_file()


def test_a_command_that_needs_new_tables_builds_them_unless_a_source_is_lost(released, tmp_path):
    user = User(shutil.copytree(released.data_dir, tmp_path / "data"), released.url)
    source = next(user.data_dir.glob("raw/*"))
    source.rename(tmp_path / "lost")
    with pytest.raises(AssertionError, match="Run `munibudget build`"):
        user.run("explain", 2200, 2026)

    (tmp_path / "lost").rename(source)
    said = user.run("explain", 2200, 2026)
    assert "An earlier release built" in said and "2026: success" in said
    assert "An earlier release built" not in user.run("publish", "--dry-run")


def test_a_build_keeps_every_figure_correction_and_removal(released, built):
    with open_dataset(released.data_dir) as old, open_dataset(built.data_dir) as new:
        for name, changing in MAY_CHANGE.items():
            columns = ", ".join(each for each in old.table(name).columns if each not in changing)
            query = f"select {columns} from {name} order by id"
            assert new.execute(query).fetchall() == old.execute(query).fetchall(), name
        assert (
            tuple(id_ for (id_,) in new.sql("select id from budget order by id").fetchall())
            == OWN_BUDGETS
        )
        corrected = "select classification_code from budget_line_item where source_cell = 'C8'"
        assert ("113",) in new.execute(f"{corrected} and muni_id = 2200").fetchall()
        assert new.execute("select price_index from cpi where year = 2026").fetchall() == [(102.5,)]
    for name in ("overrides.yml", "cpi.csv"):
        assert (built.data_dir / name).read_bytes() == (released.data_dir / name).read_bytes()


def test_a_publish_migrates_the_schema_under_the_users_views(built):
    mine, others_rows = built.query(COLUMNS.format("mine")), built.others_rows()
    assert all(others_rows)
    said = built.run("publish")
    assert f"from version 1 to {current_version()}" in said and "Left alone: 1 " in said
    assert built.query(COLUMNS.format("mine")) == mine
    assert built.others_rows() == others_rows
    compared = f"""
        select sum(amount) from budget_line_item where comparable_code like '81%'
            and budget_id = {OTHERS_BUDGET} and row_type = 'line_item' and amount_type = 'budgeted'
        intersect select amount from chapter_comparison where code = '81' and version is not null
    """
    assert len(built.query(compared)) == 1
    assert "Nothing to change" in built.run("publish")
    granted = """
        select distinct privilege_type from information_schema.table_privileges
        where grantee = 'PUBLIC' and table_schema = 'public'
    """
    assert list(built.query(granted)) == [("SELECT",)]

    built.run("publish", "--prune")
    with open_dataset(built.data_dir) as dataset, built.connect() as postgres:
        assert_alike(postgres, dataset)

    built.run("publish", "--schema", "fresh")
    assert built.query(COLUMNS.format("public")) == built.query(COLUMNS.format("fresh"))
    assert built.query(RULES) == built.query(RULES, "fresh")

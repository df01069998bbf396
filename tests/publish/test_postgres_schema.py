"""The schema: its keys and checks, what users add to it, and how it changes."""

import psycopg
import pytest

from extract.errors import UserError
from munibudget.publish import migrations, summary
from tests.support.publishing import ARAD, AtStage, scale_budgets

FORBIDDEN = {
    "muni_pkey": "update muni set muni_id = 5000 where muni_id = 4000",
    "muni_authority_type_check": "update muni set authority_type = 'town'",
    "classification_code_parent_code_fkey": "update classification_code set parent_code = '0'",
    "budget_muni_id_fkey": f"update budget set muni_id = 1 where id = {ARAD}",
    "budget_muni_id_fiscal_year_key": "update budget set muni_id = 5000",
    "budget_status_check": "update budget set status = 'done'",
    "budget_unit_check": "update budget set unit = 'usd'",
    "budget_line_item_pkey": "update budget_line_item set id = 1",
    "budget_line_item_budget_id_fkey": "update budget_line_item set budget_id = 1",
    "budget_line_item_muni_id_fkey": "update budget_line_item set muni_id = 1",
    "budget_line_item_row_type_check": "update budget_line_item set row_type = 'divider'",
    "budget_line_item_category_check": "update budget_line_item set category = 'both'",
    "budget_line_item_amount_type_check": "update budget_line_item set amount_type = 'guess'",
    "budget_line_item_grand_total_check": "update budget_line_item set classification_code = '1'",
    "budget_history_budget_id_fkey": "update budget_history set budget_id = 1",
    "not-null": "update budget_line_item set category = null",
}
WRITES = "insert, update, delete, truncate, references, trigger"
RULES = """
    select conname, pg_get_constraintdef(oid) from pg_constraint
    where connamespace = 'public'::regnamespace
    union select indexname, indexdef from pg_indexes where schemaname = 'public'
"""


def test_keys_and_vocabularies_are_enforced(rig):
    with rig.connect() as postgres:
        for rule, statement in FORBIDDEN.items():
            with pytest.raises(psycopg.IntegrityError, match=rule):
                postgres.execute(statement)


@pytest.mark.parametrize("condition", ["= '81'", "like '81%'"])
def test_one_category_in_one_year_is_found_by_index(rig, condition):
    with rig.connect() as postgres:
        postgres.execute("set enable_seqscan = off")
        plan = postgres.execute(
            "explain select muni_id, sum(amount) from budget_line_item "
            f"where classification_code {condition} and fiscal_year_value = 2026 group by muni_id"
        ).fetchall()
    (by_index,) = [line for (line,) in plan if "Index Cond" in line]
    assert "classification_code" in by_index and "fiscal_year_value" in by_index


def test_what_users_add_survives(rig):
    rig.query(
        "create view mine as select sum(amount) from budget_line_item;"
        "grant select on budget_line_item to public;"
        "create index mine_by_label on budget_line_item (raw_label_he);"
        "alter table budget add reviewed boolean; update budget set reviewed = true;"
        "alter table budget_line_item add note text; update budget_line_item set note = 'old';"
        "create table notes (budget_id bigint references budget on delete cascade);"
        f"insert into notes values ({ARAD})"
    )
    ((total,),), rules = rig.query("table mine"), set(rig.query(RULES))
    scale_budgets(rig.dataset, 2)
    rig.publish()
    assert rig.query("table mine") == [(2 * total,)]
    assert rig.query("select has_table_privilege('public', 'budget_line_item', 'select')")[0][0]
    assert rig.query("select reviewed from notes join budget on budget_id = id") == [(True,)]
    assert rig.query("select distinct note from budget_line_item where amount != 0") == [(None,)]
    assert set(rig.query(RULES)) == rules


def test_default_privileges_let_others_read_and_never_write(empty):
    def writable_by(role):
        return empty.query(
            "select relname from pg_class where relnamespace = 'public'::regnamespace "
            f"and relkind in ('r', 'v') and has_table_privilege('{role}', oid, '{WRITES}')"
        )

    def remarks():
        return " ".join(summary.remarks(empty.publish(), dry_run=False))

    with empty.as_superuser() as admin:
        admin.execute("create role anon; create role editor")
    empty.query(
        "alter default privileges in schema public grant all on tables to anon;"
        "alter default privileges grant select, update on tables to public;"
        "create table mine ()"
    )
    while_landed = []
    watching = AtStage("Swapping", lambda: while_landed.extend(writable_by("anon")))
    empty.publisher.publish(empty.dataset, reporter=watching)
    assert while_landed == writable_by("anon") == [("mine",)]

    # As an earlier release left it.
    empty.query("grant all on all tables in schema public to anon; grant update on muni to editor")
    said = remarks()
    assert "default privileges gave anon." in said and "written by editor." in said
    assert writable_by("anon") == [("mine",)]
    assert set(writable_by("editor")) == {("mine",), ("muni",)}
    with empty.as_superuser() as reader:
        reader.execute("set role anon")
        assert all(reader.execute(f"table {name}").fetchone() for name in ("budget", "muni_peer"))
    assert not empty.publish().has_work


@pytest.mark.parametrize("name", ["budget", "muni", "munibudget_publication"])
def test_a_table_that_we_did_not_create_is_refused(empty, name):
    empty.query(f"create table {name} as select 'theirs' as note")
    with pytest.raises(UserError, match=f"already has {name}, which munibudget did not create"):
        empty.publish(force=True)
    assert empty.query(f"table {name}") == [("theirs",)]
    assert empty.query("select count(*) from pg_tables where schemaname = 'public'") == [(1,)]


def test_a_table_put_in_the_place_of_ours_is_refused(rig):
    rig.query("drop table budget_finding cascade; create table budget_finding (note text)")
    with pytest.raises(UserError, match="already has budget_finding"):
        rig.publish()


def test_a_role_that_may_not_create_tables_is_told_the_grant(empty):
    with empty.as_superuser() as admin:
        admin.execute("alter schema public owner to postgres")
        admin.execute("revoke create on schema public from public")
    with pytest.raises(UserError, match='grant usage, create on schema "public" to "publisher"'):
        empty.publish()


@pytest.mark.stress
def test_a_view_whose_columns_changed_keeps_its_grants_and_never_takes_a_users_view(rig):
    ours = "select relname from munibudget_relation join pg_class on relation = oid"
    views = {name for (name,) in rig.query(f"{ours} where relkind = 'v'")}
    # One that other views read, if there is such a view.
    ((view,),) = rig.query(
        f"{ours} where relkind = 'v' order by "
        "(select count(distinct objid) from pg_depend where refobjid = relation) desc limit 1"
    )
    first_column = f"select attname from pg_attribute where attrelid = '{view}'::regclass"
    ((column,),) = rig.query(f"{first_column} and attnum = 1")
    rig.query(
        f"alter view {view} rename {column} to former_name;"
        f"update munibudget_relation set fingerprint = 'old' where relation = '{view}'::regclass;"
        "update munibudget_publication set project_key = 'old';"
        f"grant select on {', '.join(views)} to public;"
        "alter default privileges grant insert on tables to public;"
        f"create view mine as select * from {view}"
    )
    with pytest.raises(UserError, match="view mine depends on"):
        rig.publish()
    rig.query("drop view mine")
    rig.publish()
    assert rig.query(f"{first_column} and attnum = 1") == [(column,)]
    granted = rig.query(
        "select table_name, privilege_type from information_schema.table_privileges "
        "where grantee = 'PUBLIC' and table_schema = 'public'"
    )
    assert set(granted) == {(name, "SELECT") for name in views}


@pytest.mark.stress
def test_an_older_schema_is_migrated_in_the_swaps_transaction(rig, monkeypatch):
    rules = set(rig.query(RULES))
    rig.query(
        "alter table budget rename processed_at to read_at;"
        "alter table budget_history drop source_column_index cascade;"
        "drop table budget_document cascade;"
        "alter table budget drop constraint budget_unit_check;"
        "alter table budget add constraint budget_unit_check check (unit != 'usd');"
        "comment on constraint budget_unit_check on budget is 'munibudget: as it once was';"
        "create index budget_retired on budget (status);"
        "comment on index budget_retired is 'munibudget: index (status)';"
        "update munibudget_budget set fingerprint = 'of other columns'"
    )
    rename = "alter table budget rename read_at to processed_at"
    version = migrations.current_version()
    monkeypatch.setitem(migrations.MIGRATIONS, version + 1, rename)
    monkeypatch.setitem(migrations.MIGRATIONS, version + 2, "drop table no_such_table")
    with pytest.raises(UserError, match="no_such_table"):
        rig.publish()
    assert rig.query("select count(read_at) from budget") == [(3,)]
    assert rig.query("select schema_version from munibudget_publication") == [(version,)]

    monkeypatch.delitem(migrations.MIGRATIONS, version + 2)
    plan = rig.publish()
    assert f"from version {version} to {version + 1}" in summary.remarks(plan, dry_run=False)[0]
    assert set(rig.query(RULES)) == rules
    for query in ("select id, source_column_index from budget_history", "table budget_document"):
        assert set(rig.query(query)) == set(rig.dataset.execute(query).fetchall())
    assert not rig.publish().has_work

    monkeypatch.undo()
    with pytest.raises(UserError, match="Upgrade munibudget"):
        rig.publish()

"""Readers, rivals and broken connections, with the publish held at each step by a trigger."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from extract.errors import UserError
from extract.run.reporting import Reporter
from munibudget.publish import Publisher, parse_url
from tests.support.publishing import (
    AT_COMMIT,
    AtStage,
    after,
    after_command,
    contents_of,
    scale_budgets,
    wait_for,
)

STEPS = {
    "landing the plan": after_command("CREATE TABLE"),
    "old lines deleted": after("delete", "budget_line_item"),
    "budgets updated": after("update", "budget"),
    "new lines inserted": after("insert", "budget_line_item"),
    "committing": AT_COMMIT,
}
OUR_SESSIONS = "select pid from pg_stat_activity where application_name like 'munibudget%'"


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as pool:
        yield pool


def terminate(rig, sessions):
    with rig.as_superuser() as admin:
        admin.execute(f"select pg_terminate_backend(pid) from ({sessions}) as sessions (pid)")


def test_a_reader_sees_the_old_dataset_wherever_the_connection_is_killed(pool, rig):
    old = rig.contents()
    scale_budgets(rig.dataset, 2)
    for name, step in STEPS.items():
        with rig.paused_at(step) as paused:
            publishing = pool.submit(rig.publish)
            pid = paused()
            assert rig.contents() == old, name
            terminate(rig, f"select {pid}")
            with pytest.raises(UserError, match="^Cannot publish: .*what it held before.$"):
                publishing.result()
        assert rig.contents() == old, name
        assert rig.scratch_tables() == [], name

    cut_off = AtStage("Copying", lambda: terminate(rig, OUR_SESSIONS))
    with pytest.raises(UserError, match="what it held before"):
        rig.publisher.publish(rig.dataset, reporter=cut_off)
    assert rig.contents() == old

    with rig.connect() as reader:
        reader.execute("begin isolation level repeatable read")
        assert contents_of(reader) == old
        rig.publish()  # The reader's open transaction does not hold it up.
        assert contents_of(reader) == old
    assert rig.holds_the_dataset()


def test_a_first_publish_that_is_cut_off_leaves_no_table(pool, empty):
    with empty.paused_at(after_command("CREATE INDEX")) as paused:
        publishing = pool.submit(empty.publish)
        terminate(empty, f"select {paused()}")
        with pytest.raises(UserError):
            publishing.result()
    assert empty.query("select tablename from pg_tables where schemaname = 'public'") == []


class Waiting(Reporter):
    def __init__(self):
        self.is_waiting = threading.Event()

    def notice(self, message):
        self.is_waiting.set()


def test_a_second_publisher_waits_and_plans_from_the_firsts_result(pool, rig, tmp_path):
    scale_budgets(rig.dataset, 2)
    reporter = Waiting()
    with Publisher(parse_url(rig.url), tmp_path) as rival:
        with rig.paused_at(after("delete", "budget_line_item")) as paused:
            first = pool.submit(rig.publish)
            paused()
            second = pool.submit(rival.publish, rig.dataset.cursor(), reporter=reporter)
            assert reporter.is_waiting.wait(60)
        assert len(first.result().writes) == 3
        assert not second.result().has_work
    assert rig.holds_the_dataset()


def test_a_publisher_that_lost_its_lock_does_not_swap_in_a_rivals_rows(rig):
    def lose_the_lock_to_a_rival():
        terminate(rig, OUR_SESSIONS)
        rig.query("update munibudget_landing_run set run_id = 'rival'")

    old = rig.contents()
    scale_budgets(rig.dataset, 2)
    with pytest.raises(UserError, match="Another publisher has taken over"):
        rig.publisher.publish(rig.dataset, reporter=AtStage("Swapping", lose_the_lock_to_a_rival))
    assert rig.contents() == old
    assert rig.query("select run_id from munibudget_landing_run") == [("rival",)]


def test_a_swap_that_commits_after_dbt_died_is_reported_as_done(pool, rig):
    scale_budgets(rig.dataset, 2)
    with rig.paused_at(AT_COMMIT) as paused:
        publishing = pool.submit(rig.publish)
        paused()
        os.kill(rig.publisher._dbt.start()._process.pid, signal.SIGKILL)
        wait_for(lambda: rig.query("select 1 from pg_locks where not granted offset 1"))
    assert len(publishing.result().writes) == 3
    assert rig.holds_the_dataset()

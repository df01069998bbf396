"""Make what a user of an earlier release has: a data directory, and a Postgres schema.

    python -m tests.release.make_fixture cbb32da

That release's own code, taken from git, builds and publishes that release's samples.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import psycopg

from tests.support.postgres_server import ROLE, find_programs, running_server

OWN_FILES = ("26_rosh_pinna/2026", "2200_dimona/2025", "2200_dimona/2026", "28_mazkeret_batya/2026")
REMOVED = ("2200", "2025")
# Only the data directory's copy is left of this one.
DELETED = "28_mazkeret_batya"
# Another data directory publishes this one to the same schema.
OTHERS_FILE = "8700_raannana/2026"
OVERRIDES = """\
version: 1
overrides:
  - {muni_id: 26, document: sample_budget_2026, set: year, year: 2026}
  - {muni_id: 2200, document: sample_budget_2026, set: row, table: table-1, row: 8, code: 113,
     why: A correction that moves money.}
"""
PRICES = "year,index\n2025,100\n2026,102.5\n"
# Every published table and view gets a view of the user's, and a role has Supabase's defaults.
BEFORE = "alter default privileges in schema public grant all on tables to public"
AFTER = """
    create schema mine;
    do $$ declare name text; begin
        for name in select relname from munibudget_relation join pg_class on relation = oid loop
            execute format('create view mine.%I as select * from public.%I', name, name);
        end loop;
    end $$
"""
# They hold the paths of the machine, and any build makes them again.
LEFT_OUT = {"logs", "target"}


def make(release, scratch, server):
    code, url = scratch / "code", server.new_database()
    archive = subprocess.run(["git", "archive", release], check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(code, filter="data")
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(code), "DATABASE_URL": url}

    def run(data_dir, *arguments):
        command = [sys.executable, "-m", "munibudget", *arguments, "--data-dir", data_dir]
        subprocess.run(command, check=True, cwd=scratch, env=environment)

    data, samples = scratch / "data", code / "data" / "samples"
    for folder in OWN_FILES:
        shutil.copytree(samples / folder, data / folder)
    shutil.copytree(samples / OTHERS_FILE, scratch / "other" / OTHERS_FILE)
    (data / "overrides.yml").write_text(OVERRIDES)
    (data / "cpi.csv").write_text(PRICES)
    run("other", "build")
    run("data", "build")
    run("data", "remove", *REMOVED)
    shutil.rmtree(data / DELETED)
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute(BEFORE)
        run("other", "publish")
        run("data", "publish")
        postgres.execute(AFTER)

    dump = [find_programs() / "pg_dump", "--no-owner", "--rows-per-insert=1000", url]
    lines = subprocess.run(dump, check=True, capture_output=True, text=True).stdout.splitlines()
    # What starts with a backslash is for psql alone.
    text = "\n".join(line for line in lines if not line.startswith("\\"))
    (scratch / "postgres.sql").write_text(text.replace(f" FOR ROLE {ROLE}", ""), encoding="utf-8")


def pack(scratch, target):
    def impersonal(entry):
        if LEFT_OUT & set(Path(entry.name).parts):
            return None
        path = scratch / entry.name
        if path.is_file() and os.fsencode(scratch) in path.read_bytes():
            sys.exit(f"{entry.name} holds a path of this machine.")
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    with tarfile.open(target, "w:xz") as fixture:
        for name in ("data", "postgres.sql"):
            fixture.add(scratch / name, name, filter=impersonal)


if __name__ == "__main__":
    (release,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder, running_server(find_programs()) as server:
        make(release, Path(folder).resolve(), server)
        pack(Path(folder).resolve(), Path(__file__).with_name(f"{release}.tar.xz"))

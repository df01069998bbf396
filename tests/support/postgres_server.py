"""A throw-away PostgreSQL server, from the programs on this machine, for tests and benchmarks.

A conftest.py that imports `postgres_server` and `database_url` gives them to its tests.
"""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

HOW_TO_INSTALL = (
    "PostgreSQL's server programs are not installed. Get them with "
    "`sudo apt-get install postgresql` or `brew install postgresql`, "
    "or name their folder in MUNIBUDGET_POSTGRES_BIN."
)
USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
ROLE = "publisher"
# Each of these characters means something in a URL, a shell, YAML, SQL or Jinja.
PASSWORD = "s3cr3t @:/?#%&'\"\\ {{ 1 }} $סוד"
START_SECONDS = 60


def find_programs():
    """The folder of initdb and postgres, or None."""
    folders = [folder for usual in USUAL_FOLDERS for folder in Path("/").glob(usual)]
    folders.sort(reverse=True)
    if on_path := shutil.which("initdb"):
        folders.insert(0, Path(on_path).resolve().parent)
    if named := os.environ.get("MUNIBUDGET_POSTGRES_BIN"):
        folders = [Path(named)]
    return next((folder for folder in folders if (folder / "postgres").is_file()), None)


@dataclass
class Server:
    """Its superuser needs no password on the socket. `ROLE` always does, and is no superuser."""

    folder: Path
    port: int
    _numbers: itertools.count = field(default_factory=itertools.count)

    def as_superuser(self, database="postgres"):
        return psycopg.connect(
            host=str(self.folder), port=self.port, user="postgres", dbname=database, autocommit=True
        )

    def url(self, database, role=ROLE, password=PASSWORD):
        return f"postgres://{role}:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database that `ROLE` owns."""
        name = f"budgets_{next(self._numbers)}"
        with self.as_superuser() as connection:
            connection.execute(f"create database {name} owner {ROLE}")
        return self.url(name)

    @contextmanager
    def offering_tls(self):
        """Gives the certificate, which is self-signed, for 127.0.0.1."""
        cluster = self.folder / "cluster"
        request = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=127.0.0.1"]
        request += ["-newkey", "rsa:2048", "-keyout", "server.key", "-out", "server.crt"]
        subprocess.run(request, cwd=cluster, check=True, capture_output=True, **_unprivileged())
        (cluster / "server.key").chmod(0o600)
        self._set_tls("on")
        try:
            yield cluster / "server.crt"
        finally:
            self._set_tls("off")

    def _set_tls(self, state):
        with self.as_superuser() as connection:
            connection.execute(f"alter system set ssl = {state}")
            connection.execute("select pg_reload_conf()")
            while connection.execute("show ssl").fetchone() != (state,):
                time.sleep(0.01)


def _unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_server(programs, *, durable=False):
    """`durable` keeps the default of flushing to disk, which only a benchmark needs."""
    # Not under pytest's folder: a socket's path must be short, and open to the server's account.
    with tempfile.TemporaryDirectory(prefix="pg", dir="/tmp") as scratch:
        server, account = Server(Path(scratch), free_port()), _unprivileged()
        if account:
            os.chown(scratch, account["user"], account["group"])
        cluster, log = server.folder / "cluster", server.folder / "server.log"
        launch = {"cwd": scratch, "env": {"LC_ALL": "C"}, **account}
        initdb = [programs / "initdb", cluster, "-U", "postgres", "-E", "UTF8", "-A", "trust", "-N"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **launch)
        (cluster / "pg_hba.conf").write_text(
            "local all postgres trust\n"
            "local all all scram-sha-256\n"
            "host all all 127.0.0.1/32 scram-sha-256\n"
        )
        options = ["-D", cluster, "-k", scratch, "-h", "127.0.0.1", "-p", str(server.port)]
        options += [] if durable else ["-F"]
        with (
            log.open("wb") as output,
            subprocess.Popen([programs / "postgres", *options], stderr=output, **launch) as process,
        ):
            try:
                with _first_connection(server, process, log) as connection:
                    create = psycopg.sql.SQL("create role {} login password {}")
                    connection.execute(create.format(psycopg.sql.Identifier(ROLE), PASSWORD))
                yield server
            finally:
                process.send_signal(signal.SIGQUIT)


def _first_connection(server, process, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return server.as_superuser()
        except psycopg.OperationalError:
            time.sleep(0.02)
    raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")


@pytest.fixture(scope="session")
def postgres_server():
    programs = find_programs()
    if programs is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_INSTALL)
    with running_server(programs) as server:
        yield server


@pytest.fixture
def database_url(postgres_server):
    return postgres_server.new_database()


if __name__ == "__main__":
    # For `make test`, which installs the programs if this fails and it may.
    sys.exit(0 if find_programs() else HOW_TO_INSTALL)

"""dbt's documentation site: every model, column and test, and the graph that joins them."""

import tempfile
from contextlib import closing
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from extract.errors import UserError
from extract.store.atomic import write_atomically
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import DATABASE_NAME, open_dataset, sql_string
from munibudget.dataset.dbt_runner import SHOW_POSTGRES, Dbt, DbtProject
from munibudget.dataset.own_models import install_own_models

LOOPBACK = "127.0.0.1"


def generate_site(data_dir: Path, project: DbtProject | None = None) -> bytes:
    """The whole site as one page. With a dataset, it also has column types and compiled SQL."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, database = Path(scratch), Path(f"{DATABASE_NAME}.duckdb")
        project = project or DbtProject()
        own = install_own_models(DataDir.at(data_dir), project.root, folder / "packages")
        with closing(Dbt(project, folder, database, settings=SHOW_POSTGRES | own)) as dbt:
            dbt.start()
            # With --no-compile dbt would write no manifest, so it is given next to nothing.
            options = ["--empty-catalog", "--select", "resource_type:seed"]
            if DataDir.at(data_dir).database.is_file():
                _copy_schema(data_dir, folder / database)
                options = []
            if failures := dbt.run("docs", "generate", "--static", *options):
                raise UserError(f"dbt could not document {failures[0].name}: {failures[0].message}")
        return (folder / dbt.project.target / "static_index.html").read_bytes()


def _copy_schema(data_dir: Path, target: Path) -> None:
    """dbt opens its database for writing, which would shut others out of the live one."""
    with open_dataset(data_dir) as dataset:
        dataset.execute(f"attach {sql_string(target)} as copied")
        dataset.execute(f"copy from database {DATABASE_NAME} to copied (schema)")


def write_site(page: bytes, out: Path) -> Path:
    path = out if out.suffix in (".html", ".htm") else out / "index.html"
    try:
        write_atomically(path, page)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Give another --out.") from error
    return path


def site_server(page: bytes, port: int) -> ThreadingHTTPServer:
    """A server of this one page on loopback. Port 0 takes any free port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path.partition("?")[0] not in ("/", "/index.html"):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, format: str, *args: object) -> None:
            """A line for each request would bury the address."""

    try:
        return ThreadingHTTPServer((LOOPBACK, port), Handler)
    except OSError as error:
        raise UserError(f"Cannot serve on port {port}: {error.strerror}. Try --port 0.") from error

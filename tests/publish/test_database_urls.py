"""URLs as services give them, and what is said when one leads nowhere."""

import socket

import pytest

from extract.errors import UserError
from munibudget.publish.server import connect, dbt_environment, parse_url
from tests.support.postgres_server import PASSWORD, ROLE

PLAIN = {"user": "me", "password": "pw", "host": "h", "dbname": "db"}


@pytest.mark.parametrize(
    ("url", "extras"),
    [
        ("postgres://me:pw@h/db", {}),
        (" postgresql+psycopg2://me:pw@h/db\n", {}),
        ("user=me password=pw host=h dbname=db", {}),
        (
            "postgres://me:p%40%2F%25w@h:6543/db?pgbouncer=true",
            {"password": "p@/%w", "port": "6543"},
        ),
        ("postgres://me:p?w#@h/db", {"password": "p?w#"}),
        (
            "postgresql://me:pw@h/db?sslmode=require&channel_binding=require",
            {"sslmode": "require", "channel_binding": "require"},
        ),
        ("postgres://me:pw@h/db?options=endpoint%3Dep-1", {"options": "endpoint=ep-1"}),
        ("postgres://me:pw@%2Fsockets/db", {"host": "/sockets"}),
        ("postgres://me:pw@/db?host=/cloudsql/a:b:c", {"host": "/cloudsql/a:b:c"}),
        ("postgres://me:pw@[::1]/db", {"host": "::1"}),
    ],
)
def test_a_url_is_read(url, extras):
    assert parse_url(url).parameters == PLAIN | extras


def test_the_schema_is_the_options_or_the_urls_or_public():
    assert parse_url("postgres://h/db?schema=a", "b").schema == "b"
    assert parse_url("postgres://h/db?schema=a").schema == "a"
    assert parse_url("postgres://h/db").schema == "public"


@pytest.mark.parametrize("schema", ["", "pg_temp", 'a"b', "a.b", "a'b", "{{x}}", "x" * 64])
def test_an_unusable_schema_is_refused(schema):
    with pytest.raises(UserError, match="cannot be the schema"):
        parse_url("postgres://h/db", schema)


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hush@h/db",
        "postgres://me:hush@hush@h/db",
        "postgres://me:hush/hush@h/db",
        "postgres://me:hush/a?b=hush@h/db",
        "postgres://me:hush%zz@h/db",
        "postgres://me:hush/db",
        "postgres://me:hush@h/db?colour=red",
        "postgres://me:hush@h:99999/db",
        "hush",
        " ",
    ],
)
def test_a_bad_url_is_refused_and_not_quoted(url):
    with pytest.raises(UserError, match="database URL") as refusal:
        parse_url(url)
    assert "hush" not in str(refusal.value)


def refusal_of(url):
    with pytest.raises(UserError) as refusal:
        connect(parse_url(url))
    message = str(refusal.value)
    assert "\n" not in message and "hush" not in message and PASSWORD.split()[0] not in message
    return message


def test_a_refused_login_is_one_line(postgres_server, shared_url):
    wrong = postgres_server.url("postgres", password="hush")
    assert "password authentication failed" in refusal_of(wrong)
    assert "Check the user and the password" in refusal_of(wrong)
    assert "Create it" in refusal_of(postgres_server.url("absent"))
    assert "Check sslmode" in refusal_of(f"{shared_url}?sslmode=require")


def test_an_unreachable_server_is_one_line():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        message = refusal_of(f"postgres://me:hush@127.0.0.1:{port}/db")
    assert f"127.0.0.1, port {port}" in message and "server is running" in message


def test_a_database_that_cannot_hold_hebrew_is_refused(postgres_server):
    with postgres_server.as_superuser() as admin:
        admin.execute("create database latin encoding 'LATIN1' template template0")
    assert "encoding is LATIN1" in refusal_of(postgres_server.url("latin"))


def test_dbt_gets_the_urls_settings_and_the_password_only_as_a_secret(shared_url):
    url = f"{shared_url}?sslmode=disable&options=-c%20work_mem%3D8MB"
    with connect(parse_url(url)) as postgres:
        environment = dbt_environment(postgres, "public")
    assert (environment["PGUSER"], environment["PGSSLMODE"]) == (ROLE, "disable")
    assert environment["PGOPTIONS"] == "-c work_mem=8MB"
    assert [name for name, value in environment.items() if PASSWORD in value] == [
        "DBT_ENV_SECRET_PGPASSWORD"
    ]

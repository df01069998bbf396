"""One real build, one server and one running dbt, shared by all the tests here."""

import pytest

from munibudget.build import build
from munibudget.publish import Publisher, parse_url
from tests.support.postgres_server import database_url, postgres_server  # noqa: F401
from tests.support.publishing import Rig, editable_copy


@pytest.fixture(scope="session")
def samples_dir(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("data")
    build(data_dir)
    return data_dir


@pytest.fixture(scope="session")
def shared_url(postgres_server):  # noqa: F811
    """dbt parses the project again for each database or schema, so the tests share theirs."""
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def publisher(shared_url, samples_dir):
    with Publisher(parse_url(shared_url), samples_dir) as publisher:
        yield publisher


@pytest.fixture
def dataset(samples_dir):
    with editable_copy(samples_dir) as dataset:
        yield dataset


@pytest.fixture
def empty(postgres_server, shared_url, publisher, dataset):  # noqa: F811
    """A database with nothing in it."""
    rig = Rig(postgres_server, shared_url, publisher, dataset)
    rig.recreate_database("template0")
    return rig


@pytest.fixture(scope="session")
def published_template(postgres_server, shared_url, publisher, samples_dir):  # noqa: F811
    with editable_copy(samples_dir) as dataset:
        rig = Rig(postgres_server, shared_url, publisher, dataset)
        rig.recreate_database("template0")
        rig.publish()
    with postgres_server.as_superuser() as admin:
        admin.execute(f"create database published template {rig.database}")
    return "published"


@pytest.fixture
def rig(postgres_server, shared_url, publisher, dataset, published_template):  # noqa: F811
    """A database to which `dataset` has been published."""
    rig = Rig(postgres_server, shared_url, publisher, dataset)
    rig.recreate_database(published_template)
    return rig

import pytest

from tests.support.towns import built_towns


@pytest.fixture(scope="session")
def towns(tmp_path_factory):
    return built_towns(tmp_path_factory.getbasetemp())

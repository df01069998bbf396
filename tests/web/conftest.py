import json

import httpx
import pytest

from tests.support.web_site import DIMONA, build_dataset, feature, serving


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="session")
def truth(site_folder):
    return build_dataset(site_folder)


@pytest.fixture(scope="session")
def site_url(site_folder, truth):
    boundaries = site_folder / "areas.geojson"
    boundaries.write_text(json.dumps({"features": [feature(DIMONA, 35.0, 31.0)]}))
    with serving(site_folder / "data", boundaries) as url:
        yield url


@pytest.fixture(scope="session")
def client(site_url):
    with httpx.Client(base_url=site_url, trust_env=False, timeout=60) as client:
        yield client

"""What keeps the whole suite quick: dbt parses once a worker, and shared builds are made once."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
# The tests of each of these folders and files share a build, so they run on one worker.
SHARED_BUILDS = {
    "analysis": "towns",
    "export": "towns",
    "dbt": "dbt",
    "publish": "publish",
    "web": "web",
    "test_corrections.py": "corrections",
    "test_explain.py": "corrections",
}
QUICK_FOLDER = "readers"
# Kills, full disks, caps, sweeps and stories of several builds, which `make test-stress` runs.
STRESS_FILES = {
    "test_corrections.py",
    "test_docling_build.py",
    "test_explain.py",
    "test_faults.py",
    "test_generated_budgets.py",
    "test_incremental.py",
    "test_limits_under_caps.py",
    "test_llm_builds.py",
    "test_official_command.py",
    "test_publish_interruptions.py",
    "test_scrape_then_build.py",
}


@pytest.fixture(scope="session", autouse=True)
def cheap_builds(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUNIBUDGET_WORKERS", "1")  # The tests already use every core.
        patch.setenv("MUNIBUDGET_DBT_TARGET", str(tmp_path_factory.mktemp("dbt_target")))
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def folder(item):
        return item.path.relative_to(TESTS).parts[0]

    # Long groups start first and quick ones fill the end, so the workers finish together.
    items.sort(key=lambda item: (folder(item) not in SHARED_BUILDS, folder(item) == QUICK_FOLDER))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(SHARED_BUILDS.get(folder(item), item.path.stem)))
        if item.path.name in STRESS_FILES:
            item.add_marker(pytest.mark.stress)

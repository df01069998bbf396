"""Generated documents of every suite, all through one real build."""

import pytest

from benchmarks.accuracy import build_and_judge, meets_target, report
from generator import generate

SEED = 1
COUNTS = {"ledgers": 60, "faults": 32}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    directory = tmp_path_factory.mktemp("generated")
    suites = generate(directory / "files", SEED, COUNTS, pages=(1, 1))  # Books without prose.
    judged = iter(build_and_judge(sum(suites.values(), []), directory))
    return {suite: [next(judged) for _ in documents] for suite, documents in suites.items()}


@pytest.mark.parametrize("suite", COUNTS)
def test_enough_documents_hold_and_none_is_silently_wrong(results, suite):
    assert meets_target(suite, results[suite]), report(results[suite])

"""Generated documents in random layouts, all through one real build."""

import pytest

from benchmarks.accuracy import SHARE_RIGHT_REQUIRED, build_and_judge, report
from generator import generate

SEED, CLEAN, FAULTY = 1, 60, 32


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    directory = tmp_path_factory.mktemp("generated")
    suites = generate(directory / "files", SEED, {"ledgers": CLEAN, "faults": FAULTY})
    return build_and_judge(sum(suites.values(), []), directory)


@pytest.fixture(scope="module")
def clean(results):
    return [result for result in results if not result.document.fault]


def test_every_document_becomes_a_budget(results):
    assert [result.describe() for result in results if result.verdict == "missing"] == []


def test_totals_chapters_and_lines_come_back(clean):
    right = sum(result.verdict == "right" for result in clean)
    assert right >= SHARE_RIGHT_REQUIRED * CLEAN, report(clean)


def test_no_clean_document_is_silently_wrong(clean):
    assert not any(result.verdict == "silently wrong" for result in clean), report(clean)


@pytest.mark.parametrize("fault", ["changed_digit", "lost_row", "lost_sign", "missing_side"])
def test_a_planted_fault_is_never_a_wrong_success(results, fault):
    damaged = [result for result in results if result.document.fault == fault]
    assert len(damaged) == FAULTY // 4
    assert not any(result.verdict == "silently wrong" for result in damaged), report(damaged)

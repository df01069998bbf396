"""Generated documents of every suite, all through one real build."""

import duckdb
import pytest

from benchmarks.accuracy import build_and_judge, meets_target, report
from generator import generate
from generator.reference import authorities
from tests.support.book_cases import TORN, WHOLE, write_books

SEED = 1
COUNTS = {"ledgers": 60, "faults": 32, "deceptions": 40}


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("generated")


@pytest.fixture(scope="module")
def results(directory):
    """The results of each suite, and of each book by its name."""
    suites = generate(directory / "files", SEED, COUNTS)
    taken = {document.muni_id for documents in suites.values() for document in documents}
    books = write_books(directory / "books", sorted(authorities().keys() - taken))
    suites |= {name: [book] for name, book in books.items()}
    judged = iter(build_and_judge(sum(suites.values(), []), directory))
    return {suite: [next(judged) for _ in documents] for suite, documents in suites.items()}


@pytest.mark.parametrize("suite", COUNTS)
def test_enough_documents_hold_and_none_is_silently_wrong(results, suite):
    assert meets_target(suite, results[suite]), report(results[suite])


@pytest.mark.parametrize("name", WHOLE)
def test_a_book_is_read_whole(results, name):
    (result,) = results[name]
    assert (result.verdict, result.is_success) == ("right", True), result.describe()


@pytest.mark.parametrize("name", TORN)
def test_a_torn_book_says_what_it_lacks(results, directory, name):
    (result,) = results[name]
    book = result.document
    with duckdb.connect(directory / "data/munibudget.duckdb", read_only=True) as db:
        ((amount, lacking, message),) = db.execute(
            """select amount, quote, message from budget_finding
            where muni_id = ? and kind = 'missing_chapters' and severity = 'warning'""",
            [book.muni_id],
        ).fetchall()
    if name == "with a side lost":
        assert amount == book.totals["income"]
        return
    (lost,) = [code for code, total in book.chapter_sums.items() if total == amount]
    if name == "with no total":
        read = sorted(code for code in book.chapter_sums if code >= "6" and code != lost)
        assert f"Those read are {', '.join(read)}." in message
    else:
        assert book.remark == f"the tables of {lacking} are lost"
        assert "These add up: מינהל כללי, " in message

"""Score the rules, and the model in MUNIBUDGET_LLM_MODEL, on labelled headers: `make eval-llm`."""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import yaml

from extract.annotate import annotate_document
from extract.annotate.llm.client import Client, Request
from extract.annotate.llm.consult import Consultant
from extract.annotate.llm.questions import PROMPT, ColumnAnswer, TableQuestion
from extract.annotate.llm.settings import (
    MODEL_SETTING,
    Policy,
    named_model,
    server_from_environment,
)
from extract.annotate.llm.store import AnswerStore
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Cell, Reading, Table
from extract.contracts.scoped import Column
from extract.errors import UserError
from extract.vocabulary import concepts

LABELLED_HEADERS = Path(__file__).with_name("labelled_headers.yml")
YEAR = 2026
NOT_MONEY = "-"

_LINES = ("ארנונה", "אגרות בנייה", "שמירה", "תאורת רחוב", "גני ילדים", "ספרייה", "ניקיון")
_SHORT_TYPES = {"actual_current_prices": "actual", "actual_adjusted_prices": "actual_adjusted"}
_SET_ASIDE_IN_SQL = frozenset({"request", "base", "part_year"})
_MANIFEST = Manifest(
    muni_id=1, source_filename="", processed_at="", status="success", fiscal_year=YEAR
)


@dataclass(frozen=True)
class Case:
    group: str
    reading: Reading
    headers: list[str]
    labels: list[str]


@dataclass
class Score:
    """Columns. One that is neither right nor wrong was left open, which a budget reports."""

    total: int = 0
    right: int = 0
    wrong: int = 0

    def add(self, label: str, found: str | None) -> bool:
        # A label with no version accepts any, since the title may lend one.
        is_right = found is not None and found.split()[: len(label.split())] == label.split()
        self.total += 1
        self.right += is_right
        self.wrong += found is not None and not is_right
        return is_right


def _sample_cell(kind: str, row: int, numbers: random.Random) -> str:
    return {
        "money": f"{numbers.randrange(40, 9000) * 1000:,}",
        "accounts": str(1_111_000_110 + row * 101_100_110),
        "percents": f"{numbers.uniform(-9, 20):.1f}%",
        "posts": f"{numbers.uniform(1, 40):.2f}",
        "counts": str(numbers.randrange(12, 900)),
        "words": "ראו נספח" if row % 3 == 0 else "",
    }[kind]


def load_cases() -> list[Case]:
    groups = yaml.safe_load(LABELLED_HEADERS.read_text(encoding="utf-8"))["groups"]
    numbers, cases = random.Random(0), []
    for group, tables in groups.items():
        for each in tables:
            headers, kinds, labels = map(list, zip(*each["columns"], strict=True))
            grid = [["פירוט", *headers]] + [
                [line, *(_sample_cell(kind, row, numbers) for kind in kinds)]
                for row, line in enumerate(_LINES)
            ]
            rows = [[Cell(text) for text in row] for row in grid]
            table = Table("t", None, None, None, len(rows), len(rows[0]), rows)
            table.captions = [each["title"]]
            cases.append(Case(group, Reading("labelled", [], [table]), headers, labels))
    return cases


def _in_words(role: str, amount_type: str | None, year: int | None, version: str | None) -> str:
    if role != "amount" or amount_type is None:
        return NOT_MONEY
    return f"{_SHORT_TYPES.get(amount_type, amount_type)} {year} {version or ''}".strip()


def _annotated(case: Case, consultant: Consultant | None) -> list[str | None]:
    def words(column: Column) -> str | None:
        if column.amount_type == "budgeted" and concepts(column.header) & _SET_ASIDE_IN_SQL:
            return NOT_MONEY
        found = _in_words(column.role, column.amount_type, column.year, column.version)
        return found if column.settled else None

    (scope,) = annotate_document(_MANIFEST, case.reading, consultant=consultant).table_scopes
    by_index = {column.index: words(column) for panel in scope.panels for column in panel.columns}
    return [by_index.get(index + 1) for index in range(len(case.labels))]


def _unchecked(case: Case, question: TableQuestion, store: AnswerStore) -> list[str | None]:
    def words(said: ColumnAnswer) -> str | None:
        found = _in_words(said.role, said.amount_type, said.year or YEAR, said.version)
        return None if said.is_unknown else found

    answer = store.answer_to(question)
    return list(map(words, answer.columns[1:])) if answer else [None] * len(case.labels)


def readings_of(
    cases: Sequence[Case], client: Client | None, folder: Path
) -> dict[str, list[list[str | None]]]:
    """Return what each way of annotating makes of each case's columns. None is left open."""
    found = {"rules": [_annotated(case, None) for case in cases]}
    if client:
        policy = Policy(model=client.model, asks_about_all=True)
        store, questions = AnswerStore(folder, client.model), []
        for case in cases:
            consultant = Consultant(folder, policy)
            _annotated(case, consultant)
            (question,) = consultant.record.unanswered.values()
            questions.append(question)
        client.ask([Request(PROMPT, q, q.form, partial(store.keep, q)) for q in questions])
        found["model alone"] = [
            _unchecked(*pair, store) for pair in zip(cases, questions, strict=True)
        ]
        found["rules + model"] = [_annotated(case, Consultant(folder, policy)) for case in cases]
    return found


def evaluate(
    cases: Sequence[Case], client: Client | None
) -> tuple[dict[tuple[str, str], Score], list[str]]:
    """Return the score of each annotator in each group and in all, and a line for each miss."""
    with tempfile.TemporaryDirectory() as folder:
        readings = readings_of(cases, client, Path(folder))
    scores: dict[tuple[str, str], Score] = {}
    misses = []
    for name, found in readings.items():
        overall = Score()
        for case, columns in zip(cases, found, strict=True):
            for header, label, column in zip(case.headers, case.labels, columns, strict=True):
                scores.setdefault((name, case.group), Score()).add(label, column)
                if not overall.add(label, column):
                    misses.append(f"{name}: {header}: {column or 'open'}, labelled {label}")
        scores[name, "all"] = overall
    return scores, misses


@click.command(help=__doc__)
@click.option("--misses", "lists_misses", is_flag=True, help="List every column that was missed.")
def main(lists_misses: bool) -> None:
    try:
        client = Client(named_model(), server_from_environment()) if named_model() else None
    except UserError as error:
        raise click.ClickException(str(error)) from error
    scores, misses = evaluate(load_cases(), client)
    if lists_misses:
        click.echo("\n".join(misses) + "\n")
    click.echo(f"{'':14} {'Headers':8} Columns  Right  Open  Wrong")
    for (name, group), score in scores.items():
        left_open = score.total - score.right - score.wrong
        click.echo(
            f"{name:14} {group:8} {score.total:7} {score.right:6} {left_open:5} {score.wrong:6}"
        )
    if client is None:
        click.echo(f"Set {MODEL_SETTING} to score a model too.")
        return
    click.echo(f"{client.model}: {client.usage}.")
    if client.usage.unanswered:
        causes = "; ".join(client.usage.failures)
        raise click.ClickException(f"{client.usage.unanswered} tables went unanswered: {causes}.")


if __name__ == "__main__":
    main()

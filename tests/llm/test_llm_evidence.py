"""What is asked, what is stored, and which answers the document bears out."""

import random

import pytest

from extract.annotate import annotate_document
from extract.annotate.llm.client import Client
from extract.annotate.llm.consult import Consultant
from extract.annotate.llm.evaluation import evaluate, load_cases
from extract.annotate.llm.questions import SAMPLE_ROWS, TableAnswer
from extract.annotate.llm.settings import Policy, Server
from extract.annotate.llm.store import AnswerStore
from extract.contracts.manifest import Manifest
from extract.contracts.normalized import Cell, Reading, Table
from extract.store.overrides import ColumnOverride
from munibudget import build as build_module
from munibudget.build import build
from tests.support.model_server import actual, budget, reader, says, serving

MANIFEST = Manifest(
    muni_id=1, source_filename="a", processed_at="", status="success", fiscal_year=2026
)
AUTO, ALWAYS = Policy(model="m"), Policy(model="m", asks_about_all=True)


def table(*headers, title="תקציב 2026", labels=None, name="t", seed=0):
    numbers = random.Random(seed)
    labels = labels or [f"שורה {'אבגדה'[i % 5]}{'זחטיכלמנ'[i // 5]}" for i in range(40)]
    grid = [["פירוט", *headers]] * any(headers) + [
        [label, *(f"{numbers.randrange(9, 900)},000" for _ in headers)] for label in labels
    ]
    rows = [[Cell(text) for text in row] for row in grid]
    return Table(name, None, None, None, len(rows), len(headers) + 1, rows, captions=[title])


def questions(folder, *tables, policy=AUTO, overrides=()):
    consultant = Consultant(folder, policy)
    annotate_document(MANIFEST, Reading("", [], list(tables)), None, overrides, consultant)
    return list(consultant.record.unanswered.values())


def annotated(folder, model, *tables, policy=AUTO):
    """The first table's panel, once the model has answered every question."""
    for question in questions(folder, *tables, policy=policy):
        answer = TableAnswer.model_validate(model(question.model_dump()))
        AnswerStore(folder, "m").keep(question, answer)
    consultant = Consultant(folder, policy) if model else None
    scoped = annotate_document(MANIFEST, Reading("", [], list(tables)), consultant=consultant)
    return scoped.table_scopes[0].panels[0]


def by_rules(*tables):
    return annotate_document(MANIFEST, Reading("", [], list(tables))).table_scopes[0].panels[0]


def facts(panel):
    return [column.model_dump(exclude={"disagreement"}) for column in panel.columns]


def test_a_question_holds_a_few_rows_and_is_shared_by_identical_headers(tmp_path):
    pages = [table("הקצאה", "מימוש", name=f"t{seed}", seed=seed) for seed in range(3)]
    (question,) = questions(tmp_path, *pages)
    assert (question.title, len(question.rows)) == ("תקציב 2026", SAMPLE_ROWS)
    assert question.key("m") == questions(tmp_path, pages[2])[0].key("m") != question.key("n")
    first, second = (questions(tmp_path, table("", "", seed=seed))[0] for seed in (1, 2))
    assert first.key("m") != second.key("m")


def test_auto_leaves_settled_and_corrected_tables_alone(tmp_path):
    assert questions(tmp_path, table("תקציב 2026")) == []
    assert len(questions(tmp_path, table("תקציב 2026"), policy=ALWAYS)) == 1
    fields = {"muni_id": 1, "document": "a", "set": "column", "table": "t", "column": "3"}
    corrected = [ColumnOverride.model_validate(fields | {"amount_type": "budgeted"})]
    assert questions(tmp_path, table("מימוש", "הקצאה"), overrides=corrected) == []
    grid = table("מימוש", "הקצאה")
    (question,) = questions(tmp_path, grid, policy=ALWAYS)
    answer = reader({1: actual(), 2: budget()})(question.model_dump())
    AnswerStore(tmp_path, "m").keep(question, TableAnswer.model_validate(answer))
    reading, consultant = Reading("", [], [grid]), Consultant(tmp_path, ALWAYS)
    scoped = annotate_document(MANIFEST, reading, None, corrected, consultant)
    assert [column.origin for column in scoped.table_scopes[0].columns] == ["rule", "rule", "user"]


@pytest.mark.parametrize("damage", ["{", '{"answer": {"columns": [], "year_axis": "row"}}'])
def test_a_damaged_answer_is_asked_again(tmp_path, damage):
    annotated(tmp_path, reader({}), table("הקצאה"))
    assert questions(tmp_path, table("הקצאה")) == []
    (path,) = tmp_path.glob("llm/m/*.json")
    assert "הקצאה" in path.read_text()
    path.write_text(damage)
    assert len(questions(tmp_path, table("הקצאה"))) == 1


def test_a_models_name_stays_inside_the_store(tmp_path):
    for name in ("..", "../../x", "/etc/x", "a" * 400):
        assert AnswerStore(tmp_path, name).path("table", "k").resolve().parents[1].name == "llm"


@pytest.mark.parametrize(
    ("headers", "readings", "cause"),
    [
        (("מימוש", "הקצאה"), {1: actual(2019), 2: budget()}, "does not print the year 2019"),
        (("מימוש 2024", "הקצאה 2026"), {1: budget(2026), 2: says()}, "names another year"),
        (("הקצאה 25", "מימוש"), {1: budget(2026), 2: actual()}, "names another year"),
        (("מימוש", "הקצאה"), {1: budget(), 2: budget()}, "two columns"),
        (("מימוש", "הקצאה"), {1: says(), 2: actual()}, "no budget column"),
        (("מימוש", "הקצאה"), {2: budget()}, "cannot say what the old one is"),
        (("מימוש", "הקצאה"), {1: says("label"), 2: budget()}, "holds numbers"),
        (("תקציב 2026", "רענון"), {2: budget(2026, "updated")}, "already settled as"),
        (("", ""), {1: says(), 2: budget()}, "no header tells"),
        (("תקציב 2026", "תקציב 2026"), {1: says(), 2: budget()}, "no header tells"),
    ],
)
def test_an_unsupported_answer_changes_nothing(tmp_path, headers, readings, cause):
    panel = annotated(tmp_path, reader(readings), table(*headers))
    assert facts(panel) == facts(by_rules(table(*headers)))
    assert cause in panel.columns[max(readings)].disagreement


@pytest.mark.parametrize("cells", ["", "serial"])
def test_an_amount_column_must_hold_amounts(tmp_path, cells):
    grid = table("הקצאה 2026", "מימוש 2024")
    for number, row in enumerate(grid.rows[1:], start=1):
        row[2].text = cells and str(number)
    panel = annotated(tmp_path, reader({1: budget(2026), 2: actual(2024)}), grid)
    assert panel.columns[1].origin == "rule"
    assert "holds no amounts" in panel.columns[2].disagreement


@pytest.mark.parametrize("doubt", [says("unknown"), budget(confidence="guess"), says("amount")])
def test_a_model_may_say_that_it_does_not_know(tmp_path, doubt):
    panel = annotated(tmp_path, reader({1: doubt, 2: doubt}), table("מימוש", "הקצאה"))
    assert panel.columns == by_rules(table("מימוש", "הקצאה")).columns


def test_a_model_cannot_rank_its_table_above_one_that_the_rules_settled(tmp_path):
    model = reader({"הקצאה": budget(version="updated")})
    assert annotated(tmp_path, model, table("הקצאה")).columns[1].version == "updated"
    beside = annotated(tmp_path, model, table("הקצאה"), table("תקציב 2026", name="u"))
    assert (beside.columns[1].origin, beside.columns[1].version) == ("model", None)


def test_years_run_down_the_rows_only_if_the_rows_name_them(tmp_path):
    dated = table("קרן", "ריבית", labels=[f"שנת {year}" for year in (2026, 2028, 2030)])
    model = reader({1: actual(), 2: actual()}, year_axis="row")
    assert by_rules(dated).year_axis == "column"
    assert [r.detected_year for r in annotated(tmp_path, model, dated).rows] == [2026, 2028, 2030]
    assert annotated(tmp_path, model, table("מימוש", "הקצאה")).year_axis == "column"


def test_no_answer_overturns_a_settled_column_or_invents_a_year(tmp_path):
    chance = random.Random(6)
    headers = ["תקציב 2026", "ביצוע 2024", "תקציב 2025", "הקצאה", "מימוש 2024", "רענון", "משרות"]
    lies = [says(), says("posts"), actual(), actual(2019), budget(), budget(2026, "updated")]
    lies += [budget(2025), budget(2031), says("label"), says("account")]
    accepted = 0
    for trial in range(150):
        grid = table(*chance.sample(headers, 3), labels=["ארנונה", "אגרות", "מים", "שמירה"])
        model = reader({i: chance.choice(lies) for i in range(4)}, chance.choice(["row", "none"]))
        panel = annotated(tmp_path / str(trial), model, grid, policy=ALWAYS)
        rules = by_rules(grid)
        for before, after in zip(facts(rules), facts(panel), strict=True):
            assert after == before or not before["settled"]
            assert after["year"] in (None, 2026) or str(after["year"]) in str(grid.rows[0])
            accepted += after["origin"] == "model"
        assert panel.year_axis == "column"
    assert accepted > 10


def test_the_evaluation_tells_a_good_model_from_a_bad_one(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    cases = load_cases()
    types = {"actual": "actual_current_prices", "actual_adjusted": "actual_adjusted_prices"}
    known = {}
    for case in cases:
        for header, label in zip(case.headers, case.labels, strict=True):
            kind, year, version = [*label.split(), None, None][:3]
            money = says("amount", types.get(kind, kind), year and int(year), version)
            known[header] = says() if kind == "-" else money
    with serving(reader(known)) as server:
        good, _ = evaluate(cases, Client("m", Server(server.url)))
        server.model = reader(dict.fromkeys(range(9), budget(2026)))
        bad, _ = evaluate(cases, Client("m", Server(server.url)))
    assert good["model alone", "all"].right == good["model alone", "all"].total
    assert good["rules + model", "unusual"].right >= 0.9 * good["rules + model", "unusual"].total
    assert good["rules + model", "all"].wrong <= good["rules", "all"].wrong
    assert bad["model alone", "all"].wrong > bad["model alone", "all"].total / 2
    assert bad["rules + model", "all"].wrong < bad["model alone", "all"].wrong / 5


def test_off_and_no_model_send_nothing_and_use_the_rules_alone(tmp_path, monkeypatch):
    """dbt is left out here: test_llm_builds.py runs it."""
    monkeypatch.setattr(build_module, "update_dataset", lambda *_: [])
    monkeypatch.setattr("munibudget.dataset.dbt_runner.Dbt.start", lambda _: None)
    source = tmp_path / "4000_haifa" / "2026" / "a.csv"
    source.parent.mkdir(parents=True)
    rows = table("מימוש", "הקצאה").rows
    source.write_text("\n".join(";".join(cell.text for cell in row) for row in rows))
    scope = tmp_path / "processed" / "4000" / "a" / "scoped.json"
    with serving(reader({1: actual(), 2: budget()})) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        steps = [("", "always", 0, False), ("m", "off", 0, False), ("m", "auto", 1, True)]
        for name, when, calls, is_used in [*steps, ("m", "off", 1, False)]:
            monkeypatch.setenv("MUNIBUDGET_LLM_MODEL", name)
            build(tmp_path, llm=when)
            assert len(server.requests) == calls
            assert ('"origin": "model"' in scope.read_text()) == is_used

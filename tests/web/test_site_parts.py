"""The parts of the site that need no dataset."""

import csv
import io
import json
import re
from string import Formatter

import pytest
import yaml
from PIL import Image

from extract.errors import UserError
from extract.store.data_dir import DataDir
from extract.store.project_files import PROJECT_ROOT
from munibudget.web import charts, doubts
from munibudget.web.boundaries import read_boundaries
from munibudget.web.language import Language, messages
from munibudget.web.originals import page_picture, stored_file
from munibudget.web.records.sources import Doubt
from munibudget.web.rendering import WEB_DIR
from munibudget.web.spelling import Lexicon
from munibudget.web.treemap import Tile, lay_out
from tests.support.web_site import feature


def test_every_message_is_in_both_languages_with_the_same_blanks():
    for key, texts in messages().items():
        assert set(texts) == {"he", "en"}, key
        hebrew, english = (
            {part[1] for part in Formatter().parse(t)} - {None} for t in texts.values()
        )
        assert hebrew == english, key


def test_every_message_that_the_code_names_exists():
    sources = [*WEB_DIR.rglob("*.py"), *WEB_DIR.rglob("*.html")]
    named = re.compile(
        r"""(?:say\(|not_found\(|["'](?=error\.(?!html)))["']?(\w+\.\w+)["'](?! ~)"""
    )
    keys = {key for path in sources for key in named.findall(path.read_text(encoding="utf-8"))}
    assert len(keys) > 50 and keys - set(messages()) == set()


def vocabulary(mart, column):
    files = (PROJECT_ROOT / "dbt_project" / "models" / "marts").glob("*.yml")
    models = (model for path in files for model in yaml.safe_load(path.read_bytes())["models"])
    (tests,) = (model["data_tests"] for model in models if model["name"] == mart)
    (closed,) = (test["closed_vocabularies"] for test in tests if "closed_vocabularies" in test)
    return closed["arguments"]["vocabularies"][column]


def test_every_kind_of_finding_has_a_readers_sentence_in_each_language():
    kinds = vocabulary("budget_finding", "kind")
    assert {key for key in messages() if key.startswith("finding.")} == {
        f"finding.{k}" for k in kinds
    }
    for kind in kinds:
        hebrew, english = (messages()[f"finding.{kind}"][code] for code in ("he", "en"))
        assert re.fullmatch(r"[^A-Za-z]+\.", hebrew) and re.fullmatch(r"[A-Z][^א-ת]+\.", english), (
            kind
        )


def test_every_kind_of_evidence_has_a_readers_sentence():
    with (PROJECT_ROOT / "seeds" / "claim_signs.csv").open(encoding="utf-8") as file:
        worded = {f"evidence.{sign['concept']}" for sign in csv.DictReader(file)}
    assert {key for key in messages() if key.startswith("evidence.")} == worded


@pytest.mark.parametrize(
    ("known", "said"),
    [
        (
            {"kind": "doubtful_version", "evidence_kind": "draft", "quote": "<b>טיוטה"},
            "It speaks of a draft. The wording: “&lt;b&gt;טיוטה”.",
        ),
        (
            {"kind": "doubtful_whole", "evidence_kind": "sides_apart"}
            | {"computed_amount": 70, "stated_amount": 100},
            "Income and expense are far apart. Income is ₪70 and expense ₪100, a gap of ₪30.",
        ),
        (
            {"kind": "doubtful_year", "evidence_kind": "later_table", "quote": "2027"},
            "The table is of 2027, and prints this year only for comparison.",
        ),
        ({"kind": "missing_side", "category": "income"}, "Income."),
    ],
)
def test_a_doubt_is_worded_from_its_evidence_and_figures(known, said):
    doubt = Doubt.model_construct(**dict.fromkeys(Doubt.model_fields) | known)
    assert re.sub("[\u2066-\u2069]", "", doubts.details(Language("en"), doubt)) == said


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("חנוך", "שכר חינוך"),
        ("ספרייה", "ספריה עירונית"),
        ("חינוך", "משרד החינוך"),
        ("הרווחה", "רוחה"),
        ("מתנס", 'מתנ"ס'),
        ("ביה״ס", "ביה''ס"),
        ("חִנּוּךְ", "חינוך"),
        ("ילדים גני", "גני-ילדים"),
        ("הסעה", "הסעות תלמידים"),
        ("תלמ", "הסעות תלמידים"),
        ("ארנונא", "ארנונה"),
        ("תחזוקה", "\u200fתחזוקה"),
        ("פסיכולגוי", "שירות פסיכולוגי"),
    ],
)
def test_spelling_is_forgiven(typed, printed):
    assert Lexicon(["מים וביוב", printed, "תאורת רחובות"]).find_all(typed) == [1]


def test_the_exact_word_comes_first_and_a_word_keeps_its_own_first_letter():
    assert Lexicon(["שכרות", "שכר"]).find_all("שכר") == [1, 0]
    assert Lexicon(["חשב", "מחשב"]).find_all("מחשב") == [1]


def test_figures_are_written_for_each_language():
    hebrew, english = Language("he"), Language("en")
    assert english.round_shekels(1_923_030_000) == "₪1.92 billion"
    assert english.round_shekels(999_960_000) == "₪1.00 billion"
    assert hebrew.round_shekels(41_626_000) == "41.6 מיליון\xa0₪"
    assert english.shekels(-1500) == "\u200e−₪1,500"
    assert [english.number(value) for value in (None, 0, -0.2, 2.5)] == ["–", "0", "0", "3"]


def test_tiles_have_areas_in_proportion_and_offsets_have_none():
    tiles = lay_out(
        [Tile(str(amount), amount, None) for amount in (10, -40, 60, 0, 30)], 100, "rest"
    )
    sizes = [re.findall(r"--d[xy]:([\d.]+)", place) for _, place in tiles]
    areas = [float(width) * float(height) / 100 for width, height in sizes]
    assert areas == pytest.approx([60, 30, 10], abs=0.01)
    assert lay_out([Tile("offset", -5, None)], 0, "rest") == []


@pytest.mark.parametrize("draw", [charts.lines, charts.columns])
@pytest.mark.parametrize("values", [(5.0, -3.0), (0.0, 0.0), (1e-9, 1e15)])
def test_a_chart_keeps_labels_as_text(draw, values):
    label = "<script>\x00&{x}"
    marks = {year: charts.Mark(value, label) for year, value in enumerate(values)}
    drawn = draw(label, [marks], Language("en").short)
    assert "<script" not in drawn and "&lt;script" in drawn


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("not json", "not a GeoJSON"),
        ("[]", "not a GeoJSON"),
        ('{"features": [{"properties": {"name": "x"}, "geometry": null}]}', "names its authority"),
        (json.dumps({"features": [feature(26, 200_000, 600_000)]}), "WGS 84"),
        (json.dumps({"features": [feature(26, float("nan"), 31)]}), "WGS 84"),
    ],
)
def test_a_bad_boundaries_file_is_explained(tmp_path, content, complaint):
    (tmp_path / "areas.json").write_text(content)
    with pytest.raises(UserError, match=f"areas.json.*{complaint}"):
        read_boundaries(tmp_path / "areas.json")


def test_only_a_file_stored_under_raw_is_served(tmp_path):
    data = DataDir.at(tmp_path)
    data.raw.mkdir()
    for path in (data.raw / "kept.pdf", tmp_path / "private.txt"):
        path.write_text("x")
    (data.raw / "link.pdf").symlink_to(tmp_path / "private.txt")
    assert stored_file(data, "raw/kept.pdf") == data.raw / "kept.pdf"
    for other in ("raw/link.pdf", "raw/../private.txt", "raw/gone.pdf", "raw", None):
        assert stored_file(data, other) is None


def test_each_page_of_a_scanned_image_is_shown(tmp_path):
    black, white = (Image.new("L", (30, 40), shade) for shade in (0, 255))
    black.save(tmp_path / "scan.tif", save_all=True, append_images=[white])
    pictures = [page_picture(tmp_path / "scan.tif", page) for page in (1, 2, 3)]
    shades = [Image.open(io.BytesIO(each.jpeg)).getpixel((5, 5))[0] for each in pictures[:2]]
    assert shades == [0, 255] and pictures[2] is None

"""The whole way, by the commands: every shape of site is crawled, built, and crawled again."""

import json
from dataclasses import dataclass, field
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner

from generator import write_plain_ledger
from generator.reference import authorities
from munibudget.cli import main
from munibudget.dataset.connection import open_dataset
from tests.support.loopback import ARAD, LAST, NOW, Reply, Site
from tests.support.site_shapes import SHAPES

NEW_AUTHORITY = 9876
BUDGETS = """
select fiscal_year, status, verification, source_url, income_total, expense_total
from budget where muni_id = ?
"""


@dataclass
class Story:
    folder: object
    muni_ids: dict
    shapes: dict = field(default_factory=dict)
    sites: dict = field(default_factory=dict)
    totals: dict = field(default_factory=dict)

    def run(self, *arguments):
        result = CliRunner().invoke(main, [*arguments, "--data-dir", str(self.folder / "data")])
        assert result.exit_code == 0, (result.output, result.exception)
        return result.output

    def scrape(self):
        return self.run("scrape", "--delay=0", *(f"--muni={n}" for n in self.muni_ids.values()))

    def query(self, sql, *values):
        with open_dataset(self.folder / "data") as dataset:
            return dataset.execute(sql, values).fetchall()

    def budgets(self):
        return {
            name: {year: tuple(rest) for year, *rest in self.query(BUDGETS, muni_id)}
            for name, muni_id in self.muni_ids.items()
        }

    def add_site(self, name):
        def file(year):
            document = write_plain_ledger(self.folder / "made", self.muni_ids[name], year, 40)
            self.totals[name, year] = document.totals["income"], document.totals["expense"]
            return document.paths[0].read_bytes()

        self.shapes[name] = SHAPES[name](file)
        self.sites[name] = Site(self.shapes[name].routes)

    def address(self, name, year):
        return urljoin(self.sites[name].url, self.shapes[name].found[year])


@pytest.fixture(scope="module")
def story(tmp_path_factory, only_loopback):
    story = Story(tmp_path_factory.mktemp("story"), dict(zip(SHAPES, authorities(), strict=False)))
    story.muni_ids["empty_budget_page"] = NEW_AUTHORITY
    for name in SHAPES:
        story.add_site(name)
    data = story.folder / "data"
    data.mkdir()
    lines = [f"{story.muni_ids[name]},{site.url}" for name, site in story.sites.items()]
    (data / "sites.csv").write_text("\n".join(["muni_id,site", *lines]))
    row = {"LocalAuthorityCode": NEW_AUTHORITY, "LocalAuthorityName": "עיר חדשה"}
    listed = json.dumps({"success": True, "result": {"records": [row], "total": 1}}).encode()
    services = Site({"/datastore_search?*": listed, **story.shapes["shared_on_drive"].drive})
    servers = [services, *story.sites.values()]

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUNIBUDGET_CKAN_URL", services.url)
        patch.setenv("MUNIBUDGET_DRIVE_URL", services.url)
        story.run("authorities", "--refresh")
        story.output, story.scraped = story.scrape(), story.budgets()
        story.report = json.loads((data / "crawl_report.json").read_text())["authorities"]
        own = write_plain_ledger(story.folder / "made", ARAD, NOW, 40).paths[0]
        (data / f"{NEW_AUTHORITY}_new" / str(NOW)).mkdir(parents=True)
        own.rename(data / f"{NEW_AUTHORITY}_new" / str(NOW) / own.name)
        story.run("build")
        story.built = story.budgets()

        for server in servers:
            server.hits.clear()
        story.second_output = story.scrape()
        story.second_downloads = {
            (name, path)
            for name, site in {**story.sites, "drive": services}.items()
            for path in site.downloads()
            if path != "/robots.txt"
        }

        for server in servers:
            server.routes = {"*": Reply(status=403)}
        story.scrape()
        story.last_build, story.after_blocking = story.run("build"), story.budgets()
    yield story
    for server in servers:
        server.close()


@pytest.mark.parametrize("name", SHAPES)
def test_the_report_gives_each_site_its_outcome(story, name):
    (entry,) = (each for each in story.report if each["muni_id"] == story.muni_ids[name])
    shape = story.shapes[name]
    assert (entry["outcome"], entry["years_found"], entry["years_not_found"]) == (
        *(shape.outcome, sorted(shape.found), shape.not_found),
    ), entry["problems"]
    assert entry["reason"] in story.output and (entry["reason"] or shape.outcome == "read")


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "empty_budget_page"])
def test_what_was_found_is_pending_and_then_reconciled_with_its_address(story, name):
    shape, scraped, built = story.shapes[name], story.scraped[name], story.built[name]
    assert set(scraped) == set(built) == {*shape.found, *shape.not_found}
    for year in shape.found:
        address = story.address(name, year)
        assert scraped[year] == ("pending", None, address, None, None)
        assert built[year] == (
            "processed_success",
            "reconciled",
            address,
            *story.totals[name, year],
        )
    for year in shape.not_found:
        assert built[year][:2] == ("not_found", None)
        assert built[year][2].startswith(story.sites[name].url)


def test_other_documents_are_told_apart_and_those_that_are_no_budget_are_not_fetched(story):
    files = {file["url"].rpartition("/")[2]: file for file in story.report[0]["files"]}
    assert {name: (file["kind"], file["fiscal_year"]) for name, file in files.items()} == {
        "a.xlsx": ("regular", LAST - 1),
        "b.xlsx": ("regular", LAST),
        "q.csv": ("execution", NOW),
        "t.csv": ("development", NOW),
    }
    assert files["b.xlsx"]["link_text"] == f"תקציב {LAST}"
    assert story.report[0]["problems"] == []


def test_a_users_own_file_takes_the_place_of_not_found(story):
    assert story.scraped["empty_budget_page"][NOW][0] == "not_found"
    assert story.built["empty_budget_page"][NOW][1:3] == ("reconciled", None)
    # The refreshed authority is known, though its size is not.
    sql = "select evidence_kind from budget_finding where muni_id = ? and severity = 'warning'"
    assert story.query(sql, NEW_AUTHORITY) == [("unit_assumed",)]


def test_a_second_scrape_downloads_nothing(story):
    assert "New files: 0." in story.second_output
    # What failed the first time is asked for again.
    assert story.second_downloads == {
        ("block_page_with_status_200", "/"),
        ("oversized_download", "/b.pdf"),
    }


def test_a_later_blocked_crawl_changes_no_budget(story):
    assert story.after_blocking == story.built
    assert "Nothing changed" in story.last_build


def test_no_remote_name_is_in_a_local_path(story):
    assert not list(story.folder.parent.rglob("*escape*"))
    manifest = json.loads((story.folder / "data" / "level1_manifest.json").read_text())
    assert "../../../escape.xlsx" in {record["remote_name"] for record in manifest}


def test_a_refreshed_authority_is_known_and_the_samples_stay_out(story):
    known = story.query("select name_he, is_placeholder from muni where muni_id = ?", NEW_AUTHORITY)
    assert known == [("עיר חדשה", False)]
    assert story.query("select count(*) from muni") == [(260,)]
    assert story.query("select count(*) from budget where is_sample") == [(0,)]
    assert f"{story.sites['arabic'].url}/" in story.run("authorities")

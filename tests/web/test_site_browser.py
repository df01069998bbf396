"""Journeys in headless Chromium."""

import os
import re
import shutil
from itertools import cycle

import pypdfium2 as pdfium
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.web_site import (
    DIMONA,
    GIVATAYIM,
    HOSTILE,
    KARMIEL,
    MISREAD,
    PEERS,
    RAMAT_GAN,
    YEAR,
    population,
)

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PHONE = {"width": 360, "height": 720}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, site_url):
    """A page that fails its test on any error in the console, or any request to another site."""
    with browser.new_context(base_url=site_url) as context:
        page, errors, requests = context.new_page(), [], []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        yield page
    assert errors == []
    assert all(url.startswith(f"{site_url}/") for url in requests)


def digits(text):
    return int(re.sub(r"[^\d-]", "", text.replace("−", "-")))


@pytest.mark.parametrize(
    ("language", "typed"), [("he", "דימ"), pytest.param("en", "dimo", marks=pytest.mark.stress)]
)
def test_a_few_clicks_lead_from_the_question_to_the_cell(page, client, truth, language, typed):
    sums = {muni_id: truth[muni_id, YEAR].chapter_sums["81"] for muni_id in PEERS}
    towns = {muni_id: client.get(f"/api/authorities/{muni_id}").json() for muni_id in PEERS}
    least = min(PEERS, key=lambda muni_id: sums[muni_id] / population(client, muni_id))

    page.goto(f"/{language}/")
    page.click("#own-authority")
    page.keyboard.type(typed)
    page.locator(".question a[role=option]").first.click()
    page.locator(".sources a").last.click()
    expect(page.locator(".answer a").first).to_have_text(towns[least][f"name_{language}"])
    page.locator(".answer a").first.click()
    expect(page.locator(".stats")).to_contain_text(f"{sums[least]:,}")
    amounts = page.locator(".lines td.number").all_inner_texts()
    assert sum(map(digits, amounts)) == sums[least]
    page.locator(".lines th a").first.click()

    expect(page.locator(".outlined").first).to_be_in_viewport()
    printed = digits(page.inner_text("td.outlined"))
    assert printed * (1000 if least == KARMIEL else 1) == digits(amounts[0])


def test_the_outline_on_a_page_surrounds_the_printed_figure(page, truth):
    page.set_viewport_size(PHONE)
    page.goto(f"/he/authority/{DIMONA}/{YEAR}/81")
    amount = page.locator(".lines td.number").first.inner_text()
    page.locator(".lines th a").first.click()
    outline, picture = page.locator(".paper .outlined"), page.locator(".paper img")
    expect(outline).to_be_in_viewport(ratio=0.9)
    page.wait_for_load_state()
    assert picture.evaluate("image => image.naturalWidth") > 1000

    inner, outer = outline.bounding_box(), picture.bounding_box()
    number = int(picture.get_attribute("src").rpartition("/")[2].removesuffix(".jpg"))
    sheet = pdfium.PdfDocument(truth[DIMONA, YEAR].paths[0])[number - 1]
    scale = sheet.get_width() / outer["width"]
    left = (inner["x"] - outer["x"]) * scale
    top = sheet.get_height() - (inner["y"] - outer["y"]) * scale
    box = (left, top - inner["height"] * scale, left + inner["width"] * scale, top)
    assert sheet.get_textpage().get_text_bounded(*box).strip() == amount


def test_the_keyboard_alone_reaches_an_authority_and_skips_the_menu(page):
    page.goto("/en/")
    while not page.evaluate("document.activeElement.matches('input')"):
        page.keyboard.press("Tab")
    page.keyboard.type("karm")
    expect(page.locator(".find [role=option]").first).to_contain_text("Karmi'el")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Karmi'el")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()


def test_the_treemap_drills_down_to_a_source_and_labels_run_nothing(page):
    page.goto(f"/he/authority/{HOSTILE}/{YEAR}")
    for _ in range(5):
        if "/source/" not in page.url:
            with page.expect_navigation():
                page.locator(".treemap a").first.click()
    expect(page.locator("td.outlined")).to_have_text("25000000")
    assert "זדוני" in page.title()


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size(PHONE)
    views = (
        "",
        f"authority/{MISREAD}",
        f"authority/{MISREAD}/{YEAR}",
        f"compare/{DIMONA}/{MISREAD}",
        f"authority/{DIMONA}/{YEAR}/81",
        "category",
        "search?q=שכר",
    )
    for address in map("/{}/{}".format, cycle(("he", "en")), views):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address


def test_a_finger_reaches_a_small_neighbour_on_the_map_without_scripts(browser, site_url):
    phone = {"viewport": PHONE, "has_touch": True, "java_script_enabled": False}
    with browser.new_context(base_url=site_url, **phone) as context:
        page = context.new_page()
        page.goto("/en/category")
        page.tap(f".map a[href*='near={RAMAT_GAN}#']")  # A miss, by a neighbour.
        target = page.locator(".map a", has=page.locator("text", has_text="Giv'atayim"))
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 36
        target.tap()
        expect(page.locator(".trail")).to_have_text("Giv'atayim")


def test_the_keyboard_zooms_the_map_and_opens_a_name(page):
    page.goto("/en/")
    page.focus(".zoom select")
    page.keyboard.type("Giv'atayim")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(f"near={GIVATAYIM}"))
    page.locator(".moves a").last.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Giv'atayim")

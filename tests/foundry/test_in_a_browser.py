"""A pasted macro in Chromium, where the dialog's events, focus and layout are real."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import HORDE, write

HERE = Path(__file__).parent
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("WARCODEX_BROWSER", found)
        )
        yield browser
        browser.close()


@pytest.fixture
def run(browser):
    page = browser.new_page(viewport={"width": 800, "height": 900})
    page.goto((HERE / "page.html").as_uri())
    page.add_script_tag(path=HERE / "page.js")

    def run(script):
        page.evaluate("script => run(script)", script.read_text(encoding="utf-8"))
        return page

    yield run
    page.close()


def test_later_fields_follow_earlier_ones_and_the_keyboard_keeps_its_place(run, built):
    rules = """
        id: levy
        procedures:
          send:
            inputs:
              size: {type: int, min: 1, max: 9, default: 2}
              sent: {type: int, min: 0, max: size, default: size}
              rank: {from: 1 to sent}
            steps:
              left: size - sent + 10 * rank
    """
    page = run(built(write("levy.yaml", rules)).imports / "levy" / "macro-send.txt")
    page.fill("[name=size]", "7")
    page.keyboard.press("Tab")
    expect(page.locator("[name=sent]")).to_have_value("7")
    expect(page.locator("[name=sent]")).to_be_focused()
    page.fill("[name=sent]", "4")
    page.keyboard.press("Tab")
    expect(page.locator("[name=rank] option")).to_have_text(["1", "2", "3", "4"])
    expect(page.locator("[name=rank]")).to_be_focused()
    page.select_option("[name=rank]", "3")
    page.click("button")
    expect(page.locator("[data-part=value]")).to_have_text("33")


def test_forty_tests_and_a_long_word_fit_the_chat_log(run, built):
    host = HORDE.replace("members: 100", "members: 1000").replace("Horde of Berserkers", "W" * 45)
    page = run(built(write("host.yaml", host)).imports / "war5e" / "macro-strike.txt")
    page.fill("[name=damage]", "2000")
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_have_count(2)
    expect(page.locator("[data-part=note]")).to_have_count(40)
    assert page.locator("article").first.bounding_box()["height"] < 400
    widths = "all => all.map(it => it.scrollWidth - it.clientWidth)"
    assert page.locator("article, #dialog").evaluate_all(widths) == [0, 0, 0]

"""The studio as one file, opened from disk with no network."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from support import ROOT
from warcodex import api

# Python takes a while to start in a browser.
WAIT = 90_000


def test_it_keeps_a_campaign_and_builds_the_bytes_of_the_command_line(browser):
    subprocess.run([sys.executable, ROOT / "scripts/studio_file.py", "studio.html"], check=True)
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(WAIT)
        page = context.new_page()
        page.goto(Path("studio.html").absolute().as_uri())

        def downloaded(button):
            with page.expect_download() as download:
                page.get_by_role("button", name=button).last.click()
            return download.value.path().read_bytes()

        def opened(button):
            with context.expect_page() as tab:
                page.get_by_role("button", name=button).first.click()
            tab.value.wait_for_url(lambda url: url != "about:blank")
            return tab.value

        page.get_by_role("button", name="Try Horde of Berserkers").click()
        expect(page.locator("#unsaved")).to_be_visible(timeout=WAIT)
        page.locator(".sheet iframe:only-child").wait_for()
        page.get_by_role("link", name="To the table").click()
        module, screen = downloaded("Download the module"), downloaded("Download it")
        script = downloaded("Mod script")
        sheet = opened("Sheet").locator("iframe").get_attribute("srcdoc")
        gm_screen = opened("Open the GM screen")
        expect(gm_screen.locator("body")).to_contain_text("Credits and stamps", timeout=WAIT)
        assert gm_screen.evaluate("(localStorage.tried = 'yes')") == "yes"
        with ZipFile(BytesIO(downloaded("Save as a zip"))) as saved:
            saved.extractall("campaign")
        expect(page.locator("#unsaved")).to_be_hidden()

        page.goto(f"{page.url.partition('#')[0]}#/file/horde-of-berserkers.yaml")
        Image.new("RGB", (3000, 2000), "red").save("photograph.jpg")
        page.locator("[name=picture]").set_input_files("photograph.jpg")
        expect(page.locator("#toast")).to_contain_text("on its sheet", timeout=WAIT)
        page.reload()
        preview = page.frame_locator(".sheet iframe:only-child")
        expect(preview.locator("[data-picture]")).to_be_visible(timeout=WAIT)
        expect(page.locator("#unsaved")).to_be_visible()

        page.goto(f"{page.url.partition('#')[0]}#/try/war5e/morale_test")
        expect(page.locator("#tried")).to_contain_text("55.0%", timeout=WAIT)

    api.build("campaign")
    assert module == next(Path("output/foundry").glob("*.zip")).read_bytes()
    assert screen == Path("output/screen.html").read_bytes()
    assert script == Path("output/roll20/mod.js").read_bytes()
    assert sheet == Path("output/print/horde-of-berserkers.html").read_text("utf-8")

"""Remakes the manual's pictures in docs/pictures, by using the product as the manual says to.

Run it with the Python that `tests/run.py` set up, which has Playwright. Look at each picture before
you commit it.
"""

import os
import re
import shutil
from contextlib import chdir
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from warcodex import api
from warcodex.cli import main as warcodex
from warcodex.studio.server import Studio

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
WIDTH = 1200
TABLE_TOP, GAP = "#d9d4cc", 16
# A printed page fits its text once its font has loaded.
LAID_OUT = "() => globalThis.laidOut ?? document.fonts.ready"
# The same dice on every run, so that a picture changes only when the product does.
SEEDED_DICE = (
    "{ let seed = 2024; Math.random = () => (seed = seed * 16807 % 2147483647) / 2147483647; }"
)


def keep(name: str, picture: Image.Image) -> None:
    small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    small.save(PICTURES / f"{name}.png", optimize=True)
    print(f"{name}.png")


def picture_of(part: Locator) -> Image.Image:
    return Image.open(BytesIO(part.screenshot()))


def top_of(page: Page, height: int) -> Image.Image:
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return Image.open(BytesIO(page.screenshot(style="#toast { display: none }")))


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def visit(page: Page, file: str) -> None:
    page.goto(Path(file).resolve().as_uri())
    page.evaluate(LAID_OUT)


def first_battle(page: Page) -> None:
    """The steps of docs/first-battle.md."""
    studio = Studio(Path("my-campaign"), port=0)
    Thread(target=studio.serve, daemon=True).start()
    page.goto(studio.address)
    page.get_by_role("link", name="Raise an army").click()
    page.get_by_label("Creature").fill("gnoll")
    page.get_by_label("How many").fill("80")
    expect(page.locator("#understood tr", has_text="Members")).to_contain_text("80")
    keep("raise-an-army", top_of(page, 620))

    press(page, "Keep it")
    page.locator("#f-name").fill("Red Fang Raiders")
    sheet = page.frame_locator(".sheet iframe:only-child").locator("body")
    expect(sheet).to_contain_text("Red Fang Raiders")
    sheet.evaluate(LAID_OUT)
    keep("studio", top_of(page, 720))

    page.get_by_role("link", name="Battles").click()
    page.get_by_label("Kind of battle").select_option("war5e war")
    page.get_by_label("Name").fill("The Ford")
    press(page, "Plan it")
    page.locator("#f-a").select_option("gnoll")
    page.locator("#f-b").select_option("town-guard")
    page.locator("#f-b_terrain").select_option("fortified")
    expect(page.locator("#forecast")).to_contain_text("Who wins")
    press(page, "Make it a fair fight")
    expect(page.locator("#toast")).to_contain_text("is now")
    chance = re.findall(r"[\d.]+%", page.locator("#toast").inner_text())[0]
    expect(page.locator("#forecast .panel")).to_contain_text(chance)
    keep("plan-a-battle", top_of(page, 700))

    with page.context.expect_page() as tab:
        press(page, "Play it")
    press(tab.value, "Fight a clash")
    keep("first-clash", top_of(tab.value, 560))

    page.get_by_role("link", name="To the table").click()
    expect(page.locator("h1")).to_contain_text("Take it to the table")
    keep("to-the-table", top_of(page, 720))
    studio.stop()


def printed_kit(page: Page) -> None:
    """The Horde's sheet, with four cards and its standee beside it."""
    api.build("horde-of-berserkers", targets=["print"])
    visit(page, "output/print/horde-of-berserkers.html")
    sheet = picture_of(page.locator("[data-page]").first)
    visit(page, "output/print/cards.html")
    cards = [picture_of(card) for card in page.locator("[data-page]:visible").all()[:4]]
    visit(page, "output/print/tokens/war5e.html")
    pieces = [picture_of(it) for it in page.locator(".pieces:visible").first.locator("> *").all()]

    across, down, left = cards[0].width + GAP, cards[0].height + GAP, sheet.width + 2 * GAP
    kit = Image.new("RGB", (left + 2 * across, sheet.height + 2 * GAP), TABLE_TOP)
    kit.paste(sheet, (GAP, GAP))
    for place, card in enumerate(cards):
        kit.paste(card, (left + place % 2 * across, GAP + place // 2 * down))
    for piece in pieces:
        kit.paste(piece, (left, GAP + 2 * down))
        left += piece.width + GAP
    keep("printed-kit", kit)


def siege_on_the_screen(page: Page) -> None:
    api.build("the-siege", targets=["print"])
    visit(page, "output/screen.html")
    press(page, "The Siege")
    press(page, "Fight a minute")
    keep("screen", top_of(page, 940))
    with page.context.expect_page() as window:
        press(page, "Players' view")
    expect(window.value.locator("body")).to_contain_text("Orc Host")
    keep("players-view", top_of(window.value, 675))


def forecast(page: Page) -> None:
    """The chart of docs/encounters.md."""
    battle = "war5e war a=horde-of-berserkers b=town-guard b_terrain=soft --vary b.members=40..140"
    CliRunner().invoke(warcodex, f"forecast {battle} --page war.html", catch_exceptions=False)
    visit(page, "war.html")
    page.add_style_tag(content="[data-varied] { padding: 1rem }")
    keep("forecast", picture_of(page.locator("[data-varied]")))


def main() -> None:
    expect.set_options(timeout=60_000)
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    with TemporaryDirectory() as folder, chdir(folder), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("WARCODEX_BROWSER", installed)
        )
        for scene in (printed_kit, siege_on_the_screen, forecast, first_battle):
            with browser.new_context(viewport={"width": WIDTH, "height": 900}) as context:
                context.add_init_script(SEEDED_DICE)
                scene(context.new_page())


if __name__ == "__main__":
    main()

"""The page to copy from, and the manual's table."""

import runpy
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from support import files_of, load, write


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_button_copies_the_macro_from_a_file(browser, horde, has_clipboard):
    page = browser.new_page()
    page.goto((horde.folder / "roll20/index.html").as_uri())
    if not has_clipboard:
        page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    name = "horde-of-berserkers-" + ("threat" if has_clipboard else "volley")
    button = page.locator(f'[data-macro="{name}"] [data-copy="pre"]')
    button.click()
    expect(button).to_have_text("Copied")
    page.set_content("<textarea></textarea>")
    page.locator("textarea").press("ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value(horde.text(name))


def test_a_token_is_its_units_picture_on_a_square_or_else_its_emblem(browser):
    Image.new("RGB", (20, 10), "red").save("ada.png")
    write("warcodex.yaml", "")
    band = "{given: {picture: {type: text, default: ''}}, state: {hp: 3}, token: {bar: hp}}"
    write("game.yaml", f"id: game\nunits: {{band: {band}}}")
    write("ada.yaml", "{system: game, picture: ada.png}")
    write("bo.yaml", "{system: game}")
    Path("page.html").write_bytes(files_of("roll20", load())["roll20/index.html"])
    page = browser.new_page()
    page.goto(Path("page.html").resolve().as_uri())
    tokens = []
    for id in ("ada", "bo"):
        with page.expect_download() as saving:
            page.click(f"#{id} a")
        tokens.append(Image.open(saving.value.path()).copy())
    assert tokens[0].getbbox() == (0, 70, 280, 210)
    assert tokens[0].getpixel((140, 140)) == pytest.approx((255, 0, 0, 255), abs=3)
    left, top, right, bottom = tokens[1].getbbox()
    assert 280 >= bottom - top > right - left > 200


def test_the_table_of_hosts_is_current():
    script = runpy.run_path(str(Path(__file__).with_name("host_table.py")))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["current_page"](), "Run `python tests/roll20/host_table.py`."


def test_a_long_macro_gets_a_warning(rules):
    sums = " + ".join(f"max(bonus, {n}) * min(bonus, {n + 50})" for n in range(1, 43))
    game = rules(f"""
        procedures:
          test:
            inputs: {{bonus: {{type: int, min: 0, max: 200, label: {"Long " * 20}bonus}}}}
            steps:
              total: {sums}
        """)
    assert len(game.text("game-test")) > 10_000
    assert b"This one is long" in game.files["roll20/index.html"]
    short = rules("procedures: {test: {steps: {total: d6}}}")
    assert b"This one is long" not in short.files["roll20/index.html"]

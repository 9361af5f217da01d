from functools import cache
from pathlib import Path

import pytest

from support import HORDE, load, write
from targets.screen.playing_in_v8 import SOURCES, open_screen
from warcodex.targets import screen

UNFOLD = """(all) => all.map((it) => {
  if (it.closest("details")) it.closest("details").open = true;
  return it.type;
})"""


@pytest.fixture
def built():
    """Builds the GM screen into the test's folder, and gives the campaign."""

    def built(*sources):
        campaign = load(*map(str, sources))
        Path("screen.html").write_bytes(screen.build(campaign)["screen.html"])
        return campaign

    return built


class Gm:
    def __init__(self, page):
        self.page = page

    def open(self, folder="."):
        self.page.goto(Path(folder, "screen.html").resolve().as_uri())

    def answer(self, answers):
        for name, text in answers:
            control = self.page.locator(f"#ask-{name}")
            kind = control.evaluate_all(UNFOLD)
            if kind == ["select-one"]:
                control.select_option(text)
            elif kind == ["checkbox"]:
                control.set_checked(text == "true")
            elif kind or text:
                control.fill(text)
        self.page.evaluate("document.querySelector('[data-form=inputs] #submit')?.click()")

    def press(self, selector):
        self.page.locator(selector).evaluate_all(UNFOLD)
        self.page.click(selector)

    def do(self, action, *dice, **answers):
        self.press(f"#do-{action}")
        self.answer((name.replace("__", "-"), str(text)) for name, text in answers.items())
        for faces in dice:
            self.page.fill("#dice", str(faces))
            self.page.keyboard.press("Enter")

    def edit(self, key, **answers):
        self.press(f'[data-edit="{key}"]')
        self.answer((name, str(text)) for name, text in answers.items())

    def line(self, key, label):
        line = self.page.locator(f'[data-unit="{key}"] [data-line]', has_text=label)
        return line.locator("[data-part=value]").first

    def hp(self, key="horde"):
        return int(self.line(key, "Hit points").text_content())

    @property
    def card(self):
        return self.page.locator("[data-entry]").first

    @property
    def stored(self):
        return self.page.evaluate("localStorage.getItem('warcodex/warcodex/war5e')")

    def players(self):
        with self.page.context.expect_page() as opened:
            self.page.click("#players")
        return opened.value

    def load(self, text):
        self.page.set_input_files("#file", write("save.json", text))

    def store(self, system, text):
        entry = [f"warcodex/warcodex/{system}", text]
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", entry)


@pytest.fixture
def gm(browser):
    """At a phone's width, which is the harder case."""
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        context.set_default_timeout(10_000)
        errors, requests = [], []
        context.on("weberror", lambda it: errors.append(it.error))
        context.on("request", lambda it: requests.append(it.url))
        yield Gm(context.new_page())
    assert not errors
    assert all(url.startswith(("file:", "blob:")) for url in requests)


@cache
def page_of_the_fight():
    horde = write("horde.yaml", f"{HORDE}damage_type: piercing")
    return screen.build(load(str(horde), "wren-ashdown", "korga-ironjaw"))["screen.html"]


@pytest.fixture
def fight(gm):
    """The Horde has taken a fireball, and stands at 760."""
    Path("screen.html").write_bytes(page_of_the_fight())
    gm.open()
    gm.page.check("#typed")
    gm.do("fight", party__1="wren-ashdown", party__2="korga-ironjaw")
    gm.do("strike_army", 12, 7, damage=28, area="close")
    return gm


@pytest.fixture
def page():
    """The screen of `raid.yaml`, with no browser."""
    with open_screen(SOURCES) as page:
        yield page


@pytest.fixture
def ambush(page):
    """The Reds have fallen on the Blues and Company 9."""
    page.do("encounter-ford")
    return page

"""Whole tasks, as a GM does them."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from support import HORDE, ROOT, in_firefox, load, only_ruleset, serious_findings, write
from warcodex import api

expect.set_options(timeout=30_000)
STAT_BLOCK = ROOT / "tests/importers/samples/plain-2014.txt"


@pytest.fixture
def page(browser, studio):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(studio.address)
        yield page
    assert errors == []


def go(page, place, heading):
    page.evaluate("place => location.hash = place", place)
    expect(page.locator("h1")).to_contain_text(heading)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def sheet(page):
    return page.frame_locator(".sheet iframe:only-child").locator("body")


def until_saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def test_the_sheet_follows_the_form_and_a_wrong_value_stays_marked(page):
    press(page, "Try Horde of Berserkers")
    members = page.get_by_label("Members", exact=True)
    members.clear()
    members.press_sequentially("250")
    expect(sheet(page)).to_contain_text("250 strong")
    expect(members).to_be_focused()
    members.fill("lots")
    expect(page.locator("#f-members-help")).to_contain_text("should be a whole number")
    page.reload()
    expect(members).to_have_value("lots")
    expect(members).to_have_attribute("aria-invalid", "true")
    press(page, "Undo")
    expect(members).to_have_value("100")

    Image.new("RGB", (3000, 2000), "red").save(photograph := BytesIO(), "JPEG")
    upload = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photograph.getvalue()}
    page.locator("[name=picture]").set_input_files(upload)
    expect(sheet(page).locator("[data-picture]")).to_be_visible()
    assert "horde-of-berserkers" in load().printing.pictures


def test_a_battle_is_prepared_from_nothing_and_taken_to_the_table(page):
    go(page, "#/raise", "Raise an army")
    page.get_by_label("Paste a stat block").fill(STAT_BLOCK.read_text("utf-8"))
    page.get_by_label("How many").fill("40")
    expect(page.locator("#understood")).to_contain_text("Where each number came from")
    expect(page.locator("#understood tr", has_text="Members")).to_contain_text("40")
    assert not list(Path().glob("[!w]*.yaml"))
    press(page, "Keep it")
    expect(sheet(page)).to_contain_text("40 strong")
    (army,) = api.check().units

    go(page, "#/battles", "Battles")
    page.get_by_label("Name").fill("The Ford")
    page.get_by_label("Kind of battle").select_option("war5e war")
    press(page, "Plan it")
    page.locator("#f-a").select_option(army)
    page.locator("#f-b").select_option("town-guard")
    page.locator("#f-b_terrain").select_option("fortified")
    press(page, "Make it a fair fight")
    expect(page.locator("#toast")).to_contain_text("is now")
    members = int(page.locator("#toast").inner_text().split()[-1].strip(".").replace(",", ""))
    expect(page.locator("#f-a-members")).to_have_value(str(members))
    fewer, more = (
        api.forecast("the-ford", inputs={"a.members": members + it}).outputs["winner"].get("b", 0)
        for it in (-1, 1)
    )
    assert fewer >= 0.5 > more

    with page.context.expect_page() as tab:
        press(page, "Play it")
    expect(tab.value.locator("body")).to_contain_text("The battle begins")

    go(page, "#/table", "Take it to the table")
    with page.expect_download() as download:
        press(page, "Download the module")
    with ZipFile(download.value.path()) as module:
        assert any(name.endswith("module.json") for name in module.namelist())
    with page.context.expect_page() as tab:
        press(page, "Print cards")
    expect(tab.value.locator("body")).to_contain_text("Town Guard")


def test_the_bestiary_is_searched_as_one_types(page):
    go(page, "#/raise", "Raise an army")
    page.keyboard.type("red drag")
    page.get_by_role("radio", name="Young Red Dragon").check()
    page.get_by_label("How many").fill("1")
    expect(page.locator("#understood h2")).to_have_text("Young Red Dragon")
    expect(page.locator("#understood tr", has_text="Members")).to_contain_text("given by you")
    press(page, "Keep it")
    expect(page.locator("h1")).to_contain_text("Young Red Dragon")
    assert (api.show("young-red-dragon")["members"], api.show("young-red-dragon")["damage"]) == (
        1,
        46,
    )


def test_rules_are_bent_tried_and_verified(page):
    write("rules.yaml", "id: coin\nprocedures:\n  toss:\n    steps:\n      face: d2\n")
    go(page, "#/text/rules.yaml", "rules.yaml")
    page.locator("#text").fill("id: coin\nprocedures:\n  toss:\n    steps:\n      face: dd2\n")
    expect(page.locator("#found")).to_contain_text("Line 5")
    page.locator("#text").fill("id: coin\nprocedures:\n  toss:\n    steps:\n      face: d4\n")
    expect(page.locator("#found")).to_contain_text("no fault")
    go(page, "#/try/coin/toss", "Toss")
    expect(page.locator("#tried")).to_contain_text("25.0%")

    go(page, "#/rules", "Rules")
    page.locator("summary", has_text="War Combat").click()
    page.get_by_label("Morale DC").fill("13")
    until_saved(page)
    page.get_by_label("A new table’s name").fill("Weather")
    page.get_by_label("Paste its rows").fill("1-3 Rain\n4-5 Fog\n6 Hail")
    expect(page.locator("#understood")).to_contain_text("Weather: a d6 table of 3 rows")
    press(page, "Keep it")
    page.get_by_label("Label of row 2").fill("Thick fog")
    until_saved(page)
    assert load().rulesets["weather"].system.tables[0].rows[1].label == "Thick fog"
    assert load("war5e").rulesets["war5e"].system.options["morale_dc"].value == 13

    go(page, "#/table", "Take it to the table")
    press(page, "Verify")
    expect(page.locator("#verification")).to_contain_text("Everything agrees", timeout=120_000)


def test_an_outside_edit_shows_up_and_a_stopped_studio_says_so(page, studio):
    write("orcs.yaml", HORDE)
    go(page, "#/file/orcs.yaml", "Horde of Berserkers")
    write("orcs.yaml", HORDE.replace("members: 100", "members: 70"))
    expect(page.get_by_label("Members", exact=True)).to_have_value("70")

    # With the page unable to look, the next edit is made on a version that is gone.
    page.route("**/state*", lambda route: route.fulfill(json={}))
    page.wait_for_timeout(300)
    write("orcs.yaml", HORDE.replace("members: 100", "members: 60"))
    page.get_by_label("Armour class").fill("15")
    press(page, "Save my change too")
    until_saved(page)
    assert (api.show("orcs")["members"], api.show("orcs")["ac"]) == (60, 15)

    page.unroute("**/state*")
    studio.stop()
    expect(page.locator("#stopped")).to_contain_text("has stopped")
    page.get_by_label("Armour class").fill("16")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.get_by_label("Armour class")).to_have_value("16")


def test_an_army_is_raised_and_edited_by_keyboard_alone(page):
    def tab_to(words):
        for _ in range(40):
            page.keyboard.press("Tab")
            if words in page.evaluate("document.activeElement.outerHTML.slice(0, 300)"):
                return
        raise AssertionError(f"{words} cannot be reached")

    expect(page.locator("h1")).to_contain_text("Your battle")
    tab_to("Try Horde")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Horde")
    tab_to('id="f-ac"')
    page.keyboard.type("15")
    until_saved(page)
    assert api.show("horde-of-berserkers")["ac"] == 15


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_fits_and_has_no_serious_finding(page, width, scheme):
    write("orcs.yaml", HORDE.replace("ac: 12", "ac: x"))
    write("ford.yaml", "system: war5e\nbattle: war\na: goblin-swarm\nb: town-guard\n")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    pages = {
        "units": "Armies",
        "": "Your battle",
        "raise": "Raise",
        "file/orcs.yaml": "Horde",
        "battles": "Battles",
        "file/ford.yaml": "Ford",
        "rules": "Rules",
        "try/war5e/strike": "Strike",
        "text/orcs.yaml": "orcs.yaml",
        "table": "Take it",
    }
    for place, heading in pages.items():
        go(page, f"#/{place}", heading)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, place
        assert serious_findings(page) == [], place


def test_the_main_task_works_in_firefox(studio):
    first = in_firefox(Path(__file__).with_name("main-task.mjs"), studio.address)
    assert "Horde of Berserkers" in first
    assert api.show("horde-of-berserkers")["members"] == 250
    assert [it.name for it in only_ruleset().encounters] == ["The Ford"]

"""The module and pasted macros in Chromium, where events, focus and layout are real."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from support import HORDE, HOSTILE_NAME, linked, write
from targets.foundry.game_night import SIEGE_HERO, hero

HERE = Path(__file__).parent
OVERFLOW = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)"


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    page.goto((HERE / "page.html").as_uri())
    page.add_script_tag(content=linked(HERE / "page.js"))
    yield page
    page.close()


@pytest.fixture
def run(page):
    def run(script):
        page.evaluate("script => run(script)", script.read_text(encoding="utf-8"))
        return page

    return run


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
    page.click(".ok")
    expect(page.locator("[data-part=value]")).to_have_text("33")


def test_forty_tests_and_a_long_word_fit_the_chat_log(run, built):
    host = HORDE.replace("members: 100", "members: 1000").replace("Horde of Berserkers", "W" * 45)
    page = run(built(write("host.yaml", host)).imports / "war5e" / "macro-strike.txt")
    page.fill("[name=damage]", "2000")
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_have_count(2)
    expect(page.locator("[data-part=note]")).to_have_count(40)
    assert page.locator("article").first.bounding_box()["height"] < 400
    assert page.locator("article").evaluate_all(OVERFLOW) == []


def test_a_fight_is_played_by_clicking_and_fits_the_panel_and_the_chat(page, run, built):
    horde = write("horde.yaml", f"{HORDE}damage_type: slashing")
    folder = built(horde).imports / "war5e"
    actor = json.loads((folder / "actor-horde.dnd5e.json").read_text(encoding="utf-8"))
    heroes = {"a": "Wizard", "b": HOSTILE_NAME, "c": "W" * 45}
    attributes = {"ac": {"value": 12}, "hp": {"value": 40, "max": 40}}
    system = {"attributes": attributes, "traits": {"size": "med"}}
    actors = {id: {"name": name, "system": system} for id, name in heroes.items()}
    for pair in {"horde": actor, **actors}.items():
        page.evaluate("pair => place(...pair)", list(pair))
    page.evaluate("page.begin({ select: ['horde'], target: ['a', 'b', 'c'], faces: [12, 7] })")
    run(folder / "panel.txt")

    def press(name):
        page.get_by_role("button", name=name).last.click()

    for name in ("Start: Fight", "Resolve", "A hero strikes"):
        press(name)
    page.fill("[name=damage]", "28")
    page.select_option("[name=area]", "close")
    press("Resolve")
    panel = page.locator("[data-section=panel]")
    expect(panel).to_contain_text("Hit points 760 / 1000")

    for name in ("The army's turn", "Resolve", "Wizard: apply"):
        press(name)
    expect(page.locator("#chat article").last).to_contain_text("40 → 28")
    expect(page.get_by_role("button", name="Wizard: apply")).to_be_disabled()
    expect(panel).to_contain_text(HOSTILE_NAME)
    press("Undo: Damage")
    expect(page.locator("#chat").get_by_role("button", name="Wizard: apply")).to_be_enabled()
    press("The army shoots")
    expect(page.locator("form")).to_have_count(2)
    assert page.locator("article, form, button, [data-section]").evaluate_all(OVERFLOW) == []


def test_an_actors_emblem_is_the_one_on_its_card_and_the_card_opens_an_action(page, run, horde):
    run(horde.imports / "war5e" / "panel.txt")
    for name in ("Start: Fight", "Resolve"):
        page.get_by_role("button", name=name).last.click()
    drawn = unquote(page.locator(".wx-card img").get_attribute("src"))
    built = (horde.module / "pictures" / "horde-of-berserkers.svg").read_text(encoding="utf-8")
    assert drawn.partition(">")[2] == built.partition(">")[2]
    page.click("button.wx-name")
    page.fill("[name=damage]", "7")
    page.keyboard.press("Enter")
    expect(page.locator(".wx-card")).to_contain_text("993 of 1,000")


def test_the_sheet_the_hud_and_a_players_window_work_and_fit_when_narrow(page, the_siege):
    def press(name):
        page.get_by_role("button", name=name, exact=True).last.click()

    page.set_viewport_size({"width": 2600, "height": 900})
    module = [the_siege.script.read_text("utf-8"), the_siege.setting()]
    page.evaluate("it => install(...JSON.parse(it))", json.dumps(module))
    page.evaluate("it => place('own', it)", hero(SIEGE_HERO, 18, 50) | {"ownership": {"ann": 3}})
    page.evaluate("Object.values(page.controls())[0].onChange()")
    press("Place and start: The Siege")
    expect(page.locator(".wx-card").first).to_be_visible()
    page.get_by_text("More actions").click()
    page.evaluate("""() => {
        const tokens = [...page.world.tokens.values()];
        const { document, placeable } = tokens.find((it) => it.document.name === "Orc Host");
        document.actor.sheet.render({ force: true });
        page.hud.bind(placeable);
        Object.values(page.world.players.get("ann").controls())[0].onChange();
    }""")
    panel, sheet, hud, player = (page.locator("#windows > form").nth(it) for it in range(4))
    expect(sheet.locator("table").first).to_be_visible()

    hud.get_by_label("Actions").click()
    hud.get_by_role("button", name="Give orders").click()
    page.select_option("[name=order]", "hold")
    press("Resolve")
    expect(page.locator("#chat")).to_contain_text("Orc Host: Hold its ground")

    player.get_by_role("button", name="A hero strikes").click()
    page.fill("[name=damage]", "9")
    press("Send")
    expect(sheet).to_contain_text("Hit points 4491 / 4500")
    expect(panel.get_by_role("button", name="End the battle")).to_be_visible()
    expect(player).to_contain_text("Sound")
    expect(player).not_to_contain_text("4,491")

    page.add_style_tag(content="#windows > form:not(.hud) { width: 340px !important; }")
    assert page.locator("[data-section=panel], button").evaluate_all(OVERFLOW) == []

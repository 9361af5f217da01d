"""The field, the fast paths, and the slips of a GM in a hurry."""

import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from support import HORDE, in_firefox, serious_findings, write


def test_the_siege_is_played_to_its_end_on_a_phone(gm, built):
    built("the-siege")
    gm.open()
    page = gm.page
    page.click("#do-encounter-the-siege")
    # The first hero in the form is the Orcs' own chief, who cannot strike them.
    page.click("[data-card-of=the-siege-orc-host] img")
    page.keyboard.type("40\n")
    expect(page.locator("[data-card-of=the-siege-orc-host]")).to_contain_text("4,460 of 4,500")
    expect(page.locator("[data-card-of=the-siege-orc-host]")).to_contain_text("35 of 75")
    page.evaluate("scrollTo(0, 0)")
    for part in (".latest", "#do-fight_minute"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("#do-give_orders")
    assert not serious_findings(page)

    theirs = gm.players()
    theirs.emulate_media(color_scheme="dark")
    for _ in range(10):
        page.evaluate("document.getElementById('do-fight_minute')?.click()")
    expect(theirs.locator(".victor")).to_contain_text("Winner")
    assert not serious_findings(theirs)


def test_a_double_press_counts_once_and_undo_has_redo(fight):
    page = fight.page
    page.dblclick("#do-next_round")
    expect(page.locator("[data-entry]")).to_have_count(3)
    page.dblclick("#undo")
    expect(page.locator("[data-entry]")).to_have_count(2)
    page.keyboard.press("Control+z")
    assert fight.hp() == 1000
    page.reload()
    page.keyboard.press("Control+Shift+z")
    assert fight.hp() == 760
    expect(fight.card).to_contain_text("d20: 12, 7")
    fight.edit("horde", hp=5)
    expect(page.locator("#redo")).to_be_disabled()


def test_an_army_takes_its_turn_and_all_take_their_damage(fight):
    page = fight.page
    page.locator("[data-card-of=korga-ironjaw]").get_by_label("Open fronts: set to 3").click()
    page.get_by_role("button", name="Its turn").click()
    page.keyboard.press("Enter")
    # Light armour takes 4 on one front and 12 on three.
    assert (fight.hp("wren-ashdown"), fight.hp("korga-ironjaw")) == (32 - 4, 75 - 12)
    expect(page.locator("[data-offer]")).to_have_count(0)
    page.click("#undo")
    assert (fight.hp("wren-ashdown"), fight.hp("korga-ironjaw")) == (32, 75)


def test_real_dice_are_typed_in_one_line_and_stand_when_the_rest_are_rolled(fight):
    page = fight.page
    # With the 40 that were carried, this passes the breaking point of 50 three times.
    fight.do("strike_army", damage=110)
    morale = "Morale of Horde of Berserkers, +0 against DC 10: needs 10"
    expect(page.locator("[data-form=dice] li")).to_contain_text([morale] * 3)
    page.fill("#dice", "11")
    page.keyboard.press("Enter")
    page.keyboard.type("12 1")
    page.reload()
    expect(page.locator("[data-form=dice] li")).to_have_count(2)
    expect(page.locator("#dice")).to_have_value("12 1")
    page.fill("#dice", "12 13")
    page.keyboard.press("Enter")
    expect(fight.card).to_contain_text("d20: 11, 12, 13")
    fight.do("strike_army", damage=150)
    page.fill("#dice", "19 18")
    page.click("#roll-the-rest")
    expect(fight.card).to_contain_text("d20: 19, 18, ")


def test_what_is_typed_outlasts_every_slip(fight):
    page, before = fight.page, fight.stored
    page.click("#do-strike_army")
    # With the 40 that were carried, this calls for two tests, which each hold on 11 faces.
    page.fill("#ask-damage", "60")
    expect(page.locator(".chances")).to_have_text("A squad runs: 70%")
    page.fill("#ask-damage", "1,500")
    page.press("#ask-area", "Control+z")
    assert fight.stored == before
    page.keyboard.press("Escape")
    page.click("#do-strike_army")
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)
    other.keyboard.press("Escape")
    other.click("#do-next_round")
    expect(page.locator("[data-entry]")).to_have_count(3)
    expect(page.locator("#ask-damage")).to_have_value("1,500")
    page.click("#submit")
    expect(fight.card).to_contain_text("struck for 1500")


def test_a_party_is_entered_once(gm, built):
    built(write("horde.yaml", HORDE), "the-lantern-company")
    gm.open()
    gm.do("fight", company__1="the-lantern-company")
    names = "Dame Ysolde", "Korga Ironjaw", "Brother Tam", "Wren Ashdown"
    expect(gm.page.locator("[data-card-of=horde] .wx-line")).to_have_text(names)
    gm.page.click("#undo")
    hero = {"name": "Ada", "ac": 15, "hp": 30, "damage": 9}
    gm.do("fight", party__1="+", **{f"party__1__{name}": it for name, it in hero.items()})
    gm.page.click("#undo")
    gm.page.click("#do-fight")
    gm.page.get_by_text("As before: Ada").click()
    gm.page.click("#submit")
    expect(gm.page.locator("[data-card-of='hero+1']")).to_contain_text("30 of 30")


def test_a_card_is_copied_without_its_secrets(gm, built):
    built(write("horde.yaml", HORDE.replace("Horde of Berserkers", json.dumps("[[1d6]] }} @{x}"))))
    gm.open()
    gm.do("fight")
    gm.do("strike_army", damage=7)
    gm.page.evaluate("() => { navigator.clipboard.writeText = async (it) => (window.held = it); }")
    gm.card.get_by_text("Copy for chat").click()
    text = gm.page.evaluate("held")
    assert "[[1d6]] }} @{x} is struck for 7." in text
    expect(gm.card).to_contain_text("993")
    assert "993" not in text
    gm.card.get_by_text("Copy for Roll20").click()
    line = gm.page.evaluate("held")
    assert line.startswith("&{template:default} {{name=A hero strikes}} {{")
    assert line.count("{{") == line.count("}}")
    assert not [mark for mark in ("[[", "@{", "\n", "993") if mark in line]


def test_a_card_has_its_picture_or_an_emblem(gm, built):
    Image.new("RGB", (8, 8), "red").save("ada.png")
    write("warcodex.yaml", "")
    write("horde.yaml", HORDE)
    write("ada.yaml", "{system: war5e, unit: hero, ac: 9, hp: 9, damage: 9, picture: ada.png}")
    write("band.yaml", "{system: war5e, unit: party, heroes: [ada]}")
    built()
    gm.open()
    gm.do("fight", company__1="band")
    for page in (gm.page, gm.players()):
        for key, kind in (("horde", "svg"), ("ada", ("jpeg", "png"))):
            picture = page.locator(f"[data-card-of='{key}'] img")
            assert picture.get_attribute("src").removeprefix("data:image/").startswith(kind)
            assert picture.evaluate("(it) => it.decode().then(() => it.naturalWidth)") > 0


def test_save_load_and_two_windows_in_firefox(built):
    built("the-siege")
    steps = Path(__file__).with_name("two-windows.mjs")
    assert in_firefox(steps, Path("screen.html").resolve().as_uri()) == [1, 2, 1]


def test_a_choice_shows_its_chance(gm, built):
    built("night-run")
    gm.open()
    gm.page.click("#do-encounter-night-run")
    gm.do("meet")
    gm.do("set_scene")
    gm.press("#do-try_mundane")
    gm.page.fill("#ask-base", "4")
    gm.page.check("#ask-pressed")
    # Against 5, a d6 passes on two faces, a d4 on none and a d10 on six.
    assert gm.page.locator("#ask-trait option").all_text_contents()[-3:] == [
        "Intelligence (d6, 33%)",
        "Strength (d4, 0%)",
        "Charisma (d10, 60%)",
    ]

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import HORDE, HOSTILE_NAME, ROOT, load, write
from warcodex.targets import screen
from warcodex.verify.battles import scenarios_for

SYSTEMS = sorted(path.parent.name for path in (ROOT / "rules").glob("*/system.yaml"))
PRESS = """([button, draws]) => {
  Math.random = () => draws.shift();
  document.querySelector(button).click();
}"""
FIGURES = """[...document.querySelectorAll("[data-battle] [data-state] [data-part=value]")]
  .map((it) => it.textContent)"""
FITS = "document.documentElement.scrollWidth <= innerWidth"
PARTY = ("wren-ashdown", "korga-ironjaw")


def test_a_whole_night_against_the_horde(fight, built):
    gm, page = fight, fight.page
    assert gm.hp() == 760
    assert page.locator("[data-entry]").count() == 2
    for words in ("5 times that", "takes 140 damage", "d20: 12, 7", "1 squad runs", "600 XP"):
        expect(gm.card).to_contain_text(words)
    expect(gm.card).to_contain_text("Carried towards the next test40")

    # Light armour takes 4 on one front and 12 on three. Korga resists, and Wren casts Shield.
    gm.edit("korga-ironjaw", open_fronts=3)
    gm.do("attack_heroes")
    offers = ["Wren Ashdown: 4 piercing damage", "Korga Ironjaw: 12 piercing damage"]
    expect(gm.card.locator("[data-offer]")).to_have_text(offers)
    page.get_by_label("Korga Ironjaw: half").click()
    assert (gm.hp("wren-ashdown"), gm.hp("korga-ironjaw")) == (32, 69)
    expect(page.locator("[data-offer]")).to_have_text(offers[:1])

    gm.edit("wren-ashdown", cover="half")
    gm.do("shoot_at_heroes")
    expect(gm.card).to_contain_text("Wren Ashdown: 8 piercing damage")
    expect(gm.line("horde", "Ammunition")).to_have_text("19")

    gm.do("strike_army", 15, 15, damage=85)
    assert gm.hp() == 675
    page.reload()
    page.click("#undo")
    gm.do("strike_army", 15, damage=58)
    assert gm.hp() == 702
    gm.edit("horde", hp=640)
    assert json.loads(gm.stored)["units"]["horde"]["wounds"] == 140 + 58
    gm.do("arrive", armies__1="horde#2")
    assert (gm.hp(), gm.hp("horde#2")) == (640, 1000)

    gm.do("set_objective", stages__1="wall", stages__2="gate")
    for _ in range(9):
        expect(page.locator("[data-reminder]")).to_have_count(0)
        gm.do("next_round")
    expect(page.locator("[data-reminder]")).to_contain_text("due to clash")
    gm.do("armies_clash", 9, 8, b_terrain="soft")
    expect(gm.card).to_contain_text("Neither side wins")
    assert (gm.hp(), gm.hp("horde#2")) == (340, 700)
    page.click("#undo")
    gm.do("armies_clash", 2, 15, 3, a="horde#2", b="horde", b_terrain="fortified")
    expect(gm.card).to_contain_text("Horde of Berserkers reaches the wall.")
    assert (gm.hp(), gm.hp("horde#2")) == (640, 200)

    built(write("horde.yaml", HORDE.replace("ac: 12", "ac: 15")), *PARTY)
    page.reload()
    assert gm.hp() == 640
    expect(gm.line("horde", "Armour class")).to_have_text("15")
    expect(page.locator('[data-unit^="horde"]')).to_have_count(2)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_battle_of_each_system_is_played_to_its_end(gm, built, system):
    # An encounter's scenario plays only its opening.
    whole = [it for it in scenarios_for(built(system).rulesets[system]) if not it.is_encounter]
    script = min(whole, key=lambda it: len(it.moves))
    last = next(place for place, move in enumerate(script.moves) if move.after.is_over)
    gm.open()
    for move in script.moves[: last + 1]:
        if move.save:
            gm.store(system, json.dumps(move.save))
        if move.verb in ("reload", "resume"):
            gm.page.reload()
        else:
            attribute = {"act": "data-action", "apply": "data-offer", "edit": "data-edit"}
            button = f'[{attribute[move.verb]}="{move.name}"]' if move.name else "#undo"
            gm.page.evaluate(PRESS, [button, [(face - 0.5) / sides for sides, face in move.dice]])
            gm.answer(move.answers)
        figures = [figure.text for figure in move.after.panel["gm"]]
        assert gm.page.evaluate(f"[{FIGURES}, {FITS}]") == [figures, True], move
    expect(gm.page.locator("[data-over]")).to_be_visible()


def test_the_keyboard_is_enough(fight):
    keys = fight.page.keyboard
    keys.press("Enter")
    keys.type("50\n")
    keys.type("10\n")
    assert fight.hp() == 710
    keys.press("Tab")
    keys.press("Enter")
    keys.press("Escape")
    expect(fight.page.locator("form")).to_have_count(0)
    keys.press("Enter")
    fight.page.focus("#submit")
    keys.press("Enter")
    keys.press("Enter")
    assert fight.hp("wren-ashdown") == 28
    for _ in range(3):
        keys.press("Control+z")
    assert (fight.hp(), fight.hp("wren-ashdown")) == (760, 32)
    fight.page.press("[data-card-of=horde] .wx-edit", "Enter")
    keys.type("640\n")
    assert fight.hp() == 640


def test_a_bad_entry_gets_a_plain_message_and_changes_nothing(fight):
    before, alert = fight.stored, fight.page.get_by_role("alert")
    fight.do("strike_army", damage="lots")
    expect(alert).to_have_text("Damage needs a whole number, not lots.")
    expect(fight.page.locator("#ask-damage")).to_have_attribute("aria-invalid", "true")
    fight.answer([("damage", "-1")])
    expect(alert).to_have_text("Damage must be from 0 to 10,000, not -1.")
    fight.page.get_by_text("Cancel").click()
    fight.do("strike_army", 21, damage=50)
    expect(alert).to_have_text("A d20 cannot show 21.")
    fight.page.keyboard.press("Escape")
    fight.edit("horde", hp=1001)
    expect(alert).to_have_text("Hit points must be from 0 to 1,000, not 1001.")
    assert fight.stored == before


def test_the_players_window_follows_the_battle_and_holds_no_secret(fight):
    theirs = fight.players()
    expect(theirs.locator("[data-entry]").first).to_contain_text("A hero strikes")
    theirs.evaluate("sent = []; addEventListener('message', (it) => sent.push(it.data))")
    fight.page.reload()
    fight.edit("horde", hp=641)
    fight.do("attack_heroes")
    expect(theirs.locator("[data-entry]").first).to_contain_text("Horde of Berserkers attacks.")
    sent = theirs.evaluate("JSON.stringify(sent)")
    assert "A hero strikes" in sent
    secrets = ("760", "641", "1000", "volleys", "140", "240", "28")
    assert not [secret for secret in secrets if secret in sent]
    # 641 of 1,000 is three quarters, rounded up.
    expect(theirs.locator("[data-card-of=horde] .wx-bar")).to_have_text("Worn")

    # Its address, its history and its source lead nowhere else.
    theirs.close()
    theirs = fight.players()
    theirs.reload()
    assert theirs.url.startswith("blob:")
    assert theirs.evaluate("history.length") == 1
    assert not [it for it in ("screen.html", "GmScreen", "member_hp") if it in theirs.content()]
    fight.do("strike_army", damage=641)
    expect(theirs.locator(".victor")).to_contain_text("Winner")
    expect(theirs.locator("[data-entry]").first).to_contain_text("Horde of BerserkersGone")
    expect(theirs.locator("#screen :is(a, button)")).to_have_count(0)


def test_a_save_goes_to_a_file_and_back(fight):
    with fight.page.expect_download() as download:
        fight.page.get_by_role("button", name="Save").click()
    fight.edit("horde", hp=5)
    fight.load(Path(download.value.path()).read_text("utf-8"))
    expect(fight.line("horde", "Hit points")).to_have_text("760")
    expect(fight.page.locator("#undo")).to_have_text("Undo: A hero strikes")
    fight.page.get_by_text("Put back what was here").click()
    assert fight.hp() == 5


def test_a_damaged_or_newer_file_is_refused(fight):
    good = fight.stored
    for text, words in (
        (good[:-20], "damaged"),
        (good.replace('"format":1', '"format":2'), "newer warcodex"),
        (good.replace('"hp":760', '"hp":"lots"'), "Horde of Berserkers's hit points"),
        (good.replace('"war5e"', '"chess"'), "It is for chess"),
        (good.replace('"horde"', '"other"'), "cannot go on"),
    ):
        fight.load(text)
        expect(fight.page.get_by_role("alert")).to_contain_text(words)
        assert (fight.stored, fight.hp()) == (good, 760)


def test_a_file_with_an_impossible_value_is_put_right(fight):
    fight.load(fight.stored.replace('"hp":760', '"hp":7000'))
    expect(fight.page.get_by_role("alert")).to_contain_text("Horde of Berserkers")
    assert fight.hp() == 1000


def test_what_a_newer_page_stored_is_not_written_over(fight):
    newer = '{"format": 2}'
    fight.store("war5e", newer)
    fight.page.reload()
    expect(fight.page.get_by_role("alert")).to_contain_text("newer warcodex")
    assert fight.stored == newer
    fight.page.get_by_text("Forget it").click()
    expect(fight.page.locator("#do-fight")).to_be_visible()


def test_play_goes_on_if_the_browser_stores_nothing(fight):
    fight.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    fight.edit("horde", hp=5)
    expect(fight.page.get_by_role("alert")).to_contain_text("not keeping the battle")
    assert fight.hp() == 5
    fight.page.add_init_script("Storage.prototype.setItem = () => { throw new Error(); };")
    fight.page.reload()
    expect(fight.page.get_by_role("alert")).to_contain_text("not keeping the battle")


def test_the_end_of_a_battle_names_its_sides(gm, built):
    built("horde-of-berserkers")
    gm.open()
    gm.do("stand", ac=10, hp=9, damage=1000)
    gm.do("hero_strikes")
    results = gm.page.locator("[data-over] dl > div")
    expect(results.first).to_have_text("WinnerHero 1")
    expect(results.last).to_have_text("Horde of Berserkers: hit points lost1000")


def test_a_pool_is_shown_in_order(gm, built):
    built("tian-shang")
    gm.open()
    gm.page.check("#typed")
    gm.do("fight", a__1="iron-plum", b__1="heron-widow")
    gm.do("roll_round", "3 7 0 7 1 3", "1 2 3 4 5")
    expect(gm.line("iron-plum", "Dice in hand")).to_have_text("7, 7, 3, 3, 1, 0")


def test_custom_dice_are_entered_by_their_symbols(gm, built):
    built("genesys")
    gm.open()
    gm.page.check("#typed")
    gm.do("battle", strength=2, enemy_strength=1)
    gm.do("fight_phase")
    for face in ("SS", "SA", "T"):
        gm.page.get_by_role("button", name=face, exact=True).click()
    expect(gm.card).to_contain_text("Net successes3")
    expect(gm.card).to_contain_text("Net advantages0")


def test_a_form_sets_apart_who_is_absent_and_what_is_seldom_changed(fight):
    page = fight.page
    page.click("#do-attack_heroes")
    present = page.locator("#ask-army optgroup[label='In this battle'] option")
    expect(present).to_have_text(["Horde of Berserkers"])
    absent = page.locator("#ask-army optgroup[label='Not in this battle'] option")
    expect(absent).to_have_text(["Another Horde of Berserkers"])
    page.select_option("#ask-heroes-3", "+")
    expect(page.locator("#ask-heroes-3-ac")).to_be_visible()
    expect(page.locator("#ask-heroes-3-picture")).to_be_hidden()
    page.get_by_text("More settings").click()
    expect(page.locator("#ask-heroes-3-picture")).to_be_visible()


def test_a_table_is_rolled_for_the_gm_alone(fight):
    page = fight.page
    page.get_by_text("Tables", exact=True).click()
    page.click("[data-table=battlefields]")
    page.fill("#dice", "14")
    page.keyboard.press("Enter")
    for words in ("GM only", "Reed beds", "d20: 14", "Soft ground."):
        expect(fight.card).to_contain_text(words)
    expect(fight.players().locator("[data-entry]").first).to_contain_text("A hero strikes")


@pytest.mark.parametrize("name", [HOSTILE_NAME, "<!--<script>", "Орда 狂戦士", "W" * 45])
def test_a_name_stays_text(gm, built, name):
    built(write("horde.yaml", HORDE.replace("Horde of Berserkers", json.dumps(name))))
    gm.open()
    gm.do("fight", armies__2="horde#2")
    gm.do("strike_army", damage=1)
    gm.press("#do-armies_clash")
    expect(gm.page.locator('[data-unit="horde"] h4')).to_have_text(name)
    expect(gm.page.locator('[data-card-of="horde"] .wx-name')).to_have_text(name)
    expect(gm.card).to_contain_text(f"{name} takes 1 damage.")
    assert gm.page.evaluate(FITS)


def press_faces(gm, *labels):
    for label in labels:
        gm.page.click(f"button.face:text-is('{label}')")


def test_real_dice_explode_and_fate_dice_have_their_own_faces(gm, built):
    built(ROOT / "tests/corpus/notation.yaml")
    gm.open()
    gm.page.check("#typed")
    gm.do("ace", 4, sides=4)
    expect(gm.page.locator("[data-form=dice]")).to_contain_text("exploded")
    gm.page.fill("#dice", "2")
    gm.page.keyboard.press("Enter")
    expect(gm.card).to_contain_text("Total7")
    gm.do("fudge", skill=2)
    press_faces(gm, "Minus", "Blank", "Plus", "Plus")
    expect(gm.card).to_contain_text("Effort3dF: -1, 0, 1, 1")


def test_a_real_card_leaves_the_pile_until_it_is_undone(gm, built):
    built(ROOT / "tests/corpus/decks.yaml")
    gm.open()
    gm.page.check("#typed")
    gm.do("reading")
    gm.do("peek")
    press_faces(gm, "Oak")
    gm.do("peek")
    expect(gm.page.locator("button.face")).to_have_text(["Ash", "Yew"])
    gm.page.keyboard.press("Escape")
    gm.page.click("#undo")
    gm.do("peek")
    expect(gm.page.locator("button.face")).to_have_text(["Ash", "Oak", "Yew"])


class Campaigns:
    """Campaigns in folders of their own, whose screens are opened in one browser."""

    def __init__(self, gm):
        self.gm = gm

    def build(self, folder, settings=None):
        write(f"{folder}/horde.yaml", HORDE)
        if settings:
            write(f"{folder}/warcodex.yaml", settings)
        Path(folder, "screen.html").write_bytes(screen.build(load(folder))["screen.html"])

    def hp(self, folder):
        """The Horde's, or None if no battle is under way."""
        self.gm.open(folder)
        return self.gm.hp() if self.gm.page.locator("[data-battle]").count() else None

    def play(self, folder, hp):
        if self.hp(folder) is None:
            self.gm.do("fight")
        self.gm.edit("horde", hp=hp)
        assert self.gm.hp() == hp


@pytest.mark.parametrize(
    "settings",
    [(None, None), ("title: War", "title: War"), ("module_id: one", "module_id: two")],
    ids=["no settings", "one title", "two ids"],
)
def test_two_campaigns_never_share_a_save(gm, settings):
    campaigns = Campaigns(gm)
    campaigns.build("north", settings[0])
    campaigns.build("south", settings[1])
    campaigns.play("north", 640)
    assert campaigns.hp("south") is None
    campaigns.play("south", 300)
    assert (campaigns.hp("north"), campaigns.hp("south")) == (640, 300)


def test_an_early_save_opens_and_follows_its_campaign_once_that_has_an_id(gm):
    campaigns = Campaigns(gm)
    campaigns.build("north")
    gm.open("north")
    battle = {"armies": [{"$unit": "horde"}], "round": 4}
    units = {"horde": {"hp": 640}, "fight+battle": battle}
    save = {"format": 1, "system": "war5e", "battle": "fight", "units": units}
    gm.store("war5e", json.dumps(save | {"recent": [], "count": 0, "log": []}))
    assert campaigns.hp("north") == 640
    campaigns.play("north", 500)

    campaigns.build("north", "{module_id: warcodex, title: The North}")
    Path("north").rename("moved")
    campaigns.build("north")
    assert campaigns.hp("moved") == 500
    campaigns.play("moved", 400)
    assert campaigns.hp("north") is None

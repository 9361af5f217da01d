"""Sheets, pages, markers, the turn tracker and other scripts."""

import pytest

ATTACK = "!warcodex do war5e attack_heroes"
HORDE = "horde-of-berserkers"


def found(game, id, type_="graphic"):
    return next(it for it in game.objects(type_) if it["_id"] == id)


def units(reply):
    return reply.saves["war5e"]["units"]


def test_a_sheets_default_is_never_taken_for_its_figure(fight):
    fight.do("sandbox", "1.0")
    assert "sandbox 1.5" in fight.say(ATTACK, selected=["bar"]).texts("problem")[0]
    assert fight.say(ATTACK, selected=["wiz"]).texts("offer") == ["Wizard: 12 piercing"]


def test_a_sidekick_has_the_armour_of_its_stat_block(fight):
    fight.do("sheet", "wiz", {"attributes": {"ac": "10", "npc_ac": "20"}})
    assert fight.say(ATTACK, selected=["wiz"]).texts("offer") == ["Wizard: 4 piercing"]


@pytest.mark.parametrize(("units_a_square", "damage"), [(2, 12), (1, 16), (0, 16)])
def test_size_is_in_the_squares_of_the_page(fight, units_a_square, damage):
    fight.do("put", "page", {"_id": "page", "snapping_increment": units_a_square})
    offers = fight.say(ATTACK, selected=["bar"]).texts("offer")
    assert offers == [f"Barbarian: {damage} piercing"]


def test_damage_reaches_the_attribute_behind_a_bar(fight):
    fight.do("sheet", "wiz", {"attributes": {"hp": "30"}})
    fight.do("put", "graphic", {"_id": "wiz", "bar1_link": "wiz/hp"})
    fight.say(fight.say(ATTACK, selected=["wiz"]).button("apply").pressed({}))
    assert found(fight, "wiz/hp", "attribute")["current"] == "18"
    trials = fight.say("!warcodex test", selected=["wiz"])
    verdicts = dict(zip(trials.texts("trial"), trials.texts("verdict"), strict=True))
    assert verdicts["Damage reaches the sheet"] == "yes"
    assert found(fight, "wiz/hp", "attribute")["current"] == "18"


def test_a_copied_token_can_be_linked_at_one_press(fight):
    assert fight.do("paste", {"_id": "tree", "name": "Tree"}).messages == []
    offer = fight.do("paste", {"_id": "-a--copy", "name": "Horde", "bar1_value": "7"})
    fight.say(offer.button("link").pressed({}))
    assert found(fight, "-a--copy")["bar1_value"] == "1000"


def test_the_fourth_bar_can_be_used(fight):
    fight.say("!warcodex bar 4")
    assert units(fight.do("editBar", "horde", "bar4_value", "900"))[HORDE]["hp"] == 900


def test_markers_follow_the_bar_and_leave_others_alone(fight):
    fight.do("put", "graphic", {"_id": "horde", "statusmarkers": "red@2"})
    for hp, markers in (("500", "red@2,half-heart"), ("0", "red@2,dead"), ("501", "red@2")):
        fight.do("editBar", "horde", "bar1_value", hp)
        assert found(fight, "horde")["statusmarkers"] == markers


def test_the_trackers_round_entry_starts_each_round_once(fight):
    def turns(number):
        return [{"id": "-1", "custom": "Round", "formula": "+1", "pr": number}, {"id": "wiz"}]

    assert fight.do("track", turns(1)).messages == []
    assert fight.do("track", turns(2)).texts("says") == ["Round 2 begins."]
    assert fight.do("track", turns(2)[::-1]).messages == []
    assert "turn tracker" in fight.say("!warcodex do war5e next_round").texts("problem")[0]


def test_a_sheets_damage_roll_is_offered_to_the_gm(fight):
    roll = "{{r1=$[[0]]}} {{dmg1=$[[1]]}} {{dmg2=$[[2]]}}"
    offer = fight.say(roll, who="player", inline_rolls=[19, 9, 4])
    assert [it.to for it in offer.messages] == ["gm"]
    form = fight.say(offer.button("form", "war5e", "strike_army").pressed({}))
    assert units(fight.say(form.button("do").pressed({})))[HORDE]["hp"] == 987
    assert fight.say("{{r1=$[[0]]}}", who="player", inline_rolls=[19]).messages == []


def test_it_hears_token_mod_and_tells_health_colors(fight, script):
    others = """
        const TokenMod = { ObserveTokenChange: (tell) => on("chat:message", ({ content }) => {
          if (content !== "!token-mod") return;
          getObj("graphic", "horde").set({ bar1_value: "600" });
          tell(getObj("graphic", "horde"));
        }) };
        const HealthColors = { Update: (token, before) => token.set({ name: before.bar1_value }) };
    """
    fight.job("load", others + script)
    fight.do("restart")
    assert units(fight.say("!token-mod"))[HORDE]["hp"] == 600
    fight.say("!warcodex do war5e strike_army --damage 5")
    assert found(fight, "horde")["name"] == "600"


def test_there_is_help_and_a_token_action(fight):
    assert fight.say("!warcodex help").texts("title") == ["Help"]
    fight.say("!warcodex install")
    assert [it["name"] for it in fight.objects("macro") if it["istokenaction"]] == ["Warcodex"]

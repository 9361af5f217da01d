"""The Apply button of dnd5e's damage card, against the mock."""

from targets.foundry.game_night import BERSERKERS, HP, Night, creature, hero
from warcodex.verify.foundry.mock_host import open_foundry

FIREBALL = [{"value": 28, "type": "fire", "properties": ["mgc"]}]


def test_apply_on_a_damage_card_runs_the_rules_of_the_army(night):
    seen = night.do("applyCard", ["horde", FIREBALL], {"area": "close"}, faces=[12, 7])
    asked = {name: it["value"] for name, it in seen["controls"].items()}
    assert asked == {"damage": "28", "area": "close", "damage_type": "fire", "magical": "true"}
    assert [it["to"] for it in seen["messages"]] == ["public", "gm"]
    assert (night.hp("horde"), seen["floated"]) == ([760], [])


def test_healing_and_damage_to_a_hero_are_left_to_dnd5e(night):
    assert night.do("editToken", ["horde", {HP: 900}])["floated"] == []
    assert night.do("applyCard", ["horde", [{"value": -50}]])["dialogs"] == 0
    seen = night.do("applyCard", ["barbarian", FIREBALL])
    assert (night.hp("horde", "barbarian"), seen["floated"]) == ([950, 62], [-28])


def test_a_player_who_presses_apply_on_an_army_is_sent_to_the_gm(night):
    seen = night.do("applyCard", ["horde", FIREBALL], isGM=False)
    assert night.hp("horde") == [1000] and "Ask the GM" in seen["warnings"][0]


def test_apply_with_no_battle_runs_the_packed_macro(night):
    night.do("press", ["close"])
    night.pack_strike()
    night.do("applyCard", ["horde", FIREBALL])
    assert night.hp("horde") == [972] and "takes 28 damage" in night.told("public")


def test_apply_in_a_siege_is_a_blow_that_earns_the_party_its_xp(siege_night):
    night = siege_night
    orcs = next(id for id, it in night.seen["tokens"].items() if it["name"] == "Orc Host")
    # Two orcs of 15 hit points, at 100 XP each, are shared by three characters.
    night.do("applyCard", [orcs, [{"value": 30, "type": "fire"}]])
    assert night.hp(orcs) == [300 * 15 - 30]
    (award,) = night.buttons("award")
    night.do("press", ["award", award])
    assert "66 XP each" in night.told("public") and night.buttons("award") == []


def test_apply_is_told_from_an_edit_of_the_bar_before_dnd5e_names_the_card(horde_from):
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), version="5.2.5")
        night.act("fight", select=["horde"])
        assert night.do("typeInBar", ["horde", -100])["dialogs"] == 0
        night.do("applyCard", ["horde", FIREBALL], {"area": "close"}, faces=[20, 20])
    assert night.hp("horde") == [1000 - 100 - 5 * 28]


def test_each_type_of_damage_on_a_card_meets_the_armys_own_defence(night):
    # It resists cold, and slashing that is not magical.
    night.do("importActor", ["creature", creature("Yeti", 30, 17)])
    army = list(night.do("rightClick", ["creature", "Raise an army"], {"members": 50})["actors"])[
        -1
    ]
    night.do("place", ["army", army])
    night.act("arrive", select=["army"])
    rolled = {"cold": 16, "fire": 6, "slashing": 24, "acid": 2}
    parts = [{"value": value, "type": type_} for type_, value in rolled.items()]
    seen = night.do("applyCard", ["army", parts, {"multiplier": 0.5}])
    assert (seen["dialogs"], night.hp("army")) == (3, [1500 - 4 - 3 - 6 - 1])
    assert night.do("applyCard", ["horde", parts])["dialogs"] == 1
    assert night.hp("horde") == [1000 - 48]


def test_the_hero_who_rolled_the_card_is_the_one_who_strikes(siege_night):
    night = siege_night
    orcs = next(id for id, it in night.seen["tokens"].items() if it["name"] == "Orc Host")
    night.do("importActor", ["tam", hero("Brother Tam", 18, 50)])
    night.do("applyCard", [orcs, FIREBALL, {"by": "tam"}])
    assert "Brother Tam strikes" in night.told("public")

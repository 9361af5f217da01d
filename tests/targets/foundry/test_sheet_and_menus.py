"""An army's sheet, its token's HUD, and raising an army from a creature, against the mock."""

import json

import pytest

from targets.foundry.game_night import BERSERKERS, Night, creature
from warcodex.verify.foundry.mock_host import open_foundry

RAISE = "Raise an army"
BESTIARY = "modules/warcodex/bestiaries/war5e"


def raised(night, data, **answers):
    """The id of the actor that is raised from a creature."""
    night.do("importActor", ["creature", data])
    return list(night.do("rightClick", ["creature", RAISE], answers)["actors"])[-1]


def test_the_sheet_follows_the_army_and_runs_its_actions(night):
    night.do("openSheet", "horde")
    assert "Hit points 1000 1000" in night.panel(1)
    assert {"strike_army", "attack_heroes"} <= set(night.buttons("unit"))
    assert "next_round" not in night.buttons("unit")
    night.do("press", ["unit", "attack_heroes"], target=["wizard"])
    assert "Wizard (AC 12, 3 fronts)" in night.told("public")
    night.do("press", ["unit", "strike_army"], {"damage": 7})
    assert "Hit points 993 1000" in night.panel(1)


def test_with_no_battle_the_hud_offers_the_procedures_that_need_none(night):
    night.do("press", ["close"])
    night.pack_strike()
    night.do("paste", ["second", "horde"])
    night.do("openHud", "second")
    assert night.buttons("unit") == []
    night.do("press", ["hud"])
    night.do("press", ["unit", "strike"], {"damage": 7})
    assert (night.hp("horde", "second"), night.buttons("unit")) == ([1000, 993], [])
    assert night.do("openHud", "wizard")["panels"][-1]["buttons"] == []


@pytest.mark.parametrize(
    ("generation", "data", "damage"),
    [
        # A greatsword twice and a shortsword, and in the SRD 5.2 a greatsword twice with radiance.
        (13, creature("Veteran", 58, 17), 7 + 7 + 6),
        (14, creature("knight", 52, 18, "2024"), 2 * (10 + 4)),
    ],
)
def test_a_creature_of_the_srd_is_raised_from_the_bestiary(horde_from, generation, data, damage):
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), generation=generation)
        army = raised(night, data, members=20)
        assert list(night.seen["controls"]) == ["name", "members"]
        night.do("place", ["army", army])
        night.do("openSheet", "army")
    assert night.hp("army") == [20 * data["system"]["attributes"]["hp"]["max"]]
    assert f"Damage {damage} " in night.panel(1)


def test_any_other_creature_gets_a_form_and_then_fights_as_a_built_army_does(night):
    # A veteran with other hit points is not the bestiary's.
    army = raised(night, creature("Veteran", 30, 17), members=10, name="Old Hands")
    asked = {name: it["value"] for name, it in night.seen["controls"].items()}
    # 2d6 + 3 is 10, and 1d8 − 1 is 3.
    figures = {"member_hp": "30", "attack_bonus": "5", "damage": "13", "damage_type": "fire"}
    assert asked.items() >= (figures | {"member_xp": "50", "size": "Large"}).items()
    assert asked["resistances-2"] == "slashing from nonmagical attacks"
    actor = night.seen["actors"][army]
    # Ten large creatures fill 40 squares, which is drawn four wide.
    assert (actor["img"], actor["prototypeToken"]["width"]) == ("face.png", 4)
    assert actor["system"]["attributes"]["ac"]["value"] == 17

    for token in ("first", "second"):
        night.do("place", [token, army])
    night.do("reload")
    night.do("run", "panel")
    night.do("openSheet", "second")
    night.do("press", ["unit", "arrive"])
    assert "arrive" not in night.buttons("unit") and "attack_heroes" in night.buttons("unit")
    night.do("applyCard", ["second", [{"value": 20, "type": "cold"}]])
    assert night.hp("first", "second") == [300, 290] and "Old Hands (2)" in night.told("public")
    assert army in night.do("deleteActor", army)["actors"]
    assert "is in the battle" in night.seen["warnings"][0]


def test_nothing_is_raised_from_a_character_or_an_army(night):
    for id in ("wizard", "horde"):
        assert "the menu has no" in night.foundry.do("rightClick", [id, RAISE])["error"]


@pytest.mark.parametrize(("edition", "rules"), [("5.1", "2014"), ("5.2", "2024")])
def test_each_kind_of_figure_in_the_bestiary_can_be_raised(night, edition, rules):
    listed = json.loads(night.build.setting()["files"][f"{BESTIARY}-{edition}.json"])
    examples = {field: it["name"] for it in listed for field in it["fields"]}
    for it in (it for it in listed if it["name"] in examples.values()):
        hp, ac = (it["fields"][name][0] for name in ("member_hp", "ac"))
        army = raised(night, creature(it["name"], hp, ac, rules), members=3)
        assert (night.seen["warnings"], len(night.seen["controls"])) == ([], 2)
        assert night.seen["actors"][army]["system"]["attributes"]["hp"]["max"] == 3 * hp

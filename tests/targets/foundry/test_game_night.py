"""A night's fight on a dnd5e map, against the mock. Expected values come from the rules."""

import pytest

from support import HORDE, write
from targets.foundry.game_night import BERSERKERS, HEROES, HP, SIEGE_HERO, Night
from warcodex.verify.foundry.mock_host import open_foundry


def test_a_fireball_is_one_question_one_card_and_one_whisper(night):
    # 28 in close ranks is 140: two tests, of which the 7 fails and costs 100 more.
    seen = night.act(
        "strike_army", {"damage": 28, "area": "close"}, target=["horde"], faces=[12, 7]
    )
    assert seen["dialogs"] == 1
    assert list(seen["controls"]) == ["damage", "area", "damage_type", "magical"]
    assert [it["to"] for it in seen["messages"]] == ["public", "gm"]
    assert "600" in night.told("public") and "760" not in night.told("public")
    assert night.hp("horde") == [760]


def test_heroes_are_read_afresh_and_their_fronts_are_remembered(night):
    night.act("attack_heroes", {"1:open_fronts": 2}, select=["wizard", "barbarian"])
    assert "Wizard (AC 12, 2 fronts)" in night.told("public")
    assert "Barbarian (AC 12, 3 fronts)" in night.told("public")

    night.do("editActor", ["wizard", {"system.attributes.ac.value": 17}])
    assert "Wizard Armour class 17" in night.panel()
    night.act("attack_heroes", select=["wizard"])
    assert "Wizard (AC 17, 2 fronts)" in night.told("public")
    night.do("editActor", ["wizard", {"system.attributes.ac.value": 13}])
    night.act("attack_heroes")
    assert "Wizard (AC 13, 2 fronts)" in night.told("public")


def test_damage_is_offered_applied_once_by_its_type_and_undone(night):
    seen = night.act("attack_heroes", select=["horde"], target=["wizard", "barbarian"])
    wizard, barbarian = seen["offered"]
    damage = int(wizard["text"].split()[2])
    assert damage > 5 and night.hp("wizard", "barbarian") == [90, 90]

    night.do("doubleClick", ["apply", barbarian["name"]])
    seen = night.do("pressInChat", ["apply", wizard["name"]])
    assert night.hp("wizard", "barbarian") == [95 - damage, 90 - damage // 2]
    assert [it["isDisabled"] for it in seen["offered"]] == [True, True]

    night.do("reload")
    night.do("run", "panel")
    night.do("editActor", ["wizard", {HP: 94 - damage}])
    seen = night.do("press", ["undo"])
    assert seen["tokens"]["wizard"]["system"]["attributes"]["hp"] == {
        "value": 89,
        "max": 90,
        "temp": 5,
    }
    assert seen["actors"]["barbarian"]["system"]["attributes"]["hp"]["value"] == 90 - damage // 2
    assert [it["isDisabled"] for it in seen["offered"]] == [False, True]


def test_a_volley_asks_for_cover_and_spends_one_ammunition(night):
    night.act("shoot_at_heroes", {"1:cover": "half"}, target=["wizard", "barbarian"])
    assert "half" in night.told("public").lower() and "19 volleys left" in night.told("gm")


def test_nothing_drifts_through_undo_a_reload_an_edit_and_a_second_copy(night):
    night.act("strike_army", {"damage": 85}, faces=[20])
    night.do("reload")
    night.do("run", "panel")
    night.do("press", ["undo"])
    assert night.hp("horde") == [1000]
    night.act("strike_army", {"damage": 58}, faces=[20])
    night.do("editToken", ["horde", {HP: 700}])
    assert "942 → 700" in night.told("gm") and not night.told("public")

    night.do("paste", ["second", "horde"])
    night.act("strike_army", {"damage": 10}, select=["second"])
    assert night.hp("horde", "second") == [700, 990]
    assert "Horde of Berserkers (2) Ammunition 20 Hit points 990 1000" in night.panel()

    seen = night.act("strike_army", {"damage": 1}, select=["horde", "second"])
    assert "army" in seen["controls"]
    night.do("run", "strike", {"damage": 9}, select=["horde"], target=["second"])
    assert sum(night.hp("horde", "second")) == 1690 - 10


def test_a_rule_that_hurts_a_hero_lowers_their_bar(night):
    night.do("press", ["close"])
    night.do("press", ["start", "stand"], select=["horde", "wizard"])
    night.act("army_attacks")
    assert night.hp("wizard")[0] < 90
    night.do("press", ["undo"])
    assert night.hp("wizard") == [90]


@pytest.mark.parametrize(("more", "ac"), [({}, 12), ({"override": 15}, 15)])
def test_cover_is_not_counted_in_a_heros_armour_class(night, more, ac):
    night.do("editActor", ["wizard", {"system.attributes.ac": {"cover": 2, **more}}])
    night.act("attack_heroes", select=["wizard"])
    assert f"Wizard (AC {ac}," in night.told("public")


def test_the_scene_control_opens_the_panel_again(night):
    night.do("closePanel")
    night.do("pressSceneControl")
    assert "Horde of Berserkers" in night.panel()


def test_the_action_on_the_armys_sheet_attacks_the_targets(night):
    night.do("useItem", "horde", target=["barbarian"])
    assert "Barbarian (AC 12, 3 fronts)" in night.told("public")


def test_xp_is_shared_once_and_undo_takes_it_back(night):
    def xp(seen):
        return [seen["actors"][it]["system"]["details"]["xp"]["value"] for it in HEROES]

    def is_offered(seen):
        return any(it["verb"] == "award" for it in seen["panels"][0]["buttons"])

    # It earns 600, as the fireball above does.
    night.act("strike_army", {"damage": 28, "area": "close"}, faces=[12, 7])
    seen = night.do("press", ["award"])
    assert (xp(seen), is_offered(seen)) == ([400, 400], False)
    seen = night.do("press", ["undo"])
    assert (xp(seen), is_offered(seen)) == ([100, 100], True)


def test_one_button_places_an_encounter_and_imports_no_actor_twice(built):
    write("war/horde-of-berserkers.yaml", HORDE)
    write("war/ogres.yaml", HORDE.replace("Horde of Berserkers", "Ogres"))
    armies = "armies: [horde-of-berserkers, ogres]"
    write("war/ford.yaml", f"{{system: war5e, battle: fight, name: Ford, {armies}}}")
    with open_foundry() as foundry:
        night = Night(foundry, built("war"))
        night.do("view", "the ford")
        seen = night.do("press", ["deploy", "encounter-ford"])
        assert "The battle begins" in night.told("public") and len(seen["actors"]) == 4
        horde, ogres = seen["places"][3:]
        assert horde["actorId"] == "horde" and horde["hidden"] and ogres["hidden"]
        # A hundred berserkers are five squares wide, and one is left free.
        assert (ogres["x"] - horde["x"], ogres["y"]) == (600, horde["y"])
        assert len(night.do("press", ["place"], {"unit": "ogres"})["actors"]) == 4
        assert len(night.seen["tokens"]) == 6


def test_a_hero_of_the_build_is_the_players_actor_of_that_name(siege_night):
    night = siege_night
    orcs = next(id for id, it in night.seen["tokens"].items() if it["name"] == "Orc Host")
    (offer,) = night.do("useItem", orcs, target=["ilsa"], faces=[19, 19])["offered"]
    assert f"{SIEGE_HERO} (AC 21," in night.told("public")
    night.do("pressInChat", ["apply", offer["name"]])
    assert night.hp("ilsa") == [77 - int(offer["text"].split()[-3])]
    night.do("press", ["undo"])
    assert night.hp("ilsa") == [77]
    seen = night.do("useItem", orcs, target=["wizard"])
    assert seen["messages"] == [] and "Wizard is not in this battle" in seen["warnings"][0]


def test_a_status_of_cover_fills_in_the_dialog_until_it_ends(night):
    def cover(statuses=None, **answers):
        if statuses is not None:
            night.do("editActor", ["wizard", {"statuses": statuses}])
        answers = {f"1:{name}": it for name, it in answers.items()}
        return night.act("shoot_at_heroes", answers, target=["wizard"])["controls"]["1:cover"]

    assert cover(["coverHalf", "coverThreeQuarters"])["value"] == "three-quarters"
    cover(cover="half")
    assert cover()["value"] == "half"
    assert cover([])["value"] == "none"


def test_bars_wait_for_the_dice_to_come_to_rest(horde_from):
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), hasDiceSoNice=True)
        night.act("fight", select=["horde"])
        seen = night.act("strike_army", {"damage": 50}, faces=[20])
        assert ([it["to"] for it in seen["messages"]], night.hp("horde")) == (["public"], [1000])
        night.do("diceRest")
        assert night.hp("horde") == [950] and "950" in night.told("gm")

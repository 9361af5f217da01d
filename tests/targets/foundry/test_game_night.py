"""A night's fight on a dnd5e map, against the mock. Expected values come from the rules."""

import json
import re

import pytest

from support import HORDE, write
from targets.foundry.game_night import BERSERKERS, HEROES, HORDE_ID, HP, SIEGE_HERO, Night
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


def test_the_tracker_brings_the_clash_at_the_tenth_round(night):
    night.do("place", ["second", "horde"])
    night.act("arrive", select=["second"])
    night.act("set_objective", {"stages-1": "wall", "stages-2": "gate"}, select=["horde"])
    for round, direction in [(1, 1), (2, 1), (1, -1), *((it, 1) for it in range(2, 10))]:
        night.do("round", [round, direction])
        assert "due to clash" not in night.told("gm")
    assert night.do("round", [10, 1], isActiveGM=False)["messages"] == []
    night.do("round", [10, 1])
    assert "Round 10 begins" in night.told("public") and "due to clash" in night.told("gm")

    # Both hit, for 400 each.
    sides = {"select": ["horde"], "target": ["second"]}
    night.act("armies_clash", **sides, faces=[9, 9])
    assert night.hp("horde", "second") == [600, 600] and "due to clash" not in night.panel()
    night.do("press", ["undo"])
    # The second misses, for 300, and then breaks, which doubles its losses.
    night.act("armies_clash", **sides, faces=[20, 1, 1])
    assert night.hp("horde", "second") == [700, 200] and "reaches the wall" in night.told("public")


def test_a_round_is_not_counted_by_both_the_panel_and_the_tracker(night):
    night.act("next_round")
    assert "Round 2 begins" in night.told("public")
    night.do("round", [1, 1])
    seen = night.act("next_round")
    assert seen["messages"] == [] and "combat tracker" in seen["warnings"][0]
    night.do("round", [2, 1])
    assert "Round 3 begins" in night.told("public")
    night.do("endCombat")
    night.act("next_round")
    assert "Round 4 begins" in night.told("public")


@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_was_undone_counts_when_the_tracker_comes_to_it_again(night, order):
    night.do("round", [2, 1])
    night.do("round", [3, 1])
    for step in [("round", [2, -1]), ("press", ["undo"])][::order]:
        night.do(*step)
    night.do("round", [3, 1])
    assert "Round 3 begins" in night.told("public")


def test_next_week_sync_brings_the_new_figures_and_keeps_the_rest(night, horde_from):
    night.do("editToken", ["horde", {HP: 640}])
    night.do("editActor", ["horde", {"img": "mine.webp", "prototypeToken.width": 6}])
    night.install(horde_from(BERSERKERS.replace("ac: 12", "ac: 15")))
    night.do("reload")
    night.do("run", "panel")
    assert "older build" in night.panel()
    seen = night.do("press", ["sync"])
    horde = seen["tokens"]["horde"]
    assert (horde["img"], horde["prototypeToken"]["width"]) == ("mine.webp", 6)
    assert horde["system"]["attributes"]["ac"]["value"] == 15
    assert horde["system"]["attributes"]["hp"] == {"value": 640, "max": 1000}
    assert (len(seen["actors"]), seen["journals"]) == (3, 1) and "older build" not in night.panel()

    night.do("view", "another scene")
    night.do("place", ["moved", "horde"])
    assert night.hp("moved") == [640]


def test_a_larger_army_is_not_taken_for_a_bar_that_was_edited(night, horde_from):
    night.install(horde_from(BERSERKERS.replace("members: 100", "members: 200")))
    night.do("reload")
    night.do("run", "panel")
    night.act("strike_army", {"damage": 1})
    assert night.hp("horde") == [1999]


def test_without_permission_nothing_is_written(night):
    offer = night.act("attack_heroes", select=["wizard"])["offered"][0]
    before = night.do("disown", "Wizard")
    for action, subject, is_gm, warning in [
        ("run", "strike", False, "Only a GM can do this."),
        ("pressInChat", ["apply", offer["name"]], False, "Only a GM can do this."),
        ("pressInChat", ["apply", offer["name"]], True, "You may not change Wizard."),
    ]:
        seen = night.do(action, subject, {"damage": 5}, isGM=is_gm)
        assert (seen["warnings"], seen["messages"]) == ([warning], [])
        assert (seen["flag"], seen["tokens"]) == (before["flag"], before["tokens"])


def test_a_rule_that_hurts_a_hero_lowers_their_bar(night):
    night.do("press", ["close"])
    night.do("press", ["start", "stand"], select=["horde", "wizard"])
    night.act("army_attacks")
    assert night.hp("wizard")[0] < 90
    night.do("press", ["undo"])
    assert night.hp("wizard") == [90]


def test_two_campaigns_in_one_world_share_no_save_actor_or_button(night, built):
    write(f"south/{HORDE_ID}.yaml", BERSERKERS)
    write("south/warcodex.yaml", "module_id: south")
    south = built("south").imports / "war5e"
    night.foundry.add_macro("south", (south / "panel.txt").read_text("utf-8"))
    actor = json.loads((south / f"actor-{HORDE_ID}.dnd5e.json").read_text("utf-8"))
    night.do("importActor", ["theirs", actor])
    night.do("place", ["theirs", "theirs"])
    night.do("editToken", ["horde", {HP: 640}])
    night.act("attack_heroes", select=["barbarian"])
    night.do("closePanel")

    night.do("run", "south")
    assert "Nothing has happened yet." in night.panel()
    night.act("fight", select=["theirs"])
    night.do("editToken", ["theirs", {HP: 300}])
    night.act("attack_heroes", select=["wizard"])
    assert (night.hp("horde", "theirs"), night.seen["journals"]) == ([640, 300], 2)
    assert "300" in night.panel() and "640" not in night.panel()
    # Each campaign's offer is its third entry. The barbarian resists half of the 12.
    night.do("pressInChat", ["apply", "3.1"])
    assert night.hp("barbarian", "wizard") == [84, 90]


def test_a_save_from_the_first_release_opens(horde):
    units = {HORDE_ID: {"hp": 640}}
    save = {"format": 1, "system": "war5e", "battle": None, "units": units}
    flag = json.dumps(save | {"recent": [], "count": 0, "log": []})
    seen = horde.play("Strike", {"damage": 7}, flag=flag)
    assert json.loads(seen["flag"])["units"][HORDE_ID]["hp"] == 633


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


def test_apply_with_no_battle_runs_the_packed_macro(night):
    night.do("press", ["close"])
    night.pack_strike()
    night.do("applyCard", ["horde", FIREBALL])
    assert night.hp("horde") == [972] and "takes 28 damage" in night.told("public")


def test_a_macro_of_an_older_build_runs_the_new_rule(night):
    old = re.sub(
        r"run\(action, .*\)", "run({ ...action, rule: null })", night.build.command("Strike")
    )
    night.foundry.add_macro("hotbar", old)
    night.pack_strike()
    night.do("run", "hotbar", {"damage": 9}, select=["horde"])
    assert night.hp("horde") == [991]

    night.foundry.add_macro("strike", old)
    assert "two builds" in night.do("run", "hotbar")["warnings"][0]


@pytest.mark.parametrize(("more", "ac"), [({}, 12), ({"override": 15}, 15)])
def test_cover_is_not_counted_in_a_heros_armour_class(night, more, ac):
    night.do("editActor", ["wizard", {"system.attributes.ac": {"cover": 2, **more}}])
    night.act("attack_heroes", select=["wizard"])
    assert f"Wizard (AC {ac}," in night.told("public")


def test_a_brawl_on_another_scene_leaves_the_battle_alone(night):
    assert night.do("round", [2, 1, "tavern"])["messages"] == []
    night.act("next_round")
    assert "Round 2 begins" in night.told("public")
    night.do("round", [2, 1])
    assert "Round 3 begins" in night.told("public")
    assert night.do("round", [3, 1, "tavern"])["messages"] == []


@pytest.mark.parametrize("path", ["system.attributes.ac.flat", "system.attributes.hp.max"])
def test_a_figure_that_the_rules_would_ignore_cannot_be_edited(night, path):
    before = night.do("editToken", ["horde", {"system.attributes.ac.flat": 12, "img": "mine.png"}])
    seen = night.do("editToken", ["horde", {path: 19}])
    assert before["tokens"]["horde"]["img"] == "mine.png" and seen["tokens"] == before["tokens"]
    assert "unit's file" in seen["warnings"][0]


def test_a_change_waits_while_another_gm_makes_theirs(night):
    night.do("otherGamemaster", {"id": "theirs", "isDone": False})
    assert night.act("next_round")["messages"] == []
    night.do("otherGamemaster", {"id": "theirs", "isDone": True})
    assert "Round 2 begins" in night.told("public")


def test_a_second_gm_asks_the_first_for_a_turn_or_changes_nothing(night):
    before = night.do("press", ["close"], isActiveGM=False)
    assert [it["isDone"] for it in before["queries"]] == [False, True]
    seen = night.do("press", ["undo"], isActiveGM=False, isOtherAway=True)
    assert seen["flag"] == before["flag"] and "did not answer" in seen["warnings"][0]


def test_the_save_is_deleted_only_when_the_gm_confirms_it(night):
    night.act("strike_army", {"damage": 5})
    assert night.foundry.do("deleteSave", answers=None)["journals"] == 1
    assert night.do("press", ["afresh"])["journals"] == 0
    assert night.hp("horde") == [1000]


def test_dnd5e_6_is_given_its_own_paths(horde):
    with open_foundry() as foundry:
        night = Night(foundry, horde, version="6.0.0")
        system = night.do("press", ["sync"])["actors"]["horde"]["system"]
    assert system["attributes"]["ac"]["override"] == 12
    assert system["abilities"]["dex"]["save"] == {"roll": {"bonus": "0"}}
    assert "older build" not in night.panel()


def test_the_armys_attack_is_offered_on_its_turn(night):
    night.act("arrive", select=["wizard"])
    assert night.do("turn", "wizard")["messages"] == []
    (offer,) = night.do("turn", "horde")["messages"]
    assert (offer["to"], offer["buttons"][0]["text"]) == ("gm", "The army's turn")
    night.do("pressInChat", ["turn", HORDE_ID])
    assert "Wizard (AC 12, 3 fronts)" in night.told("public")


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


def test_update_renews_journals_and_pictures_and_keeps_what_the_gm_wrote(horde, horde_from):
    journals = horde.packs()["warcodex.journals"]["documents"]
    sheet = next(it for it in journals if it["name"] == "Horde of Berserkers")
    own = {"_id": "ownPage000000000", "name": "Notes", "text": {"content": "Mine"}}
    edited = json.loads(json.dumps(sheet).replace("Armour class", "Armor"))
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS.replace("ac: 12", "ac: 19")))
        night.do("importCopy", ["JournalEntry", sheet | {"pages": [*sheet["pages"], own]}])
        night.do("importCopy", ["JournalEntry", edited])
        night.do("editActor", ["horde", {"img": "icons/svg/combat.svg"}])
        seen = night.do("press", ["sync"])
    renewed, kept = (it["pages"] for it in seen["copies"])
    assert renewed[0] == own and re.search(
        r"Armour class\D*(0\D*)?19", renewed[1]["text"]["content"]
    )
    assert kept == edited["pages"] and "you may have edited it" in seen["warnings"][0]
    assert seen["actors"]["horde"]["img"] == f"modules/warcodex/pictures/{HORDE_ID}.svg"


def test_update_renews_a_roll_table_and_keeps_a_result_that_the_gm_edited(night):
    fresh = night.build.packs()["warcodex.tables"]["documents"][0]
    old = json.loads(json.dumps(fresh)) | {"formula": "1d2"}
    old["flags"]["warcodex"]["digest"] = "00000000"
    edited = old["results"][0] | {"name": "My own"}
    # The older build had two results, of which the GM has edited one.
    night.do("importCopy", ["RollTable", old | {"results": [edited, old["results"][1]]}])
    (table,) = night.do("press", ["sync"])["copies"]
    assert table == fresh | {"results": [edited, *fresh["results"][1:]]}


def test_apply_in_a_siege_is_a_blow_that_earns_the_party_its_xp(siege_night):
    night = siege_night
    orcs = next(id for id, it in night.seen["tokens"].items() if it["name"] == "Orc Host")
    # Two orcs of 15 hit points, at 100 XP each, are shared by three characters.
    night.do("applyCard", [orcs, [{"value": 30, "type": "fire"}]])
    assert night.hp(orcs) == [300 * 15 - 30]
    (award,) = night.buttons("award")
    night.do("press", ["award", award])
    assert "66 XP each" in night.told("public") and night.buttons("award") == []


def test_a_hero_of_the_build_is_the_players_actor_of_that_name(siege_night):
    night = siege_night
    orcs = next(id for id, it in night.seen["tokens"].items() if it["name"] == "Orc Host")
    (offer,) = night.do("useItem", orcs, target=["ilsa"], faces=[19, 19])["offered"]
    assert f"{SIEGE_HERO} (AC 21," in night.told("public")
    night.do("pressInChat", ["apply", offer["name"]])
    assert night.hp("ilsa") == [77 - int(offer["text"].split()[-3])]
    night.do("press", ["undo"])
    assert night.hp("ilsa") == [77]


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


def test_in_another_game_system_the_gm_says_once_what_an_actor_is(horde_from):
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), has_horde=False, game="other")
        seen = night.do("press", ["place"])
        asked = {name: it["value"] for name, it in seen["controls"].items()}
        assert (seen["dialogs"], asked) == (2, {"type": "npc", "bar": "body.health"})
        seen = night.do("press", ["place"])
        first, second = list(seen["tokens"])[-2:]
        assert (seen["dialogs"], len(seen["actors"])) == (1, 3)
        night.act("fight", select=[first, second])
        night.do("editToken", [first, {"system.body.health.value": 600}])
        tokens = night.act("strike_army", {"damage": 9}, select=[first])["tokens"]
    bars = [tokens[it]["system"]["body"]["health"] for it in (first, second)]
    assert bars == [{"value": 591, "max": 1000}, {"value": 1000, "max": 1000}]
    assert tokens[first]["img"] == f"modules/warcodex/pictures/{HORDE_ID}.svg"


def test_a_bar_that_the_game_system_caps_costs_the_army_nothing(horde_from):
    cap = """Hooks.on("preUpdateActor", (_, { system }) => {
      if (system?.body.health.value > 99) system.body.health.value = 99;
    });"""
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), has_horde=False, game="other")
        foundry.add_macro("cap", cap)
        night.do("run", "cap")
        night.do("press", ["place"])
        night.act("fight")
        night.act("strike_army", {"damage": 9})
    assert "Hit points 991 1000" in night.panel()

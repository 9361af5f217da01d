"""What happens less often at the table, against the mock."""

import json

import pytest

from support import write
from targets.foundry.game_night import BERSERKERS, HP, SIEGE_HERO, Night, creature
from warcodex.verify.foundry.mock_host import open_foundry


def rounds_begun(night, *steps):
    """The tracker goes to each of these rounds, and backwards to those below zero."""
    begun = []
    for step in steps:
        if step == "undo":
            night.do("press", ["undo"])
        elif night.do("round", [abs(step), 1 if step > 0 else -1])["messages"]:
            begun.append(step)
    return begun


def test_a_tracker_that_is_first_heard_going_back_counts_from_where_it_was(night):
    assert rounds_begun(night, -4, 5, 6) == [6]


def test_undo_takes_back_one_round_of_the_tracker_and_no_more(night):
    assert rounds_begun(night, 2, 3, "undo", -2, -1, 2, 3) == [2, 3, 3]


@pytest.mark.parametrize(("hp", "offers"), [(1, 1), (0, 0)])
def test_an_army_has_a_turn_until_it_is_destroyed(night, hp, offers):
    night.do("place", ["second", "horde"])
    night.act("arrive", select=["second", "wizard"])
    night.do("editToken", ["horde", {HP: hp}])
    assert len(night.do("turn", "horde")["messages"]) == offers


def test_an_armys_own_action_falls_on_the_targets_and_not_on_what_is_selected(night):
    night.do("useItem", "horde", select=["wizard"], target=["barbarian"])
    assert "Barbarian" in night.told("public") and "Wizard" not in night.told("public")


def test_xp_that_was_awarded_in_one_battle_is_not_held_against_the_next(night):
    night.act("strike_army", {"damage": 10})
    night.do("press", ["award"])
    night.do("press", ["close"])
    night.act("fight", select=["horde"])
    night.act("strike_army", {"damage": 10})
    night.act("next_round")
    night.do("press", ["undo"])
    assert night.buttons("award") == [""]


def test_a_players_token_stands_for_the_hero_who_has_its_name(siege_night):
    siege_night.do("press", ["act", "take_lead"], select=["ilsa"])
    assert SIEGE_HERO in siege_night.told("public")
    assert "+token" not in siege_night.seen["flag"]


def test_the_panel_has_only_the_buttons_that_can_do_something(night, built):
    assert night.buttons("players") == night.buttons("place") == [""]
    night.do("press", ["close"])
    assert night.buttons("players") == []
    rules = """
        id: vigil
        battles: {watch: {phases: {night: [doze]}, ends: "false"}}
        procedures: {doze: {inputs: {battle: watch}, says: Zzz.}}
    """
    build = built(write("vigil.yaml", rules))
    night.foundry.install("warcodex", build.script.read_text("utf-8"))
    night.foundry.open(**build.setting())
    night.do("pressSceneControl")
    assert (night.buttons("start"), night.buttons("place")) == (["watch"], [])


def test_update_names_an_actor_only_if_it_has_changed_it(horde_from):
    build = horde_from(BERSERKERS)
    # The mock keeps only warnings.
    build.edit(build.script, "notifications.info(", "notifications.warn(")
    (packed,) = build.packs()["warcodex.actors-dnd5e"]["documents"]
    packed["system"]["attributes"]["ac"]["flat"] = 5
    with open_foundry() as foundry:
        night = Night(foundry, build, has_horde=False)
        night.do("importActor", ["horde", packed])
        night.do("run", "panel")
        assert "older build" in night.panel()
        night.do("press", ["sync"])
        for picture, names in [("mine.png", "nothing"), ("icons/svg/combat.svg", packed["name"])]:
            night.do("editActor", ["horde", {"img": picture}])
            assert night.do("press", ["sync"])["warnings"] == [f"Brought up to date: {names}."]


def test_a_player_opens_the_battle_from_an_armys_sheet(night):
    night.do("openSheet", "horde", isGM=False)
    assert len(night.do("press", ["panel"], isGM=False)["panels"]) == 3


@pytest.mark.parametrize("order", [1, -1])
def test_a_raised_army_is_the_strongest_form_that_has_the_creatures_figures(horde_from, order):
    usual = {"member_hp": 9, "ac": 12, "attack_bonus": 2, "wisdom_save": 0, "member_xp": 5}
    forms = [
        usual,
        usual | {"damage": 1, "magical_attacks": "true", "resistances": ["cold"]},
        usual | {"damage": 7, "ac": 13},
    ]
    listed = [{"name": "Wisp", "fields": {k: [v] for k, v in it.items()}} for it in forms[::order]]
    files = {"modules/warcodex/bestiaries/war5e-5.1.json": json.dumps(listed)}
    with open_foundry() as foundry:
        night = Night(foundry, horde_from(BERSERKERS), files=files)
        night.do("importActor", ["wisp", creature("Wisp", 9, 12)])
        army = list(night.do("rightClick", ["wisp", "Raise an army"], {"members": 3})["actors"])[-1]
        night.do("place", ["army", army])
        night.do("openSheet", "army")
        for figure in ("Damage 1 ", "Magical attacks yes", "Resistances cold"):
            assert figure in night.panel(1)
        assert "Immunities" not in night.panel(1)
        # It is in no battle, though another army is.
        night.do("press", ["start", "fight"], select=["horde"])
        assert army not in night.do("deleteActor", army)["actors"]

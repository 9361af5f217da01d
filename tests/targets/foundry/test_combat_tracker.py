"""Rounds and turns from Foundry's combat tracker, against the mock."""

import pytest

from targets.foundry.game_night import HORDE_ID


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


def test_a_brawl_on_another_scene_leaves_the_battle_alone(night):
    assert night.do("round", [2, 1, "tavern"])["messages"] == []
    night.act("next_round")
    assert "Round 2 begins" in night.told("public")
    night.do("round", [2, 1])
    assert "Round 3 begins" in night.told("public")
    assert night.do("round", [3, 1, "tavern"])["messages"] == []


def test_the_armys_attack_is_offered_on_its_turn(night):
    night.act("arrive", select=["wizard"])
    assert night.do("turn", "wizard")["messages"] == []
    (offer,) = night.do("turn", "horde")["messages"]
    assert (offer["to"], offer["buttons"][0]["text"]) == ("gm", "The army's turn")
    night.do("pressInChat", ["turn", HORDE_ID])
    assert "Wizard (AC 12, 3 fronts)" in night.told("public")

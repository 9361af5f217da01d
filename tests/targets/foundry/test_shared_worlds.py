"""A world with two GMs, two campaigns or a user who lacks rights, against the mock."""

import json

from support import write
from targets.foundry.game_night import BERSERKERS, HORDE_ID, HP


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

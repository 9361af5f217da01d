"""Tokens in a game system that the rules do not name, against the mock."""

from targets.foundry.game_night import BERSERKERS, HORDE_ID, Night
from warcodex.verify.foundry.mock_host import open_foundry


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

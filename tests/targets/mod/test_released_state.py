"""What each release's Mod left in `state` and on the map of its own mock."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("release", ["first", "second"])
def test_a_fight_that_a_release_saved_carries_on(game, release):
    """The Horde has offered 12 damage to a wizard with 30, and been struck for 7 and then 20."""
    saved = json.loads((Path(__file__).parent / f"released/{release}.json").read_text("utf-8"))
    for token in saved["tokens"]:
        game.do("put", "graphic", token)
    game.do("store", saved["state"])
    game.do("restart")

    def bars():
        return {it["_id"]: int(it["bar1_value"]) for it in game.objects("graphic")}

    assert "973" in game.say("!warcodex").texts("state")
    game.say("!warcodex undo")
    assert bars() == {"horde": 993, "wiz": 30}
    game.say("!warcodex apply war5e 2.1")
    # With the first 7, this reaches the breaking point of 50, and a 1 loses another 100.
    game.say("!warcodex do war5e strike_army --damage 43", dice=[1])
    assert bars() == {"horde": 850, "wiz": 18}

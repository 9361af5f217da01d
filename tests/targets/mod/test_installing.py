"""An install tells the GM's edits from what an earlier build wrote."""

import json
from functools import reduce

import pytest

OLD = "/em An earlier build wrote this."


def hash_code(text):
    """Java's, which is the fingerprint that games have stored."""
    unsigned = reduce(lambda total, letter: (total * 31 + ord(letter)) % 2**32, text, 0)
    return unsigned - 2**32 * (unsigned >= 2**31)


@pytest.mark.parametrize(
    ("action", "command", "is_kept"),
    [(OLD, "install", False), ("Mine", "install", True), ("Mine", "install afresh", False)],
)
def test_a_macro_is_replaced_only_if_it_is_as_it_was_written_or_the_gm_says_so(
    game, action, command, is_kept
):
    game.say("!warcodex")
    written = {"macro/Warcodex": hash_code(json.dumps(OLD))}
    game.do("store", game.job("state")["warcodex"] | {"written": written})
    game.do("put", "macro", {"_playerid": "gm", "name": "Warcodex", "action": action})
    game.say(f"!warcodex {command}")
    (macro,) = (it for it in game.objects("macro") if it["name"] == "Warcodex")
    assert (macro["action"] == action) == is_kept

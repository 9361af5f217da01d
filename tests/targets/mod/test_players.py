"""Players act for their own units, and learn no secret by it."""

import json

import pytest

STRIKE = "!warcodex do war5e strike_army --damage 7"
NOT_NOW = ["You cannot do that now."]


def hit_points(game):
    return int(next(it for it in game.objects("graphic") if it["_id"] == "horde")["bar1_value"])


@pytest.fixture
def joined(fight):
    """Pat controls the wizard's character, who is in the fight."""
    fight.do("put", "character", {"_id": "wiz", "controlledby": "other,player"})
    fight.say("!warcodex do war5e attack_heroes", selected=["wiz", "bar"])
    return fight


def test_a_player_strikes_for_the_hero_whose_token_they_control(joined):
    menu = joined.say("!warcodex", who="player")
    assert {it.words[2] for it in menu.buttons} == {"strike_army"}
    strike = menu.button("do", "war5e", "strike_army").pressed({"damage": "7"})
    table, gm, own = joined.say(strike, who="player").messages
    assert (table.to, gm.to, own.to) == ("all", "gm", "Pat Player")
    assert "By Pat Player." in gm.texts("hint")
    assert "993" in json.dumps(gm.parts) and "993" not in json.dumps([table.parts, own.parts])
    assert hit_points(joined) == 993
    joined.say("!warcodex undo")
    assert hit_points(joined) == 1000


def test_a_players_damage_roll_is_offered_to_them_alone(joined):
    offer = joined.say("{{dmg1=$[[0]]}}", who="player", inline_rolls=[9])
    assert [it.to for it in offer.messages] == ["Pat Player"]
    form = joined.say(offer.button("form").pressed({}), who="player")
    assert "1000" not in json.dumps([it.parts for it in form.messages])
    joined.say(form.button("do").pressed({}), who="player")
    assert hit_points(joined) == 991


def test_a_player_cannot_go_past_their_own_actions(joined):
    before = joined.job("state")
    for action in ("attack_heroes", "next_round", "strike", "clash", "fight", "nothing"):
        assert joined.say(f"!warcodex do war5e {action}", who="player").texts("problem") == NOT_NOW
    for wrong in ("--damage -5", "--damage 5 --army town-guard"):
        reply = joined.say(f"!warcodex do war5e strike_army {wrong}", who="player")
        assert reply.texts("problem") and [it.to for it in reply.messages] == ["Pat Player"]
    assert joined.job("state") == before


def test_the_gm_hands_a_unit_over_and_can_stop_all_players(joined):
    joined.do("put", "character", {"_id": "wiz", "controlledby": ""})
    assert joined.say(STRIKE, who="player").texts("problem") == NOT_NOW
    card = joined.say(joined.say("!warcodex").button("players").pressed({}))
    card = joined.say(card.buttons[0].pressed({"player": "player"}))
    assert "Pat Player" in card.texts("hint")
    joined.do("restart")
    joined.say(STRIKE, who="player")
    joined.say("!warcodex players war5e --act no")
    assert joined.say(STRIKE, who="player").texts("problem") == NOT_NOW
    assert hit_points(joined) == 993


def test_a_player_who_cannot_be_whispered_to_is_shown_no_form(joined):
    joined.do("put", "player", {"_id": "twin", "_displayname": "Pat Player"})
    menu = joined.say("!warcodex", who="player")
    assert not menu.buttons and "display name" in menu.texts("problem")[0]
    assert joined.say("!warcodex form war5e strike_army", who="player").texts("problem") == NOT_NOW

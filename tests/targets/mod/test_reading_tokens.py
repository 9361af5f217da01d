"""What the Mod makes of a token's bar and size, and of a sheet's roll."""

import pytest

ATTACK = "!warcodex do war5e attack_heroes"
STRIKE = "!warcodex do war5e strike_army --damage 1"


def token(game, id):
    return next(it for it in game.objects("graphic") if it["_id"] == id)


def verdicts(game):
    trials = game.say("!warcodex test", selected=["wiz"])
    return dict(zip(trials.texts("trial"), trials.texts("verdict"), strict=True))


def test_a_token_is_as_wide_as_the_nearest_count_of_squares_and_at_least_one(fight):
    """A square is 70 pixels."""
    for width, squares in [(20, "1"), (104, "1"), (105, "2")]:
        fight.do("put", "graphic", {"_id": "wiz", "width": width})
        assert verdicts(fight)["token.squares"] == squares


def test_any_of_the_four_bars_can_be_used_and_the_store_says_which(fight):
    for bar in (2, 3, 4, 1):
        fight.say(f"!warcodex bar {bar}")
        store = fight.job("state")["warcodex"]
        assert (store["format"], store["bar"]) == (1, bar)


def test_one_hit_point_is_not_dead_and_a_hero_has_no_fewer_than_none(fight):
    fight.do("editBar", "horde", "bar1_value", "1")
    assert token(fight, "horde")["statusmarkers"] == "half-heart"
    fight.do("put", "graphic", {"_id": "wiz", "bar1_value": "-4"})
    reply = fight.say(ATTACK, selected=["wiz", "bar"])
    assert reply.saves["war5e"]["units"]["hero+token-wiz"]["hp"] == 0


def test_a_selected_token_answers_for_one_unit_unless_an_answer_is_given(fight):
    fight.do("put", "graphic", {"_id": "guard", "name": "Guard"})
    fight.say("!warcodex link war5e town-guard", selected=["guard"])
    fight.say("!warcodex close")
    fight.say("!warcodex do war5e fight", selected=["horde", "guard"])
    assert "select only one" in fight.say(STRIKE, selected=["horde", "guard"]).texts("problem")[0]
    full = int(token(fight, "guard")["bar1_value"])
    fight.say(STRIKE, selected=["guard"])
    fight.say(f"{STRIKE} --army horde-of-berserkers", selected=["guard"])
    assert [int(token(fight, it)["bar1_value"]) for it in ("horde", "guard")] == [999, full - 1]


def test_a_damage_roll_is_found_wherever_it_stands_among_a_sheets_rolls(fight):
    roll = "{{dmg1=$[[10]]}} {{dmg2=$[[20]]}}"
    offer = fight.say(roll, inline_rolls=[*[20] * 10, 1, 20])
    assert offer.texts("title") == ["1 damage rolled"]


@pytest.mark.parametrize(("hp", "verdict", "lowest"), [("2", "NO", "1"), ("1", None, "Wizard")])
def test_the_self_test_finds_a_deaf_sheet_without_felling_the_hero(
    fight, script, hp, verdict, lowest
):
    """The token's name records what its bar held before the last change."""
    colours = "const HealthColors = { Update: (it, was) => it.set({ name: was.bar1_value }) };"
    fight.job("load", colours + script)
    fight.do("restart")
    fight.do("sheet", "wiz", {"items": {"hp": hp}})
    fight.do("put", "graphic", {"_id": "wiz", "bar1_link": "hp", "bar1_value": hp})
    assert verdicts(fight).get("Damage reaches the sheet") == verdict
    assert token(fight, "wiz")["name"] == lowest


def test_a_token_can_be_linked_to_a_second_copy_of_an_army_that_is_in_use(fight):
    choices = fight.say("!warcodex").button("link").choices()
    assert choices["horde-of-berserkers#2"] == "Horde of Berserkers (2)"

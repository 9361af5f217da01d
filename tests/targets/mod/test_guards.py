"""Bad input gets a plain message, and changes nothing. The mock fails on any exception."""

import json
from random import Random

import pytest

from support import HORDE, HOSTILE_NAME, write

STRIKE = "!warcodex do war5e strike_army"


@pytest.mark.parametrize(
    ("line", "selected", "says"),
    [
        ("!warcodex dance", [], "no command called dance"),
        ("!warcodex constructor war5e", [], "no command called constructor"),
        ("!warcodex menu chess", [], "no system called chess"),
        (f"{STRIKE} --damage lots", [], "Damage needs a whole number, not lots."),
        (f"{STRIKE} --damage -5", [], "Damage must be from 0"),
        (f"{STRIKE} --damage 5 --area vast", [], "not on offer"),
        (f"{STRIKE} --damage 5 --army gone", [], "not on offer"),
        (f"{STRIKE} --damage 5 --damge 6", [], "Nothing asks for damge."),
        ("!warcodex do war5e attack_heroes", [], "Pick the heroes"),
        ("!warcodex do war5e attack_heroes", ["wiz", "rock"], "Rock needs a number in bar 1."),
        ("!warcodex do war5e attack_heroes", ["wiz", "pet"], "class cannot be read from Pet"),
        ("!warcodex do war5e fight", [], "under way"),
        ("!warcodex apply war5e 9.9", [], "no longer on offer"),
        ("!warcodex link war5e town-guard", [], "Select one token"),
        ("!warcodex link war5e __proto__", ["rock"], "has no unit"),
        ("!warcodex bar 5", [], "1, 2, 3 or 4"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(fight, line, selected, says):
    fight.do("put", "graphic", {"_id": "rock", "name": "Rock"})
    fight.do("put", "graphic", {"_id": "pet", "name": "Pet", "bar1_value": "3"})
    before = fight.job("state"), fight.objects("graphic")
    (message,) = fight.say(line, selected=selected).messages
    assert message.to == "gm" and says in message.texts("problem")[0]
    assert (fight.job("state"), fight.objects("graphic")) == before


def test_a_player_can_change_nothing(fight):
    lines = [it.pressed({}) for it in fight.say("!warcodex").buttons if it.words[0] != "help"]
    before = fight.job("state")
    for line in [*lines, "!warcodex install", "!warcodex forget everything", "!warcodex test"]:
        reply = fight.say(line, who="player", selected=["wiz"])
        assert reply.texts("problem") in (["Only the GM can do that."], ["You cannot do that now."])
    assert fight.job("state") == before and not fight.objects("macro")


def test_other_talk_is_ignored(fight):
    for line, who in (("!warcodexx", "gm"), ("hello", "gm"), ("!warcodex undo", "API")):
        assert not fight.say(line, who=who).messages


def test_jumbled_commands_never_throw(fight):
    random = Random(1)
    verbs = ["menu", "form", "do", "apply", "edit", "reset", "undo", "log", "link", "unlink", "bar"]
    names = ["strike_army", "attack_heroes", "arrive", "fight+battle", "horde-of-berserkers", "1.1"]
    junk = ["", "+", "~110000~", "~d800~", "$[[4]]", "1e99", "__proto__", "7", "\n", HOSTILE_NAME]
    controls = ["damage", "army", "heroes-1", "armies-1", "armies-1-name", "hp", "round"]
    for _ in range(250):
        words = [random.choice(verbs), "war5e", random.choice(names + junk[:7])]
        words += [f"--{it} {random.choice(junk)}" for it in random.sample(controls, 2)][
            : random.randrange(3)
        ]
        selected = random.sample(["wiz", "horde", "deleted"], random.randrange(3))
        assert fight.say(f"!warcodex {' '.join(words)}", selected=selected).messages


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda store: store | {"format": 2}, "newer"),
        (lambda store: store | {"links": {"horde": None}}, "damaged"),
        (lambda store: store | {"saves": {"war5e": {"format": 2}}}, "newer"),
        (lambda store: store | {"saves": {"war5e": [1]}}, "damaged"),
        (lambda store: "words", "damaged"),
    ],
)
def test_a_bad_store_is_left_alone_until_the_gm_forgets_it(fight, damage, says):
    store = damage(fight.job("state")["warcodex"])
    fight.do("store", store)
    fight.do("editBar", "horde", "bar1_value", "5")
    assert says in fight.say("!warcodex").texts("problem")[0]
    assert not fight.say("!warcodex forget no").messages
    assert fight.job("state")["warcodex"] == store
    fight.say("!warcodex forget everything")
    assert fight.say("!warcodex").button("form", "war5e", "fight")


def test_names_stay_text_in_cards_buttons_and_whispers(new_game):
    name = f"{HOSTILE_NAME} 狂戦士: http://a.b"
    army = HORDE.replace("Horde of Berserkers", json.dumps(name))
    game = new_game(write("odd.yaml", army), "town-guard")
    game.do("put", "player", {"_id": "player", "_displayname": HOSTILE_NAME})
    game.do("put", "graphic", {"_id": "-a--b", "name": name, "bar1_value": "9", "represents": "c"})
    game.do("sheet", "c", {"attributes": {"ac": "10"}})
    game.say("!warcodex do war5e fight --armies-1 odd --armies-2 town-guard")
    turn = game.say("!warcodex do war5e attack_heroes", selected=["-a--b"])
    assert turn.texts("says") == [f"{name} attacks."]
    assert turn.texts("offer")[0].startswith(name)
    for button in [*turn.buttons, *game.say("!warcodex").buttons]:
        if button.words[0] not in ("undo", "close") and button.words[2] != "call_off":
            assert game.say(button.pressed({})).messages
    assert game.say("!warcodex", who="player").texts("unit") == [name, "Town Guard", name]


def test_the_script_survives_a_wrong_guess_at_its_encoding(script):
    assert script.isascii()


def test_the_self_test_passes_against_the_mock_and_leaves_nothing(fight):
    reply = fight.say("!warcodex test", selected=["bar"])
    assert reply.texts("verdict") == ["yes", "yes", "80", "15", "2"]
    line = reply.button("test").pressed({"roll": "$[[0]]"})
    assert fight.say(line, inline_rolls=[7]).texts("verdict") == ["yes", "yes"]
    assert fight.say(line).texts("verdict") == ["yes", "NO"]
    assert not fight.objects("handout")


def test_no_card_is_wider_than_the_sidebar(new_game, browser):
    game = new_game(write("long.yaml", HORDE.replace("Horde of Berserkers", "W" * 45)))
    lines = ["form war5e fight", "do war5e fight", "do war5e strike_army --damage 900", "", "log"]
    sent = [it.sent for line in lines for it in game.say(f"!warcodex {line}").messages]
    page = browser.new_page()
    page.set_content(f'<main style="width:240px">{"".join(sent)}</main>')
    edges = "[...document.querySelectorAll('main *')].map((it) => it.getBoundingClientRect().right)"
    assert max(page.evaluate(edges)) <= page.locator("main").bounding_box()["x"] + 240

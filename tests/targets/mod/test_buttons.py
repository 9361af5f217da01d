"""What a button asks, and which buttons are there."""

import json

import pytest

from support import files_of, load

DIGIT = {"type": "int", "min": 0, "max": 9}
QUIET = DIGIT | {"default": 1, "quiet": True}
INPUTS = {
    "four": {"a": DIGIT, "b": DIGIT, "c": DIGIT | {"type": "list of int"}, "d": "bool"},
    "five": dict.fromkeys("abcde", DIGIT),
    "twins": {"a": DIGIT | {"label": "Size"}, "b": DIGIT | {"label": "Size"}},
    "duel": {"a": "band", "b": "band"},
    "pay": {"a": DIGIT, "b": "band"},
    "tip": {"a": QUIET},
}
BATTLES = {"brawl": {"a": DIGIT}, "feud": {"a": DIGIT, "b": QUIET, "c": QUIET}}


@pytest.fixture(scope="module")
def asking_script(tmp_path_factory):
    rules = {
        "id": "asks",
        "units": {"band": {"given": {"size": DIGIT}}},
        "procedures": {name: {"inputs": it, "steps": {"sum": 3}} for name, it in INPUTS.items()},
        "battles": {
            name: {"given": given, "phases": {"on": [f"end_{name}"]}, "ends": "false"}
            for name, given in BATTLES.items()
        },
    }
    rules["procedures"] |= {
        f"end_{it}": {"inputs": {"battle": it}, "says": "Over."} for it in BATTLES
    }
    folder, unit = tmp_path_factory.mktemp("asks"), {"system": "asks", "size": 1}
    for name, data in {"asks": rules, "reds": unit, "blues": unit}.items():
        (folder / f"{name}.yaml").write_text(json.dumps(data), "utf-8")
    return files_of("roll20", load(*sorted(folder.iterdir())))["roll20/mod.js"].decode()


@pytest.fixture
def asks(new_game, asking_script):
    return new_game(script=asking_script)


def test_up_to_four_questions_that_do_not_depend_on_each_other_need_no_card(asks):
    labels = [it.label for it in asks.say("!warcodex").buttons if it.words[2] in INPUTS]
    assert labels == ["Four", "Five…", "Twins…", "Duel…", "Pay", "Tip", "…"]


def test_a_battle_has_a_card_only_if_its_button_leaves_something_unasked(asks):
    labels = [it.label for it in asks.say("!warcodex").buttons if it.words[2] in BATTLES]
    assert labels == ["Brawl", "Feud", "…"]


def test_a_question_says_how_to_answer_it(asks):
    queries = asks.say("!warcodex").button("do", "asks", "four").queries
    assert [queries[it][0] for it in "ac"] == ["A (from 0 to 9)", "C (with spaces between)"]


def test_a_card_shows_each_answer_in_words_and_refuses_one_that_is_neither_yes_nor_no(asks):
    card = asks.say("!warcodex form asks four --a 1 --b 2 --d true")
    assert [it.label for it in card.buttons[:4]] == ["1", "2", "Enter…", "Yes"]
    reply = asks.say("!warcodex do asks four --a 1 --b 2 --d maybe")
    assert reply.texts("problem") == ["D: that choice is not on offer now."]


def test_undo_is_offered_once_there_is_something_to_undo(asks):
    assert not asks.say("!warcodex").button("undo")
    reply = asks.say("!warcodex do asks tip")
    assert reply.texts("value") == ["3"] and reply.button("undo")


def test_a_bar_is_shown_with_its_greatest_value(fight):
    assert fight.say("!warcodex").texts("max")[0] == "1000"


def test_a_mark_in_a_question_becomes_its_wide_twin(fight):
    fight.do("put", "graphic", {"_id": "wiz", "name": "A|B"})
    turn = fight.say("!warcodex do war5e attack_heroes", selected=["wiz"])
    other = next(it for it in turn.buttons if it.label == "Other…")
    assert other.queries["damage"][0] == "Damage that A\N{FULLWIDTH VERTICAL LINE}B takes"


def test_only_a_damaged_save_brings_the_offer_to_forget_it(fight):
    assert not fight.say("!warcodex dance").button("forget")
    fight.do("store", "words")
    assert fight.say("!warcodex").button("forget")


def test_a_unit_is_handed_only_to_a_player_who_is_there_or_to_nobody(fight):
    fight.say("!warcodex do war5e attack_heroes", selected=["wiz"])
    hand = "!warcodex players war5e --unit {} --player {}"
    for unit, player in [("hero+token-wiz", "ghost"), ("ghost", "player")]:
        assert fight.say(hand.format(unit, player)).texts("problem")
    for player, holder in [("player", "Pat Player"), ("nobody", "Only the GM.")]:
        assert holder in fight.say(hand.format("hero+token-wiz", player)).texts("hint")


def test_an_onlooker_is_not_asked_to_change_their_name(fight):
    fight.do("put", "player", {"_id": "twin", "_displayname": "Pat Player"})
    assert fight.say("!warcodex", who="player").texts("problem") == []

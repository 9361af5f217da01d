"""Macros as a GM meets them, against the mock. Expected values are worked out from the rules."""

import json
import re

import pytest

from support import CORPUS, HORDE, HOSTILE_NAME, ROOT, only_ruleset, write
from warcodex.verify.battles.unit_store import save_of
from warcodex.verify.foundry.mock_host import open_foundry

HORDE_ID = "horde-of-berserkers"
GANGS = """
    id: brawl
    units:
      gang:
        given:
          size: {type: int, min: 1, max: 20}
        state:
          standing: {start: size, min: 0, max: size}
          rivals: {type: list of gang, start: []}
    procedures:
      swing:
        inputs:
          gang: gang
          foe: {type: gang, default: "new gang(name='Bystanders', size=3)"}
          sent: {type: int, min: 1, max: gang.standing, default: gang.standing}
        steps:
          felled: min(count(die >= 5 for die in (sent)d6), foe.standing)
        set:
          foe.standing: foe.standing - felled
          foe.rivals: list(gang)
        says: "{gang} floors {felled} of {foe}."
      feud:
        inputs: {gangs: {type: list of gang, least: 2, most: 3}}
        set:
          for: gang in gangs
          gang.rivals: join(without(gangs, list(gang)), list(new gang(size=1)))
"""


def text_of(message):
    return " ".join(text for _, text in message["parts"])


def saved(seen):
    return json.loads(seen["flag"])["units"]


def flag_with(units):
    return json.dumps(save_of(only_ruleset("war5e").system, units))


@pytest.mark.parametrize("source", CORPUS, ids=lambda path: path.stem)
def test_the_corpus_builds_and_verifies(source, built):
    assert built(source).differences() == []


def test_a_fireball_is_one_card_and_one_whisper_and_is_remembered(horde):
    # 140 passes the breaking point of 50 twice. The 7 fails against DC 10, and costs 100 more.
    first = horde.play("Strike", {"damage": 140}, faces=[12, 7])
    card, whisper = first["messages"]
    assert "takes 140 damage" in text_of(card) and "d20: 12, 7" in text_of(card)
    assert "760" not in card["content"] and "1000" not in card["content"]
    assert whisper["to"] == "gm" and "760 of 1000" in text_of(whisper)
    assert saved(first) == {HORDE_ID: {"hp": 760, "wounds": 140, "losses": 240}}

    # The 40 left over and 10 more make a third test.
    second = horde.play("Strike", {"damage": 10}, faces=[15], flag=first["flag"])
    assert second["controls"]["army-hp"]["value"] == "760"
    assert second["sides"] == [20]
    assert saved(second)[HORDE_ID]["hp"] == 750


def test_state_can_be_edited_and_reset(horde):
    flag = flag_with({HORDE_ID: {"hp": 300, "ammunition": 2}})
    edited = horde.play("Strike", {"army-hp": 640, "damage": 0}, flag=flag)
    assert saved(edited) == {HORDE_ID: {"hp": 640, "ammunition": 2}}
    assert saved(horde.play("Strike", {"army--afresh": "true", "damage": 0}, flag=flag)) == {}


def test_what_was_typed_for_one_copy_does_not_reach_another(horde):
    seen = horde.play("Strike", {"army-hp": 5, "army--copy": 2, "damage": 1})
    assert saved(seen) == {f"{HORDE_ID}#2": {"hp": 999, "wounds": 1, "losses": 1}}


def test_a_clash_of_one_army_with_itself_is_between_two_copies(horde):
    seen = horde.play("Clash", faces=[20, 1, 20])
    assert "Horde of Berserkers (2)" in text_of(seen["messages"][0])
    first, second = (saved(seen)[key]["hp"] for key in (HORDE_ID, f"{HORDE_ID}#2"))
    assert 1000 > first > second


def test_the_army_used_last_is_offered_first(built):
    armies = built(HORDE_ID, "town-guard")
    flag = armies.play("Morale test", {"army": "town-guard", "army--copy": 3})["flag"]
    controls = armies.play("Morale test", flag=flag)["controls"]
    assert (controls["army"]["value"], controls["army--copy"]["value"]) == ("town-guard", "3")


def test_a_rebuild_keeps_the_state_and_brings_new_figures(horde, built):
    flag = horde.play("Strike", {"damage": 10})["flag"]
    rebuilt = built(write(f"{HORDE_ID}.yaml", HORDE.replace("members: 100", "members: 200")))
    seen = rebuilt.play("Strike", {"damage": 5}, flag=flag)
    assert "985 of 2000" in text_of(seen["messages"][1])


def test_state_that_no_longer_suits_the_rules_goes_back_to_its_start(horde):
    flag = flag_with({HORDE_ID: {"hp": "lots", "wounds": {"$row": ["gone", 1]}, "losses": 7}})
    controls = horde.play("Morale test", flag=flag)["controls"]
    assert [controls[f"army-{it}"]["value"] for it in ("hp", "wounds", "losses")] == [
        "1000",
        "0",
        "7",
    ]


def test_forty_morale_tests_make_a_short_card(built):
    host = built(write("host.yaml", HORDE.replace("members: 100", "members: 1000")))
    card, _ = host.play("Strike", {"damage": 2000}, faces=[15] * 40)["messages"]
    assert sum(part == "note" for part, _ in card["parts"]) == 40
    unfolded = re.sub("<details>.*</details>", "", card["content"])
    assert "Morale 15" not in unfolded and unfolded.count("data-part") < 20


def test_a_big_pool_is_rolled_in_terms_that_foundry_takes(built):
    rules = "id: big\nprocedures:\n  hail:\n    steps:\n      total: sum(2500d2)"
    (card,) = built(write("big.yaml", rules)).play("Hail", faces=[2] * 2500)["messages"]
    assert ["value", "5000"] in card["parts"]


@pytest.mark.parametrize(
    ("generation", "mode", "audience"),
    [
        (13, "publicroll", "public"),
        (13, "blindroll", "blind"),
        (14, "gm", "gm"),
        (14, "self", "self"),
    ],
)
def test_the_card_follows_the_roll_mode_and_the_whisper_never_does(
    horde, generation, mode, audience
):
    seen = horde.play("Strike", {"damage": 1}, generation=generation, mode=mode)
    assert [message["to"] for message in seen["messages"]] == [audience, "gm"]


@pytest.mark.parametrize(
    ("answers", "case", "warning"),
    [
        ({}, {}, "Hero's AC needs a whole number."),
        ({"ac": "1.5"}, {}, "Hero's AC needs a whole number, not 1.5."),
        ({"ac": 15, "army-hp": 1001}, {}, "Hit points must be from 0 to 1,000, not 1001."),
        ({"ac": 15, "army--copy": 0}, {}, "Copy must be from 1 to 99, not 0."),
        ({"ac": 15, "army-ammunition": 0}, {}, "Horde of Berserkers has no ammunition left."),
        ({"ac": 15}, {"isGM": False}, "Only a GM"),
        ({"ac": 15}, {"flag": '{"format": 2}'}, "newer"),
        ({"ac": 15}, {"flag": "{oops"}, "damaged"),
        ({"ac": 15}, {"flag": '{"format": 1, "units": 3}'}, "damaged"),
    ],
)
def test_a_bad_entry_or_a_refusal_gets_a_message_and_changes_nothing(horde, answers, case, warning):
    seen = horde.play("Volley", answers, **case)
    (message,) = seen["warnings"]
    assert warning in message
    assert (seen["messages"], seen["sides"], seen["flag"]) == ([], [], case.get("flag"))


def test_closing_the_dialog_does_nothing(horde):
    seen = horde.play("Strike", None)
    assert (seen["messages"], seen["warnings"], seen["flag"]) == ([], [], None)


def test_a_packed_macro_says_when_its_module_is_off(horde):
    with open_foundry() as foundry:
        (seen,) = foundry.play(horde.command("Strike"), [{}])
    assert "Manage Modules" in seen["warnings"][0]


def test_gm_dice_reach_only_the_whisper_and_sealed_ones_nobody(built):
    seen = built(ROOT / "tests/corpus/secrets").play("Sneak", faces=[3, 6, 11])
    card, whisper = seen["messages"]
    assert "d4: 3" in text_of(card) and "d6" not in text_of(card) and "Nerve" not in text_of(card)
    assert "d6: 6" in text_of(whisper)
    assert (card["dice"], whisper["dice"]) == ([0], [])
    assert "11" not in text_of(card) + text_of(whisper)
    assert "spy-code" not in seen["controls"]
    assert [entry["code"] for entry in saved(seen).values()] == [11]


def test_a_type_with_no_unit_built_is_typed_in_and_then_listed(built):
    brawl = built(write("brawl.yaml", GANGS))
    first = brawl.play("Swing", {"gang-name": "Dockers", "gang-size": 4}, faces=[6, 5, 1, 1])
    assert "Dockers floors 2 of Bystanders." in text_of(first["messages"][0])
    assert list(saved(first)) == ["gang+1"]

    second = brawl.play("Swing", {"gang-standing": 2}, flag=first["flag"])
    assert second["controls"]["gang"]["options"][0] == ["gang+1", "Dockers"]
    assert (second["controls"]["sent"]["max"], second["sides"]) == ("2", [6, 6])
    assert brawl.differences() == []


def test_units_that_refer_to_each_other_are_saved_and_read_back(built):
    gang = write("dockers.yaml", "system: brawl\nname: Dockers\nsize: 4")
    brawl = built(write("brawl.yaml", GANGS), gang)
    flag = brawl.play("Feud")["flag"]
    again = brawl.play("Swing", {"foe": "dockers", "foe--copy": 2}, flag=flag, faces=[6])
    units = saved(again)
    assert units["dockers"] == {"rivals": [{"$unit": "dockers#2"}, {"$unit": "gang+1"}]}
    assert units["dockers#2"] == {"standing": 3, "rivals": [{"$unit": "dockers"}]}
    assert brawl.differences() == []


@pytest.mark.parametrize("name", [HOSTILE_NAME, "Орда\t狂戦士 \u2028 &amp; &Reference[x]"])
def test_any_text_stays_text(built, name):
    text = json.dumps(name)
    words = json.dumps(name.replace("{", "{{").replace("}", "}}"))
    rules = f"""
        id: odd
        name: {text}
        credit: {text}
        rulings: [{words}]
        units:
          gang:
            state:
              mood: {{start: 1, min: 0, max: 1, label: {text}, about: {text}}}
        tables:
          omens:
            name: {text}
            about: {text}
            rows: [{{label: {text}, text: {text}}}]
        procedures:
          greet:
            name: {text}
            about: {text}
            inputs: {{gang: gang}}
            requires: [{{that: gang.mood > 0, else: "{{gang}}"}}]
            steps:
              omen: {{is: roll(omens), label: {text}}}
            says: {words}
    """
    odd = built(write("odd.yaml", rules), write("gang.yaml", f"system: odd\nname: {text}"))
    assert odd.differences() == []
    (procedure,) = odd.campaign.rulesets["odd"].system.macros
    (card,) = odd.play(procedure.title)["messages"]
    assert name.split()[0] in text_of(card)
    assert not re.search(r"<b>|</script|\[\[|@UUID\[", card["content"])

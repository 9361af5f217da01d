"""Rules unlike the bundled ones: a right build must pass, and a wrong one must not."""

from pathlib import Path

import pytest

from support import write
from warcodex import api

UNITS = """
    id: game
    options:
      share: {type: int, min: 0, max: 5, default: 0}
    units:
      host:
        given: {men: {type: int, min: 1, max: 900}}
        derived: {rivals: "list(new chief(skill=1), new chief(skill=2))"}
        state:
          level: {start: 1, min: 1, max: 5}
          cap: {start: 1, min: 0, max: level}
          fury: {start: 0, min: 0, max: cap}
          arrows: {start: 0, min: 0, max: 3}
          camp: record(x=1, y=2)
          ranks: list(list(1, 2), list(3))
      chief:
        given: {skill: {type: int, min: 0, max: 9}}
    procedures:
      cost: {inputs: {n: int}, gives: n * 2}
      tax: {inputs: {gold: int}, gives: if gold // 1000000 > 100000000000 then gold % 7 else 0}
      blow:
        inputs: {it: {from: "list(record(a=1, b=2), record(a=3, b=4))"}}
        gives: it.a + it.b
      cheer: {helper: true, says: Hurrah.}
      after: {inputs: {it: cheer, n: int}, gives: if n > 3 then 1 else n // 2}
      loose:
        helper: true
        inputs: {host: host}
        requires: [{that: host.arrows > 0, else: No arrows.}]
        steps: {shots: 1}
"""
CHAT, SCRIPT = "roll20/macros/reds-rule.txt", "foundry/import/game/macro-rule.txt"


def build(inputs, steps, more="", target="roll20"):
    rule = f"      rule: {{inputs: {{{inputs}}}, steps: {{{steps}}}, {more}}}\n"
    sources = (
        write("game.yaml", UNITS + rule),
        write("reds.yaml", "system: game\nmen: 300"),
    )
    api.build(*sources, targets=[target])


def edit(file, old, new):
    text = Path("output", file).read_text("utf-8")
    assert old in text
    write(Path("output", file), text.replace(old, new))


@pytest.mark.parametrize(
    ("inputs", "steps", "more", "old", "new"),
    [
        # Every case has many dice.
        (
            "host: host, ac: {type: int, min: 1, max: 999}",
            "it: count(d >= ac for d in (host.men)d20)",
            "",
            "d20>",
            "d12>",
        ),
        # No unit of the second type is built.
        ("host: host, chief: chief", "it: d6 + chief.skill", "", "1d6", "1d8"),
        # One limit depends on another.
        ("host: host", "it: d6 + (if host.fury >= 3 then 10 else 0)", "", "10*", "77*"),
        # In the state that it starts in, a step that is not shown refuses one answer.
        (
            "host: host, n: {choices: [0, 1, 2]}",
            "k: if n == 2 then loose(host).shots else 0, it: d6 + n",
            "outputs: [it]",
            "|2}",
            "|2,9}",
        ),
        ("host: host, foe: {from: host.rivals}", "it: d6 + foe.skill", "", "1d6", "1d8"),
        ("host: host", "it: d6 + host.camp.x", "", "d6", "d8"),
        ("host: host", "it: d6 + length(host.ranks)", "", "d6", "d8"),
    ],
)
def test_a_chat_macro_is_really_tried(inputs, steps, more, old, new):
    build(inputs, steps, more)
    assert api.verify(files=[CHAT]).ok
    edit(CHAT, old, new)
    assert not api.verify(files=[CHAT]).ok


def test_a_unit_that_starts_with_nothing_to_spend_is_listed_in_a_state_that_has_some():
    build(
        "host: host, n: {choices: [0, 1, 2]}",
        "it: d6 + n",
        "requires: [{that: host.arrows > 0, else: No.}]",
    )
    (report,) = api.verify(files=[CHAT]).files
    assert (report.cases, report.exhaustive) == (3, True)


def test_a_macro_that_never_has_a_result_is_said_to_be_untried(warcodex):
    build("host: host", "it: d6", "requires: [{that: options.share > 0, else: Not here.}]")
    said = warcodex("verify", "--file", CHAT).stdout
    assert "untried" in said and "Everything agrees" not in said


def test_probes_raise_no_false_alarm():
    inputs = (
        'level: {from: "n for n in 1 to 250 where cost(n) < 20"}, '
        "n: {type: int, min: 0, max: 10, default: 10 // options.share}"
    )
    steps = 'c: cheer(), it: "after(c, d6) + tax(n) + blow(record(a=1, b=2))"'
    build(inputs, steps, 'says: "Rolled {it}.\\uFEFF"', target="foundry")
    assert api.verify(files=[SCRIPT]).differences == []


def test_the_end_of_a_battle_is_probed_whatever_its_outputs_are_called():
    rules = """
        id: game
        battles:
          fight:
            state: {n: {start: 0, min: 0, max: 500}}
            phases: {go: [step]}
            ends: battle.n >= 400
            outputs: {ends: battle.n}
        procedures:
          step: {inputs: {battle: fight}, set: {battle.n: battle.n + 7}}
    """
    api.build(write("game.yaml", rules), targets=["roll20"])
    edit("roll20/mod.js", ">= 400", ">= 401")
    assert "its end" in api.verify(files=["roll20/mod.js"]).differences[0].what


def test_a_menu_whose_choices_call_helpers_verifies():
    rules = """
        id: duel
        battles:
          duel:
            state: {score: 0}
            phases: {play: [pick]}
            ends: battle.score > 5
        procedures:
          pick:
            inputs: {battle: duel, points: {from: "list(1, more(battle))"}}
            set: {battle.score: battle.score + points}
          more:
            inputs: {battle: duel}
            gives: battle.score + 2
    """
    api.build(write("duel.yaml", rules), targets=["print"])
    assert not api.verify().differences

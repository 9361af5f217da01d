"""The scripts that every host replays, and a battle that outlives its rules."""

from support import only_ruleset, write
from warcodex.verify.battles import scenarios_for

SIEGE = """
id: siege
options:
  mining: {type: bool, default: false}
units:
  tower:
    given: {height: {type: int, min: 1, max: 9}}
battles:
  siege:
    given:
      stores: {choices: [0, 40]}
    state:
      days: {start: 0, min: 0}
      has_traitor: false
    phases: {waiting: [wait, bribe, mine]}
    ends: battle.days >= battle.stores
    outputs: {lasted: battle.days}
procedures:
  wait:
    inputs: {battle: siege}
    steps: {luck: sum(9d100)}
    set:
      battle.days: battle.days + 1
      battle.has_traitor: luck == 900
  bribe:
    inputs: {battle: siege}
    requires: [{that: battle.has_traitor, else: Nobody will take it.}]
    says: The gate opens.
  mine:
    inputs: {battle: siege}
    requires: [{that: options.mining, else: The ground is rock.}]
    says: The wall falls.
"""


def test_a_script_skips_what_repeats_and_makes_up_a_state_for_what_is_rare():
    (script,) = scenarios_for(only_ruleset(write("siege.yaml", SIEGE)))
    assert [str(move) for move in script.moves] == [
        *("siege", "wait", "wait", "reload", "undo", "wait"),
        *("resume", "bribe", "resume", "wait"),
    ]
    assert script.moves[6].save["units"]["siege+battle"]["has_traitor"]
    assert script.moves[-1].after.results == [("Lasted", "40")]


def test_a_saved_battle_goes_on_when_the_rules_gain_a_field_that_makes_a_unit(new_game, rebuilt):
    game = new_game(write("siege.yaml", SIEGE))
    game.say("!warcodex do siege siege --stores 40")
    gained = 'days: {start: 0, min: 0}\n      keep: {type: tower, start: "new tower(height=7)"}'
    newer = SIEGE.replace("days: {start: 0, min: 0}", gained)
    game.job("load", rebuilt(write("siege.yaml", newer)))
    game.do("restart")
    units = game.say("!warcodex do siege wait").saves["siege"]["units"]
    battle = units["siege+battle"]
    assert (battle["days"], units[battle["keep"]["$unit"]]["height"]) == (1, 7)

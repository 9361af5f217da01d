"""Half-played battles in `saves/`, as the GM screen stored them in format 1.

They stand for what users have kept, so never change them or make them again. Add others instead.
"""

import json
import re
from pathlib import Path

import pytest

from support import ROOT, only_ruleset
from warcodex.targets.javascript import runtime_js, system_js
from warcodex.verify.v8 import new_engine

NEXT_ACTIONS = {
    "battle-fronts": ("roll_morale", {}),
    "dead-running": ("guess", {"start": 1}),
    "genesys": ("end_phase", {}),
    "rules-of-war": ("plan_b", {"offense": 1}),
    "tian-shang": ("settle", {"damage": 3}),
    "war5e-fight": ("shoot_at_heroes", {}),
    "war5e-siege": ("fight_minute", {}),
    "war5e-stand": ("army_attacks", {}),
    "war5e-war": ("fight_clash", {}),
}
# These were saved by their places in a list.
BY_PLACE = {
    "the-lantern-company/heroes/1": "dame-ysolde",
    "the-lantern-company/heroes/2": "korga-ironjaw",
    "the-lantern-company/heroes/3": "brother-tam",
    "the-lantern-company/heroes/4": "wren-ashdown",
    "circle-of-mages/specials/1": "circle-of-mages/specials/cone-of-cold-1",
}

PLAY = """
async function play(system, text, action, entries) {
  const engine = new Engine(system, text);
  const roster = engine.roster();
  const opened = {};
  for (const [key, fields] of Object.entries(engine.save.units)) {
    const values = Object.keys(fields).map((name) => [name, roster.encode(roster.unit(key)[name])]);
    opened[key] = Object.fromEntries(values);
  }
  const warnings = [engine.view("gm").warning];
  await engine.act(action, entries, (count) => Array(count).fill(1));
  const states = [];
  while (engine.save.log.length) {
    states.push(engine.save.units);
    engine.undo();
    warnings.push(engine.view("gm").warning);
  }
  return { opened, warnings, states, last: engine.save };
}
"""


@pytest.mark.parametrize("name", NEXT_ACTIONS)
def test_a_stored_battle_opens_whole_plays_on_and_is_undone_to_its_start(name):
    text = (Path(__file__).parent / "saves" / f"{name}.json").read_text("utf-8")
    stored = json.loads(re.sub("|".join(BY_PLACE), lambda it: BY_PLACE[it[0]], text))
    system = system_js(only_ruleset(stored["system"]), battles=True)
    with new_engine() as v8:
        v8.eval(f"{runtime_js()}{PLAY}const system = {system}; let result;")
        arguments = json.dumps([text, *NEXT_ACTIONS[name]])
        v8.eval(f"void play(system, ...{arguments}).catch(String).then((it) => (result = it))")
        seen = json.loads(v8.eval("JSON.stringify(result)"))

    assert seen["opened"] == stored["units"]
    assert set(seen["warnings"]) == {""}
    played, undone, *_ = seen["states"]
    assert played != stored["units"]
    assert undone == stored["units"]
    assert (seen["last"]["battle"], seen["last"]["units"]) == (None, {})


def test_the_save_that_the_manual_shows_opens():
    text = (ROOT / "docs/maintainers/formats.md").read_text("utf-8").split("```")[1]
    system = system_js(only_ruleset("horde-of-berserkers"), battles=True)
    with new_engine() as v8:
        v8.eval(f"{runtime_js()}const system = {system};")
        v8.eval(f"const engine = new Engine(system, {json.dumps(text.removeprefix('json'))});")
        assert v8.eval("engine.view('gm').warning") == ""
        assert v8.eval("engine.roster().unit('horde-of-berserkers').hp") == 640

"""What hosts with tokens ask of the engine, and what the stored format promises."""

import json

import pytest

from playing import engine_runner
from support import only_ruleset

# It must be readable for ever. Add others beside it, and never change it.
FORMAT_1 = """{"format": 1, "system": "war5e", "battle": "fight", "recent": [], "count": 7,
  "units": {
    "horde-of-berserkers#2": {"hp": 640},
    "gone-from-the-build": {"hp": 3},
    "fight+battle": {"armies": [{"$unit": "horde-of-berserkers#2"}], "round": 4}},
  "log": [{"id": 7, "public": null, "offers": [], "applies": null,
    "gm": {"title": "Changed by hand", "inputs": [], "says": "", "lines": []},
    "undo": {"battle": "fight", "units": {"horde-of-berserkers#2": {"hp": null}}}}]}"""

SETTING = """
const HORDE = "horde-of-berserkers";
const tens = (count) => Array(count).fill(10);
const engine = new Engine(system);
const hp = (key, at = engine) => at.unit(key).bar.value;
const refusal = async (work) => {
  const before = JSON.stringify(engine.save);
  try { await work(); } catch (error) {
    const isUnchanged = JSON.stringify(engine.save) === before;
    if (error instanceof Runtime.Stop && isUnchanged) return error.message;
    throw error;
  }
};
const hero = engine.unitFromToken("hero", "a#1", {name: "Ash", ac: 14, hp: 30});
await engine.act("fight", {armies: [HORDE], party: [hero]}, tens);
"""


@pytest.fixture(scope="module")
def run():
    """Runs a function's body in a fight that has just begun, and gives its result."""
    with engine_runner(only_ruleset("horde-of-berserkers"), SETTING) as run:
        yield run


def test_a_token_is_read_afresh_and_its_fronts_are_remembered(run):
    assert run("""
        engine.edit(hero, {open_fronts: 2});
        const again = engine.unitFromToken("hero", "a#1", {name: "Ash", ac: 17, hp: 30});
        const { offers } = await engine.act("attack_heroes", {heroes: [again]}, tens);
        return [again === hero, offers[0].damage, engine.save.log.length];
    """) == [True, 4, 3]


def test_an_offer_is_applied_once_and_undo_reopens_it(run):
    assert run("""
        const [{ id }] = (await engine.act("attack_heroes", {}, tens)).offers;
        engine.apply(id);
        const seen = [hp(hero), await refusal(() => engine.apply(id))];
        engine.undo();
        engine.apply(id, 6);
        seen.push(hp(hero));
        engine.undo();
        engine.undo();
        await engine.act("attack_heroes", {}, tens);
        return [...seen, await refusal(() => engine.apply(id))];
    """) == [18, "That damage has been applied already.", 24, "That damage is no longer on offer."]


def test_a_bar_changes_one_field_and_stays_in_range(run):
    assert run("""
        engine.setBar(HORDE, 640);
        const seen = [engine.save.units[HORDE], engine.setBar(HORDE, 640)];
        engine.setBar(HORDE, -5);
        return [...seen, hp(HORDE), engine.log("public").length];
    """) == [{"hp": 640}, None, 0, 1]


def test_the_log_is_bounded_and_all_of_it_can_be_undone_after_a_reload(run):
    assert run("""
        for (let left = 999; left >= 940; left -= 1) engine.setBar(HORDE, left);
        const reloaded = new Engine(system, JSON.stringify(engine.save));
        const { length } = reloaded.log("gm");
        while (reloaded.log("gm").length) reloaded.undo();
        return [length, hp(HORDE, reloaded)];
    """) == [50, 990]


def test_what_is_refused_changes_nothing(run):
    assert run("""
        const strike = (entries, dice = tens) => () => engine.act("strike_army", entries, dice);
        return [
          await refusal(strike({})),
          await refusal(strike({damage: "x"})),
          await refusal(strike({damage: 1, army: hero})),
          await refusal(strike({damage: 1, army: "nobody"})),
          await refusal(strike({damage: 50}, () => [21])),
          await refusal(() => engine.act("war", {}, tens)),
          await refusal(() => engine.edit(HORDE, {ac: 3})),
          await refusal(() => engine.unitFromToken("hero", "b", {name: "Birch"})),
        ];
    """) == [
        "Damage is missing.",
        "Damage cannot be x.",
        "Army cannot be hero+token-a%231.",
        "War Combat for Fifth Edition has no unit nobody.",
        "1d20 cannot show 21.",
        "A battle is under way. End it, or put it away.",
        "Horde of Berserkers has no state called ac.",
        "Armour class cannot be read from Birch.",
    ]


def test_an_action_is_dropped_if_the_state_changes_under_its_dice(run):
    assert run("""
        const meddling = (count) => (engine.setBar(HORDE, 500), tens(count));
        await engine.act("strike_army", {damage: 50}, meddling).catch(() => null);
        return engine.save.units[HORDE];
    """) == {"hp": 500}


def test_a_battle_that_is_put_away_leaves_only_its_armies(run):
    assert run("""
        await engine.act("set_objective", {army: HORDE, stages: ["wall"]}, tens);
        engine.setBar(HORDE, 640);
        engine.close();
        const left = Object.keys(engine.save.units).sort();
        engine.undo();
        return [left, engine.view("gm").battle.groups.map((it) => it.label)];
    """) == [["hero+token-a%231", "horde-of-berserkers"], ["Armies", "Party", "Objectives"]]


def test_a_save_of_format_1_still_plays(run):
    assert run(f"""
        const old = new Engine(system, {json.dumps(FORMAT_1)});
        const seen = [hp(HORDE + "#2", old), hp(HORDE, old)];
        seen.push((await old.act("next_round", {{}}, tens)).public.says);
        old.undo();
        old.undo();
        return [...seen, hp(HORDE + "#2", old), old.save.units["gone-from-the-build"]];
    """) == [640, 1000, "Round 5 begins.", 1000, {"hp": 3}]


def test_no_damage_to_a_save_gets_past_a_plain_message(run):
    tried, escaped = run("""
        await engine.act("attack_heroes", {}, tens);
        await engine.act("set_objective", {army: HORDE, stages: ["wall"]}, tens);
        const [save, escaped] = [JSON.parse(JSON.stringify(engine.save)), new Set()];
        let tried = 0;
        (function damage(owner) {
          for (const [name, good] of Object.entries(owner)) {
            for (const bad of [null, 1.5, "x", [], {}, {$unit: "x#"}, {$row: []}, undefined]) {
              owner[name] = bad;
              tried += 1;
              try {
                const loaded = new Engine(system, save);
                do {
                  [loaded.view("gm"), loaded.view("public"), loaded.menu()];
                } while (loaded.undo());
              } catch (error) {
                if (!(error instanceof Runtime.Stop)) escaped.add(`${name}: ${error}`);
              }
            }
            owner[name] = good;
            if (good && typeof good === "object") damage(good);
          }
        })(save);
        return [tried, [...escaped]];
    """)
    assert tried > 500
    assert escaped == []

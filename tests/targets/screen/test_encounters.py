"""Encounters in the engine that every host shares."""

import pytest

from playing import engine_runner
from support import only_ruleset, write
from warcodex import api

# Every blow takes 3, so nothing here turns on dice.
FEUD = """
    id: feud
    units:
      band:
        given: {size: {type: int, min: 1, max: 20}}
        state: {left: {start: size, min: 0, max: size}}
        token: {bar: left, full: size}
      camp:
        helper: true
        given:
          bands: {type: list of band, least: 1}
          chief: {type: band, from: bands, default: "bands[1]"}
        derived: {at_first: sum(it.left for it in bands)}
    procedures:
      hit:
        inputs:
          battle: raid
          band: {from: "join(battle.raiders, battle.camp.bands)"}
        set: {band.left: "max(0, band.left - 3)"}
    battles:
      raid:
        given:
          raiders: {type: list of band, least: 1, changes: true}
          camp: camp
        phases: {fighting: [hit]}
        ends: all(it.left == 0 for it in battle.raiders) or battle.camp.chief.left == 0
        outputs:
          winner: if battle.camp.chief.left == 0 then "raiders" else "camp"
"""
SETTING = """
const engine = new Engine(system);
const left = (key) => engine.unit(key).bar.value;
const controls = (form) => form.read().sections.flat();
const filled = (form, answers) => {
  for (const [name, text] of Object.entries(answers)) form.answer(name, text);
  return form.submit();
};
await engine.form("encounter-dawn").submit();
"""


@pytest.fixture
def campaign():
    write("warcodex.yaml", "")
    write("feud.yaml", FEUD)
    for name, size in {"reds": 3, "blues": 9, "greens": 6, "greys": 5}.items():
        write(f"{name}.yaml", f"system: feud\nsize: {size}")
    camp = "{name: The Camp, bands: [blues, greens], chief: greens}"
    write("dawn.yaml", f"system: feud\nbattle: raid\nraiders: [reds]\ncamp: {camp}")


@pytest.fixture
def run(campaign):
    with engine_runner(only_ruleset(), SETTING) as run:
        yield run


def test_it_starts_with_no_question_and_everyone_is_told_who_won(run):
    assert run("""
        const asked = controls(new Engine(system).form("encounter-dawn")).length;
        const title = engine.view("public").battle.title;
        await engine.act("hit", {band: "greens"});
        const { lines } = (await engine.act("hit", {band: "greens"})).public;
        return [asked, title, lines.map((it) => [it.label, it.value])];
    """) == [0, "Dawn", [["Winner", "Reds"]]]


def test_survivors_carry_on_and_the_destroyed_must_be_restored(run):
    assert run("""
        await engine.act("hit", {band: "blues"});
        engine.close();
        await engine.form("encounter-dawn").submit();
        const carried = [left("blues"), engine.roster().unit("camp+battle-1").at_first];
        await engine.act("hit", {band: "reds"});
        const refusal = await engine.form("encounter-dawn").submit().catch((it) => it.message);
        await filled(engine.form("encounter-dawn"), {at_full_strength: "true"});
        const restored = [left("reds"), left("blues")];
        engine.undo();
        return [carried, refusal.split(".")[0], restored, left("reds")];
    """) == [[6, 12], "Reds was destroyed", [3, 9], 0]


def test_a_battle_from_a_form_does_not_start_with_a_destroyed_unit_either(run):
    assert run("""
        await engine.act("hit", {band: "reds"});
        const entries = {raiders: ["reds"], camp: {bands: ["blues"]}};
        const refusal = await engine.act("raid", entries).catch((it) => it.message);
        await engine.act("raid", {...entries, at_full_strength: true});
        return [refusal.split(".")[0], left("reds")];
    """) == ["Reds was destroyed", 3]


def test_units_are_added_renamed_and_withdrawn_with_undo(run):
    assert run("""
        const raiders = () => engine.view("public").battle.groups[0].units.map((it) => it.name);
        const seen = [];
        await filled(engine.editor("raid+battle"), {"raiders-2": "greys"});
        seen.push(raiders());
        await filled(engine.editor("greys"), {name: " Grey Wolves "});
        await filled(engine.editor("raid+battle"), {"raiders-1": ""});
        seen.push(new Engine(system, JSON.stringify(engine.save)).unit("greys").name, raiders());
        for (const _ of [1, 2, 3]) engine.undo();
        return [...seen, raiders(), engine.unit("greys").name];
    """) == [["Reds", "Greys"], "Grey Wolves", ["Grey Wolves"], ["Reds"], "Greys"]


def test_a_form_opens_on_its_last_target_while_that_stands(run):
    assert run("""
        const opening = () => controls(engine.form("hit"))[0].value;
        const seen = [opening()];
        await filled(engine.form("hit"), {band: "blues"});
        seen.push(opening());
        await engine.form("hit").submit();
        await engine.form("hit").submit();
        return [...seen, left("blues"), opening()];
    """) == ["reds", "blues", 0, "reds"]


def test_verify_plays_an_encounter_and_reads_its_sheet(campaign):
    api.build()
    assert api.verify().ok
    write("dawn.yaml", "system: feud\nbattle: raid\nraiders: [greys]\ncamp: {bands: [blues]}")
    failed = {it.file for it in api.verify().differences}
    assert {"screen.html", "roll20/mod.js", "print/dawn.html"} <= failed
    assert any(file.startswith("foundry/") for file in failed)

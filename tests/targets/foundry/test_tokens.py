"""verify must catch faults in battles, tokens and actors, and the self-test those of Foundry."""

import re
from unittest.mock import ANY

import pytest

from support import ROOT, write
from targets.foundry.game_night import BERSERKERS, Night, creature
from warcodex.verify.foundry.mock_host import open_foundry

RAID = """
    id: raid
    units:
      band:
        given:
          size: {type: int, min: 2, max: 9}
        derived:
          full: size * 10
        state:
          hp: {start: full, min: 0, max: full, show: gm}
        token:
          bar: hp
          full: full
          actors:
            other-game:
              type: mob
              bar: health
              writes: {system.health.max: band.full, system.rank: band.size + 70}
      scout:
        given:
          hp: {type: int, min: 0, max: 50, changes: true}
        token:
          bar: hp
          actors:
            other-game: {bar: health, reads: {hp: system.health.value}}
    battles:
      raid:
        given:
          band: band
        state:
          round: {start: 1, min: 1}
        phases:
          fighting: [charge, wait]
        each_round: wait
        reminders: [{when: battle.round == 2, text: Dawn is near.}]
        ends: battle.band.hp == 0
        outputs: {rounds: battle.round}
    procedures:
      charge:
        inputs: {battle: raid, scout: scout}
        steps:
          lost: d4 + 3
        set:
          battle.band.hp: max(0, battle.band.hp - lost)
        offers: {unit: scout, damage: lost, type: '"cold"'}
      wait:
        inputs: {battle: raid}
        set:
          battle.round: battle.round + 1
"""
SCRIPT, ACTORS = (
    f"foundry/warcodex/{it}" for it in ("scripts/warcodex.js", "packs/actors-other-game")
)


@pytest.fixture
def raid(built):
    return built(write("raid.yaml", RAID), write("reds.yaml", "system: raid\nsize: 3"))


def test_a_system_with_actors_of_another_game_verifies(raid):
    assert raid.differences() == []


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ("+ 3", "+ 4", "charge"),
        ('"system.rank": 73', '"system.rank": 74', "system.rank"),
        ("await this.tokens.show(engine);\n      }", "}", "the bar of reds"),
        ("value !== at(actor, MARK).bar", "false", "edit reds"),
        ("sign: 1", "sign: 0", "after undo"),
        ("before[0] - damage", "before[0]", "after damage"),
        ('isNews ? reminder : ""', '""', "reminders in chat"),
        ("isBackwards || round <= reached", "isBackwards", "the tracker"),
        ("if (action === engine.menu().eachRound &&", "if (false &&", "count a round once"),
        ("await whisper(", "await say(", "messages go to"),
    ],
)
def test_a_fault_at_the_table_fails(raid, old, new, what):
    raid.edit(raid.script, old, new)
    differences = raid.differences(SCRIPT)
    assert any(what in str(it) for it in differences), differences


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"displayBars": 40', '"displayBars": 50'),
        ('"actorLink": false', '"actorLink": true'),
        ('"max": 30', '"max": 31'),
    ],
)
def test_a_fault_in_an_actor_fails(raid, old, new):
    raid.repack("actors-other-game", old, new)
    assert {it.file for it in raid.differences(ACTORS)} == {ACTORS}


SABOTAGES = {
    "A roll mode": "ChatMessage.applyRollMode = () => {};",
    "A journal": "const { create } = JournalEntry; JournalEntry.create = (it) => create(it);",
    "An actor": "after(Actor, 'create', { applyDamage() {} });",
    "dnd5e tells of cover": "after(Actor, 'create', { toggleStatusEffect() {} });",
    "A creature": "fetch = async () => ({ ok: false });",
    "Update": "after(RollTable, 'create', { createEmbeddedDocuments() {} });",
    "This browser": "localStorage.setItem = () => {};",
    "Other GMs": "delete CONFIG.queries['warcodex.warcodex/war5e'];",
    "The combat tracker": "after(Combat, 'create', { previousRound() {} });",
    "Foundry tells": "const { on } = Hooks; Hooks.on = (a, b) => a === 'createToken' || on(a, b);",
    "A packed macro": "TokenDocument.getTrackedAttributes = () => ({});",
    "The party": "game.actors.party = { system: { playerCharacters: [{}] } };",
    "A window": "foundry.applications.api.ApplicationV2 = class {};",
    "Foundry asks": "ui.actors.render = () => {};",
    "A unit has": "canvas.tokens.hud = { bind() {}, close() {} };",
    "Dice So Nice": "game.dice3d = {};",
}
AFTER = """
    const after = (owner, name, members) => {
      const make = owner[name];
      owner[name] = async (data) => Object.assign(await make(data), members);
    };
    setTimeout = (it) => it();
"""


def test_the_self_test_names_what_foundry_does_otherwise_and_leaves_the_battle_alone(horde_from):
    def not_passed(sabotage):
        night = Night(foundry, build, generation=13, hasDiceSoNice=True, files=files)
        night.do("importActor", ["creature", creature("Veteran", 58, 17)])
        before = night.act("fight", select=["horde"])
        foundry.add_macro("test", f"{{ {AFTER} {sabotage} }}\n{build.command('Self-test')}")
        seen = night.do("run", "test", isActiveGM="CONFIG" not in sabotage)
        (report,) = seen["messages"]
        for part in ("flag", "journals", "actors", "tokens", "copies", "panels"):
            assert seen[part] == before[part]
        texts = [text for _, text in report["parts"]]
        return [
            (it, why) for it, why in zip(texts[::2], texts[1::2], strict=True) if it != "Passed"
        ]

    build = horde_from(BERSERKERS)
    files = dict.fromkeys(build.setting()["files"], "[]")
    with open_foundry() as foundry:
        assert not_passed("") == [("Not tried", ANY)]
        for trial, sabotage in SABOTAGES.items():
            (failed,) = (why for verdict, why in not_passed(sabotage) if verdict == "FAILED")
            assert failed.startswith(trial)


def test_the_self_test_names_each_hook_that_the_module_listens_to():
    scripts = {it.name: it.read_text("utf-8") for it in ROOT.glob("compiler/web/foundry/*.js")}
    trials = scripts.pop("trials.js")
    hooks = set(re.findall(r'Hooks\.on(?:ce)?\("([^"]+)"', "".join(scripts.values())))
    # Without these two the module does not start, which is the first trial.
    assert {it for it in hooks if f'"{it}"' not in trials} == {"init", "setup"}


@pytest.mark.parametrize("damage", ["empty", "stale"])
def test_the_self_test_fails_on_a_pack_that_is_not_this_builds(horde, damage):
    packs = horde.packs()
    tables = packs["warcodex.tables"]["documents"]
    if damage == "empty":
        tables.clear()
    else:
        tables[0]["flags"]["warcodex"]["digest"] = "00000000"
    with open_foundry() as foundry:
        foundry.install("warcodex", horde.script.read_text(encoding="utf-8"))
        foundry.add_macro("test", horde.command("Self-test"))
        foundry.open(game="dnd5e", packs=packs)
        (report,) = foundry.do("run", "test")["messages"]
    verdict, trial = (text for _, text in report["parts"][:2])
    assert verdict == "FAILED" and "the pack tables is not this build's" in trial

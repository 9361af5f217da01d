"""verify must catch faults in battles, tokens and actors, and the self-test those of Foundry."""

import pytest

from support import write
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
        ("await this.tokens.show(engine);\n      const", "const", "the bar of reds"),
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


@pytest.mark.parametrize(
    ("sabotage", "trial"),
    [
        ("", None),
        ("ChatMessage.applyRollMode = () => {};", "A roll mode"),
        ("const { create } = JournalEntry; JournalEntry.create = (it) => create(it);", "A journal"),
        (
            "const { create } = Actor; Actor.create = async (data) =>"
            " Object.assign(await create(data), { applyDamage() {} });",
            "An actor",
        ),
    ],
)
def test_the_self_test_names_what_foundry_does_otherwise(horde, sabotage, trial):
    with open_foundry() as foundry:
        foundry.install("warcodex", horde.script.read_text(encoding="utf-8"))
        foundry.add_macro("test", f"{{ {sabotage} }}\n{horde.command('Self-test')}")
        foundry.open(game="dnd5e", packs=horde.packs())
        seen = foundry.do("run", "test")
    (report,) = seen["messages"]
    texts = [text for _, text in report["parts"]]
    failed = [
        name for verdict, name in zip(texts[::2], texts[1::2], strict=True) if verdict != "Passed"
    ]
    assert [name[: len(trial or "")] for name in failed] == ([trial] if trial else [])
    assert (report["to"], seen["journals"], seen["actors"], seen["tokens"]) == ("gm", 0, {}, {})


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

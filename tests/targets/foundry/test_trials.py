"""Each trial of the self-test can fail, and fails only for a fault."""

import pytest

from targets.foundry.game_night import BERSERKERS, Night
from warcodex.verify.foundry.mock_host import open_foundry

HELPERS = """
    setTimeout = (it) => it();
    const { on, once } = Hooks, { create } = Actor;
    const withPacks = (contents) => (game.packs = { contents });
    const linked = (it) => ({ ...it, prototypeToken: { ...it.prototypeToken, actorLink: true } });
"""


@pytest.fixture
def failures(horde_from):
    """What fails after some code has run."""

    def failures(fault, **step):
        night.foundry.add_macro("test", f"{{ {HELPERS} {fault} }}\n{build.command('Self-test')}")
        (report,) = night.do("run", "test", **step)["messages"]
        texts = [text for _, text in report["parts"]]
        return [why for it, why in zip(texts[::2], texts[1::2], strict=True) if it == "FAILED"]

    build = horde_from(BERSERKERS)
    with open_foundry() as foundry:
        night = Night(foundry, build)
        yield failures


def test_both_faces_of_a_d2_pass_and_the_trials_use_npcs(failures):
    check = "Actor.create = (it) => it.type === 'npc' ? create(it) : null;"
    assert failures(check, faces=[1, 2]) == []


def test_a_game_with_no_npc_gets_an_actor_of_its_first_type(failures):
    check = "Actor.create = (it) => ['npc', 'hero'].includes(it.type) && create(it);"
    assert failures(f"game.documentTypes.Actor = ['base', 'hero', 'ship']; {check}") == []


def test_an_army_of_one_hit_point_passes(failures):
    weak = "Object.assign(it.system?.attributes.hp ?? {}, { value: 1 })"
    failed = failures(f"Actor.create = (it) => {weak} && create(it);")
    assert not any("untouched" in it for it in failed)


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("game.modules.get('warcodex').api.controllers = [];", "script running is false"),
        (
            "withPacks(game.packs.contents.filter((it) => it.documentName !== 'Actor'));",
            "the pack actors-dnd5e is not",
        ),
        (
            "Hooks.on = (name, it) => name === 'combatTurnChange' || on(name, it);",
            "a turn being told of",
        ),
        (
            "Hooks.once = (name, it) => once(name, (a, b, c) => it(a, b, { ...c }, {}));",
            "telling of damage",
        ),
        (
            "Hooks.on = (name, it) => on(name, (a, b, c, d) => it(a, b, c, { ...d, ignore: 0 }));",
            "passing for a blow",
        ),
        ("Actor.create = (it) => create(linked(it));", "being untouched"),
        ("Roll = function () { throw new Error('<b>[[1]]'); };", "faces: <b>[[1]]."),
    ],
)
def test_a_fault_is_named(failures, fault, says):
    assert says in " ".join(failures(fault))

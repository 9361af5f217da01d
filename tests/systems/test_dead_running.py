from itertools import product

import pytest

from support import only_ruleset
from systems.random_play import act, offered, play, seen_by
from warcodex.model.types import Secrecy
from warcodex.resolver import battles
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted
from warcodex.resolver.errors import BadInput, Refused

SIZES = (4, 6, 8, 10, 12)
TRAITS = ("intelligence", "strength", "charisma", "insight")


@pytest.fixture(scope="module")
def ruleset():
    return only_ruleset("dead-running")


@pytest.fixture
def system(ruleset):
    return ruleset.system


@pytest.fixture
def scene(ruleset):
    """Marguerite (Insight d8, Trace), Parcel (the Null) and Teodor, with 1 harm to spend."""
    entered = {"team": ruleset.units, "phase": "scene", "scenes_set": 1, "harm": 1}
    return battles.start(ruleset.system, "delivery", entered)


def row(system, chart, key):
    return next(row for row in system.charts[chart].rows if row.key == key)


def run(system, name, *faces, **entered):
    dice = Scripted(faces)
    outputs = resolve(system, system.procedures[name], entered, dice).outputs
    dice.finish()
    return outputs


def covered(start, length, sides):
    return (list(range(1, sides + 1)) * 3)[start - 1 : start - 1 + length]


def test_every_mundane_test(system):
    for trait, base, pressed, harmful in product(SIZES, (2, 3, 4), (False, True), (False, True)):
        entered = {"trait": trait, "base": base, "pressed": pressed, "harmful": harmful}
        resistance = base + pressed + harmful
        for faces in [[face] for face in range(1, trait + 1)] if resistance >= 4 else [[]]:
            outputs = run(system, "mundane", *faces, **entered)
            assert outputs["resistance"] == resistance
            assert outputs["success"] == all(face >= resistance for face in faces)


def test_every_insight_test(system):
    for trait, resistance, trained in product(SIZES, range(2, 7), (False, True)):
        sides = 2 * resistance
        entered = {"trait": trait, "resistance": resistance, "trained": trained}
        for start, face in product(range(1, sides + 1), repeat=2):
            success = run(system, "insight", face, start=start, **entered)["success"]
            assert success == (face in covered(start, trait // 2 if trained else 1, sides))


def test_every_reading_by_an_opponent(system):
    for trait, resistance in product(SIZES, range(2, 7)):
        entered = {"trait": trait, "resistance": resistance}
        for start, face in product(range(1, trait + 1), repeat=2):
            read = run(system, "opponent_reads", face, start=start, **entered)["read"]
            assert read == (face in covered(start, resistance, trait))


@pytest.mark.parametrize("entered", [{"trait": 8, "start": 7}, {"trait": 14, "start": 1}])
def test_a_run_starts_on_the_die_and_traits_stop_at_d12(system, entered):
    with pytest.raises(BadInput):
        run(system, "insight", 1, resistance=3, **entered)


@pytest.mark.parametrize("action", ["read_mind", "be_read"])
def test_nobody_can_tell_the_hidden_roll_until_the_guess(system, scene, action):
    entered = {"character": scene["team"][0], "base": 4}
    if action == "read_mind":
        entered["talent"] = row(system, "talents", "trace")
    seen = []
    for face in range(1, 9):
        rolled = battles.act(system, scene, action, entered, Scripted([face]))
        harmed = battles.act(system, battles.after(rolled), "add_harm", {}, Scripted([]))
        seen.append([seen_by(outcome, Secrecy.GM) for outcome in (rolled, harmed)])
        guessed = battles.act(system, battles.after(harmed), "guess", {"start": 7}, Scripted([]))
        assert str(face) in seen_by(guessed)[2]
        assert guessed.outputs["success"] == ((face in (7, 8, 1, 2)) == (action == "read_mind"))
    assert all(view == seen[0] for view in seen)
    assert system.kinds["delivery"].fields["hidden_roll"].secrecy == Secrecy.SEALED


def test_harm_undoes_a_tie_until_the_narration_starts(system, scene):
    entered = {"character": scene["team"][0], "trait": row(system, "traits", "intelligence")}
    rolled = act(system, scene, "try_mundane", 4, base=3, pressed=True, **entered)
    assert rolled["success"]
    assert not act(system, rolled, "add_harm")["success"]
    assert "add_harm" not in offered(system, act(system, rolled, "begin_narration"))


def test_a_harmful_test_needs_harm_to_spend(system, scene):
    scene.fields["harm"] = 0
    entered = {"character": scene["team"][0], "base": 2, "harmful": True}
    with pytest.raises(Refused, match="no harm"):
        act(system, scene, "be_read", 1, **entered)


def test_a_null_cannot_be_read(system, scene):
    with pytest.raises(BadInput):
        act(system, scene, "be_read", 1, character=scene["team"][1], base=2)


def test_whole_runs_keep_their_accounts(ruleset, system):
    played = set()
    weights = {"end_scene": 0.5, "end_run": 0.15, "attack": 3, "reroll": 2, "steal_narration": 2}
    for seed in range(12):
        battle = battles.start(system, "delivery", {"team": ruleset.units})
        suspicion = harm = thefts = 0
        titles = []
        for move in play(system, battle, seed, weights):
            before, battle, names = move.before, move.after, move.outcome.names
            played.add(move.action)
            match move.action:
                case "suspect":
                    suspicion += 1 + names["devious"]
                case "reroll":
                    suspicion, harm = suspicion - 1, harm + 1
                case "steal_narration":
                    thefts += 1
                    suspicion -= thefts
                case "add_harm":
                    harm -= 1
                case "try_mundane" | "read_mind" | "be_read":
                    harm -= names["harmful"]
                case "set_scene":
                    titles.append(move.outcome.says.split(",")[0])
                case "attack":
                    assert len(titles) == 5
                    assert battle["harmful"]
                    assert names["attacker"] is battle["team"][before["turn"] - 1]
                case "begin_narration":
                    thefts = 0
                    winners = battle["players"][:1] if battle["success"] else battle["players"][1:]
                    assert battle["narrator"] == winners
                case "take_harm":
                    assert before["harmful"]
                    loser = before["team"].index(before["players"][before["success"]])
                    trait = names["trait"].key
                    sizes = (0, *SIZES)
                    smaller = sizes[sizes.index(before["team"][loser][trait]) - 1]
                    assert battle["team"][loser][trait] == smaller
            if move.action != "take_harm":
                for old, new in zip(before["team"], battle["team"], strict=True):
                    assert [old[trait] for trait in TRAITS] == [new[trait] for trait in TRAITS]
            if move.action != "begin_end_game":
                assert battle["turn"] in (before["turn"], before["turn"] % 3 + 1)
            assert battle["harm"] == harm >= 0
            assert sum(member["suspicion"] for member in battle["team"]) == suspicion
            assert all(member["suspicion"] >= 0 for member in battle["team"])
        assert titles == [
            "First Sign of Trouble",
            "The True Threat",
            "The Chase",
            "The Countdown",
            "The Twist",
        ]
        assert set(battle["told"]) == set(battle["team"])
    assert played == {
        name for names in system.battles["delivery"].phases.values() for name in names
    }

from collections import Counter
from random import Random

import pytest

from support import only_ruleset
from systems.random_play import act, offered, play
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted, seeded
from warcodex.resolver.errors import BadInput

# In the order that they are drawn. `!` is a Triumph and `?` a Despair.
DICE = [
    ["", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "S!"],
    ["", "S", "S", "SS", "A", "A", "SA", "AA"],
    ["", "", "S", "SA", "AA", "A"],
    ["", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", "F?"],
    ["", "F", "FF", "T", "T", "T", "TT", "FT"],
    ["", "", "F", "F", "T", "T"],
]
COSTS = {
    "breather": ("A", "!"),
    "discovery": ("A", "!"),
    "weak-point": ("AA", "!"),
    "cover": ("AAA", "!"),
    "speech": ("AAA", "!"),
    "waver": ("!",),
    "heroics": ("!",),
    "reinforcements": ("!",),
    "large-reinforcements": ("!!",),
    "turning-point": ("!!",),
    "fatigue": ("T", "?"),
    "confusion": ("T", "?"),
    "disruption": ("TT", "?"),
    "wound": ("TT", "?"),
    "bad-ground": ("TTT", "?"),
    "blow-to-command": ("TTT", "?"),
    "hero-injured": ("?",),
    "ally-injured": ("?",),
    "garbled-orders": ("?",),
    "enemy-reinforcements": ("?",),
    "betrayal": ("??",),
    "large-enemy-reinforcements": ("??",),
}
SYMBOLS = {"A": "advantages", "T": "threats", "!": "triumphs", "?": "despairs"}


@pytest.fixture(scope="module")
def system():
    return only_ruleset("genesys").system


def side(strength, upgrades, downgrades=0):
    twelves, eights = 0, strength
    for _ in range(upgrades):
        twelves, eights = (twelves + 1, eights - 1) if eights else (twelves, 1)
    turned_back = min(downgrades, twelves)
    return twelves - turned_back, eights + turned_back


def sides_rolled(outcome):
    return [roll.sides for roll in outcome.rolls for _ in roll.faces]


def purse(battle):
    return Counter({symbol: battle["force"][name] for symbol, name in SYMBOLS.items()})


def test_check_follows_the_dice(system):
    random = Random(1)
    for _ in range(400):
        entered = {name: random.randint(1, 6) for name in ("strength", "enemy_strength")}
        entered |= {name: random.randint(0, 5) for name in ("leadership", "enemy_leadership")}
        entered |= {name: random.randint(0, 10) for name in ("boost", "setback")}
        counts = [
            *side(entered["strength"], entered["leadership"]),
            entered["boost"],
            *side(entered["enemy_strength"], entered["enemy_leadership"]),
            entered["setback"],
        ]
        pool = [die for die, count in zip(DICE, counts, strict=True) for _ in range(count)]
        faces = [random.randint(1, len(die)) for die in pool]
        shown = Counter("".join(die[face - 1] for die, face in zip(pool, faces, strict=True)))

        outcome = resolve(system, system.procedures["check"], entered, Scripted(faces))

        assert sides_rolled(outcome) == [len(die) for die in pool]
        assert outcome.outputs == {
            "success": shown["S"] > shown["F"],
            "net_successes": shown["S"] - shown["F"],
            "net_advantages": shown["A"] - shown["T"],
            "triumphs": shown["!"],
            "despairs": shown["?"],
        }


def test_a_check_shows_its_letters_and_only_what_it_can_buy(system):
    entered = {"strength": 1, "enemy_strength": 1}
    outcome = resolve(system, system.procedures["check"], entered, Scripted([8, 2]))
    assert outcome.breakdown[0].notes[0].text == "Ability: AA. Difficulty: F."
    assert outcome.says.endswith("A breather (1A), A discovery (1A), A weak point (2A).")


def test_a_spend_that_cannot_be_afforded_is_turned_down(system):
    battle = battles.start(system, "battle", {"strength": 1, "enemy_strength": 1})
    battle = act(system, battle, "fight_phase", 8, 1)
    cover = next(row for row in system.charts["spends"].rows if row.key == "cover")
    with pytest.raises(BadInput):
        act(system, battle, "spend_result", choice=cover)


def test_whole_battles_carry_what_is_bought_into_one_check(system):
    ever_bought = set()
    for seed in range(40):
        random = Random(seed)
        strength, enemy_strength = random.randint(1, 6), random.randint(1, 6)
        ranks = [random.randint(0, 5), random.randint(0, 5)]
        battle = battles.start(
            system,
            "battle",
            {"strength": strength, "enemy_strength": enemy_strength}
            | {"leadership": ranks[0], "enemy_leadership": ranks[1], "phases": 5},
        )
        bought, successes = Counter(), []
        for move in play(system, battle, seed, {"spend_result": 12, "set_length": 0.1}):
            names, battle = move.outcome.names, move.after
            if move.action == "fight_phase":
                command = 0 if bought["garbled-orders"] else ranks[0]
                counts = [
                    *side(strength, command + bought["speech"], bought["blow-to-command"]),
                    names["boost"] + bought["weak-point"],
                    *side(enemy_strength, ranks[1] + bought["bad-ground"], bought["cover"]),
                    names["setback"] + bought["confusion"],
                ]
                wanted = [len(die) for die, n in zip(DICE, counts, strict=True) for _ in range(n)]
                assert sides_rolled(move.outcome) == wanted
                assert names["result"]["routed"] == (bought["waver"] if names["triumphs"] else 0)
                successes.append(names["net_successes"] > 0)
                bought.clear()
            elif move.action == "spend_result":
                key = names["choice"].key
                assert purse(move.before) - purse(battle) in [Counter(c) for c in COSTS[key]]
                bought[key] += 1
                ever_bought.add(key)
                ours = {"reinforcements": 1, "large-reinforcements": 2, "betrayal": -1}
                theirs = {"enemy-reinforcements": 1, "large-enemy-reinforcements": 2, "betrayal": 1}
                strength = max(1, min(6, strength + ours.get(key, 0)))
                enemy_strength = min(6, enemy_strength + theirs.get(key, 0))
            elif move.action == "replace_commander":
                is_enemy = names["side"] is battle["enemy"]
                ranks[is_enemy] = names["leadership"]
                if not is_enemy:
                    del bought["garbled-orders"]

            affordable = {
                key
                for key, costs in COSTS.items()
                if any(Counter(cost) <= purse(battle) for cost in costs)
            }
            choice = system.procedures["spend_result"].inputs[1]
            assert {r.key for r in inputs.choices(system, choice, {"battle": battle})} == affordable
            assert ("spend_result" in offered(system, battle)) == bool(affordable)

        results = battles.results(system, battle)
        lead = successes.count(True) - successes.count(False)
        assert results["winner"] == ("force" if lead > 0 else "enemy" if lead < 0 else "none")
        assert results["rounds"] == len(successes) == battle["phases"]
        assert results["final_strength"] == strength
        assert results["final_enemy_strength"] == enemy_strength
    assert ever_bought >= {key for key, costs in COSTS.items() if costs[0] not in ("!!", "??")}


@pytest.mark.parametrize(
    ("face", "key", "strengths"),
    [
        ("!", "large-reinforcements", (5, 3)),
        ("?", "large-enemy-reinforcements", (3, 5)),
        ("?", "betrayal", (2, 4)),
    ],
)
def test_two_triumphs_or_despairs_change_the_strengths(system, face, key, strengths):
    entered = {"strength": 3, "enemy_strength": 3, "leadership": 2, "enemy_leadership": 2}
    faces = [12, 12, 1, 1, 1, 1] if face == "!" else [1, 1, 1, 12, 12, 1]
    battle = act(system, battles.start(system, "battle", entered), "fight_phase", *faces)
    choice = next(row for row in system.charts["spends"].rows if row.key == key)
    battle = act(system, battle, "spend_result", choice=choice)
    assert (battle["force"]["strength"], battle["enemy"]["strength"]) == strengths
    assert purse(battle).total() == 0


def test_the_policy_plays_three_phases_and_buys_reinforcements(system):
    policy = system.procedures[system.battles["battle"].policy]
    entered = {"strength": 3, "enemy_strength": 4, "leadership": 3, "enemy_leadership": 4}
    ends = set()
    for seed in range(40):
        battle, dice = battles.start(system, "battle", entered), seeded(seed)
        strength, enemy_strength, taken = 3, 4, 0
        for _ in range(3):
            assert not battles.is_over(system, battle)
            outcome = resolve(system, policy, {"battle": battle}, dice)
            counts = [*side(strength, 3), 0, *side(enemy_strength, 4), 0]
            pool = [die for die, count in zip(DICE, counts, strict=True) for _ in range(count)]
            faces = [face for roll in outcome.rolls for face in roll.faces]
            shown = Counter("".join(die[face - 1] for die, face in zip(pool, faces, strict=True)))
            strength = min(6, strength + shown["!"])
            enemy_strength = min(6, enemy_strength + shown["?"])
            taken += shown["S"] > shown["F"]
            battle = battles.after(outcome)
        assert battles.is_over(system, battle)
        assert battles.results(system, battle) == {
            "winner": "force" if taken >= 2 else "enemy",
            "rounds": 3,
            "taken": taken,
            "final_strength": strength,
            "final_enemy_strength": enemy_strength,
        }
        ends.add((strength > 3, enemy_strength > 4))
    assert len(ends) == 4

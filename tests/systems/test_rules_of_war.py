"""The Rules of War, against the same rules written in plain Python."""

from fractions import Fraction
from functools import cache
from math import ceil, comb
from random import Random

import pytest

from support import only_ruleset
from warcodex.model.types import Secrecy
from warcodex.resolver import battles, inputs
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted, seeded

SPLITS = ("a_offense", "a_defense", "b_offense", "b_defense")
THE_PLAN = {
    "a_tokens": 6,
    "b_tokens": 10,
    "a_offense": 0,
    "a_defense": 4,
    "b_offense": 1,
    "b_defense": 0,
}


@pytest.fixture(scope="module")
def ruleset():
    return only_ruleset("rules-of-war")


@pytest.fixture(scope="module")
def system(ruleset):
    return ruleset.system


def run(system, name, faces=(), **entered):
    dice = Scripted(faces)
    outcome = resolve(system, system.procedures[name], entered, dice)
    dice.finish()
    return outcome


def act(system, battle, action, faces=(), **entered):
    return battles.after(battles.act(system, battle, action, entered, Scripted(faces)))


def test_size(system):
    random = Random(1)
    for _ in range(300):
        a, b = (random.randint(1, 10 ** random.randint(1, 9)) for _ in "ab")
        scale = random.randint(1, 10)
        wanted = [ceil(Fraction(10 * troops, max(a, b))) * scale for troops in (a, b)]
        outputs = run(system, "size", a_troops=a, b_troops=b, scale=scale).outputs
        assert [outputs["a_tokens"], outputs["b_tokens"]] == wanted


def test_exchange(system):
    random = Random(2)
    for _ in range(300):
        split = {name: random.randint(0, 6) for name in SPLITS}
        sides = random.choice([2, 6, 10, 20, 100])
        target = random.randint(2, sides)
        faces = [random.randint(1, sides) for _ in range(12)]
        a, b = (sum(face >= target for face in six) for six in (faces[:6], faces[6:]))
        assert run(system, "exchange", faces, sides=sides, target=target, **split).outputs == {
            "a_loses": max(0, b + split["b_offense"] - split["a_defense"]),
            "b_loses": max(0, a + split["a_offense"] - split["b_defense"]),
        }


def test_recover(system):
    random = Random(3)
    for lost in range(101):
        won, target = random.random() < 0.5, random.randint(2, 10)
        faces = [random.randint(1, 10) for _ in range(2 * lost if won else lost)]
        outcome = run(system, "recover", faces, lost=lost, won=won, sides=10, target=target)
        assert outcome.outputs == {"recovered": min(lost, sum(face >= target for face in faces))}


def test_the_campaigns_success_dice_serve_in_battle_and_for_recovery(system):
    system = system.with_options({"sides": 10, "target": 8})
    assert run(system, "recover", [7, 8], lost=2, won=False).outputs == {"recovered": 1}
    battle = battles.start(system, "war", {"a_tokens": 2, "b_tokens": 2})
    battle = act(system, act(system, battle, "plan_a", offense=0), "plan_b", offense=0)
    battle = act(system, battle, "fight", [8, 10, 7, 7, 7, 7, 9, 7, 7, 7, 7, 7])
    assert (battle["a_left"], battle["b_left"]) == (1, 0)
    battle = act(system, battle, "regroup", [7, 7, 7, 10])
    assert (battle["a_recovered"], battle["b_recovered"]) == (0, 1)


def test_a_split_is_sealed_until_both_are_in(system):
    battle = battles.start(system, "war", THE_PLAN)
    cards = [battles.act(system, battle, "plan_a", {"offense": n}, Scripted([])) for n in range(5)]
    assert len({(card.says, card.whispers, repr(card.breakdown)) for card in cards}) == 1
    assert system.kinds["war"].fields["a_plan"].secrecy == Secrecy.SEALED
    legal = battles.legal_actions(system, battles.after(cards[0]))
    assert [action.name for action in legal] == ["plan_b", "break_off"]


def test_armies_that_break_off_both_recover_as_losers(system):
    battle = battles.start(system, "war", THE_PLAN)
    battle = act(system, act(system, battle, "plan_a", offense=0), "plan_b", offense=0)
    battle = act(system, battle, "fight_with_own_dice", a_successes=2, b_successes=5)
    dice = Scripted([6, 1])
    outcome = battles.act(system, act(system, battle, "break_off"), "regroup", {}, dice)
    dice.finish()
    assert battles.results(system, battles.after(outcome))["winner"] == "none"


def test_the_soldiers_win_98_4_per_cent_of_battles_under_the_policy(system):
    policy = system.procedures[system.battles["war"].policy]

    @cache
    def soldiers_win(a_tokens, b_tokens):
        start = battles.start(
            system, "war", THE_PLAN | {"a_tokens": a_tokens, "b_tokens": b_tokens}
        )
        wins = repeats = Fraction()
        for a in range(7):
            for b in range(7):
                chance = Fraction(comb(6, a) * comb(6, b), 4096)
                dice = Scripted([4] * a + [3] * (6 - a) + [4] * b + [3] * (6 - b))
                battle = battles.after(resolve(system, policy, {"battle": start}, dice))
                left = battle["a_left"], battle["b_left"]
                if battles.is_over(system, battle):
                    wins += chance * (battles.results(system, battle)["winner"] == "a")
                elif left == (a_tokens, b_tokens):
                    repeats += chance
                else:
                    wins += chance * soldiers_win(*left)
        return wins / (1 - repeats)

    assert round(soldiers_win(6, 10) * 100, 1) == Fraction("98.4")


@pytest.mark.parametrize("seed", range(30))
def test_random_legal_actions_reach_an_end(ruleset, seed):
    system, random, dice = ruleset.system, Random(seed), seeded(seed)
    a, b = random.choices(ruleset.units, k=2)
    battle = battles.start(system, "war", {"a": a, "b": b, "scale": random.randint(1, 4)})
    for _ in range(500):
        if battles.is_over(system, battle):
            break
        legal = battles.legal_actions(system, battle)
        (action,) = random.choices(legal, [1 if a.name == "break_off" else 20 for a in legal])
        entered = {"battle": battle}
        for field in action.inputs[1:]:
            low, high = inputs.bounds(system, field, entered)
            choices = inputs.choices(system, field, entered) or range(low, min(high, 6) + 1)
            entered[field.name] = random.choice(choices)
        before, battle = (
            battle,
            battles.after(battles.act(system, battle, action.name, entered, dice)),
        )
        for field in system.kinds["war"].state:
            inputs.check_entry(system, field, battle[field.name], battle.fields)
        assert not set(battle["a_factors"]) & set(battle["b_factors"])
        for side in "ab":
            left = battle[f"{side}_left"] - battle[f"{side}_recovered"]
            assert 0 <= left <= before[f"{side}_left"]
            assert left + battle[f"{side}_recovered"] <= battle[f"{side}_tokens"]

    assert battles.is_over(system, battle)
    standing = [side for side in "ab" if battle[f"{side}_left"] > battle[f"{side}_recovered"]]
    winner = standing[0] if len(standing) == 1 else "none"
    assert battles.results(system, battle)["winner"] == winner

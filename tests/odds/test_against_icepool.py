"""Problems too large for brute force, against an independent library."""

from fractions import Fraction

import icepool
import pytest
from icepool import Die, d6, d20

from support import ROOT
from warcodex import api


@pytest.mark.parametrize(
    "name", ["highest", "symbols", "morale", "sets", "exploding", "rerolls", "battle"]
)
def test_the_problems_of_the_benchmark(name, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmark.problems import PROBLEMS

    assert PROBLEMS[name].in_warcodex()() == PROBLEMS[name].in_icepool()


def chances(die):
    return {str(value): Fraction(weight, die.denominator()) for value, weight in die.items()}


def test_a_war_of_tokens_in_which_rounds_can_change_nothing():
    successes = 6 @ (d6 >= 4)

    def fight(a, b):
        if not (a and b):
            return a, b
        return icepool.map(
            lambda ours, theirs: (max(0, a - max(0, theirs + 1 - 4)), max(0, b - ours)),
            successes,
            successes,
        )

    end = Die([(6, 10)]).map(fight, repeat="inf")
    inputs = {"a_tokens": 6, "b_tokens": 10, "a_defense": 4, "b_offense": 1}
    found = api.forecast("rules-of-war", "war", inputs)
    assert found.exact
    assert found.outputs["winner"] == chances(
        end.map(lambda a, b: "a" if a else "b" if b else "none")
    )
    assert found.outputs["a_loses"] == chances(6 - end.marginals[0])
    assert round(found.outputs["winner"]["a"] * 100, 1) == Fraction("98.4")


def test_a_war_of_two_hordes_with_one_on_soft_ground():
    hits, breaks = d20 + 3 >= 12, d20 < 10

    def clash(hp, a_hits, b_hits, loser_breaks):
        a, b = hp
        a_deals, b_deals = (300 if a_hits else 200), (400 if b_hits else 300)
        a_loses = b_deals * (2 if loser_breaks and b_deals > a_deals else 1)
        return (max(0, a - a_loses), max(0, b - a_deals)) if a and b else hp

    end = icepool.map(clash, Die([(1000, 1000)]), hits, hits, breaks, star=False, repeat=4)
    horde = "horde-of-berserkers"
    found = api.forecast("war5e", "war", {"a": horde, "b": horde, "b_terrain": "soft"})
    assert found.exact
    assert found.outputs["winner"] == chances(
        end.map(lambda a, b: "a" if a else "b" if b else "none")
    )
    assert found.outputs["b_loses"] == chances(1000 - end.marginals[1])


def test_a_hero_against_a_small_army():
    """Each round the hero's 50 damage calls for one test, and the army needs a 17 to hit."""

    def fight(hp, breaks, hits):
        army, hero = hp
        if not (army and hero):
            return hp
        army = max(0, army - 50 - 100 * breaks)
        return army, max(0, hero - 4 * (hits and army > 0))

    end = icepool.map(fight, Die([(400, 8)]), d20 < 10, d20 >= 17, star=False, repeat=8)
    inputs = {"army": "horde-of-berserkers", "army.members": 40}
    inputs |= {"ac": 20, "hp": 8, "damage": 50, "open_fronts": 1}
    found = api.forecast("war5e", "stand", inputs)
    falls = end.marginals[1].probability(0)
    assert found.outputs["fallen.Hero 1"] == {"false": 1 - falls, "true": falls}
    assert found.outputs["winner"] == {"army": falls, "heroes": 1 - falls}

"""Each form of dice notation, and a hand of cards, against an independent library."""

from fractions import Fraction

import pytest
from icepool import Deck, Die, d, d6, d10

from support import write
from warcodex import api

ACE = d6.explode(depth=20)
PACK = Deck(range(1, 14), times=4)
FORMULAS = {
    "3d6! + 0": 3 @ ACE,
    "count(die >= 8 for die in 6d6!)": 6 @ (ACE >= 8).if_else(1, 0),
    "2d6!kl1 + 0": ACE.lowest(2),
    "2d6r<3 + 0": 2 @ d6.reroll([1, 2], depth=1),
    "d10r>=9": d10.reroll([9, 10], depth=1),
    "4d6r1kh3 + 0": d6.reroll([1], depth=1).highest(4, 3),
    "d6r1!": d6.reroll([1], depth=1).map({6: 6 + d6.explode(depth=19)}),
    "sum(drop_lowest(4d6r1))": d6.reroll([1], depth=1).highest(4, 3),
    "5dFkh4 + 0": Die([-1, 0, 1]).highest(5, 4),
    "2d66kh1 + 0": (10 * d6 + d6).highest(2),
    "d666": 100 * d6 + 10 * d6 + d6,
    "d%": d(100),
    "sum(card.rank for card in draw(5, pack))": PACK.deal(5).sum(),
    "count(card.rank == 1 for card in draw(7, pack))": PACK.deal(7).keep_outcomes([1]).size(),
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_odds_are_icepools(formula):
    cards = ", ".join(f"{{label: card {n}, rank: {n % 13 + 1}}}" for n in range(52))
    steps = f"procedures: {{it: {{steps: {{x: '{formula}'}}}}}}"
    found = api.odds(write("it.yaml", f"id: it\ndecks: {{pack: [{cards}]}}\n{steps}"), "it")
    die = FORMULAS[formula]
    assert found.exact
    assert found.outputs["x"] == {str(n): Fraction(w, die.denominator()) for n, w in die.items()}

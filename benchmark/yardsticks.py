"""The benchmark's problems in icepool, written from the rules and not from the rule files.

Each gives every output that warcodex does, by the calls that icepool's manual has for the job.
"""

from fractions import Fraction
from typing import Any

import icepool  # type: ignore[import-untyped]
from icepool import Die, d6, d10, d20

Outputs = dict[str, dict[str, Fraction]]

# The faces of each die: successes, advantages, and triumphs or despairs. Bad dice are negative.
_BOOST = [(0, 0), (0, 0), (1, 0), (1, 1), (0, 2), (0, 1)]
_SETBACK = [(0, 0), (0, 0), (-1, 0), (-1, 0), (0, -1), (0, -1)]
_ABILITY = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]
_DIFFICULTY = [(0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (0, -1), (0, -2), (-1, -1)]
_PROFICIENCY = [(0, 0), (0, 1), *[(1, 0), (1, 1)] * 3, *[(2, 0), (0, 2)] * 2]
_CHALLENGE = [(0, 0), (-1, 0), *[(-1, 0), (-2, 0), (0, -1), (-1, -1), (0, -2)] * 2]


def highest() -> Outputs:
    ours, theirs = d20.highest(13), d20.highest(9)
    return _spelt(
        a_worn=(ours < theirs).if_else(1, 0),
        b_worn=(theirs < ours).if_else(1, 0),
        a_lost=(theirs >= 2 * ours).if_else(1, 0),
        b_lost=(ours >= 2 * theirs).if_else(1, 0),
        flashpoint=ours == theirs,
    )


def symbols() -> Outputs:
    """Each output is summed by itself, which is far quicker than one die of vectors."""
    pool = [(3, _PROFICIENCY), (3, _ABILITY), (2, _BOOST)]
    pool += [(3, _CHALLENGE), (3, _DIFFICULTY), (2, _SETBACK)]
    successes, advantages = (
        sum(count @ Die([face[symbol] for face in faces]) for count, faces in pool)
        for symbol in (0, 1)
    )
    majors = 3 @ Die({0: 11, 1: 1})
    return _spelt(
        net_successes=successes,
        success=successes >= 1,
        net_advantages=advantages,
        triumphs=majors,
        despairs=majors,
    )


def morale() -> Outputs:
    """2,000 damage to 1,000 members of 10 hit points and 25 XP each."""
    failed = 40 @ (d20.highest(2) < 10).if_else(1, 0)
    lost = 2000 + 100 * failed
    return _spelt(
        hp=10_000 - lost,
        dealt=Die([2000]),
        tests=Die([40]),
        failed=failed,
        xp=lost // 10 * 25,
        casualties=lost // 10,
    )


class _Actions(icepool.MultisetEvaluator):  # type: ignore[misc]
    def next_state(self, state: Any, order: Any, face: int, size: int) -> Any:
        sets, has_single = state or (0, False)
        return sets + (size >= 2), has_single or size == 1

    def final_outcome(self, state: Any, *_: Any) -> int:
        return int(state[0] + state[1])


def sets() -> Outputs:
    pool = (d10 % 10).pool(10)
    # At most one set can pass the cap of 6, so the largest is still the best.
    best = pool.largest_count_and_outcome().map(lambda size, face: 10 * min(size, 6) + face)
    return _spelt(best=best, actions=_Actions().evaluate(pool))


def exploding() -> Outputs:
    """With +1 against 6, and one more success for each 4 over."""
    better = icepool.highest(icepool.d12.explode(depth=20), d6.explode(depth=20))
    return _spelt(successes=better.map(lambda die: max(0, (die - 1) // 4)), better=better)


def rerolls() -> Outputs:
    """Hits on 3, wounds on 3, saves on 4."""
    hits = 40 @ (d6.reroll([1], depth=1) >= 3).if_else(1, 0)
    wounds = hits @ (d6 >= 3).if_else(1, 0)
    return _spelt(slain=wounds @ (d6 < 4).if_else(1, 0), hits=hits, wounds=wounds)


def battle() -> Outputs:
    """30 tokens against 18. Each side has 3 offense and 1 defense, so loses 2 to 8 a round."""
    losses = 6 @ (d6 >= 4) + 2

    def fight(tokens: tuple[int, int], a_loses: int, b_loses: int) -> tuple[int, int]:
        a, b = tokens
        return (max(0, a - a_loses), max(0, b - b_loses)) if a and b else tokens

    tokens = Die([(30, 18)])
    rounds: dict[str, Fraction] = {}
    while (ended := sum(rounds.values())) < 1:
        tokens = icepool.map(fight, tokens, losses, losses, star=False)
        is_over = tokens.map(lambda a, b: not (a and b))
        rounds[str(len(rounds) + 1)] = is_over.probability(True) - ended
    outputs = _spelt(
        winner=tokens.map(lambda a, b: "a" if a else "b" if b else "none"),
        a_loses=30 - tokens.marginals[0],
        b_loses=18 - tokens.marginals[1],
    )
    return {**outputs, "rounds": {number: chance for number, chance in rounds.items() if chance}}


def _spelt(**dice: Any) -> Outputs:
    return {
        name: {
            str(value).lower(): Fraction(weight, die.denominator())
            for value, weight in die.items()
            if weight
        }
        for name, die in dice.items()
    }

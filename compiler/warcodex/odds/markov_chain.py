"""Where and when a battle ends, given the chances of each round's moves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from warcodex.model.values import Value
from warcodex.odds.joint_table import in_lowest_terms
from warcodex.odds.work_budget import Budget

# For each state, the weight of each state that a round leads to. The battle starts in state 0,
# and a state with no moves is an end.
Moves: TypeAlias = Sequence[dict[int, int]]


def end_chances(moves: Moves, budget: Budget) -> dict[int, Fraction]:
    """The chance of each end, and of each trap: a state that no end can be reached from.

    Each state is visited once and hands its chance on. Rounds that lead back to it are divided
    out, and a later state that leads back to it is given its moves in place of that one.
    """
    order = _forwards(moves)
    exits = [dict(targets) for targets in moves]
    entrances: dict[int, set[int]] = defaultdict(set)
    place = {state: number for number, state in enumerate(order)}
    for state in order:
        for target in exits[state]:
            if place[target] < place[state]:
                entrances[target].add(state)

    # Numerators by denominator: there are few denominators, and reducing a fraction is slow.
    inflow: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    inflow[0][1] = 1
    final = []
    for state in order:
        onward = exits[state]
        onward.pop(state, None)
        if not onward:
            final.append(state)
            continue
        total = sum(onward.values())
        numerator, denominator = _added(inflow.pop(state, {}))
        denominator *= total
        budget.spend(len(onward) * (5 + denominator.bit_length() // 300))
        for target, weight in onward.items():
            inflow[target][denominator] += numerator * weight
        for source in sorted(entrances.pop(state, ())):
            if place[source] > place[state]:
                budget.spend((len(exits[source]) + len(onward)) * (20 + total.bit_length() // 20))
                exits[source] = _bypassing(exits[source], state, onward)
                for target in onward:
                    entrances[target].add(source)
    return {state: Fraction(*_added(inflow[state])) for state in final}


def by_round(
    moves: Moves, labels: Mapping[int, Value], budget: Budget
) -> Iterator[dict[Value, Fraction]]:
    """For round 0, 1, 2 and so on, the chance that the battle ends then, by the end's label."""
    total = lcm(*{sum(targets.values()) for targets in moves if targets})
    # All the ends with one label are one state here.
    ends = {label: state for state, label in labels.items()}
    scaled: list[dict[int, int]] = [defaultdict(int) for _ in moves]
    for targets, merged in zip(moves, scaled, strict=True):
        factor = total // (sum(targets.values()) or 1)
        for target, weight in targets.items():
            merged[ends[labels[target]] if target in labels else target] += weight * factor

    weights, denominator = {0: 1}, 1
    while weights:
        yield {
            label: Fraction(weights[state], denominator)
            for label, state in ends.items()
            if state in weights
        }
        work = 2 + denominator.bit_length() // 1000
        budget.spend(work * sum(len(scaled[state]) for state in weights))
        after = [0] * len(moves)
        for state, weight in weights.items():
            for target, share in scaled[state].items():
                after[target] += weight * share
        weights = {state: weight for state, weight in enumerate(after) if weight}
        denominator *= total


def _forwards(moves: Moves) -> list[int]:
    """The states, each before those that it leads to wherever that can be so."""
    seen, finished = {0}, []
    stack = [(0, iter(moves[0]))]
    while stack:
        state, targets = stack[-1]
        for target in targets:
            if target not in seen:
                seen.add(target)
                stack.append((target, iter(moves[target])))
                break
        else:
            finished.append(state)
            stack.pop()
    return finished[::-1]


def _added(fractions: Mapping[int, int]) -> tuple[int, int]:
    common = lcm(*fractions)
    return sum(top * (common // bottom) for bottom, top in fractions.items()), common


def _bypassing(exits: dict[int, int], state: int, onward: dict[int, int]) -> dict[int, int]:
    total, through = sum(onward.values()), exits.pop(state)
    direct = {target: weight * total for target, weight in exits.items()}
    for target, weight in onward.items():
        direct[target] = direct.get(target, 0) + through * weight
    return in_lowest_terms(direct)

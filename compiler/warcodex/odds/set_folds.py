"""Reductions over the sets in a pool. They go face by face, knowing how many dice are left."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import comb
from typing import TypeAlias

from warcodex.model.values import Value
from warcodex.odds.hashable_values import extra_work
from warcodex.odds.reducers import HIGHEST, LOWEST, Reducer
from warcodex.odds.term_graph import Weights
from warcodex.odds.work_budget import Budget

# The ways that one face can fall: dice left before it and after it, its share, and the weight.
_Moves: TypeAlias = list[tuple[int, int, Value, int]]


def over_sets(
    reducer: Reducer, shares: Weights, faces: Weights, size: int, budget: Budget
) -> Weights:
    """`shares` weighs each `((face, count), share)`, with the same total for every group."""
    moves = _moves(shares, faces, size, budget)
    if reducer not in (HIGHEST, LOWEST):
        return _summaries(reducer, moves, size, budget)
    values = sorted({reducer.empty, *(share for _, share in shares)}, reverse=reducer is LOWEST)
    each_group = sum(shares.values()) // (len(faces) * (size + 1))
    total = sum(faces.values()) ** size * each_group ** len(faces)
    return _extreme(values, moves, size, total.bit_length(), budget)


def _moves(shares: Weights, faces: Weights, size: int, budget: Budget) -> Iterator[_Moves]:
    by_group: dict[Value, list[tuple[Value, int]]] = defaultdict(list)
    for (group, share), weight in shares.items():
        by_group[group].append((share, weight))
    order = sorted(faces, reverse=True)
    for face in order:
        moves: _Moves = []
        for count in range(size + 1):
            # All the dice are there for the first face, and the last takes all that are left.
            lefts = range(size if face == order[0] else count, size + 1)
            if face == order[-1]:
                lefts = range(lefts.start, count + 1)
            for share, weight in by_group[face, count]:
                budget.hold(len(moves), work_each=0)
                budget.spend(len(lefts) * (10 + size // 8))
                ways = weight * faces[face] ** count
                moves += [(left, left - count, share, comb(left, count) * ways) for left in lefts]
        yield moves


def _summaries(reducer: Reducer, by_face: Iterator[_Moves], size: int, budget: Budget) -> Weights:
    combine, by_left = reducer.combine, {size: {reducer.empty: 1}}
    for moves in by_face:
        work = 4 + 2 * extra_work(next(reversed(by_left[min(by_left)]))) + size // 20
        budget.hold(sum([len(by_left[move[0]]) for move in moves]), work)
        after: dict[int, Weights] = defaultdict(dict)
        for left, rest, share, ways in moves:
            totals = after[rest]
            for summary, weight in by_left[left].items():
                joined = combine(summary, share)
                totals[joined] = totals.get(joined, 0) + weight * ways
        by_left = after
    return by_left[0]


def _extreme(
    values: list[Value], by_face: Iterator[_Moves], size: int, width: int, budget: Budget
) -> Weights:
    """One number holds, in `width` bits for each value, the ways for no share to pass it."""
    places = {value: index * width for index, value in enumerate(values)}
    work = 5 + len(values) * width // 300
    budget.hold(size * work, work_each=0)
    by_left = {size: ((1 << len(values) * width) - 1) // ((1 << width) - 1)}
    for moves in by_face:
        budget.spend(len(moves) * work)
        after: dict[int, int] = defaultdict(int)
        for left, rest, share, ways in moves:
            after[rest] += (by_left[left] >> places[share]) * ways << places[share]
        by_left = after
    reached = [by_left[0] >> place & (1 << width) - 1 for place in places.values()]
    steps = zip(values, pairwise([0, *reached]), strict=True)
    return {value: so_far - before for value, (before, so_far) in steps if so_far > before}

"""Distributions of independent numbers that can be had without trying every combination."""

import operator
from collections.abc import Callable, Mapping
from math import gcd

from warcodex.odds.reducers import HIGHEST, LOWEST, Reducer
from warcodex.odds.term_graph import Term, Weights
from warcodex.odds.work_budget import Budget

_COMPARISONS = {operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne}
# Whether each gives the lower of two numbers.
_EXTREMES = {max: False, HIGHEST.combine: False, min: True, LOWEST.combine: True}


def of_two(step: Term, solved: Mapping[Term, Weights], budget: Budget) -> Weights | None:
    """A function of two independent terms. None if every pair of values must be tried."""
    function = step.function
    if len(step.arguments) != 2 or not (function in _COMPARISONS or function in _EXTREMES):
        return None
    left, right = solved[step.reads[0]], solved[step.reads[1]]
    if {*map(type, left), *map(type, right)} != {int}:
        return None
    budget.spend(8 * (len(left) + len(right)))
    if function in _COMPARISONS:
        return _compared(function, left, right)
    return _extreme_of_two(left, right, is_lowest=_EXTREMES[function])


def of_several(reducer: Reducer, one: Weights, size: int, budget: Budget) -> Weights | None:
    """Several items like `one`, reduced. None if that is best done one item at a time."""
    if size < 2 or None in one:
        return None
    if reducer in (HIGHEST, LOWEST):
        budget.spend(len(one) * (10 + size))
        return _extreme(one, size, is_lowest=reducer is LOWEST)
    return _sum(one, size, budget) if reducer.combine is operator.add and size > 2 else None


def _compared(comparison: Callable[[int, int], bool], left: Weights, right: Weights) -> Weights:
    """A comparison asks only which number is the greater, and running totals tell how often."""
    greater = equal = below = 0
    for value in sorted({*left, *right}):
        ours, theirs = left.get(value, 0), right.get(value, 0)
        greater += ours * below
        equal += ours * theirs
        below += theirs
    total = sum(left.values()) * below
    less = total - greater - equal
    holds = less * comparison(0, 1) + equal * comparison(0, 0) + greater * comparison(1, 0)
    return {truth: weight for truth, weight in ((False, total - holds), (True, holds)) if weight}


def _extreme_of_two(left: Weights, right: Weights, is_lowest: bool) -> Weights:
    weights: Weights = {}
    ours = theirs = before = 0
    for value in sorted({*left, *right}, reverse=is_lowest):
        ours, theirs = ours + left.get(value, 0), theirs + right.get(value, 0)
        if (so_far := ours * theirs) > before:
            weights[value], before = so_far - before, so_far
    return weights


def _extreme(one: Weights, size: int, is_lowest: bool) -> Weights:
    """The highest is at most a value exactly when every item is."""
    weights: Weights = {}
    reached = before = 0
    for value in sorted(one, reverse=is_lowest):
        reached += one[value]
        so_far = reached**size
        weights[value], before = so_far - before, so_far
    return weights


def _sum(one: Weights, size: int, budget: Budget) -> Weights | None:
    """The weights of a sum are the coefficients of a power of a polynomial.

    J. C. P. Miller's recurrence gives each coefficient from those before it.
    """
    low, *higher = sorted(one)
    stride = gcd(*[value - low for value in higher]) or 1
    terms = [((value - low) // stride, one[value]) for value in higher]
    degree = terms[-1][0] if terms else 0
    if degree > 2 * len(terms):
        # Most of the coefficients might be zero.
        return None
    # Each item makes every weight longer.
    budget.hold(size * (size - 1) * len(terms) // 2, work_each=0)
    budget.spend(size * degree * len(one) * (5 + size // 100))
    ways = [one[low] ** size]
    for place in range(1, size * degree + 1):
        total = 0
        for power, weight in terms:
            if power > place:
                break
            total += ((size + 1) * power - place) * weight * ways[place - power]
        ways.append(total // (place * one[low]))
    return {low * size + place * stride: weight for place, weight in enumerate(ways) if weight}

"""The ways to reduce a list one item at a time, so that its items need never be held together."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from warcodex.model.values import Value
from warcodex.odds.hashable_values import sort_key


@dataclass(frozen=True, eq=False)
class Reducer:
    """`start` makes a summary of one item, `combine` joins two, and `finish` reads the last."""

    empty: Value
    combine: Callable[[Value, Value], Value]
    # The summary of several copies. Without it, more copies change nothing.
    repeat: Callable[[Value, int], Value] | None = None
    start: Callable[[Value], Value] | None = None
    finish: Callable[[Value], Value] | None = None


# These take half the time of `max` and `min`.
def _higher(first: Value, second: Value) -> Value:
    return second if second > first else first


def _lower(first: Value, second: Value) -> Value:
    return second if second < first else first


SUM = Reducer(0, operator.add, operator.mul)
COUNT = Reducer(0, operator.add, operator.mul, start=int)
ANY = Reducer(False, operator.or_)
ALL = Reducer(True, operator.and_)
HIGHEST = Reducer(-inf, _higher, finish=lambda number: 0 if number == -inf else number)
LOWEST = Reducer(inf, _lower, finish=lambda number: 0 if number == inf else number)
FIRST_FAILURE = Reducer(None, lambda first, second: first or second)
POOLED = Reducer(
    (),
    lambda ours, theirs: tuple(sorted(ours + theirs, key=sort_key, reverse=True)),
    operator.mul,
    start=lambda item: (item,),
)

BY_FUNCTION = {
    "sum": SUM,
    "count": COUNT,
    "any": ANY,
    "all": ALL,
    "highest": HIGHEST,
    "lowest": LOWEST,
}


def leading(count: int | None) -> Reducer:
    """From pairs of a rank and an item, the items of highest rank. Ties keep their order."""
    rank = operator.itemgetter(0)
    return Reducer(
        (),
        lambda ours, theirs: tuple(sorted(ours + theirs, key=rank, reverse=True)[:count]),
        lambda pairs, copies: (pairs * copies)[:count],
        start=lambda pair: (pair,)[:count],
        finish=lambda pairs: tuple(item for _, item in pairs),
    )

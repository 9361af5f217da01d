"""The joint distribution of some terms: a column of values for each, and a weight for each case."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from warcodex.model.values import Value
from warcodex.odds.closed_forms import of_two
from warcodex.odds.hashable_values import extra_work
from warcodex.odds.term_graph import Term, Weights
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import RuleError

_MANY = 40


class _Lookup(NamedTuple):
    """A column that depends on one other, held as a value for each distinct value of that."""

    source: Sequence[Value]
    keys: Sequence[Value]
    values: Sequence[Value]


class JointTable:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.columns: dict[Term, Sequence[Value]] = {}
        self.weights: Sequence[int] = [1]
        # A long column mostly repeats itself, so what is made from it alone is not spelt out yet.
        self._lookups: dict[Term, _Lookup] = {}

    def work_out(self, term: Term, step: Term) -> None:
        lookups, read = self._lookups, step.reads[0]
        if len(step.reads) == 1 and read not in lookups and len(self.weights) >= _MANY:
            self.budget.spend(len(self.weights) * (1 + extra_work(self.columns[read][-1]) // 2))
            keys = list(set(self.columns[read]))
            lookups[read] = _Lookup(self.columns[read], keys, keys)
        first = lookups.get(read)
        if first and all(it in lookups and lookups[it].keys is first.keys for it in step.reads):
            values = self._applied(step, {it: lookups[it].values for it in step.reads})
            lookups[term] = _Lookup(first.source, first.keys, values)
        else:
            self.columns[term] = self._applied(step, {it: self._column(it) for it in step.reads})

    def drop(self, term: Term) -> None:
        self.columns.pop(term, None)
        self._lookups.pop(term, None)

    def draw(self, term: Term, step: Term) -> None:
        """Split each case by the ways in which a roll can fall."""
        self.columns.update({other: self._column(other) for other in self._lookups})
        self._lookups.clear()
        self._merge()
        tests = [(test, way) for test, way in step.path if test in self.columns]
        if not tests and not step.reads:
            self._cross(term, step.function(*step.arguments))
            return
        on_path = [[bool(v) is way for v in self.columns[test]] for test, way in tests]
        is_read = map(all, zip(*on_path, strict=True)) if tests else self._column(True)
        cases = list(zip(is_read, *map(self._column, step.arguments), strict=True))

        rolls = {case: _roll(step, *case) for case in dict.fromkeys(cases)}
        total = lcm(*(sum(roll.values()) for roll in rolls.values()))
        shares = {case: _scaled(roll, total) for case, roll in rolls.items()}
        sizes = [len(rolls[case]) for case in cases]
        self.budget.hold(sum(sizes), len(self.columns) + 3)

        def spread(column: Iterable[Value]) -> Iterable[Value]:
            return chain.from_iterable(map(repeat, column, sizes))

        self.columns = {other: list(spread(column)) for other, column in self.columns.items()}
        self.columns[term] = list(chain.from_iterable(map(rolls.__getitem__, cases)))
        factors = chain.from_iterable(map(shares.__getitem__, cases))
        self.weights = list(map(mul, spread(self.weights), factors))

    def only(self, term: Term) -> Weights:
        self.budget.spend(4 * len(self.weights))
        return in_lowest_terms(total_weights(self._column(term), self.weights))

    def _cross(self, term: Term, roll: Weights) -> None:
        self.budget.hold(len(self.weights) * len(roll), len(self.columns) + 3)
        self.columns = {other: list(column) * len(roll) for other, column in self.columns.items()}
        self.columns[term] = [value for value in roll for _ in self.weights]
        self.weights = [ours * theirs for theirs in roll.values() for ours in self.weights]

    def _merge(self) -> None:
        if len(self.weights) > 1 and self.columns:
            # Long weights are slow to add and to multiply.
            work = len(self.columns) + 4 + self.weights[0].bit_length() // 256
            self.budget.spend(len(self.weights) * work)
            merged = total_weights(zip(*self.columns.values(), strict=True), self.weights)
            if len(merged) < len(self.weights):
                self.columns = dict(zip(self.columns, zip(*merged, strict=True), strict=True))
                self.weights = list(merged.values())

    def _column(self, argument: Value) -> Sequence[Value]:
        if not isinstance(argument, Term):
            return [argument] * len(self.weights)
        if argument not in self.columns:
            source, keys, values = self._lookups[argument]
            self.budget.spend(len(source))
            look_up = dict(zip(keys, values, strict=True)).__getitem__
            self.columns[argument] = list(map(look_up, source))
        return self.columns[argument]

    def _applied(self, step: Term, columns: Mapping[Term, Sequence[Value]]) -> list[Value]:
        cases, extra = len(columns[step.reads[0]]), 0
        for column in columns.values():
            extra += extra_work(column[-1])
        self.budget.spend(cases * (len(step.arguments) + extra // 2) + 50)
        return _applied(step, columns, cases)


def product(step: Term, solved: Mapping[Term, Weights], budget: Budget) -> Weights:
    """The distribution of a function of one term, or of two that share no dice."""
    first, last = step.reads[0], step.reads[-1]
    ours, theirs = solved[first], solved[last]
    work = 8 + extra_work(next(reversed(ours)))
    budget.spend(100)
    if first is last:
        budget.hold(len(ours), work)
        values = _applied(step, {first: ours}, len(ours))
        if len(set(values)) == len(values):
            return dict(zip(values, ours.values(), strict=True))
        return in_lowest_terms(total_weights(values, ours.values()))
    if weights := of_two(step, solved, budget):
        return in_lowest_terms(weights)
    budget.hold(len(ours) * len(theirs), work + extra_work(next(reversed(theirs))))
    firsts, lasts, products = _pairs(ours, theirs)
    values = _applied(step, {first: firsts, last: lasts}, len(products))
    return in_lowest_terms(total_weights(values, products))


def paired(function: Callable[[Value, Value], Value], ours: Weights, theirs: Weights) -> Weights:
    firsts, lasts, products = _pairs(ours, theirs)
    return total_weights(map_cases(function, firsts, lasts), products)


def _pairs(ours: Weights, theirs: Weights) -> tuple[list[Value], list[Value], list[int]]:
    """A column for each, and the weights."""
    products = [first * last for last in theirs.values() for first in ours.values()]
    return list(ours) * len(theirs), [value for value in theirs for _ in ours], products


def map_cases(function: Callable[..., Value], *columns: Collection[Value]) -> list[Value]:
    """A function of each case. None stands for a fault, and what is made from it is never read."""
    try:
        try:
            return list(map(function, *columns))
        except TypeError:
            return [_or_none(function, case) for case in zip(*columns, strict=True)]
    except RuleError:
        # A limit was passed, which the trace does not foresee and a sample does.
        raise OverBudget from None


def total_weights(values: Iterable[Value], weights: Iterable[int]) -> Weights:
    totals: Weights = {}
    for value, weight in zip(values, weights, strict=True):
        totals[value] = totals.get(value, 0) + weight
    return totals


def in_lowest_terms(weights: Weights) -> Weights:
    divisor = gcd(*weights.values())
    if divisor == 1:
        return weights
    return {value: weight // divisor for value, weight in weights.items()}


def _applied(step: Term, columns: Mapping[Term, Collection[Value]], cases: int) -> list[Value]:
    arguments = [columns[it] if isinstance(it, Term) else [it] * cases for it in step.arguments]
    return map_cases(step.function, *arguments)


def _or_none(function: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
    with suppress(TypeError):
        return function(*arguments)


def _roll(step: Term, is_read: bool, *arguments: Value) -> Weights:
    if arguments and arguments[0] is None:
        return {None: 1}
    weights: Weights = step.function(*arguments)
    # Where nothing reads a roll, any one of its values will do.
    return weights if is_read else {next(iter(weights)): 1}


def _scaled(weights: Weights, total: int) -> list[int]:
    factor = total // sum(weights.values())
    return [weight * factor for weight in weights.values()]

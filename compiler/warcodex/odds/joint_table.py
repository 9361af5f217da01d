"""The joint distribution of some terms: a column of values for each, and a weight for each case."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat
from math import gcd, lcm, prod
from operator import mul

from warcodex.model.values import Value
from warcodex.odds.hashable_values import extra_work
from warcodex.odds.term_graph import Term, Weights
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import RuleError

_MANY = 100


class JointTable:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.columns: dict[Term, Sequence[Value]] = {}
        self.weights: Sequence[int] = [1]

    def work_out(self, term: Term, step: Term) -> None:
        work = len(step.arguments) + sum(extra_work(self.columns[it][-1]) for it in step.reads) // 2
        self.budget.spend(len(self.weights) * work + 50)
        if len(step.reads) > 1 or len(self.weights) < _MANY:
            self.columns[term] = _applied(step, self.columns, len(self.weights))
            return
        # A long column mostly repeats itself.
        column = self.columns[step.reads[0]]
        values = list(set(column))
        results = _applied(step, {step.reads[0]: values}, len(values))
        self.columns[term] = list(map(dict(zip(values, results, strict=True)).__getitem__, column))

    def draw(self, term: Term, step: Term) -> None:
        """Split each case by the ways in which a roll can fall."""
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
        return in_lowest_terms(total_weights(self.columns[term], self.weights))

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
        if isinstance(argument, Term):
            return self.columns[argument]
        return [argument] * len(self.weights)


def or_none_if_fault(function: Callable[..., Value], *arguments: Value) -> Value:
    """For a function whose faults the trace has accounted for."""
    with suppress(RuleError):
        return function(*arguments)


def product(step: Term, independent: Mapping[Term, Weights], budget: Budget) -> Weights:
    """The distribution of a function of terms that share no dice. It needs no table."""
    work = 8 + sum(extra_work(next(reversed(weights))) for weights in independent.values())
    budget.hold(prod(map(len, independent.values())), work)
    columns, weights = combinations(independent.values())
    values = _applied(step, dict(zip(independent, columns, strict=True)), len(weights))
    return in_lowest_terms(total_weights(values, weights))


def combinations(parts: Iterable[Weights]) -> tuple[list[list[Value]], list[int]]:
    """A column for each part, and the weights."""
    first, *others = parts
    columns, weights = [list(first)], list(first.values())
    for part in others:
        columns = [column * len(part) for column in columns]
        columns.append([value for value in part for _ in weights])
        weights = [ours * theirs for theirs in part.values() for ours in weights]
    return columns, weights


def map_cases(function: Callable[..., Value], *columns: Sequence[Value]) -> list[Value]:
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
    totals: Weights = defaultdict(int)
    for value, weight in zip(values, weights, strict=True):
        totals[value] += weight
    return totals


def in_lowest_terms(weights: Weights) -> Weights:
    divisor = gcd(*weights.values())
    return {value: weight // divisor for value, weight in weights.items()}


def _applied(step: Term, columns: Mapping[Term, Sequence[Value]], cases: int) -> list[Value]:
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

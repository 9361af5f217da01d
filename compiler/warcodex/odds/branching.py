"""Where a trace stands: the tests that led here, the units' state, and what may have failed."""

import operator
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from warcodex.model.formula import Formula
from warcodex.model.values import Unit, Value
from warcodex.odds import term_graph
from warcodex.odds.hashable_values import Failure
from warcodex.odds.random_lists import ListOperations, as_term
from warcodex.odds.reducers import FIRST_FAILURE
from warcodex.odds.solver import Solver
from warcodex.odds.term_graph import Batch, Draw, NotIndependent, Term, Weights, apply, choose
from warcodex.resolver.errors import Refused, RuleError

T = TypeVar("T")

# Bits are used again, to keep terms small. Terms that only seem to share a draw are just slower.
_DRAW_BITS = 256


class Branches:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.lists = ListOperations(solver)
        # A term for the first failure so far, or for None.
        self.failure: Value = None
        # The fields that have been set. Units themselves are never changed, nor is this dict.
        self.state: dict[tuple[Unit, str], Value] = {}
        self.batches: frozenset[Batch] = frozenset()
        self.draws = 0
        self._path: term_graph.Path = frozenset()

    def draw(self, roll: Callable[..., Weights], *arguments: Value) -> Draw:
        self.draws += 1
        self.solver.budget.spend(200)
        reads, draws = term_graph.terms_among(arguments), 1 << self.draws % _DRAW_BITS
        for term in reads:
            draws |= term.draws
        return Draw(roll, arguments, reads, self.batches, self._path, draws)

    def batch(self, origin: Formula, size: Value) -> Batch:
        return Batch(origin, size, self.batches, self._path)

    def field(self, unit: Unit, name: str) -> Value:
        return self.state.get((unit, name), unit.fields[name])

    def fail(self, failure: Value) -> None:
        if self.failure is None:
            self.failure = failure
        elif failure is not None:
            self.failure = apply(FIRST_FAILURE.combine, self.failure, failure)

    def apply_fallible(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """Apply a function that may be a fault for some rolls."""
        arguments = tuple(map(as_term, arguments))
        terms = term_graph.terms_among(arguments)
        if not terms:
            return function(*arguments)
        failure = apply(partial(_failure_of, function), *arguments)
        # With bare dice, it is quicker to find out now that no roll fails.
        if not any(term.reads for term in terms) and not self.solver.possible(failure):
            return apply(function, *arguments)
        self.fail(failure)
        return apply(partial(_or_none_if_fault, function), *arguments)

    def attempt(self, work: Callable[[], T]) -> T | None:
        """The result, or None if the work fails whatever the dice."""
        try:
            return work()
        except (Refused, RuleError) as error:
            self.fail(Failure.of(error))
            return None

    def when(self, test: Value, work: Callable[[], T], way: bool = True) -> T | None:
        """Do the work for the rolls on which the test goes this way."""
        if not isinstance(test, Term):
            return work() if bool(test) is way else None
        self.solver.budget.spend(200)
        path, failure, state = self._path, self.failure, self.state
        self._path, self.failure = path | {(test, way)}, None
        result = self.attempt(work)
        order = 1 if way else -1
        inner = choose(test, *(self.failure, None)[::order])
        self._path, self.failure = path, failure
        self.fail(inner)
        if self.state is not state:
            changed, self.state = self.state, state
            self.state = {
                place: self.lists.merge(test, *(value, self.field(*place))[::order])
                for place, value in changed.items()
            }
        return result

    def either(self, test: Value, then: Callable[[], T], otherwise: Callable[[], T]) -> Value:
        if not isinstance(test, Term):
            return then() if test else otherwise()
        results = self.when(test, then), self.when(test, otherwise, way=False)
        return _unless_failed(self.lists.merge(test, *results))

    def cases(self, term: Value, work: Callable[[Value], Value]) -> Value:
        """Do the work for each value that a term can have."""
        if not isinstance(term, Term):
            return work(term)
        values, result = self.solver.possible(term), None
        if len(values) == 1:
            return work(values[0])
        for value in values:
            test = apply(operator.eq, term, value)
            result = self.lists.merge(test, self.when(test, partial(work, value)), result)
        return _unless_failed(result)

    def for_each(self, batch: Batch, work: Callable[[], T]) -> T | None:
        """Do the work once, for all the items of a batch."""
        if batch in self.batches:
            raise NotIndependent(batch)
        batches, failure = self.batches, self.failure
        self.batches, self.failure = batches | {batch}, None
        result = self.attempt(work)
        inner, self.batches, self.failure = self.failure, batches, failure
        if inner is not None:
            self.fail(term_graph.over_batch(batch, FIRST_FAILURE, inner))
        return result


def _failure_of(function: Callable[..., Value], *arguments: Value) -> Failure | None:
    try:
        function(*arguments)
    except RuleError as error:
        return Failure.of(error)
    return None


def _or_none_if_fault(function: Callable[..., Value], *arguments: Value) -> Value:
    try:
        return function(*arguments)
    except RuleError:
        return None


def _unless_failed(result: Value) -> Value:
    if result is None:
        # Each branch has noted its own failure, which comes before this one.
        raise RuleError("Every branch fails.")
    return result

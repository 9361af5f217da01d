"""Watches the resolver, to learn which branches a case took and which edges it came near."""

from collections.abc import Hashable

from warcodex.model import formula as f
from warcodex.model.system import System
from warcodex.model.values import Row, Value
from warcodex.resolver.dice import DiceSource
from warcodex.resolver.interpreter import Interpreter, Names

# Each of these acts otherwise once its first number passes one of the others.
_COMPARING = {"<", "<=", ">", ">=", "==", "!=", "min", "max", "clamp"}
_DIVIDING = {"//", "%", "divide_up"}


class Watcher(Interpreter):
    """A site is a part of a formula, together with the call that led to it."""

    def __init__(self, system: System, dice: DiceSource) -> None:
        super().__init__(system, dice)
        # Sites, each with a way that it went: a truth, a row, a place in a list, a list's size.
        self.branches: dict[Hashable, None] = {}
        # Sites, each with the least distance that there was between the two sides of its edge.
        self.gaps: dict[Hashable, int] = {}
        # Sites, each with a distance of -1, 0 or 1 that there was.
        self.edges: dict[Hashable, None] = {}
        # How many formulas were worked out.
        self.work = 0
        self._latest: dict[int, Value] = {}
        self._caller = 0

    def call(self, call: f.Call, arguments: Names) -> Value:
        outer, self._caller = self._caller, id(call)
        result = super().call(call, arguments)
        self._caller = outer
        return result

    def value(self, formula: f.Formula, names: Names) -> Value:
        value = self._latest[id(formula)] = Interpreter.value(self, formula, names)
        self.work += 1
        kind = type(value)
        if kind is int and type(formula) is not f.Apply:
            return value
        if kind is bool or kind is Row:
            self.branches[id(formula), self._caller, value] = None
        elif kind is tuple:
            self.branches[id(formula), self._caller, min(len(value), 2)] = None
        if type(formula) is f.Apply:
            self._watch_function(formula)
        elif type(formula) is f.Lookup and type(key := self._latest[id(formula.key)]) is int:
            for end in (value.low, value.high):
                if end is not None:
                    self._watch_gap((id(formula), self._caller, end), key - end)
        return value

    def _watch_function(self, formula: f.Apply) -> None:
        site, function = (id(formula), self._caller), formula.function
        if function == "item":
            self.branches[*site, "item", self._latest[id(formula.arguments[1])]] = None
        elif function in _COMPARING or function in _DIVIDING:
            first, *others = [self._latest[id(argument)] for argument in formula.arguments]
            for place, other in enumerate(others if type(first) is int else ()):
                if function in _DIVIDING:
                    # The edge of a division is the nearest multiple.
                    half = abs(other) // 2
                    gap = (first + half) % abs(other) - half
                    self.branches[*site, "negative", first < 0] = None
                else:
                    gap = first - other
                    self.branches[*site, place, gap > 0] = None
                self._watch_gap((*site, place), gap)

    def _watch_gap(self, site: Hashable, gap: int) -> None:
        if -1 <= gap <= 1:
            self.edges[site, gap] = None
        if site not in self.gaps or abs(gap) < abs(self.gaps[site]):
            self.gaps[site] = gap

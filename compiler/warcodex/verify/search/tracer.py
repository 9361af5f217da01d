"""Traces the resolver, to learn what a case read and how near it came to each edge."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from warcodex.model import formula as f
from warcodex.model.system import System
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver.builtins import BUILTINS
from warcodex.resolver.dice import DiceSource
from warcodex.resolver.interpreter import Interpreter, Names

# A field of a unit.
UnitField: TypeAlias = tuple[Unit, str]

# Each of these acts otherwise once its first number passes one of the others.
_COMPARING = {"<", "<=", ">", ">=", "==", "!=", "min", "max", "clamp", "to"}
_DIVIDING = {"//", "%", "divide_up"}


class TooLong(Exception):
    """The case is not worth finishing."""


class Gap(NamedTuple):
    """How far a case was from an edge: a place in a formula where its result turns."""

    formula: f.Formula
    # The part of the procedure itself that holds it: the same formula, or a call.
    within: f.Formula
    # Below the edge it is negative. For a truth it is 0 or 1.
    size: int
    is_truth: bool
    # The fields that were read just before, which most likely bear on it.
    last_read: tuple[UnitField, ...]
    # For a truth, what it was worked out from.
    arguments: Sequence[Value]


# The `id` of a formula, that of the call which led to it, and which of its edges this is: an
# argument's place or a row's end, or else words for a branch that has no other side.
Edge: TypeAlias = tuple[int, int, int | str]
# The edge between a call that refuses and one that gives a result.
ANSWERS = "whether it answers"


def swap(values: Mapping[UnitField, Value]) -> dict[UnitField, Value]:
    """Put these values in their units, and give those that were there."""
    before = {}
    for place, value in values.items():
        unit, name = place
        before[place], unit.fields[name] = unit.fields[name], value
    return before


def options_as_unit(system: System) -> Unit:
    """The options as a unit, so that a search can alter them as it does a field."""
    return Unit("", "options", {name: option.value for name, option in system.options.items()})


def results_as_unit(system: System) -> Unit:
    """Where one of its fields holds a value, that is given in place of running a procedure."""
    return Unit("", "result", dict.fromkeys(system.procedures))


def _checksum(values: Iterable[Value]) -> int:
    """Of the numbers and truths, in any order. web/mocks/rule-runner.js agrees."""
    return sum([abs(it) % 1009 for it in values if isinstance(it, int)])


class Tracer(Interpreter):
    """Given `results` to alter, it looks for no edges in the procedures that are called."""

    def __init__(
        self, system: System, dice: DiceSource, options: Unit, results: Unit | None
    ) -> None:
        super().__init__(system, dice)
        self.options = options
        self.results = results
        self.most_turns: int | None = None
        self.traces_calls = not results
        # The least gap that there was at each edge.
        self.gaps: dict[Edge, Gap] = {}
        # Each edge with each gap that there was, where 2 stands for any more than 1.
        self.features: dict[tuple[Edge, int], None] = {}
        # What the units that were entered held, in the fields that were read or written.
        self.reads: dict[UnitField, Value] = {}
        self.overwritten: dict[UnitField, Value] = {}
        # Of the arguments of every call, and of the items that every `for` gave.
        self.checksum = 0
        self._last_read: deque[UnitField] = deque(maxlen=2)
        self._made: set[Unit] = set()
        self._calls: list[f.Call] = []
        self._is_tracing = True

    def call(self, call: f.Call, arguments: Names) -> Value:
        self.checksum += _checksum(arguments.values())
        result = self.results[call.procedure] if self.results else None
        is_noted = self.results and not self._calls
        try:
            if result is None:
                result = self._run_call(call, arguments)
            elif is_noted:
                self._note(call, ANSWERS, True, is_truth=True)
            return result
        finally:
            if self.results and is_noted:
                self._note_read((self.results, call.procedure), result)
                # It refused, so what follows can be reached only by altering its result.
                if result is None:
                    self._note(call, ANSWERS, False, is_truth=True)

    def _run_call(self, call: f.Call, arguments: Names) -> Value:
        self._calls.append(call)
        self._is_tracing = self.traces_calls
        try:
            return Interpreter.call(self, call, arguments)
        finally:
            self._calls.pop()
            self._is_tracing = self.traces_calls or not self._calls

    def each(self, each: f.Each, names: Names) -> Value:
        items = Interpreter.each(self, each, names)
        self.checksum += len(items) + _checksum(items)
        return items

    def items(self, loop: f.Loop, names: Names) -> Value:
        items = self.value(loop.source, names)
        # What is inside a loop shows only if it has turns.
        if self._is_tracing and self.results:
            self._note(loop.source, -1, len(items) - 2)
        return items

    def count_turn(self) -> None:
        if self.turns_taken == self.most_turns:
            raise TooLong
        Interpreter.count_turn(self)

    def new_unit(self, kind: str, given: Names) -> Unit:
        self._made.add(unit := super().new_unit(kind, given))
        return unit

    def option(self, name: str) -> Value:
        return self.read(self.options, name)

    def read(self, owner: Value, name: str) -> Value:
        if type(owner) is not Unit:
            return owner[name]
        self._note_read((owner, name), value := owner.fields[name])
        return value

    def write(self, unit: Unit, name: str, value: Value) -> None:
        if unit not in self._made:
            self.overwritten.setdefault((unit, name), unit.fields[name])
        unit.fields[name] = value

    def holds(self, test: f.Formula, names: Names) -> bool:
        holds: bool = self.value(test, names)
        # The others are made of parts that are traced.
        if self._is_tracing and not isinstance(test, (f.Apply, f.Logic)):
            self._note(test, 0, holds, is_truth=True)
        return holds

    def apply(self, formula: f.Apply, arguments: list[Value]) -> Value:
        value = BUILTINS[formula.function](*arguments)
        if not self._is_tracing:
            return value
        if formula.function in _COMPARING and type(arguments[0]) is int:
            for place in range(1, len(arguments)):
                self._note(formula, place, arguments[0] - arguments[place])
        elif formula.function in _DIVIDING:
            # The edges of a division are the nearest multiple, and the change of sign.
            number, divisor = arguments[0], abs(arguments[1])
            self._note(formula, 0, (number + divisor // 2) % divisor - divisor // 2)
            self._note(formula, 1, number < 0, is_truth=True)
        elif formula.function == "item":
            self._note(formula, f"item {min(arguments[1], 20)}", True, is_truth=True)
        elif type(value) is bool:
            self._note(formula, 0, value, is_truth=True, arguments=arguments)
        return value

    def row(self, lookup: f.Lookup, key: int | str) -> Row:
        row = super().row(lookup, key)
        # A script holds a chart as data, which is compared whole, so there any row will do.
        if self.traces_calls:
            self._note(lookup, f"row {row.key}", True, is_truth=True)
        for side, end in enumerate((row.low, row.high) if self._is_tracing else ()):
            if end is not None and isinstance(key, int):
                self._note(lookup, end if self.traces_calls else side, key - end)
        return row

    def _note_read(self, place: UnitField, value: Value) -> None:
        self.reads.setdefault(place, value)
        self._last_read.append(place)

    def _note(
        self,
        formula: f.Formula,
        which: int | str,
        gap: int,
        is_truth: bool = False,
        arguments: Sequence[Value] = (),
    ) -> None:
        calls = self._calls
        edge = id(formula), id(calls[-1]) if calls else 0, which
        self.features[edge, gap if -2 < gap < 2 else 2 if gap > 0 else -2] = None
        if edge not in self.gaps or abs(gap) < abs(self.gaps[edge].size):
            within = calls[0] if calls else formula
            self.gaps[edge] = Gap(formula, within, gap, is_truth, tuple(self._last_read), arguments)

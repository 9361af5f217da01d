"""Rolls rules many times, for when exact odds are out of reach.

The resolver would take minutes over a few thousand battles, so each procedure is turned into a
Python function. It draws the same dice in the same order, and leaves out only what a procedure
says. Nothing that an author wrote becomes code: names get a prefix, and values go in a table.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from operator import itemgetter
from random import Random
from typing import assert_never

from warcodex import limits
from warcodex.model import formula as f
from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import NUMBER, RowOf, UnitOf
from warcodex.model.values import Unit, Value
from warcodex.odds.hashable_values import units_within
from warcodex.resolver.builtins import BUILTINS
from warcodex.resolver.dice import DiceSource, drawn, modified
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, look_up
from warcodex.resolver.limit_checks import check_dice, check_turns, exact, joined

SEED = 1
SAMPLES = 10_000
# Sampling stops early once it has made this many calls, steps, turns of loops and rolls of a die.
WORK = 12_000_000

_OPERATORS = {"+", "-", "==", "!=", "<", "<=", ">", ">=", "in"}
# Every call and every loop is counted, so the counts are globals of the generated code.
_COUNT_TURNS = f"taken += {{}}\n if taken > {limits.TURNS}: check_turns(taken)"


def quick_dice(seed: int) -> DiceSource:
    random = Random(seed).random
    return lambda sides: int(random() * sides) + 1


class Sampler:
    """Runs procedures. It changes units in place."""

    def __init__(self, system: System, dice: DiceSource) -> None:
        self.system = system
        self.dice = dice
        self.work = 0
        self._rolled = 0
        self._scope: dict[str, Value] = {
            "taken": 0,
            "steps": 0,
            "check_turns": check_turns,
            "die": self._die,
            "roll": self._roll,
            "span": self._span,
            "exact": exact,
            "words": joined,
            "ranked": _ranked,
            "Refused": Refused,
            "Unit": Unit,
        }
        counting = _COUNT_TURNS.format("len(items)")
        self._define("turns", "items", ["global taken", counting, "return items"])

    def trials(self, inputs: Names, share: float = 1) -> Iterator[None]:
        """A turn for each trial that this share of the budget allows, with the units put back."""
        fresh = {unit: unit.fields for unit in units_within(inputs.values())}
        for _ in range(int(SAMPLES * share)):
            for unit, fields in fresh.items():
                unit.fields = dict(fields)
            yield
            if self.work > WORK * share:
                return

    def run(self, procedure: Procedure, inputs: Names) -> Value:
        """One action, to which the limits apply afresh."""
        function = self._scope[self._procedure(procedure)]
        return self._action(function, **{f"v_{name}": value for name, value in inputs.items()})

    def function(self, formula: f.Formula, variable: str) -> Callable[[Value], Value]:
        """A formula that reads one variable."""
        name = self._constant(None)
        self._define(name, f"v_{variable}", [f"return {self._code(formula)}"])
        return partial(self._action, self._scope[name])

    def _action(self, function: Callable[..., Value], *values: Value, **named: Value) -> Value:
        try:
            return function(*values, **named)
        finally:
            self.work += 1 + self._scope["taken"] + self._scope["steps"] + self._rolled
            self._scope["taken"] = self._scope["steps"] = self._rolled = 0

    def _define(self, name: str, parameters: str, body: Iterable[str]) -> None:
        try:
            exec("\n ".join([f"def {name}({parameters}):", *body]), self._scope)
        except (SyntaxError, MemoryError):
            # These are what Python's parser raises at about 200 brackets.
            raise RuleError("A formula nests too deeply to sample. Split it into steps.") from None

    def _constant(self, value: Value) -> str:
        name = f"c_{len(self._scope)}"
        self._scope[name] = value
        return name

    def _procedure(self, procedure: Procedure) -> str:
        name = f"p_{procedure.name}"
        if name not in self._scope:
            self._define(name, _parameters(procedure.inputs), self._body(procedure))
        return name

    def _kind(self, kind: str) -> str:
        name, fields = f"u_{kind}", self.system.kinds[kind].fields
        if name not in self._scope:
            values = ", ".join(f"{field!r}: v_{field}" for field in fields)
            body = [
                *self._defaults(fields.values()),
                f"return Unit({kind!r}, {kind!r}, {{{values}}})",
            ]
            self._define(name, _parameters(fields.values()), body)
        return name

    def _defaults(self, fields: Iterable[Field]) -> Iterator[str]:
        for field in fields:
            if field.default:
                yield f"if v_{field.name} is None: v_{field.name} = {self._code(field.default)}"

    def _body(self, procedure: Procedure) -> Iterator[str]:
        code = self._code
        yield f"global taken, steps; steps += {len(procedure.steps) + len(procedure.changes)}"
        yield _COUNT_TURNS.format(1)
        yield from self._defaults(procedure.inputs)
        for requirement in procedure.requires:
            yield f"if not {code(requirement.that)}: raise Refused({code(requirement.otherwise)})"
        for step in procedure.steps:
            yield f"v_{step.name} = {code(step.formula)}"
            if step.formula.type == NUMBER:
                yield f"if abs(v_{step.name}) > {limits.NUMBER}: exact(v_{step.name})"
        outputs = ", ".join(f"{step.name!r}: v_{step.name}" for step in procedure.outputs)
        yield f"result = {code(procedure.gives) if procedure.gives else f'{{{outputs}}}'}"
        if procedure.changes:
            yield "writes = []"
            for change in procedure.changes:
                writes = "".join(
                    f"({code(target.owner)}, {target.name!r}, {self._checked(formula)}), "
                    for target, formula in change.fields
                )
                yield self._repeated(f"writes.extend(({writes}))", change.loop, change.when)
            yield "for unit, name, value in writes: unit.fields[name] = value"
        for follow_up in procedure.follow_ups:
            yield self._repeated(code(follow_up.call), follow_up.loop, follow_up.when)
        yield "return result"

    def _repeated(self, call: str, loop: f.Loop | None, when: f.Formula | None) -> str:
        if loop:
            return f"[{call} {self._loop(loop, when)}]"
        return f"if {self._code(when)}: {call}" if when else call

    def _loop(self, loop: f.Loop, when: f.Formula | None = None) -> str:
        head = f"for v_{loop.variable} in turns({self._code(loop.source)})"
        return " if ".join([head, *map(self._code, filter(None, (loop.where, when)))])

    def _checked(self, formula: f.Formula) -> str:
        return f"exact({self._code(formula)})" if formula.type == NUMBER else self._code(formula)

    def _code(self, formula: f.Formula) -> str:
        code = self._code
        match formula:
            case f.Variable():
                return f"v_{formula.name}"
            case f.Constant():
                return self._constant(formula.value)
            case f.Apply(function=function, arguments=(left, right)) if function in _OPERATORS:
                return f"({code(left)} {function} {code(right)})"
            case f.Apply(function="not", arguments=(test,)):
                return f"(not {code(test)})"
            case f.Apply(function="list"):
                return f"({''.join(f'{code(item)}, ' for item in formula.arguments)})"
            case f.Apply(function="//" | "%", arguments=(left, f.Constant(value=by))) if by:
                return f"({code(left)} {formula.function} {int(by)})"
            case f.Apply(function="to"):
                return f"span({', '.join(map(code, formula.arguments))})"
            case f.Apply():
                function = self._constant(BUILTINS[formula.function])
                return f"{function}({', '.join(map(code, formula.arguments))})"
            case f.Get():
                fields = ".fields" if isinstance(formula.owner.type, UnitOf) else ""
                cells = ".cells" if isinstance(formula.owner.type, RowOf) else ""
                return f"{code(formula.owner)}{fields}{cells}[{formula.name!r}]"
            case f.If():
                then, otherwise = code(formula.then), code(formula.otherwise)
                return f"({then} if {code(formula.test)} else {otherwise})"
            case f.Logic():
                return f"({code(formula.left)} {formula.operator} {code(formula.right)})"
            case f.Words():
                parts = (
                    self._constant(p) if isinstance(p, str) else code(p) for p in formula.parts
                )
                return f"words({', '.join(parts)})"
            case f.Call():
                function = self._procedure(self.system.procedures[formula.procedure])
                return f"{function}({self._named(formula.arguments)})"
            case f.Dice(count=count, cards=cards) if count and cards:
                draw = self._constant(partial(drawn, roll=self._roll))
                return f"{draw}({code(count)}, {code(cards)})"
            case f.Dice(count=count) if formula.reroll or formula.explodes:
                roll = self._constant(partial(modified, formula, roll=self._roll))
                pool = f"{roll}({code(count) if count else 1}, {code(formula.sides)})"
                return pool if count else f"{pool}[0]"
            case f.Dice(count=None):
                return f"die({code(formula.sides)})"
            case f.Dice(count=count):
                assert count
                return f"roll({code(count)}, {code(formula.sides)})"
            case f.Each(by=None):
                return f"tuple([{code(formula.body)} {self._loop(formula.loop)}])"
            case f.Each(by=by):
                assert by
                return f"ranked([({code(formula.body)}, {code(by)}) {self._loop(formula.loop)}])"
            case f.Setting():
                return self._constant(self.system.options[formula.option].value)
            case f.Rows():
                return self._constant(self.system.charts[formula.chart].rows)
            case f.Lookup():
                row = self._constant(cache(partial(look_up, self.system.charts[formula.chart])))
                return f"{row}({code(formula.key)})"
            case f.NewRecord():
                members = (f"{name!r}: {code(value)}" for name, value in formula.arguments)
                return f"{{{', '.join(members)}}}"
            case f.NewUnit():
                return f"{self._kind(formula.kind)}({self._named(formula.arguments)})"
            case f.Odds():
                raise RuleError(f"`{formula.measure}` belongs on a sheet or a card.")
        assert_never(formula)

    def _named(self, arguments: f.Named) -> str:
        return ", ".join(f"v_{name}={self._code(value)}" for name, value in arguments)

    def _span(self, first: int, last: int) -> Value:
        numbers = BUILTINS["to"](first, last)
        self.work += len(numbers) // 4
        return numbers

    def _die(self, sides: int) -> int:
        self._rolled += 1
        check_dice(sides, self._rolled)
        return self.dice(sides)

    def _roll(self, count: int, sides: int) -> tuple[int, ...]:
        if count <= 0:
            return ()
        check_dice(sides, self._rolled + count)
        self._rolled += count
        return tuple(map(self.dice, (sides,) * count))


def _parameters(fields: Iterable[Field]) -> str:
    return ", ".join(f"v_{field.name}=None" for field in fields)


def _ranked(pairs: list[tuple[Value, int]]) -> tuple[Value, ...]:
    return tuple([item for item, _ in sorted(pairs, key=itemgetter(1), reverse=True)])

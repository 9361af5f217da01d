"""Runs a procedure as far as it can be run before anything is asked or rolled."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator, Mapping, MutableMapping
from typing import NamedTuple, TypeAlias

from warcodex import limits
from warcodex.model import formula as f
from warcodex.model.system import Chart, Procedure, Step, System
from warcodex.model.types import NUMBER, Secrecy
from warcodex.model.values import Row
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.functions import apply, as_items
from warcodex.targets.roll20.rewrite import rolled_only_if
from warcodex.targets.roll20.tabulation import tabulated
from warcodex.targets.roll20.terms import ONE, ZERO, NotExpressible, Place, Term
from warcodex.targets.roll20.values import (
    UNKNOWN,
    Batch,
    Entry,
    Items,
    Partial,
    SymbolicUnit,
    across,
    attempt,
    cases,
    either,
    known,
    lift,
    listing,
    select,
)

# The fields that have been set so far, or None once it is not known which have.
State: TypeAlias = Mapping[tuple[SymbolicUnit, str], Partial] | None
# Of calls and loops. A rule that takes more would not fit in a macro.
_MOST_TURNS = 5_000
_MOST_PARTS = 20


class Frame(NamedTuple):
    names: MutableMapping[str, Partial]
    state: State
    place: Place = ()
    # The steps being worked out, outermost first.
    steps: tuple[Step, ...] = ()

    def at(self, *place: Hashable) -> "Frame":
        return self._replace(place=(*self.place, *place))

    def naming(self, name: str, value: Partial) -> "Frame":
        return self._replace(names=ChainMap({name: value}, self.names))

    def within(self, step: Step) -> "Frame":
        return Frame(self.names, self.state, (*self.place, step.name), (*self.steps, step))

    @property
    def is_secret(self) -> bool:
        return any(step.secrecy > Secrecy.PUBLIC for step in self.steps)


class Evaluator:
    """`on_step` sees the value of each step, and gives the value that later steps are to read."""

    def __init__(
        self, system: System, on_step: Callable[[Frame, Partial], Partial] = lambda _, value: value
    ) -> None:
        self.system = system
        self.on_step = on_step
        self._turns = 0

    def value(self, formula: f.Formula, frame: Frame) -> Partial:
        match formula:
            case f.Variable():
                return known(frame.names[formula.name])
            case f.Constant():
                return lift(formula.value)
            case f.Apply():
                return apply(formula.function, [self.value(a, frame) for a in formula.arguments])
            case f.Get():
                owner = self.value(formula.owner, frame)
                return across(owner, lambda case: self.member(case, formula.name, frame.state))
            case f.If():
                if (test := self.value(formula.test, frame)).is_known:
                    return self.value(formula.then if test.low else formula.otherwise, frame)
                then, otherwise = (self.value(x, frame) for x in (formula.then, formula.otherwise))
                if isinstance(then, Term) and (then.rolls or otherwise.rolls):
                    then = rolled_only_if(test, then)
                    otherwise = rolled_only_if(ONE - test, otherwise)
                return either(test, then, otherwise)
            case f.Logic():
                left = self.value(formula.left, frame)
                if left is (ZERO if formula.operator == "and" else ONE):
                    return left
                right = self.value(formula.right, frame)
                return left * right if formula.operator == "and" else t.at_least(left + right, 1)
            case f.Call():
                return known(self.call(formula, frame)[0])
            case f.Dice(cards=None):
                return self._dice(formula, frame)
            case f.Each():
                source = self.value(formula.loop.source, frame)
                return across(source, lambda items: self._each(formula, as_items(items), frame))
            case f.Setting():
                return lift(self.system.options[formula.option].value)
            case f.Rows():
                return listing(self.system.charts[formula.chart].rows)
            case f.Lookup():
                chart = self.system.charts[formula.chart]
                return across(self.value(formula.key, frame), lambda key: _look_up(chart, key))
            case f.NewRecord():
                return self._named(formula.arguments, frame)
            case f.NewUnit():
                return self._new_unit(formula, frame)
            case f.Words():
                return self._words(formula.parts, frame)
        raise NotExpressible

    def member(self, owner: Partial, name: str, state: State) -> Partial:
        if isinstance(owner, Row):
            return lift(owner[name])
        if not isinstance(owner, SymbolicUnit):
            return known(owner[name])
        if state is None and self.system.kinds[owner.kind].fields[name].changes:
            raise NotExpressible
        return known(state[owner, name] if state and (owner, name) in state else owner.field(name))

    def enter(self, call: f.Call, frame: Frame) -> Frame:
        """The frame in which a called procedure starts."""
        self._count_turn()
        names = self._named(call.arguments, frame)
        inner = Frame(names, frame.state, (*frame.place, id(call)), frame.steps)
        for field in self.system.procedures[call.procedure].inputs:
            if field.name not in names:
                names[field.name] = attempt(self.value, field.default, inner)
        return inner

    def call(self, call: f.Call, frame: Frame) -> tuple[Partial, State]:
        procedure = self.system.procedures[call.procedure]
        start = self.enter(call, frame)
        result, state = self._run(procedure, start)
        if result is UNKNOWN and procedure.gives:

            def work_out(names: dict[str, Partial]) -> Partial:
                return Evaluator(self.system)._run(procedure, Frame(names, {}))[0]

            result = attempt(tabulated, self.system, procedure, dict(start.names), work_out)
        return result, state

    def _run(self, procedure: Procedure, start: Frame) -> tuple[Partial, State]:
        done = self.run_steps(procedure, start)
        if procedure.gives:
            result = attempt(self.value, procedure.gives, done)
        else:
            result = {step.name: done.names[step.name] for step in procedure.outputs}
        return result, self.finish(procedure, done)

    def run_steps(self, procedure: Procedure, frame: Frame) -> Frame:
        for step in procedure.steps:
            frame = self.run_step(step, frame)
        return frame

    def run_step(self, step: Step, frame: Frame) -> Frame:
        inner, formula, state = frame.within(step), step.formula, frame.state
        if isinstance(formula, f.Call) and self.system.procedures[formula.procedure].changes_state:
            called = attempt(self.call, formula, inner)
            value, state = (UNKNOWN, None) if called is UNKNOWN else called
        else:
            value = attempt(self.value, formula, inner)
        names = {**frame.names, step.name: attempt(self.on_step, inner, value)}
        return Frame(names, state, frame.place, frame.steps)

    def finish(self, procedure: Procedure, frame: Frame) -> State:
        """The state after the procedure's `set` and `then`."""
        if not procedure.changes_state or frame.state is None:
            return frame.state
        state = dict(frame.state)
        try:
            for change in procedure.changes:
                # If its test has no form, only the fields that it may set are lost.
                is_lost = (
                    not change.loop
                    and change.when
                    and attempt(self.value, change.when, frame) is UNKNOWN
                )
                for test, turn in self.turns(change.loop, None if is_lost else change.when, frame):
                    for target, formula in change.fields:
                        value = UNKNOWN if is_lost else attempt(self.value, formula, turn)
                        owner = self.value(target.owner, turn)
                        for unit in dict.fromkeys(cases(owner)):
                            is_it = across(owner, lambda case: t.number(case is unit))  # noqa: B023
                            self._write(state, (unit, target.name), test * is_it, value)
            for follow_up in procedure.follow_ups:
                # A loop's list is made once, but its tests read what each call leaves.
                for test, turn in self.turns(
                    follow_up.loop, follow_up.when, frame._replace(state=dict(state)), state
                ):
                    if (after := self.call(follow_up.call, turn)[1]) is None:
                        return None
                    for key, value in after.items():
                        self._write(state, key, test, value)
        except NotExpressible:
            return None
        return state

    def turns(
        self, loop: f.Loop | None, when: f.Formula | None, frame: Frame, latest: State = None
    ) -> Iterator[tuple[Term, Frame]]:
        """Each turn that a loop may take, and the test of whether it does."""
        items = as_items(self.value(loop.source, frame)) if loop else listing([UNKNOWN])
        for number, (test, item) in enumerate(items.entries()):
            turn = (frame.naming(loop.variable, item) if loop else frame).at(number)
            if latest is not None:
                turn = turn._replace(state=dict(latest))
            for condition in (loop and loop.where, when):
                if condition and test is not ZERO:
                    test *= self.value(condition, turn)
            if test is not ZERO:
                yield test, turn

    def _count_turn(self) -> None:
        self._turns += 1
        if self._turns > _MOST_TURNS:
            raise NotExpressible

    def _write(
        self,
        state: dict[tuple[SymbolicUnit, str], Partial],
        key: tuple[SymbolicUnit, str],
        test: Term,
        value: Partial,
    ) -> None:
        state[key] = attempt(either, test, value, attempt(self.member, *key, state))

    def _named(self, arguments: f.Named, frame: Frame) -> dict[str, Partial]:
        return {name: attempt(self.value, argument, frame) for name, argument in arguments}

    def _new_unit(self, new: f.NewUnit, frame: Frame) -> SymbolicUnit:
        fields = self._named(new.arguments, frame)
        for name, field in self.system.kinds[new.kind].fields.items():
            if name not in fields:
                fields[name] = attempt(self.value, field.default, Frame(dict(fields), frame.state))
        return SymbolicUnit(new.kind, fields.__getitem__)

    def _dice(self, dice: f.Dice, frame: Frame) -> Partial:
        sides = self.value(dice.sides, frame)
        each = _each_die(dice, sides)

        def die(turn: Hashable) -> Entry:
            roll = t.Roll((*frame.place, id(dice), turn), "", frame.is_secret, each, dice.is_fate)
            return Entry(ONE, t.dice(roll, ONE, sides))

        if not dice.count:
            return die(0).value
        return Items((Batch(t.maximum(self.value(dice.count, frame), ZERO), die),))

    def _each(self, each: f.Each, source: Items, frame: Frame) -> Items:
        def made(entry: Entry, *place: Hashable) -> Entry:
            self._count_turn()
            turn = frame.naming(each.loop.variable, entry.value).at(id(each), *place)
            is_there = entry.is_there
            if each.loop.where:
                is_there *= self.value(each.loop.where, turn)
            value = UNKNOWN if is_there is ZERO else attempt(self.value, each.body, turn)
            if each.by and is_there is not ZERO:
                value = (self.value(each.by, turn), value)
            return Entry(is_there, value)

        def mapped(number: int, part: Entry | Batch) -> Entry | Batch:
            if isinstance(part, Entry):
                return made(part, number, 0)
            return Batch(part.count, lambda turn: made(part.entry(turn), number, turn))

        parts = (mapped(number, part) for number, part in enumerate(source.parts))
        items = Items(tuple(p for p in parts if isinstance(p, Batch) or p.is_there is not ZERO))
        if not each.by:
            return items
        keyed = list(items.entries())
        if not all(entry.value[0].is_known for entry in keyed):
            raise NotExpressible
        keyed.sort(key=lambda entry: -entry.value[0].low)
        return Items(tuple(Entry(is_there, value) for is_there, (_, value) in keyed))

    def _words(self, parts: tuple[str | f.Formula, ...], frame: Frame, start: str = "") -> Partial:
        if len(start) > limits.TEXT_LENGTH or len(parts) > _MOST_PARTS:
            raise NotExpressible
        if not parts:
            return start
        part = parts[0]

        def rest(value: Partial) -> Partial:
            if isinstance(value, SymbolicUnit):
                value = value.field("name")
            if isinstance(value, Term) and value.is_known:
                is_number = not isinstance(part, str) and part.type == NUMBER
                value = str(value.low) if is_number else "yes" if value.low else "no"
            if not isinstance(value, str | Row):
                raise NotExpressible
            text = value.label if isinstance(value, Row) else value
            return self._words(parts[1:], frame, start + text)

        return across(part if isinstance(part, str) else self.value(part, frame), rest)


def _each_die(dice: f.Dice, sides: Term) -> str:
    """Roll20's `!` would add dice to the pool, its `r` repeats, and its `<` means at most."""
    # It does not say whether it re-rolls before it explodes, and its d1 would explode for ever.
    if dice.explodes and (dice.reroll or sides.low < 2):
        raise NotExpressible
    if not dice.reroll:
        return "!!" * dice.explodes
    comparison, face = dice.reroll
    return f"ro{comparison}{face + {'<': -1, '>': 1}.get(comparison, 0)}"


def _look_up(chart: Chart, key: Partial) -> Partial:
    if not isinstance(key, Term):
        return known(next((row for row in chart.rows if row.key == key), UNKNOWN))
    if not chart.rows:
        raise NotExpressible
    steps = [
        (min(key.low, row.high or 0) if row.low is None else row.low, row) for row in chart.rows
    ]
    return select(key, sorted(steps, key=lambda step: step[0]))

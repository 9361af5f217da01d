"""Works out formulas and runs procedures, by walking the model."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from warcodex.model import formula as f
from warcodex.model.system import Chart, Procedure, System
from warcodex.model.types import Secrecy, is_showable
from warcodex.model.values import Row, Unit, Value, in_words, trimmed
from warcodex.resolver.breakdown import Line, Note, Offered, Roll
from warcodex.resolver.builtins import BUILTINS
from warcodex.resolver.dice import FATE_SIDES, DiceSource, drawn, modified, no_dice
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.limit_checks import check_dice, check_turns, exact, joined

Names: TypeAlias = Mapping[str, Value]

# A hole that ends a sentence may bring a full stop of its own.
_TWO_STOPS = re.compile(r"([^.])\.\.( |\Z)")


class ProcedureResult(NamedTuple):
    """A procedure that has run. `names` holds its inputs and its steps."""

    names: Names
    result: Value
    says: str
    whispers: str


class Interpreter:
    """Runs one action. It changes units in place, so `resolver.actions` hands it copies.

    Its public methods are the places where a subclass can watch it, or stand in for a part of it.
    """

    def __init__(self, system: System, dice: DiceSource = no_dice) -> None:
        self.system = system
        self.dice = dice
        self.breakdown: list[Line] = []
        self.offers: list[Offered] = []
        self._line: Line | None = None
        self._secrecy = Secrecy.PUBLIC
        self._dice_rolled = 0
        self.turns_taken = 0

    def value(self, formula: f.Formula, names: Names) -> Value:
        if type(formula) is f.Variable:
            return names[formula.name]
        return _MEANINGS[type(formula)](self, formula, names)

    def holds(self, test: f.Formula, names: Names) -> bool:
        holds: bool = self.value(test, names)
        return holds

    def apply(self, formula: f.Apply, arguments: list[Value]) -> Value:
        return BUILTINS[formula.function](*arguments)

    def row(self, lookup: f.Lookup, key: int | str) -> Row:
        return look_up(self.system.charts[lookup.chart], key)

    def option(self, name: str) -> Value:
        return self.system.options[name].value

    def read(self, owner: Value, name: str) -> Value:
        return owner[name]

    def write(self, unit: Unit, name: str, value: Value) -> None:
        unit.fields[name] = value

    def call(self, call: f.Call, arguments: Names) -> Value:
        return self.run(self.system.procedures[call.procedure], arguments, is_shown=False).result

    def words(self, words: f.Words, names: Names) -> str:
        return joined(*[it if isinstance(it, str) else self.value(it, names) for it in words.parts])

    def odds(self, odds: f.Odds, names: Names) -> str:
        raise RuleError(f"`{odds.measure}` belongs on a sheet or a card.")

    def each(self, each: f.Each, names: Names) -> Value:
        turns = self.turns(each.loop, None, names)
        if not each.by:
            return tuple([self.value(each.body, turn) for turn in turns])
        ranked = [(self.value(each.body, turn), self.value(each.by, turn)) for turn in turns]
        return tuple(result for result, _ in sorted(ranked, key=lambda pair: -pair[1]))

    def turns(self, loop: f.Loop | None, when: f.Formula | None, names: Names) -> Iterator[Names]:
        """The names for each turn of a loop on which `when` holds. No loop is one turn."""
        if not loop:
            if not when or self.holds(when, names):
                yield names
            return
        for item in self.items(loop, names):
            self.count_turn()
            turn = {**names, loop.variable: item}
            if loop.where and not self.holds(loop.where, turn):
                continue
            if not when or self.holds(when, turn):
                yield turn

    def items(self, loop: f.Loop, names: Names) -> Value:
        return self.value(loop.source, names)

    def count_turn(self) -> None:
        self.turns_taken += 1
        check_turns(self.turns_taken)

    def new_unit(self, kind: str, given: Names) -> Unit:
        fields: dict[str, Value] = {}
        for name, field in self.system.kinds[kind].fields.items():
            if name in given:
                fields[name] = given[name]
            else:
                assert field.default
                fields[name] = self.value(field.default, fields)
        return Unit(kind, kind, fields)

    def run(self, procedure: Procedure, arguments: Names, is_shown: bool = True) -> ProcedureResult:
        """Only the procedure that a person runs is shown. Its calls add dice and notes to it."""
        self.count_turn()
        names = dict(arguments)
        for field in procedure.inputs:
            if field.name not in names:
                assert field.default
                names[field.name] = self.value(field.default, names)
        for requirement in procedure.requires:
            if not self.holds(requirement.that, names):
                raise Refused(self.value(requirement.otherwise, names))

        caller = self._line, self._secrecy
        for step in procedure.steps:
            line = Line(step.name, step.label, step.secrecy) if is_shown else None
            self._begin(line, step.secrecy)
            value = names[step.name] = _checked(self.value(step.formula, names))
            self._line, self._secrecy = caller
            if line and not step.quiet and is_showable(step.formula.type):
                line.value = in_words(value)

        if procedure.gives:
            self._begin(Line() if is_shown else None, Secrecy.PUBLIC)
            result = self.value(procedure.gives, names)
            self._line, self._secrecy = caller
        else:
            result = {step.name: names[step.name] for step in procedure.outputs}
        says = self._tell(procedure.says, names, Secrecy.PUBLIC) if procedure.says else ""
        whispers = self._tell(procedure.whispers, names, Secrecy.GM) if procedure.whispers else ""
        for offer in procedure.offers:
            for turn in self.turns(offer.loop, offer.when, names):
                parts = (offer.unit, offer.damage, offer.type)
                self.offers.append(Offered(*(self.value(part, turn) for part in parts)))

        if procedure.changes:
            self._change_state(procedure, names)
        for follow_up in procedure.follow_ups:
            self._begin(Line(secrecy=follow_up.secrecy) if is_shown else None, follow_up.secrecy)
            for turn in self.turns(follow_up.loop, follow_up.when, names):
                self.value(follow_up.call, turn)
            self._line, self._secrecy = caller
        return ProcedureResult(names, result, says, whispers)

    def _begin(self, line: Line | None, secrecy: Secrecy) -> None:
        """A secret step hides its dice and notes, even if it has no line of its own."""
        if line:
            self._line = line
            self.breakdown.append(line)
        if secrecy > self._secrecy:
            self._secrecy = secrecy

    def _tell(self, words: f.Words, names: Names, secrecy: Secrecy) -> str:
        text = _TWO_STOPS.sub(r"\1.\2", trimmed(self.value(words, names)))
        if text and self._line:
            self._line.notes.append(Note(text, max(secrecy, self._secrecy)))
        return text

    def _change_state(self, procedure: Procedure, names: Names) -> None:
        # Everything is worked out before anything is written, so all of it reads the old state.
        writes = [
            (self.value(target.owner, turn), target.name, self.value(formula, turn))
            for change in procedure.changes
            for turn in self.turns(change.loop, change.when, names)
            for target, formula in change.fields
        ]
        for unit, name, value in writes:
            self.write(unit, name, _checked(value))

    def _constant(self, constant: f.Constant, names: Names) -> Value:
        return constant.value

    def _setting(self, setting: f.Setting, names: Names) -> Value:
        return self.option(setting.option)

    def _rows(self, rows: f.Rows, names: Names) -> Value:
        return self.system.charts[rows.chart].rows

    def _lookup(self, lookup: f.Lookup, names: Names) -> Value:
        return self.row(lookup, self.value(lookup.key, names))

    def _get(self, get: f.Get, names: Names) -> Value:
        return self.read(self.value(get.owner, names), get.name)

    def _if(self, choice: f.If, names: Names) -> Value:
        branch = choice.then if self.holds(choice.test, names) else choice.otherwise
        return self.value(branch, names)

    def _logic(self, logic: f.Logic, names: Names) -> Value:
        if logic.operator == "and":
            return self.holds(logic.left, names) and self.holds(logic.right, names)
        return self.holds(logic.left, names) or self.holds(logic.right, names)

    def _apply(self, apply: f.Apply, names: Names) -> Value:
        arguments = []
        for argument in apply.arguments:
            arguments.append(self.value(argument, names))
        return self.apply(apply, arguments)

    def _dice(self, dice: f.Dice, names: Names) -> Value:
        count = self.value(dice.count, names) if dice.count else 1
        if dice.cards:
            return drawn(count, self.value(dice.cards, names), partial(self._roll, is_draw=True))
        sides = FATE_SIDES if dice.is_fate else self.value(dice.sides, names)
        pool = modified(dice, count, sides, self._roll)
        return pool if dice.count else pool[0]

    def _each(self, each: f.Each, names: Names) -> Value:
        return self.each(each, names)

    def _call(self, call: f.Call, names: Names) -> Value:
        return self.call(call, self._arguments(call, names))

    def _new_unit(self, new: f.NewUnit, names: Names) -> Value:
        return self.new_unit(new.kind, self._arguments(new, names))

    def _arguments(self, of: f.Call | f.NewUnit | f.NewRecord, names: Names) -> dict[str, Value]:
        arguments = {}
        for name, argument in of.arguments:
            arguments[name] = self.value(argument, names)
        return arguments

    def _odds(self, odds: f.Odds, names: Names) -> Value:
        return self.odds(odds, names)

    def _words(self, words: f.Words, names: Names) -> str:
        return self.words(words, names)

    def _roll(self, count: int, sides: int, is_draw: bool = False) -> tuple[int, ...]:
        if count <= 0:
            return ()
        self._dice_rolled += count
        check_dice(sides, self._dice_rolled)
        faces = tuple(self.dice(sides) for _ in range(count))
        if self._line:
            self._line.rolls.append(Roll(sides, faces, self._secrecy, sides is FATE_SIDES, is_draw))
        return faces


_MEANINGS: dict[type[f.Node], Callable[[Interpreter, Any, Names], Value]] = {
    f.Constant: Interpreter._constant,
    f.Setting: Interpreter._setting,
    f.Rows: Interpreter._rows,
    f.Lookup: Interpreter._lookup,
    f.Get: Interpreter._get,
    f.If: Interpreter._if,
    f.Logic: Interpreter._logic,
    f.Apply: Interpreter._apply,
    f.Dice: Interpreter._dice,
    f.Each: Interpreter._each,
    f.Call: Interpreter._call,
    f.NewUnit: Interpreter._new_unit,
    f.NewRecord: Interpreter._arguments,
    f.Words: Interpreter._words,
    f.Odds: Interpreter._odds,
}


def _checked(value: Value) -> Value:
    return exact(value) if type(value) is int else value


def look_up(chart: Chart, key: int | str) -> Row:
    for row in chart.rows:
        if row.covers(key) if isinstance(key, int) else row.key == key:
            return row
    raise RuleError(f"{chart.title} has no row for {key}.")


def evaluate(system: System, formula: f.Formula, names: Names) -> Value:
    """The value of a formula that rolls no dice."""
    if isinstance(formula, f.Constant):
        return formula.value
    return Interpreter(system).value(formula, names)

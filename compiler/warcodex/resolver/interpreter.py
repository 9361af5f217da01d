"""Works out formulas and runs procedures, by walking the model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from warcodex import limits
from warcodex.model import formula as f
from warcodex.model.system import Chart, Procedure, System
from warcodex.model.types import NUMBER, Secrecy, is_showable
from warcodex.model.values import Row, Unit, Value, in_words
from warcodex.resolver.builtins import BUILTINS, exact
from warcodex.resolver.dice import DiceSource, no_dice
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.working import Line, Note, Offered, Roll

Names: TypeAlias = Mapping[str, Value]


@dataclass(frozen=True)
class Finished:
    """A procedure that has run. `names` holds its inputs and its steps."""

    names: Names
    result: Value
    says: str
    whispers: str


class Interpreter:
    """Runs one action. It changes units in place, so `resolver.actions` hands it copies."""

    def __init__(self, system: System, dice: DiceSource = no_dice) -> None:
        self.system = system
        self.dice = dice
        self.working: list[Line] = []
        self.offers: list[Offered] = []
        self._line: Line | None = None
        self._secrecy = Secrecy.PUBLIC
        self._dice_rolled = 0
        self._turns = 0

    def value(self, formula: f.Formula, names: Names) -> Value:
        match formula:
            case f.Variable():
                return names[formula.name]
            case f.Constant():
                return formula.value
            case f.Apply():
                arguments = [self.value(argument, names) for argument in formula.arguments]
                return BUILTINS[formula.function](*arguments)
            case f.Get():
                return self.value(formula.owner, names)[formula.name]
            case f.If():
                branch = formula.then if self.value(formula.test, names) else formula.otherwise
                return self.value(branch, names)
            case f.Logic(operator="and"):
                return self.value(formula.left, names) and self.value(formula.right, names)
            case f.Logic():
                return self.value(formula.left, names) or self.value(formula.right, names)
            case f.Words():
                return self._words(formula, names)
            case f.Call():
                return self.call(formula, self._named(formula.arguments, names))
            case f.Dice(count=None):
                return self._roll(1, self.value(formula.sides, names))[0]
            case f.Dice(count=count):
                assert count
                return self._roll(self.value(count, names), self.value(formula.sides, names))
            case f.Each():
                return self._each(formula, names)
            case f.Setting():
                return self.system.options[formula.option].value
            case f.Rows():
                return self.system.charts[formula.chart].rows
            case f.Lookup():
                return look_up(self.system.charts[formula.chart], self.value(formula.key, names))
            case f.NewRecord():
                return self._named(formula.arguments, names)
            case f.NewUnit():
                fields = self._named(formula.arguments, names)
                return self.new_unit(formula.kind, fields)
            case f.Odds():
                return self.odds(formula, names)
        assert_never(formula)

    def odds(self, odds: f.Odds, names: Names) -> str:
        raise RuleError(f"`{odds.measure}` belongs on a sheet or a card.")

    def turns(
        self, loop: f.Loop | None, when: f.Formula | None, names: Names
    ) -> Iterator[dict[str, Value]]:
        """The names for each turn of a loop on which `when` holds. No loop is one turn."""
        for item in self.value(loop.source, names) if loop else [None]:
            turn = dict(names)
            if loop:
                self._count_turn()
                turn[loop.variable] = item
            tests = (loop.where if loop else None, when)
            if all(self.value(test, turn) for test in tests if test):
                yield turn

    def new_unit(self, kind: str, given: Names) -> Unit:
        fields: dict[str, Value] = {}
        for name, field in self.system.kinds[kind].fields.items():
            if name in given:
                fields[name] = given[name]
            else:
                assert field.default
                fields[name] = self.value(field.default, fields)
        return Unit(kind, kind, fields)

    def run(self, procedure: Procedure, arguments: Names, is_shown: bool = True) -> Finished:
        """Only the procedure that a person runs is shown. Its calls add dice and notes to it."""
        self._count_turn()
        names = dict(arguments)
        for field in procedure.inputs:
            if field.name not in names:
                assert field.default
                names[field.name] = self.value(field.default, names)
        for requirement in procedure.requires:
            if not self.value(requirement.that, names):
                raise Refused(self.value(requirement.otherwise, names))

        for step in procedure.steps:
            with self._on_line(Line(step.name, step.label, step.secrecy), is_shown) as line:
                value = names[step.name] = self.value(step.formula, names)
                if step.formula.type == NUMBER:
                    exact(value)
                if not step.quiet and is_showable(step.formula.type):
                    line.value = in_words(value)

        if procedure.gives:
            with self._on_line(Line(), is_shown):
                result = self.value(procedure.gives, names)
        else:
            result = {step.name: names[step.name] for step in procedure.outputs}
        says = self.value(procedure.says, names).strip() if procedure.says else ""
        whispers = self.value(procedure.whispers, names).strip() if procedure.whispers else ""
        self._note(says, Secrecy.PUBLIC)
        self._note(whispers, Secrecy.GM)
        for offer in procedure.offers:
            for turn in self.turns(offer.loop, offer.when, names):
                parts = (offer.unit, offer.damage, offer.type)
                self.offers.append(Offered(*(self.value(part, turn) for part in parts)))

        self._change_state(procedure, names)
        for sequel in procedure.sequels:
            with self._on_line(Line(secrecy=sequel.secrecy), is_shown):
                for turn in self.turns(sequel.loop, sequel.when, names):
                    self.value(sequel.call, turn)
        return Finished(names, result, says, whispers)

    def _change_state(self, procedure: Procedure, names: Names) -> None:
        # Everything is worked out before anything is written, so all of it reads the old state.
        writes = [
            (self.value(target.owner, turn), target.name, self.value(formula, turn))
            for change in procedure.changes
            for turn in self.turns(change.loop, change.when, names)
            for target, formula in change.fields
        ]
        for unit, name, value in writes:
            unit.fields[name] = exact(value) if type(value) is int else value

    def call(self, call: f.Call, arguments: Names) -> Value:
        return self.run(self.system.procedures[call.procedure], arguments, is_shown=False).result

    def _named(self, arguments: f.Named, names: Names) -> dict[str, Value]:
        return {name: self.value(argument, names) for name, argument in arguments}

    def _each(self, each: f.Each, names: Names) -> Value:
        results = [
            (self.value(each.body, turn), self.value(each.by, turn) if each.by else 0)
            for turn in self.turns(each.loop, None, names)
        ]
        return tuple(result for result, _ in sorted(results, key=lambda pair: -pair[1]))

    def _words(self, words: f.Words, names: Names) -> str:
        text = "".join(
            part if isinstance(part, str) else in_words(self.value(part, names))
            for part in words.parts
        )
        if len(text) > limits.TEXT_LENGTH:
            raise RuleError(f"A text passed the limit of {limits.TEXT_LENGTH:,} characters.")
        return text

    def _roll(self, count: int, sides: int) -> tuple[int, ...]:
        if count <= 0:
            return ()
        if not 1 <= sides <= limits.DIE_SIDES:
            raise RuleError(f"A die has 1 to {limits.DIE_SIDES:,} sides, not {sides}.")
        self._dice_rolled += count
        if self._dice_rolled > limits.DICE:
            raise RuleError(f"An action passed the limit of {limits.DICE:,} dice.")
        faces = tuple(self.dice(sides) for _ in range(count))
        if self._line:
            self._line.rolls.append(Roll(sides, faces, self._secrecy))
        return faces

    def _note(self, text: str, secrecy: Secrecy) -> None:
        if text and self._line:
            self._line.notes.append(Note(text, max(secrecy, self._secrecy)))

    @contextmanager
    def _on_line(self, line: Line, is_shown: bool) -> Iterator[Line]:
        """A secret step hides its dice and notes, even if its own line is not shown."""
        outer_line, outer_secrecy = self._line, self._secrecy
        if is_shown:
            self._line = line
            self.working.append(line)
        self._secrecy = max(outer_secrecy, line.secrecy)
        yield line
        self._line, self._secrecy = outer_line, outer_secrecy

    def _count_turn(self) -> None:
        self._turns += 1
        if self._turns > limits.TURNS:
            raise RuleError(f"An action passed the limit of {limits.TURNS:,} calls and turns.")


def look_up(chart: Chart, key: int | str) -> Row:
    for row in chart.rows:
        if row.covers(key) if isinstance(key, int) else row.key == key:
            return row
    raise RuleError(f"{chart.title} has no row for {key}.")


def evaluate(system: System, formula: f.Formula, names: Names) -> Value:
    """The value of a formula that rolls no dice."""
    return Interpreter(system).value(formula, names)

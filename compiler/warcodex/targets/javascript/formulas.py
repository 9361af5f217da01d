"""Formulas as JavaScript expressions. Only those that roll dice wait for anything."""

from enum import IntEnum
from typing import NamedTuple, assert_never

from warcodex.model import formula as f
from warcodex.model.system import System
from warcodex.model.types import RowOf
from warcodex.targets.javascript import syntax as js


class Precedence(IntEnum):
    """How tightly an expression binds."""

    CHOICE = 0
    OR = 1
    AND = 2
    EQUALITY = 3
    ORDER = 4
    SUM = 5
    PRODUCT = 6
    PREFIX = 7
    ATOM = 8


class Code(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM


_INFIX = {
    "or": ("||", Precedence.OR),
    "and": ("&&", Precedence.AND),
    "==": ("===", Precedence.EQUALITY),
    "!=": ("!==", Precedence.EQUALITY),
    **{operator: (operator, Precedence.ORDER) for operator in ("<", "<=", ">", ">=")},
    **{operator: (operator, Precedence.SUM) for operator in "+-"},
    "*": ("*", Precedence.PRODUCT),
}
_PREFIX = {"not": "!", "negate": "-"}
_RENAMED = {"//": "divideDown", "%": "remainder", "to": "range", "in": "isAmong"}


class FormulaEmitter:
    """Notes what its code needs, so that a script can declare that and no more."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.builtins: set[str] = set()
        self.parts: set[str] = set()
        # The names of the procedures called, in the order met.
        self.called: list[str] = []

    def expression(self, formula: f.Formula, least: Precedence = Precedence.CHOICE) -> str:
        text, precedence = self._code(formula)
        return text if precedence >= least else f"({text})"

    def function(self, parameters: str, formula: f.Formula) -> str:
        return js.arrow(parameters, self.expression(formula), self.system.rolls_dice(formula))

    def need(self, procedure: str) -> str:
        if procedure not in self.called:
            self.called.append(procedure)
        return f"rules.{procedure}"

    def _code(self, formula: f.Formula) -> Code:
        match formula:
            case f.Constant(type=RowOf(chart)):
                return Code(f"{self._part('charts')}.{chart}.row({js.literal(formula.value.key)})")
            case f.Constant():
                text = js.literal(formula.value)
                return Code(text, Precedence.PREFIX if text.startswith("-") else Precedence.ATOM)
            case f.Variable():
                return Code(js.variable(formula.name))
            case f.Setting():
                return Code(f"{self._part('options')}.{formula.option}")
            case f.Rows():
                return Code(f"{self._part('charts')}.{formula.chart}.rows")
            case f.Lookup():
                look_up = f"{self._part('charts')}.{formula.chart}.row"
                return Code(js.call(look_up, self._faces(formula.key, formula)))
            case f.Get():
                return Code(f"{self.expression(formula.owner, Precedence.ATOM)}.{formula.name}")
            case f.If():
                test, then = (
                    self.expression(it, Precedence.OR) for it in (formula.test, formula.then)
                )
                return Code(
                    js.choice(test, then, self.expression(formula.otherwise)), Precedence.CHOICE
                )
            case f.Logic():
                return self._infix(formula.operator, formula.left, formula.right)
            case f.Apply():
                return self._apply(formula.function, formula.arguments)
            case f.Dice():
                return self._dice(formula)
            case f.Each():
                return self._each(formula)
            case f.Call():
                text = js.call("run.call", self.need(formula.procedure), self._named(formula))
                is_slow = self.system.procedures[formula.procedure].rolls_dice
                return _awaited(text) if is_slow else Code(text)
            case f.NewUnit():
                kind = f"{self._part('kinds')}.{formula.kind}"
                return Code(js.call("run.make", kind, self._named(formula)))
            case f.NewRecord():
                return Code(self._named(formula))
            case f.Words():
                return Code(self._words(formula))
            case f.Odds():
                raise AssertionError("Only handouts hold odds, and they are filled in beforehand.")
        assert_never(formula)

    def _infix(self, operator: str, left: f.Formula, right: f.Formula) -> Code:
        symbol, precedence = _INFIX[operator]
        sides = (
            self.expression(left, precedence),
            self.expression(right, Precedence(precedence + 1)),
        )
        return Code(f" {symbol} ".join(sides), precedence)

    def _apply(self, function: str, arguments: tuple[f.Formula, ...]) -> Code:
        if function == "*":
            return Code(js.call(self._builtin("exact"), self._infix(function, *arguments).text))
        if function in _INFIX:
            return self._infix(function, *arguments)
        if function in _PREFIX:
            least = Precedence.PREFIX if function == "not" else Precedence.ATOM
            return Code(_PREFIX[function] + self.expression(arguments[0], least), Precedence.PREFIX)
        if function == "length":
            return Code(f"{self.expression(arguments[0], Precedence.ATOM)}.length")
        if function == "pool":
            return self._code(arguments[0])
        values = [self.expression(argument) for argument in arguments]
        if function == "list":
            return Code(js.array(values))
        if function in ("abs", "min", "max"):
            return Code(js.call(f"Math.{function}", *values))
        first, *rest = _RENAMED.get(function, function).split("_")
        return Code(js.call(self._builtin(first + "".join(map(str.title, rest))), *values))

    def _dice(self, dice: f.Dice, *die: str) -> Code:
        if dice.count and dice.cards:
            return _awaited(js.call("run.draw", *map(self.expression, (dice.count, dice.cards))))
        numbers = [self.expression(number) for number in (dice.count, dice.sides) if number]
        how = {"custom": die[0]} if die else {}
        if dice.reroll:
            how["reroll"] = js.literal([dice.reroll.faces.start, dice.reroll.faces.stop - 1])
        how |= {
            key: "true" for key, it in (("explodes", dice.explodes), ("isFate", dice.is_fate)) if it
        }
        arguments = [*numbers, js.record(how)] if how else numbers
        return _awaited(js.call("run.dice" if dice.count else "run.die", *arguments))

    def _faces(self, source: f.Formula, use: f.Formula) -> str:
        """A custom die is named as it is rolled, so that a host can ask for its symbols."""
        match source, use:
            case f.Dice() as dice, f.Lookup(chart=name) if self.system.charts[name].kind == "die":
                if dice is use.key or isinstance(use.key, f.Variable):
                    return self._dice(dice, f"{self._part('charts')}.{name}").text
        return self.expression(source)

    def _each(self, each: f.Each) -> Code:
        item = js.variable(each.loop.variable)
        arguments = [self._faces(each.loop.source, each.body), self.function(item, each.body)]
        clauses = {"where": each.loop.where, "by": each.by}
        if used := {name: self.function(item, it) for name, it in clauses.items() if it}:
            arguments.append(js.record(used))
        if self.system.rolls_dice((each.body, *clauses.values())):
            return _awaited(js.call("run.eachInTurn", *arguments))
        return Code(js.call("run.each", *arguments))

    def _words(self, words: f.Words) -> str:
        if all(isinstance(part, str) for part in words.parts):
            return js.literal("".join(map(str, words.parts)))
        parts = (
            js.template_text(part) if isinstance(part, str) else f"${{{self.expression(part)}}}"
            for part in words.parts
        )
        return f"{self._builtin('words')}`{''.join(parts)}`"

    def _named(self, formula: f.Call | f.NewUnit | f.NewRecord) -> str:
        named = {name: self.expression(value) for name, value in formula.arguments}
        inputs = self.system.procedures[formula.procedure].inputs if type(formula) is f.Call else ()
        # Every object has one, so an input of that name would never be left to its default.
        if any(field.name == "constructor" for field in inputs):
            named.setdefault("constructor", "undefined")
        return js.record(named)

    def _builtin(self, name: str) -> str:
        self.builtins.add(name)
        return name

    def _part(self, name: str) -> str:
        self.parts.add(name)
        return name


def _awaited(text: str) -> Code:
    return Code(f"await {text}", Precedence.PREFIX)

"""Runs a system's worked examples through the resolver."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from warcodex.diagnostics import Faults, SourceError, WarcodexError, fault
from warcodex.model import types as t
from warcodex.model.example import Example, Expectation, Move
from warcodex.model.system import System
from warcodex.model.values import Unit, Value, in_words
from warcodex.odds import chance_at_end
from warcodex.project.entries import EntryReader
from warcodex.project.library import Library
from warcodex.resolver import battles
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import DiceSource, Scripted, every_roll
from warcodex.resolver.errors import Refused
from warcodex.resolver.interpreter import Names, evaluate
from warcodex.source.nodes import Node
from warcodex.source.scalars import read_words

_MOST_ROLLS = 50_000


def run_examples(library: Library, system: System, examples: Iterable[Example]) -> None:
    """Examples show the rules as published, so no house rule applies to them."""
    faults = Faults()
    for example in examples:
        with faults.noting():
            _Run(library.reader(library.house_ruled(system, example.options)), example).play()
    faults.stop_if_any()


class _Run:
    def __init__(self, reader: EntryReader, example: Example) -> None:
        self.reader = reader
        self.system = reader.system
        self.example = example
        self.units: dict[str, Unit] = {}

    def play(self) -> None:
        for move in self.example.moves:
            try:
                self.move(move)
            except SourceError:
                raise
            except WarcodexError as error:
                raise self.fault(str(error), move) from None

    def move(self, move: Move) -> None:
        if move.name in self.system.battles:
            entered = self.reader.entered(
                self.system.kinds[move.name].fields.values(), move.entries
            )
        else:
            inputs = self.system.procedures[move.name].inputs
            entered = self.reader.entered(inputs, move.entries, self.units)
        if move.chances:
            self.check_chances(move, entered)
            if not move.expectations:
                return

        dice = Scripted(move.dice)
        try:
            names = self.run(move, entered, dice)
        except Refused:
            if move.is_refused:
                return
            raise
        if move.is_refused:
            raise self.fault("It should be refused, but it is allowed.", move)
        dice.finish()
        self.units |= {name: value for name, value in names.items() if isinstance(value, Unit)}
        faults = Faults()
        for expectation in move.expectations:
            with faults.noting():
                self.check(expectation, evaluate(self.system, expectation.formula, names))
        faults.stop_if_any()

    def run(self, move: Move, entered: Names, dice: DiceSource) -> Names:
        """Everything that the move's expectations can read."""
        system, battle = self.system, entered.get("battle")
        if move.name in system.battles:
            names: Names = {"battle": battles.start(system, move.name, entered)}
        else:
            procedure = system.procedures[move.name]
            if battle and not procedure.is_helper:
                outcome = battles.act(system, battle, move.name, entered, dice)
            else:
                outcome = resolve(system, procedure, entered, dice)
            names = {**outcome.names, **outcome.outputs}
        if isinstance(battle := names.get("battle"), Unit) and battle.kind in system.battles:
            return {
                "over": battles.is_over(system, battle),
                **battles.results(system, battle),
                **names,
            }
        return names

    def check(self, expectation: Expectation, found: Value) -> None:
        type_ = expectation.formula.type
        if isinstance(t.item_type(type_), t.UnitOf):
            is_right = in_words(found) == read_words(expectation.wanted)
        else:
            wanted = self.reader.value(type_, expectation.wanted)
            is_pool = isinstance(type_, t.ListOf) and type_.is_pool
            is_right = Counter(found) == Counter(wanted) if is_pool else found == wanted
        if not is_right:
            shown = str(found).lower() if isinstance(found, bool) else in_words(found)
            raise self.fault(f"`{expectation.text}` is {shown}.", expectation.wanted)

    def check_chances(self, move: Move, entered: Names) -> None:
        for test, chance in zip(move.chances, self.chances(move, entered), strict=True):
            if not _is_chance(test.wanted, chance):
                message = f"The chance of `{test.text}` is {chance} ({float(chance):.2%})."
                raise self.fault(message, test.wanted)

    def chances(self, move: Move, entered: Names) -> list[Fraction]:
        system, tests = self.system, [test.formula for test in move.chances]
        if move.name in system.battles:
            battle = battles.start(system, move.name, entered)
            return [chance_at_end(system, battle, test) for test in tests]
        rolls = every_roll(lambda dice: self.run(move, entered, dice))
        outcomes = list(islice(rolls, _MOST_ROLLS))
        if next(rolls, None):
            raise self.fault(f"Its dice can fall in more than {_MOST_ROLLS:,} ways.", move)
        return [
            sum((odds for names, odds in outcomes if evaluate(system, test, names)), Fraction())
            for test in tests
        ]

    def fault(self, message: str, where: Move | Node) -> SourceError:
        return fault("example", f"The example “{self.example.name}” fails. {message}", where.span)


def _is_chance(node: Node, chance: Fraction) -> bool:
    """A fraction must be exact, and a percentage right to the digits that it gives."""
    text = read_words(node)
    if percent := re.fullmatch(r"(\d{1,3}(?:\.(\d{1,9}))?)%", text):
        return round(chance * 100, len(percent[2] or "")) == Fraction(percent[1])
    if re.fullmatch(r"\d{1,99}(/[1-9]\d{0,99})?", text):
        return chance == Fraction(text)
    raise fault("wrong-type", "A chance is written like `51/100` or `98.4%`.", node.span)

"""The odds that a page prints, from trying every roll. That owes nothing to the build's engine."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from warcodex.model.formula import Call, Formula
from warcodex.model.system import System
from warcodex.model.values import Value
from warcodex.odds import distribution
from warcodex.resolver.dice import DiceSource, every_roll
from warcodex.resolver.handouts import Distribution, has_constant_arguments
from warcodex.resolver.interpreter import Interpreter, Names

_MOST_ROLLS = 1_000


class _TooManyRolls(Exception):
    pass


@dataclass(frozen=True)
class _Outcomes:
    """Each value that came up, and its chance. The least likely roll was one in `rolls`."""

    values: list[Value]
    chances: list[Fraction]
    rolls: int


class PrintedOdds:
    """The source of odds for one system's handouts."""

    def __init__(self) -> None:
        self._asked: dict[object, _Outcomes] = {}

    def __call__(self, system: System, formula: Formula, names: Names) -> Distribution:
        try:
            found = _try_every_roll(
                system, self._asked, lambda weighted: weighted.value(formula, names)
            )
        except _TooManyRolls:
            return distribution(system, formula, names)
        return dict(zip(found.values, found.chances, strict=True))


def _try_every_roll(
    system: System, asked: dict[object, _Outcomes], work: Callable[["_WeightedRun"], Value]
) -> _Outcomes:
    def run(dice: DiceSource) -> tuple[Value, _WeightedRun]:
        weighted = _WeightedRun(system, dice, asked)
        return work(weighted), weighted

    # A record cannot be a key, so a value goes by its place in the list.
    values: list[Value] = []
    chances: dict[int, Fraction] = defaultdict(Fraction)
    rolls = 1
    for (value, weighted), _ in every_roll(run):
        if value not in values:
            values.append(value)
        chances[values.index(value)] += weighted.chance
        rolls = max(rolls, weighted.rolls)
    return _Outcomes(values, list(chances.values()), rolls)


class _WeightedRun(Interpreter):
    """One way for the dice to fall.

    Many cells make the same call. Its own rolls are tried the first time, and it then counts as a
    loaded die with a face for each answer.
    """

    def __init__(self, system: System, dice: DiceSource, asked: dict[object, _Outcomes]) -> None:
        super().__init__(system, self._fair_die)
        self.rolls = 1
        self.chance = Fraction(1)
        self._turn_up = dice
        self._asked = asked

    def call(self, call: Call, arguments: Names) -> Value:
        if not has_constant_arguments(call):
            return super().call(call, arguments)
        question = (call.procedure, *arguments.items())
        if question not in self._asked:
            self._asked[question] = _try_every_roll(
                self.system,
                self._asked,
                lambda weighted: Interpreter.call(weighted, call, arguments),
            )
        answers = self._asked[question]
        face = self._turn_up(len(answers.values)) - 1
        self._weigh(answers.chances[face], answers.rolls)
        return answers.values[face]

    def _fair_die(self, sides: int) -> int:
        self._weigh(Fraction(1, sides), sides)
        return self._turn_up(sides)

    def _weigh(self, chance: Fraction, rolls: int) -> None:
        self.chance *= chance
        self.rolls *= rolls
        # The chances add up to 1, so this also bounds how many runs there are.
        if self.rolls > _MOST_ROLLS:
            raise _TooManyRolls

"""Resolves one action, as a pure function from inputs, state and dice to outputs and new state."""

from copy import deepcopy
from dataclasses import dataclass

from warcodex.model.system import Procedure, System
from warcodex.resolver.breakdown import Line, Offered, Roll
from warcodex.resolver.dice import DiceSource
from warcodex.resolver.inputs import checked_values
from warcodex.resolver.interpreter import Interpreter, Names
from warcodex.resolver.labels import label_of


@dataclass(frozen=True)
class Outcome:
    outputs: Names
    # The inputs and the steps. The units among them are in their new state.
    names: Names
    says: str
    whispers: str
    breakdown: list[Line]
    offers: list[Offered]
    # The calls and turns of loops that it took.
    turns: int = 0

    @property
    def rolls(self) -> list[Roll]:
        return [roll for line in self.breakdown for roll in line.rolls]


def resolve(system: System, procedure: Procedure, entered: Names, dice: DiceSource) -> Outcome:
    """Run a procedure on what a person entered. The units passed in are left as they were."""
    inputs = checked_values(system, procedure.inputs, entered)
    interpreter = Interpreter(system, dice)
    finished = interpreter.run(procedure, deepcopy(inputs) if procedure.changes_state else inputs)
    for step, line in zip(procedure.steps, interpreter.breakdown, strict=False):
        line.label = label_of(system, step, inputs)
    outputs = {procedure.name: finished.result} if procedure.gives else finished.result
    return Outcome(
        outputs,
        finished.names,
        finished.says,
        finished.whispers,
        interpreter.breakdown,
        interpreter.offers,
        interpreter.turns_taken,
    )


def bar_after(bar: int, damage: int) -> int:
    """What is left on a bar if an offer is accepted, on a host that knows no resistances."""
    return max(0, bar - damage)

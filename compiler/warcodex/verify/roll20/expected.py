"""What the rules give for the rows that a macro shows, all taken together."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import prod

from warcodex.model import formula as f
from warcodex.model.system import Procedure, Step, System
from warcodex.model.types import NUMBER, ListOf, Secrecy, Type
from warcodex.model.values import Value
from warcodex.odds import outcomes
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.dice import every_roll
from warcodex.resolver.errors import Refused, RuleError
from warcodex.verify.cases import Case

# Up to this many rolls go through the resolver itself. Past it, `odds` is quicker.
_MOST_ROLLS = 6
# An author's names never start with an underscore.
_RESULT, _SHOWN = "_result", "_shown"


@dataclass(frozen=True)
class Shown:
    """A step, or with an `owner` the new value of a field of that input."""

    name: str
    type: Type
    secrecy: Secrecy
    owner: str | None = None

    def read(self, outcome: Outcome) -> Value:
        return (outcome.names[self.owner] if self.owner else outcome.names)[self.name]


class Expected:
    """Joint odds, so that two rows which should follow one roll cannot each have their own."""

    def __init__(self, system: System, procedure: Procedure, shown: list[Shown]) -> None:
        self.system = system
        self.procedure = procedure
        self.shown = shown
        opened = replace(procedure, name=_RESULT, outputs=procedure.steps)
        self._wrapper = _wrapper(opened, shown)
        added = {each.name: each for each in (opened, self._wrapper)}
        self._extended = replace(system, procedures={**system.procedures, **added})

    def of(self, outcome: Outcome) -> tuple[Value, ...]:
        return tuple(shown.read(outcome) for shown in self.shown)

    def chances(self, case: Case) -> dict[tuple[Value, ...], Fraction] | None:
        """None if they are not known exactly, or if some roll ends with no result."""
        assert isinstance(case.outcome, Outcome)
        if not case.dice:
            return {self.of(case.outcome): Fraction(1)}
        if prod(sides for sides, _ in case.dice) <= _MOST_ROLLS:
            rolls = every_roll(partial(resolve, self.system, self.procedure, case.entered))
            found: dict[tuple[Value, ...], Fraction] = defaultdict(Fraction)
            try:
                for outcome, chance in islice(rolls, _MOST_ROLLS):
                    found[self.of(outcome)] += chance
            except (Refused, RuleError):
                return None
            if sum(found.values()) == 1:
                return found
        odds = outcomes(self._extended, self._wrapper, case.entered)
        return None if odds.samples or odds.failures else odds.outputs[_SHOWN]


def _wrapper(procedure: Procedure, shown: list[Shown]) -> Procedure:
    """A procedure that calls this one, and whose one output lists all that is shown."""
    names = {field.name: f.Variable(field.type, field.name) for field in procedure.inputs}
    call = f.Call(procedure.result, procedure.name, tuple(names.items()))
    result = f.Variable(procedure.result, _RESULT)
    values = tuple(f.Get(s.type, names[s.owner] if s.owner else result, s.name) for s in shown)
    steps = (
        Step(_RESULT, "", call, Secrecy.PUBLIC, quiet=True),
        Step(_SHOWN, "", f.Apply(ListOf(NUMBER), "list", values), Secrecy.PUBLIC, quiet=True),
    )
    return replace(
        procedure,
        name=_SHOWN,
        requires=(),
        steps=steps,
        says=None,
        whispers=None,
        changes=(),
        follow_ups=(),
        outputs=steps[1:],
    )

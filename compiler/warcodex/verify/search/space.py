"""The space of cases that a search explores, and the trials that it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from warcodex.model.system import Field, Procedure
from warcodex.model.values import Unit, Value
from warcodex.odds.hashable_values import frozen
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, ProcedureResult
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.search.tracer import Tracer, UnitField

# What can be changed in a case: an input, a field of a unit, or the die in some place.
Parameter: TypeAlias = str | UnitField | int


class Setup(NamedTuple):
    entered: Names
    # The fields that hold something else, for this case alone.
    altered: Mapping[UnitField, Value]
    # Any dice after these are left to chance.
    faces: tuple[int, ...] = ()

    def key(self) -> Hashable:
        return frozen(self.entered), frozen(self.altered), self.faces

    def fields_of(self, unit: Unit) -> dict[str, Value]:
        return unit.fields | {name: it for (of, name), it in self.altered.items() if of is unit}


@dataclass(eq=False)
class Trial:
    setup: Setup
    # The sides and the face of each die, in the order rolled.
    dice: list[tuple[int, int]]
    ending: ProcedureResult | Refused | RuleError
    # The fields that it changed, as it left them. The units themselves have been put back.
    changes: Mapping[UnitField, Value]
    tracer: Tracer
    # The branches that it took and the edges that it met, each as a bit of its own.
    features: Sequence[int] = ()

    def at(self, parameter: Parameter) -> Value:
        """None, for an input that was left out or a die that was not rolled."""
        if isinstance(parameter, int):
            return self.dice[parameter][1] if parameter < len(self.dice) else None
        if isinstance(parameter, str):
            return self.setup.entered.get(parameter)
        held = self.setup.altered.get(parameter, parameter[0].fields[parameter[1]])
        return self.tracer.reads.get(parameter) if held is None else held


class SearchSpace(ABC):
    """Where there is no case to be had, a method raises `BadInput` or `RuleError`."""

    generator: CaseGenerator
    procedure: Procedure
    # From `options_as_unit`.
    options: Unit
    # From `results_as_unit`. Without it, the procedures that are called are traced too.
    results: Unit | None = None

    @abstractmethod
    def enter(self) -> Names:
        """The inputs of a fresh case."""

    @abstractmethod
    def parameters(self, trial: Trial) -> Mapping[Parameter, Field | None]:
        """What may be changed, each with the field that limits it, unless it is a die."""

    @abstractmethod
    def is_observable(self, trial: Trial) -> bool:
        """Whether a fault at one of its edges could be seen, given how it ended."""

    def admit(self, entered: Names) -> None:  # noqa: B027
        """The units hold their altered fields."""

    def can_hold(self, value: Value) -> bool:
        """Whether any input or field of its type may be given this value."""
        return False

    def features(self, setup: Setup) -> Iterable[Hashable]:
        """Whatever else should be met with each branch and edge."""
        return ()

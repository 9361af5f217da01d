"""Makes up inputs and dice for a procedure. The same sources always give the same cases."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from warcodex.model.campaign import Codex
from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Text, Truth, UnitOf, item_type
from warcodex.model.values import Unit, Value, as_json
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names

# How far to go from the one end that a number's range has.
_REACH = 1_000


@dataclass(frozen=True)
class Case:
    """`outcome` is the resolver's: a result, or the reason why there is none."""

    entered: Names
    # The sides and the face of each die, in the order rolled.
    dice: tuple[tuple[int, int], ...]
    outcome: Outcome | Refused | RuleError

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for _, face in self.dice)


class CaseMaker:
    def __init__(self, codex: Codex, seed: str) -> None:
        self.codex = codex
        self.system = codex.system
        self.random = Random(seed)
        self._decks: dict[object, list[Value]] = {}

    def cases(self, procedure: Procedure, count: int, fixed: Names | None = None) -> Iterator[Case]:
        for entered in self.entries(procedure, count, fixed):
            yield self.case(procedure, entered)

    def entries(
        self, procedure: Procedure, count: int, fixed: Names | None = None
    ) -> Iterator[Names]:
        """Up to `count` sets of inputs. A unit in `fixed` is always used, in various states."""
        for _ in range(count):
            entered: dict[str, Value] = {}
            try:
                for field in procedure.inputs:
                    unit = (fixed or {}).get(field.name)
                    entered[field.name] = self.worn(unit) if unit else self.value(field, entered)
            except (BadInput, RuleError):
                continue
            yield entered

    def case(self, procedure: Procedure, entered: Names) -> Case:
        rolled: list[tuple[int, int]] = []

        def die(sides: int) -> int:
            rolled.append((sides, self.random.randint(1, sides)))
            return rolled[-1][1]

        try:
            outcome: Outcome | Refused | RuleError = resolve(self.system, procedure, entered, die)
        except (Refused, RuleError) as error:
            outcome = error
        return Case(entered, tuple(rolled), outcome)

    def value(self, field: Field, earlier: Names) -> Value:
        if not isinstance(field.type, ListOf):
            return self._item(field, earlier)
        length = self.random.choice(field.lengths[:7])
        return tuple(self._item(field, earlier) for _ in range(length))

    def worn(self, unit: Unit) -> Unit:
        """A copy of a unit, usually as some play might have left it."""
        fields = dict(unit.fields)
        for field in self.system.kinds[unit.kind].state:
            if not isinstance(item_type(field.type), UnitOf) and self.random.random() < 0.6:
                fields[field.name] = self.value(field, fields)
        return Unit(unit.kind, unit.id, fields)

    def _item(self, field: Field, earlier: Names) -> Value:
        if (choices := inputs.choices(self.system, field, earlier)) is not None:
            return self._deal(field, choices)
        match item_type(field.type):
            case Truth():
                return self._deal(field, (False, True))
            case Text():
                return self._deal(field, ("Keep", "the old mill"))
            case UnitOf(kind):
                return self.worn(self._deal(field, tuple(self.codex.units_of(kind))))
        return self._number(field, earlier)

    def _number(self, field: Field, earlier: Names) -> int:
        low, high = inputs.bounds(self.system, field, earlier)
        low = min(0, high or 0) if low is None else low
        high = low + _REACH if high is None else high
        if high - low <= 40:
            return int(self._deal(field, range(low, high + 1)))
        # Wide ranges are mostly used near their low end, and go wrong at either end.
        reach = self._deal(field, (0, 10, 100, 100, 100, 1_000, high - low, None))
        return high if reach is None else self.random.randint(low, min(high, low + reach))

    def _deal(self, field: Field, choices: tuple[Value, ...] | range) -> Value:
        """Like cards from a shuffled deck, so that every choice comes up before any does twice."""
        if not choices:
            raise BadInput(field.name, "There is nothing to choose.")
        deck = self._decks.setdefault((id(field), len(choices)), [])
        if not deck:
            deck += self.random.sample(range(len(choices)), len(choices))
        return choices[deck.pop()]


def as_typed(codex: Codex, entered: Names) -> Mapping[str, Any]:
    """Inputs as `warcodex roll` takes them, so that a difference can be tried again by hand."""
    typed: dict[str, Any] = {}
    for name, value in entered.items():
        typed[name] = _typed(value)
        if isinstance(value, Unit):
            for field in codex.system.kinds[value.kind].state:
                typed[f"{name}.{field.name}"] = _typed(value[field.name])
    return typed


def _typed(value: Value) -> Any:
    if isinstance(value, tuple):
        return ",".join(str(_typed(item)) for item in value)
    return str(value).lower() if isinstance(value, bool) else as_json(value)

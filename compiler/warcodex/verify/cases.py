"""Makes up inputs and dice for a procedure. The same sources always give the same cases."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from warcodex import limits
from warcodex.model.campaign import Ruleset
from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Nothing, Record, Text, Truth, UnitOf, item_type
from warcodex.model.values import Unit, Value, as_json
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.dice import DiceSource
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names


class TooManyCases(Exception):
    """They cannot all be listed."""


class Enumerator:
    """Makes the draws of one case in place of chance, by the turns that `every_roll` takes."""

    def __init__(self, turn: DiceSource, limit: int, with_dice: bool) -> None:
        self.turn = turn
        self.with_dice = with_dice
        # Some draws come to nothing, so a case may stand for more than its share.
        self.room = limit * 3.0

    def pick(self, numbers: range) -> int:
        self.room /= len(numbers)
        if self.room < 1:
            raise TooManyCases
        return numbers[self.turn(len(numbers)) - 1]


# How far to go from the one end that a number's range has.
_OPEN_RANGE = 1_000
_LONGEST_LIST = 7
# A unit that is typed in may need others, but only so far down.
DEEPEST_NEW_UNIT = 2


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


class CaseGenerator:
    texts: Sequence[str] = ("Keep", "the old mill")

    def __init__(self, ruleset: Ruleset, seed: str) -> None:
        self.ruleset = ruleset
        self.system = ruleset.system
        self.random = Random(seed)
        self.enumerator: Enumerator | None = None
        # The calls and turns of all its cases.
        self.turns = 0
        self._depth = 0
        self._unused_choices: dict[Hashable, list[int]] = {}

    def values(self, fields: Iterable[Field], **known: Value) -> dict[str, Value]:
        for field in fields:
            known[field.name] = self.value(field, known)
        return known

    def case(self, procedure: Procedure, entered: Names) -> Case:
        rolled: list[tuple[int, int]] = []
        by_chance = self.dice()

        def die(sides: int) -> int:
            it = self.enumerator
            face = it.pick(range(1, sides + 1)) if it and it.with_dice else by_chance(sides)
            rolled.append((sides, face))
            return face

        outcome: Outcome | Refused | RuleError
        try:
            outcome = resolve(self.system, procedure, entered, die)
            self.turns += outcome.turns
        except (Refused, RuleError) as error:
            outcome = error
        return Case(entered, tuple(rolled), outcome)

    def dice(self) -> DiceSource:
        """For one case."""
        bias = self.random.choice(("fair", "fair", "fair", "ends", "low", "high"))
        return lambda sides: self._face(sides, bias)

    def within(self, field: Field, number: int, earlier: Names) -> int:
        low, high = inputs.bounds(self.system, field, earlier)
        number = max(number, -limits.NUMBER if low is None else low)
        return min(number, limits.NUMBER if high is None else high)

    def skips(self, chance: float) -> bool:
        """Whether to leave a field as it stands. When every case is listed, none is left."""
        return self.random.random() < chance and not self.enumerator

    def value(self, field: Field, earlier: Names) -> Value:
        match field.type:
            case ListOf(Nothing()):
                return ()
            case ListOf(item):
                inner = replace(field, type=item)
                items = tuple(self._item(inner, earlier) for _ in range(self._length(field)))
                if field.distinct:
                    items = tuple(dict.fromkeys(items))
                    inputs.check_entry(self.system, field, items, earlier)
                return items
        return self._item(field, earlier)

    def with_random_state(self, unit: Unit) -> Unit:
        """A copy of a unit, usually as some play might have left it."""
        fields = dict(unit.fields)
        for field in self.system.kinds[unit.kind].state:
            if not isinstance(item_type(field.type), UnitOf) and not self.skips(0.4):
                with suppress(BadInput):
                    fields[field.name] = self.value(field, fields)
        return Unit(unit.kind, unit.id, fields)

    def _item(self, field: Field, earlier: Names) -> Value:
        if (choices := inputs.choices(self.system, field, earlier)) is not None:
            return self._choose(field, choices)
        match field.type:
            case Truth():
                return self._choose(field, (False, True))
            case Text():
                self.note_unbounded()
                return self._choose(field, self.texts)
            case UnitOf(kind):
                self.note_unbounded()
                return self._unit(field, kind, earlier)
            case Record(members):
                return {it.name: self.value(replace(field, type=it.type), {}) for it in members}
            case ListOf():
                return self.value(field, earlier)
        return self._integer(field, earlier)

    def _length(self, field: Field) -> int:
        lengths, it = field.lengths or range(4), self.enumerator
        return it.pick(lengths) if it else self.random.choice(lengths[:_LONGEST_LIST])

    def _integer(self, field: Field, earlier: Names) -> int:
        low, high = inputs.bounds(self.system, field, earlier)
        if low is None or high is None:
            self.note_unbounded()
        low = min(0, high or 0) if low is None else low
        return self._pick(field, range(low, (low + _OPEN_RANGE if high is None else high) + 1))

    def _unit(self, field: Field, kind: str, earlier: Names) -> Unit:
        if built := self.ruleset.units_of(kind):
            return self.with_random_state(self._choose(field, built))
        if self._depth == DEEPEST_NEW_UNIT:
            raise BadInput("Each unit of this type needs another.")
        self._depth += 1
        try:
            given = self.values(self.system.kinds[kind].given, name=self.system.kinds[kind].title)
        finally:
            self._depth -= 1
        return self.with_random_state(inputs.checked_unit(self.system, kind, kind, given))

    def _choose(self, field: Field, choices: Sequence[Value]) -> Value:
        return choices[self._pick(field, range(len(choices)))]

    def _pick(self, field: Field, numbers: range) -> int:
        if not numbers:
            raise BadInput("There is nothing to choose.")
        it = self.enumerator
        return it.pick(numbers) if it else self._number(field.name, numbers)

    def note_unbounded(self) -> None:
        """There is no listing all the values that could stand here."""
        if self.enumerator:
            raise TooManyCases

    def _number(self, name: Hashable, numbers: range) -> int:
        if len(numbers) <= 41:
            return numbers[self._next_choice(name, len(numbers))]
        # Wide ranges are mostly used near their low end, and go wrong at either end.
        parts = [numbers[:end] for end in (2, 11, 101, 101, 1_001)]
        parts += [numbers, numbers, numbers[-2:]]
        return self.random.choice(parts[self._next_choice(name, len(parts))])

    def _face(self, sides: int, bias: str) -> int:
        """Rules make much of a die's first and last faces, and of dice that all hit or all miss."""
        if bias == "fair" or self.random.random() < 0.2:
            return self.random.randint(1, sides)
        faces = {"ends": (1, min(2, sides), sides), "low": (1,), "high": (sides,)}[bias]
        return self.random.choice(faces)

    def _next_choice(self, name: Hashable, size: int) -> int:
        """In shuffled order, so that every choice comes up before any does twice."""
        unused = self._unused_choices.setdefault((name, size), [])
        if not unused:
            unused += self.random.sample(range(size), size)
        return unused.pop()


def as_typed(ruleset: Ruleset, entered: Names) -> Mapping[str, Any]:
    """Inputs as `warcodex roll` takes them, so that a difference can be tried again by hand."""
    words: dict[str, Any] = {}
    for name, value in entered.items():
        words[name] = typed(value)
        if isinstance(value, Unit):
            kind, is_made_up = ruleset.system.kinds[value.kind], value.id == value.kind
            for field in [*(kind.given if is_made_up else ()), *kind.state]:
                words[f"{name}.{field.name}"] = typed(value[field.name])
    return words


def typed(value: Value) -> Any:
    if isinstance(value, tuple):
        return ",".join(str(typed(item)) for item in value)
    return str(value).lower() if isinstance(value, bool) else as_json(value)

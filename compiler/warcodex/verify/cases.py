"""Makes up inputs and dice for a procedure. The same sources always give the same cases."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

from warcodex.model.campaign import Codex
from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Text, Truth, UnitOf, item_type
from warcodex.model.values import Unit, Value, as_json
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Interpreter, Names

# What a number is drawn for, and how many were drawn for that before it in the same case.
Draw: TypeAlias = tuple[Hashable, int]
# Is given a draw and the numbers that it may be. It picks one, or leaves that to chance.
Steer: TypeAlias = Callable[[Draw, range], int | None]

DIE = "die"
# Values that cannot all be tried, such as text, are drawn for this as well as for their field.
ENDLESS = "endless"
# How far to go from the one end that a number's range has.
_REACH = 1_000
_LONGEST_LIST = 7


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
    """Every input and die is a numbered draw, so that `search` can make a case again, changed."""

    def __init__(self, codex: Codex, seed: str) -> None:
        self.codex = codex
        self.system = codex.system
        # For a host's own choices. No draw uses it, so steering one leaves those as they were.
        self.random = Random(seed)
        self.machine: Callable[..., Interpreter] = Interpreter
        self.is_listing = False
        self.drawn: dict[Draw, int] = {}
        self._chance = Random(f"{seed}/draws")
        self._steer: Steer | None = None
        self._counts: Counter[Hashable] = Counter()
        self._decks: dict[Hashable, list[int]] = {}

    def begin(self, steer: Steer | None) -> None:
        """Start on the draws of a case."""
        self._steer, self.drawn, self._counts = steer, {}, Counter()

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
        lean = self._chance.choice(("fair", "fair", "fair", "ends", "low", "high"))

        def die(sides: int) -> int:
            face = self._draw(DIE, range(1, sides + 1), lambda: self._face(sides, lean))
            rolled.append((sides, face))
            return face

        outcome: Outcome | Refused | RuleError
        try:
            outcome = resolve(self.system, procedure, entered, die, self.machine)
        except (Refused, RuleError) as error:
            outcome = error
        return Case(entered, tuple(rolled), outcome)

    def skips(self, chance: float) -> bool:
        """Whether to leave a field as it stands. When every case is listed, none is left."""
        return self.random.random() < chance and not self.is_listing

    def value(self, field: Field, earlier: Names) -> Value:
        if not isinstance(field.type, ListOf):
            return self._item(field, earlier)
        lengths = field.lengths
        length = self._draw(
            (id(field), "length"), lengths, lambda: self._chance.choice(lengths[:_LONGEST_LIST])
        )
        return tuple(self._item(field, earlier) for _ in range(length))

    def worn(self, unit: Unit) -> Unit:
        """A copy of a unit, usually as some play might have left it."""
        fields = dict(unit.fields)
        for field in self.system.kinds[unit.kind].state:
            if not isinstance(item_type(field.type), UnitOf) and not self.skips(0.4):
                fields[field.name] = self.value(field, fields)
        return Unit(unit.kind, unit.id, fields)

    def _item(self, field: Field, earlier: Names) -> Value:
        if (choices := inputs.choices(self.system, field, earlier)) is not None:
            return self._choose(field, choices)
        match item_type(field.type):
            case Truth():
                return self._choose(field, (False, True))
            case Text():
                self._note_endless()
                return self._choose(field, ("Keep", "the old mill"))
            case UnitOf(kind):
                self._note_endless()
                return self.worn(self._choose(field, tuple(self.codex.units_of(kind))))
        low, high = inputs.bounds(self.system, field, earlier)
        if low is None or high is None:
            self._note_endless()
        low = min(0, high or 0) if low is None else low
        numbers = range(low, (low + _REACH if high is None else high) + 1)
        return self._pick(field, numbers)

    def _choose(self, field: Field, choices: tuple[Value, ...]) -> Value:
        return choices[self._pick(field, range(len(choices)))]

    def _pick(self, field: Field, numbers: range) -> int:
        if not numbers:
            raise BadInput(field.name, "There is nothing to choose.")
        return self._draw(id(field), numbers, lambda: self._number(id(field), numbers))

    def _note_endless(self) -> None:
        self._draw(ENDLESS, range(1), int)

    def _draw(self, purpose: Hashable, numbers: range, by_chance: Callable[[], int]) -> int:
        if not self._steer:
            return by_chance()
        draw = purpose, self._counts[purpose]
        self._counts[purpose] += 1
        steered = self._steer(draw, numbers)
        self.drawn[draw] = by_chance() if steered is None else steered
        return self.drawn[draw]

    def _number(self, deck: Hashable, numbers: range) -> int:
        if len(numbers) <= 41:
            return numbers[self._deal(deck, len(numbers))]
        # Wide ranges are mostly used near their low end, and go wrong at either end.
        parts = [numbers[:reach] for reach in (2, 11, 101, 101, 1_001)]
        return self._chance.choice([*parts, numbers, numbers, numbers[-2:]][self._deal(deck, 8)])

    def _face(self, sides: int, lean: str) -> int:
        """Rules make much of a die's first and last faces, and of dice that all hit or all miss."""
        if lean == "fair" or self._chance.random() < 0.2:
            return self._chance.randint(1, sides)
        faces = {"ends": (1, min(2, sides), sides), "low": (1,), "high": (sides,)}[lean]
        return self._chance.choice(faces)

    def _deal(self, name: Hashable, size: int) -> int:
        """Like cards from a shuffled deck, so that every choice comes up before any does twice."""
        deck = self._decks.setdefault((name, size), [])
        if not deck:
            deck += self._chance.sample(range(size), size)
        return deck.pop()


def as_typed(codex: Codex, entered: Names) -> Mapping[str, Any]:
    """Inputs as `warcodex roll` takes them, so that a difference can be tried again by hand."""
    typed: dict[str, Any] = {}
    for name, value in entered.items():
        typed[name] = _typed(value)
        if isinstance(value, Unit):
            kind, is_made_up = codex.system.kinds[value.kind], value.id == value.kind
            for field in [*(kind.given if is_made_up else ()), *kind.state]:
                typed[f"{name}.{field.name}"] = _typed(value[field.name])
    return typed


def _typed(value: Value) -> Any:
    if isinstance(value, tuple):
        return ",".join(str(_typed(item)) for item in value)
    return str(value).lower() if isinstance(value, bool) else as_json(value)

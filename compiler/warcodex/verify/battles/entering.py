"""Makes up what a GM enters for one action, both as plain data and as answers to a form."""

from collections.abc import Sequence
from typing import Any

from warcodex.model.system import Field
from warcodex.model.types import ListOf, Number, UnitOf, is_showable, item_type
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names
from warcodex.verify.battles.world import Kept, World, units_in
from warcodex.verify.cases import DEEPEST_NEW_UNIT, CaseMaker


class Entering:
    """At a brief form. `laziness` is the chance that a field is left at its default."""

    def __init__(
        self, maker: CaseMaker, world: World, present: Sequence[Unit], laziness: float
    ) -> None:
        self.maker = maker
        self.system = maker.system
        self.random = maker.random
        self.world = world
        self.present = present
        self.laziness = laziness
        self.answers: list[tuple[str, str]] = []
        self.picked: list[Unit] = []
        # How many new units the field in hand is inside.
        self.depth = 0
        self._made: dict[Unit, dict[str, Any]] = {}

    def fields(self, fields: Sequence[Field], known: Names, prefix: str = "") -> dict[str, Value]:
        """Values for some of the fields. None of them is its field's default."""
        values, entered = dict(known), {}
        for field in fields:
            name = prefix + field.name
            usual = inputs.default(self.system, field, values) if field.default else None
            is_left = field.default and self.maker.skips(self.laziness)
            value = usual if is_left else self._value(name, field, values, usual)
            self.show(name, field, value, values)
            values[field.name] = value
            if not field.default or value != usual:
                entered[field.name] = value
            self.picked += units_in(value)
        return entered

    def data(self, value: Value) -> Any:
        match value:
            case dict():
                return {name: self.data(member) for name, member in value.items()}
            case tuple():
                return [self.data(item) for item in value]
            case Row():
                return value.key
            case Unit():
                return self._made.pop(value, spelt(value))
        return value

    def show(self, name: str, field: Field, value: Value, earlier: Names) -> None:
        """Is told of each field's value, for a host that looks at the form's controls."""

    def enter(self, name: str, field: Field, value: Value) -> None:
        self.answers += texts_for(name, field, value)

    def unit(self, name: str, kind: str) -> Unit:
        here = [it for it in self.present if it.kind == kind and it not in self.picked]
        if here and self.random.random() < 0.7:
            unit = self.random.choice(here)
        elif built := self.maker.codex.units_of(kind):
            unit, _ = self.spare(self.random.choice(built))
        else:
            return self.new_unit(name, kind)
        self.picked.append(unit)
        self.answers.append((name, unit.id))
        return unit

    def spare(self, original: Unit) -> tuple[Unit, int]:
        """The first copy of a built unit that is not in use, and its number."""
        copy = 1
        while (unit := self.world.built(original, copy)) in [*self.present, *self.picked]:
            copy += 1
        return unit, copy

    def new_unit(self, name: str, kind: str) -> Unit:
        if self.depth > DEEPEST_NEW_UNIT:
            raise BadInput(name, "Each unit of this kind needs another.")
        self.answers.append((name, "+"))
        fields = [it for it in self.system.kinds[kind].fields.values() if it.role == "given"]
        self.depth += 1
        given = self.fields(fields, {}, f"{name}-")
        self.depth -= 1
        made = inputs.muster(self.system, kind, kind, given)
        if not all(isinstance(inner, Kept) for inner in units_in(made.fields)):
            raise BadInput(name, "The units inside it have no keys.")
        unit = self.world.take_in(made)
        self._made[unit] = self.data(given)
        self.picked.append(unit)
        return unit

    def _value(self, name: str, field: Field, earlier: Names, usual: Value) -> Value:
        if not is_showable(item_type(field.type)):
            raise BadInput(name, "A person cannot enter a record.")
        is_list = isinstance(field.type, ListOf)
        if not (kind := picked_kind(field)):
            value = self.maker.value(field, earlier)
            self.enter(name, field, value)
        elif is_list:
            length = self.random.choice(field.lengths[: max(1, 3 - self.depth)])
            value = tuple(self.unit(f"{name}-{at + 1}", kind) for at in range(length))
        else:
            value = self.unit(name, kind)
        if is_list and not is_typed(field):
            # The last is cleared first, as the blank places at the end of a list close up.
            self.answers += [(f"{name}-{at}", "") for at in range(len(usual or ()), len(value), -1)]
        return value


def picked_kind(field: Field) -> str | None:
    """The kind of unit that a field takes from the list of all units."""
    item = item_type(field.type)
    return item.kind if isinstance(item, UnitOf) and not field.among else None


def is_typed(field: Field) -> bool:
    return item_type(field.type) == Number() and not field.among


def texts_for(name: str, field: Field, value: Value) -> list[tuple[str, str]]:
    """The name and the text of each control that holds a value. Numbers share one box."""
    if not isinstance(field.type, ListOf):
        return [(name, spelt(value))]
    if is_typed(field):
        return [(name, ", ".join(map(spelt, value)))]
    return [(f"{name}-{place}", spelt(item)) for place, item in enumerate(value, 1)]


def spelt(value: Value) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Row():
            return str(value.key)
        case Kept():
            return value.id
        case Unit():
            raise BadInput("", "A unit that a formula makes has no key to pick it by.")
    return str(value)

"""Makes up what a GM enters for one action, both as plain data and as answers to a brief form."""

from collections.abc import Sequence
from typing import Any

from warcodex.model.system import Field
from warcodex.model.types import ListOf, Number, UnitOf, is_showable, item_type
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names
from warcodex.verify.battles.world import Kept, World, units_in
from warcodex.verify.cases import CaseMaker

_DEEPEST_NEW_UNIT = 2


class Entering:
    """`laziness` is the chance that a field is left at its default."""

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
        self._picked: list[Unit] = []
        self._made: dict[Unit, dict[str, Any]] = {}

    def fields(self, fields: Sequence[Field], known: Names, prefix: str = "") -> dict[str, Value]:
        """Values for some of the fields. None of them is its field's default."""
        values, entered = dict(known), {}
        for field in fields:
            usual = inputs.default(self.system, field, values) if field.default else None
            if field.default and self.random.random() < self.laziness:
                values[field.name] = usual
            else:
                values[field.name] = self._value(prefix + field.name, field, values, usual)
            if not field.default or values[field.name] != usual:
                entered[field.name] = values[field.name]
            self._picked += units_in(values[field.name])
        return entered

    def data(self, value: Value) -> Any:
        match value:
            case dict():
                return {name: self.data(member) for name, member in value.items()}
            case tuple():
                return [self.data(item) for item in value]
            case Row():
                return value.key
            case Kept():
                return self._made.pop(value, value.id)
            case Unit():
                raise BadInput("", "A unit that a formula makes has no key to pick it by.")
        return value

    def _value(self, name: str, field: Field, earlier: Names, usual: Value) -> Value:
        item, is_list = item_type(field.type), isinstance(field.type, ListOf)
        if not is_showable(item):
            raise BadInput(name, "A person cannot enter a record.")
        if isinstance(item, UnitOf) and not field.among:
            if not is_list:
                return self._unit(name, item.kind)
            places = range(1, self.random.choice(field.lengths[:3]) + 1)
            value = tuple(self._unit(f"{name}-{place}", item.kind) for place in places)
        else:
            value = self.maker.value(field, earlier)
            if not is_list or (item == Number() and not field.among):
                self.answers.append((name, ", ".join(map(_spelt, value if is_list else [value]))))
                return value
            self.answers += [(f"{name}-{at}", _spelt(it)) for at, it in enumerate(value, 1)]
        # The last is cleared first, as the blank places at the end of a list close up.
        self.answers += [(f"{name}-{at}", "") for at in range(len(usual or ()), len(value), -1)]
        return value

    def _unit(self, name: str, kind: str) -> Unit:
        here = [it for it in self.present if it.kind == kind and it not in self._picked]
        if here and self.random.random() < 0.7:
            unit = self.random.choice(here)
        elif built := self.maker.codex.units_of(kind):
            original, copy = self.random.choice(built), 1
            while (unit := self.world.built(original, copy)) in [*self.present, *self._picked]:
                copy += 1
        else:
            return self._new_unit(name, kind)
        self._picked.append(unit)
        self.answers.append((name, unit.id))
        return unit

    def _new_unit(self, name: str, kind: str) -> Unit:
        if name.count("-") > 2 * _DEEPEST_NEW_UNIT:
            raise BadInput(name, "Each unit of this kind needs another.")
        self.answers.append((name, "+"))
        fields = [it for it in self.system.kinds[kind].fields.values() if it.role == "given"]
        given = self.fields(fields, {}, f"{name}-")
        made = inputs.muster(self.system, kind, kind, given)
        if not all(isinstance(inner, Kept) for inner in units_in(made.fields)):
            raise BadInput(name, "The units inside it have no keys.")
        unit = self.world.take_in(made)
        self._made[unit] = self.data(given)
        self._picked.append(unit)
        return unit


def _spelt(value: Value) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Row():
            return str(value.key)
        case Unit():
            return value.id
    return str(value)

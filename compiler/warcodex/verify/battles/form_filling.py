"""Makes up what a GM enters for one action, both as plain data and as answers to a form."""

from collections.abc import Sequence
from typing import Any

from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Number, UnitOf, is_showable, item_type
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names
from warcodex.verify.battles import expected
from warcodex.verify.battles.expected import Move, Offer, TableState
from warcodex.verify.battles.unit_store import StoredUnit, UnitStore, mapped, units_in
from warcodex.verify.cases import DEEPEST_NEW_UNIT, Case, CaseGenerator


class FormFiller:
    """Fills a brief form. `defaults` is the chance that a field is left at its default."""

    def __init__(
        self, generator: CaseGenerator, store: UnitStore, present: Sequence[Unit], defaults: float
    ) -> None:
        self.generator = generator
        self.system = generator.system
        self.random = generator.random
        self.store = store
        self.present = present
        self.default_chance = defaults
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
            is_left = field.default and self.generator.skips(self.default_chance)
            value = usual if is_left else self._value(name, field, values, usual)
            self.show(name, field, value, values)
            values[field.name] = value
            if not field.default or value != usual:
                entered[field.name] = value
            self.picked += units_in(value)
        return entered

    def run(self, procedure: Procedure) -> tuple[Case, Move]:
        """Fill in a procedure that needs no battle, and resolve it."""
        case = self.generator.case(procedure, self.fields(procedure.inputs, {}))
        return case, self.move(procedure.name, procedure.title, procedure.inputs, case)

    def move(self, name: str, title: str, fields: Sequence[Field], case: Case) -> Move:
        """Takes the case's changes into the store, but leaves the move's `units` to be filled."""
        if isinstance(outcome := case.outcome, Outcome):
            cards = expected.cards(title, fields, case.entered, outcome)
            ours = self.store.apply_outcome(outcome, [it.name for it in fields])
            offers = (Offer(ours[o.unit].id, o.unit.name, o.damage, o.type) for o in outcome.offers)
            after = TableState(cards=cards, offers=expected.numbered(1, offers))
        else:
            after = TableState(refusal=str(outcome))
        return Move("act", after, name, self._data(case.entered), self.answers, case.dice)

    def show(self, name: str, field: Field, value: Value, earlier: Names) -> None:
        """Is told of each field's value, for a host that looks at the form's controls."""

    def enter(self, name: str, field: Field, value: Value) -> None:
        self.answers += texts_for(name, field, value)

    def unit(self, name: str, kind: str) -> Unit:
        here = [it for it in self.present if it.kind == kind and it not in self.picked]
        if here and self.random.random() < 0.7:
            unit = self.random.choice(here)
        elif built := self.generator.ruleset.units_of(kind):
            unit, _ = self.spare(self.random.choice(built))
        else:
            return self.new_unit(name, kind)
        self.picked.append(unit)
        self.answers.append((name, unit.id))
        return unit

    def spare(self, original: Unit) -> tuple[Unit, int]:
        """The first copy of a built unit that is not in use, and its number."""
        copy = 1
        while (unit := self.store.built(original, copy)) in [*self.present, *self.picked]:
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
        made = inputs.checked_unit(self.system, kind, kind, given)
        if not all(isinstance(inner, StoredUnit) for inner in units_in(made.fields)):
            raise BadInput(name, "The units inside it have no keys.")
        unit = self.store.add_new(made)
        self._made[unit] = self._data(given)
        self.picked.append(unit)
        return unit

    def _data(self, value: Value) -> Any:
        def leaf(it: Value) -> Any:
            return it.key if isinstance(it, Row) else self._made.pop(it, control_text(it))

        return mapped(value, leaf, list)

    def _value(self, name: str, field: Field, earlier: Names, usual: Value) -> Value:
        if not is_showable(item_type(field.type)):
            raise BadInput(name, "A person cannot enter a record.")
        is_list = isinstance(field.type, ListOf)
        if not (kind := picked_kind(field)):
            value = self.generator.value(field, earlier)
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
        return [(name, control_text(value))]
    if is_typed(field):
        return [(name, ", ".join(map(control_text, value)))]
    return [(f"{name}-{place}", control_text(item)) for place, item in enumerate(value, 1)]


def control_text(value: Value) -> str:
    match value:
        case bool():
            return str(value).lower()
        case Row():
            return str(value.key)
        case StoredUnit():
            return value.id
        case Unit():
            raise BadInput("", "A unit that a formula makes has no key to pick it by.")
    return str(value)

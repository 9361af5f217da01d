"""Makes up what a GM enters for one action, both as plain data and as answers to a form."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from warcodex.model.system import Field, Procedure
from warcodex.model.types import ListOf, Number, Secrecy, Truth, UnitOf, is_showable, item_type
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput
from warcodex.resolver.interpreter import Names
from warcodex.resolver.labels import choice_in_words, entry_in_words
from warcodex.verify.battles import expected
from warcodex.verify.battles.expected import Move, Offer, TableState
from warcodex.verify.battles.unit_store import StoredUnit, UnitStore, mapped, reachable, units_in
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
        # The inputs that were entered, as the card shows them.
        self.entries: list[tuple[Field, str]] = []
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
            if prefix and field.name == "name":
                value = self._unused_name(name, field, str(value))
            if is_left and field.remember and isinstance(value, StoredUnit):
                self.answers.append((name, value.id))
            self.show(name, field, value, values)
            values[field.name] = value
            if not field.default or value != usual:
                entered[field.name] = value
                if not prefix:
                    self.entries.append((field, entry_in_words(self.system, field, value, values)))
            self.picked += units_in(value)
        return entered

    def run(self, procedure: Procedure) -> tuple[Case, Move]:
        """Fill in a procedure that needs no battle, and resolve it."""
        case = self.generator.case(procedure, self.fields(procedure.inputs, {}))
        return case, self.move(procedure.name, procedure.title, procedure.inputs, case)

    def move(self, name: str, title: str, fields: Sequence[Field], case: Case) -> Move:
        """Takes the case's changes into the store, but leaves the move's `units` to be filled."""
        if isinstance(outcome := case.outcome, Outcome):
            cards = expected.cards(title, self.entries, outcome)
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
            raise BadInput("Each unit of this kind needs another.")
        self.answers.append((name, "+"))
        fields = [it for it in self.system.kinds[kind].fields.values() if it.role == "given"]
        self.depth += 1
        given = self.fields(fields, {}, f"{name}-")
        self.depth -= 1
        made = inputs.checked_unit(self.system, kind, kind, given)
        if not all(isinstance(inner, StoredUnit) for inner in units_in(made.fields)):
            raise BadInput("The units inside it have no keys.")
        unit = self.store.add_new(made)
        self._made[unit] = self._data(given)
        self.picked.append(unit)
        return unit

    def _unused_name(self, control: str, field: Field, wanted: str) -> str:
        """A form refuses a name that another unit has."""
        units = (*self.store.units.values(), *self.generator.ruleset.units)
        name, taken = wanted, {unit.name.strip() for unit in units}
        while name.strip() in taken:
            name = f"{name} II"
        if name != wanted:
            self.enter(control, field, name)
        return name

    def _data(self, value: Value) -> Any:
        def leaf(it: Value) -> Any:
            return it.key if isinstance(it, Row) else self._made.pop(it, control_text(it))

        return mapped(value, leaf, list)

    def _value(self, name: str, field: Field, earlier: Names, usual: Value) -> Value:
        if not is_showable(item_type(field.type)):
            raise BadInput("A person cannot enter a record.")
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


class EntryStyle(NamedTuple):
    # The chance that a field is left at its default.
    default_chance: float
    # How units come by their state: it was saved, it is typed, or it is typed after a reset.
    state: Literal["saved", "typed", "afresh"]
    types_units_in: bool = False


class FullFormFiller(FormFiller):
    """A form that also asks which copy of a unit is meant, and shows its state to be typed over."""

    def __init__(self, generator: CaseGenerator, style: EntryStyle, untried: list[Unit]) -> None:
        super().__init__(generator, UnitStore(generator.ruleset), (), style.default_chance)
        self.style = style
        self.untried = untried
        self.controls: dict[str, dict[str, Any] | None] = {}
        # The units of the save, before the macro is run.
        self.saved: dict[str, Any] = {}

    def show(self, name: str, field: Field, value: Value, earlier: Names) -> None:
        if picked_kind(field):
            return
        expected: dict[str, Any] = {}
        if is_typed(field) and not isinstance(field.type, ListOf):
            ends = inputs.bounds(self.system, field, earlier)
            expected["range"] = [end for end in ends if end is not None]
        choices = inputs.choices(self.system, field, earlier)
        if choices is not None and item_type(field.type) != Truth():
            expected["options"] = {
                control_text(it): choice_in_words(self.system, field, it, earlier) for it in choices
            }
        for control, text in texts_for(name, field, value):
            self.controls[control] = {"value": text, **expected}

    def unit(self, name: str, kind: str) -> Unit:
        built = self.generator.ruleset.units_of(kind)
        if not built or (self.style.types_units_in and not self.depth):
            return self.new_unit(name, kind)
        if original := next((it for it in self.untried if it.kind == kind), None):
            self.untried.remove(original)
        original = original or self.random.choice(built)
        unit, copy = self.spare(original)
        self.picked.append(unit)
        self.answers += [(name, original.id), (f"{name}--copy", str(copy))]
        self.controls[name] = {"value": original.id, "offers": (original.id, original.name)}
        self._randomize_state(name, unit)
        return unit

    def new_unit(self, name: str, kind: str) -> Unit:
        """One that is typed in whole, or else was in an earlier run."""
        answers, controls = list(self.answers), dict(self.controls)
        unit = super().new_unit(name, kind)
        if self.style.state == "saved" and not self.style.types_units_in:
            self.answers[:], self.controls = [*answers, (name, unit.id)], controls
            self._randomize_state(name, unit)
        return unit

    def _randomize_state(self, name: str, unit: Unit) -> None:
        """Give a unit the state that some play might have left it in."""
        is_saved = self.style.state == "saved"
        state = [
            it
            for it in self.system.kinds[unit.kind].state
            if is_showable(it.type) and not isinstance(item_type(it.type), UnitOf | ListOf)
        ]
        if self.style.state == "afresh" and state:
            fresh = unit.fields
            unit.fields = fresh | {it.name: self.generator.value(it, fresh) for it in state}
            self._save(unit)
            unit.fields = fresh
            self.answers.append((f"{name}--afresh", "true"))
        for field in state:
            is_sealed, control = field.secrecy == Secrecy.SEALED, f"{name}-{field.name}"
            if self.random.random() < 0.6 and (is_saved or not is_sealed):
                unit.fields = unit.fields | {field.name: self.generator.value(field, unit.fields)}
                if not is_saved:
                    self.enter(control, field, unit[field.name])
            if is_sealed:
                self.controls |= {control: None, f"{control}-1": None}
            else:
                self.show(control, field, unit[field.name], unit.fields)
        if is_saved:
            self._save(unit)

    def _save(self, unit: Unit) -> None:
        self.saved |= self.store.saved(reachable([unit]))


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
            raise BadInput("A unit that a formula makes has no key to pick it by.")
    return str(value)

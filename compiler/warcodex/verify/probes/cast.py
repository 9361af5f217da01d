"""Makes up units, and values of any type, for rules that no person runs directly."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from warcodex.language.fields import is_finite
from warcodex.model import formula as f
from warcodex.model.campaign import Codex
from warcodex.model.system import Field, UnitKind
from warcodex.model.types import ListOf, Nothing, Number, Record, Text, UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Interpreter, Names
from warcodex.verify.battles.world import reach, units_in
from warcodex.verify.cases import CaseMaker
from warcodex.verify.probes.subjects import Subject
from warcodex.verify.search.ground import Ground, Knob, Trial
from warcodex.verify.search.watcher import house_rules

# Of each type. So few that a unit drawn from them is often one that another refers to.
_UNITS = 6
_LENGTHS = (0, 1, 1, 2, 2, 2, 3, 3, 4, 6)
_NUMBERS = (range(4), range(4), range(1, 7), range(1, 7), range(13), range(21), range(-3, 40))


def loosened(field: Field) -> Field:
    """With only the limits that hold whatever the other fields do, since those will change."""
    limits = field.low, field.high, field.among
    low, high, among = (None if it and f.names_read(it) else it for it in limits)
    return replace(field, low=low, high=high, among=among)


class Cast:
    """The units that all of a system's probes start from. Nobody need be able to play to them."""

    def __init__(self, codex: Codex, effort: int) -> None:
        self.codex = codex
        self.system = codex.system
        self.fields = {
            kind.name: {name: loosened(it) for name, it in kind.fields.items() if name != "name"}
            for kind in self.system.kinds.values()
        }
        self.options = house_rules(self.system)
        self.fields[self.options.kind] = {
            name: option.field for name, option in self.system.options.items()
        }
        self.units: dict[str, list[Unit]] = {name: [] for name in self.system.kinds}
        maker = Improviser(self, f"cast/{self.system.id}/{effort}")
        # A unit may need others, which come in an earlier round.
        for _ in range(_UNITS * 4):
            for kind in self.system.kinds.values():
                if len(self.units[kind.name]) < _UNITS:
                    with suppress(BadInput, Refused, RuleError):
                        self.units[kind.name].append(self._recruit(kind, maker))
        everyone = reach(unit for units in self.units.values() for unit in units)
        # Some are made by the defaults of others.
        self.units = {name: [it for it in everyone if it.kind == name] for name in self.units}
        self.places = {unit: place for place, unit in enumerate([self.options, *everyone])}
        for kind in self.system.kinds.values():
            for number, unit in enumerate(self.units[kind.name], 1):
                unit.id, unit.fields["name"] = f"{kind.name}{number}", f"{kind.title} {number}"
                self._wear(unit, kind, maker)

    def _recruit(self, kind: UnitKind, maker: CaseMaker) -> Unit:
        given: dict[str, Value] = {"name": ""}
        built = self.codex.units_of(kind.name)
        model = maker.random.choice(built) if built and maker.skips(0.5) else None
        for field in kind.given:
            if model and not any(units_in(model[field.name])):
                given[field.name] = model[field.name]
            elif not field.default or _holds_units(field) or maker.skips(0.6):
                given[field.name] = maker.value(self.fields[kind.name][field.name], {})
        return Interpreter(self.system).new_unit(kind.name, given)

    def _wear(self, unit: Unit, kind: UnitKind, maker: CaseMaker) -> None:
        for field in kind.state:
            if not maker.skips(0.2) or _holds_units(field):
                with suppress(BadInput):
                    unit.fields[field.name] = maker.value(self.fields[kind.name][field.name], {})


def _holds_units(field: Field) -> bool:
    return isinstance(item_type(field.type), UnitOf)


class Improviser(CaseMaker):
    """Its numbers are mostly small, as any of them may be a count of dice."""

    def __init__(self, cast: Cast, seed: str) -> None:
        super().__init__(cast.codex, seed)
        self.cast = cast

    def value(self, field: Field, earlier: Names) -> Value:
        match field.type:
            case ListOf(Nothing()):
                return ()
            case Record() | ListOf(ListOf()) if field.among:
                pass
            case ListOf(item):
                length = self.random.choice(_LENGTHS)
                if field.lengths:
                    length = min(max(length, field.lengths[0]), field.lengths[-1])
                inner = replace(field, type=item)
                items = [self.value(inner, earlier) for _ in range(length)]
                return tuple(dict.fromkeys(items) if isinstance(item, UnitOf) else items)
            case Record(members):
                return {it.name: self.value(replace(field, type=it.type), {}) for it in members}
            case UnitOf(kind):
                return self._unit(field, kind, earlier)
            case Text(None) if not field.among:
                return self.random.choice(("", "Keep", "the old mill"))
            case Number() if not field.among and (not is_finite(field) or self.skips(0.4)):
                small = self.random.choice(self.random.choice(_NUMBERS))
                return self.within(field, small, earlier)
        return super().value(field, earlier)

    def _unit(self, field: Field, kind: str, earlier: Names) -> Unit:
        """Usually one that an earlier input holds, as a battle holds those who fight in it."""
        near = [
            item
            for owner in earlier.values()
            if type(owner) is Unit
            for value in owner.fields.values()
            for item in (value if type(value) is tuple else (value,))
            if type(item) is Unit and item.kind == kind
        ]
        if not (units := near if near and not self.skips(0.2) else self.cast.units[kind]):
            raise BadInput(field.name, "There is nothing to choose.")
        unit: Unit = self.random.choice(units)
        return unit


class AnyState(Ground):
    """A subject with any inputs of their types, and the cast and the options in any state."""

    is_deep = False

    def __init__(self, cast: Cast, subject: Subject) -> None:
        self.cast = cast
        self.maker = Improviser(cast, f"probes/{cast.system.id}/{subject.title}")
        self.procedure = subject.procedure
        self.options = cast.options
        self.inputs = {field.name: loosened(field) for field in self.procedure.inputs}

    def enter(self) -> Names:
        entered: dict[str, Value] = {}
        for name, field in self.inputs.items():
            if not (field.default and self.maker.skips(0.25)):
                entered[name] = self.maker.value(field, entered)
        return entered

    def knobs(self, trial: Trial) -> Mapping[Knob, Field | None]:
        knobs: dict[Knob, Field | None] = dict(self.inputs.items())
        for unit, name in trial.watcher.reads:
            if unit in self.cast.places and name in (fields := self.cast.fields[unit.kind]):
                knobs[unit, name] = fields[name]
        dice = range(len(trial.dice))
        return knobs | dict.fromkeys(self.maker.random.sample(dice, min(len(dice), 3)))

    def shows(self, trial: Trial) -> bool:
        return not isinstance(trial.ending, RuleError)

"""Makes up units, and values of any type, for rules that no person runs directly."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from warcodex.language.fields import is_finite
from warcodex.model import formula as f
from warcodex.model.campaign import Ruleset
from warcodex.model.system import Field, UnitKind
from warcodex.model.types import NUMBER, UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Interpreter, Names
from warcodex.verify.battles.unit_store import reachable, units_in
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.probes.subjects import Rule
from warcodex.verify.search.space import Parameter, SearchSpace, Trial
from warcodex.verify.search.tracer import options_as_unit, results_as_unit

# Of each type. So few that a unit drawn from them is often one that another refers to.
_UNITS = 6
_LENGTHS = (0, 1, 1, 2, 2, 2, 3, 3, 4, 6)
_NUMBERS = (range(4), range(4), range(1, 7), range(1, 7), range(13), range(21), range(-3, 40))


def with_fixed_limits(field: Field) -> Field:
    """With only the limits that hold whatever the other fields do, since those will change."""
    limits = field.low, field.high, field.among
    low, high, among = (None if it and f.names_read(it) else it for it in limits)
    return replace(field, low=low, high=high, among=among)


class Fixtures:
    """The units that all of a system's probes start from. Nobody need be able to play to them."""

    def __init__(self, ruleset: Ruleset, effort: int) -> None:
        self.ruleset = ruleset
        self.system = ruleset.system
        self.options, self.results = options_as_unit(self.system), results_as_unit(self.system)
        # What may be changed in each type of unit, and its limits.
        self.fields = {self.options.kind: {it: o.field for it, o in self.system.options.items()}}
        for kind in self.system.kinds.values():
            fields = (it for it in kind.fields.values() if it.name != "name")
            self.fields[kind.name] = {it.name: with_fixed_limits(it) for it in fields}
        self.units: dict[str, list[Unit]] = {name: [] for name in self.system.kinds}
        generator = ProbeGenerator(self, f"fixtures/{self.system.id}/{effort}")
        # A unit may need others, which come in an earlier round.
        for _ in range(_UNITS * 4):
            for kind in self.system.kinds.values():
                if len(self.units[kind.name]) < _UNITS:
                    with suppress(BadInput, Refused, RuleError):
                        self.units[kind.name].append(self._new_unit(kind, generator))
        everyone = reachable(unit for units in self.units.values() for unit in units)
        # Some are made by the defaults of others.
        self.units = {name: [it for it in everyone if it.kind == name] for name in self.units}
        self.places = {
            unit: place for place, unit in enumerate([self.options, self.results, *everyone])
        }
        for kind in self.system.kinds.values():
            for number, unit in enumerate(self.units[kind.name], 1):
                unit.id = f"{kind.name}{number}"
                # Half of them are plurals, which take another form of a verb.
                unit.fields["name"] = f"{kind.title} {number}{'s' * (number % 2)}"
                for field in (self.fields[kind.name][it.name] for it in kind.state):
                    if not generator.skips(0.2) or _holds_units(field):
                        with suppress(BadInput):
                            unit.fields[field.name] = generator.value(field, {})

    def _new_unit(self, kind: UnitKind, generator: CaseGenerator) -> Unit:
        given: dict[str, Value] = {"name": ""}
        built = self.ruleset.units_of(kind.name)
        model = generator.random.choice(built) if built and generator.skips(0.5) else None
        for field in kind.given:
            if model and not any(units_in(model[field.name])):
                given[field.name] = model[field.name]
            elif not field.default or _holds_units(field) or generator.skips(0.6):
                given[field.name] = generator.value(self.fields[kind.name][field.name], {})
        return Interpreter(self.system).new_unit(kind.name, given)


def _without_range(field: Field) -> Field:
    """A test for an empty list must be right even where no list can be empty."""
    among = None if field.type == NUMBER else field.among
    return replace(field, low=None, high=None, among=among, lengths=range(0))


def _holds_units(field: Field) -> bool:
    return isinstance(item_type(field.type), UnitOf)


class ProbeGenerator(CaseGenerator):
    """Its units are fixtures, and its numbers are mostly small, as any may be a count of dice."""

    texts = ("", *CaseGenerator.texts)

    def __init__(self, fixtures: Fixtures, seed: str) -> None:
        super().__init__(fixtures.ruleset, seed)
        self.fixtures = fixtures

    def value(self, field: Field, earlier: Names) -> Value:
        value = super().value(field, earlier)
        return (*dict.fromkeys(value),) if type(value) is tuple and _holds_units(field) else value

    def _length(self, field: Field) -> int:
        length, allowed = self.random.choice(_LENGTHS), field.lengths
        return min(max(length, allowed[0]), allowed[-1]) if allowed else length

    def _integer(self, field: Field, earlier: Names) -> int:
        if is_finite(field) and not self.skips(0.4):
            return super()._integer(field, earlier)
        return self.within(field, self.random.choice(self.random.choice(_NUMBERS)), earlier)

    def _unit(self, field: Field, kind: str, earlier: Names) -> Unit:
        """Usually one that an earlier input holds, as a battle holds those who fight in it."""
        held = (tuple(it.fields.values()) for it in earlier.values() if type(it) is Unit)
        near = [it for it in units_in(tuple(held)) if it.kind == kind]
        if not (units := near if near and not self.skips(0.2) else self.fixtures.units[kind]):
            raise BadInput("There is nothing to choose.")
        unit: Unit = self.random.choice(units)
        return unit


class ProbeSpace(SearchSpace):
    """A subject with any inputs of their types, and the fixtures and the options in any state.

    Each helper is probed by itself, so here it may give any result of its type. Many a branch is
    too far behind a call to be reached otherwise.
    """

    def __init__(self, fixtures: Fixtures, subject: Rule) -> None:
        self.fixtures = fixtures
        self.generator = ProbeGenerator(fixtures, f"probes/{fixtures.system.id}/{subject.title}")
        self.procedure = subject.procedure
        self.options, self.results = fixtures.options, fixtures.results
        span = self.procedure.span
        calls = (it for it in self.procedure.nodes if isinstance(it, f.Call))
        self.called = {it.procedure: Field(it.procedure, "", "", it.type, span) for it in calls}
        self.is_formula = subject.is_formula
        self.inputs = {field.name: with_fixed_limits(field) for field in self.procedure.inputs}

    def enter(self) -> Names:
        entered: dict[str, Value] = {}
        for name, field in self.inputs.items():
            if not (field.default and self.generator.skips(0.25)):
                entered[name] = self.generator.value(field, entered)
        return entered

    def parameters(self, trial: Trial) -> Mapping[Parameter, Field | None]:
        parameters: dict[Parameter, Field | None] = dict(self.inputs.items())
        for (unit, name), value in trial.tracer.reads.items():
            if unit is self.results:
                if self.can_hold(value):
                    parameters[unit, name] = self.called[name]
            elif self.can_hold(unit) and (field := self.fixtures.fields[unit.kind].get(name)):
                parameters[unit, name] = _without_range(field) if self.is_formula else field
        dice = range(len(trial.dice))
        return parameters | dict.fromkeys(self.generator.random.sample(dice, min(len(dice), 3)))

    def can_hold(self, value: Value) -> bool:
        """A unit that a case made cannot be handed to a script."""
        return all(it in self.fixtures.places for it in units_in(value))

    def is_observable(self, trial: Trial) -> bool:
        return not isinstance(trial.ending, RuleError)

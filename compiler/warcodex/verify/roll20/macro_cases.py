"""The cases for a macro: every set of inputs if there are few, or else what a search finds."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TypeAlias

from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.interpreter import Names, ProcedureResult
from warcodex.verify.cases import Case, CaseGenerator
from warcodex.verify.exhaustive import every_case
from warcodex.verify.roll20.chat import Query
from warcodex.verify.roll20.inline_rolls import MOST_DICE
from warcodex.verify.roll20.queries import Question
from warcodex.verify.search import search
from warcodex.verify.search.coverage import best_covering
from warcodex.verify.search.space import Parameter, SearchSpace, Setup, Trial
from warcodex.verify.search.tracer import options_as_unit, swap

_Asked: TypeAlias = Mapping[Query, Question]

# Listing needs no search, and proves more, so it may take this many times the budget.
_LISTING = 7
# The budget that earns a search's usual effort, and the most effort that any earns.
_USUAL_BUDGET, _MOST_EFFORT = 60, 0.9


@dataclass(frozen=True)
class Cases:
    """Each has a result, as a macro cannot refuse."""

    # The whole odds of these are compared, so any roll will do.
    exact: Sequence[Case]
    # It is enough that the macro can give what was rolled in these.
    spot_checks: Sequence[Case] = ()
    # Whether the first have all the inputs that could make a difference.
    is_all: bool = False


@lru_cache(maxsize=16)
def without_messages(system: System) -> System:
    """A macro posts no sentences, and they are much of the work of resolving a case."""
    procedures = {
        name: replace(it, says=None, whispers=None, offers=())
        for name, it in system.procedures.items()
    }
    return replace(system, procedures=procedures)


class MacroSpace(SearchSpace):
    """Only what a GM can enter at the macro's queries. `own` has its unit, if it has one."""

    traces_calls = True

    def __init__(
        self, generator: CaseGenerator, procedure: Procedure, own: Names, asked: _Asked
    ) -> None:
        self.generator = generator
        self.system = generator.system
        self.procedure = procedure
        self.options = options_as_unit(self.system)
        self.own = own
        self.asked = {(it.owner, it.field.name): it.field for it in asked.values() if it.owner}
        self.picked = dict.fromkeys(
            (it.owner, it.field.name)
            for query, it in asked.items()
            if query.options and not it.part
        )
        self.inputs = {
            it.name: replace(it, default=None) for it in procedure.inputs if it.name not in own
        }

    def cases(self, read: set[str], required: set[str], budget: int, effort: int) -> Cases:
        """`read` names the fields that bear on what is shown, and `required` on having a result."""
        read = read | {name for _, name in self.asked}

        def listing(own: Names) -> Cases | None:
            make = partial(self._listed_case, own, read)
            listed = every_case(self.generator, make, budget * effort * _LISTING, with_dice=False)
            # What has no result might have had one with other dice, or in a state not listed.
            if not listed or any(it.dice or required - read for it in listed if not _is_usable(it)):
                return None
            return Cases(list(filter(_is_usable, listed)), is_all=True)

        if cases := listing(self.own):
            return cases
        earned = min(budget / _USUAL_BUDGET, _MOST_EFFORT) * effort
        trials = list(filter(self.is_observable, search(self, earned)))
        if trials and self.own and required - read:
            # It may start with nothing to spend. What is not read can be as in any case that ran.
            able = _case_of(trials[0]).entered
            if cases := listing({name: able[name] for name in self.own}):
                return cases
        exact = dict.fromkeys(best_covering(trials, budget * effort))
        rest = [_case_of(trial) for trial in trials if trial not in exact]
        return Cases(self.generator.random.sample([*map(_case_of, exact)], len(exact)), rest)

    def enter(self) -> Names:
        own = {name: self.generator.with_random_state(it) for name, it in self.own.items()}
        return self._entered(own)

    def parameters(self, trial: Trial) -> Mapping[Parameter, Field | None]:
        entered = trial.setup.entered
        asked = (((entered[owner], name), it) for (owner, name), it in self.asked.items())
        return dict([*self.inputs.items(), *asked])

    def is_observable(self, trial: Trial) -> bool:
        return isinstance(trial.ending, ProcedureResult) and len(trial.dice) <= MOST_DICE

    def admit(self, entered: Names) -> None:
        inputs.checked_values(self.system, self.procedure.inputs, entered)

    def features(self, setup: Setup) -> Iterator[Hashable]:
        """A macro works out even the branch not taken, so an answer that is not read can matter."""
        for owner, name in self.picked:
            values = setup.fields_of(setup.entered[owner]) if owner else setup.entered
            yield owner, name, values[name]

    def _listed_case(self, own: Names, read: set[str]) -> Case:
        units = {name: Unit(it.kind, it.id, dict(it.fields)) for name, it in own.items()}
        for unit in units.values():
            for field in self.system.kinds[unit.kind].state:
                if field.name in read:
                    unit.fields[field.name] = self.generator.value(field, unit.fields)
        return self.generator.case(self.procedure, self._entered(units))

    def _entered(self, own: Names) -> Names:
        entered: dict[str, Value] = {}
        for field in self.procedure.inputs:
            if field.name in own:
                entered[field.name] = own[field.name]
            else:
                entered[field.name] = self.generator.value(field, entered)
                if isinstance(field.type, UnitOf) and field.among:
                    # A copy would not be among the choices, so only a search can vary it.
                    self.generator.note_unbounded()
                elif isinstance(field.type, UnitOf):
                    entered[field.name] = self._varied(field.name, entered[field.name])
        return entered

    def _varied(self, input_: str, unit: Unit) -> Unit:
        """A macro can be run against any unit, and not only against those in the build."""
        fields = dict(unit.fields)
        for field in (it for (owner, _), it in self.asked.items() if owner == input_):
            is_unit = isinstance(item_type(field.type), UnitOf)
            if not (field.changes or is_unit or self.generator.skips(0.5)):
                fields[field.name] = self.generator.value(field, fields)
        return Unit(unit.kind, unit.id, fields)


def _is_usable(case: Case) -> bool:
    return isinstance(case.outcome, Outcome) and len(case.dice) <= MOST_DICE


def _case_of(trial: Trial) -> Case:
    assert isinstance(trial.ending, ProcedureResult)
    entered, altered, _ = trial.setup
    usual = swap(altered)
    before = deepcopy(entered)
    swap(usual)
    left = Setup(entered, {**altered, **trial.changes})
    units = {name: it for name, it in entered.items() if isinstance(it, Unit)}
    after = {name: Unit(it.kind, it.id, left.fields_of(it)) for name, it in units.items()}
    outcome = Outcome({}, {**trial.ending.names, **after}, "", "", trial.tracer.breakdown, [])
    return Case(before, tuple(trial.dice), outcome)

"""The cases for a macro: every set of inputs if there are few, or else what a search finds."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import cycle
from typing import TypeAlias

from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import Number, Truth, UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Names, ProcedureResult
from warcodex.verify.cases import Case, CaseGenerator
from warcodex.verify.exhaustive import every_case
from warcodex.verify.roll20.inline_rolls import MOST_DICE
from warcodex.verify.roll20.pasting import Query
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
# How many middling cases each option is tried on, and the most that a number in one may be.
_BASES, _MIDDLING = 4, 90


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

    def __init__(
        self, generator: CaseGenerator, procedure: Procedure, own: Names, asked: _Asked
    ) -> None:
        self.generator = generator
        self.system = generator.system
        self.procedure = procedure
        self.options = options_as_unit(self.system)
        self.own = own
        self.asked = {(it.owner, it.field.name): it.field for it in asked.values() if it.owner}
        self.bars = {it.field.name for query, it in asked.items() if "|bar" in query.prompt}
        self.picked = dict.fromkeys(
            (it.owner, it.field.name)
            for query, it in asked.items()
            if query.options and not it.part
        )
        self.inputs = {
            it.name: replace(it, default=None) for it in procedure.inputs if it.name not in own
        }

    def cases(
        self, read: set[str], required: set[str], budget: int, effort: int, is_alone: bool
    ) -> Cases:
        """`read` names the fields that bear on what is shown, and `required` on having a result.

        Unless it `is_alone`, other units have searched the same formulas, so this searches less.
        """
        # A bar that only a requirement reads has its edges tried with the row “Errors”.
        read = read | {name for _, name in self.asked if name not in self.bars}

        def listing(own: Names) -> Cases | None:
            make = partial(self._listed_case, own, read)
            listed = every_case(self.generator, make, budget * effort * _LISTING, with_dice=False)
            # What has no result might have had one with other dice, or in a state not listed.
            if not listed or any(it.dice or required - read for it in listed if not _is_usable(it)):
                return None
            return Cases(list(filter(_is_usable, listed)), is_all=True)

        if cases := listing(self.own):
            return cases
        budget = budget if is_alone else budget // 2
        earned = min(budget / _USUAL_BUDGET, _MOST_EFFORT) * effort
        trials = list(filter(self.is_observable, search(self, earned)))
        if trials and self.own and required - read:
            # It may start with nothing to spend. What is not read can be as in any case that ran.
            able = _case_of(trials[0]).entered
            if cases := listing({name: able[name] for name in self.own}):
                return cases
        exact = dict.fromkeys(best_covering(trials, budget * effort))
        rest = [_case_of(trial) for trial in trials if trial not in exact]
        shuffled = self.generator.random.sample([*map(_case_of, exact)], len(exact))
        return Cases(shuffled, [*self._each_option(_BASES * effort), *rest])

    def _each_option(self, count: int) -> Iterator[Case]:
        """A search leans to the ends of ranges, where a cap often hides all else.

        So each option is also tried on middling numbers, and each that makes a difference on more.
        """
        drawn = filter(None, (self._middling() for _ in range(2 * count)))
        bases = sorted(drawn, key=lambda case: -len(set(_numbers(case))))[:count]
        names = [name for name, it in self.inputs.items() if it.type == Truth()]
        for field in self.inputs.values() if bases else ():
            if (None, field.name) not in self.picked or field.type == Truth():
                continue
            seen: set[tuple[int, ...]] = set()
            for option in inputs.choices(self.system, field, bases[0].entered) or ():
                if not (case := self._case({**bases[0].entered, field.name: option}, bases[0])):
                    continue
                yield case
                if _numbers(case) not in seen:
                    seen.add(_numbers(case))
                    for base in bases[1:]:
                        flags = {it: self.generator.random.random() < 0.3 for it in names}
                        entered = {**base.entered, **flags, field.name: option}
                        yield from filter(None, [self._case(entered, base)])

    def each_number(self, name: str, bases: Sequence[Case]) -> Iterator[Case]:
        """Small numbers in turn, for an input that the rules seldom let a search move."""
        fields = (
            replace(it, among=None) if it.name == name else it for it in self.procedure.inputs
        )
        freed = replace(self.procedure, inputs=tuple(fields))
        for number, base in zip(range(_MIDDLING), cycle(bases)):
            with suppress(BadInput):
                if _is_usable(case := self.generator.case(freed, {**base.entered, name: number})):
                    yield case

    def _middling(self) -> Case | None:
        """Its units are as they start, but for counters that have begun to run."""
        random = self.generator.random
        try:
            own = {name: Unit(it.kind, it.id, dict(it.fields)) for name, it in self.own.items()}
            entered = dict(self._entered(own))
            for (owner, name), field in self.asked.items():
                if field.type == Number() and not field.among and not entered[owner][name]:
                    fields = entered[owner].fields
                    fields[name] = self.generator.within(field, random.randrange(60), fields)
            for name, field in self.inputs.items():
                if field.type == Number() and not field.among and abs(entered[name]) > _MIDDLING:
                    entered[name] = self.generator.within(
                        field, random.randrange(_MIDDLING), entered
                    )
        except (BadInput, RuleError):
            return None
        return self._case(entered)

    def _case(self, entered: Names, like: Case | None = None) -> Case | None:
        """With the same dice as `like`, as far as they go."""
        faces, rolled = iter(like.faces if like else ()), []

        def die(sides: int) -> int:
            rolled.append((sides, min(next(faces, self.generator.random.randint(1, sides)), sides)))
            return rolled[-1][1]

        try:
            self.admit(entered)
            outcome = resolve(self.system, self.procedure, entered, die)
        except (BadInput, Refused, RuleError):
            return None
        return Case(entered, tuple(rolled), outcome) if len(rolled) <= MOST_DICE else None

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


def _numbers(case: Case) -> tuple[int, ...]:
    assert isinstance(case.outcome, Outcome)
    return tuple(it for it in case.outcome.names.values() if type(it) is int)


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

"""The cases for a macro: every set of inputs if there are few, and seeded ones besides."""

from collections.abc import Iterator
from itertools import chain, islice

from warcodex.model.campaign import Codex
from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import Number, Truth, UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver import inputs
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.resolver.interpreter import Names
from warcodex.verify.cases import Case, CaseMaker
from warcodex.verify.roll20.answers import Subject
from warcodex.verify.roll20.formulas import MOST_DICE

# A macro cannot refuse, so a case that the rules refuse is drawn again, up to this often.
_DRAWS = 3


class _TooMany(Exception):
    """An input has too many values to try them all."""


def cases_for(
    codex: Codex, procedure: Procedure, own: Names, asked: list[Subject], budget: int, seed: str
) -> Iterator[Case]:
    """Up to `budget` cases that have a result. `own` has the macro's unit, if it has one."""
    maker = CaseMaker(codex, seed)
    try:
        grid = list(islice(_grid(codex.system, procedure.inputs, own), budget + 1))
    except (_TooMany, RuleError):
        grid = []

    def usable(cases: Iterator[Case]) -> Iterator[Case]:
        return (c for c in cases if isinstance(c.outcome, Outcome) and len(c.dice) <= MOST_DICE)

    def in_play(entered: Names) -> Iterator[Case]:
        worn = [{name: maker.worn(unit) for name, unit in own.items()} for _ in range(2)]
        tries = ({**entered, **units} for units in (*worn, own))
        return islice(usable(_run(maker, procedure, tries)), 1)

    listed = chain.from_iterable(map(in_play, grid if len(grid) <= budget else []))
    drawn = maker.entries(procedure, budget * _DRAWS, own)
    varied = (_vary_others(maker, entered, own, asked) for entered in drawn)
    return islice(chain(listed, usable(_run(maker, procedure, varied))), budget)


def _run(maker: CaseMaker, procedure: Procedure, entries: Iterator[Names]) -> Iterator[Case]:
    for entered in entries:
        try:
            yield maker.case(procedure, entered)
        except BadInput:
            # A unit was changed after an input's range had been worked out from it.
            continue


def _grid(system: System, fields: tuple[Field, ...], given: Names) -> Iterator[Names]:
    if not fields:
        yield given
        return
    field = fields[0]
    for value in [given[field.name]] if field.name in given else _values(system, field, given):
        yield from _grid(system, fields[1:], {**given, field.name: value})


def _values(system: System, field: Field, earlier: Names) -> tuple[Value, ...] | range:
    if isinstance(field.type, Truth):
        return (False, True)
    is_single = item_type(field.type) is field.type and not isinstance(field.type, UnitOf)
    if is_single and (choices := inputs.choices(system, field, earlier)) is not None:
        return choices
    low, high = inputs.bounds(system, field, earlier)
    if not isinstance(field.type, Number) or low is None or high is None:
        raise _TooMany
    return range(low, high + 1)


def _vary_others(maker: CaseMaker, entered: Names, own: Names, asked: list[Subject]) -> Names:
    """A macro can be run against any unit, and not only against those in the build."""
    for subject in asked:
        if subject.owner and subject.owner not in own and not subject.field.changes:
            unit: Unit = entered[subject.owner]
            if maker.random.random() < 0.5:
                try:
                    value = maker.value(subject.field, unit.fields)
                except (BadInput, RuleError):
                    continue
                changed = Unit(unit.kind, unit.id, {**unit.fields, subject.field.name: value})
                entered = {**entered, subject.owner: changed}
    return entered

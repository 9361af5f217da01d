"""The cases for a macro: every set of inputs if there are few, or else what a search finds."""

from collections.abc import Callable, Iterable

from warcodex.model import formula as f
from warcodex.model.campaign import Codex
from warcodex.model.system import Procedure, System
from warcodex.model.types import UnitOf, item_type
from warcodex.model.values import Unit, Value
from warcodex.resolver.actions import Outcome
from warcodex.resolver.errors import Refused
from warcodex.resolver.interpreter import Names
from warcodex.verify.cases import Case, CaseMaker
from warcodex.verify.roll20.answers import Subject
from warcodex.verify.roll20.formulas import MOST_DICE
from warcodex.verify.search import every_case, search

# Listing needs no search, and proves more, so it may take this many times the budget.
_LISTING = 7


def cases_for(
    codex: Codex, procedure: Procedure, own: Names, asked: list[Subject], budget: int, seed: str
) -> tuple[list[Case], bool]:
    """Cases that have a result, and whether they have all the inputs that could make a difference.

    `own` has the macro's unit, if it has one. Any roll will do, since whole odds are compared.
    """
    system, maker = codex.system, CaseMaker(codex, seed)
    read = _fields_read(system, _parts(procedure)) | {it.field.name for it in asked if it.owner}
    required = _fields_read(system, [it.that for it in procedure.requires]) - read

    def in_each_state(unit: Unit) -> Unit:
        fields = dict(unit.fields)
        for field in system.kinds[unit.kind].state:
            if field.name in read:
                fields[field.name] = maker.value(field, fields)
        return Unit(unit.kind, unit.id, fields)

    def make(wear: Callable[[Unit], Unit]) -> Case:
        entered: dict[str, Value] = {}
        for field in procedure.inputs:
            if unit := own.get(field.name):
                entered[field.name] = wear(unit)
            else:
                entered[field.name] = maker.value(field, entered)
                if isinstance(field.type, UnitOf):
                    subjects = [it for it in asked if it.owner == field.name]
                    entered[field.name] = _varied(maker, entered[field.name], subjects)
        return maker.case(procedure, entered)

    def make_one_with_a_result() -> Case:
        # A macro cannot refuse.
        if not _is_usable(case := make(maker.worn)):
            raise Refused("")
        return case

    def listing(wear: Callable[[Unit], Unit], limit: int) -> list[Case] | None:
        return every_case(maker, lambda: make(wear), limit, with_dice=False)

    if (listed := listing(in_each_state, budget * _LISTING)) is not None:
        usable = list(filter(_is_usable, listed))
        # What was left out might have had a result with other dice, or in a state not listed.
        left_out = [case for case in listed if not _is_usable(case)]
        if not any(case.dice or required for case in left_out):
            return usable, True
    found = search(maker, make_one_with_a_result, budget, lambda case: case)
    if own and found:
        # The states are too many, but in one that allows the action the other inputs may be few.
        (able,) = (found[0].entered[name] for name in own)
        found += filter(_is_usable, listing(lambda _: able, budget * _LISTING) or ())
    return found, False


def _is_usable(case: Case) -> bool:
    return isinstance(case.outcome, Outcome) and len(case.dice) <= MOST_DICE


def _varied(maker: CaseMaker, unit: Unit, asked: list[Subject]) -> Unit:
    """A macro can be run against any unit, and not only against those in the build."""
    fields = dict(unit.fields)
    for field in {it.field.name: it.field for it in asked}.values():
        is_unit = isinstance(item_type(field.type), UnitOf)
        if not (field.changes or is_unit or maker.skips(0.5)):
            fields[field.name] = maker.value(field, fields)
    return Unit(unit.kind, unit.id, fields)


def _parts(procedure: Procedure) -> list[object]:
    """All that bears on its numbers or on what may be entered, but for `requires`."""
    return [
        *((it.default, it.low, it.high, it.among) for it in procedure.inputs),
        *(it.formula for it in procedure.steps),
        procedure.gives,
        *((it.loop, it.when, it.fields) for it in procedure.changes),
        *((it.loop, it.when, it.call) for it in procedure.sequels),
    ]


def _fields_read(system: System, parts: Iterable[object]) -> set[str]:
    """The names of the units' fields that these read, themselves or through their calls."""
    names: set[str] = set()
    waiting, entered = list(parts), set()
    while waiting:
        for node in f.walk(waiting.pop()):
            if isinstance(node, f.Get) and isinstance(node.owner.type, UnitOf):
                field = system.kinds[node.owner.type.kind].fields[node.name]
                limits = filter(None, (field.low, field.high, field.among))
                names |= {field.name}.union(*map(f.names_read, limits))
            elif isinstance(node, f.Call) and node.procedure not in entered:
                entered.add(node.procedure)
                called = system.procedures[node.procedure]
                waiting += [*_parts(called), *(it.that for it in called.requires)]
    return names

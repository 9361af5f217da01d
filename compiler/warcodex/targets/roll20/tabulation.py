"""Works out a helper for each pair of picks, where no formula of Roll20's could follow it.

Whether an army resists a type of damage is such a helper: it searches a list of words.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from warcodex.model import formula as f
from warcodex.model.system import Procedure, System
from warcodex.model.values import Row, Unit, as_json
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.figures import column_of, looked_up, of_picked, only_picker
from warcodex.targets.roll20.terms import NotExpressible, Term
from warcodex.targets.roll20.values import (
    Partial,
    Piecewise,
    SymbolicUnit,
    attempt,
    lift,
    select,
)

_Names: TypeAlias = dict[str, Partial]
_WorkOut: TypeAlias = Callable[[_Names], Partial]

_MOST_CASES = 5_000
# A macro is planned in several runs, and each makes the same calls.
_tables: WeakKeyDictionary[SymbolicUnit, dict[Hashable, Partial]] = WeakKeyDictionary()


def tabulated(system: System, helper: Procedure, names: _Names, work_out: _WorkOut) -> Partial:
    """The value of a call whose arguments, `names`, depend on at most two dropdowns."""
    units = [it for it in names.values() if isinstance(it, SymbolicUnit) and it.picker]
    is_simple = all(
        isinstance(it, SymbolicUnit | Term | Piecewise | Row | str) for it in names.values()
    )
    if len(units) != 1 or not is_simple or helper.rolls_dice or helper.changes_state:
        raise NotExpressible
    known = _tables.setdefault(units[0], {})
    if (key := (helper.name, *(it for it in names.values() if it is not units[0]))) not in known:
        known[key] = attempt(_table, system, helper, names, units[0], work_out)
    return known[key]


def _table(
    system: System, helper: Procedure, names: _Names, unit: SymbolicUnit, work_out: _WorkOut
) -> Partial:
    nodes = (node for it in (helper, *system.needed_by(helper.nodes)) for node in it.nodes)
    fields = system.kinds[unit.kind].fields
    read = sorted({node.name for node in nodes if isinstance(node, f.Get)} & fields.keys())
    if any(fields[name].changes for name in read):
        raise NotExpressible
    pickers = {name: picker for name, it in names.items() if (picker := _picker_of(it))}
    if len(others := set(pickers.values()) - {unit.picker}) > 1:
        raise NotExpressible
    other = others.pop() if others else None

    def by_option(picker: Any) -> tuple[list[Hashable], dict[Hashable, _Names]]:
        """A mark for each option, and for each mark the arguments that its options give."""
        own = {it: _values(names[it], picker) for it in pickers if pickers[it] is picker}
        rows = [
            {name: values[at] for name, values in own.items()}
            for at in range(len(picker.options) if picker else 1)
        ]
        marks: list[Hashable] = [tuple(_mark(it, read) for it in row.values()) for row in rows]
        return marks, dict(zip(marks, rows, strict=True))

    (firsts, rows), (seconds, columns) = by_option(unit.picker), by_option(other)
    if len(rows) * len(columns) > _MOST_CASES:
        raise NotExpressible
    numbers: dict[Partial, int] = {}
    lines = {}
    for mark, row in rows.items():
        line = {}
        for second, column in columns.items():
            value = work_out(names | {name: _lifted(it) for name, it in (row | column).items()})
            if not (isinstance(value, str | Row) or (isinstance(value, Term) and value.is_known)):
                raise NotExpressible
            line[second] = numbers.setdefault(value, len(numbers))
        lines[mark] = [line[second] for second in seconds]
    table = [lines[mark] for mark in firsts]
    if other:
        return select(looked_up(unit.picker, other, table), list(enumerate(numbers)))
    return select(of_picked(unit.picker, [line[0] for line in table]), list(enumerate(numbers)))


def _picker_of(value: Partial) -> Any:
    """None for a value that is known."""
    if isinstance(value, SymbolicUnit):
        return value.picker
    if not isinstance(value, Term | Piecewise) or (isinstance(value, Term) and value.is_known):
        return None
    if not (picker := only_picker(value if isinstance(value, Term) else value.key)):
        raise NotExpressible
    return picker


def _values(value: Partial, picker: Any) -> list[Partial]:
    if isinstance(value, SymbolicUnit):
        return list(value.options)
    if isinstance(value, Term):
        return [t.number(it) for it in column_of(value, len(picker.options))]
    if not all(isinstance(case, str | Row) for _, case in value.steps):
        raise NotExpressible
    return [select(key, value.steps) for key in _values(value.key, picker)]


def _mark(value: Partial, read: list[str]) -> Hashable:
    return repr([as_json(value[name]) for name in read]) if isinstance(value, Unit) else value


def _lifted(value: Partial) -> Partial:
    if not isinstance(value, Unit):
        return value
    return SymbolicUnit(value.kind, lambda name: lift(value[name]))

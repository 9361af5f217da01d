"""Which fields of units bear on a macro's rows, and so must be listed for it to be exhaustive."""

from collections.abc import Iterable, Sequence

from warcodex.model import formula as f
from warcodex.model.system import Field, Procedure, System
from warcodex.model.types import UnitOf
from warcodex.verify.roll20.expected import Shown


def fields_shown(system: System, procedure: Procedure, shown: Sequence[Shown] | None) -> set[str]:
    """With no `shown`, all that bear on any of its numbers or its dice."""
    limits = [*_limits(procedure.inputs), *(it.default for it in procedure.inputs)]
    steps = {step.name: step.formula for step in procedure.steps}
    # What is changed may be read again, by a later call or as a row, so then all of it counts.
    calls = system.called_by(procedure.acts)
    if shown is None or any(it.owner for it in shown) or any(it.changes for it in calls):
        changes = [(it.loop, it.when, it.fields) for it in procedure.changes]
        follow_ups = [(it.loop, it.when, it.call) for it in procedure.follow_ups]
        return _fields_read(system, (*limits, *steps.values(), *changes, *follow_ups))
    names = [it.name for it in shown]
    for name in names:
        names += sorted(f.names_read(steps[name]) & steps.keys() - set(names))
    return _fields_read(system, (*limits, *(steps[name] for name in names)))


def fields_read(system: System, procedure: Procedure) -> set[str]:
    """Any of these may decide whether it has a result at all."""
    return _fields_read(system, (*procedure.nodes, *_limits(procedure.inputs)))


def _limits(fields: Iterable[Field]) -> list[f.Formula]:
    return [it for field in fields for it in (field.low, field.high, field.among) if it]


def _fields_read(system: System, parts: object) -> set[str]:
    """By these or by their calls, with the fields that limit them, and those that limit those."""
    nodes = list(f.walk(parts))
    nodes += [node for called in system.needed_by(nodes) for node in called.nodes]
    read = [
        (node.owner.type.kind, node.name)
        for node in nodes
        if isinstance(node, f.Get) and isinstance(node.owner.type, UnitOf)
    ]
    read = list(dict.fromkeys(read))
    for kind, name in read:
        limiting = set().union(*map(f.names_read, _limits([system.kinds[kind].fields[name]])))
        read += [(kind, it) for it in sorted(limiting) if (kind, it) not in read]
    return {name for _, name in read}

"""Fills the holes in the labels and texts of rows, for a system's options."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from warcodex.diagnostics import Span, fault
from warcodex.model.system import System
from warcodex.model.values import Row
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import evaluate
from warcodex.source.nodes import Block


def worded(system: System) -> System:
    """The system with its rows as paper has them. Do this again whenever its options change."""
    new: dict[int, Any] = {}
    for chart in system.charts.values():
        for wording in chart.wordings:
            try:
                text = evaluate(system, wording.printed, {})
            except (Refused, RuleError) as error:
                raise fault("bad-value", str(error), wording.span) from None
            old = chart.rows[wording.place]
            row = new.get(id(old), old)
            label = text if wording.column == "label" else row.label
            new[id(old)] = replace(row, label=label, cells=row.cells | {wording.column: text})
    result: System = _with_rows(system, new) if new else system
    return result


def _with_rows(part: Any, new: dict[int, Any]) -> Any:
    """Formulas and options can hold rows too. What holds none of the new ones stays as it is."""
    if id(part) not in new and not isinstance(part, str | int | Row | Span | Block):
        old: dict[Any, Any]
        if isinstance(part, tuple | dict):
            old = dict(part if isinstance(part, dict) else enumerate(part))
        else:
            members = fields(part) if is_dataclass(part) else ()
            old = {member.name: getattr(part, member.name) for member in members}
        made = {key: _with_rows(value, new) for key, value in old.items()}
        if all(made[key] is old[key] for key in old):
            new[id(part)] = part
        elif isinstance(part, tuple | dict):
            new[id(part)] = made if isinstance(part, dict) else tuple(made.values())
        else:
            new[id(part)] = replace(part, **made)
    return new.get(id(part), part)

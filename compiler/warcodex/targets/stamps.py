"""A short mark of what a page or a macro was made from, by which a GM can spot a stale one."""

import json
from dataclasses import fields, is_dataclass, replace
from hashlib import sha256
from weakref import WeakKeyDictionary

from warcodex.diagnostics import Span
from warcodex.memo import once_per_system
from warcodex.model.system import System
from warcodex.model.values import Unit

# Each of a unit's pages and macros asks for its stamp.
_of_units: WeakKeyDictionary[Unit, str] = WeakKeyDictionary()


def stamp(system: System, unit: Unit | None = None) -> str:
    """As `3f9a` for a system's rules and options, or `3f9a-07c2` with a unit's figures."""
    if not unit:
        return _of_rules(system)
    if unit not in _of_units:
        _of_units[unit] = _digest(unit.fields)
    return f"{_of_rules(system)}-{_of_units[unit]}"


@once_per_system
def _of_rules(system: System) -> str:
    return _digest(replace(system, examples=()))


def _digest(checked: object) -> str:
    return sha256(json.dumps(checked, default=_as_data).encode()).hexdigest()[:4]


def _as_data(part: object) -> object:
    """Where a thing was written is left out, so comments and the folder's name change nothing."""
    if isinstance(part, Span):
        return None
    if is_dataclass(part):
        return [type(part).__name__, *(getattr(part, field.name) for field in fields(part))]
    return repr(part)

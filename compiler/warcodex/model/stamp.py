"""A short mark of what a page or a macro was made from, by which a GM can spot a stale one."""

import json
from collections.abc import Iterable
from hashlib import sha256

from warcodex.model.system import System
from warcodex.model.values import Unit, as_json


def stamp(system: System, unit: Unit | None = None) -> str:
    """As `3f9a` for a system's rules and options, or `3f9a-07c2` with a unit's figures."""
    options = {name: as_json(option.value) for name, option in system.options.items()}
    halves = [[system.digest, options], *([unit.fields] if unit else [])]
    return "-".join(digest(half)[:4] for half in halves)


def stamp_of_all(system: System, units: Iterable[Unit]) -> str:
    """For a macro that has the figures of many units in it."""
    return f"{stamp(system)}-{digest([unit.fields for unit in units])[:4]}"


def digest(data: object) -> str:
    """It is taken of what the author wrote, so no change to the compiler can alter it."""
    return sha256(json.dumps(data, default=_as_data).encode()).hexdigest()


def _as_data(value: object) -> object:
    return value.fields if isinstance(value, Unit) else as_json(value)

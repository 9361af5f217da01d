"""Units as a save holds them, and figures as the scripts do. See docs/saves.md."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from typing import Any

from warcodex.model.system import System
from warcodex.model.values import Row, Unit, Value


@dataclass(eq=False)
class Kept(Unit):
    """A unit that has a key. `start` is None if it was made in play, and is saved whole."""

    key: str
    start: dict[str, Any] | None = None


def journal_id(system: str) -> str:
    """The journal that holds a system's save."""
    return sha256(f"{system}/saved".encode()).hexdigest()[:16]


def save_text(system: str, units: Mapping[str, Any]) -> str:
    blank = {"format": 1, "system": system, "battle": None, "recent": [], "count": 0, "log": []}
    return json.dumps(blank | {"units": units})


def key_for(id: str, copy: int) -> str:
    return f"{id}#{copy}" if copy > 1 else id


def copy_of(system: System, unit: Unit, copy: int = 1) -> list[Kept]:
    """A built unit at its start, and then the units inside it, whose ids are their paths."""
    kept: dict[Unit, Kept] = {}
    waiting: list[tuple[Unit, str]] = []

    def copied(value: Value, path: str) -> Value:
        match value:
            case Unit():
                if value not in kept:
                    kept[value] = Kept(value.kind, value.id, {}, key_for(path, copy))
                    waiting.append((value, path))
                return kept[value]
            case tuple():
                return tuple(copied(it, f"{path}/{place}") for place, it in enumerate(value, 1))
            case dict():
                return {name: copied(it, f"{path}/{name}") for name, it in value.items()}
        return value

    copied(unit, unit.id)
    for original, path in waiting:
        twin = kept[original]
        twin.fields = copied(original.fields, path)
        twin.start = Encoder(system).data(twin.fields)
        if copy > 1:
            twin.fields["name"] += f" ({copy})"
    return list(kept.values())


class Encoder:
    """Gives values as JSON data. A unit that a rule made takes the first key that is free."""

    def __init__(self, system: System, taken: Iterable[str] = ()) -> None:
        self.system = system
        self.taken = set(taken)
        self.keys: dict[Unit, str] = {}
        self.met: list[Unit] = []

    def data(self, value: Value) -> Any:
        match value:
            case tuple():
                return [self.data(item) for item in value]
            case dict():
                return {name: self.data(member) for name, member in value.items()}
            case Row():
                charts = self.system.charts
                return {"$row": [next(n for n in charts if value in charts[n].rows), value.key]}
            case Unit():
                return {"$unit": self._key(value)}
        return value

    def saved(self, value: Value) -> dict[str, dict[str, Any]]:
        """The entry for each unit that can be reached from a value. Some may be empty."""
        self.data(value)
        entries = {}
        # Encoding a unit adds those that it refers to.
        for unit in self.met:
            entry = self.data(unit.fields)
            if isinstance(unit, Kept) and unit.start is not None:
                state = (field.name for field in self.system.kinds[unit.kind].state)
                entry = {name: entry[name] for name in state if entry[name] != unit.start[name]}
            entries[self.keys[unit]] = entry
        return entries

    def _key(self, unit: Unit) -> str:
        if unit not in self.keys:
            free = (key for n in count(1) if (key := f"{unit.kind}+{n}") not in self.taken)
            self.keys[unit] = unit.key if isinstance(unit, Kept) else next(free)
            self.taken.add(self.keys[unit])
            self.met.append(unit)
        return self.keys[unit]

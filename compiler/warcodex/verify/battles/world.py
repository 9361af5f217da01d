"""The units of a table, under the keys that docs/saves.md gives them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, TypeAlias

from warcodex.model.campaign import Codex
from warcodex.model.values import Row, Unit, Value

Snapshot: TypeAlias = dict[str, tuple[Unit, dict[str, Value]]]


def units_in(value: Value) -> Iterator[Unit]:
    match value:
        case Unit():
            yield value
        case tuple() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from units_in(item)


def reach(roots: Iterable[Unit]) -> list[Unit]:
    """Every unit that can be reached from these, the nearest first."""
    met = list(dict.fromkeys(roots))
    for unit in met:
        met += [it for it in dict.fromkeys(units_in(unit.fields)) if it not in met]
    return met


class World:
    """The `id` of each unit here is its key."""

    def __init__(self, codex: Codex) -> None:
        self.system = codex.system
        self.units: dict[str, Unit] = {}
        self._starts: dict[str, dict[str, Any]] = {}
        self._charts = {row: name for name, it in self.system.charts.items() for row in it.rows}

    def built(self, original: Unit, copy: int) -> Unit:
        """A copy of a built unit. Each unit inside it has the path that leads there for an id."""
        suffix = f"#{copy}" if copy > 1 else ""
        if original.id + suffix in self.units:
            return self.units[original.id + suffix]
        twins: dict[Unit, Unit] = {}
        waiting: list[tuple[Unit, str]] = []

        def copied(value: Value, path: str) -> Value:
            match value:
                case Unit():
                    if value not in twins:
                        twins[value] = Kept(value.kind, path + suffix, {})
                        waiting.append((value, path))
                    return twins[value]
                case tuple():
                    return tuple(copied(it, f"{path}/{at}") for at, it in enumerate(value, 1))
                case dict():
                    return {name: copied(it, f"{path}/{name}") for name, it in value.items()}
            return value

        copied(original, original.id)
        for unit, path in waiting:
            twin = self.units[path + suffix] = twins[unit]
            twin.fields = copied(unit.fields, path)
            twin.fields["name"] += f" ({copy})" if suffix else ""
            self._starts[twin.id] = self.data(twin.fields)
        return twins[original]

    def take_in(self, unit: Unit, tag: str = "") -> Unit:
        """A twin of a new unit, under the first key that is free."""
        keys = (f"{unit.kind}+{tag}{number}" for number in count(1))
        return self.keep(unit, next(key for key in keys if key not in self.units))

    def keep(self, unit: Unit, key: str) -> Unit:
        self.units[key] = Kept(unit.kind, key, unit.fields)
        return self.units[key]

    def update(self, roots: Iterable[Unit], tag: str = "battle-") -> dict[Unit, Unit]:
        """Take the state of the copies that an action left. Gives our unit for each."""
        ours = {
            unit: self.units[unit.id] if isinstance(unit, Kept) else self.take_in(unit, tag)
            for unit in reach(roots)
        }

        def linked(value: Value) -> Value:
            match value:
                case Unit():
                    return ours[value]
                case tuple():
                    return tuple(map(linked, value))
                case dict():
                    return {name: linked(member) for name, member in value.items()}
            return value

        for unit, fields in [(ours[copy], linked(copy.fields)) for copy in ours]:
            unit.fields = fields
        return ours

    def snapshot(self) -> Snapshot:
        """Fields are replaced and never changed in place, so this need not copy them."""
        return {key: (unit, unit.fields) for key, unit in self.units.items()}

    def restore(self, snapshot: Snapshot) -> None:
        self.units = {key: unit for key, (unit, _) in snapshot.items()}
        for unit, fields in snapshot.values():
            unit.fields = fields

    def saved(self) -> dict[str, dict[str, Any]]:
        """The `units` of a save."""
        entries = {}
        for key, unit in self.units.items():
            entry = self.data(unit.fields)
            if start := self._starts.get(key):
                entry = {name: data for name, data in entry.items() if data != start[name]}
            if entry:
                entries[key] = entry
        return entries

    def data(self, value: Value) -> Any:
        match value:
            case int() | str():
                return value
            case tuple():
                return [self.data(item) for item in value]
            case Row():
                return {"$row": [self._charts[value], value.key]}
            case Unit():
                return {"$unit": value.id}
        return {name: self.data(member) for name, member in value.items()}


class Kept(Unit):
    """A unit that has a key, or the resolver's copy of one."""

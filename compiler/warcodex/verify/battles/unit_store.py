"""The units in play, under the keys that docs/maintainers/formats.md gives them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, TypeAlias

from warcodex.model.campaign import Encounter, Ruleset
from warcodex.model.system import System
from warcodex.model.values import Row, Unit, Value, named_items
from warcodex.resolver.actions import Outcome

Snapshot: TypeAlias = dict[str, tuple[Unit, dict[str, Value]]]


class StoredUnit(Unit):
    """A unit that has a key, or the resolver's copy of one."""


def save_of(
    system: System, units: Mapping[str, Any], battle: str | None = None, count: int = 0
) -> dict[str, Any]:
    """A save with nothing in its log. `count` is how many entries there have ever been."""
    # Its units are as play left them, in range or not.
    beyond = [f"{kind.name}.{it.name}" for kind in system.kinds.values() for it in kind.state]
    blank = {"format": 1, "system": system.id, "recent": [], "beyond": beyond, "log": []}
    return blank | {"battle": battle, "units": units, "count": count}


def key_for(id: str, copy: int) -> str:
    return f"{id}#{copy}" if copy > 1 else id


def mapped(value: Value, change: Callable[[Value], Any], sequence: type = tuple) -> Any:
    """A value with each row and unit in it changed. JSON data has a `list` for a sequence."""
    if isinstance(value, int | str | None):
        return value
    if isinstance(value, tuple):
        return sequence([mapped(item, change, sequence) for item in value])
    if isinstance(value, dict):
        return {name: mapped(member, change, sequence) for name, member in value.items()}
    return change(value)


def units_in(value: Value) -> Iterator[Unit]:
    if isinstance(value, Unit):
        yield value
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, int | str):
                yield from units_in(item)


def reachable(roots: Iterable[Unit]) -> list[Unit]:
    """Every unit that can be reached from these, the nearest first."""
    met = list(dict.fromkeys(roots))
    known = set(met)
    for unit in met:
        new = [it for it in dict.fromkeys(units_in(unit.fields)) if it not in known]
        met += new
        known.update(new)
    return met


class UnitStore:
    """The `id` of each unit here is its key."""

    def __init__(self, ruleset: Ruleset, in_battle: bool = False) -> None:
        self.in_battle = in_battle
        self.system = ruleset.system
        self.units: dict[str, Unit] = {}
        # The fields of each built unit before any play, as data.
        self.starts: dict[str, dict[str, Any]] = {}
        self._charts = {row: name for name, it in self.system.charts.items() for row in it.rows}

    def built(self, original: Unit, copy: int) -> Unit:
        """A copy of a built unit. Each unit inside it has the path that leads there for an id."""
        if known := self.units.get(key_for(original.id, copy)):
            return known
        copies: dict[Unit, Unit] = {}
        waiting: list[tuple[Unit, str]] = []

        def copied(value: Value, path: str) -> Value:
            match value:
                case Unit(is_shared=True) if value is not original:
                    return self.built(value, copy)
                case Unit():
                    if value not in copies:
                        copies[value] = StoredUnit(value.kind, key_for(path, copy), {})
                        waiting.append((value, path))
                    return copies[value]
                case tuple():
                    return tuple(copied(it, f"{path}/{at}") for at, it in named_items(value))
                case dict():
                    return {name: copied(it, f"{path}/{name}") for name, it in value.items()}
            return value

        copied(original, original.id)
        for unit, path in waiting:
            stored = self.units[key_for(path, copy)] = copies[unit]
            stored.fields = copied(unit.fields, path)
            stored.fields["name"] += f" ({copy})" if copy > 1 else ""
            self.starts[stored.id] = self.data(stored.fields)
        return copies[original]

    def place(self, encounter: Encounter, built: Iterable[Unit]) -> dict[str, Value]:
        """Take in an encounter's units, and give what it enters in their terms."""
        keys = encounter.unit_keys()
        for unit in built:
            if unit.id in keys.values():
                self.built(unit, 1)
        made = [self.keep(unit, key) for unit, key in keys.items() if "+" in key]

        def ours(value: Value) -> Value:
            return mapped(value, lambda it: self.units[keys[it]] if it in keys else it)

        for unit in made:
            unit.fields = ours(unit.fields)
        return dict(ours(dict(encounter.entered)))

    def add_new(self, unit: Unit, tag: str = "") -> Unit:
        """A copy of a new unit, under the first key that is free."""
        keys = (f"{unit.kind}+{tag}{number}" for number in count(1))
        return self.keep(unit, next(key for key in keys if key not in self.units))

    def keep(self, unit: Unit, key: str) -> Unit:
        self.units[key] = StoredUnit(unit.kind, key, unit.fields)
        return self.units[key]

    def apply_outcome(self, outcome: Outcome, inputs: list[str]) -> dict[Unit, Unit]:
        """As `update`, for what an action did. A unit that a default made lasts no longer."""
        inputs = ["battle", *inputs] if self.in_battle else inputs
        used = units_in(tuple(outcome.names.get(name) for name in inputs))
        stored = [unit for unit in used if isinstance(unit, StoredUnit)]
        return self.update([*stored, *(offer.unit for offer in outcome.offers)])

    def update(self, roots: Iterable[Unit]) -> dict[Unit, Unit]:
        """Take in the state of the resolver's copies, and what is new. Gives our unit for each."""
        tag = "battle-" if self.in_battle else ""
        ours = {
            unit: self.units[unit.id] if isinstance(unit, StoredUnit) else self.add_new(unit, tag)
            for unit in reachable(roots)
        }

        for copy, unit in ours.items():
            unit.fields = mapped(copy.fields, lambda it: ours.get(it, it))
        return ours

    def snapshot(self) -> Snapshot:
        """Fields are replaced and never changed in place, so this need not copy them."""
        return {key: (unit, unit.fields) for key, unit in self.units.items()}

    def restore(self, snapshot: Snapshot) -> None:
        self.units = {key: unit for key, (unit, _) in snapshot.items()}
        for unit, fields in snapshot.values():
            unit.fields = fields

    def saved(self, units: Iterable[Unit] | None = None) -> dict[str, dict[str, Any]]:
        """The `units` of a save, or the part of that which holds these."""
        entries = {}
        for unit in self.units.values() if units is None else units:
            entry = self.data(unit.fields)
            if start := self.starts.get(unit.id):
                entry = {name: data for name, data in entry.items() if data != start[name]}
            if entry:
                entries[unit.id] = entry
        return entries

    def data(self, value: Value) -> Any:
        return mapped(value, self._reference, list)

    def _reference(self, it: Row | Unit) -> Any:
        return {"$row": [self._charts[it], it.key]} if isinstance(it, Row) else {"$unit": it.id}

"""The values that rules work on, and their forms as words and as JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import Any, TypeAlias

# An int, bool, str, tuple (a list or a pool), dict (a record), Row or Unit. The checker has
# already proved which, so the stages that run formulas do not ask again.
Value: TypeAlias = Any

_WHITE_SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)


@dataclass(frozen=True, eq=False)
class Row:
    """A row of a chart, a table or a custom die. There is one object for each row."""

    key: int | str
    label: str
    cells: dict[str, Value] = field(repr=False)
    # The numbers that look this row up, if numbers do. None is an open end.
    low: int | None = None
    high: int | None = None

    def __getitem__(self, column: str) -> Value:
        return self.cells[column]

    def __deepcopy__(self, memo: object) -> "Row":
        return self

    def covers(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )


@dataclass(eq=False)
class Unit:
    """One army, character or battle: its given, derived and state fields, `name` among them."""

    kind: str
    id: str
    fields: dict[str, Value] = field(repr=False)
    # It is inside another unit, and yet it is the built unit that has its id.
    is_shared: bool = False

    def __getitem__(self, name: str) -> Value:
        return self.fields[name]

    def __deepcopy__(self, memo: dict[int, Any]) -> "Unit":
        """Each action copies its units, and most of their fields need no copying."""
        twin = memo[id(self)] = copy(self)
        twin.fields = {
            name: value if isinstance(value, int | str) else deepcopy(value, memo)
            for name, value in self.fields.items()
        }
        return twin

    @property
    def name(self) -> str:
        return str(self.fields["name"])


def paths_within(unit: Unit, by_name: bool = False) -> dict[Unit, str]:
    """The unit and each one inside it, the nearest first, with the path that leads there."""
    paths, waiting = {unit: unit.id}, [unit]

    def meet(value: Value, path: str) -> None:
        if isinstance(value, Unit) and value not in paths:
            paths[value] = path
            waiting.append(value)
        elif isinstance(value, dict):
            for name, item in value.items():
                meet(item, f"{path}/{name}")
        elif isinstance(value, tuple):
            for step, item in named_items(value) if by_name else enumerate(value, 1):
                meet(item, f"{path}/{step}")

    for each in waiting:
        meet(each.fields, paths[each])
    return paths


def named_items(items: tuple[Value, ...]) -> Iterator[tuple[int | str, Value]]:
    """A unit goes by its name, so that its state follows it when a list is put in a new order."""
    seen = Counter[str]()
    for place, item in enumerate(items, 1):
        if isinstance(item, Unit):
            name = re.sub(r"\W+", "-", item.name.lower())
            seen[name] += 1
            yield f"{name}-{seen[name]}", item
        else:
            yield place, item


def keys_within(unit: Unit) -> dict[Unit, str]:
    """Their keys in a save. The path to a shared unit, or through one, starts at its id."""
    keys = paths_within(unit, by_name=True)
    for shared in [it for it in keys if it.is_shared]:
        keys |= paths_within(shared, by_name=True)
    return keys


def in_words(value: Value) -> str:
    """A value as a card shows it."""
    match value:
        case str():
            return value
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(map(in_words, value)) if value else "none"
        case Row():
            return value.label
        case Unit():
            return value.name
    return str(value)


def trimmed(text: str) -> str:
    """Without the white space at its ends, as JavaScript counts it. Python's own differs."""
    return text.strip(_WHITE_SPACE)


def as_written(value: Value) -> Any:
    """Like `as_json`, but a unit that has no file of its own is given in full."""
    if isinstance(value, tuple):
        return [as_written(item) for item in value]
    if isinstance(value, Unit) and value.id == value.kind:
        return {name: as_written(field) for name, field in value.fields.items()}
    return as_json(value)


def as_json(value: Value) -> Any:
    """A value as `--json` gives it: a row by its key, and a unit by its id."""
    match value:
        case tuple():
            return [as_json(item) for item in value]
        case dict():
            return {name: as_json(member) for name, member in value.items()}
        case Row():
            return value.key
        case Unit():
            return value.id
    return value

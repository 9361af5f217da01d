"""Values in a form that can be counted: hashable, and equal if no rule can tell them apart."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from warcodex.model.types import ListOf, Record, Type
from warcodex.model.values import Row, Unit, Value
from warcodex.resolver.errors import Refused, RuleError


class FrozenRecord(dict[str, Value]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Failure(NamedTuple):
    """Why a roll has no result."""

    kind: type[Refused | RuleError]
    message: str

    @classmethod
    def of(cls, error: Refused | RuleError) -> "Failure":
        return cls(type(error), str(error))

    def error(self) -> Refused | RuleError:
        return self.kind(self.message)


def frozen(value: Value) -> Value:
    if type(value) is tuple:
        return tuple(map(frozen, value))
    if type(value) is dict:
        return FrozenRecord({name: frozen(member) for name, member in value.items()})
    return value


def canonical(value: Value, type_: Type) -> Value:
    """A frozen value with each pool in it sorted, highest first."""
    match type_:
        case ListOf(item, is_pool):
            items = [canonical(part, item) for part in value]
            return tuple(sorted(items, key=sort_key, reverse=True) if is_pool else items)
        case Record(members):
            return FrozenRecord({m.name: canonical(value[m.name], m.type) for m in members})
    return value


def sort_key(value: Value) -> Any:
    """Orders values of one type."""
    match value:
        case int():
            return value
        case Row():
            return value.key
        case Unit():
            return value.name, value.id
        case dict():
            return [sort_key(value[name]) for name in sorted(value)]
        case tuple():
            return [sort_key(item) for item in value]
    return value


def extra_work(value: Value) -> int:
    """How much more work a value is to handle than a number."""
    if isinstance(value, tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return 1 + 3 * len(parts) + sum(extra_work(part) for part in parts if type(part) is not int)
    return 0


def units_within(values: Iterable[Value]) -> list[Unit]:
    """Every unit that can be reached from the values, once each, nearest first."""
    found: dict[Unit, None] = {}
    queue = list(values)
    for value in queue:
        if isinstance(value, tuple):
            queue += value
        elif isinstance(value, dict):
            queue += value.values()
        elif isinstance(value, Unit) and value not in found:
            found[value] = None
            queue += value.fields.values()
    return list(found)

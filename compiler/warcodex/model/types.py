"""The types of the rule language, and who may see a value."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias


class Secrecy(IntEnum):
    """Who is shown a value. What is worked out from several values takes the highest."""

    PUBLIC = 0
    GM = 1
    SEALED = 2


@dataclass(frozen=True)
class Number:
    def __str__(self) -> str:
        return "a number"


@dataclass(frozen=True)
class Truth:
    def __str__(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Text:
    """Any text or, with `choices`, one of a few known words."""

    choices: tuple[str, ...] | None = None

    def __str__(self) -> str:
        if self.choices is None or len(self.choices) > 8:
            return "text"
        return " or ".join(f'"{choice}"' for choice in self.choices)


@dataclass(frozen=True)
class ListOf:
    """A list or, if `is_pool`, a pool, whose order no rule can observe."""

    item: "Type"
    is_pool: bool = False

    def __str__(self) -> str:
        return f"a {'pool' if self.is_pool else 'list'} (each {self.item})"


@dataclass(frozen=True)
class Member:
    name: str
    type: "Type"
    secrecy: Secrecy = Secrecy.PUBLIC


@dataclass(frozen=True)
class Record:
    members: tuple[Member, ...]

    def __str__(self) -> str:
        return f"a record of {', '.join(member.name for member in self.members)}"


@dataclass(frozen=True)
class RowOf:
    chart: str

    def __str__(self) -> str:
        return f"a row of `{self.chart}`"


@dataclass(frozen=True)
class UnitOf:
    """A unit or a battle: the only values that have identity and state."""

    kind: str

    def __str__(self) -> str:
        return f"a unit of type `{self.kind}`"


@dataclass(frozen=True)
class Nothing:
    """What an empty list holds. It fits any type."""

    def __str__(self) -> str:
        return "nothing"


Type: TypeAlias = Number | Truth | Text | ListOf | Record | RowOf | UnitOf | Nothing

NUMBER = Number()
TRUTH = Truth()
TEXT = Text()


def item_type(type_: Type) -> Type:
    """What a list holds, or the type itself if it is no list."""
    return type_.item if isinstance(type_, ListOf) else type_


def is_showable(type_: Type) -> bool:
    """Whether a value has words of its own. A record has none: its members are shown instead."""
    if isinstance(type_, ListOf):
        return is_showable(type_.item)
    return not isinstance(type_, Record)


def common(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds values of both, if there is one."""
    match first, second:
        case (Nothing(), other) | (other, Nothing()):
            return other
        case Text(ours), Text(theirs):
            return Text(tuple(dict.fromkeys(ours + theirs))) if ours and theirs else TEXT
        case ListOf(), ListOf():
            item = common(first.item, second.item)
            return ListOf(item, first.is_pool or second.is_pool) if item else None
        case Record(), Record():
            return _common_record(first, second)
    return first if first == second else None


def _common_record(first: Record, second: Record) -> Record | None:
    others = {member.name: member for member in second.members}
    if others.keys() != {member.name for member in first.members}:
        return None
    members = []
    for member in first.members:
        other = others[member.name]
        if not (type_ := common(member.type, other.type)):
            return None
        members.append(Member(member.name, type_, max(member.secrecy, other.secrecy)))
    return Record(tuple(members))


def fits(given: Type, wanted: Type) -> bool:
    return common(wanted, given) == wanted

"""The values of a rule while some of what it reads is still to be asked or rolled.

A number or a truth is a `Term`. Text and rows that are known are themselves, and a record is a
dict. The rest are here.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from warcodex import limits
from warcodex.model.values import Unit, Value
from warcodex.targets.roll20 import terms as t
from warcodex.targets.roll20.terms import NotExpressible, Term

Partial: TypeAlias = Any

# Stands for a value that has no form in Roll20. It does no harm until something reads it.
UNKNOWN = object()
# A loop whose length is asked for is written out only up to this many turns.
_MOST_TURNS = 12
_MOST_KNOWN_TURNS = 200
_MOST_CASES = 1_000


@dataclass(frozen=True)
class Piecewise:
    """The value of the last step that starts at or below `key`, or else of the first."""

    key: Term
    steps: tuple[tuple[int, Partial], ...]

    def __post_init__(self) -> None:
        if len(cases(self)) > _MOST_CASES:
            raise NotExpressible


class Entry(NamedTuple):
    is_there: Term
    value: Partial


@dataclass(frozen=True)
class Batch:
    """`count` entries made alike. `entry` takes a turn from 0, or a token for any turn."""

    count: Term
    entry: Callable[[Hashable], Entry]


@dataclass(frozen=True)
class Items:
    """A list or a pool."""

    parts: tuple[Entry | Batch, ...]

    def __post_init__(self) -> None:
        if len(self.parts) > limits.LIST_LENGTH:
            raise NotExpressible

    def entries(self) -> Iterator[Entry]:
        for part in self.parts:
            if isinstance(part, Entry):
                yield part
                continue
            if part.count.high > (_MOST_KNOWN_TURNS if part.count.is_known else _MOST_TURNS):
                raise NotExpressible
            for turn in range(part.count.high):
                is_there, value = part.entry(turn)
                if is_there is not t.ZERO:
                    yield Entry(t.at_least(part.count, turn + 1) * is_there, value)

    def values(self) -> list[Partial]:
        """Its items, if it is known which are there."""
        entries = list(self.entries())
        if any(entry.is_there is not t.ONE for entry in entries):
            raise NotExpressible
        return [entry.value for entry in entries]


@dataclass(frozen=True)
class Summary:
    """What a rule can learn of a list whose items it cannot read one by one."""

    total: Callable[[], Term]
    length: Term


@dataclass(eq=False)
class SymbolicUnit:
    """A unit. `field` gives a field as it was before the procedure ran."""

    kind: str
    field: Callable[[str], Partial]
    # If it is picked from a dropdown: that question, and the unit for each of its options.
    picker: Any = None
    options: Sequence[Unit] = ()


def listing(values: Sequence[Partial]) -> Items:
    return Items(tuple(Entry(t.ONE, value) for value in values))


def lift(value: Value) -> Partial:
    match value:
        case int():
            return t.number(value)
        case tuple():
            return listing([lift(item) for item in value])
        case dict():
            return {name: lift(member) for name, member in value.items()}
        case Unit():
            return UNKNOWN
    return value


def known(value: Partial) -> Partial:
    if value is UNKNOWN:
        raise NotExpressible
    return value


def attempt(work: Callable[..., Partial], *arguments: object) -> Partial:
    try:
        return work(*arguments)
    except NotExpressible:
        return UNKNOWN


def select(key: Term, steps: Sequence[tuple[int, Partial]]) -> Partial:
    """One of several values, by a key. Steps that the key cannot reach are left out."""
    reached = [steps[0]]
    for step in steps[1:]:
        if step[0] <= key.low:
            reached = [step]
        elif step[0] <= key.high:
            reached.append(step)
    first, *others = (known(value) for _, value in reached)
    if all(value is first for value in others):
        return first
    return (t.piecewise if isinstance(first, Term) else Piecewise)(key, tuple(reached))


def either(test: Term, then: Partial, otherwise: Partial) -> Partial:
    return select(test, [(0, otherwise), (1, then)])


def across(value: Partial, work: Callable[[Partial], Partial]) -> Partial:
    """Apply `work` to a value, or to each that it may turn out to be."""
    if not isinstance(value, Piecewise):
        return work(known(value))
    return select(value.key, [(start, across(case, work)) for start, case in value.steps])


def cases(value: Partial) -> list[Partial]:
    """All that a value may turn out to be, some perhaps twice."""
    if not isinstance(value, Piecewise):
        return [value]
    return [leaf for _, case in value.steps for leaf in cases(case)]

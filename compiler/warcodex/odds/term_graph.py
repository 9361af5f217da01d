"""Values that depend on dice, as a graph whose leaves are the dice.

Wherever a term is expected, a plain value will do: it is a term that depends on nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from warcodex.model.formula import Formula
from warcodex.model.values import Value
from warcodex.odds.reducers import Reducer

# The chance of a value is its share of the total weight.
Weights: TypeAlias = dict[Value, int]
# Tests, each with the way that it went.
Path: TypeAlias = frozenset[tuple["Term", bool]]


class RandomValue:
    """A value that the dice have yet to settle."""

    __slots__ = ()


@dataclass(eq=False, slots=True)
class Term(RandomValue):
    """A function of other terms."""

    function: Callable[..., Value]
    arguments: tuple[Value, ...]
    # The arguments that are terms.
    reads: list["Term"]
    # It has a value for each item of these batches.
    batches: frozenset["Batch"]
    # Off this path, nothing reads its value.
    path: Path
    # A bit for each draw that it depends on. Terms with no bit in common are independent.
    draws: int


class Draw(Term):
    """A fresh roll. Its function gives `Weights`."""

    __slots__ = ()


@dataclass(eq=False, slots=True)
class Group(Draw):
    """A number, and how many items of a batch show it. One term stands for all the numbers.

    By itself it gives every such pair alike. A fold that reads it weighs them by `faces`.
    """

    faces: Weights


@dataclass(eq=False, slots=True)
class Batch:
    """Items that are rolled alike and apart, such as a pool's dice. One term stands for all."""

    origin: Formula
    size: Value
    within: frozenset["Batch"]
    path: Path


@dataclass(eq=False, slots=True)
class Fold(Term):
    """`share`, combined over a batch. Its arguments are the size, and what all items read."""

    batch: Batch
    reducer: Reducer
    share: Term
    # If the share reads this, there is a share for each group and not for each item.
    group: Group | None


class NotIndependent(Exception):
    """The items of a batch depend on each other after all. Trace again, with them spelt out."""

    def __init__(self, batch: Batch) -> None:
        self.origin = batch.origin


def apply(function: Callable[..., Value], *arguments: Value) -> Value:
    reads = [argument for argument in arguments if isinstance(argument, Term)]
    if not reads:
        return function(*arguments)
    batches, path, draws = reads[0].batches, reads[0].path, reads[0].draws
    for term in reads[1:]:
        batches, path, draws = batches | term.batches, path & term.path, draws | term.draws
    return Term(function, arguments, reads, batches, path, draws)


def terms_among(values: tuple[Value, ...]) -> list[Term]:
    return [value for value in values if isinstance(value, Term)]


def choose(test: Value, then: Value, otherwise: Value) -> Value:
    if not isinstance(test, Term):
        return then if test else otherwise
    if type(then) is type(otherwise) and then == otherwise:
        return then
    return apply(_pick, test, then, otherwise)


def together(*terms: Value) -> Value:
    """A term for the tuple of the values."""
    return apply(_tuple, *terms)


def repeated(reducer: Reducer, share: Value, copies: Value) -> Value:
    several = apply(reducer.repeat, share, copies) if reducer.repeat else share
    return choose(copies, several, reducer.empty)


def over_batch(batch: Batch, reducer: Reducer, share: Value) -> Value:
    if not varies_in(batch, share):
        return repeated(reducer, share, batch.size)
    if not share.batches - {batch} <= batch.within:
        raise NotIndependent(batch)
    own, common = read_by(share, batch)
    groups = [term for term in own if isinstance(term, Group)]
    arguments = (batch.size, *common)
    draws = share.draws | (batch.size.draws if isinstance(batch.size, Term) else 0)
    term = (_tuple, arguments, terms_among(arguments), batch.within, batch.path, draws)
    return Fold(*term, batch, reducer, share, groups[0] if groups else None)


def read_by(share: Term, batch: Batch) -> tuple[list[Term], list[Term]]:
    """The terms that each item has to itself, and those that all the items read."""
    own, seen = [share], {share}
    common: list[Term] = []
    for term in own:
        for argument in term.reads:
            if argument not in seen:
                seen.add(argument)
                (own if batch in argument.batches else common).append(argument)
    return own, common


def varies_in(batch: Batch | None, value: Value) -> bool:
    return isinstance(value, Term) and batch in value.batches


def _pick(test: Value, then: Value, otherwise: Value) -> Value:
    return then if test else otherwise


def _tuple(*values: Value) -> Value:
    return values

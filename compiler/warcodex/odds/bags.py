"""Lists and records that depend on dice. They keep their parts apart for as long as they can."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from warcodex.model.values import Value
from warcodex.odds.reducers import POOLED, Reducer, leading
from warcodex.odds.solver import Solver
from warcodex.odds.terms import (
    Batch,
    Term,
    Unbatch,
    Unknown,
    apply,
    choose,
    over_batch,
    repeated,
    together,
    varies_in,
)
from warcodex.odds.values import FrozenRecord, frozen


@dataclass(frozen=True)
class Run:
    """Copies of an item: none or one, unless `is_many`. In a batch, that many for each turn."""

    item: Value
    copies: Value = True
    is_many: bool = False
    # A list is in order of rank, highest first, and then in the order of its runs.
    rank: tuple[Value, ...] = ()
    batch: Batch | None = None

    def only_if(self, test: Value) -> "Run":
        if varies_in(self.batch, test):
            assert self.batch
            raise Unbatch(self.batch)
        return replace(self, copies=test if self.copies is True else choose(test, self.copies, 0))

    @property
    def is_plain(self) -> bool:
        return self.copies is True and not self.rank and not self.batch


@dataclass(frozen=True, eq=False)
class Bag(Unknown):
    runs: tuple[Run, ...]
    is_pool: bool


class Members(dict[str, Value], Unknown):
    """A record with some member that is unknown."""


def record(members: dict[str, Value]) -> Value:
    is_unknown = any(isinstance(member, Unknown) for member in members.values())
    return Members(members) if is_unknown else members


def bag(runs: Iterable[Run], is_pool: bool) -> Value:
    """A bag or, if nothing in it is unknown, a plain list."""
    kept = tuple(run for run in runs if run.copies)
    for run in kept:
        if run.batch or any(isinstance(v, Unknown) for v in (run.item, run.copies, *run.rank)):
            return Bag(kept, is_pool)
    ranked = sorted(kept, key=lambda run: run.rank, reverse=True)
    return tuple(run.item for run in ranked for _ in range(run.copies))


def whole(value: Value) -> Value:
    """One term for all of a value. For a large pool, solving it is what costs the most."""
    if isinstance(value, Bag):
        if value.is_pool:
            return fold(value, POOLED, lambda run: whole(run.item))
        if all(run.is_plain for run in value.runs):
            return together(*(whole(run.item) for run in value.runs))
        return front(value, None)
    if isinstance(value, Members):
        names = tuple(value)
        members = together(*map(whole, value.values()))
        return apply(lambda values: FrozenRecord(zip(names, values, strict=True)), members)
    return frozen(value)


def fold(items: Bag, reducer: Reducer, part: Callable[[Run], Value]) -> Value:
    shares = []
    for run in items.runs:
        share = apply(reducer.start, part(run)) if reducer.start else part(run)
        if run.is_many:
            share = repeated(reducer, share, run.copies)
        else:
            share = choose(run.copies, share, reducer.empty)
        shares.append(over_batch(run.batch, reducer, share) if run.batch else share)
    total = reduce(lambda ours, theirs: apply(reducer.combine, ours, theirs), shares)
    return apply(reducer.finish, total) if reducer.finish else total


def front(items: Bag, count: int | None) -> Value:
    """A term for the first items of a list."""
    return fold(items, leading(count), lambda run: together(together(*run.rank), whole(run.item)))


def in_order(numbers: Bag, highest_first: bool = True) -> Bag:
    runs = (
        replace(run, rank=(run.item if highest_first else apply(operator.neg, run.item),))
        for run in numbers.runs
    )
    return Bag(tuple(runs), is_pool=False)


class Bags:
    """The operations that must ask which values a term can have."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver

    def runs(self, items: Value) -> tuple[Run, ...]:
        if isinstance(items, Term):
            length = apply(len, items)
            items = bag(
                (
                    Run(apply(_item_or_none, items, place), self._exceeds(length, place))
                    for place in range(max(self.solver.possible(length), default=0))
                ),
                is_pool=False,
            )
        runs = items.runs if isinstance(items, Bag) else tuple(map(Run, items))
        self.solver.budget.spend(200 * len(runs))
        return runs

    def one_by_one(self, items: Value) -> Iterator[Run]:
        """A run for each item that there may be, in order."""
        if isinstance(items, Bag) and not items.is_pool and any(run.rank for run in items.runs):
            items = whole(items)
        for run in self.runs(items):
            if run.batch:
                raise Unbatch(run.batch)
            if not run.is_many:
                yield run
                continue
            for place in range(max(self.solver.possible(run.copies), default=0)):
                self.solver.budget.spend(200)
                yield Run(run.item, self._exceeds(run.copies, place))

    def merge(self, test: Value, then: Value, otherwise: Value) -> Value:
        """One value or the other. None is the value of a branch that always fails."""
        if then is otherwise or otherwise is None:
            return then
        if then is None:
            return otherwise
        if names := next((v for v in (then, otherwise) if isinstance(v, dict)), None):
            return record(
                {n: self.merge(test, member(then, n), member(otherwise, n)) for n in names}
            )
        if bags := [value for value in (then, otherwise) if isinstance(value, Bag)]:
            fails = apply(operator.not_, test)
            runs = [run.only_if(test) for run in self.runs(then)]
            runs += [run.only_if(fails) for run in self.runs(otherwise)]
            return bag(runs, any(items.is_pool for items in bags))
        return choose(test, frozen(then), frozen(otherwise))

    def flatten(self, lists: Value, is_pool: bool) -> Value:
        parts = [
            [run.only_if(outer.copies) for run in self.runs(outer.item)]
            for outer in self.one_by_one(lists)
        ]
        is_ranked = not is_pool and any(run.rank for part in parts for run in part)
        runs = (
            replace(run, rank=(-place, *run.rank) if is_ranked else ())
            for place, part in enumerate(parts)
            for run in part
        )
        return bag(runs, is_pool)

    def sets(self, numbers: Bag) -> Value:
        runs = (
            Run(record({"size": size, "face": face}), apply(bool, size), rank=(size, face))
            for face, size in self._by_face(numbers).items()
        )
        return bag(runs, is_pool=False)

    def drop(self, numbers: Bag, count: Value, highest_first: bool) -> Value:
        sizes, runs = self._by_face(numbers), []
        to_drop = apply(max, count, 0)
        for face in sorted(sizes, reverse=highest_first):
            dropped = apply(min, sizes[face], to_drop)
            to_drop = apply(operator.sub, to_drop, dropped)
            runs.append(Run(face, apply(operator.sub, sizes[face], dropped), is_many=True))
        return bag(runs, is_pool=True)

    def _by_face(self, numbers: Bag) -> dict[int, Value]:
        """How many of the numbers show each face."""
        sizes: dict[int, Value] = {}
        for run in numbers.runs:
            if run.batch:
                raise Unbatch(run.batch)
            for face in self.solver.possible(run.item):
                self.solver.budget.spend(200)
                copies = run.copies if run.is_many else apply(_one_if, run.copies)
                size = choose(apply(operator.eq, run.item, face), copies, 0)
                sizes[face] = apply(operator.add, sizes[face], size) if face in sizes else size
        return sizes

    def _exceeds(self, number: Value, place: int) -> Value:
        is_sure = min(self.solver.possible(number)) > place
        return is_sure or apply(operator.gt, number, place)


def member(owner: Value, name: str) -> Value:
    """A member of a record, or a cell of a row."""
    return apply(operator.getitem, owner, name) if isinstance(owner, Term) else owner[name]


def _item_or_none(items: tuple[Value, ...], place: int) -> Value:
    return items[place] if place < len(items) else None


def _one_if(test: Value) -> int:
    return 1 if test else 0

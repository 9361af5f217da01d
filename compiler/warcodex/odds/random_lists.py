"""Lists and records that depend on dice. They keep their parts apart for as long as they can."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import product, repeat
from typing import NamedTuple

from warcodex.model.values import Value
from warcodex.odds.hashable_values import FrozenRecord, frozen
from warcodex.odds.reducers import POOLED, Reducer, leading
from warcodex.odds.solver import Solver
from warcodex.odds.term_graph import (
    Batch,
    Group,
    NotIndependent,
    RandomValue,
    Term,
    apply,
    choose,
    over_batch,
    read_by,
    repeated,
    together,
    varies_in,
)


class Segment(NamedTuple):
    """Copies of an item: none or one, unless `is_many`. In a batch, that many for each turn."""

    item: Value
    copies: Value = True
    is_many: bool = False
    # A list is in order of rank, highest first, and then in the order of its segments.
    rank: tuple[Value, ...] = ()
    batch: Batch | None = None

    def only_if(self, test: Value) -> "Segment":
        if varies_in(self.batch, test):
            assert self.batch
            raise NotIndependent(self.batch)
        if test is True:
            return self
        return self._replace(copies=test if self.copies is True else choose(test, self.copies, 0))


@dataclass(eq=False, slots=True)
class RandomList(RandomValue):
    segments: tuple[Segment, ...]
    is_pool: bool

    @property
    def is_plain(self) -> bool:
        """Whether it is known which items are there, and in what order."""
        return all(it.copies is True and not it.rank and not it.batch for it in self.segments)


class RandomRecord(dict[str, Value], RandomValue):
    """A record with some member that is unknown."""


def record(members: dict[str, Value]) -> Value:
    return RandomRecord(members) if any_random(members.values()) else members


def any_random(values: Iterable[Value]) -> bool:
    return any(map(isinstance, values, repeat(RandomValue)))


def random_list(segments: Iterable[Segment], is_pool: bool) -> Value:
    """A `RandomList` or, if nothing in it is unknown, a plain list."""
    kept = [segment for segment in segments if segment.copies]
    for segment in kept:
        if segment.batch or any_random((segment.item, segment.copies, *segment.rank)):
            return RandomList(tuple(kept), is_pool)
    ranked = sorted(kept, key=lambda it: it.rank, reverse=True)
    return tuple(segment.item for segment in ranked for _ in range(segment.copies))


def as_term(value: Value) -> Value:
    """One term for all of a value. For a large pool, solving it is what costs the most."""
    if isinstance(value, RandomList):
        if value.is_pool:
            return fold(value, POOLED, lambda it: as_term(it.item))
        if value.is_plain:
            return together(*(as_term(segment.item) for segment in value.segments))
        return first_items(value, None)
    if isinstance(value, RandomRecord):
        names = tuple(value)
        members = together(*map(as_term, value.values()))
        return apply(lambda values: FrozenRecord(zip(names, values, strict=True)), members)
    return frozen(value)


def fold(items: RandomList, reducer: Reducer, part: Callable[[Segment], Value]) -> Value:
    shares = []
    for segment in items.segments:
        share = apply(reducer.start, part(segment)) if reducer.start else part(segment)
        if segment.is_many:
            share = repeated(reducer, share, segment.copies)
        elif segment.copies is not True:
            share = choose(segment.copies, share, reducer.empty)
        shares.append(over_batch(segment.batch, reducer, share) if segment.batch else share)
    total = reduce(partial(apply, reducer.combine), shares)
    return apply(reducer.finish, total) if reducer.finish else total


def first_items(items: RandomList, count: int | None) -> Value:
    """A term for the first items of a list."""
    return fold(items, leading(count), lambda it: together(together(*it.rank), as_term(it.item)))


def in_order(numbers: RandomList, highest_first: bool = True) -> RandomList:
    key = operator.pos if highest_first else operator.neg
    segments = (it._replace(rank=(apply(key, it.item),)) for it in numbers.segments)
    return RandomList(tuple(segments), is_pool=False)


class ListOperations:
    """The operations that must ask which values a term can have."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._groups: dict[tuple[Batch, Term], Group] = {}

    def segments(self, items: Value) -> tuple[Segment, ...]:
        if isinstance(items, Term):
            length = apply(len, items)
            items = random_list(
                (
                    Segment(apply(_item_or_none, items, place), self._exceeds(length, place))
                    for place in range(max(self.solver.possible(length), default=0))
                ),
                is_pool=False,
            )
        segments = items.segments if isinstance(items, RandomList) else tuple(map(Segment, items))
        self.solver.budget.spend(200 * len(segments))
        return segments

    def one_by_one(self, items: Value) -> Iterator[Segment]:
        """A segment for each item that there may be, in order."""
        is_list = isinstance(items, RandomList) and not items.is_pool
        if is_list and any(segment.rank for segment in items.segments):
            items = as_term(items)
        for segment in self.segments(items):
            if segment.batch:
                raise NotIndependent(segment.batch)
            if not segment.is_many:
                yield segment
                continue
            for place in range(max(self.solver.possible(segment.copies), default=0)):
                self.solver.budget.spend(200)
                yield Segment(segment.item, self._exceeds(segment.copies, place))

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
        if random := [value for value in (then, otherwise) if isinstance(value, RandomList)]:
            fails = apply(operator.not_, test)
            segments = [segment.only_if(test) for segment in self.segments(then)]
            segments += [segment.only_if(fails) for segment in self.segments(otherwise)]
            return random_list(segments, any(items.is_pool for items in random))
        return choose(test, frozen(then), frozen(otherwise))

    def flatten(self, lists: Value, is_pool: bool) -> Value:
        parts = [
            [segment.only_if(outer.copies) for segment in self.segments(outer.item)]
            for outer in self.one_by_one(lists)
        ]
        is_ranked = not is_pool and any(segment.rank for part in parts for segment in part)
        segments = (
            segment._replace(rank=(-place, *segment.rank) if is_ranked else ())
            for place, part in enumerate(parts)
            for segment in part
        )
        return random_list(segments, is_pool)

    def sets(self, numbers: RandomList) -> Value:
        batch, sizes = numbers.segments[0].batch, {}
        if group := self._group(numbers):
            sizes[apply(operator.getitem, group, 0)] = apply(operator.getitem, group, 1)
        segments = (
            Segment(
                record({"size": size, "face": face}),
                apply(bool, size),
                rank=(size, face),
                batch=batch,
            )
            for face, size in (sizes or self._by_face(numbers)).items()
        )
        return random_list(segments, is_pool=False)

    def drop(self, numbers: RandomList, count: Value, highest_first: bool) -> Value:
        sizes, segments = self._by_face(numbers), []
        to_drop = apply(max, count, 0)
        for face in sorted(sizes, reverse=highest_first):
            dropped = apply(min, sizes[face], to_drop)
            to_drop = apply(operator.sub, to_drop, dropped)
            segments.append(Segment(face, apply(operator.sub, sizes[face], dropped), is_many=True))
        return random_list(segments, is_pool=True)

    def _group(self, numbers: RandomList) -> Group | None:
        """One term for all the sets, if the numbers are a known count of like, independent ones."""
        (item, copies, _, _, batch), *others = numbers.segments
        if others or not batch or copies is not True or not varies_in(batch, item):
            return None
        _, common = read_by(item, batch)
        if common or isinstance(batch.size, Term) or None in (faces := self.solver.weights(item)):
            return None
        if (batch, item) not in self._groups:
            self.solver.budget.hold(len(faces) * (batch.size + 1), work_each=5)
            pairs = dict.fromkeys(product(faces, range(batch.size + 1)), 1)
            group = Group(pairs.copy, (), [], item.batches, frozenset(), item.draws, faces)
            self._groups[batch, item] = group
        return self._groups[batch, item]

    def _by_face(self, numbers: RandomList) -> dict[int, Value]:
        """How many of the numbers show each face."""
        sizes: dict[int, Value] = {}
        for segment in numbers.segments:
            if segment.batch:
                raise NotIndependent(segment.batch)
            for face in self.solver.possible(segment.item):
                self.solver.budget.spend(200)
                copies = segment.copies if segment.is_many else apply(_one_if, segment.copies)
                size = choose(apply(operator.eq, segment.item, face), copies, 0)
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

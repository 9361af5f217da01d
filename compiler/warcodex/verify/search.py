"""Chooses cases: all that there are, or else those that reach each branch and each edge.

A host says how to make one case, in a function that draws its inputs and dice from a `CaseMaker`.
It may raise `BadInput`, `Refused` or `RuleError` if there is no case to be had from those draws.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import prod
from random import Random
from typing import Generic, TypeVar

from warcodex.model.system import System
from warcodex.resolver.actions import Outcome
from warcodex.resolver.dice import DiceSource, every_roll
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Interpreter
from warcodex.verify.cases import DIE, ENDLESS, Case, CaseMaker, Draw
from warcodex.verify.edges import Watcher

T = TypeVar("T")

_NO_CASE = (BadInput, Refused, RuleError)
# The resolver is much quicker than a host, so several cases are tried for each one that is kept.
_TRIES = 3
# The same, in formulas worked out: a long rule has fewer tries, but never fewer than its budget.
_WORK = 1_000


class _TooMany(Exception):
    pass


def every_case(
    maker: CaseMaker, make: Callable[[], T], limit: int, with_dice: bool = True
) -> list[T] | None:
    """Each way that the draws can go, shuffled, or None if there are more than `limit`."""

    def attempt(turn: DiceSource) -> list[T]:
        sizes = []

        def steer(draw: Draw, numbers: range) -> int | None:
            if draw[0] == DIE and not with_dice:
                return None
            sizes.append(len(numbers))
            if draw[0] == ENDLESS or prod(sizes) > limit * _TRIES:
                raise _TooMany
            return numbers[turn(len(numbers)) - 1]

        maker.begin(steer)
        try:
            return [make()]
        except _NO_CASE:
            return []

    found: list[T] = []
    maker.is_listing = True
    try:
        for count, (made, chance) in enumerate(every_roll(attempt)):
            # The first case shows roughly how many there are, which saves listing most in vain.
            if count >= limit or (count == 0 and chance.denominator > limit):
                return None
            found += made
    except _TooMany:
        return None
    finally:
        maker.is_listing = False
        maker.begin(None)
    maker.random.shuffle(found)
    return found


def search(
    maker: CaseMaker, make: Callable[[], T], budget: int, case_of: Callable[[T], Case]
) -> list[T]:
    """About `budget` cases, shuffled: more only if that many each reach something new."""
    try:
        return _Search(maker, make, case_of).run(budget)
    finally:
        maker.machine = Interpreter
        maker.begin(None)


@dataclass(frozen=True, eq=False)
class _Tried(Generic[T]):
    made: T
    # With these two, the same case is made again.
    seed: int
    drawn: Mapping[Draw, int]
    # The branches that it took and the edges that it met, each as its number and as a bit.
    marks: list[int]
    bits: int
    gaps: Mapping[Hashable, int]


class _Search(Generic[T]):
    def __init__(
        self, maker: CaseMaker, make: Callable[[], T], case_of: Callable[[T], Case]
    ) -> None:
        self.maker = maker
        self.make = make
        self.case_of = case_of
        self.random = Random(maker.random.random())
        self.numbers: dict[Hashable, int] = {}
        self.watcher: Watcher | None = None
        self.work = 0
        maker.machine = self._watch

    def run(self, budget: int) -> list[T]:
        tries: list[_Tried[T]] = []
        # Each reached a branch or an edge, or else two together, that none before it had.
        pioneers: list[_Tried[T]] = []
        settlers: list[_Tried[T]] = []
        pairs = _Pairs()
        idle = 0
        for count in range(budget * _TRIES):
            if len(tries) >= budget and (idle > budget // 2 or self.work > budget * _WORK):
                break
            idle += 1
            is_afresh = not pioneers or count < budget // 2 or count % 4 == 0
            parents = pioneers if count % 2 else settlers
            known = len(self.numbers)
            if tried := self._try(*(self._afresh() if is_afresh else self._nudge(parents))):
                tries.append(tried)
                if len(self.numbers) > known or not pioneers:
                    pioneers.append(tried)
                if pairs.add(tried) or not settlers:
                    settlers.append(tried)
                    idle = 0
        kept = _most_telling(tries, budget, pioneers)
        self.random.shuffle(kept)
        return [tried.made for tried in kept]

    def _watch(self, system: System, dice: DiceSource) -> Watcher:
        self.watcher = Watcher(system, dice)
        return self.watcher

    def _try(self, seed: int, drawn: Mapping[Draw, int]) -> _Tried[T] | None:
        def steer(draw: Draw, numbers: range) -> int | None:
            return min(max(drawn[draw], numbers[0]), numbers[-1]) if draw in drawn else None

        self.maker.random.seed(seed)
        self.maker.begin(steer)
        try:
            made = self.make()
        except _NO_CASE:
            return None
        watcher = self.watcher
        assert watcher
        self.work += watcher.work
        # What was reached on the way to a refusal has not yet been seen to give the right result.
        has_result = isinstance(self.case_of(made).outcome, Outcome)
        marks = [
            self.numbers.setdefault((has_result, mark), len(self.numbers))
            for mark in (*watcher.branches, *watcher.edges)
        ]
        bits = sum(1 << mark for mark in marks)
        return _Tried(made, seed, self.maker.drawn, marks, bits, watcher.gaps)

    def _afresh(self) -> tuple[int, dict[Draw, int]]:
        return self.random.getrandbits(32), {}

    def _nudge(self, parents: list[_Tried[T]]) -> tuple[int, dict[Draw, int]]:
        """A case that found something, with one draw moved by about the distance to an edge."""
        parent = self.random.choice(parents)
        drawn = dict(parent.drawn)
        dice = [draw for draw in drawn if draw[0] == DIE]
        entries = [draw for draw in drawn if draw[0] not in (DIE, ENDLESS)]
        if not (draws := self.random.choice((entries, entries, dice)) or entries or dice):
            return self._afresh()
        draw = self.random.choice(draws)
        aims = [(site, aim, aim - gap) for site, gap in parent.gaps.items() for aim in (-1, 0, 1)]
        unmet = [step for site, aim, step in aims if (True, (site, aim)) not in self.numbers]
        steps = self.random.choice((unmet, unmet, [])) or [step for _, _, step in aims if step]
        if steps and self.random.random() < 0.7:
            # Most numbers raise the side that they are on, and a few lower it.
            drawn[draw] += self.random.choice(steps) * self.random.choice((1, 1, -1))
        else:
            del drawn[draw]
        return parent.seed, drawn


class _Pairs:
    """A fault at one edge may show only if some other branch is taken, so marks count in twos."""

    def __init__(self) -> None:
        self.met_with: dict[int, int] = defaultdict(int)

    def new_in(self, tried: _Tried[T]) -> int:
        return sum((tried.bits & ~self.met_with[mark]).bit_count() for mark in tried.marks)

    def add(self, tried: _Tried[T]) -> int:
        new = self.new_in(tried)
        for mark in tried.marks:
            self.met_with[mark] |= tried.bits
        return new


def _most_telling(
    tries: list[_Tried[T]], budget: int, pioneers: list[_Tried[T]]
) -> list[_Tried[T]]:
    """Whichever adds the most pairs, again and again, and then any with a mark still lacking."""
    pairs = _Pairs()
    kept: list[_Tried[T]] = []
    # What a case would add can only fall, so an old figure is checked only when it comes first.
    waiting = [(-pairs.new_in(tried), place) for place, tried in enumerate(tries)]
    heapify(waiting)
    while waiting and len(kept) < budget:
        figure, place = heappop(waiting)
        if (fresh := -pairs.new_in(tries[place])) == figure:
            pairs.add(tries[place])
            kept.append(tries[place])
        else:
            heappush(waiting, (fresh, place))
    for tried in pioneers:
        if not all(pairs.met_with[mark] for mark in tried.marks):
            pairs.add(tried)
            kept.append(tried)
    return kept

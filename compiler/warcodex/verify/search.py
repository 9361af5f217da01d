"""Chooses cases: all that there are, or else those that reach each branch and each edge.

A host says how to make one case, in a function that draws its inputs and dice from a `CaseMaker`.
It may raise `BadInput`, `Refused` or `RuleError` if there is no case to be had from those draws.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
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
    marks: list[Hashable]
    # A fault at one site may show only when the rest of the rule goes one way.
    path: frozenset[Hashable]
    gaps: Mapping[Hashable, int]


class _Search(Generic[T]):
    def __init__(
        self, maker: CaseMaker, make: Callable[[], T], case_of: Callable[[T], Case]
    ) -> None:
        self.maker = maker
        self.make = make
        self.case_of = case_of
        self.random = Random(maker.random.random())
        self.seen: Counter[Hashable] = Counter()
        self.watcher: Watcher | None = None
        maker.machine = self._watch

    def run(self, budget: int) -> list[T]:
        pioneers: list[_Tried[T]] = []
        spares: list[_Tried[T]] = []
        samples: list[_Tried[T]] = []
        for count in range(budget * _TRIES):
            is_sample = not pioneers or count < budget // 2 or count % 3 == 0
            if not (tried := self._try(*(self._afresh() if is_sample else self._nudge(pioneers)))):
                continue
            is_new = any(mark not in self.seen for mark in tried.marks)
            self.seen.update(tried.marks)
            if is_new or not pioneers:
                pioneers.append(tried)
            else:
                (samples if is_sample and len(samples) < budget // 4 else spares).append(tried)
        kept = pioneers + samples
        kept += _most_unlike(spares, kept, budget - len(kept))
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
        # What was reached on the way to a refusal has not yet been seen to give the right result.
        has_result = isinstance(self.case_of(made).outcome, Outcome)
        marks: list[Hashable] = [(has_result, it) for it in (*watcher.branches, *watcher.edges)]
        path = frozenset(watcher.branches)
        return _Tried(made, seed, self.maker.drawn, marks, path, watcher.gaps)

    def _afresh(self) -> tuple[int, dict[Draw, int]]:
        return self.random.getrandbits(32), {}

    def _nudge(self, pioneers: list[_Tried[T]]) -> tuple[int, dict[Draw, int]]:
        """A case that found something, with one draw moved by about the distance to an edge."""
        parent = self.random.choice(pioneers)
        drawn = dict(parent.drawn)
        dice = [draw for draw in drawn if draw[0] == DIE]
        entries = [draw for draw in drawn if draw[0] not in (DIE, ENDLESS)]
        if not (draws := self.random.choice((entries, entries, dice)) or entries or dice):
            return self._afresh()
        draw = self.random.choice(draws)
        steps = [
            wanted - gap
            for site, gap in parent.gaps.items()
            for wanted in (-1, 0, 1)
            if (True, (site, wanted)) not in self.seen
        ]
        if steps and self.random.random() < 0.7:
            # Most numbers raise the side that they are on, and a few lower it.
            drawn[draw] += self.random.choice(steps) * self.random.choice((1, 1, -1))
        else:
            del drawn[draw]
        return parent.seed, drawn


def _most_unlike(spares: list[_Tried[T]], kept: list[_Tried[T]], count: int) -> list[_Tried[T]]:
    """Those whose paths have been taken the least, and no two that were drawn alike."""
    paths = Counter(tried.path for tried in kept)
    ranks = {}
    for tried in {tuple(it.drawn.items()) or it.seed: it for it in spares}.values():
        ranks[tried] = paths[tried.path]
        paths[tried.path] += 1
    return sorted(ranks, key=ranks.__getitem__)[: max(0, count)]

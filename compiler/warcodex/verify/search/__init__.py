"""Searches for cases that take each branch of a procedure, and land on and beside each edge.

The resolver is watched as it runs a case. For an edge that has not been met, the nearest case so
far has one of its causes moved by the gap that was left.
"""

import dataclasses
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial

from warcodex.model import formula as f
from warcodex.model.system import Field
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import Finished
from warcodex.verify.search.causes import Causes, name_of
from warcodex.verify.search.ground import Ground, Knob, Setup, Trial
from warcodex.verify.search.nudges import nudged
from warcodex.verify.search.pairs import Pairs
from warcodex.verify.search.watcher import Edge, Gap, TooLong, Watcher, swap

# How often an edge is chased in vain before it is given up, since many cannot be met.
CHASES = 24
# Cases that are drawn or changed by chance: for a procedure, and for each of its edges.
STROLLS, STROLLS_AN_EDGE = 8, 14
# The calls and turns of all of a procedure's cases. Each case costs some more, to set it up.
WORK, _SETTING_UP = 9_000, 24
# A longer case shows no more than a short one, unless the procedure has no short ones.
_MOST_DICE, _MOST_TURNS = 200, 400


def search(ground: Ground, effort: float) -> Iterator[Trial]:
    """Every different case that is tried. `effort` multiplies each budget."""
    return _Search(ground, effort).trials()


@dataclasses.dataclass(eq=False)
class _Quarry:
    """An edge, with the gaps at it that no case has had yet."""

    edge: Edge
    wanted: list[int]
    nearest: Trial
    distance: tuple[bool, int]
    chases: int = 0
    # How many times running each cause was turned and left the gap as it was.
    failures: Counter[str] = dataclasses.field(default_factory=Counter)


class _Search:
    def __init__(self, ground: Ground, effort: float) -> None:
        self.ground = ground
        self.effort = effort
        self.maker = ground.maker
        self.random = ground.maker.random
        self.causes = Causes(self.maker.system, ground.procedure)
        self.quarries: dict[Edge, _Quarry] = {}
        self.queue: deque[_Quarry] = deque()
        self.telling: list[Trial] = []
        self.bits: dict[Hashable, int] = {}
        self.pairs = Pairs()
        self.tried: set[Hashable] = set()
        self.knobs = cache(lambda trial: list(ground.knobs(trial).items()))
        self.work = 0
        self.too_long = 0

    def trials(self) -> Iterator[Trial]:
        strolls = 0
        while self.work < WORK * self.effort:
            may_stroll = strolls < STROLLS + STROLLS_AN_EDGE * len(self.quarries) * self.effort
            if not (may_stroll or self.queue):
                return
            if may_stroll:
                strolls += 1
                is_afresh = strolls < STROLLS or strolls % 3 == 0 or not self.telling
                yield from self._afresh() if is_afresh else self._stroll(is_aimed=strolls % 3 == 2)
            if self.queue and strolls >= STROLLS / 2:
                yield from self._chase(self.queue.popleft())

    def _afresh(self) -> Iterator[Trial]:
        return self._try(lambda: Setup(self.ground.enter(), {}))

    def _stroll(self, is_aimed: bool) -> Iterator[Trial]:
        """From a case that found something: at random, or towards any of its edges."""
        parent = self.random.choice(self.telling)
        if not (knobs := self.knobs(parent)):
            return self._afresh()
        edges = [it for it, gap in parent.watcher.gaps.items() if not gap.is_truth]
        if is_aimed and edges:
            return self._aim(parent, self.random.choice(edges), self.random.choice((-1, 0, 1)))
        step = self.random.choice((0, 0, 1, -1))
        return self._try(partial(self._turned, parent, *self.random.choice(knobs), step))

    def _chase(self, quarry: _Quarry) -> Iterator[Trial]:
        if quarry.wanted:
            yield from self._aim(quarry.nearest, quarry.edge, self.random.choice(quarry.wanted))
            quarry.chases += 1
            if quarry.chases < CHASES * self.effort:
                self.queue.append(quarry)

    def _aim(self, parent: Trial, edge: Edge, aim: int) -> Iterator[Trial]:
        """Turn one cause of an edge by the gap, and again if that shows how far to go."""
        _, within, gap, is_truth = parent.watcher.gaps[edge]
        knobs = [it for it in self.knobs(parent) if self.causes.bears(it[0], within)]
        if not knobs:
            return
        failures = self.quarries[edge].failures
        weights = [0.25 ** failures[name_of(knob)] for knob, _ in knobs]
        ((knob, field),) = self.random.choices(knobs, weights)
        turn = partial(self._turned, parent, knob, field)
        step = self.random.choice((0, 1, -1)) if is_truth or gap == aim else aim - gap
        # It may be at the end of its range.
        again = -step
        for trial in self._try(partial(turn, step)):
            yield trial
            after, ends = trial.watcher.gaps.get(edge), [parent.at(knob), trial.at(knob)]
            has_moved = bool(after and after.size != gap)
            failures[name_of(knob)] = 0 if has_moved else min(failures[name_of(knob)] + 1, 3)
            # Two points give the slope, for a cause that counts double or on the other side.
            if after and has_moved and type(ends[0]) is type(ends[1]) is int:
                again = round((ends[1] - ends[0]) * (aim - gap) / (after.size - gap))
            elif after and has_moved:
                again = round(step * (aim - gap) / (after.size - gap))
            else:
                again = 0
        if not is_truth and again not in (0, step):
            yield from self._try(partial(turn, again))

    def _turned(self, trial: Trial, knob: Knob, field: Field | None, step: int) -> Setup:
        entered, altered = dict(trial.setup.entered), dict(trial.setup.altered)
        faces = [face for _, face in trial.dice]
        if isinstance(knob, int):
            sides = trial.dice[knob][0]
            faces[knob] = faces[knob] + step if step else self.random.randint(1, sides)
            return Setup(entered, altered, tuple(faces))
        assert field
        if not isinstance(knob, str):
            fields = trial.setup.fields_of(knob[0])
            altered[knob] = nudged(self.maker, field, fields[field.name], fields, step)
        elif knob not in entered:
            entered[knob] = self.maker.value(field, entered)
        elif field.default and self.random.random() < 0.2:
            del entered[knob]
        else:
            entered[knob] = nudged(self.maker, field, entered[knob], entered, step)
        if (entered, altered) == trial.setup[:2]:
            raise BadInput(field.name, "It is at the end of its range.")
        return Setup(entered, altered, tuple(faces))

    def _try(self, set_up: Callable[[], Setup]) -> Iterator[Trial]:
        self.work += _SETTING_UP // 2
        try:
            if (key := (setup := set_up()).key()) in self.tried:
                return
            trial = self._run(setup)
        except (BadInput, Refused, RuleError):
            return
        except TooLong:
            self.too_long += 1
            return
        faces = tuple([face for _, face in trial.dice])
        if faces == setup.faces or (key := setup._replace(faces=faces).key()) not in self.tried:
            self.tried.add(key)
            self._learn(trial)
            yield trial

    def _run(self, setup: Setup) -> Trial:
        rolled: list[tuple[int, int]] = []
        by_chance = self.maker.dice()
        is_patient = self.too_long > len(self.telling) + 2
        most_turns = None if is_patient else _MOST_TURNS

        def die(sides: int) -> int:
            if len(rolled) == _MOST_DICE and not is_patient:
                raise TooLong
            is_set = len(rolled) < len(setup.faces)
            face = min(max(setup.faces[len(rolled)], 1), sides) if is_set else by_chance(sides)
            rolled.append((sides, face))
            return face

        watcher = Watcher(
            self.maker.system, die, self.ground.options, self.ground.is_deep, most_turns
        )
        usual = swap(setup.altered)
        ending: Finished | Refused | RuleError
        try:
            self.ground.admit(setup.entered)
            ending = watcher.run(self.ground.procedure, setup.entered)
        except (Refused, RuleError) as error:
            ending = error.with_traceback(None)
        finally:
            written = swap(watcher.overwritten)
            swap(usual)
            self.work += _SETTING_UP // 2 + watcher.turns_taken + len(rolled) // 4
        changes = {it: now for it, now in written.items() if now != watcher.overwritten[it]}
        return Trial(setup, rolled, ending, changes, watcher)

    def _learn(self, trial: Trial) -> None:
        watcher, shows = trial.watcher, self.ground.shows(trial)
        for edge, gap in watcher.gaps.items():
            distance = not shows, 0 if gap.is_truth else abs(gap.size)
            if not (quarry := self.quarries.get(edge)):
                quarry = self.quarries[edge] = _Quarry(edge, _aims(edge, gap), trial, distance)
                self.queue.append(quarry)
            if distance <= quarry.distance:
                quarry.nearest, quarry.distance = trial, distance
        if not shows:
            return
        for edge, size in watcher.marks:
            if size in (quarry := self.quarries[edge]).wanted:
                quarry.wanted.remove(size)
                quarry.chases = 0
        marks = (*watcher.marks, *self.ground.marks(trial.setup))
        trial.marks = [self.bits.setdefault(mark, 1 << len(self.bits)) for mark in marks]
        if self.pairs.add(trial):
            self.telling.append(trial)


def _aims(edge: Edge, gap: Gap) -> list[int]:
    match gap.formula:
        case _ if gap.is_truth:
            return [0, 1] if isinstance(edge[2], int) else []
        case f.Apply(arguments=(f.Apply(function="length" | "count"), f.Constant(value=0))):
            return [0, 1]
    return [-1, 0, 1]

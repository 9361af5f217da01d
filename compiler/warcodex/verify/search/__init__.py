"""Searches for cases that take each branch of a procedure, and land on and beside each edge.

The resolver is traced as it runs a case. For an edge that has not been met, the nearest case so
far has one of its parameters moved by the gap that was left.
"""

import dataclasses
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial

from warcodex.model import formula as f
from warcodex.model.system import Field
from warcodex.model.values import Value
from warcodex.resolver.errors import BadInput, Refused, RuleError
from warcodex.resolver.interpreter import ProcedureResult
from warcodex.verify.search.coverage import PairCoverage
from warcodex.verify.search.dependencies import Dependencies, name_of
from warcodex.verify.search.mutation import mutated
from warcodex.verify.search.space import Parameter, SearchSpace, Setup, Trial
from warcodex.verify.search.tracer import ANSWERS, Edge, Gap, TooLong, Tracer, swap

# How often an edge is aimed at in vain before it is given up, since many cannot be met.
_ATTEMPTS = 24
# Cases that are drawn or changed by chance: for a procedure, and for each of its edges.
_RANDOM_CASES, _RANDOM_CASES_AN_EDGE = 8, 16
# The calls and turns of all of a procedure's cases. Each case costs some more, to set it up.
WORK, _SETTING_UP = 11_000, 24
# A longer case shows no more than a short one, unless the procedure has no short ones.
_MOST_DICE, _MOST_TURNS = 200, 400


def search(space: SearchSpace, effort: float) -> Iterator[Trial]:
    """Every different case that is tried. `effort` multiplies each budget."""
    return _Search(space, effort).trials()


@dataclasses.dataclass(eq=False)
class _Target:
    """An edge, with the gaps at it that no case has had yet."""

    edge: Edge
    wanted: list[int]
    nearest: Trial
    distance: tuple[bool, int]
    attempts: int = 0
    # How many times running each parameter was changed and left the gap as it was.
    failures: Counter[str] = dataclasses.field(default_factory=Counter)


class _Search:
    def __init__(self, space: SearchSpace, effort: float) -> None:
        self.space = space
        self.effort = effort
        self.generator = space.generator
        self.random = space.generator.random
        self.dependencies = Dependencies(self.generator.system, space.procedure)
        self.targets: dict[Edge, _Target] = {}
        self.queue: deque[_Target] = deque()
        self.corpus: list[Trial] = []
        # For a rule that gives a truth, the case of each result that met the most edges.
        self.by_truth: dict[bool, Trial] = {}
        self.bits: dict[Hashable, int] = {}
        self.coverage = PairCoverage()
        self.tried: set[Hashable] = set()
        self.parameters = cache(lambda trial: list(space.parameters(trial).items()))
        self.work = 0
        self.too_long = 0

    def trials(self) -> Iterator[Trial]:
        drawn = 0
        while self.work < WORK * self.effort:
            most = _RANDOM_CASES + _RANDOM_CASES_AN_EDGE * len(self.targets) * self.effort
            if drawn < most:
                drawn += 1
                is_fresh = drawn < _RANDOM_CASES or drawn % 4 == 0 or not self.corpus
                yield from self._fresh() if is_fresh else self._from_corpus(drawn % 4 >= 2)
            elif not self.queue:
                break
            if self.queue and drawn >= _RANDOM_CASES / 2:
                yield from self._approach(self.queue.popleft())
        # An edge of an `and` or an `or` shows only while the rest of it lets the result turn.
        for trial in list(self.by_truth.values()):
            for edge, gap in trial.tracer.gaps.items():
                for aim in _aims(edge, gap) * 2 if self.work < WORK * self.effort else ():
                    yield from self._aim(trial, edge, aim)

    def _fresh(self) -> Iterator[Trial]:
        return self._try(lambda: Setup(self.space.enter(), {}))

    def _from_corpus(self, is_aimed: bool) -> Iterator[Trial]:
        """From a case that found something: at random, or towards any of its edges."""
        # One that met more edges has got past more of the tests that come first.
        parent = max(self.random.choices(self.corpus, k=2), key=lambda it: len(it.features))
        if not (parameters := self.parameters(parent)):
            return self._fresh()
        edges = [it for it, gap in parent.tracer.gaps.items() if not gap.is_truth]
        if is_aimed and edges:
            return self._aim(parent, self.random.choice(edges), self.random.choice((-1, 0, 1)))
        step = self.random.choice((0, 0, 1, -1))
        return self._try(partial(self._mutate, parent, *self.random.choice(parameters), step))

    def _approach(self, target: _Target) -> Iterator[Trial]:
        if target.wanted:
            yield from self._aim(target.nearest, target.edge, self.random.choice(target.wanted))
            target.attempts += 1
            if target.attempts < _ATTEMPTS * self.effort:
                self.queue.append(target)

    def _aim(self, parent: Trial, edge: Edge, aim: int) -> Iterator[Trial]:
        """Move one parameter of an edge by the gap, and again if that shows how far to go."""
        _, within, gap, is_truth, last_read, arguments = parent.tracer.gaps[edge]
        affects = self.dependencies.affects
        if not (parameters := [it for it in self.parameters(parent) if affects(it[0], within)]):
            return
        failures = self.targets[edge].failures
        weights = [
            0.25 ** failures[name_of(it)] * (len(parameters) if it in last_read else 1)
            for it, _ in parameters
        ]
        ((parameter, field),) = self.random.choices(parameters, weights)
        mutate = partial(self._mutate, parent, parameter, field)
        if equal := self._made_equal(parent, parameter, arguments):
            yield from self._try(lambda: equal)
        step = self.random.choice((0, 1, -1)) if is_truth or gap == aim else aim - gap
        # It may be at the end of its range.
        again = -step
        for trial in self._try(partial(mutate, step)):
            yield trial
            after, ends = trial.tracer.gaps.get(edge), [parent.at(parameter), trial.at(parameter)]
            moved, name = after.size - gap if after else 0, name_of(parameter)
            failures[name] = 0 if moved else min(failures[name] + 1, 3)
            # Two points give the slope, for one that counts double or on the other side.
            taken = ends[1] - ends[0] if type(ends[0]) is type(ends[1]) is int else step
            again = round(taken * (aim - gap) / moved) if moved else 0
        if not is_truth and again not in (0, step):
            yield from self._try(partial(mutate, again))

    def _made_equal(
        self, trial: Trial, parameter: Parameter, pair: Sequence[Value]
    ) -> Setup | None:
        """With one of two things that were compared put in place of the other."""
        if len(pair) != 2 or pair[0] == pair[1] or type(pair[0]) is not type(pair[1]):
            return None
        value = trial.at(parameter)
        other = pair[pair[0] == value]
        if isinstance(parameter, int) or value not in pair or not self.space.can_hold(other):
            return None
        setup = trial.setup._replace(faces=tuple(face for _, face in trial.dice))
        if isinstance(parameter, str):
            return setup._replace(entered={**setup.entered, parameter: other})
        return setup._replace(altered={**setup.altered, parameter: other})

    def _mutate(self, trial: Trial, parameter: Parameter, field: Field | None, step: int) -> Setup:
        entered, altered = dict(trial.setup.entered), dict(trial.setup.altered)
        faces = [face for _, face in trial.dice]
        if isinstance(parameter, int):
            sides = trial.dice[parameter][0]
            anew = self.random.choice((1, sides, self.random.randint(1, sides)))
            faces[parameter] = faces[parameter] + step if step else anew
            return Setup(entered, altered, tuple(faces))
        assert field
        if not isinstance(parameter, str):
            fields = trial.setup.fields_of(parameter[0])
            altered[parameter] = mutated(self.generator, field, trial.at(parameter), fields, step)
        elif parameter not in entered:
            entered[parameter] = self.generator.value(field, entered)
        elif field.default and self.random.random() < 0.2:
            del entered[parameter]
        else:
            entered[parameter] = mutated(self.generator, field, entered[parameter], entered, step)
        if (entered, altered) == trial.setup[:2]:
            raise BadInput("It is at the end of its range.")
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
            self._record(trial)
            yield trial

    def _run(self, setup: Setup) -> Trial:
        rolled: list[tuple[int, int]] = []
        by_chance = self.generator.dice()
        allows_long = self.too_long > len(self.corpus) + 2

        def die(sides: int) -> int:
            if len(rolled) == _MOST_DICE and not allows_long:
                raise TooLong
            is_set = len(rolled) < len(setup.faces)
            face = min(max(setup.faces[len(rolled)], 1), sides) if is_set else by_chance(sides)
            rolled.append((sides, face))
            return face

        tracer = Tracer(self.generator.system, die, self.space.options, self.space.results)
        tracer.most_turns = None if allows_long else _MOST_TURNS
        usual = swap(setup.altered)
        ending: ProcedureResult | Refused | RuleError
        try:
            self.space.admit(setup.entered)
            ending = tracer.run(self.space.procedure, setup.entered)
        except (Refused, RuleError) as error:
            ending = error.with_traceback(None)
        finally:
            written = swap(tracer.overwritten)
            swap(usual)
            self.work += _SETTING_UP // 2 + tracer.turns_taken + len(rolled) // 4
        changes = {it: now for it, now in written.items() if now != tracer.overwritten[it]}
        return Trial(setup, rolled, ending, changes, tracer)

    def _record(self, trial: Trial) -> None:
        tracer, is_observable = trial.tracer, self.space.is_observable(trial)
        for edge, gap in tracer.gaps.items():
            distance = not is_observable, 0 if gap.is_truth else abs(gap.size)
            if not (target := self.targets.get(edge)):
                target = self.targets[edge] = _Target(edge, _aims(edge, gap), trial, distance)
                self.queue.append(target)
            if distance <= target.distance:
                target.nearest, target.distance = trial, distance
        if not is_observable:
            return
        for edge, size in tracer.features:
            if size in (target := self.targets[edge]).wanted:
                target.wanted.remove(size)
                target.attempts = 0
        if isinstance(trial.ending, ProcedureResult) and type(truth := trial.ending.result) is bool:
            rivals = trial, self.by_truth.get(truth, trial)
            self.by_truth[truth] = max(rivals, key=lambda it: len(it.tracer.gaps))
        features = (*tracer.features, *self.space.features(trial.setup))
        trial.features = [self.bits.setdefault(it, 1 << len(self.bits)) for it in features]
        if self.coverage.add(trial):
            self.corpus.append(trial)


def _aims(edge: Edge, gap: Gap) -> list[int]:
    match gap.formula:
        case _ if edge[2] == ANSWERS:
            return [1]
        case _ if gap.is_truth:
            return [0, 1] if isinstance(edge[2], int) else []
        case f.Apply(arguments=(f.Apply(function="length" | "count"), f.Constant(value=0))):
            return [0, 1]
    return [-1, 0, 1]

"""Works out the distribution of a term.

A part of the graph that shares no dice with the rest is solved by itself. Within a part, dice are
rolled one at a time into a table of cases; a column goes as soon as nothing more reads it, and
cases that have become equal are merged.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import call, itemgetter
from typing import TypeAlias

from warcodex.model.values import Value
from warcodex.odds.closed_forms import of_several
from warcodex.odds.hashable_values import extra_work
from warcodex.odds.joint_table import JointTable, map_cases, paired, product
from warcodex.odds.reducers import Reducer
from warcodex.odds.set_folds import over_sets
from warcodex.odds.term_graph import (
    Batch,
    Draw,
    Fold,
    NotIndependent,
    Path,
    Term,
    Weights,
    apply,
    terms_among,
    together,
)
from warcodex.odds.work_budget import Budget

# For each term, the step that makes it: itself, or something simpler.
_Steps: TypeAlias = dict[Term, Term]


class Solver:
    def __init__(self, budget: Budget, given: Mapping[Term, Value] | None = None) -> None:
        self.budget = budget
        self.given = given or {}
        self._solved: dict[Term, Weights] = {term: {value: 1} for term, value in self.given.items()}

    def weights(self, root: Value) -> Weights:
        if not isinstance(root, Term):
            return {root: 1}
        # Most of a graph is a tree, whose branches share no dice. It needs no search.
        solved, tree = self._solved, [root]
        for term in tree:
            if term in solved:
                continue
            if not term.reads:
                roll = _JointFold([term], self) if isinstance(term, Fold) else term.function
                solved[term] = roll(*term.arguments)
            elif _reads_apart(term):
                tree += term.reads
            else:
                self._solve_in_parts(term)
        for term in reversed(tree):
            if term not in solved:
                solved[term] = product(term, solved, self.budget)
        return solved[root]

    def possible(self, term: Value) -> list[Value]:
        """Every value that a term can have, and perhaps some that its path rules out."""
        return [value for value in self.weights(term) if value is not None]

    def _solve_in_parts(self, root: Term) -> None:
        steps = self._steps(root)
        for part in _independent_parts(root, steps):
            if part not in self._solved:
                self._solved[part] = self._solve(part, steps)
            steps[part] = _draw(self._solved[part].copy, (), part.path)

    def _steps(self, root: Term) -> _Steps:
        steps: _Steps = {root: root}
        folds: dict[Batch, list[Fold]] = defaultdict(list)
        queue = [root]
        for term in queue:
            if term in self.given:
                steps[term] = _draw(self._solved[term].copy, (), frozenset())
                continue
            if isinstance(term, Fold):
                folds[term.batch].append(term)
            for argument in term.reads:
                if argument not in steps:
                    steps[argument] = argument
                    queue.append(argument)
        self.budget.spend(200 * len(steps))

        # The folds of one batch read the same dice, so they are drawn as one.
        for batch, siblings in folds.items():
            joint = _JointFold(siblings, self)
            draw = _draw(joint, (batch.size, *joint.common), batch.path)
            if len(siblings) == 1:
                steps[siblings[0]] = draw
            else:
                steps[draw] = draw
                for place, fold in enumerate(siblings):
                    steps[fold] = apply(itemgetter(place), draw)
        return steps

    def _solve(self, part: Term, steps: _Steps) -> Weights:
        step = steps[part]
        if not step.reads:
            weights: Weights = step.function(*step.arguments)
            return weights
        is_simple = len(step.reads) <= 2 and not any(steps[term].reads for term in step.reads)
        if is_simple and not isinstance(step, Draw):
            return product(step, self._solved, self.budget)
        order = [term for term, event in _search(part, steps) if event == "leave"]
        reads = {term: steps[term].reads for term in order}
        waiting = {term: len(reads[term]) for term in order}
        readers: dict[Term, list[Term]] = defaultdict(list)
        for term in order:
            for argument in reads[term]:
                readers[argument].append(term)
        unread = {term: len(others) for term, others in readers.items()}

        table = JointTable(self.budget)
        for draw in (term for term in order if isinstance(steps[term], Draw)):
            table.draw(draw, steps[draw])
            # Working a term out adds no cases and may free columns, so it is done at once.
            done = [draw]
            for term in done:
                if term is not draw:
                    table.work_out(term, steps[term])
                for argument in reads[term]:
                    unread[argument] -= 1
                    if not unread[argument]:
                        table.drop(argument)
                for reader in readers[term]:
                    waiting[reader] -= 1
                    if not waiting[reader] and not isinstance(steps[reader], Draw):
                        done.append(reader)
        return table.only(part)


class _JointFold:
    """The distribution of some folds of a batch, given its size and what its items share."""

    def __init__(self, folds: Sequence[Fold], solver: Solver) -> None:
        self.batch = folds[0].batch
        self.solver = solver
        self.common = list({term: None for fold in folds for term in fold.arguments[1:]})
        self.group = folds[0].group
        if any(fold.group is not self.group for fold in folds):
            raise NotIndependent(self.batch)
        if len(folds) == 1:
            self.share, self.reducer = folds[0].share, folds[0].reducer
        else:
            self.share = together(*(fold.share for fold in folds))
            self.reducer = _side_by_side([fold.reducer for fold in folds])
        self._by_size: dict[tuple[Value, ...], list[Weights]] = {}

    def __call__(self, size: int, *common: Value) -> Weights:
        budget = self.solver.budget
        if self.group:
            shares = self._given(common).weights(together(self.group, self.share))
            try:
                return over_sets(self.reducer, shares, self.group.faces, size, budget)
            except TypeError:
                # One share is a fault, which a table knows how to pass on.
                raise NotIndependent(self.batch) from None
        if common not in self._by_size:
            one = self._given(common).weights(self.share)
            self._by_size[common] = [{self.reducer.empty: 1}, one]
        by_size = self._by_size[common]
        one = by_size[1]
        if weights := of_several(self.reducer, one, size, budget):
            return weights
        while len(by_size) <= size:
            several = by_size[-1]
            # The smaller sizes are kept too, and on average have half the cases of the last.
            budget.hold(len(by_size) * len(several) // 2, work_each=0)
            work = 5 + 2 * extra_work(next(reversed(several))) + len(by_size) // 100
            budget.hold(len(several) * len(one), work)
            by_size.append(paired(self.reducer.combine, several, one))
        return by_size[size]

    def _given(self, common: tuple[Value, ...]) -> Solver:
        self.solver.budget.spend(200)
        if not common:
            return self.solver
        return Solver(self.solver.budget, dict(zip(self.common, common, strict=True)))


def _draw(roll: Callable[..., Weights], arguments: tuple[Value, ...], path: Path) -> Draw:
    """A step that stands in for a term."""
    return Draw(roll, arguments, terms_among(arguments), frozenset(), path, draws=0)


def _reads_apart(term: Term) -> bool:
    """Whether it is a plain function of one term, or of two that are independent."""
    reads = term.reads
    is_apart = len(reads) == 1 or (len(reads) == 2 and not reads[0].draws & reads[1].draws)
    return is_apart and type(term) is Term


def _side_by_side(reducers: Sequence[Reducer]) -> Reducer:
    combines: list[Callable[..., Value]] = [reducer.combine for reducer in reducers]

    @lru_cache(maxsize=1024)
    def combine(ours: Value, theirs: Value) -> Value:
        try:
            return tuple(map(call, combines, ours, theirs))
        except TypeError:
            # One share is a fault. Another may be the very fold that reports it.
            return tuple(map_cases(call, combines, ours, theirs))

    return Reducer(tuple(reducer.empty for reducer in reducers), combine)


def _search(root: Term, steps: _Steps) -> Iterator[tuple[Term, str]]:
    """Depth first, without recursion: each term as it is entered, met again, and left."""
    is_open = {root: True}
    stack = [(root, iter(steps[root].reads))]
    yield root, "enter"
    while stack:
        term, arguments = stack[-1]
        for argument in arguments:
            if argument not in is_open:
                is_open[argument] = True
                stack.append((argument, iter(steps[argument].reads)))
                yield argument, "enter"
                break
            if is_open[argument]:
                # One fold of a batch feeds another, as in counting the dice that match the highest.
                terms = [term for term, _ in stack]
                loop = (steps[term].function for term in terms[terms.index(argument) :])
                raise NotIndependent(next(f.batch for f in loop if isinstance(f, _JointFold)))
            yield argument, "meet"
        else:
            stack.pop()
            is_open[term] = False
            yield term, "leave"


def _independent_parts(root: Term, steps: _Steps) -> list[Term]:
    """The terms that are the only way to all that they read, innermost first.

    Those are the ones for which a search makes every visit below between entering and leaving.
    """
    entered: dict[Term, int] = {}
    visited: dict[Term, int] = {}
    left: dict[Term, int] = {}
    for time, (term, event) in enumerate(_search(root, steps)):
        visited[term] = time
        if event != "meet":
            (entered if event == "enter" else left)[term] = time
    parts = []
    for term, leaving in left.items():
        reads = steps[term].reads
        first = min(map(entered.__getitem__, reads)) if reads else leaving
        last = max(map(visited.__getitem__, reads)) if reads else 0
        if entered[term] < first and last < leaving:
            parts.append(term)
        entered[term], visited[term] = min(entered[term], first), max(visited[term], last)
    return parts

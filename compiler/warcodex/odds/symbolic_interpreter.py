"""Runs rules with the dice left unrolled, so that each result is a term.

It follows `resolver.interpreter` case by case. What is known is worked out on the spot, and both
sides of a test that the dice decide are traced. What a procedure says is left out.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from math import comb
from typing import TypeVar, assert_never

from warcodex import limits
from warcodex.model import formula as f
from warcodex.model.system import Change, Chart, Field, Procedure, System
from warcodex.model.types import ListOf, UnitOf
from warcodex.model.values import Unit, Value
from warcodex.odds.branching import Branches
from warcodex.odds.hashable_values import Failure
from warcodex.odds.random_lists import RandomList, Segment, as_term, member, random_list, record
from warcodex.odds.solver import Solver
from warcodex.odds.symbolic_builtins import applied
from warcodex.odds.term_graph import NotIndependent, RandomValue, Term, Weights, apply, choose
from warcodex.odds.work_budget import Budget, OverBudget
from warcodex.resolver.errors import Refused, RuleError
from warcodex.resolver.interpreter import Names, look_up
from warcodex.resolver.limit_checks import check_dice, exact, joined

T = TypeVar("T")


def trace(system: System, budget: Budget, work: "Callable[[SymbolicInterpreter], T]") -> T:
    """Do some work with an interpreter, and start again if the items of a batch are dependent."""
    unbatched: set[int] = set()
    while True:
        try:
            return work(SymbolicInterpreter(system, Solver(budget), unbatched))
        except NotIndependent as error:
            unbatched.add(id(error.origin))
        except RecursionError:
            # A level of a formula takes several times the stack here that it does in the resolver.
            raise OverBudget from None


class SymbolicInterpreter(Branches):
    def __init__(self, system: System, solver: Solver, unbatched: set[int]) -> None:
        super().__init__(solver)
        self.system = system
        self.new_units = 0
        self._unbatched = unbatched

    def value(self, formula: f.Formula, names: Names) -> Value:
        # Over half of all formulas are these two, and `match` is slow.
        if isinstance(formula, f.Variable):
            return names[formula.name]
        if isinstance(formula, f.Constant):
            return formula.value
        match formula:
            case f.Apply():
                arguments = [self.value(argument, names) for argument in formula.arguments]
                return applied(self, formula, arguments)
            case f.Get():
                owner = self.value(formula.owner, names)
                if isinstance(formula.owner.type, UnitOf):
                    return self.cases(owner, lambda unit: self.field(unit, formula.name))
                return member(owner, formula.name)
            case f.If():
                return self.either(
                    self.value(formula.test, names),
                    lambda: self.value(formula.then, names),
                    lambda: self.value(formula.otherwise, names),
                )
            case f.Logic():
                left, right = self.value(formula.left, names), formula.right
                if formula.operator == "and":
                    return self.either(left, lambda: self.value(right, names), lambda: False)
                return self.either(left, lambda: True, lambda: self.value(right, names))
            case f.Words():
                parts = (p if isinstance(p, str) else self.value(p, names) for p in formula.parts)
                return apply(joined, *map(as_term, parts))
            case f.Call():
                procedure = self.system.procedures[formula.procedure]
                return self.run(procedure, self._named(formula.arguments, names))
            case f.Dice(count=count, cards=cards) if count and cards:
                size = self._size(self.value(count, names))
                return self.cases(as_term(self.value(cards, names)), partial(self._hand, size))
            case f.Dice(count=None):
                return self.cases(self.value(formula.sides, names), partial(self._die, formula))
            case f.Dice(count=count):
                assert count
                size = self._size(self.value(count, names))
                sides = self.value(formula.sides, names)
                return self.cases(sides, partial(self._pool, formula, size))
            case f.Each():
                return self._each(formula, names)
            case f.Setting():
                return self.system.options[formula.option].value
            case f.Rows():
                return self.system.charts[formula.chart].rows
            case f.Lookup():
                return self._row(self.system.charts[formula.chart], self.value(formula.key, names))
            case f.NewRecord():
                return record(self._named(formula.arguments, names))
            case f.NewUnit():
                return self._new_unit(formula.kind, self._named(formula.arguments, names))
            case f.Odds():
                raise RuleError(
                    f"`{formula.measure}` cannot stand inside a `chance` or an `average`."
                )
        assert_never(formula)

    def run(self, procedure: Procedure, arguments: Names) -> Value:
        self.solver.budget.spend(200 * (1 + len(procedure.steps)))
        names = self._with_defaults(procedure.inputs, arguments)
        for requirement in procedure.requires:
            refuse = partial(self._refuse, requirement.otherwise, names)
            self.when(self.value(requirement.that, names), refuse, way=False)
        for step in procedure.steps:
            value = names[step.name] = self.value(step.formula, names)
            if type(value) is int:
                exact(value)

        if procedure.gives:
            result = self.value(procedure.gives, names)
        else:
            result = record({step.name: names[step.name] for step in procedure.outputs})
        writes = [write for change in procedure.changes for write in self._writes(change, names)]
        for happens, unit, name, value in writes:
            self.when(happens, partial(self._set, unit, name, value))
        for follow_up in procedure.follow_ups:
            for happens, turn in self._turns(follow_up.loop, follow_up.when, names):
                self.when(happens, partial(self.value, follow_up.call, turn))
        return result

    def _row(self, chart: Chart, key: Value) -> Value:
        if not isinstance(key, Term):
            return look_up(chart, key)
        if not key.reads:
            # A chart that covers a die is the usual case, and cannot fail.
            faces = self.solver.possible(key)
            self.solver.budget.spend(8 * len(faces))
            with suppress(RuleError):
                return apply({face: look_up(chart, face) for face in faces}.get, key)
        return self.apply_fallible(cache(partial(look_up, chart)), key)

    def _refuse(self, words: f.Words, names: Names) -> None:
        message = self.value(words, names)
        self.fail(apply(Failure, Refused, message))
        raise Refused(message if isinstance(message, str) else "")

    def _turns(
        self, loop: f.Loop | None, when: f.Formula | None, names: Names
    ) -> Iterator[tuple[Value, Names]]:
        """The names for each turn that there may be, with the test of whether there is."""
        source = self.lists.one_by_one(self.value(loop.source, names)) if loop else [Segment(None)]
        for segment in source:
            turn = {**names, loop.variable: segment.item} if loop else names
            happens = segment.copies
            for test in filter(None, (loop.where if loop else None, when)):
                holds = self.when(happens, partial(self.value, test, turn))
                happens = choose(happens, holds or False, False)
            yield happens, turn

    def _writes(self, change: Change, names: Names) -> Iterator[tuple[Value, Value, str, Value]]:
        for happens, turn in self._turns(change.loop, change.when, names):
            for target, formula in change.fields:
                unit = self.when(happens, partial(self.value, target.owner, turn))
                value = self.when(happens, partial(self.value, formula, turn))
                if unit is not None and value is not None:
                    yield happens, unit, target.name, value

    def _set(self, owner: Value, name: str, value: Value) -> None:
        def write(unit: Unit) -> Value:
            self.state = {**self.state, (unit, name): value}
            return unit

        self.cases(owner, write)

    def _named(self, arguments: f.Named, names: Names) -> dict[str, Value]:
        return {name: self.value(argument, names) for name, argument in arguments}

    def _with_defaults(self, fields: Iterable[Field], given: Names) -> dict[str, Value]:
        values = dict(given)
        for field in fields:
            if field.name not in values:
                assert field.default
                values[field.name] = self.value(field.default, values)
        return values

    def _new_unit(self, kind: str, given: Names) -> Unit:
        for batch in self.batches:
            # Each item needs a unit of its own.
            raise NotIndependent(batch)
        fields = self._with_defaults(self.system.kinds[kind].fields.values(), given)
        if isinstance(fields["name"], RandomValue):
            raise OverBudget
        self.new_units += 1
        return Unit(kind, kind, fields)

    def _each(self, each: f.Each, names: Names) -> Value:
        segments = [self._turn(each, names, segment) for segment in self._source(each, names)]
        assert isinstance(each.type, ListOf)
        return random_list(filter(None, segments), each.type.is_pool)

    def _source(self, each: f.Each, names: Names) -> tuple[Segment, ...]:
        source, is_unbatched = each.loop.source, id(each) in self._unbatched
        if isinstance(source, f.Apply) and source.function == "to" and not _reads_item(each):
            low, high = (self.value(end, names) for end in source.arguments)
            size = self._size(apply(lambda first, last: last - first + 1, low, high))
            items = RandomList((Segment(None, size, is_many=True),) if size else (), is_pool=False)
        else:
            items = self.value(source, names)
        return tuple(self.lists.one_by_one(items)) if is_unbatched else self.lists.segments(items)

    def _turn(self, each: f.Each, names: Names, segment: Segment) -> Segment | None:
        """What a comprehension makes of one segment of its source."""
        turn = {**names, each.loop.variable: segment.item}

        def result() -> Segment:
            item = self.value(each.body, turn)
            by = (self.value(each.by, turn),) if each.by else ()
            return Segment(item, rank=(*by, *segment.rank))

        def if_kept() -> Segment | None:
            if not each.loop.where:
                return result()
            kept = self.when(is_kept := self.value(each.loop.where, turn), result)
            return kept and kept.only_if(is_kept)

        def if_there() -> Segment | None:
            kept = self.when(segment.copies, if_kept)
            return kept and kept.only_if(segment.copies)

        if not segment.batch and not segment.is_many:
            return if_there()
        batch, draws = segment.batch or self.batch(each, segment.copies), self.draws
        if not (made := self.for_each(batch, if_there if segment.batch else if_kept)):
            return None
        if segment.batch or self.draws > draws:
            return Segment(made.item, made.copies, rank=made.rank, batch=batch)
        return made._replace(copies=choose(made.copies, segment.copies, 0), is_many=True)

    def _size(self, count: Value) -> Value:
        size = apply(max, count, 0)
        if max(self.solver.possible(size), default=0) > min(limits.DICE, limits.LIST_LENGTH):
            raise OverBudget
        return size

    def _die(self, dice: f.Dice, sides: int) -> Term:
        check_dice(sides)
        return self.draw(_one_die(self.solver.budget, dice, sides).copy)

    def _pool(self, dice: f.Dice, size: Value, sides: int) -> Value:
        if not size or not 1 <= sides <= limits.DIE_SIDES:
            self.when(size, partial(check_dice, sides))
            return ()
        if id(dice) not in self._unbatched:
            batch = self.batch(dice, size)
            die = self.for_each(batch, partial(self._die, dice, sides))
            return RandomList((Segment(die, batch=batch),), is_pool=True)
        # By face: how many of the dice show the highest, how many of the rest the next, and so on.
        faces = _one_die(self.solver.budget, dice, sides)
        segments, left, lower = [], size, sum(faces.values())
        for face in sorted(faces, reverse=True)[:-1]:
            lower -= faces[face]
            ways = partial(_showing_one_face, self.solver.budget, faces[face], lower)
            segments.append(Segment(face, showing := self.draw(ways, left), is_many=True))
            left = apply(operator.sub, left, showing)
        return random_list([*segments, Segment(1, left, is_many=True)], is_pool=True)

    def _hand(self, size: Value, cards: tuple[Value, ...]) -> Value:
        """Card by card: how many copies of the first are drawn, how many of the next, and so on."""
        size, others = apply(min, size, len(cards)), len(cards)
        if max(self.solver.possible(size), default=0) == 1:
            card = self.draw(Counter(cards).copy)
            return random_list([Segment(card, apply(bool, size))], is_pool=True)
        segments = []
        for card, copies in Counter(cards).items():
            others -= copies
            taken = self.draw(partial(_copies_drawn, copies, others), size)
            segments.append(Segment(card, taken, is_many=True))
            size = apply(operator.sub, size, taken)
        return random_list(segments, is_pool=True)


def _copies_drawn(copies: int, others: int, size: int) -> Weights:
    possible = range(max(0, size - others), min(size, copies) + 1)
    return {n: comb(copies, n) * comb(others, size - n) for n in possible}


def _one_die(budget: Budget, dice: f.Dice, sides: int) -> Weights:
    extra_rolls = limits.EXPLOSIONS * dice.explodes
    budget.spend(sides * (1 + extra_rolls))
    faces = range(1, sides + 1)
    ways = dict.fromkeys(faces, sides**extra_rolls)
    if dice.reroll:
        again = {face for face in faces if face in dice.reroll.faces}
        ways = {face: ways[face] * (len(again) + sides * (face not in again)) for face in faces}
    for _ in range(extra_rolls):
        top, weight = ways.popitem()
        ways.update((top + face, weight // sides) for face in faces)
    return ways


def _showing_one_face(budget: Budget, weight: int, others: int, dice: int) -> Weights:
    budget.spend(dice * (10 + dice // 4))
    return {n: comb(dice, n) * weight**n * others ** (dice - n) for n in range(dice + 1)}


def _reads_item(each: f.Each) -> bool:
    formulas = filter(None, (each.loop.where, each.body, each.by))
    return any(each.loop.variable in f.names_read(formula) for formula in formulas)
